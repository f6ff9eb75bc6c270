#pragma once

#include <sparkbone/graph/detail/scope.hpp>

namespace sparkbone::detail {

/// Fills in a machine whose states' nodes are known.
class MachinePlanner {
public:
    MachinePlanner(GraphPlan& plan, GraphNames& names, GraphScope& scope, GraphNode& node)
        : plan_(plan), names_(names), scope_(scope), node_(node) {}

    void fill(const anim::Machine& machine) {
        for (const anim::State& state : machine.states) {
            names_.add(states_, concat("states[", node_.states.size(), "].name"), "state", state.name,
                       node_.states.size());
            node_.states.push_back({{}, &state});
            node_.has_end_states = node_.has_end_states || state.ends;
        }
        for (std::size_t i = 0; i < machine.transitions.size() && !names_.fault; ++i)
            add(machine.transitions[i], concat("transitions[", i, "]."));
        for (StatePlan& state : node_.states)
            std::sort(state.ways_out.begin(), state.ways_out.end(), [&](GraphIndex a, GraphIndex b) {
                return std::pair{-machine.transitions[a].priority, a} < std::pair{-machine.transitions[b].priority, b};
            });
    }

private:
    void add(const anim::Transition& it, const std::string& at) {
        TransitionPlan made{names_.find(states_, at + "to", "state", it.to), {}, &it};
        for (const Condition& condition : it.when) {
            const std::string field = concat(at, "when[", made.when.size(), "].");
            made.when.push_back(
                {scope_.parameter(field + "parameter", condition.parameter), condition.test, condition.value});
            if (names_.fault) return;
            const bool is_trigger = plan_.parameters[made.when.back().parameter].kind == ParameterKind::trigger;
            names_.require(!is_trigger || condition.test == Compare::triggered, field + "test",
                           "a trigger cannot be compared");
            names_.require(condition.test != Compare::triggered || condition.value == 0, field + "value",
                           "needs a test, such as \"greater\"");
        }
        std::vector<GraphIndex> from;
        from.reserve(it.from.size());
        for (const std::string& name : it.from)
            from.push_back(names_.find(states_, concat(at, "from[", from.size(), "]"), "state", name));
        for (GraphIndex state = 0; it.from.empty() && state < node_.states.size(); ++state)
            if (state != made.to) from.push_back(state);
        if (names_.fault) return;
        if (!it.range.empty()) require_range(from, at + "range", it.range);
        for (const GraphIndex state : from)
            node_.states[state].ways_out.push_back(static_cast<GraphIndex>(node_.transitions.size()));
        plan_.has_cuts = plan_.has_cuts || it.blending == anim::Blending::inertial;
        node_.transitions.push_back(std::move(made));
    }

    void require_range(const std::vector<GraphIndex>& from, const std::string& field, const std::string& range) {
        if (ranges_.empty()) ranges_.resize(node_.states.size());
        for (const GraphIndex state : from) {
            if (!ranges_[state]) {
                std::vector<bool> visited(plan_.nodes.size());
                collect_ranges(node_.inputs[state], visited, ranges_[state].emplace());
            }
            if (ranges_[state]->contains(range)) return;
        }
        NameTable known;
        for (const GraphIndex state : from) known.insert(ranges_[state]->begin(), ranges_[state]->end());
        names_.unknown(field, "range in its states' clips called", range, known);
    }

    void collect_ranges(GraphIndex index, std::vector<bool>& visited, NameTable& found) const {
        if (visited[index]) return;
        visited[index] = true;
        const GraphNode& node = plan_.nodes[index];
        const auto add_clip = [&](std::size_t clip) {
            for (const ClipRange& range : plan_.clips[clip].clip.ranges()) found[range.name] = 0;
        };
        if (node.clip != no_part) add_clip(node.clip);
        for (const GraphIndex clip : node.points) add_clip(clip);
        for (const GraphIndex input : node.inputs) collect_ranges(input, visited, found);
    }

    GraphPlan& plan_;
    GraphNames& names_;
    GraphScope& scope_;
    GraphNode& node_;
    NameTable states_;
    std::vector<std::optional<NameTable>> ranges_; // For each state, once a transition has asked.
};

} // namespace sparkbone::detail
