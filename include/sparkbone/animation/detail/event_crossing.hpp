#pragma once

#include <sparkbone/animation/detail/stepping.hpp>

// Which of a clip's events the step that is planned fires.
namespace sparkbone::detail {

/// How often a step crosses a time: counting its end but not its start, so that no two steps share a crossing.
inline double crossings(const Travel& travel, float time) {
    const auto passed = [&](double clock) { return (travel.backwards() ? clock <= time : clock >= time) ? 1 : 0; };
    return std::abs(travel.wraps) + passed(travel.to) - passed(travel.from);
}

/// Visits the crossings of up to `most_laps` loops in the order that they happen.
template <std::invocable<const ClipEvent&> Visit>
void for_each_crossing(std::span<const ClipEvent> events, const Travel& travel, std::size_t most_laps, Visit visit) {
    const double wraps = std::abs(travel.wraps);
    for (std::size_t lap = 0; lap < most_laps && static_cast<double>(lap) <= wraps; ++lap) {
        for (std::size_t i = 0; i < events.size(); ++i) {
            const ClipEvent& event = events[travel.backwards() ? events.size() - 1 - i : i];
            const bool after_start =
                lap > 0 || (travel.backwards() ? event.time < travel.from : event.time > travel.from);
            const bool before_end = static_cast<double>(lap) < wraps ||
                                    (travel.backwards() ? event.time >= travel.to : event.time <= travel.to);
            if (after_start && before_end) visit(event);
        }
    }
}

/// Seconds of its clip that a state goes through in each second of a planned step, until it ends.
inline double planned_pace(const ClipState& state, float dt) {
    const PlannedStep& step = clock_of(state).step;
    return step.travel.seconds(state.duration()) / maximum(minimum(step.left, dt), 1e-20f);
}

/// Seconds into a planned step at which a state last crosses an event.
inline double moment_of(const ClipState& state, const ClipEvent& event, float dt) {
    const PlannedStep& step = clock_of(state).step;
    const double since = step.travel.backwards() ? event.time - step.travel.to : step.travel.to - event.time;
    return minimum(step.left, dt) -
           (since < 0 ? since + state.duration() : since) / maximum(std::abs(planned_pace(state, dt)), 1e-20);
}

/// The part of its clip that a state fires events from.
inline Travel heard_travel(const ClipState& state, float dt) {
    const Clock& clock = clock_of(state);
    Travel travel = clock.step.travel;
    // The margin keeps an event that lies at the exit time itself.
    if (const double heard = clock.cut_in + 1e-5; heard < minimum(clock.step.left, dt))
        travel =
            travel_between(travel.from, travel.from + planned_pace(state, dt) * heard, state.duration(), state.loop);
    if (!clock.started_late) return travel;
    travel.from = clock.started_at;
    travel.wraps += travel_to(state, clock.started_at + (state.speed < 0 ? -clock.played : clock.played)).wraps;
    return travel;
}

/// The events that a travel may touch, so that a step through a long clip does not look at them all.
inline std::span<const ClipEvent> events_near(std::span<const ClipEvent> events, const Travel& travel) {
    if (travel.wraps != 0) return events;
    const auto first = std::partition_point(events.begin(), events.end(), [&](const ClipEvent& event) {
        return event.time < minimum(travel.from, travel.to);
    });
    auto last = first;
    while (last != events.end() && last->time <= maximum(travel.from, travel.to)) ++last;
    return {first, last};
}

/// Whether a state has faded out by the time of an event, or a more influential clip of its layer will fire, or is
/// firing, one of that name.
inline bool overruled(std::span<const ClipState> states, const ClipState& state, const ClipEvent& event, float dt) {
    const double moment = maximum(moment_of(state, event, dt), 0.0);
    const auto influence_then = [&](const ClipState& it) {
        return it.enabled ? usable_weight(it) * fade_curve(it).at(moment) : 0.0;
    };
    const Clock& clock = clock_of(state);
    if (clock.fade + clock.fade_rate * moment < -1e-4 && std::abs(clock.step.travel.wraps) <= 1) return true;
    for (const ClipState& rival : states) {
        // Clips in step are all judged at one moment, so that exactly one of them fires.
        const bool in_step = keeps_phase(state) && in_step_with(state, rival);
        const double lead = in_step ? planned_influence(rival) - planned_influence(state)
                                    : influence_then(rival) - influence_then(state);
        if (rival.layer != state.layer || lead < 0 || (lead == 0 && &rival >= &state)) continue;
        const bool speaks_for_both = rival.loop || in_step;
        const double from = heard_travel(rival, dt).from;
        for (const ClipEvent& other : rival.clip().events()) {
            const bool ahead = rival.speed < 0 ? other.time < from : other.time > from;
            if ((speaks_for_both || ahead || (clock_of(rival).fresh && other.time == from)) && other.name == event.name)
                return true;
        }
    }
    return false;
}

} // namespace sparkbone::detail
