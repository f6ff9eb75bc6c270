#pragma once

#include "quit.hpp"

#include <sparkbone/animation/mesh.hpp>

namespace example {

/// Named meshes for effects. Each is about one unit across, round its origin. Long ones lie along Y.
std::vector<sb::Mesh> effect_meshes();

} // namespace example
