#pragma once

#include <sparkbone/animation/sample.hpp>

// Turning poses back into tracks, for the tools that rebuild a clip.
namespace sparkbone::detail {

inline void sort_unique(std::vector<float>& times) {
    std::sort(times.begin(), times.end());
    times.erase(std::unique(times.begin(), times.end()), times.end());
}

/// Adds the times between which straight lines follow a track closely: every key, just before each step, and along
/// each cubic.
inline void add_key_times(const Track& track, std::vector<float>& times) {
    for (std::size_t key = 0; track.times.size() > 1 && key < track.times.size(); ++key) {
        const float time = track.times[key];
        const float before = track.times[key > 0 ? key - 1 : 0];
        times.push_back(time);
        if (key > 0 && (track.mode == KeyMode::step || before == time))
            times.push_back(time - maximum(1e-5f, std::abs(time) * 1e-6f));
        for (int part = 1; track.mode == KeyMode::cubic && part < 8; ++part)
            times.push_back(mix(before, time, static_cast<float>(part) / 8));
    }
}

/// Those times for several tracks, in order and with both ends of the clip. Tracks that each have times of their own
/// would multiply them, so beyond several times the longest track's and 240 a second, they are thinned.
inline std::vector<float> key_times(std::span<const Track> tracks, float duration) {
    std::vector<float> times{0, duration};
    const Track* previous = nullptr;
    std::size_t longest = 0;
    for (const Track& track : tracks) {
        if (track.times.size() < 2 ||
            (previous != nullptr && previous->mode == track.mode && previous->times == track.times))
            continue;
        previous = &track;
        const std::size_t before = times.size();
        add_key_times(track, times);
        longest = maximum(longest, times.size() - before);
    }
    for (float& time : times) time = clamp(time, 0.0f, duration);
    sort_unique(times);
    const float most = maximum(4 * static_cast<float>(longest + 2), 240 * duration);
    if (static_cast<float>(times.size()) <= most) return times;
    std::vector<float> thinned{0};
    for (const float time : times)
        if (time >= thinned.back() + duration / most || time == duration) thinned.push_back(time);
    return thinned;
}

/// A track's value at a time, as sampling under `Linear` gives it but for a rotation's length.
inline glm::vec4 value_at(const Track& track, const KeySpan& span) {
    const glm::vec4& from = track.values[span.from];
    const glm::vec4& to = track.values[span.to];
    if (track.mode == KeyMode::step) return from;
    if (track.mode == KeyMode::interpolated) return from + (to - from) * span.alpha;
    const float interval = span.time_of(span.to) - span.time_of(span.from);
    return hermite(from, track.out_tangents[span.from] * interval, to, track.in_tangents[span.to] * interval,
                   span.alpha);
}

/// The same under `Spherical`.
inline glm::vec4 spherical_value_at(const Track& track, float time) {
    const Timeline line = timeline_over(track.times);
    const KeySpan span = locate(line, track.times.data(), time);
    if (track.channel != Channel::rotation) return value_at(track, span);
    if (track.mode != KeyMode::interpolated) return to_xyzw(unit_or_identity(value_at(track, span)));
    const glm::quat from = quat_from_xyzw(track.values[span.from]);
    return to_xyzw(from * share_of(glm::conjugate(from) * quat_from_xyzw(track.values[span.to]), span.alpha));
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
