#pragma once

#include <sparkbone/core/math.hpp>

#include <string>
#include <variant>

/// The parts of an animation graph.
namespace sparkbone::anim {

/// A number that the game sets.
struct Number {
    std::string name{};  ///< What inputs, conditions and the game call it.
    float value = 0;     ///< Until it is set.
    float smoothing = 0; ///< Seconds in which what nodes see goes half way to what was set. Conditions do not wait.
};

/// True or false. To inputs and conditions it is 1 or 0.
struct Flag {
    std::string name{}; ///< What inputs, conditions and the game call it.
    bool value = false; ///< Until it is set.
};

/// Something that has just happened, such as the press of a button. A transition that tests it uses it up.
struct Trigger {
    std::string name{}; ///< What conditions and the game call it.
    float lasts = 0.2f; ///< Seconds for which it waits to be used.
};

/// A place or a direction. To a condition it is its length.
struct Vector {
    std::string name{};  ///< What nodes, conditions and the game call it.
    glm::vec3 value{0};  ///< Until it is set.
    float smoothing = 0; ///< As for a number.
};

/// One of a graph's named inputs.
using Parameter = std::variant<Number, Flag, Trigger, Vector>;

/// A number that a node reads: a value, times a parameter or a curve of the playing clips if it names one.
struct Input {
    float value = 0;         ///< All of it, unless it names a parameter.
    std::string parameter{}; ///< A number or a flag, or else a curve.

    Input() = default;
    /// A fixed value.
    template <class T>
        requires std::is_arithmetic_v<T>
    Input(T fixed) : value(static_cast<float>(fixed)) {}
    /// A parameter or curve, times a value.
    Input(const char* name, float times = 1) : value(times), parameter(name) {}
};

/// The kinds of value that a game sets.
template <class T>
concept ParameterValue =
    std::same_as<T, float> || std::same_as<T, bool> || std::same_as<T, Trigger> || std::same_as<T, glm::vec3>;

/// Names a parameter of one kind, in the graph that gave it and in any other with a parameter of that name and kind.
template <ParameterValue T> struct Handle {
    std::uint32_t index = 0; ///< Where to look first.
    std::uint32_t key = 0;   ///< A hash of its name and kind.
};

} // namespace sparkbone::anim
