#pragma once

#include <sparkbone/animation/springs.hpp>

// The workings of springs.hpp, which includes this at its end.
namespace sparkbone {

template <std::same_as<void> OnDemand>
Result<Springs> Springs::create(const Rig& rig, const SpringDesc& desc, const Allocator& allocator) {
    const Result<std::vector<std::size_t>> above = detail::check_springs<OnDemand>(rig, desc);
    if (!above) return above.error();
    Springs springs;
    springs.plan_ = detail::Shared{detail::SpringPlanner<OnDemand>{rig, desc, *above}.plan(allocator)};
    const detail::SpringPlan& plan = *springs.plan_;
    springs.state_ = {plan.state_floats() + detail::block_width, allocator};
    springs.large_scratch_ = {plan.scratch_floats() > stack_floats ? plan.scratch_floats() : 0, allocator};
    return springs;
}

inline void Springs::apply(Pose& pose, const Transform& world, float dt) {
    SPARKBONE_ASSERT(static_cast<bool>(plan_), "Springs: it has been moved from");
    const bool fits = plan_ && pose.rig().matches(plan_->rig);
    SPARKBONE_ASSERT(fits, "Springs: the pose is of another rig");
    const float scale = detail::largest_abs(world.scale);
    if (!fits || plan_->bone_count == 0 || !detail::is_finite(world) || !(scale > 0)) return;
    alignas(detail::cache_line) float stack[stack_floats];
    detail::SpringSolver solver{*plan_, state_.data(), large_scratch_.size() > 0 ? large_scratch_.data() : stack,
                                scale};
    if (!solver.read(pose, world, shifted_ - world.translation)) return;
    if (started_) {
        advance(solver, world.translation - last_origin_, minimum(detail::non_negative(dt), 3600.0f));
    } else {
        solver.start();
        solver.preview(0);
    }
    if (!solver.remember()) return reset();
    solver.write(pose);
    last_origin_ = world.translation;
    started_ = true;
}

inline void Springs::advance(detail::SpringSolver& solver, const glm::vec3& travel, float dt) {
    constexpr float longest_frame = 0.25f;
    // Frames of a sixtieth of a second stay on the steps, whatever their rounding.
    constexpr float slack = 1e-3f;
    const float stepped = minimum(dt, longest_frame);
    solver.follow(travel, dt, stepped);
    const float elapsed = stepped * detail::spring_hertz;
    const float before = phase_;
    const int steps = elapsed > 0 ? static_cast<int>(before + elapsed + slack) : 0;
    phase_ = before + elapsed - static_cast<float>(steps);
    const bool on_a_step = steps > 0 && phase_ < slack;
    if (on_a_step) phase_ = 0;
    for (int i = 1; i <= steps; ++i)
        solver.step(on_a_step && i == steps ? 1 : (static_cast<float>(i) - before) / elapsed);
    if (!on_a_step) solver.preview(phase_);
}

template <detail::AnyArchive A> void Springs::visit_state(A& archive) {
    archive.begin('H', "Springs");
    archive.expect_asset(plan_ ? plan_->layout_id : 0, "rig, or other chains");
    archive(started_);
    archive.between(phase_, 0, 1, "its time");
    archive.finite(last_origin_, "its place");
    archive.finite(shifted_, "its place");
    for (float& value : state_.span().first(plan_ ? plan_->state_floats() : 0)) archive.finite(value, "a joint");
}

} // namespace sparkbone
