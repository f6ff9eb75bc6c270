#pragma once

#include "app.hpp"
#include "painting.hpp"

// Textures made in code, so that the examples need no files.
namespace example {

/// A square texture from the colour at each place, which runs from 0 at the top left to 1.
sb::gl::Texture paint(std::size_t size, bool tiles, const std::function<glm::vec4(glm::vec2)>& color,
                      sb::gl::Encoding encoding = sb::gl::Encoding::linear);

/// Tiles without a seam.
sb::gl::Texture rock_texture();
/// A soft round dot.
sb::gl::Texture dot_texture(std::size_t size = 64);
/// A thin ring.
sb::gl::Texture ring_texture();
/// A billowing puff, in a flipbook of 4 by 4 frames.
sb::gl::Texture puff_texture();
/// Bright along its length and soft toward both edges, for trails.
sb::gl::Texture streak_texture();

} // namespace example
