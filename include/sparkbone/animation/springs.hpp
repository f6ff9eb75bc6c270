#pragma once

#include <sparkbone/animation/pose.hpp>
#include <sparkbone/animation/spring_desc.hpp>

namespace sparkbone {

/// Swings one character's hair, tail or cape.
class Springs {
public:
    /// Fails if a joint or collider does not exist, or a number is out of range.
    SPARKBONE_DETAIL_ON_DEMAND
    static Result<Springs> create(const Rig&, const SpringDesc&, const Allocator& = {}) { return Springs{}; }
    /// Call on every frame's pose, after sampling.
    void apply(Pose&, const Transform&, float) {}
    /// Forgets the past.
    void reset() {}
    /// Adds `offset` to what it remembers of the world.
    void shift_origin(const glm::vec3&) {}

private:
    friend detail::Access;
    Springs() = default;
    template <detail::AnyArchive A> void visit_state(A&) {}
};

} // namespace sparkbone
