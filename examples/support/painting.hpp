#pragma once

#include <sparkbone/core/random.hpp>

#include <functional>
#include <vector>

// What pictures are made from in code, so that the examples need no files.
namespace example {

/// The RGBA pixels of a square, from the colour at each place, which runs from 0 at the top left to 1.
std::vector<std::uint8_t> paint_pixels(std::size_t size, const std::function<glm::vec4(glm::vec2)>& color);
/// A random value for each point of a grid that repeats every `period`.
sparkbone::Random lattice(glm::vec2 point, float period);
/// Four octaves of value noise, from 0 to 1. It tiles, with `period` large features along each side.
float clouds(glm::vec2 uv, float period);
/// 0 in a picture's middle, and 1 in the middle of each edge.
float from_center(glm::vec2 uv);

} // namespace example
