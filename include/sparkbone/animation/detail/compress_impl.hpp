#pragma once

#include <sparkbone/animation/compress.hpp>

// The workings of compress.hpp, which includes this at its end.
namespace sparkbone {

inline Result<CompressedClip> compress(const Clip& clip, const CompressOptions& options) {
    if (detail::non_negative(options.tolerance) == 0 || !detail::is_finite(options.distance) || options.distance < 0 ||
        detail::non_negative(options.morph_tolerance) == 0)
        return detail::error("clip '", clip.name(),
                             "': compression needs positive tolerances and a distance of at least 0");
    const ClipDesc desc = clip.to_desc();
    // The margin covers the times between those that are measured.
    detail::Compressor compressor{clip.rig(), desc, options.tolerance * 0.98f, options.distance,
                                  options.morph_tolerance};
    const auto packed = detail::pack_clip(clip.rig(), desc, compressor.run(), {});
    if (!packed || (*packed)->block.size() >= clip.size_bytes()) return CompressedClip{clip, 0};
    return CompressedClip{detail::Access::make<Clip>(*packed), compressor.error()};
}

} // namespace sparkbone
