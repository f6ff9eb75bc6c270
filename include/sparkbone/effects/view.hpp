#pragma once

#include <sparkbone/core/aabb.hpp>
#include <sparkbone/core/fixed_list.hpp>
#include <sparkbone/particles/render_data.hpp>

namespace sparkbone {

/// A camera, as far as culling, detail and sorting need it.
struct EffectView {
    Viewpoint viewpoint{}; ///< Where it is and which way it looks.
    FixedList<glm::vec4, 8>
        planes{};             ///< A point is in view if `dot(plane, {point, 1})` is not negative for any of these.
    float distance_scale = 1; ///< Multiplies distances for `EffectLod`: under 1 for a zoom or for more detail.

    /// From a view matrix that looks down -Z, and any projection. Its four sides cull. Add a plane to cull by distance.
    [[nodiscard]] static EffectView from_camera(const glm::mat4& view, const glm::mat4& projection) {
        const glm::mat4 rows = glm::transpose(projection * view);
        return {Viewpoint::from_view(view, projection),
                {rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1]}};
    }

    /// False only if none of the box is in view.
    [[nodiscard]] bool may_see(const Aabb& box) const {
        if (box.empty()) return false;
        const glm::vec3 center = box.center();
        const glm::vec3 half = box.high - center;
        for (const glm::vec4& plane : planes)
            if (dot(glm::vec3{plane}, center) + dot(abs(glm::vec3{plane}), half) + plane.w < 0) return false;
        return true;
    }
};

} // namespace sparkbone
