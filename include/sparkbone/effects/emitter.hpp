#pragma once

#include <sparkbone/effects/driven.hpp>
#include <sparkbone/particles/desc.hpp>
#include <sparkbone/particles/shapes.hpp>

namespace sparkbone::fx {

/// From a mesh that was added to an `EffectLibrary`.
struct FromSurface {
    std::string name{}; ///< As it was added.
};

/// Where particles are born, and which way they head.
using Shape = std::variant<FromPoint, FromSphere, FromBox, FromCone, FromDisc, FromLine, FromSurface>;

/// How a newborn is turned.
enum class Orientation : std::uint8_t {
    emitter,  ///< Its Z axis lies along `Start::normal`, in the emitter's frame.
    random,   ///< Any way, evenly.
    velocity, ///< Its Y axis points along its motion.
};

/// A particle's values at birth.
struct Start {
    Driven<Range> speed = 1;                        ///< Units a second, the way that the shape sends it.
    Driven<glm::vec3> velocity{};                   ///< Then added.
    Driven<Range> lifetime = 1;                     ///< Seconds, or `endless`.
    Driven<Range> size = 1;                         ///< Its full width.
    Range aspect = 1;                               ///< Its height as a share of its width.
    Range rotation{};                               ///< Radians about its Z axis, or on the screen.
    Range frame{};                                  ///< Of the flipbook.
    Driven<glm::vec4> color = 1;                    ///< RGBA, not premultiplied.
    Gradient palette{};                             ///< A colour from anywhere along this multiplies it.
    Driven<glm::vec4> custom{};                     ///< Four floats for your shader.
    Orientation orientation = Orientation::emitter; ///< For flat sprites and meshes.
    glm::vec3 normal{0, 0, 1};                      ///< With `Orientation::emitter`; of any length.
};

/// What happens to another layer's particle to give births.
enum class Moment : std::uint8_t {
    birth,     ///< It is born.
    death,     ///< Its life runs out, or a collision kills it.
    collision, ///< It hits something; at most once in a step.
    flight,    ///< All through its life, `count` times a second.
};

/// Makes a layer emit where things happen to another layer's particles, in place of its own rates and bursts.
struct Source {
    std::string layer{};         ///< The other layer's name; empty for none.
    Moment on = Moment::death;   ///< When.
    float count = 1;             ///< Births each time. A fraction is the chance of one more.
    glm::vec3 axis{0};           ///< The direction in the emitter that is turned onto the surface's normal, if any.
    float inherit_velocity = 0;  ///< The share of the other particle's velocity that is added.
    bool inherit_color = false;  ///< Multiplies by its colour at birth.
    bool inherit_size = false;   ///< Multiplies by its size.
    bool inherit_turn = false;   ///< Turns the emitter as that particle is turned, where `axis` does not.
    bool inherit_custom = false; ///< Adds its four floats.
};

/// When and where a layer's particles are born.
struct Emitter {
    Driven<float> rate = 0;               ///< Births per second.
    Driven<float> rate_over_distance = 0; ///< Births per unit that the instance moves.
    FixedList<TimedBurst, 8> bursts{};    ///< Counted from the layer's delay.
    Driven<float> amount = 1;             ///< Multiplies every rate and count. A burst is rounded up.
    float duration = endless;             ///< Seconds in one cycle of emission.
    bool loop = false;                    ///< Whether a new cycle follows.
    Source source{};                      ///< Another layer to spawn from.
    Shape shape{};                        ///< Round `position`.
    Driven<glm::vec3> position{};         ///< In the instance's frame, or from the source's particle.
    Driven<glm::vec3> scale = 1;          ///< Stretches the shape, but not the speeds.
    float inherit_velocity = 0;           ///< The share of the instance's velocity that a newborn gets, in world space.
    std::uint32_t seed = 0; ///< Layers with the same seed draw the same numbers; 0 takes it from the name.
    Start start{};          ///< The newborns' values.
};

} // namespace sparkbone::fx
