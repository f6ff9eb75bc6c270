#pragma once

#include <sparkbone/core/detail/held_asset.hpp>

#include <algorithm>
#include <vector>

namespace sparkbone {

/// The clips, masks and effects that a saved state may name, by the identity of their content. Make one when the game's
/// assets have loaded, and use it for every restore, from any thread. It keeps them alive.
class StateAssets {
public:
    StateAssets() = default;
    /// Takes what `add` takes.
    template <detail::AssetSource... Sources> explicit StateAssets(const Sources&... sources) { add(sources...); }

    /// Takes clips, masks, blend spaces, state machines and effect assets, or lists of them such as `model.clips`. Each
    /// call sorts all that it holds, so add thousands as one list.
    template <detail::AssetSource... Sources> void add(const Sources&... sources) {
        (detail::hold_assets(sources, held_), ...);
        std::sort(held_.begin(), held_.end());
    }

private:
    friend detail::Access;

    /// Null if it is not there.
    [[nodiscard]] const void* internals(detail::AssetKind kind, std::uint64_t identity) const {
        const detail::HeldAsset wanted{{kind, identity}};
        const auto found = std::lower_bound(held_.begin(), held_.end(), wanted);
        return found != held_.end() && found->key == wanted.key ? found->copy->get() : nullptr;
    }

    std::vector<detail::HeldAsset> held_;
};

} // namespace sparkbone
