#pragma once

#include <sparkbone/effects/detail/visibility.hpp>
#include <sparkbone/particles/detail/depth_sorting.hpp>

// Which layers are drawn together, and in what order.
namespace sparkbone::detail {

struct PlannedBatch {
    BatchKind kind;
    std::int32_t order;
    std::uint32_t materials = 0;
    bool sorted = false;
    bool has_custom = false;
    // Its pages, its strips or its pool on the GPU, and what they give.
    std::size_t first_part = 0;
    std::size_t end_of_parts = 0;
    std::size_t count = 0;
};

inline BatchKind batch_kind_of(const SeenLayer& layer) {
    const fx::Renderer& renderer = layer.plan->desc->renderer;
    if (layer.gpu_pool != no_slot) return BatchKind::gpu_sprites;
    if (std::holds_alternative<fx::Sprites>(renderer)) return BatchKind::sprites;
    return std::holds_alternative<fx::Meshes>(renderer) ? BatchKind::meshes : BatchKind::triangles;
}

/// Shares out the layers. One with the same material as an earlier one joins that batch, unless it would then be drawn
/// before a layer of its own effect that it should follow.
SPARKBONE_DETAIL_ON_DEMAND
class BatchPlanner {
public:
    BatchPlanner(std::size_t most_materials, const Allocator& allocator)
        : most_materials_(most_materials), latest_(allocator), floors_(allocator) {}

    /// Leaves the layers in the order of their batches.
    void plan(std::span<SeenLayer> layers, List<PlannedBatch>& batches) {
        if (most_materials_ > 1) set_stages(layers);
        std::sort(layers.begin(), layers.end(), [](const SeenLayer& a, const SeenLayer& b) {
            const auto key = [](const SeenLayer& it) {
                return std::tuple{it.look().blend != fx::Blend::opaque, it.look().order, it.stage, key_of(it.depth),
                                  it.place};
            };
            return key(a) < key(b);
        });
        batches.clear();
        latest_.assign(2 * layers.size() + 1, nullptr);
        floors_.assign(layers.empty() ? 0 : std::max_element(layers.begin(), layers.end(), by_place)->place + 1, {});
        open_ = no_slot;
        for (SeenLayer& layer : layers) add(layer, batches);
        std::sort(layers.begin(), layers.end(), [](const SeenLayer& a, const SeenLayer& b) {
            return std::pair{a.batch, a.place} < std::pair{b.batch, b.place};
        });
    }

private:
    /// The last batches that a kind has used.
    struct Floor {
        std::uint32_t any = 0;
        std::uint32_t covering = 0;
    };

    static bool by_place(const SeenLayer& a, const SeenLayer& b) { return a.place < b.place; }
    static bool may_share(const SeenLayer& layer) {
        return batch_kind_of(layer) == BatchKind::sprites && layer.look().blend != fx::Blend::opaque;
    }

    /// Sprites that share a batch stay together. A kind's other layers go before them or after, as in its list.
    static void set_stages(std::span<SeenLayer> layers) {
        const Kind* with_sprites = nullptr;
        for (SeenLayer& layer : layers) {
            if (may_share(layer)) with_sprites = layer.kind;
            layer.stage = may_share(layer) ? 1 : (with_sprites == layer.kind ? 2 : 0);
        }
    }

    /// The last layer with the same key, by open addressing.
    const SeenLayer*& latest_like(const SeenLayer& layer) {
        const std::uint64_t key = layer.plan->draw.batch_key;
        auto at = static_cast<std::size_t>(key % latest_.size());
        while (latest_[at] != nullptr && latest_[at]->plan->draw.batch_key != key) at = (at + 1) % latest_.size();
        return latest_[at];
    }

    void add(SeenLayer& layer, List<PlannedBatch>& batches) {
        // Light adds up the same in any order.
        const bool covers = layer.look().blend == fx::Blend::alpha;
        const bool opaque = layer.look().blend == fx::Blend::opaque;
        Floor& floor = floors_[layer.first_of_kind];
        const std::uint32_t least = opaque ? 0 : (covers ? floor.any : floor.covering);
        const SeenLayer* const like = layer.gpu_pool == no_slot ? std::exchange(latest_like(layer), &layer) : nullptr;
        if (like != nullptr && like->batch >= least && like->stage == layer.stage) {
            layer.batch = like->batch;
            layer.material = like->material;
        } else {
            const bool fits = may_share(layer) && open_ != no_slot && open_ >= least &&
                              batches[open_].materials < most_materials_ && batches[open_].order == layer.look().order;
            layer.batch = fits ? open_ : static_cast<std::uint32_t>(batches.size());
            if (!fits) batches.push_back({batch_kind_of(layer), layer.look().order});
            if (may_share(layer)) open_ = layer.batch;
            layer.material = batches[layer.batch].materials++;
        }
        if (!opaque) floor.any = maximum(floor.any, layer.batch);
        if (covers) floor.covering = layer.batch;
        PlannedBatch& batch = batches[layer.batch];
        batch.sorted = batch.sorted || covers;
        batch.has_custom = batch.has_custom || layer.plan->draw.has_custom;
    }

    std::size_t most_materials_;
    List<const SeenLayer*> latest_;
    List<Floor> floors_;
    std::uint32_t open_ = no_slot; // The batch of transparent sprites that is being filled.
};

} // namespace sparkbone::detail
