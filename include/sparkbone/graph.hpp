#pragma once

// Plays animation graphs and motion databases. They are read by <sparkbone/io/graph.hpp> and <sparkbone/io/motion.hpp>,
// and made in code with <sparkbone/graph_tools.hpp>.

#include <sparkbone/core/state.hpp>
#include <sparkbone/graph/motion_matcher.hpp>
#include <sparkbone/graph/skeleton.hpp>
