#pragma once

#include <sparkbone/core/transform.hpp>

// What a renderer receives. The layouts are fixed: tightly packed 32-bit values, whatever GLM is configured to do.
namespace sparkbone {

template <glm::length_t L> using PackedVec = glm::vec<L, float, glm::packed_highp>;

/// One sprite, 56 bytes, in world space.
struct SpriteInstance {
    PackedVec<3> position; ///< Byte 0.
    float size;            ///< Byte 12: full width.
    PackedVec<4> color;    ///< Byte 16: RGBA.
    PackedVec<3> velocity; ///< Byte 32.
    float rotation;        ///< Byte 44: radians, counter-clockwise.
    float frame;           ///< Byte 48: flipbook frame.
    std::uint32_t id;      ///< Byte 52.
};

/// One mesh, 64 bytes: the three rows of its world matrix, then RGBA.
struct MeshInstance {
    PackedVec<4> rows[3];
    PackedVec<4> color;

    [[nodiscard]] static MeshInstance from(const glm::mat4& world, const glm::vec4& color = glm::vec4{1}) {
        const glm::mat4 flipped = glm::transpose(world);
        return {{PackedVec<4>{flipped[0]}, PackedVec<4>{flipped[1]}, PackedVec<4>{flipped[2]}}, PackedVec<4>{color}};
    }
};

/// One corner in a list of triangles, 36 bytes, in world space.
struct ColorVertex {
    PackedVec<3> position; ///< Byte 0.
    PackedVec<2> uv;       ///< Byte 12: (0, 0) is the texture's first row and column.
    PackedVec<4> color;    ///< Byte 20: RGBA.
};

static_assert(sizeof(SpriteInstance) == 56 && sizeof(MeshInstance) == 64 && sizeof(ColorVertex) == 36);

/// Where a scene is seen from.
struct Viewpoint {
    glm::vec3 position{0};
    glm::vec3 right{1, 0, 0};
    glm::vec3 up{0, 1, 0};
    glm::vec3 forward{0, 0, -1};

    /// From a view matrix that looks down -Z, as OpenGL's and `glm::lookAtRH`'s do. For one that looks down +Z,
    /// negate `forward` afterwards.
    [[nodiscard]] static Viewpoint from_view(const glm::mat4& view) {
        const glm::mat4 camera = detail::safe_inverse(view);
        const auto axis = [&](glm::length_t i) { return normalize_or(glm::vec3{camera[i]}, glm::vec3{0}); };
        return {glm::vec3{camera[3]}, axis(0), axis(1), -axis(2)};
    }
};

enum class Facing : std::uint8_t {
    camera,   ///< Square to the screen, turned by the particle's rotation.
    velocity, ///< Toward the camera, with the texture's top pointing along the motion.
    plane,    ///< Flat across `normal`, as on the ground.
};

/// How sprites are turned and textured.
struct SpriteStyle {
    Facing facing = Facing::camera;
    float stretch = 0;         ///< With `Facing::velocity`: the seconds of motion added to the length.
    glm::vec3 normal{0, 0, 1}; ///< With `Facing::plane`.
    std::uint32_t columns = 1; ///< The flipbook's grid, read in rows from the texture's first.
    std::uint32_t rows = 1;
};

/// How colours are written.
struct ColorOptions {
    bool premultiply = false; ///< Multiplies RGB by alpha, for blending with (ONE, ONE_MINUS_SRC_ALPHA).
    float glow = 0;           ///< When premultiplied: 0 covers what is behind, 1 only adds light.
};

namespace detail {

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

/// Two triangles from corners given in order round the quad.
inline void write_quad(ColorVertex* out, const ColorVertex& a, const ColorVertex& b, const ColorVertex& c,
                       const ColorVertex& d) {
    out[0] = out[3] = a;
    out[1] = b;
    out[2] = out[4] = c;
    out[5] = d;
}

} // namespace detail
} // namespace sparkbone
