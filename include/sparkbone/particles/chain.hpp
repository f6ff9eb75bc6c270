#pragma once

#include <sparkbone/core/detail/assignable.hpp>
#include <sparkbone/particles/detail/preparation.hpp>

#include <tuple>

namespace sparkbone {

/// Several `Init` functors, or several `Update` functors, run in order. Made by `chain`.
template <std::copy_constructible... Stages> class Chain {
public:
    static constexpr bool vectorized = (VectorizedFunctor<Stages> && ...); ///< Whether all of its stages take lanes.
    /// The fields that any stage changes.
    static constexpr Field writes = (Field::none | ... | detail::writes_of<Stages>());

    /// Use `chain` instead.
    explicit Chain(std::in_place_t, Stages... stages) : stages_(std::move(stages)...) {}

    /// A stage by position or by type, to change its parameters while running.
    template <std::size_t Index> [[nodiscard]] auto& get() { return *std::get<Index>(stages_); }
    /// The same, read-only.
    template <std::size_t Index> [[nodiscard]] const auto& get() const { return *std::get<Index>(stages_); }
    /// The one stage of this type.
    template <std::copy_constructible Stage> [[nodiscard]] Stage& get() {
        return *std::get<detail::Assignable<Stage>>(stages_);
    }
    /// The same, read-only.
    template <std::copy_constructible Stage> [[nodiscard]] const Stage& get() const {
        return *std::get<detail::Assignable<Stage>>(stages_);
    }

    /// Runs each stage as an `Init`.
    template <AnyParticle P>
        requires(InitFunctor<Stages, P> && ...)
    void operator()(P& p, Birth& birth) {
        std::apply([&](auto&... stage) { (detail::call_init(*stage, p, birth), ...); }, stages_);
    }
    /// The same on lanes.
    template <AnyParticle P, detail::Wide F>
        requires(VectorizedInit<Stages, P> && ...)
    SPARKBONE_DETAIL_CALLER void operator()(P& p, BasicBirth<F>& birth) const {
        std::apply([&](const auto&... stage) SPARKBONE_DETAIL_CALLER_LAMBDA { ((*stage)(p, birth), ...); }, stages_);
    }
    /// Runs each stage as an `Update`.
    template <AnyParticle P, Real F>
        requires vectorized
    void operator()(P& p, BasicTick<F>& tick) const {
        const auto fused = detail::prepared(*this);
        // The caller may have made the tick, or be taking several small steps with it.
        const Vec3<F> start_velocity = tick.start_velocity;
        if constexpr (detail::solving_move<Chain> != 0) tick.start_velocity = p.velocity;
        fused(p, tick);
        tick.start_velocity = start_velocity;
    }

private:
    friend detail::Access;
    template <detail::AnyArchive A> void visit_state(A& archive) {
        std::apply([&](auto&... stage) { (detail::visit_any_state(*stage, archive), ...); }, stages_);
    }

    // Each is wrapped by itself, so that one capturing lambda does not make assignment rebuild all the others.
    std::tuple<detail::Assignable<Stages>...> stages_;
};

/// Runs functors in order. Vectorized ones fuse into a single pass over memory; with a plain one among them, each
/// runs in turn over a tile that stays in cache.
template <std::copy_constructible... Stages> [[nodiscard]] Chain<Stages...> chain(Stages... stages) {
    return Chain<Stages...>{std::in_place, std::move(stages)...};
}

} // namespace sparkbone

#include <sparkbone/particles/detail/chain_impl.hpp>
