#pragma once

#include <sparkbone/core/random.hpp>
#include <sparkbone/particles/events.hpp>

namespace sparkbone {

/// What `Init` knows about one birth. `Init` works in the emitter's frame; the system places the result.
struct Birth {
    Random random{};
    float time = 0;          ///< Seconds since the system started, at the moment of birth.
    float step_fraction = 1; ///< How far through the step that is, from 0 to 1.
    Transform emitter{};     ///< Where the emitter is at that moment.
    glm::vec3 carried{0};    ///< A velocity that the system adds after `Init`, as from a moving surface.
};

namespace detail {

struct ContactTarget {
    ContactLog* log = nullptr;
    std::size_t index = 0;
    unsigned live_lanes = 1;
};

} // namespace detail

/// What `Update` knows about one step.
template <Real F> struct BasicTick {
    F dt = 0.0f;    ///< Seconds to advance. A newborn gets what is left of its step.
    float time = 0; ///< Seconds since the system started, at the end of the step.
    BasicRandom<F> random{};
    Vec3<F> start_position{F{0.0f}}; ///< Before any functor ran in this step.
    Vec3<F> start_velocity{F{0.0f}};
    detail::ContactTarget detail_contacts{};

    /// Raises a collision event where `hit` is set. A particle raises at most one per step: its first.
    SPARKBONE_DETAIL_INLINE void report_collision(MaskOf<F> hit, const Vec3<F>& point, const Vec3<F>& normal,
                                                  const Vec3<F>& velocity) const {
        if (detail_contacts.log == nullptr) return;
        for (unsigned lanes = detail::lane_bits(hit) & detail_contacts.live_lanes; lanes != 0; lanes &= lanes - 1) {
            const auto lane = static_cast<std::size_t>(std::countr_zero(lanes));
            detail_contacts.log->record(
                detail_contacts.index + lane,
                {detail::lane_of(point, lane), detail::lane_of(normal, lane), detail::lane_of(velocity, lane)});
        }
    }
};

using Tick = BasicTick<float>;

} // namespace sparkbone
