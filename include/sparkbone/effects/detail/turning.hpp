#pragma once

#include <sparkbone/core/functions.hpp>
#include <sparkbone/core/transform.hpp>

// Rotations and frames that differ from particle to particle.
namespace sparkbone::detail {

template <Wide F> SPARKBONE_DETAIL_INLINE Vec3<F> xyz(const Vec4<F>& v) { return {v.x, v.y, v.z}; }
template <Wide F> SPARKBONE_DETAIL_INLINE Vec4<F> with_w(const Vec3<F>& v, std::type_identity_t<F> w) {
    return {v.x, v.y, v.z, w};
}
template <Wide F> SPARKBONE_DETAIL_INLINE Vec4<F> reversed(const Vec4<F>& turn) {
    return {-turn.x, -turn.y, -turn.z, turn.w};
}

template <Wide F> SPARKBONE_DETAIL_INLINE Vec4<F> turn_about_z(F angle) {
    return {0.0f, 0.0f, sin(angle * 0.5f), cos(angle * 0.5f)};
}

/// The rotation `second` after `first`.
template <Wide F> SPARKBONE_DETAIL_INLINE Vec4<F> after(const Vec4<F>& second, const Vec4<F>& first) {
    const Vec3<F> a = xyz(second);
    const Vec3<F> b = xyz(first);
    return with_w(mul_add(a, first.w, mul_add(b, second.w, cross(a, b))), second.w * first.w - dot(a, b));
}

/// The shortest rotation between two unit vectors. Between opposites it is half a turn about `across`.
template <Wide F>
SPARKBONE_DETAIL_INLINE Vec4<F> turn_between(const Vec3<F>& from, const Vec3<F>& to, const Vec3<F>& across) {
    const Vec3<F> sum = from + to;
    const F squared = dot(sum, sum);
    return select(squared > 1e-8f, normalize(with_w(cross(from, sum), squared * 0.5f)), with_w(across, 0.0f));
}

/// Turns an orientation the least that puts one of its axes along a unit vector.
template <Wide F>
SPARKBONE_DETAIL_INLINE Vec4<F> pointed(const Vec4<F>& orientation, const glm::vec3& axis, const Vec3<F>& along) {
    const Vec3<F> across = rotate(orientation, Vec3<F>{1.0f, 0.0f, 0.0f});
    return normalize(after(turn_between(rotate(orientation, Vec3<F>{axis}), along, across), orientation));
}

template <Wide F> struct BasicFrames : BasicTransforms<F> {
    using BasicTransforms<F>::translation;
    using BasicTransforms<F>::rotation;
    using BasicTransforms<F>::scale;

    F size;

    [[nodiscard]] SPARKBONE_DETAIL_INLINE Vec3<F> local_vector(const Vec3<F>& outside) const {
        return rotate(reversed(rotation), outside) / scale;
    }
    [[nodiscard]] SPARKBONE_DETAIL_INLINE Vec3<F> local_point(const Vec3<F>& outside) const {
        return local_vector(outside - translation);
    }
    /// A plane's normal, whose length then scales distances from that plane.
    [[nodiscard]] SPARKBONE_DETAIL_INLINE Vec3<F> local_normal(const Vec3<F>& outside) const {
        return rotate(reversed(rotation), outside) * scale;
    }
};

using FrameLanes = BasicFrames<Floats>;

} // namespace sparkbone::detail
