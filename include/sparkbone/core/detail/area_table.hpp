#pragma once

#include <sparkbone/core/detail/content_hash.hpp>
#include <sparkbone/core/random.hpp>
#include <sparkbone/core/result.hpp>

#include <algorithm>
#include <span>
#include <vector>

namespace sparkbone::detail {

/// A place on a triangle: its three vertices and their weights.
struct SurfacePoint {
    std::uint32_t corners[3];
    glm::vec3 weights;
};

/// The unit normal of a triangle whose corners go counter-clockwise; zero if it has no area.
template <Real F> SPARKBONE_DETAIL_INLINE Vec3<F> face_normal(const Vec3<F>& a, const Vec3<F>& b, const Vec3<F>& c) {
    return normalize_or(cross(normalize_or(b - a, glm::vec3{0}), normalize_or(c - a, glm::vec3{0})), glm::vec3{0});
}

/// Adds a mesh to the identity by which a saved state knows it.
inline void hash_surface(std::span<const glm::vec3> positions, std::span<const std::uint32_t> indices,
                         ContentHash& hash) {
    hash.add_number(positions.size()).add_number(indices.size());
    for (const glm::vec3& position : positions) hash.add_floats({position.x, position.y, position.z});
    hash.add({reinterpret_cast<const std::uint8_t*>(indices.data()), indices.size_bytes()});
}

/// Picks points on a triangle mesh evenly by area.
class AreaTable {
public:
    /// Without indices, every three positions are a triangle.
    SPARKBONE_DETAIL_ON_DEMAND
    static Result<AreaTable> create(std::span<const glm::vec3> positions, std::span<const std::uint32_t> indices) {
        AreaTable table;
        table.indices_.assign(indices.begin(), indices.end());
        if (indices.empty())
            for (std::uint32_t i = 0; i < positions.size(); ++i) table.indices_.push_back(i);
        if (table.indices_.size() % 3 != 0)
            return error("surface: ", table.indices_.size(), " corners are not a whole number of triangles");
        for (const std::uint32_t index : table.indices_) {
            if (index >= positions.size())
                return error("surface: index ", index, " is past the ", positions.size(), " positions");
            if (!is_finite(positions[index])) return error("surface: position ", index, " is not finite");
        }
        double total = 0;
        for (std::size_t i = 0; i < table.indices_.size(); i += 3) {
            const glm::dvec3 a{positions[table.indices_[i]]};
            total += length(cross(glm::dvec3{positions[table.indices_[i + 1]]} - a,
                                  glm::dvec3{positions[table.indices_[i + 2]]} - a)) /
                     2;
            table.running_area_.push_back(total);
        }
        if (total <= 0) return Error{"surface: the mesh has no area"};
        return table;
    }

    SPARKBONE_DETAIL_ON_DEMAND
    [[nodiscard]] SurfacePoint pick(Random& random) const {
        const std::uint32_t* corners = triangle_at(random.bits());
        return {{corners[0], corners[1], corners[2]}, pick_weights(random)};
    }

    /// The three vertices of the triangle that 32 random bits choose.
    SPARKBONE_DETAIL_ON_DEMAND
    [[nodiscard]] const std::uint32_t* triangle_at(std::uint32_t bits) const {
        const double at = running_area_.back() * (bits / 4294967296.0);
        return indices_.data() +
               3 * (std::upper_bound(running_area_.begin(), running_area_.end() - 1, at) - running_area_.begin());
    }

    /// The weights of a triangle's corners for an even choice of point.
    template <Real F> [[nodiscard]] SPARKBONE_DETAIL_INLINE static Vec3<F> pick_weights(BasicRandom<F>& random) {
        const F root = sqrt(random.uniform());
        const F across = random.uniform();
        return {1.0f - root, root * (1.0f - across), root * across};
    }

private:
    std::vector<std::uint32_t> indices_;
    std::vector<double> running_area_;
};

} // namespace sparkbone::detail
