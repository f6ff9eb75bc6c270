// What the clips of the figure and of the hero are made with.
#pragma once

#include "figure.hpp"

#include <sparkbone/animation/ik.hpp>

#include <functional>

namespace example::puppetry {

inline constexpr float tau = 6.2831853f;

inline glm::quat turn(float pitch, float yaw = 0, float roll = 0) {
    return glm::angleAxis(yaw, glm::vec3{0, 1, 0}) * glm::angleAxis(pitch, glm::vec3{1, 0, 0}) *
           glm::angleAxis(roll, glm::vec3{0, 0, 1});
}

struct FootPlace {
    glm::vec3 ankle;
    float pitch; // Positive lifts the heel.
};

/// A foot that would lie flat at `x`, `z`, rolled up on its toes by a positive pitch.
inline FootPlace standing(float x, float z, float pitch) {
    const glm::vec3 toe{x, 0.025f, z + 0.125f};
    return {toe + turn(std::max(pitch, 0.0f)) * glm::vec3{0, 0.055f, -0.125f}, pitch};
}

/// Sets joints by name. `side` is 1 for the left and -1 for the right.
struct Puppet {
    sb::Pose& pose;

    [[nodiscard]] std::size_t joint(const char* name, float side = 0) const {
        return pose.rig().find(std::string{side > 0 ? "Left" : (side < 0 ? "Right" : "")} + name);
    }

    void rotate(std::size_t index, const glm::quat& rotation) const {
        pose.set_local(index, {pose.local(index).translation, rotation});
    }

    void torso(const glm::vec3& shift, const glm::quat& hips, const glm::quat& spine, const glm::quat& head) const {
        pose.set_local(joint("Hips"), {pose.local(joint("Hips")).translation + shift, hips});
        for (const char* name : {"Spine", "Chest"}) rotate(joint(name), spine);
        for (const char* name : {"Neck", "Head"}) rotate(joint(name), head);
    }

    /// `spread` is the angle out from hanging straight down, and `swing` the angle forward.
    void arm(float side, float swing, float spread, float elbow, float yaw = 0) const {
        rotate(joint("Shoulder", side), turn(0, 0, side * 0.2f * std::max(spread - 0.6f, 0.0f)));
        rotate(joint("Arm", side), turn(-swing, yaw, side * (spread - 0.6435f)));
        rotate(joint("ForeArm", side),
               glm::angleAxis(elbow, glm::cross(glm::vec3{0.6f * side, -0.8f, 0}, glm::vec3{0, 0, 1})));
    }

    void leg(float side, const FootPlace& foot, float toe_bend) const {
        const std::size_t ankle = joint("Foot", side);
        sb::solve(pose, sb::TwoBoneIk{joint("UpLeg", side), joint("Leg", side), ankle, foot.ankle,
                                      glm::vec3{foot.ankle.x * 1.5f, 0.6f, 2}});
        sb::rotate_in_model(pose, ankle, turn(foot.pitch) * glm::conjugate(sb::model_rotation(pose, ankle)));
        rotate(joint("ToeBase", side), turn(-std::max(foot.pitch, 0.0f) * toe_bend));
    }
};

/// Keys a performance, which is given the share of it that has passed.
sb::Clip record(const sb::Rig& rig, const char* name, float seconds,
                const std::function<void(const Puppet&, float)>& perform);

void dance(const Puppet& puppet, float cycle);

} // namespace example::puppetry
