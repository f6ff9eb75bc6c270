#pragma once

#include <sparkbone/animation/inertializer.hpp>
#include <sparkbone/core/detail/list.hpp>
#include <sparkbone/graph/detail/run.hpp>

namespace sparkbone::detail {

/// Feet or springs, with the last pose that they were used in.
template <Object T> struct Remembering {
    T tool;
    std::uint32_t pose = 0;

    template <AnyArchive A> void visit_state(A& archive) { archive(tool, pose); }
};

/// What a character's poses carry from one frame to the next.
struct PoseMemory {
    static constexpr std::size_t stack_floats = 6144;

    Graph graph;
    double time = 0;
    std::uint32_t cuts = 0;
    std::uint32_t jumps = 0;
    std::uint32_t poses = 0;
    List<Remembering<FootPlacer>> feet;
    List<Remembering<Springs>> springs;
    List<Inertializer> inertia;  // One, if the graph has cuts.
    Buffer<float> large_scratch; // For poses that do not fit on the stack.

    SPARKBONE_DETAIL_ON_DEMAND
    PoseMemory(const Graph& played, const Allocator& allocator)
        : graph(played), feet(allocator), springs(allocator), inertia(allocator) {
        const GraphPlan& plan = Access::internals(graph);
        for (const FeetPlan& it : plan.feet) feet.push_back({*FootPlacer::create(it.rig, it.desc, allocator)});
        for (const SpringDesc& desc : plan.springs) springs.push_back({*Springs::create(plan.rig, desc, allocator)});
        if (plan.has_cuts) inertia.emplace_back(plan.rig, allocator);
        const std::size_t floats = (plan.nodes[plan.root].poses + 2) * data_of(plan.rig).rest.size();
        if (floats > stack_floats) large_scratch = {floats, allocator};
    }

    /// Feet and springs start afresh, since their settings may have changed.
    SPARKBONE_DETAIL_ON_DEMAND
    void reload(const Graph& played) {
        PoseMemory next{played, feet.get_allocator().memory};
        if (!inertia.empty() && !next.inertia.empty()) next.inertia = inertia;
        next.time = time;
        next.cuts = cuts;
        next.jumps = jumps;
        *this = std::move(next);
    }

    void reset() {
        for (auto& each : feet) each.tool.reset();
        for (auto& each : springs) each.tool.reset();
    }
    void shift_origin(const glm::vec3& offset) {
        for (auto& each : feet) each.tool.shift_origin(offset);
        for (auto& each : springs) each.tool.shift_origin(offset);
    }

    template <AnyArchive A> void visit_state(A& archive) {
        archive.zero_or_between(time, 0, 1e300, "the time of its last pose");
        archive(cuts, jumps, poses, feet, springs, inertia);
    }
};

} // namespace sparkbone::detail
