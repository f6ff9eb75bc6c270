#pragma once

#include <sparkbone/graph/detail/clip_setups.hpp>

namespace sparkbone::detail {

/// The names in one graph or sub-graph, other than those of its nodes.
class GraphScope {
public:
    /// `outer` and `bindings` are those of the node that plays a sub-graph.
    GraphScope(GraphPlan& plan, GraphNames& names, const GraphDesc& described, std::string node_prefix,
               NameTable known_clips, const GraphScope* outer, const NameTable& bindings)
        : desc(described), prefix(std::move(node_prefix)), clips(std::move(known_clips)), plan_(plan), names_(names) {
        if (outer != nullptr) masks_ = outer->masks_;
        for (std::size_t i = 0; i < desc.parameters.size() && !names_.fault; ++i) {
            names_.path = concat("parameters[", i, "]");
            add_parameter(desc.parameters[i], bindings);
        }
        ClipMaker{plan_, names_}.add_setups(desc.clips, prefix, clips);
        NameTable own;
        for (std::size_t i = 0; i < desc.masks.size() && !names_.fault; ++i) {
            names_.path = concat("masks[", i, "]");
            names_.add(own, "name", "mask", desc.masks[i].name, i);
            masks_[desc.masks[i].name] = make_mask(desc.masks[i]);
        }
    }

    GraphIndex parameter(std::string_view field, const std::string& name) {
        return names_.find(parameters_, field, "parameter", name);
    }

    /// Where its smoothed value is.
    GraphIndex vector(std::string_view field, const std::string& name) {
        const GraphIndex index = parameter(field, name);
        if (index == no_part) return no_part;
        names_.require(plan_.parameters[index].kind == ParameterKind::vector, field, "the parameter '", name,
                       "' is not a vector");
        return plan_.parameters[index].seen;
    }
    GraphIndex vector_if_named(std::string_view field, const std::string& name) {
        return name.empty() ? no_part : vector(field, name);
    }

    InputPlan input(std::string_view field, const anim::Input& given) {
        if (given.parameter.empty()) return {given.value};
        const std::size_t curve = plan_.find_curve(given.parameter);
        if (!parameters_.contains(given.parameter) && curve < plan_.curves.size())
            return {given.value, no_part, static_cast<GraphIndex>(curve)};
        const GraphIndex index = names_.find(parameters_, field, "parameter or curve", given.parameter);
        if (index == no_part) return {};
        const ParameterPlan& source = plan_.parameters[index];
        names_.require(source.kind == ParameterKind::number || source.kind == ParameterKind::flag, field,
                       "the parameter '", given.parameter, "' is neither a number nor a flag");
        return {given.value, source.seen};
    }

    JointMask mask(const std::string& name) {
        if (const auto found = masks_.find(name); found != masks_.end()) return found->second;
        if (!name.empty()) names_.unknown("mask", "mask", name, masks_);
        return {};
    }

    const GraphDesc& desc;
    std::string prefix;
    NameTable clips;

private:
    void add_parameter(const anim::Parameter& parameter, const NameTable& bindings) {
        const auto kind = static_cast<ParameterKind>(parameter.index());
        const std::string& name = std::visit([](const auto& it) -> const std::string& { return it.name; }, parameter);
        std::size_t index = 0;
        if (const auto bound = bindings.find(name); bound != bindings.end()) index = bound->second;
        else
            while (index < plan_.parameters.size() && plan_.parameters[index].name != name) ++index;
        if (!names_.add(parameters_, "name", "parameter", name, index)) return;
        if (index < plan_.parameters.size()) {
            names_.require(plan_.parameters[index].kind == kind, "type", "the outer graph's '",
                           plan_.parameters[index].name, "' is of another kind");
            return;
        }
        names_.require(index < most_graph_parameters, "", "with its sub-graphs, the graph has over ",
                       most_graph_parameters, " parameters");
        ParameterPlan made{.key = parameter_key_of(kind, name), .kind = kind, .name = name};
        for (const ParameterPlan& other : plan_.parameters)
            names_.require(other.key != made.key, "name", "has the same hash as '", other.name, "'; choose another");
        glm::vec3 start{-1};
        std::visit(
            [&](const auto& it) {
                if constexpr (requires { it.lasts; }) made.seconds = minimum(it.lasts, endless);
                else if constexpr (requires { it.value.x; }) start = it.value;
                else start.x = static_cast<float>(it.value);
                if constexpr (requires { it.smoothing; }) made.seconds = it.smoothing;
            },
            parameter);
        const auto add_values = [&] {
            plan_.start_values.insert(plan_.start_values.end(), &start.x, &start.x + made.width());
            return static_cast<GraphIndex>(plan_.start_values.size() - made.width());
        };
        made.set = made.seen = add_values();
        if (kind != ParameterKind::trigger && made.seconds > 0) made.seen = add_values();
        if (kind == ParameterKind::trigger || made.seconds > 0) plan_.timed.push_back(static_cast<GraphIndex>(index));
        plan_.parameters.push_back(std::move(made));
    }

    JointMask make_mask(const anim::Mask& described) {
        JointMask made{plan_.rig, {}};
        for (std::size_t i = 0; i < described.branches.size(); ++i) {
            const std::size_t top = names_.joint(concat("branches[", i, "].joint"), described.branches[i].joint);
            if (!names_.fault) made = made.with(top, described.branches[i].weight);
        }
        return made;
    }

    GraphPlan& plan_;
    GraphNames& names_;
    NameTable parameters_;
    std::map<std::string, JointMask, std::less<>> masks_;
};

} // namespace sparkbone::detail
