#pragma once

#include <sparkbone/animation/convert.hpp>
#include <sparkbone/animation/detail/name_matching.hpp>
#include <sparkbone/animation/detail/unit_ratio.hpp>
#include <sparkbone/animation/model.hpp>
#include <sparkbone/animation/model_space.hpp>

namespace sparkbone {

/// What `bind_outfit` made, and what it could not match.
struct BoundOutfit {
    /// The meshes, skins, materials and images, now on the rig that was given, with the springs whose joints that rig
    /// has. It has no clips.
    Model model{};
    /// Joints that move vertices and that the rig lacks. Their vertices follow the nearest joint above that it has.
    std::vector<std::string> unmatched_joints{};
    std::vector<std::string> unmatched_morphs{}; ///< Morphs that the rig lacks. They stay at their resting weights.
};

/// Moves the meshes of another file, such as a body or a suit of armour, to the wearer's rig by joint name, and into
/// its units where both files give theirs. Draw the result with any skeleton of that rig. Fails if no joint matches.
inline Result<BoundOutfit> bind_outfit(Model outfit, const Model& wearer);

/// The same for a bare rig. Units are then told only from the lengths of bones, as `bind_clip` does.
inline Result<BoundOutfit> bind_outfit(Model outfit, const Rig& rig);

} // namespace sparkbone

#include <sparkbone/animation/detail/outfit_impl.hpp>
