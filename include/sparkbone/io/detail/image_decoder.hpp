#pragma once

#include <sparkbone/animation/model.hpp>
#include <sparkbone/io/detail/budget.hpp>
#include <sparkbone/io/detail/text.hpp>

#include <tiny_gltf.h>

namespace sparkbone::detail {

// stb_image is inside tinygltf's library or linked by it, and only this one function of it is needed.
#ifdef __ELF__
// Debian's libtinygltf gets stb from libstb, and a linker accepts only a weak reference to a library that is not on its
// command line. An alias also cannot clash with a program's own stb_image.h, however that is configured.
static int stbi_info_from_memory(const unsigned char* bytes, int size, int* width, int* height, int* channels)
    __attribute__((weakref("stbi_info_from_memory")));
inline bool stb_is_linked() { return &stbi_info_from_memory != nullptr; }
#else
extern "C" int stbi_info_from_memory(const unsigned char* bytes, int size, int* width, int* height, int* channels);
inline bool stb_is_linked() { return true; }
#endif

/// The most that the decoder holds at once for each pixel: the result, and the form that it is made from.
inline std::size_t decoding_bytes_per_pixel(std::string_view file) {
    // An image that is stored in several passes is also held whole in between.
    if (!file.starts_with("\x89PNG")) return file.find("\xff\xc2") != std::string_view::npos ? 16 : 8;
    constexpr std::size_t bit_depth = 24;
    constexpr std::size_t interlace = 28;
    if (file.size() <= interlace || file.substr(12, 4) != "IHDR") return 32;
    return std::size_t{file[bit_depth] == 16 ? 16U : 8U} * (file[interlace] != 0 ? 2 : 1);
}

/// stb_image's setting is shared with the host and cannot be read, so this decodes a black pixel above a white one.
inline bool stb_flips_images() {
    static constexpr unsigned char png[] = {
        137, 80, 78, 71, 13, 10, 26,  10,  0,   0,   0,   13, 73, 72, 68, 82, 0,  0,  0,   1,   0,  0,  0,
        2,   8,  0,  0,  0,  0,  188, 234, 233, 251, 0,   0,  0,  12, 73, 68, 65, 84, 120, 156, 99, 96, 96,
        248, 15, 0,  1,  3,  1,  0,   8,   137, 194, 236, 0,  0,  0,  0,  73, 69, 78, 68,  174, 66, 96, 130};
    tinygltf::Image probe;
    std::string ignored;
    return tinygltf::LoadImageData(&probe, 0, &ignored, &ignored, 1, 2, png, sizeof png, nullptr) &&
           probe.image[0] != 0;
}

/// Checks the size that an image claims against the limits, and only then lets the decoder allocate for it.
inline Result<void> decode_image(Image& image, const LoadLimits& limits, Budget& budget) {
    // stb reads many more formats, whose decoders a model has no need to reach.
    const std::string_view start = as_chars(image.encoded);
    if (!(start.starts_with("\x89PNG\r\n\x1a\n") || start.starts_with("\xff\xd8")) || start.size() > 0x7fffffff)
        return Error{"it is not a PNG or a JPEG, so it is left encoded"};
    if (!stb_is_linked())
        return Error{"stbi_info_from_memory is not linked; add -lstb, or build stb_image without STB_IMAGE_STATIC"};
    const auto size = static_cast<int>(image.encoded.size());
    int columns = 0;
    int rows = 0;
    int channels = 0;
    if (stbi_info_from_memory(image.encoded.data(), size, &columns, &rows, &channels) == 0)
        return Error{"its data is damaged, or it has more pixels than stb_image can decode"};
    const auto width = static_cast<std::size_t>(columns);
    const auto height = static_cast<std::size_t>(rows);
    if (maximum(width, height) > limits.max_image_side)
        return error("its ", width, " by ", height, " pixels are over LoadLimits::max_image_side");
    SPARKBONE_DETAIL_TRY(
        budget.afford(width, height * decoding_bytes_per_pixel(start))); // The product below might not fit 32 bits.
    // A PNG's compressed data is gathered first, in a list that doubles.
    const std::size_t working =
        width * height * decoding_bytes_per_pixel(start) + (start[0] == '\x89' ? 2 * start.size() : 0);
    SPARKBONE_DETAIL_TRY(budget.afford(working, 1));
    SPARKBONE_DETAIL_TRY(budget.spend(width * height, 4));
    tinygltf::Image decoded;
    std::string ignored;
    if (!tinygltf::LoadImageData(&decoded, 0, &ignored, &ignored, columns, rows, image.encoded.data(), size, nullptr) ||
        decoded.image.size() != width * height * (decoded.bits == 16 ? 8 : 4)) {
        budget.refund(width * height, 4);
        return Error{"its data is damaged"};
    }
    image.pixels = std::move(decoded.image);
    for (std::size_t i = 0; decoded.bits == 16 && i < width * height * 4; ++i) {
        std::uint16_t deep = 0;
        std::memcpy(&deep, &image.pixels[2 * i], sizeof deep);
        image.pixels[i] = static_cast<std::uint8_t>(deep >> 8U);
    }
    image.pixels.resize(width * height * 4);
    image.pixels.shrink_to_fit();
    const auto row = [&](std::size_t y) { return image.pixels.data() + y * width * 4; };
    if (stb_flips_images())
        for (std::size_t y = 0; y < height / 2; ++y) std::swap_ranges(row(y), row(y + 1), row(height - 1 - y));
    image.width = width;
    image.height = height;
    budget.release(image.encoded);
    return {};
}

} // namespace sparkbone::detail
