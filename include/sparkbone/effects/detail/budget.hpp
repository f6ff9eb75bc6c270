#pragma once

#include <sparkbone/effects/detail/world_data.hpp>

namespace sparkbone::detail {

/// Shares out the world's particles in one update.
class ParticleBudget {
public:
    explicit ParticleBudget(WorldData& world) : world_(world) { renew(); }

    /// Newborns that die at once give their room back, so the count of births in a step needs a bound of its own.
    void renew() {
        births_left_ = std::uint64_t{world_.desc.max_particles} * 4;
        evicted_ = 0;
    }

    /// How many of these births there is room for. `settle()` must put every particle that counts into its pool.
    template <std::invocable Settle> std::uint32_t admit(std::uint64_t wanted, std::size_t priority, Settle settle) {
        wanted = minimum(wanted, births_left_);
        if (wanted > room()) [[unlikely]] {
            std::size_t lower = 0;
            for (std::size_t level = 0; level < priority; ++level) lower += world_.by_priority[level];
            if (lower > 0) settle();
            // Each search reads every pool, so it takes more than one spawn needs.
            const std::size_t least = maximum(world_.desc.max_particles / 64, evicted_ / 2);
            for (std::size_t level = 0; level < priority && wanted > room(); ++level)
                evict(level, static_cast<std::size_t>(minimum<std::uint64_t>(
                                 maximum<std::uint64_t>(wanted - room(), least), world_.by_priority[level])));
        }
        const auto count = static_cast<std::uint32_t>(minimum<std::uint64_t>(wanted, room()));
        births_left_ -= count;
        return count;
    }

private:
    static constexpr std::size_t stages = 64;

    [[nodiscard]] std::size_t room() const { return world_.desc.max_particles - world_.stats.particles; }

    /// Calls `gives_way(stage of life)` for each particle of a priority, and removes those for which it is true.
    template <std::predicate<std::size_t> GivesWay> void sweep(std::size_t priority, GivesWay gives_way) {
        const auto is_of_it = [&](std::uint32_t slot) { return world_.instances[slot].priority == priority; };
        for (const std::uint32_t index : world_.active) {
            Kind& kind = world_.kinds[index];
            if (std::none_of(kind.slot_of_row.begin(), kind.slot_of_row.end(), is_of_it)) continue;
            for (std::size_t i = 0; i < kind.pools.size(); ++i) {
                const LayerPlan& layer = kind.plan->layers[i / group_count];
                world_.pages.for_each_page(kind.pools[i], layer.layout, [&](std::uint32_t page, std::size_t count) {
                    const Columns columns = world_.pages.columns(page, layer.layout);
                    for (std::size_t at = count; at-- > 0;) {
                        if (!is_of_it(word_at(columns, owner_column, at))) continue;
                        const float life = minimum(non_negative(columns.data[life_column * columns.stride + at]), 1.0f);
                        if (!gives_way(static_cast<std::size_t>(life * (stages - 1)))) continue;
                        world_.count_death(kind, layer, columns, at);
                        world_.pages.remove(kind.pools[i], layer.layout, page, at);
                    }
                });
            }
        }
    }

    /// Those with the least life left go first.
    SPARKBONE_DETAIL_OUT_OF_LINE void evict(std::size_t priority, std::size_t count) {
        if (count == 0) return;
        evicted_ += count;
        world_.stats.evicted += count;
        std::size_t to_go[stages] = {};
        sweep(priority, [&](std::size_t stage) {
            ++to_go[stage];
            return false;
        });
        for (std::size_t& at_stage : to_go) {
            at_stage = minimum(at_stage, count);
            count -= at_stage;
        }
        sweep(priority, [&](std::size_t stage) {
            if (to_go[stage] == 0) return false;
            --to_go[stage];
            return true;
        });
    }

    WorldData& world_;
    std::uint64_t births_left_ = 0;
    std::size_t evicted_ = 0;
};

} // namespace sparkbone::detail
