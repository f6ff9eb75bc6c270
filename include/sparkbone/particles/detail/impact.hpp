#pragma once

#include <sparkbone/particles/collision_response.hpp>

// What a contact does to a particle.
namespace sparkbone::detail {

/// How a particle meets a surface. All of these are speeds along the normal.
template <Real F> struct Impact {
    F approach; // Into the surface, at the end of the step.
    F touching; // The same at the moment of contact.
    F slowest;  // The least rebound that does not become rest.
    F leaving;  // Out of the surface, at the end of the step.
    F mean;     // The same over what is left of the step, doubled.

    /// `speed_before` is the speed into the surface at the start of the step. What the particle gains after the
    /// contact, as from gravity, must not rebound: that would add energy at every bounce.
    SPARKBONE_DETAIL_INLINE Impact(const CollisionResponse& response, F speed, F speed_before, F fraction)
        : approach(maximum(speed, F{0.0f})) {
        const F before = minimum(speed_before, approach);
        // Under a steady force, the square of the speed grows evenly with the distance.
        touching = minimum(sqrt(mix(before * before, approach * approach, fraction)), approach);
        slowest = approach - before + maximum(response.rest_speed, 0.0f);
        const F rebound = touching * response.bounce;
        const MaskOf<F> bounces = rebound > slowest;
        leaving = select(bounces, rebound - (approach - touching), F{0.0f});
        mean = select(bounces, rebound + leaving, F{0.0f});
    }
};

/// Bounces the velocity and what is left of the step's motion.
template <Real F>
SPARKBONE_DETAIL_INLINE void rebound(const CollisionResponse& response, const Sweep<F>& contact,
                                     const Impact<F>& impact, const Vec3<F>& from, const Vec3<F>& start_velocity,
                                     BasicParticle<F>& p) {
    const Vec3<F>& normal = contact.normal;
    const auto along_surface = [&](const Vec3<F>& v)
                                   SPARKBONE_DETAIL_LAMBDA { return mul_add(normal, -dot(v, normal), v); };
    const Vec3<F> left = (p.position - from) * (1.0f - contact.fraction);
    const F left_into = minimum(dot(left, normal), F{0.0f});
    const F push = impact.approach + impact.leaving;
    const F bounce = impact.mean / maximum(impact.touching + impact.approach, F{1e-20f});
    Vec3<F> velocity = mul_add(normal, push, p.velocity);
    Vec3<F> motion = mul_add(normal, -mul_add(left_into, bounce, left_into), left);
    if (response.friction > 0) {
        const Vec3<F> sliding = along_surface(velocity);
        const F speed = maximum(length(sliding), F{1e-20f});
        const F lost = minimum(push * response.friction, speed);
        // A blow takes its speed at once. A steady press takes it bit by bit, which costs about half the distance.
        const F steady = (impact.approach - impact.touching) / maximum(push, F{1e-20f});
        velocity = mul_add(sliding, -lost / speed, velocity);
        motion = mul_add(along_surface(motion), -lost / mul_add(steady, length(along_surface(start_velocity)), speed),
                         motion);
    }
    p.velocity = select(contact.hit, velocity, p.velocity);
    p.position = select(contact.hit, contact.center + motion, p.position);
}

/// `sweep(from, to, radius, again)` finds the first contact. Up to four are followed in one step, unless one is known
/// to be all. `aged_by` is how many of the step's seconds have already been taken from the particle's life.
template <Real F, std::invocable<const Vec3<F>&, const Vec3<F>&, F, bool> SweepAll>
SPARKBONE_DETAIL_CALLER void collide(const CollisionResponse& response, BasicParticle<F>& p, BasicTick<F>& tick,
                                     bool only_one, const SweepAll& sweep,
                                     const std::type_identity_t<F>& aged_by = 0.0f) {
    const F radius = response.radius != 0 ? p.size * response.radius : F{0.0f};
    Vec3<F> from = tick.start_position;
    Vec3<F> start_velocity = tick.start_velocity;
    MaskOf<F> moving = true;
    F seconds_left = tick.dt;
    for (int contacts = 0; contacts < 4; ++contacts) {
        Sweep<F> contact = sweep(from, p.position, radius, contacts > 0);
        contact.hit = contact.hit && moving;
        if (!any(contact.hit)) return;
        const F speed = -dot(p.velocity, contact.normal);
        const Impact<F> impact{response, speed, -dot(start_velocity, contact.normal), contact.fraction};
        seconds_left = seconds_left * (1.0f - contact.fraction);
        tick.report_collision(response.kill ? contact.hit : contact.hit && impact.approach > impact.slowest,
                              mul_add(contact.normal, -radius, contact.center), contact.normal,
                              mul_add(contact.normal, impact.approach - impact.touching, p.velocity),
                              response.kill ? F{0.0f} : seconds_left);
        if (response.kill) {
            p.position = select(contact.hit, contact.center, p.position);
            // Its life stops at the contact too, and is left below zero if it ran out before.
            const MaskOf<F> killed_already = p.life <= 0.0f && aged_by == 0.0f;
            const F life = select(killed_already, p.life, p.life + (aged_by - tick.dt + seconds_left) / p.lifetime);
            p.life = select(contact.hit, minimum(life, F{0.0f}), p.life);
            return;
        }
        rebound(response, contact, impact, from, start_velocity, p);
        if (only_one) return;
        moving = contact.hit;
        start_velocity = p.velocity;
        from = select(moving, contact.center, p.position);
    }
    // A particle wedged among solids stays at its last contact rather than risk passing through one.
    p.position = from;
}

} // namespace sparkbone::detail
