#pragma once

#include <sparkbone/effects/batch.hpp>
#include <sparkbone/effects/detail/batch_quads.hpp>
#include <sparkbone/particles/output.hpp>

namespace sparkbone {

/// Expands a batch's sprites to four vertices each, as far as `out` has room, and returns the number of vertices. Each
/// shows the whole frame that it is in, with no soft edge. See `write_quad_indices`.
inline std::size_t write_indexed_quads(const EffectBatch& batch, std::span<PackedVertex> out) {
    const std::size_t count = batch.materials.empty() ? 0 : minimum(batch.sprites.size(), out.size() / 4);
    detail::expand_batch(batch.sprites.first(count), batch.materials, out.data());
    return 4 * count;
}

} // namespace sparkbone
