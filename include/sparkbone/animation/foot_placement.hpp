#pragma once

#include <sparkbone/animation/detail/body_lean.hpp>
#include <sparkbone/animation/detail/leg_solver.hpp>
#include <sparkbone/animation/ik.hpp>
#include <sparkbone/core/detail/buffer.hpp>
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
    float pitch = 1;       ///< On three or more legs, the share of the slope along the body that the body takes.
    float roll = 1;        ///< The same for the slope across it.
    float max_lean = 0.8f; ///< Radians that the two come to at most, up to 1.4. With 0 the body stays level.
};

/// `ground(point)` returns the ground above or below a point in the world, if there is any.
template <class Query>
concept GroundQuery = std::is_invocable_r_v<std::optional<SurfaceHit>, Query&, glm::vec3>;

/// Puts one character's feet on uneven ground, lowers its pelvis so that they reach, and keeps planted feet still.
/// A body on three or more legs also pitches and rolls with the ground.
class FootPlacer {
public:
    /// Fails if the legs cannot be found, or do not hang below one pelvis.
    SPARKBONE_DETAIL_ON_DEMAND
    static Result<FootPlacer> create(const Rig& rig, FootPlacerDesc desc = {}, const Allocator& allocator = {});

    /// Call on every frame's pose, after sampling. `world` places the character, with uniform scale, and may
    /// mirror it. A pose that is not finite is left alone, and the next one starts afresh. If you know which feet
    /// are down, `contacts` has a bit for each leg; otherwise that is judged by their heights and speeds.
    template <GroundQuery Query>
    void apply(Pose& pose, const Transform& world, float dt, Query&& ground,
               std::optional<std::uint32_t> contacts = {});

    /// Whether a leg's ankle or toes, whichever is lower, is on the ground and, with `lock`, held there.
    [[nodiscard]] bool planted(std::size_t leg) const { return leg < feet_.size() && feet_[leg].planted; }
    /// Forgets the past. Call it after a teleport.
    void reset() {
        for (Foot& foot : feet_) foot = {foot.build};
        pelvis_ = 0;
        slope_ = glm::vec3{0};
        started_ = false;
    }
    /// Adds `offset` to what it remembers of the world, so that planted feet stay so when the origin moves.
    void shift_origin(const glm::vec3& offset) {
        if (!detail::is_finite(offset)) return;
        last_origin_ += offset;
        for (Foot& foot : feet_)
            for (glm::vec3& part : foot.last) part += offset;
    }

private:
    friend detail::Access;

    struct Frame {
        Transform world;
        Transform to_model;
        glm::vec3 up;
        float scale;
        float dt;
        float ease = 1;
        float travel = 0;
        const detail::BodyLean* lean = nullptr;
    };

    struct Build {
        float length = 0;
        float resting[2] = {}; // The heights of the ankle and the toes, which are the sole's two parts.
        detail::BendSide knee{};
    };

    struct Foot {
        Build build{};
        float reach = 0;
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

    [[nodiscard]] bool leans() const { return feet_.size() > 2 && desc_->max_lean > 0; }

    /// Eases the slope toward that of the ground under the hips and shoulders. Feet would not do: a gallop gathers
    /// them.
    template <GroundQuery Query>
    detail::BodyLean find_lean(const Pose& pose, const detail::JointFrame& pelvis, const Frame& frame, Query& ground);

    /// How far the slope puts the ground under a foot above the character's origin.
    [[nodiscard]] float slope_rise(const Foot& foot, const Frame& frame) const {
        return frame.lean != nullptr ? dot(slope_, foot.last[0] + foot.drift - frame.world.translation) : 0.0f;
    }

    /// A planted foot drifts from the clip by whatever keeps its lower part still, so it can still roll from heel to
    /// toe.
    void update_lock(Foot& foot, const glm::vec3& hip, const glm::vec3 (&parts)[2], const Frame& frame,
                     std::optional<bool> down) const;

    void find_target(Foot& foot, const Frame& frame, const std::optional<SurfaceHit>& hit) const;

    /// `limb` is the leg as it was before the body leaned and moved by `shift`.
    static void plant(const Foot& foot, const detail::LimbFrames& limb, const glm::vec3& shift, const Frame& frame,
                      Pose& pose);

    /// The highest that the pelvis can be for the leg to reach.
    [[nodiscard]] float pelvis_limit(const Foot& foot, const glm::vec3& hip, const Frame& frame) const;

    template <detail::AnyArchive A> void visit_state(A& archive);

    Rig rig_;
    detail::Shared<FootPlacerDesc> desc_;
    detail::Buffer<Foot> feet_;
    glm::vec3 last_origin_{0};
    glm::vec3 slope_{0}; // That the body leans with, in the world: uphill, and as long as its tangent.
    float pelvis_ = 0;
    bool started_ = false;
};

} // namespace sparkbone

#include <sparkbone/animation/detail/foot_placement_impl.hpp>
