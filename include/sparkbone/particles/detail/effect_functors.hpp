#pragma once

#include <sparkbone/particles/detail/integration.hpp>
#include <sparkbone/particles/effect_desc.hpp>

// The Init and the Update of every Effect.
namespace sparkbone::detail {

struct EffectInit {
    static constexpr bool vectorized = true;

    EffectShape shape;
    StartValues start;
    FromMesh mesh;

    template <Real F> SPARKBONE_DETAIL_INLINE void operator()(BasicParticle<F>& p, BasicBirth<F>& birth) const {
        place(p, birth);
        start(p, birth);
    }

    template <Real F> SPARKBONE_DETAIL_INLINE void place(BasicParticle<F>& p, BasicBirth<F>& birth) const {
        switch (shape.kind) {
        case ShapeKind::sphere: shape.sphere(p, birth); break;
        case ShapeKind::box: shape.box(p, birth); break;
        case ShapeKind::cone: shape.cone(p, birth); break;
        case ShapeKind::disc: shape.disc(p, birth); break;
        case ShapeKind::line: shape.line(p, birth); break;
        case ShapeKind::mesh: mesh(p, birth); break;
        default: shape.point(p, birth);
        }
    }
};

/// The prepared form of a module, while it is on.
template <Object M>
using Switched = std::optional<decltype(prepared(ForceParts<M>::acceleration(std::declval<const M&>())))>;

template <Object M> Switched<M> prepared_if(bool on, const M& module) {
    static_assert(!std::same_as<Switched<M>, std::optional<ByReference<M>>>, "it must outlive its descriptor");
    return on ? Switched<M>{prepared(ForceParts<M>::acceleration(module))} : std::nullopt;
}

/// An effect's modules, prepared when it is configured so that no step has to.
struct EffectUpdate : PlansItself {
    static constexpr bool vectorized = true;

    template <Collider... Shapes> using SweepLists = SweepAmong<const FixedList<Shapes, 4>*...>;
    using Sweeper = SweepLists<Plane, Sphere, Box, Capsule, Cylinder>;

    explicit EffectUpdate(const EffectDesc& effect)
        : attractor(prepared_if(effect.attractor.strength != 0, effect.attractor)),
          vortex(prepared_if(effect.vortex.strength != 0 || effect.vortex.pull != 0, effect.vortex)),
          noise(prepared_if(effect.noise.strength != 0, effect.noise)),
          size(prepared_if(!effect.size.curve.empty(), effect.size)),
          color(prepared_if(!effect.color.gradient.empty(), effect.color)),
          spin(prepared_if(effect.spin.speed.low != 0 || effect.spin.speed.high != 0, effect.spin)),
          flipbook(prepared_if(effect.flipbook.frames > 0, effect.flipbook)), desc(effect) {
        std::apply([&](auto... lists) { (add_to_outline(lists, outline), ...); }, sweeper().shapes);
    }

    void shift_origin(const glm::vec3& offset) {
        for (glm::vec3* point : {&desc.attractor.position, &desc.vortex.center, &desc.noise.origin}) *point += offset;
        for (Plane& plane : desc.collision.planes) plane.point += offset;
        for (Sphere& sphere : desc.collision.spheres) sphere.center += offset;
        for (Box& box : desc.collision.boxes) box.center += offset;
        for (Capsule& it : desc.collision.capsules) it = {it.a + offset, it.b + offset, it.radius};
        for (Cylinder& it : desc.collision.cylinders) it = {it.a + offset, it.b + offset, it.radius};
        *this = EffectUpdate{desc};
    }

    [[nodiscard]] auto plan() const {
        const Gravity steady{desc.gravity.acceleration + ForceParts<Wind>::acceleration(desc.wind).acceleration};
        return tiled_plan<motion_fields>(std::tuple{&attractor, &vortex, &noise},
                                         fuse(steady, Integrate<true>{desc.drag.strength + desc.wind.strength}),
                                         DeferredCollision<Sweeper>{desc.collision.response, outline, sweeper()},
                                         std::tuple{&size, &color, &spin, &flipbook});
    }
    [[nodiscard]] Sweeper sweeper() const {
        const EffectCollision& all = desc.collision;
        return {{&all.planes, &all.spheres, &all.boxes, &all.capsules, &all.cylinders}};
    }

    SolidsOutline outline;
    Switched<Attractor> attractor;
    Switched<Vortex> vortex;
    Switched<CurlNoise> noise;
    Switched<SizeOverLife> size;
    Switched<ColorOverLife> color;
    Switched<Spin> spin;
    Switched<Flipbook> flipbook;
    EffectDesc desc;
};

} // namespace sparkbone::detail
