#pragma once

#include <sparkbone/core/transform.hpp>

// The workings of transform.hpp, which includes this at its end.
namespace sparkbone {

namespace detail {

inline bool is_finite(const Transform& transform) {
    return is_finite(transform.translation) && is_finite(transform.rotation) && is_finite(transform.scale);
}

} // namespace detail

inline glm::quat rotation_between(const glm::vec3& from, const glm::vec3& to) {
    const glm::vec3 a = normalize_or(from, glm::vec3{0});
    const glm::vec3 b = normalize_or(to, glm::vec3{0});
    if (a == glm::vec3{0} || b == glm::vec3{0}) return detail::no_rotation();
    // Working from the sum keeps both the axis and the angle accurate when the directions are nearly opposite.
    const glm::vec3 sum = a + b;
    const glm::vec4 turn{cross(a, sum), dot(sum, sum) / 2};
    const float squared = dot(turn, turn);
    return quat_from_xyzw(squared > 1e-12f ? turn * (1 / std::sqrt(squared)) : glm::vec4{detail::perpendicular(a), 0});
}

inline Transform Transform::from_matrix(const glm::mat4& matrix) {
    const glm::mat3 linear{matrix};
    glm::vec3 size{length(linear[0]), length(linear[1]), length(linear[2])};
    if (glm::determinant(linear) < 0) size.x = -size.x;
    // Starting from the longest axis lets a flattened matrix keep the axes it still has.
    const glm::vec3 lengths = abs(size);
    const glm::length_t a = lengths.x >= maximum(lengths.y, lengths.z) * 1e-3f ? 0 : (lengths.y >= lengths.z ? 1 : 2);
    const glm::length_t b = (a + 1) % 3;
    const glm::length_t c = (a + 2) % 3;
    glm::mat3 axes{1};
    axes[a] = normalize_or(size[a] < 0 ? -linear[a] : linear[a], axes[a]);
    const glm::vec3 from_third = normalize_or(cross(linear[c], axes[a]), detail::perpendicular(axes[a]));
    axes[b] = normalize_or(detail::without(linear[b], axes[a]), from_third);
    axes[c] = cross(axes[a], axes[b]);
    return {glm::vec3{matrix[3]}, detail::unit_or_identity(to_xyzw(glm::quat_cast(axes))), size};
}

} // namespace sparkbone
