#pragma once

#include <sparkbone/graph/desc.hpp>
#include <sparkbone/graph/detail/custom_node.hpp>
#include <sparkbone/graph/motion_database.hpp>

namespace sparkbone {

/// What a node of your own is told.
struct NodeContext {
    Transform world{};                     ///< Places the character.
    float dt = 0;                          ///< Seconds since the last pose.
    std::span<const float> numbers{};      ///< The node's, as they are now.
    std::span<const glm::vec3> vectors{};  ///< Likewise.
    std::span<const std::size_t> joints{}; ///< Its joints.
};

/// Changes a pose: `function(pose, context)`. All characters share it, so it is called as const.
template <class F>
concept NodeFunction = std::copy_constructible<F> && std::invocable<const F&, Pose&, const NodeContext&>;

/// Your own nodes, sub-graphs and motion databases, by the names that graphs use. A graph keeps what it needs from
/// here.
class GraphLibrary {
public:
    /// Adds a function for `anim::Custom`, or replaces the one of that name.
    template <NodeFunction F> void add_function(std::string name, F function) {
        std::erase_if(functions_, [&](const detail::CustomNode& held) { return held.name == name; });
        functions_.push_back({std::move(name), detail::Shared{detail::AnyObject{new F(std::move(function))}},
                              [](const void* held, Pose& pose, const NodeContext& context) {
                                  (*static_cast<const F*>(held))(pose, context);
                              }});
    }

    /// Adds a graph for `anim::SubGraph`, or replaces the one of that name.
    SPARKBONE_DETAIL_ON_DEMAND
    void add_graph(std::string name, GraphDesc graph) {
        std::erase_if(graphs_, [&](const auto& held) { return held.first == name; });
        graphs_.emplace_back(std::move(name), std::move(graph));
    }

    /// Adds a database for `anim::Match`, or replaces the one of that name.
    SPARKBONE_DETAIL_ON_DEMAND
    void add_database(std::string name, MotionDatabase database) {
        std::erase_if(databases_, [&](const auto& held) { return held.first == name; });
        databases_.emplace_back(std::move(name), std::move(database));
    }

    /// The graphs, with their names.
    [[nodiscard]] std::span<const std::pair<std::string, GraphDesc>> graphs() const { return graphs_; }
    /// The databases, likewise.
    [[nodiscard]] std::span<const std::pair<std::string, MotionDatabase>> databases() const { return databases_; }

private:
    friend detail::Access;

    [[nodiscard]] std::span<const detail::CustomNode> internals() const { return functions_; }

    std::vector<detail::CustomNode> functions_;
    std::vector<std::pair<std::string, GraphDesc>> graphs_;
    std::vector<std::pair<std::string, MotionDatabase>> databases_;
};

} // namespace sparkbone
