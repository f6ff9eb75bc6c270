#pragma once

#include <sparkbone/animation/detail/clip_keys.hpp>
#include <sparkbone/core/functions.hpp>

// What an interpolation policy is handed, and the curves that the built-in ones follow.
namespace sparkbone::detail {

inline namespace SPARKBONE_DETAIL_ISA {

template <glm::length_t L, std::invocable<std::size_t> Read> struct Window {
    static constexpr bool is_rotation = L == 4;

    const Read& read;
    const KeySpan& span;

    [[nodiscard]] SPARKBONE_DETAIL_INLINE std::uint32_t key(int offset) const {
        if (offset < 0) return maximum(span.from, 1U) - 1;
        if (offset > 1) return minimum(span.to + 1, span.line->count - 1);
        return offset == 0 ? span.from : span.to;
    }
    [[nodiscard]] SPARKBONE_DETAIL_INLINE float alpha() const { return span.alpha; }
    [[nodiscard]] SPARKBONE_DETAIL_INLINE float time(int offset) const { return span.time_of(key(offset)); }
    [[nodiscard]] SPARKBONE_DETAIL_INLINE glm::vec<L, Floats> before() const { return beside(from(), read(key(-1))); }
    [[nodiscard]] SPARKBONE_DETAIL_INLINE glm::vec<L, Floats> from() const { return read(key(0)); }
    [[nodiscard]] SPARKBONE_DETAIL_INLINE glm::vec<L, Floats> to() const { return beside(from(), read(key(1))); }
    [[nodiscard]] SPARKBONE_DETAIL_INLINE glm::vec<L, Floats> after() const { return beside(to(), read(key(2))); }

private:
    /// Puts a rotation on its neighbour's side of the sphere.
    SPARKBONE_DETAIL_INLINE static glm::vec<L, Floats> beside([[maybe_unused]] const glm::vec<L, Floats>& neighbour,
                                                              const glm::vec<L, Floats>& value) {
        if constexpr (Read::signs_vary) {
            const Floats side = dot(neighbour, value);
            return make_vec<L>([&](glm::length_t i) SPARKBONE_DETAIL_LAMBDA { return flip_by(value[i], side); });
        } else {
            return value;
        }
    }
};

/// The arc cosine, kept off 0 and pi so that its sine can be divided by.
SPARKBONE_DETAIL_INLINE Floats arc(Floats cosine) {
    const Floats angle = maximum(acos(minimum(abs(cosine), 1.0f)), 1e-3f);
    return select(cosine < 0.0f, pi - angle, angle);
}

/// Not normalised.
SPARKBONE_DETAIL_INLINE Quats slerp(const Quats& a, const Quats& b, float t) {
    const Floats angle = arc(dot(a, b));
    return mul_add(a, sin(angle * (1 - t)), b * sin(angle * t));
}

/// The logarithm of the rotation from `a` to `b`, in the frame of `a`.
SPARKBONE_DETAIL_INLINE Vec3<Floats> log_between(const Quats& a, const Quats& b) {
    const Quats turn = multiply(conjugate(a), b);
    const Floats angle = arc(turn.w);
    return Vec3<Floats>{turn.x, turn.y, turn.z} * (angle / sin(angle));
}

SPARKBONE_DETAIL_INLINE Quats turned_by_exp(const Quats& q, const Vec3<Floats>& v) {
    const Floats angle = maximum(length(v), 1e-6f);
    const Vec3<Floats> axis = v * (sin(angle) / angle);
    return multiply(q, {axis.x, axis.y, axis.z, cos(angle)});
}

} // namespace SPARKBONE_DETAIL_ISA

} // namespace sparkbone::detail
