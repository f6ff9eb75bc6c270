#pragma once

#include <sparkbone/core/transform.hpp>

// What a renderer receives. The layouts are fixed: tightly packed 32-bit values, whatever GLM is configured to do.
namespace sparkbone {

/// A vector of floats with no padding.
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
    PackedVec<4> rows[3]; ///< Byte 0.
    PackedVec<4> color;   ///< Byte 48.

    /// From an affine matrix.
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

/// A colour in four bytes, in this order in memory.
struct PackedColor {
    std::uint8_t r; ///< Red.
    std::uint8_t g; ///< Green.
    std::uint8_t b; ///< Blue.
    std::uint8_t a; ///< Alpha.

    /// Each channel is kept from 0 to 1, and rounded.
    [[nodiscard]] static PackedColor from(const glm::vec4& color) {
        const auto byte = [](float value) {
            return static_cast<std::uint8_t>(value > 0 ? minimum(value, 1.0f) * 255 + 0.5f : 0);
        };
        return {byte(color.x), byte(color.y), byte(color.z), byte(color.w)};
    }
};

/// One corner of an indexed quad, 24 bytes, in world space.
struct PackedVertex {
    PackedVec<3> position; ///< Byte 0.
    PackedVec<2> uv;       ///< Byte 12: (0, 0) is the texture's first row and column.
    PackedColor color;     ///< Byte 20.

    /// For trails and ribbons, which stay lists of triangles.
    [[nodiscard]] static PackedVertex from(const ColorVertex& vertex) {
        return {vertex.position, vertex.uv, PackedColor::from(glm::vec4{vertex.color})};
    }
};

static_assert(sizeof(SpriteInstance) == 56 && sizeof(MeshInstance) == 64 && sizeof(ColorVertex) == 36 &&
              sizeof(PackedVertex) == 24);

/// Where a scene is seen from.
struct Viewpoint {
    glm::vec3 position{0};       ///< Of the eye, in the world.
    glm::vec3 right{1, 0, 0};    ///< A unit vector, like the next two.
    glm::vec3 up{0, 1, 0};       ///< Toward the top of the screen.
    glm::vec3 forward{0, 0, -1}; ///< Into the screen.
    bool orthographic = false;   ///< Everything is then seen along `forward`, wherever the eye is.

    /// From a view matrix that looks down -Z, as OpenGL's and `glm::lookAtRH`'s do. For one that looks down +Z,
    /// negate `forward` afterwards.
    [[nodiscard]] static Viewpoint from_view(const glm::mat4& view) {
        const glm::mat4 camera = detail::safe_inverse(view);
        const auto axis = [&](glm::length_t i) { return normalize_or(glm::vec3{camera[i]}, glm::vec3{0}); };
        return {glm::vec3{camera[3]}, axis(0), axis(1), -axis(2)};
    }
    /// The same, and whether the projection is orthographic. Stretched sprites and trails need to know that.
    [[nodiscard]] static Viewpoint from_view(const glm::mat4& view, const glm::mat4& projection) {
        Viewpoint viewpoint = from_view(view);
        viewpoint.orthographic = projection[0][3] == 0 && projection[1][3] == 0 && projection[2][3] == 0;
        return viewpoint;
    }
};

/// Which way sprites face.
enum class Facing : std::uint8_t {
    camera,   ///< Square to the screen, turned by the particle's rotation.
    velocity, ///< Toward the camera, with the texture's top pointing along the motion.
    plane,    ///< Flat across `normal`, as on the ground.
};

/// How sprites are turned and textured.
struct SpriteStyle {
    Facing facing = Facing::camera; ///< Toward the camera by default.
    float stretch = 0;              ///< With `Facing::velocity`: the seconds of motion added to the length.
    glm::vec3 normal{0, 0, 1};      ///< With `Facing::plane`.
    std::uint32_t columns = 1;      ///< The flipbook's grid, read in rows from the texture's first.
    std::uint32_t rows = 1;         ///< Of the same grid.
};

/// How colours are written.
struct ColorOptions {
    bool premultiply = false; ///< Multiplies RGB by alpha, for blending with (ONE, ONE_MINUS_SRC_ALPHA).
    float glow = 0;           ///< When premultiplied: 0 covers what is behind, 1 only adds light.
};

} // namespace sparkbone

#include <sparkbone/particles/detail/render_data_impl.hpp>
