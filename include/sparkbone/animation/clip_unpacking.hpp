#pragma once

#include <sparkbone/animation/clip_data.hpp>

// From ClipData back to tracks.
namespace sparkbone::detail {

inline namespace SPARKBONE_DETAIL_ISA {

SPARKBONE_DETAIL_ON_DEMAND
inline glm::vec4 unpack_quantized(const ClipData& clip, const KeyGroup& group, Channel channel, std::size_t lane,
                                  std::size_t key) {
    const std::size_t half = lane / lane_count * lane_count;
    glm::vec4 value{0};
    const auto read = [&]<glm::length_t L>(const QuantizedKeys<L>& keys) {
        const glm::vec<L, Floats> lanes = keys(key);
        for (glm::length_t i = 0; i < L; ++i) value[i] = lanes[i][lane - half];
    };
    if (channel == Channel::rotation) read(QuantizedKeys<4>{clip, group, half});
    else if (channel == Channel::morph) read(QuantizedKeys<1>{clip, group, half});
    else read(QuantizedKeys<3>{clip, group, half});
    return value;
}

} // namespace SPARKBONE_DETAIL_ISA

/// The track of one target, if the clip has one.
SPARKBONE_DETAIL_ON_DEMAND
inline std::optional<Track> unpack_track(const ClipData& clip, Channel channel, std::size_t target) {
    const PoseLayout layout = data_of(clip.rig).layout;
    const ClipRow& row = clip.rows[row_of(layout, channel, target)];
    const std::size_t lane = target % block_width;
    if ((row.authored >> lane & 1) == 0) return std::nullopt;
    Track track{target, channel};
    for (std::size_t i = 0; i < row.group_count; ++i) {
        const KeyGroup& group = clip.groups[row.first_group + i];
        if ((group.lanes >> lane & 1) == 0) continue;
        const Timeline& line = clip.timelines[group.timeline];
        track.mode = group.mode;
        std::size_t entry = 0;
        const auto next = [&] {
            if (group.key_bytes > 0) return unpack_quantized(clip, group, channel, lane, entry++);
            return read_value(&clip.values[group.values + lane + entry++ * components_of(channel) * group.width],
                              channel, group.width);
        };
        for (const float time : clip.times.span().subspan(line.first, line.count)) {
            if (track.mode == KeyMode::cubic) track.in_tangents.push_back(next());
            track.add_key(time, next());
            if (track.mode == KeyMode::cubic) track.out_tangents.push_back(next());
        }
        return track;
    }
    track.add_key(0, read_value(row.base == ClipRow::at_rest ? clip.fallback + pose_offset(layout, channel, target)
                                                             : &clip.values[row.base + lane],
                                channel));
    return track;
}

} // namespace sparkbone::detail
