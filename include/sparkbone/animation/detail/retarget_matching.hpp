#pragma once

#include <sparkbone/animation/humanoid.hpp>
#include <sparkbone/animation/model_space.hpp>

// Which joints of two humanoids play the same part, and how each of them stands.
namespace sparkbone::detail {

/// One of the two rigs, standing in its reference pose.
struct RetargetSide {
    Pose pose;
    std::optional<Humanoid> body{};

    [[nodiscard]] const Rig& rig() const { return pose.rig(); }
    [[nodiscard]] glm::vec3 at(std::size_t joint) const { return model_position(pose, joint); }
    [[nodiscard]] float leg_length() const {
        return length_of(body->left_leg, [&](std::size_t joint) { return at(joint); });
    }
    [[nodiscard]] glm::vec3 between_hips(const Pose& now) const {
        return (model_position(now, body->left_leg.upper) + model_position(now, body->right_leg.upper)) * 0.5f;
    }

    /// Left, up and forward. A stance that leans a little is taken to mean the nearest axis.
    [[nodiscard]] glm::mat3 frame() const {
        const auto snapped = [](const glm::vec3& v) {
            const glm::vec3 axis = glm::round(v * 0.55f);
            return axis != glm::vec3{0} ? axis : v;
        };
        const glm::vec3 up = snapped(normalize_or(at(body->left_arm.upper) + at(body->right_arm.upper) -
                                                      at(body->left_leg.end) - at(body->right_leg.end),
                                                  {0, 1, 0}));
        const glm::vec3 side =
            snapped(normalize_or(without(at(body->left_leg.upper) - at(body->right_leg.upper), up), perpendicular(up)));
        const glm::vec3 left = normalize_or(without(side, up), perpendicular(up));
        return {left, up, cross(left, up)};
    }

    /// Motion capture rigs rest with their hips anywhere, which says nothing of the floor.
    [[nodiscard]] bool stands_on_floor() const {
        const float height = dot(at(body->left_leg.end), frame()[1]);
        return height > -0.05f * leg_length() && height < 0.6f * leg_length();
    }
    [[nodiscard]] float ankle_height() const {
        return stands_on_floor() ? dot(at(body->left_leg.end), frame()[1]) : 0.08f * leg_length();
    }
    /// How a foot is turned from lying flat. One with no floor under it is taken to be square to its leg.
    [[nodiscard]] glm::quat sole(const Limb& leg) const {
        return stands_on_floor() ? no_rotation() : rotation_between(-frame()[1], at(leg.end) - at(leg.upper));
    }

    /// How far the torso is bent or twisted from the legs, in degrees: near 0 for a body that stands.
    [[nodiscard]] float fold() const {
        const auto degrees = [](const glm::vec3& a, const glm::vec3& b) {
            return glm::degrees(std::atan2(length(cross(a, b)), dot(a, b)));
        };
        const glm::vec3 hips = between_hips(pose) * 2.0f;
        const glm::vec3 legs = hips - at(body->left_leg.end) - at(body->right_leg.end);
        const glm::vec3 torso = at(body->left_arm.upper) + at(body->right_arm.upper) - hips;
        return maximum(degrees(legs, torso), degrees(at(body->left_leg.upper) - at(body->right_leg.upper),
                                                     at(body->left_arm.upper) - at(body->right_arm.upper)));
    }
    /// Facing up the Y axis, with its head along neither of the axes that files take for up.
    [[nodiscard]] bool lies_on_back() const { return frame()[2].y > 0.9f && frame()[1].z < 0.9f && !is_mirrored(); }
    [[nodiscard]] bool is_mirrored() const { return glm::determinant(glm::mat3{model_matrix(pose, body->hips)}) < 0; }

    /// The joints below `top`, down to and with `bottom`.
    [[nodiscard]] std::vector<std::size_t> chain(std::size_t top, std::size_t bottom) const {
        std::vector<std::size_t> joints;
        for (std::size_t joint = bottom; joint != top && rig().is_under(joint, top); joint = rig().parent(joint))
            joints.insert(joints.begin(), joint);
        return joints;
    }

    [[nodiscard]] std::vector<std::size_t> finger(std::size_t hand, std::initializer_list<const char*> words) const {
        std::vector<std::size_t> joints;
        for (std::size_t joint = hand + 1; joint < rig().size(); ++joint) {
            if (!rig().is_under(joint, hand)) continue;
            if (const JointName name{rig().name(joint)};
                name.has(words) && !name.is_helper() && !name.has({"metacarpal"}))
                joints.push_back(joint);
        }
        return joints;
    }
};

/// The same body on another rig, through a map of joints.
inline std::optional<Humanoid> map_humanoid(Humanoid body, std::span<const std::size_t> map, const Rig& rig) {
    const auto follow = [&](std::size_t& joint) { joint = joint == no_joint ? no_joint : map[joint]; };
    for (std::size_t* joint : {&body.hips, &body.chest, &body.head}) follow(*joint);
    for (Limb* limb : {&body.left_arm, &body.right_arm, &body.left_leg, &body.right_leg})
        for (std::size_t* joint : {&limb->upper, &limb->lower, &limb->end, &limb->tip}) follow(*joint);
    const Result<Humanoid> mapped = complete(rig, body);
    return mapped ? std::optional{*mapped} : std::nullopt;
}

/// For each joint of the target, the joint of the source that plays the same part.
inline std::vector<std::size_t> match_humanoids(const RetargetSide& source, const RetargetSide& target) {
    std::vector<std::size_t> sources(target.rig().size(), no_joint);
    const auto pair = [&](std::size_t from, std::size_t to) {
        if (from != no_joint && to != no_joint) sources[to] = from;
    };
    // Chains of different lengths meet at their ends and share out the rest.
    const auto spread = [&](const std::vector<std::size_t>& from, const std::vector<std::size_t>& to) {
        for (std::size_t i = 0; !from.empty() && i < to.size(); ++i)
            pair(from[divide_up((i + 1) * from.size(), to.size()) - 1], to[i]);
    };
    const Humanoid& a = *source.body;
    const Humanoid& b = *target.body;
    // A joint of the spine that carries limbs stays with the joint below it, or it would swing their sockets.
    const auto spread_past = [&](std::size_t from, std::size_t from_end, std::size_t to, std::size_t to_end,
                                 std::size_t from_sockets, std::size_t to_sockets) {
        const bool held = to_sockets != to_end && target.rig().is_under(to_end, to_sockets) && to_sockets > to;
        const bool both =
            held && source.rig().is_under(from_end, from_sockets) && from_sockets > from && from_sockets != from_end;
        spread(source.chain(both ? from_sockets : from, from_end), target.chain(held ? to_sockets : to, to_end));
        if (both) spread(source.chain(from, from_sockets), target.chain(to, to_sockets));
    };
    spread_past(a.hips, a.chest, b.hips, b.chest, legs_meeting(source.rig(), a), legs_meeting(target.rig(), b));
    spread_past(a.chest, a.head, b.chest, b.head, arms_meeting(source.rig(), a), arms_meeting(target.rig(), b));
    pair(a.head, b.head);
    pair(a.hips, b.hips);
    for (const auto limb : {&Humanoid::left_arm, &Humanoid::right_arm, &Humanoid::left_leg, &Humanoid::right_leg})
        for (const auto part : {&Limb::upper, &Limb::lower, &Limb::end, &Limb::tip}) pair(a.*limb.*part, b.*limb.*part);
    for (const auto arm : {&Humanoid::left_arm, &Humanoid::right_arm}) {
        spread(source.chain(arms_meeting(source.rig(), a), source.rig().parent((a.*arm).upper)),
               target.chain(arms_meeting(target.rig(), b), target.rig().parent((b.*arm).upper)));
        for (const char* finger : {"thumb", "index", "middle", "ring", "pinky"}) {
            const std::string_view word = finger;
            const char* alias = word == "pinky" ? "little" : (word == "middle" ? "mid" : finger);
            const std::vector<std::size_t> from = source.finger((a.*arm).end, {finger, alias});
            const std::vector<std::size_t> to = target.finger((b.*arm).end, {finger, alias});
            // A lone finger joint, as in motion capture, stands for the whole hand.
            for (std::size_t i = 0; from.size() > 1 && i < minimum(from.size(), to.size()); ++i) pair(from[i], to[i]);
        }
    }
    return sources;
}

} // namespace sparkbone::detail
