#pragma once

#include <sparkbone/animation/detail/limb_solver.hpp>
#include <sparkbone/animation/model_space.hpp>

// Targets are in model space. Every solver changes only rotations, needs no matrices, and leaves the pose as it was
// when given a target that is not finite. Results are exact under uniform scale and mirrors.
namespace sparkbone {

/// Asks `solve` to put a hand or a foot on a target.
struct TwoBoneIk {
    std::size_t upper = no_joint;    ///< Each below the one before; twist joints may lie between.
    std::size_t lower = no_joint;    ///< The elbow or the knee.
    std::size_t end = no_joint;      ///< The wrist or the ankle.
    glm::vec3 target{0};             ///< In model space.
    std::optional<glm::vec3> pole{}; ///< A point that the knee or elbow turns toward. Without one it keeps its plane.
    float softness = 0;              ///< The share of the limb's length over which it eases into full stretch.
    float weight = 1;                ///< From 0, which leaves the limb alone, to 1.
    bool keep_end_rotation = true;   ///< The foot or hand keeps its rotation in model space.
    /// The way that the knee or elbow points in the rest pose, in model space. For a limb that rests nearly straight.
    glm::vec3 bend_direction{0};
};

/// Asks `solve` to turn a head, a spine or a turret toward a target.
struct AimIk {
    std::size_t first = no_joint; ///< The turn is shared evenly from this joint down to `last`.
    std::size_t last = no_joint;  ///< The joint that aims.
    glm::vec3 target{0};          ///< A point in model space.
    glm::vec3 forward{0, 0, 1};   ///< The way that `last` faces in the rest pose, in model space.
    glm::vec3 up{0};              ///< If given, the turn is a yaw about it and a pitch, so that a head does not roll.
    float max_angle = detail::pi; ///< Radians. Beyond it the turn eases back, to none for a target straight behind.
    float weight = 1;             ///< The share of the turn that is made, from 0 to 1.
};

/// Asks `solve` to bring the tip of a tail or a tentacle to a target.
struct ChainIk {
    std::size_t first = no_joint; ///< The topmost joint that bends.
    std::size_t last = no_joint;  ///< The joint that reaches, up to 255 below `first`.
    glm::vec3 target{0};          ///< In model space.
    float weight = 1;             ///< From 0, which leaves the chain alone, to 1.
    int iterations = 16;          ///< The most passes along the chain.
};

/// Bends an arm or a leg to put its end on the target. Returns whether it got there; if not, it points that way.
inline bool solve(Pose& pose, const TwoBoneIk& ik);

/// Turns a chain, such as neck and head, so that its last joint faces the target. Returns whether it does so fully.
inline bool solve(Pose& pose, const AimIk& ik);

/// Bends a longer chain, such as a tail, by FABRIK. Returns whether its last joint got to the target.
inline bool solve(Pose& pose, const ChainIk& ik);

} // namespace sparkbone

#include <sparkbone/animation/detail/ik_impl.hpp>
