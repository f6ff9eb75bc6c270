#pragma once

#include <sparkbone/particles/detail/columns.hpp>
#include <sparkbone/particles/functor.hpp>

// A pass runs an Update functor over a range of particles. These are the steps that its kernels are made of.
namespace sparkbone::detail {

inline constexpr Field motion_fields = Field::position | Field::velocity;

struct Pass {
    std::size_t first = 0; // The index in the pool of its first particle. An "offset" counts from there.
    std::size_t count = 0;
    float dt = 0;
    const float* each_dt = nullptr; // Newborns each have their own step. The array is padded like a column.
    float time = 0;
    std::uint32_t seed = 0; // Of this step's numbers.
    std::uint32_t system_seed = 0;
    Marks* dead = nullptr;
    ContactLog* contacts = nullptr; // Null when the system raises no events.

    [[nodiscard]] float dt_of(std::size_t offset) const { return each_dt != nullptr ? each_dt[offset] : dt; }
    [[nodiscard]] Pass part(std::size_t offset, std::size_t most) const {
        Pass result = *this;
        result.first += offset;
        result.count = minimum(most, count - offset);
        if (each_dt != nullptr) result.each_dt += offset;
        return result;
    }
};

inline std::uint32_t seed_of_step(std::uint32_t system_seed, std::uint64_t steps) {
    return combine(~system_seed, static_cast<std::uint32_t>(steps));
}

inline namespace SPARKBONE_DETAIL_ISA {

/// A particle, or a group of lanes, that is loaded from its columns to be changed.
///
/// Every field is loaded, because nothing says which ones a functor reads. A field is stored again unless the compiler
/// can prove that it is unchanged. A field that is neither read nor stored is then dead code, and is never loaded.
template <AnyParticle P, Field Writes> class Loaded {
public:
    P particle{};

    SPARKBONE_DETAIL_INLINE Loaded(Columns columns, std::size_t offset)
        : first_(columns.data + offset), stride_(columns.stride) {
        visit_columns(particle, [&](auto& value, std::size_t column, Field) SPARKBONE_DETAIL_LAMBDA {
            load_value(value, first_ + column * stride_);
            as_loaded_[column] = as_real(value);
        });
    }

    SPARKBONE_DETAIL_INLINE void store_changes() {
        visit_columns(particle, [&](const auto& value, std::size_t column, Field field) SPARKBONE_DETAIL_LAMBDA {
            if (overlaps(Writes, field) && !provably_same(as_real(value), as_loaded_[column]))
                store_value(value, first_ + column * stride_);
        });
    }

private:
    float* first_;
    std::size_t stride_;
    decltype(P::life) as_loaded_[column_count<P>];
};

/// Life after ageing, unless the functor has set it.
template <Real F> SPARKBONE_DETAIL_INLINE F aged(F life_before, F life, F lifetime, F dt) {
    const F older = life_before - dt / lifetime;
    if (provably_same(life, life_before)) return older;
    return select(life == life_before, older, life);
}

/// Calls a vectorized or a plain functor. Ageing divides by the lifetime, so one that it has changed is made safe.
template <Field Writes, bool Plain = false, Object U, AnyParticle P, Object AnyTick>
SPARKBONE_DETAIL_CALLER void call_update(U& update, P& p, AnyTick& tick) {
    const auto lifetime = p.lifetime;
    if constexpr (Plain) call_plain_update(update, p, tick);
    else update(p, tick);
    if (!overlaps(Writes, Field::lifetime)) p.lifetime = lifetime;
    else if (!provably_same(p.lifetime, lifetime)) p.lifetime = usable_lifetime(p.lifetime);
}

/// One bit for each lane that holds one of the `left` particles still to do.
SPARKBONE_DETAIL_INLINE unsigned live_lanes(std::size_t left) { return (1U << minimum(lane_count, left)) - 1; }

/// One bit for each lane whose life has run out, or is not a number.
SPARKBONE_DETAIL_INLINE unsigned dead_lanes(Floats life) { return (life > 0.0f).bits() ^ live_lanes(lane_count); }

/// `life`, or not a number for a particle whose position is not finite. Such a one could never come back, so it dies.
template <Real F> SPARKBONE_DETAIL_INLINE F life_unless_lost(F life, const Vec3<F>& position) {
    return mul_add(position.x + position.y + position.z, F{0.0f}, life);
}

/// `lane_count` particles of a pass.
struct Group {
    std::size_t offset;
    Floats dt;     // Zero in lanes past the last particle, so that whatever they hold stays as it is.
    unsigned live; // One bit for each lane that is a particle.
};

SPARKBONE_DETAIL_INLINE Group group_at(const Pass& pass, std::size_t offset) {
    const unsigned live = live_lanes(pass.count - offset);
    const Floats dt = pass.each_dt != nullptr ? Floats::load(pass.each_dt + offset) : Floats{pass.dt};
    return {offset, select(mask_from_bits(live), dt, 0.0f), live};
}

/// Calls `visit(group)` for each group, which returns the lanes that have died. Marks those, and returns whether there
/// were any.
template <std::invocable<Group> Visit> SPARKBONE_DETAIL_CALLER bool for_each_group(const Pass& pass, Visit visit) {
    const std::size_t count = pass.count;
    const Floats dt = pass.dt;
    bool any_dead = false;
    const auto note = [&](std::size_t offset, unsigned dead) SPARKBONE_DETAIL_LAMBDA {
        if (dead == 0) [[likely]]
            return;
        pass.dead->mark(pass.first + offset, dead);
        any_dead = true;
    };
    // Whole groups with one step for all get a loop of their own, where what follows from the step is worked out once.
    std::size_t offset = 0;
    if (pass.each_dt == nullptr)
        for (; offset + lane_count <= count; offset += lane_count)
            note(offset, visit(Group{offset, dt, live_lanes(lane_count)}));
    for (; offset < count; offset += lane_count) {
        const Group group = group_at(pass, offset);
        note(offset, visit(group) & group.live);
    }
    return any_dead;
}

/// A tick that knows where its group is, for the library's own stages that keep something beside the columns.
struct PlacedTick : BasicTick<Floats> {
    std::size_t offset;
};

SPARKBONE_DETAIL_INLINE PlacedTick make_tick(const Pass& pass, const Group& group, const BasicParticle<Floats>& p) {
    return {{group.dt,
             pass.time,
             BasicRandom<Floats>{pass.seed, p.id},
             p.position,
             p.velocity,
             {pass.contacts, pass.first + group.offset, group.live},
             pass.system_seed},
            group.offset};
}

SPARKBONE_DETAIL_INLINE Tick make_tick(const Pass& pass, std::size_t offset, const Particle& p) {
    return {pass.dt_of(offset), pass.time,  Random{pass.seed, p.id},
            p.position,         p.velocity, {pass.contacts, pass.first + offset, 1},
            pass.system_seed};
}

/// Tells a later stage the position and velocity from before the first, which are kept in `start`.
template <Real F> SPARKBONE_DETAIL_INLINE void recall_start(BasicTick<F>& tick, Columns start, std::size_t offset) {
    tick.start_position = load_rows<3, F>(start.data + offset, start.stride);
    tick.start_velocity = load_rows<3, F>(start.data + velocity_column * start.stride + offset, start.stride);
}

} // namespace SPARKBONE_DETAIL_ISA
} // namespace sparkbone::detail
