#pragma once

#include <sparkbone/core/detail/access.hpp>
#include <sparkbone/core/detail/area_table.hpp>
#include <sparkbone/core/detail/shared.hpp>
#include <sparkbone/core/gather.hpp>
#include <sparkbone/particles/curve.hpp>
#include <sparkbone/particles/detail/shape_parts.hpp>
#include <sparkbone/particles/particle.hpp>
#include <sparkbone/particles/tick.hpp>

// Init modules. A shape sets a position and a velocity of length 1, in the emitter's frame; StartValues follows it.
namespace sparkbone {

/// From one point, in every direction.
struct FromPoint {
    static constexpr bool vectorized = true; ///< It takes lanes; see `VectorizedFunctor`.

    glm::vec3 position{0}; ///< In the emitter's frame.

    /// Places a newborn.
    template <Real F> SPARKBONE_DETAIL_INLINE void operator()(BasicParticle<F>& p, BasicBirth<F>& birth) const {
        p.position = Vec3<F>{position};
        p.velocity = birth.random.direction();
    }
};

/// From inside a ball, or a shell when `inner_radius` is set, evenly by volume and heading outward.
struct FromSphere {
    static constexpr bool vectorized = true; ///< It takes lanes; see `VectorizedFunctor`.

    float radius = 1;       ///< Round the emitter.
    float inner_radius = 0; ///< Set it to `radius` for the surface alone.

    /// Places a newborn.
    template <Real F> SPARKBONE_DETAIL_INLINE void operator()(BasicParticle<F>& p, BasicBirth<F>& birth) const {
        p.velocity = birth.random.direction();
        p.position = p.velocity * detail::cube_root(birth.random.uniform(inner_radius * inner_radius * inner_radius,
                                                                         radius * radius * radius));
    }
};

/// From inside a box, within `spread` radians of `direction`.
struct FromBox {
    static constexpr bool vectorized = true; ///< It takes lanes; see `VectorizedFunctor`.

    glm::vec3 half_size{1};       ///< From the emitter to each face.
    glm::vec3 direction{0, 0, 1}; ///< Of any length.
    float spread = 0;             ///< Radians, up to pi.

    /// Places a newborn.
    template <Real F> SPARKBONE_DETAIL_INLINE void operator()(BasicParticle<F>& p, BasicBirth<F>& birth) const {
        p.position = half_size * Vec3<F>{birth.random.uniform(-1.0f, 1.0f), birth.random.uniform(-1.0f, 1.0f),
                                         birth.random.uniform(-1.0f, 1.0f)};
        p.velocity = detail::Axis{direction}.in_cone(spread, birth.random);
    }
};

/// From a disc of `radius` across `axis`, within `angle` radians of the axis.
struct FromCone {
    static constexpr bool vectorized = true; ///< It takes lanes; see `VectorizedFunctor`.

    glm::vec3 axis{0, 0, 1}; ///< Of any length.
    float angle = 0.5f;      ///< Radians from the axis to the edge, up to pi.
    float radius = 0;        ///< 0 emits from the tip.

    /// Places a newborn.
    template <Real F> SPARKBONE_DETAIL_INLINE void operator()(BasicParticle<F>& p, BasicBirth<F>& birth) const {
        const detail::Axis frame{axis};
        const F area = birth.random.uniform();
        const F turn = birth.random.uniform();
        p.position = detail::either<F>(
            radius != 0, [&]() SPARKBONE_DETAIL_LAMBDA { return frame.spoke(turn) * (radius * sqrt(area)); },
            []() SPARKBONE_DETAIL_LAMBDA { return Vec3<F>{F{0.0f}}; });
        p.velocity = frame.in_cone(angle, birth.random);
    }
};

/// From a disc across `axis`, or a ring when `inner_radius` is set, evenly by area. Particles head along the axis,
/// leaning outward by `tilt` radians.
struct FromDisc {
    static constexpr bool vectorized = true; ///< It takes lanes; see `VectorizedFunctor`.

    glm::vec3 axis{0, 0, 1}; ///< Of any length.
    float radius = 1;        ///< Round the emitter.
    float inner_radius = 0;  ///< Set it to `radius` for the rim alone.
    float tilt = 0;          ///< Radians; half of pi sends them straight outward.

    /// Places a newborn.
    template <Real F> SPARKBONE_DETAIL_INLINE void operator()(BasicParticle<F>& p, BasicBirth<F>& birth) const {
        const detail::Axis frame{axis};
        const Vec3<F> spoke = frame.spoke(birth.random.uniform());
        p.position = spoke * sqrt(maximum(birth.random.uniform(inner_radius * inner_radius, radius * radius), 0.0f));
        p.velocity = frame.along() * std::cos(tilt) + spoke * std::sin(tilt);
    }
};

/// From a line segment, within `spread` radians of `direction`.
struct FromLine {
    static constexpr bool vectorized = true; ///< It takes lanes; see `VectorizedFunctor`.

    glm::vec3 from{-1, 0, 0};     ///< One end, in the emitter's frame.
    glm::vec3 to{1, 0, 0};        ///< The other.
    glm::vec3 direction{0, 0, 1}; ///< Of any length.
    float spread = 0;             ///< Radians, up to pi.

    /// Places a newborn.
    template <Real F> SPARKBONE_DETAIL_INLINE void operator()(BasicParticle<F>& p, BasicBirth<F>& birth) const {
        p.position = mix(from, to, birth.random.uniform());
        p.velocity = detail::Axis{direction}.in_cone(spread, birth.random);
    }
};

/// From the surface of a triangle mesh, evenly by area and along the face's normal. Cheap to copy.
class FromMesh {
public:
    static constexpr bool vectorized = true; ///< It takes lanes; see `VectorizedFunctor`.

    /// With no mesh it emits like a `FromPoint`.
    FromMesh() = default;

    /// Without indices, every three positions are a triangle.
    static Result<FromMesh> create(std::span<const glm::vec3> positions, std::span<const std::uint32_t> indices = {}) {
        Result<detail::AreaTable> table = detail::AreaTable::create(positions, indices);
        if (!table) return table.error();
        detail::ContentHash hash;
        detail::hash_surface(positions, indices, hash);
        FromMesh shape;
        shape.surface_ = detail::Shared{Surface{std::move(*table), {positions.begin(), positions.end()}, hash.value()}};
        return shape;
    }

    /// Places a newborn.
    template <Real F> SPARKBONE_DETAIL_INLINE void operator()(BasicParticle<F>& p, BasicBirth<F>& birth) const;

private:
    friend detail::Access;

    struct Surface {
        detail::AreaTable table;
        std::vector<glm::vec3> positions;
        std::uint64_t content_id;
    };

    template <detail::AnyArchive A> void visit_state(A& archive) {
        archive.expect_asset(surface_ ? surface_->content_id : 0, "mesh to emit from");
    }

    void find_triangles(std::uint32_t bits, std::size_t, std::uint32_t (&corners)[3]) const;
    /// Only the lanes that are births are searched for.
    void find_triangles(Uints bits, std::size_t count, Uints (&corners)[3]) const;

    detail::Shared<Surface> surface_;
};

/// Random starting values, for after a shape.
struct StartValues {
    static constexpr bool vectorized = true; ///< It takes lanes; see `VectorizedFunctor`.

    Range speed{1};           ///< Multiplies the shape's velocity.
    glm::vec3 velocity{0};    ///< Then added.
    Range lifetime{};         ///< Seconds; zero keeps the system's `life_span`.
    Range size{};             ///< Zero keeps the system's `size`.
    Range rotation{};         ///< Radians.
    Range frame{};            ///< Of the flipbook.
    glm::vec4 color{1};       ///< RGBA, not premultiplied.
    glm::vec4 color_range{0}; ///< A random share of this, from none to all, is added to the colour.

    /// Sets a newborn's values.
    template <Real F> SPARKBONE_DETAIL_INLINE void operator()(BasicParticle<F>& p, BasicBirth<F>& birth) const {
        p.velocity = p.velocity * speed.pick(birth.random) + velocity;
        const F seconds = lifetime.pick(birth.random);
        const F width = size.pick(birth.random);
        detail::when<F>(lifetime.high > 0, [&]() SPARKBONE_DETAIL_LAMBDA { p.lifetime = seconds; }, p.lifetime);
        detail::when<F>(size.high > 0, [&]() SPARKBONE_DETAIL_LAMBDA { p.size = width; }, p.size);
        p.rotation = rotation.pick(birth.random);
        p.frame = frame.pick(birth.random);
        const F share = birth.random.uniform();
        p.color = detail::either<F>(
            color_range == glm::vec4{0}, [&]() SPARKBONE_DETAIL_LAMBDA { return Vec4<F>{color}; },
            [&]() SPARKBONE_DETAIL_LAMBDA { return color + color_range * share; });
    }
};

} // namespace sparkbone

#include <sparkbone/particles/detail/shapes_impl.hpp>
