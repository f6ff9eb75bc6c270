#pragma once

#include <sparkbone/graph/detail/run.hpp>

// What the playing nodes count for. Events, root motion, curves, the pose and the debug view all ask here, and so
// agree.
namespace sparkbone::detail {

inline float eased_fade(const Live& live, float ahead) {
    const float t = live.next == no_part ? 1.0f : minimum(live.fade + live.fade_rate * ahead, 1.0f);
    return t * t * (3 - 2 * t);
}

/// The clip or space that a node is mostly about, or null if it plays nothing.
struct Lead {
    const Live* live = nullptr;
    bool mirrored = false;
    bool may_end = true; // No machine on the way has yet to reach a state that ends it.
};

inline Lead lead_of(const GraphRun& run, const Live& top) {
    Lead lead{&top};
    for (; !is_leaf(run.node_of(*lead.live).kind);) {
        const Live& live = *lead.live;
        const GraphNode& node = run.node_of(live);
        lead.live = &run.lives[live.first];
        if (node.kind == NodeKind::blend && live.x > 0.5f) lead.live = &run.lives[lead.live->next];
        if (node.kind == NodeKind::mirror && live.x != 0) lead.mirrored = !lead.mirrored;
        if (node.has_end_states && !node.states[lead.live->choice].desc->ends) lead.may_end = false;
    }
    return lead.live->clip != no_part ? lead : Lead{};
}

inline float coverage_of(const GraphRun& run, const Live& live, float ahead);

/// Calls `visit(input, share)` for each of a node's inputs, with their shares as they will be in `ahead` seconds.
template <std::invocable<GraphIndex, const Share&> Visit>
SPARKBONE_DETAIL_INLINE void for_each_input(const GraphRun& run, const Live& live, const Share& own, float ahead,
                                            Visit visit) {
    const GraphNode& node = run.node_of(live);
    const auto part = [&](float weight, float motion, bool audible) {
        return Share{own.weight * weight, own.motion * motion,    own.whole_motion * motion,
                     own.curves * weight, own.audible && audible, own.mirrored};
    };
    if (has_stack(node.kind)) {
        float left = 1;
        float curves_left = 1;
        for (GraphIndex at = live.first; at != no_part; at = run.lives[at].next) {
            const Live& entry = run.lives[at];
            const float fade = eased_fade(entry, ahead);
            const float weight = entry.cut ? left : left * fade;
            // A slot's clip that fades out by itself is heard to its end.
            Share share = part(weight, weight, at == live.first || (node.kind == NodeKind::slot && !entry.cut_short));
            if (!entry.cut_short) share.whole_motion = own.whole_motion;
            share.curves = own.curves * curves_left * fade;
            visit(at, share);
            left -= weight;
            curves_left *= 1 - fade;
        }
    } else if (node.kind == NodeKind::blend) {
        visit(live.first, part(1 - live.x, 1 - live.x, live.x <= 0.5f));
        visit(run.lives[live.first].next, part(live.x, live.x, live.x > 0.5f));
    } else if (node.kind == NodeKind::layer) {
        const GraphIndex over = run.lives[live.first].next;
        const float whole_body = node.mask || node.mode == anim::LayerMode::additive ? 0 : live.x;
        const float covered = whole_body > 0 ? whole_body * coverage_of(run, run.lives[over], ahead) : 0;
        visit(live.first, part(1, 1 - covered, whole_body <= 0.5f || lead_of(run, run.lives[over]).live == nullptr));
        visit(over, part(live.x, whole_body, live.x > 0));
    } else if (live.first != no_part) {
        Share share = own;
        if (node.kind == NodeKind::mirror && live.x != 0) share.mirrored = !own.mirrored;
        visit(live.first, share);
    }
}

/// How much of a node's weight is not that of `Nothing`.
inline float coverage_of(const GraphRun& run, const Live& live, float ahead) {
    const NodeKind kind = run.node_of(live).kind;
    if (is_leaf(kind)) return kind == NodeKind::nothing ? 0.0f : 1.0f;
    float sum = 0;
    for_each_input(run, live, {}, ahead, [&](GraphIndex input, const Share& share) {
        const float own = share.weight > 0 ? share.weight * coverage_of(run, run.lives[input], ahead) : 0;
        sum += kind == NodeKind::layer ? own * (1 - sum) : own;
    });
    return minimum(sum, 1.0f);
}

/// Seconds into one of a space's clips, counted on over its loops, at a phase and after so long.
inline double time_in_space(const GraphRun& run, const Live& live, std::size_t point, double phase, double played) {
    const GraphNode& node = run.node_of(live);
    if ((node.synced_points >> point & 1U) == 0) return played;
    const ClipData& clip = data_of(run.clip_at(node.points[point]));
    return live.loop ? time_at_phase(clip, phase) : OneShotPhase{clip}.time_at(phase);
}

/// Calls `visit(clip, seconds, weight)` for what a clip or a space shows now.
template <std::invocable<GraphIndex, float, float> Visit>
SPARKBONE_DETAIL_INLINE void for_each_clip(const GraphRun& run, const Live& live, Visit visit) {
    const GraphNode& node = run.node_of(live);
    if (node.kind == NodeKind::clip) visit(live.clip, static_cast<float>(live.time), 1.0f);
    if (node.kind != NodeKind::space) return;
    const FixedList<float, 16> weights = node.space.weights(live.x, live.y);
    for (std::size_t i = 0; i < weights.size(); ++i) {
        if (weights[i] <= 0) continue;
        const double time = time_in_space(run, live, i, live.time, live.played);
        visit(node.points[i],
              static_cast<float>(travel_between(0, time, run.clip_at(node.points[i]).duration(), live.loop).to),
              weights[i]);
    }
}

/// A curve's value, and the weight of the clips that have it.
inline glm::vec2 curve_under(const GraphRun& run, const Live& live, GraphIndex curve) {
    const GraphNode& node = run.node_of(live);
    glm::vec2 sum{0};
    if (is_leaf(node.kind)) {
        for_each_clip(run, live, [&](GraphIndex index, float time, float weight) {
            const GraphClip& clip = run.plan().clips[index];
            for (std::size_t i = 0; i < clip.curves.size(); ++i)
                if (clip.curves[i] == curve) sum += glm::vec2{clip.clip.curves()[i].at(time), 1} * weight;
        });
        return sum;
    }
    for_each_input(run, live, {}, 0, [&](GraphIndex input, const Share& share) {
        if (share.curves <= 0) return;
        const glm::vec2 own =
            curve_under(run, run.lives[input], share.mirrored ? run.plan().mirrored_curves[curve] : curve) *
            share.curves;
        if (node.kind != NodeKind::layer) sum += own;
        else if (node.mode == anim::LayerMode::additive && input != live.first) sum.x += own.x;
        else sum = sum * (1 - own.y) + own;
    });
    return sum;
}

inline float value_of(const GraphRun& run, const InputPlan& input) {
    if (input.curve == no_part) [[likely]]
        return run.parameter_of(input);
    return clamp(finite_or_zero(input.times * curve_under(run, run.lives[GraphRun::root], input.curve).x), -endless,
                 endless);
}

/// The seconds of one of a space's clips that pass in a second. A cycle takes the weighted mean of its clips' cycles.
inline double pace_in_space(const GraphRun& run, const Live& live, const FixedList<float, 16>& weights,
                            std::size_t point) {
    const GraphNode& node = run.node_of(live);
    if ((node.synced_points >> point & 1U) == 0) return live.speed;
    const auto cycle = [&](std::size_t i) {
        const ClipData& clip = data_of(run.clip_at(node.points[i]));
        return live.loop ? clip.sync.cycle_seconds : clip.duration;
    };
    double total = 0;
    double seconds = 0;
    for (std::size_t i = 0; i < weights.size(); ++i) {
        if ((node.synced_points >> i & 1U) == 0 || weights[i] <= 0) continue;
        // Counted by their ways, the clips together go as fast as the place in the space says.
        const double share =
            weights[i] *
            (node.by_motion ? length(glm::vec2{node.space.points()[i].x, node.space.points()[i].y}) + 1e-9 : 1.0);
        total += share;
        seconds += share * cycle(i);
    }
    return seconds > 0 ? live.speed * total / seconds * cycle(point) : live.speed;
}

} // namespace sparkbone::detail
