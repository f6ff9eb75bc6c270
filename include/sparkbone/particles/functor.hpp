#pragma once

#include <sparkbone/particles/particle.hpp>
#include <sparkbone/particles/tick.hpp>

#include <tuple>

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

template <class F, class P, class Context>
concept TakesCopy = std::is_convertible_v<F, void (*)(P, Context)> || requires {
    static_cast<void (F::*)(P, Context) const>(&F::operator());
} || requires { static_cast<void (F::*)(P, Context)>(&F::operator()); };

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

template <Object Done, Object Next> SPARKBONE_DETAIL_INLINE auto followed_by(const Done& fused, const Next& next) {
    return Fused<Done, decltype(detail::prepared(next))>{fused, detail::fuse(next)};
}

template <auto Function> struct Inlined {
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

/// Several `Init` functors, or several `Update` functors, run in order. Made by `chain`.
template <std::copy_constructible... Stages> class Chain {
public:
    static constexpr bool vectorized = (VectorizedFunctor<Stages> && ...);
    static constexpr Field writes = (Field::none | ... | detail::writes_of<Stages>());

    explicit Chain(std::in_place_t, Stages... stages) : stages_(std::move(stages)...) {}

    /// A stage by position or by type, to change its parameters while running.
    template <std::size_t Index> [[nodiscard]] auto& get() { return *std::get<Index>(stages_); }
    template <std::size_t Index> [[nodiscard]] const auto& get() const { return *std::get<Index>(stages_); }
    template <std::copy_constructible Stage> [[nodiscard]] Stage& get() {
        return *std::get<detail::Assignable<Stage>>(stages_);
    }
    template <std::copy_constructible Stage> [[nodiscard]] const Stage& get() const {
        return *std::get<detail::Assignable<Stage>>(stages_);
    }

    template <AnyParticle P>
        requires(InitFunctor<Stages, P> && ...)
    void operator()(P& p, Birth& birth) {
        std::apply([&](auto&... stage) { (detail::call_init(*stage, p, birth), ...); }, stages_);
    }
    template <AnyParticle P, Real F>
        requires vectorized
    void operator()(P& p, BasicTick<F>& tick) const {
        detail::prepared (*this)(p, tick);
    }

private:
    // Each is wrapped by itself, so that one capturing lambda does not make assignment rebuild all the others.
    std::tuple<detail::Assignable<Stages>...> stages_;
};

/// Runs functors in order. Vectorized ones fuse into a single pass over memory; with a plain one among them, each
/// runs in turn over a tile that stays in cache.
template <std::copy_constructible... Stages> [[nodiscard]] Chain<Stages...> chain(Stages... stages) {
    return Chain<Stages...>{std::in_place, std::move(stages)...};
}

namespace detail {

template <Object... Stages> inline constexpr std::size_t stage_count<Chain<Stages...>> = sizeof...(Stages);

/// Calls `use` with the stages from `First` up to `Last`.
template <std::size_t First, std::size_t Last, Object C, Object Use>
SPARKBONE_DETAIL_INLINE auto with_stages(C& chain, const Use& use) {
    return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
        return use(chain.template get<First + Index>()...);
    }(std::make_index_sequence<Last - First>{});
}

template <Object... Stages> struct Preparation<Chain<Stages...>> {
    SPARKBONE_DETAIL_INLINE static auto of(const Chain<Stages...>& chain) {
        return with_stages<0, sizeof...(Stages)>(chain, [](const auto&... stage) { return detail::fuse(stage...); });
    }
};

} // namespace detail
} // namespace sparkbone
