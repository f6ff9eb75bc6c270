#pragma once

#include <sparkbone/core/archive.hpp>

// The workings of archive.hpp, which includes this at its end.
namespace sparkbone {

namespace detail {

/// Every `Archive` is one of these. The library's own types get the packed encodings, which users are not promised.
class FullArchive : public Archive {
public:
    FullArchive(Transfer transfer, const StateAssets* assets) : Archive(std::move(transfer)), assets_(assets) {}

    using Transfer::begin;
    using Transfer::between;
    using Transfer::exchange;
    using Transfer::expect;
    using Transfer::expect_asset;
    using Transfer::failed;
    using Transfer::finite;
    using Transfer::index;
    using Transfer::raw;
    using Transfer::saving;
    using Transfer::unless;
    using Transfer::word;
    using Transfer::zero_or_between;

    [[nodiscard]] const Transfer& transfer() const { return *this; }
    /// Null while saving.
    [[nodiscard]] const StateAssets* assets() const { return assets_; }

private:
    const StateAssets* assets_;
};

} // namespace detail

template <Saveable T> void Archive::visit(T& field) {
    if constexpr (detail::StoredValue<T>) {
        value(field);
    } else if constexpr (detail::HasState<T>) {
        detail::Access::visit_state(field, static_cast<detail::FullArchive&>(*this));
    } else {
        expect(std::size(field), "a list's length");
        for (auto& item : field) visit(const_cast<std::remove_cvref_t<decltype(item)>&>(item));
    }
}

} // namespace sparkbone
