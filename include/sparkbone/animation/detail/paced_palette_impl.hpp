#pragma once

#include <sparkbone/animation/paced_palette.hpp>

// The workings of paced_palette.hpp, which includes this at its end.
namespace sparkbone {

template <std::invocable<PoseRequest, std::span<glm::mat4>> MakePose>
bool PacedPalette::update(float dt, float interval, MakePose&& pose) {
    const double step = detail::non_negative(dt);
    const double spacing = minimum(detail::open_ended(interval), 10.0f);
    const double shown = std::exchange(now_, now_ + step);
    const bool waiting = started_ && now_ <= to_time_;
    // A pose that is too far ahead is given up, as when the character has come nearer.
    if (waiting && spacing > step && to_time_ - now_ <= spacing) return false;

    const double due =
        spacing > step ? maximum((std::ceil(now_ / spacing - stagger_) + stagger_) * spacing, now_) : now_;
    if (started_ && due == now_) {
        from_time_ = now_;
    } else if (waiting) {
        mix_into(half(1 - newer_), share_at(shown));
        from_time_ = shown;
    } else if (started_) {
        newer_ = 1 - newer_;
        from_time_ = to_time_;
    } else {
        if (due > now_) pose(PoseRequest{0, static_cast<float>(step)}, half(1 - newer_));
        from_time_ = to_time_ = now_;
    }
    const PoseRequest request{static_cast<float>(due - now_), static_cast<float>(maximum(due - to_time_, 0.0))};
    to_time_ = due;
    started_ = true;
    pose(request, half(newer_));
    return true;
}

inline void PacedPalette::mix_into(std::span<glm::mat4> out, float share, const glm::mat4* world) const {
    // At a share of 1 the older palette is not read, so nothing that is wrong with it can show.
    const glm::mat4* const older = (share < 1 ? from() : to()).data();
    const glm::mat4* const newer = to().data();
    for (std::size_t i = 0; i < out.size(); ++i) {
        detail::MatrixSum sum{older[i], 1 - share};
        sum.add(newer[i], share);
        glm::mat4 mixed;
        sum.store(world != nullptr ? mixed : out[i]);
        if (world != nullptr) detail::multiply_affine(*world, mixed, out[i]);
    }
}

} // namespace sparkbone
