#pragma once

#include <sparkbone/animation/detail/fade_curve.hpp>
#include <sparkbone/animation/detail/phase.hpp>

// Plans a step of a character's clocks and fades, and takes it.
namespace sparkbone::detail {

inline double own_pace(const ClipState& state) { return state.enabled ? finite_or_zero(state.speed) : 0.0f; }

/// Seconds of its clip that a state goes through in a second, by the weights of the step that is planned.
inline double pace_of(std::span<const ClipState> states, const ClipState& state) {
    return keeps_phase(state) ? cycles_per_second(states, *leader_of(states, state)) * cycle_seconds(state)
                              : own_pace(state);
}

/// Seconds until a clip ends at a pace.
inline float seconds_left(const ClipState& state, double pace) {
    if (state.loop || std::abs(pace) < 1e-15) return endless;
    const double time = clock_of(state).time;
    return static_cast<float>(minimum((pace < 0 ? -time : state.duration() - time) / pace, double{endless}));
}

inline bool closes_itself(const ClipState& state) { return !state.loop && non_negative(state.fade_out) > 0; }

/// Its fade over the step that is planned.
inline FadeCurve fade_curve(const ClipState& state) {
    const Clock& clock = clock_of(state);
    if (!closes_itself(state)) return {clock.fade, clock.fade_rate};
    return {clock.fade, clock.fade_rate, double{clock.step.left} / state.fade_out, -1.0 / state.fade_out};
}

inline void plan_fade(Clock& clock, const FadeCurve& curve, float dt) {
    clock.step.fade = static_cast<float>(minimum(curve.at(dt), curve.start + maximum(curve.rate, 0.0) * dt));
    clock.step.mean_fade = clock.step.moving_fade = curve.mean(dt);
}

/// Plans that no time passes.
inline void plan_standstill(std::span<ClipState> states) {
    for (ClipState& state : states) {
        Clock& clock = clock_of(state);
        clock.step.travel.from = clock.step.travel.to = clock.time;
        clock.step.travel.wraps = 0;
        clock.step.fade = clock.fade;
        clock.step.mean_fade = state.fade();
    }
}

inline void plan_in_step(std::span<ClipState> states, const ClipState& leader, float dt) {
    const double rate = cycles_per_second(states, leader);
    const double time = clock_of(leader).time;
    const double target = time + rate * cycle_seconds(leader) * dt;
    const double from_phase = phase_at(leader, time);
    const double to_phase = phase_at(leader, target);
    for (ClipState& state : states) {
        if (!in_step_with(leader, state)) continue;
        PlannedStep& step = clock_of(state).step;
        step.travel = &state == &leader ? travel_to(state, target) : follow(state, from_phase, to_phase);
        const ClipState& ending = group_of(state) != 0 ? leader : state;
        step.left = seconds_left(ending, rate * cycle_seconds(ending));
    }
}

/// Mends the fade of a one-shot that is near its end.
SPARKBONE_DETAIL_OUT_OF_LINE inline void plan_ending(ClipState& state, float dt) {
    Clock& clock = clock_of(state);
    const FadeCurve curve = fade_curve(state);
    plan_fade(clock, curve, dt);
    clock.step.moving_fade = curve.mean(minimum(clock.step.left, dt));
}

SPARKBONE_DETAIL_KERNEL void plan_step(std::span<ClipState> states, float dt) {
    bool any_synced = false;
    bool any_once = false;
    for (ClipState& state : states) {
        Clock& clock = clock_of(state);
        clock.step.fade = clock.fade;
        clock.step.mean_fade = clock.step.moving_fade = state.fade();
        if (state.enabled && (clock.fade_rate < 0 || (clock.fade_rate > 0 && clock.fade < 1)))
            plan_fade(clock, {clock.fade, clock.fade_rate}, dt);
        any_once |= !state.loop;
        any_synced |= keeps_phase(state);
        if (keeps_phase(state)) continue;
        clock.step.travel = travel_to(state, clock.time + own_pace(state) * dt);
        clock.step.left = seconds_left(state, own_pace(state));
    }
    for (std::size_t i = 0; any_synced && i < states.size(); ++i) {
        const auto same_group = [&](const ClipState& other) { return in_step_with(states[i], other); };
        if (keeps_phase(states[i]) && std::none_of(states.data(), states.data() + i, same_group))
            plan_in_step(states, *leader_of(states.subspan(i), states[i]), dt);
    }
    for (ClipState& state : states.first(any_once ? states.size() : 0))
        if (clock_of(state).step.left < dt + non_negative(state.fade_out) && !state.loop) plan_ending(state, dt);
}

/// Takes the step that is planned. Returns whether the clip has gone for good.
inline bool take_step(ClipState& state, float dt) {
    Clock& clock = clock_of(state);
    clock.played += std::abs(clock.step.travel.seconds(clock.duration));
    clock.time = clock.step.travel.to;
    clock.fade = clock.step.fade;
    clock.fresh = clock.fresh && !state.enabled;
    clock.started_late = false;
    clock.cut_in = endless;
    if (!state.loop) {
        clock.ended_for = clock.step.left <= dt ? clock.ended_for + dt - clock.step.left : 0.0f;
        if (closes_itself(state) && clock.step.left < endless && state.has_ended()) return true;
        // If it is rewound, it comes back as fast as it went.
        if (closes_itself(state) && clock.fade_rate == 0) clock.fade_rate = 1 / maximum(state.fade_out, 1e-9f);
    }
    return clock.leaving && (clock.fade <= 0 || !state.enabled);
}

} // namespace sparkbone::detail
