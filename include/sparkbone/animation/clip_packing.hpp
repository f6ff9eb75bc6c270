#pragma once

#include <sparkbone/animation/clip_data.hpp>

#include <bit>

// From tracks to ClipData and back.
namespace sparkbone::detail {

/// How one track's components are quantised: `low + step * integer`, in `bits` bits each.
struct TrackFormat {
    bool quantized = false;
    glm::vec4 low{0};
    glm::vec4 step{0};
    glm::uvec4 bits{0};
};

class ClipPacker {
public:
    /// The tracks have been checked and tidied. `formats` is empty, or has one entry per track.
    ClipPacker(ClipData& clip, std::span<const Track> tracks, std::span<const TrackFormat> formats)
        : clip_(clip), layout_(data_of(clip.rig).layout), tracks_(tracks), formats_(formats),
          timeline_of_(tracks.size()), rows_(row_of(layout_, Channel::morph, layout_.morph_slots)) {}

    void pack(const Allocator& allocator) {
        share_timelines();
        std::vector<std::vector<std::size_t>> members(rows_.size());
        for (std::size_t i = 0; i < tracks_.size(); ++i)
            members[row_of(layout_, tracks_[i].channel, tracks_[i].target)].push_back(i);
        for (std::size_t row = 0; row < rows_.size(); ++row) pack_row(rows_[row], members[row]);
        values_.resize(values_.size() + block_width);
        if (!packed_.empty()) packed_.resize(packed_.size() + packed_padding);
        clip_.rows = {rows_, allocator};
        clip_.groups = {groups_, allocator};
        clip_.timelines = {timelines_, allocator};
        clip_.times = {times_, allocator};
        clip_.values = {values_, allocator};
        clip_.packed = {packed_, allocator};
    }

private:
    static std::uint32_t index(std::size_t value) { return static_cast<std::uint32_t>(value); }
    [[nodiscard]] std::size_t lane_of(std::size_t track) const { return tracks_[track].target % block_width; }
    [[nodiscard]] bool quantized(std::size_t track) const { return !formats_.empty() && formats_[track].quantized; }

    void share_timelines() {
        std::vector<std::size_t> order;
        for (std::size_t i = 0; i < tracks_.size(); ++i)
            if (tracks_[i].times.size() > 1) order.push_back(i);
        std::sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
            const std::vector<float>& left = tracks_[a].times;
            const std::vector<float>& right = tracks_[b].times;
            return std::lexicographical_compare(left.begin(), left.end(), right.begin(), right.end());
        });
        for (std::size_t i = 0; i < order.size(); ++i) {
            const std::vector<float>& times = tracks_[order[i]].times;
            if (i == 0 || times != tracks_[order[i - 1]].times) {
                const float seconds = maximum(times.back() - times.front(), 1e-20f);
                timelines_.push_back(
                    {index(times_.size()), index(times.size()), static_cast<float>(times.size() - 1) / seconds});
                times_.insert(times_.end(), times.begin(), times.end());
            }
            timeline_of_[order[i]] = index(timelines_.size() - 1);
        }
    }

    void pack_row(ClipRow& row, const std::vector<std::size_t>& members) {
        unsigned done = 0;
        for (const std::size_t track : members) {
            row.authored |= static_cast<std::uint8_t>(1U << lane_of(track));
            if (tracks_[track].times.size() > 1) continue;
            set_constant(row, tracks_[track]);
            done |= 1U << lane_of(track);
        }
        row.first_group = index(groups_.size());
        for (const std::size_t leader : members) {
            if ((done >> lane_of(leader) & 1U) != 0) continue;
            std::vector<std::size_t> together;
            KeyGroup group{timeline_of_[leader]};
            for (const std::size_t track : members) {
                if ((done >> lane_of(track) & 1U) != 0 || timeline_of_[track] != group.timeline ||
                    tracks_[track].mode != tracks_[leader].mode || quantized(track) != quantized(leader))
                    continue;
                together.push_back(track);
                group.lanes |= static_cast<std::uint8_t>(1U << lane_of(track));
            }
            done |= group.lanes;
            pack_group(group, together);
            ++row.group_count;
        }
    }

    void set_constant(ClipRow& row, const Track& track) {
        const std::size_t lane = track.target % block_width;
        const float* fallback = clip_.fallback + pose_offset(layout_, track.channel, track.target);
        if (nearly_equal(track.values[0], read_value(fallback, track.channel))) return;
        if (row.base == ClipRow::at_rest) {
            values_.resize(round_up(values_.size(), block_width));
            row.base = index(values_.size());
            values_.insert(values_.end(), fallback - lane,
                           fallback - lane + components_of(track.channel) * block_width);
        }
        write_value(row.base + lane, track.channel, block_width, track.values[0]);
    }

    void write_value(std::size_t first, Channel channel, std::size_t stride, const glm::vec4& value) {
        for (std::size_t i = 0; i < components_of(channel); ++i)
            values_[first + i * stride] = value[static_cast<glm::length_t>(i)];
    }

    void pack_group(KeyGroup group, const std::vector<std::size_t>& members) {
        const Track& leader = tracks_[members[0]];
        const auto first_lane = static_cast<std::size_t>(std::countr_zero(group.lanes));
        const std::size_t width = block_width - static_cast<std::size_t>(std::countl_zero(group.lanes)) - first_lane;
        const std::size_t entry = components_of(leader.channel) * width;
        const bool cubic = leader.mode == KeyMode::cubic;
        group.pose_offset = index(pose_offset(layout_, leader.channel, leader.target) - lane_of(members[0]));
        group.components = static_cast<std::uint8_t>(components_of(leader.channel));
        group.width = static_cast<std::uint8_t>(width);
        group.mode = leader.mode;
        group.values = index(values_.size() - first_lane);
        values_.resize(values_.size() + entry * (quantized(members[0]) ? 3 : leader.times.size() * (cubic ? 3 : 1)));
        for (const std::size_t member : members) {
            const Track& track = tracks_[member];
            std::size_t at = group.values + lane_of(member);
            const auto put = [&](const glm::vec4& value) {
                write_value(at, track.channel, width, value);
                at += entry;
            };
            if (quantized(member)) {
                put(formats_[member].low);
                continue;
            }
            for (std::size_t key = 0; key < track.times.size(); ++key) {
                if (cubic) put(track.in_tangents[key]);
                put(track.values[key]);
                if (cubic) put(track.out_tangents[key]);
            }
        }
        if (quantized(members[0])) pack_bits(group, members);
        groups_.push_back(group);
    }

    /// Writes the table of starts, and each lane's step and layout. Returns the bits in a key.
    std::size_t lay_out_bits(const KeyGroup& group, const std::vector<std::size_t>& members) {
        const std::size_t entry = std::size_t{group.components} * group.width;
        std::size_t bit = 0;
        for (std::size_t run = 0; run < std::size_t{2} * group.components; ++run) {
            const std::size_t start = bit / 8;
            const auto component = static_cast<glm::length_t>(run / 2);
            packed_.push_back(static_cast<std::uint8_t>(start));
            for (const std::size_t member : members) {
                if (lane_of(member) / 4 != run % 2) continue;
                const TrackFormat& format = formats_[member];
                const std::uint32_t mask = ((1U << format.bits[component]) - 1) << bit % 8;
                const std::uint32_t layout = index(bit / 8 - start) << layout_mask_bits | mask;
                float* low = &values_[group.values + lane_of(member) + run / 2 * group.width];
                low[entry] = format.step[component] / static_cast<float>(1U << bit % 8);
                std::memcpy(low + 2 * entry, &layout, sizeof layout);
                bit += format.bits[component];
            }
        }
        return bit;
    }

    void pack_bits(KeyGroup& group, std::vector<std::size_t> members) {
        std::sort(members.begin(), members.end(),
                  [&](std::size_t a, std::size_t b) { return lane_of(a) < lane_of(b); });
        group.packed = index(packed_.size());
        group.key_bytes = static_cast<std::uint8_t>(divide_up(lay_out_bits(group, members), 8));
        for (std::size_t key = 0; key < tracks_[members[0]].times.size(); ++key) {
            std::size_t bit = packed_.size() * 8;
            packed_.resize(packed_.size() + group.key_bytes);
            for (glm::length_t i = 0; i < group.components; ++i) {
                for (const std::size_t member : members) {
                    const TrackFormat& format = formats_[member];
                    if (format.bits[i] == 0) continue;
                    const float steps = (tracks_[member].values[key][i] - format.low[i]) / format.step[i];
                    const std::uint32_t code =
                        minimum(to_uint(maximum(steps, 0.0f) + 0.5f), (1U << format.bits[i]) - 1);
                    for (std::uint32_t b = 0; b < format.bits[i]; ++b, ++bit)
                        packed_[bit / 8] |= static_cast<std::uint8_t>((code >> b & 1U) << bit % 8);
                }
            }
        }
    }

    ClipData& clip_;
    PoseLayout layout_;
    std::span<const Track> tracks_;
    std::span<const TrackFormat> formats_;
    std::vector<std::uint32_t> timeline_of_;
    std::vector<ClipRow> rows_;
    std::vector<KeyGroup> groups_;
    std::vector<Timeline> timelines_;
    std::vector<float> times_;
    std::vector<float> values_ =
        std::vector<float>(block_width); // Padded at both ends, for loads of neighbouring lanes.
    std::vector<std::uint8_t> packed_;
};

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

/// The track of one target, if the clip has one.
inline std::optional<Track> unpack_track(const ClipData& clip, Channel channel, std::size_t target) {
    const PoseLayout layout = data_of(clip.rig).layout;
    const ClipRow& row = clip.rows[row_of(layout, channel, target)];
    const std::size_t lane = target % block_width;
    if ((row.authored >> lane & 1) == 0) return std::nullopt;
    Track track{target, channel};
    for (const KeyGroup& group : clip.groups.span().subspan(row.first_group, row.group_count)) {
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
