#pragma once

#include <sparkbone/core/detail/access.hpp>

#include <concepts>

namespace sparkbone::detail {

/// Makes an asset from its description. That is half of what this room costs to compile, so it is specialised apart.
template <Object Asset, std::same_as<void> OnDemand> struct Maker {
    static_assert(!std::same_as<OnDemand, void>,
                  "to create a Graph or a MotionDatabase from a description, include <sparkbone/graph_tools.hpp>");
};

} // namespace sparkbone::detail
