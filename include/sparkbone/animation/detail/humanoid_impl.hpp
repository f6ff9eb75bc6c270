#pragma once

#include <sparkbone/animation/humanoid.hpp>

// The workings of humanoid.hpp, which includes this at its end.
namespace sparkbone {

namespace detail {

/// A joint's name as lower-case words: "mixamorig:LeftUpLeg" and "DEF-up_leg.L" both give "up" and "leg".
class JointName {
public:
    explicit JointName(std::string_view name) {
        name = name.substr(name.find_last_of(":|") + 1);
        const auto upper = [&](std::size_t i) { return i < name.size() && name[i] >= 'A' && name[i] <= 'Z'; };
        const auto lower = [&](std::size_t i) { return i < name.size() && name[i] >= 'a' && name[i] <= 'z'; };
        for (std::size_t i = 0; i < name.size(); ++i) {
            if (!upper(i) && !lower(i)) continue;
            const bool continues = i > 0 && (lower(i) ? upper(i - 1) || lower(i - 1) : upper(i - 1) && !lower(i + 1));
            if (!continues) words_ += ' ';
            words_ += lower_case(name[i]);
        }
        words_ += ' ';
    }

    [[nodiscard]] bool has(std::initializer_list<const char*> words) const {
        return std::any_of(words.begin(), words.end(),
                           [&](const char* word) { return words_.find(concat(" ", word, " ")) != std::string::npos; });
    }
    /// Also matches a word that is run together with its side, as in "lefthand" and "rfoot".
    [[nodiscard]] bool has_on_side(std::initializer_list<const char*> words, bool left) const {
        const char* side = left ? "left" : "right";
        const char* letter = left ? "l" : "r";
        return (has({side, letter}) && has(words)) || std::any_of(words.begin(), words.end(), [&](const char* word) {
                   return has({concat(side, word).c_str(), concat(letter, word).c_str()});
               });
    }
    /// Control bones, twist bones and end markers carry limb names without being limbs.
    [[nodiscard]] bool is_helper() const {
        return has({"ik", "control", "ctrl", "pole", "target", "twist", "roll", "slot", "nub", "end", "mch", "org",
                    "socket", "helper"});
    }
    /// A control or an end marker of a twist bone is not one.
    [[nodiscard]] bool is_twist() const {
        return has({"twist", "roll"}) && !has({"ik", "control", "ctrl", "target", "nub", "end", "mch", "org"});
    }
    [[nodiscard]] bool same_words(const JointName& other) const { return words_ == other.words_; }

private:
    std::string words_;
};

inline std::size_t common_ancestor(const Rig& rig, std::size_t a, std::size_t b) {
    while (a != b && a != no_joint && b != no_joint) {
        if (a > b) a = rig.parent(a);
        else b = rig.parent(b);
    }
    return a == b ? a : no_joint;
}

/// Names only have to point out hands, feet and the head; the hierarchy gives the rest.
class HumanoidFinder {
public:
    explicit HumanoidFinder(const Rig& rig) : rig_(rig) {
        for (const JointDesc& joint : rig.desc().joints) names_.emplace_back(joint.name);
    }

    [[nodiscard]] Limb limb(std::initializer_list<const char*> end_words, const char* chain_word, bool left) const {
        for (const bool numbered : {false, true}) {
            for (std::size_t joint = 0; joint < rig_.size(); ++joint) {
                // Failing a hand or a foot, the third of a numbered chain such as "leg_joint_L_3".
                const auto in_chain = [&](std::size_t it) {
                    return it != no_joint && names_[it].has_on_side({chain_word}, left);
                };
                if (names_[joint].is_helper() ||
                    !(numbered ? in_chain(joint) : names_[joint].has_on_side(end_words, left)))
                    continue;
                const std::size_t lower = bone_above(joint, !numbered);
                const std::size_t upper = lower == no_joint ? no_joint : bone_above(lower, !numbered);
                if (upper == no_joint || rig_.parent(upper) == no_joint ||
                    (numbered && !(in_chain(lower) && in_chain(upper))))
                    continue;
                return {upper, lower, joint};
            }
        }
        return {};
    }

    /// The first joint below `top` with one of the words.
    [[nodiscard]] std::size_t below(std::size_t top, std::initializer_list<const char*> words) const {
        for (std::size_t joint = top + 1; top != no_joint && joint < rig_.size(); ++joint)
            if (!names_[joint].is_helper() && names_[joint].has(words) && rig_.is_under(joint, top)) return joint;
        return no_joint;
    }

private:
    /// Skips twist bones, and the later parts of a split bone such as "thigh.L.001".
    [[nodiscard]] std::size_t bone_above(std::size_t joint, bool join_parts) const {
        std::size_t bone = rig_.parent(joint);
        const auto is_part = [&](std::size_t it) {
            const std::size_t parent = rig_.parent(it);
            return join_parts && parent != no_joint && names_[it].same_words(names_[parent]) &&
                   rig_.name(it).starts_with(rig_.name(parent));
        };
        while (bone != no_joint && (names_[bone].is_helper() || is_part(bone))) bone = rig_.parent(bone);
        return bone;
    }

    const Rig& rig_;
    std::vector<JointName> names_;
};

template <std::invocable<std::size_t> Position> float length_of(const Limb& limb, Position at) {
    return length(at(limb.lower) - at(limb.upper)) + length(at(limb.end) - at(limb.lower));
}

inline bool hangs_in_order(const Rig& rig, const Limb& limb) {
    return limb.upper < limb.lower && limb.lower < limb.end && rig.is_under(limb.end, limb.lower) &&
           rig.is_under(limb.lower, limb.upper) && (limb.tip == no_joint || rig.is_under(limb.tip, limb.end));
}

inline Result<void> check_limb(const Rig& rig, const Limb& limb, const char* name) {
    if (limb.end == no_joint) return error("the ", name, " was not found");
    if (!hangs_in_order(rig, limb)) return error("the joints of the ", name, " do not hang one below another");
    return {};
}

inline std::size_t legs_meeting(const Rig& rig, const Humanoid& body) {
    return common_ancestor(rig, body.left_leg.upper, body.right_leg.upper);
}

inline std::size_t arms_meeting(const Rig& rig, const Humanoid& body) {
    return common_ancestor(rig, body.left_arm.upper, body.right_arm.upper);
}

/// Checks the limbs, and works out the hips and chest where they are missing.
inline Result<Humanoid> complete(const Rig& rig, Humanoid body) {
    SPARKBONE_DETAIL_TRY(check_limb(rig, body.left_leg, "left leg"));
    SPARKBONE_DETAIL_TRY(check_limb(rig, body.right_leg, "right leg"));
    SPARKBONE_DETAIL_TRY(check_limb(rig, body.left_arm, "left arm"));
    SPARKBONE_DETAIL_TRY(check_limb(rig, body.right_arm, "right arm"));
    for (const std::size_t joint : {body.hips, body.chest, body.head})
        if (joint != no_joint && joint >= rig.size()) return error("joint ", joint, " does not exist");
    const auto named = [&](std::size_t joint, std::initializer_list<const char*> words) {
        return joint != no_joint && JointName{rig.name(joint)}.has(words);
    };
    // A Biped hangs its collar bones from its neck, and its thighs from its spine.
    if (body.chest == no_joint) {
        body.chest = arms_meeting(rig, body);
        if (named(body.chest, {"neck"}) && named(rig.parent(body.chest), {"spine", "chest"}))
            body.chest = rig.parent(body.chest);
    }
    if (body.hips == no_joint) {
        body.hips = common_ancestor(rig, body.chest, legs_meeting(rig, body));
        std::size_t above = body.hips;
        while (named(above, {"spine"})) above = rig.parent(above);
        if (named(above, {"pelvis", "hips", "hip"})) body.hips = above;
    }
    for (const std::size_t joint :
         {body.chest, body.left_leg.upper, body.right_leg.upper, body.head != no_joint ? body.head : body.chest})
        if (!rig.is_under(joint, body.hips)) return Error{"the legs, chest and head do not hang below one joint"};
    return body;
}

} // namespace detail

inline Result<Humanoid> find_humanoid(const Rig& rig) {
    const detail::HumanoidFinder finder{rig};
    Humanoid body;
    for (const bool left : {true, false}) {
        (left ? body.left_arm : body.right_arm) = finder.limb({"hand", "wrist"}, "arm", left);
        Limb& leg = left ? body.left_leg : body.right_leg;
        leg = finder.limb({"foot", "ankle"}, "leg", left);
        leg.tip = finder.below(leg.end, {"toe", "toes", "ball", "toebase", "leg"});
    }
    Result<Humanoid> found = detail::complete(rig, body);
    if (!found) return detail::error("not a humanoid rig: ", found.error().message);
    found->head = finder.below(found->hips, {"head"});
    // Without a head by name, the last joint of the neck carries it.
    for (std::size_t neck = found->head == no_joint ? finder.below(found->chest, {"neck"}) : no_joint; neck != no_joint;
         neck = finder.below(neck, {"neck"}))
        found->head = neck;
    return found;
}

} // namespace sparkbone
