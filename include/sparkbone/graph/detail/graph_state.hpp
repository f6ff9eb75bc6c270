#pragma once

#include <sparkbone/core/archive.hpp>
#include <sparkbone/graph/detail/run.hpp>

namespace sparkbone::detail {

/// Saves, checks or restores a playing graph. Its nodes are read by following the plan, so they always fit it.
template <AnyArchive A> class GraphState {
public:
    GraphState(GraphRun& run, A& archive) : run_(run), plan_(run.plan()), archive_(archive) {}

    void visit() {
        archive_.begin('G', "GraphPlayback");
        archive_.expect_asset(plan_.identity, "graph");
        archive_.expect(plan_.desc.max_fades, "max_fades");
        archive_.require(run_.lives.size() > 0, "it has been moved from");
        if (archive_.failed()) return;
        archive_(run_.started, run_.cuts, run_.jumps, run_.dropped_events);
        archive_.zero_or_between(run_.time, 0, 1e300, "its time");
        archive_.zero_or_between(run_.cut_seconds, 0, endless, "a blend's length");
        archive_.require(is_finite(archive_.value(run_.motion)), "its root motion is not finite");
        for (float& value : run_.values) archive_.zero_or_between(value, -endless, endless, "a parameter");
        if (archive_.restoring()) {
            for (Live& live : run_.lives) live = {};
            *run_.event_count = *run_.open_count = 0;
        }
        visit_live(GraphRun::root, plan_.root);
        visit_open_ranges();
    }

private:
    /// While saving, `place` is where it is. Returns where it is restored to.
    GraphIndex visit_live(GraphIndex place, GraphIndex index) {
        const GraphNode& node = plan_.nodes[index];
        if (!archive_.saving()) place = count_;
        ++count_;
        Live live = archive_.saving() ? run_.lives[place] : Live{.node = index, .clip = node.clip};
        visit_numbers(live, node);
        if (node.kind == NodeKind::space || node.from_slot) {
            live.clip = archive_.exchange(live.clip);
            archive_.require(node.from_slot ? live.clip < plan_.clips.size()
                                            : std::count(node.points.begin(), node.points.end(), live.clip) > 0,
                             "a node plays a clip that it cannot");
        }
        if (node.kind == NodeKind::clip && !archive_.failed())
            live.time = clamp(live.time, 0.0, double{run_.clip_at(live.clip).duration()});
        visit_inputs(live, node);
        if (archive_.restoring()) run_.lives[place] = live;
        if (node.is_match() && !archive_.failed()) visit_match(place, plan_.matches[node.tool]);
        return place;
    }

    void visit_numbers(Live& live, const GraphNode& node) {
        live.time = archive_.zero_or_between(live.time, -1e18, 1e18, "a clock");
        live.played = archive_.zero_or_between(live.played, -1e18, 1e18, "a clock");
        live.fade = archive_.between(live.fade, 0, 1, "a fade");
        live.fade_rate = archive_.zero_or_between(live.fade_rate, 0, 1.1e6f, "a fade");
        const bool is_weight = node.kind >= NodeKind::blend;
        live.x = archive_.zero_or_between(live.x, is_weight ? 0 : -endless, is_weight ? 1 : endless, "an input");
        const bool is_rule = node.kind == NodeKind::machine;
        live.y = archive_.zero_or_between(live.y, is_rule ? 0 : -endless, is_rule ? 2 : endless, "an input");
        if (is_leaf(node.kind)) live.speed = archive_.between(live.speed, -1e6f, 1e6f, "a speed");
        live.fresh = archive_.exchange(bool{live.fresh});
        live.cut = archive_.exchange(bool{live.cut});
        live.cut_short = archive_.exchange(bool{live.cut_short});
        live.loop = node.from_slot ? archive_.exchange(bool{live.loop}) : node.loop;
        live.whole_motion = node.from_slot ? archive_.exchange(bool{live.whole_motion}) : node.whole_motion;
    }

    void visit_match(GraphIndex place, const MatchPlan& match) {
        run_.matches[place].visit(archive_, match.data());
        if (archive_.restoring()) run_.set_match(run_.lives[place], run_.matches[place]);
    }

    void visit_inputs(Live& live, const GraphNode& node) {
        std::size_t count = node.inputs.size();
        if (has_stack(node.kind)) {
            count = 0;
            for (GraphIndex at = live.first; at != no_part; at = run_.lives[at].next) ++count;
            count = archive_.between(count, 1, plan_.desc.max_fades, "the number of states that blend");
        }
        GraphIndex saved = live.first;
        GraphIndex* link = &live.first;
        for (GraphIndex i = 0; i < count && !archive_.failed(); ++i) {
            GraphIndex choice = archive_.saving() ? run_.lives[saved].choice : i;
            if (has_stack(node.kind))
                choice = archive_.between(choice, 0, static_cast<GraphIndex>(node.inputs.size() - 1), "a state");
            const GraphIndex place = visit_live(saved, node.inputs[choice]);
            if (archive_.saving()) saved = run_.lives[saved].next;
            if (!archive_.restoring()) continue;
            Live& input = run_.lives[*link = place];
            input.choice = choice;
            if (i + 1U < count) input.fade_rate = maximum(input.fade_rate, has_stack(node.kind) ? 1e-6f : 0.0f);
            link = &input.next;
        }
    }

    /// The place that a node is restored to, which is its number in the order of saving.
    bool count_to(GraphIndex wanted, GraphIndex at, GraphIndex& number) const {
        if (at == wanted) return true;
        ++number;
        for (GraphIndex input = run_.lives[at].first; input != no_part; input = run_.lives[input].next)
            if (count_to(wanted, input, number)) return true;
        return false;
    }

    /// Those of a graph that has been replaced are left out.
    void visit_open_ranges() {
        const std::span<OpenRange> open = run_.open_ranges();
        auto count = static_cast<std::size_t>(
            std::count_if(open.begin(), open.end(), [](const OpenRange& it) { return it.clip != no_part; }));
        count = archive_.zero_or_between(count, 0, run_.open.size(), "the number of open ranges");
        const OpenRange* next = open.data();
        for (std::size_t i = 0; i < count && !archive_.failed(); ++i) {
            OpenRange range;
            std::size_t mark = 0;
            if (archive_.saving()) {
                while (next->clip == no_part) ++next;
                range = *next++;
                mark = static_cast<std::size_t>(range.mark - plan_.clips[range.clip].marks.data());
                if (GraphIndex number = 0; count_to(range.live, GraphRun::root, number)) range.live = number;
            }
            range = {nullptr, archive_.exchange(range.live), archive_.exchange(range.clip)};
            mark = archive_.exchange(mark);
            archive_.require((range.live < count_ || range.live == no_part) && range.clip < plan_.clips.size() &&
                                 mark < 2 * plan_.clips[range.clip].range_count,
                             "an open range is none of the graph's");
            if (archive_.restoring())
                run_.open[(*run_.open_count)++] = {&plan_.clips[range.clip].marks[mark], range.live, range.clip};
        }
    }

    GraphRun& run_;
    const GraphPlan& plan_;
    A& archive_;
    GraphIndex count_ = 0;
};

} // namespace sparkbone::detail
