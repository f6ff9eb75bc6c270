#pragma once

#include <sparkbone/effects/detail/desc_fields.hpp>
#include <sparkbone/effects/detail/emitter_fields.hpp>
#include <sparkbone/effects/detail/module_fields.hpp>
#include <sparkbone/effects/detail/renderer_fields.hpp>
#include <sparkbone/effects/library.hpp>

// A `FieldTable` for every part of an `EffectAssetDesc`. A field is a bool, a 32-bit integer, a float, an enumeration,
// a string, a vec3, vec4 or quat, a Range, Curve or Gradient, a Driven value, a described struct, a variant of those,
// or a vector or FixedList of structs, variants or vec3s. Only `fx::Custom` has no table: its fields are its module's.
namespace sparkbone {

/// A field of your own module in the form of a built-in one's. It refers to that field's texts.
[[nodiscard]] inline FieldInfo info_of(const ModuleField& field) {
    return {field.name.c_str(), field.help.c_str(), field.unit.c_str(), field.low, field.high};
}

} // namespace sparkbone
