#pragma once

#include <sparkbone/particles/curve.hpp>

#include <string>
#include <variant>

namespace sparkbone {

/// A number, range, vector or colour.
template <class T>
concept Drivable =
    std::same_as<T, float> || std::same_as<T, Range> || std::same_as<T, glm::vec3> || std::same_as<T, glm::vec4>;

/// A field that each instance can change: its value times one of the effect's parameters, if it names one. A number
/// can drive any field, a vector only a vector, and a colour only a colour.
template <Drivable T> struct Driven {
    T value{0.0f};           ///< All of the field, unless it names a parameter.
    std::string parameter{}; ///< Multiplies the value, component by component.

    Driven() = default;
    /// A fixed value, from its numbers.
    template <class... Numbers>
        requires(sizeof...(Numbers) > 0 && (std::is_arithmetic_v<Numbers> && ...))
    Driven(Numbers... numbers) : value{static_cast<float>(numbers)...} {}
    /// A value, times the parameter of that name.
    Driven(const T& times, std::string name = {}) : value(times), parameter(std::move(name)) {}
};

namespace fx {

/// A number that is set for each instance.
struct Number {
    std::string name{}; ///< What fields and `EffectWorld::set` call it.
    float value = 1;    ///< Until it is set.
    float low = 0;      ///< One end of a tool's slider. A game may set any value.
    float high = 2;     ///< The other end.
};

/// A vector that is set for each instance.
struct Vector {
    std::string name{}; ///< What fields and `EffectWorld::set` call it.
    glm::vec3 value{0}; ///< Until it is set.
};

/// A colour that is set for each instance.
struct Color {
    std::string name{}; ///< What fields and `EffectWorld::set` call it.
    glm::vec4 value{1}; ///< RGBA, until it is set.
};

/// One of an effect's named inputs.
using Parameter = std::variant<Number, Vector, Color>;

} // namespace fx

} // namespace sparkbone
