#pragma once

#include <sparkbone/effects/renderers.hpp>
#include <sparkbone/particles/render_data.hpp>

#include <span>

// What a renderer receives from a world. The layouts are fixed: tightly packed 32-bit values, in world space.
namespace sparkbone {

/// One sprite, 64 bytes, already turned: its corners are `position` plus or minus `right` and `up`.
struct EffectSprite {
    PackedVec<3> position; ///< Byte 0: its middle.
    float frame;           ///< Byte 12: of the flipbook; the fraction is the way to the next.
    PackedVec<3> right;    ///< Byte 16: from the middle to the texture's last column.
    float soft;            ///< Byte 28: the distance over which it fades in front of the scene, or 0.
    PackedVec<3> up;       ///< Byte 32: from the middle to the texture's first row.
    float material;        ///< Byte 44: a whole number, which is its index in the batch's `materials`.
    PackedVec<4> color;    ///< Byte 48: RGBA.
};

/// One point light, 32 bytes.
struct EffectLight {
    PackedVec<3> position; ///< Byte 0.
    float range;           ///< Byte 12: it lights nothing farther away.
    PackedVec<3> color;    ///< Byte 16: with its alpha and intensity multiplied in.
    float spare;           ///< Byte 28: zero.
};

static_assert(sizeof(EffectSprite) == 64 && sizeof(EffectLight) == 32);

/// What a batch holds.
enum class BatchKind : std::uint8_t {
    sprites,     ///< In `sprites`.
    triangles,   ///< In `vertices`, from trails, ribbons and beams; `u` runs along a strip.
    meshes,      ///< In `meshes`.
    gpu_sprites, ///< In `gpu`. Only a list that `gl::GpuLayers` fills has these.
};

/// Sprites that lie on the GPU, by the names of their buffers there.
struct GpuSprites {
    static constexpr std::size_t stride = 80; ///< The bytes of an `EffectSprite` and its four custom floats.

    std::uint32_t sprites = 0;   ///< In the order to draw them.
    std::uint32_t arguments = 0; ///< It starts with those of an indirect draw: 4 vertices, the instances, 0 and 0.
};

/// One draw. Colours have their material's colour and intensity and their instance's tint in them. Unless the list was
/// told otherwise they are premultiplied, with an alpha of 0 where they are additive, so one blend function serves all.
struct EffectBatch {
    BatchKind kind = BatchKind::sprites;              ///< Which of the spans is filled.
    std::span<const fx::Material* const> materials{}; ///< One, unless the list was allowed more for sprites.
    std::string_view mesh{};                          ///< The mesh's name, for `BatchKind::meshes`.
    std::span<const EffectSprite> sprites{};          ///< In the order to draw them.
    std::span<const ColorVertex> vertices{};          ///< Three for each triangle.
    std::span<const MeshInstance> meshes{};           ///< In the order to draw them.
    std::span<const PackedVec<4>>
        custom{};     ///< Four floats for each sprite, vertex or mesh; empty if no layer sets any.
    GpuSprites gpu{}; ///< For `BatchKind::gpu_sprites`.

    /// Its first material, which is usually its only one.
    [[nodiscard]] const fx::Material& material() const { return *materials.front(); }
};

} // namespace sparkbone
