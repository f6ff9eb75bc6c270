#pragma once

#include <sparkbone/particles/effect_fields.hpp>

// The workings of effect_fields.hpp, which includes this at its end.
namespace sparkbone {

namespace detail {

/// Why a finite field would not run as it is written, or null. Fields of one name mean the same everywhere.
template <LeafField T> const char* fault_in_field(std::string_view name, [[maybe_unused]] const T& value) {
    const auto any_of = [&](std::initializer_list<std::string_view> endings) {
        return std::any_of(endings.begin(), endings.end(), [&](std::string_view it) { return name.ends_with(it); });
    };
    if constexpr (std::same_as<T, float>) {
        const bool amount =
            name.starts_with("start.lifetime.") || name.starts_with("start.size.") ||
            any_of({"radius", "angle", "spread", "bounce", "friction", "rest_speed", "drag.strength", "wind.strength"});
        if (amount && value < 0) return " must not be negative";
    } else if constexpr (std::same_as<T, glm::vec3>) {
        if (any_of({"half_size"}) && minimum(minimum(value.x, value.y), value.z) < 0) return " must not be negative";
        if (name.starts_with("shape.") && any_of({"axis", "direction"}) && value == glm::vec3{0})
            return " must not be zero";
    } else if constexpr (std::same_as<T, std::uint32_t>) {
        if (name.starts_with("collision.") && value > EffectCollision{}.planes.capacity()) return " must be at most 4";
        if (any_of({"columns", "rows"}) && value == 0) return " must be at least 1";
    }
    return nullptr;
}

/// The same for fields that do not go together.
inline const char* fault_among_fields(const EffectDesc& effect) {
    const auto inside_out = [](const auto& shape) { return shape.inner_radius > shape.radius; };
    if (effect.start.lifetime.high == 0 && effect.start.lifetime.low > 0)
        return "start.lifetime has a low end but no high one";
    if (effect.start.size.high == 0 && effect.start.size.low > 0) return "start.size has a low end but no high one";
    if (effect.shape.kind == ShapeKind::sphere && inside_out(effect.shape.sphere))
        return "shape.sphere.inner_radius is over its radius";
    if (effect.shape.kind == ShapeKind::disc && inside_out(effect.shape.disc))
        return "shape.disc.inner_radius is over its radius";
    if (effect.vortex.axis == glm::vec3{0} && (effect.vortex.strength != 0 || effect.vortex.pull != 0))
        return "vortex.axis must not be zero";
    if (effect.sprite.facing == Facing::plane && effect.sprite.normal == glm::vec3{0})
        return "sprite.normal must not be zero";
    return nullptr;
}

} // namespace detail

template <std::same_as<void>> Result<void> validate(const EffectDesc& effect) {
    SPARKBONE_DETAIL_TRY(validate(effect.system));
    EffectDesc copy = effect;
    std::string fault;
    visit_fields(copy, [&]<detail::LeafField T>(std::string_view name, T& value) {
        const auto refuse = [&](const char* why) {
            if (fault.empty()) fault = detail::concat("effect: ", name, why);
        };
        if constexpr (std::is_enum_v<T>) {
            if (static_cast<std::size_t>(value) >= enum_names(value).size()) refuse(" is not one of its values");
        } else if constexpr (!std::is_integral_v<T>) {
            if (!name.starts_with("system.") && !detail::is_finite(value)) refuse(" is not finite");
        }
        if (const char* why = detail::fault_in_field(name, value)) refuse(why);
    });
    if (!fault.empty()) return Error{fault};
    const auto rising = [](const auto& keys) {
        return keys.count <= keys.capacity() &&
               std::is_sorted(keys.begin(), keys.end(), [](const auto& a, const auto& b) { return a.at < b.at; });
    };
    if (!rising(effect.size.curve)) return Error{"effect: size.curve needs at most 8 keys, in rising order"};
    if (!rising(effect.color.gradient)) return Error{"effect: color.gradient needs at most 8 keys, in rising order"};
    if (!rising(effect.spin.curve)) return Error{"effect: spin.curve needs at most 8 keys, in rising order"};
    if (const char* why = detail::fault_among_fields(effect)) return detail::error("effect: ", why);
    return {};
}

} // namespace sparkbone
