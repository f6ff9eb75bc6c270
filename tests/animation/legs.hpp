#pragma once

#include "fixtures.hpp"

#include <sparkbone/animation/stride.hpp>

// Measures of feet, for the tests with and without the corpus.
namespace test::leg_checks {

inline std::vector<sb::Limb> two_legs(const sb::Rig& rig) {
    const sb::Humanoid body = *sb::find_humanoid(rig);
    return {body.left_leg, body.right_leg};
}

inline float span_of(const sb::Pose& pose, const sb::Limb& leg) {
    return gap(sb::model_position(pose, leg.upper), sb::model_position(pose, leg.end));
}

inline auto plane(const glm::vec3& slope, const glm::vec3& up = y_axis, const glm::vec3& through = glm::vec3{0}) {
    return [=](const glm::vec3& at) {
        return sb::SurfaceHit{at + up * glm::dot(slope - up, at - through), glm::normalize(up - slope)};
    };
}

// The farthest that the toes of a planted foot are, in the world, from where the clip's own would be at that scale.
inline float stride_slide(const sb::Clip& clip, std::span<const sb::Limb> limbs, float scale, float planted) {
    const glm::vec3 direction = glm::normalize(sb::ground_velocity(clip));
    const sb::Pose rest{clip.rig()};
    float worst = 0;
    int seen = 0;
    for (int step = 0; step < 60; ++step) {
        const sb::Pose before = pose_at(clip, clip.duration() * static_cast<float>(step) / 60);
        sb::Pose after = before;
        sb::warp_stride(after, {.legs = limbs, .direction = direction, .scale = scale});
        for (const sb::Limb& leg : limbs) {
            const std::size_t toes = leg.tip != sb::no_joint ? leg.tip : leg.end;
            const glm::vec3 was = sb::model_position(before, toes);
            const glm::vec3 moved = was - sb::model_position(rest, toes);
            if (moved.y > planted) continue;
            ++seen;
            worst = worse(worst, gap(sb::model_position(after, toes),
                                     was + direction * (glm::dot(moved, direction) * (scale - 1))));
        }
    }
    return seen > 0 ? worst : infinite;
}

} // namespace test::leg_checks
