#pragma once

#include <sparkbone/effects/detail/emitting.hpp>
#include <sparkbone/effects/detail/grouping.hpp>

namespace sparkbone::detail {

/// Runs one update of a world.
SPARKBONE_DETAIL_ON_DEMAND
class Stepper {
public:
    Stepper(WorldData& world, const AnyExecutor& executor, Offload* offload = nullptr)
        : world_(world), executor_(executor), budget_(world), offload_(offload) {}

    SPARKBONE_DETAIL_OUT_OF_LINE void update(float requested) {
        purge(world_);
        const float dt = minimum(non_negative(requested), minimum(world_.desc.max_step, 3600.0f));
        if (dt <= 0) return;
        world_.time += dt;
        ++world_.steps;
        world_.scratch.fit(world_.instances.size());
        const unsigned waking = regroup(world_, dt);
        // What happened before a teleport happened at the old place.
        for (std::uint8_t group = 1; group <= unseen_groups; ++group)
            if ((waking >> jumping_from(group) & 1U) != 0)
                wake(group, {world_, jumping_from(group), world_.lags[group], 0, false});
        step({world_, seen_group, dt, requested});
        for (std::uint8_t group = 1; group <= unseen_groups; ++group) {
            double& lag = world_.lags[group];
            const auto elapsed = static_cast<float>(lag) + requested;
            lag += dt;
            if ((waking >> waking_from(group) & 1U) != 0) wake(group, {world_, waking_from(group), lag, elapsed});
            if (world_.steps % unseen_groups == group - 1U || lag + dt > longest_lag)
                step({world_, group, std::exchange(lag, 0), elapsed});
        }
        purge(world_);
    }

    /// Steps one instance by itself.
    void prewarm(std::uint32_t slot, float seconds, float dt) {
        purge(world_);
        world_.scratch.fit(world_.instances.size());
        const std::uint8_t group = std::exchange(world_.marks[slot], waking_group);
        Kind& kind = world_.kinds[world_.instances[slot].kind];
        sort_out(world_, kind, group);
        const auto count = static_cast<int>(std::ceil(seconds / dt));
        for (int i = 0; i < count && world_.alive(slot); ++i) {
            budget_.renew();
            step({world_, waking_group, seconds / static_cast<float>(count), seconds / static_cast<float>(count)});
        }
        if (world_.alive(slot)) world_.marks[slot] = group;
        sort_out(world_, kind, waking_group);
    }

private:
    static constexpr double longest_lag = 0.27; // Eight steps at 30 Hz.

    void wake(std::uint8_t group, const GroupStep& catching_up) {
        for (const std::uint32_t index : world_.active) {
            Kind& kind = world_.kinds[index];
            const auto wakes = [&](std::uint32_t slot) { return world_.marks[slot] == catching_up.mark; };
            if (std::any_of(kind.slot_of_row.begin(), kind.slot_of_row.end(), wakes)) sort_out(world_, kind, group);
        }
        if (catching_up.seconds > 0) step(catching_up);
        else list_members(catching_up.mark);
        for (const KindStep& woken : world_.scratch.kinds) {
            for (const std::uint32_t slot : woken.members)
                if (world_.alive(slot)) world_.marks[slot] = seen_group;
            sort_out(world_, world_.kinds[woken.kind], waking_group);
        }
    }

    /// All deaths come before any birth, so that every kind has a chance at the room that they leave.
    void step(const GroupStep& group) {
        List<KindStep>& kinds = world_.scratch.kinds;
        List<Spark>& sparks = world_.scratch.sparks;
        list_members(group.mark);
        sparks.clear();
        for (KindStep& step : kinds) {
            begin(group, step);
            step.offloaded = offload_ != nullptr && offload_->advance(group, step);
            step.first_spark = sparks.size();
            for (const LayerPlan& layer : plan_of(step).layers) LayerStep{group, step, layer}.advance(executor_);
            step.end_of_sparks = sparks.size();
        }
        const std::size_t from_the_living = sparks.size();
        for (std::size_t i = 0; i < kinds.size(); ++i) {
            KindStep& step = kinds[(i + scramble(~world_.steps)) % kinds.size()];
            for (const std::uint32_t index : plan_of(step).birth_order) {
                const LayerPlan& layer = plan_of(step).layers[index];
                if (!layer.desc->enabled) continue;
                LayerEmitter emitter{group, step, layer, budget_, step.offloaded ? offload_ : nullptr};
                if (layer.has_source) emitter.emit_from_sparks(from_the_living);
                else emitter.emit_by_clocks();
            }
            sparks.resize(from_the_living);
            if (step.offloaded) offload_->take(group, step);
            end(group, step);
        }
    }

    [[nodiscard]] const EffectPlan& plan_of(const KindStep& step) const { return *world_.kinds[step.kind].plan; }

    void list_members(std::uint8_t mark) {
        world_.scratch.kinds.clear();
        std::uint32_t* next = world_.scratch.members.data();
        for (const std::uint32_t index : world_.active) {
            std::uint32_t* const first = next;
            for (const std::uint32_t slot : world_.kinds[index].slot_of_row)
                if (world_.marks[slot] == mark) *next++ = slot;
            if (next != first) world_.scratch.kinds.push_back({index, {first, next}});
        }
    }

    /// Calls `visit(layer, arena, index, owner)` for each trail of the instances in the step.
    template <std::invocable<const LayerPlan&, TrailArena&, std::uint32_t, Instance&> Visit>
    void for_each_trail(const GroupStep& group, const KindStep& step, Visit visit) {
        for (const LayerPlan& layer : plan_of(step).layers) {
            TrailArena& arena = world_.kinds[step.kind].trails[layer.index];
            arena.trim();
            for (std::uint32_t i = 0; i < arena.size(); ++i)
                if (const std::uint32_t slot = arena[i].owner; slot != no_slot && world_.marks[slot] == group.mark)
                    visit(layer, arena, i, world_.instances[slot]);
        }
    }

    void begin(const GroupStep& group, KindStep& step) {
        const EffectLod& lod = plan_of(step).desc.lod;
        for (const std::uint32_t slot : step.members) {
            Instance& instance = world_.instances[slot];
            if (instance.moved && group.moves) {
                std::swap(instance.frame, instance.other);
                step.any_moved = true;
            }
            step.any_stopped = step.any_stopped || instance.stopped;
            instance.age += group.seconds;
            instance.set_clock();
            instance.share = share_of_births(world_, lod, instance.frame);
            instance.peak_size = maximum(instance.peak_size, instance.frame.size);
            instance.set_box({});
            instance.high.w = 0;
        }
        for_each_trail(
            group, step, [&](const LayerPlan& layer, TrailArena& arena, std::uint32_t i, const Instance& owner) {
                arena.history(i).age(static_cast<float>(group.seconds), layer.trails()->lifetime);
                if (arena[i].count == 0 && !arena[i].followed) return world_.end_trail(arena, i);
                if (!group.moves || !owner.moved || !owner.jumped || layer.desc->space == Space::world ||
                    !layer.trails_in_world())
                    return;
                for (TrailPoint& point : arena.points(i))
                    point.position = PackedVec<3>{
                        owner.frame.transform().point(owner.other.transform().local_point(glm::vec3{point.position}))};
            });
    }

    void end(const GroupStep& group, const KindStep& step) {
        const float fastest = std::sqrt(step.fastest_squared);
        // The margin covers the rounding of the sum of a delay and a burst's time.
        const double last_birth = plan_of(step).ends_at * (1 + 1e-6);
        for (const std::uint32_t slot : step.members) {
            Instance& instance = world_.instances[slot];
            place_box(world_, instance);
            instance.high.w = minimum(fastest * instance.frame.size, endless);
            if (group.moves) instance.moved = instance.jumped = instance.stirred = instance.last_stretch = false;
            const bool elsewhere = step.offloaded && offload_->cover(slot, plan_of(step), instance);
            if (instance.particles == 0 && instance.trails == 0 && !elsewhere &&
                (instance.stopped || instance.age > last_birth))
                world_.kill(slot);
        }
        for_each_trail(group, step,
                       [&](const LayerPlan& layer, const TrailArena& arena, std::uint32_t i, Instance& owner) {
                           Aabb box = owner.box();
                           box.add(box_of_trail(layer, arena.points(i), owner.frame));
                           owner.set_box(box);
                       });
    }

    WorldData& world_;
    AnyExecutor executor_;
    ParticleBudget budget_;
    Offload* offload_;
};

} // namespace sparkbone::detail
