#pragma once

#include <sparkbone/core/detail/quad.hpp>
#include <sparkbone/core/functions.hpp>
#include <sparkbone/particles/render_data.hpp>

namespace sparkbone::detail {
inline namespace SPARKBONE_DETAIL_ISA {

/// Finds, point by point, the way across a strip in each lane that faces the viewer, such that no quad is twisted.
class StripSides {
public:
    SPARKBONE_DETAIL_INLINE explicit StripSides(const Viewpoint& view)
        : eye_(view.orthographic ? -view.forward : view.position), parallax_(view.orthographic ? 0.0f : -1.0f),
          direction_(view.right) {}

    /// From a point to the strip's edge. At the last point, `next` is the point itself.
    SPARKBONE_DETAIL_INLINE Vec3<Floats> at(const Vec3<Floats>& point, const Vec3<Floats>& next, Floats half_width) {
        const Vec3<Floats> to_eye = point * Floats{parallax_} + eye_;
        const Vec3<Floats> step = point - next;
        // Where the path doubles back, the strip folds over instead of turning round.
        Vec3<Floats> across = facing(cross(step, to_eye), across_);
        const Vec3<Floats> both = across_ + across;
        const Floats squared = dot(both, both);
        const Vec3<Floats> before = direction_;
        direction_ = select(squared > 1e-30f, both * (1.0f / sqrt(maximum(squared, 1e-30f))), before);

        // A quad that is shorter than it is wide can still cross itself at a bend, and then keeps its first direction.
        const Vec3<Floats> turn = (direction_ - before) * (half_width + half_width);
        if (const Mask tight = dot(turn, turn) > dot(step_, step_); any(tight)) {
            const Mask crossed = tight && crosses(direction_ * half_width, to_eye);
            direction_ = select(crossed, before, direction_);
            across = select(crossed, facing(across, before), across);
        }
        step_ = step;
        across_ = select(dot(across, across) > 0.0f, across, across_);
        return side_ = direction_ * half_width;
    }

private:
    SPARKBONE_DETAIL_INLINE static Vec3<Floats> facing(const Vec3<Floats>& v, const Vec3<Floats>& toward) {
        return v * select(dot(v, toward) < 0.0f, Floats{-1.0f}, Floats{1.0f});
    }

    /// Whether the two triangles of the quad that ends with `side` would wind opposite ways.
    [[nodiscard]] SPARKBONE_DETAIL_INLINE Mask crosses(const Vec3<Floats>& side, const Vec3<Floats>& to_eye) const {
        return dot(cross(side_ - step_, side), to_eye) * dot(cross(side - step_, side_), to_eye) < 0.0f;
    }

    glm::vec3 eye_;
    float parallax_;
    Vec3<Floats> direction_;
    // Of the segment that leads to the current point.
    Vec3<Floats> step_{Floats{0.0f}};
    Vec3<Floats> across_{Floats{0.0f}};
    Vec3<Floats> side_{Floats{0.0f}};
};

} // namespace SPARKBONE_DETAIL_ISA
} // namespace sparkbone::detail
