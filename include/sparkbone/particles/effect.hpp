#pragma once

#include <sparkbone/particles/collision.hpp>
#include <sparkbone/particles/look.hpp>
#include <sparkbone/particles/motion.hpp>
#include <sparkbone/particles/render_data.hpp>
#include <sparkbone/particles/shapes.hpp>
#include <sparkbone/particles/system.hpp>

namespace sparkbone {

enum class ShapeKind : std::uint8_t { point, sphere, box, cone, disc, line, mesh };

/// One of the emission shapes, chosen while running. Assign a shape to it: `.shape = FromCone{...}`.
struct EffectShape {
    ShapeKind kind = ShapeKind::point;
    FromPoint point{};
    FromSphere sphere{};
    FromBox box{};
    FromCone cone{};
    FromDisc disc{};
    FromLine line{};

    EffectShape() = default;
    EffectShape(ShapeKind chosen) : kind(chosen) {}
    EffectShape(const FromPoint& shape) : point(shape) {}
    EffectShape(const FromSphere& shape) : kind(ShapeKind::sphere), sphere(shape) {}
    EffectShape(const FromBox& shape) : kind(ShapeKind::box), box(shape) {}
    EffectShape(const FromCone& shape) : kind(ShapeKind::cone), cone(shape) {}
    EffectShape(const FromDisc& shape) : kind(ShapeKind::disc), disc(shape) {}
    EffectShape(const FromLine& shape) : kind(ShapeKind::line), line(shape) {}
};

struct EffectCollision {
    CollisionResponse response{};
    FixedList<Plane, 4> planes{};
    FixedList<Sphere, 4> spheres{};
    FixedList<Box, 4> boxes{};
    FixedList<Capsule, 4> capsules{};
    FixedList<Cylinder, 4> cylinders{};
};

/// A whole effect as plain data. A module left at its defaults is off.
struct EffectDesc {
    ParticleSystemDesc system{};
    EffectShape shape{};
    StartValues start{};
    Gravity gravity{};
    Drag drag{};
    Wind wind{};
    Attractor attractor{};
    Vortex vortex{};
    CurlNoise noise{};
    EffectCollision collision{};
    SizeOverLife size{};
    ColorOverLife color{};
    Spin spin{};
    Flipbook flipbook{};
    SpriteStyle sprite{}; ///< Not used by the simulation; kept here for your renderer.
};

static_assert(std::is_trivially_copyable_v<EffectDesc>);

namespace detail {

struct EffectInit {
    EffectShape shape;
    StartValues start;
    FromMesh mesh;

    void operator()(Particle& p, Birth& birth) const {
        switch (shape.kind) {
        case ShapeKind::sphere: shape.sphere(p, birth); break;
        case ShapeKind::box: shape.box(p, birth); break;
        case ShapeKind::cone: shape.cone(p, birth); break;
        case ShapeKind::disc: shape.disc(p, birth); break;
        case ShapeKind::line: shape.line(p, birth); break;
        case ShapeKind::mesh: mesh(p, birth); break;
        default: shape.point(p, birth);
        }
        start(p, birth);
    }
};

/// Runs only the modules that are on, each as its own stage, so the others touch no memory.
struct EffectUpdate {
    static constexpr bool staged = true;

    EffectDesc desc;

    [[nodiscard]] bool has_vortex() const { return desc.vortex.strength != 0 || desc.vortex.pull != 0; }
    [[nodiscard]] std::size_t solid_count() const {
        const EffectCollision& it = desc.collision;
        return it.planes.size() + it.spheres.size() + it.boxes.size() + it.capsules.size() + it.cylinders.size();
    }
    [[nodiscard]] bool has_only_a_plane() const { return solid_count() == 1 && !desc.collision.planes.empty(); }
    [[nodiscard]] bool reads_start_late() const {
        const bool forces =
            desc.attractor.strength != 0 || has_vortex() || desc.noise.strength != 0 || desc.wind.strength != 0;
        return has_only_a_plane() ? forces : solid_count() > 0;
    }

    template <Object Visit> void for_each_stage(const Visit& visit) const {
        const auto run = [&](bool on, const auto& module) {
            if (on) visit(module);
        };
        run(desc.attractor.strength != 0, desc.attractor);
        run(has_vortex(), desc.vortex);
        run(desc.noise.strength != 0, desc.noise);
        run(desc.wind.strength != 0, desc.wind);

        const EffectCollision& solids = desc.collision;
        if (has_only_a_plane()) {
            run(true, chain(desc.gravity, desc.drag, Move{}, Collide{solids.response, solids.planes[0]}));
        } else {
            run(true, chain(desc.gravity, desc.drag, Move{}));
            run(solid_count() > 0, Collide{solids.response, &solids.planes, &solids.spheres, &solids.boxes,
                                           &solids.capsules, &solids.cylinders});
        }

        run(!desc.size.curve.empty(), desc.size);
        run(!desc.color.gradient.empty(), desc.color);
        run(desc.spin.speed.low != 0 || desc.spin.speed.high != 0, desc.spin);
        run(desc.flipbook.frames > 0, desc.flipbook);
    }
};

} // namespace detail

/// A `ParticleSystem` over the built-in modules, driven by an `EffectDesc`. Every effect is this one type.
class Effect : public ParticleSystem<detail::EffectInit, detail::EffectUpdate> {
public:
    explicit Effect(EffectDesc effect = {}, const Allocator& allocator = {})
        : ParticleSystem(effect.system, {effect.shape, effect.start, {}}, {effect}, allocator) {}

    /// Changes any parameters. The living particles and the clocks carry on.
    void configure(const EffectDesc& effect) {
        desc() = effect.system;
        init_functor().shape = effect.shape;
        init_functor().start = effect.start;
        update_functor().desc = effect;
    }

    [[nodiscard]] EffectDesc configuration() const {
        EffectDesc effect = update_functor().desc;
        effect.system = desc();
        return effect;
    }

    [[nodiscard]] const SpriteStyle& sprite() const { return update_functor().desc.sprite; }

    /// The surface for `ShapeKind::mesh`, which is an asset and so not part of the descriptor.
    void set_mesh(const FromMesh& mesh) { init_functor().mesh = mesh; }

private:
    using ParticleSystem::init_functor;
    using ParticleSystem::update_functor;
};

} // namespace sparkbone
