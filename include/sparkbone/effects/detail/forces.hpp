#pragma once

#include <sparkbone/effects/detail/owners.hpp>
#include <sparkbone/effects/detail/pages.hpp>
#include <sparkbone/effects/modules.hpp>
#include <sparkbone/particles/detail/integration.hpp>
#include <sparkbone/particles/detail/pass.hpp>

// A layer's forces, prepared. Each gives the acceleration at a point of its own space.
namespace sparkbone::detail {

/// What a force is told beside the point.
struct ForceInput {
    const OwnerLanes& owners;
    Floats time;
    glm::vec3 shifted; // How far the origin has been shifted, for a force that is the world's.

    /// Parameters are the game's to shift.
    [[nodiscard]] SPARKBONE_DETAIL_INLINE Vec3<Floats> place(const Drive& drive) const {
        return drive.fixed() ? Vec3<Floats>{glm::vec3{drive.value} + shifted} : owners.vector(drive);
    }
};

/// The acceleration that one of the plain modules gives at a point.
template <Object Module> SPARKBONE_DETAIL_INLINE Vec3<Floats> pull_of(const Module& module, const Vec3<Floats>& at) {
    BasicParticle<Floats> p{.position = at};
    BasicTick<Floats> second{.dt = 1.0f};
    module(p, second);
    return p.velocity;
}

/// Gravity or wind that differs between instances.
struct SteadyForce {
    Drive direction;
    Drive strength;

    SPARKBONE_DETAIL_INLINE Vec3<Floats> operator()(const Vec3<Floats>&, const ForceInput& input) const {
        return input.owners.vector(direction) * maximum(input.owners.number(strength), 0.0f);
    }
};

struct AttractorForce {
    Drive position;
    Drive strength;
    float radius;

    SPARKBONE_DETAIL_INLINE Vec3<Floats> operator()(const Vec3<Floats>& at, const ForceInput& input) const {
        return pull_of(Attractor{glm::vec3{0}, 1, radius}, at - input.place(position)) * input.owners.number(strength);
    }
};

struct VortexForce {
    Drive center;
    glm::vec3 axis; // Of length 1.
    Drive strength;
    Drive pull;

    SPARKBONE_DETAIL_INLINE Vec3<Floats> operator()(const Vec3<Floats>& at, const ForceInput& input) const {
        const Vec3<Floats> around = pull_of(Vortex{glm::vec3{0}, axis, 1, 0}, at - input.place(center));
        return around * input.owners.number(strength) + cross(axis, around) * input.owners.number(pull);
    }
};

struct NoiseForce {
    CurlWaves waves;
    Drive strength; // The waves have all of it but its parameter.

    SPARKBONE_DETAIL_INLINE Vec3<Floats> operator()(const Vec3<Floats>& at, const ForceInput& input) const {
        const Vec3<Floats> swirl = waves.at(at, input.time);
        return strength.fixed() ? swirl : swirl * input.owners.number(strength);
    }
};

struct GridForce {
    std::span<const glm::vec3> vectors;
    glm::vec3 points;
    glm::vec3 center;
    glm::vec3 half_size;
    Drive strength;

    SPARKBONE_DETAIL_INLINE Vec3<Floats> operator()(const Vec3<Floats>& at, const ForceInput& input) const {
        const Vec3<Floats> across = (at - center) / half_size;
        const Mask inside = largest_abs(across) <= 1.0f;
        if (!any(inside)) return Vec3<Floats>{Floats{0.0f}};
        const Vec3<Floats> place = select(inside, (across + 1.0f) * ((points - 1.0f) * 0.5f), glm::vec3{0});
        const Vec3<Floats> low = floor(place);
        const Vec3<Floats> high = minimum(low + 1.0f, points - 1.0f);
        const Vec3<Floats> share = place - low;
        Vec3<Floats> sum{Floats{0.0f}};
        for (unsigned corner = 0; corner < 8; ++corner) {
            Floats index = 0.0f;
            Floats weight = 1.0f;
            for (glm::length_t axis = 3; axis-- > 0;) {
                const bool upper = (corner >> axis & 1U) != 0;
                index = mul_add(index, Floats{points[axis]}, upper ? high[axis] : low[axis]);
                weight *= upper ? share[axis] : 1.0f - share[axis];
            }
            sum = mul_add(gather(vectors, to_uint(index)), weight, sum);
        }
        return select(inside, sum * input.owners.number(strength), glm::vec3{0});
    }
};

struct LayerForce {
    std::variant<SteadyForce, AttractorForce, VortexForce, NoiseForce, GridForce> force;
    Space space;
};

/// A force as the scheduler runs it: half way through the step, as `AtMidStep` does, and in the instance's frame.
template <Object Force, Space In> struct OnPage {
    Force force;
    Owners owners;
    glm::vec3 shifted;
    ConstColumns next; // The arithmetic hides the wait for this page, which comes next.

    SPARKBONE_DETAIL_INLINE void operator()(BasicParticle<Floats>& p, const PlacedTick& tick) const {
        prefetch_columns<0, 1, 2, 3, 4, 5, owner_column>(next, tick.offset);
        const OwnerLanes lanes{owners, tick.offset};
        const Floats half_step = tick.dt * 0.5f;
        const Vec3<Floats> middle = mul_add(tick.start_velocity, half_step, p.position);
        if constexpr (In == Space::local) {
            const Floats time = std::same_as<Force, NoiseForce> ? lanes.clock() - half_step : Floats{0.0f};
            p.velocity = mul_add(force(middle, {lanes, time, glm::vec3{0}}), tick.dt, p.velocity);
        } else {
            constexpr bool is_field = std::same_as<Force, NoiseForce> || std::same_as<Force, GridForce>;
            const FrameLanes frame = lanes.frame();
            const Vec3<Floats> at = is_field ? frame.point(middle) - shifted : frame.point(middle);
            const Vec3<Floats> acceleration = force(at, {lanes, tick.time - half_step, shifted});
            p.velocity = mul_add(frame.local_vector(acceleration), frame.size * tick.dt, p.velocity);
        }
    }
};

/// A layer's forces, as one of a `TiledPlan`'s stages.
struct ForceList {
    std::span<const LayerForce> forces;
    const Owners* owners;
    glm::vec3 shifted;
    ConstColumns next;

    template <Object Use> void each(Use use) const {
        for (const LayerForce& item : forces)
            std::visit(
                [&]<Object Force>(const Force& force) {
                    if (item.space == Space::local) use(OnPage<Force, Space::local>{force, *owners, shifted, next});
                    else use(OnPage<Force, Space::world>{force, *owners, shifted, next});
                },
                item.force);
    }
};

} // namespace sparkbone::detail
