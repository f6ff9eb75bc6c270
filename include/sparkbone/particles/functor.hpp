#pragma once

#include <sparkbone/particles/particle.hpp>
#include <sparkbone/particles/tick.hpp>

namespace sparkbone {

/// An update functor that takes lanes. It says so with `static constexpr bool vectorized = true`, is called as
/// const, and may list the fields it changes in `static constexpr Field writes`.
template <class F>
concept VectorizedFunctor = F::vectorized;

namespace detail {

/// Zero for anything but a chain.
template <class F> inline constexpr std::size_t stage_count = 0;

/// A chain with a plain functor in it, whose parts run one after another over a tile of particles.
template <class F>
concept Staged = stage_count<F> != 0 && !F::vectorized;

} // namespace detail

/// Callable as `(P&, Birth&)`, `(P&, float time)` or `(P*, float time)`.
template <class F, class P>
concept InitFunctor = std::invocable<F&, P&, Birth&> || std::invocable<F&, P&, float> || std::invocable<F&, P*, float>;

/// Vectorized, or callable as `(P&, Tick&)`, `(P&, float dt)` or `(P*, float dt)`.
template <class F, class P>
concept UpdateFunctor = VectorizedFunctor<F> || detail::Staged<F> || std::invocable<F&, P&, Tick&> ||
                        std::invocable<F&, P&, float> || std::invocable<F&, P*, float>;

namespace detail {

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

template <AnyParticle P, InitFunctor<P> F> SPARKBONE_DETAIL_INLINE void call_init(F& init, P& p, Birth& birth) {
    require_reference<F, P, Birth>();
    if constexpr (std::invocable<F&, P&, Birth&>) init(p, birth);
    else if constexpr (std::invocable<F&, P&, float>) init(p, birth.time);
    else init(&p, birth.time);
}

template <AnyParticle P, UpdateFunctor<P> F>
SPARKBONE_DETAIL_CALLER void call_plain_update(F& update, P& p, Tick& tick) {
    require_reference<F, P, Tick>();
    if constexpr (std::invocable<F&, P&, Tick&>) update(p, tick);
    else if constexpr (std::invocable<F&, P&, float>) update(p, tick.dt);
    else update(&p, tick.dt);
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

} // namespace detail

/// A `(auto& p, auto& tick)` functor marked as one that takes lanes. Made by `vectorized`.
template <std::copy_constructible F, Field Writes = Field::all> struct Vectorized {
    static constexpr bool vectorized = true;
    static constexpr Field writes = Writes;
    F functor;

    template <AnyParticle P, Real R> SPARKBONE_DETAIL_CALLER void operator()(P& p, BasicTick<R>& tick) const {
        detail::require_reference<F, P, BasicTick<R>>();
        functor(p, tick);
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
