#pragma once

#include <sparkbone/effects/detail/world_data.hpp>

// Which group an instance belongs in, and how its particles get there.
namespace sparkbone::detail {

/// Sends the particles in a group's pools to the groups that their owners are marked for, and drops those of the
/// killed.
inline void sort_out(WorldData& world, Kind& kind, std::uint8_t group) {
    for (const LayerPlan& layer : kind.plan->layers) {
        PagedPool& pool = kind.pool(layer.index, group);
        world.pages.for_each_page(pool, layer.layout, [&](std::uint32_t page, std::size_t count) {
            const Columns columns = world.pages.columns(page, layer.layout);
            for (std::size_t i = count; i-- > 0;) {
                const std::uint8_t mark = world.marks[word_at(columns, owner_column, i)];
                if (mark == group) continue;
                if (mark != killed_mark)
                    world.pages.append(kind.pool(layer.index, group_of(mark)), layer.layout, columns, i, 1);
                world.pages.remove(pool, layer.layout, page, i);
            }
        });
    }
}

/// Frees all that killed instances still hold.
inline void purge(WorldData& world) {
    for (const std::uint32_t index : world.active) {
        Kind& kind = world.kinds[index];
        if (!std::exchange(kind.has_killed, false)) continue;
        for (std::uint8_t group = 0; group < waking_group; ++group)
            if ((kind.groups_with_killed >> group & 1U) != 0) sort_out(world, kind, group);
        kind.groups_with_killed = 0;
        for (TrailArena& arena : kind.trails)
            for (std::uint32_t i = 0; i < arena.size(); ++i)
                if (arena[i].owner != no_slot && !world.alive(arena[i].owner)) world.end_trail(arena, i);
        for (auto row = static_cast<std::uint32_t>(kind.slot_of_row.size()); row-- > 0;) {
            if (world.alive(kind.slot_of_row[row])) continue;
            world.free_slot(kind.slot_of_row[row]);
            world.instances[kind.slot_of_row.back()].row = row;
            kind.remove_row(row);
        }
    }
    std::erase_if(world.active, [&](std::uint32_t index) { return world.kinds[index].slot_of_row.empty(); });
}

/// Whether any view may see an instance within so many seconds of its last step.
inline bool may_be_seen(const WorldData& world, const Instance& instance, float seconds) {
    Aabb box = instance.box();
    if (world.views.empty() || instance.stirred || instance.jumped || box.empty()) return true;
    const glm::vec3 origin{instance.frame.translation};
    box.add(origin);
    if (instance.moved) {
        const Frame& next = instance.other;
        const glm::vec3 way = glm::vec3{next.translation} - origin;
        if (next.rotation == instance.frame.rotation && next.scale == instance.frame.scale)
            box.add(Aabb{box.low + way, box.high + way});
        else
            box.add(origin + way, length((glm::max)(box.high - origin, origin - box.low)) *
                                      largest_abs(glm::vec3{next.scale / instance.frame.scale}));
    }
    const float margin = instance.high.w * seconds;
    box = {box.low - margin, box.high + margin};
    for (const EffectView& view : world.views)
        if (view.may_see(box)) return true;
    return false;
}

/// Moves the instances that have left the views to their unseen groups, and marks those that have come back. Returns a
/// bit for each mark that it has given to those.
inline unsigned regroup(WorldData& world, float dt) {
    unsigned waking = 0;
    for (const std::uint32_t index : world.active) {
        Kind& kind = world.kinds[index];
        bool any_left = false;
        for (std::uint32_t row = 0; row < kind.slot_of_row.size(); ++row) {
            const Instance& instance = world.instances[kind.slot_of_row[row]];
            std::uint8_t& mark = world.marks[kind.slot_of_row[row]];
            if (mark != seen_group) {
                if (!may_be_seen(world, instance, static_cast<float>(world.lags[mark]) + dt)) continue;
                mark = instance.jumped ? jumping_from(mark) : waking_from(mark);
                waking |= 1U << mark;
            } else if (const std::uint8_t home = kind.home_of(row);
                       world.lags[home] == 0 && !may_be_seen(world, instance, dt * (unseen_groups + 1))) {
                // It can join only a group that is at its own time.
                mark = home;
                any_left = true;
            }
        }
        if (any_left) sort_out(world, kind, seen_group);
    }
    return waking;
}

/// The share of its births that an instance gives at its distance from the nearest eye.
inline float share_of_births(const WorldData& world, const EffectLod& lod, const Frame& frame) {
    if (world.views.empty() || lod.full_within >= endless) return 1;
    float nearest = endless;
    for (const EffectView& view : world.views)
        nearest =
            minimum(nearest, distance(view.viewpoint.position, glm::vec3{frame.translation}) * view.distance_scale);
    const float beyond = nearest / frame.size - lod.full_within;
    if (beyond <= 0) return 1;
    return mix(1.0f, lod.least, minimum(beyond / maximum(lod.least_beyond - lod.full_within, 1e-9f), 1.0f));
}

} // namespace sparkbone::detail
