#pragma once

#include <sparkbone/animation/sample.hpp>

// Turning poses back into tracks, for the tools that rebuild a clip.
namespace sparkbone::detail {

inline void sort_unique(std::vector<float>& times) {
    std::sort(times.begin(), times.end());
    times.erase(std::unique(times.begin(), times.end()), times.end());
}

/// Times between which straight lines follow a clip closely: every key, just before each step, and along each cubic.
inline std::vector<float> key_times(const ClipDesc& desc) {
    std::vector<float> times{0, desc.duration};
    const Track* previous = nullptr;
    for (const Track& track : desc.tracks) {
        if (track.times.size() < 2 ||
            (previous != nullptr && previous->mode == track.mode && previous->times == track.times))
            continue;
        previous = &track;
        for (std::size_t key = 0; key < track.times.size(); ++key) {
            const float time = track.times[key];
            const float before = track.times[key > 0 ? key - 1 : 0];
            times.push_back(time);
            if (key > 0 && (track.mode == KeyMode::step || before == time))
                times.push_back(time - maximum(1e-5f, std::abs(time) * 1e-6f));
            for (int part = 1; track.mode == KeyMode::cubic && part < 8; ++part)
                times.push_back(mix(before, time, static_cast<float>(part) / 8));
        }
    }
    for (float& time : times) time = clamp(time, 0.0f, desc.duration);
    sort_unique(times);
    return times;
}

inline glm::vec4 value_in(const Pose& pose, Channel channel, std::size_t target) {
    return read_value(values_of(pose) + pose_offset(data_of(pose.rig()).layout, channel, target), channel);
}

/// Replaces the keys of `tracks` with what `make_pose(time, pose)` gives at each time.
template <std::invocable<float, Pose&> MakePose>
void bake(const Rig& rig, std::span<const float> times, std::span<Track> tracks, MakePose make_pose) {
    for (Track& track : tracks) track = {track.target, track.channel};
    Pose pose{rig};
    for (const float time : times) {
        make_pose(time, pose);
        for (Track& track : tracks) track.add_key(time, value_in(pose, track.channel, track.target));
    }
}

/// Applies a linear map to a track's values and tangents, and then adds `offset` to its values.
template <std::invocable<const glm::vec4&> Map>
void map_keys(Track& track, Map map, const glm::vec4& offset = glm::vec4{0}) {
    for (glm::vec4& value : track.values) value = map(value) + offset;
    for (glm::vec4& tangent : track.in_tangents) tangent = map(tangent);
    for (glm::vec4& tangent : track.out_tangents) tangent = map(tangent);
}

/// The same travel in a model space that has been turned and scaled.
inline void rebase(std::span<RootKey> root_motion, const glm::quat& turn, float scale) {
    for (RootKey& key : root_motion)
        key = {key.time, turn * key.translation * scale, turn * key.rotation * glm::conjugate(turn)};
}

} // namespace sparkbone::detail
