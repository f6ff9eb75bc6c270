#pragma once

#include <sparkbone/animation/playback.hpp>

// The workings of playback.hpp, which includes this at its end.
namespace sparkbone {

inline StateId Playback::play(const Clip& clip, const PlayOptions& options) {
    if (!accepts(clip)) return {};
    ClipState state;
    static_cast<PlayOptions&>(state) = options;
    state.clip_ = clip;
    state.id_ = {++serial_};
    detail::Clock& clock = state.clock_;
    clock.duration = clip.duration();
    state.add_time(options.speed < 0 && !options.loop && options.start_time == 0 ? clip.duration()
                                                                                 : options.start_time);
    if (const float fade_in = detail::open_ended(options.fade_in); fade_in > 0) {
        clock.fade = 0;
        clock.fade_rate = 1 / maximum(fade_in, 1e-9f);
    }
    if (!options.loop) {
        clock.group = maximum(static_cast<std::uint32_t>(serial_), 1U);
        for (const ClipState& other : states())
            if (options.sync && other.sync && other.layer == options.layer && detail::group_of(other) != 0 &&
                other.played() == 0 && !other.leaving())
                clock.group = other.clock_.group;
    }
    add(std::move(state));
    return {serial_};
}

inline StateId Playback::crossfade(const Clip& clip, float seconds, PlayOptions options) {
    if (!accepts(clip)) return {};
    options.fade_in = seconds;
    const auto same_layer = [&](const ClipState& state) {
        return state.layer == options.layer && state.clip_.additive() == clip.additive();
    };
    // A copy, since the clip may be that of a state which is about to be removed.
    replace(same_layer, seconds, 0, [&, kept = clip] { (*this)[play(kept, options)].clock_.took_layer = true; });
    return {serial_};
}

SPARKBONE_DETAIL_KERNEL void Playback::advance(float dt) {
    dt = detail::non_negative(dt);
    event_count_ = 0;
    root_motion_ = {};
    if (dt == 0) return;
    last_dt_ = dt;
    now_ += dt;
    detail::plan_step(states(), dt);
    bool any_root_motion = false;
    bool any_whole = false;
    for (const ClipState& state : states()) {
        if (!state.clip_.events().empty()) fire_events(state);
        any_root_motion |= !state.clip_.root_motion().empty();
        any_whole |= state.whole_root_motion;
    }
    detail::Twist motion = std::exchange(owed_motion_, {});
    if (any_root_motion && any_whole) detail::add_whole_motion(states(), dt, motion);
    else if (any_root_motion)
        detail::for_each_mover(states(), [&](const ClipState& state, float share) {
            motion.add(detail::data_of(state.clip_), state.clock_.step.travel, share * state.clock_.step.moving_fade);
        });
    root_motion_ = motion.transform();
    for (std::size_t i = *count_; i-- > 0;)
        if (detail::take_step(states_[i], dt)) remove(i);
}

inline float Playback::curve(std::string_view name) const {
    float value = 0;
    detail::for_each_layer<detail::LayerOrder::upward>(states(), [&](int layer) {
        float total = 0;
        float change = 0;
        float added = 0;
        for (const ClipState& state : states()) {
            if (state.layer != layer) continue;
            const bool additive = state.clip_.additive();
            if (!additive) total += state.influence();
            const ClipCurve* found = state.clip_.find_curve(name);
            if (found == nullptr) continue;
            if (additive) added += state.influence() * found->at(state.time());
            else change += state.influence() * (found->at(state.time()) - value);
        }
        value += change / maximum(total, 1.0f) + added;
    });
    return value;
}

inline void Playback::add(ClipState state) {
    detail::plan_standstill(states());
    if (const ClipState* leader = detail::keeps_phase(state) ? detail::leader_of(states(), state) : nullptr) {
        state.jump_to(detail::time_at_phase(state, detail::phase_at(*leader, leader->clock_.time)));
        state.clock_.fresh = leader->clock_.fresh;
    }
    if (*count_ == max_states()) make_room(state);
    states_[(*count_)++] = std::move(state);
}

inline void Playback::revive(StateId id, const Clip& clip, const ClipState& sibling, float weight, bool sync) {
    // A one-shot that runs free may simply have ended.
    const bool still_due = sibling.loop || (sync && sibling.sync && sibling.clock_.group != 0);
    if (!still_due || sibling.leaving() || !accepts(clip)) return;
    if (const ClipState& least = states_[faintest()];
        *count_ == max_states() && !(weight > (least.leaving() ? 0 : detail::usable_weight(least))))
        return;
    ClipState state = sibling;
    state.id_ = id;
    state.clip_ = clip;
    state.weight = weight;
    state.sync = sync;
    state.clock_.duration = clip.duration();
    state.clock_.played *= clip.duration() / maximum(sibling.duration(), 1e-20f);
    state.add_time(0);
    add(std::move(state));
}

inline std::size_t Playback::faintest() const {
    // A clip that is fading in counts for what it is about to be.
    const auto strength = [](const ClipState& state) {
        return state.leaving() || !state.enabled ? state.influence() : detail::usable_weight(state);
    };
    std::size_t best = 0;
    for (std::size_t i = 1; i < *count_; ++i)
        if (states_[i].leaving() != states_[best].leaving() ? states_[i].leaving()
                                                            : strength(states_[i]) < strength(states_[best]))
            best = i;
    return best;
}

inline void Playback::make_room(const ClipState& newcomer) {
    const std::size_t index = faintest();
    const ClipState& gone = states_[index];
    // An older clip that inherited at every turn would never go, so a newcomer that is fading in goes before it.
    const bool newcomer_inherits = newcomer.layer == gone.layer && newcomer.fade() < 1;
    ClipState* heir = nullptr;
    for (ClipState& state : states()) {
        const bool same = state.clip_ == gone.clip_;
        if (&state == &gone || !state.leaving() || state.layer != gone.layer || state.influence() <= 0 ||
            state.clip_.additive() != gone.clip_.additive() || (&state < &gone && !same && newcomer_inherits))
            continue;
        if (same || heir == nullptr || heir->clip_ != gone.clip_) heir = &state;
    }
    if (heir != nullptr) heir->weight += gone.influence() / heir->fade();
    remove(index);
}

inline void Playback::remove(std::size_t index) {
    for (--*count_; index < *count_; ++index) states_[index] = std::move(states_[index + 1]);
    states_[*count_] = {};
}

template <std::predicate<const ClipState&> Chosen> void Playback::stop_where(float seconds, Chosen chosen, float late) {
    for (std::size_t i = *count_; i-- > 0;) {
        if (!chosen(states_[i])) continue;
        detail::Clock& clock = states_[i].clock_;
        detail::judge_interruption(states_[i], detail::open_ended(seconds), late);
        clock.leaving = true;
        if (detail::open_ended(seconds) == 0 || clock.fade <= 0) remove(i);
        else clock.fade_rate = -clock.fade / maximum(detail::open_ended(seconds), 1e-9f);
    }
}

template <std::predicate<const ClipState&> Outgoing, std::invocable Start>
void Playback::replace(Outgoing outgoing, float seconds, float late, Start start) {
    const std::uint64_t old = serial_;
    const auto is_new = [&](const ClipState& state) { return state.id_.serial > old; };
    const auto goes = [&](const ClipState& state) { return !is_new(state) && outgoing(state); };
    const auto going_total = [&] {
        float total = 0;
        for (const ClipState& state : states()) total += goes(state) ? state.influence() : 0.0f;
        return total;
    };
    // Fades that were under way go back to where they stood. What they have counted for since is taken off later.
    for (ClipState& state : states().first(late > 0 ? *count_ : 0)) {
        detail::Clock& clock = state.clock_;
        const float now = state.fade();
        if (goes(state) && state.enabled && now > 0 && now < 1 && !detail::closes_itself(state))
            clock.fade = clamp(clock.fade - clock.fade_rate * late, 1e-9f, 1.0f);
        clock.step.moving_fade = (now + state.fade()) / 2;
    }
    // A cut removes the old clips last, so that the new ones can take up their phase.
    stop_where(maximum(detail::open_ended(seconds), 1e-9f), goes, late);
    const float before = going_total();
    start();
    // What was pushed out for room, and found no heir, goes to the new clips.
    const float pushed_out = before > 0 ? 1 - going_total() / before : 0.0f;
    for (ClipState& state : states()) {
        if (!is_new(state) || pushed_out < 1e-5f || state.fade() > 0) continue;
        state.clock_.fade = pushed_out;
        state.clock_.fade_rate *= 1 - pushed_out;
    }
    if (late != 0) catch_up([&](const ClipState& state) { return is_new(state) || goes(state); }, old, late);
    if (detail::open_ended(seconds) <= maximum(late, 0.0f)) stop_where(0, goes);
}

template <std::predicate<const ClipState&> Chosen>
void Playback::catch_up(Chosen chosen, std::uint64_t old, float late) {
    detail::plan_standstill(states());
    for (ClipState& state : states()) {
        if (!chosen(state) || !state.enabled) continue;
        detail::Clock& clock = state.clock_;
        const float counted = state.id_.serial > old ? 0.0f : clock.step.moving_fade;
        clock.step.mean_fade = detail::FadeCurve{clock.fade, clock.fade_rate}.mean(late);
        clock.step.moving_fade = clock.step.mean_fade - counted;
        clock.fade = minimum(clock.fade + clock.fade_rate * late, 1.0f);
    }
    for (ClipState& state : states()) {
        detail::Clock& clock = state.clock_;
        // A new clip that is not fresh has joined others, whose phase is right already.
        if (state.id_.serial <= old || !clock.fresh) continue;
        const double pace = detail::pace_of(states(), state);
        const ClipState& leader = detail::keeps_phase(state) ? *detail::leader_of(states(), state) : state;
        const double target = leader.clock_.time + detail::pace_of(states(), leader) * late;
        clock.step.travel = &leader == &state ? detail::travel_to(state, target)
                                              : detail::follow(state, detail::phase_at(leader, leader.clock_.time),
                                                               detail::phase_at(leader, target));
        clock.ended_for = maximum(late - detail::seconds_left(state, pace), 0.0f);
    }
    for (ClipState& state : states()) {
        detail::Clock& clock = state.clock_;
        if (state.id_.serial <= old || !clock.fresh) continue;
        clock.started_at = clock.time;
        clock.fresh = clock.started_late = late > 0;
        clock.played = late > 0 ? std::abs(clock.step.travel.seconds(clock.duration)) : 0.0;
        clock.time = clock.step.travel.to;
    }
    if (late > 0) owe_motion(chosen, old, late);
}

template <std::predicate<const ClipState&> Chosen>
void Playback::owe_motion(Chosen chosen, std::uint64_t old, float late) {
    // These times count from `late` ago, when each fade stood at `step.fade`.
    const auto moved_for = [&](const ClipState& state) { return maximum(late - state.clock_.ended_for, 0.0f); };
    const auto whole_for = [&](const ClipState& state) {
        if (!chosen(state) || !detail::moves_whole(state)) return 0.0f;
        return minimum(moved_for(state), detail::seconds_to_go(state.clock_, state.clock_.step.fade));
    };
    float whole = 0;
    float covered_for = 0;
    for (const ClipState& state : states()) {
        if (whole_for(state) > 0) whole = minimum(whole + detail::usable_weight(state), 1.0f);
        covered_for = maximum(covered_for, whole_for(state));
    }
    detail::for_each_mover(states(), [&](const ClipState& state, float share) {
        if (!chosen(state)) return;
        const detail::Clock& clock = state.clock_;
        const auto add_last = [&](float seconds, float factor) {
            const double behind = detail::pace_of(states(), state) * seconds;
            owed_motion_.add(detail::data_of(state.clip_), detail::travel_to(state, clock.time - behind),
                             -share * factor);
        };
        const float moved = moved_for(state);
        if (detail::moves_whole(state)) {
            if (state.id_.serial > old) add_last(moved, 1);
            else add_last(moved - whole_for(state), -1);
            return;
        }
        add_last(moved, clock.step.moving_fade);
        if (covered_for == 0) return;
        const float hidden_for = minimum(covered_for, moved);
        const float hidden = whole * detail::FadeCurve{clock.step.fade, clock.fade_rate}.mean(hidden_for);
        add_last(moved, -hidden);
        add_last(moved - hidden_for, hidden);
    });
}

inline void Playback::fire_events(const ClipState& state) {
    const detail::Clock& clock = state.clock_;
    if (!state.enabled || detail::usable_weight(state) * maximum(clock.step.fade, clock.step.mean_fade) <= 0) return;
    const detail::Travel travel = detail::heard_travel(state, last_dt_);
    const std::span<const ClipEvent> events = detail::events_near(state.clip_.events(), travel);
    const std::size_t before = *event_count_;
    const auto fire = [&](const ClipEvent& event) {
        if (*event_count_ < events_.size() && !detail::overruled(states(), state, event, last_dt_))
            events_[(*event_count_)++] = {event.name,  event.joint, state.id_, detail::planned_influence(state),
                                          state.clip_, event.value, event.text};
    };
    double due = 0;
    for (const ClipEvent& event : events) {
        const bool at_start = clock.fresh && event.time == travel.from;
        if (at_start) fire(event);
        const double count = detail::crossings(travel, event.time) + (at_start ? 1 : 0);
        if (count > 0 && !detail::overruled(states(), state, event, last_dt_)) due += count;
    }
    if (due == 0) return;
    detail::for_each_crossing(events, travel, events_.size() + 2, fire);
    dropped_events_ += static_cast<std::uint64_t>(clamp(due - static_cast<double>(*event_count_ - before), 0.0, 1e15));
}

template <detail::AnyArchive A> void Playback::visit_state(A& archive) {
    archive.begin('P', "Playback");
    archive.expect_asset(rig_.content_id(), "rig");
    archive.expect(max_states(), "max_states");
    archive.expect(events_.size(), "max_events");
    const std::uint64_t newest =
        archive.between(serial_, 0, std::uint64_t{1} << 62U, "the count of clips that it has played");
    archive.between(now_, 0, 1e300, "its time");
    archive.between(last_dt_, 0, std::numeric_limits<float>::max(), "its last step");
    archive(root_motion_);
    archive.finite(owed_motion_.move, "its root motion");
    archive.finite(owed_motion_.turn, "its root motion");
    archive.unless(dropped_events_, 0);

    const std::size_t count_before = *count_;
    const std::size_t count = archive.between(*count_, 0, max_states(), "the number of its clips");
    for (ClipState& state : states_.span().first(count)) {
        const Clip clip = detail::visit_clip(state.clip_, rig_, archive);
        archive.between(state.id_.serial, 1, newest, "a clip's id");
        detail::visit_options(state, rig_, archive);
        detail::visit_clock(state.clock_, state.whole_root_motion, clip.duration(), archive);
    }
    for (std::size_t i = count; archive.restoring() && i < count_before; ++i) states_[i] = {};
    for (FiredEvent& event :
         events_.span().first(archive.zero_or_between(*event_count_, 0, events_.size(), "the number of its events")))
        visit_event(event, archive);
}

template <detail::AnyArchive A> void Playback::visit_event(FiredEvent& event, A& archive) {
    std::size_t index = 0;
    while (archive.saving() && event.clip.events()[index].name.data() != event.name.data()) ++index;
    const Clip clip = detail::visit_clip(event.clip, rig_, archive);
    index = archive.exchange(index);
    archive.require(index < clip.events().size(), "it names an event that its clip lacks");
    archive(event.state, event.weight);
    if (!archive.restoring()) return;
    event.name = clip.events()[index].name;
    event.joint = clip.events()[index].joint;
    event.value = clip.events()[index].value;
    event.text = clip.events()[index].text;
}

} // namespace sparkbone
