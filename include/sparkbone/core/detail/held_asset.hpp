#pragma once

#include <sparkbone/core/detail/shared.hpp>

#include <cstdint>
#include <iterator>
#include <vector>

// Keeps assets of any room, whose types the core does not know.
namespace sparkbone::detail {

/// Owns an object of any type.
class AnyObject {
public:
    template <Object T>
    explicit AnyObject(T* object) : object_(object), destroy_([](void* it) { delete static_cast<T*>(it); }) {}
    AnyObject(AnyObject&& other) noexcept : object_(std::exchange(other.object_, nullptr)), destroy_(other.destroy_) {}
    ~AnyObject() { destroy_(object_); }

    [[nodiscard]] const void* get() const { return object_; }

private:
    void* object_;
    void (*destroy_)(void*);
};

struct HeldAsset {
    std::pair<AssetKind, std::uint64_t> key;
    Shared<AnyObject> copy{};

    bool operator<(const HeldAsset& other) const { return key < other.key; }
};

struct AssetHolder {
    std::vector<HeldAsset>* held;

    template <std::copyable T> void operator()(AssetKind kind, std::uint64_t identity, const T& asset) const {
        held->push_back({{kind, identity}, Shared{AnyObject{new T(asset)}}});
    }
};

template <class T>
concept HasAssets = requires(const T& source) { Access::visit_assets(source, AssetHolder{}); };

template <class T>
concept AssetSource = HasAssets<T> || HasAssets<std::remove_cvref_t<decltype(*std::begin(std::declval<const T&>()))>>;

template <AssetSource T> void hold_assets(const T& source, std::vector<HeldAsset>& held) {
    if constexpr (HasAssets<T>) Access::visit_assets(source, AssetHolder{&held});
    else
        for (const auto& item : source) hold_assets(item, held);
}

} // namespace sparkbone::detail
