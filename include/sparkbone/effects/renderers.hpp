#pragma once

#include <sparkbone/effects/driven.hpp>

namespace sparkbone::fx {

/// Which way a sprite faces.
enum class Facing : std::uint8_t {
    camera,   ///< Square to the screen.
    velocity, ///< Toward the camera, with the texture's top pointing along the motion.
    flat,     ///< Across the particle's own Z axis, which follows the emitter or the surface that was hit.
    upright,  ///< Turned toward the camera about the particle's own Y axis, as for a flame.
};

/// A textured quad for each particle.
struct Sprites {
    Facing facing = Facing::camera; ///< Toward the camera by default.
    float stretch = 0;              ///< With `Facing::velocity`: the seconds of motion added to its height.
    float lift = 0;                 ///< Moves it toward the texture's top by this share of its height.
};

/// A mesh for each particle, scaled by its size, and along Y by its aspect too.
struct Meshes {
    std::string mesh{}; ///< A name that your renderer knows.
    float radius = 1;   ///< How far the mesh reaches from its origin, for culling.
};

/// A streak behind each particle, which fades where it is when the particle dies.
struct Trails {
    float lifetime = 0.5f;       ///< Seconds that each point lasts.
    std::uint32_t points = 16;   ///< Spread over that time.
    Curve width{{0, 1}, {1, 0}}; ///< Times the particle's size, from the head to the tail.
    Gradient color{};            ///< Times its colour, likewise.
    Space space = Space::world;  ///< In a local layer, local trails move with the instance.
};

/// One strip through an instance's particles, from the newest to the oldest, with their sizes and colours.
struct Ribbon {
    Curve width{};    ///< Times each particle's size, from the newest to the oldest.
    Gradient color{}; ///< Times its colour, likewise.
};

/// What an end of a beam counts from.
enum class Anchor : std::uint8_t {
    instance, ///< It is in the instance's frame.
    world,    ///< It is a place in the world.
    particle, ///< It counts from the particle, along the instance's axes.
};

/// One end of a beam.
struct BeamEnd {
    Driven<glm::vec3> position{};     ///< Drive it with a parameter to follow something.
    Anchor anchor = Anchor::instance; ///< What it counts from.
};

/// A strip between two points for each particle, with that particle's size and colour.
struct Beams {
    BeamEnd from{};              ///< Where the texture starts.
    BeamEnd to{{0, 0, 1}};       ///< Where it ends.
    std::uint32_t segments = 16; ///< Straight pieces.
    Driven<float> jitter = 0;    ///< The farthest that it strays from the straight line. Its ends stay.
    float jitter_rate = 15;      ///< New shapes a second; at 0 each particle keeps one.
    Curve width{};               ///< Times the particle's size, from end to end.
    Gradient color{};            ///< Times its colour, likewise.
};

/// A point light for each particle, as bright as its colour times its alpha.
struct Lights {
    float range = 1; ///< How far it reaches, times the particle's size.
};

/// Draws nothing, for a layer that only spawns others.
struct Hidden {};

/// How a layer is drawn.
using Renderer = std::variant<Sprites, Meshes, Trails, Ribbon, Beams, Lights, Hidden>;

/// How a layer is laid over what is behind it.
enum class Blend : std::uint8_t {
    alpha,    ///< It covers, and is sorted by depth.
    additive, ///< It only adds light.
    opaque,   ///< It is drawn first and writes depth. What has under half of full alpha is cut out.
};

/// What a layer is drawn with.
struct Material {
    std::string texture{};       ///< A name that your renderer knows; empty is plain white.
    Blend blend = Blend::alpha;  ///< How it meets what is behind.
    Driven<glm::vec4> color = 1; ///< Multiplies the particles', also those that are alive already.
    Driven<float> intensity = 1; ///< Multiplies red, green and blue. Above 1 is for a renderer with HDR.
    std::uint32_t columns = 1;   ///< The flipbook's grid, read in rows from the texture's first.
    std::uint32_t rows = 1;      ///< Of the same grid.
    bool blend_frames = false;   ///< Fades from each of its frames to the next.
    float soft = 0;              ///< A sprite fades over this distance in front of the scene, and so has no hard edge.
    std::int32_t order = 0;      ///< A lower order is drawn first, whatever the depth.
    float depth_bias = 0;        ///< Sorts it as if it were this much nearer.
};

} // namespace sparkbone::fx
