#pragma once

#include <sparkbone/animation/detail/event_crossing.hpp>
#include <sparkbone/animation/detail/playback_state.hpp>
#include <sparkbone/animation/detail/root_travel.hpp>
#include <sparkbone/animation/detail/stepping.hpp>
#include <sparkbone/animation/detail/whole_motion.hpp>
#include <sparkbone/animation/interp.hpp>
#include <sparkbone/core/detail/buffer.hpp>

namespace sparkbone {

/// How much room a `Playback` or a `Skeleton` has.
struct PlaybackDesc {
    std::size_t max_states = 16; ///< Clips playing at once. One more replaces the faintest, those fading out first.
    std::size_t max_events = 16; ///< Events kept per step; the rest are counted.
};

/// A clip's event that the last step crossed.
struct FiredEvent {
    std::string_view name{};      ///< As the clip has it.
    std::size_t joint = no_joint; ///< Where on the body, or `no_joint`.
    StateId state{};              ///< The playing clip that fired it.
    float weight = 0;             ///< Its clip's influence.
    Clip clip{};                  ///< Keeps `name` and `text` alive.
    float value = 0;              ///< As the clip has it.
    std::string_view text{};      ///< Likewise.
};

class BlendSpace;
class StateMachine;

/// The clips that a character is playing: clocks, fades, events and root motion, without a pose. Every `Skeleton`
/// is one, and a server or a distant character may need no more.
class Playback {
public:
    /// Starts with nothing playing. All of its memory is taken here.
    explicit Playback(Rig rig, PlaybackDesc desc = {}, const Allocator& allocator = {})
        : rig_(std::move(rig)), states_(maximum<std::size_t>(desc.max_states, 1) + 1, allocator),
          events_(desc.max_events, allocator) {}

    /// Starts a clip beside those already playing.
    StateId play(const Clip& clip, const PlayOptions& options = {});

    /// Fades a clip in while the rest of its layer, additive clips aside, fades out from wherever it has got to.
    StateId crossfade(const Clip& clip, float seconds, PlayOptions options = {});

    /// Removes a clip, at once or after a fade. One that has gone already is ignored.
    void stop(StateId id, float fade_seconds = 0) {
        stop_where(fade_seconds, [&](const ClipState& state) { return state.id_ == id; });
    }
    /// The same for every clip of a layer.
    void stop_layer(int layer, float fade_seconds = 0) {
        stop_where(fade_seconds, [&](const ClipState& state) { return state.layer == layer; });
    }
    /// The same for every clip.
    void stop_all(float fade_seconds = 0) {
        stop_where(fade_seconds, [](const ClipState&) { return true; });
    }

    /// A playing clip's state, or null once it has gone. Keep the id, not the pointer.
    [[nodiscard]] ClipState* find(StateId id) { return index_of(id) < *count_ ? &states_[index_of(id)] : nullptr; }
    /// The same, read-only.
    [[nodiscard]] const ClipState* find(StateId id) const {
        return index_of(id) < *count_ ? &states_[index_of(id)] : nullptr;
    }
    /// The same for a clip that is known to be playing.
    ClipState& operator[](StateId id) { return states_[known_index_of(id)]; }
    /// The same, read-only.
    const ClipState& operator[](StateId id) const { return states_[known_index_of(id)]; }
    /// In the order that they were started.
    [[nodiscard]] std::span<ClipState> states() { return states_.span().first(*count_); }
    /// The same, read-only.
    [[nodiscard]] std::span<const ClipState> states() const { return states_.span().first(*count_); }

    /// Moves clocks and fades on, and collects events and root motion. A step that is negative or not finite counts as
    /// 0.
    void advance(float dt);

    /// The events of the last step, once per crossing. Of a layer's clips with an event of the same name, only the
    /// most influential fires it.
    [[nodiscard]] std::span<const FiredEvent> events() const { return events_.span().first(*event_count_); }
    /// How many events, in all, have found no room.
    [[nodiscard]] std::uint64_t dropped_events() const { return dropped_events_; }
    /// How the unmasked clips moved the character in the last step: `world = world * root_motion()`.
    [[nodiscard]] const Transform& root_motion() const { return root_motion_; }
    /// The clips' curves of this name, mixed by weight and layer as a pose is, but whatever their masks. A clip without
    /// the curve lets the layers below show through, and under them all is 0. An additive clip's curve adds.
    [[nodiscard]] float curve(std::string_view name) const;
    /// Only clips of a rig that matches it can play.
    [[nodiscard]] const Rig& rig() const { return rig_; }
    /// How many clips can play at once.
    [[nodiscard]] std::size_t max_states() const { return maximum<std::size_t>(states_.size(), 1) - 1; }

private:
    friend detail::Access;
    friend BlendSpace;
    friend StateMachine;

    void prefetch_internals() const { detail::prefetch(states_.data(), states().size_bytes()); }

    [[nodiscard]] bool accepts(const Clip& clip) const {
        const bool fits = max_states() > 0 && clip.rig().matches(rig_);
        SPARKBONE_ASSERT(max_states() > 0, "Playback: it has been moved from");
        SPARKBONE_ASSERT(fits, "play: the clip is for another rig; see bind_clip and Retargeter");
        return fits;
    }

    [[nodiscard]] std::size_t index_of(StateId id) const {
        for (std::size_t i = 0; i < *count_; ++i)
            if (states_[i].id_ == id) return i;
        return max_states(); // A spare that never plays.
    }
    [[nodiscard]] std::size_t known_index_of(StateId id) const {
        SPARKBONE_ASSERT(index_of(id) < *count_, "Playback: that clip has stopped; use find() where it may have");
        return index_of(id);
    }

    /// Adds a state, in step with those that it is synced to.
    void add(ClipState state);

    /// Plays a clip again that was pushed out, as `sibling` is playing, if it matters more than what it would replace.
    void revive(StateId id, const Clip& clip, const ClipState& sibling, float weight, bool sync);

    [[nodiscard]] std::size_t faintest() const;

    /// Removes the faintest clip. If it was fading out, another that is takes its share, so the layer's total holds.
    void make_room(const ClipState& newcomer);

    void remove(std::size_t index);

    template <std::predicate<const ClipState&> Chosen> void stop_where(float seconds, Chosen chosen, float late = 0);

    /// Fades the `outgoing` clips into those that `start` plays, as if that had begun `late` seconds ago.
    template <std::predicate<const ClipState&> Outgoing, std::invocable Start>
    void replace(Outgoing outgoing, float seconds, float late, Start start);

    /// Moves the `chosen` clips' fades on by `late`, and the clocks of those newer than `old`, which wait if it is
    /// negative. The next step makes up the difference in root motion and events.
    template <std::predicate<const ClipState&> Chosen> void catch_up(Chosen chosen, std::uint64_t old, float late);

    /// The root motion of that.
    template <std::predicate<const ClipState&> Chosen> void owe_motion(Chosen chosen, std::uint64_t old, float late);

    void fire_events(const ClipState& state);

    template <detail::AnyArchive A> void visit_state(A& archive);
    template <detail::AnyArchive A> void visit_event(FiredEvent& event, A& archive);

    Rig rig_;
    detail::Count count_;
    detail::Count event_count_;
    detail::Buffer<ClipState> states_;
    Transform root_motion_;
    detail::Twist owed_motion_;
    float last_dt_ = 0;
    double now_ = 0;
    detail::Buffer<FiredEvent> events_;
    std::uint64_t serial_ = 0;
    std::uint64_t dropped_events_ = 0;
};

} // namespace sparkbone

#include <sparkbone/animation/detail/playback_impl.hpp>
