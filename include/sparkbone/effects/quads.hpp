#pragma once

#include <sparkbone/effects/batch.hpp>
#include <sparkbone/particles/output.hpp>

namespace sparkbone {

/// Expands a batch's sprites to four vertices each, as far as `out` has room, and returns the number of vertices. Each
/// shows the whole frame that it is in, with no soft edge. See `write_quad_indices`.
inline std::size_t write_indexed_quads(const EffectBatch& batch, std::span<PackedVertex> out) {
    const std::size_t count = batch.materials.empty() ? 0 : minimum(batch.sprites.size(), out.size() / 4);
    for (std::size_t i = 0; i < count; ++i) {
        const EffectSprite& sprite = batch.sprites[i];
        const fx::Material& material =
            *batch.materials[minimum(static_cast<std::size_t>(minimum(detail::non_negative(sprite.material), 1e6f)),
                                     batch.materials.size() - 1)];
        const glm::vec2 grid{maximum(material.columns, 1U), maximum(material.rows, 1U)};
        const auto [column, row] = detail::cell_of_frame(sprite.frame, grid);
        const glm::vec2 cell{column, row};
        const PackedVec<2> low{cell / grid};
        const PackedVec<2> high{(cell + 1.0f) / grid};
        const PackedColor color = PackedColor::from(glm::vec4{sprite.color});
        out[4 * i] = {sprite.position - sprite.up - sprite.right, {low.x, high.y}, color};
        out[4 * i + 1] = {sprite.position - sprite.up + sprite.right, high, color};
        out[4 * i + 2] = {sprite.position + sprite.up + sprite.right, {high.x, low.y}, color};
        out[4 * i + 3] = {sprite.position + sprite.up - sprite.right, low, color};
    }
    return 4 * count;
}

} // namespace sparkbone
