#pragma once

#include "fixtures.hpp"

namespace test::mirroring {

inline glm::mat4 reflection(const glm::vec3& normal) {
    return glm::mat4{glm::mat3{1} - 2.0f * glm::outerProduct(normal, normal)};
}

inline std::vector<glm::mat4> model_of(const sb::Pose& pose) {
    std::vector<glm::mat4> matrices(pose.size());
    reference::to_model(pose.rig(), locals_of(pose), matrices);
    return matrices;
}

inline sb::Pose image_of(sb::Pose pose, const sb::Mirror& mirror) {
    mirror.apply(pose);
    return pose;
}

// How far any joint that has a twin is from the reflection of that twin, in model space.
inline float twin_error(const sb::Pose& pose, const sb::Pose& image, const sb::Mirror& mirror) {
    const std::vector<glm::mat4> before = model_of(pose);
    const std::vector<glm::mat4> after = model_of(image);
    float worst = 0;
    for (std::size_t joint = 0; joint < pose.size(); ++joint)
        if (mirror.other(joint) != joint)
            worst = worse(worst, gap(after[joint][3], reflection(mirror.normal()) * before[mirror.other(joint)][3]));
    return worst;
}

} // namespace test::mirroring
