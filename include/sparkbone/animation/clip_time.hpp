#pragma once

#include <sparkbone/animation/clip_state.hpp>

// What follows from a clock's travel through a clip: phase, root motion and events.
namespace sparkbone::detail {

/// The time of a sync mark, counting on through later and earlier loops.
inline double mark_time(const ClipData& clip, double mark) {
    const auto count = static_cast<double>(clip.sync.times.size());
    const double loops = std::floor(mark / count);
    const double index = minimum(maximum(mark - loops * count, 0.0), count - 1);
    return loops * clip.desc.duration + clip.sync.times[static_cast<std::size_t>(index)];
}

/// Both take times outside the clip as other loops of it. The duration must be positive.
inline double phase_at(const ClipData& clip, double time) {
    const double loops = std::floor(time / clip.desc.duration);
    double mark = loops * static_cast<double>(clip.sync.times.size()) - 1;
    for (const float at : clip.sync.times) mark += at <= time - loops * clip.desc.duration ? 1 : 0;
    const double start = mark_time(clip, mark);
    return (mark + (time - start) / maximum(mark_time(clip, mark + 1) - start, 1e-12) - clip.sync.origin) /
           clip.sync.per_cycle;
}

inline double time_at_phase(const ClipData& clip, double phase) {
    const double marks = phase * clip.sync.per_cycle + clip.sync.origin;
    const double mark = std::floor(marks);
    return glm::mix(mark_time(clip, mark), mark_time(clip, mark + 1), marks - mark);
}

inline double cycle_seconds(const ClipData& clip) {
    return clip.desc.duration * clip.sync.per_cycle / static_cast<double>(clip.sync.times.size());
}

inline Transform root_at(std::span<const RootKey> keys, double time) {
    if (keys.empty()) return {};
    const auto next =
        std::upper_bound(keys.begin(), keys.end(), time, [](double t, const RootKey& key) { return t < key.time; });
    const RootKey& from = next == keys.begin() ? *next : *(next - 1);
    const RootKey& to = next == keys.end() ? from : *next;
    const auto t = static_cast<float>(to.time > from.time ? (time - from.time) / (to.time - from.time) : 0.0);
    return {mix(from.translation, to.translation, t),
            from.rotation * from_rotation_vector(rotation_vector(glm::conjugate(from.rotation) * to.rotation) * t)};
}

/// The motion over a step, in the character's frame at its start. Steps multiply up to the same total however they are
/// cut.
inline Transform root_travel(const Clip& clip, const Travel& travel) {
    const std::span<const RootKey> keys = clip.root_motion();
    Transform motion = inverse(root_at(keys, travel.from));
    if (travel.wraps != 0) {
        Transform lap = root_at(keys, clip.duration()) * inverse(root_at(keys, 0));
        if (travel.wraps < 0) lap = inverse(lap);
        for (auto laps = static_cast<std::uint64_t>(minimum(std::abs(travel.wraps), 1e9)); laps > 0;
             laps /= 2, lap = lap * lap)
            if (laps % 2 == 1) motion = motion * lap;
    }
    return motion * root_at(keys, travel.to);
}

/// How often a step crosses a time: counting its end but not its start, so that no two steps share a crossing.
inline double crossings(const Travel& travel, float time) {
    const auto passed = [&](double clock) { return (travel.backwards ? clock <= time : clock >= time) ? 1 : 0; };
    return std::abs(travel.wraps) + passed(travel.to) - passed(travel.from);
}

/// Visits the crossings of up to `most_laps` loops in the order that they happen.
template <std::invocable<const ClipEvent&> Visit>
void for_each_crossing(std::span<const ClipEvent> events, const Travel& travel, std::size_t most_laps, Visit visit) {
    const double wraps = std::abs(travel.wraps);
    for (std::size_t lap = 0; lap < most_laps && static_cast<double>(lap) <= wraps; ++lap) {
        for (std::size_t i = 0; i < events.size(); ++i) {
            const ClipEvent& event = events[travel.backwards ? events.size() - 1 - i : i];
            const bool after_start =
                lap > 0 || (travel.backwards ? event.time < travel.from : event.time > travel.from);
            const bool before_end = static_cast<double>(lap) < wraps ||
                                    (travel.backwards ? event.time >= travel.to : event.time <= travel.to);
            if (after_start && before_end) visit(event);
        }
    }
}

} // namespace sparkbone::detail
