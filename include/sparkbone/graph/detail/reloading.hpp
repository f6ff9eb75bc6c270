#pragma once

#include <sparkbone/graph/detail/deciding.hpp>

namespace sparkbone::detail {

/// The first node of a kind and name that is playing and not fading out, or null.
inline const Live* find_live(const GraphRun& run, NodeKind kind, std::string_view name,
                             GraphIndex at = GraphRun::root) {
    if (at >= run.lives.size()) return nullptr;
    const Live& live = run.lives[at];
    const GraphNode& node = run.node_of(live);
    if (node.kind == kind && node.name == name) return &live;
    for (GraphIndex input = live.first; input != no_part;
         input = has_stack(node.kind) ? no_part : run.lives[input].next)
        if (const Live* const found = find_live(run, kind, name, input)) return found;
    return nullptr;
}

/// Takes what has the same name from a run into one that has just been made for another graph.
SPARKBONE_DETAIL_ON_DEMAND
class GraphReloader {
public:
    GraphReloader(GraphRun& old, GraphRun& now)
        : old_(old), now_(now), open_(old.open_ranges().begin(), old.open_ranges().end()), kept_(open_.size()) {}

    void run() {
        for (const ParameterPlan& to : now_.plan().parameters)
            for (const ParameterPlan& from : old_.plan().parameters) {
                if (from.key != to.key) continue;
                std::copy_n(&old_.values[from.seen], to.width(), &now_.values[to.seen]);
                std::copy_n(&old_.values[from.set], to.width(), &now_.values[to.set]);
            }
        now_.started = old_.started;
        now_.time = old_.time;
        now_.motion = old_.motion;
        now_.cuts = old_.cuts;
        now_.jumps = old_.jumps;
        now_.dropped_events = old_.dropped_events;
        note_cut(now_, 0.2f);
        resume(GraphRun::root, &old_.lives[GraphRun::root]);
        Decider{now_, 0}.refresh();

        // The last events and the ranges that must still end point into the old graph.
        const Allocator allocator = now_.lives.allocator();
        now_.retired = std::move(old_.retired);
        now_.retired.push_back(old_.graph);
        if (old_.events.size() > now_.events.size()) now_.events = {old_.events.size(), allocator};
        if (open_.size() > now_.open.size()) now_.open = {open_.size(), allocator};
        std::copy_n(old_.events.data(), *old_.event_count, now_.events.data());
        now_.event_count = old_.event_count;
        for (std::size_t i = 0; i < open_.size(); ++i) now_.open[i] = kept_[i] ? open_[i] : OpenRange{open_[i].mark};
        now_.open_count = open_.size();
    }

private:
    /// `likely` is where its namesake should be, which matters for a node that plays in two places.
    void resume(GraphIndex at, const Live* likely) {
        Live& live = now_.lives[at];
        const GraphNode& node = now_.node_of(live);
        const Live* was = likely != nullptr ? find_live(old_, node.kind, node.name,
                                                        static_cast<GraphIndex>(likely - old_.lives.data()))
                                            : nullptr;
        if (was == nullptr) was = find_live(old_, node.kind, node.name);
        if (was != nullptr && database_of(old_, *was) != database_of(now_, live)) was = nullptr;
        if (was != nullptr && node.is_match()) now_.set_match(live, old_.match_of(*was));
        if (was != nullptr && has_stack(node.kind)) resume_stack(live, node, *was);
        else if (was != nullptr && !node.from_slot && live.clip != no_part) resume_clock(at, *was);
        const Live* under = was != nullptr && was->first != no_part ? &old_.lives[was->first] : likely;
        for (GraphIndex input = live.first; input != no_part; input = now_.lives[input].next) {
            resume(input, under);
            if (was != nullptr && under != nullptr && under->next != no_part) under = &old_.lives[under->next];
        }
        live.fresh = was == nullptr ? live.fresh : was->fresh;
    }

    static std::uint64_t database_of(const GraphRun& run, const Live& live) {
        return run.node_of(live).is_match() ? run.plan().matches[run.node_of(live).tool].data().identity : 0;
    }

    void resume_stack(Live& live, const GraphNode& node, const Live& was) {
        const Live& top = old_.lives[was.first];
        std::size_t choice = top.choice;
        if (node.kind == NodeKind::machine) {
            const std::string& name = old_.node_of(was).states[top.choice].desc->name;
            for (choice = 0; choice < node.states.size() && node.states[choice].desc->name != name;) ++choice;
        }
        const bool in_slot = node.kind == NodeKind::slot && top.clip != no_part;
        const std::size_t clip = in_slot ? now_.plan().find_clip(old_.plan().clips[top.clip].name) : 0;
        if (choice >= node.inputs.size() || (in_slot && clip == now_.plan().clips.size())) return;
        now_.remove(live.first);
        Live& resumed = now_.push(live, static_cast<GraphIndex>(choice), {});
        resumed.fresh = top.fresh;
        live.time = was.time;
        if (!in_slot) return;
        resumed.clip = static_cast<GraphIndex>(clip);
        resumed.speed = top.speed;
        resumed.y = top.y;
        resumed.loop = top.loop;
        resumed.whole_motion = top.whole_motion;
        resume_clock(live.first, top);
    }

    void resume_clock(GraphIndex at, const Live& was) {
        Live& live = now_.lives[at];
        const GraphNode& node = now_.node_of(live);
        const GraphClip& old_clip = old_.plan().clips[was.clip];
        const double before = old_clip.clip.duration();
        live.played = was.played;
        if (node.kind == NodeKind::space)
            live.time = live.loop || !was.loop ? was.time : was.time - std::floor(was.time);
        else if (before > 0) live.time = was.time / before * now_.clip_at(live.clip).duration();
        for (const GraphIndex point : node.points)
            if (now_.plan().clips[point].name == old_clip.name) live.clip = point;

        const GraphClip& clip = now_.plan().clips[live.clip];
        for (std::size_t i = 0; i < open_.size(); ++i) {
            if (kept_[i] || open_[i].live != &was - old_.lives.data() || open_[i].clip != was.clip) continue;
            const auto mark = static_cast<std::size_t>(open_[i].mark - old_clip.marks.data());
            if (mark >= 2 * clip.range_count || clip.marks[mark].name != open_[i].mark->name) continue;
            open_[i] = {&clip.marks[mark], at, live.clip};
            kept_[i] = true;
        }
    }

    GraphRun& old_;
    GraphRun& now_;
    std::vector<OpenRange> open_;
    std::vector<bool> kept_;
};

} // namespace sparkbone::detail
