#pragma once

#include <sparkbone/particles/detail/field_walker.hpp>
#include <sparkbone/particles/effect.hpp>

namespace sparkbone {

/// The names of an enumeration's values, in order, for a serialiser or a drop-down list.
template <class E>
    requires std::is_enum_v<E>
[[nodiscard]] std::span<const char* const> enum_names(E = {}) {
    if constexpr (std::same_as<E, ShapeKind>) {
        static constexpr const char* names[] = {"point", "sphere", "box", "cone", "disc", "line", "mesh"};
        return names;
    } else if constexpr (std::same_as<E, Facing>) {
        static constexpr const char* names[] = {"camera", "velocity", "plane"};
        return names;
    } else if constexpr (std::same_as<E, Space>) {
        static constexpr const char* names[] = {"local", "world"};
        return names;
    } else {
        static_assert(std::same_as<E, WhenFull>, "not an enumeration of EffectDesc");
        static constexpr const char* names[] = {"drop_new", "replace_oldest"};
        return names;
    }
}

/// Calls `visit(const char* name, auto& value)` for every field in use, with names such as "start.speed.low". A value
/// is a float, bool, unsigned integer, enumeration, vec3 or vec4. A list's count and a shape's kind come before the
/// fields that they select, so one pass can load a descriptor.
template <std::invocable<const char*, float&> Visitor> void visit_fields(EffectDesc& desc, Visitor visit) {
    detail::FieldWalker<Visitor>{visit}.members(desc);
}

/// Checks a descriptor that came from a file or a tool.
SPARKBONE_DETAIL_ON_DEMAND
Result<void> validate(const EffectDesc& effect);

} // namespace sparkbone

#include <sparkbone/particles/detail/effect_fields_impl.hpp>
