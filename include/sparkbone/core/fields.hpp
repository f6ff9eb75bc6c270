#pragma once

#include <sparkbone/core/detail/field_kinds.hpp>
#include <sparkbone/core/scalar.hpp>

// The tables that drive an asset's reader, writer, validation, JSON Schema and editor.
namespace sparkbone {

/// What a person needs to know about one field. Its type is its member's, and its default is that of a new struct.
struct FieldInfo {
    const char* name = ""; ///< Its key in a file.
    const char* help = ""; ///< A sentence for a tooltip.
    const char* unit = ""; ///< Such as "units/s". "RGBA" marks a colour, and "radians" an angle.
    float low = -1e9f;     ///< The least value of a number, or of each of its components.
    float high = 1e9f;     ///< The greatest. For a list or a text, the most items or bytes.
};

/// Specialised for each struct and enumeration of an asset's description. A struct's has `list(visit)`, which calls
/// `visit(FieldInfo, pointer to member)` for each field. One that is a choice in a variant also has the `name` that a
/// file gives as its "type", and its `help`. An enumeration's has the `names` of its values, in order.
template <detail::Object T> struct FieldTable {};

/// Both effects and graphs have fields of this kind.
template <> struct FieldTable<Space> {
    static constexpr const char* names[] = {"local", "world"}; ///< As files spell them.
};

/// A struct that has a `FieldTable`.
template <class T>
concept Described = requires { FieldTable<T>::list(detail::IgnoreFields{}); };

/// A `std::variant` of described structs.
template <class T>
concept FieldChoice = detail::is_variant<T>;

/// What a table's `list` is given.
template <class Visit>
concept FieldVisitor = std::is_class_v<std::remove_cvref_t<Visit>>;

/// Calls `visit(info, value)` for each field of a struct, which may be const.
template <detail::Object T, FieldVisitor Visit>
    requires Described<std::remove_const_t<T>>
void for_each_field(T& described, Visit visit) {
    FieldTable<std::remove_const_t<T>>::list(
        [&](const FieldInfo& info, auto member) { visit(info, described.*member); });
}

/// Calls `visit(choice)` with a new struct of each type that a variant can hold.
template <FieldChoice Variant, FieldVisitor Visit> void for_each_choice(Visit visit) {
    [&]<std::size_t... Index>(std::index_sequence<Index...>) {
        (visit(std::variant_alternative_t<Index, Variant>{}), ...);
    }(std::make_index_sequence<std::variant_size_v<Variant>>{});
}

} // namespace sparkbone
