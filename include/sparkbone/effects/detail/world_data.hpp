#pragma once

#include <sparkbone/effects/detail/kind.hpp>
#include <sparkbone/effects/detail/offload.hpp>
#include <sparkbone/effects/view.hpp>

#include <algorithm>

namespace sparkbone::detail {

inline constexpr std::size_t most_instances = std::size_t{1} << 24U;

/// All that a world holds, and the bookkeeping that keeps its counts true.
struct WorldData {
    EffectWorldDesc desc;
    List<Instance> instances;
    List<std::uint8_t> marks;       // For each slot: its group, or another mark.
    List<std::uint32_t> free_slots; // A heap. The lowest is always taken, so that a restored world takes the same.
    List<Kind> kinds;
    List<std::uint32_t> active; // The kinds that have instances.
    PageStore pages;
    AnyQuery query;
    FixedList<EffectView, 8> views;
    glm::vec3 shifted{0};
    double time = 0;
    double lags[waking_group] = {}; // The seconds by which each group is behind.
    std::uint32_t steps = 0;
    std::uint32_t spawns = 0;
    EffectWorldStats stats;
    std::size_t by_priority[priority_count] = {};
    std::size_t trail_points = 0;
    StepScratch scratch;

    WorldData(const EffectWorldDesc& wanted, const Allocator& allocator)
        : desc(within_limits(wanted)), instances(desc.max_instances, allocator),
          marks(desc.max_instances, vacant_mark, allocator), free_slots(allocator), kinds(allocator), active(allocator),
          pages(divide_up(desc.max_particles, page_capacity) + 2, allocator), scratch(allocator) {
        free_slots.reserve(desc.max_instances);
        list_free_slots();
        scratch.fit(desc.max_instances);
    }

    [[nodiscard]] Allocator allocator() const { return marks.get_allocator().memory; }
    [[nodiscard]] bool alive(std::uint32_t slot) const { return marks[slot] < killed_mark; }
    [[nodiscard]] const Instance* find(EffectHandle handle) const {
        const bool there = handle.slot < marks.size() && alive(handle.slot);
        return there && instances[handle.slot].generation == handle.generation ? &instances[handle.slot] : nullptr;
    }
    Instance* find(EffectHandle handle) { return const_cast<Instance*>(std::as_const(*this).find(handle)); }

    template <AnyColumns C> [[nodiscard]] Owners owners(const Kind& kind, C columns, std::size_t count) const {
        const float* const column = columns.data + owner_column * columns.stride;
        return {column,
                instances.data(),
                kind.parameters.data(),
                static_cast<std::uint32_t>(kind.plan->defaults.size()),
                static_cast<std::uint32_t>(kind.slot_of_row.size() - 1),
                only_owner(column, count)};
    }

    /// The index of the first kind for which `fits` holds, or else of a new one.
    template <std::predicate<const Kind&> Fits> std::uint32_t kind_for(const EffectAsset& asset, Fits fits) {
        auto found = std::find_if(kinds.begin(), kinds.end(), [&](const Kind& kind) {
            return kind.plan == &Access::internals(asset) && fits(kind);
        });
        if (found == kinds.end()) {
            // The asset may be one that is held in the list that is about to grow.
            Kind added{asset, allocator()};
            found = std::find_if(kinds.begin(), kinds.end(), [](const Kind& kind) { return kind.plan == nullptr; });
            if (found == kinds.end()) found = kinds.insert(found, std::move(added));
            else *found = std::move(added);
            active.reserve(kinds.capacity());
            scratch.kinds.reserve(kinds.capacity());
        }
        return static_cast<std::uint32_t>(found - kinds.begin());
    }
    std::uint32_t kind_for(const EffectAsset& asset) {
        return kind_for(asset, [](const Kind&) { return true; });
    }

    void join(std::uint32_t slot, std::uint32_t index) {
        Kind& kind = kinds[index];
        if (kind.slot_of_row.empty()) {
            kind.first_home = static_cast<std::uint32_t>(active.size() % unseen_groups);
            active.push_back(index);
        }
        instances[slot].kind = index;
        instances[slot].row = kind.add_row(slot);
    }

    void list_free_slots() {
        free_slots.clear();
        for (std::uint32_t slot = 0; slot < marks.size(); ++slot)
            if (marks[slot] == vacant_mark) free_slots.push_back(slot);
    }
    std::uint32_t take_slot() {
        std::pop_heap(free_slots.begin(), free_slots.end(), later);
        const std::uint32_t slot = free_slots.back();
        free_slots.pop_back();
        return slot;
    }
    void free_slot(std::uint32_t slot) {
        marks[slot] = vacant_mark;
        free_slots.push_back(slot);
        std::push_heap(free_slots.begin(), free_slots.end(), later);
    }

    void count_births(Instance& instance, LayerState& state, std::uint32_t count) {
        state.particles += count;
        instance.particles += count;
        by_priority[instance.priority] += count;
        stats.particles += count;
    }

    /// Does all but take the particle out of its page.
    void count_death(Kind& kind, const LayerPlan& layer, Columns columns, std::size_t index) {
        Instance& instance = instances[word_at(columns, owner_column, index)];
        --kind.state(instance.row, layer.index).particles;
        --instance.particles;
        --by_priority[instance.priority];
        --stats.particles;
        if (layer.layout.columns <= trail_column) return;
        if (const std::uint32_t trail = word_at(columns, trail_column, index); trail != no_slot)
            kind.trails[layer.index][trail].followed = false;
    }

    /// Gives `no_slot` if there is no room.
    std::uint32_t start_trail(TrailArena& arena, std::uint32_t slot) {
        if (trail_points + arena.points_each() > desc.max_trail_points) return no_slot;
        trail_points += arena.points_each();
        ++instances[slot].trails;
        return arena.take(slot);
    }
    void end_trail(TrailArena& arena, std::uint32_t trail) {
        trail_points -= arena.points_each();
        --instances[arena[trail].owner].trails;
        arena.release(trail);
    }

    /// It no longer counts. Its particles stay until the next purge, which sweeps them out for many instances at once.
    void kill(std::uint32_t slot) {
        Instance& instance = instances[slot];
        Kind& kind = kinds[instance.kind];
        kind.has_killed = true;
        if (instance.particles > 0) kind.groups_with_killed |= 1U << group_of(marks[slot]);
        by_priority[instance.priority] -= instance.particles;
        stats.particles -= instance.particles;
        --stats.instances;
        marks[slot] = killed_mark;
    }

private:
    static bool later(std::uint32_t a, std::uint32_t b) { return a > b; }

    static EffectWorldDesc within_limits(EffectWorldDesc desc) {
        SPARKBONE_ASSERT(desc.max_instances <= most_instances, "EffectWorldDesc: max_instances is over its limit");
        SPARKBONE_ASSERT(desc.max_particles <= most_particles, "EffectWorldDesc: max_particles is over its limit");
        desc.max_instances = minimum(desc.max_instances, most_instances);
        desc.max_particles = minimum(desc.max_particles, most_particles);
        desc.max_step = open_ended(desc.max_step);
        return desc;
    }
};

} // namespace sparkbone::detail
