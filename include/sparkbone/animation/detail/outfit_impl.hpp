#pragma once

#include <sparkbone/animation/outfit.hpp>

// The workings of outfit.hpp, which includes this at its end.
namespace sparkbone {

namespace detail {

/// For each joint of an outfit's rig, the joint of the wearer's that carries it.
struct Carriers {
    std::vector<std::size_t> matches;
    std::vector<std::size_t> joints;
    std::vector<glm::mat4> offsets; // From the outfit's joint to its carrier.
    float unit_ratio = 1;

    Carriers(const Rig& from, const Rig& to, std::vector<std::size_t> by_name)
        : matches(std::move(by_name)), joints(from.size()), offsets(from.size()) {
        const UnitRatio ratio{from, to, matches};
        unit_ratio = ratio.model;
        const auto scaling = [](float scale) { return Transform{.scale = glm::vec3{scale}}.matrix(); };
        std::vector<glm::mat4> rests[] = {std::vector<glm::mat4>(from.size()), std::vector<glm::mat4>(to.size())};
        local_to_model(Pose{from}, rests[0], scaling(ratio.model));
        local_to_model(Pose{to}, rests[1]);
        // Two exporters give one skeleton different axes. That can be told, and undone, where both rigs stand alike.
        const bool alike = stand_alike(from, to, ratio.model);
        for (std::size_t joint = 0; joint < from.size(); ++joint) {
            const std::size_t parent = from.parent(joint);
            const bool matched = matches[joint] != no_joint;
            joints[joint] = matched ? matches[joint] : (parent != no_joint ? joints[parent] : 0);
            if (alike || (!matched && parent == no_joint))
                offsets[joint] = safe_inverse(rests[1][joints[joint]]) * rests[0][joint];
            else offsets[joint] = matched ? scaling(ratio.local) : offsets[parent] * from.rest(joint).matrix();
        }
    }

private:
    [[nodiscard]] bool stand_alike(const Rig& from, const Rig& to, float scale) const {
        float size = 0;
        float gap = 0;
        for (std::size_t joint = 0; joint < from.size(); ++joint) {
            if (matches[joint] == no_joint) continue;
            size = maximum(size, length(rest_position(to, matches[joint])));
            gap = maximum(gap, length(rest_position(to, matches[joint]) - rest_position(from, joint) * scale));
        }
        return gap < 1e-3f * size;
    }
};

/// The wearer's morph of the same name, best on the same joint. A name that is only a number means nothing elsewhere.
inline std::size_t match_morph(const MorphDesc& morph, std::size_t joint, const Rig& rig) {
    const bool numbered = morph.name.find_first_not_of("0123456789") == std::string::npos;
    std::size_t found = no_index;
    for (std::size_t i = 0; i < rig.morph_count(); ++i) {
        if (rig.desc().morphs[i].name != morph.name) continue;
        if (rig.desc().morphs[i].joint == joint) return i;
        if (found == no_index && !numbered) found = i;
    }
    return found;
}

inline void add_offsets(const MorphTarget& target, float weight, Mesh& mesh) {
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
        if (!target.positions.empty()) mesh.positions[i] += target.positions[i] * weight;
        if (!target.normals.empty() && !mesh.normals.empty()) mesh.normals[i] += target.normals[i] * weight;
        if (!target.tangents.empty() && !mesh.tangents.empty())
            mesh.tangents[i] += glm::vec4{target.tangents[i] * weight, 0};
    }
}

/// Puts a mesh's morph targets at the places of the wearer's weights, and bakes in those that have none.
inline void move_morphs(Mesh& mesh, const Rig& from, const Rig& to, const Carriers& carriers,
                        std::vector<bool>& unmatched) {
    std::vector<MorphTarget> targets = std::exchange(mesh.morph_targets, {});
    const std::size_t first = std::exchange(mesh.first_morph, 0);
    for (std::size_t i = 0; i < targets.size(); ++i) {
        const MorphDesc& morph = from.desc().morphs[first + i];
        const std::size_t place = match_morph(morph, carriers.matches[morph.joint], to);
        if (place != no_index) mesh.morph_targets.resize(maximum(mesh.morph_targets.size(), place + 1));
        if (place != no_index && mesh.morph_targets[place].positions.empty()) {
            mesh.morph_targets[place] = std::move(targets[i]);
            continue;
        }
        add_offsets(targets[i], morph.rest, mesh);
        unmatched[first + i] = true;
    }
}

/// Gives `bound` an outfit's springs, but for the chains that its rig cannot swing.
inline void move_springs(SpringDesc springs, const Carriers& carriers, Model& bound) {
    const SpringDesc unscaled = springs;
    convert_springs(springs, no_rotation(), carriers.unit_ratio);
    for (std::size_t i = 0; i < springs.colliders.size(); ++i) {
        SpringCollider& it = springs.colliders[i];
        if (it.joint == no_joint) continue;
        const glm::mat4& offset = carriers.offsets[it.joint];
        it.offset = transform_point(offset, unscaled.colliders[i].offset);
        it.tail = transform_point(offset, unscaled.colliders[i].tail);
        it.normal = normalize_or(it.normal * safe_inverse(glm::mat3{offset}), it.normal);
        it.joint = carriers.joints[it.joint];
    }
    bound.springs.colliders = std::move(springs.colliders);
    for (std::size_t i = 0; i < springs.chains.size(); ++i) {
        SpringChain& chain = springs.chains[i];
        chain.tip = glm::mat3{carriers.offsets[chain.joints.back().joint]} * unscaled.chains[i].tip;
        if (chain.center != no_joint) chain.center = carriers.joints[chain.center];
        bool matched = true;
        for (SpringJoint& it : chain.joints) {
            it.joint = carriers.matches[it.joint];
            matched = matched && it.joint != no_joint;
        }
        if (matched) bound.springs.chains.push_back(std::move(chain));
        else bound.warnings.push_back(concat("the spring '", chain.name, "' is dropped: the rig lacks a joint of it"));
    }
    if (const auto checked = check_springs(bound.rig, bound.springs); !checked) {
        bound.warnings.push_back(concat("all springs are dropped: ", checked.error().message));
        bound.springs = {};
    }
}

} // namespace detail

inline Result<BoundOutfit> bind_outfit(Model outfit, const Rig& rig) {
    if (const Result<void> checked = validate(outfit); !checked)
        return detail::error("outfit: ", checked.error().message);
    if (outfit.meshes.empty()) return Error{"outfit: it has no meshes"};
    const Rig from = outfit.rig;
    const auto is_match = [](std::size_t joint) { return joint != no_joint; };
    std::vector<std::size_t> matches = detail::match_by_name(from, rig);
    if (std::none_of(matches.begin(), matches.end(), is_match))
        return detail::error("outfit: the rig has none of its joints, such as '",
                             from.name(outfit.skins[outfit.meshes[0].skin].joints[0]), "'");

    const detail::Carriers carriers{from, rig, std::move(matches)};
    std::vector<bool> moves_vertices(from.size());
    std::vector<bool> unmatched_morphs(from.morph_count());
    for (Mesh& mesh : outfit.meshes) {
        const std::vector<std::size_t>& bound = outfit.skins[mesh.skin].joints;
        for (std::size_t i = 0; i < mesh.joints.size(); ++i)
            if (mesh.weights[i] > 0) moves_vertices[bound[mesh.joints[i]]] = true;
        // A prop's own node is no bone: what counts is the joint that it hangs from.
        if (mesh.influences == 0)
            moves_vertices[is_match(carriers.matches[bound[0]]) || from.parent(bound[0]) == no_joint
                               ? bound[0]
                               : from.parent(bound[0])] = true;
        detail::move_morphs(mesh, from, rig, carriers, unmatched_morphs);
        mesh.joint = carriers.joints[mesh.joint];
    }
    for (Skin& skin : outfit.skins) {
        for (std::size_t slot = 0; slot < skin.joints.size(); ++slot) {
            skin.inverse_binds[slot] = carriers.offsets[skin.joints[slot]] * skin.inverse_binds[slot];
            skin.joints[slot] = carriers.joints[skin.joints[slot]];
        }
    }
    BoundOutfit bound{{rig, std::move(outfit.skins), std::move(outfit.meshes), std::move(outfit.materials),
                       std::move(outfit.images)}};
    detail::move_springs(std::move(outfit.springs), carriers, bound.model);
    for (std::size_t joint = 0; joint < from.size(); ++joint)
        if (moves_vertices[joint] && !is_match(carriers.matches[joint]))
            bound.unmatched_joints.push_back(from.name(joint));
    for (std::size_t morph = 0; morph < from.morph_count(); ++morph)
        if (unmatched_morphs[morph]) bound.unmatched_morphs.push_back(from.desc().morphs[morph].name);
    return bound;
}

inline Result<BoundOutfit> bind_outfit(Model outfit, const Model& wearer) {
    Conventions shared = wearer.conventions;
    if (outfit.conventions.meters_per_unit == 0) shared.meters_per_unit = 0;
    if (outfit.conventions.up == glm::vec3{0}) shared.up = glm::vec3{0};
    outfit.clips.clear();
    outfit.clip_extras.clear();
    Result<Model> converted = convert(std::move(outfit), shared);
    if (!converted) return detail::error("outfit: ", converted.error().message);
    Result<BoundOutfit> bound = bind_outfit(std::move(*converted), wearer.rig);
    if (bound) bound->model.conventions = wearer.conventions;
    return bound;
}

} // namespace sparkbone
