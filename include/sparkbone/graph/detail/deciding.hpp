#pragma once

#include <sparkbone/animation/detail/comparing.hpp>
#include <sparkbone/graph/detail/weights.hpp>

#include <bitset>

namespace sparkbone::detail {

/// How a stack changes to something new.
struct Change {
    float seconds = 0;
    bool inertial = false;
    bool early = false; // What it replaces had not come to its planned end.
    bool match_phase = false;
    float start_time = 0;
};

inline float weight_in_stack(const GraphRun& run, const Live& stack, GraphIndex entry) {
    float weight = 0;
    for_each_input(run, stack, {}, 0,
                   [&](GraphIndex input, const Share& share) { weight += input == entry ? share.weight : 0; });
    return weight;
}

inline void note_cut(GraphRun& run, float seconds) {
    ++run.cuts;
    run.cut_seconds = seconds;
}

inline std::optional<double> phase_of(const GraphRun& run, const Live& top) {
    const Lead lead = lead_of(run, top);
    if (lead.live == nullptr || run.clip_at(lead.live->clip).duration() <= 0) return {};
    const bool in_space = run.node_of(*lead.live).kind == NodeKind::space;
    // In a mirror, the other foot is down.
    return (in_space ? lead.live->time : phase_at(data_of(run.clip_at(lead.live->clip)), lead.live->time)) +
           (lead.mirrored ? 0.5 : 0);
}

inline Live& change_to(GraphRun& run, Live& stack, GraphIndex choice, Change change) {
    Live& old = run.lives[stack.first];
    const Entry entry{change.match_phase ? phase_of(run, old) : std::nullopt, change.start_time};
    old.cut_short = change.early;
    // What no time has passed in was never seen, so the blend that led to it goes on instead.
    if (old.fresh) {
        change.seconds = old.next == no_part ? 0 : maximum(change.seconds, 1 / old.fade_rate);
        change.inertial = change.inertial || old.cut;
        run.remove(stack.first);
    }
    while (change.seconds <= 0 && stack.first != no_part) run.remove(stack.first);
    GraphIndex* faintest = &stack.first;
    std::size_t count = 0;
    for (GraphIndex* link = &stack.first; *link != no_part; link = &run.lives[*link].next, ++count)
        if (weight_in_stack(run, stack, *link) <= weight_in_stack(run, stack, *faintest)) faintest = link;
    if (count >= run.plan().desc.max_fades) {
        if (weight_in_stack(run, stack, *faintest) > 0) note_cut(run, change.seconds);
        run.remove(*faintest);
    }
    Live& now = run.push(stack, choice, entry);
    stack.time = 0;
    if (now.next == no_part) {
        ++run.jumps;
        return now;
    }
    now.fade = 0;
    now.fade_rate = 1 / maximum(change.seconds, 1e-6f);
    now.cut = change.inertial;
    if (change.inertial) note_cut(run, change.seconds);
    return now;
}

/// Reads the nodes' inputs and takes the transitions that are due at one moment.
SPARKBONE_DETAIL_ON_DEMAND
class Decider {
public:
    /// `dt` is the length of the update.
    Decider(GraphRun& run, float dt) : run_(run), plan_(run.plan()), dt_(dt) {}

    /// Returns the seconds until the next will be due, if the parameters stay as they are.
    double decide() {
        visit(run_.lives[GraphRun::root], true);
        // Every machine gets to see a trigger before it is used up.
        for (std::size_t i = 0; any_used_ && i < plan_.parameters.size(); ++i)
            if (used_[i]) run_.values[plan_.parameters[i].set] = -1;
        return soonest_;
    }

    /// Only reads them.
    void refresh() { visit(run_.lives[GraphRun::root], false); }

private:
    static constexpr double never = endless;
    static constexpr double slack = 1e-6;
    static constexpr double instant = 1e-5;   // For which a clip of no length plays, so that it is heard.
    static constexpr float jumping_rate = 12; // Of a weight, in a second.

    void visit(Live& live, bool decides) {
        const GraphNode& node = plan_.nodes[live.node];
        read_inputs(live, node);
        if (live.next != no_part && !live.cut && live.fade < 1 && live.fade_rate > jumping_rate) ++run_.jumps;
        for (GraphIndex at = live.first; at != no_part; at = run_.lives[at].next)
            visit(run_.lives[at], decides && (at == live.first || !has_stack(node.kind)));
        if (!decides) return;
        if (node.kind == NodeKind::machine) decide_machine(live, node);
        else if (node.kind == NodeKind::select) decide_select(live, node);
        else if (node.kind == NodeKind::slot) decide_slot(live);
    }

    void read_inputs(Live& live, const GraphNode& node) {
        if (node.kind == NodeKind::blend || node.kind == NodeKind::layer) {
            const float before = std::exchange(live.x, clamp(value_of(run_, node.x), 0.0f, 1.0f));
            if (std::abs(live.x - before) > jumping_rate * dt_) ++run_.jumps;
        } else if (node.kind == NodeKind::mirror) {
            const float on = value_of(run_, node.x) != 0 ? 1 : 0;
            if (std::exchange(live.x, on) != on && !live.fresh) note_cut(run_, 0.2f);
        } else if (node.kind <= NodeKind::space && !node.from_slot) {
            const glm::vec3 read{value_of(run_, node.x), value_of(run_, node.y), value_of(run_, node.speed)};
            if (plan_.has_cuts && node.kind == NodeKind::space && (read.x != live.x || read.y != live.y)) {
                const FixedList<float, 16> before = node.space.weights(live.x, live.y);
                const FixedList<float, 16> now = node.space.weights(read.x, read.y);
                for (std::size_t i = 0; i < now.size(); ++i)
                    if (std::abs(now[i] - before[i]) > jumping_rate * dt_) ++run_.jumps;
            }
            live.x = read.x;
            live.y = read.y;
            live.speed = clamp(read.z, -1e6f, 1e6f);
        }
    }

    void decide_select(Live& live, const GraphNode& node) {
        const GraphIndex choice = GraphRun::chosen(node, value_of(run_, node.x));
        if (choice == run_.lives[live.first].choice) return;
        const auto& it = node.as<anim::Select>();
        visit(
            change_to(run_, live, choice, {it.duration, it.blending == anim::Blending::inertial, true, it.match_phase}),
            true);
    }

    void decide_slot(Live& live) {
        const Live& playing = run_.lives[live.first];
        if (playing.clip == no_part || playing.loop || playing.speed == 0) return;
        const double left =
            (playing.speed < 0 ? -playing.time : run_.clip_at(playing.clip).duration() - playing.time) / playing.speed;
        if (left - playing.y > slack) soonest_ = minimum(soonest_, left - playing.y);
        else if (playing.fresh) soonest_ = minimum(soonest_, instant);
        else change_to(run_, live, 0, {left > 0 ? static_cast<float>(left + instant) : 0});
    }

    /// It may pass through several states at once, but into none twice.
    void decide_machine(Live& live, const GraphNode& node) {
        FixedList<GraphIndex, 8> passed;
        while (const TransitionPlan* const way = way_out(live, node, passed)) {
            if (!passed.push_back(run_.lives[live.first].choice)) return;
            for (const ConditionPlan& condition : way->when)
                if (plan_.parameters[condition.parameter].kind == ParameterKind::trigger) {
                    used_here_[condition.parameter] = used_[condition.parameter] = true;
                    any_used_ = true;
                }
            const anim::Transition& it = *way->desc;
            live.x = static_cast<float>(it.priority);
            live.y = static_cast<float>(it.interruption);
            Live& now = change_to(run_, live, way->to,
                                  {it.duration, it.blending == anim::Blending::inertial, !it.when.empty(),
                                   it.match_phase, it.start_time});
            // One press takes a machine one step, but those inside its new state may still choose by it.
            const auto mine = std::exchange(used_here_, {});
            visit(now, true);
            used_here_ = mine;
        }
        if (!passed.empty()) used_here_.reset();
    }

    const TransitionPlan* way_out(const Live& live, const GraphNode& node, const FixedList<GraphIndex, 8>& passed) {
        const Live& state = run_.lives[live.first];
        for (const GraphIndex index : node.states[state.choice].ways_out) {
            const TransitionPlan& way = node.transitions[index];
            if (!std::all_of(way.when.begin(), way.when.end(), [&](const ConditionPlan& it) { return holds(it); }))
                continue;
            const double wait = seconds_until(live, state, *way.desc);
            const bool again = !passed.empty() && (way.to == state.choice ||
                                                   std::find(passed.begin(), passed.end(), way.to) != passed.end());
            if (wait > slack) soonest_ = minimum(soonest_, wait);
            else if (!again) return &way;
        }
        return nullptr;
    }

    [[nodiscard]] bool holds(const ConditionPlan& condition) const {
        const ParameterPlan& parameter = plan_.parameters[condition.parameter];
        const float value = run_.values[parameter.set];
        if (parameter.kind == ParameterKind::trigger) return value >= 0 && !used_here_[condition.parameter];
        return compares(parameter.kind == ParameterKind::vector ? length(run_.vector_at(parameter.set)) : value,
                        condition.test, condition.value);
    }

    /// The least that it must wait. It is asked again then.
    [[nodiscard]] double seconds_until(const Live& machine, const Live& state, const anim::Transition& it) const {
        double wait = it.wait - machine.time;
        const auto rule = static_cast<anim::Interruption>(machine.y);
        if (state.next != no_part && rule != anim::Interruption::any &&
            (rule == anim::Interruption::never || static_cast<float>(it.priority) <= machine.x))
            wait = maximum(wait, (1.0 - state.fade) / state.fade_rate);
        const bool has_window = it.after > 0 || it.before < 1;
        if (!has_window && it.range.empty()) return wait;
        const Lead lead = lead_of(run_, state);
        if (lead.live == nullptr) return it.range.empty() && it.before >= 1 ? wait : never;
        if (has_window) wait = maximum(wait, lead.may_end ? progress_of(*lead.live).until(it.after, it.before) : never);
        return it.range.empty() ? wait : maximum(wait, until_range(*lead.live, it.range));
    }

    /// A place in a clip, from 0 to 1 in the way that it is going.
    struct Progress {
        const Clip& clip;
        double share;
        double rate; // In a second.
        bool loop;
        bool fresh;

        [[nodiscard]] double until(double first, double last) const {
            const double margin = slack * maximum(rate, 1.0);
            if (fresh && clip.duration() <= 0) return instant;
            // It leaves a hair before the wrap, so that the start of the next loop is not heard.
            if (loop) first = minimum(first, 1 - margin / 2);
            // The start of a loop is also the end of the one before.
            if ((share >= first - margin && share <= last + margin) || (loop && !fresh && share <= margin && last >= 1))
                return 0;
            if (rate <= 0 || (share > last && !loop)) return never;
            return (first - share + (share > last ? 1 : 0)) / rate;
        }
    };

    [[nodiscard]] Progress progress_of(const Live& live) const {
        const auto in = [&](GraphIndex index, double time, double pace) -> Progress {
            const Clip& clip = run_.clip_at(index);
            if (clip.duration() <= 0) return {clip, 1, 0, false, live.fresh};
            const double share = travel_between(0, time, clip.duration(), live.loop).to / clip.duration();
            return {clip, live.speed < 0 && (share > 0 || !live.loop) ? 1 - share : share,
                    std::abs(pace) / clip.duration(), live.loop, live.fresh};
        };
        const GraphNode& node = plan_.nodes[live.node];
        if (node.kind == NodeKind::clip) return in(live.clip, live.time, live.speed);
        const FixedList<float, 16> weights = node.space.weights(live.x, live.y);
        const std::size_t point = speaker_of(node, weights);
        return in(node.points[point], time_in_space(run_, live, point, live.time, live.played),
                  pace_in_space(run_, live, weights, point));
    }

    [[nodiscard]] double until_range(const Live& live, const std::string& name) const {
        const Progress progress = progress_of(live);
        double soonest = never;
        for (const ClipRange& range : progress.clip.ranges()) {
            if (range.name != name || progress.clip.duration() <= 0) continue;
            const glm::dvec2 shares = glm::dvec2{range.start, range.end} / double{progress.clip.duration()};
            soonest = minimum(soonest, live.speed < 0 ? progress.until(1 - shares.y, 1 - shares.x)
                                                      : progress.until(shares.x, shares.y));
        }
        return soonest;
    }

    GraphRun& run_;
    const GraphPlan& plan_;
    float dt_;
    double soonest_ = never;
    bool any_used_ = false;
    std::bitset<most_graph_parameters> used_;
    std::bitset<most_graph_parameters> used_here_; // By the machine that is deciding.
};

} // namespace sparkbone::detail
