#pragma once

// Animation graphs and motion matching. Their files are read by <sparkbone/io/graph.hpp> and <sparkbone/io/motion.hpp>.

#include <sparkbone/core/state.hpp>
#include <sparkbone/graph/fields.hpp>
#include <sparkbone/graph/motion_matcher.hpp>
#include <sparkbone/graph/skeleton.hpp>
