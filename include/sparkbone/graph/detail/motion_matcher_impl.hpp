#pragma once

#include <sparkbone/animation/detail/event_crossing.hpp>
#include <sparkbone/animation/sample.hpp>
#include <sparkbone/graph/motion_matcher.hpp>

// The workings of motion_matcher.hpp, which includes this at its end.
namespace sparkbone {

template <std::same_as<void>>
MotionMatcher::MotionMatcher(const MotionDatabase& takes, const MotionSettings& how, const Allocator& allocator)
    : settings(how), database_(takes), inertia_(takes.rig(), allocator),
      feet_(*FootPlacer::create(takes.rig(), data().placer_desc(), allocator)) {
    advance(0, {});
}

template <std::same_as<void>> void MotionMatcher::advance(float dt, const MotionStick& stick, const Transform& world) {
    struct Listener {
        MotionMatcher& self;

        void played(std::uint32_t take, const detail::Travel& travel, bool fresh) const {
            const std::span<const ClipEvent> events = detail::events_near(self.data().clips[take].events(), travel);
            for (const ClipEvent& event : events)
                if (fresh && event.time == travel.from) self.events_.push_back(&event);
            detail::for_each_crossing(events, travel, 2,
                                      [&](const ClipEvent& event) { self.events_.push_back(&event); });
        }
        void jumped() const {
            ++self.jumps_;
            self.has_jumped_ = true;
        }
    };
    dt = minimum(detail::non_negative(dt), detail::MatchStep::longest_step);
    events_ = {};
    stick_ = {data(), stick, world.translation, [&](const glm::vec3& v) { return world.local_vector(v); }};
    const detail::RootPlace motion =
        detail::MatchStep{data(), detail::usable(settings), state_, stick_}.run(dt, true, Listener{*this});
    motion_ = {motion.translation, motion.rotation};
    unposed_ = minimum(unposed_ + dt, 1e6f);
}

template <std::same_as<void>> void MotionMatcher::sample_unplaced(Pose& pose) {
    sparkbone::sample(data().clips[state_.take], static_cast<float>(state_.time), pose);
    if (std::exchange(has_jumped_, false)) inertia_.start(detail::usable(settings).blend);
    inertia_.apply(pose, std::exchange(unposed_, 0.0f));
}

template <GroundQuery Ground> void MotionMatcher::sample(Pose& pose, const Transform& world, Ground&& ground) {
    const float dt = unposed_;
    sample_unplaced(pose);
    feet_.apply(pose, world, dt, ground, data().contacts[frame()]);
}

inline glm::vec3 MotionMatcher::stick_travel(float dt, const MotionStick& stick, const Transform& world) const {
    const detail::LocalStick seen{
        data(), {stick.velocity}, glm::vec3{0}, [&](const glm::vec3& v) { return world.local_vector(v); }};
    const glm::vec3 way = world.vector(data().raised(
        glm::vec2{detail::predicted(detail::usable(settings), state_.velocity, seen,
                                    minimum(detail::non_negative(dt), detail::MatchStep::longest_step))}));
    return detail::is_finite(way) ? way : glm::vec3{0};
}

inline MotionPathPoint MotionMatcher::predicted(float seconds) const {
    const glm::vec3 place = detail::predicted(detail::usable(settings), state_.velocity, stick_,
                                              minimum(detail::non_negative(seconds), 3600.0f));
    return {data().raised(glm::vec2{place}), data().raised({std::sin(place.z), std::cos(place.z)})};
}

inline MotionPathPoint MotionMatcher::matched(float seconds) const {
    const detail::RootPlace place =
        data().travel(state_.take, state_.time, minimum(detail::non_negative(seconds), 3600.0f));
    return {place.translation, place.rotation * data().forward};
}

inline void MotionMatcher::query(std::span<float> out) const {
    SPARKBONE_ASSERT(out.size() >= database_.feature_count(), "MotionMatcher: too little room for a query");
    detail::MatchState state = state_;
    detail::LocalStick stick = stick_;
    if (out.size() >= database_.feature_count())
        detail::MatchStep{data(), detail::usable(settings), state, stick}.write_query(frame(), out.data());
}

/// The last stick and events are left out, since the next step replaces them.
template <detail::AnyArchive A> void MotionMatcher::visit_state(A& archive) {
    archive.begin('X', "MotionMatcher");
    archive.expect_asset(data().identity, "motion database");
    state_.visit(archive, data());
    archive.require(detail::is_finite(archive.value(motion_)), "its root motion is not finite");
    archive.zero_or_between(unposed_, 0, 1e6f, "the time since its last pose");
    archive(jumps_, has_jumped_, inertia_, feet_);
    if (!archive.restoring()) return;
    events_ = {};
    stick_ = {};
}

} // namespace sparkbone
