#pragma once

#include <sparkbone/animation/inertializer.hpp>

// The workings of inertializer.hpp, which includes this at its end.
namespace sparkbone {

inline void Inertializer::apply(Pose& pose, float dt) {
    SPARKBONE_ASSERT(pose.rig().matches(last_.rig()), "Inertializer: the pose is of another rig");
    if (!pose.rig().matches(last_.rig())) return;
    dt = detail::non_negative(dt);
    if (!detail::is_finite(pose)) {
        skipped_ += dt;
        return;
    }
    dt += std::exchange(skipped_, 0.0f);
    // Input moves a pose as far in a very short frame as in any other, so such a frame alone gives no velocity.
    const bool measurable = dt > usual_dt_ / 4;
    if (dt > 0) usual_dt_ = minimum(maximum(dt, usual_dt_ / 2), 0.1f);
    if (stage_ == Stage::cut) begin(pose, dt);
    else if (stage_ == Stage::second_frame && measurable) settle(pose, dt);
    elapsed_ += dt;
    if (elapsed_ >= duration_) stage_ = Stage::idle;
    if (active()) {
        const glm::vec2 left = remaining() * glm::vec2{1, stage_ == Stage::settling ? 1 : 0};
        for (std::size_t i = 0; i < offsets_.size(); ++i) add(pose, i, offsets_[i] * left.x + velocities_[i] * left.y);
    }
    if (std::exchange(jumps_, false) || !has_history_) before_last_ = pose;
    else if (measurable) before_last_ = last_;
    last_dt_ = measurable ? dt : last_dt_ + dt;
    last_ = pose;
    has_history_ = true;
}

inline Inertializer::Offset Inertializer::difference(const Pose& to, const Pose& from, std::size_t i) {
    if (i >= to.size()) return Offset{to.morph_weights()[i - to.size()] - from.morph_weights()[i - to.size()]};
    const Transform a = to.local(i);
    const Transform b = from.local(i);
    return {a.translation - b.translation, detail::rotation_vector(a.rotation * glm::conjugate(b.rotation)),
            a.scale - b.scale};
}

inline void Inertializer::add(Pose& pose, std::size_t i, const Offset& offset) {
    if (i >= pose.size()) {
        pose.morph_weights()[i - pose.size()] += offset[0][0];
        return;
    }
    const Transform local = pose.local(i);
    pose.set_local(i, {local.translation + offset[0], detail::from_rotation_vector(offset[1]) * local.rotation,
                       local.scale + offset[2]});
}

inline Inertializer::Offset Inertializer::offset_ahead(const Pose& pose, std::size_t i, float dt) {
    add(last_, i, velocities_[i] * dt);
    const Offset offset = difference(last_, pose, i);
    add(last_, i, velocities_[i] * -dt);
    return offset;
}

inline void Inertializer::begin(const Pose& pose, float dt) {
    for (std::size_t i = 0; i < offsets_.size(); ++i) {
        velocities_[i] = last_dt_ > 0 ? difference(last_, before_last_, i) / last_dt_ : Offset{0};
        offsets_[i] = offset_ahead(pose, i, minimum(dt, 4 * last_dt_));
    }
    elapsed_ = 0;
    stage_ = Stage::second_frame;
}

inline void Inertializer::settle(const Pose& pose, float dt) {
    const float shown = remaining().x;
    for (std::size_t i = 0; i < offsets_.size(); ++i) {
        Offset change = offset_ahead(pose, i, dt) - offsets_[i] * shown;
        // An offset of half a turn can come out the other way round.
        if (length(change[1]) > detail::pi) change[1] += normalize_or(offsets_[i][1], glm::vec3{0}) * detail::two_pi;
        velocities_[i] = change / dt;
        offsets_[i] -= velocities_[i] * elapsed_;
    }
    stage_ = Stage::settling;
}

template <detail::AnyArchive A> void Inertializer::visit_state(A& archive) {
    archive.begin('I', "Inertializer");
    archive(last_, before_last_, has_history_, jumps_);
    for (float* seconds : {&last_dt_, &usual_dt_, &skipped_, &elapsed_, &duration_})
        archive.zero_or_between(*seconds, 0, std::numeric_limits<float>::max(), "a span of time");
    const bool has_offsets = archive.between(stage_, Stage::idle, Stage::settling, "its stage") >= Stage::second_frame;
    for (std::size_t i = 0; has_offsets && i < offsets_.size(); ++i)
        for (Offset* part : {&offsets_[i], &velocities_[i]})
            for (glm::length_t column = 0; column < 3; ++column) archive.finite((*part)[column], "an offset");
}

} // namespace sparkbone
