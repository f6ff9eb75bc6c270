#pragma once

#include <sparkbone/animation/blend.hpp>
#include <sparkbone/animation/detail/bake.hpp>

namespace sparkbone {

/// The part of a clip between two times, starting at 0. Each track and curve keeps the key just outside either
/// end, and ranges are cut to fit.
inline Result<Clip> trim(const Clip& clip, float start, float end);

/// Makes a clip and its curves end as they begin, by easing out the difference over its last `seconds`. Extract root
/// motion first, or the character will be pulled back to its start.
inline Result<Clip> make_loop(const Clip& clip, float seconds = endless);

/// A clip of differences from a reference pose, which adds to whatever else is playing. Its curves keep their values.
inline Result<Clip> make_additive(const Clip& clip, const Pose& reference);

/// The same, with the clip's own first frame as the reference.
inline Result<Clip> make_additive(const Clip& clip);

} // namespace sparkbone

#include <sparkbone/animation/detail/clip_edit_impl.hpp>
