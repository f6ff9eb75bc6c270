#pragma once

#include <sparkbone/animation/detail/comparing.hpp>
#include <sparkbone/animation/state_machine.hpp>

// The workings of state_machine.hpp, which includes this at its end.
namespace sparkbone {

template <std::same_as<void>>
Result<StateMachine> StateMachine::create(StateMachineDesc desc, const Allocator& allocator) {
    Graph graph{std::move(desc)};
    if (const Result<void> linked = graph.link(); !linked)
        return detail::error("state machine: ", linked.error().message);
    graph.content_id = graph.hash();
    StateMachine machine;
    machine.values_ = {graph.desc.parameters.size(), allocator};
    machine.graph_ = detail::Shared{std::move(graph)};
    return machine;
}

inline const Transition* StateMachine::update(Playback& character) {
    SPARKBONE_ASSERT(static_cast<bool>(graph_), "StateMachine: it has been moved from");
    if (!graph_) return nullptr;
    detail::Access::prefetch(character);
    if (!std::exchange(started_, true)) enter(character, layer(), 0, 0, 0);
    const Standing now = standing(character);
    const Transition* taken = nullptr;
    if (const std::size_t link = choose(now); link < graph_->links.size()) {
        taken = &graph_->desc.transitions[link];
        for (std::size_t c = 0; c < taken->when.size(); ++c)
            if (taken->when[c].test == Compare::triggered) values_[graph_->links[link].parameters[c]] = 0;
        // States that are shorter than the steps would otherwise fall behind without end.
        const double most_late = maximum(character.last_dt_, 0.5f);
        const double late = link == due_.link ? clamp(character.now_ - due_.at, 0.0, most_late) : 0.0;
        for (ClipState& it : character.states())
            if (it.whole_root_motion && is_own(it))
                detail::clock_of(it).finishing = taken->exit_time > 0 && taken->when.empty();
        enter(character, layer(), graph_->links[link].to, taken->fade, static_cast<float>(late));
    } else if (now.main == nullptr && !now.displaced && !playing_.empty()) {
        resume(character, now);
    }
    const MachineState& state = graph_->desc.states[current_];
    const glm::vec2 at = position();
    state.motion.set_position(character, playing_, at.x, at.y, state.options.weight);
    find_due(character);
    return taken;
}

template <std::same_as<void>> Result<void> StateMachine::Graph::link() {
    if (desc.states.empty()) return Error{"it has no states"};
    for (const MachineState& it : desc.states) {
        if (state(it.name) != axes.size() || it.name == any_state)
            return detail::error("the state name '", it.name, "' is taken");
        for (const std::string* axis : {&it.x, &it.y})
            if (!axis->empty() && parameter(*axis) == desc.parameters.size())
                return detail::error("state '", it.name, "' uses the undeclared parameter '", *axis, "'");
        axes.emplace_back(parameter(it.x), parameter(it.y));
    }
    for (const Transition& it : desc.transitions) {
        const auto fault = [&](const auto&... parts) {
            return detail::error("the transition from '", it.from, "' to '", it.to, "' ", parts...);
        };
        Link& added = links.emplace_back(Link{state(it.from), state(it.to)});
        if (added.to == desc.states.size() || (added.from == desc.states.size() && it.from != any_state))
            return fault("names a state that does not exist");
        if (detail::non_negative(it.fade) != it.fade || detail::non_negative(it.exit_time) != it.exit_time)
            return fault("has a bad fade or exit time");
        for (const Condition& condition : it.when)
            if (added.parameters.emplace_back(parameter(condition.parameter)) == desc.parameters.size())
                return fault("uses the undeclared parameter '", condition.parameter, "'");
    }
    return {};
}

inline bool StateMachine::is_guest(const ClipState& clip, const MachineState& host) {
    return detail::clock_of(clip).took_layer && clip.layer == host.options.layer && !host.motion.points().empty() &&
           clip.clip().additive() == host.motion.points()[0].clip.additive();
}

inline StateMachine::Standing StateMachine::standing(const Playback& character) const {
    Standing now;
    if (playing_.empty()) return now;
    const MachineState& own = graph_->desc.states[current_];
    for (const ClipState& state : character.states()) {
        if (state.leaving()) continue;
        // The state's clips were started one after another.
        if (state.id().serial - playing_[0].serial < playing_.size()) {
            if (now.main == nullptr || state.weight > now.main->weight) now.main = &state;
        } else if (is_guest(state, own)) {
            now.guest = &state;
        }
    }
    if (now.guest == nullptr) return now;
    now.guest_stays = detail::closes_itself(*now.guest)
                          ? detail::seconds_left(*now.guest, detail::own_pace(*now.guest)) - now.guest->fade_out
                          : endless;
    // The next step is not known yet, so allow for a longer one.
    now.displaced = now.main == nullptr && now.guest_stays > 2 * character.last_dt_;
    return now;
}

inline bool StateMachine::is_open(std::size_t link) const {
    const Link& ends = graph_->links[link];
    const Transition& transition = graph_->desc.transitions[link];
    const bool from_any = ends.from == graph_->desc.states.size();
    if (!from_any && ends.from != current_) return false;
    bool has_trigger = false;
    for (std::size_t c = 0; c < transition.when.size(); ++c) {
        if (!detail::compares(values_[ends.parameters[c]], transition.when[c].test, transition.when[c].value))
            return false;
        has_trigger = has_trigger || transition.when[c].test == Compare::triggered;
    }
    // A lasting condition would otherwise restart its state on every frame.
    return !from_any || ends.to != current_ || has_trigger;
}

inline bool StateMachine::can_take(std::size_t link, const Standing& now) const {
    if (!is_open(link)) return false;
    const double exit_time = graph_->desc.transitions[link].exit_time;
    if (now.main == nullptr) return exit_time == 0 || !now.displaced;
    return now.main->has_ended() || now.main->played() >= exit_time * now.main->duration();
}

inline std::size_t StateMachine::choose(const Standing& now) const {
    const std::vector<Transition>& all = graph_->desc.transitions;
    std::size_t first = 0;
    while (first < all.size() && !can_take(first, now)) ++first;
    // Of two exit times that one step has passed, shorter steps would have met the earlier.
    const bool overtaken = first < all.size() && due_.link < all.size() &&
                           all[due_.link].exit_time < all[first].exit_time && can_take(due_.link, now);
    return overtaken ? due_.link : first;
}

inline void StateMachine::find_due(Playback& character) {
    const std::vector<Transition>& all = graph_->desc.transitions;
    due_ = {};
    for (std::size_t link = 0; link < all.size(); ++link)
        if (all[link].exit_time > 0 && (due_.link == SIZE_MAX || all[link].exit_time < all[due_.link].exit_time) &&
            is_open(link))
            due_.link = link;
    const ClipState* main = due_.link != SIZE_MAX ? standing(character).main : nullptr;
    if (main == nullptr) {
        due_ = {};
        return;
    }
    detail::plan_standstill(character.states());
    const double pace = detail::pace_of(character.states(), *main);
    const double to_play = double{all[due_.link].exit_time} * main->duration() - main->played();
    due_.at = character.now_ - detail::clock_of(*main).ended_for +
              minimum(to_play / maximum(std::abs(pace), 1e-20), double{detail::seconds_left(*main, pace)});
    // A condition that may yet change must not cost an event.
    const Transition& due = all[due_.link];
    if (std::any_of(due.when.begin(), due.when.end(),
                    [](const Condition& it) { return it.test != Compare::triggered; }))
        return;
    for (const StateId id : playing_)
        if (ClipState* state = character.find(id))
            detail::clock_of(*state).cut_in =
                static_cast<float>(clamp(due_.at - character.now_ + due.fade, 0.0, double{endless}));
}

inline void StateMachine::enter(Playback& character, int old_layer, std::size_t state, float fade, float late) {
    const MachineState& next = graph_->desc.states[state];
    const BlendStates old = playing_;
    const std::uint64_t newest = old.empty() ? 0 : old[old.size() - 1].serial;
    // Earlier states that are still fading must end with this fade too, or the weights would not add up.
    const auto outgoing = [&](const ClipState& it) {
        return (it.layer == old_layer && it.leaving() && it.id().serial <= newest) || is_guest(it, next) ||
               std::find(old.begin(), old.end(), it.id()) != old.end();
    };
    // Nor would they if a guest were gone before the fade is over.
    for (const ClipState& it : character.states())
        if (is_guest(it, next) && detail::closes_itself(it))
            fade = minimum(fade, detail::seconds_left(it, detail::own_pace(it)));
    current_ = state;
    PlayOptions options = next.options;
    options.fade_in = fade;
    character.replace(outgoing, fade, late,
                      [&] { playing_ = next.motion.play(character, position().x, position().y, options); });
}

inline void StateMachine::resume(Playback& character, const Standing& now) {
    const MachineState& state = graph_->desc.states[current_];
    PlayOptions options = state.options;
    // A one-shot that was interrupted is over: it stays away, or shows its last pose.
    if (!options.loop && detail::non_negative(options.fade_out) > 0) return;
    const bool after_guest = now.guest != nullptr;
    const auto fading = [&](const ClipState& it) {
        return !after_guest && it.leaving() && it.layer == options.layer && !it.clip().additive();
    };
    float remaining = 0;
    for (const ClipState& it : character.states())
        if (fading(it)) remaining = maximum(remaining, it.fade() / maximum(-detail::clock_of(it).fade_rate, 1e-20f));
    if (after_guest) options.fade_in = now.guest->fade_out;
    else if (remaining > 0) options.fade_in = remaining;
    character.replace(fading, options.fade_in, -now.guest_stays,
                      [&] { playing_ = state.motion.play(character, position().x, position().y, options); });
    for (const StateId id : playing_)
        if (ClipState* clip = options.loop ? nullptr : character.find(id))
            clip->set_time(options.speed < 0 ? 0 : clip->duration());
}

template <std::same_as<void>>
Result<void> StateMachine::go_to(Playback& character, std::string_view state_name, float seconds, float fade) {
    const std::size_t state = graph().state(state_name);
    if (state == graph_->desc.states.size()) return detail::error("state machine: it has no state '", state_name, "'");
    started_ = true;
    release_phase(character);
    graph_->hurry_fades(character, detail::non_negative(fade));
    enter(character, layer(), state, detail::non_negative(fade), 0);
    if (detail::non_negative(seconds) > 0) wind_on(character, detail::non_negative(seconds));
    find_due(character);
    return {};
}

template <std::same_as<void>>
Result<void> StateMachine::replace(Playback& character, const StateMachine& changed, float fade) {
    for (const MachineState& it : changed.graph().desc.states)
        if (!it.motion.points().empty() && !it.motion.points()[0].clip.rig().matches(character.rig()))
            return detail::error("state machine: the clips of its state '", it.name, "' are for another rig");
    const StateMachine old = *this;
    // The weightiest comes first.
    std::vector<ClipState> old_clips;
    if (const ClipState* main = standing(character).main) old_clips.push_back(*main);
    const bool is_away = old_clips.empty() && !playing_.empty();
    for (const ClipState& it : character.states())
        if (is_own(it) && !it.leaving()) old_clips.push_back(it);

    graph_ = changed.graph_;
    values_ = changed.values_;
    for (std::size_t i = 0; i < values_.size(); ++i)
        if (const std::size_t known = old.graph_->parameter(graph_->desc.parameters[i]); known < old.values_.size())
            values_[i] = old.values_[known];
    const std::size_t same = graph_->state(old.state());
    const bool kept = same < graph_->desc.states.size();
    current_ = kept && started_ ? same : 0;
    due_ = {};
    // A state whose clips have been displaced comes back by itself.
    const bool enters = started_ && !(kept && is_away);
    if (enters) enter(character, old.layer(), current_, detail::non_negative(fade), 0);
    old.graph_->hurry_fades(character, detail::non_negative(fade));
    if (!enters) return {};
    if (kept && !old_clips.empty()) carry_on_from(character, old_clips);
    find_due(character);
    return {};
}

inline void StateMachine::release_phase(Playback& character) const {
    for (ClipState& it : character.states())
        if (is_own(it) || (it.leaving() && graph_->plays(it))) it.sync = false;
}

inline void StateMachine::wind_on(Playback& character, float seconds) const {
    const std::span<ClipState> all = character.states();
    const auto own = [&](const ClipState& it) { return is_own(it); };
    const std::span<ClipState> clips =
        all.subspan(static_cast<std::size_t>(std::find_if(all.begin(), all.end(), own) - all.begin()));
    if (clips.empty()) return;
    // The fade that brings them in starts now, and must not slow or weigh the time that they skip.
    const detail::Clock entering = detail::clock_of(clips[0]);
    for (ClipState& it : clips) {
        detail::clock_of(it).fade = 1;
        detail::clock_of(it).fade_rate = 0;
    }
    detail::plan_step(clips, seconds);
    for (ClipState& it : clips) {
        detail::Clock& clock = detail::clock_of(it);
        clock.leaving = detail::take_step(it, seconds);
        clock.fresh = !it.has_ended();
        if (entering.fade >= clock.fade) continue;
        clock.fade = entering.fade;
        clock.fade_rate = entering.fade_rate;
    }
    character.stop_where(0, [&](const ClipState& it) { return own(it) && it.leaving(); });
}

inline void StateMachine::carry_on_from(Playback& character, std::span<const ClipState> old_clips) const {
    for (ClipState& it : character.states()) {
        if (!is_own(it)) continue;
        const ClipState* before = &old_clips[0];
        for (const ClipState& old : old_clips)
            if (old.clip().name() == it.clip().name() && before->clip().name() != it.clip().name()) before = &old;
        const double stretch = before->duration() > 0 ? double{it.duration()} / before->duration() : 0;
        detail::Clock& clock = detail::clock_of(it);
        clock.time = detail::travel_between(0, detail::clock_of(*before).time * stretch, it.duration(), it.loop).to;
        clock.played = before->played() * stretch;
        clock.fresh = detail::clock_of(*before).fresh;
    }
}

inline bool StateMachine::Graph::plays(const ClipState& clip) const {
    for (const MachineState& it : desc.states)
        for (const BlendPoint& point : it.motion.points())
            if (it.options.layer == clip.layer && point.clip == clip.clip()) return true;
    return false;
}

inline void StateMachine::Graph::hurry_fades(Playback& character, float seconds) const {
    character.stop_where(seconds, [&](const ClipState& it) {
        return it.leaving() && it.fade() > -detail::clock_of(it).fade_rate * seconds && plays(it);
    });
}

inline std::uint64_t StateMachine::Graph::hash() const {
    detail::ContentHash all;
    all.add_number(desc.parameters.size()).add_number(desc.states.size());
    for (const std::string& name : desc.parameters) all.add_text(name);
    for (const MachineState& it : desc.states) {
        all.add_text(it.name).add_text(it.x).add_text(it.y).add_number(it.motion.points().size());
        for (const BlendPoint& point : it.motion.points())
            all.add_number(point.clip.content_id()).add_floats({point.x, point.y});
        detail::add_to_hash(it.options, all);
    }
    for (const Transition& it : desc.transitions) {
        all.add_text(it.from).add_text(it.to).add_floats({it.fade, it.exit_time}).add_number(it.when.size());
        for (const Condition& test : it.when)
            all.add_text(test.parameter).add_number(static_cast<std::uint8_t>(test.test)).add_floats({test.value});
    }
    return all.value();
}

template <detail::AnyArchive A> void StateMachine::visit_state(A& archive) {
    archive.begin('M', "StateMachine");
    archive.expect_asset(graph().content_id, "graph, or other clips");
    archive.between(current_, 0, graph_->desc.states.size() - 1, "its state");
    archive(started_, playing_);
    for (float& value : values_) archive.finite(value, "a parameter");
    const std::size_t due = archive.index(due_.link);
    archive.require(due == SIZE_MAX || due < graph_->links.size(), "its next transition does not exist");
    archive.finite(due_.at, "the time of its next transition");
}

} // namespace sparkbone
