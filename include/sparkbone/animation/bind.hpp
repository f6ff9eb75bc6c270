#pragma once

#include <sparkbone/animation/detail/bake.hpp>
#include <sparkbone/animation/detail/name_matching.hpp>
#include <sparkbone/animation/detail/unit_ratio.hpp>

// Moving clips between rigs by the names of their joints.
namespace sparkbone {

/// What `bind_clip` made, and what it could not match.
struct BoundClip {
    Clip clip{};                          ///< The clip, now for the rig that was given.
    std::vector<std::string> unmatched{}; ///< Joints and morphs that the clip drives and the rig lacks.
    std::vector<std::string> undriven{};  ///< Joints of the rig that the clip's own rig lacks; they stay at rest.
    float scale = 1;                      ///< What its lengths were multiplied by, if the rigs are in different units.
    std::vector<std::size_t> joints{};    ///< For each joint of the clip's own rig, that of the new one, or `no_joint`.
};

/// Moves a clip to another rig by joint name, as for one clip per file. Case and namespaces are ignored where no name
/// matches exactly. Local transforms carry over as they are, unless the bones of one rig are over twice as long as
/// the other's, which is taken for another unit. For other proportions or rest poses, use `Retargeter`.
inline Result<BoundClip> bind_clip(const Clip& clip, const Rig& rig);

} // namespace sparkbone

#include <sparkbone/animation/detail/bind_impl.hpp>
