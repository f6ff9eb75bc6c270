#pragma once

#include <sparkbone/animation/detail/clip_keys.hpp>

// From a clip's block back to tracks.
namespace sparkbone::detail {
inline namespace SPARKBONE_DETAIL_ISA {

/// Adds the keys of one member of a group to its track.
template <glm::length_t L> void unpack_keys(const GroupView& view, const KeySpan& times, Track& track) {
    const KeyGroup& group = view.group;
    const std::size_t lane = track.target % block_width;
    const std::size_t first = lane / lane_count * lane_count;
    const auto own = [&](const glm::vec<L, Floats>& lanes) {
        glm::vec4 value{0};
        for (glm::length_t i = 0; i < L; ++i) value[i] = lanes[i][lane - first];
        return value;
    };
    const bool quantized = times.line->quantized != 0;
    std::uint32_t bits = 0;
    for (std::size_t i = 0; quantized && i < quantized_components(group.channel); ++i)
        bits += Coding::bits_in(view.codings[i * group.width + lane - group.first_lane()]);
    const bool constant = times.line->count == 1 || (quantized && bits == 0);
    if (!constant) track.mode = group.mode;
    for (std::uint32_t key = 0; key < (constant ? 1 : times.line->count); ++key) {
        const float time = constant ? 0.0f : times.time_of(key);
        if (quantized) {
            const glm::vec4 value = own(QuantizedKeys<L>{view, first}(key));
            track.add_key(time, L == 4 && key > 0 && dot(value, track.values.back()) < 0 ? -value : value);
            continue;
        }
        const FloatKeys<L> keys{view, first};
        track.add_key(time, own(keys(key, group.mode == KeyMode::cubic ? 1 : 0)));
        if (group.mode != KeyMode::cubic) continue;
        track.in_tangents.push_back(own(keys(key, 0)));
        track.out_tangents.push_back(own(keys(key, 2)));
    }
}

/// The tracks of the targets from `first` up to `end` whose channel passes `wanted`, by target and then by channel.
template <std::predicate<Channel> Wanted>
std::vector<Track> unpack_tracks(const ClipData& clip, std::size_t first, std::size_t end, Wanted wanted) {
    constexpr std::size_t channels = 4;
    const std::span<const std::uint8_t> authored = clip.section<std::uint8_t>(Section::authored);
    std::vector<Track> tracks;
    std::vector<std::size_t> places((end - first) * channels, no_joint);
    for (std::size_t slot = 0; slot < places.size(); ++slot) {
        const std::size_t target = first + slot / channels;
        const auto channel = static_cast<Channel>(slot % channels);
        if (!wanted(channel) || target >= (channel == Channel::morph ? clip.rig.morph_count() : clip.rig.size()) ||
            (authored[row_of(clip.layout, channel, target)] >> target % block_width & 1) == 0)
            continue;
        places[slot] = tracks.size();
        tracks.push_back({target, channel});
    }
    const auto unpack_group = [&](const GroupView& view, const KeySpan& times) {
        const Channel channel = view.group.channel;
        const std::size_t row_start = channel == Channel::morph ? view.group.pose_offset - clip.layout.morph_offset(0)
                                                                : view.group.pose_offset / block_floats * block_width;
        for (std::size_t target = maximum(row_start, first); target < minimum(row_start + block_width, end); ++target) {
            const std::size_t place = places[(target - first) * channels + static_cast<std::size_t>(channel)];
            if (place == no_joint || (view.group.lanes >> target % block_width & 1) == 0) continue;
            if (channel == Channel::rotation) unpack_keys<4>(view, times, tracks[place]);
            else if (channel == Channel::morph) unpack_keys<1>(view, times, tracks[place]);
            else unpack_keys<3>(view, times, tracks[place]);
        }
    };
    GroupCursor cursor{clip};
    for (const Timeline& line : clip.section<Timeline>(Section::timelines))
        cursor.visit_groups(line, [&](const GroupView& view) { unpack_group(view, {&line, clip.times_of(line)}); });
    for (Track& track : tracks)
        if (track.times.empty())
            track.add_key(
                0, read_value(clip.fallback + pose_offset(clip.layout, track.channel, track.target), track.channel));
    return tracks;
}

} // namespace SPARKBONE_DETAIL_ISA
} // namespace sparkbone::detail
