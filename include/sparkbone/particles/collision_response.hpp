#pragma once

#include <sparkbone/particles/colliders.hpp>
#include <sparkbone/particles/particle.hpp>
#include <sparkbone/particles/tick.hpp>

namespace sparkbone {

/// What happens to a particle that hits something.
struct CollisionResponse {
    float bounce = 0.5f; ///< The share of its speed into the surface that it leaves with.
    float friction = 0;  ///< Coulomb's coefficient: sliding slows by this times the push of the surface.
    bool kill = false;
    float radius = 0;        ///< As a share of the particle's size: 0 is a point, 0.5 its full width.
    float rest_speed = 0.1f; ///< A rebound slower than this becomes rest, and so slow a touch raises no event.
};

namespace detail {

/// How a particle meets a surface.
template <Real F> struct Impact {
    F approach; // Its speed into the surface.
    F slowest;  // The least rebound that does not become rest.
    F bounce;   // The share of its approach that it leaves with.
    F push;     // The change in its speed along the normal.

    /// `approach_before` is that speed at the start of the step. What it has gained since, as from gravity, must not
    /// rebound: that would add energy at every bounce, and some particles would hop for ever.
    SPARKBONE_DETAIL_INLINE Impact(const CollisionResponse& response, F speed, F approach_before)
        : approach(maximum(speed, F{0.0f})) {
        const F gained = maximum(approach - approach_before, F{0.0f});
        const F rebound = maximum(approach - gained, F{0.0f}) * response.bounce;
        slowest = gained + maximum(response.rest_speed, 0.0f);
        const F leaving = select(rebound > slowest, rebound, F{0.0f});
        bounce = leaving / maximum(approach, F{1e-20f});
        push = approach + leaving;
    }
};

/// Bounces the velocity and what is left of the step's motion.
template <Real F>
SPARKBONE_DETAIL_INLINE void rebound(const CollisionResponse& response, const Sweep<F>& contact,
                                     const Impact<F>& impact, const Vec3<F>& from, BasicParticle<F>& p) {
    const Vec3<F>& normal = contact.normal;
    const Vec3<F> left = (p.position - from) * (1.0f - contact.fraction);
    const F left_into = minimum(dot(left, normal), F{0.0f});
    Vec3<F> velocity = mul_add(normal, impact.push, p.velocity);
    Vec3<F> motion = mul_add(normal, -mul_add(left_into, impact.bounce, left_into), left);
    if (response.friction > 0) {
        const Vec3<F> sliding = mul_add(normal, -dot(velocity, normal), velocity);
        const F lost = minimum(impact.push * response.friction / maximum(length(sliding), F{1e-20f}), F{1.0f});
        velocity = mul_add(sliding, -lost, velocity);
        motion = mul_add(mul_add(normal, -dot(motion, normal), motion), -lost, motion);
    }
    p.velocity = select(contact.hit, velocity, p.velocity);
    p.position = select(contact.hit, contact.center + motion, p.position);
}

/// `sweep(from, to, radius)` finds the first contact; up to `MostContacts` are followed in one step.
template <int MostContacts, Real F, std::invocable<const Vec3<F>&, const Vec3<F>&, F> SweepAll>
SPARKBONE_DETAIL_INLINE void collide(const CollisionResponse& response, BasicParticle<F>& p, BasicTick<F>& tick,
                                     F radius, SweepAll sweep) {
    Vec3<F> from = tick.start_position;
    MaskOf<F> moving = true;
    for (int contacts = 0; contacts < MostContacts; ++contacts) {
        Sweep<F> contact = sweep(from, p.position, contacts == 0 ? radius : radius - collision_slack);
        contact.hit = contact.hit && moving;
        if (!any(contact.hit)) return;
        const F speed = -dot(p.velocity, contact.normal);
        const Impact<F> impact{response, speed, contacts == 0 ? -dot(tick.start_velocity, contact.normal) : F{endless}};
        tick.report_collision(response.kill ? contact.hit : contact.hit && impact.approach > impact.slowest,
                              mul_add(contact.normal, -radius, contact.center), contact.normal, p.velocity);
        if (response.kill) {
            p.position = select(contact.hit, contact.center, p.position);
            p.life = select(contact.hit, F{0.0f}, p.life);
            return;
        }
        rebound(response, contact, impact, from, p);
        moving = contact.hit;
        from = select(moving, contact.center, p.position);
    }
    // A particle wedged among solids stays at its last contact rather than risk passing through one.
    if constexpr (MostContacts > 1) p.position = from;
}

} // namespace detail
} // namespace sparkbone
