#pragma once

#include <sparkbone/animation/clip.hpp>

// The workings of clip.hpp, which includes this at its end.
namespace sparkbone {

namespace detail {

inline const ClipData& data_of(const Clip& clip) { return Access::internals(clip); }

} // namespace detail

template <std::same_as<void>> Result<Clip> Clip::create(const Rig& rig, ClipDesc desc, const Allocator& allocator) {
    if (const Result<void> checked = detail::check_and_tidy(rig, desc); !checked)
        return detail::error("clip '", desc.name, "': ", checked.error().message);
    const auto packed = detail::pack_clip(rig, desc, {}, allocator);
    if (!packed) return packed.error();
    return Clip{*packed};
}

template <std::same_as<void>> std::optional<Track> Clip::track(std::size_t target, Channel channel) const {
    if (target >= (channel == Channel::morph ? rig().morph_count() : rig().size())) return std::nullopt;
    auto found = detail::unpack_tracks(internals(), target, target + 1, [=](Channel it) { return it == channel; });
    if (found.empty()) return std::nullopt;
    return std::move(found[0]);
}

template <std::same_as<void>> ClipDesc Clip::to_desc() const {
    ClipDesc desc = internals().desc;
    desc.tracks =
        detail::unpack_tracks(internals(), 0, maximum(rig().size(), rig().morph_count()), [](Channel) { return true; });
    return desc;
}

} // namespace sparkbone
