#pragma once

#include <sparkbone/animation/pose.hpp>

namespace sparkbone {

/// Hides a cut between any two poses: the old motion carries on for a moment and dies away over the new, so only the
/// new one has to be sampled. It serves for leaving a ragdoll too.
class Inertializer {
public:
    explicit Inertializer(const Rig& rig, const Allocator& allocator = {})
        : last_(rig, allocator), before_last_(rig, allocator), offsets_(rig.size() + rig.morph_count(), allocator),
          velocities_(offsets_) {}

    /// Says that the next pose will be a cut, to be smoothed over `seconds`. It may interrupt an earlier one.
    void start(float seconds) {
        duration_ = detail::non_negative(seconds);
        stage_ = has_history_ && duration_ > 0 ? Stage::cut : Stage::idle;
    }

    /// Call on every frame's pose, after sampling, since a cut needs the two frames before it.
    void apply(Pose& pose, float dt) {
        SPARKBONE_ASSERT(pose.rig().matches(last_.rig()), "Inertializer: the pose is of another rig");
        if (!pose.rig().matches(last_.rig())) return;
        dt = detail::non_negative(dt);
        elapsed_ += dt;
        if (stage_ == Stage::cut) {
            begin(pose, dt);
        } else if (stage_ == Stage::second_frame && dt > 0) {
            // Only now is the new motion's own velocity known.
            for (std::size_t i = 0; i < offsets_.size(); ++i) {
                Offset change = offset_ahead(pose, i, dt) - offsets_[i];
                // An offset of half a turn can come out the other way round.
                if (length(change[1]) > detail::pi)
                    change[1] += normalize_or(offsets_[i][1], glm::vec3{0}) * detail::two_pi;
                velocities_[i] = change / dt;
            }
            stage_ = Stage::settling;
        }
        if (elapsed_ >= duration_) stage_ = Stage::idle;
        for (std::size_t i = 0; active() && i < offsets_.size(); ++i)
            add(pose, i,
                detail::hermite(offsets_[i], velocities_[i] * duration_, Offset{0}, Offset{0}, elapsed_ / duration_));
        if (dt > 0) {
            before_last_ = has_history_ ? last_ : pose;
            last_dt_ = dt;
        }
        last_ = pose;
        has_history_ = true;
    }

    [[nodiscard]] bool active() const { return stage_ != Stage::idle; }

private:
    enum class Stage : std::uint8_t { idle, cut, second_frame, settling };
    using Offset = glm::mat3; // Translation, rotation vector and scale; or a morph weight in the first element.

    static Offset difference(const Pose& to, const Pose& from, std::size_t i) {
        if (i >= to.size()) return Offset{to.morph_weights()[i - to.size()] - from.morph_weights()[i - to.size()]};
        const Transform a = to.local(i);
        const Transform b = from.local(i);
        return {a.translation - b.translation, detail::rotation_vector(a.rotation * glm::conjugate(b.rotation)),
                a.scale - b.scale};
    }

    static void add(Pose& pose, std::size_t i, const Offset& offset) {
        if (i >= pose.size()) {
            pose.morph_weights()[i - pose.size()] += offset[0][0];
            return;
        }
        const Transform local = pose.local(i);
        pose.set_local(i, {local.translation + offset[0], detail::from_rotation_vector(offset[1]) * local.rotation,
                           local.scale + offset[2]});
    }

    /// From a pose to where the old motion would be by now.
    Offset offset_ahead(const Pose& pose, std::size_t i, float dt) {
        add(last_, i, velocities_[i] * dt);
        const Offset offset = difference(last_, pose, i);
        add(last_, i, velocities_[i] * -dt);
        return offset;
    }

    void begin(const Pose& pose, float dt) {
        for (std::size_t i = 0; i < offsets_.size(); ++i) {
            velocities_[i] = last_dt_ > 0 ? difference(last_, before_last_, i) / last_dt_ : Offset{0};
            offsets_[i] = offset_ahead(pose, i, minimum(dt, 4 * last_dt_));
        }

        elapsed_ = 0;
        stage_ = Stage::second_frame;
    }

    Pose last_;
    Pose before_last_;

    detail::Buffer<Offset> offsets_;
    detail::Buffer<Offset> velocities_;
    float last_dt_ = 0;
    float elapsed_ = 0;
    float duration_ = 0;
    Stage stage_ = Stage::idle;
    bool has_history_ = false;
};

} // namespace sparkbone
