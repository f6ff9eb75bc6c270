#pragma once

#include <sparkbone/core/aabb.hpp>
#include <sparkbone/core/functions.hpp>
#include <sparkbone/particles/detail/impact.hpp>
#include <sparkbone/particles/detail/schedule.hpp>

// Few particles hit anything in a step, and a branch on each hit would be mispredicted. So the loop that moves a tile
// only notes which groups of lanes came near a solid, and a second loop sweeps those.
namespace sparkbone::detail {

/// Where a set of solids could be hit, in a form that is quick to test.
struct SolidsOutline {
    FixedList<glm::vec4, 4> planes; // A unit normal, and the plane's height along it.
    Aabb box;                       // Round the solids that have an end.
    bool everywhere = false;        // For a solid of an unknown shape, or too many planes.
    std::size_t convex_count = 0;

    void add(const Plane& plane) {
        const glm::vec3 out = normalize_or(plane.normal, glm::vec3{0});
        if (out != glm::vec3{0} && !planes.push_back({out, dot(plane.point, out)})) everywhere = true;
        ++convex_count;
    }
    void add(const Sphere& sphere) { add_segment(sphere.center, sphere.center, sphere.radius); }
    void add(const Capsule& capsule) { add_segment(capsule.a, capsule.b, capsule.radius); }
    void add(const Cylinder& cylinder) { add_segment(cylinder.a, cylinder.b, cylinder.radius); }
    void add(const Box& solid) {
        const Transform place{solid.center, unit_or_identity(to_xyzw(solid.rotation))};
        const Aabb turned = Aabb{-abs(solid.half_size), abs(solid.half_size)}.transformed(place.matrix());
        add_segment(turned.low, turned.high, 0);
    }

    [[nodiscard]] bool empty() const { return convex_count == 0 && !everywhere; }
    /// What leaves one convex solid cannot meet it again in the same step.
    [[nodiscard]] bool one_contact_at_most() const { return convex_count == 1 && !everywhere; }

    template <Real F>
    [[nodiscard]] SPARKBONE_DETAIL_INLINE MaskOf<F> may_hit(const Vec3<F>& from, const Vec3<F>& to, F radius) const {
        const auto behind = [&](const glm::vec4& plane)
                                SPARKBONE_DETAIL_LAMBDA { return dot(to, glm::vec3{plane}) < radius + plane.w; };
        MaskOf<F> near_one = behind(planes[0]) && !planes.empty();
        if (planes.size() <= 1 && box.empty() && !everywhere) [[likely]]
            return near_one;
        for (std::size_t i = 1; i < planes.size(); ++i) near_one = near_one || behind(planes[i]);
        // A box or cylinder grows by the radius along each of its own axes, which reaches up to root 3 as far.
        const Vec3<F> gap = maximum(minimum(from, to) - box.high, box.low - maximum(from, to));
        return near_one || everywhere || maximum(maximum(gap.x, gap.y), gap.z) <= abs(radius) * 1.75f;
    }

private:
    void add_segment(const glm::vec3& a, const glm::vec3& b, float radius) {
        const float margin =
            std::abs(radius) + 8 * slack_at(maximum(largest_abs(a), largest_abs(b)) + std::abs(radius));
        box.add(a, margin);
        box.add(b, margin);
        ++convex_count;
    }
};

inline namespace SPARKBONE_DETAIL_ISA {

/// The groups of a tile that came near a solid, and how they began the step.
struct NearMisses {
    struct Start {
        Vec3<Floats> position;
        Vec3<Floats> velocity;
    };
    static constexpr std::size_t most = tile_size / lane_count;

    Start starts[most];
    std::uint32_t offsets[most];
    std::size_t count = 0;
};

/// The stage that takes the notes. It always writes the next one, and keeps it only by counting it.
struct NoteNearMisses {
    SolidsOutline outline;
    float radius;
    NearMisses* notes;

    SPARKBONE_DETAIL_INLINE void operator()(const BasicParticle<Floats>& p, const PlacedTick& tick) const {
        const std::size_t next = notes->count;
        notes->starts[next] = {tick.start_position, tick.start_velocity};
        notes->offsets[next] = static_cast<std::uint32_t>(tick.offset);
        const Floats reach = radius != 0 ? p.size * radius : Floats{0.0f};
        notes->count = next + (any(outline.may_hit(tick.start_position, p.position, reach)) ? 1 : 0);
    }
};

/// The `Solids` of a plan. `sweep(from, to, radius, again)` finds the first contact.
template <Object SweepAll> struct DeferredCollision {
    CollisionResponse response;
    SolidsOutline outline;
    SweepAll sweep;

    template <ParticleStorage S, Field Writes, Object Motion>
    bool run_after(const Motion& motion, Columns tile, const Pass& pass) const {
        if (outline.empty()) return run_fused<S, Writes>(motion, tile, pass);
        NearMisses notes;
        const Fused<Motion, NoteNearMisses> noting{motion, {{outline, response.radius, &notes}, {}}};
        const bool any_dead = run_fused<S, Writes>(noting, tile, pass);
        return (notes.count > 0 && revisit(notes, tile, pass)) || any_dead;
    }

private:
    /// Returns whether any particle was killed.
    SPARKBONE_DETAIL_KERNEL bool revisit(const NearMisses& notes, Columns tile, const Pass& pass) const {
        const DeferredCollision own = *this;
        bool any_killed = false;
        for (std::size_t i = 0; i < notes.count; ++i) {
            const Group group = group_at(pass, notes.offsets[i]);
            Loaded<BasicParticle<Floats>, motion_fields | Field::life> lanes{tile, group.offset};
            PlacedTick tick = make_tick(pass, group, lanes.particle);
            tick.start_position = notes.starts[i].position;
            tick.start_velocity = notes.starts[i].velocity;
            collide(own.response, lanes.particle, tick, own.outline.one_contact_at_most(), own.sweep, tick.dt);
            lanes.store_changes();
            if (!own.response.kill) continue;
            const unsigned dead = dead_lanes(lanes.particle.life) & group.live;
            pass.dead->mark(pass.first + group.offset, dead);
            any_killed = any_killed || dead != 0;
        }
        return any_killed;
    }
};

} // namespace SPARKBONE_DETAIL_ISA
} // namespace sparkbone::detail
