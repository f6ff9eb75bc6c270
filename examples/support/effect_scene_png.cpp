#include "effect_scene_textures.hpp"
#include "files.hpp"

// A private copy, since the model loaders may link another.
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#define STBI_NO_STDIO
#include <stb_image.h>

#include <limits>

namespace example {
namespace {

constexpr int longest_side = 8192;

/// Paint programs often leave clear pixels black, which a filter would drag in as a dark fringe. This gives them the
/// picture's mean colour.
void fill_clear_pixels(std::span<std::uint8_t> rgba) {
    glm::dvec4 sum{0};
    for (std::size_t i = 0; i < rgba.size(); i += 4)
        sum += glm::dvec4{rgba[i], rgba[i + 1], rgba[i + 2], 1} * static_cast<double>(rgba[i + 3]);
    for (std::size_t i = 0; sum.a > 0 && i < rgba.size(); ++i)
        if (i % 4 != 3 && rgba[i | 3U] == 0) rgba[i] = static_cast<std::uint8_t>(sum[static_cast<int>(i % 4)] / sum.a);
}

} // namespace

sb::Result<sb::gl::Texture> load_png_texture(const std::string& path) {
    const sb::Result<std::vector<std::uint8_t>> file = read_file(path);
    if (!file) return file.error();
    const auto bytes = static_cast<int>(std::min<std::size_t>(file->size(), std::numeric_limits<int>::max()));
    int width = 0;
    int height = 0;
    if (bytes == 0 || stbi_info_from_memory(file->data(), bytes, &width, &height, nullptr) == 0)
        return sb::Error{path + ": it is not a PNG picture"};
    GLint most = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &most);
    most = std::min(most, longest_side);
    if (std::max(width, height) > most)
        return sb::Error{path + ": it is more than " + std::to_string(most) + " pixels wide or high"};

    const std::unique_ptr<stbi_uc, void (*)(void*)> decoded{
        stbi_load_from_memory(file->data(), bytes, &width, &height, nullptr, 4), stbi_image_free};
    if (!decoded) return sb::Error{path + ": the picture is damaged"};
    const glm::vec<2, std::size_t> size{width, height};
    const std::span pixels{decoded.get(), 4 * size.x * size.y};
    fill_clear_pixels(pixels);
    return sb::gl::Texture{{size.x, size.y, pixels, false, true, sb::gl::Encoding::srgb}};
}

} // namespace example
