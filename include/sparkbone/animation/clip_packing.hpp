#pragma once

#include <sparkbone/animation/clip_data.hpp>

#include <bit>

// From tracks to ClipData.
namespace sparkbone::detail {

/// How one track's components are quantised: `low + step * integer`, in `bits` bits each.
struct TrackFormat {
    bool quantized = false;
    glm::vec4 low{0};
    glm::vec4 step{0};
    glm::uvec4 bits{0};
};

/// A template, with lists that depend on its parameter, so that it is compiled only in the files that make clips.
template <std::same_as<void> OnDemand = void> class ClipPacker {
    template <class T> using List = std::vector<std::conditional_t<std::is_void_v<OnDemand>, T, OnDemand>>;

public:
    /// The tracks have been checked and tidied. `formats` is empty, or has one entry per track.
    ClipPacker(ClipData& clip, std::span<const Track> tracks, std::span<const TrackFormat> formats)
        : clip_(clip), layout_(data_of(clip.rig).layout), tracks_(tracks), formats_(formats),
          timeline_of_(tracks.size()), rows_(row_of(layout_, Channel::morph, layout_.morph_slots)) {}

    void pack(const Allocator& allocator) {
        share_timelines();
        List<List<std::size_t>> members(rows_.size());
        for (std::size_t i = 0; i < tracks_.size(); ++i)
            members[row_of(layout_, tracks_[i].channel, tracks_[i].target)].push_back(i);
        for (std::size_t row = 0; row < rows_.size(); ++row) pack_row(rows_[row], members[row]);
        values_.resize(values_.size() + block_width);
        if (!packed_.empty()) {
            packed_.resize(packed_.size() + packed_padding);
            layouts_.resize(layouts_.size() + block_width);
        }
        clip_.rows = {rows_.data(), rows_.size(), allocator};
        clip_.groups = {groups_.data(), groups_.size(), allocator};
        clip_.timelines = {timelines_.data(), timelines_.size(), allocator};
        clip_.times = {times_.data(), times_.size(), allocator};
        clip_.values = {values_.data(), values_.size(), allocator};
        clip_.layouts = {layouts_.data(), layouts_.size(), allocator};
        clip_.packed = {packed_.data(), packed_.size(), allocator};
    }

private:
    static std::uint32_t index(std::size_t value) { return static_cast<std::uint32_t>(value); }
    [[nodiscard]] std::size_t lane_of(std::size_t track) const { return tracks_[track].target % block_width; }
    [[nodiscard]] bool quantized(std::size_t track) const { return !formats_.empty() && formats_[track].quantized; }

    void share_timelines() {
        List<std::size_t> order;
        for (std::size_t i = 0; i < tracks_.size(); ++i)
            if (tracks_[i].times.size() > 1) order.push_back(i);
        std::sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
            const List<float>& left = tracks_[a].times;
            const List<float>& right = tracks_[b].times;
            return std::lexicographical_compare(left.begin(), left.end(), right.begin(), right.end());
        });
        for (std::size_t i = 0; i < order.size(); ++i) {
            const List<float>& times = tracks_[order[i]].times;
            if (i == 0 || times != tracks_[order[i - 1]].times) {
                const float seconds = maximum(times.back() - times.front(), 1e-20f);
                timelines_.push_back(
                    {index(times_.size()), index(times.size()), static_cast<float>(times.size() - 1) / seconds});
                times_.insert(times_.end(), times.begin(), times.end());
            }
            timeline_of_[order[i]] = index(timelines_.size() - 1);
        }
    }

    void pack_row(ClipRow& row, const List<std::size_t>& members) {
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
            List<std::size_t> together;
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

    void pack_group(KeyGroup group, const List<std::size_t>& members) {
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
        values_.resize(values_.size() + entry * (quantized(members[0]) ? 2 : leader.times.size() * (cubic ? 3 : 1)));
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
    std::size_t lay_out_bits(KeyGroup& group, const List<std::size_t>& members) {
        const std::size_t entry = std::size_t{group.components} * group.width;
        const std::size_t first = maximum(layouts_.size(), lane_of(members[0]));
        group.layouts = index(first - lane_of(members[0]));
        layouts_.resize(first + entry);
        std::size_t bit = 0;
        for (std::size_t run = 0; run < std::size_t{2} * group.components; ++run) {
            const std::size_t start = bit / 8;
            const auto component = static_cast<glm::length_t>(run / 2);
            packed_.push_back(static_cast<std::uint8_t>(start));
            for (const std::size_t member : members) {
                if (lane_of(member) / 4 != run % 2) continue;
                const TrackFormat& format = formats_[member];
                const std::uint32_t mask = ((1U << format.bits[component]) - 1) << bit % 8;
                const std::size_t at = lane_of(member) + run / 2 * group.width;
                layouts_[group.layouts + at] = index(bit / 8 - start) << layout_mask_bits | mask;
                values_[group.values + entry + at] = format.step[component] / static_cast<float>(1U << bit % 8);
                bit += format.bits[component];
            }
        }
        return bit;
    }

    void pack_bits(KeyGroup& group, List<std::size_t> members) {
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
    List<std::uint32_t> timeline_of_;
    List<ClipRow> rows_;
    List<KeyGroup> groups_;
    List<Timeline> timelines_;
    List<float> times_;
    List<float> values_ = List<float>(block_width); // Padded at both ends, for loads of neighbouring lanes.
    List<std::uint32_t> layouts_;
    List<std::uint8_t> packed_;
};

SPARKBONE_DETAIL_ON_DEMAND
inline SyncMarks sync_marks(const ClipDesc& desc) {
    SyncMarks sync;
    const ClipEvent* least = nullptr;
    double repeats = 0;
    for (const ClipEvent& event : desc.events) {
        if (!event.sync ||
            (!sync.times.empty() && (event.time == sync.times.back() || event.time >= sync.times[0] + desc.duration)))
            continue;
        // Every clip counts from the same mark, whichever foot it happens to start on.
        if (least == nullptr || event.name < least->name || (event.name == least->name && event.joint < least->joint)) {
            least = &event;
            sync.origin = static_cast<double>(sync.times.size());
            repeats = 0;
        }
        if (event.name == least->name && event.joint == least->joint) ++repeats;
        sync.times.push_back(event.time);
    }
    if (sync.times.empty()) return {{0.0f}};
    sync.per_cycle = static_cast<double>(sync.times.size()) / repeats;
    return sync;
}

template <std::same_as<void> OnDemand = void>
Shared<ClipData> pack_clip(const Rig& rig, ClipDesc desc, std::span<const TrackFormat> formats,
                           const Allocator& allocator) {
    ClipData data;
    data.rig = rig;
    data.fallback = (desc.additive ? data_of(rig).identity : data_of(rig).rest).data();
    ClipPacker<OnDemand>{data, desc.tracks, formats}.pack(allocator);
    desc.tracks = std::vector<Track>{};
    data.sync = sync_marks(desc);
    data.desc = std::move(desc);
    return Shared{std::move(data)};
}

} // namespace sparkbone::detail
