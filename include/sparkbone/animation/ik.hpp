#pragma once

#include <sparkbone/animation/model_space.hpp>

// Targets are in model space. Every solver changes only rotations, needs no matrices, and leaves the pose as it was
// when given a target that is not finite. Results are exact under uniform scale and mirrors.
namespace sparkbone {

struct TwoBoneIk {
    std::size_t upper = no_joint; ///< Each below the one before; twist joints may lie between.
    std::size_t lower = no_joint;
    std::size_t end = no_joint;
    glm::vec3 target{0};
    std::optional<glm::vec3> pole{}; ///< A point that the knee or elbow turns toward. Without one it keeps its plane.
    float softness = 0;              ///< The share of the limb's length over which it eases into full stretch.
    float weight = 1;
    bool keep_end_rotation = true; ///< The foot or hand keeps its rotation in model space.
};

struct AimIk {
    std::size_t first = no_joint; ///< The turn is shared evenly from this joint down to `last`.
    std::size_t last = no_joint;  ///< The joint that aims.
    glm::vec3 target{0};
    glm::vec3 forward{0, 0, 1};   ///< The way that `last` faces in the rest pose, in model space.
    glm::vec3 up{0};              ///< If given, the turn is a yaw about it and a pitch, so that a head does not roll.
    float max_angle = detail::pi; ///< Radians. Beyond it the turn eases back, to none for a target straight behind.
    float weight = 1;
};

struct ChainIk {
    std::size_t first = no_joint;
    std::size_t last = no_joint; ///< The joint that reaches, up to 255 below `first`.
    glm::vec3 target{0};
    float weight = 1;
    int iterations = 16;
};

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

/// A direction that the rest pose has in model space, as a joint has since turned it.
inline glm::vec3 carried_by(const Pose& pose, std::size_t joint, const glm::vec3& rest_direction) {
    return normalize_or(glm::mat3{model_matrix(pose, joint) * safe_inverse(rest_matrix(pose.rig(), joint))} *
                            rest_direction,
                        glm::vec3{0});
}

/// The axis that a limb bends about. A straight one takes it from the rest pose, and failing that from the pole.
inline glm::vec3 hinge_of(const Pose& pose, const TwoBoneIk& ik, const glm::mat3& points) {
    const auto bend = [](const glm::mat3& p) {
        const glm::vec3 axis = cross(normalize_or(p[1] - p[0], glm::vec3{0}), normalize_or(p[2] - p[1], glm::vec3{0}));
        return length(axis) > 1e-3f ? axis : glm::vec3{0};
    };
    const glm::vec3 along = normalize_or(points[1] - points[0], {0, 0, 1});
    glm::vec3 axis = bend(points);
    if (axis == glm::vec3{0}) {
        const auto rest = [&](std::size_t joint) { return rest_position(pose.rig(), joint); };
        axis = carried_by(pose, ik.upper, bend({rest(ik.upper), rest(ik.lower), rest(ik.end)}));
    }
    if (axis == glm::vec3{0}) axis = cross(ik.pole.value_or(ik.target) - points[0], along);
    return normalize_or(without(normalize_or(axis, glm::vec3{0}), along), perpendicular(along));
}

/// The model-space rotation between two matrices that differ only by one.
inline glm::quat turn_between(const glm::mat4& from, const glm::mat4& to) {
    return Transform::from_matrix(to * safe_inverse(from)).rotation;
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

} // namespace detail

/// Bends an arm or a leg to put its end on the target. Returns whether it got there; if not, it points that way.
inline bool solve(Pose& pose, const TwoBoneIk& ik) {
    const float weight = detail::ik_weight(ik.target, ik.weight);
    if (!detail::is_chain(pose, ik.upper, ik.lower) || !detail::is_chain(pose, ik.lower, ik.end) || weight == 0)
        return false;
    if (ik.pole && detail::ik_weight(*ik.pole, 1) == 0) return false;
    const glm::mat4 end_before = model_matrix(pose, ik.end);
    const glm::mat3 points{model_position(pose, ik.upper), model_position(pose, ik.lower), glm::vec3{end_before[3]}};
    const glm::vec3 first = points[1] - points[0];
    const glm::vec3 second = points[2] - points[1];
    const glm::vec3 goal = mix(points[2], ik.target, weight) - points[0];
    const double a = length(first);
    const double b = length(second);
    double distance = length(goal);
    if (const double soft = (a + b) * minimum(detail::non_negative(ik.softness), 1.0f) * weight;
        soft > 0 && distance > a + b - soft)
        distance = a + b - soft * std::exp((a + b - soft - distance) / soft);

    const glm::vec3 hinge = detail::hinge_of(pose, ik, points);
    const auto wanted = static_cast<float>(
        std::acos(glm::clamp((distance * distance - a * a - b * b) / maximum(2 * a * b, 1e-40), -1.0, 1.0)));
    // Turning to the exact new direction also mends what little a nearly straight limb lies off its hinge's plane.
    const glm::quat bend = glm::angleAxis(wanted - detail::angle_about(hinge, first, second), hinge);
    if (a * b > 0)
        rotate_in_model(pose, ik.lower, rotation_between(bend * second, glm::angleAxis(wanted, hinge) * first) * bend);

    glm::quat swing = rotation_between(model_position(pose, ik.end) - points[0], goal);
    if (const glm::vec3 along = normalize_or(goal, glm::vec3{0}); ik.pole && along != glm::vec3{0}) {
        const glm::vec3 side = cross(normalize_or(*ik.pole - points[0], along), along);
        if (length(side) > 1e-4f)
            swing = glm::angleAxis(detail::angle_about(along, swing * hinge, side) * weight, along) * swing;
    }
    rotate_in_model(pose, ik.upper, swing);
    if (ik.keep_end_rotation)
        rotate_in_model(pose, ik.end, detail::turn_between(model_matrix(pose, ik.end), end_before));
    return length(model_position(pose, ik.end) - ik.target) <= (a + b) * detail::reach_tolerance;
}

/// Turns a chain, such as neck and head, so that its last joint faces the target. Returns whether it does so fully.
inline bool solve(Pose& pose, const AimIk& ik) {
    const float weight = detail::ik_weight(ik.target, ik.weight);
    if (!detail::is_chain(pose, ik.first, ik.last) || weight == 0 || !detail::is_finite(ik.forward) ||
        !detail::is_finite(ik.up))
        return false;
    const glm::vec3 up = normalize_or(ik.up, glm::vec3{0});
    const auto facing = [&] { return detail::carried_by(pose, ik.last, ik.forward); };
    const auto turn = [&](const glm::vec3& to, float share) {
        const glm::vec3 from = facing();
        const float yaw = detail::angle_about(up, from, to);
        const glm::quat pitch = rotation_between(from, glm::angleAxis(-yaw, up) * to);
        return up == glm::vec3{0}
                   ? detail::from_rotation_vector(detail::rotation_vector(rotation_between(from, to)) * share)
                   : glm::angleAxis(yaw * share, up) *
                         detail::from_rotation_vector(detail::rotation_vector(pitch) * share);
    };

    const glm::vec3 offset = ik.target - model_position(pose, ik.last);
    const float angle = length(detail::rotation_vector(rotation_between(facing(), offset)));
    const float limit = detail::open_ended(ik.max_angle);
    const float allowed =
        angle > limit && limit < detail::pi ? limit / angle * (1 - glm::smoothstep(limit, detail::pi, angle)) : 1.0f;
    const bool fully = allowed * weight >= 1;
    const glm::vec3 direction = turn(offset, allowed * weight) * facing();

    std::size_t count = 1;
    for (std::size_t joint = ik.last; joint != ik.first; joint = pose.rig().parent(joint)) ++count;
    for (; count > 0; --count) {
        std::size_t joint = ik.last;
        for (std::size_t i = 1; i < count; ++i) joint = pose.rig().parent(joint);
        rotate_in_model(
            pose, joint,
            turn(fully ? ik.target - model_position(pose, ik.last) : direction, 1 / static_cast<float>(count)));
    }
    return fully && offset != glm::vec3{0};
}

/// Bends a longer chain, such as a tail, by FABRIK. Returns whether its last joint got to the target.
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
    for (std::size_t i = 0; i < count; ++i) {
        points[i] = model_position(pose, joints[i]);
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
    for (std::size_t i = 0; i + 1 < count; ++i)
        rotate_in_model(pose, joints[i],
                        rotation_between(model_position(pose, joints[i + 1]) - model_position(pose, joints[i]),
                                         points[i + 1] - points[i]));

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
