#pragma once

#include <sparkbone/particles/functor.hpp>

// The workings of functor.hpp, which includes this at its end.
namespace sparkbone::detail {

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

} // namespace sparkbone::detail
