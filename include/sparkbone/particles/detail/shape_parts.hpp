#pragma once

#include <sparkbone/core/functions.hpp>
#include <sparkbone/core/random.hpp>
#include <sparkbone/core/transform.hpp>

// What the emission shapes share.
namespace sparkbone::detail {

/// A direction, and random unit vectors round it.
class Axis {
public:
    SPARKBONE_DETAIL_INLINE explicit Axis(const glm::vec3& direction) : along_(direction) {
        const bool unit = std::abs(dot(direction, direction) - 1) <= 1e-6f;
        if (!unit) along_ = normalize_or(direction, {0, 0, 1});
        // The images of x and y in the mirror that swaps the axis with the farther pole of z, which need no root.
        const glm::vec3 mirror{along_.x, along_.y, along_.z + std::copysign(1.0f, along_.z)};
        const float scale = 1 / std::abs(mirror.z);
        first_ = glm::vec3{1, 0, 0} - mirror * (mirror.x * scale);
        second_ = glm::vec3{0, 1, 0} - mirror * (mirror.y * scale);
    }

    [[nodiscard]] const glm::vec3& along() const { return along_; }

    /// At right angles to the axis, `share` of the way round it.
    template <Real F> [[nodiscard]] SPARKBONE_DETAIL_INLINE Vec3<F> spoke(F share) const {
        const glm::vec<2, F> around = round_circle(share);
        return first_ * around.x + second_ * around.y;
    }

    /// Within `angle` of the axis, evenly by solid angle.
    template <Real F> [[nodiscard]] SPARKBONE_DETAIL_INLINE Vec3<F> in_cone(float angle, BasicRandom<F>& random) const {
        Vec3<F> direction{along_};
        const BasicRandom<F> before = random;
        const auto lean = [&]() SPARKBONE_DETAIL_LAMBDA {
            const F height = random.uniform(std::cos(minimum(angle, pi)), 1.0f);
            direction = along_ * height + spoke(random.uniform()) * sqrt(maximum(1.0f - height * height, 0.0f));
        };
        when<F>(!(angle <= 0), lean, direction);
        if (tracing<F> && angle <= 0) random = before;
        return direction;
    }

private:
    glm::vec3 along_;
    glm::vec3 first_;
    glm::vec3 second_;
};

SPARKBONE_DETAIL_INLINE float cube_root(float value) { return std::cbrt(value); }
template <Wide F> SPARKBONE_DETAIL_INLINE F cube_root(F value) {
    const F size = maximum(abs(value), 1e-36f);
    const F rough = exp(log(size) * (1.0f / 3));
    // One step of Newton's method makes it as exact as a float can be.
    return select(value == 0.0f, 0.0f, flip_by(mul_add(size / (rough * rough) - rough, 1.0f / 3, rough), value));
}

} // namespace sparkbone::detail
