#pragma once

#include <sparkbone/animation/blend.hpp>
#include <sparkbone/animation/stride.hpp>
#include <sparkbone/graph/detail/match_playing.hpp>
#include <sparkbone/graph/detail/no_ground.hpp>
#include <sparkbone/graph/detail/pose_memory.hpp>

namespace sparkbone::detail {

/// Makes one pose from what is playing. Blends within blends are flattened into one weighted sum, and all of it is put
/// together on the stack, which is always in cache.
template <Interpolation Interp, GroundQuery Ground> class Poser {
public:
    Poser(const GraphRun& run, PoseMemory& memory, const Interp& interp, const Transform& world, Ground& ground,
          Pose& pose, std::span<const glm::mat4> matrices)
        : run_(run), plan_(run.plan()), memory_(memory), interp_(interp), world_(world), ground_(ground), pose_(pose),
          rig_(data_of(plan_.rig)), floats_(rig_.rest.size()),
          dt_(static_cast<float>(clamp(run.time - std::exchange(memory.time, run.time), 0.0, 1e6))),
          upcoming_(std::as_bytes(std::span{values_of(pose), floats_}), std::as_bytes(matrices)) {}

    void run() {
        alignas(cache_line) float stack[PoseMemory::stack_floats];
        float* const room = memory_.large_scratch.size() > 0 ? memory_.large_scratch.data() : stack;
        ++memory_.poses;
        prefetch(memory_.feet.data(), memory_.feet.size() * sizeof(Remembering<FootPlacer>));
        mix(run_.lives[GraphRun::root], room, false, false);
        copy_pose(rig_.layout, room, values_of(pose_));
        for (Inertializer& inertia : memory_.inertia) {
            if (std::exchange(memory_.cuts, run_.cuts) != run_.cuts) inertia.start(run_.cut_seconds);
            if (std::exchange(memory_.jumps, run_.jumps) != run_.jumps) inertia.note_jump();
            inertia.apply(pose_, dt_);
        }
        for (const GraphIndex node : plan_.finishing)
            change(plan_.nodes[node], run_.lives[GraphRun::root], room, false);
    }

private:
    /// A weighted sum under way. Each term is held back until the next comes, so that the last is known as such.
    struct Sum {
        float* out;
        bool mirrored;
        bool additive;
        float total = 0;
        float waiting = 0; // The weight of the term in the pose after `out`.
        std::size_t terms = 0;
    };

    /// Sets `out` to a node's pose, and may write over the poses after it. Returns how much of it is not `Nothing`.
    float mix(const Live& live, float* out, bool mirrored, bool additive) {
        Sum sum{out, mirrored, additive};
        add(live, 1, sum);
        if (sum.terms == 0) copy_pose(rig_.layout, (additive ? rig_.identity : rig_.rest).data(), out);
        if (sum.terms > 1) flush(sum, true);
        return minimum(sum.total, 1.0f);
    }

    /// The sum so far is always scaled as if it were complete, so its total need not be known beforehand.
    void flush(Sum& sum, bool last) {
        const float before = sum.total - sum.waiting;
        accumulate(sum.out + floats_, rig_.layout,
                   {{sum.waiting / sum.total}, {}, 1, sum.out, last, maximum(before / sum.total, 1e-30f)}, sum.out);
    }

    /// `make(pose)` returns its coverage.
    template <std::invocable<float*> Make> void add_term(float weight, Sum& sum, Make make) {
        if (sum.terms > 1) flush(sum, false);
        sum.waiting = maximum(weight * make(sum.terms == 0 ? sum.out : sum.out + floats_), 1e-20f);
        sum.total += sum.waiting;
        ++sum.terms;
    }

    void add(const Live& live, float weight, Sum& sum) {
        const GraphNode& node = plan_.nodes[live.node];
        if (is_leaf(node.kind)) {
            for_each_clip(run_, live, [&](GraphIndex clip, float time, float share) {
                add_term(weight * share, sum, [&](float* out) {
                    sample_into(data_of(run_.clip_at(clip)), time, interp_, out, upcoming_);
                    return 1.0f;
                });
            });
        } else if (node.kind <= NodeKind::blend) {
            for_each_input(run_, live, {.weight = weight}, 0, [&](GraphIndex input, const Share& share) {
                if (share.weight > 0) add(run_.lives[input], share.weight, sum);
            });
        } else {
            add_term(weight, sum, [&](float* out) {
                return node.kind == NodeKind::layer ? lay(live, node, out, sum) : alter(live, node, out, sum);
            });
        }
    }

    float lay(const Live& live, const GraphNode& node, float* out, const Sum& outer) {
        const Live& under = run_.lives[live.first];
        const Live& over = run_.lives[under.next];
        const float below = mix(under, out, outer.mirrored, outer.additive);
        if (live.x <= 0 || coverage_of(run_, over, 0) <= 0) return below;
        const bool adds = node.mode == anim::LayerMode::additive;
        float* const above = out + floats_;
        const float weight = live.x * mix(over, above, outer.mirrored, adds || outer.additive);
        const float covered = below + (1 - below) * weight;
        // Over nothing, it is all that there is.
        const Term term{adds || node.mask ? weight : weight / maximum(covered, 1e-20f),
                        weights_of(node.mask, plan_.rig)};
        if (adds) add_difference(above, rig_.layout, term, out);
        else if (node.mode == anim::LayerMode::cover) cover(above, term, out);
        else overlay_in_model_space(plan_.rig, out, above, [&](std::size_t slot) { return lanes_of(term, slot); });
        return covered;
    }

    void cover(const float* above, const Term& term, float* out) const {
        const bool masked = term.mask != nullptr;
        accumulate(above, rig_.layout, {term, {&term, masked ? 1U : 0U}, masked ? 0 : term.weight, out, true}, out);
    }

    /// The character's own pose is not yet in use, and so serves for the tools, which take a `Pose`.
    float alter(const Live& live, const GraphNode& node, float* out, const Sum& outer) {
        const bool mirrors = node.kind == NodeKind::mirror && live.x != 0;
        const float coverage = mix(run_.lives[live.first], out, outer.mirrored != mirrors, false);
        if (node.kind == NodeKind::mirror && !mirrors) return coverage;
        copy_pose(rig_.layout, out, values_of(pose_));
        if (mirrors) plan_.mirror->apply(pose_);
        else change(node, live, out, outer.mirrored);
        copy_pose(rig_.layout, values_of(pose_), out);
        return coverage;
    }

    [[nodiscard]] glm::vec3 target_at(const GraphNode& node, GraphIndex place, bool mirrored) const {
        const glm::vec3 target = node.in_world ? world_.local_point(run_.vector_at(place)) : run_.vector_at(place);
        return mirrored ? plan_.mirror->motion({target}).translation : target;
    }

    /// Runs a tool on the character's pose. `room` is scratch for one.
    void change(const GraphNode& node, const Live& input, float* room, bool mirrored) {
        const float weight = clamp(value_of(run_, node.x), 0.0f, node.kind == NodeKind::stride ? 4.0f : 1.0f);
        if (node.kind == NodeKind::stride) {
            glm::vec3 direction = node.target != no_part ? run_.vector_at(node.target) : plan_.forward;
            if (mirrored)
                direction = plan_.mirror->motion({direction}).translation - plan_.mirror->motion({}).translation;
            warp_stride(pose_, {.legs = node.legs,
                                .direction = normalize_or(direction, plan_.forward),
                                .scale = weight,
                                .up = plan_.up});
        } else if (weight <= 0) {
            return;
        } else if (node.kind == NodeKind::reach) {
            const auto pole = node.second_target != no_part
                                  ? std::optional{target_at(node, node.second_target, mirrored)}
                                  : std::nullopt;
            solve(pose_, TwoBoneIk{node.joints[0], node.joints[1], node.joints[2],
                                   target_at(node, node.target, mirrored), pole, node.y.times, weight});
        } else if (node.kind == NodeKind::aim) {
            solve(pose_, AimIk{node.joints[0], node.joints[1], target_at(node, node.target, mirrored), plan_.forward,
                               plan_.up, node.y.times, weight});
        } else if (node.kind == NodeKind::custom) {
            call(node);
        } else {
            follow_world(node, input, weight, room);
        }
    }

    void follow_world(const GraphNode& node, const Live& input, float weight, float* room) {
        if (weight < 1) copy_pose(rig_.layout, values_of(pose_), room);
        if (node.kind == NodeKind::swing) {
            const float dt = resume(memory_.springs[node.tool]);
            memory_.springs[node.tool].tool.apply(pose_, world_, dt);
        } else if constexpr (!std::same_as<Ground, NoGround>) {
            const float dt = resume(memory_.feet[node.tool]);
            memory_.feet[node.tool].tool.apply(pose_, world_, dt, ground_,
                                               plan_.matches.empty() ? std::nullopt
                                                                     : contacts_under(run_, input, node.legs));
        }
        if (weight < 1) cover(room, {1 - weight}, values_of(pose_));
    }

    /// Returns its step. One that has missed a pose starts afresh, and one that is used twice in a pose steps once.
    template <Object T> float resume(Remembering<T>& held) const {
        const std::uint32_t missed = memory_.poses - std::exchange(held.pose, memory_.poses);
        if (missed > 1) held.tool.reset();
        return missed > 0 ? dt_ : 0;
    }

    void call(const GraphNode& node) {
        FixedList<float, 8> numbers;
        FixedList<glm::vec3, 8> vectors;
        for (const InputPlan& number : node.numbers) numbers.push_back(value_of(run_, number));
        for (const GraphIndex place : node.vectors) vectors.push_back(run_.vector_at(place));
        node.function.call(
            node.function.held->get(), pose_,
            {world_, dt_, {numbers.begin(), numbers.size()}, {vectors.begin(), vectors.size()}, node.joints});
    }

    const GraphRun& run_;
    const GraphPlan& plan_;
    PoseMemory& memory_;
    const Interp& interp_;
    const Transform& world_;
    Ground& ground_;
    Pose& pose_;
    const RigData& rig_;
    std::size_t floats_;
    float dt_;
    Trickle upcoming_;
};

} // namespace sparkbone::detail
