#pragma once

#include "texture_recipes.hpp"
#include "textures.hpp"

namespace example {

inline sb::gl::Texture make_texture(const TextureRecipe& recipe) {
    return sb::gl::Texture{{recipe.side(), recipe.side(), recipe.pixels(), false, true, sb::gl::Encoding::srgb}};
}

/// A PNG file, as a texture in sRGB. An error starts with the path.
sb::Result<sb::gl::Texture> load_png_texture(const std::string& path);

} // namespace example
