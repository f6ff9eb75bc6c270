#pragma once

#include <sparkbone/animation/clip.hpp>
#include <sparkbone/animation/interp.hpp>
#include <sparkbone/animation/pose.hpp>

namespace sparkbone {
namespace detail {
inline namespace SPARKBONE_DETAIL_ISA {

/// Part of a pose that kernels work on at once: one channel of `lane_count` joints, or as many morph weights.
struct Slice {
    std::size_t row;    // In a clip.
    std::size_t lane;   // The first, within its block.
    std::size_t offset; // In a pose.
    std::size_t slot;   // In a mask.
};

template <Channel C> struct ChannelTag {
    static constexpr Channel channel = C;
    static constexpr auto length = static_cast<glm::length_t>(components_of(C));
};

/// Calls `visit(tag, slice, context)` for every slice, where `context` is `begin(slot)` of its joints or morphs.
template <std::invocable<std::size_t> Begin, Object Visit>
SPARKBONE_DETAIL_INLINE void for_each_slice(PoseLayout layout, Begin begin, Visit visit) {
    for (std::size_t joint = 0; joint < layout.joint_slots; joint += lane_count) {
        const std::size_t row = joint / block_width * 3;
        const std::size_t lane = lane_count == block_width ? 0 : joint % block_width;
        const std::size_t offset = joint / block_width * block_floats + lane;
        const auto context = begin(joint);
        visit(ChannelTag<Channel::translation>{}, Slice{row, lane, offset + translation_row, joint}, context);
        visit(ChannelTag<Channel::rotation>{}, Slice{row + 1, lane, offset + rotation_row, joint}, context);
        visit(ChannelTag<Channel::scale>{}, Slice{row + 2, lane, offset + scale_row, joint}, context);
    }
    for (std::size_t morph = 0; morph < layout.morph_slots; morph += lane_count) {
        const Slice slice{row_of(layout, Channel::morph, morph), morph % block_width, layout.morph_offset(morph),
                          layout.joint_slots + morph};
        visit(ChannelTag<Channel::morph>{}, slice, begin(slice.slot));
    }
}

/// Something that yields slices of a pose.
template <class S>
concept PoseSource = requires(S& source, Slice slice) { source.template read<3>(slice); };

struct StoredPose {
    const float* values;

    template <glm::length_t L>
    [[nodiscard]] SPARKBONE_DETAIL_INLINE glm::vec<L, Floats> read(const Slice& slice) const {
        return load_rows<L, Floats>(values + slice.offset);
    }
};

/// A clip at one time. It remembers the last search, which serves every group on the same timeline.
template <Interpolation Interp> class Sampler {
public:
    SPARKBONE_DETAIL_INLINE Sampler(const ClipData& clip, float time, const Interp& interp)
        : clip_(clip), rows_(clip.rows.data()), fallback_(clip.fallback), interp_(interp), time_(time) {}

    template <glm::length_t L> SPARKBONE_DETAIL_INLINE glm::vec<L, Floats> read(const Slice& slice) {
        const ClipRow row = rows_[slice.row];
        const float* base =
            row.base == ClipRow::at_rest ? fallback_ + slice.offset : clip_.values.data() + row.base + slice.lane;
        glm::vec<L, Floats> value = load_rows<L, Floats>(base);
        for (std::uint32_t i = 0; i < row.group_count; ++i) {
            const KeyGroup& group = clip_.groups[row.first_group + i];
            const unsigned members = static_cast<unsigned>(group.lanes) >> slice.lane & ((1U << lane_count) - 1);
            if (members == 0) continue;
            glm::vec<L, Floats> between = interpolate<L>(group, slice.lane);
            if constexpr (L == 4) between = normalize(between);
            value = select(mask_from_bits(members), between, value);
        }
        return value;
    }

private:
    template <glm::length_t L>
    SPARKBONE_DETAIL_INLINE glm::vec<L, Floats> interpolate(const KeyGroup& group, std::size_t lane) {
        if (group.timeline != timeline_) {
            timeline_ = group.timeline;
            const Timeline& line = clip_.timelines[timeline_];
            span_ = locate(clip_.times.data() + line.first, line, time_);
        }
        const auto mode = static_cast<KeyMode>(group.mode);
        const auto follow = [&]<std::invocable<std::size_t> Read>(const Read& keys)
                                SPARKBONE_DETAIL_LAMBDA -> glm::vec<L, Floats> {
            if (mode == KeyMode::step) return keys(span_.from);
            return interp_(Window<L, Read>{keys, span_});
        };
        if (group.key_bits > 0) return follow(QuantizedKeys<L>{clip_, group, lane});
        const FloatKeys<L> keys{clip_, group, lane};
        if (mode != KeyMode::cubic) [[likely]]
            return follow(keys);
        const float interval = span_.times[span_.to] - span_.times[span_.from];
        const std::size_t from = std::size_t{3} * span_.from;
        const std::size_t to = std::size_t{3} * span_.to;
        return hermite(keys(from + 1), keys(from + 2) * interval, keys(to + 1), keys(to) * interval, span_.alpha);
    }

    const ClipData& clip_;
    const ClipRow* rows_;
    const float* fallback_;
    const Interp& interp_;
    float time_;
    std::uint32_t timeline_ = ~0U;
    KeySpan span_;
};

template <Interpolation Interp>
SPARKBONE_DETAIL_KERNEL void sample_into(const ClipData& clip, float time, const Interp& interp, float* out) {
    Sampler<Interp> sampler{clip, time, interp};
    for_each_slice(
        data_of(clip.rig).layout, [](std::size_t) { return 0; },
        [&](auto tag, const Slice& slice, int) SPARKBONE_DETAIL_LAMBDA {
            store_rows(sampler.template read<decltype(tag)::length>(slice), out + slice.offset);
        });
}

} // namespace SPARKBONE_DETAIL_ISA
} // namespace detail

/// Sets a pose to a clip at `time` seconds, which is clamped to its duration. Any time costs the same.
template <Interpolation Interp = Linear>
void sample(const Clip& clip, float time, Pose& out, const Interp& interp = {}) {
    const bool fits = clip.rig().matches(out.rig());
    SPARKBONE_ASSERT(fits, "sample: the clip is for another rig; see bind_clip and Retargeter");
    if (fits)
        detail::sample_into(data_of(clip), detail::is_nan(time) ? 0.0f : clamp(time, 0.0f, clip.duration()), interp,
                            values_of(out));
}

} // namespace sparkbone
