#pragma once

#include <sparkbone/effects/batch.hpp>
#include <sparkbone/effects/detail/world_data.hpp>

// What one view sees of a world.
namespace sparkbone::detail {

/// A layer that has something in view.
struct SeenLayer {
    const Kind* kind;
    const LayerPlan* plan;
    std::uint32_t groups;             // A bit for each group with an instance in view.
    std::uint32_t mixed_groups;       // The same for those with an instance out of view.
    float depth;                      // Of its kind's instances.
    std::uint32_t place;              // In the world's order, which decides between equals.
    std::uint32_t first_of_kind;      // The place of its kind's first.
    bool tinted;                      // Whether any of those has a tint.
    int stage = 0;                    // Before, among or after its kind's sprites.
    std::uint32_t gpu_pool = no_slot; // If set, it stands for those of its particles that lie there.
    std::uint32_t batch = 0;
    std::uint32_t material = 0; // In that batch.

    [[nodiscard]] const fx::Material& look() const { return plan->desc->material; }
};

/// A page of one, and which of its particles are in view.
struct SeenPage {
    const SeenLayer* layer;
    ConstColumns columns;
    std::size_t count;
    std::size_t first = 0; // Among the particles of its batch that are in view.
    std::size_t seen = 0;
    ConstColumns next = columns;
    std::uint8_t bits[page_capacity / 8] = {}; // Filled in only if some are not.

    [[nodiscard]] SPARKBONE_DETAIL_INLINE unsigned lanes_at(std::size_t offset) const {
        return (seen == count ? ~0U : static_cast<unsigned>(bits[offset / 8] >> offset % 8)) &
               live_lanes(count - offset);
    }
    [[nodiscard]] bool has(std::size_t index) const { return (lanes_at(index) & 1U) != 0; }
};

class Visibility {
public:
    explicit Visibility(const Allocator& allocator) : layers(allocator), in_view_(allocator), depths_(allocator) {}

    SPARKBONE_DETAIL_ON_DEMAND
    void find(const WorldData& world, const EffectView& view, std::span<const LayerPlan* const> on_gpu) {
        in_view_.resize(world.instances.size());
        depths_.resize(world.instances.size());
        layers.clear();
        reference_.reset();
        for (const std::uint32_t index : world.active) add(world, view, world.kinds[index], on_gpu);
    }

    [[nodiscard]] bool in_view(std::uint32_t slot) const { return in_view_[slot] != 0; }
    /// For each instance in view, the plane that gives the depth of a point in its frame.
    [[nodiscard]] const PackedVec<4>* depths() const { return depths_.data(); }

    /// Calls `visit(page)` for each of a layer's pages with anything in view.
    template <std::invocable<SeenPage&> Visit>
    void for_each_page(const WorldData& world, const SeenLayer& layer, Visit visit) const {
        for (std::uint8_t group = 0; group < waking_group; ++group) {
            if ((layer.groups >> group & 1U) == 0) continue;
            const PageLayout& layout = layer.plan->layout;
            world.pages.for_each_page(layer.kind->pool(layer.plan->index, group), layout,
                                      [&](std::uint32_t index, std::size_t count) {
                                          SeenPage page{&layer, world.pages.columns(index, layout), count, 0, count};
                                          if ((layer.mixed_groups >> group & 1U) != 0) sift(page);
                                          if (page.seen > 0) visit(page);
                                      });
        }
    }

    List<SeenLayer> layers;

private:
    void sift(SeenPage& page) const {
        page.seen = 0;
        for (std::size_t first = 0; first < page.count; first += 8) {
            unsigned bits = 0;
            for (std::size_t i = 0; i < 8; ++i)
                bits |= unsigned{in_view_[word_at(page.columns, owner_column, first + i)]} << i;
            bits &= (1U << minimum<std::size_t>(page.count - first, 8)) - 1;
            page.bits[first / 8] = static_cast<std::uint8_t>(bits);
            page.seen += static_cast<std::size_t>(std::popcount(bits));
        }
    }

    void add(const WorldData& world, const EffectView& view, const Kind& kind,
             std::span<const LayerPlan* const> on_gpu) {
        std::uint32_t groups = 0;
        std::uint32_t mixed = kind.groups_with_killed;
        bool tinted = false;
        double depth = 0;
        double count = 0;
        for (const std::uint32_t slot : kind.slot_of_row) {
            const Instance& instance = world.instances[slot];
            const bool seen = world.alive(slot) && view.may_see(instance.box());
            in_view_[slot] = seen ? 1 : 0;
            if (!world.alive(slot) || (!seen && instance.particles == 0)) continue;
            (seen ? groups : mixed) |= 1U << world.marks[slot];
            if (!seen) continue;
            const Transform frame = instance.frame.transform();
            const Viewpoint& eye = view.viewpoint;
            if (!reference_) reference_ = frame.translation;
            depths_[slot] = PackedVec<4>{glm::vec4{frame.scale * (glm::conjugate(frame.rotation) * eye.forward),
                                                   dot(frame.translation - *reference_, eye.forward)}};
            depth += dot(instance.box().center() - eye.position, eye.forward);
            tinted = tinted || instance.tint != PackedVec<4>{1};
            ++count;
        }
        if (groups == 0) return;
        const auto first = static_cast<std::uint32_t>(layers.size());
        for (const LayerPlan& layer : kind.plan->layers) {
            bool any = kind.trails[layer.index].size() > 0;
            for (std::uint8_t group = 0; group < waking_group; ++group)
                any = any || ((groups >> group & 1U) != 0 && kind.pool(layer.index, group).size > 0);
            if (std::holds_alternative<fx::Hidden>(layer.desc->renderer)) continue;
            const auto add_part = [&](std::uint32_t gpu_pool) {
                layers.push_back({&kind, &layer, groups, mixed,
                                  static_cast<float>(depth / count) - layer.desc->material.depth_bias,
                                  static_cast<std::uint32_t>(layers.size()), first, tinted, 0, gpu_pool});
            };
            for (std::uint32_t pool = 0; pool < on_gpu.size(); ++pool)
                if (on_gpu[pool] == &layer) add_part(pool);
            if (any) add_part(no_slot);
        }
    }

    List<std::uint8_t> in_view_;
    List<PackedVec<4>> depths_;
    std::optional<glm::vec3>
        reference_; // Depths count from an instance, since from a distant eye many would round alike.
};

/// What multiplies the colours of a layer's particles in one instance.
inline glm::vec4 tint_of(const SeenLayer& layer, const Instance& instance) {
    const PackedVec<4>* const parameters = layer.kind->parameters_of(instance.row);
    const DrawPlan& draw = layer.plan->draw;
    return glm::vec4{instance.tint} * draw.color.of(parameters) *
           glm::vec4{glm::vec3{draw.intensity.of(parameters)}, 1};
}

inline ColorOptions color_options(const SeenLayer& layer, bool premultiply) {
    return {premultiply, layer.look().blend == fx::Blend::additive ? 1.0f : 0.0f};
}

} // namespace sparkbone::detail
