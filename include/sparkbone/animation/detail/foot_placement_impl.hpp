#pragma once

#include <sparkbone/animation/foot_placement.hpp>

// The workings of foot_placement.hpp, which includes this at its end.
namespace sparkbone {

template <std::same_as<void>>
Result<FootPlacer> FootPlacer::create(const Rig& rig, FootPlacerDesc desc, const Allocator& allocator) {
    const auto rest = [&](std::size_t joint) { return detail::rest_position(rig, joint); };
    glm::vec3 behind{0};
    if (desc.legs.empty()) {
        const Result<Humanoid> body = find_humanoid(rig);
        if (!body) return detail::error("foot placer: ", body.error().message, "; list the legs in its descriptor");
        desc.legs = {body->left_leg, body->right_leg};
        if (desc.pelvis == no_joint) desc.pelvis = body->hips;
        behind = cross(desc.up, rest(body->left_leg.upper) - rest(body->right_leg.upper));
        // In a mirrored rig, left and right have changed places.
        if (glm::determinant(detail::data_of(rig).from_rest_model[body->hips]) < 0) behind = -behind;
    }
    desc.up = normalize_or(desc.up, glm::vec3{0});
    if (desc.up == glm::vec3{0}) return Error{"foot placer: it needs an up direction"};
    FootPlacer placer;
    placer.rig_ = rig;
    placer.feet_ = {desc.legs.size(), allocator};
    std::size_t meeting = desc.legs[0].upper;
    for (std::size_t i = 0; i < desc.legs.size(); ++i) {
        const Limb& leg = desc.legs[i];
        if (const Result<void> checked = detail::check_limb(rig, leg, "leg"); !checked)
            return detail::error("foot placer: ", checked.error().message);
        Foot& foot = placer.feet_[i];
        foot.build.length = detail::length_of(leg, rest);
        for (std::size_t part = 0; part < 2; ++part)
            foot.build.resting[part] = dot(rest(sole_joint(leg, part)), desc.up);
        foot.build.knee = detail::knee_side(rig, leg, behind);
        meeting = detail::common_ancestor(rig, meeting, rig.parent(leg.upper));
    }
    if (desc.pelvis == no_joint) desc.pelvis = meeting;
    if (!rig.is_under(meeting, desc.pelvis)) return Error{"foot placer: the legs do not all hang below the pelvis"};
    placer.desc_ = detail::Shared{std::move(desc)};
    return placer;
}

template <GroundQuery Query>
void FootPlacer::apply(Pose& pose, const Transform& world, float dt, Query&& ground,
                       std::optional<std::uint32_t> contacts) {
    SPARKBONE_ASSERT(static_cast<bool>(desc_), "FootPlacer: it has been moved from");
    const bool fits = desc_ && pose.rig().matches(rig_);
    SPARKBONE_ASSERT(fits, "FootPlacer: the pose is of another rig");
    if (!fits || !detail::is_finite(world) || !(detail::largest_abs(world.scale) > 0)) return;
    detail::prefetch(feet_.data(), feet_.size_bytes());
    Frame frame{world, inverse(world), world.rotation * (detail::signs_of(world.scale) * desc_->up),
                detail::largest_abs(world.scale), detail::non_negative(dt)};
    // What is left from a frame at a wild scale or place would take seconds to fade.
    const float far_off = 100 * feet_[0].build.length * frame.scale;
    const auto is_wild = [&](const Foot& foot) {
        return detail::largest_abs(foot.drift) + std::abs(foot.rise) + std::abs(pelvis_) > far_off;
    };
    if (std::any_of(feet_.begin(), feet_.end(), is_wild)) reset();
    frame.ease = started_ ? 1 - std::exp2(-frame.dt / maximum(desc_->smoothing, 1e-6f)) : 1.0f;
    frame.travel = started_ ? length(detail::without(world.translation - last_origin_, frame.up)) : 0.0f;

    detail::PoseWalk walk{pose};
    const detail::JointFrame above_pelvis = walk.down_to(walk.parent(desc_->pelvis));
    const detail::JointFrame pelvis = walk.down_to(desc_->pelvis, above_pelvis);
    detail::BodyLean lean;
    if (leans()) {
        lean = find_lean(pose, pelvis, frame, ground);
        frame.lean = &lean;
    }
    // The frames of the usual two or four legs are kept for the solver; any more are walked to again.
    constexpr std::size_t most_kept = 4;
    detail::LimbFrames kept[most_kept + 1];

    float lowest = endless;
    float reachable = endless;
    for (std::size_t i = 0; i < feet_.size(); ++i) {
        Foot& foot = feet_[i];
        const Limb& leg = desc_->legs[i];
        detail::LimbFrames& limb = kept[minimum(i, most_kept)];
        limb.find(walk, pelvis, leg.upper, leg.lower, leg.end);
        const glm::vec3 hip = limb.upper.position();
        update_lock(foot, hip, {limb.end.position(), walk.down_to(sole_joint(leg, 1), limb.end).position()}, frame,
                    contacts ? std::optional{i < 32 && (*contacts >> i & 1U) != 0} : std::nullopt);
        if (!detail::is_finite(foot.last[0] + foot.last[1] + foot.drift)) return reset();
        find_target(foot, frame, ground(foot.last[0] + foot.drift));
        // A foot has less say the higher it swings.
        const float slack = maximum(foot.lift - desc_->lock_height, 0.0f) * foot.build.length * frame.scale;
        const float rise = foot.rise - slope_rise(foot, frame);
        lowest = minimum(lowest, minimum(rise + 2 * slack, maximum(rise, 0.0f)));
        const glm::vec3 socket = world.point(frame.lean != nullptr ? lean.point(hip) : hip);
        reachable = minimum(reachable, pelvis_limit(foot, socket, frame) + slack);
    }
    pelvis_ = minimum(mix(pelvis_, minimum(lowest, reachable), frame.ease), reachable);
    if (!detail::is_finite(pelvis_) || !detail::is_finite(lean.shift)) return reset();
    const glm::vec3 shift = frame.to_model.vector(frame.up * pelvis_);
    for (std::size_t i = 0; i < feet_.size(); ++i) {
        const Limb& leg = desc_->legs[i];
        if (i >= most_kept) kept[most_kept].find(walk, pelvis, leg.upper, leg.lower, leg.end);
        plant(feet_[i], kept[minimum(i, most_kept)], shift, frame, pose);
    }
    detail::translate_under(above_pelvis, pose, desc_->pelvis, shift);
    if (frame.lean != nullptr) {
        detail::translate_under(above_pelvis, pose, desc_->pelvis, lean.point(pelvis.position()) - pelvis.position());
        detail::rotate_under(above_pelvis, pose, desc_->pelvis, lean.turn);
    }
    last_origin_ = world.translation;
    started_ = true;
}

template <GroundQuery Query>
detail::BodyLean FootPlacer::find_lean(const Pose& pose, const detail::JointFrame& pelvis, const Frame& frame,
                                       Query& ground) {
    const float steepest = std::tan(minimum(desc_->max_lean, 1.4f));
    const float size = maximum(feet_[0].build.length * frame.scale, 1e-20f);
    detail::PoseWalk walk{pose};
    detail::SlopeFit fit{frame.up};
    detail::SlopeFit body{frame.up};
    glm::vec3 middle{0};
    for (const Limb& leg : desc_->legs) {
        const glm::vec3 hip = walk.down_to(leg.upper, pelvis).position();
        middle += hip / static_cast<float>(feet_.size());
        if (!detail::is_finite(hip)) continue;
        // At the height of a foot, which is where a query expects to be asked.
        const glm::vec3 across = frame.world.vector(detail::without(hip, desc_->up));
        body.add(across / size);
        const std::optional<SurfaceHit> hit = ground(frame.world.translation + across);
        if (!hit || !detail::is_finite(hit->point)) continue;
        const float rise = dot(hit->point - frame.world.translation, frame.up);
        // The foot of a cliff and the top of a wall are not ground to lean with.
        if (std::abs(rise) <= desc_->max_step * size + steepest * length(across))
            fit.add((across + frame.up * rise) / size);
    }
    const glm::vec3 slope = fit.slope(desc_->pitch, desc_->roll);
    slope_ = mix(detail::without(slope_, frame.up), slope * minimum(steepest / maximum(length(slope), 1e-9f), 1.0f),
                 frame.ease);
    // A body pitches about its feet, which leaves the legs their stride, but rolls about its back, to stay over them.
    const glm::vec3 swung = normalize_or(frame.up - body.lengthwise(slope_), frame.up) - frame.up;
    const glm::vec3 offset = frame.world.vector(middle);
    return {rotation_between(desc_->up, frame.to_model.vector(frame.up - slope_)), middle,
            frame.to_model.vector(frame.up * dot(slope_, offset) + swung * dot(offset, frame.up))};
}

SPARKBONE_DETAIL_KERNEL void FootPlacer::update_lock(Foot& foot, const glm::vec3& hip, const glm::vec3 (&parts)[2],
                                                     const Frame& frame, std::optional<bool> down) const {
    const float lifts[2] = {dot(parts[0], desc_->up) - foot.build.resting[0],
                            dot(parts[1], desc_->up) - foot.build.resting[1]};
    const std::size_t pivot = lifts[1] < lifts[0] ? 1 : 0;
    const glm::vec3 slip = detail::without(frame.world.point(parts[pivot]) - foot.last[pivot], frame.up);
    const float size = foot.build.length * frame.scale;
    foot.lift = lifts[pivot] / maximum(foot.build.length, 1e-20f);
    foot.reach = maximum(foot.build.length * detail::safe_stretch, length(parts[0] - hip));
    for (std::size_t part = 0; part < 2; ++part) foot.last[part] = frame.world.point(parts[part]);
    if (!started_ || frame.dt == 0) return;

    // A swinging foot outruns the body; one that only slips does not.
    const bool slow =
        length(slip) <= frame.travel * (foot.planted ? 1.2f : 0.8f) + size * frame.dt * (foot.planted ? 1.0f : 0.4f);
    const float drifted = length(foot.drift - slip) / maximum(size, 1e-20f);
    foot.overstretched =
        drifted > desc_->max_drift * (foot.overstretched ? 0.2f : 1.0f) && (foot.planted || foot.overstretched);
    foot.planted =
        down.value_or(foot.lift < desc_->lock_height && slow) && !foot.overstretched && drifted <= desc_->max_drift;
    foot.drift = foot.planted && desc_->lock ? foot.drift - slip : foot.drift * (1 - frame.ease);
}

SPARKBONE_DETAIL_KERNEL void FootPlacer::find_target(Foot& foot, const Frame& frame,
                                                     const std::optional<SurfaceHit>& hit) const {
    const bool found = hit && detail::is_finite(hit->point) && detail::is_finite(hit->normal);
    const float step = desc_->max_step * foot.build.length * frame.scale;
    const float level = slope_rise(foot, frame);
    const float rise =
        found ? clamp(dot(hit->point - frame.world.translation, frame.up), level - step, level + step) : level;
    const float contact = 1 - glm::smoothstep(desc_->lock_height, desc_->lock_height + 0.15f, foot.lift);
    // A swinging foot eases down from a ledge, but never below the ground.
    foot.rise = foot.planted ? rise : maximum(mix(foot.rise, rise, maximum(frame.ease, contact)), rise);

    // A planted foot keeps the tilt that it landed with.
    if (!foot.planted || !started_) {
        glm::vec3 tilt =
            found && contact > 0 ? detail::rotation_vector(rotation_between(frame.up, hit->normal)) : glm::vec3{0};
        tilt *= contact * minimum(desc_->max_tilt / maximum(length(tilt), 1e-9f), 1.0f);
        foot.tilt = mix(foot.tilt, tilt, 1 - (1 - frame.ease) * (1 - frame.ease) * (1 - frame.ease));
    }
    const float height = dot(foot.last[0] - frame.world.translation, frame.up);
    foot.target = foot.last[0] + foot.drift + frame.up * (foot.rise - height) +
                  detail::from_rotation_vector(foot.tilt) * (frame.up * height);
}

SPARKBONE_DETAIL_KERNEL void FootPlacer::plant(const Foot& foot, const detail::LimbFrames& limb, const glm::vec3& shift,
                                               const Frame& frame, Pose& pose) {
    glm::vec3 target = frame.to_model.point(foot.target) - shift;
    if (frame.lean != nullptr) target = frame.lean->level_point(target);
    const glm::vec3 to_foot = target - limb.upper.position();
    if (!detail::is_finite(to_foot)) return;
    const glm::quat turned =
        detail::bend_limb(pose, limb, {to_foot, minimum(length(to_foot), foot.reach), nullptr, 1, &foot.build.knee});
    glm::quat tilt =
        detail::from_rotation_vector(frame.to_model.rotation * (detail::axis_flips(frame.world.scale) * foot.tilt));
    if (frame.lean != nullptr) tilt = glm::conjugate(frame.lean->turn) * tilt;
    detail::rotate_under(limb.above_end, pose, limb.end.joint, glm::conjugate(turned) * tilt);
}

inline float FootPlacer::pelvis_limit(const Foot& foot, const glm::vec3& hip, const Frame& frame) const {
    const float size = foot.build.length * frame.scale;
    const float reach = foot.reach * frame.scale;
    const glm::vec3 across = detail::without(foot.target - hip, frame.up);
    const float limit =
        dot(foot.target - hip, frame.up) + std::sqrt(maximum(reach * reach - dot(across, across), 0.0f));
    return maximum(limit, -desc_->max_step * size);
}

/// A foot's reach, lift and target are left out, since each frame works them out before it reads them.
template <detail::AnyArchive A> void FootPlacer::visit_state(A& archive) {
    archive.begin('F', "FootPlacer");
    detail::ContentHash build;
    for (std::size_t i = 0; i < feet_.size(); ++i)
        build.add_index(desc_->pelvis)
            .add_index(desc_->legs[i].upper)
            .add_index(desc_->legs[i].end)
            .add_index(desc_->legs[i].tip);
    if (leans()) build.add_text("leans");
    archive.expect_asset(build.add_number(rig_.content_id()).value(), "rig, or other legs");
    archive(started_);
    archive.finite(last_origin_, "its place");
    archive.finite(pelvis_, "its pelvis");
    if (leans()) archive.finite(slope_, "its slope");
    for (Foot& foot : feet_) {
        for (glm::vec3* vector : {&foot.last[0], &foot.last[1], &foot.drift, &foot.tilt})
            archive.finite(*vector, "a foot");
        archive.finite(foot.rise, "a foot");
        archive(foot.planted, foot.overstretched);
    }
}

} // namespace sparkbone
