#pragma once

#include <sparkbone/core/config.hpp>

#include <type_traits>
#include <utility>

namespace sparkbone::detail {

class FullArchive;

template <class T>
concept Object = std::is_object_v<T>;

/// Makes a `visit_state` a template, so that it is compiled only in the files that save.
template <class A>
concept AnyArchive = std::same_as<A, FullArchive>;

/// What an asset's identity is that of. These are not stored.
enum class AssetKind : unsigned char { clip, mask, effect };

/// The way in to what a public type keeps private from users but not from the kernels.
struct Access {
    template <Object T, Object... Args>
    SPARKBONE_DETAIL_INLINE static auto internals(T& object, const Args&... args)
        -> decltype(object.internals(args...)) {
        return object.internals(args...);
    }
    template <Object T, Object Inside> static T make(Inside inside) { return T{std::move(inside)}; }
    template <Object T> static auto prefetch(T& object) -> decltype(object.prefetch_internals()) {
        object.prefetch_internals();
    }
    template <Object T, AnyArchive A>
    static auto visit_state(T& object, A& archive) -> decltype(void(object.visit_state(archive))) {
        object.visit_state(archive);
    }
    /// Calls `visit(kind, identity, asset)` for each asset that a saved state may name.
    template <Object T, Object Visit>
    static auto visit_assets(const T& object, Visit visit) -> decltype(object.visit_assets(visit)) {
        object.visit_assets(visit);
    }
};

/// For a user's functor or solid, which may or may not have a state.
template <Object T, AnyArchive A> void visit_any_state([[maybe_unused]] T& object, [[maybe_unused]] A& archive) {
    if constexpr (requires { Access::visit_state(object, archive); }) Access::visit_state(object, archive);
}

} // namespace sparkbone::detail
