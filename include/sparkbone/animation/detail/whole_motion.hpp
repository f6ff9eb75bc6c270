#pragma once

#include <sparkbone/animation/detail/root_travel.hpp>
#include <sparkbone/animation/detail/stepping.hpp>

// Root motion while a one-shot with `whole_root_motion` plays. It counts by its weight alone, and the other clips share
// what that leaves, so that a roll out of a run does not go at the speed of both.
namespace sparkbone::detail {

inline bool moves_whole(const ClipState& state) { return state.whole_root_motion && !state.loop && can_move(state); }

/// Seconds until a fade that is now at `fade` removes its clip.
inline float seconds_to_go(const Clock& clock, float fade) {
    return clock.leaving && clock.fade_rate < 0 ? fade / -clock.fade_rate : endless;
}

/// Seconds from the start of the planned step for which a clip counts whole.
inline float whole_for(const ClipState& state) {
    const Clock& clock = clock_of(state);
    return moves_whole(state) ? minimum(clock.step.left, seconds_to_go(clock, clock.fade)) : 0.0f;
}

/// Adds the planned step's motion times `sign`, with the clips that count whole at the moment `when`.
inline void add_with_whole(std::span<const ClipState> states, float when, float sign, Twist& motion) {
    float uncovered = 1;
    for_each_layer<LayerOrder::downward>(states, [&](int layer) {
        float whole = 0;
        float whole_faded = 0;
        float others = 0;
        for (const ClipState& state : states) {
            if (state.layer != layer || !can_move(state)) continue;
            const bool is_whole = whole_for(state) > when;
            (is_whole ? whole_faded : others) += usable_weight(state) * clock_of(state).step.mean_fade;
            if (is_whole) whole += usable_weight(state);
        }
        // One that fades into another does not share with it, as two that play side by side do.
        const float whole_scale = 1 / maximum(whole_faded, 1.0f);
        const float room = maximum(1 - whole, 0.0f);
        const float others_scale = others > room ? room / others : 1.0f;
        for (const ClipState& state : states) {
            if (state.layer != layer || !can_move(state) || state.clip().root_motion().empty()) continue;
            const PlannedStep& step = clock_of(state).step;
            const float share = whole_for(state) > when ? whole_scale : others_scale * step.moving_fade;
            motion.add(data_of(state.clip()), step.travel, sign * uncovered * usable_weight(state) * share);
        }
        uncovered *= maximum(room - others, 0.0f);
    });
}

/// Adds the motion of the planned step of `dt`, cut into parts wherever a clip stops counting whole.
SPARKBONE_DETAIL_OUT_OF_LINE inline void add_whole_motion(std::span<ClipState> states, float dt, Twist& motion) {
    for (float from = 0; from < dt;) {
        float to = dt;
        for (const ClipState& state : states)
            if (whole_for(state) > from) to = minimum(to, whole_for(state));
        const float middle = (from + to) / 2;
        if (from > 0) {
            plan_step(states, from);
            add_with_whole(states, middle, -1, motion);
        }
        if (from > 0 || to < dt) plan_step(states, to);
        add_with_whole(states, middle, 1, motion);
        if (to < dt) plan_step(states, dt);
        from = to;
    }
}

/// A clip is told, `late` seconds after the fact, to fade out. If that cuts it short, its motion fades too.
inline void judge_interruption(ClipState& state, float seconds, float late) {
    Clock& clock = clock_of(state);
    if (!state.whole_root_motion || std::exchange(clock.finishing, false)) return;
    const float had_left = seconds_left(state, own_pace(state)) + maximum(late - clock.ended_for, 0.0f);
    state.whole_root_motion = had_left <= seconds + 1e-4f;
}

} // namespace sparkbone::detail
