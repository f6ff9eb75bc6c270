#pragma once

#include <sparkbone/core/surface_hit.hpp>
#include <sparkbone/particles/detail/sweeping.hpp>

#include <optional>

// Solids for Collide. Each sweeps a sphere along a segment; one that starts inside is put on the nearest surface.
namespace sparkbone {

/// Everything behind a plane. One with a zero normal is never hit.
struct Plane {
    glm::vec3 normal{0}; ///< Points out of the solid, and may be of any length.
    glm::vec3 point{0};  ///< Any point on the surface.

    /// The first contact of a sphere that moves from `from` to `to`.
    template <Real F>
    [[nodiscard]] SPARKBONE_DETAIL_INLINE Sweep<F> sweep(const Vec3<F>& from, const Vec3<F>& to, F radius) const;
};

/// A ball.
struct Sphere {
    glm::vec3 center{0}; ///< In the space that the particles are in.
    float radius = 1;    ///< In the same units.

    /// The first contact of a sphere that moves from `from` to `to`.
    template <Real F> [[nodiscard]] Sweep<F> sweep(const Vec3<F>& from, const Vec3<F>& to, F margin) const;
};

/// A box, which may be as thin as a sheet. No side counts as thinner than about a millionth of its coordinates.
struct Box {
    glm::vec3 center{0};    ///< In the space that the particles are in.
    glm::vec3 half_size{1}; ///< From the centre to each face.
    /// About its centre.
    glm::quat rotation = detail::no_rotation();

    /// The first contact of a sphere that moves from `from` to `to`.
    template <Real F> [[nodiscard]] Sweep<F> sweep(const Vec3<F>& from, const Vec3<F>& to, F margin) const;
};

/// Everything within `radius` of a segment.
struct Capsule {
    glm::vec3 a{0};   ///< One end of the segment.
    glm::vec3 b{0};   ///< The other.
    float radius = 1; ///< Round the segment, ends included.

    /// The first contact of a sphere that moves from `from` to `to`.
    template <Real F> [[nodiscard]] Sweep<F> sweep(const Vec3<F>& from, const Vec3<F>& to, F margin) const;
};

/// A cylinder with flat ends at `a` and `b`.
struct Cylinder {
    glm::vec3 a{0};       ///< The middle of one end.
    glm::vec3 b{0, 0, 1}; ///< The middle of the other.
    float radius = 1;     ///< Of both ends.

    /// The first contact of a sphere that moves from `from` to `to`.
    template <Real F> [[nodiscard]] Sweep<F> sweep(const Vec3<F>& from, const Vec3<F>& to, F margin) const;
};

/// Your own ray cast: `query(from, to)` returns the first surface along that segment, if there is one.
template <class Query>
concept SegmentQuery = std::is_invocable_r_v<std::optional<SurfaceHit>, const Query&, glm::vec3, glm::vec3>;

/// Collides through a `SegmentQuery`, which is called for one particle at a time. The particle's radius is ignored.
template <SegmentQuery Query> class QueryCollider {
public:
    /// Keeps a copy of the query. With an executor, it is called from several threads at once.
    explicit QueryCollider(Query query) : query_(std::move(query)) {}

    /// The first contact of a sphere that moves from `from` to `to`.
    [[nodiscard]] Sweep<float> sweep(const glm::vec3& from, const glm::vec3& to, float) const;

    /// The same for lanes.
    [[nodiscard]] Sweep<Floats> sweep(const Vec3<Floats>& from, const Vec3<Floats>& to, Floats) const;

private:
    Query query_;
};

} // namespace sparkbone

#include <sparkbone/particles/detail/colliders_impl.hpp>
