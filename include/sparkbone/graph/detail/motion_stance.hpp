#pragma once

#include <sparkbone/animation/detail/retarget_matching.hpp>
#include <sparkbone/graph/detail/joint_names.hpp>
#include <sparkbone/graph/detail/motion_data.hpp>
#include <sparkbone/graph/motion_desc.hpp>

// Finds the body that a database is for, and stands it at the origin.
namespace sparkbone::detail {

inline std::size_t sole_of(const Limb& leg) { return leg.tip != no_joint ? leg.tip : leg.end; }

inline float leg_length_in(const Pose& pose, const Limb& leg) {
    return length_of(leg, [&](std::size_t joint) { return model_position(pose, joint); });
}

/// Gives a joint a place and a rotation in model space.
inline void put_in_model(Pose& pose, std::size_t joint, const glm::vec3& position, const glm::quat& rotation) {
    rotate_in_model(pose, joint, rotation * glm::conjugate(model_rotation(pose, joint)));
    translate_in_model(pose, joint, position - model_position(pose, joint));
}

inline Result<void> find_legs(const Rig& rig, const MotionDatabaseDesc& desc, const Result<Humanoid>& body,
                              MotionData& data) {
    if (!body && (desc.hips.empty() || desc.feet.empty()))
        return error(body.error().message, "; name its hips and its feet");
    if (desc.feet.size() > most_feet) return error("it has ", desc.feet.size(), " feet, but the limit is ", most_feet);
    const Result<std::size_t> hips = desc.hips.empty() ? body->hips : find_joint(rig, body, desc.hips);
    if (!hips) return error("hips: ", hips.error().message);
    data.hips = *hips;
    if (desc.feet.empty()) data.legs = {body->left_leg, body->right_leg};
    for (const std::string& name : desc.feet) {
        const Result<std::size_t> ankle = find_joint(rig, body, name);
        if (!ankle) return error("feet: ", ankle.error().message);
        const std::size_t knee = rig.parent(*ankle);
        const bool has_toes = *ankle + 1 < rig.size() && rig.parent(*ankle + 1) == *ankle;
        data.legs.push_back(
            {knee != no_joint ? rig.parent(knee) : no_joint, knee, *ankle, has_toes ? *ankle + 1 : no_joint});
    }
    for (const Limb& leg : data.legs)
        if (leg.upper == data.hips || !rig.is_under(leg.upper, data.hips))
            return error("the foot '", rig.name(leg.end), "' has no knee and hip below '", rig.name(data.hips), "'");
    return {};
}

inline bool is_upright(const RetargetSide& side, const glm::vec3& up) {
    return side.fold() < 45 && dot(side.frame()[1], normalize_or(up, up)) > 0.8f;
}

/// A beast may have a humanoid's names. It is taken for one unless its hips and feet are given and it is not upright.
inline Result<Humanoid> body_of(const Rig& rig, const MotionDatabaseDesc& desc) {
    Result<Humanoid> body = find_humanoid(rig);
    if (!body || desc.hips.empty() || desc.feet.empty() || (desc.stance && !desc.stance->rig().matches(rig)))
        return body;
    return is_upright({desc.stance.value_or(Pose{rig}), *body}, desc.up)
               ? body
               : Error{"it does not stand upright, as a humanoid would"};
}

/// Fills in the rig, the axes and the legs.
inline Result<void> find_stance(const Rig& rig, const MotionDatabaseDesc& desc, const Result<Humanoid>& body,
                                MotionData& data) {
    SPARKBONE_DETAIL_TRY(find_legs(rig, desc, body, data));
    if (desc.stance && !desc.stance->rig().matches(rig)) return Error{"the stance is a pose of another rig"};
    if (desc.stance && !is_finite(*desc.stance)) return Error{"the stance is not finite"};
    const glm::vec3 up = data.up = is_finite(desc.up) ? normalize_or(desc.up, glm::vec3{0}) : glm::vec3{0};
    if (up == glm::vec3{0}) return Error{"up must be a direction"};
    const auto facing_of = [&](const RetargetSide& side) {
        return side.frame()[2] * (side.is_mirrored() ? -1.0f : 1.0f);
    };

    glm::vec3 forward = std::abs(up.z) < 0.7f ? glm::vec3{0, 0, 1} : glm::vec3{0, -1, 0};
    if (body && is_upright({Pose{rig}, *body}, up)) forward = facing_of({Pose{rig}, *body});
    if (desc.forward != glm::vec3{0}) forward = desc.forward;
    data.forward = is_finite(forward) ? normalize_or(without(forward, up), glm::vec3{0}) : glm::vec3{0};
    if (data.forward == glm::vec3{0}) return Error{"forward must be a direction, and another than up"};

    Pose stance = desc.stance.value_or(Pose{rig});
    data.leg_length = leg_length_in(stance, data.legs[0]);
    if (!(data.leg_length >= shortest_leg && data.leg_length <= longest_leg))
        return error("its legs are ", data.leg_length, " long, but the limits are ", shortest_leg, " and ",
                     longest_leg);
    const glm::vec3 hips = model_position(stance, data.hips);
    glm::quat turn = no_rotation();
    float height = dot(hips, up);
    if (body) {
        const RetargetSide side{stance, *body};
        if (!is_upright(side, up))
            return error(desc.stance ? "the stance" : "the rest pose",
                         " does not stand upright along up; give a pose that does as the stance, or for a beast name "
                         "its hips and its feet");
        const glm::vec3 left = side.at(body->left_leg.upper) - side.at(body->right_leg.upper) +
                               side.at(body->left_arm.upper) - side.at(body->right_arm.upper);
        turn = turn_about(up, cross(left, up) * (side.is_mirrored() ? -1.0f : 1.0f), data.forward, 1);
        height += side.ankle_height() - dot(side.at(body->left_leg.end), side.frame()[1]);
    }
    for (const Limb& leg : data.legs)
        if (dot(model_position(stance, leg.upper) - model_position(stance, leg.end), up) <
            0.3f * leg_length_in(stance, leg))
            return error("the foot '", rig.name(leg.end),
                         "' is not under the body; give a pose that stands as the stance");
    const glm::quat rotation = turn * model_rotation(stance, data.hips);
    for (std::size_t joint = rig.parent(data.hips); joint != no_joint; joint = rig.parent(joint))
        stance.set_local(joint, rig.rest(joint));
    put_in_model(stance, data.hips, up * height, rotation);

    RigDesc standing = rig.desc();
    for (std::size_t joint = 0; joint < rig.size(); ++joint) standing.joints[joint].rest = stance.local(joint);
    Result<Rig> made = Rig::create(std::move(standing));
    if (!made) return made.error();
    data.rig = *made;
    const Result<FootPlacer> placer = FootPlacer::create(data.rig, data.placer_desc());
    return placer ? Result<void>{} : placer.error();
}

} // namespace sparkbone::detail
