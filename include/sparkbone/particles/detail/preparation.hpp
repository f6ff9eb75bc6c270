#pragma once

#include <sparkbone/particles/functor.hpp>

namespace sparkbone::detail {

template <Object F> struct ByReference {
    const F* functor;

    template <AnyParticle P, Real R> SPARKBONE_DETAIL_CALLER void operator()(P& p, BasicTick<R>& tick) const {
        (*functor)(p, tick);
    }
};

/// The form of a vectorized functor that a kernel runs. A local copy cannot alias the particles, so the compiler
/// keeps its parameters in registers. A module specialises this to work out once what every particle needs.
template <Object F> struct Preparation {
    SPARKBONE_DETAIL_INLINE static auto of(const F& functor) {
        if constexpr (std::is_trivially_destructible_v<F> && sizeof(F) <= 256) return functor;
        else return ByReference<F>{&functor};
    }
};

template <Object... Stages> struct Fused;
/// What is prepared already is copied, whatever its size, since it may be a temporary.
template <Object... Stages> struct Preparation<Fused<Stages...>> {
    SPARKBONE_DETAIL_INLINE static Fused<Stages...> of(const Fused<Stages...>& fused) { return fused; }
};

template <Object F> SPARKBONE_DETAIL_INLINE auto prepared(const F& functor) { return Preparation<F>::of(functor); }

/// For a module that is called directly, as from inside a user's functor.
template <Object M, Real F>
SPARKBONE_DETAIL_INLINE void call_prepared(const M& module, BasicParticle<F>& p, BasicTick<F>& tick) {
    prepared(module)(p, tick);
}

/// Prepared stages, run in order. Not a tuple, whose accessors cannot be forced inline.
template <Object... Stages> struct Fused {
    template <AnyParticle P, Object AnyTick> SPARKBONE_DETAIL_INLINE void operator()(P&, AnyTick&) const {}
};
template <Object First, Object... Rest> struct Fused<First, Rest...> {
    static constexpr bool vectorized = true;

    First first;
    Fused<Rest...> rest;

    template <AnyParticle P, Object AnyTick> SPARKBONE_DETAIL_CALLER void operator()(P& p, AnyTick& tick) const {
        first(p, tick);
        rest(p, tick);
    }
};

SPARKBONE_DETAIL_INLINE Fused<> fuse() { return {}; }
template <Object First, Object... Rest> SPARKBONE_DETAIL_INLINE auto fuse(const First& first, const Rest&... rest) {
    return Fused<decltype(detail::prepared(first)), decltype(detail::prepared(rest))...>{detail::prepared(first),
                                                                                         detail::fuse(rest...)};
}

} // namespace sparkbone::detail
