#pragma once

#include <sparkbone/core/math.hpp>

#include <glm/gtc/quaternion.hpp>

namespace sparkbone {

/// The rotation with these components, whichever order GLM is configured to store and construct them in.
[[nodiscard]] inline glm::quat quat_from_xyzw(const glm::vec4& xyzw) {
    glm::quat rotation;
    rotation.x = xyzw.x;
    rotation.y = xyzw.y;
    rotation.z = xyzw.z;
    rotation.w = xyzw.w;
    return rotation;
}
/// A rotation's components in that order.
[[nodiscard]] inline glm::vec4 to_xyzw(const glm::quat& rotation) {
    return {rotation.x, rotation.y, rotation.z, rotation.w};
}

} // namespace sparkbone
