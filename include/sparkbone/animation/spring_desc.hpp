#pragma once

#include <sparkbone/animation/rig_desc.hpp>

namespace sparkbone {

/// One joint of a chain, whose tail is the next. The numbers mean what they do in VRM, and lengths are the model's.
struct SpringJoint {
    std::size_t joint = no_joint; ///< It hangs somewhere below the one before it.
    float stiffness = 1;          ///< The pull back to the pose, in lengths a second.
    float drag = 0.4f;            ///< The share of its speed that the tail loses in a sixtieth of a second, up to 1.
    float radius = 0;             ///< How far the tail keeps from colliders.
    glm::vec3 gravity{0};         ///< A pull in the world's axes, in lengths a second.
};

/// A strand of hair, a tail or a strip of a cape.
struct SpringChain {
    std::string name{};                   ///< For messages.
    std::vector<SpringJoint> joints{};    ///< From the root outwards. The last is only a tail, and does not turn.
    std::vector<std::size_t> colliders{}; ///< Indices into `SpringDesc::colliders`, which push in this order.
    std::size_t center = no_joint;        ///< A joint whose motion the chain does not feel; by default it feels all.
    /// Unless it is zero, the last joint swings too, and this point in its space is its tail.
    glm::vec3 tip{0};
};

/// The shape of a collider.
enum class SpringShape : std::uint8_t {
    sphere,  ///< Around `offset`.
    capsule, ///< Around the line from `offset` to `tail`.
    plane    ///< Through `offset`.
};

/// What tails cannot pass through.
struct SpringCollider {
    SpringShape shape = SpringShape::sphere; ///< Says which of the fields count.
    std::size_t joint = no_joint;            ///< Whose space it is in; by default the model's.
    glm::vec3 offset{0};                     ///< The centre, one end, or a point of the plane.
    glm::vec3 tail{0};                       ///< A capsule's other end.
    glm::vec3 normal{0, 0, 1};               ///< Toward the side of a plane that tails stay on.
    float radius = 0;                        ///< Of a sphere or capsule, whatever its joint's scale.
    bool inside = false;                     ///< Keeps tails within a sphere or capsule instead.
    bool in_world = false;                   ///< It stands still in the world, and has no joint.
};

/// All the spring bones of a rig.
struct SpringDesc {
    std::vector<SpringChain> chains{};       ///< One may hang from another, but no joint swings in two.
    std::vector<SpringCollider> colliders{}; ///< What the chains refer to.
};

} // namespace sparkbone
