#pragma once

#include <sparkbone/core/archive.hpp>
#include <sparkbone/effects/detail/world_data.hpp>

namespace sparkbone::detail {

/// Saves, checks or restores a world. Only what cannot be worked out again is stored, so no count can disagree.
template <AnyArchive A> class WorldState {
public:
    WorldState(WorldData& world, A& archive) : world_(world), archive_(archive) {}

    void visit() {
        archive_.begin('W', "EffectWorld");
        archive_.expect(world_.instances.size(), "max_instances");
        archive_.expect(world_.desc.max_particles, "max_particles");
        archive_.expect(world_.desc.max_trail_points, "max_trail_points");
        if (archive_.failed()) return;
        if (!archive_.saving()) {
            world_.scratch.fit(world_.instances.size());
            std::fill(world_.scratch.members.begin(), world_.scratch.members.end(), no_slot);
        }
        if (archive_.restoring()) empty_world();
        visit_clocks();
        visit_views();
        const std::size_t used = visit_generations();
        std::size_t kinds = world_.active.size();
        kinds = archive_.between(kinds, 0, used, "the number of assets");
        for (std::uint32_t i = 0; i < kinds && !archive_.failed(); ++i) visit_kind(i, used);
        if (!archive_.restoring()) return;
        world_.list_free_slots();
        for (std::uint32_t slot = 0; slot < used; ++slot)
            if ((listing(slot) & 0xffU) == killed_mark) restore_as_killed(slot);
    }

private:
    /// While reading: the place of a slot's kind in the state, and its mark.
    std::uint32_t& listing(std::uint32_t slot) { return world_.scratch.members[slot]; }

    void empty_world() {
        for (const std::uint32_t index : world_.active) {
            Kind& kind = world_.kinds[index];
            for (PagedPool& pool : kind.pools) world_.pages.clear(pool);
            for (TrailArena& arena : kind.trails) arena.clear();
            while (!kind.slot_of_row.empty()) kind.remove_row(kind.slot_of_row.size() - 1);
            kind.has_killed = false;
            kind.groups_with_killed = 0;
        }
        world_.active.clear();
        std::fill(world_.instances.begin(), world_.instances.end(), Instance{});
        std::fill(world_.marks.begin(), world_.marks.end(), vacant_mark);
        std::fill(std::begin(world_.by_priority), std::end(world_.by_priority), 0);
        world_.stats = {};
        world_.trail_points = 0;
    }

    void restore_as_killed(std::uint32_t slot) {
        world_.kill(slot);
        world_.kinds[world_.instances[slot].kind].groups_with_killed = ~0U;
    }

    void visit_clocks() {
        EffectWorldStats& stats = world_.stats;
        archive_(world_.desc.seed, world_.steps, world_.spawns, stats.born, stats.dropped, stats.evicted,
                 stats.refused_spawns);
        archive_.between(world_.desc.max_step, 0, endless, "max_step");
        archive_.between(world_.time, 0, 1e300, "its time");
        archive_.finite(world_.shifted, "its origin");
        for (std::size_t group = 1; group <= unseen_groups; ++group)
            archive_.zero_or_between(world_.lags[group], 0, 1, "how far a group is behind");
    }

    void visit_views() {
        const std::uint32_t count = archive_.between(world_.views.count, 0, 8, "the number of views");
        for (EffectView& view : std::span{world_.views.items, count}) {
            Viewpoint& eye = view.viewpoint;
            archive_(eye.position, eye.right, eye.up, eye.forward, eye.orthographic, view.planes);
            archive_.between(view.distance_scale, 0, endless, "a view's distance_scale");
        }
    }

    /// Returns how many slots have ever been used.
    std::size_t visit_generations() {
        std::size_t used = world_.instances.size();
        while (archive_.saving() && used > 0 && world_.instances[used - 1].generation == 0) --used;
        used = archive_.between(used, 0, world_.instances.size(), "the number of slots");
        for (std::size_t slot = 0; slot < used && !archive_.failed(); ++slot)
            archive_(world_.instances[slot].generation);
        return used;
    }

    const EffectAsset* asset_with(std::uint64_t identity) const {
        if (const void* given = Access::internals(*archive_.assets(), AssetKind::effect, identity))
            return static_cast<const EffectAsset*>(given);
        for (const Kind& kind : world_.kinds)
            if (kind.plan != nullptr && kind.plan->identity == identity) return &kind.asset;
        return nullptr;
    }

    void visit_kind(std::uint32_t place, std::size_t used) {
        std::uint32_t index = archive_.saving() ? world_.active[place] : no_slot;
        plan_ = archive_.saving() ? world_.kinds[index].plan : nullptr;
        const std::uint64_t identity = archive_.word(archive_.saving() ? plan_->identity : 0);
        if (!archive_.saving()) {
            const EffectAsset* const asset = asset_with(identity);
            archive_.require(asset != nullptr, "it plays an effect that is neither in the world nor in the assets "
                                               "given, or that has been edited since");
            if (archive_.failed()) return;
            plan_ = &Access::internals(*asset);
            if (archive_.restoring())
                index = world_.kind_for(*asset, [](const Kind& it) { return it.slot_of_row.empty(); });
        }
        // Null while checking.
        kind_ = index != no_slot ? &world_.kinds[index] : nullptr;
        place_ = place;
        archive_.expect(plan_->layers.size(), "a count of layers");
        std::size_t rows = kind_ != nullptr ? kind_->slot_of_row.size() : 0;
        rows = archive_.between(rows, 1, used, "the number of instances");
        for (std::size_t row = 0; row < rows && !archive_.failed(); ++row) visit_instance(index, row, used);
        std::uint32_t unused = 0;
        archive_.between(kind_ != nullptr ? kind_->first_home : unused, 0, unseen_groups - 1U, "a group");
        for (const LayerPlan& layer : plan_->layers) {
            const std::uint32_t trails = layer.trails() != nullptr ? visit_trails(layer) : 0;
            for (std::uint8_t group = 0; group < waking_group; ++group) visit_pool(layer, group, trails);
        }
    }

    void visit_frame(Frame& frame) {
        archive_.finite(frame.translation, "an instance's place");
        const PackedVec<4> rotation = archive_.unless(frame.rotation, {0, 0, 0, 1});
        const glm::vec3 scale = abs(glm::vec3{archive_.unless(frame.scale, PackedVec<3>{1})});
        archive_.require(is_finite(rotation) && is_finite(scale) && std::abs(dot(rotation, rotation) - 1) < 1e-3f &&
                             scale == glm::clamp(scale, Frame::least_scale, Frame::most_scale),
                         "an instance's rotation or scale is out of range");
        if (archive_.restoring()) frame.size = largest_abs(scale);
    }

    void visit_instance(std::uint32_t kind, std::size_t row, std::size_t used) {
        std::uint32_t slot = archive_.saving() ? kind_->slot_of_row[row] : 0;
        slot = archive_.between(slot, 0, static_cast<std::uint32_t>(used - 1), "an instance's slot");
        const std::uint8_t mark = archive_.exchange(world_.marks[slot]);
        if (!archive_.saving()) {
            archive_.require(listing(slot) == no_slot && (mark < waking_group || mark == killed_mark),
                             "an instance's slot or group is wrong");
            listing(slot) = place_ << 8U | mark;
        }
        if (archive_.restoring()) {
            world_.join(slot, kind);
            world_.marks[slot] = mark == killed_mark ? seen_group : mark;
            ++world_.stats.instances;
        }
        Instance& instance = world_.instances[slot];
        visit_frame(instance.frame);
        if (archive_.value(instance.moved)) visit_frame(instance.other);
        archive_.require(is_finite(archive_.unless(instance.tint, PackedVec<4>{1})), "a tint is not finite");
        archive_.between(instance.age, 0, 1e12, "an instance's age");
        archive_.between(instance.priority, 0, priority_count - 1, "a priority");
        archive_(instance.seed, instance.stopped, instance.jumped, instance.stirred, instance.low, instance.high,
                 instance.last_stretch);
        archive_.between(instance.peak_size, 0, Frame::most_scale, "an instance's size");
        if (archive_.restoring()) instance.set_clock();
        for (std::size_t i = 0; i < plan_->defaults.size(); ++i) {
            PackedVec<4> unused{0};
            PackedVec<4>& value = kind_ != nullptr ? kind_->parameters_of(row)[i] : unused;
            archive_.require(is_finite(archive_.unless(value, plan_->defaults[i])), "a parameter is not finite");
        }
        for (std::size_t i = 0; i < plan_->layers.size(); ++i) {
            LayerState unused;
            LayerState& state = kind_ != nullptr ? kind_->state(row, i) : unused;
            for (float* owed : {&state.owed.over_time, &state.owed.over_distance})
                archive_.zero_or_between(*owed, -1, 1, "a share of a birth");
            archive_(state.born);
        }
    }

    [[nodiscard]] bool is_of_this_kind(std::uint32_t slot) {
        return slot < world_.instances.size() && listing(slot) != no_slot && listing(slot) >> 8U == place_;
    }

    /// Returns how many there are, with the free ones among them.
    std::uint32_t visit_trails(const LayerPlan& layer) {
        TrailArena* const arena = kind_ != nullptr ? &kind_->trails[layer.index] : nullptr;
        const std::uint32_t most = layer.trails()->points;
        std::uint32_t size = arena != nullptr ? arena->size() : 0;
        size = archive_.value(size);
        owners_of_trails_.clear();
        for (std::uint32_t i = 0; i < size && !archive_.failed(); ++i) {
            if (archive_.restoring()) arena->add_free();
            LayerTrail unused;
            LayerTrail& trail = arena != nullptr ? (*arena)[i] : unused;
            const std::uint32_t owner = archive_.unless(trail.owner, no_slot);
            if (!archive_.saving()) owners_of_trails_.push_back(owner);
            if (owner == no_slot) continue;
            trail_points_ += most;
            archive_.require(archive_.saving() ||
                                 (is_of_this_kind(owner) && trail_points_ <= world_.desc.max_trail_points),
                             "a trail has no instance or no room");
            archive_.unless(trail.custom, PackedVec<4>{0});
            const std::uint32_t count = archive_.between(trail.count, 0, most, "a trail's length");
            for (std::size_t at = 0; at < count; ++at) {
                TrailPoint spare;
                visit_trail_point(arena != nullptr ? arena->points(i)[at] : spare, archive_);
            }
            if (!archive_.restoring()) continue;
            ++world_.instances[owner].trails;
            world_.trail_points = trail_points_;
        }
        return size;
    }

    void visit_pool(const LayerPlan& layer, std::uint8_t group, std::uint32_t trails) {
        const PageLayout& layout = layer.layout;
        std::size_t size = kind_ != nullptr ? kind_->pool(layer.index, group).size : 0;
        size = archive_.zero_or_between(size, 0, world_.desc.max_particles - particles_, "the number of particles");
        particles_ += size;
        float values[trail_column + 1];
        const Columns one{values, 1};
        // From the last to the first, as the pages are chained.
        const auto visit_page = [&](std::uint32_t page, std::size_t count) {
            for (std::size_t i = count; i-- > 0 && !archive_.failed();) {
                if (archive_.saving()) copy_particle(world_.pages.columns(page, layout), i, one, 0, layout.columns);
                const Bytes stored = archive_.raw(values, layout.columns * sizeof(float));
                if (archive_.saving() || archive_.failed()) continue;
                std::memcpy(values, stored.data(), stored.size());
                read_particle(layer, group, trails, one);
                if (archive_.restoring()) copy_particle(one, 0, world_.pages.columns(page, layout), i, layout.columns);
            }
        };
        if (kind_ == nullptr) return visit_page(no_slot, size);
        PagedPool& pool = kind_->pool(layer.index, group);
        while (pool.size < size) world_.pages.extend(pool, layout, size - pool.size);
        world_.pages.for_each_page(pool, layout, visit_page);
    }

    void read_particle(const LayerPlan& layer, std::uint8_t group, std::uint32_t trails, Columns one) {
        const std::uint32_t slot = word_at(one, owner_column, 0);
        const auto mark = [&] { return listing(slot) & 0xffU; };
        archive_.require(is_of_this_kind(slot) && (mark() == group || mark() == killed_mark),
                         "a particle has no instance");
        const std::uint32_t trail = layer.trails() != nullptr ? word_at(one, trail_column, 0) : no_slot;
        archive_.require(trail == no_slot ||
                             (trail < trails && std::exchange(owners_of_trails_[trail], no_slot) == slot),
                         "a particle's trail is not its own");
        if (!archive_.restoring()) return;
        float& lifetime = one.data[lifetime_column];
        lifetime = is_nan(lifetime) ? 1 : usable_lifetime(lifetime);
        if (trail != no_slot) kind_->trails[layer.index][trail].followed = true;
        Instance& instance = world_.instances[slot];
        world_.count_births(instance, kind_->state(instance.row, layer.index), 1);
    }

    WorldData& world_;
    A& archive_;
    List<std::uint32_t>& owners_of_trails_ = world_.scratch.owners_of_trails;
    const EffectPlan* plan_ = nullptr;
    Kind* kind_ = nullptr;
    std::uint32_t place_ = 0;
    std::size_t particles_ = 0;
    std::size_t trail_points_ = 0;
};

} // namespace sparkbone::detail
