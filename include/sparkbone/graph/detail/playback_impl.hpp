#pragma once

#include <sparkbone/graph/detail/reloading.hpp>
#include <sparkbone/graph/playback.hpp>

// The workings of playback.hpp, which includes this at its end.
namespace sparkbone {

namespace detail {

template <std::invocable<const ActiveNode&> Visit>
void list_active(const GraphRun& run, const Live& live, ActiveNode line, std::size_t& layers, Visit& visit) {
    const GraphNode& node = run.node_of(live);
    const auto show = [&](ActiveNode& shown, GraphIndex clip, float time) {
        shown.clip = run.plan().clips[clip].name;
        shown.time = time;
        shown.duration = run.clip_at(clip).duration();
    };
    line.name = node.name;
    line.leaf = is_leaf(node.kind) && node.kind != NodeKind::space;
    if (node.kind == NodeKind::clip) show(line, live.clip, static_cast<float>(live.time));
    if (has_stack(node.kind)) line.time = static_cast<float>(live.time);
    visit(std::as_const(line));
    if (node.kind == NodeKind::space)
        for_each_clip(run, live, [&](GraphIndex clip, float time, float weight) {
            ActiveNode point{.depth = line.depth + 1,
                             .layer = line.layer,
                             .leaf = true,
                             .weight = line.weight * weight,
                             .layer_weight = line.layer_weight};
            show(point, clip, time);
            visit(std::as_const(point));
        });
    for_each_input(run, live, {.weight = line.weight}, 0, [&](GraphIndex input, const Share& share) {
        ActiveNode under{
            .depth = line.depth + 1, .layer = line.layer, .weight = share.weight, .layer_weight = line.layer_weight};
        if (node.kind == NodeKind::machine) under.state = node.states[run.lives[input].choice].desc->name;
        if (node.kind == NodeKind::layer && input != live.first)
            under = {
                .depth = under.depth, .layer = ++layers, .weight = 1, .layer_weight = line.layer_weight * share.weight};
        list_active(run, run.lives[input], under, layers, visit);
    });
}

} // namespace detail

inline bool GraphPlayback::play(std::string_view slot, std::string_view clip, const SlotOptions& options) {
    auto* const stack = const_cast<detail::Live*>(detail::find_live(run_, detail::NodeKind::slot, slot));
    const std::size_t index = stack != nullptr ? run_.plan().find_clip(clip) : 0;
    if (stack == nullptr || index == run_.plan().clips.size() || !detail::is_finite(options.speed) ||
        run_.plan().clips[index].clip.additive() != (run_.node_of(*stack).mode == anim::LayerMode::additive))
        return false;
    // Even in the first frame there is a pose under it to fade from.
    if (detail::Live& top = run_.lives[stack->first]; top.next == detail::no_part && top.clip == detail::no_part)
        top.fresh = false;
    const float seconds = run_.plan().clips[index].clip.duration() / maximum(std::abs(options.speed), 1e-6f);
    const auto fitted = [&](float fade) {
        return minimum(detail::non_negative(fade), options.loop ? 3600 : minimum(seconds / 2, 3600.0f));
    };
    detail::Live& live = detail::change_to(run_, *stack, 1, {fitted(options.fade_in), false, true});
    live.clip = static_cast<detail::GraphIndex>(index);
    live.speed = clamp(options.speed, -1e6f, 1e6f);
    live.y = fitted(options.fade_out);
    live.loop = options.loop;
    live.whole_motion = options.whole_motion;
    run_.set_clock(live, {});
    return true;
}

inline bool GraphPlayback::stop(std::string_view slot, float fade_seconds) {
    auto* const stack = const_cast<detail::Live*>(detail::find_live(run_, detail::NodeKind::slot, slot));
    if (stack == nullptr || run_.lives[stack->first].clip == detail::no_part) return false;
    detail::change_to(run_, *stack, 0, {minimum(detail::non_negative(fade_seconds), 3600.0f), false, true});
    return true;
}

inline bool GraphPlayback::in_range(std::string_view name) const {
    const std::span<const detail::OpenRange> open = run_.open.span().first(*run_.open_count);
    return std::any_of(open.begin(), open.end(),
                       [&](const detail::OpenRange& range) { return range.mark->name == name; });
}

inline float GraphPlayback::curve(std::string_view name) const {
    if (run_.lives.size() == 0) return 0;
    const std::size_t index = run_.plan().find_curve(name);
    return index < run_.plan().curves.size()
               ? detail::value_of(run_, {1, detail::no_part, static_cast<detail::GraphIndex>(index)})
               : 0;
}

inline std::string_view GraphPlayback::state(std::string_view machine) const {
    const detail::Live* const live = detail::find_live(run_, detail::NodeKind::machine, machine);
    return live != nullptr ? std::string_view{run_.node_of(*live).states[run_.lives[live->first].choice].desc->name}
                           : std::string_view{};
}

template <std::invocable<const ActiveNode&> Visit> void GraphPlayback::for_each_active(Visit visit) const {
    std::size_t layers = 0;
    if (run_.lives.size() > 0)
        detail::list_active(run_, run_.lives[detail::GraphRun::root], {.weight = 1}, layers, visit);
}

template <std::same_as<void>> Result<void> GraphPlayback::replace(const Graph& graph) {
    if (graph == run_.graph) return {};
    if (run_.lives.size() > 0 && !graph.rig().matches(run_.graph.rig()))
        return Error{"graph: the new one is for another rig"};
    detail::GraphRun next{graph, run_.lives.allocator()};
    if (run_.lives.size() > 0) detail::GraphReloader<>{run_, next}.run();
    run_ = std::move(next);
    return {};
}

} // namespace sparkbone
