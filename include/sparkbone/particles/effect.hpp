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

static_assert(std::is_trivially_copyable_v<EffectDesc> || !std::is_trivially_copyable_v<glm::vec3>);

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

struct EffectUpdate {
    static constexpr bool vectorized = true;

    EffectDesc desc;
};

/// The prepared form of a module that is on.
template <Object M> auto prepared_if(bool on, const M& module) {
    return on ? std::optional{prepared(module)} : std::nullopt;
}

inline namespace SPARKBONE_DETAIL_ISA {

/// Gives a collision the velocity from before the forces, which have run in loops of their own.
struct RecallVelocity {
    Columns saved;

    SPARKBONE_DETAIL_INLINE void operator()(const BasicParticle<Floats>&, PlacedTick& tick) const {
        const float* first = saved.data + tick.offset;
        tick.start_velocity = {Floats::load(first), Floats::load(first + saved.stride),
                               Floats::load(first + 2 * saved.stride)};
    }
};

/// Runs only the modules that are on, so the others touch no memory.
template <> struct Schedule<EffectUpdate> {
    template <ParticleStorage S> static bool run(const EffectUpdate& update, Columns columns, const Pass& pass) {
        const EffectDesc& desc = update.desc;
        const auto forces = std::tuple{prepared_if(desc.attractor.strength != 0, desc.attractor),
                                       prepared_if(desc.vortex.strength != 0 || desc.vortex.pull != 0, desc.vortex),
                                       prepared_if(desc.noise.strength != 0, desc.noise),
                                       prepared_if(desc.wind.strength != 0, desc.wind)};
        const auto looks = std::tuple{prepared_if(!desc.size.curve.empty(), desc.size),
                                      prepared_if(!desc.color.gradient.empty(), desc.color),
                                      prepared_if(desc.spin.speed.low != 0 || desc.spin.speed.high != 0, desc.spin),
                                      prepared_if(desc.flipbook.frames > 0, desc.flipbook)};
        const auto each_on = [](const auto& modules, const auto& use) {
            std::apply([&](const auto&... module) { ((module ? use(*module) : void()), ...); }, modules);
        };
        const EffectCollision& solids = desc.collision;
        const std::size_t solid_count = solids.planes.size() + solids.spheres.size() + solids.boxes.size() +
                                        solids.capsules.size() + solids.cylinders.size();
        SavedColumns<3, tile_size> saved;
        return for_each_tile(columns, pass, [&](Columns part, const Pass& tile) {
            const Columns velocities{part.data + velocity_column * part.stride, part.stride};
            RecallVelocity recall{velocities};
            each_on(forces, [&](const auto& force) {
                if (solid_count > 0 && recall.saved.data == velocities.data)
                    recall.saved = saved.save(velocities, tile.count);
                run_stage<S>(force, part, tile, part);
            });
            const auto flight = fuse(recall, desc.gravity, desc.drag, Move{});
            const auto fly_into = [&]<Object Solids>(const Solids& collide) {
                return LastStage<Solids>::template run<S, motion_fields>(flight, collide, part, tile);
            };
            bool any_dead = false;
            if (solid_count == 0) any_dead = run_fused<S, motion_fields>(flight, part, tile);
            else if (solid_count == 1 && !solids.planes.empty())
                any_dead = fly_into(Collide{solids.response, solids.planes[0]});
            else
                any_dead = fly_into(Collide{solids.response, &solids.planes, &solids.spheres, &solids.boxes,
                                            &solids.capsules, &solids.cylinders});
            each_on(looks, [&](const auto& look) { run_look(look, part, tile); });
            return any_dead;
        });
    }
};

} // namespace SPARKBONE_DETAIL_ISA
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
