#pragma once

#include <sparkbone/animation/rig.hpp>
#include <sparkbone/animation/spring_desc.hpp>

// What a description of spring bones must be.
namespace sparkbone::detail {

/// How many of a chain's joints turn.
inline std::size_t swinging_count(const SpringChain& chain) {
    return chain.joints.size() - (chain.tip == glm::vec3{0} && !chain.joints.empty() ? 1 : 0);
}

inline bool is_amount(float value) { return is_finite(value) && value >= 0; }

/// What is wrong with its numbers, or null.
inline const char* fault_of(const SpringJoint& joint) {
    if (!is_amount(joint.stiffness)) return "its stiffness is negative or not finite";
    if (!is_amount(joint.drag) || joint.drag > 1) return "its drag is not from 0 to 1";
    if (!is_amount(joint.radius)) return "its radius is negative or not finite";
    return is_finite(joint.gravity) ? nullptr : "its gravity is not finite";
}

inline const char* fault_of(const SpringCollider& it) {
    if (it.shape < SpringShape::sphere || it.shape > SpringShape::plane) return "its shape is unknown";
    if (!is_finite(it.offset) || !is_finite(it.tail) || !is_finite(it.normal)) return "its place is not finite";
    if (!is_amount(it.radius)) return "its radius is negative or not finite";
    if (it.shape == SpringShape::plane && it.normal == glm::vec3{0}) return "its plane has no normal";
    return it.in_world && it.joint != no_joint ? "it is in the world, so it cannot have a joint" : nullptr;
}

SPARKBONE_DETAIL_ON_DEMAND
inline Result<void> check_chain(const Rig& rig, const SpringChain& chain, std::size_t colliders) {
    if (!is_finite(chain.tip)) return Error{"its tip is not finite"};
    if (swinging_count(chain) == 0) return Error{"it needs two joints, or one and a tip"};
    if (chain.center != no_joint && chain.center >= rig.size())
        return error("its center, joint ", chain.center, ", does not exist");
    for (const std::size_t collider : chain.colliders)
        if (collider >= colliders) return error("collider ", collider, " does not exist");
    for (const SpringJoint& it : chain.joints) {
        if (it.joint >= rig.size()) return error("joint ", it.joint, " does not exist");
        if (const char* fault = fault_of(it)) return error("joint '", rig.name(it.joint), "': ", fault);
    }
    return {};
}

/// For each joint, the nearest one above it that swings, or `no_joint`. Fails if the description is not sound.
SPARKBONE_DETAIL_ON_DEMAND
inline Result<std::vector<std::size_t>> check_springs(const Rig& rig, const SpringDesc& desc) {
    for (std::size_t i = 0; i < desc.colliders.size(); ++i) {
        const SpringCollider& it = desc.colliders[i];
        if (it.joint != no_joint && it.joint >= rig.size())
            return error("springs: collider ", i, ": joint ", it.joint, " does not exist");
        if (const char* fault = fault_of(it)) return error("springs: collider ", i, ": ", fault);
    }
    const auto fault = [&](std::size_t chain, const std::string& cause) {
        return error("springs: chain ", chain, " '", desc.chains[chain].name, "': ", cause);
    };
    std::vector<std::size_t> owner(rig.size(), no_joint);
    for (std::size_t i = 0; i < desc.chains.size(); ++i) {
        const SpringChain& chain = desc.chains[i];
        if (const Result<void> checked = check_chain(rig, chain, desc.colliders.size()); !checked)
            return fault(i, checked.error().message);
        for (std::size_t k = 0; k < swinging_count(chain); ++k) {
            const std::size_t joint = chain.joints[k].joint;
            if (owner[joint] != no_joint)
                return fault(i, concat("joint '", rig.name(joint), "' already swings in chain ", owner[joint]));
            owner[joint] = i;
        }
    }
    std::vector<std::size_t> above(rig.size(), no_joint);
    for (std::size_t joint = 0; joint < rig.size(); ++joint)
        if (const std::size_t parent = rig.parent(joint); parent != no_joint)
            above[joint] = owner[parent] != no_joint ? parent : above[parent];
    for (std::size_t i = 0; i < desc.chains.size(); ++i) {
        for (std::size_t k = 1; k < desc.chains[i].joints.size(); ++k) {
            const std::size_t upper = desc.chains[i].joints[k - 1].joint;
            const std::size_t joint = desc.chains[i].joints[k].joint;
            if (above[joint] == upper) continue;
            const bool below = rig.is_under(rig.parent(joint), upper);
            return fault(i, concat("joint '", rig.name(joint),
                                   below ? "' has another chain between it and '" : "' does not hang below '",
                                   rig.name(upper), "'"));
        }
    }
    return above;
}

} // namespace sparkbone::detail
