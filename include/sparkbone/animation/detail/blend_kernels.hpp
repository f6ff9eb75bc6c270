#pragma once

#include <sparkbone/animation/pose.hpp>
#include <sparkbone/animation/track.hpp>

// Weighted sums of poses, and differences added to them.
namespace sparkbone::detail {

/// One of the poses in a weighted sum.
struct Term {
    float weight = 0;
    const float* mask = nullptr;
};

/// One step of a weighted sum over `below`: totals above 1 are scaled down, and `below` makes up a smaller one.
struct BlendStep {
    Term term;
    std::span<const Term> masked; // The sum's terms that have masks.
    float unmasked_total = 0;
    const float* below = nullptr; // Set for the first step only.
    bool last = false;
    float below_weight = 0; // Set when `below` is itself one of the terms, and they total at least 1.
};

inline namespace SPARKBONE_DETAIL_ISA {

template <Channel C> struct ChannelTag {
    static constexpr Channel channel = C;
    static constexpr auto length = static_cast<glm::length_t>(components_of(C));
};

/// Walks a pose in slices: one channel of `lane_count` joints, or as many morph weights. It calls `begin(slot)` for
/// each new set of joints or morphs, and then `visit(tag, offset)` for each of its channels.
template <std::invocable<std::size_t> Begin, Object Visit>
SPARKBONE_DETAIL_INLINE void for_each_slice(PoseLayout layout, Begin begin, Visit visit) {
    for (std::size_t joint = 0; joint < layout.joint_slots; joint += lane_count) {
        const std::size_t offset = PoseLayout::joint_offset(joint);
        begin(joint);
        visit(ChannelTag<Channel::translation>{}, offset + translation_row);
        visit(ChannelTag<Channel::rotation>{}, offset + rotation_row);
        visit(ChannelTag<Channel::scale>{}, offset + scale_row);
    }
    for (std::size_t morph = 0; morph < layout.morph_slots; morph += lane_count) {
        begin(layout.joint_slots + morph);
        visit(ChannelTag<Channel::morph>{}, layout.morph_offset(morph));
    }
}

SPARKBONE_DETAIL_INLINE Floats lanes_of(const Term& term, std::size_t slot) {
    return term.mask != nullptr ? Floats::load(term.mask + slot) * term.weight : Floats{term.weight};
}

SPARKBONE_DETAIL_KERNEL void accumulate(const float* source, PoseLayout layout, const BlendStep& step, float* out) {
    const bool first = step.below != nullptr;
    const float* before = first ? step.below : out;
    Floats own = step.term.weight / maximum(step.unmasked_total, 1.0f);
    Floats below = step.below_weight > 0 ? step.below_weight / maximum(step.unmasked_total, 1.0f)
                                         : maximum(1 - step.unmasked_total, 0.0f);
    for_each_slice(
        layout,
        [&](std::size_t slot) SPARKBONE_DETAIL_LAMBDA {
            if (step.masked.empty()) [[likely]]
                return;
            Floats total = step.unmasked_total;
            for (const Term& term : step.masked) total += lanes_of(term, slot);
            own = lanes_of(step.term, slot) / maximum(total, 1.0f);
            below = maximum(1.0f - total, 0.0f);
        },
        [&](auto tag, std::size_t offset) SPARKBONE_DETAIL_LAMBDA {
            constexpr glm::length_t length = decltype(tag)::length;
            const auto value = load_rows<length, Floats>(source + offset);
            const auto sum = load_rows<length, Floats>(before + offset) * (first ? below : Floats{1.0f});
            store_rows(mul_add(value, length == 4 ? flip_by(own, dot(sum, value)) : own, sum), out + offset);
        });
    if (step.last) normalize_rotations(layout, out);
}

SPARKBONE_DETAIL_KERNEL void add_difference(const float* source, PoseLayout layout, Term term, float* out) {
    Floats weight = 0.0f;
    for_each_slice(
        layout, [&](std::size_t slot) SPARKBONE_DETAIL_LAMBDA { weight = lanes_of(term, slot); },
        [&](auto tag, std::size_t offset) SPARKBONE_DETAIL_LAMBDA {
            using Tag = decltype(tag);
            const auto difference = load_rows<Tag::length, Floats>(source + offset);
            auto value = load_rows<Tag::length, Floats>(out + offset);
            if constexpr (Tag::channel == Channel::rotation) {
                Quats turn = difference * flip_by(weight, difference.w);
                turn.w += 1.0f - weight;
                value = normalize(multiply(value, turn));
            } else if constexpr (Tag::channel == Channel::scale) {
                value *= (difference - 1.0f) * weight + 1.0f;
            } else {
                value = mul_add(difference, weight, value);
            }
            store_rows(value, out + offset);
        });
}

} // namespace SPARKBONE_DETAIL_ISA

inline bool same_rig(const Pose& a, const Pose& b) {
    const bool same = a.rig().matches(b.rig());
    SPARKBONE_ASSERT(same, "blend: the poses are of different rigs");
    return same;
}

} // namespace sparkbone::detail
