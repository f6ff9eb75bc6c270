#pragma once

#include <sparkbone/animation/blend.hpp>
#include <sparkbone/animation/playback.hpp>

namespace sparkbone {

/// One character: its playing clips, its pose and its matrices. `Interp` says how to get from one key to the next.
/// A copy is a snapshot: assigned back, it continues identically.
template <Interpolation Interp = Linear> class Skeleton : public Playback {
public:
    explicit Skeleton(const Rig& joints, PlaybackDesc desc = {}, Interp interp = {}, const Allocator& allocator = {})
        : Playback(joints, desc, allocator), pose_(joints, allocator),
          matrices_(joints.size(), allocator, glm::mat4{1}), interp_(std::move(interp)),
          terms_(max_states(), allocator), overlay_(joints, allocator) {
        update_matrices();
    }

    /// `advance`, `sample` and `update_matrices`.
    void update(float dt) {
        advance(dt);
        sample();
        update_matrices();
    }

    /// Sets the pose from the playing clips, layer by layer over the rest pose.
    void sample() {
        bool at_rest = true;
        for_each_layer([&](int layer) {
            bool extras = false;
            if (mix_layer(layer, at_rest, extras)) at_rest = false;
            if (!extras) return;
            if (at_rest) pose_.reset();
            at_rest = false;
            overlay_layer(layer);
            add_layer(layer);
        });
        if (at_rest) pose_.reset();
    }

    /// Sets the matrices from the pose, which may have been changed since `sample`.
    void update_matrices() {
        detail::multiply_hierarchy(detail::data_of(rig()), detail::values_of(pose_), glm::mat4{1}, matrices_.data());
    }

    [[nodiscard]] Pose& pose() { return pose_; }
    [[nodiscard]] const Pose& pose() const { return pose_; }
    /// From a joint's space to the model's.
    [[nodiscard]] const glm::mat4& model_matrix(std::size_t joint) const {
        SPARKBONE_ASSERT(joint < matrices_.size(), "Skeleton: no such joint");
        return matrices_[joint];
    }
    [[nodiscard]] std::span<const glm::mat4> model_matrices() const { return matrices_.span(); }

private:
    static bool shows(const ClipState& state, int layer) { return state.layer == layer && state.influence() > 0; }
    static bool ordinary(const ClipState& state) { return !state.model_space && !state.clip().additive(); }

    [[nodiscard]] detail::Term term_of(const ClipState& state) const {
        return {state.influence(), detail::weights_of(state.mask, rig())};
    }
    float* sampled(const ClipState& state, float* out) const {
        detail::sample_into(detail::data_of(state.clip()), state.time(), *interp_, out);
        return out;
    }

    /// Returns whether the layer had any ordinary clip.
    bool mix_layer(int layer, bool at_rest, bool& extras) {
        const detail::RigData& data = detail::data_of(rig());
        detail::BlendStep step{{}, {}, 0, at_rest ? data.rest.data() : detail::values_of(pose_)};
        const ClipState* last = nullptr;
        for (const ClipState& state : states()) {
            if (!shows(state, layer)) continue;
            extras = extras || !ordinary(state);
            if (!ordinary(state)) continue;
            const detail::Term term = term_of(state);
            if (term.mask == nullptr) {
                step.unmasked_total += term.weight;
            } else {
                terms_[step.masked.size()] = term;
                step.masked = terms_.span().first(step.masked.size() + 1);
            }
            last = &state;
        }
        // The stack is always in cache, which a character's own scratch pose is not.
        alignas(detail::cache_line) float stack[16 * detail::block_floats];
        float* scratch = data.rest.size() <= std::size(stack) ? stack : detail::values_of(overlay_);
        // Weights meant to add up to 1 can fall short by a rounding error.
        bool covers = step.masked.empty() && step.unmasked_total >= 0.9999998f;
        for (const ClipState& state : states()) {
            if (!shows(state, layer) || !ordinary(state)) continue;
            if (std::exchange(covers, false)) {
                step.below = sampled(state, detail::values_of(pose_));
                step.below_weight = state.influence();
                continue;
            }
            step.term = term_of(state);
            step.last = &state == last;
            detail::accumulate(sampled(state, scratch), data.layout, step, detail::values_of(pose_));
            step.below = nullptr;
        }
        return last != nullptr;
    }

    /// Lays model-space clips over the pose one by one, with shares that add up to the same weighted sum.
    void overlay_layer(int layer) {
        const auto overlays = [&](const ClipState& state) {
            return shows(state, layer) && state.model_space && !state.clip().additive();
        };
        std::size_t count = 0;
        for (const ClipState& state : states())
            if (overlays(state)) terms_[count++] = term_of(state);
        std::size_t current = 0;
        for (const ClipState& state : states()) {
            if (!overlays(state)) continue;
            sampled(state, detail::values_of(overlay_));
            detail::overlay_in_model_space(pose_, overlay_, [&](std::size_t slot) {
                float so_far = 0;
                float total = 0;
                for (std::size_t i = 0; i < count; ++i) {
                    total += terms_[i].of(slot);
                    if (i == current) so_far = total;
                }
                return minimum(terms_[current].of(slot) / maximum(so_far + maximum(1 - total, 0.0f), 1e-20f), 1.0f);
            });
            ++current;
        }
    }

    void add_layer(int layer) {
        for (const ClipState& state : states())
            if (shows(state, layer) && state.clip().additive())
                detail::add_difference(sampled(state, detail::values_of(overlay_)), detail::data_of(rig()).layout,
                                       term_of(state), detail::values_of(pose_));
    }

    Pose pose_;
    detail::Buffer<glm::mat4> matrices_;
    detail::Assignable<Interp> interp_;
    detail::Buffer<detail::Term> terms_;
    Pose overlay_;
};

/// A `Skeleton` with any policy.
template <class S>
concept AnySkeleton = std::derived_from<S, Playback> && requires(const S& skeleton) {
    { skeleton.pose() } -> std::same_as<const Pose&>;
    { skeleton.model_matrices() } -> std::same_as<std::span<const glm::mat4>>;
};

} // namespace sparkbone
