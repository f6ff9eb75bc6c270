#pragma once

#include <sparkbone/animation/clip.hpp>
#include <sparkbone/animation/mask.hpp>

namespace sparkbone {

/// How a clip plays.
struct PlayOptions {
    float speed = 1;  ///< Negative plays backwards.
    bool loop = true; ///< Time wraps in both directions; otherwise it clamps.
    float weight = 1;
    float start_time = 0; ///< Seconds. A clip that plays backwards once, from 0, starts at its end.
    float fade_in = 0;    ///< Seconds.
    float fade_out = 0;   ///< If set, a clip that does not loop fades over its last seconds and is then removed.
    int layer = 0;        ///< Clips of one layer mix by weight, and cover lower layers by their total.
    JointMask mask{};
    bool model_space = false; ///< Rotations cover the layers below in model space. Alike for a whole layer.
    bool sync = false;        ///< Keeps in phase with the layer's other synced, looping clips.
    bool enabled = true;      ///< A disabled clip neither shows nor advances.
};

/// Names a playing clip. It stays valid in copies of its skeleton, and is never given out again.
struct StateId {
    std::uint64_t serial = 0;

    bool operator==(const StateId&) const = default;
};

namespace detail {

/// Where a clock went in one step.
struct Travel {
    double from = 0;
    double to = 0;
    double wraps = 0; // Whole loops; negative when going backwards.
    bool backwards = false;
};

} // namespace detail

/// A clip that is playing: its clock, and its options, which can be changed at any time. `start_time` and `fade_in`
/// count only when it starts.
class ClipState : public PlayOptions {
public:
    [[nodiscard]] StateId id() const { return id_; }
    [[nodiscard]] const Clip& clip() const { return clip_; }
    /// In seconds.
    [[nodiscard]] float duration() const { return clip_.duration(); }
    [[nodiscard]] float time() const { return static_cast<float>(time_); }
    /// Seconds of the clip that `advance` has gone through, over all loops.
    [[nodiscard]] double played() const { return played_; }
    [[nodiscard]] bool has_ended() const { return !loop && (speed < 0 ? time_ <= 0 : time_ >= duration()); }
    /// How far it has faded in, from 0 to 1.
    [[nodiscard]] float fade() const { return fade_; }
    /// Whether it has been told to stop, and will be removed when its fade ends.
    [[nodiscard]] bool leaving() const { return leaving_; }
    /// What it counts for in its layer: weight times fade, or 0 when disabled.
    [[nodiscard]] float influence() const { return enabled ? usable_weight() * fade_ : 0.0f; }

    /// Moves the clock, wrapping or clamping, without events or root motion.
    void set_time(float seconds) {
        if (detail::is_finite(seconds)) time_ = travel_to(seconds).to;
    }
    void add_time(float seconds) {
        if (detail::is_finite(seconds)) time_ = travel_to(time_ + seconds).to;
    }

private:
    friend class Playback;

    [[nodiscard]] float usable_weight() const { return minimum(detail::non_negative(weight), 1e9f); }

    [[nodiscard]] detail::Travel travel_to(double target) const {
        const double seconds = duration();
        detail::Travel travel{time_, minimum(maximum(target, 0.0), seconds), 0, target < time_};
        if (!loop || seconds <= 0 || (target >= 0 && target < seconds)) return travel;
        travel.wraps = std::floor(target / seconds);
        travel.to = target - travel.wraps * seconds;
        // Rounding can land a hair outside.
        if (travel.to >= seconds) ++travel.wraps;
        if (travel.to >= seconds || travel.to < 0) travel.to = 0;
        return travel;
    }

    Clip clip_;
    StateId id_;
    double time_ = 0;
    double played_ = 0;
    detail::Travel travel_;
    float fade_ = 1;
    float fade_rate_ = 0;
    float mean_fade_ = 1; // Over the last step.
    bool leaving_ = false;
    bool fresh_ = true;
};

} // namespace sparkbone
