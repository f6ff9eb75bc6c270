#pragma once

#include <sparkbone/animation/model.hpp>
#include <sparkbone/io/detail/errors.hpp>
#include <sparkbone/io/detail/image_decoder.hpp>
#include <sparkbone/io/load_options.hpp>

namespace sparkbone {

/// Turns an image's `encoded` PNG or JPEG into `pixels`, as RGBA with 8 bits a channel, and empties `encoded`. Its size
/// is checked against `limits.max_image_side` and `limits.max_decoded_bytes` first. On failure the image stays as it
/// was. Link `sparkbone::gltf` or `-ltinygltf`, which brings the decoder.
inline Result<void> decode_image(Image& image, const LoadLimits& limits = {}) {
    detail::Budget budget{limits};
    return detail::within(detail::decode_image(image, limits, budget), "image '", image.name, "'");
}

} // namespace sparkbone
