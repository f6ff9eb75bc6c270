#pragma once

#include <sparkbone/core/fixed_list.hpp>
#include <sparkbone/core/result.hpp>

namespace sparkbone {

/// As a birth rate: `capacity / life_span`, which just fills the pool. It follows both when they change.
inline constexpr float automatic_rate = -1;

/// What a birth does when the pool is full.
enum class WhenFull : std::uint8_t {
    drop_new,       ///< It is dropped. One from the steady rate or a timed burst first waits a step for room.
    replace_oldest, ///< The particle born longest ago gives way, without a death event.
};

/// `count` births at `time` seconds into each cycle, and `repeats` more times, `interval` seconds apart.
struct TimedBurst {
    float time = 0;            ///< Seconds into the cycle.
    std::uint32_t count = 0;   ///< Births each time.
    std::uint32_t repeats = 0; ///< After the first.
    float interval = 1;        ///< Seconds, at least 0.001.

private:
    friend detail::Access;
    template <detail::AnyArchive A> void visit_state(A& archive) { archive(time, count, repeats, interval); }
};

/// How a system emits. Every field can be changed while it runs, but `clear` the system when changing `space`.
struct ParticleSystemDesc {
    std::size_t capacity = 1000;       ///< Most particles alive at once. Changing it allocates.
    float life_span = 1;               ///< Seconds; each particle's `lifetime` unless `Init` sets it.
    float size = 1;                    ///< Each particle's `size` unless `Init` sets it.
    float rate = automatic_rate;       ///< Births per second.
    std::uint32_t seed = 0;            ///< Systems with different seeds get different random numbers.
    float rate_over_distance = 0;      ///< Births per unit that the emitter moves.
    FixedList<TimedBurst, 8> bursts{}; ///< Beside the steady rate; set that to 0 for bursts alone.
    float duration = endless;          ///< Seconds in one cycle of emission.
    bool loop = false;                 ///< Whether a new cycle follows.
    float inherit_velocity = 0;        ///< The share of the emitter's velocity that a newborn gets, in world space.
    Space space = Space::world;        ///< In local space, particles move with the emitter.
    WhenFull when_full = WhenFull::drop_new; ///< What a birth does when there is no room.
    float max_step = 0.25f;                  ///< Longer steps are cut to this many seconds.
    std::size_t max_events = 0;              ///< Events kept per step; 0 turns them off. Changing it allocates.
};

/// Totals since a system was made.
struct ParticleStats {
    std::uint64_t born = 0;           ///< Births that found room.
    std::uint64_t dropped = 0;        ///< Births that found no room.
    std::uint64_t replaced = 0;       ///< Particles removed to make room, or by a cut in capacity.
    std::uint64_t dropped_events = 0; ///< Events beyond `max_events`.
};

/// Checks a descriptor that came from a file or a tool. A system given a bad one treats bad values as zero.
inline Result<void> validate(const ParticleSystemDesc& desc);

} // namespace sparkbone

#include <sparkbone/particles/detail/desc_impl.hpp>
