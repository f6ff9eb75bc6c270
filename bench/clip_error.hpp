#pragma once

#include "assets.hpp"

#include <sparkbone/animation_tools.hpp>

namespace bench {

/// The same measure as `compress` takes, for any way of sampling, at 480 Hz.
template <std::invocable<float, std::vector<glm::mat4>&> Other>
float error_against(const sb::Clip& clip, Other other, float distance = sb::CompressOptions{}.distance) {
    sb::Pose pose{clip.rig()};
    std::vector<glm::mat4> exact(pose.size());
    std::vector<glm::mat4> found(pose.size());
    float worst = 0;
    for (int i = 0; i <= static_cast<int>(clip.duration() * 480); ++i) {
        sb::sample(clip, static_cast<float>(i) / 480, pose);
        sb::local_to_model(pose, exact);
        other(static_cast<float>(i) / 480, found);
        for (std::size_t joint = 0; joint < exact.size(); ++joint) {
            for (int side = 0; side < 6; ++side) {
                glm::vec4 point{0, 0, 0, 1};
                point[side / 2] = (side % 2 == 0 ? 1.0f : -1.0f) * distance / glm::length(exact[joint][side / 2]);
                worst = std::max(worst, glm::distance(exact[joint] * point, found[joint] * point));
            }
        }
    }
    return worst;
}

inline float error_between(const sb::Clip& clip, const sb::Clip& other,
                           float distance = sb::CompressOptions{}.distance) {
    sb::Pose pose{clip.rig()};
    const auto matrices_at = [&](float time, std::vector<glm::mat4>& out) {
        sb::sample(other, time, pose);
        sb::local_to_model(pose, out);
    };
    return error_against(clip, matrices_at, distance);
}

} // namespace bench
