#pragma once

#include <sparkbone/core/area_table.hpp>
#include <sparkbone/core/shared.hpp>
#include <sparkbone/particles/curve.hpp>
#include <sparkbone/particles/particle.hpp>
#include <sparkbone/particles/tick.hpp>

// Init modules. A shape sets a position and a velocity of length 1, in the emitter's frame; StartValues follows it.
namespace sparkbone {
namespace detail {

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
    [[nodiscard]] SPARKBONE_DETAIL_INLINE glm::vec3 spoke(float share) const {
        const glm::vec2 around = round_circle(share);
        return first_ * around.x + second_ * around.y;
    }

    /// Within `angle` of the axis, evenly by solid angle.
    [[nodiscard]] SPARKBONE_DETAIL_INLINE glm::vec3 in_cone(float angle, Random& random) const {
        if (angle <= 0) return along_;
        const float height = random.uniform(std::cos(minimum(angle, pi)), 1);
        return along_ * height + spoke(random.uniform()) * std::sqrt(maximum(1 - height * height, 0.0f));
    }

private:
    glm::vec3 along_;
    glm::vec3 first_;
    glm::vec3 second_;
};

} // namespace detail

/// From one point, in every direction.
struct FromPoint {
    glm::vec3 position{0};

    void operator()(Particle& p, Birth& birth) const {
        p.position = position;
        p.velocity = birth.random.direction();
    }
};

/// From inside a ball, or a shell when `inner_radius` is set, evenly by volume and heading outward.
struct FromSphere {
    float radius = 1;
    float inner_radius = 0;

    void operator()(Particle& p, Birth& birth) const {
        p.velocity = birth.random.direction();
        p.position = p.velocity * std::cbrt(birth.random.uniform(inner_radius * inner_radius * inner_radius,
                                                                 radius * radius * radius));
    }
};

/// From inside a box, within `spread` radians of `direction`.
struct FromBox {
    glm::vec3 half_size{1};
    glm::vec3 direction{0, 0, 1};
    float spread = 0;

    void operator()(Particle& p, Birth& birth) const {
        p.position = half_size *
                     glm::vec3{birth.random.uniform(-1, 1), birth.random.uniform(-1, 1), birth.random.uniform(-1, 1)};
        p.velocity = detail::Axis{direction}.in_cone(spread, birth.random);
    }
};

/// From a disc of `radius` across `axis`, within `angle` radians of the axis.
struct FromCone {
    glm::vec3 axis{0, 0, 1};
    float angle = 0.5f;
    float radius = 0;

    void operator()(Particle& p, Birth& birth) const {
        const detail::Axis frame{axis};
        const float area = birth.random.uniform();
        const float turn = birth.random.uniform();
        p.position = radius != 0 ? frame.spoke(turn) * (radius * std::sqrt(area)) : glm::vec3{0};
        p.velocity = frame.in_cone(angle, birth.random);
    }
};

/// From a disc across `axis`, or a ring when `inner_radius` is set, evenly by area. Particles head along the axis,
/// leaning outward by `tilt` radians.
struct FromDisc {
    glm::vec3 axis{0, 0, 1};
    float radius = 1;
    float inner_radius = 0;
    float tilt = 0;

    void operator()(Particle& p, Birth& birth) const {
        const detail::Axis frame{axis};
        const glm::vec3 spoke = frame.spoke(birth.random.uniform());
        p.position =
            spoke * std::sqrt(maximum(birth.random.uniform(inner_radius * inner_radius, radius * radius), 0.0f));
        p.velocity = frame.along() * std::cos(tilt) + spoke * std::sin(tilt);
    }
};

/// From a line segment, within `spread` radians of `direction`.
struct FromLine {
    glm::vec3 from{-1, 0, 0};
    glm::vec3 to{1, 0, 0};
    glm::vec3 direction{0, 0, 1};
    float spread = 0;

    void operator()(Particle& p, Birth& birth) const {
        p.position = mix(from, to, birth.random.uniform());
        p.velocity = detail::Axis{direction}.in_cone(spread, birth.random);
    }
};

/// From the surface of a triangle mesh, evenly by area and along the face's normal. Cheap to copy.
class FromMesh {
public:
    /// With no mesh it emits like a `FromPoint`.
    FromMesh() = default;

    /// Without indices, every three positions are a triangle.
    static Result<FromMesh> create(std::span<const glm::vec3> positions, std::span<const std::uint32_t> indices = {}) {
        Result<detail::AreaTable> table = detail::AreaTable::create(positions, indices);
        if (!table) return table.error();
        FromMesh shape;
        shape.surface_ = detail::Shared{Surface{std::move(*table), {positions.begin(), positions.end()}}};
        return shape;
    }

    void operator()(Particle& p, Birth& birth) const {
        if (!surface_) {
            FromPoint{}(p, birth);
            return;
        }
        const detail::SurfacePoint point = surface_->table.pick(birth.random);
        const std::vector<glm::vec3>& positions = surface_->positions;
        const glm::mat3 corners{positions[point.corners[0]], positions[point.corners[1]], positions[point.corners[2]]};
        p.position = corners * point.weights;
        p.velocity = detail::face_normal(corners);
    }

private:
    struct Surface {
        detail::AreaTable table;
        std::vector<glm::vec3> positions;
    };

    detail::Shared<Surface> surface_;
};

/// Random starting values, for after a shape.
struct StartValues {
    Range speed{1};        ///< Multiplies the shape's velocity.
    glm::vec3 velocity{0}; ///< Then added.
    Range lifetime{};      ///< Seconds; zero keeps the system's `life_span`.
    Range size{};          ///< Zero keeps the system's `size`.
    Range rotation{};      ///< Radians.
    Range frame{};
    glm::vec4 color{1};
    glm::vec4 color_range{0}; ///< A random share of this, from none to all, is added to the colour.

    void operator()(Particle& p, Birth& birth) const {
        p.velocity = p.velocity * speed.pick(birth.random) + velocity;
        const float seconds = lifetime.pick(birth.random);
        const float width = size.pick(birth.random);
        if (lifetime.high > 0) p.lifetime = seconds;
        if (size.high > 0) p.size = width;
        p.rotation = rotation.pick(birth.random);
        p.frame = frame.pick(birth.random);
        const float share = birth.random.uniform();
        p.color = color_range == glm::vec4{0} ? color : color + color_range * share;
    }
};

} // namespace sparkbone
