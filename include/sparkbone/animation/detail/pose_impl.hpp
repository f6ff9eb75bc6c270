#pragma once

#include <sparkbone/animation/pose.hpp>

// The workings of pose.hpp, which includes this at its end.
namespace sparkbone {

namespace detail {

inline float* values_of(Pose& pose) { return Access::internals(pose); }
inline const float* values_of(const Pose& pose) { return Access::internals(pose); }

inline bool is_finite(const Pose& pose) {
    std::uint32_t spoiled = 0;
    for (const float value : std::span{values_of(pose), data_of(pose.rig()).rest.size()})
        spoiled |= is_finite(value) ? 0U : 1U;
    return spoiled == 0;
}

} // namespace detail

template <detail::AnyArchive A> void Pose::visit_state(A& archive) {
    archive.begin('O', "Pose");
    archive.expect_asset(rig_.content_id(), "rig");
    for (std::size_t joint = 0; joint < size(); ++joint) {
        Transform it = local(joint);
        archive.unless(it.translation, rig_.rest(joint).translation);
        archive.unless(it.rotation, rig_.rest(joint).rotation);
        archive.unless(it.scale, rig_.rest(joint).scale);
        if (archive.restoring()) set_local(joint, it);
    }
    for (float& weight : morph_weights()) archive.unless(weight, 0);
}

} // namespace sparkbone
