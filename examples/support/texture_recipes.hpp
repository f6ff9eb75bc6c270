#pragma once

#include "painting.hpp"

#include <span>
#include <string_view>

namespace example {

/// A texture for effects that is made in code. Most are white or grey, so that an effect chooses their colour.
struct TextureRecipe {
    const char* name;
    std::size_t cell_size; ///< The pixels along a side of one frame.
    unsigned grid;         ///< The frames along a side of the sheet.
    /// Linear RGBA at a point from -1 to 1, with Y up, in the frame that is `time` of the way through the sheet.
    glm::vec4 (*color)(glm::vec2 point, float time);

    [[nodiscard]] std::size_t side() const { return cell_size * grid; }
    /// In sRGB, with straight alpha.
    [[nodiscard]] std::vector<std::uint8_t> pixels() const;
};

std::span<const TextureRecipe> texture_recipes();
/// Null if there is none of that name.
const TextureRecipe* find_texture_recipe(std::string_view name);

} // namespace example
