#pragma once

#include <sparkbone/animation/root_warp.hpp>
#include <sparkbone/graph/detail/match_playing.hpp>

namespace sparkbone::detail {

/// Runs one update's clocks. The step is cut at each transition that falls within it, so none is early or late.
SPARKBONE_DETAIL_ON_DEMAND
class Advancer {
public:
    Advancer(GraphRun& run, const Transform& world) : run_(run), plan_(run.plan()), world_(world), firer_(run) {}

    SPARKBONE_DETAIL_OUT_OF_LINE void advance(float requested) {
        *run_.event_count = 0;
        run_.motion = {};
        if (run_.lives.size() == 0) return;
        // In a crowd these are not in cache, and the walk would wait for each in turn.
        prefetch(run_.lives.data(), minimum<std::size_t>(run_.lives.size(), 8) * sizeof(Live));
        if (!run_.retired.empty()) forget_retired();
        const float dt = minimum(non_negative(requested), 3600.0f);
        double left = dt;
        run_.time += left;
        smooth(dt);
        if (!std::exchange(run_.started, true)) restart();
        // States that are far shorter than the step must not keep it going for ever.
        for (int parts = 32; parts > 0; --parts) {
            const double due = Decider{run_, dt}.decide();
            const double seconds = parts > 1 ? minimum(due, left) : left;
            step(seconds);
            left -= seconds;
            if (left <= 0) break;
        }
    }

private:
    void forget_retired() {
        const std::span<OpenRange> open = run_.open_ranges();
        if (std::none_of(open.begin(), open.end(), [](const OpenRange& range) { return range.clip == no_part; }))
            run_.retired.clear();
    }

    /// What the game has set before the first update may change how things start, as for a clip that plays backwards.
    void restart() {
        for (Live& live : run_.lives) {
            if (live.node == no_part || !live.fresh || live.clip == no_part || run_.node_of(live).from_slot) continue;
            live.speed = clamp(run_.parameter_of(run_.node_of(live).speed), -1e6f, 1e6f);
            run_.set_clock(live, {});
        }
    }

    void smooth(float dt) {
        for (const GraphIndex index : plan_.timed) {
            const ParameterPlan& it = plan_.parameters[index];
            if (it.kind == ParameterKind::trigger) continue;
            const float kept = std::exp2(-dt / it.seconds);
            for (std::size_t i = 0; i < it.width(); ++i) {
                const float target = run_.values[it.set + i];
                float& seen = run_.values[it.seen + i];
                const float gap = (seen - target) * kept;
                // It gets there in the end, so that what has faded out costs nothing.
                seen = std::abs(gap) > 1e-5f && (target + gap != seen || dt == 0) ? target + gap : target;
            }
        }
    }

    void step(double seconds) {
        for (std::size_t i = 0; i < *run_.open_count;) {
            if (is_heard(GraphRun::root, {}, run_.open[i])) ++i;
            else firer_.close(i, 0, true);
        }
        if (seconds <= 0) return;
        twist_ = {};
        move(GraphRun::root, {}, 1, seconds);
        run_.motion = first_part_ ? twist_.transform() : run_.motion * twist_.transform();
        first_part_ = false;
        fade(run_.lives[GraphRun::root], static_cast<float>(seconds));
        for (const GraphIndex index : plan_.timed)
            if (const ParameterPlan& it = plan_.parameters[index]; it.kind == ParameterKind::trigger)
                run_.values[it.set] = maximum(run_.values[it.set] - static_cast<float>(seconds), -1.0f);
    }

    [[nodiscard]] bool is_heard(GraphIndex at, const Share& share, const OpenRange& range) const {
        const Live& live = run_.lives[at];
        if (!share.audible || range.live == no_part) return false;
        if (at == range.live) {
            const GraphNode& node = plan_.nodes[live.node];
            const GraphIndex clip = node.kind == NodeKind::space
                                        ? node.points[speaker_of(node, node.space.weights(live.x, live.y))]
                                        : live.clip;
            return clip == range.clip && (range.mark - plan_.clips[clip].marks.data()) % 2 == (share.mirrored ? 1 : 0);
        }
        bool heard = false;
        for_each_input(run_, live, share, 0,
                       [&](GraphIndex input, const Share& part) { heard = heard || is_heard(input, part, range); });
        return heard;
    }

    /// Weights are taken half way through the step.
    void move(GraphIndex at, const Share& share, float stride, double seconds) {
        Live& live = run_.lives[at];
        const GraphNode& node = plan_.nodes[live.node];
        if (node.is_match()) [[unlikely]]
            return add_motion(MatchPlayer{run_, at, share}.advance(world_ * run_.motion, stride, seconds), share.motion,
                              stride, share.mirrored);
        if (node.kind == NodeKind::clip) return move_clip(at, node, share, stride, seconds);
        if (node.kind == NodeKind::space) return move_space(at, node, share, stride, seconds);
        if (has_stack(node.kind)) live.time += seconds;
        if (node.kind == NodeKind::stride) stride *= clamp(value_of(run_, node.x), 0.0f, 4.0f);
        for_each_input(run_, live, share, static_cast<float>(seconds / 2),
                       [&](GraphIndex input, const Share& part) { move(input, part, stride, seconds); });
    }

    void move_clip(GraphIndex at, const GraphNode& node, const Share& share, float stride, double seconds) {
        Live& live = run_.lives[at];
        const Clip& clip = run_.clip_at(live.clip);
        const Travel travel = travel_between(live.time, live.time + live.speed * seconds, clip.duration(), live.loop);
        if (share.audible) firer_.fire(at, live.clip, travel, live.speed < 0, live.fresh, share);
        const float weight = live.whole_motion ? share.whole_motion : share.motion;
        if (node.target != no_part && live.x != 0 && travel.to > travel.from && weight > 0) {
            const Transform warped = warped_root_motion(clip, travel.from, travel.to, warp_of(node, share.mirrored));
            add_motion({warped.translation, warped.rotation}, weight, 1, share.mirrored);
        } else if (weight > 0 && !clip.root_motion().empty()) {
            add_motion(root_travel(data_of(clip), travel), weight, stride, share.mirrored);
        }
        live.time = travel.to;
    }

    /// The leading clip plays at an even pace, however its marks are spread, and the others follow it.
    [[nodiscard]] double phase_after(const Live& live, const GraphNode& node, const FixedList<float, 16>& weights,
                                     double seconds) const {
        const std::size_t leader = leading_point(node, weights, -1);
        const double pace = pace_in_space(run_, live, weights, leader);
        if (pace == 0 || node.synced_points == 0) return live.time;
        const ClipData& clip = data_of(run_.clip_at(node.points[leader]));
        const double time = time_in_space(run_, live, leader, live.time, 0) + pace * seconds;
        return live.loop ? phase_at(clip, time) : OneShotPhase{clip}.at(clamp(time, 0.0, double{clip.duration}));
    }

    void move_space(GraphIndex at, const GraphNode& node, const Share& share, float stride, double seconds) {
        Live& live = run_.lives[at];
        const FixedList<float, 16> weights = node.space.weights(live.x, live.y);
        const std::size_t speaker = speaker_of(node, weights);
        const double phase = phase_after(live, node, weights, seconds);
        const double played = live.played + live.speed * seconds;
        for (std::size_t i = 0; i < weights.size(); ++i) {
            const GraphClip& clip = plan_.clips[node.points[i]];
            const bool moves = weights[i] * share.motion > 0 && !clip.clip.root_motion().empty();
            const bool speaks = i == speaker && share.audible && !clip.moments.empty();
            if (!moves && !speaks) continue;
            // Both ends are wrapped in the same way, so that each step starts exactly where the last one ended.
            const Travel from = travel_between(0, time_in_space(run_, live, i, live.time, live.played),
                                               clip.clip.duration(), live.loop);
            const Travel to =
                travel_between(0, time_in_space(run_, live, i, phase, played), clip.clip.duration(), live.loop);
            const Travel travel{from.to, to.to, to.wraps - from.wraps};
            if (moves)
                add_motion(root_travel(data_of(clip.clip), travel), weights[i] * share.motion, stride, share.mirrored);
            Share own = share;
            own.weight *= weights[i];
            if (speaks) firer_.fire(at, node.points[i], travel, live.speed < 0, live.fresh, own);
        }
        live.time = phase;
        live.played = played;
        live.clip = node.points[speaker];
    }

    SPARKBONE_DETAIL_INLINE void add_motion(RootPlace motion, float weight, float stride, bool mirrored) {
        if (mirrored) [[unlikely]] {
            const Transform other = plan_.mirror->motion({motion.translation, motion.rotation});
            motion = {other.translation, other.rotation};
        }
        if (stride != 1) [[unlikely]]
            motion.translation += without(motion.translation, plan_.up) * (stride - 1);
        twist_.add(motion, weight);
    }

    [[nodiscard]] RootWarp warp_of(const GraphNode& node, bool mirrored) const {
        const anim::Warp& it = node.as<anim::Play>().warp;
        const Transform here = world_ * run_.motion;
        const glm::vec3 target = here.local_point(run_.vector_at(node.target));
        // One that the clip itself has carried the character past is still ahead, as far as facing goes.
        const Clip& clip = run_.clip_at(node.clip);
        const float own_way =
            clip.root_motion().empty() ? 0 : length(root_travel(data_of(clip), {0, node.warp_times.y}).translation);
        const bool overshot = dot(target, plan_.forward) < 0 && length(without(target, plan_.up)) < own_way;
        const glm::vec3 toward = overshot ? plan_.forward : normalize_or(without(target, plan_.up), plan_.forward);
        glm::vec3 facing = it.face ? toward : glm::vec3{0};
        if (node.second_target != no_part) facing = here.local_vector(run_.vector_at(node.second_target));
        // Once it is there, the way to the target says nothing.
        else if (it.stand_off == 0 &&
                 length(without(target, plan_.up)) <= 1e-4f * length(here.local_vector(here.translation)) + 1e-4f)
            facing = {};
        Transform place{target - toward * it.stand_off,
                        turn_about(plan_.up, plan_.forward, facing == glm::vec3{0} ? plan_.forward : facing, 1)};
        if (mirrored) place = plan_.mirror->motion(place);
        return {node.warp_times.x, node.warp_times.y,
                place.translation, length(without(facing, plan_.up)) > 0 ? std::optional{place.rotation} : std::nullopt,
                it.max_distance,   it.max_turn_rate};
    }

    void fade(Live& live, float seconds) {
        live.fresh = false;
        const bool stack = has_stack(plan_.nodes[live.node].kind);
        for (GraphIndex at = live.first; at != no_part; at = run_.lives[at].next) {
            Live& input = run_.lives[at];
            if (stack && input.next != no_part) {
                input.fade = minimum(input.fade + input.fade_rate * seconds, 1.0f);
                while (input.fade >= 0.999999f && input.next != no_part) run_.remove(input.next);
            }
            fade(input, seconds);
        }
    }

    GraphRun& run_;
    const GraphPlan& plan_;
    const Transform& world_;
    EventFirer firer_;
    Twist twist_;
    bool first_part_ = true;
};

} // namespace sparkbone::detail
