#pragma once

#include <sparkbone/particles/collision.hpp>
#include <sparkbone/particles/desc.hpp>
#include <sparkbone/particles/look.hpp>
#include <sparkbone/particles/motion.hpp>
#include <sparkbone/particles/render_data.hpp>
#include <sparkbone/particles/shapes.hpp>

namespace sparkbone {

/// Which shape an `Effect` emits from.
enum class ShapeKind : std::uint8_t { point, sphere, box, cone, disc, line, mesh };

/// One of the emission shapes, chosen while running. Assign a shape to it: `.shape = FromCone{...}`.
struct EffectShape {
    ShapeKind kind = ShapeKind::point; ///< Which of the others is used.
    FromPoint point{};                 ///< For `ShapeKind::point`.
    FromSphere sphere{};               ///< For `ShapeKind::sphere`.
    FromBox box{};                     ///< For `ShapeKind::box`.
    FromCone cone{};                   ///< For `ShapeKind::cone`.
    FromDisc disc{};                   ///< For `ShapeKind::disc`.
    FromLine line{};                   ///< For `ShapeKind::line`.

    EffectShape() = default;
    /// That kind of shape, at its defaults.
    EffectShape(ShapeKind chosen) : kind(chosen) {}
    /// Emits from a point.
    EffectShape(const FromPoint& shape) : point(shape) {}
    /// Emits from a ball.
    EffectShape(const FromSphere& shape) : kind(ShapeKind::sphere), sphere(shape) {}
    /// Emits from a box.
    EffectShape(const FromBox& shape) : kind(ShapeKind::box), box(shape) {}
    /// Emits in a cone.
    EffectShape(const FromCone& shape) : kind(ShapeKind::cone), cone(shape) {}
    /// Emits from a disc.
    EffectShape(const FromDisc& shape) : kind(ShapeKind::disc), disc(shape) {}
    /// Emits from a line.
    EffectShape(const FromLine& shape) : kind(ShapeKind::line), line(shape) {}
};

/// What an `Effect` collides with, in the space that its particles are in.
struct EffectCollision {
    CollisionResponse response{};       ///< The same for every solid.
    FixedList<Plane, 4> planes{};       ///< Floors and walls.
    FixedList<Sphere, 4> spheres{};     ///< Up to four, like each other kind.
    FixedList<Box, 4> boxes{};          ///< They may be turned.
    FixedList<Capsule, 4> capsules{};   ///< With round ends.
    FixedList<Cylinder, 4> cylinders{}; ///< With flat ends.
};

/// A whole effect as plain data. A module left at its defaults is off.
struct EffectDesc {
    ParticleSystemDesc system{}; ///< How many are born, and when.
    EffectShape shape{};         ///< Where they are born, and which way they head.
    StartValues start{};         ///< Their speed, lifetime, size and colour at birth.
    Gravity gravity{};           ///< A steady acceleration.
    Drag drag{};                 ///< Slows them.
    Wind wind{};                 ///< Carries them along.
    Attractor attractor{};       ///< Pulls them to a point.
    Vortex vortex{};             ///< Swirls them round an axis.
    CurlNoise noise{};           ///< Stirs them.
    EffectCollision collision{}; ///< What they hit.
    SizeOverLife size{};         ///< Over their life.
    ColorOverLife color{};       ///< Over their life.
    Spin spin{};                 ///< Turns them.
    Flipbook flipbook{};         ///< Steps through their frames.
    SpriteStyle sprite{};        ///< Not used by the simulation; kept here for your renderer.
};

static_assert(std::is_trivially_copyable_v<EffectDesc> || !std::is_trivially_copyable_v<glm::vec3>);

} // namespace sparkbone
