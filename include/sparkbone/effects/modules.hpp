#pragma once

#include <sparkbone/effects/driven.hpp>
#include <sparkbone/particles/colliders.hpp>
#include <sparkbone/particles/look.hpp>

#include <vector>

/// The parts of a layer. Places and directions are in the instance's frame. A force with a `space` of `world` has the
/// world's places and directions instead, but its strength still grows with the instance's scale.
namespace sparkbone::fx {

/// A steady acceleration.
struct Gravity {
    Driven<glm::vec3> acceleration{}; ///< Units per second squared.
    Space space = Space::local;       ///< Whose axes those are.
};

/// Speed falls as `exp(-strength * seconds)`.
struct Drag {
    Driven<float> strength = 1; ///< Per second.
};

/// Drag in moving air.
struct Wind {
    Driven<glm::vec3> velocity{}; ///< Of the air, in units a second.
    Driven<float> strength = 1;   ///< Per second.
    Space space = Space::local;   ///< Whose axes the velocity is in.
};

/// Accelerates toward a point by `strength / (1 + (distance / radius)^2)`.
struct Attractor {
    Driven<glm::vec3> position{}; ///< What they are pulled toward.
    Driven<float> strength = 1;   ///< The acceleration at that point. A negative one repels.
    float radius = 1;             ///< The distance at which it has halved.
    Space space = Space::local;   ///< Whose point and distance those are.
};

/// Accelerates counter-clockwise round an axis, and toward it.
struct Vortex {
    Driven<glm::vec3> center{}; ///< Any point on the axis.
    glm::vec3 axis{0, 0, 1};    ///< Of any length.
    Driven<float> strength = 1; ///< Round the axis, in units per second squared.
    Driven<float> pull = 0;     ///< Toward it.
    Space space = Space::local; ///< Whose axis it is.
};

/// Turbulence that swirls without bunching, as `CurlNoise`.
struct Noise {
    Driven<float> strength = 1; ///< The root-mean-square acceleration.
    float frequency = 1;        ///< Large swirls per unit of distance.
    float speed = 1;            ///< How fast the field changes.
    std::uint32_t seed = 0;     ///< Chooses the field.
    Space space = Space::local; ///< Each instance has its own field, or all share the world's.
};

/// Accelerations on a grid over a box, blended between its points. There is none outside the box.
struct VectorField {
    std::uint32_t columns = 1;                    ///< Points along x, from face to face.
    std::uint32_t rows = 1;                       ///< Along y.
    std::uint32_t slices = 1;                     ///< Along z.
    std::vector<glm::vec3> vectors{glm::vec3{0}}; ///< One for each point, with x counting fastest and z slowest.
    glm::vec3 center{0};                          ///< Of the box.
    glm::vec3 half_size{1};                       ///< From the centre to each face.
    Driven<float> strength = 1;                   ///< Multiplies the vectors.
    Space space = Space::local;                   ///< Whose box and axes those are.
};

/// Keeps particles from going faster than a speed.
struct SpeedLimit {
    Driven<float> speed = 1; ///< Units a second.
};

/// Keeps particles in a plane, as for a 2D game. A newborn's velocity is turned into it and keeps its speed.
struct KeepInPlane {
    glm::vec3 normal{0, 0, 1};  ///< Of any length.
    glm::vec3 point{0};         ///< Any point of the plane.
    Space space = Space::local; ///< Whose plane it is.
};

/// Something to collide with.
using Solid = std::variant<Plane, Sphere, Box, Capsule, Cylinder>;

/// Bounces particles off solids and off the game's world. Give one module all of them, so that the nearest is hit
/// first.
struct Collide {
    std::vector<Solid> solids{};       ///< They move, turn and grow with the instance.
    std::vector<Solid> world_solids{}; ///< They stay where they are in the world.
    bool query = false;                ///< Also asks the game, through `EffectWorld::set_query`.
    float bounce = 0.5f;               ///< The share of its speed into the surface that a particle leaves with.
    float friction = 0;                ///< Coulomb's coefficient.
    bool kill = false;                 ///< Ends its life where it hits.
    float radius = 0;                  ///< As a share of its size. The game's query is asked about its centre only.
    float rest_speed = 0.1f;           ///< A slower rebound becomes rest, and so slow a touch spawns nothing.
    bool align = false;                ///< Turns its Z axis onto the normal of what it hits.
};

using sparkbone::ColorOverLife;
using sparkbone::Flipbook;
using sparkbone::SizeOverLife;
using sparkbone::Spin;

/// Multiplies the size by a curve of the speed.
struct SizeBySpeed {
    Range speed{0, 1}; ///< The speeds at the start and at the end of the curve.
    Curve curve{};     ///< From slow to fast.
};

/// Multiplies the colour by a gradient of the speed.
struct ColorBySpeed {
    Range speed{0, 1};   ///< The speeds at the start and at the end of the gradient.
    Gradient gradient{}; ///< From slow to fast.
};

/// Sets the height as a share of the width.
struct AspectOverLife {
    Curve curve{}; ///< From birth to death.
};

/// Sets the four floats for the shader.
struct CustomOverLife {
    Gradient values{}; ///< From birth to death.
};

/// Turns each particle about an axis of its own while it moves. It slows with the particle, and stays as it came to
/// rest.
struct Tumble {
    Range speed{3, 8};       ///< Radians a second.
    float slow_below = 0.5f; ///< Under this many units a second, it turns less. At 0 it never stops.
    glm::vec3 settle{0};     ///< If set, the nearest face turns this way as it slows, as when it falls flat.
};

/// Points each particle's Y axis along its motion. One that stops keeps its heading.
struct FaceVelocity {
    float least_speed = 0.05f; ///< Under this many units a second, it is not turned.
};

/// The value of a field of your own module.
using ModuleValue = std::variant<Driven<float>, Driven<glm::vec3>, Driven<glm::vec4>>;

/// One field of your own module that differs from its default.
struct Setting {
    std::string name{};  ///< As it was registered.
    ModuleValue value{}; ///< Of the kind that was registered.
};

/// A module of your own, from an `EffectLibrary`.
struct Custom {
    std::string type{};              ///< The name that it was registered under.
    std::vector<Setting> settings{}; ///< The fields that differ from their defaults.
};

/// Any module. Forces run first, then the move with its limits, then collisions, and then the rest.
using Module = std::variant<Gravity, Drag, Wind, Attractor, Vortex, Noise, VectorField, SpeedLimit, KeepInPlane,
                            Collide, SizeOverLife, ColorOverLife, SizeBySpeed, ColorBySpeed, AspectOverLife,
                            CustomOverLife, Spin, Flipbook, Tumble, FaceVelocity, Custom>;

} // namespace sparkbone::fx
