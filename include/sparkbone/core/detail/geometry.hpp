#pragma once

#include <sparkbone/core/quaternion.hpp>

// Small pieces of geometry that every room uses.
namespace sparkbone::detail {

inline glm::quat no_rotation() { return quat_from_xyzw({0, 0, 0, 1}); }

inline glm::quat unit_or_identity(const glm::vec4& xyzw) {
    const float squared = dot(xyzw, xyzw);
    return squared > 1e-24f ? quat_from_xyzw(xyzw / std::sqrt(squared)) : no_rotation();
}

/// The same for a rotation that is stored. Products of floats are exact as doubles, so every build gives the same bits,
/// and a rotation that has been through here is left as it is.
inline glm::quat stored_rotation(const glm::vec4& xyzw) {
    const double x = xyzw.x;
    const double y = xyzw.y;
    const double z = xyzw.z;
    const double w = xyzw.w;
    const double squared = x * x + y * y + z * z + w * w;
    if (std::abs(squared - 1) < 2.4e-7) return quat_from_xyzw(xyzw);
    const auto share = [size = std::sqrt(squared)](double part) { return static_cast<float>(part / size); };
    return squared > 1e-24 ? quat_from_xyzw({share(x), share(y), share(z), share(w)}) : no_rotation();
}

inline glm::quat nlerp(const glm::quat& a, const glm::quat& b, float t) {
    return unit_or_identity(mix(to_xyzw(a), dot(a, b) < 0 ? -to_xyzw(b) : to_xyzw(b), t));
}

/// 1 or -1 for each axis of a scale. Zero counts as positive.
inline glm::vec3 signs_of(const glm::vec3& scale) {
    return {scale.x < 0 ? -1.0f : 1.0f, scale.y < 0 ? -1.0f : 1.0f, scale.z < 0 ? -1.0f : 1.0f};
}

/// What the mirrors in a scale multiply a rotation's axis by. Unlike a direction, it turns round with the handedness.
inline glm::vec3 axis_flips(const glm::vec3& scale) {
    const glm::vec3 signs = signs_of(scale);
    return signs * (signs.x * signs.y * signs.z);
}

/// A rotation as it looks through the mirrors in a scale.
inline glm::quat mirrored(const glm::quat& rotation, const glm::vec3& scale) {
    return quat_from_xyzw(to_xyzw(rotation) * glm::vec4{axis_flips(scale), 1});
}

/// The inverse of each component, and zero for one that has none.
inline glm::vec3 inverse_scale(const glm::vec3& scale) {
    return make_vec<3>([&](glm::length_t i) { return std::abs(scale[i]) > 1e-18f ? 1 / scale[i] : 0.0f; });
}

/// Some unit vector at right angles to `v`.
inline glm::vec3 perpendicular(const glm::vec3& v) {
    return normalize_or(std::abs(v.x) > std::abs(v.z) ? glm::vec3{-v.y, v.x, 0} : glm::vec3{0, -v.z, v.y}, {1, 0, 0});
}

/// Axis times angle, the short way round.
inline glm::vec3 rotation_vector(const glm::quat& rotation) {
    const glm::vec3 axis{rotation.x, rotation.y, rotation.z};
    const float squared = dot(axis, axis);
    // Most rotations are a frame's worth. Below 0.4 radians the arc sine's series is exact to a float, and quick.
    const float scale = squared < 0.04f ? 2 + squared * (1.0f / 3 + squared * (0.15f + squared * (5.0f / 56)))
                                        : 2 * std::atan2(std::sqrt(squared), std::abs(rotation.w)) / std::sqrt(squared);
    return axis * (rotation.w < 0 ? -scale : scale);
}

inline glm::quat from_rotation_vector(const glm::vec3& vector) {
    const float x = dot(vector, vector);
    // Below a radian, so are the series of the sine and cosine of half the angle.
    if (x < 1)
        return quat_from_xyzw({vector * (0.5f + x * (-1.0f / 48 + x * (1.0f / 3840 - x * (1.0f / 645120)))),
                               1 + x * (-0.125f + x * (1.0f / 384 + x * (-1.0f / 46080 + x * (1.0f / 10321920))))});
    const float angle = std::sqrt(x);
    return quat_from_xyzw({vector * (std::sin(angle / 2) / angle), std::cos(angle / 2)});
}

/// A share of a rotation, the short way round.
inline glm::quat share_of(const glm::quat& rotation, float share) {
    if (share == 1) return rotation;
    return from_rotation_vector(rotation_vector(rotation) * share);
}

/// A share of the rotation about a unit axis by the angle with this cosine and sine.
inline glm::quat turn_by(const glm::vec3& axis, float cosine, float sine, float share = 1) {
    // Both forms give the half angle's sine and cosine in proportion; each is accurate on its side of a quarter turn.
    glm::vec2 half =
        cosine >= 0 ? glm::vec2{sine, 1 + cosine} : glm::vec2{std::copysign(1 - cosine, sine), std::abs(sine)};
    if (share == 0.5f) half.y += length(half);
    half *= 1 / length(half);
    const glm::quat turn = quat_from_xyzw({axis * half.x, half.y});
    return share == 0.5f ? turn : share_of(turn, share);
}

inline glm::vec3 without(const glm::vec3& v, const glm::vec3& unit_axis) { return v - unit_axis * dot(v, unit_axis); }

/// A share of the rotation about a unit axis that turns `from` toward `to`, neither of which lies along it.
inline glm::quat turn_about(const glm::vec3& axis, const glm::vec3& from, const glm::vec3& to, float share) {
    const glm::vec3 a = normalize_or(without(from, axis), glm::vec3{0});
    const glm::vec3 b = normalize_or(without(to, axis), glm::vec3{0});
    return turn_by(axis, dot(a, b), dot(cross(a, b), axis), share);
}

inline glm::vec3 transform_point(const glm::mat4& matrix, const glm::vec3& point) {
    return glm::vec3{matrix * glm::vec4{point, 1}};
}

inline bool has_collapsed(const glm::mat3& matrix) { return !(std::abs(glm::determinant(matrix)) > 1e-30f); }

/// The inverse, or the identity for a matrix that has collapsed.
inline glm::mat3 safe_inverse(const glm::mat3& matrix) {
    return has_collapsed(matrix) ? glm::mat3{1} : glm::inverse(matrix);
}

/// The inverse of an affine matrix, or just its translation undone when it has collapsed.
inline glm::mat4 safe_inverse(const glm::mat4& matrix) {
    glm::mat4 inverse{safe_inverse(glm::mat3{matrix})};
    inverse[3] = {-(glm::mat3{inverse} * glm::vec3{matrix[3]}), 1};
    return inverse;
}

inline float largest_abs(const glm::vec3& v) { return maximum(maximum(std::abs(v.x), std::abs(v.y)), std::abs(v.z)); }
template <Wide F> SPARKBONE_DETAIL_INLINE F largest_abs(const Vec3<F>& v) {
    return maximum(maximum(abs(v.x), abs(v.y)), abs(v.z));
}

inline float largest_scale(const glm::mat4& matrix) {
    return largest_abs({length(matrix[0]), length(matrix[1]), length(matrix[2])});
}

inline bool is_finite(const glm::quat& rotation) { return is_finite(to_xyzw(rotation)); }

} // namespace sparkbone::detail
