#pragma once

#include <sparkbone/core/scalar.hpp>

#include <span>

// Arrays that are known only by their address.
namespace sparkbone::detail {

template <class T> inline constexpr bool is_span = false;
template <class T, std::size_t Size> inline constexpr bool is_span<std::span<T, Size>> = true;

/// What would convert to a `std::span<T>`, which is slow to ask. A temporary that owns its values may only be read.
template <class Range, class T>
concept ArrayOf = requires(Range& range) {
    std::size(range);
    requires std::same_as<const std::remove_pointer_t<decltype(std::data(range))>, const T>;
    static_cast<T*>(std::data(range));
} && (std::is_const_v<T> || std::is_lvalue_reference_v<Range> || is_span<std::remove_const_t<Range>>);

template <class Table> using EntryOf = std::remove_cvref_t<decltype(*std::data(std::declval<const Table&>()))>;

inline const float* floats_at(const void* address) { return static_cast<const float*>(address); }

inline glm::vec3 read_vec3(const void* address) {
    const float* v = floats_at(address);
    return {v[0], v[1], v[2]};
}

inline void write_vec3(void* address, const glm::vec3& value) { std::memcpy(address, &value, 3 * sizeof(float)); }

} // namespace sparkbone::detail
