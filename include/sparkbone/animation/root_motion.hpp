#pragma once

#include <sparkbone/animation/detail/bake.hpp>
#include <sparkbone/animation/model_space.hpp>

namespace sparkbone {

/// What `extract_root_motion` takes out of a clip.
struct RootMotionOptions {
    glm::vec3 up{0, 1, 0}; ///< In model space.
    std::size_t joint =
        no_joint;          ///< By default the first joint whose translation changes, or else whose rotation does.
    bool turning = true;   ///< Also takes out rotation about `up`.
    bool vertical = false; ///< Also takes out movement along `up`.
};

/// A clip that plays in place, with the joint above the model's origin, and reports its travel through
/// `Playback::root_motion`.
inline Result<Clip> extract_root_motion(const Clip& clip, const RootMotionOptions& options = {});

/// Gives a clip that plays in place a steady root motion, in model units per second, as from `ground_velocity`.
inline Result<Clip> with_root_motion(const Clip& clip, const glm::vec3& velocity) {
    ClipDesc desc = clip.to_desc();
    desc.root_motion = {{0}, {desc.duration, velocity * desc.duration}};
    return Clip::create(clip.rig(), std::move(desc));
}

} // namespace sparkbone

#include <sparkbone/animation/detail/root_motion_impl.hpp>
