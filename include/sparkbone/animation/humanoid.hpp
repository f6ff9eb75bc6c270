#pragma once

#include <sparkbone/animation/rig.hpp>

namespace sparkbone {

/// An arm or a leg. Twist joints may lie between these.
struct Limb {
    std::size_t upper = no_joint; ///< The shoulder or the hip.
    std::size_t lower = no_joint; ///< The elbow or the knee.
    std::size_t end = no_joint;   ///< The wrist or the ankle.
    std::size_t tip = no_joint;   ///< A leg's toes, if it has any.
};

/// The joints that make a rig a person. The spine, neck and collar bones are whatever lies between them.
struct Humanoid {
    std::size_t hips = no_joint;  ///< The joint that the legs and the spine all hang below.
    std::size_t chest = no_joint; ///< The top of the spine, which the arms and the head hang below.
    std::size_t head = no_joint;  ///< May be missing.
    Limb left_arm{};              ///< Left and right are the character's own.
    Limb right_arm{};             ///< From the shoulder to the wrist.
    Limb left_leg{};              ///< From the hip to the toes.
    Limb right_leg{};             ///< Likewise.
};

/// Recognises a person by the common naming schemes: Mixamo, Unreal, Rigify, Biped, VRM, motion capture and the like.
inline Result<Humanoid> find_humanoid(const Rig& rig);

} // namespace sparkbone

#include <sparkbone/animation/detail/humanoid_impl.hpp>
