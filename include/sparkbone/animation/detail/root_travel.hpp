#pragma once

#include <sparkbone/animation/detail/playing.hpp>

// The root motion of a clock's travel, and how that of several clips is blended.
namespace sparkbone::detail {

/// Where root motion has taken a character.
struct RootPlace {
    glm::vec3 translation{0};
    glm::quat rotation = no_rotation();

    [[nodiscard]] RootPlace then(const RootPlace& next) const {
        return {translation + rotation * next.translation, rotation * next.rotation};
    }
    [[nodiscard]] RootPlace undone() const {
        return {glm::conjugate(rotation) * -translation, glm::conjugate(rotation)};
    }
};

/// The clip has root motion.
SPARKBONE_DETAIL_INLINE RootPlace root_at(const ClipData& clip, double time) {
    const std::span<const RootKey> keys = clip.desc.root_motion;
    const auto next =
        std::upper_bound(keys.begin(), keys.end(), time, [](double t, const RootKey& key) { return t < key.time; });
    const RootKey& from = next == keys.begin() ? *next : *(next - 1);
    const RootKey& to = next == keys.end() ? from : *next;
    const auto t = static_cast<float>(to.time > from.time ? (time - from.time) / (to.time - from.time) : 0.0);
    return {mix(from.translation, to.translation, t),
            clip.root_turns ? from.rotation * share_of(glm::conjugate(from.rotation) * to.rotation, t) : no_rotation()};
}

/// The motion over a step, in the character's frame at its start. Steps multiply up to the same total however they are
/// cut.
inline RootPlace root_travel(const ClipData& clip, const Travel& travel) {
    const RootPlace from = root_at(clip, travel.from);
    const RootPlace to = root_at(clip, travel.to);
    if (!clip.root_turns && travel.wraps == 0) return {to.translation - from.translation};
    RootPlace motion = from.undone();
    if (travel.wraps != 0) {
        RootPlace lap = root_at(clip, clip.duration).then(root_at(clip, 0).undone());
        if (travel.wraps < 0) lap = lap.undone();
        for (auto laps = static_cast<std::uint64_t>(minimum(std::abs(travel.wraps), 1e9)); laps > 0; laps /= 2) {
            if (laps % 2 == 1) motion = motion.then(lap);
            lap = lap.then(lap);
            lap.rotation = unit_or_identity(to_xyzw(lap.rotation));
        }
    }
    return motion.then(to);
}

/// A motion as a steady turn and a steady move in the turning frame. Unlike the chords of their arcs, these blend alike
/// at any length of step.
struct Twist {
    glm::vec3 move{0};
    glm::vec3 turn{0}; // Axis times angle.

    SPARKBONE_DETAIL_INLINE void add(const ClipData& clip, const Travel& travel, float share) {
        const RootPlace motion = root_travel(clip, travel);
        move += motion.translation * share;
        if (clip.root_turns) add_turning(motion, share);
    }

    SPARKBONE_DETAIL_INLINE void add(const RootPlace& motion, float share) {
        move += motion.translation * share;
        if (motion.rotation.x != 0 || motion.rotation.y != 0 || motion.rotation.z != 0) add_turning(motion, share);
    }

    [[nodiscard]] Transform transform() const {
        const float x = dot(turn, turn);
        if (x == 0) return {move};
        const float angle = std::sqrt(x);
        const float sideways = x < 0.25f ? 0.5f + x * (x / 720 - 1.0f / 24) : (1 - std::cos(angle)) / x;
        const float back = x < 0.25f ? 1.0f / 6 + x * (x / 5040 - 1.0f / 120) : (1 - std::sin(angle) / angle) / x;
        return {move + cross(turn, move * sideways + cross(turn, move) * back), from_rotation_vector(turn)};
    }

private:
    /// Adds the turn, and the difference between its arc and its chord.
    void add_turning(const RootPlace& motion, float share) {
        const glm::vec3 own = rotation_vector(motion.rotation);
        const float x = dot(own, own);
        const float half = std::sqrt(x) / 2;
        const float back = x < 0.25f ? 1.0f / 12 + x * (x / 30240 + 1.0f / 720) : (1 - half / std::tan(half)) / x;
        move += cross(own, cross(own, motion.translation) * back - motion.translation * 0.5f) * share;
        turn += own * share;
    }
};

inline bool can_move(const ClipState& state) { return state.enabled && !state.mask && !state.clip().additive(); }

/// Calls `visit(state, share)` for each clip that moves the character. The share leaves out the clip's own fade.
template <std::invocable<const ClipState&, float> Visit>
void for_each_mover(std::span<const ClipState> states, Visit visit) {
    float uncovered = 1;
    for_each_layer<LayerOrder::downward>(states, [&](int layer) {
        const auto counts = [&](const ClipState& state) { return state.layer == layer && can_move(state); };
        float total = 0;
        for (const ClipState& state : states)
            if (counts(state)) total += usable_weight(state) * clock_of(state).step.mean_fade;
        const float scale = uncovered / maximum(total, 1.0f);
        for (const ClipState& state : states)
            if (counts(state) && usable_weight(state) * scale > 0 && !state.clip().root_motion().empty())
                visit(state, usable_weight(state) * scale);
        uncovered *= maximum(1 - total, 0.0f);
    });
}

} // namespace sparkbone::detail
