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

/// Takes a tick's collisions to its system's log, if it has one.
class CollisionReporter {
public:
    CollisionReporter() = default;
    SPARKBONE_DETAIL_INLINE CollisionReporter(ContactLog* log, std::size_t index, unsigned live_lanes)
        : log_(log), index_(index), live_lanes_(live_lanes) {}

    template <Real F>
    SPARKBONE_DETAIL_INLINE void operator()(std::type_identity_t<MaskOf<F>> hit, const Vec3<F>& point,
                                            const std::type_identity_t<Vec3<F>>& normal,
                                            const std::type_identity_t<Vec3<F>>& velocity) const {
        if (log_ == nullptr) return;
        for (unsigned lanes = lane_bits(hit) & live_lanes_; lanes != 0; lanes &= lanes - 1) {
            const auto lane = static_cast<std::size_t>(std::countr_zero(lanes));
            log_->record(index_ + lane, {lane_of(point, lane), lane_of(normal, lane), lane_of(velocity, lane)});
        }
    }

private:
    ContactLog* log_ = nullptr;
    std::size_t index_ = 0;
    unsigned live_lanes_ = 1;
};

} // namespace detail

/// What `Update` knows about one step.
template <Real F> struct BasicTick {
    F dt = 0.0f;    ///< Seconds to advance. A newborn gets what is left of its step.
    float time = 0; ///< Seconds since the system started, at the end of the step.
    BasicRandom<F> random{};
    Vec3<F> start_position{F{0.0f}}; ///< Before any functor ran in this step.
    Vec3<F> start_velocity{F{0.0f}};
    /// `report_collision(hit, point, normal, velocity)` raises a collision event where `hit` is set. A particle raises
    /// at most one per step: its first.
    detail::CollisionReporter report_collision{};
};

using Tick = BasicTick<float>;

} // namespace sparkbone
