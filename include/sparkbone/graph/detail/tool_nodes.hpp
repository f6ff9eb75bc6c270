#pragma once

#include <sparkbone/graph/detail/scope.hpp>

namespace sparkbone::detail {

/// Fills in the nodes that change the pose of one input.
class ToolPlanner {
public:
    ToolPlanner(GraphPlan& plan, GraphNames& names, GraphScope& scope, const Model& model, const GraphLibrary& library)
        : plan_(plan), names_(names), scope_(scope), model_(model), library_(library) {}

    void fill(GraphNode& node, const anim::Mirrored& it) {
        node.kind = NodeKind::mirror;
        node.x = scope_.input("when", it.when);
        plan_.has_cuts = plan_.has_cuts || !it.when.parameter.empty();
        ClipMaker{plan_, names_}.mirror("");
        const GraphNode& under = plan_.nodes[node.inputs[0]];
        names_.require(!under.remembers_world, "input", "has feet or springs, which belong above a mirror");
        names_.require(!under.has_additive, "input", "is additive; mirror its clips instead");
    }

    void fill(GraphNode& node, const anim::Reach& it) {
        node.kind = NodeKind::reach;
        node.joints = {names_.joint("upper", it.upper), names_.joint("lower", it.lower), names_.joint("end", it.end)};
        names_.require_below("lower", node.joints[1], node.joints[0]);
        names_.require_below("end", node.joints[2], node.joints[1]);
        node.target = scope_.vector("target", it.target);
        node.second_target = scope_.vector_if_named("pole", it.pole);
        node.in_world = it.space == Space::world;
        node.x = scope_.input("weight", it.weight);
        node.y = {it.softness};
    }

    void fill(GraphNode& node, const anim::Aim& it) {
        node.kind = NodeKind::aim;
        node.joints = {names_.joint("first", it.first), names_.joint("last", it.last)};
        if (node.joints[0] != node.joints[1]) names_.require_below("last", node.joints[1], node.joints[0]);
        node.target = scope_.vector("target", it.target);
        node.in_world = it.space == Space::world;
        node.x = scope_.input("weight", it.weight);
        node.y = {it.max_angle};
    }

    void fill(GraphNode& node, const anim::Feet& it) {
        node.kind = NodeKind::feet;
        // A database's rig stands on the floor, which the rest pose of capture may not.
        const FeetPlan& feet = plan_.feet.emplace_back(FeetPlan{
            plan_.matches.empty() ? plan_.rig : plan_.matches.back().database.rig(),
            {.up = plan_.up, .legs = it.legs.empty() ? std::vector<Limb>{} : names_.legs(it.legs), .lock = it.lock}});
        if (!names_.fault) names_.require(FootPlacer::create(feet.rig, feet.desc), "legs");
        if (!names_.fault) node.legs = names_.legs(it.legs);
        remember(node, plan_.feet.size(), it.weight);
    }

    void fill(GraphNode& node, const anim::Stride& it) {
        node.kind = NodeKind::stride;
        node.legs = names_.legs(it.legs);
        node.target = scope_.vector_if_named("direction", it.direction);
        node.x = scope_.input("scale", it.scale);
    }

    void fill(GraphNode& node, const anim::Swing& it) {
        node.kind = NodeKind::swing;
        plan_.springs.push_back(it.strands.empty() ? model_.springs : springs_of(it));
        if (!names_.fault) names_.require(Springs::create(plan_.rig, plan_.springs.back()), "strands");
        remember(node, plan_.springs.size(), it.weight);
    }

    void fill(GraphNode& node, const anim::Custom& it) {
        node.kind = NodeKind::custom;
        NameTable known;
        for (const CustomNode& function : Access::internals(library_)) {
            known[function.name] = 0;
            if (function.name == it.function) node.function = function;
        }
        names_.find(known, "function", "function in the library called", it.function);
        for (const anim::Input& number : it.numbers)
            node.numbers.push_back(scope_.input(concat("numbers[", node.numbers.size(), "]"), number));
        for (const std::string& name : it.vectors)
            node.vectors.push_back(scope_.vector(concat("vectors[", node.vectors.size(), "]"), name));
        for (const std::string& name : it.joints)
            node.joints.push_back(names_.joint(concat("joints[", node.joints.size(), "]"), name));
        node.x = {1};
    }

private:
    void remember(GraphNode& node, std::size_t count, const anim::Input& weight) {
        constexpr std::size_t most = 64;
        names_.require(count <= most, "", "the graph has over ", most, " nodes of this type");
        node.tool = static_cast<GraphIndex>(count - 1);
        node.remembers_world = true;
        node.x = scope_.input("weight", weight);
    }

    SpringDesc springs_of(const anim::Swing& it) {
        SpringDesc springs;
        std::vector<std::size_t> all;
        for (const anim::Guard& guard : it.guards) {
            const std::size_t joint = names_.joint(concat("guards[", all.size(), "].joint"), guard.joint);
            springs.colliders.push_back({guard.shape, joint, guard.offset, guard.tail, guard.normal, guard.radius});
            all.push_back(all.size());
        }
        for (const anim::Strand& strand : it.strands) {
            const std::string field = concat("strands[", springs.chains.size(), "].first");
            SpringChain chain{strand.first, {}, all};
            // A child always comes after its parent.
            for (std::size_t joint = names_.joint(field, strand.first); joint < plan_.rig.size(); ++joint)
                if (chain.joints.empty() || plan_.rig.parent(joint) == chain.joints.back().joint)
                    chain.joints.push_back({joint, strand.stiffness, strand.drag, strand.radius, strand.gravity});
            names_.require(chain.joints.size() > 1, field, "has no joint below it to swing");
            springs.chains.push_back(std::move(chain));
        }
        return springs;
    }

    GraphPlan& plan_;
    GraphNames& names_;
    GraphScope& scope_;
    const Model& model_;
    const GraphLibrary& library_;
};

} // namespace sparkbone::detail
