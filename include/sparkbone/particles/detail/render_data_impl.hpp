#pragma once

#include <sparkbone/particles/render_data.hpp>

// The workings of render_data.hpp, which includes this at its end.
namespace sparkbone::detail {

inline PackedVec<4> output_color(const glm::vec4& color, const ColorOptions& options) {
    if (!options.premultiply) return PackedVec<4>{color};
    return {color.x * color.w, color.y * color.w, color.z * color.w, color.w * (1 - options.glow)};
}

/// The directions that an unrotated sprite spans, and its flipbook's grid.
struct SpriteAxes {
    glm::vec3 right;
    glm::vec3 up;
    glm::vec2 grid;

    SpriteAxes(const SpriteStyle& style, const Viewpoint& view)
        : right(view.right), up(view.up),
          grid(static_cast<float>(maximum(style.columns, 1U)), static_cast<float>(maximum(style.rows, 1U))) {
        if (style.facing != Facing::plane) return;
        const glm::vec3 normal = normalize_or(style.normal, {0, 0, 1});
        right = perpendicular(normal);
        up = cross(normal, right);
    }
};

} // namespace sparkbone::detail
