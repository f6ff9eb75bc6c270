#pragma once

#include <sparkbone/particles/detail/pass.hpp>
#include <sparkbone/particles/look.hpp>
#include <sparkbone/particles/storage.hpp>

// The loops of a pass. Each starts by copying its pass and its functor: a store to a particle cannot change a local
// copy, so the compiler may keep that in registers.
namespace sparkbone::detail {
inline namespace SPARKBONE_DETAIL_ISA {

/// Runs a prepared functor and ages the particles, in one loop. Returns whether any died.
template <ParticleStorage S, Field Writes, Object U>
SPARKBONE_DETAIL_KERNEL bool run_fused(const U& shared_functor, Columns columns, const Pass& shared_pass) {
    const Pass pass = shared_pass;
    const U functor = shared_functor;
    return for_each_group(pass, [&](const Group& group) SPARKBONE_DETAIL_CALLER_LAMBDA {
        Loaded<typename S::template Basic<Floats>, Writes | Field::life> lanes{columns, group.offset};
        auto& p = lanes.particle;
        const Floats life = p.life;
        PlacedTick tick = make_tick(pass, group, p);
        call_update<Writes>(functor, p, tick);
        p.life = aged(life, p.life, p.lifetime, group.dt);
        lanes.store_changes();
        return dead_lanes(overlaps(Writes, Field::position) ? life_unless_lost(p.life, p.position) : p.life);
    });
}

/// Columns that a later loop over the same tile will want.
struct LaterColumns {
    std::uint32_t bits = 0;

    constexpr void add(std::size_t first, std::size_t count) { bits |= ((1U << count) - 1) << first; }
};

/// Runs a prepared force, without ageing. Its arithmetic hides the wait for the columns that come later. The
/// first force of a step notes the velocities that it finds in `start_velocities`, and the others read them there.
template <Object Force>
SPARKBONE_DETAIL_KERNEL void run_force(const Force& shared_force, Columns columns, const Pass& shared_pass,
                                       Columns start_velocities, bool first, LaterColumns later) {
    const Pass pass = shared_pass;
    const Force force = shared_force;
    // Several groups share a cache line, so they take turns, and each asks for every second or every fourth column.
    constexpr std::size_t turns = cache_line / sizeof(Floats);
    constexpr std::uint32_t first_turn = turns == 2 ? 0x55555555U : 0x11111111U;
    for_each_group(pass, [&](const Group& group) SPARKBONE_DETAIL_LAMBDA {
        const std::size_t turn = group.offset / lane_count % turns;
        for (std::uint32_t left = later.bits & first_turn << turn; left != 0; left &= left - 1)
            prefetch_line(columns.data + static_cast<std::size_t>(std::countr_zero(left)) * columns.stride +
                          group.offset);
        Loaded<BasicParticle<Floats>, Field::velocity> lanes{columns, group.offset};
        PlacedTick tick = make_tick(pass, group, lanes.particle);
        float* const start = start_velocities.data + group.offset;
        if (first) store_rows(tick.start_velocity, start, start_velocities.stride);
        else tick.start_velocity = load_rows<3, Floats>(start, start_velocities.stride);
        force(lanes.particle, tick);
        lanes.store_changes();
        return 0U;
    });
}

/// Sets the look of particles that have been aged already.
template <Look L>
SPARKBONE_DETAIL_KERNEL void run_look(const L& shared_look, Columns columns, const Pass& shared_pass) {
    const Pass pass = shared_pass;
    const L look = shared_look;
    for_each_group(pass, [&](const Group& group) SPARKBONE_DETAIL_LAMBDA {
        Loaded<BasicParticle<Floats>, L::writes> lanes{columns, group.offset};
        look.show(lanes.particle, make_tick(pass, group, lanes.particle), lanes.particle.life);
        lanes.store_changes();
        return 0U;
    });
}

/// Runs one stage of a chain that has a plain functor in it, without ageing. `start` has the columns as they were
/// before the first stage.
template <ParticleStorage S, Object U>
SPARKBONE_DETAIL_KERNEL void run_stage(U& update, Columns columns, const Pass& shared_pass, Columns start) {
    const Pass pass = shared_pass;
    if constexpr (VectorizedFunctor<U>) {
        const auto functor = prepared(update);
        for_each_group(pass, [&](const Group& group) SPARKBONE_DETAIL_CALLER_LAMBDA {
            Loaded<typename S::template Basic<Floats>, writes_of<U>()> lanes{columns, group.offset};
            BasicTick<Floats> tick = make_tick(pass, group, lanes.particle);
            recall_start(tick, start, group.offset);
            call_update<writes_of<U>()>(functor, lanes.particle, tick);
            lanes.store_changes();
            return 0U;
        });
    } else {
        static_assert(
            UpdateFunctor<U, ParticleOf<S>>,
            "a stage must take (Particle&, float dt) or (Particle&, Tick&), or be wrapped in sparkbone::vectorized");
        for (std::size_t offset = 0; offset < pass.count; ++offset) {
            Loaded<ParticleOf<S>, Field::all> one{columns, offset};
            Tick tick = make_tick(pass, offset, one.particle);
            recall_start(tick, start, offset);
            call_update<Field::all, true>(update, one.particle, tick);
            one.store_changes();
        }
    }
}

/// Ages particles after their last stage, and returns whether any died. `start` has their lives from before the first.
SPARKBONE_DETAIL_KERNEL bool age_tile(Columns columns, const Pass& pass, Columns start) {
    return for_each_group(pass, [&](const Group& group) SPARKBONE_DETAIL_LAMBDA {
        const auto at = [&](Columns of, std::size_t column)
                            SPARKBONE_DETAIL_LAMBDA { return of.data + column * of.stride + group.offset; };
        const Floats life = aged(Floats::load(at(start, life_column)), Floats::load(at(columns, life_column)),
                                 Floats::load(at(columns, lifetime_column)), group.dt);
        life.store(at(columns, life_column));
        return dead_lanes(life_unless_lost(life, load_rows<3, Floats>(at(columns, 0), columns.stride)));
    });
}

/// Runs a plain functor on a storage of whole particles, and ages them. Returns whether any died.
template <ParticleStorage S, Object U>
SPARKBONE_DETAIL_KERNEL bool run_on_rows(U& update, S& storage, const Pass& shared_pass) {
    const Pass pass = shared_pass;
    bool any_dead = false;
    const auto step = [&](ParticleOf<S>& p, std::size_t offset) SPARKBONE_DETAIL_CALLER_LAMBDA {
        Tick tick = make_tick(pass, offset, p);
        const float life = p.life;
        call_update<Field::all, true>(update, p, tick);
        p.life = aged(life, p.life, p.lifetime, pass.dt_of(offset));
        if (life_unless_lost(p.life, p.position) > 0) [[likely]]
            return;
        pass.dead->mark(pass.first + offset, 1);
        any_dead = true;
    };
    for (std::size_t offset = 0; offset < pass.count; ++offset) {
        if constexpr (RowStorage<S>) {
            step(Access::internals(storage)[pass.first + offset], offset);
        } else {
            ParticleOf<S> p = storage.get(pass.first + offset);
            step(p, offset);
            storage.set(pass.first + offset, p);
        }
    }
    return any_dead;
}

} // namespace SPARKBONE_DETAIL_ISA
} // namespace sparkbone::detail
