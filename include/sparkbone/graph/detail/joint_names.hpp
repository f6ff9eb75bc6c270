#pragma once

#include <sparkbone/animation/humanoid.hpp>
#include <sparkbone/core/detail/spelling.hpp>

namespace sparkbone::detail {

/// Calls `visit(name, joint)` for each part of a humanoid that can be named with an @.
template <std::invocable<const std::string&, std::size_t> Visit>
void for_each_part(const Rig& rig, const Humanoid& body, Visit visit) {
    const auto above = [&](std::size_t part) { return part != no_joint ? rig.parent(part) : no_joint; };
    visit("@hips", body.hips);
    visit("@spine", above(body.chest));
    visit("@chest", body.chest);
    visit("@neck", above(body.head));
    visit("@head", body.head);
    const auto visit_side = [&](const std::string& side, const Limb& arm, const Limb& leg) {
        visit(side + "arm", arm.upper);
        visit(side + "elbow", arm.lower);
        visit(side + "hand", arm.end);
        visit(side + "leg", leg.upper);
        visit(side + "knee", leg.lower);
        visit(side + "foot", leg.end);
    };
    visit_side("@left_", body.left_arm, body.left_leg);
    visit_side("@right_", body.right_arm, body.right_leg);
}

/// By its name in the rig, or by its part in a humanoid.
inline Result<std::size_t> find_joint(const Rig& rig, const Result<Humanoid>& body, const std::string& name) {
    if (name.empty()) return Error{"needs the name of a joint"};
    std::size_t found = rig.find(name);
    if (found != no_joint) return found;
    if (name.starts_with('@') && !body) return body.error();
    NearestName nearest{name};
    if (name.starts_with('@'))
        for_each_part(rig, *body, [&](const std::string& part, std::size_t joint) {
            if (part == name) found = joint;
            else nearest.consider(part);
        });
    if (found != no_joint) return found;
    for (std::size_t joint = 0; joint < rig.size(); ++joint) nearest.consider(rig.name(joint));
    return error("there is no joint '", name.substr(0, 256), "'", nearest.advice());
}

} // namespace sparkbone::detail
