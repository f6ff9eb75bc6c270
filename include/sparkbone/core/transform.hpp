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
[[nodiscard]] inline glm::vec4 to_xyzw(const glm::quat& rotation) {
    return {rotation.x, rotation.y, rotation.z, rotation.w};
}

namespace detail {

inline glm::quat no_rotation() { return quat_from_xyzw({0, 0, 0, 1}); }

inline glm::quat unit_or_identity(const glm::vec4& xyzw) {
    const float squared = dot(xyzw, xyzw);
    return squared > 1e-24f ? quat_from_xyzw(xyzw / std::sqrt(squared)) : no_rotation();
}

inline glm::quat nlerp(const glm::quat& a, const glm::quat& b, float t) {
    return unit_or_identity(mix(to_xyzw(a), dot(a, b) < 0 ? -to_xyzw(b) : to_xyzw(b), t));
}

/// Some unit vector at right angles to `v`.
inline glm::vec3 perpendicular(const glm::vec3& v) {
    return normalize_or(std::abs(v.x) > std::abs(v.z) ? glm::vec3{-v.y, v.x, 0} : glm::vec3{0, -v.z, v.y}, {1, 0, 0});
}

/// Axis times angle, the short way round.
inline glm::vec3 rotation_vector(const glm::quat& rotation) {
    const glm::vec3 axis{rotation.x, rotation.y, rotation.z};
    const float sine = length(axis);
    const float scale = sine > 1e-8f ? 2 * std::atan2(sine, std::abs(rotation.w)) / sine : 2.0f;
    return axis * (rotation.w < 0 ? -scale : scale);
}

inline glm::quat from_rotation_vector(const glm::vec3& vector) {
    const float angle = length(vector);
    return quat_from_xyzw({vector * (angle > 1e-8f ? std::sin(angle / 2) / angle : 0.5f), std::cos(angle / 2)});
}

inline glm::vec3 without(const glm::vec3& v, const glm::vec3& unit_axis) { return v - unit_axis * dot(v, unit_axis); }

/// The angle about a unit axis that turns `from` toward `to`.
inline float angle_about(const glm::vec3& axis, const glm::vec3& from, const glm::vec3& to) {
    const glm::vec3 a = without(from, axis);
    const glm::vec3 b = without(to, axis);
    return std::atan2(dot(cross(a, b), axis), dot(a, b));
}

inline glm::vec3 transform_point(const glm::mat4& matrix, const glm::vec3& point) {
    return glm::vec3{matrix * glm::vec4{point, 1}};
}

/// The inverse of an affine matrix, or just its translation undone when it has collapsed.
inline glm::mat4 safe_inverse(const glm::mat4& matrix) {
    const glm::mat3 linear{matrix};
    glm::mat4 inverse{std::abs(glm::determinant(linear)) > 1e-30f ? glm::inverse(linear) : glm::mat3{1}};
    inverse[3] = {-(glm::mat3{inverse} * glm::vec3{matrix[3]}), 1};
    return inverse;
}

inline float largest_abs(const glm::vec3& v) { return maximum(maximum(std::abs(v.x), std::abs(v.y)), std::abs(v.z)); }

inline float largest_scale(const glm::mat4& matrix) {
    return largest_abs({length(matrix[0]), length(matrix[1]), length(matrix[2])});
}

inline bool is_finite(const glm::quat& rotation) { return is_finite(to_xyzw(rotation)); }

} // namespace detail

/// The shortest rotation that turns one direction into another; none if either is zero.
[[nodiscard]] inline glm::quat rotation_between(const glm::vec3& from, const glm::vec3& to) {
    const glm::vec3 a = normalize_or(from, glm::vec3{0});
    const glm::vec3 b = normalize_or(to, glm::vec3{0});
    if (a == glm::vec3{0} || b == glm::vec3{0}) return detail::no_rotation();
    // Crossing with the sum keeps the axis accurate when the directions are nearly opposite.
    const glm::vec3 axis = cross(a, a + b);
    return glm::angleAxis(std::atan2(length(axis), dot(a, b)), normalize_or(axis, detail::perpendicular(a)));
}

/// Scale, then rotation, then translation.
struct Transform {
    glm::vec3 translation{0};
    glm::quat rotation = detail::no_rotation();
    glm::vec3 scale{1};

    /// Splits an affine matrix. A mirror becomes a negative x scale; shear is lost.
    [[nodiscard]] static Transform from_matrix(const glm::mat4& matrix) {
        const glm::mat3 linear{matrix};
        glm::vec3 size{length(linear[0]), length(linear[1]), length(linear[2])};
        if (glm::determinant(linear) < 0) size.x = -size.x;
        // Starting from the longest axis lets a flattened matrix keep the axes it still has.
        const glm::vec3 lengths = abs(size);
        const glm::length_t a =
            lengths.x >= maximum(lengths.y, lengths.z) * 1e-3f ? 0 : (lengths.y >= lengths.z ? 1 : 2);
        const glm::length_t b = (a + 1) % 3;
        const glm::length_t c = (a + 2) % 3;
        glm::mat3 axes{1};
        axes[a] = normalize_or(size[a] < 0 ? -linear[a] : linear[a], axes[a]);
        const glm::vec3 from_third = normalize_or(cross(linear[c], axes[a]), detail::perpendicular(axes[a]));
        axes[b] = normalize_or(detail::without(linear[b], axes[a]), from_third);
        axes[c] = cross(axes[a], axes[b]);
        return {glm::vec3{matrix[3]}, detail::unit_or_identity(to_xyzw(glm::quat_cast(axes))), size};
    }

    [[nodiscard]] glm::mat4 matrix() const {
        const glm::mat3 axes = glm::mat3_cast(rotation);
        return {glm::vec4{axes[0] * scale.x, 0}, glm::vec4{axes[1] * scale.y, 0}, glm::vec4{axes[2] * scale.z, 0},
                glm::vec4{translation, 1}};
    }
    [[nodiscard]] glm::vec3 point(const glm::vec3& local) const { return translation + vector(local); }
    [[nodiscard]] glm::vec3 vector(const glm::vec3& local) const { return rotation * (scale * local); }
};

/// `child` placed inside `parent`. Exact unless a non-uniform parent scale meets a rotated child.
[[nodiscard]] inline Transform operator*(const Transform& parent, const Transform& child) {
    return {parent.point(child.translation), detail::unit_or_identity(to_xyzw(parent.rotation * child.rotation)),
            parent.scale * child.scale};
}

/// Exact for uniform scale. A zero scale inverts to zero.
[[nodiscard]] inline Transform inverse(const Transform& transform) {
    const glm::vec3 scale = detail::make_vec<3>(
        [&](glm::length_t i) { return std::abs(transform.scale[i]) > 1e-18f ? 1 / transform.scale[i] : 0.0f; });
    const glm::quat rotation = glm::conjugate(transform.rotation);
    return {scale * (rotation * -transform.translation), rotation, scale};
}

/// Linear in translation and scale; the rotation goes the short way and is normalised.
[[nodiscard]] inline Transform mix(const Transform& a, const Transform& b, float t) {
    return {mix(a.translation, b.translation, t), detail::nlerp(a.rotation, b.rotation, t), mix(a.scale, b.scale, t)};
}

namespace detail {

inline bool is_finite(const Transform& transform) {
    return is_finite(transform.translation) && is_finite(transform.rotation) && is_finite(transform.scale);
}

} // namespace detail
} // namespace sparkbone
