#pragma once

#include <sparkbone/core/fields.hpp>
#include <sparkbone/core/fixed_list.hpp>
#include <sparkbone/core/quaternion.hpp>

#include <limits>
#include <string_view>

// What the reader, the writer and the schema of a field agree on.
namespace sparkbone::detail {

template <class E>
concept NamedEnum = std::is_enum_v<E> && requires { FieldTable<E>::names; };

template <class T>
concept WholeField = std::same_as<T, std::int32_t> || std::same_as<T, std::uint32_t>;

inline constexpr std::string_view endless_word = "endless";
inline constexpr std::string_view type_key = "type";

inline bool may_be_endless(const FieldInfo& info) { return info.high >= endless; }
inline bool is_color(const FieldInfo& info) { return std::string_view{info.unit} == "RGBA"; }

/// A limit from a table, as a value that a field of this type can hold.
template <WholeField T> std::int64_t whole_limit(float limit) {
    constexpr auto least = static_cast<double>((std::numeric_limits<T>::min)());
    constexpr auto most = static_cast<double>((std::numeric_limits<T>::max)());
    return static_cast<std::int64_t>(minimum(maximum(static_cast<double>(limit), least), most));
}

/// The most items of a list, or bytes of a text.
inline std::size_t most_items(const FieldInfo& info) {
    return static_cast<std::size_t>(whole_limit<std::uint32_t>(info.high));
}

} // namespace sparkbone::detail
