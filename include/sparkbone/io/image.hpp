#pragma once

#include <sparkbone/animation/model.hpp>
#include <sparkbone/io/load_options.hpp>
#include <sparkbone/io/text.hpp>

#include <tiny_gltf.h>

namespace sparkbone {
namespace detail {

/// The size that a PNG or JPEG claims, which is checked before the decoder allocates for it.
inline std::optional<std::pair<std::size_t, std::size_t>> image_size(Bytes bytes) {
    const auto number = [&](std::size_t at, std::size_t size) {
        std::size_t value = 0;
        for (std::size_t i = at; i < at + size; ++i) value = value << 8U | bytes[i];
        return value;
    };
    if (as_chars(bytes).starts_with("\x89PNG\r\n\x1a\n") && bytes.size() >= 24 &&
        as_chars(bytes.subspan(12, 4)) == "IHDR")
        return {{number(16, 4), number(20, 4)}};
    for (std::size_t at = 2; as_chars(bytes).starts_with("\xff\xd8") && at + 9 <= bytes.size() && bytes[at] == 0xff;) {
        if (bytes[at + 1] >= 0xc0 && bytes[at + 1] <= 0xc2) return {{number(at + 7, 2), number(at + 5, 2)}};
        at += bytes[at + 1] == 0xff ? 1 : 2 + number(at + 2, 2);
    }
    return std::nullopt;
}

inline Result<void> decode_image(Image& image, const LoadLimits& limits, Budget& budget) {
    const auto size = image_size(image.encoded);
    if (!size || image.encoded.size() > 0x7fffffff) return Error{"it is not a PNG or a JPEG, so it is left encoded"};
    const auto [width, height] = *size;
    if (maximum(width, height) > limits.max_image_side)
        return error("its ", width, " by ", height, " pixels are over LoadLimits::max_image_side");
    SPARKBONE_DETAIL_TRY(budget.spend(width, 4 * height));
    tinygltf::Image decoded;
    std::string ignored;
    if (!tinygltf::LoadImageData(&decoded, 0, &ignored, &ignored, static_cast<int>(width), static_cast<int>(height),
                                 image.encoded.data(), static_cast<int>(image.encoded.size()), nullptr) ||
        decoded.image.size() != width * height * (decoded.bits == 16 ? 8 : 4))
        return Error{"its data is damaged"};
    image.pixels = std::move(decoded.image);
    for (std::size_t i = 0; decoded.bits == 16 && i < width * height * 4; ++i) {
        std::uint16_t deep = 0;
        std::memcpy(&deep, &image.pixels[2 * i], sizeof deep);
        image.pixels[i] = static_cast<std::uint8_t>(deep >> 8U);
    }
    image.pixels.resize(width * height * 4);
    image.width = width;
    image.height = height;
    image.encoded = std::vector<std::uint8_t>{};
    return {};
}

} // namespace detail

/// Turns an image's `encoded` PNG or JPEG into `pixels`. On failure it stays as it was.
inline Result<void> decode_image(Image& image, const LoadLimits& limits = {}) {
    detail::Budget budget{limits};
    return detail::within(detail::decode_image(image, limits, budget), "image '", image.name, "'");
}

} // namespace sparkbone
