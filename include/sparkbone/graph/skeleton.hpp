#pragma once

#include <sparkbone/animation/skeleton.hpp>
#include <sparkbone/graph/detail/posing.hpp>
#include <sparkbone/graph/playback.hpp>

namespace sparkbone {

/// One character in a graph, with its pose and matrices. `Interp` says how to get from one key to the next. A copy is a
/// snapshot.
template <Interpolation Interp = Linear> class GraphSkeleton : public GraphPlayback {
public:
    /// Starts at the graph's beginning, in the rest pose until it is sampled. All of its memory is taken here.
    explicit GraphSkeleton(const Graph& played, Interp interp = {}, const Allocator& allocator = {})
        : GraphPlayback(played, allocator), skeleton_(played.rig(), {.max_states = 1, .max_events = 0}, {}, allocator),
          interp_(std::move(interp)), memory_(played, allocator) {}

    /// `advance`, then moves `world` by the root motion, and then `sample` and `update_matrices`.
    template <GroundQuery Ground> void update(float dt, Transform& world, Ground&& ground) {
        advance(dt, world);
        world = world * root_motion();
        sample(world, ground);
        update_matrices();
    }
    /// The same with no ground, so a `Feet` node does nothing.
    void update(float dt, Transform& world) { update(dt, world, detail::NoGround{}); }

    /// Sets the pose from the graph. `world` places the character after the step, and `ground` is for its feet. A
    /// distant character may be sampled less often than it is advanced.
    template <GroundQuery Ground> void sample(const Transform& world, Ground&& ground) {
        const detail::GraphRun& run = detail::Access::internals(static_cast<const GraphPlayback&>(*this));
        SPARKBONE_ASSERT(run.lives.size() > 0, "GraphSkeleton: it has been moved from");
        if (run.lives.size() == 0) return;
        follow_graph();
        detail::Poser<Interp, std::remove_reference_t<Ground>>{run,    memory_, *interp_,        world,
                                                               ground, pose(),  model_matrices()}
            .run();
    }
    /// The same with no ground, so a `Feet` node does nothing.
    void sample(const Transform& world = {}) { sample(world, detail::NoGround{}); }
    /// Sets the matrices from the pose, which may have been changed since `sample`.
    void update_matrices() { skeleton_.update_matrices(); }

    /// As `sample` left it.
    [[nodiscard]] Pose& pose() { return skeleton_.pose(); }
    /// The same, read-only.
    [[nodiscard]] const Pose& pose() const { return skeleton_.pose(); }
    /// One for each joint, as of the last `update_matrices`.
    [[nodiscard]] std::span<const glm::mat4> model_matrices() const { return skeleton_.model_matrices(); }
    /// The pose and matrices as a skeleton that plays nothing itself, for skinners, sockets and the like.
    [[nodiscard]] const Skeleton<>& skeleton() const { return skeleton_; }

    /// As `GraphPlayback::replace`. Feet and springs start afresh.
    Result<void> replace(const Graph& edited) {
        Result<void> replaced = GraphPlayback::replace(edited);
        follow_graph();
        return replaced;
    }

    /// Makes feet and springs forget where they were. Call it after a teleport.
    void reset() { memory_.reset(); }
    /// Adds `offset` to what they remember of the world. Parameters are yours to shift.
    void shift_origin(const glm::vec3& offset) { memory_.shift_origin(offset); }

private:
    friend detail::Access;

    /// The graph may also have been replaced through the base class.
    void follow_graph() {
        if (!(memory_.graph == graph())) memory_.reload(graph());
    }

    template <detail::AnyArchive A> void visit_state(A& archive) {
        follow_graph();
        archive(static_cast<GraphPlayback&>(*this), memory_, pose());
        if (archive.restoring()) update_matrices();
    }

    Skeleton<> skeleton_;
    detail::Assignable<Interp> interp_;
    detail::PoseMemory memory_;
};

} // namespace sparkbone
