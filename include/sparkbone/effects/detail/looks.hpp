#pragma once

#include <sparkbone/effects/detail/custom_kernel.hpp>
#include <sparkbone/effects/modules.hpp>

// The prepared forms of the modules that run after the move.
namespace sparkbone::detail {

/// Multiplies the size or the colour. If nothing has set that in this step, it starts from the one at birth.
template <RampKey Key> struct ShowBySpeed {
    Ramps<Key> ramps;
    Range speed;
    bool first;

    template <Wide F> SPARKBONE_DETAIL_INLINE void operator()(BasicParticle<F>& p, const BasicTick<F>&, F) const {
        const auto factor = ramps((length(p.velocity) - speed.low) * (1 / maximum(speed.high - speed.low, 1e-9f)));
        if constexpr (std::same_as<Key, CurveKey>) p.size = (first ? p.start_size : p.size) * factor;
        else p.color = (first ? p.start_color : p.color) * factor;
    }
};

using LayerLook = std::variant<LookOverLife<Field::size, ShowSize>, LookOverLife<Field::color, ShowColor>,
                               LookOverLife<Field::rotation, ShowSpin>, LookOverLife<Field::frame, ShowFrame>,
                               LookOverLife<Field::size, ShowBySpeed<CurveKey>>,
                               LookOverLife<Field::color, ShowBySpeed<GradientKey>>>;

/// A layer's looks, as one of a `TiledPlan`'s stages.
struct LookList {
    std::span<const LayerLook> looks;

    template <Object Use> void each(Use use) const {
        for (const LayerLook& look : looks) std::visit(use, look);
    }
};

struct ShapeAspect {
    Ramps<CurveKey> ramps;

    template <Wide F>
    SPARKBONE_DETAIL_INLINE void operator()(BasicEffectParticle<F>& p, std::type_identity_t<F>) const {
        p.aspect = ramps.at_life(p.life);
    }
};

struct ShapeCustom {
    Ramps<GradientKey> ramps;

    template <Wide F>
    SPARKBONE_DETAIL_INLINE void operator()(BasicEffectParticle<F>& p, std::type_identity_t<F>) const {
        p.custom = ramps.at_life(p.life);
    }
};

struct ShapeTumble {
    fx::Tumble tumble; // With `settle` of length 1, or zero.

    template <Wide F> SPARKBONE_DETAIL_INLINE void operator()(BasicEffectParticle<F>& p, F dt) const {
        BasicRandom<F> own{0x7b1eU, p.id};
        const Vec3<F> axis = own.direction();
        const F moving = tumble.slow_below > 0 ? minimum(length(p.velocity) * (1 / tumble.slow_below), 1.0f) : F{1.0f};
        const F half = tumble.speed.pick(own) * moving * dt * 0.5f;
        Vec4<F> turned = after(with_w(axis * sin(half), cos(half)), p.orientation);
        if (tumble.settle != glm::vec3{0}) turned = settled(turned, 1.0f - exp((moving - 1.0f) * dt * 12.0f));
        p.orientation =
            select(moving > 0.0f || MaskOf<F>{tumble.settle != glm::vec3{0}}, normalize(turned), p.orientation);
    }

private:
    /// Tips the nearest face a share of the way toward `settle`, which leaves the heading as it is.
    template <Wide F> [[nodiscard]] SPARKBONE_DETAIL_INLINE Vec4<F> settled(const Vec4<F>& orientation, F share) const {
        const Vec3<F> up = rotate(reversed(orientation), Vec3<F>{tumble.settle});
        const Vec3<F> size = abs(up);
        const MaskOf<F> on_x = size.x >= maximum(size.y, size.z);
        const MaskOf<F> on_y = !on_x && size.y >= size.z;
        const Vec3<F> face{select(on_x, sign(up.x), 0.0f), select(on_y, sign(up.y), 0.0f),
                           select(on_x || on_y, 0.0f, sign(up.z))};
        const Vec4<F> tip = turn_between(face, up, face);
        return after(orientation, with_w(xyz(tip) * share, mix(F{1.0f}, tip.w, share)));
    }
};

struct ShapeHeading {
    float least_speed;

    template <Wide F>
    SPARKBONE_DETAIL_INLINE void operator()(BasicEffectParticle<F>& p, std::type_identity_t<F>) const {
        const MaskOf<F> moving = dot(p.velocity, p.velocity) > maximum(least_speed * least_speed, 1e-24f);
        p.orientation = select(moving, pointed(p.orientation, {0, 1, 0}, normalize(p.velocity)), p.orientation);
    }
};

using LayerShaping = std::variant<ShapeAspect, ShapeCustom, ShapeTumble, ShapeHeading>;

/// A user's module in one layer.
struct CustomStage {
    CustomKernel kernel;
    std::vector<Drive> fields;
    std::uint32_t seed;

    void run(const PageWork& work) const { kernel.run(kernel.functor->get(), work, fields, seed); }
};

} // namespace sparkbone::detail
