#pragma once

#include <sparkbone/animation/clip_time.hpp>
#include <sparkbone/animation/interp.hpp>

namespace sparkbone {

struct PlaybackDesc {
    std::size_t max_states = 16; ///< Clips playing at once. One more replaces the faintest, those fading out first.
    std::size_t max_events = 16; ///< Events kept per step; the rest are counted.
};

/// A clip's event that the last step crossed.
struct FiredEvent {
    std::string_view name{};
    std::size_t joint = no_joint;
    StateId state{};
    float weight = 0; ///< Its clip's influence.
    Clip clip{};      ///< Keeps `name` alive.
};

template <Interpolation Interp> class Skeleton;

/// The clips that a character is playing: clocks, fades, events and root motion, without a pose. Every `Skeleton`
/// is one, and a server or a distant character may need no more.
class Playback {
public:
    explicit Playback(Rig rig, PlaybackDesc desc = {}, const Allocator& allocator = {})
        : rig_(std::move(rig)), states_(maximum<std::size_t>(desc.max_states, 1) + 1, allocator),
          events_(desc.max_events, allocator) {}

    /// Starts a clip beside those already playing.
    StateId play(const Clip& clip, const PlayOptions& options = {}) {
        if (!accepts(clip)) return {};
        ClipState state;
        static_cast<PlayOptions&>(state) = options;
        state.clip_ = clip;
        state.id_ = {++serial_};
        state.set_time(options.speed < 0 && !options.loop && options.start_time == 0 ? clip.duration()
                                                                                     : options.start_time);
        if (const float fade_in = detail::open_ended(options.fade_in); fade_in > 0) {
            state.fade_ = 0;
            state.fade_rate_ = 1 / maximum(fade_in, 1e-9f);
        }
        if (const ClipState* leader = synced(state) ? sync_leader(state.layer) : nullptr) {
            state.time_ =
                state
                    .travel_to(detail::time_at_phase(detail::data_of(clip),
                                                     detail::phase_at(detail::data_of(leader->clip_), leader->time_)))
                    .to;
            state.fresh_ = leader->fresh_;
        }
        if (count_ == max_states()) remove(faintest());
        states_[count_++] = std::move(state);
        return {serial_};
    }

    /// Fades a clip in while the rest of its layer, additive clips aside, fades out from wherever it has got to.
    StateId crossfade(const Clip& clip, float seconds, PlayOptions options = {}) {
        if (!accepts(clip)) return {};
        options.fade_in = seconds;
        const StateId id = play(clip, options);
        stop_where(seconds, [&](const ClipState& state) {
            return state.layer == options.layer && state.id_ != id && state.clip_.additive() == clip.additive();
        });
        return id;
    }

    /// Removes a clip, at once or after a fade. One that has gone already is ignored.
    void stop(StateId id, float fade_seconds = 0) {
        stop_where(fade_seconds, [&](const ClipState& state) { return state.id_ == id; });
    }
    void stop_layer(int layer, float fade_seconds = 0) {
        stop_where(fade_seconds, [&](const ClipState& state) { return state.layer == layer; });
    }
    void stop_all(float fade_seconds = 0) {
        stop_where(fade_seconds, [](const ClipState&) { return true; });
    }

    /// A playing clip's state, or null once it has gone. Keep the id, not the pointer.
    [[nodiscard]] ClipState* find(StateId id) { return index_of(id) < count_ ? &states_[index_of(id)] : nullptr; }
    [[nodiscard]] const ClipState* find(StateId id) const {
        return index_of(id) < count_ ? &states_[index_of(id)] : nullptr;
    }
    /// The same for a clip that is known to be playing.
    ClipState& operator[](StateId id) { return states_[known_index_of(id)]; }
    const ClipState& operator[](StateId id) const { return states_[known_index_of(id)]; }
    /// In the order that they were started.
    [[nodiscard]] std::span<ClipState> states() { return states_.span().first(count_); }
    [[nodiscard]] std::span<const ClipState> states() const { return states_.span().first(count_); }

    /// Moves clocks and fades on, and collects events and root motion. A step that is negative or not finite counts as
    /// 0.
    void advance(float dt) {
        dt = detail::non_negative(dt);
        event_count_ = 0;
        root_motion_ = {};
        if (dt == 0) return;
        bool any_events = false;
        bool any_root_motion = false;
        bool any_synced = false;
        for (ClipState& state : states()) {
            const double speed = state.enabled && detail::is_finite(state.speed) ? state.speed : 0.0;
            state.travel_ = state.travel_to(state.time_ + speed * dt);
            if (state.enabled) advance_fade(state, dt);
            any_events |= !state.clip_.events().empty();
            any_root_motion |= !state.clip_.root_motion().empty();
            any_synced |= state.sync;
        }
        if (any_synced) keep_in_phase(dt);
        if (any_events)
            for (const ClipState& state : states()) fire_events(state);
        if (any_root_motion) blend_root_motion();
        for (std::size_t i = count_; i-- > 0;) {
            ClipState& state = states_[i];
            state.played_ += std::abs(state.travel_.to - state.travel_.from + state.travel_.wraps * state.duration());
            state.time_ = state.travel_.to;
            state.fresh_ = state.fresh_ && !state.enabled;
            if (state.leaving_ && (state.fade_ <= 0 || !state.enabled)) remove(i);
        }
    }

    /// The events of the last step, once per crossing. Of a layer's clips with an event of the same name, only the
    /// most influential fires it.
    [[nodiscard]] std::span<const FiredEvent> events() const { return events_.span().first(event_count_); }
    /// How many events, in all, have found no room.
    [[nodiscard]] std::uint64_t dropped_events() const { return dropped_events_; }
    /// How the unmasked clips moved the character in the last step: `world = world * root_motion()`.
    [[nodiscard]] const Transform& root_motion() const { return root_motion_; }
    [[nodiscard]] const Rig& rig() const { return rig_; }
    [[nodiscard]] std::size_t max_states() const { return states_.size() - 1; }

private:
    friend detail::Access;
    template <Interpolation> friend class Skeleton;

    void prefetch_internals() const { detail::prefetch(states_.data(), states().size_bytes()); }

    /// Calls `visit(layer)` for each layer in use, from the lowest.
    template <std::invocable<int> Visit> void for_each_layer(Visit visit) const {
        for (std::int64_t done = INT64_MIN;;) {
            std::int64_t next = INT64_MAX;
            for (const ClipState& state : states())
                if (state.layer > done) next = minimum<std::int64_t>(next, state.layer);
            if (next == INT64_MAX) return;
            visit(static_cast<int>(next));
            done = next;
        }
    }

    [[nodiscard]] bool accepts(const Clip& clip) const {
        const bool fits = clip.rig().matches(rig_);
        SPARKBONE_ASSERT(fits, "play: the clip is for another rig; see bind_clip and Retargeter");
        return fits;
    }

    [[nodiscard]] std::size_t index_of(StateId id) const {
        for (std::size_t i = 0; i < count_; ++i)
            if (states_[i].id_ == id) return i;
        return max_states(); // A spare that never plays.
    }
    [[nodiscard]] std::size_t known_index_of(StateId id) const {
        SPARKBONE_ASSERT(index_of(id) < count_, "Playback: that clip has stopped; use find() where it may have");
        return index_of(id);
    }

    [[nodiscard]] std::size_t faintest() const {
        std::size_t best = 0;
        for (std::size_t i = 1; i < count_; ++i)
            if (states_[i].leaving_ != states_[best].leaving_ ? states_[i].leaving_
                                                              : states_[i].influence() < states_[best].influence())
                best = i;
        return best;
    }

    void remove(std::size_t index) {
        // One pushed out in mid-fade hands its share to another that is leaving, so the layer's total holds.
        const ClipState& gone = states_[index];
        for (std::size_t i = 0; i < count_ && gone.leaving_ && gone.fade_rate_ < 0 && gone.influence() > 0; ++i) {
            ClipState& heir = states_[i];
            if (i == index || !heir.leaving_ || heir.layer != gone.layer || heir.influence() <= 0 ||
                heir.clip_.additive() != gone.clip_.additive())
                continue;
            heir.weight *= 1 + gone.influence() / heir.influence();
            break;
        }
        for (--count_; index < count_; ++index) states_[index] = std::move(states_[index + 1]);
        states_[count_] = {};
    }

    template <std::predicate<const ClipState&> Chosen> void stop_where(float seconds, Chosen chosen) {
        for (std::size_t i = count_; i-- > 0;) {
            ClipState& state = states_[i];
            if (!chosen(state)) continue;
            state.leaving_ = true;
            if (detail::open_ended(seconds) == 0) state.fade_ = 0;
            if (state.fade_ <= 0) remove(i);
            else state.fade_rate_ = -state.fade_ / maximum(detail::open_ended(seconds), 1e-9f);
        }
    }

    static void advance_fade(ClipState& state, float dt) {
        const float before = state.fade_;
        state.fade_ = clamp(before + state.fade_rate_ * dt, 0.0f, 1.0f);
        const float changing =
            state.fade_rate_ != 0 ? minimum((state.fade_ - before) / (state.fade_rate_ * dt), 1.0f) : 0.0f;
        state.mean_fade_ = mix(state.fade_, (before + state.fade_) / 2, changing);
        if (state.loop || detail::non_negative(state.fade_out) == 0 || detail::non_negative(std::abs(state.speed)) == 0)
            return;
        const double left =
            (state.speed < 0 ? state.travel_.to : state.duration() - state.travel_.to) / std::abs(state.speed);
        if (left >= state.fade_out) return;
        state.fade_ = minimum(state.fade_, static_cast<float>(left) / state.fade_out);
        // If it is rewound, it comes back as fast as it went.
        if (state.fade_rate_ == 0) state.fade_rate_ = 1 / maximum(state.fade_out, 1e-9f);
        state.leaving_ = state.leaving_ || left <= 0;
    }

    static bool synced(const ClipState& state) {
        return state.sync && state.loop && state.enabled && state.duration() > 0;
    }

    [[nodiscard]] const ClipState* sync_leader(int layer) const {
        const ClipState* leader = nullptr;
        for (const ClipState& state : states())
            if (synced(state) && state.layer == layer && (leader == nullptr || state.influence() > leader->influence()))
                leader = &state;
        return leader;
    }

    /// The leader takes the weighted mean of the cycle times, and the others follow its phase.
    void keep_in_phase(float dt) {
        for_each_layer([&](int layer) {
            const ClipState* leader = sync_leader(layer);
            if (leader == nullptr) return;
            const auto follows = [&](const ClipState& state) { return synced(state) && state.layer == layer; };
            double total = 0;
            double period = 0;
            for (const ClipState& state : states()) {
                if (!follows(state)) continue;
                const double share =
                    maximum(state.usable_weight() * state.mean_fade_, &state == leader ? 1e-20f : 0.0f);
                total += share;
                period += share * detail::cycle_seconds(detail::data_of(state.clip_)) /
                          maximum(detail::non_negative(std::abs(state.speed)), 1e-20f);
            }
            const detail::ClipData& lead = detail::data_of(leader->clip_);
            const double target =
                leader->time_ + (leader->speed < 0 ? -dt : dt) * detail::cycle_seconds(lead) * total / period;
            const double phase = detail::phase_at(lead, target);
            const double start = detail::phase_at(lead, leader->time_);
            for (ClipState& state : states()) {
                if (!follows(state)) continue;
                const detail::ClipData& clip = detail::data_of(state.clip_);
                const double own =
                    &state == leader
                        ? target
                        : detail::time_at_phase(clip, phase + std::round(detail::phase_at(clip, state.time_) - start));
                state.travel_ = state.travel_to(own);
            }
        });
    }

    /// Whether a more influential clip of the same layer will fire, or is firing, an event of this name.
    [[nodiscard]] bool overruled(const ClipState& state, const ClipEvent& event) const {
        for (const ClipState& rival : states()) {
            const bool stronger =
                rival.influence() > state.influence() || (rival.influence() == state.influence() && &rival < &state);
            if (rival.layer != state.layer || !stronger) continue;
            for (const ClipEvent& other : rival.clip_.events()) {
                const bool ahead = rival.speed < 0 ? other.time < rival.time_ : other.time > rival.time_;
                if (other.name == event.name && (rival.loop || ahead || (rival.fresh_ && other.time == rival.time_)))
                    return true;
            }
        }
        return false;
    }

    void fire_events(const ClipState& state) {
        if (!state.enabled || state.usable_weight() * maximum(state.fade_, state.mean_fade_) <= 0) return;
        const std::size_t before = event_count_;
        const auto fire = [&](const ClipEvent& event) {
            if (event_count_ < events_.size() && !overruled(state, event))
                events_[event_count_++] = {event.name, event.joint, state.id_, state.influence(), state.clip_};
        };
        double due = 0;
        for (const ClipEvent& event : state.clip_.events()) {
            const bool at_start = state.fresh_ && event.time == state.time_;
            if (at_start) fire(event);
            const double count = detail::crossings(state.travel_, event.time) + (at_start ? 1 : 0);
            if (count > 0 && !overruled(state, event)) due += count;
        }
        if (due == 0) return;
        detail::for_each_crossing(state.clip_.events(), state.travel_, events_.size() + 2, fire);
        dropped_events_ +=
            static_cast<std::uint64_t>(clamp(due - static_cast<double>(event_count_ - before), 0.0, 1e15));
    }

    void blend_root_motion() {
        glm::vec3 turn{0};
        for_each_layer([&](int layer) {
            float total = 0;
            glm::vec3 layer_move{0};
            glm::vec3 layer_turn{0};
            for (const ClipState& state : states()) {
                if (state.layer != layer || !state.enabled || state.mask || state.clip_.additive()) continue;
                const float share = state.usable_weight() * state.mean_fade_;
                const Transform motion = detail::root_travel(state.clip_, state.travel_);
                total += share;
                layer_move += motion.translation * share;
                layer_turn += detail::rotation_vector(motion.rotation) * share;
            }
            root_motion_.translation =
                root_motion_.translation * maximum(1 - total, 0.0f) + layer_move / maximum(total, 1.0f);
            turn = turn * maximum(1 - total, 0.0f) + layer_turn / maximum(total, 1.0f);
        });
        root_motion_.rotation = detail::from_rotation_vector(turn);
    }

    Rig rig_;
    std::size_t count_ = 0;
    std::size_t event_count_ = 0;
    detail::Buffer<ClipState> states_;
    Transform root_motion_;
    detail::Buffer<FiredEvent> events_;
    std::uint64_t serial_ = 0;
    std::uint64_t dropped_events_ = 0;
};

} // namespace sparkbone
