#pragma once

#include <sparkbone/animation/model.hpp>

#include <string>

namespace example {

/// Makes a graph file for a model, and prints what it plays at its start. A bad file ends the program with its message.
void print_graph(const std::string& path, const sparkbone::Model& model);

} // namespace example
