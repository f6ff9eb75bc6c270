#pragma once

#include <sparkbone/animation/pose.hpp>
#include <sparkbone/core/detail/held_asset.hpp>

#include <string>

namespace sparkbone {
struct NodeContext;
} // namespace sparkbone

namespace sparkbone::detail {

/// A user's `NodeFunction`, without its type.
struct CustomNode {
    std::string name{};
    Shared<AnyObject> held{};
    void (*call)(const void*, Pose&, const NodeContext&) = nullptr;
};

} // namespace sparkbone::detail
