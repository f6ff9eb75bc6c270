#pragma once

#include <sparkbone/animation/detail/root_travel.hpp>

#include <optional>

namespace sparkbone {

/// Where a clip's root motion should end up. Both are in the character's frame as it stands before the step.
struct RootWarp {
    float start = 0;                     ///< Seconds into the clip from which its motion may be changed.
    float end = 0;                       ///< Seconds into the clip at which it is at the target.
    std::optional<glm::vec3> position{}; ///< Where the character's origin should then be.
    std::optional<glm::quat> rotation{}; ///< How it should then be turned.
    float max_distance = endless;        ///< The most that is added to the clip's own way, over all of that time.
    float max_turn_rate = endless;       ///< The most that is added to its own turn, in radians a second of the clip.
};

/// The root motion of a clip between two of its times, going forward, bent so that it lands on a target. What is still
/// missing is spread evenly over the time that is left, so the target may move. A target that is not finite is ignored.
[[nodiscard]] inline Transform warped_root_motion(const Clip& clip, double from, double to, const RootWarp& warp) {
    const auto own = [&](double first, double last) {
        return clip.root_motion().empty() ? detail::RootPlace{}
                                          : detail::root_travel(detail::data_of(clip), {first, last});
    };
    const double first = maximum(from, double{warp.start});
    const double last = minimum(to, double{warp.end});
    detail::RootPlace motion = own(from, first < last ? last : to);
    if (first < last) {
        const auto share = static_cast<float>((last - first) / (warp.end - first));
        const detail::RootPlace landing = own(from, warp.end);
        if (warp.position && detail::is_finite(*warp.position)) {
            const glm::vec3 missing = *warp.position - landing.translation;
            const float most = detail::open_ended(warp.max_distance) *
                               static_cast<float>((warp.end - first) / (warp.end - warp.start));
            motion.translation += missing * (share * minimum(most / maximum(length(missing), 1e-6f), 1.0f));
        }
        if (warp.rotation && detail::is_finite(*warp.rotation)) {
            const glm::vec3 turn = detail::rotation_vector(*warp.rotation * glm::conjugate(landing.rotation)) * share;
            const float most = detail::open_ended(warp.max_turn_rate) * static_cast<float>(last - first);
            motion.rotation = detail::from_rotation_vector(turn * minimum(most / maximum(length(turn), 1e-6f), 1.0f)) *
                              motion.rotation;
        }
        motion = motion.then(own(last, to));
    }
    return {motion.translation, motion.rotation};
}

} // namespace sparkbone
