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
};

template <Channel C> struct ChannelTag {
    static constexpr Channel channel = C;
    static constexpr auto length = static_cast<glm::length_t>(components_of(C));
};

/// Calls `visit(tag, slice)` for every slice, after `begin(slot)` for each new set of joints or morphs.
template <std::invocable<std::size_t> Begin, Object Visit>
SPARKBONE_DETAIL_INLINE void for_each_slice(PoseLayout layout, Begin begin, Visit visit) {
    for (std::size_t joint = 0; joint < layout.joint_slots; joint += lane_count) {
        const std::size_t row = joint / block_width * 3;
        const std::size_t lane = lane_count == block_width ? 0 : joint % block_width;
        const std::size_t offset = joint / block_width * block_floats + lane;
        begin(joint);
        visit(ChannelTag<Channel::translation>{}, Slice{row, lane, offset + translation_row});
        visit(ChannelTag<Channel::rotation>{}, Slice{row + 1, lane, offset + rotation_row});
        visit(ChannelTag<Channel::scale>{}, Slice{row + 2, lane, offset + scale_row});
    }
    for (std::size_t morph = 0; morph < layout.morph_slots; morph += lane_count) {
        const Slice slice{row_of(layout, Channel::morph, morph), morph % block_width, layout.morph_offset(morph)};
        begin(layout.joint_slots + morph);
        visit(ChannelTag<Channel::morph>{}, slice);
    }
}

/// A clip at one time, with rotations not yet normalised. It remembers the last search, which serves every group on the
/// same timeline.
template <Interpolation Interp> class Sampler {
public:
    SPARKBONE_DETAIL_INLINE Sampler(const ClipData& clip, float time, const Interp& interp)
        : clip_(clip), interp_(interp), time_(time) {}

    /// Writes a group's lanes over the base values of its row, which starts at `out`.
    template <glm::length_t L> SPARKBONE_DETAIL_INLINE void write(const KeyGroup& group, float* out) {
        for (std::size_t lane = 0; lane < block_width; lane += lane_count) {
            const unsigned members = static_cast<unsigned>(group.lanes) >> lane & ((1U << lane_count) - 1);
            if (lane_count < block_width && members == 0) continue;
            interpolate<L>(group, lane, [&](const glm::vec<L, Floats>& between) SPARKBONE_DETAIL_LAMBDA {
                store_rows(select(mask_from_bits(members), between, load_rows<L, Floats>(out + lane)), out + lane);
            });
        }
    }

private:
    template <glm::length_t L, std::invocable<const glm::vec<L, Floats>&> Use>
    SPARKBONE_DETAIL_INLINE void interpolate(const KeyGroup& group, std::size_t lane, Use use) {
        if (group.timeline != timeline_) {
            timeline_ = group.timeline;
            const Timeline& line = clip_.timelines[timeline_];
            span_ = locate(clip_.times.data() + line.first, line, time_);
        }
        const KeyMode mode = group.mode;
        const auto follow = [&]<std::invocable<std::size_t> Read>(const Read& keys) SPARKBONE_DETAIL_LAMBDA {
            if (mode == KeyMode::step) [[unlikely]]
                use(keys(span_.from));
            else use(interp_(Window<L, Read>{keys, span_}));
        };
        const FloatKeys<L> keys{clip_, group, lane};
        if (group.key_bytes > 0) {
            follow(QuantizedKeys<L>{clip_, group, lane});
        } else if (mode != KeyMode::cubic) [[likely]] {
            follow(keys);
        } else {
            const float interval = span_.times[span_.to] - span_.times[span_.from];
            const std::size_t from = std::size_t{3} * span_.from;
            const std::size_t to = std::size_t{3} * span_.to;
            use(hermite(keys(from + 1), keys(from + 2) * interval, keys(to + 1), keys(to) * interval, span_.alpha));
        }
    }

    const ClipData& clip_;
    const Interp& interp_;
    float time_;
    std::uint32_t timeline_ = ~0U;
    KeySpan span_;
};

template <Interpolation Interp>
SPARKBONE_DETAIL_KERNEL void sample_into(const ClipData& clip, float time, const Interp& interp, float* out) {
    // Three short loops run faster than one that does it all.
    const PoseLayout layout = data_of(clip.rig).layout;
    const ClipRow* rows = clip.rows.data();
    const float* fallback = clip.fallback;
    const float* values = clip.values.data();
    for_each_slice(
        layout, [](std::size_t) {},
        [&](auto tag, const Slice& slice) SPARKBONE_DETAIL_LAMBDA {
            const std::uint32_t base = rows[slice.row].base;
            store_rows(load_rows<decltype(tag)::length, Floats>(base == ClipRow::at_rest ? fallback + slice.offset
                                                                                         : values + base + slice.lane),
                       out + slice.offset);
        });
    Sampler<Interp> sampler{clip, time, interp};
    for (const KeyGroup& group : clip.groups) {
        if (group.components == 4) sampler.template write<4>(group, out + group.pose_offset);
        else if (group.components == 3) sampler.template write<3>(group, out + group.pose_offset);
        else sampler.template write<1>(group, out + group.pose_offset);
    }
    normalize_rotations(layout, out);
}

} // namespace SPARKBONE_DETAIL_ISA
} // namespace detail

/// Sets a pose to a clip at `time` seconds, which is clamped to its duration. Any time costs the same.
template <Interpolation Interp = Linear>
void sample(const Clip& clip, float time, Pose& out, const Interp& interp = {}) {
    const bool fits = clip.rig().matches(out.rig());
    SPARKBONE_ASSERT(fits, "sample: the clip is for another rig; see bind_clip and Retargeter");
    if (fits)
        detail::sample_into(detail::data_of(clip), detail::is_nan(time) ? 0.0f : clamp(time, 0.0f, clip.duration()),
                            interp, detail::values_of(out));
}

} // namespace sparkbone
