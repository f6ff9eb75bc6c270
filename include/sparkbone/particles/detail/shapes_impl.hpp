#pragma once

#include <sparkbone/particles/shapes.hpp>

// The workings of shapes.hpp, which includes this at its end.
namespace sparkbone {

template <Real F> SPARKBONE_DETAIL_INLINE void FromMesh::operator()(BasicParticle<F>& p, BasicBirth<F>& birth) const {
    static_assert(!detail::tracing<F>,
                  "FromMesh searches its mesh on the CPU: give it to sparkbone::chain as a stage of its own");
    if (!surface_) {
        FromPoint{}(p, birth);
        return;
    }
    UintOf<F> corners[3];
    find_triangles(birth.random.bits(), birth.count, corners);
    const Vec3<F> a = gather(surface_->positions, corners[0]);
    const Vec3<F> b = gather(surface_->positions, corners[1]);
    const Vec3<F> c = gather(surface_->positions, corners[2]);
    const Vec3<F> weights = detail::AreaTable::pick_weights(birth.random);
    p.position = a * weights.x + b * weights.y + c * weights.z;
    p.velocity = detail::face_normal(a, b, c);
}

inline void FromMesh::find_triangles(std::uint32_t bits, std::size_t, std::uint32_t (&corners)[3]) const {
    std::copy_n(surface_->table.triangle_at(bits), 3, corners);
}

inline void FromMesh::find_triangles(Uints bits, std::size_t count, Uints (&corners)[3]) const {
    std::uint32_t found[3][lane_count] = {};
    for (std::size_t lane = 0; lane < minimum(count, lane_count); ++lane) {
        const std::uint32_t* triangle = surface_->table.triangle_at(bits[lane]);
        for (std::size_t i = 0; i < 3; ++i) found[i][lane] = triangle[i];
    }
    for (std::size_t i = 0; i < 3; ++i) corners[i] = Uints::load(found[i]);
}

} // namespace sparkbone
