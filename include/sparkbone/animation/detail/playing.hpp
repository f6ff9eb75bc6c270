#pragma once

#include <sparkbone/animation/clip_state.hpp>

// The ways into a character's list of playing clips that all parts of a step share.
namespace sparkbone::detail {

inline Clock& clock_of(ClipState& state) { return Access::internals(state); }
inline const Clock& clock_of(const ClipState& state) { return Access::internals(state); }

inline float usable_weight(const ClipState& state) { return usable_weight(state.weight); }

inline Travel travel_to(const ClipState& state, double target) {
    return travel_between(clock_of(state).time, target, state.duration(), state.loop);
}

/// Its influence at the end of the step that is planned.
inline float planned_influence(const ClipState& state) {
    return state.enabled ? usable_weight(state) * maximum(clock_of(state).step.fade, 0.0f) : 0.0f;
}

enum class LayerOrder : std::int8_t { upward = 1, downward = -1 };

/// Calls `visit(layer)` for each layer in use.
template <LayerOrder Order, std::invocable<int> Visit>
void for_each_layer(std::span<const ClipState> states, Visit visit) {
    constexpr auto sign = static_cast<std::int64_t>(Order);
    for (std::int64_t done = INT64_MIN;;) {
        std::int64_t next = INT64_MAX;
        for (const ClipState& state : states)
            if (sign * state.layer > done) next = minimum(next, sign * state.layer);
        if (next == INT64_MAX) return;
        visit(static_cast<int>(sign * next));
        done = next;
    }
}

} // namespace sparkbone::detail
