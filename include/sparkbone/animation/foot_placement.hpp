#pragma once

#include <sparkbone/animation/humanoid.hpp>
#include <sparkbone/animation/ik.hpp>
#include <sparkbone/core/surface_hit.hpp>

namespace sparkbone {

/// Lengths are shares of the leg's length, so the defaults suit any size of character.
struct FootPlacerDesc {
    glm::vec3 up{0, 1, 0};         ///< In model space, where clips are taken to stand on the plane through the origin.
    std::vector<Limb> legs{};      ///< By default a humanoid's two.
    std::size_t pelvis = no_joint; ///< By default where the legs meet, or a humanoid's hips.
    bool lock = true;              ///< Holds a planted foot still in the world.
    float lock_height = 0.04f;     ///< A slow foot this near its resting height is planted.
    float max_drift = 0.35f;       ///< A locked foot lets go this far from where the clip has it.
    float max_step = 0.6f;         ///< The most that the ground under a foot counts as above or below the character.
    float max_tilt = 0.7f;         ///< Radians.
    float smoothing = 0.08f;       ///< Seconds in which the pelvis, and a foot that has let go, go half way.
};

/// `ground(point)` returns the ground above or below a point in the world, if there is any.
template <class Query>
concept GroundQuery = std::is_invocable_r_v<std::optional<SurfaceHit>, Query&, glm::vec3>;

/// Puts one character's feet on uneven ground, lowers its pelvis so that they reach, and keeps planted feet still.
class FootPlacer {
public:
    SPARKBONE_DETAIL_ON_DEMAND
    static Result<FootPlacer> create(const Rig& rig, FootPlacerDesc desc = {}, const Allocator& allocator = {}) {
        if (desc.legs.empty()) {
            const Result<Humanoid> body = find_humanoid(rig);
            if (!body) return detail::error("foot placer: ", body.error().message, "; list the legs in its descriptor");
            desc.legs = {body->left_leg, body->right_leg};
            if (desc.pelvis == no_joint) desc.pelvis = body->hips;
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
            const auto rest = [&](std::size_t joint) { return detail::rest_position(rig, joint); };
            Foot& foot = placer.feet_[i];
            foot.length = detail::length_of(leg, rest);
            for (std::size_t part = 0; part < 2; ++part) foot.resting[part] = dot(rest(sole_joint(leg, part)), desc.up);
            meeting = detail::common_ancestor(rig, meeting, rig.parent(leg.upper));
        }
        if (desc.pelvis == no_joint) desc.pelvis = meeting;
        if (!rig.is_under(meeting, desc.pelvis)) return Error{"foot placer: the legs do not all hang below the pelvis"};
        placer.desc_ = detail::Shared{std::move(desc)};
        return placer;
    }

    /// Call on every frame's pose, after sampling. `world` places the character, with uniform scale.
    template <GroundQuery Query> void apply(Pose& pose, const Transform& world, float dt, Query&& ground) {
        const bool fits = pose.rig().matches(rig_);
        SPARKBONE_ASSERT(fits, "FootPlacer: the pose is of another rig");
        if (!fits || !detail::is_finite(world) || !(detail::largest_abs(world.scale) > 0)) return;
        Frame frame{world, inverse(world), world.rotation * desc_->up, detail::largest_abs(world.scale),
                    detail::non_negative(dt)};
        frame.ease = started_ ? 1 - std::exp2(-frame.dt / maximum(desc_->smoothing, 1e-6f)) : 1.0f;
        frame.travel = started_ ? length(detail::without(world.translation - last_origin_, frame.up)) : 0.0f;

        float lowest = endless;
        float reachable = endless;
        for (std::size_t i = 0; i < feet_.size(); ++i) {
            Foot& foot = feet_[i];
            const Limb& leg = desc_->legs[i];
            update_lock(foot, leg, pose, frame);
            find_target(foot, frame, ground(foot.last[0] + foot.drift));
            // A foot has less say the higher it swings.
            const float slack = maximum(foot.lift - desc_->lock_height, 0.0f) * foot.length * frame.scale;
            lowest = minimum(lowest, minimum(foot.rise + 2 * slack, maximum(foot.rise, 0.0f)));
            reachable =
                minimum(reachable, pelvis_limit(foot, world.point(model_position(pose, leg.upper)), frame) + slack);
        }
        pelvis_ = minimum(mix(pelvis_, minimum(lowest, reachable), frame.ease), reachable);
        translate_in_model(pose, desc_->pelvis, frame.to_model.vector(frame.up * pelvis_));
        for (std::size_t i = 0; i < feet_.size(); ++i) {
            const Limb& leg = desc_->legs[i];
            const glm::vec3 hip = model_position(pose, leg.upper);
            const glm::vec3 to_foot = frame.to_model.point(feet_[i].target) - hip;
            solve(pose, TwoBoneIk{leg.upper, leg.lower, leg.end,
                                  hip + to_foot * minimum(feet_[i].reach / maximum(length(to_foot), 1e-20f), 1.0f)});
            rotate_in_model(pose, leg.end,
                            frame.to_model.rotation * detail::from_rotation_vector(feet_[i].tilt) * world.rotation);
        }
        last_origin_ = world.translation;
        started_ = true;
    }

    /// Whether a leg's foot is on the ground and, with `lock`, held there.
    [[nodiscard]] bool planted(std::size_t leg) const { return leg < feet_.size() && feet_[leg].planted; }
    /// Forgets the past. Call it after a teleport or a shift of origin.
    void reset() { started_ = false; }

private:
    struct Frame {
        Transform world;
        Transform to_model;
        glm::vec3 up;
        float scale;
        float dt;
        float ease = 1;
        float travel = 0;
    };

    struct Foot {
        float length = 0;
        float reach = 0;
        float resting[2] = {}; // The heights of the ankle and the toes, which are the sole's two parts.
        glm::vec3 last[2] = {glm::vec3{0}, glm::vec3{0}}; // Where the clip had them, in the world.
        glm::vec3 drift{0};
        glm::vec3 tilt{0};
        glm::vec3 target{0};
        float rise = 0; // Of the ground under it, above the character's origin.
        float lift = 0; // Of its lower part, as a share of the leg.
        bool planted = false;
        bool overstretched = false;
    };

    FootPlacer() = default;

    static std::size_t sole_joint(const Limb& leg, std::size_t part) {
        return part == 1 && leg.tip != no_joint ? leg.tip : leg.end;
    }

    /// A planted foot drifts from the clip by whatever keeps its lower part still, so it can still roll from heel to
    /// toe.
    void update_lock(Foot& foot, const Limb& leg, const Pose& pose, const Frame& frame) const {
        const glm::vec3 parts[2] = {model_position(pose, sole_joint(leg, 0)), model_position(pose, sole_joint(leg, 1))};
        const float lifts[2] = {dot(parts[0], desc_->up) - foot.resting[0], dot(parts[1], desc_->up) - foot.resting[1]};
        const std::size_t pivot = lifts[1] < lifts[0] ? 1 : 0;
        const glm::vec3 slip = detail::without(frame.world.point(parts[pivot]) - foot.last[pivot], frame.up);
        const float size = foot.length * frame.scale;
        foot.lift = lifts[pivot] / maximum(foot.length, 1e-20f);
        // A knee snaps through its last few degrees, so it goes there only if the clip takes it.
        foot.reach = maximum(foot.length * 0.99f, length(parts[0] - model_position(pose, leg.upper)));
        for (std::size_t part = 0; part < 2; ++part) foot.last[part] = frame.world.point(parts[part]);
        if (!started_) {
            foot.drift = glm::vec3{0};
            foot.planted = foot.overstretched = false;
        }
        if (!started_ || frame.dt == 0) return;

        // A swinging foot outruns the body; one that only slips does not.
        const bool slow = length(slip) <=
                          frame.travel * (foot.planted ? 1.2f : 0.8f) + size * frame.dt * (foot.planted ? 1.0f : 0.4f);
        const float drifted = length(foot.drift - slip) / maximum(size, 1e-20f);
        foot.overstretched =
            drifted > desc_->max_drift * (foot.overstretched ? 0.2f : 1.0f) && (foot.planted || foot.overstretched);
        foot.planted = foot.lift < desc_->lock_height && slow && !foot.overstretched;
        foot.drift = foot.planted && desc_->lock ? foot.drift - slip : foot.drift * (1 - frame.ease);
    }

    void find_target(Foot& foot, const Frame& frame, const std::optional<SurfaceHit>& hit) const {
        const bool found = hit && detail::is_finite(hit->point) && detail::is_finite(hit->normal);
        const float step = desc_->max_step * foot.length * frame.scale;
        const float rise = found ? clamp(dot(hit->point - frame.world.translation, frame.up), -step, step) : 0.0f;
        const float contact = 1 - glm::smoothstep(desc_->lock_height, desc_->lock_height + 0.15f, foot.lift);
        // A swinging foot eases down from a ledge, but never below the ground.
        foot.rise = foot.planted ? rise : maximum(mix(foot.rise, rise, maximum(frame.ease, contact)), rise);

        glm::vec3 tilt = found ? detail::rotation_vector(rotation_between(frame.up, hit->normal)) : glm::vec3{0};
        tilt *= contact * minimum(desc_->max_tilt / maximum(length(tilt), 1e-9f), 1.0f);
        foot.tilt = mix(foot.tilt, tilt,
                        foot.planted && started_ ? 0.0f : 1 - (1 - frame.ease) * (1 - frame.ease) * (1 - frame.ease));
        const float height = dot(foot.last[0] - frame.world.translation, frame.up);
        foot.target = foot.last[0] + foot.drift + frame.up * (foot.rise - height) +
                      detail::from_rotation_vector(foot.tilt) * (frame.up * height);
    }

    /// The highest that the pelvis can be for the leg to reach.
    [[nodiscard]] float pelvis_limit(const Foot& foot, const glm::vec3& hip, const Frame& frame) const {
        const float size = foot.length * frame.scale;
        const float reach = foot.reach * frame.scale;
        const glm::vec3 across = detail::without(foot.target - hip, frame.up);
        const float limit =
            dot(foot.target - hip, frame.up) + std::sqrt(maximum(reach * reach - dot(across, across), 0.0f));
        return maximum(limit, -desc_->max_step * size);
    }

    Rig rig_;
    detail::Shared<FootPlacerDesc> desc_;
    detail::Buffer<Foot> feet_;
    glm::vec3 last_origin_{0};
    float pelvis_ = 0;
    bool started_ = false;
};

} // namespace sparkbone
