#pragma once

#include <sparkbone/animation/detail/joint_frames.hpp>
#include <sparkbone/animation/twist.hpp>

// The workings of twist.hpp, which includes this at its end.
namespace sparkbone {

namespace detail {

/// A joint's transform in the space of one above it.
template <std::invocable<std::size_t> Local>
Transform seen_from(const Rig& rig, std::size_t top, std::size_t joint, Local local) {
    if (joint == top) return {};
    Transform seen = local(joint);
    while ((joint = rig.parent(joint)) != top) seen = local(joint) * seen;
    return seen;
}

/// The angle that a rotation turns by about a unit axis, from -pi to pi.
inline float twist_angle(const glm::quat& rotation, const glm::vec3& axis) {
    const float along = dot(glm::vec3{rotation.x, rotation.y, rotation.z}, axis);
    const float angle = 2 * std::atan2(rotation.w < 0 ? -along : along, std::abs(rotation.w));
    // A swing of half a turn has no twist to speak of, so it fades over the last 30 degrees.
    return angle * glm::smoothstep(0.0f, 0.26f, length(glm::vec2{along, rotation.w}));
}

/// The child of a joint that rests farthest from it, which is where its bone leads.
inline std::size_t farthest_child(const Rig& rig, std::size_t joint) {
    const std::span<const JointDesc> joints = rig.desc().joints;
    std::size_t found = joint;
    float farthest = 0;
    for (std::size_t child = joint + 1; child < joints.size(); ++child) {
        if (joints[child].parent != joint || length(joints[child].rest.translation) < farthest) continue;
        farthest = length(joints[child].rest.translation);
        found = child;
    }
    return found;
}

/// Gives a joint a new local rotation, and leaves its children where they were.
inline void turn_alone(Pose& pose, std::size_t joint, const glm::quat& rotation) {
    const Transform before = pose.local(joint);
    const glm::quat undo = mirrored(glm::conjugate(rotation) * before.rotation, before.scale);
    pose.set_local(joint, {before.translation, rotation, before.scale});
    const std::span<const JointDesc> joints = pose.rig().desc().joints;
    for (std::size_t child = joint + 1; child < joints.size(); ++child) {
        if (joints[child].parent != joint) continue;
        const Transform local = pose.local(child);
        pose.set_local(child,
                       {undo * local.translation, unit_or_identity(to_xyzw(undo * local.rotation)), local.scale});
    }
}

inline void apply_one_twist(Pose& pose, const TwistJoint& twist, std::span<const TwistJoint> all) {
    const Rig& rig = pose.rig();
    const bool valid = twist.joint < rig.size() && twist.source < rig.size() && twist.joint != twist.source;
    SPARKBONE_ASSERT(valid, "apply_twist: a helper and its source must be two joints of the rig");
    if (!valid) return;
    // The twist is measured from the nearest joint above both that is no helper.
    std::size_t top = common_ancestor(rig, rig.parent(twist.joint), rig.parent(twist.source));
    while (top != no_joint &&
           std::any_of(all.begin(), all.end(), [&](const TwistJoint& other) { return other.joint == top; }))
        top = rig.parent(top);
    const auto resting = [&](std::size_t joint) {
        return seen_from(rig, top, joint, [&](std::size_t it) { return rig.rest(it); });
    };
    const auto posed = [&](std::size_t joint) {
        return seen_from(rig, top, joint, [&](std::size_t it) { return pose.local(it); });
    };

    const bool below = rig.is_under(twist.joint, twist.source);
    const Transform source = resting(twist.source);
    glm::vec3 bone = below ? glm::vec3{0} : source.translation;
    // A helper at the very top of a bone may have the rest of the limb below it.
    for (std::size_t reached = twist.source; bone == glm::vec3{0};) {
        const std::size_t next = farthest_child(rig, reached);
        if (next == reached) return;
        reached = next;
        bone = resting(next).translation - source.translation;
    }
    const glm::vec3 axis = normalize_or(bone, glm::vec3{0});
    const glm::quat turned = posed(twist.source).rotation * glm::conjugate(source.rotation);
    const float angle = twist_angle(turned, axis);
    const glm::quat wanted =
        below ? turned * glm::angleAxis((twist.share - 1) * angle, axis) : glm::angleAxis(twist.share * angle, axis);
    const Transform parent = posed(rig.parent(twist.joint));
    const glm::vec4 local =
        to_xyzw(mirrored(glm::conjugate(parent.rotation) * wanted * resting(twist.joint).rotation, parent.scale));
    if (is_finite(local)) turn_alone(pose, twist.joint, unit_or_identity(local));
}

} // namespace detail

inline void apply_twist(Pose& pose, std::span<const TwistJoint> twists) {
    for (const TwistJoint& twist : twists) detail::apply_one_twist(pose, twist, twists);
}

inline std::vector<TwistJoint> find_twist_joints(const Rig& rig, const Humanoid& body) {
    std::vector<TwistJoint> found;
    const auto rest = [&](std::size_t joint) { return detail::rest_position(rig, joint); };
    for (std::size_t joint = 0; joint < rig.size(); ++joint) {
        const detail::JointName name{rig.name(joint)};
        if (!name.is_twist()) continue;
        for (const Limb& limb : {body.left_arm, body.right_arm, body.left_leg, body.right_leg}) {
            if (!detail::hangs_in_order(rig, limb) || !rig.is_under(joint, limb.upper) || joint == limb.upper ||
                joint == limb.lower || rig.is_under(joint, limb.end))
                continue;
            const bool lower = rig.is_under(joint, limb.lower);
            const glm::vec3 top = rest(lower ? limb.lower : limb.upper);
            const glm::vec3 bone = rest(lower ? limb.end : limb.lower) - top;
            const float place = dot(rest(joint) - top, bone) / maximum(dot(bone, bone), 1e-30f);
            // A forearm's helper that sits at the elbow moves the skin beyond it, and would do nothing with no share.
            found.push_back(
                {joint, lower ? limb.end : limb.upper, lower && place < 0.05f ? 0.5f : clamp(place, 0.0f, 1.0f)});
        }
    }
    return found;
}

inline std::vector<TwistJoint> find_twist_joints(const Rig& rig) {
    const Result<Humanoid> body = find_humanoid(rig);
    return body ? find_twist_joints(rig, *body) : std::vector<TwistJoint>{};
}

} // namespace sparkbone
