#pragma once

#include <sparkbone/particles/preparation.hpp>

#include <tuple>

namespace sparkbone {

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
        const auto fused = detail::prepared(*this);
        fused(p, tick);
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
