#pragma once

#include <sparkbone/graph/asset.hpp>
#include <sparkbone/graph/detail/planning.hpp>

// The workings of asset.hpp, which includes this at its end.
namespace sparkbone {

inline Result<Graph> Graph::create(GraphDesc desc, const Model& model, const GraphLibrary& library) {
    detail::GraphPlan plan;
    plan.desc = std::move(desc);
    if (const std::optional<detail::FieldFault> fault = detail::plan_graph(plan, model, library))
        return detail::error("graph: ", fault->path, ": ", fault->cause);
    return Graph{detail::Shared{std::move(plan)}};
}

inline Result<Clip> Graph::clip(std::string_view name) const {
    if (const std::size_t index = plan_->find_clip(name); index < plan_->clips.size()) return plan_->clips[index].clip;
    detail::NearestName nearest{name};
    for (const detail::GraphClip& known : plan_->clips) nearest.consider(known.name);
    return detail::error("graph: there is no clip '", name, "'", nearest.advice());
}

template <anim::ParameterValue T> Result<anim::Handle<T>> Graph::handle(std::string_view name) const {
    const std::uint32_t key = detail::parameter_key_of<T>(name);
    detail::NearestName nearest{name};
    for (std::uint32_t i = 0; i < plan_->parameters.size(); ++i) {
        const detail::ParameterPlan& parameter = plan_->parameters[i];
        if (parameter.name != name) nearest.consider(parameter.name);
        else if (parameter.key == key) return anim::Handle<T>{i, key};
        else return detail::error("graph: the parameter '", name, "' is of another kind");
    }
    return detail::error("graph: there is no parameter '", name, "'", nearest.advice());
}

} // namespace sparkbone
