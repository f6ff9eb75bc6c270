// Plain scalar GLM, written from the glTF specification, that the SIMD kernels are tested and timed against.
#pragma once

#include <sparkbone/animation/track.hpp>

#include <glm/gtc/matrix_transform.hpp>

namespace sb = sparkbone;

namespace reference {

inline glm::vec4 sample(const sb::Track& track, float time, bool spherical) {
    const bool rotation = track.channel == sb::Channel::rotation;
    const auto finish = [&](const glm::vec4& value) { return rotation ? glm::normalize(value) : value; };
    const auto next =
        static_cast<std::size_t>(std::upper_bound(track.times.begin(), track.times.end(), time) - track.times.begin());
    if (next == 0) return finish(track.values.front());
    const glm::vec4 a = track.values[next - 1];
    if (next == track.times.size() || track.mode == sb::KeyMode::step) return finish(a);
    const glm::vec4 b = track.values[next];
    const float span = track.times[next] - track.times[next - 1];
    const float t = (time - track.times[next - 1]) / span;
    if (track.mode == sb::KeyMode::cubic)
        return finish((2 * t * t * t - 3 * t * t + 1) * a +
                      span * (t * t * t - 2 * t * t + t) * track.out_tangents[next - 1] +
                      (-2 * t * t * t + 3 * t * t) * b + span * (t * t * t - t * t) * track.in_tangents[next]);
    if (rotation && spherical) return finish(sb::to_xyzw(glm::slerp(sb::quat_from_xyzw(a), sb::quat_from_xyzw(b), t)));
    return finish(glm::mix(a, rotation && glm::dot(a, b) < 0 ? -b : b, t));
}

using Locals = std::vector<sb::Transform>;

inline void sample(const sb::Rig& rig, const sb::ClipDesc& clip, float time, Locals& out, bool spherical = false) {
    out.resize(rig.size());
    for (std::size_t joint = 0; joint < rig.size(); ++joint) out[joint] = rig.rest(joint);
    for (const sb::Track& track : clip.tracks) {
        const glm::vec4 value = track.times.size() == 1 ? track.values[0] : sample(track, time, spherical);
        if (track.channel == sb::Channel::translation) out[track.target].translation = glm::vec3{value};
        if (track.channel == sb::Channel::rotation) out[track.target].rotation = sb::quat_from_xyzw(value);
        if (track.channel == sb::Channel::scale) out[track.target].scale = glm::vec3{value};
    }
}

inline sb::Transform blend(const sb::Transform& a, const sb::Transform& b, float t) {
    const glm::quat near_b = glm::dot(a.rotation, b.rotation) < 0 ? -b.rotation : b.rotation;
    return {glm::mix(a.translation, b.translation, t), glm::normalize(a.rotation * (1 - t) + near_b * t),
            glm::mix(a.scale, b.scale, t)};
}

inline void to_model(const sb::Rig& rig, const Locals& locals, std::vector<glm::mat4>& out) {
    out.resize(rig.size());
    for (std::size_t joint = 0; joint < rig.size(); ++joint) {
        const sb::Transform& it = locals[joint];
        glm::mat4 local = glm::scale(glm::mat4_cast(it.rotation), it.scale);
        local[3] = glm::vec4{it.translation, 1};
        out[joint] = rig.parent(joint) == sb::no_joint ? local : out[rig.parent(joint)] * local;
    }
}

} // namespace reference
