#pragma once

#include <sparkbone/animation/detail/bake.hpp>
#include <sparkbone/animation/detail/mirror_builder.hpp>
#include <sparkbone/animation/mirror.hpp>

// The workings of mirror.hpp, which includes this at its end.
namespace sparkbone {

namespace detail {

inline namespace SPARKBONE_DETAIL_ISA {

SPARKBONE_DETAIL_KERNEL void mirror_pose(const MirrorData& mirror, float* pose) {
    for (const auto& swap : mirror.swaps) std::swap(pose[swap.first], pose[swap.second]);
    const std::size_t padded = data_of(mirror.before.rig()).layout.joint_slots;
    for (std::size_t joint = 0; joint < padded; joint += lane_count) {
        const float* before = values_of(mirror.before) + PoseLayout::joint_offset(joint);
        const float* after = values_of(mirror.after) + PoseLayout::joint_offset(joint);
        float* at = pose + PoseLayout::joint_offset(joint);
        const Quats turn = load_rows<4, Floats>(before + rotation_row);
        store_rows(mul_add(rotate(turn, load_rows<3, Floats>(at + translation_row)), Floats::load(after + scale_row),
                           load_rows<3, Floats>(before + translation_row)),
                   at + translation_row);
        store_rows(multiply(multiply(turn, load_rows<4, Floats>(at + rotation_row)),
                            load_rows<4, Floats>(after + rotation_row)),
                   at + rotation_row);
        store_rows(load_rows<3, Floats>(at + scale_row) * load_rows<3, Floats>(before + scale_row), at + scale_row);
    }
}

} // namespace SPARKBONE_DETAIL_ISA

/// Gives a track to the other side. The map is linear but for an offset, so its keys keep their times and their mode.
SPARKBONE_DETAIL_ON_DEMAND
inline void mirror_track(const MirrorData& mirror, bool additive, Track& track) {
    track.target = (track.channel == Channel::morph ? mirror.other_morphs : mirror.others)[track.target];
    if (track.channel == Channel::morph) return;
    const Transform before = mirror.before.local(track.target);
    const Transform after = mirror.after.local(track.target);
    if (track.channel == Channel::translation) {
        map_keys(
            track, [&](const glm::vec4& v) { return glm::vec4{before.rotation * glm::vec3{v} * after.scale, 0}; },
            glm::vec4{additive ? glm::vec3{0} : before.translation, 0});
    } else if (track.channel == Channel::rotation) {
        // A difference turns a joint about its own axes, so its parent's do not come into it.
        const glm::quat first = additive ? glm::conjugate(after.rotation) : before.rotation;
        map_keys(track, [&](const glm::vec4& v) { return to_xyzw(first * quat_from_xyzw(v) * after.rotation); });
    } else {
        const AxisOrder axes = mirror.scale_axes[track.target];
        const glm::vec4 factor{additive ? glm::vec3{1} : before.scale, 0};
        map_keys(track, [&](const glm::vec4& v) { return glm::vec4{v[axes.x], v[axes.y], v[axes.z], 0} * factor; });
    }
}

/// Adds a key for each channel without a track whose rest value is not that of the mirrored rest pose.
SPARKBONE_DETAIL_ON_DEMAND
inline void add_mirrored_rest(const Rig& rig, const Mirror& mirror, std::vector<Track>& tracks) {
    const Pose rest{rig};
    Pose image = rest;
    mirror.apply(image);
    std::vector<std::uint8_t> driven(4 * maximum(rig.size(), rig.morph_count()));
    for (const Track& track : tracks) driven[4 * track.target + static_cast<std::size_t>(track.channel)] = 1;
    for (std::size_t slot = 0; slot < driven.size(); ++slot) {
        const auto channel = static_cast<Channel>(slot % 4);
        const std::size_t target = slot / 4;
        if (driven[slot] != 0 || target >= (channel == Channel::morph ? rig.morph_count() : rig.size())) continue;
        const glm::vec4 own = value_in(rest, channel, target);
        const glm::vec4 value = value_in(image, channel, target);
        if (!nearly_equal(own, value) && !(channel == Channel::rotation && nearly_equal(own, -value)))
            tracks.push_back({target, channel, KeyMode::interpolated, {0.0f}, {value}});
    }
}

} // namespace detail

template <std::same_as<void> OnDemand> Result<Mirror> Mirror::create(const Rig& rig, const MirrorDesc& desc) {
    const auto fault = [](const auto& why) { return detail::error("mirror: ", why); };
    if (!detail::is_finite(desc.normal)) return fault("the normal is not finite");
    if (desc.reference && !desc.reference->rig().matches(rig)) return fault("the reference pose is of another rig");
    if (desc.reference && !detail::is_finite(*desc.reference)) return fault("the reference pose is not finite");
    detail::JointPairing pairing{rig};
    for (const MirrorPair& pair : desc.pairs)
        if (const Result<void> added = pairing.add(pair.left, pair.right); !added) return fault(added.error().message);
    const Result<std::vector<std::size_t>> others = pairing.finish();
    if (!others) return fault(others.error().message);
    detail::MirrorBuilder<OnDemand> builder{rig, desc.reference ? *desc.reference : Pose{rig}, *others};
    const glm::vec3 across = builder.across();
    const glm::vec3 normal = normalize_or(desc.normal, across);
    if (normal == glm::vec3{0})
        return fault("no two joints are named as left and right and stand apart; give pairs or a normal");
    return Mirror{detail::Shared{builder.build(across != glm::vec3{0} ? across : normal, normal)}};
}

inline void Mirror::apply(Pose& pose) const {
    const bool fits = pose.rig().matches(rig());
    SPARKBONE_ASSERT(fits, "Mirror: the pose is of another rig");
    if (fits) detail::mirror_pose(internals(), detail::values_of(pose));
}

inline Transform Mirror::motion(const Transform& transform) const {
    const auto reflect = [&](const glm::vec3& v) { return v - normal() * (2 * dot(v, normal())); };
    const glm::vec3 axis = -reflect(glm::vec3{to_xyzw(transform.rotation)});
    return {reflect(transform.translation), quat_from_xyzw(glm::vec4{axis, transform.rotation.w}), transform.scale};
}

template <std::same_as<void> OnDemand> Result<Clip> mirrored(const Clip& clip, const Mirror& mirror) {
    if (!clip.rig().matches(mirror.rig()))
        return detail::error("clip '", clip.name(), "': the mirror is of another rig");
    ClipDesc desc = clip.to_desc<OnDemand>();
    desc.name = Mirror::other_name(desc.name);
    for (Track& track : desc.tracks) detail::mirror_track(detail::Access::internals(mirror), desc.additive, track);
    if (!desc.additive) detail::add_mirrored_rest<OnDemand>(clip.rig(), mirror, desc.tracks);
    for (RootKey& key : desc.root_motion) {
        const Transform place = mirror.motion({key.translation, key.rotation});
        key = {key.time, place.translation, place.rotation};
    }
    const auto change_sides = [&](auto& items) {
        for (auto& item : items) {
            item.name = Mirror::other_name(item.name);
            item.joint = mirror.other(item.joint);
        }
    };
    change_sides(desc.events);
    change_sides(desc.ranges);
    for (ClipCurve& curve : desc.curves) curve.name = Mirror::other_name(curve.name);
    return Clip::create<OnDemand>(clip.rig(), std::move(desc));
}

} // namespace sparkbone
