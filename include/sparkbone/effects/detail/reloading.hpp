#pragma once

#include <sparkbone/effects/detail/world_data.hpp>

namespace sparkbone::detail {

/// The layer of the same name. Failing that, a layer that has no name, or has been renamed, goes by its place.
inline const LayerPlan* heir_of(const EffectPlan& from, const LayerPlan& layer, const EffectPlan& to) {
    const std::vector<EffectLayer>& old = from.desc.layers;
    const std::vector<EffectLayer>& layers = to.desc.layers;
    const std::size_t named = layer.desc->name.empty() ? layers.size() : index_by_name(layers, layer.desc->name);
    if (named < layers.size()) return &to.layers[named];
    if (layer.index >= layers.size()) return nullptr;
    const std::string& name = layers[layer.index].name;
    const bool taken = !name.empty() && index_by_name(old, name) < old.size();
    return taken || name.empty() != layer.desc->name.empty() || (!name.empty() && old.size() != layers.size())
               ? nullptr
               : &to.layers[layer.index];
}

/// Moves all instances of one kind, none of them killed, into another.
SPARKBONE_DETAIL_ON_DEMAND
class Reloader {
public:
    Reloader(WorldData& world, std::uint32_t from, std::uint32_t to)
        : world_(world), from_(world.kinds[from]), to_(world.kinds[to]), to_index_(to) {}

    void run() {
        for (const LayerPlan& layer : from_.plan->layers) {
            heirs_.push_back(heir_of(*from_.plan, layer, *to_.plan));
            move_particles(layer, heirs_.back());
        }
        for (const std::uint32_t slot : from_.slot_of_row) move_row(slot);
        std::erase_if(world_.active, [&](std::uint32_t index) { return &world_.kinds[index] == &from_; });
        from_ = Kind{world_.allocator()};
    }

private:
    /// Returns each trail's new index.
    std::vector<std::uint32_t> move_trails(const LayerPlan& layer, const LayerPlan* heir) {
        TrailArena& arena = from_.trails[layer.index];
        std::vector<std::uint32_t> places(arena.size(), no_slot);
        for (std::uint32_t i = 0; i < arena.size(); ++i) {
            const LayerTrail trail = arena[i];
            if (trail.owner == no_slot) continue;
            const std::span<const TrailPoint> points = arena.points(i);
            world_.end_trail(arena, i);
            if (heir == nullptr || heir->trails() == nullptr || heir->trails_in_world() != layer.trails_in_world())
                continue;
            TrailArena& next = to_.trails[heir->index];
            places[i] = world_.start_trail(next, trail.owner);
            if (places[i] == no_slot) continue;
            next[places[i]] = trail;
            next[places[i]].count = minimum(trail.count, heir->trails()->points);
            std::copy_n(points.begin(), next[places[i]].count, next.points(places[i]).begin());
        }
        return places;
    }

    void move_particles(const LayerPlan& layer, const LayerPlan* heir) {
        const std::vector<std::uint32_t> trails = move_trails(layer, heir);
        for (std::uint8_t group = 0; group < waking_group; ++group) {
            PagedPool& pool = from_.pool(layer.index, group);
            world_.pages.for_each_page(pool, layer.layout, [&](std::uint32_t page, std::size_t count) {
                const Columns columns = world_.pages.columns(page, layer.layout);
                for (std::size_t i = count; i-- > 0;) {
                    if (heir == nullptr) {
                        world_.count_death(from_, layer, columns, i);
                    } else {
                        const std::uint32_t trail =
                            layer.trails() != nullptr ? word_at(columns, trail_column, i) : no_slot;
                        float values[trail_column + 1];
                        copy_particle(columns, i, {values, 1}, 0, trail_column);
                        if (layer.sets_size && !heir->sets_size) values[size_column] = values[start_size_column];
                        if (layer.sets_color && !heir->sets_color)
                            std::copy_n(values + start_color_column, 4, values + color_column);
                        set_word({values, 1}, trail_column, 0, trail != no_slot ? trails[trail] : no_slot);
                        world_.pages.append(to_.pool(heir->index, group), heir->layout, {values, 1}, 0, 1);
                    }
                    world_.pages.remove(pool, layer.layout, page, i);
                }
            });
        }
    }

    /// What a game has not changed follows the new asset.
    void move_row(std::uint32_t slot) {
        Instance& instance = world_.instances[slot];
        const std::uint32_t row = instance.row;
        world_.join(slot, to_index_);
        for (std::size_t i = 0; i < heirs_.size(); ++i)
            if (heirs_[i] != nullptr) to_.state(instance.row, heirs_[i]->index) = from_.state(row, i);
        const EffectAssetDesc& old = from_.plan->desc;
        const EffectAssetDesc& desc = to_.plan->desc;
        for (std::size_t i = 0; i < old.parameters.size(); ++i) {
            const PackedVec<4>& value = from_.parameters_of(row)[i];
            if (value == from_.plan->defaults[i]) continue;
            const std::size_t same = index_by_name(desc.parameters, name_of(old.parameters[i]));
            if (same < desc.parameters.size() && desc.parameters[same].index() == old.parameters[i].index())
                to_.parameters_of(instance.row)[same] = value;
        }
        instance.stirred = true;
        if (instance.priority != old.priority) return;
        world_.by_priority[old.priority] -= instance.particles;
        world_.by_priority[desc.priority] += instance.particles;
        instance.priority = static_cast<std::uint8_t>(desc.priority);
    }

    WorldData& world_;
    Kind& from_;
    Kind& to_;
    std::uint32_t to_index_;
    std::vector<const LayerPlan*> heirs_;
};

} // namespace sparkbone::detail
