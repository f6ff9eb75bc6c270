#pragma once

#include <sparkbone/animation/rig.hpp>

// The workings of rig.hpp, which includes this at its end.
namespace sparkbone {

namespace detail {

inline const RigData& data_of(const Rig& rig) { return Access::internals(rig); }

SPARKBONE_DETAIL_ON_DEMAND
inline void measure_rest_pose(RigData& rig, const Allocator& allocator) {
    const std::size_t count = rig.desc.joints.size();
    rig.from_rest_model = {count, allocator};
    rig.rest_positions = {count, allocator};
    Buffer<glm::mat4> matrices{count, allocator};
    for (std::size_t joint = 0; joint < count; ++joint) {
        const JointDesc& it = rig.desc.joints[joint];
        matrices[joint] = it.rest.matrix();
        rig.from_rest_model[joint] = safe_inverse(glm::mat3{matrices[joint]});
        if (it.parent != no_joint) {
            matrices[joint] = matrices[it.parent] * matrices[joint];
            rig.from_rest_model[joint] *= rig.from_rest_model[it.parent];
            const glm::vec3 signs = signs_of(rig.desc.joints[it.parent].rest.scale);
            if (signs != glm::vec3{1} && rig.mirrors_above.size() == 0)
                rig.mirrors_above = {rig.layout.joint_slots, allocator, glm::vec3{1}};
            if (rig.mirrors_above.size() > 0) rig.mirrors_above[joint] = rig.mirrors_above[it.parent] * signs;
        }
        rig.rest_positions[joint] = glm::vec3{matrices[joint][3]};
    }
}

inline std::uint64_t content_id_of(const RigDesc& desc) {
    ContentHash hash;
    hash.add_number(desc.joints.size());
    for (const JointDesc& joint : desc.joints) {
        const auto& [at, turn, scale] = joint.rest;
        hash.add_text(joint.name).add_index(joint.parent);
        hash.add_floats({at.x, at.y, at.z, turn.x, turn.y, turn.z, turn.w, scale.x, scale.y, scale.z});
    }
    for (const MorphDesc& morph : desc.morphs)
        hash.add_text(morph.name).add_index(morph.joint).add_floats({morph.rest});
    return hash.value();
}

} // namespace detail

template <std::same_as<void>> Result<Rig> Rig::create(RigDesc desc, const Allocator& allocator) {
    SPARKBONE_DETAIL_TRY(check_desc(desc));
    detail::RigData data;
    const std::size_t count = desc.joints.size();
    data.layout = {detail::round_up(count, detail::block_width),
                   detail::round_up(desc.morphs.size(), detail::block_width)};
    data.identity = {data.layout.floats(), allocator};
    for (std::size_t joint = 0; joint < data.layout.joint_slots; ++joint)
        detail::write_transform(data.identity.data(), joint, {});
    data.rest = data.identity;
    data.links = {count, allocator};
    data.fingerprint = static_cast<std::uint32_t>(desc.morphs.size());

    std::vector<std::size_t> depths(count);
    for (std::size_t joint = 0; joint < count; ++joint) {
        JointDesc& it = desc.joints[joint];
        it.rest.rotation = detail::stored_rotation(to_xyzw(it.rest.rotation));
        detail::write_transform(data.rest.data(), joint, it.rest);
        depths[joint] = it.parent == no_joint ? 0 : depths[it.parent] + 1;
        const detail::HierarchyLink link{static_cast<std::uint32_t>(joint),
                                         static_cast<std::uint32_t>(it.parent == no_joint ? joint : it.parent)};
        data.fingerprint = detail::combine(data.fingerprint, link.parent);
        std::size_t slot = joint;
        for (; slot % detail::hierarchy_batch > 0 && depths[data.links[slot - 1].joint] > depths[joint]; --slot)
            data.links[slot] = data.links[slot - 1];
        data.links[slot] = link;
    }
    for (std::size_t morph = 0; morph < desc.morphs.size(); ++morph)
        data.rest[data.layout.morph_offset(morph)] = desc.morphs[morph].rest;
    data.content_id = detail::content_id_of(desc);
    data.desc = std::move(desc);
    detail::measure_rest_pose(data, allocator);
    Rig rig;
    rig.data_ = detail::Shared{std::move(data)};
    return rig;
}

template <std::same_as<void>> Result<void> Rig::check_desc(const RigDesc& desc) {
    for (std::size_t joint = 0; joint < desc.joints.size(); ++joint) {
        const JointDesc& it = desc.joints[joint];
        const auto fault = [&](const auto&... parts) {
            return detail::error("joint ", joint, " '", it.name, "': ", parts...);
        };
        if (it.parent != no_joint && it.parent >= joint)
            return fault("its parent ", it.parent, " does not come before it");
        if (!detail::is_finite(it.rest)) return fault("its rest transform is not finite");
    }
    for (const MorphDesc& morph : desc.morphs) {
        if (morph.joint >= desc.joints.size())
            return detail::error("morph '", morph.name, "': joint ", morph.joint, " does not exist");
        if (!detail::is_finite(morph.rest))
            return detail::error("morph '", morph.name, "': its rest weight is not finite");
    }
    return {};
}

} // namespace sparkbone
