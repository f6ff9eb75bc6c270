#pragma once

#include <sparkbone/animation/blend.hpp>
#include <sparkbone/animation/playback.hpp>
#include <sparkbone/core/detail/assignable.hpp>
#include <sparkbone/core/detail/buffer.hpp>

namespace sparkbone {

/// One character: its playing clips, its pose and its matrices. `Interp` says how to get from one key to the next.
/// A copy is a snapshot: assigned back, it continues identically.
template <Interpolation Interp = Linear> class Skeleton : public Playback {
public:
    /// Starts in the rest pose, with nothing playing. All of its memory is taken here.
    explicit Skeleton(const Rig& joints, PlaybackDesc desc = {}, Interp interp = {}, const Allocator& allocator = {})
        : Playback(joints, desc, allocator), pose_(joints, allocator),
          matrices_(joints.size(), allocator, glm::mat4{1}), interp_(std::move(interp)),
          terms_(max_states(), allocator), large_scratch_(pose_floats() > stack_floats ? pose_floats() : 0, allocator) {
        update_matrices();
    }

    /// `advance`, `sample` and `update_matrices`.
    void update(float dt) {
        advance(dt);
        sample();
        update_matrices();
    }

    /// Sets the pose from the playing clips, layer by layer over the rest pose.
    void sample() { sample_ahead(0); }

    /// The same for `seconds` from now: the pose that one `advance` of that length would lead to. Nothing advances.
    void sample_ahead(float seconds);

    /// Sets the matrices from the pose, which may have been changed since `sample`.
    void update_matrices() {
        detail::multiply_hierarchy(detail::data_of(rig()), detail::values_of(pose_), glm::mat4{1}, matrices_.data());
    }

    /// As `sample` left it. Change it, as with IK, before `update_matrices`.
    [[nodiscard]] Pose& pose() { return pose_; }
    /// The same, read-only.
    [[nodiscard]] const Pose& pose() const { return pose_; }
    /// From a joint's space to the model's.
    [[nodiscard]] const glm::mat4& model_matrix(std::size_t joint) const {
        SPARKBONE_ASSERT(joint < matrices_.size(), "Skeleton: no such joint");
        return matrices_[joint];
    }
    /// One for each joint, as of the last `update_matrices`.
    [[nodiscard]] std::span<const glm::mat4> model_matrices() const { return matrices_.span(); }

private:
    friend detail::Access;

    /// The pose is not stored, but sampled again.
    template <detail::AnyArchive A> void visit_state(A& archive) {
        archive(static_cast<Playback&>(*this));
        if (!archive.restoring()) return;
        sample();
        update_matrices();
    }

    static constexpr std::size_t stack_floats = 16 * detail::block_floats;

    struct Sampling {
        float* pose;
        float* scratch; // Room for one more.
        detail::Trickle upcoming;
    };

    /// What a layer has playing. Its ordinary clips, those neither additive nor in model space, form a weighted sum.
    struct LayerContents {
        detail::BlendStep sum{};
        const ClipState* last_ordinary = nullptr;
        bool has_others = false;
    };

    [[nodiscard]] std::size_t pose_floats() const { return detail::data_of(rig()).rest.size(); }
    void copy_pose(const float* from, float* to) const {
        if (from != to) detail::copy_pose(detail::data_of(rig()).layout, from, to);
    }
    static bool shows(const ClipState& state, int layer) {
        return state.layer == layer && detail::planned_influence(state) > 0;
    }
    static bool ordinary(const ClipState& state) { return !state.model_space && !state.clip().additive(); }

    [[nodiscard]] detail::Term term_of(const ClipState& state) const {
        return {detail::planned_influence(state), detail::weights_of(state.mask, rig())};
    }
    float* sampled(const ClipState& state, Sampling& sampling, float* out) const {
        const auto time = static_cast<float>(detail::clock_of(state).step.travel.to);
        detail::sample_into(detail::data_of(state.clip()), time, *interp_, out, sampling.upcoming);
        return out;
    }

    LayerContents contents_of(int layer);

    /// Sets the pose to the weighted sum of a layer's ordinary clips, over `below`.
    void mix_layer(int layer, const LayerContents& contents, const float* below, Sampling& sampling);

    /// Lays model-space clips over the pose one by one, with shares that add up to the same weighted sum.
    void overlay_layer(int layer, Sampling& sampling);

    void add_layer(int layer, Sampling& sampling);

    Pose pose_;
    detail::Buffer<glm::mat4> matrices_;
    detail::Assignable<Interp> interp_;
    detail::Buffer<detail::Term> terms_;
    detail::Buffer<float> large_scratch_; // For a rig whose pose does not fit on the stack.
};

/// A `Skeleton` with any policy.
template <class S>
concept AnySkeleton = std::derived_from<S, Playback> && requires(const S& skeleton) {
    { skeleton.pose() } -> std::same_as<const Pose&>;
    { skeleton.model_matrices() } -> std::same_as<std::span<const glm::mat4>>;
};

} // namespace sparkbone

#include <sparkbone/animation/detail/skeleton_impl.hpp>
