#pragma once

#include <sparkbone/particles/detail/functor_traits.hpp>
#include <sparkbone/particles/particle.hpp>
#include <sparkbone/particles/tick.hpp>

namespace sparkbone {

/// A functor that takes lanes. It says so with `static constexpr bool vectorized = true`, is called as
/// const, and as an `Update` may list the fields it changes in `static constexpr Field writes`.
template <class F>
concept VectorizedFunctor = F::vectorized;

/// Callable as `(P&, Birth&)`, `(P&, float time)` or `(P*, float time)`.
template <class F, class P>
concept InitFunctor = std::invocable<F&, P&, Birth&> || std::invocable<F&, P&, float> || std::invocable<F&, P*, float>;

/// An `Init` that takes lanes, where `P` is the particle type of `Floats`.
template <class F, class P>
concept VectorizedInit =
    VectorizedFunctor<F> && std::invocable<const F&, P&, BasicBirth<detail::WideOf<decltype(P::life)>>&>;

/// Vectorized, or callable as `(P&, Tick&)`, `(P&, float dt)` or `(P*, float dt)`.
template <class F, class P>
concept UpdateFunctor = VectorizedFunctor<F> || detail::Staged<F> || std::invocable<F&, P&, Tick&> ||
                        std::invocable<F&, P&, float> || std::invocable<F&, P*, float>;

/// A `(auto& p, auto& tick)` or `(auto& p, auto& birth)` functor marked as one that takes lanes. Made by `vectorized`.
template <std::copy_constructible F, Field Writes = Field::all> struct Vectorized {
    static constexpr bool vectorized = true; ///< It takes lanes; see `VectorizedFunctor`.
    static constexpr Field writes = Writes;  ///< The fields that it changes.
    F functor;                               ///< Yours.

    /// Calls it as an `Update`.
    template <AnyParticle P, Real R> SPARKBONE_DETAIL_CALLER void operator()(P& p, BasicTick<R>& tick) const {
        detail::require_reference<F, P, BasicTick<R>>();
        detail::require_traceable<F, P, BasicTick<R>>();
        functor(p, tick);
    }
    /// Calls it as an `Init`.
    template <AnyParticle P, Real R> SPARKBONE_DETAIL_CALLER void operator()(P& p, BasicBirth<R>& birth) const {
        detail::require_reference<F, P, BasicBirth<R>>();
        detail::require_traceable<F, P, BasicBirth<R>>();
        functor(p, birth);
    }
};

/// GCC and Clang work out which fields the functor writes. `Writes` tells other compilers, and changes to any other
/// field are discarded.
template <Field Writes = Field::all, std::copy_constructible F>
[[nodiscard]] constexpr Vectorized<F, Writes> vectorized(F functor) {
    return {std::move(functor)};
}

/// A free function as a functor that the compiler can inline, which a function pointer is not.
template <auto Function>
    requires std::is_function_v<std::remove_pointer_t<decltype(Function)>>
inline constexpr detail::Inlined<Function> inlined{};

} // namespace sparkbone

#include <sparkbone/particles/detail/functor_impl.hpp>
