#pragma once

#include <sparkbone/effects/detail/visibility.hpp>
#include <sparkbone/particles/detail/depth_sorting.hpp>

// Which layers are drawn together, and in what order.
namespace sparkbone::detail {

struct PlannedBatch {
    BatchKind kind;
    const SeenLayer* first; // Only while the layers are being shared out.
    std::uint32_t materials = 0;
    bool sorted = false;
    bool has_custom = false;
    // Its pages or strips, and what they give.
    std::size_t first_part = 0;
    std::size_t end_of_parts = 0;
    std::size_t count = 0;
};

inline BatchKind batch_kind_of(const SeenLayer& layer) {
    const fx::Renderer& renderer = layer.plan->desc->renderer;
    if (std::holds_alternative<fx::Sprites>(renderer)) return BatchKind::sprites;
    return std::holds_alternative<fx::Meshes>(renderer) ? BatchKind::meshes : BatchKind::triangles;
}

/// Puts the layers in the order of their batches. A batch is drawn where its farthest layer would be. `lookup` is
/// scratch.
inline void plan_batches(std::span<SeenLayer> layers, std::size_t most_materials, List<PlannedBatch>& batches,
                         List<std::uint32_t>& lookup) {
    const auto is_opaque = [](const SeenLayer& layer) { return layer.look().blend == fx::Blend::opaque; };
    std::sort(layers.begin(), layers.end(), [&](const SeenLayer& a, const SeenLayer& b) {
        const auto key = [&](const SeenLayer& it) {
            return std::tuple{!is_opaque(it), it.look().order, key_of(it.depth), it.place};
        };
        return key(a) < key(b);
    });
    batches.clear();
    // The first layer with each key, by open addressing.
    lookup.assign(2 * layers.size() + 1, no_index);
    std::uint32_t open = no_index; // The batch of transparent sprites that is being filled.
    for (std::uint32_t i = 0; i < layers.size(); ++i) {
        SeenLayer& layer = layers[i];
        const std::uint64_t key = layer.plan->draw.batch_key;
        auto at = static_cast<std::size_t>(key % lookup.size());
        while (lookup[at] != no_index && layers[lookup[at]].plan->draw.batch_key != key) at = (at + 1) % lookup.size();
        if (lookup[at] != no_index) {
            layer.batch = layers[lookup[at]].batch;
            layer.material = layers[lookup[at]].material;
        } else {
            lookup[at] = i;
            const bool shares = batch_kind_of(layer) == BatchKind::sprites && !is_opaque(layer);
            const bool fits = shares && open != no_index && batches[open].materials < most_materials &&
                              batches[open].first->look().order == layer.look().order;
            layer.batch = fits ? open : static_cast<std::uint32_t>(batches.size());
            if (!fits) batches.push_back({batch_kind_of(layer), &layer});
            if (shares) open = layer.batch;
            layer.material = batches[layer.batch].materials++;
        }
        PlannedBatch& batch = batches[layer.batch];
        // Light adds up the same in any order.
        batch.sorted = batch.sorted || layer.look().blend == fx::Blend::alpha;
        batch.has_custom = batch.has_custom || layer.plan->draw.has_custom;
    }
    std::sort(layers.begin(), layers.end(), [](const SeenLayer& a, const SeenLayer& b) {
        return std::pair{a.batch, a.place} < std::pair{b.batch, b.place};
    });
}

} // namespace sparkbone::detail
