#pragma once

#include <sparkbone/gl/detail/unpacking.hpp>
#include <sparkbone/gl/texture.hpp>

// The workings of texture.hpp, which includes this at its end.
namespace sparkbone::gl {

inline Texture::Texture(const TextureDesc& desc) : texture_(detail::new_texture()) {
    const detail::StateGuard guard;
    const std::size_t count = desc.width * desc.height;
    const bool usable = count > 0 && (desc.pixels.size() == count || desc.pixels.size() == 4 * count);
    std::vector<std::uint8_t> rgba(usable ? 4 * count : 4, 255);
    for (std::size_t i = 0; usable && i < desc.pixels.size(); ++i)
        rgba[desc.pixels.size() == count ? 4 * i + 3 : i] = desc.pixels[i];

    const detail::PlainUnpacking unpacking;
    glBindTexture(GL_TEXTURE_2D, texture_);
    glTexImage2D(GL_TEXTURE_2D, 0, desc.encoding == Encoding::srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8,
                 usable ? static_cast<GLsizei>(desc.width) : 1, usable ? static_cast<GLsizei>(desc.height) : 1, 0,
                 GL_RGBA, GL_UNSIGNED_BYTE, rgba.data());

    const Wrap edges = desc.repeat ? Wrap::repeat : Wrap::clamp;
    const Sampler sampler = desc.sampler.value_or(Sampler{.wrap_u = edges, .wrap_v = edges, .mipmaps = desc.mipmaps});
    const auto wrap = [](Wrap it) {
        return it == Wrap::repeat ? GL_REPEAT : (it == Wrap::clamp ? GL_CLAMP_TO_EDGE : GL_MIRRORED_REPEAT);
    };
    const auto either = [](Filter it, GLint linear, GLint nearest) { return it == Filter::linear ? linear : nearest; };
    const GLint with_mipmaps =
        either(sampler.between_mipmaps, either(sampler.minify, GL_LINEAR_MIPMAP_LINEAR, GL_NEAREST_MIPMAP_LINEAR),
               either(sampler.minify, GL_LINEAR_MIPMAP_NEAREST, GL_NEAREST_MIPMAP_NEAREST));
    if (sampler.mipmaps) glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                    sampler.mipmaps ? with_mipmaps : either(sampler.minify, GL_LINEAR, GL_NEAREST));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, either(sampler.magnify, GL_LINEAR, GL_NEAREST));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap(sampler.wrap_u));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap(sampler.wrap_v));
}

} // namespace sparkbone::gl
