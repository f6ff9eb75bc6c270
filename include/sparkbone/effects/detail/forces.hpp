#pragma once

#include <sparkbone/effects/detail/owners.hpp>
#include <sparkbone/effects/detail/pages.hpp>
#include <sparkbone/effects/modules.hpp>
#include <sparkbone/particles/detail/integration.hpp>
#include <sparkbone/particles/detail/pass.hpp>

// A layer's forces, prepared. Each gives the acceleration at a point of its own space.
namespace sparkbone::detail {

/// What a force is told beside the point.
template <Wide F, OwnersOf<F> O> struct ForceInput {
    const O& owners;
    F time;
    glm::vec3 shifted; // How far the origin has been shifted, for a force that is the world's.

    /// Parameters are the game's to shift.
    [[nodiscard]] SPARKBONE_DETAIL_INLINE Vec3<F> place(const Drive& drive) const {
        return drive.fixed() ? Vec3<F>{glm::vec3{drive.value} + shifted} : owners.vector(drive);
    }
};

/// The acceleration that one of the plain modules gives at a point.
template <Object Module, Wide F> SPARKBONE_DETAIL_INLINE Vec3<F> pull_of(const Module& module, const Vec3<F>& at) {
    BasicParticle<F> p{.position = at};
    BasicTick<F> second{.dt = 1.0f};
    module(p, second);
    return p.velocity;
}

/// Gravity or wind that differs between instances.
struct SteadyForce {
    Drive direction;
    Drive strength;

    template <Wide F, OwnersOf<F> O>
    SPARKBONE_DETAIL_INLINE Vec3<F> operator()(const Vec3<F>&, const ForceInput<F, O>& input) const {
        return input.owners.vector(direction) * maximum(input.owners.number(strength), 0.0f);
    }
};

struct AttractorForce {
    Drive position;
    Drive strength;
    float radius;

    template <Wide F, OwnersOf<F> O>
    SPARKBONE_DETAIL_INLINE Vec3<F> operator()(const Vec3<F>& at, const ForceInput<F, O>& input) const {
        return pull_of(Attractor{glm::vec3{0}, 1, radius}, at - input.place(position)) * input.owners.number(strength);
    }
};

struct VortexForce {
    Drive center;
    glm::vec3 axis; // Of length 1.
    Drive strength;
    Drive pull;

    template <Wide F, OwnersOf<F> O>
    SPARKBONE_DETAIL_INLINE Vec3<F> operator()(const Vec3<F>& at, const ForceInput<F, O>& input) const {
        const Vec3<F> around = pull_of(Vortex{glm::vec3{0}, axis, 1, 0}, at - input.place(center));
        return around * input.owners.number(strength) + cross(axis, around) * input.owners.number(pull);
    }
};

struct NoiseForce {
    CurlWaves waves;
    Drive strength; // The waves have all of it but its parameter.

    template <Wide F, OwnersOf<F> O>
    SPARKBONE_DETAIL_INLINE Vec3<F> operator()(const Vec3<F>& at, const ForceInput<F, O>& input) const {
        const Vec3<F> swirl = waves.at(at, input.time);
        return strength.fixed() ? swirl : swirl * input.owners.number(strength);
    }
};

struct GridForce {
    std::span<const glm::vec3> vectors;
    glm::vec3 points;
    glm::vec3 center;
    glm::vec3 half_size;
    Drive strength;

    template <Wide F, OwnersOf<F> O>
    SPARKBONE_DETAIL_INLINE Vec3<F> operator()(const Vec3<F>& at, const ForceInput<F, O>& input) const {
        const Vec3<F> across = (at - center) / half_size;
        const MaskOf<F> inside = largest_abs(across) <= 1.0f;
        if (!any(inside)) return Vec3<F>{F{0.0f}};
        const Vec3<F> place = select(inside, (across + 1.0f) * ((points - 1.0f) * 0.5f), glm::vec3{0});
        const Vec3<F> low = floor(place);
        const Vec3<F> high = minimum(low + 1.0f, points - 1.0f);
        const Vec3<F> share = place - low;
        Vec3<F> sum{F{0.0f}};
        for (unsigned corner = 0; corner < 8; ++corner) {
            F index = 0.0f;
            F weight = 1.0f;
            for (glm::length_t axis = 3; axis-- > 0;) {
                const bool upper = (corner >> axis & 1U) != 0;
                index = mul_add(index, F{points[axis]}, upper ? high[axis] : low[axis]);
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

/// Applies a force half way through the step, as `AtMidStep` does, and in the instance's frame. `time` is the world's.
template <Space In, Object Force, Wide F, OwnersOf<F> O>
SPARKBONE_DETAIL_INLINE void apply_force(const Force& force, const O& owners, const glm::vec3& shifted,
                                         std::type_identity_t<F> time, BasicParticle<F>& p, const BasicTick<F>& tick) {
    const F half_step = tick.dt * 0.5f;
    const Vec3<F> middle = mul_add(tick.start_velocity, half_step, p.position);
    if constexpr (In == Space::local) {
        const F clock = std::same_as<Force, NoiseForce> ? owners.clock() - half_step : F{0.0f};
        p.velocity = mul_add(force(middle, ForceInput<F, O>{owners, clock, glm::vec3{0}}), tick.dt, p.velocity);
    } else {
        constexpr bool is_field = std::same_as<Force, NoiseForce> || std::same_as<Force, GridForce>;
        const BasicFrames<F> frame = owners.frame();
        const Vec3<F> at = is_field ? frame.point(middle) - shifted : frame.point(middle);
        const Vec3<F> acceleration = force(at, ForceInput<F, O>{owners, time - half_step, shifted});
        p.velocity = mul_add(frame.local_vector(acceleration), frame.size * tick.dt, p.velocity);
    }
}

/// A force as the scheduler runs it.
template <Object Force, Space In> struct OnPage {
    Force force;
    Owners owners;
    glm::vec3 shifted;
    ConstColumns next; // The arithmetic hides the wait for this page, which comes next.

    SPARKBONE_DETAIL_INLINE void operator()(BasicParticle<Floats>& p, const PlacedTick& tick) const {
        prefetch_columns<0, 1, 2, 3, 4, 5, owner_column>(next, tick.offset);
        apply_force<In>(force, OwnerLanes{owners, tick.offset}, shifted, tick.time, p, tick);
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
