#pragma once

#include <sparkbone/effects/detail/plan.hpp>

// What a world needs only while it is being stepped. It grows on demand, and is no part of a snapshot.
namespace sparkbone::detail {

/// Something that has happened to a particle, as the layer that spawns from it will use it. It is in the instance's
/// frame.
struct Spark {
    PackedVec<4> position_and_size;
    PackedVec<4> velocity;
    PackedVec<4> color;
    PackedVec<4> turn;
    PackedVec<4> custom;
    float age; // Seconds before the end of the step.
    std::uint32_t slot;
    std::uint32_t layer;
    std::uint32_t first_id;
    std::uint32_t count;
};

/// What the step of one page leaves to be settled.
struct PageScratch {
    Marks dead;
    Buffer<float> start;
    ContactLog contacts;
    Buffer<float> contact_ages;
    std::uint32_t page = no_slot;
    PageWork work{};

    explicit PageScratch(const Allocator& allocator) : dead(page_capacity, allocator) {}

    void fit(const LayerPlan& layer, const Allocator& allocator) {
        if ((layer.watched() || layer.may_collide()) && start.size() == 0)
            start = {life_column * page_capacity, allocator};
        if (!layer.watched() || !layer.may_collide() || contact_ages.size() > 0) return;
        contacts = {{page_capacity, allocator}, {page_capacity, allocator}};
        contact_ages = {page_capacity, allocator};
    }
};

/// One kind's part in the step of a group.
struct KindStep {
    std::uint32_t kind = 0;
    std::span<const std::uint32_t> members{};
    std::size_t first_spark = 0;
    std::size_t end_of_sparks = 0;
    float fastest_squared = 0;
    bool any_moved = false;
    bool any_stopped = false;
    bool offloaded = false;
};

struct StepScratch {
    static constexpr std::size_t most_newborns = 256;
    static constexpr std::size_t newborn_stride = most_newborns + cache_line / sizeof(float);

    List<std::uint32_t> members;
    List<KindStep> kinds;
    List<Spark> sparks;
    List<PageScratch> pages;
    List<std::uint32_t> owners_of_trails; // For checking a saved state.
    Buffer<float> newborns;

    explicit StepScratch(const Allocator& allocator)
        : members(allocator), kinds(allocator), sparks(allocator), pages(allocator), owners_of_trails(allocator) {}
    StepScratch(const StepScratch& other) : StepScratch(other.allocator()) {}
    StepScratch(StepScratch&&) = default;
    // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it assigns nothing.
    StepScratch& operator=(const StepScratch&) { return *this; }
    StepScratch& operator=(StepScratch&&) = default;
    ~StepScratch() = default;

    [[nodiscard]] Allocator allocator() const { return members.get_allocator().memory; }

    void fit(std::size_t instances) {
        members.resize(instances);
        if (newborns.size() > 0) return;
        newborns = {(trail_column + 1) * newborn_stride, allocator()};
        PageStore::tame(newborn_columns());
    }
    Columns newborn_columns() { return {newborns.data(), newborn_stride}; }

    PageScratch& page(std::size_t index, const LayerPlan& layer) {
        if (index == pages.size()) pages.emplace_back(allocator());
        pages[index].fit(layer, allocator());
        return pages[index];
    }
};

} // namespace sparkbone::detail
