#pragma once

#include <sparkbone/animation/mask.hpp>
#include <sparkbone/animation/model_space.hpp>
#include <sparkbone/animation/sample.hpp>

namespace sparkbone {
namespace detail {

/// One of the poses in a weighted sum.
struct Term {
    float weight = 0;
    const float* mask = nullptr;

    [[nodiscard]] float of(std::size_t slot) const { return mask != nullptr ? weight * mask[slot] : weight; }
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
        [&](auto tag, const Slice& slice) SPARKBONE_DETAIL_LAMBDA {
            constexpr glm::length_t length = decltype(tag)::length;
            const auto value = load_rows<length, Floats>(source + slice.offset);
            const auto sum = load_rows<length, Floats>(before + slice.offset) * (first ? below : Floats{1.0f});
            store_rows(mul_add(value, length == 4 ? flip_by(own, dot(sum, value)) : own, sum), out + slice.offset);
        });
    if (step.last) normalize_rotations(layout, out);
}

SPARKBONE_DETAIL_KERNEL void add_difference(const float* source, PoseLayout layout, Term term, float* out) {
    Floats weight = 0.0f;
    for_each_slice(
        layout, [&](std::size_t slot) SPARKBONE_DETAIL_LAMBDA { weight = lanes_of(term, slot); },
        [&](auto tag, const Slice& slice) SPARKBONE_DETAIL_LAMBDA {
            using Tag = decltype(tag);
            const auto difference = load_rows<Tag::length, Floats>(source + slice.offset);
            auto value = load_rows<Tag::length, Floats>(out + slice.offset);
            if constexpr (Tag::channel == Channel::rotation) {
                Quats turn = difference * flip_by(weight, difference.w);
                turn.w += 1.0f - weight;
                value = normalize(multiply(value, turn));
            } else if constexpr (Tag::channel == Channel::scale) {
                value *= (difference - 1.0f) * weight + 1.0f;
            } else {
                value = mul_add(difference, weight, value);
            }
            store_rows(value, out + slice.offset);
        });
}

} // namespace SPARKBONE_DETAIL_ISA

/// `share(slot)` is how much of the overlay each joint and morph takes.
template <std::invocable<std::size_t> Share> void overlay_in_model_space(Pose& pose, const Pose& overlay, Share share) {
    const auto blended = [&](std::size_t joint) {
        return joint == no_joint ? no_rotation()
                                 : nlerp(model_rotation(pose, joint), model_rotation(overlay, joint), share(joint));
    };
    // Children first, so that each joint still sees its ancestors as they were.
    for (std::size_t joint = pose.size(); joint-- > 0;) {
        const std::size_t parent = pose.rig().parent(joint);
        const float own = share(joint);
        Transform local = mix(pose.local(joint), overlay.local(joint), own);
        const bool follows_parent = (own <= 0 || own >= 1) && (parent == no_joint || share(parent) == own);
        if (!follows_parent)
            local.rotation = unit_or_identity(to_xyzw(glm::conjugate(blended(parent)) * blended(joint)));
        pose.set_local(joint, local);
    }
    const std::span<float> weights = pose.morph_weights();
    for (std::size_t morph = 0; morph < weights.size(); ++morph)
        weights[morph] =
            mix(weights[morph], overlay.morph_weights()[morph], share(data_of(pose.rig()).layout.joint_slots + morph));
}

inline bool same_rig(const Pose& a, const Pose& b) {
    const bool same = a.rig().matches(b.rig());
    SPARKBONE_ASSERT(same, "blend: the poses are of different rigs");
    return same;
}

} // namespace detail

/// One input of a blend.
struct WeightedPose {
    const Pose* pose = nullptr; ///< Not null.
    float weight = 1;
};

/// Sets `out`, which must not be an input, to a weighted mix. Weights that total more than 1 are scaled down, and a
/// smaller total fades toward the rest pose.
inline void blend(std::span<const WeightedPose> inputs, Pose& out) {
    const detail::RigData& rig = detail::data_of(out.rig());
    detail::BlendStep step{{}, {}, 0, rig.rest.data()};
    for (const WeightedPose& input : inputs) {
        if (!detail::same_rig(*input.pose, out)) return;
        step.unmasked_total += detail::non_negative(input.weight);
    }
    if (inputs.empty()) out.reset();
    for (const WeightedPose& input : inputs) {
        step.term.weight = detail::non_negative(input.weight);
        step.last = &input == &inputs.back();
        detail::accumulate(detail::values_of(*input.pose), rig.layout, step, detail::values_of(out));
        step.below = nullptr;
    }
}

/// Moves `pose` toward `overlay` by `weight`, from 0 to 1, times the mask.
inline void blend(Pose& pose, const Pose& overlay, float weight, const JointMask& mask = {}) {
    if (!detail::same_rig(pose, overlay)) return;
    const detail::Term term{minimum(detail::non_negative(weight), 1.0f), detail::weights_of(mask, pose.rig())};
    const detail::BlendStep step{term,
                                 {&term, term.mask != nullptr ? 1U : 0U},
                                 term.mask != nullptr ? 0 : term.weight,
                                 detail::values_of(pose),
                                 true};
    detail::accumulate(detail::values_of(overlay), detail::data_of(pose.rig()).layout, step, detail::values_of(pose));
}

/// The same with rotations taken in model space, so that an upper body keeps its aim whatever the hips do.
inline void blend_in_model_space(Pose& pose, const Pose& overlay, float weight, const JointMask& mask = {}) {
    if (!detail::same_rig(pose, overlay)) return;
    const detail::Term term{minimum(detail::non_negative(weight), 1.0f), detail::weights_of(mask, pose.rig())};
    detail::overlay_in_model_space(pose, overlay, [&](std::size_t slot) { return term.of(slot); });
}

/// Adds a pose sampled from an additive clip.
inline void blend_additive(Pose& pose, const Pose& difference, float weight, const JointMask& mask = {}) {
    if (!detail::same_rig(pose, difference)) return;
    detail::add_difference(detail::values_of(difference), detail::data_of(pose.rig()).layout,
                           {detail::non_negative(weight), detail::weights_of(mask, pose.rig())},
                           detail::values_of(pose));
}

} // namespace sparkbone
