#pragma once

#include <sparkbone/core/detail/access.hpp>
#include <sparkbone/particles/particle.hpp>
#include <sparkbone/particles/tick.hpp>

// What the library can tell about a user's functor from its type.
namespace sparkbone::detail {

/// Both are zero for anything but a chain.
template <class F> inline constexpr std::size_t stage_count = 0;
template <class F> inline constexpr std::size_t solving_move = 0;

/// A chain with a plain functor in it, whose parts run one after another over a tile of particles.
template <class F>
concept Staged = stage_count<F> != 0 && !F::vectorized;

/// The first parameter of a function or call operator; declared only.
template <class R, class First, class Second> std::type_identity<First> first_parameter(R (*)(First, Second));
template <class R, class C, class First, class Second>
std::type_identity<First> first_parameter(R (C::*)(First, Second));
template <class R, class C, class First, class Second>
std::type_identity<First> first_parameter(R (C::*)(First, Second) const);

/// A generic lambda has no signature to take apart, so the likely ones are tried.
template <class F, class P, class Context>
concept TakesCopy = AnyParticle<typename decltype(detail::first_parameter(std::declval<F>()))::type> ||
                    AnyParticle<typename decltype(detail::first_parameter(&F::operator()))::type> ||
                    requires { static_cast<void (F::*)(P, Context) const>(&F::operator()); };

/// A functor that changes a copy would compile and do nothing.
template <Object F, AnyParticle P, Object Context> constexpr void require_reference() {
    static_assert(!TakesCopy<F, P, Context&> && !TakesCopy<F, P, const Context&> && !TakesCopy<F, P, Context> &&
                      !TakesCopy<F, P, float>,
                  "take the particle by reference: (Particle& p, ...) or (auto& p, ...)");
}

template <Object F, AnyParticle P, Object Context> constexpr void require_traceable() {
    if constexpr (tracing<decltype(P::life)>)
        static_assert(
            std::invocable<const F&, P&, Context&>,
            "a functor for the GPU must take any number type: write (auto& p, auto& tick), or a template over Real");
}

template <Object F> constexpr Field writes_of() {
    if constexpr (requires { F::writes; }) return F::writes;
    else return Field::all;
}

template <auto Function> struct Inlined {
    static_assert((require_reference<decltype(Function), Particle, Tick>(), true));

    template <class P, class Context>
        requires std::invocable<decltype(Function), P, Context>
    SPARKBONE_DETAIL_CALLER void operator()(P&& p, Context&& context) const {
        Function(std::forward<P>(p), std::forward<Context>(context));
    }
};

} // namespace sparkbone::detail
