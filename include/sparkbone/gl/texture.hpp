#pragma once

#include <sparkbone/animation/model.hpp>
#include <sparkbone/gl/detail/objects.hpp>

namespace sparkbone::gl {

/// What a texture's colours stand for.
enum class Encoding : std::uint8_t {
    linear, ///< Shaders get them as they are.
    srgb,   ///< They are decoded for a renderer that works in linear light. Alpha is not.
};

/// What a `Texture` is made from.
struct TextureDesc {
    std::size_t width = 1;  ///< In pixels.
    std::size_t height = 1; ///< In pixels.
    std::span<const std::uint8_t>
        pixels{};         ///< RGBA, or one byte each for white with that alpha. Anything else gives plain white.
    bool repeat = false;  ///< Otherwise it is clamped at its edges.
    bool mipmaps = false; ///< Makes smaller copies for distant surfaces.
    Encoding encoding = Encoding::linear; ///< A model's base colours are stored in sRGB.
    std::optional<Sampler> sampler{};     ///< If set, it decides wrapping, filters and mipmaps.
};

/// A texture, linearly filtered by default. Draws take its `id()`, or any 2D texture of your own.
class Texture {
public:
    /// By default, one white pixel.
    explicit Texture(const TextureDesc& desc = {});
    /// A model's decoded image, by default repeating and with mipmaps.
    explicit Texture(const Image& image, Encoding encoding = Encoding::linear, const Sampler& sampler = {})
        : Texture(TextureDesc{image.width, image.height, image.pixels, true, true, encoding, sampler}) {}

    /// Its OpenGL name.
    [[nodiscard]] GLuint id() const { return texture_; }

private:
    detail::Handle texture_;
};

} // namespace sparkbone::gl

#include <sparkbone/gl/detail/texture_impl.hpp>
