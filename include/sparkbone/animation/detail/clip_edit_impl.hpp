#pragma once

#include <sparkbone/animation/clip_edit.hpp>

// The workings of clip_edit.hpp, which includes this at its end.
namespace sparkbone {

namespace detail {

/// The keys from the last one at or before `start` to the first one at or after `end`.
template <std::invocable<std::size_t> TimeOf>
std::pair<std::ptrdiff_t, std::ptrdiff_t> keys_round(std::size_t count, float start, float end, TimeOf time_of) {
    std::size_t first = 0;
    while (first + 1 < count && time_of(first + 1) <= start) ++first;
    std::size_t last = minimum(first + 1, count);
    while (last < count && time_of(last - 1) < end) ++last;
    return {static_cast<std::ptrdiff_t>(first), static_cast<std::ptrdiff_t>(last)};
}

/// The difference that takes `from` to `to`, in the form that `blend_additive` adds.
inline glm::vec4 additive_factor(Channel channel, const glm::vec4& from, const glm::vec4& to) {
    if (channel == Channel::rotation) return to_xyzw(glm::conjugate(quat_from_xyzw(from)) * quat_from_xyzw(to));
    return to * glm::vec4{inverse_scale(glm::vec3{from}), 0};
}

inline void subtract(Track& track, const glm::vec4& reference) {
    if (track.channel == Channel::translation || track.channel == Channel::morph)
        map_keys(track, [](const glm::vec4& v) { return v; }, -reference);
    else map_keys(track, [&](const glm::vec4& v) { return additive_factor(track.channel, reference, v); });
}

/// A track that eases, from `start` on, into ending as it begins.
inline Track looped(const Track& track, float start, float duration) {
    std::vector<float> times = key_times({&track, 1}, duration);
    for (int part = 0; part < 16; ++part) times.push_back(mix(start, duration, static_cast<float>(part) / 16));
    sort_unique(times);
    const glm::vec4 first = spherical_value_at(track, 0);
    const glm::vec4 last = spherical_value_at(track, duration);
    Track result{track.target, track.channel};
    for (const float time : times) {
        const glm::vec4 value = spherical_value_at(track, time);
        const float share = time > start ? glm::smoothstep(start, duration, time) : 0.0f;
        if (time >= duration) result.add_key(time, first);
        else if (track.channel != Channel::rotation) result.add_key(time, value + (first - last) * share);
        else
            result.add_key(time, quat_from_xyzw(value) *
                                     share_of(quat_from_xyzw(additive_factor(track.channel, last, first)), share));
    }
    return result;
}

/// The same for a curve. Its steps stay steps.
inline ClipCurve looped(const ClipCurve& curve, float start, float duration) {
    const float gap = curve.at(0) - curve.at(duration);
    if (gap == 0) return curve;
    ClipCurve result{curve.name};
    const auto add = [&](float time, float value) {
        result.times.push_back(time);
        result.values.push_back(value + (time > start ? gap * glm::smoothstep(start, duration, time) : 0.0f));
    };
    std::size_t key = 0;
    for (int part = 0; part <= 16; ++part) {
        const float time =
            part < 16 ? minimum(start + (duration - start) * static_cast<float>(part) / 16, duration) : duration;
        for (; key < curve.times.size() && curve.times[key] <= time; ++key) add(curve.times[key], curve.values[key]);
        add(time, curve.at(time));
    }
    result.values.back() = curve.at(0);
    return result;
}

} // namespace detail

inline Result<Clip> trim(const Clip& clip, float start, float end) {
    if (!detail::is_finite(start) || !detail::is_finite(end) || start < 0 || end <= start || end > clip.duration())
        return detail::error("clip '", clip.name(), "': cannot trim its ", clip.duration(), " s to between ", start,
                             " and ", end);
    ClipDesc desc = clip.to_desc();
    const auto keep = [](auto& keys, std::pair<std::ptrdiff_t, std::ptrdiff_t> range) {
        if (keys.empty()) return;
        keys.erase(keys.begin() + range.second, keys.end());
        keys.erase(keys.begin(), keys.begin() + range.first);
    };
    for (Track& track : desc.tracks) {
        const auto range =
            detail::keys_round(track.times.size(), start, end, [&](std::size_t key) { return track.times[key]; });
        keep(track.times, range);
        for (auto* values : {&track.values, &track.in_tangents, &track.out_tangents}) keep(*values, range);
        for (float& time : track.times) time -= start;
    }
    keep(desc.root_motion, detail::keys_round(desc.root_motion.size(), start, end,
                                              [&](std::size_t key) { return desc.root_motion[key].time; }));
    for (RootKey& key : desc.root_motion) key.time -= start;
    std::erase_if(desc.events, [&](const ClipEvent& event) { return event.time < start || event.time > end; });
    for (ClipEvent& event : desc.events) event.time -= start;
    // A range that only touches an end goes, unless it never had a length.
    std::erase_if(desc.ranges, [&](const ClipRange& it) {
        return it.start < it.end ? it.end <= start || it.start >= end : it.end < start || it.start > end;
    });
    for (ClipRange& range : desc.ranges) {
        range.start = maximum(range.start, start) - start;
        range.end = minimum(range.end, end) - start;
    }
    for (ClipCurve& curve : desc.curves) {
        const auto range =
            detail::keys_round(curve.times.size(), start, end, [&](std::size_t key) { return curve.times[key]; });
        keep(curve.times, range);
        keep(curve.values, range);
        for (float& time : curve.times) time -= start;
    }
    desc.duration = end - start;
    return Clip::create(clip.rig(), std::move(desc));
}

inline Result<Clip> make_loop(const Clip& clip, float seconds) {
    if (detail::is_nan(seconds) || seconds <= 0)
        return detail::error("clip '", clip.name(), "': a loop needs a positive time to blend over, not ", seconds);
    if (clip.duration() <= 0) return clip;
    ClipDesc desc = clip.to_desc();
    for (Track& track : desc.tracks)
        if (track.times.size() > 1)
            track = detail::looped(track, maximum(desc.duration - seconds, 0.0f), desc.duration);
    for (ClipCurve& curve : desc.curves)
        curve = detail::looped(curve, maximum(desc.duration - seconds, 0.0f), desc.duration);
    return Clip::create(clip.rig(), std::move(desc));
}

inline Result<Clip> make_additive(const Clip& clip, const Pose& reference) {
    if (clip.additive()) return detail::error("clip '", clip.name(), "' is additive already");
    if (!reference.rig().matches(clip.rig()))
        return detail::error("clip '", clip.name(), "': the reference pose is of another rig");
    ClipDesc desc = clip.to_desc();
    desc.additive = true;
    desc.tracks.clear();
    const Pose rest{clip.rig()};
    const auto add = [&](std::size_t target, Channel channel) {
        desc.tracks.push_back(
            clip.track(target, channel)
                .value_or(
                    Track{target, channel, KeyMode::interpolated, {0.0f}, {detail::value_in(rest, channel, target)}}));
        detail::subtract(desc.tracks.back(), detail::value_in(reference, channel, target));
    };
    for (std::size_t joint = 0; joint < rest.size(); ++joint)
        for (const Channel channel : {Channel::translation, Channel::rotation, Channel::scale}) add(joint, channel);
    for (std::size_t morph = 0; morph < clip.rig().morph_count(); ++morph) add(morph, Channel::morph);
    return Clip::create(clip.rig(), std::move(desc));
}

inline Result<Clip> make_additive(const Clip& clip) {
    Pose first{clip.rig()};
    sample(clip, 0, first);
    return make_additive(clip, first);
}

} // namespace sparkbone
