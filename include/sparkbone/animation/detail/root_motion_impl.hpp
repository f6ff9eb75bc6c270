#pragma once

#include <sparkbone/animation/root_motion.hpp>

// The workings of root_motion.hpp, which includes this at its end.
namespace sparkbone {

namespace detail {

inline std::size_t first_moving_joint(const ClipDesc& desc) {
    for (const Channel channel : {Channel::translation, Channel::rotation})
        for (const Track& track : desc.tracks)
            if (track.channel == channel && track.times.size() > 1) return track.target;
    return no_joint;
}

/// How far a body has turned about `up` at each of its rotations since the first. Upside down, a body has no heading
/// to read, so while it is tilted far its turning is added up step by step, and made to meet the next true reading.
inline std::vector<float> headings(std::span<const glm::quat> rotations, const glm::vec3& up) {
    std::vector<float> angles(rotations.size());
    std::size_t last_read = 0;
    for (std::size_t i = 1; i < rotations.size(); ++i) {
        angles[i] = angles[i - 1] + dot(rotation_vector(rotations[i] * glm::conjugate(rotations[i - 1])), up);
        const glm::quat turned = rotations[i] * glm::conjugate(rotations[0]);
        if (dot(turned * up, up) < 0.5f) continue;
        const float read = 2 * std::atan2(dot(glm::vec3{to_xyzw(turned)}, up), turned.w);
        const float missed = std::remainder(read - angles[i], two_pi);
        for (std::size_t k = last_read + 1; k <= i; ++k)
            angles[k] += missed * static_cast<float>(k - last_read) / static_cast<float>(i - last_read);
        last_read = i;
    }
    return angles;
}

} // namespace detail

inline Result<Clip> extract_root_motion(const Clip& clip, const RootMotionOptions& options) {
    const auto fault = [&](const char* why) { return detail::error("clip '", clip.name(), "': ", why); };
    ClipDesc desc = clip.to_desc();
    const std::size_t joint = options.joint != no_joint ? options.joint : detail::first_moving_joint(desc);
    const glm::vec3 up = normalize_or(options.up, glm::vec3{0});
    if (joint >= clip.rig().size())
        return fault(options.joint != no_joint ? "the root motion joint does not exist"
                                               : "no joint moves, so it has no root motion");
    if (up == glm::vec3{0}) return fault("root motion needs an up direction");
    if (!desc.root_motion.empty()) return fault("it has root motion already");

    std::vector<Track> carrying;
    for (const Track& track : desc.tracks)
        if (track.channel != Channel::morph && clip.rig().is_under(joint, track.target)) carrying.push_back(track);
    const std::vector<float> times = detail::key_times(carrying, desc.duration);
    Pose probe{clip.rig()};
    sample(clip, 0, probe);
    const glm::vec3 start_height = up * dot(model_position(probe, joint), up);
    std::vector<glm::quat> rotations(times.size(), detail::no_rotation());
    for (std::size_t i = 0; options.turning && i < times.size(); ++i) {
        sample(clip, times[i], probe, Spherical{});
        rotations[i] = model_rotation(probe, joint);
    }
    const std::vector<float> headings = detail::headings(rotations, up);
    std::erase_if(desc.tracks, [&](const Track& it) {
        return it.target == joint && (it.channel == Channel::translation || it.channel == Channel::rotation);
    });
    desc.tracks.push_back({joint, Channel::translation});
    desc.tracks.push_back({joint, Channel::rotation});
    detail::bake(clip.rig(), times, std::span{desc.tracks}.last(2), [&](float time, Pose& pose) {
        sample(clip, time, pose, Spherical{});
        const glm::vec3 position = model_position(pose, joint);
        const RootKey key{time, options.vertical ? position - start_height : detail::without(position, up),
                          glm::angleAxis(headings[desc.root_motion.size()], up)};
        translate_in_model(pose, joint, -key.translation);
        rotate_in_model(pose, joint, glm::conjugate(key.rotation));
        desc.root_motion.push_back(key);
    });
    return Clip::create(clip.rig(), std::move(desc));
}

} // namespace sparkbone
