#pragma once

#include <sparkbone/animation/interp.hpp>

// From a clip's keys to a pose.
namespace sparkbone::detail {

inline namespace SPARKBONE_DETAIL_ISA {

/// At the size of a pose, `memcpy` turns to a string instruction that takes twice as long on some processors.
SPARKBONE_DETAIL_INLINE void copy_pose(PoseLayout layout, const float* from, float* to) {
    for (std::size_t joint = 0; joint < layout.joint_slots; joint += lane_count) {
        const std::size_t at = PoseLayout::joint_offset(joint);
        store_rows(load_rows<3, Floats>(from + at + translation_row), to + at + translation_row);
        store_rows(load_rows<4, Floats>(from + at + rotation_row), to + at + rotation_row);
        store_rows(load_rows<3, Floats>(from + at + scale_row), to + at + scale_row);
    }
    std::copy_n(from + layout.morph_offset(0), layout.morph_slots, to + layout.morph_offset(0));
}

/// The values of a group's lanes from `lane` on, between the keys of `span`. Rotations are not yet normalised.
template <glm::length_t L, Interpolation Interp>
SPARKBONE_DETAIL_INLINE glm::vec<L, Floats> between_floats(const GroupView& view, std::size_t lane, const KeySpan& span,
                                                           const Interp& interp) {
    const FloatKeys<L> keys{view, lane};
    if (view.group.mode == KeyMode::interpolated) return interp(Window<L, FloatKeys<L>>{keys, span});
    if (view.group.mode == KeyMode::step) return keys(span.from);
    const float interval = span.time_of(span.to) - span.time_of(span.from);
    return hermite(keys(span.from, 1), keys(span.from, 2) * interval, keys(span.to, 1), keys(span.to, 0) * interval,
                   span.alpha);
}

template <glm::length_t L, Interpolation Interp>
SPARKBONE_DETAIL_INLINE glm::vec<L, Floats> between_codes(const GroupView& view, std::size_t lane, const KeySpan& span,
                                                          const Interp& interp) {
    const QuantizedKeys<L> keys{view, lane};
    if (view.group.mode == KeyMode::step) [[unlikely]]
        return keys(span.from);
    if constexpr (std::same_as<Interp, Linear>) return keys.straight(span);
    else return interp(Window<L, QuantizedKeys<L>>{keys, span});
}

/// Writes the members of a timeline's groups into a pose, and leaves the rest of their rows alone. `values(length,
/// view, lane)` gives them, where the type of `length` holds their number of components.
template <Object Values>
SPARKBONE_DETAIL_INLINE void write_groups(GroupCursor& cursor, const Timeline& line, float* pose, Trickle& upcoming,
                                          Values values) {
    const auto write = [&]<glm::length_t L>(std::integral_constant<glm::length_t, L> length,
                                            const GroupView& view) SPARKBONE_DETAIL_LAMBDA {
        for (std::size_t lane = 0; lane < block_width; lane += lane_count) {
            const unsigned members = static_cast<unsigned>(view.group.lanes) >> lane;
            if (lane_count < block_width && (members & ((1U << lane_count) - 1)) == 0) continue;
            float* const out = pose + view.group.pose_offset + lane;
            store_rows(select(mask_from_bits(members), values(length, view, lane), load_rows<L, Floats>(out)), out);
        }
    };
    cursor.visit_groups(line, [&](const GroupView& view) SPARKBONE_DETAIL_LAMBDA {
        upcoming.some();
        if (view.group.channel == Channel::rotation) write(std::integral_constant<glm::length_t, 4>{}, view);
        else if (view.group.channel == Channel::morph) write(std::integral_constant<glm::length_t, 1>{}, view);
        else write(std::integral_constant<glm::length_t, 3>{}, view);
    });
}

/// `upcoming` is memory that the caller will want next.
template <Interpolation Interp>
SPARKBONE_DETAIL_KERNEL void sample_into(const ClipData& clip, float time, const Interp& interp, float* out,
                                         Trickle& upcoming) {
    // A cold clip's tables arrive while the rest pose is being copied.
    prefetch(clip.block.data(), clip.table_bytes);
    const PoseLayout layout = clip.layout;
    copy_pose(layout, clip.fallback, out);
    GroupCursor cursor{clip};
    for (const Timeline& stored : clip.section<Timeline>(Section::timelines)) {
        const Timeline line = stored;
        const KeySpan span = locate(line, clip.times_of(line), time);
        if (line.quantized == 0) {
            write_groups(cursor, line, out, upcoming,
                         [&](auto length, const GroupView& view, std::size_t lane)
                             SPARKBONE_DETAIL_LAMBDA { return between_floats<length()>(view, lane, span, interp); });
        } else if (line.count > 1) {
            prefetch(clip.at<std::uint8_t>(line.keys) + std::size_t{span.from} * line.key_bytes,
                     std::size_t{2} * line.key_bytes);
            write_groups(cursor, line, out, upcoming,
                         [&](auto length, const GroupView& view, std::size_t lane)
                             SPARKBONE_DETAIL_LAMBDA { return between_codes<length()>(view, lane, span, interp); });
        } else {
            write_groups(cursor, line, out, upcoming,
                         [&](auto length, const GroupView& view, std::size_t lane)
                             SPARKBONE_DETAIL_LAMBDA { return QuantizedKeys<length()>{view, lane}.constant(); });
        }
    }
    normalize_rotations(layout, out);
}

} // namespace SPARKBONE_DETAIL_ISA

} // namespace sparkbone::detail
