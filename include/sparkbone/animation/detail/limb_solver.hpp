#pragma once

#include <sparkbone/animation/detail/joint_frames.hpp>

// The closed-form bend of an arm or a leg, which TwoBoneIk and FootPlacer share.
namespace sparkbone::detail {

/// The frames of a limb's three joints, and of their parents, which differ from them where twist joints lie between.
struct LimbFrames {
    JointFrame above_upper;
    JointFrame upper;
    JointFrame above_lower;
    JointFrame lower;
    JointFrame above_end;
    JointFrame end;

    /// `top` is a frame somewhere above the limb.
    SPARKBONE_DETAIL_KERNEL void find(PoseWalk& walk, const JointFrame& top, std::size_t upper_joint,
                                      std::size_t lower_joint, std::size_t end_joint) {
        JointFrame parent = top;
        JointFrame frame = top;
        const auto step = [&](std::size_t joint, JointFrame& above, JointFrame& own) SPARKBONE_DETAIL_LAMBDA {
            // A limb may name one joint twice.
            if (joint != frame.joint) {
                parent = walk.down_to(walk.parent(joint), frame);
                frame = walk.down_to(joint, parent);
            }
            above = parent;
            own = frame;
        };
        step(upper_joint, above_upper, upper);
        step(lower_joint, above_lower, lower);
        step(end_joint, above_end, end);
    }
};

/// The side that a joint should bend to. A nearly straight limb cannot show it: a knee may be locked past straight.
struct BendSide {
    glm::vec3 toward{0}; // Where the lower bone swings, in the upper joint's own space; zero if unknown.
    float doubt = 0;     // The sine of the bend up to which it counts for more than the pose does.
};

/// The sines of 20, 10, 5 and 2 degrees.
inline constexpr float nearly_straight = 0.34f;
inline constexpr float clearly_bent = 0.17f;
inline constexpr float locked = 0.09f;
inline constexpr float visibly_bent = 0.035f;
/// The sine of a bend that is only rounding.
inline constexpr float least_bend = 1e-3f;

/// The side that the rest pose bends to. `otherwise`, in its model space, goes before any bend that is not clear.
SPARKBONE_DETAIL_OUT_OF_LINE inline BendSide rest_side(const Rig& rig, std::size_t upper, std::size_t lower,
                                                       std::size_t end, const glm::vec3& otherwise = glm::vec3{0}) {
    const auto bone = [&](std::size_t from, std::size_t to) {
        return normalize_or(rest_position(rig, to) - rest_position(rig, from), glm::vec3{0});
    };
    const glm::vec3 along = bone(upper, lower);
    const glm::vec3 bend = without(bone(lower, end), along);
    const glm::vec3 hint = without(normalize_or(otherwise, glm::vec3{0}), along);
    const glm::mat3& to_own = data_of(rig).from_rest_model[upper];
    if (length(bend) < clearly_bent && length(hint) > nearly_straight) return {to_own * hint, nearly_straight};
    if (length(bend) > least_bend) return {to_own * bend, length(bend) > visibly_bent ? nearly_straight : 0};
    return {};
}

/// Where a limb's end is asked to go.
struct LimbGoal {
    glm::vec3 offset; // From the upper joint.
    double distance;  // That the limb should span, which softness makes less than the offset's length.
    const glm::vec3* pole = nullptr;
    float pole_weight = 1;
    const BendSide* side = nullptr; // By default that of the rest pose.
};

/// The axis that a nearly straight limb bends about. `sideways` is how the lower bone leaves the upper one's line, and
/// `wanted` the sine of the bend that it is to have. What bend is added goes to the joint's own side.
SPARKBONE_DETAIL_INLINE glm::vec3 hinge_of_straight(const Rig& rig, const LimbFrames& limb, const LimbGoal& goal,
                                                    const glm::vec3& along, glm::vec3 sideways, float wanted) {
    BendSide side =
        goal.side != nullptr ? *goal.side : rest_side(rig, limb.upper.joint, limb.lower.joint, limb.end.joint);
    const float bent = length(sideways);
    glm::vec3 toward = limb.upper.axes() * side.toward;
    if (side.doubt == 0 && goal.pole != nullptr) {
        toward = limb.upper.position() - *goal.pole;
        side.doubt = locked;
    } else if (toward == glm::vec3{0}) {
        toward = -goal.offset;
    }
    toward = normalize_or(without(toward, along), glm::vec3{0});
    if (bent < side.doubt) {
        // A bend that is clearly to the right side already is the animator's, and is left in its plane.
        const float rightly = dot(sideways, toward);
        const float trust = clamp(minimum((1 - bent / side.doubt) * 1.5f, 1 - rightly / locked), 0.0f, 1.0f);
        sideways += toward * (maximum(wanted - bent, 0.0f) * trust * trust - 2 * minimum(rightly, 0.0f));
    }
    if (dot(sideways, sideways) <= least_bend * least_bend)
        sideways = toward != glm::vec3{0} ? toward : perpendicular(along);
    // Rounding leaves a short vector a little off the plane.
    return normalize_or(cross(along, sideways), perpendicular(along));
}

/// Bends and swings a limb, and returns the model-space rotation, of a length near 1, that this has given to the end's
/// parent.
SPARKBONE_DETAIL_KERNEL glm::quat bend_limb(Pose& pose, const LimbFrames& limb, const LimbGoal& goal) {
    const glm::vec3 root = limb.upper.position();
    const glm::vec3 first = limb.lower.position() - root;
    const glm::vec3 second = limb.end.position() - limb.lower.position();
    const double a = length(first);
    const double b = length(second);
    const glm::vec3 along = normalize_or(first, {0, 0, 1});
    const glm::vec3 onward = normalize_or(second, along);

    // The law of cosines, in doubles because the sine is lost in rounding near full stretch.
    const double cosine =
        glm::clamp((goal.distance * goal.distance - a * a - b * b) / maximum(2 * a * b, 1e-40), -1.0, 1.0);
    const glm::vec2 wanted{glm::dvec2{cosine, std::sqrt(1 - cosine * cosine)}};
    const glm::vec3 bent_about = cross(along, onward);
    const float bent = length(bent_about);
    const bool straight = !(bent > (dot(along, onward) > 0 ? nearly_straight : least_bend)) || a == 0;
    const glm::vec3 hinge = straight ? hinge_of_straight(pose.rig(), limb, goal, along, cross(bent_about, along),
                                                         wanted.x > 0 ? wanted.y : 1.0f)
                                     : without(bent_about, along) * (1 / bent);
    const glm::vec3 inward = cross(hinge, along);
    const glm::vec2 now{dot(onward, along), dot(onward, inward)};
    const glm::vec3 heading = along * wanted.x + inward * wanted.y;
    glm::quat bend = a * b > 0 ? turn_by(hinge, dot(wanted, now), wanted.y * now.x - wanted.x * now.y) : no_rotation();
    // A limb that is nearly straight lies a little off the plane of the hinge that it was given.
    if (straight && a * b > 0) {
        const glm::vec3 halfway = (bend * onward + heading) * 0.5f;
        bend = quat_from_xyzw({cross(halfway, heading), dot(halfway, heading)}) * bend;
    }

    glm::quat swing = rotation_between(first + (a > 0 ? heading * static_cast<float>(b) : second), goal.offset);
    if (const glm::vec3 reach = goal.pole != nullptr ? normalize_or(goal.offset, glm::vec3{0}) : glm::vec3{0};
        reach != glm::vec3{0}) {
        const glm::vec3 side = cross(normalize_or(*goal.pole - root, reach), reach);
        if (length(side) > 1e-4f) swing = turn_about(reach, swing * hinge, side, goal.pole_weight) * swing;
    }
    rotate_under(limb.above_lower, pose, limb.lower.joint, bend);
    rotate_under(limb.above_upper, pose, limb.upper.joint, swing);
    return swing * bend;
}

} // namespace sparkbone::detail
