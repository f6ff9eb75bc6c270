#pragma once

#include <sparkbone/particles/look.hpp>
#include <sparkbone/particles/storage.hpp>

// The kernels that run an Update functor over a range of particles, age them and mark the dead.
namespace sparkbone::detail {

inline constexpr Field motion_fields = Field::position | Field::velocity;

struct Pass {
    std::size_t first = 0;
    std::size_t count = 0;
    float dt = 0;
    const float* each_dt = nullptr; // For newborns; padded like a column.
    float time = 0;
    std::uint32_t seed = 0;
    Marks* dead = nullptr;
    ContactLog* contacts = nullptr;

    [[nodiscard]] float dt_of(std::size_t offset) const { return each_dt != nullptr ? each_dt[offset] : dt; }
    [[nodiscard]] Pass part(std::size_t offset, std::size_t most) const {
        Pass result = *this;
        result.first += offset;
        result.count = minimum(most, count - offset);
        if (each_dt != nullptr) result.each_dt += offset;
        return result;
    }
};

inline namespace SPARKBONE_DETAIL_ISA {

/// Life after ageing, unless the functor has set it.
template <Real F> SPARKBONE_DETAIL_INLINE F aged(F life_before, F life, F lifetime, F dt) {
    const F older = life_before - dt / lifetime;
    if (provably_same(life, life_before)) return older;
    return select(life == life_before, older, life);
}

template <Field Writes, AnyParticle P, std::invocable<> Change>
SPARKBONE_DETAIL_CALLER void keeping_lifetime_usable(P& p, Change change) {
    const auto before = p.lifetime;
    change();
    if (!overlaps(Writes, Field::lifetime)) p.lifetime = before;
    else if (!provably_same(p.lifetime, before)) p.lifetime = usable_lifetime(p.lifetime);
}

/// Calls `visit(offset, dt, live_lanes)` for each group of lanes and returns whether it found any dead, whose lanes it
/// returns. Lanes past the end get a step of zero, so the padding stays tame.
template <std::invocable<std::size_t, Floats, unsigned> Visit>
SPARKBONE_DETAIL_CALLER bool for_each_group(const Pass& pass, Visit visit) {
    constexpr unsigned every_lane = (1U << lane_count) - 1;
    const std::size_t count = pass.count;
    const Floats dt = pass.dt;
    bool any_dead = false;
    const auto note = [&](std::size_t offset, unsigned dead) SPARKBONE_DETAIL_LAMBDA {
        if (dead == 0) [[likely]]
            return;
        pass.dead->mark(pass.first + offset, dead);
        any_dead = true;
    };
    std::size_t offset = 0;
    if (pass.each_dt == nullptr)
        for (; offset + lane_count <= count; offset += lane_count) note(offset, visit(offset, dt, every_lane));
    for (; offset < count; offset += lane_count) {
        const unsigned live = every_lane >> (lane_count - minimum(lane_count, count - offset));
        const Floats own_dt = pass.each_dt != nullptr ? Floats::load(pass.each_dt + offset) : dt;
        note(offset, visit(offset, select(mask_from_bits(live), own_dt, 0.0f), live) & live);
    }
    return any_dead;
}

/// Loads a particle, lets `change` work on it and stores only the fields that may have changed. Loads of fields
/// that are never used then fall away as dead code.
template <AnyParticle P, Field Writes, std::invocable<P&> Change>
SPARKBONE_DETAIL_CALLER void change_in_place(float* first, std::size_t stride, Change change) {
    P p{};
    decltype(p.life) before[column_count<P>];
    visit_columns(p, [&](auto& value, std::size_t column, Field) SPARKBONE_DETAIL_LAMBDA {
        load_value(value, first + column * stride);
        before[column] = as_real(value);
    });
    change(p);
    visit_columns(p, [&](const auto& value, std::size_t column, Field field) SPARKBONE_DETAIL_LAMBDA {
        if (overlaps(Writes, field) && !provably_same(as_real(value), before[column]))
            store_value(value, first + column * stride);
    });
}

template <Real F, AnyParticle P>
SPARKBONE_DETAIL_INLINE BasicTick<F> make_tick(const Pass& pass, std::size_t offset, F dt, unsigned live, const P& p) {
    return {dt,         pass.time,  BasicRandom<F>{pass.seed, p.id},
            p.position, p.velocity, {pass.contacts, pass.first + offset, live}};
}

template <Real F> SPARKBONE_DETAIL_INLINE void recall_start(BasicTick<F>& tick, Columns start, std::size_t offset) {
    const auto before = load_particle<BasicParticle<F>, motion_fields>(start.data + offset, start.stride);
    tick.start_position = before.position;
    tick.start_velocity = before.velocity;
}

/// For the library's own stages that keep something beside the columns.
struct PlacedTick : BasicTick<Floats> {
    std::size_t offset; // From the start of the pass.
};

/// The whole step of a prepared functor in one loop.
template <ParticleStorage S, Field Writes, Object U>
SPARKBONE_DETAIL_KERNEL bool run_fused(const U& update, Columns columns, const Pass& shared) {
    using P = typename S::template Basic<Floats>;
    const Pass pass = shared;
    const U functor = update;
    return for_each_group(pass, [&](std::size_t offset, Floats dt, unsigned live) SPARKBONE_DETAIL_CALLER_LAMBDA {
        unsigned dead = 0;
        change_in_place<P, Writes | Field::life>(
            columns.data + offset, columns.stride, [&](P& p) SPARKBONE_DETAIL_CALLER_LAMBDA {
                PlacedTick tick{make_tick(pass, offset, dt, live, p), offset};
                const Floats life = p.life;
                keeping_lifetime_usable<Writes>(p, [&]() SPARKBONE_DETAIL_CALLER_LAMBDA { functor(p, tick); });
                p.life = aged(life, p.life, p.lifetime, dt);
                dead = (p.life > 0.0f).bits() ^ ((1U << lane_count) - 1);
            });
        return dead;
    });
}

/// Sets the look of particles that have been aged already.
template <Look L> SPARKBONE_DETAIL_KERNEL void run_look(const L& shared_look, Columns columns, const Pass& shared) {
    using P = BasicParticle<Floats>;
    const Pass pass = shared;
    const L look = shared_look;
    for_each_group(pass, [&](std::size_t offset, Floats dt, unsigned) SPARKBONE_DETAIL_LAMBDA {
        change_in_place<P, L::writes>(columns.data + offset, columns.stride,
                                      [&](P& p) SPARKBONE_DETAIL_LAMBDA { look.show(p, dt, p.life); });
        return 0U;
    });
}

/// One functor over one tile, without ageing. `start` has position and velocity as they were before the first stage.
template <ParticleStorage S, Object U>
SPARKBONE_DETAIL_KERNEL void run_stage(U& update, Columns columns, const Pass& shared, Columns start) {
    const Pass pass = shared;
    if constexpr (VectorizedFunctor<U>) {
        using P = typename S::template Basic<Floats>;
        const auto functor = prepared(update);
        for_each_group(pass, [&](std::size_t offset, Floats dt, unsigned live) SPARKBONE_DETAIL_CALLER_LAMBDA {
            change_in_place<P, writes_of<U>()>(columns.data + offset, columns.stride,
                                               [&](P& p) SPARKBONE_DETAIL_CALLER_LAMBDA {
                                                   BasicTick<Floats> tick = make_tick(pass, offset, dt, live, p);
                                                   recall_start(tick, start, offset);
                                                   keeping_lifetime_usable<writes_of<U>()>(
                                                       p, [&]() SPARKBONE_DETAIL_CALLER_LAMBDA { functor(p, tick); });
                                               });
            return 0U;
        });
    } else {
        using P = ParticleOf<S>;
        static_assert(
            UpdateFunctor<U, P>,
            "a stage must take (Particle&, float dt) or (Particle&, Tick&), or be wrapped in sparkbone::vectorized");
        for (std::size_t offset = 0; offset < pass.count; ++offset) {
            change_in_place<P, Field::all>(
                columns.data + offset, columns.stride, [&](P& p) SPARKBONE_DETAIL_CALLER_LAMBDA {
                    Tick tick = make_tick(pass, offset, pass.dt_of(offset), 1, p);
                    recall_start(tick, start, offset);
                    keeping_lifetime_usable<Field::all>(
                        p, [&]() SPARKBONE_DETAIL_CALLER_LAMBDA { call_plain_update(update, p, tick); });
                });
        }
    }
}

/// `start` has the lives as they were before the first stage.
SPARKBONE_DETAIL_KERNEL bool age_tile(Columns columns, const Pass& pass, Columns start) {
    return for_each_group(pass, [&](std::size_t offset, Floats dt, unsigned) SPARKBONE_DETAIL_LAMBDA {
        float* life = columns.data + life_column * columns.stride + offset;
        const Floats before = Floats::load(start.data + life_column * start.stride + offset);
        const Floats after = aged(before, Floats::load(life),
                                  Floats::load(columns.data + lifetime_column * columns.stride + offset), dt);
        after.store(life);
        return (!(after > 0.0f)).bits();
    });
}

/// A plain functor on whole particles.
template <ParticleStorage S, Object U>
SPARKBONE_DETAIL_KERNEL bool run_on_rows(U& update, S& storage, const Pass& shared) {
    const Pass pass = shared;
    bool any_dead = false;
    const auto step = [&](ParticleOf<S>& p, std::size_t offset) SPARKBONE_DETAIL_CALLER_LAMBDA {
        Tick tick = make_tick(pass, offset, pass.dt_of(offset), 1, p);
        const float life = p.life;
        keeping_lifetime_usable<Field::all>(
            p, [&]() SPARKBONE_DETAIL_CALLER_LAMBDA { call_plain_update(update, p, tick); });
        p.life = aged(life, p.life, p.lifetime, pass.dt_of(offset));
        if (p.life > 0) [[likely]]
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
