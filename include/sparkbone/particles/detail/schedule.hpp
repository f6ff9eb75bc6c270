#pragma once

#include <sparkbone/particles/chain.hpp>
#include <sparkbone/particles/detail/update_kernels.hpp>

// Which kernels run an Update functor, and in what order. A plan's `run` takes columns that start at the pass's first
// particle, and returns whether any particle died.
namespace sparkbone::detail {

inline constexpr std::size_t tile_size = 1024;
/// A plain functor may touch every column, so fewer particles fit in the nearest cache.
inline constexpr std::size_t plain_tile_size = 256;

inline namespace SPARKBONE_DETAIL_ISA {

/// Calls `run(columns, pass)` on pieces that stay in cache from one kernel to the next.
template <std::size_t Size = tile_size, std::predicate<Columns, const Pass&> Run>
bool for_each_tile(Columns columns, const Pass& pass, Run run) {
    bool any_dead = false;
    for (std::size_t offset = 0; offset < pass.count; offset += Size)
        any_dead |= run(Columns{columns.data + offset, columns.stride}, pass.part(offset, Size));
    return any_dead;
}

/// A copy of some of a tile's columns, as they were before its first stage.
template <std::size_t Count, std::size_t Size> class SavedColumns {
public:
    Columns save(Columns tile, std::size_t particles, std::size_t first = 0) {
        for (std::size_t column = first; column < Count; ++column)
            for (std::size_t i = 0; i < particles; i += lane_count)
                Floats::load(tile.data + column * tile.stride + i).store(values_ + column * stride + i);
        return {values_, stride};
    }

private:
    static constexpr std::size_t stride = Size + column_padding;

    alignas(cache_line) float values_[Count * stride];
};

/// A vectorized functor that is not a chain: the whole step in one loop.
template <Field Writes, Object Prepared> struct SingleLoopPlan {
    Prepared functor;

    template <ParticleStorage S> bool run(Columns columns, const Pass& pass) const {
        return run_fused<S, Writes>(functor, columns, pass);
    }
};

/// A plain functor, or a chain with one in it: each stage runs in turn over a tile.
template <Object U> struct StagedPlan {
    U* update;

    template <ParticleStorage S> bool run(Columns columns, const Pass& pass) const {
        SavedColumns<life_column + 1, plain_tile_size> saved;
        return for_each_tile<plain_tile_size>(columns, pass, [&](Columns part, Pass tile) {
            const Columns start = saved.save(part, tile.count, Staged<U> ? 0 : life_column);
            if constexpr (Staged<U>) run_stages<S>(*update, part, tile, start);
            else run_stage<S>(*update, part, tile, part);
            return age_tile(part, tile, start);
        });
    }

private:
    template <ParticleStorage S, Object Stage>
    static void run_stages(Stage& stage, Columns columns, Pass& pass, Columns start) {
        if constexpr (Staged<Stage>) {
            with_stages<0, stage_count<Stage>>(
                stage, [&](auto&&... inner) { (run_stages<S>(inner, columns, pass, start), ...); });
        } else {
            pass.seed = combine(pass.seed, 1); // Each stage counts its draws from zero.
            run_stage<S>(stage, columns, pass, start);
        }
    }
};

/// Calls `use` with each of a tuple's stages. One that is a pointer to an optional is left out while it is off, and one
/// that has `each` stands for a list that is known only while running.
template <Object... Stages, Object Use>
SPARKBONE_DETAIL_INLINE void for_each_stage(const std::tuple<Stages...>& stages, Use use) {
    const auto one = [&]<Object Stage>(const Stage& stage) {
        if constexpr (requires { stage->has_value(); }) {
            if (stage->has_value()) use(**stage);
        } else if constexpr (requires { stage.each(use); }) {
            stage.each(use);
        } else {
            use(stage);
        }
    };
    std::apply([&](const auto&... stage) { (one(stage), ...); }, stages);
}

/// Gives the motion loop the velocity from before the forces that have had loops of their own.
struct RecallVelocity {
    Columns saved;

    SPARKBONE_DETAIL_INLINE void operator()(const BasicParticle<Floats>&, PlacedTick& tick) const {
        tick.start_velocity = load_rows<3, Floats>(saved.data + tick.offset, saved.stride);
    }
};

/// Ends a motion loop that has no collisions.
struct NoSolids {
    template <ParticleStorage S, Field Writes, Object Motion>
    static bool run_after(const Motion& motion, Columns tile, const Pass& pass) {
        return run_fused<S, Writes>(motion, tile, pass);
    }
};

/// Vectorized modules, as a few loops over each tile. One loop would run out of registers, mispredict every collision,
/// and touch the memory of modules that are off. So forces that may be off come first, one loop each. Then the fused
/// `motion` moves and ages the particles, `solids` revisits those that may have hit, and each look has its own loop.
template <Field Writes, Object Forces, Object Motion, Object Solids, Object Looks> struct TiledPlan {
    Forces forces;
    Motion motion;
    Solids solids;
    Looks looks;

    template <ParticleStorage S> bool run(Columns columns, const Pass& pass) const {
        return for_each_tile(columns, pass, [&](Columns part, const Pass& tile) {
            const bool any_dead = move<S>(part, tile);
            for_each_stage(looks, [&](const auto& look) { run_look(look, part, tile); });
            return any_dead;
        });
    }

private:
    [[nodiscard]] LaterColumns columns_after_forces() const {
        LaterColumns later;
        later.add(life_column, 2);
        for_each_stage(looks, [&]<Look L>(const L&) {
            if (L::writes == Field::size)
                for (const std::size_t column : {size_column, start_size_column}) later.add(column, 1);
            if (L::writes == Field::color)
                for (const std::size_t column : {color_column, start_color_column}) later.add(column, 4);
        });
        return later;
    }

    template <ParticleStorage S> bool move(Columns part, const Pass& tile) const {
        if constexpr (std::tuple_size_v<Forces> == 0) {
            return solids.template run_after<S, Writes>(motion, part, tile);
        } else {
            constexpr std::size_t stride = tile_size + column_padding;
            alignas(cache_line) float saved[3 * stride];
            Columns start{part.data + velocity_column * part.stride, part.stride};
            // Newborns have only just been written, so they are in cache.
            LaterColumns later = tile.each_dt == nullptr ? columns_after_forces() : LaterColumns{};
            for_each_stage(forces, [&](const auto& force) {
                const bool first = std::exchange(start, {saved, stride}).data != saved;
                run_force(force, part, tile, start, first, std::exchange(later, {}));
            });
            return solids.template run_after<S, Writes>(Fused<RecallVelocity, Motion>{{start}, {motion, {}}}, part,
                                                        tile);
        }
    }
};

template <Field Writes, Object Forces, Object Motion, Object Solids, Object Looks>
SPARKBONE_DETAIL_INLINE auto tiled_plan(const Forces& forces, const Motion& motion, const Solids& solids,
                                        const Looks& looks) {
    return TiledPlan<Writes, Forces, Motion, Solids, Looks>{forces, motion, solids, looks};
}

/// Set for a stage whose `internals` are a `Solids` like `NoSolids`. It takes that form just before a chain's looks.
template <class Stage> inline constexpr bool ends_motion = false;

template <VectorizedFunctor First, VectorizedFunctor... Rest> auto plan_of_chain(const Chain<First, Rest...>& chain) {
    constexpr std::size_t count = 1 + sizeof...(Rest);
    constexpr std::size_t first_look = [] {
        const bool looks[] = {false, Look<decltype(prepared(std::declval<const Rest&>()))>...};
        std::size_t index = count;
        while (looks[index - 1]) --index;
        return index;
    }();
    const auto& last = chain.template get<first_look - 1>();
    constexpr bool collides = ends_motion<std::remove_cvref_t<decltype(last)>>;
    constexpr std::size_t fused = collides ? first_look - 1 : first_look;
    constexpr Field writes = [] {
        const Field each[] = {writes_of<First>(), writes_of<Rest>()...};
        Field all = Field::none;
        for (std::size_t i = 0; i != fused; ++i) all = all | each[i];
        return all;
    }();
    const auto motion = with_stages<0, fused>(chain, [](const auto&... stage) { return detail::fuse(stage...); });
    const auto looks =
        with_stages<first_look, count>(chain, [](const auto&... look) { return std::tuple{prepared(look)...}; });
    if constexpr (collides) return tiled_plan<writes>(std::tuple{}, motion, Access::internals(last), looks);
    else return tiled_plan<writes>(std::tuple{}, motion, NoSolids{}, looks);
}

/// The base of an update of the library's own, which has `plan()` and `shift_origin(offset)`.
struct PlansItself {};

/// Works out, once for a step, what all of its passes need. The plan may refer to `update`.
template <Object U> auto plan_of(U& update) {
    if constexpr (std::derived_from<U, PlansItself>) return update.plan();
    else if constexpr (!VectorizedFunctor<U>) return StagedPlan<U>{&update};
    else if constexpr (stage_count<U> > 0) return plan_of_chain(update);
    else return SingleLoopPlan<writes_of<U>(), decltype(prepared(update))>{prepared(update)};
}

/// Lanes on a storage that has no columns: a few particles at a time are turned into columns and back.
template <ParticleStorage S, Object Plan> bool run_transposed(const Plan& plan, S& storage, const Pass& pass) {
    using P = ParticleOf<S>;
    constexpr std::size_t stride = 64;
    alignas(cache_line) float values[column_count<P> * stride] = {};
    give_spare_lanes_a_lifetime({values, stride});
    bool any_dead = false;
    for (std::size_t offset = 0; offset < pass.count; offset += stride) {
        const Pass tile = pass.part(offset, stride);
        for (std::size_t i = 0; i < tile.count; ++i) store_particle<P>(storage.get(tile.first + i), values + i, stride);
        any_dead |= plan.template run<S>({values, stride}, tile);
        for (std::size_t i = 0; i < tile.count; ++i) {
            P p = may_have_unlisted<P> ? P{storage.get(tile.first + i)} : P{};
            load_into(p, values + i, stride);
            storage.set(tile.first + i, p);
        }
    }
    return any_dead;
}

/// The plan of one plain functor, which can work on whole particles as they are stored.
template <class Plan>
concept PlainPlan = requires(const Plan& plan) { requires !Staged<std::remove_pointer_t<decltype(plan.update)>>; };

template <ParticleStorage S, Object Plan> bool run_pass(const Plan& plan, S& storage, const Pass& pass) {
    if constexpr (ColumnStorage<S>) {
        const Columns columns = Access::internals(storage);
        return plan.template run<S>({columns.data + pass.first, columns.stride}, pass);
    } else if constexpr (PlainPlan<Plan>) {
        return run_on_rows(*plan.update, storage, pass);
    } else {
        return run_transposed(plan, storage, pass);
    }
}

} // namespace SPARKBONE_DETAIL_ISA
} // namespace sparkbone::detail
