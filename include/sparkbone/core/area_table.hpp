#pragma once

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

/// The unit normal of the triangle whose corners are the columns, counter-clockwise; zero if it has no area.
inline glm::vec3 face_normal(const glm::mat3& corners) {
    const glm::vec3 a = normalize_or(corners[1] - corners[0], glm::vec3{0});
    return normalize_or(cross(a, normalize_or(corners[2] - corners[0], glm::vec3{0})), glm::vec3{0});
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
        const double at = running_area_.back() * (random.bits() / 4294967296.0);
        const auto triangle =
            std::upper_bound(running_area_.begin(), running_area_.end() - 1, at) - running_area_.begin();
        const std::uint32_t* corners = indices_.data() + 3 * triangle;
        const float root = std::sqrt(random.uniform());
        const float across = random.uniform();
        return {{corners[0], corners[1], corners[2]}, {1 - root, root * (1 - across), root * across}};
    }

private:
    std::vector<std::uint32_t> indices_;
    std::vector<double> running_area_;
};

} // namespace sparkbone::detail
