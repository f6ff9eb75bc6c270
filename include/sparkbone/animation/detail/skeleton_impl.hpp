#pragma once

#include <sparkbone/animation/skeleton.hpp>

// The workings of skeleton.hpp, which includes this at its end.
namespace sparkbone {

template <Interpolation Interp> void Skeleton<Interp>::sample_ahead(float seconds) {
    if (detail::non_negative(seconds) > 0) detail::plan_step(states(), seconds);
    else detail::plan_standstill(states());
    // The pose is put together on the stack, which is always in cache. A crowd's own memory is not, so that is
    // asked for meanwhile.
    alignas(detail::cache_line) float stack[2][stack_floats];
    float* const own = detail::values_of(pose_);
    const bool large = large_scratch_.size() > 0;
    Sampling sampling{large ? own : stack[0],
                      large ? large_scratch_.data() : stack[1],
                      {std::as_bytes(std::span{own, pose_floats()}), std::as_bytes(matrices_.span())}};
    const float* so_far = detail::data_of(rig()).rest.data();
    detail::for_each_layer<detail::LayerOrder::upward>(states(), [&](int layer) {
        const LayerContents contents = contents_of(layer);
        if (contents.last_ordinary != nullptr)
            mix_layer(layer, contents, std::exchange(so_far, sampling.pose), sampling);
        if (!contents.has_others) return;
        copy_pose(std::exchange(so_far, sampling.pose), sampling.pose);
        overlay_layer(layer, sampling);
        add_layer(layer, sampling);
    });
    copy_pose(so_far, own);
}

template <Interpolation Interp> typename Skeleton<Interp>::LayerContents Skeleton<Interp>::contents_of(int layer) {
    LayerContents contents;
    std::size_t masked = 0;
    for (const ClipState& state : states()) {
        if (!shows(state, layer)) continue;
        if (!ordinary(state)) {
            contents.has_others = true;
            continue;
        }
        const detail::Term term = term_of(state);
        if (term.mask == nullptr) contents.sum.unmasked_total += term.weight;
        else terms_[masked++] = term;
        contents.last_ordinary = &state;
    }
    contents.sum.masked = terms_.span().first(masked);
    return contents;
}

template <Interpolation Interp>
void Skeleton<Interp>::mix_layer(int layer, const LayerContents& contents, const float* below, Sampling& sampling) {
    float* const pose = sampling.pose;
    detail::BlendStep step = contents.sum;
    step.below = below;
    // Where the clips hide all that is below, the first is sampled straight into the pose and takes its place.
    // Weights meant to add up to 1 can fall short by a rounding error.
    bool first_replaces_below = step.masked.empty() && step.unmasked_total >= 0.9999998f;
    for (const ClipState& state : states()) {
        if (!shows(state, layer) || !ordinary(state)) continue;
        if (std::exchange(first_replaces_below, false)) {
            step.below = sampled(state, sampling, pose);
            step.below_weight = detail::planned_influence(state);
            continue;
        }
        step.term = term_of(state);
        step.last = &state == contents.last_ordinary;
        detail::accumulate(sampled(state, sampling, sampling.scratch), detail::data_of(rig()).layout, step, pose);
        step.below = nullptr;
    }
}

template <Interpolation Interp> void Skeleton<Interp>::overlay_layer(int layer, Sampling& sampling) {
    const auto overlays = [&](const ClipState& state) {
        return shows(state, layer) && state.model_space && !state.clip().additive();
    };
    std::size_t count = 0;
    for (const ClipState& state : states())
        if (overlays(state)) terms_[count++] = term_of(state);
    std::size_t current = 0;
    for (const ClipState& state : states()) {
        if (!overlays(state)) continue;
        const auto share = [&](std::size_t slot) SPARKBONE_DETAIL_LAMBDA {
            Floats so_far = 0.0f;
            Floats total = 0.0f;
            for (std::size_t i = 0; i < count; ++i) {
                total += detail::lanes_of(terms_[i], slot);
                if (i == current) so_far = total;
            }
            const Floats mixed_so_far = maximum(so_far + maximum(1.0f - total, 0.0f), 1e-20f);
            return minimum(detail::lanes_of(terms_[current], slot) / mixed_so_far, 1.0f);
        };
        detail::overlay_in_model_space(rig(), sampling.pose, sampled(state, sampling, sampling.scratch), share);
        ++current;
    }
}

template <Interpolation Interp> void Skeleton<Interp>::add_layer(int layer, Sampling& sampling) {
    for (const ClipState& state : states())
        if (shows(state, layer) && state.clip().additive())
            detail::add_difference(sampled(state, sampling, sampling.scratch), detail::data_of(rig()).layout,
                                   term_of(state), sampling.pose);
}

} // namespace sparkbone
