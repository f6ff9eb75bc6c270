#pragma once

// What makes graphs and motion databases from their descriptions, apart from graph.hpp so that the files which only
// play them compile sooner.

#include <sparkbone/graph.hpp>
#include <sparkbone/graph/detail/makers.hpp>
#include <sparkbone/graph/fields.hpp>
