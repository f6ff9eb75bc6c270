#pragma once

#include <sparkbone/core/detail/geometry.hpp>

namespace sparkbone {

/// The shortest rotation that turns one direction into another; none if either is zero.
[[nodiscard]] inline glm::quat rotation_between(const glm::vec3& from, const glm::vec3& to);

/// Turns a vector by a rotation that is given as x, y, z, w, so that each lane can have its own.
template <Real F> [[nodiscard]] SPARKBONE_DETAIL_INLINE Vec3<F> rotate(const Vec4<F>& xyzw, const Vec3<F>& v) {
    const Vec3<F> axis{xyzw.x, xyzw.y, xyzw.z};
    const Vec3<F> twice = cross(axis + axis, v);
    return mul_add(twice, xyzw.w, v) + cross(axis, twice);
}

inline namespace SPARKBONE_DETAIL_ISA {

/// GLM's matrices and quaternions transform vectors of lanes as they do plain ones.
template <detail::Wide W>
[[nodiscard]] SPARKBONE_DETAIL_INLINE Vec3<W> operator*(const glm::mat3& matrix, const Vec3<W>& v) {
    return mul_add(matrix[2], v.z, mul_add(matrix[1], v.y, matrix[0] * v.x));
}
/// The same for a 4x4 matrix.
template <detail::Wide W>
[[nodiscard]] SPARKBONE_DETAIL_INLINE Vec4<W> operator*(const glm::mat4& matrix, const Vec4<W>& v) {
    return mul_add(matrix[2], v.z, mul_add(matrix[1], v.y, mul_add(matrix[0], v.x, matrix[3] * v.w)));
}
/// The same for a rotation.
template <detail::Wide W>
[[nodiscard]] SPARKBONE_DETAIL_INLINE Vec3<W> operator*(const glm::quat& rotation, const Vec3<W>& v) {
    return rotate(Vec4<W>{to_xyzw(rotation)}, v);
}

} // namespace SPARKBONE_DETAIL_ISA

/// Scale, then rotation, then translation.
struct Transform {
    glm::vec3 translation{0}; ///< Where the origin goes.
    /// Of length 1.
    glm::quat rotation = detail::no_rotation();
    glm::vec3 scale{1}; ///< Along each axis. A negative one mirrors.

    /// Splits an affine matrix. A mirror becomes a negative x scale; shear is lost.
    [[nodiscard]] static Transform from_matrix(const glm::mat4& matrix);

    /// The same transform as a matrix.
    [[nodiscard]] glm::mat4 matrix() const {
        const glm::mat3 axes = glm::mat3_cast(rotation);
        return {glm::vec4{axes[0] * scale.x, 0}, glm::vec4{axes[1] * scale.y, 0}, glm::vec4{axes[2] * scale.z, 0},
                glm::vec4{translation, 1}};
    }
    /// Takes a point out of this frame.
    [[nodiscard]] glm::vec3 point(const glm::vec3& local) const { return translation + vector(local); }
    /// Takes a direction or a velocity out of this frame: scaled and turned, but not moved.
    [[nodiscard]] glm::vec3 vector(const glm::vec3& local) const { return rotation * (scale * local); }
    /// Takes a point into this frame, undoing `point`. An axis with a scale of zero gives zero.
    [[nodiscard]] glm::vec3 local_point(const glm::vec3& outside) const { return local_vector(outside - translation); }
    /// Undoes `vector` likewise.
    [[nodiscard]] glm::vec3 local_vector(const glm::vec3& outside) const {
        return detail::inverse_scale(scale) * (glm::conjugate(rotation) * outside);
    }
    /// Takes a point in each lane out of this frame.
    template <detail::Wide F> [[nodiscard]] SPARKBONE_DETAIL_INLINE Vec3<F> point(const Vec3<F>& local) const {
        return translation + vector(local);
    }
    /// The same for a vector in each lane.
    template <detail::Wide F> [[nodiscard]] SPARKBONE_DETAIL_INLINE Vec3<F> vector(const Vec3<F>& local) const {
        return rotation * (scale * local);
    }
};

/// A `Transform` for each particle that a functor works on.
template <detail::Wide F> struct BasicTransforms {
    Vec3<F> translation{F{0.0f}};             ///< Where the origin goes.
    Vec4<F> rotation{0.0f, 0.0f, 0.0f, 1.0f}; ///< As x, y, z, w, for `rotate`.
    Vec3<F> scale{F{1.0f}};                   ///< Along each axis.

    /// Takes each lane's point out of its frame.
    [[nodiscard]] SPARKBONE_DETAIL_INLINE Vec3<F> point(const Vec3<F>& local) const {
        return translation + vector(local);
    }
    /// The same without the translation.
    [[nodiscard]] SPARKBONE_DETAIL_INLINE Vec3<F> vector(const Vec3<F>& local) const {
        return rotate(rotation, scale * local);
    }
};

/// A `Transform` for each lane.
using Transforms = BasicTransforms<Floats>;

/// The transform that goes with a `Real`.
template <Real F>
using TransformOf = std::conditional_t<std::same_as<F, float>, Transform, BasicTransforms<detail::WideOf<F>>>;

/// `child` placed inside `parent`. Exact, under mirrors too, unless a stretched parent meets a rotated child.
[[nodiscard]] inline Transform operator*(const Transform& parent, const Transform& child) {
    const glm::quat rotation = parent.rotation * detail::mirrored(child.rotation, parent.scale);
    return {parent.point(child.translation), detail::unit_or_identity(to_xyzw(rotation)), parent.scale * child.scale};
}

/// Exact for uniform scale and mirrors; `local_point` is exact for any. A zero scale inverts to zero.
[[nodiscard]] inline Transform inverse(const Transform& transform) {
    return {transform.local_point(glm::vec3{0}), detail::mirrored(glm::conjugate(transform.rotation), transform.scale),
            detail::inverse_scale(transform.scale)};
}

/// Linear in translation and scale; the rotation goes the short way and is normalised.
[[nodiscard]] inline Transform mix(const Transform& a, const Transform& b, float t) {
    return {mix(a.translation, b.translation, t), detail::nlerp(a.rotation, b.rotation, t), mix(a.scale, b.scale, t)};
}

} // namespace sparkbone

#include <sparkbone/core/detail/transform_impl.hpp>
