#pragma once

#include <sparkbone/animation/detail/playing.hpp>

// How synced clips keep in step: each turns its time into a phase that all of them share.
namespace sparkbone::detail {

/// The phase of a loop. Both take times outside the clip as other loops of it. The duration must be positive.
inline double phase_at(const ClipData& clip, double time) {
    const SyncMarks& sync = clip.sync;
    const double duration = clip.duration;
    const double loops = time >= 0 && time < duration ? 0.0 : std::floor(time / duration);
    const double within = time - loops * duration;
    const auto marks = sync.times.begin() + 1;
    const auto passed = static_cast<std::size_t>(std::upper_bound(marks, sync.times.end() - 1, within) - marks);
    const double onward = (within - sync.times[passed]) / maximum(sync.times[passed + 1] - sync.times[passed], 1e-12);
    return (loops * sync.count + static_cast<int>(passed) - 1 + onward - sync.origin) * sync.cycles_per_mark;
}

inline double time_at_phase(const ClipData& clip, double phase) {
    const SyncMarks& sync = clip.sync;
    const double marks = phase * sync.marks_per_cycle + sync.origin;
    const double loops = marks >= 0 && marks < sync.count ? 0.0 : std::floor(marks / sync.count);
    const double within = marks - loops * sync.count;
    const auto mark = static_cast<int>(minimum(maximum(within, 0.0), sync.count - 1));
    const double* times = sync.times.data() + mark + 1;
    return loops * clip.duration + glm::mix(times[0], times[1], within - mark);
}

/// The phase of a one-shot, which is 0 at its start and 1 at its end, with its marks evenly spread between.
class OneShotPhase {
public:
    explicit OneShotPhase(const ClipData& clip) : duration_(clip.duration) {
        const std::vector<double>& times = clip.sync.times;
        const double* const end = times.data() + times.size();
        const double* const first = std::upper_bound(times.data(), end, 0.0);
        marks_ = {first, std::lower_bound(first, end, duration_)};
    }

    [[nodiscard]] double at(double time) const {
        const auto passed =
            static_cast<std::size_t>(std::upper_bound(marks_.begin(), marks_.end(), time) - marks_.begin());
        return (static_cast<double>(passed) + (time - knot(passed)) / (knot(passed + 1) - knot(passed))) / parts();
    }
    [[nodiscard]] double time_at(double phase) const {
        const double along = minimum(maximum(phase, 0.0), 1.0) * parts();
        const auto passed = static_cast<std::size_t>(along);
        return knot(passed) + (knot(passed + 1) - knot(passed)) * (along - static_cast<double>(passed));
    }

private:
    [[nodiscard]] double parts() const { return static_cast<double>(marks_.size() + 1); }
    [[nodiscard]] double knot(std::size_t i) const {
        return i == 0 ? 0.0 : (i > marks_.size() ? duration_ : marks_[i - 1]);
    }

    std::span<const double> marks_;
    double duration_;
};

/// A layer's loops are group 0, and stay in it through their last cycle when `loop` is switched off.
inline std::uint32_t group_of(const ClipState& state) { return state.loop ? 0 : clock_of(state).group; }

inline bool keeps_phase(const ClipState& state) {
    return state.sync && state.enabled && state.duration() > 0 && (group_of(state) != 0 || !state.has_ended());
}

inline bool in_step_with(const ClipState& member, const ClipState& other) {
    return other.layer == member.layer && keeps_phase(other) && group_of(other) == group_of(member);
}

inline double phase_at(const ClipState& state, double time) {
    return group_of(state) == 0 ? phase_at(data_of(state.clip()), time) : OneShotPhase{data_of(state.clip())}.at(time);
}

inline double time_at_phase(const ClipState& state, double phase) {
    return group_of(state) == 0 ? time_at_phase(data_of(state.clip()), phase)
                                : OneShotPhase{data_of(state.clip())}.time_at(phase);
}

inline double cycle_seconds(const ClipState& state) {
    return group_of(state) == 0 ? data_of(state.clip()).sync.cycle_seconds : state.duration();
}

/// The most influential of the clips that `member` is in step with, or null.
inline const ClipState* leader_of(std::span<const ClipState> states, const ClipState& member) {
    const ClipState* leader = nullptr;
    for (const ClipState& state : states)
        if (in_step_with(member, state) && (leader == nullptr || planned_influence(state) > planned_influence(*leader)))
            leader = &state;
    return leader;
}

/// A group's cycle takes the weighted mean of its clips' cycle times. Negative when going backwards.
inline double cycles_per_second(std::span<const ClipState> states, const ClipState& leader) {
    double total = 0;
    double period = 0;
    for (const ClipState& state : states) {
        if (!in_step_with(leader, state)) continue;
        const double share =
            maximum(usable_weight(state) * clock_of(state).step.mean_fade, &state == &leader ? 1e-20f : 0.0f);
        total += share;
        period += share * cycle_seconds(state) / maximum(non_negative(std::abs(state.speed)), 1e-20f);
    }
    return (leader.speed < 0 ? -total : total) / period;
}

/// Where a follower goes while its leader goes between two phases. One that was out of step joins without travelling.
inline Travel follow(const ClipState& state, double from_phase, double to_phase) {
    const double ahead = phase_at(state, clock_of(state).time) - from_phase;
    const double cycles = group_of(state) == 0 ? std::floor(ahead + 0.5) : 0.0;
    Travel travel = travel_to(state, time_at_phase(state, to_phase + cycles));
    if (std::abs(ahead - cycles) > 1e-6) {
        const Travel jump = travel_to(state, time_at_phase(state, from_phase + cycles));
        travel.from = jump.to;
        travel.wraps -= jump.wraps;
    }
    return travel;
}

} // namespace sparkbone::detail
