#pragma once

#include <sparkbone/animation/detail/root_travel.hpp>
#include <sparkbone/graph/asset.hpp>
#include <sparkbone/graph/detail/machine_nodes.hpp>
#include <sparkbone/graph/detail/match_nodes.hpp>
#include <sparkbone/graph/detail/tool_nodes.hpp>

// From a description to its plan, or to the first thing that is wrong with it.
namespace sparkbone::detail {

struct GraphBuild {
    GraphPlan& plan;
    GraphNames names;
    const Model& model;
    const GraphLibrary& library;
    std::vector<std::string> open_graphs{};
    std::size_t depth = 0;
};

/// Builds the nodes of one graph or sub-graph, each after its inputs.
class NodePlanner {
public:
    NodePlanner(GraphBuild& build, GraphScope& scope)
        : build_(build), plan_(build.plan), names_(build.names), scope_(scope),
          built_(scope.desc.nodes.size(), no_part), started_(scope.desc.nodes.size()) {}

    /// Returns the root.
    GraphIndex run() {
        const std::vector<anim::Node>& nodes = scope_.desc.nodes;
        for (std::size_t i = 0; i < nodes.size() && !names_.fault; ++i) {
            names_.path = concat("nodes[", i, "]");
            names_.add(table_, "name", "node", name_of_node(nodes[i]), i);
        }
        for (std::size_t i = 0; i < nodes.size(); ++i) build(i);
        names_.path.clear();
        if (!scope_.desc.root.empty()) return input("root", scope_.desc.root);
        return names_.require(!nodes.empty(), "nodes", "a graph needs at least one") ? built_.back() : no_part;
    }

private:
    static constexpr std::size_t most_nodes = 16384;
    static constexpr std::size_t most_lives = 8192;
    static constexpr std::size_t most_depth = 48;

    static const std::string& name_of_node(const anim::Node& node) {
        return std::visit([](const auto& it) -> const std::string& { return it.name; }, node);
    }

    GraphIndex build(std::size_t index) {
        if (names_.fault || started_[index]) return built_[index];
        started_[index] = true;
        const anim::Node& desc = scope_.desc.nodes[index];
        const std::string outer = std::exchange(names_.path, concat("nodes[", index, "]"));
        if (names_.require(++build_.depth <= most_depth, "", "is nested over ", most_depth, " deep"))
            built_[index] = std::visit(
                [&](const auto& it) { return this->make({.desc = &desc, .name = scope_.prefix + it.name}, it); }, desc);
        --build_.depth;
        names_.path = outer;
        return built_[index];
    }

    GraphIndex input(std::string_view field, const std::string& name) {
        if (const auto found = table_.find(name); found != table_.end()) {
            names_.require(!started_[found->second] || built_[found->second] != no_part, field, "'", name,
                           "' would be its own input, in a cycle");
            return build(found->second);
        }
        const auto clip = scope_.clips.find(name);
        if (clip == scope_.clips.end() || name.empty())
            return names_.unknown(field, "node or clip", name, table_, scope_.clips);
        return add({.kind = NodeKind::clip, .clip = clip->second, .speed = {1}, .name = scope_.prefix + name});
    }

    /// Works out what the node needs from what its inputs do.
    GraphIndex add(GraphNode node) {
        if (names_.fault) return no_part;
        std::size_t most = 0;
        std::size_t sum = 0;
        for (std::size_t i = 0; i < node.inputs.size(); ++i) {
            const GraphNode& under = plan_.nodes[node.inputs[i]];
            most = maximum(most, under.lives);
            sum += under.lives;
            node.poses = maximum(node.poses, under.poses);
            node.depth = maximum(node.depth, under.depth + 1);
            node.remembers_world = node.remembers_world || under.remembers_world;
            if (node.kind == NodeKind::layer && i == 1 && node.mode == anim::LayerMode::additive) continue;
            node.has_plain = node.has_plain || under.has_plain;
            node.has_additive = node.has_additive || under.has_additive;
        }
        for (const GraphIndex clip : node.clip != no_part ? std::vector{node.clip} : node.points)
            (plan_.clips[clip].clip.additive() ? node.has_additive : node.has_plain) = true;
        node.lives += has_stack(node.kind) ? most * plan_.desc.max_fades : sum;
        if (node.kind >= NodeKind::layer) node.poses += 2;
        names_.require(!node.has_plain || !node.has_additive, "",
                       "mixes additive clips with others, which takes a layer whose mode is additive");
        names_.require(node.kind < NodeKind::stride || !node.has_additive, "input",
                       "is additive, and so no pose to change");
        names_.require(node.lives <= most_lives, "", "could have over ", most_lives,
                       " nodes playing at once; nest less, or lower max_fades");
        names_.require(node.depth <= most_depth, "", "is nested over ", most_depth, " deep");
        names_.require(plan_.nodes.size() < most_nodes, "", "with its sub-graphs, the graph has over ", most_nodes,
                       " nodes");
        plan_.nodes.push_back(std::move(node));
        return static_cast<GraphIndex>(plan_.nodes.size() - 1);
    }

    GraphIndex make(GraphNode node, const anim::Play& it) {
        node.kind = NodeKind::clip;
        node.clip = names_.find(scope_.clips, "clip", "clip", it.clip.empty() ? it.name : it.clip);
        node.loop = it.loop;
        node.speed = scope_.input("speed", it.speed);
        node.whole_motion = it.whole_motion || !it.warp.target.empty();
        if (!it.warp.target.empty() && !names_.fault) {
            names_.require(!it.loop, "loop", "must be false for a clip that warps");
            node.target = scope_.vector("warp.target", it.warp.target);
            node.second_target = scope_.vector_if_named("warp.facing", it.warp.facing);
            node.x = scope_.input("warp.when", it.warp.when);
            const Clip& clip = plan_.clips[node.clip].clip;
            std::map<std::string, glm::vec2> ranges{{"", {0, clip.duration()}}};
            for (const ClipRange& range : clip.ranges()) ranges.emplace(range.name, glm::vec2{range.start, range.end});
            if (!ranges.contains(it.warp.range))
                names_.unknown("warp.range", "range in its clip called", it.warp.range, ranges);
            node.warp_times = ranges[it.warp.range];
        }
        return add(std::move(node));
    }

    [[nodiscard]] BlendPoint placed(const Clip& clip, const anim::Point& point, anim::Placing placing) const {
        if (placing == anim::Placing::given) return {clip, point.x, point.y};
        if (clip.root_motion().empty() || clip.duration() <= 0) return {clip};
        const glm::vec3 velocity = root_travel(data_of(clip), {0, clip.duration()}).translation / clip.duration();
        if (placing == anim::Placing::speed) return {clip, length(velocity)};
        return {clip, dot(velocity, cross(plan_.up, plan_.forward)), dot(velocity, plan_.forward)};
    }

    GraphIndex make(GraphNode node, const anim::BlendClips& it) {
        node.kind = NodeKind::space;
        node.by_motion = it.placing != anim::Placing::given;
        node.loop = it.loop;
        node.x = scope_.input("x", it.x);
        node.y = scope_.input("y", it.y);
        node.speed = scope_.input("speed", it.speed);
        std::vector<BlendPoint> points;
        std::uint32_t timed = 0;
        for (const anim::Point& point : it.points) {
            const GraphIndex index =
                names_.find(scope_.clips, concat("points[", points.size(), "].clip"), "clip", point.clip);
            if (index == no_part) return no_part;
            const GraphClip& clip = plan_.clips[index];
            timed |= clip.clip.duration() > 0 ? 1U << points.size() : 0;
            node.synced_points |= clip.has_sync && it.loop ? 1U << points.size() : 0;
            node.points.push_back(index);
            points.push_back(placed(clip.clip, point, it.placing));
            if (const std::size_t twin = first_at_place_of(points, points.size() - 1); twin + 1 < points.size())
                names_.require(false, concat("points[", points.size() - 1, "]"), "'", point.clip,
                               "' is at the same position as '", it.points[twin].clip, "'; ",
                               node.by_motion ? "give it root motion with a clip setup's travel"
                                              : "give it an x, or set placing");
        }
        node.synced_points = (node.synced_points & timed) != 0 ? node.synced_points & timed : timed;
        if (const Result<BlendSpace> space = BlendSpace::create(std::move(points)); names_.require(space, "points"))
            node.space = *space;
        return add(std::move(node));
    }

    GraphIndex make(GraphNode node, const anim::Match& it) {
        plan_match(plan_, names_, scope_, build_.library, node, it);
        return add(std::move(node));
    }

    GraphIndex make(GraphNode node, const anim::Blend& it) {
        node.kind = NodeKind::blend;
        node.inputs = {input("from", it.from), input("to", it.to)};
        node.x = scope_.input("weight", it.weight);
        return add(std::move(node));
    }

    GraphIndex make(GraphNode node, const anim::Select& it) {
        node.kind = NodeKind::select;
        names_.require(!it.inputs.empty(), "inputs", "needs at least one");
        for (const std::string& name : it.inputs)
            node.inputs.push_back(input(concat("inputs[", node.inputs.size(), "]"), name));
        node.x = scope_.input("index", it.index);
        plan_.has_cuts = plan_.has_cuts || it.blending == anim::Blending::inertial;
        return add(std::move(node));
    }

    GraphIndex make(GraphNode node, const anim::Machine& it) {
        node.kind = NodeKind::machine;
        names_.require(!it.states.empty(), "states", "needs at least one");
        for (const anim::State& state : it.states)
            node.inputs.push_back(
                input(concat("states[", node.inputs.size(), "].node"), state.node.empty() ? state.name : state.node));
        if (!names_.fault) MachinePlanner{plan_, names_, scope_, node}.fill(it);
        return add(std::move(node));
    }

    GraphIndex make(GraphNode node, const anim::Layer& it) {
        node.kind = NodeKind::layer;
        node.inputs = {input("input", it.input), input("over", it.over)};
        node.x = scope_.input("weight", it.weight);
        node.mask = scope_.mask(it.mask);
        node.mode = it.mode;
        if (it.mode == anim::LayerMode::additive && !names_.fault)
            names_.require(!plan_.nodes[node.inputs[1]].has_plain, "over", "has clips that are not additive");
        return add(std::move(node));
    }

    /// A layer over which a stack has clips, and nothing between them.
    GraphIndex make(GraphNode node, const anim::Slot& it) {
        GraphNode queue{.kind = NodeKind::slot, .mode = it.mode, .name = node.name};
        queue.inputs = {add({}), add({.kind = NodeKind::clip, .from_slot = true})};
        node.kind = NodeKind::layer;
        node.inputs = {input("input", it.input), add(std::move(queue))};
        node.x = {1};
        node.mask = scope_.mask(it.mask);
        node.mode = it.mode;
        return add(std::move(node));
    }

    GraphIndex make(GraphNode node, const anim::Nothing&) { return add(std::move(node)); }

    GraphIndex make(const GraphNode& node, const anim::SubGraph& it) {
        std::map<std::string, const GraphDesc*> known;
        for (const auto& [name, graph] : build_.library.graphs()) known[name] = &graph;
        if (!known.contains(it.graph)) return names_.unknown("graph", "graph in the library called", it.graph, known);
        std::vector<std::string>& open = build_.open_graphs;
        names_.require(std::find(open.begin(), open.end(), it.graph) == open.end(), "graph", "'", it.graph,
                       "' would play itself, in a cycle");
        names_.require(plan_.sub_graphs.size() < 256, "graph", "the limit is 256 sub-graphs");
        NameTable inner;
        for (const anim::Parameter& parameter : known[it.graph]->parameters)
            std::visit([&](const auto& kind) { inner[kind.name] = 0; }, parameter);
        NameTable bindings;
        for (std::size_t i = 0; i < it.bindings.size(); ++i) {
            names_.find(inner, concat("bindings[", i, "].inner"), "parameter in that graph called",
                        it.bindings[i].inner);
            bindings[it.bindings[i].inner] = scope_.parameter(concat("bindings[", i, "].outer"), it.bindings[i].outer);
        }
        if (names_.fault) return no_part;
        const GraphDesc& desc = *plan_.sub_graphs.emplace_back(GraphDesc{*known[it.graph]});
        const std::string path = names_.path;
        names_.fault = GraphChecker{desc}.fault;
        open.push_back(it.graph);
        GraphScope scope{plan_, names_, desc, node.name + "/", scope_.clips, &scope_, bindings};
        const GraphIndex root = NodePlanner{build_, scope}.run();
        open.pop_back();
        if (names_.fault)
            names_.fault = {path + ".graph",
                            concat("in '", it.graph, "', ", names_.fault->path, ": ", names_.fault->cause)};
        return root;
    }

    template <Object Tool> GraphIndex make(GraphNode node, const Tool& it) {
        node.inputs = {input("input", it.input)};
        if (!names_.fault) ToolPlanner{plan_, names_, scope_, build_.model, build_.library}.fill(node, it);
        return add(std::move(node));
    }

    GraphBuild& build_;
    GraphPlan& plan_;
    GraphNames& names_;
    GraphScope& scope_;
    NameTable table_;
    std::vector<GraphIndex> built_;
    std::vector<bool> started_;
};

/// Saved states hold this, so it must stay as it is, and with it the values of `NodeKind`.
inline std::uint64_t identity_of(const GraphPlan& plan) {
    ContentHash hash;
    for (const ParameterPlan& parameter : plan.parameters) hash.add_number(parameter.key).add_number(parameter.seen);
    for (const GraphClip& clip : plan.clips) {
        hash.add_text(clip.name).add_number(clip.range_count);
        for (std::size_t i = 0; i < clip.range_count; ++i) hash.add_text(clip.mark(i, false).name);
    }
    for (const GraphNode& node : plan.nodes) {
        hash.add_text(node.name).add_number(static_cast<std::uint64_t>(node.kind)).add_number(node.clip);
        for (const GraphIndex input : node.inputs) hash.add_number(input);
        for (const StatePlan& state : node.states) hash.add_text(state.desc->name);
    }
    for (const MatchPlan& match : plan.matches) hash.add_number(match.data().identity);
    return hash.add_number(plan.root).add_number(plan.has_cuts ? 1 : 0).value();
}

/// `plan` has its description.
inline std::optional<FieldFault> plan_graph(GraphPlan& plan, const Model& model, const GraphLibrary& library) {
    if (std::optional<FieldFault> fault = GraphChecker{plan.desc}.fault) return fault;
    if (model.rig.size() == 0) return FieldFault{"nodes", "the model has no joints to animate"};
    plan.rig = model.rig;
    plan.up = normalize(plan.desc.up);
    plan.forward = normalize(without(plan.desc.forward, plan.up));
    GraphBuild build{plan, GraphNames{plan.rig}, model, library};
    ClipMaker clips{plan, build.names};
    GraphScope scope{plan, build.names, plan.desc, "", clips.add_model(model), nullptr, {}};
    plan.root = NodePlanner{build, scope}.run();
    if (!build.names.fault)
        build.names.require(!plan.nodes[plan.root].has_additive, "root",
                            "is additive, and so needs a layer to add it to a pose");
    if (build.names.fault) return build.names.fault;
    for (; plan.nodes[plan.root].kind > NodeKind::stride; plan.root = plan.nodes[plan.root].inputs[0])
        plan.finishing.insert(plan.finishing.begin(), plan.root);
    clips.finish();
    plan.identity = identity_of(plan);
    return {};
}

/// `explain` words a fault, since only a file knows its lines.
template <std::invocable<const FieldFault&> Explain>
Result<Graph> make_graph(GraphDesc desc, const Model& model, const GraphLibrary& library, Explain explain) {
    GraphPlan plan;
    plan.desc = std::move(desc);
    if (const std::optional<FieldFault> fault = plan_graph(plan, model, library)) return explain(*fault);
    return Access::make<Graph>(Shared{std::move(plan)});
}

} // namespace sparkbone::detail
