#pragma once

#include <sparkbone/core/transform.hpp>

#include <string>
#include <vector>

namespace sparkbone {

/// The index of no joint: a root's parent, or a name that was not found.
inline constexpr std::size_t no_joint = ~std::size_t{0};

/// One joint of a rig that is built in code.
struct JointDesc {
    std::string name{};            ///< It may be empty or repeat.
    std::size_t parent = no_joint; ///< Must come earlier in the list.
    Transform rest{};              ///< Relative to the parent.
};

/// A morph weight that clips can drive. `joint` is the node that its mesh hangs on, which masks go by.
struct MorphDesc {
    std::string name{};    ///< Such as "smile".
    std::size_t joint = 0; ///< An index into the rig's joints.
    float rest = 0;        ///< Its weight when no clip drives it.
};

/// What `Rig::create` takes.
struct RigDesc {
    std::vector<JointDesc> joints{}; ///< Parents first.
    std::vector<MorphDesc> morphs{}; ///< In the order of a pose's morph weights.
};

} // namespace sparkbone
