#pragma once

#include <sparkbone/effects/asset.hpp>
#include <sparkbone/effects/detail/trail_arena.hpp>

namespace sparkbone::detail {

// An instance is in one group, which is stepped as a whole and has its own pools. The unseen groups take turns. An
// instance that comes into view catches up in the waking group, and then joins the seen one.
inline constexpr std::uint8_t seen_group = 0;
inline constexpr std::uint8_t unseen_groups = 8;
inline constexpr std::uint8_t waking_group = unseen_groups + 1;
inline constexpr std::uint8_t group_count = waking_group + 1;

// What else a slot can be marked with.
inline constexpr std::uint8_t killed_mark = 254;
inline constexpr std::uint8_t vacant_mark = 255;
constexpr std::uint8_t waking_from(std::uint8_t group) { return static_cast<std::uint8_t>(unseen_groups + group); }
constexpr std::uint8_t jumping_from(std::uint8_t group) { return static_cast<std::uint8_t>(2 * unseen_groups + group); }
constexpr std::uint8_t group_of(std::uint8_t mark) { return mark < waking_group ? mark : waking_group; }

/// All instances of one asset: a row of its tables for each, and their particles by layer and group.
struct Kind {
    EffectAsset asset;
    const EffectPlan* plan = nullptr; // Null once the world has let go of the asset.
    List<std::uint32_t> slot_of_row;
    List<PackedVec<4>> parameters;
    List<LayerState> states;
    List<PagedPool> pools;
    List<TrailArena> trails;
    std::uint32_t first_home = 0;
    std::uint32_t groups_with_killed = 0; // One bit for each.
    bool has_killed = false;

    explicit Kind(const Allocator& allocator)
        : slot_of_row(allocator), parameters(allocator), states(allocator), pools(allocator), trails(allocator) {}

    Kind(const EffectAsset& played, const Allocator& allocator) : Kind(allocator) {
        asset = played;
        plan = &Access::internals(played);
        pools.resize(plan->layers.size() * group_count);
        trails.reserve(plan->layers.size());
        for (const LayerPlan& layer : plan->layers)
            trails.emplace_back(layer.trails() != nullptr ? layer.trails()->points : 0, allocator);
    }

    PagedPool& pool(std::size_t layer, std::size_t group) { return pools[layer * group_count + group]; }
    [[nodiscard]] const PagedPool& pool(std::size_t layer, std::size_t group) const {
        return pools[layer * group_count + group];
    }
    LayerState& state(std::size_t row, std::size_t layer) { return states[row * trails.size() + layer]; }
    [[nodiscard]] const LayerState& state(std::size_t row, std::size_t layer) const {
        return states[row * trails.size() + layer];
    }
    PackedVec<4>* parameters_of(std::size_t row) { return parameters.data() + row * plan->defaults.size(); }
    [[nodiscard]] const PackedVec<4>* parameters_of(std::size_t row) const {
        return parameters.data() + row * plan->defaults.size();
    }

    /// The unseen group for a row. A few instances share one, since each group in use takes a page for every layer.
    [[nodiscard]] std::uint8_t home_of(std::uint32_t row) const {
        return static_cast<std::uint8_t>(1 + (first_home + row / 32) % unseen_groups);
    }

    void reserve(std::size_t rows) {
        slot_of_row.reserve(rows);
        parameters.reserve(rows * plan->defaults.size());
        states.reserve(rows * plan->layers.size());
    }

    std::uint32_t add_row(std::uint32_t slot) {
        if (slot_of_row.size() == slot_of_row.capacity()) reserve(slot_of_row.size() + slot_of_row.size() / 2 + 4);
        slot_of_row.push_back(slot);
        parameters.insert(parameters.end(), plan->defaults.begin(), plan->defaults.end());
        states.resize(slot_of_row.size() * plan->layers.size());
        return static_cast<std::uint32_t>(slot_of_row.size() - 1);
    }

    /// The last row takes its place.
    void remove_row(std::size_t row) {
        const auto remove = [&]<Object T>(List<T>& table, std::size_t width) {
            for (std::size_t i = 0; i < width; ++i) table[row * width + i] = table[table.size() - width + i];
            table.resize(table.size() - width);
        };
        remove(slot_of_row, 1);
        remove(parameters, plan->defaults.size());
        remove(states, plan->layers.size());
    }
};

} // namespace sparkbone::detail
