#pragma once

#include <sparkbone/animation/stride.hpp>

// The workings of stride.hpp, which includes this at its end.
namespace sparkbone {

namespace detail {

/// A leg of a pose, and where a warp wants its ankle.
struct StrideLeg {
    LimbFrames frames;
    glm::vec3 target;
    float size = 0;
    float reach; // How far the ankle may be from the hip.
    float lift;  // Of the lower of the ankle and the toes, above where it rests.

    /// `gain` is `direction` times the scale less 1.
    SPARKBONE_DETAIL_KERNEL void find(const Pose& pose, const JointFrame& pelvis, const Limb& leg,
                                      const glm::vec3& direction, const glm::vec3& gain, const glm::vec3& up) {
        PoseWalk walk{pose};
        frames.find(walk, pelvis, leg.upper, leg.lower, leg.end);
        const glm::vec3 hip = frames.upper.position();
        const glm::vec3 ankle = frames.end.position();
        // The toes are still for longer than the ankle, which rolls over them.
        const std::size_t sole = leg.tip != no_joint ? leg.tip : leg.end;
        const glm::vec3 toes = walk.down_to(sole, frames.end).position();
        target = ankle + gain * dot(toes - rest_position(pose.rig(), sole), direction);
        size = length(frames.lower.position() - hip) + length(ankle - frames.lower.position());
        reach = maximum(size * safe_stretch, length(ankle - hip));
        // Motion capture rests with its feet below the floor.
        const auto resting = [&](std::size_t joint) {
            return maximum(dot(rest_position(pose.rig(), joint), up), 0.0f);
        };
        lift = minimum(dot(toes, up) - resting(sole), dot(ankle, up) - resting(leg.end));
    }

    /// How far the hip must sink once it has moved by `shift`. The knee takes up the first of the stretch, and the
    /// hip ever more of it, so that it does not start with a jerk.
    [[nodiscard]] float drop(const glm::vec3& shift, const glm::vec3& up) const {
        const glm::vec3 to_hip = frames.upper.position() + shift - target;
        const float before = length(frames.upper.position() - frames.end.position());
        const float stretch = length(to_hip) - before;
        const float height = dot(to_hip, up);
        if (stretch <= 0 || height <= 0) return 0;
        const float room = reach - before;
        const float span = before + room * std::tanh(stretch / maximum(room, 1e-6f * size));
        const glm::vec3 across = without(to_hip, up);
        return height - std::sqrt(maximum(span * span - dot(across, across), height * height / 4));
    }
};

/// Returns `no_joint` if the legs do not all hang below it.
inline std::size_t pelvis_of(const Rig& rig, const StrideWarp& warp) {
    std::size_t meeting = warp.legs[0].upper;
    for (const Limb& leg : warp.legs) {
        if (!hangs_in_order(rig, leg)) return no_joint;
        meeting = common_ancestor(rig, meeting, rig.parent(leg.upper));
    }
    if (warp.pelvis == no_joint) return meeting;
    return rig.is_under(meeting, warp.pelvis) ? warp.pelvis : no_joint;
}

} // namespace detail

inline void warp_stride(Pose& pose, const StrideWarp& warp) {
    if (warp.legs.empty() || warp.scale == 1 || !detail::is_finite(warp.scale)) return;
    const std::size_t top = detail::pelvis_of(pose.rig(), warp);
    SPARKBONE_ASSERT(top != no_joint, "warp_stride: the legs do not hang below one pelvis");
    const glm::vec3 up = normalize_or(warp.up, glm::vec3{0});
    if (top == no_joint || up == glm::vec3{0}) return;
    const glm::vec3 across = detail::without(normalize_or(warp.direction, glm::vec3{0}), up);
    if (length(across) < 1e-4f) return;
    const glm::vec3 direction = across / length(across);
    const glm::vec3 gain = direction * (maximum(warp.scale, 0.0f) - 1);

    detail::PoseWalk walk{pose};
    const detail::JointFrame above_pelvis = walk.down_to(walk.parent(top));
    const detail::JointFrame pelvis = walk.down_to(top, above_pelvis);
    // What travel the pose has kept is scaled too, so that the body stays over its feet.
    glm::vec3 shift = gain * dot(pelvis.position() - detail::rest_position(pose.rig(), top), direction);

    // The usual two or four legs are kept from pass to pass; any more are found again.
    constexpr std::size_t most_kept = 4;
    detail::StrideLeg kept[most_kept + 1];
    const auto leg_at = [&](std::size_t i, bool first) -> const detail::StrideLeg& {
        detail::StrideLeg& leg = kept[minimum(i, most_kept)];
        if (first || i >= most_kept) leg.find(pose, pelvis, warp.legs[i], direction, gain, up);
        return leg;
    };
    // The norm of the fourth powers is a little above the greatest drop, with no corner where legs take turns.
    float powers = 0;
    for (std::size_t i = 0; i < warp.legs.size(); ++i) {
        const detail::StrideLeg& leg = leg_at(i, true);
        if (!detail::is_finite(length(leg.target - shift) + leg.size) || leg.size == 0) return;
        // A foot in the air need not reach, and a run keeps its flight.
        const float say = 1 - glm::smoothstep(0.02f, 0.25f, leg.lift / leg.size);
        const float drop = leg.drop(shift, up) * say / kept[0].size;
        powers += drop * drop * drop * drop;
    }
    shift -= up * (kept[0].size * std::sqrt(std::sqrt(powers)));

    for (std::size_t i = 0; i < warp.legs.size(); ++i) {
        const detail::StrideLeg& leg = leg_at(i, false);
        detail::move_foot(pose, warp.legs[i], leg.frames, leg.target - shift, leg.reach);
    }
    detail::translate_under(above_pelvis, pose, top, shift);
}

} // namespace sparkbone
