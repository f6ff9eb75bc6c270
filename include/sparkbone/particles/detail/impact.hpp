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
    const auto rub = [&]() SPARKBONE_DETAIL_LAMBDA {
        const Vec3<F> sliding = along_surface(velocity);
        const F speed = maximum(length(sliding), F{1e-20f});
        const F lost = minimum(push * response.friction, speed);
        // A blow takes its speed at once. A steady press takes it bit by bit, which costs about half the distance.
        const F steady = (impact.approach - impact.touching) / maximum(push, F{1e-20f});
        velocity = mul_add(sliding, -lost / speed, velocity);
        motion = mul_add(along_surface(motion), -lost / mul_add(steady, length(along_surface(start_velocity)), speed),
                         motion);
    };
    when<F>(response.friction > 0, rub, velocity, motion);
    p.velocity = select(contact.hit, velocity, p.velocity);
    p.position = select(contact.hit, contact.center + motion, p.position);
}

/// What is left of a particle's step, from one contact to the next.
template <Real F> struct Flight {
    Vec3<F> from;
    Vec3<F> start_velocity;
    F seconds_left;
    F radius;

    SPARKBONE_DETAIL_INLINE Flight(const CollisionResponse& response, const BasicParticle<F>& p,
                                   const BasicTick<F>& tick)
        : from(tick.start_position), start_velocity(tick.start_velocity), seconds_left(tick.dt),
          radius(either<F>(
              response.radius != 0, [&]() SPARKBONE_DETAIL_LAMBDA { return p.size * response.radius; },
              []() SPARKBONE_DETAIL_LAMBDA { return F{0.0f}; })) {}

    /// Reports a contact, and bounces off it or ends there.
    SPARKBONE_DETAIL_INLINE void meet(const CollisionResponse& response, const Sweep<F>& contact, BasicParticle<F>& p,
                                      const BasicTick<F>& tick, F aged_by) {
        const F speed = -dot(p.velocity, contact.normal);
        const Impact<F> impact{response, speed, -dot(start_velocity, contact.normal), contact.fraction};
        seconds_left = seconds_left * (1.0f - contact.fraction);
        tick.report_collision(contact.hit && (impact.approach > impact.slowest || response.kill),
                              mul_add(contact.normal, -radius, contact.center), contact.normal,
                              mul_add(contact.normal, impact.approach - impact.touching, p.velocity),
                              select(MaskOf<F>{response.kill}, F{0.0f}, seconds_left));
        const auto end = [&]() SPARKBONE_DETAIL_LAMBDA {
            p.position = select(contact.hit, contact.center, p.position);
            // Its life stops at the contact too, and is left below zero if it ran out before.
            const MaskOf<F> killed_already = p.life <= 0.0f && aged_by == 0.0f;
            const F life = select(killed_already, p.life, p.life + (aged_by - tick.dt + seconds_left) / p.lifetime);
            p.life = select(contact.hit, minimum(life, F{0.0f}), p.life);
        };
        const auto bounce = [&]() SPARKBONE_DETAIL_LAMBDA {
            rebound(response, contact, impact, from, start_velocity, p);
        };
        when<F>(response.kill, end, p.position, p.life);
        when<F>(!response.kill, bounce, p.position, p.velocity);
    }
};

inline constexpr std::uint32_t most_contacts = 4;

/// `sweep(from, to, radius, again)` finds the first contact. Up to four are followed in one step, unless one is known
/// to be all. `aged_by` is how many of the step's seconds have already been taken from the particle's life.
///
/// A particle wedged among solids stays at its last contact rather than risk passing through one.
template <Real F, std::invocable<const Vec3<F>&, const Vec3<F>&, F, bool> SweepAll>
SPARKBONE_DETAIL_CALLER void collide(const CollisionResponse& response, BasicParticle<F>& p, BasicTick<F>& tick,
                                     bool only_one, const SweepAll& sweep,
                                     const std::type_identity_t<F>& aged_by = 0.0f) {
    Flight<F> flight{response, p, tick};
    MaskOf<F> moving = true;
    if constexpr (tracing<F>) {
        const auto follow = [&](UintOf<F> contacts) {
            const Sweep<F> contact = sweep(flight.from, p.position, flight.radius, contacts != 0U);
            when<F>(
                contact.hit, [&] { flight.meet(response, contact, p, tick, aged_by); }, p.position, p.velocity, p.life,
                flight.seconds_left);
            flight.start_velocity = p.velocity;
            flight.from = contact.center;
            return moving = contact.hit && !(only_one || response.kill);
        };
        Tracing<F>::repeat(Tracing<F>::of(flight.from), most_contacts, follow, p.position, p.velocity, p.life,
                           flight.from, flight.start_velocity, flight.seconds_left, moving);
        p.position = select(moving, flight.from, p.position);
    } else {
        for (std::uint32_t contacts = 0; contacts < most_contacts; ++contacts) {
            Sweep<F> contact = sweep(flight.from, p.position, flight.radius, contacts > 0);
            contact.hit = contact.hit && moving;
            if (!any(contact.hit)) return;
            flight.meet(response, contact, p, tick, aged_by);
            if (only_one || response.kill) return;
            moving = contact.hit;
            flight.start_velocity = p.velocity;
            flight.from = select(moving, contact.center, p.position);
        }
        p.position = flight.from;
    }
}

} // namespace sparkbone::detail
