#pragma once

#include <sparkbone/core/detail/spelling.hpp>
#include <sparkbone/graph/asset.hpp>
#include <sparkbone/graph/detail/joint_names.hpp>
#include <sparkbone/graph/detail/maker_declaration.hpp>

// The workings of asset.hpp, which includes this at its end.
namespace sparkbone {

template <std::same_as<void> OnDemand>
Result<Graph> Graph::create(GraphDesc desc, const Model& model, const GraphLibrary& library) {
    return detail::Maker<Graph, OnDemand>::make(std::move(desc), model, library);
}

inline Result<Clip> Graph::clip(std::string_view name) const {
    if (const std::size_t index = plan_->find_clip(name); index < plan_->clips.size()) return plan_->clips[index].clip;
    detail::NearestName nearest{name};
    for (const detail::GraphClip& known : plan_->clips) nearest.consider(known.name);
    return detail::error("graph: there is no clip '", name, "'", nearest.advice());
}

template <std::same_as<void>> Result<std::size_t> Graph::joint(std::string_view name) const {
    const Result<std::size_t> found = detail::find_joint(rig(), find_humanoid(rig()), std::string{name});
    return found ? found : detail::error("graph: ", found.error().message);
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
