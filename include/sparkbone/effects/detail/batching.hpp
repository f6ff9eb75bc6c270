#pragma once

#include <sparkbone/core/detail/any_executor.hpp>
#include <sparkbone/effects/detail/batch_plan.hpp>
#include <sparkbone/effects/detail/page_writing.hpp>
#include <sparkbone/effects/detail/strips.hpp>

namespace sparkbone::detail {

/// Fills a draw list. Its batches point into its own arrays, so it can be moved but not copied.
SPARKBONE_DETAIL_ON_DEMAND
class Batcher {
public:
    Batcher(std::size_t materials_per_batch, bool premultiply, std::size_t max_vertices, const Allocator& allocator)
        : planner_(premultiply ? materials_per_batch : 1, allocator), premultiply_(premultiply), visibility_(allocator),
          strips_(max_vertices, allocator), planned_(allocator), pages_(allocator), depths_(allocator),
          words_(allocator), materials_(allocator), sprites_(allocator), meshes_(allocator), vertices_(allocator),
          custom_(allocator), batches_(allocator), lights_(allocator) {}
    Batcher(Batcher&&) = default;
    Batcher& operator=(Batcher&&) = default;

    [[nodiscard]] std::span<const EffectBatch> batches() const { return batches_; }
    [[nodiscard]] std::span<const EffectLight> lights() const { return lights_; }
    [[nodiscard]] std::size_t strips_left_out() const { return strips_.left_out; }

    SPARKBONE_DETAIL_OUT_OF_LINE void fill(const WorldData& world, const EffectView& view, const AnyExecutor& executor,
                                           OffloadedSprites* offloaded = nullptr) {
        batches_.clear();
        lights_.clear();
        const Viewpoint& eye = view.viewpoint;
        if (!is_finite(eye.position + eye.right + eye.up + eye.forward)) return;
        visibility_.find(world, view, offloaded != nullptr ? offloaded->layers() : std::span<const LayerPlan* const>{});
        take_lights(world);
        planner_.plan(visibility_.layers, planned_);
        gather(world);

        Cursor at;
        for (const PlannedBatch& batch : planned_) {
            EffectBatch out{batch.kind, {&materials_[at.materials], batch.materials}};
            PackedVec<4>* const custom = batch.has_custom ? custom_.data() + at.custom : nullptr;
            std::size_t& first = at.items[static_cast<std::size_t>(batch.kind)];
            const auto write_pages_to = [&](void* items) {
                write_pages(world, batch, {nullptr, static_cast<float*>(items), custom, eye, premultiply_}, executor);
            };
            if (batch.kind == BatchKind::gpu_sprites && offloaded != nullptr) {
                out.gpu =
                    offloaded->write(static_cast<std::uint32_t>(batch.first_part), eye, batch.sorted, premultiply_);
                if (out.gpu.sprites != 0) batches_.push_back(out);
            } else if (batch.count > 0) {
                if (batch.kind == BatchKind::sprites) {
                    write_pages_to(&sprites_[first]);
                    out.sprites = {&sprites_[first], batch.count};
                } else if (batch.kind == BatchKind::meshes) {
                    write_pages_to(&meshes_[first]);
                    out.meshes = {&meshes_[first], batch.count};
                    out.mesh = std::get_if<fx::Meshes>(&pages_[batch.first_part].layer->plan->desc->renderer)->mesh;
                } else {
                    write_strips(batch, eye, &vertices_[first], custom, executor);
                    out.vertices = {&vertices_[first], batch.count};
                }
                if (batch.has_custom) out.custom = {custom, batch.count};
                batches_.push_back(out);
            }
            at.pass(batch);
        }
    }

private:
    /// How much of each array the batches so far take.
    struct Cursor {
        std::size_t items[4] = {};
        std::size_t custom = 0;
        std::size_t materials = 0;

        void pass(const PlannedBatch& batch) {
            items[static_cast<std::size_t>(batch.kind)] += batch.count;
            custom += batch.has_custom ? batch.count : 0;
            materials += batch.materials;
        }
    };

    void take_lights(const WorldData& world) {
        for (const SeenLayer& layer : visibility_.layers) {
            const auto* const lights = std::get_if<fx::Lights>(&layer.plan->desc->renderer);
            if (lights == nullptr) continue;
            visibility_.for_each_page(world, layer, [&](const SeenPage& page) {
                for (std::size_t i = 0; i < page.count; ++i) {
                    if (!page.has(i)) continue;
                    const Instance& instance = world.instances[word_at(page.columns, owner_column, i)];
                    const EffectParticle p = particle_at(page.columns, i);
                    const glm::vec4 color = p.color * tint_of(layer, instance);
                    lights_.push_back({PackedVec<3>{instance.frame.transform().point(p.position)},
                                       std::abs(p.size) * instance.frame.size * lights->range,
                                       PackedVec<3>{glm::vec3{color} * glm::clamp(color.w, 0.0f, 1.0f)}, 0});
                }
            });
        }
        std::sort(lights_.begin(), lights_.end(), [](const EffectLight& a, const EffectLight& b) {
            return key_of(a.color.x + a.color.y + a.color.z) < key_of(b.color.x + b.color.y + b.color.z);
        });
        std::erase_if(visibility_.layers, [](const SeenLayer& layer) {
            return std::holds_alternative<fx::Lights>(layer.plan->desc->renderer);
        });
    }

    /// Lists each batch's pages or strips, and makes room for all that they give.
    void gather(const WorldData& world) {
        pages_.clear();
        strips_.clear();
        Cursor total;
        auto layer = visibility_.layers.begin();
        for (std::size_t index = 0; index < planned_.size(); ++index) {
            PlannedBatch& batch = planned_[index];
            const bool of_strips = batch.kind == BatchKind::triangles;
            const std::size_t vertices_before = strips_.vertices;
            batch.first_part = of_strips ? strips_.strips.size() : pages_.size();
            grow_to(materials_, total.materials + batch.materials);
            for (; layer != visibility_.layers.end() && layer->batch == index; ++layer) {
                materials_[total.materials + layer->material] = &layer->look();
                if (batch.kind == BatchKind::gpu_sprites) batch.first_part = layer->gpu_pool;
                else if (of_strips) strips_.add(world, visibility_, *layer);
                else
                    visibility_.for_each_page(world, *layer, [&](SeenPage& page) {
                        page.first = std::exchange(batch.count, batch.count + page.seen);
                        if (!pages_.empty()) pages_.back().next = page.columns;
                        pages_.push_back(page);
                    });
            }
            batch.count += strips_.vertices - vertices_before;
            batch.end_of_parts = of_strips ? strips_.strips.size() : pages_.size();
            total.pass(batch);
        }
        grow_to(sprites_, total.items[static_cast<std::size_t>(BatchKind::sprites)]);
        grow_to(meshes_, total.items[static_cast<std::size_t>(BatchKind::meshes)]);
        grow_to(vertices_, total.items[static_cast<std::size_t>(BatchKind::triangles)]);
        grow_to(custom_, total.custom);
    }

    SortArrays sort_arrays(std::size_t count) {
        const std::size_t stride = round_up(count + PageOutput::ahead + column_padding, words_in_line);
        grow_to(depths_, stride);
        grow_to(words_, 4 * stride);
        const auto array = [&](std::size_t index) { return words_.data() + index * stride; };
        return {count, depths_.data(), array(0), array(1), {array(2), array(3)}};
    }

    void write_pages(const WorldData& world, const PlannedBatch& batch, PageOutput out, const AnyExecutor& executor) {
        const auto for_each_page = [&](const auto& write) {
            executor.for_each(batch.end_of_parts - batch.first_part, 8, [&](std::size_t i) {
                const SeenPage& page = pages_[batch.first_part + i];
                write(page, world.owners(*page.layer->kind, page.columns, page.count));
            });
        };
        if (batch.sorted) {
            const SortArrays arrays = sort_arrays(batch.count);
            for_each_page([&](const SeenPage& page, const Owners& owners) {
                write_page_depths(page, owners, visibility_.depths(), arrays.depths, arrays.ranks);
            });
            sort_farthest_first(arrays);
            out.places = places_in_order(arrays);
            std::fill_n(arrays.spare[0] + batch.count, PageOutput::ahead + column_padding, 0);
        }
        for_each_page([&](const SeenPage& page, const Owners& owners) { write_page(page, owners, out); });
    }

    void write_strips(const PlannedBatch& batch, const Viewpoint& eye, ColorVertex* out, PackedVec<4>* custom,
                      const AnyExecutor& executor) {
        const std::span strips{&strips_.strips[batch.first_part], batch.end_of_parts - batch.first_part};
        const SortArrays arrays = sort_arrays(strips.size());
        for (std::uint32_t i = 0; i < strips.size(); ++i) {
            arrays.depths[i] = strips_.depth_of(strips[i], eye);
            arrays.ranks[i] = arrays.order[i] = i;
        }
        if (batch.sorted) sort_farthest_first(arrays);
        std::size_t next = 0;
        for (const std::uint32_t index : std::span{arrays.order, strips.size()}) {
            Strip& strip = strips[index];
            strip.first_vertex = std::exchange(next, next + 6 * strip.quads);
            if (custom != nullptr) std::fill(custom + strip.first_vertex, custom + next, strip.custom);
        }
        executor.for_each(divide_up(strips.size(), lane_count), 32, [&](std::size_t group) {
            const std::size_t last = minimum((group + 1) * lane_count, strips.size());
            for (std::size_t first = group * lane_count, end = first; first < last; first = end) {
                while (end < last && strips[end].layer == strips[first].layer) ++end;
                strips_.write(strips.subspan(first, end - first), eye, premultiply_, out);
            }
        });
    }

    BatchPlanner<> planner_;
    bool premultiply_;
    Visibility visibility_;
    StripList<> strips_;
    List<PlannedBatch> planned_;
    List<SeenPage> pages_;
    List<float> depths_;
    List<std::uint32_t> words_;
    List<const fx::Material*> materials_;
    List<EffectSprite> sprites_;
    List<MeshInstance> meshes_;
    List<ColorVertex> vertices_;
    List<PackedVec<4>> custom_;
    List<EffectBatch> batches_;
    List<EffectLight> lights_;
};

} // namespace sparkbone::detail
