#pragma once

#include <sparkbone/animation/ik.hpp>

// The workings of ik.hpp, which includes this at its end.
namespace sparkbone {

namespace detail {

/// A target counts as reached within this share of the chain's length.
inline constexpr float reach_tolerance = 5e-5f;

inline bool is_chain(const Pose& pose, std::size_t first, std::size_t last) {
    const bool chain = pose.rig().is_under(last, first);
    SPARKBONE_ASSERT(chain, "IK: the joints do not hang one below another");
    return chain;
}

inline float ik_weight(const glm::vec3& target, float weight) {
    return is_finite(target) && largest_abs(target) < 1e18f ? minimum(non_negative(weight), 1.0f) : 0.0f;
}

/// The space of the joint that a chain hangs from. Solving there keeps a result exact when the body above is squashed.
struct ChainSpace {
    glm::mat3 from_model;
    glm::vec3 origin;
    bool collapsed;

    SPARKBONE_DETAIL_INLINE explicit ChainSpace(const JointFrame& parent)
        : from_model(safe_inverse(parent.axes())), origin(parent.position()), collapsed(has_collapsed(parent.axes())) {}

    [[nodiscard]] glm::vec3 point(const glm::vec3& in_model) const { return from_model * (in_model - origin); }
};

/// A share of the turn between two unit vectors: the shortest one, or given `up`, a yaw about it and a pitch.
inline glm::quat share_of_look(const glm::vec3& from, const glm::vec3& to, const glm::vec3& up, float share) {
    const glm::vec3 from_side = cross(from, up);
    const glm::vec3 to_side = cross(to, up);
    // Each direction as its reach across the ground and its height.
    const glm::vec2 a{length(from_side), dot(from, up)};
    const glm::vec2 b{length(to_side), dot(to, up)};
    if (a.x * b.x < 1e-6f) return share_of(rotation_between(from, to), share);
    const float scale = 1 / (a.x * b.x);
    return turn_by(up, dot(from_side, to_side) * scale, dot(cross(from_side, to_side), up) * scale, share) *
           turn_by(from_side * (b.x * scale), dot(a, b), a.x * b.y - a.y * b.x, share);
}

/// How much of the turn between two unit vectors a limit on its angle allows.
inline float allowed_share(const glm::vec3& from, const glm::vec3& to, float limit) {
    // The chord is shorter than its arc by less than this, so most looks pass without an arc tangent.
    const float chord = limit - limit * limit * limit / 24;
    if (limit >= pi || dot(to - from, to - from) <= chord * chord || to == glm::vec3{0}) return 1;
    const float angle = std::atan2(length(cross(from, to)), dot(from, to));
    return angle > limit ? limit / angle * (1 - glm::smoothstep(limit, pi, angle)) : 1.0f;
}

inline void reach_both_ways(std::span<glm::vec3> points, std::span<const float> lengths, const glm::vec3& target) {
    const glm::vec3 root = points[0];
    const auto place = [&](std::size_t moved, std::size_t fixed) {
        points[moved] =
            points[fixed] + normalize_or(points[moved] - points[fixed], {0, 0, 1}) * lengths[minimum(moved, fixed)];
    };
    points.back() = target;
    for (std::size_t i = points.size() - 1; i-- > 0;) place(i, i + 1);
    points[0] = root;
    for (std::size_t i = 1; i < points.size(); ++i) place(i, i - 1);
}

/// FABRIK creeps near full stretch. This takes just enough bend out of every bone to span the distance to the target.
inline void straighten(std::span<glm::vec3> points, std::span<const float> lengths, const glm::vec3& target) {
    const glm::vec3 root = points[0];
    const glm::vec3 axis = normalize_or(points.back() - root, glm::vec3{0});
    const auto lay_out = [&](float amount, bool keep) {
        glm::vec3 tip = root;
        glm::vec3 before = root;
        for (std::size_t i = 1; i < points.size(); ++i) {
            tip += normalize_or(mix(points[i] - before, axis * lengths[i - 1], amount), axis) * lengths[i - 1];
            before = points[i];
            if (keep) points[i] = tip;
        }
        return length(tip - root);
    };
    if (length(points.back() - root) >= length(target - root)) return;
    float amount = 0.5f;
    for (int i = 2; i < 24; ++i)
        amount += std::ldexp(lay_out(amount, false) < length(target - root) ? 1.0f : -1.0f, -i);
    lay_out(amount, true);
    const glm::quat swing = rotation_between(points.back() - root, target - root);
    for (glm::vec3& point : points) point = root + swing * (point - root);
}

SPARKBONE_DETAIL_KERNEL bool aim_chain(Pose& pose, const AimIk& ik) {
    const float weight = ik_weight(ik.target, ik.weight);
    if (!is_chain(pose, ik.first, ik.last) || weight == 0 || !is_finite(ik.forward) || !is_finite(ik.up)) return false;
    const Rig& rig = pose.rig();
    std::size_t count = 1;
    for (std::size_t joint = ik.last; joint != ik.first; joint = rig.parent(joint)) ++count;

    PoseWalk walk{pose};
    const ChainSpace space{walk.down_to(rig.parent(ik.first))};
    if (space.collapsed) return false;
    JointFrame above = JointFrame::origin_at(rig.parent(ik.first));
    const JointFrame aiming = walk.down_to(ik.last, above);
    const glm::vec3 facing = carried_by(rig, aiming, ik.forward);
    glm::vec3 up = normalize_or(space.from_model * ik.up, glm::vec3{0});
    glm::vec3 target = space.point(ik.target);
    glm::vec3 direction = normalize_or(target - aiming.position(), glm::vec3{0});
    const float share = allowed_share(facing, direction, open_ended(ik.max_angle)) * weight;
    const bool fully = share >= 1 && direction != glm::vec3{0};
    if (!fully) direction = share_of_look(facing, direction, up, share) * facing;

    for (;; --count) {
        std::size_t joint = ik.last;
        for (std::size_t i = 1; i < count; ++i) joint = rig.parent(joint);
        const JointFrame frame = walk.down_to(joint, above);
        const glm::quat turn = share_of_look(facing, direction, up, 1 / static_cast<float>(count));
        rotate_under(above, pose, joint, turn);
        if (count == 1) return fully;
        // Turning the target the other way leaves the frames of the joints below true.
        const glm::quat undo = glm::conjugate(turn);
        target = frame.position() + undo * (target - frame.position());
        up = undo * up;
        direction = fully ? normalize_or(target - aiming.position(), facing) : undo * direction;
        above = frame;
    }
}

} // namespace detail

inline bool solve(Pose& pose, const TwoBoneIk& ik) {
    const float weight = detail::ik_weight(ik.target, ik.weight);
    if (!detail::is_chain(pose, ik.upper, ik.lower) || !detail::is_chain(pose, ik.lower, ik.end) || weight == 0)
        return false;
    if (ik.pole && detail::ik_weight(*ik.pole, 1) == 0) return false;
    detail::PoseWalk walk{pose};
    const detail::ChainSpace space{walk.down_to(walk.parent(ik.upper))};
    if (space.collapsed) return false;
    const glm::vec3 target = space.point(ik.target);
    const glm::vec3 pole = space.point(ik.pole ? *ik.pole : ik.target);
    detail::LimbFrames limb;
    limb.find(walk, detail::JointFrame::origin_at(walk.parent(ik.upper)), ik.upper, ik.lower, ik.end);
    const glm::mat3 points{limb.upper.position(), limb.lower.position(), limb.end.position()};
    const double span = double{length(points[1] - points[0])} + length(points[2] - points[1]);
    const glm::vec3 offset = mix(points[2], target, weight) - points[0];
    double distance = length(offset);
    if (const double soft = span * minimum(detail::non_negative(ik.softness), 1.0f) * weight;
        soft > 0 && distance > span - soft)
        distance = span - soft * std::exp((span - soft - distance) / soft);

    const bool side_given = ik.bend_direction != glm::vec3{0};
    const detail::BendSide side =
        side_given ? detail::rest_side(pose.rig(), ik.upper, ik.lower, ik.end, -ik.bend_direction) : detail::BendSide{};
    const glm::quat turned = detail::bend_limb(
        pose, limb, {offset, distance, ik.pole ? &pole : nullptr, weight, side_given ? &side : nullptr});
    if (ik.keep_end_rotation) detail::rotate_under(limb.above_end, pose, ik.end, glm::conjugate(turned));
    const glm::vec3 reached = detail::PoseWalk{pose}.down_to(ik.end, limb.above_upper).position();
    return length(reached - target) <= span * detail::reach_tolerance;
}

inline bool solve(Pose& pose, const AimIk& ik) { return detail::aim_chain(pose, ik); }

inline bool solve(Pose& pose, const ChainIk& ik) {
    constexpr std::size_t most = 256;
    const float weight = detail::ik_weight(ik.target, ik.weight);
    if (!detail::is_chain(pose, ik.first, ik.last) || weight == 0) return false;
    std::size_t joints[most] = {};
    std::size_t count = 0;
    for (std::size_t joint = ik.last; count < most && joint != pose.rig().parent(ik.first);
         joint = pose.rig().parent(joint))
        joints[count++] = joint;
    std::reverse(joints, joints + count);

    glm::vec3 points[most] = {};
    float lengths[most] = {};
    float total = 0;
    detail::PoseWalk walk{pose};
    detail::JointFrame above = walk.down_to(pose.rig().parent(joints[0]));
    detail::JointFrame frame = above;
    for (std::size_t i = 0; i < count; ++i) {
        frame = walk.down_to(joints[i], frame);
        points[i] = frame.position();
        if (i > 0) total += lengths[i - 1] = length(points[i] - points[i - 1]);
    }
    const glm::vec3 goal = mix(points[count - 1], ik.target, weight);
    const auto arrived = [&](const glm::vec3& tip, const glm::vec3& at) {
        return length(tip - at) <= total * detail::reach_tolerance;
    };
    if (arrived(points[count - 1], goal)) return arrived(points[count - 1], ik.target);

    const bool too_far = length(goal - points[0]) >= total;
    // A slight bow lets a straight chain buckle toward a target on its own line.
    const glm::vec3 bow = detail::perpendicular(goal - points[0]) * (total * 1e-3f);
    for (std::size_t i = 1; i < count; ++i)
        points[i] =
            too_far ? points[i - 1] + normalize_or(goal - points[0], {0, 0, 1}) * lengths[i - 1] : points[i] + bow;
    for (int i = 0; i < ik.iterations && !too_far && (i == 0 || !arrived(points[count - 1], goal)); ++i)
        detail::reach_both_ways({points, count}, lengths, goal);
    if (!too_far) detail::straighten({points, count}, lengths, goal);
    for (std::size_t i = 0; i + 1 < count; ++i) {
        detail::PoseWalk before{pose};
        frame = before.down_to(joints[i], above);
        const glm::vec3 bone = before.down_to(joints[i + 1], frame).position() - frame.position();
        detail::rotate_under(above, pose, joints[i], rotation_between(bone, points[i + 1] - points[i]));
        above = detail::PoseWalk{pose}.down_to(joints[i], above);
    }

    // It creeps when tightly folded too, so the last of the error goes by exact bends at each joint in turn.
    for (std::size_t i = 0; !too_far && count > 2 && i < 4 * count && !arrived(model_position(pose, ik.last), goal);
         ++i)
        solve(pose, TwoBoneIk{.upper = joints[0],
                              .lower = joints[1 + (count / 2 + i) % (count - 2)],
                              .end = ik.last,
                              .target = goal,
                              .keep_end_rotation = false});
    return arrived(model_position(pose, ik.last), ik.target);
}

} // namespace sparkbone
