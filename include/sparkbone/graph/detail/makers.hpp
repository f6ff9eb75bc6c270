#pragma once

#include <sparkbone/graph/detail/motion_building.hpp>
#include <sparkbone/graph/detail/planning.hpp>

namespace sparkbone::detail {

template <std::same_as<void> OnDemand> struct Maker<Graph, OnDemand> {
    static Result<Graph> make(GraphDesc desc, const Model& model, const GraphLibrary& library) {
        return make_graph(std::move(desc), model, library,
                          [](const FieldFault& fault) { return error("graph: ", fault.path, ": ", fault.cause); });
    }
};

template <std::same_as<void> OnDemand> struct Maker<MotionDatabase, OnDemand> {
    static Result<MotionDatabase> make(const Rig& rig, const MotionDatabaseDesc& desc) {
        Result<MotionData> data = MotionBuilder<OnDemand>{rig, desc}.run();
        if (!data) return error("motion database: ", data.error().message);
        return Access::make<MotionDatabase>(Shared{std::move(*data)});
    }
};

} // namespace sparkbone::detail
