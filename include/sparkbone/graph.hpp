#pragma once

// Animation graphs. Files are read by <sparkbone/io/graph.hpp>.

#include <sparkbone/core/state.hpp>
#include <sparkbone/graph/fields.hpp>
#include <sparkbone/graph/skeleton.hpp>
