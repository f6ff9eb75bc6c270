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

/// An update functor made of parts that run one after another over a tile of particles.
template <class F>
concept Staged = F::staged;

} // namespace detail

/// Callable as `(P&, Birth&)`, `(P&, float time)` or `(P*, float time)`.
template <class F, class P>
concept InitFunctor = std::invocable<F&, P&, Birth&> || std::invocable<F&, P&, float> || std::invocable<F&, P*, float>;

/// Vectorized, or callable as `(P&, Tick&)`, `(P&, float dt)` or `(P*, float dt)`.
template <class F, class P>
concept UpdateFunctor = VectorizedFunctor<F> || detail::Staged<F> || std::invocable<F&, P&, Tick&> ||
                        std::invocable<F&, P&, float> || std::invocable<F&, P*, float>;

namespace detail {

template <AnyParticle P, InitFunctor<P> F> SPARKBONE_DETAIL_INLINE void call_init(F& init, P& p, Birth& birth) {
    if constexpr (std::invocable<F&, P&, Birth&>) init(p, birth);
    else if constexpr (std::invocable<F&, P&, float>) init(p, birth.time);
    else init(&p, birth.time);
}

template <AnyParticle P, UpdateFunctor<P> F>
SPARKBONE_DETAIL_CALLER void call_plain_update(F& update, P& p, Tick& tick) {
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
/// keeps its parameters in registers.
template <Object F> SPARKBONE_DETAIL_INLINE auto prepared(const F& functor) {
    if constexpr (requires { functor.prepare(); }) return functor.prepare();
    else if constexpr (std::is_trivially_copy_constructible_v<F> && sizeof(F) <= 256) return functor;
    else return ByReference<F>{&functor};
}

template <Object F, Field Writes> struct Vectorized {
    static constexpr bool vectorized = true;
    static constexpr Field writes = Writes;
    F functor;

    template <AnyParticle P, Real R> SPARKBONE_DETAIL_CALLER void operator()(P& p, BasicTick<R>& tick) const {
        functor(p, tick);
    }
};

template <auto Function> struct Inlined {
    template <class P, class Context>
        requires std::invocable<decltype(Function), P, Context>
    SPARKBONE_DETAIL_CALLER void operator()(P&& p, Context&& context) const {
        Function(std::forward<P>(p), std::forward<Context>(context));
    }
};

} // namespace detail

/// Marks a `(auto& p, auto& tick)` functor as one that takes lanes. GCC and Clang work out which fields it writes;
/// `Writes` tells other compilers, and changes to any other field are discarded.
template <Field Writes = Field::all, std::copy_constructible F> [[nodiscard]] constexpr auto vectorized(F functor) {
    return detail::Vectorized<F, Writes>{std::move(functor)};
}

/// A free function as a functor that the compiler can inline, which a function pointer is not.
template <auto Function>
    requires std::is_function_v<std::remove_pointer_t<decltype(Function)>>
inline constexpr detail::Inlined<Function> inlined{};

/// Several `Init` functors, or several `Update` functors, run in order. Made by `chain`.
template <std::copy_constructible... Stages> class Chain {
public:
    static constexpr bool vectorized = (VectorizedFunctor<Stages> && ...);
    static constexpr bool staged = !vectorized;
    static constexpr Field writes = (Field::none | ... | detail::writes_of<Stages>());

    explicit Chain(std::tuple<Stages...> stages) : stages_(std::move(stages)) {}

    /// A stage by position or by type, to change its parameters while running.
    template <std::size_t Index> [[nodiscard]] auto& get() { return std::get<Index>(stages_); }
    template <std::size_t Index> [[nodiscard]] const auto& get() const { return std::get<Index>(stages_); }
    template <std::copy_constructible Stage> [[nodiscard]] Stage& get() { return std::get<Stage>(stages_); }
    template <std::copy_constructible Stage> [[nodiscard]] const Stage& get() const { return std::get<Stage>(stages_); }

    template <AnyParticle P>
        requires(InitFunctor<Stages, P> && ...)
    void operator()(P& p, Birth& birth) {
        for_each_stage([&](auto& stage) { detail::call_init(stage, p, birth); });
    }
    template <AnyParticle P, Real F> SPARKBONE_DETAIL_CALLER void operator()(P& p, BasicTick<F>& tick) const {
        // Not std::apply, which cannot be forced inline.
        [&]<std::size_t... Index>(std::index_sequence<Index...>) SPARKBONE_DETAIL_CALLER_LAMBDA {
            (std::get<Index>(stages_)(p, tick), ...);
        }(std::index_sequence_for<Stages...>{});
    }

    template <detail::Object Visit> void for_each_stage(const Visit& visit) {
        std::apply([&](auto&... stage) { (visit(stage), ...); }, stages_);
    }
    [[nodiscard]] SPARKBONE_DETAIL_INLINE auto prepare() const {
        return std::apply(
            [](const auto&... stage) {
                using Prepared = std::tuple<decltype(detail::prepared(stage))...>;
                return Chain<decltype(detail::prepared(stage))...>{Prepared{detail::prepared(stage)...}};
            },
            stages_);
    }

private:
    std::tuple<Stages...> stages_;
};

/// Runs functors in order. Vectorized ones fuse into a single pass over memory; with a plain one among them, each
/// runs in turn over a tile that stays in cache.
template <std::copy_constructible... Stages> [[nodiscard]] Chain<Stages...> chain(Stages... stages) {
    return Chain<Stages...>{std::tuple<Stages...>{std::move(stages)...}};
}

} // namespace sparkbone
