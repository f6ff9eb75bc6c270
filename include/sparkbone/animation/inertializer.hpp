#pragma once

#include <sparkbone/animation/pose.hpp>
#include <sparkbone/core/detail/buffer.hpp>

namespace sparkbone {

/// Hides a cut between any two poses: the old motion carries on for a moment and dies away over the new, so only the
/// new one has to be sampled. It serves for leaving a ragdoll too.
class Inertializer {
public:
    /// For poses of this rig.
    explicit Inertializer(const Rig& rig, const Allocator& allocator = {})
        : last_(rig, allocator), before_last_(rig, allocator), offsets_(rig.size() + rig.morph_count(), allocator),
          velocities_(offsets_) {}

    /// Says that the next pose will be a cut, to be smoothed over `seconds`. It may interrupt an earlier one.
    void start(float seconds) {
        duration_ = detail::non_negative(seconds);
        stage_ = has_history_ && duration_ > 0 ? Stage::cut : Stage::idle;
        jumps_ = duration_ == 0;
    }

    /// Says that the next pose jumps for a reason of its own, so that a cut just after it does not carry that on as
    /// motion.
    void note_jump() { jumps_ = true; }

    /// Call on every frame's pose, after sampling, since a cut needs the two frames before it. A pose that is not
    /// finite is left as it is, and forgotten.
    void apply(Pose& pose, float dt);

    /// Whether a cut is still being smoothed.
    [[nodiscard]] bool active() const { return stage_ != Stage::idle; }

private:
    friend detail::Access;

    enum class Stage : std::uint8_t { idle, cut, second_frame, settling };
    using Offset = glm::mat3; // Translation, rotation vector and scale; or a morph weight in the first element.

    static Offset difference(const Pose& to, const Pose& from, std::size_t i);

    static void add(Pose& pose, std::size_t i, const Offset& offset);

    /// From a pose to where the old motion would be by now.
    Offset offset_ahead(const Pose& pose, std::size_t i, float dt);

    /// The cut was at the last frame. The new motion's velocity is not known yet, so only the offset is.
    void begin(const Pose& pose, float dt);

    /// Works out the offset and its velocity as they were at the cut.
    void settle(const Pose& pose, float dt);

    /// How much of the offset is left, and of its velocity, in seconds.
    [[nodiscard]] glm::vec2 remaining() const {
        const float done = minimum(elapsed_ / duration_, 1.0f);
        return (1 - done) * (1 - done) * glm::vec2{1 + 2 * done, elapsed_};
    }

    template <detail::AnyArchive A> void visit_state(A& archive);

    Pose last_;
    Pose before_last_;

    detail::Buffer<Offset> offsets_;
    detail::Buffer<Offset> velocities_;
    float last_dt_ = 0;
    float usual_dt_ = 0;
    float skipped_ = 0; // Seconds of frames that were not finite.
    float elapsed_ = 0;
    float duration_ = 0;
    Stage stage_ = Stage::idle;
    bool has_history_ = false;
    bool jumps_ = false; // The next pose is a cut that is not smoothed, and so no motion.
};

} // namespace sparkbone

#include <sparkbone/animation/detail/inertializer_impl.hpp>
