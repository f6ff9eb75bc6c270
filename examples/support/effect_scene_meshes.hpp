#pragma once

#include "quit.hpp"

#include <sparkbone/animation/mesh.hpp>

namespace example {

/// Named meshes for effects. Each is about one unit long, round its origin, with its length along Y.
std::vector<sb::Mesh> effect_meshes();

} // namespace example
