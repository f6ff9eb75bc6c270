#pragma once

#include <sparkbone/core/detail/buffer.hpp>
#include <sparkbone/core/math.hpp>
#include <sparkbone/particles/detail/marks.hpp>

// How collisions get from a functor to the events of its system.
namespace sparkbone::detail {

struct Contact {
    glm::vec3 point{0};
    glm::vec3 normal{0};
    glm::vec3 velocity{0};
    float seconds_after = endless; // For which the particle moved on in that step; all of the step if not known.
};

/// Each particle's first collision of the step. A slot per particle keeps the order the same on any number of threads.
struct ContactLog {
    Buffer<Contact> first_contacts;
    Marks touched;

    void record(std::size_t index, const Contact& contact) {
        if (touched.marked(index)) return;
        touched.mark(index, 1);
        first_contacts[index] = contact;
    }
};

/// Takes a tick's collisions to its system's log, if it has one.
class CollisionReporter {
public:
    CollisionReporter() = default;
    SPARKBONE_DETAIL_INLINE CollisionReporter(ContactLog* log, std::size_t index, unsigned live_lanes)
        : log_(log), index_(index), live_lanes_(live_lanes) {}

    template <Real F>
    SPARKBONE_DETAIL_INLINE void operator()(std::type_identity_t<MaskOf<F>> hit, const Vec3<F>& point,
                                            const std::type_identity_t<Vec3<F>>& normal,
                                            const std::type_identity_t<Vec3<F>>& velocity,
                                            const std::type_identity_t<F>& seconds_after = endless) const {
        if (log_ == nullptr) return;
        for (unsigned lanes = lane_bits(hit) & live_lanes_; lanes != 0; lanes &= lanes - 1) {
            const auto lane = static_cast<std::size_t>(std::countr_zero(lanes));
            log_->record(index_ + lane, {lane_of(point, lane), lane_of(normal, lane), lane_of(velocity, lane),
                                         lane_of(seconds_after, lane)});
        }
    }

private:
    ContactLog* log_ = nullptr;
    std::size_t index_ = 0;
    unsigned live_lanes_ = 1;
};

class TracedReporter;

template <Real F> using ReporterOf = std::conditional_t<tracing<F>, TracedReporter, CollisionReporter>;

} // namespace sparkbone::detail
