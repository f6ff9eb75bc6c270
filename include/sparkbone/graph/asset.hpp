#pragma once

#include <sparkbone/animation/model.hpp>
#include <sparkbone/graph/detail/plan.hpp>

namespace sparkbone {

/// A checked animation graph for one model. It never changes, and copies share it.
class Graph {
public:
    /// Checks a description and prepares its clips. It uses the model's rig, clips and springs, and keeps what it
    /// needs. The error names the field, as in `nodes[2].transitions[0].to`. Include `<sparkbone/graph_tools.hpp>`.
    SPARKBONE_DETAIL_ON_DEMAND
    static Result<Graph> create(GraphDesc desc, const Model& model, const GraphLibrary& library = {});

    /// What it was made from.
    [[nodiscard]] const GraphDesc& desc() const { return plan_->desc; }
    /// The rig that it animates.
    [[nodiscard]] const Rig& rig() const { return plan_->rig; }

    /// A handle to set a number by. The error names the nearest parameter.
    [[nodiscard]] Result<anim::Handle<float>> number(std::string_view name) const { return handle<float>(name); }
    /// The same for a flag.
    [[nodiscard]] Result<anim::Handle<bool>> flag(std::string_view name) const { return handle<bool>(name); }
    /// The same for a trigger.
    [[nodiscard]] Result<anim::Handle<anim::Trigger>> trigger(std::string_view name) const {
        return handle<anim::Trigger>(name);
    }
    /// The same for a vector.
    [[nodiscard]] Result<anim::Handle<glm::vec3>> vector(std::string_view name) const {
        return handle<glm::vec3>(name);
    }
    /// A clip as the graph has it, after its setup.
    [[nodiscard]] Result<Clip> clip(std::string_view name) const;
    /// A joint's index, by its name in the rig or by its part in a humanoid, such as "@right_hand".
    SPARKBONE_DETAIL_ON_DEMAND
    [[nodiscard]] Result<std::size_t> joint(std::string_view name) const;

    /// Whether both are copies of one graph.
    bool operator==(const Graph&) const = default;

private:
    friend detail::Access;

    explicit Graph(detail::Shared<detail::GraphPlan> plan) : plan_(std::move(plan)) {}

    [[nodiscard]] const detail::GraphPlan& internals() const { return *plan_; }
    template <anim::ParameterValue T> Result<anim::Handle<T>> handle(std::string_view name) const;

    detail::Shared<detail::GraphPlan> plan_;
};

} // namespace sparkbone

#include <sparkbone/graph/detail/asset_impl.hpp>
