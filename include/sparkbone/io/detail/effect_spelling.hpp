#pragma once

#include <sparkbone/effects/fields.hpp>

// What the reader, the writer and the schema of an effect agree on.
namespace sparkbone::detail {

inline constexpr std::string_view parameter_key = "parameter";
inline constexpr std::string_view times_key = "times";

/// As `info_of`, but four numbers are always a colour, as they are to the module.
inline FieldInfo file_info_of(const ModuleField& field) {
    FieldInfo info = info_of(field);
    if (std::holds_alternative<Driven<glm::vec4>>(field.value)) info.unit = "RGBA";
    return info;
}

} // namespace sparkbone::detail
