#pragma once

#include <sparkbone/animation/convert.hpp>

// The workings of convert.hpp, which includes this at its end.
namespace sparkbone {

namespace detail {

/// What is in a joint's space turns with that joint, so it is only scaled.
inline void convert_springs(SpringDesc& springs, const glm::quat& turn, float scale) {
    for (SpringChain& chain : springs.chains) {
        chain.tip *= scale;
        for (SpringJoint& it : chain.joints) {
            it.stiffness *= scale;
            it.radius *= scale;
            it.gravity = turn * it.gravity * scale;
        }
    }
    for (SpringCollider& it : springs.colliders) {
        const glm::quat own_turn = it.joint == no_joint ? turn : no_rotation();
        it.offset = own_turn * it.offset * scale;
        it.tail = own_turn * it.tail * scale;
        it.normal = own_turn * it.normal;
        it.radius *= scale;
    }
}

} // namespace detail

inline Result<Model> convert(Model model, const Conventions& to) {
    Conventions& from = model.conventions;
    if (!detail::is_finite(to.up) || detail::non_negative(to.meters_per_unit) != to.meters_per_unit)
        return Error{"convert: the conventions are negative or not finite"};
    if (to.meters_per_unit > 0 && detail::non_negative(from.meters_per_unit) == 0)
        return Error{"convert: the file does not give its units; set model.conventions.meters_per_unit first"};
    if (to.up != glm::vec3{0} && (from.up == glm::vec3{0} || !detail::is_finite(from.up)))
        return Error{"convert: the file does not give its up axis; set model.conventions.up first"};
    const float scale = to.meters_per_unit > 0 ? from.meters_per_unit / to.meters_per_unit : 1.0f;
    const glm::quat turn = rotation_between(from.up, to.up);
    if (to.meters_per_unit > 0) from.meters_per_unit = to.meters_per_unit;
    if (to.up != glm::vec3{0}) from.up = normalize_or(to.up, from.up);

    RigDesc joints = model.rig.desc();
    for (JointDesc& joint : joints.joints) {
        joint.rest.translation *= scale;
        if (joint.parent == no_joint) joint.rest = Transform{.rotation = turn} * joint.rest;
    }
    const Result<Rig> rig = Rig::create(std::move(joints));
    if (!rig) return rig.error();
    model.rig = *rig;
    detail::convert_springs(model.springs, turn, scale);

    for (Skin& skin : model.skins)
        for (glm::mat4& matrix : skin.inverse_binds) matrix[3] *= glm::vec4{scale, scale, scale, 1};
    for (Mesh& mesh : model.meshes) {
        for (glm::vec3& position : mesh.positions) position *= scale;
        for (MorphTarget& target : mesh.morph_targets)
            for (glm::vec3& offset : target.positions) offset *= scale;
    }
    for (Clip& clip : model.clips) {
        ClipDesc desc = clip.to_desc();
        for (Track& track : desc.tracks) {
            const bool is_root = track.channel != Channel::morph && clip.rig().parent(track.target) == no_joint;
            const glm::quat own_turn = is_root ? turn : detail::no_rotation();
            if (track.channel == Channel::translation)
                detail::map_keys(track,
                                 [&](const glm::vec4& v) { return glm::vec4{own_turn * glm::vec3{v} * scale, 0}; });
            if (track.channel == Channel::rotation && !desc.additive)
                detail::map_keys(track, [&](const glm::vec4& v) { return to_xyzw(own_turn * quat_from_xyzw(v)); });
        }
        detail::rebase(desc.root_motion, turn, scale);
        const Result<Clip> converted = Clip::create(model.rig, std::move(desc));
        if (!converted) return converted.error();
        clip = *converted;
    }
    return model;
}

} // namespace sparkbone
