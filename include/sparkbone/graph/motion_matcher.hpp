#pragma once

#include <sparkbone/animation/foot_placement.hpp>
#include <sparkbone/animation/inertializer.hpp>
#include <sparkbone/core/fixed_list.hpp>
#include <sparkbone/graph/detail/matching.hpp>
#include <sparkbone/graph/detail/no_ground.hpp>

namespace sparkbone {

/// One character that is steered through a motion database. A copy is a snapshot.
class MotionMatcher {
public:
    /// Starts out standing. All of its memory is taken here.
    SPARKBONE_DETAIL_ON_DEMAND
    explicit MotionMatcher(const MotionDatabase& takes, const MotionSettings& how = {},
                           const Allocator& allocator = {});

    /// `advance`, then moves `world` by the root motion, and then `sample`.
    template <GroundQuery Ground>
    void update(float dt, const MotionStick& stick, Transform& world, Pose& pose, Ground&& ground) {
        advance(dt, stick, world);
        world = world * root_motion();
        sample(pose, world, ground);
    }
    /// The same on level ground.
    SPARKBONE_DETAIL_ON_DEMAND
    void update(float dt, const MotionStick& stick, Transform& world, Pose& pose) {
        update(dt, stick, world, pose, detail::NoGround{});
    }

    /// Searches, and moves on by `dt` seconds, at most 2. `world` places the character before this step, with uniform
    /// scale, and may mirror it. A step that is negative or not finite counts as 0. This is all that a server needs.
    SPARKBONE_DETAIL_ON_DEMAND
    void advance(float dt, const MotionStick& stick, const Transform& world = {});
    /// How far the last `advance` carried the character: `world = world * root_motion()`.
    [[nodiscard]] const Transform& root_motion() const { return motion_; }
    /// Up to eight of the takes' events that the last `advance` passed, such as "footstep".
    [[nodiscard]] std::span<const ClipEvent* const> events() const { return {events_.begin(), events_.size()}; }

    /// Sets a pose of its rig, with jumps smoothed and the feet locked on `ground`. `world` places the character after
    /// the step.
    template <GroundQuery Ground> void sample(Pose& pose, const Transform& world, Ground&& ground);
    /// The same on level ground.
    SPARKBONE_DETAIL_ON_DEMAND
    void sample(Pose& pose, const Transform& world) { sample(pose, world, detail::NoGround{}); }
    /// The same with the feet left as they are, for a `FootPlacer` of your own.
    SPARKBONE_DETAIL_ON_DEMAND
    void sample_unplaced(Pose& pose);

    /// How far the smoothed stick goes in the next `advance` with these arguments, in the world. A game that moves the
    /// character itself can move its capsule by that.
    [[nodiscard]] glm::vec3 stick_travel(float dt, const MotionStick& stick, const Transform& world) const;
    /// Where the last stick leads in so many seconds.
    [[nodiscard]] MotionPathPoint predicted(float seconds) const;
    /// Where the take that is playing does.
    [[nodiscard]] MotionPathPoint matched(float seconds) const;
    /// Writes what a search would now look for, as `MotionDatabase::search` takes it.
    void query(std::span<float> out) const;
    /// The database's frame that is nearest to what is playing.
    [[nodiscard]] std::uint32_t frame() const { return data().takes[state_.take].frame_at(state_.time); }
    /// How often it has gone on from another place in the database.
    [[nodiscard]] std::uint32_t jumps() const { return jumps_; }
    /// What it plays.
    [[nodiscard]] const MotionDatabase& database() const { return database_; }

    /// Makes the feet forget where they were. Call it after a teleport.
    void reset() { feet_.reset(); }
    /// Adds `offset` to what they remember of the world.
    void shift_origin(const glm::vec3& offset) { feet_.shift_origin(offset); }

    MotionSettings settings; ///< They may change at any time, and are no part of its saved state.

private:
    friend detail::Access;

    [[nodiscard]] const detail::MotionData& data() const { return detail::Access::internals(database_); }
    template <detail::AnyArchive A> void visit_state(A& archive);

    MotionDatabase database_;
    detail::MatchState state_;
    detail::LocalStick stick_;
    Transform motion_;
    FixedList<const ClipEvent*, 8> events_;
    std::uint32_t jumps_ = 0;
    bool has_jumped_ = false; // Since the last pose.
    float unposed_ = 0;       // Seconds since then.
    Inertializer inertia_;
    FootPlacer feet_;
};

} // namespace sparkbone

#include <sparkbone/graph/detail/motion_matcher_impl.hpp>
