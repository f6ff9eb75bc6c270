#pragma once

#include <sparkbone/animation/clip.hpp>
#include <sparkbone/animation/detail/sampler.hpp>
#include <sparkbone/animation/interp.hpp>
#include <sparkbone/animation/pose.hpp>

namespace sparkbone {

/// Sets a pose to a clip at `time` seconds, which is clamped to its duration. Any time costs the same.
template <Interpolation Interp = Linear>
void sample(const Clip& clip, float time, Pose& out, const Interp& interp = {}) {
    const bool fits = clip.rig().matches(out.rig());
    SPARKBONE_ASSERT(fits, "sample: the clip is for another rig; see bind_clip and Retargeter");
    detail::Trickle nothing{{}, {}};
    if (fits)
        detail::sample_into(detail::data_of(clip), detail::is_nan(time) ? 0.0f : clamp(time, 0.0f, clip.duration()),
                            interp, detail::values_of(out), nothing);
}

} // namespace sparkbone
