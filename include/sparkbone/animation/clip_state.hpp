#pragma once

#include <sparkbone/animation/clip.hpp>
#include <sparkbone/animation/detail/clock.hpp>
#include <sparkbone/animation/mask.hpp>

namespace sparkbone {

/// How a clip plays.
struct PlayOptions {
    float speed = 1;          ///< Negative plays backwards.
    bool loop = true;         ///< Time wraps in both directions; otherwise it clamps.
    float weight = 1;         ///< Its share of its layer, usually from 0 to 1.
    float start_time = 0;     ///< Seconds. A clip that plays backwards once, from 0, starts at its end.
    float fade_in = 0;        ///< Seconds.
    float fade_out = 0;       ///< If set, a clip that does not loop fades over its last seconds and is then removed.
    int layer = 0;            ///< Clips of one layer mix by weight, and cover lower layers by their total.
    JointMask mask{};         ///< How much of it each joint takes. By default all take all.
    bool model_space = false; ///< Rotations cover the layers below in model space. Alike for a whole layer.
    bool sync = false;        ///< Keeps in phase with the layer's synced loops, or one-shots started with it.
    bool enabled = true;      ///< A disabled clip neither shows nor advances.
    /// A clip that does not loop gives all of its root motion while it fades in, and while it fades out over its end,
    /// in place of the other clips'. A fade that cuts it short turns this off.
    bool whole_root_motion = false;
};

/// Names a playing clip. It stays valid in copies of its skeleton, and is never given out again.
struct StateId {
    std::uint64_t serial = 0; ///< Counts up from 1; 0 names no clip.

    /// Whether both name the same playing clip.
    bool operator==(const StateId&) const = default;

private:
    friend detail::Access;
    template <detail::AnyArchive A> void visit_state(A& archive) { archive(serial); }
};

/// A clip that is playing: its clock, and its options, which can be changed at any time. `start_time` and `fade_in`
/// count only when it starts.
class ClipState : public PlayOptions {
public:
    /// Keep this to find the state again.
    [[nodiscard]] StateId id() const { return id_; }
    /// What it plays.
    [[nodiscard]] const Clip& clip() const { return clip_; }
    /// In seconds.
    [[nodiscard]] float duration() const { return clock_.duration; }
    /// Seconds into the clip.
    [[nodiscard]] float time() const { return static_cast<float>(clock_.time); }
    /// Seconds of the clip that `advance` has gone through, over all loops.
    [[nodiscard]] double played() const { return clock_.played; }
    /// Whether a clip that does not loop has reached its end, or going backwards its start.
    [[nodiscard]] bool has_ended() const { return !loop && (speed < 0 ? clock_.time <= 0 : clock_.time >= duration()); }
    /// How far it has faded in, from 0 to 1.
    [[nodiscard]] float fade() const { return maximum(clock_.fade, 0.0f); }
    /// Whether it has been told to stop, and will be removed when its fade ends.
    [[nodiscard]] bool leaving() const { return clock_.leaving; }
    /// What it counts for in its layer: weight times fade, or 0 when disabled.
    [[nodiscard]] float influence() const { return enabled ? detail::usable_weight(weight) * fade() : 0.0f; }

    /// Moves the clock, wrapping or clamping, without events or root motion. It plays on as a clip started there would,
    /// so an event at that very time fires next.
    void set_time(float seconds) {
        if (!detail::is_finite(seconds)) return;
        const double before = clock_.time;
        const bool had_ended = clock_.ended_for > 0;
        jump_to(seconds);
        if (clock_.time != before || had_ended) clock_.fresh = !has_ended();
    }
    /// Moves the clock by a number of seconds that may be negative, without events or root motion.
    void add_time(float seconds) {
        if (detail::is_finite(seconds)) jump_to(clock_.time + seconds);
    }

private:
    friend class Playback;
    friend detail::Access;

    [[nodiscard]] detail::Clock& internals() { return clock_; }
    [[nodiscard]] const detail::Clock& internals() const { return clock_; }

    void jump_to(double target) {
        clock_.time = detail::travel_between(0, target, duration(), loop).to;
        clock_.ended_for = 0;
        clock_.started_late = false;
    }

    Clip clip_;
    StateId id_;
    detail::Clock clock_;
};

} // namespace sparkbone
