#pragma once

#include <sparkbone/effects/batch.hpp>
#include <sparkbone/particles/detail/sprite_quads.hpp>

namespace sparkbone::detail {
inline namespace SPARKBONE_DETAIL_ISA {

/// Up to `lane_count` sprites, each with the grid of its own material.
SPARKBONE_DETAIL_INLINE void expand_lanes(const EffectSprite* sprites, std::size_t count,
                                          std::span<const fx::Material* const> materials, PackedVertex* out) {
    const Vec4<Floats> place = lanes_at(sprites, count, 0);
    const Vec4<Floats> right = lanes_at(sprites, count, 4);
    const Vec4<Floats> up = lanes_at(sprites, count, 8);
    std::uint32_t chosen[lane_count];
    to_uint(select(up.w > 0.0f, minimum(up.w, 1e6f), 0.0f)).store(chosen);
    const auto cells = [&](std::uint32_t fx::Material::* side) SPARKBONE_DETAIL_LAMBDA {
        return maximum(make_lanes([&](std::size_t lane) SPARKBONE_DETAIL_LAMBDA {
                           return static_cast<float>(
                               materials[minimum<std::size_t>(chosen[lane], materials.size() - 1)]->*side);
                       }),
                       1.0f);
    };
    const glm::vec<2, Floats> grid{cells(&fx::Material::columns), cells(&fx::Material::rows)};
    write_quads_of(
        SpriteQuads{{place.x, place.y, place.z}, {right.x, right.y, right.z}, {up.x, up.y, up.z}, place.w, grid},
        sprites, count, out);
}

SPARKBONE_DETAIL_KERNEL void expand_batch(std::span<const EffectSprite> sprites,
                                          std::span<const fx::Material* const> materials, PackedVertex* out) {
    std::size_t first = 0;
    for (; first + lane_count <= sprites.size(); first += lane_count)
        expand_lanes(&sprites[first], lane_count, materials, out + 4 * first);
    if (first < sprites.size()) expand_lanes(&sprites[first], sprites.size() - first, materials, out + 4 * first);
}

} // namespace SPARKBONE_DETAIL_ISA
} // namespace sparkbone::detail
