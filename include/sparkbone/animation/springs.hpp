#pragma once

#include <sparkbone/animation/detail/spring_solver.hpp>
#include <sparkbone/animation/pose.hpp>
#include <sparkbone/animation/spring_desc.hpp>

namespace sparkbone {

/// Swings one character's hair, tail or cape, by VRM's rule at sixty steps a second whatever the frame rate. A copy is
/// a snapshot, and shares all that does not change.
class Springs {
public:
    /// Fails if a joint or collider does not exist, a chain does not lead down the rig, or a number is out of range.
    SPARKBONE_DETAIL_ON_DEMAND
    static Result<Springs> create(const Rig& rig, const SpringDesc& desc, const Allocator& allocator = {});

    /// Call on every frame's pose, after sampling and IK; the chains spring back toward that pose. `world` places the
    /// character, with uniform scale, and may mirror it. A frame that is not finite is left alone.
    void apply(Pose& pose, const Transform& world, float dt);

    /// Forgets the past, so that the next frame starts from its pose, standing still.
    void reset() {
        for (float& value : state_) value = 0;
        phase_ = 0;
        started_ = false;
    }
    /// Adds `offset` to what it remembers of the world, with the colliders that stand in it, when the origin moves.
    void shift_origin(const glm::vec3& offset) {
        if (!detail::is_finite(offset)) return;
        last_origin_ += offset;
        shifted_ += offset;
    }

private:
    friend detail::Access;

    static constexpr std::size_t stack_floats = 4096;

    Springs() = default;

    void advance(detail::SpringSolver& solver, const glm::vec3& travel, float dt);

    template <detail::AnyArchive A> void visit_state(A& archive);

    detail::Shared<detail::SpringPlan> plan_;
    detail::Buffer<float> state_;
    detail::Buffer<float> large_scratch_; // For more joints than fit on the stack.
    glm::vec3 last_origin_{0};
    glm::vec3 shifted_{0};
    float phase_ = 0; // The share of a step that has passed since the last.
    bool started_ = false;
};

} // namespace sparkbone

#include <sparkbone/animation/detail/springs_impl.hpp>
