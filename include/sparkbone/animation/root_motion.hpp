#pragma once

#include <sparkbone/animation/bake.hpp>
#include <sparkbone/animation/model_space.hpp>

namespace sparkbone {

struct RootMotionOptions {
    glm::vec3 up{0, 1, 0}; ///< In model space.
    std::size_t joint =
        no_joint;          ///< By default the first joint whose translation changes, or else whose rotation does.
    bool turning = true;   ///< Also takes out rotation about `up`.
    bool vertical = false; ///< Also takes out movement along `up`.
};

namespace detail {

inline std::size_t first_moving_joint(const ClipDesc& desc) {
    for (const Channel channel : {Channel::translation, Channel::rotation})
        for (const Track& track : desc.tracks)
            if (track.channel == channel && track.times.size() > 1) return track.target;
    return no_joint;
}

} // namespace detail

/// A clip that plays in place, with the joint above the model's origin, and reports its travel through
/// `Playback::root_motion`.
inline Result<Clip> extract_root_motion(const Clip& clip, const RootMotionOptions& options = {}) {
    const auto fault = [&](const char* why) { return detail::error("clip '", clip.name(), "': ", why); };
    ClipDesc desc = clip.to_desc();
    const std::size_t joint = options.joint != no_joint ? options.joint : detail::first_moving_joint(desc);
    const glm::vec3 up = normalize_or(options.up, glm::vec3{0});
    if (joint >= clip.rig().size())
        return fault(options.joint != no_joint ? "the root motion joint does not exist"
                                               : "no joint moves, so it has no root motion");
    if (up == glm::vec3{0}) return fault("root motion needs an up direction");
    if (!desc.root_motion.empty()) return fault("it has root motion already");

    Pose first{clip.rig()};
    sample(clip, 0, first);
    const glm::quat undo_start = glm::conjugate(model_rotation(first, joint));
    const glm::vec3 start_height = up * dot(model_position(first, joint), up);
    const std::vector<float> times = detail::key_times(desc);
    std::erase_if(desc.tracks, [&](const Track& it) {
        return it.target == joint && (it.channel == Channel::translation || it.channel == Channel::rotation);
    });
    desc.tracks.push_back({joint, Channel::translation});
    desc.tracks.push_back({joint, Channel::rotation});
    detail::bake(clip.rig(), times, std::span{desc.tracks}.last(2), [&](float time, Pose& pose) {
        sample(clip, time, pose, Spherical{});
        const glm::vec3 position = model_position(pose, joint);
        const glm::vec4 turned = to_xyzw(model_rotation(pose, joint) * undo_start);
        RootKey key{time, options.vertical ? position - start_height : detail::without(position, up)};
        if (options.turning) key.rotation = detail::unit_or_identity({up * dot(glm::vec3{turned}, up), turned.w});
        translate_in_model(pose, joint, -key.translation);
        rotate_in_model(pose, joint, glm::conjugate(key.rotation));
        desc.root_motion.push_back(key);
    });
    return Clip::create(clip.rig(), std::move(desc));
}

/// Gives a clip that plays in place a steady root motion, in model units per second, as from `ground_velocity`.
inline Result<Clip> with_root_motion(const Clip& clip, const glm::vec3& velocity) {
    ClipDesc desc = clip.to_desc();
    desc.root_motion = {{0}, {desc.duration, velocity * desc.duration}};
    return Clip::create(clip.rig(), std::move(desc));
}

} // namespace sparkbone
