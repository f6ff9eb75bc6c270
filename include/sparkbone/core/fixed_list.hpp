#pragma once

#include <sparkbone/core/scalar.hpp>

#include <initializer_list>

namespace sparkbone {

/// Up to `Capacity` values stored in place, so that a descriptor holding one stays plain data.
template <detail::PlainData T, std::size_t Capacity> struct FixedList {
    T items[Capacity]{};
    std::uint32_t count = 0;

    constexpr FixedList() = default;
    constexpr FixedList(std::initializer_list<T> values) {
        SPARKBONE_ASSERT(values.size() <= Capacity, "FixedList: more values than its capacity");
        for (const T& value : values) push_back(value);
    }

    /// Returns false, and changes nothing, when the list is full.
    constexpr bool push_back(const T& value) {
        if (count >= Capacity) return false;
        items[count++] = value;
        return true;
    }
    [[nodiscard]] static constexpr std::size_t capacity() { return Capacity; }
    [[nodiscard]] constexpr std::size_t size() const { return minimum<std::size_t>(count, Capacity); }
    [[nodiscard]] constexpr bool empty() const { return count == 0; }
    [[nodiscard]] constexpr T* begin() { return items; }
    [[nodiscard]] constexpr T* end() { return items + size(); }
    [[nodiscard]] constexpr const T* begin() const { return items; }
    [[nodiscard]] constexpr const T* end() const { return items + size(); }
    constexpr T& operator[](std::size_t index) { return items[index]; }
    constexpr const T& operator[](std::size_t index) const { return items[index]; }
};

} // namespace sparkbone
