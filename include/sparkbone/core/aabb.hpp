#pragma once

#include <sparkbone/core/transform.hpp>

namespace sparkbone {

/// An axis-aligned box. It starts empty.
struct Aabb {
    glm::vec3 low{endless};   ///< The corner with the least coordinates.
    glm::vec3 high{-endless}; ///< The corner with the greatest.

    /// Whether nothing has been added.
    [[nodiscard]] bool empty() const { return low.x > high.x; }
    /// Half way between the corners.
    [[nodiscard]] glm::vec3 center() const { return (low + high) * 0.5f; }
    /// Its full width along each axis; zero when it is empty.
    [[nodiscard]] glm::vec3 size() const { return empty() ? glm::vec3{0} : high - low; }
    /// A point on its surface counts as inside.
    [[nodiscard]] bool contains(const glm::vec3& point) const {
        return glm::all(glm::lessThanEqual(low, point)) && glm::all(glm::lessThanEqual(point, high));
    }

    /// Grows to hold a sphere.
    void add(const glm::vec3& point, float radius = 0) { add(Aabb{point - radius, point + radius}); }
    /// Grows to hold another box.
    void add(const Aabb& other) {
        low = (glm::min)(low, other.low);
        high = (glm::max)(high, other.high);
    }

    /// The box around this one after an affine transform.
    [[nodiscard]] Aabb transformed(const glm::mat4& matrix) const {
        if (empty()) return {};
        const glm::vec3 middle = detail::transform_point(matrix, center());
        const glm::vec3 half = size() * 0.5f;
        const glm::vec3 reach{abs(matrix[0]) * half.x + abs(matrix[1]) * half.y + abs(matrix[2]) * half.z};
        return {middle - reach, middle + reach};
    }
};

} // namespace sparkbone
