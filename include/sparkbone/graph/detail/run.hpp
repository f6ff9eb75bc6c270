#pragma once

#include <sparkbone/animation/detail/phase.hpp>
#include <sparkbone/graph/asset.hpp>
#include <sparkbone/graph/report.hpp>

// One character in a graph. Only the nodes that are playing have any state, so a large graph costs what a small one
// does, and a state can start again while it is still fading out.
namespace sparkbone::detail {

/// A node that is playing.
struct Live {
    double time = 0;   // A clip's seconds, a space's phase, or a stack's seconds since it last started something.
    double played = 0; // A clip's or a space's seconds, over all loops.
    float fade = 1;    // Over what is after it in its parent's stack.
    float fade_rate = 0;
    float x = 0; // Its inputs. A machine has the priority and the rule of its last transition here, and a slot's clip
    float y = 0; // its last seconds.
    float speed = 1;
    GraphIndex node = no_part; // None while it is free.
    GraphIndex first = no_part;
    GraphIndex next = no_part;
    GraphIndex choice = 0;     // Which of its parent's inputs it is.
    GraphIndex clip = no_part; // For a space, the one that fires events.
    bool fresh : 1 = true;     // No time has passed in it.
    bool loop : 1 = true;
    bool whole_motion : 1 = false;
    bool cut : 1 = false;       // It took over at once, and only curves follow its fade.
    bool cut_short : 1 = false; // It was left before its time.
};

struct OpenRange {
    const ClipMark* mark = nullptr;
    GraphIndex live = no_part; // None once that has gone.
    GraphIndex clip = no_part;
};

/// What a node counts for.
struct Share {
    float weight = 1;
    float motion = 1;
    float whole_motion = 1; // Without fades.
    float curves = 1;
    bool audible = true;
    bool mirrored = false;
};

/// Where new clips start.
struct Entry {
    std::optional<double> phase{};
    float seconds = 0;
};

/// The heaviest of a space's clips that keep in phase, if it has more than `least`; or else the heaviest of all.
inline std::size_t leading_point(const GraphNode& node, const FixedList<float, 16>& weights, float least) {
    const auto rank = [&](std::size_t i) {
        return weights[i] + ((node.synced_points >> i & 1U) != 0 && weights[i] > least ? 2.0f : 0.0f);
    };
    std::size_t best = 0;
    for (std::size_t i = 1; i < weights.size(); ++i)
        if (rank(i) > rank(best)) best = i;
    return best;
}

/// The one that fires events. Slow steps out of an idle are still heard.
inline std::size_t speaker_of(const GraphNode& node, const FixedList<float, 16>& weights) {
    return leading_point(node, weights, 0.02f);
}

struct GraphRun {
    Graph graph;
    Buffer<Live> lives;
    Buffer<MatchState> matches; // Beside the lives, if the graph has any.
    Buffer<float> values;
    Buffer<GraphEvent> events;
    Buffer<OpenRange> open;
    Count event_count;
    Count open_count;
    Transform motion{};
    double time = 0;
    std::uint32_t cuts = 0; // How many there have been for the pose to smooth.
    float cut_seconds = 0;
    std::uint32_t jumps = 0; // How often weights have changed too fast to count as motion.
    std::uint32_t dropped_events = 0;
    bool started = false;
    std::vector<Graph> retired{}; // They hold the marks of ranges that have yet to end.

    static constexpr GraphIndex root = 0;

    GraphRun(const Graph& played, const Allocator& allocator)
        : graph(played), lives(plan().nodes[plan().root].lives, allocator),
          matches(plan().matches.empty() ? 0 : lives.size(), allocator),
          values(plan().start_values.data(), plan().start_values.size(), allocator),
          events(plan().desc.max_events, allocator), open(plan().desc.max_events / 2, allocator) {
        start(plan().root, {});
    }

    [[nodiscard]] const GraphPlan& plan() const { return Access::internals(graph); }
    [[nodiscard]] const GraphNode& node_of(const Live& live) const { return plan().nodes[live.node]; }
    [[nodiscard]] const Clip& clip_at(GraphIndex index) const { return plan().clips[index].clip; }
    [[nodiscard]] glm::vec3 vector_at(GraphIndex place) const { return load_rows<3, float>(&values[place], 1); }
    [[nodiscard]] std::span<OpenRange> open_ranges() { return open.span().first(*open_count); }

    bool set(std::size_t index, std::uint32_t key, const glm::vec3& value) {
        const std::vector<ParameterPlan>& all = plan().parameters;
        if (index >= all.size() || all[index].key != key)
            for (index = 0; index < all.size() && all[index].key != key;) ++index;
        if (index == all.size() || values.size() == 0 || !is_finite(value)) return false;
        const ParameterPlan& parameter = all[index];
        const glm::vec3 kept =
            parameter.kind == ParameterKind::trigger ? glm::vec3{parameter.seconds} : glm::clamp(value, -1e30f, 1e30f);
        std::copy_n(&kept.x, parameter.width(), &values[parameter.set]);
        if (!started) std::copy_n(&kept.x, parameter.width(), &values[parameter.seen]);
        return true;
    }

    /// Starts a node and all that it plays at first.
    GraphIndex start(GraphIndex index, Entry entry) {
        GraphIndex place = 0;
        while (lives[place].node != no_part) ++place;
        const GraphNode& node = plan().nodes[index];
        Live& live = lives[place];
        live = {.node = index,
                .clip = node.points.empty() ? node.clip : node.points[0],
                .loop = node.loop,
                .whole_motion = node.whole_motion};
        if (node.kind == NodeKind::mirror) live.x = parameter_of(node.x) != 0 ? 1 : 0;
        if (live.x != 0 && entry.phase) *entry.phase += 0.5;
        if (node.kind == NodeKind::clip || node.kind == NodeKind::space) {
            live.speed = clamp(parameter_of(node.speed), -1e6f, 1e6f);
            if (!node.from_slot) set_clock(live, entry);
        } else if (has_stack(node.kind)) {
            push(live, node.kind == NodeKind::select ? chosen(node, parameter_of(node.x)) : GraphIndex{0}, entry);
        } else {
            for (auto choice = static_cast<GraphIndex>(node.inputs.size()); choice-- > 0;) push(live, choice, entry);
        }
        return place;
    }

    /// Starts one of its inputs, before the others.
    Live& push(Live& parent, GraphIndex choice, const Entry& entry) {
        const GraphIndex place = start(node_of(parent).inputs[choice], entry);
        lives[place].choice = choice;
        lives[place].next = std::exchange(parent.first, place);
        return lives[place];
    }

    /// Frees the node that a link leads to, with all under it, and mends the link.
    void remove(GraphIndex& link) {
        const GraphIndex place = std::exchange(link, lives[link].next);
        while (lives[place].first != no_part) remove(lives[place].first);
        for (OpenRange& range : open_ranges())
            if (range.live == place) range.live = no_part;
        lives[place].node = no_part;
    }

    /// The rest of the graph sees a match as the clip that it is in.
    void set_match(Live& live, const MatchState& state) {
        const MatchPlan& match = plan().matches[node_of(live).tool];
        match_of(live) = state;
        live.clip = static_cast<GraphIndex>(match.first_clip + state.take);
        live.loop = match.data().takes[state.take].loop;
        live.time = state.time;
    }
    [[nodiscard]] MatchState& match_of(const Live& live) {
        return matches[static_cast<std::size_t>(&live - lives.data())];
    }

    void set_clock(Live& live, const Entry& entry) {
        const GraphNode& node = node_of(live);
        if (node.is_match()) return set_match(live, plan().matches[node.tool].standing);
        const bool in_space = node.kind == NodeKind::space;
        // In a space, the first clip that keeps in phase starts where it is told to, and the others follow it.
        const Clip& clip = clip_at(node.synced_points != 0
                                       ? node.points[static_cast<std::size_t>(std::countr_zero(node.synced_points))]
                                       : live.clip);
        const double duration = clip.duration();
        if (duration <= 0) return;
        double seconds = !live.loop && live.speed < 0 ? duration - entry.seconds : entry.seconds;
        if (entry.phase) seconds = travel_between(0, time_at_phase(data_of(clip), *entry.phase), duration, true).to;
        seconds = travel_between(0, seconds, duration, live.loop).to;
        if (!in_space) live.time = seconds;
        else live.time = live.loop ? phase_at(data_of(clip), seconds) : OneShotPhase{data_of(clip)}.at(seconds);
    }

    /// Before there is anything to give a curve, an input that follows one counts as 1.
    [[nodiscard]] float parameter_of(const InputPlan& input) const {
        return input.value != no_part ? clamp(input.times * values[input.value], -endless, endless) : input.times;
    }
    static GraphIndex chosen(const GraphNode& select, float index) {
        return static_cast<GraphIndex>(clamp(index + 0.5f, 0.0f, static_cast<float>(select.inputs.size() - 1)));
    }
};

} // namespace sparkbone::detail
