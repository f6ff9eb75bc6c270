#pragma once

#include <sparkbone/graph/detail/matching.hpp>
#include <sparkbone/graph/detail/scope.hpp>

namespace sparkbone::detail {

/// Fills in a node that steers through a motion database.
inline void plan_match(GraphPlan& plan, GraphNames& names, GraphScope& scope, const GraphLibrary& library,
                       GraphNode& node, const anim::Match& it) {
    std::map<std::string, const MotionDatabase*> known;
    for (const auto& [name, database] : library.databases()) known[name] = &database;
    if (!known.contains(it.database)) {
        names.unknown("database", "database in the library called", it.database, known);
        return;
    }
    MatchPlan match{*known[it.database]};
    const MotionData& data = match.data();
    names.require(data.rig.matches(plan.rig), "database", "is for another rig");
    names.require(dot(data.up, plan.up) > 0.999f, "database", "has another up than the graph");
    match.velocity = scope.vector("velocity", it.velocity);
    match.facing = scope.vector_if_named("facing", it.facing);
    match.position = scope.vector_if_named("position", it.position);
    node.x = scope.input("follows", it.follows);
    const auto bit_of = [&](const std::string& field, const std::string& name) {
        const Result<std::uint32_t> bit = find_tag(data.tags, name);
        return names.require(bit, field) ? *bit : 0;
    };
    for (const anim::MatchTag& tag : it.tags) {
        const std::string at = concat("tags[", match.tags.size(), "].");
        const std::uint32_t bit = bit_of(at + "name", tag.name);
        match.tags.emplace_back(bit, scope.input(at + "when", tag.when));
    }
    for (std::size_t i = 0; i < it.ignored.size(); ++i)
        match.ignored |= bit_of(concat("ignored[", i, "]"), it.ignored[i]);
    if (names.fault) return;

    MatchState& standing = match.standing;
    LocalStick still;
    MatchStep{data, usable(it.settings), standing, still}.run(0, false, Unheard{});
    match.first_clip = ClipMaker{plan, names}.add_takes(match.database, it.database);
    standing.fresh = true;
    node.kind = NodeKind::clip;
    node.clip = static_cast<GraphIndex>(match.first_clip + standing.take);
    node.loop = data.takes[standing.take].loop;
    node.speed = {1};
    node.tool = static_cast<GraphIndex>(plan.matches.size());
    plan.has_cuts = true;
    plan.matches.push_back(std::move(match));
}

} // namespace sparkbone::detail
