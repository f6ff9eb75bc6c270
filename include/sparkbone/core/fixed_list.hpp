#pragma once

#include <sparkbone/core/detail/access.hpp>
#include <sparkbone/core/scalar.hpp>

#include <initializer_list>

namespace sparkbone {

/// Up to `Capacity` values stored in place, so that a descriptor holding one stays plain data.
template <detail::PlainData T, std::size_t Capacity> struct FixedList {
    T items[Capacity]{};     ///< Only the first `count` are in use.
    std::uint32_t count = 0; ///< How many values it holds.

    constexpr FixedList() = default;
    /// From at most `Capacity` values.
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
    /// The most values that it can hold.
    [[nodiscard]] static constexpr std::size_t capacity() { return Capacity; }
    /// `count`, but never more than the capacity.
    [[nodiscard]] constexpr std::size_t size() const { return minimum<std::size_t>(count, Capacity); }
    /// Whether it holds no values.
    [[nodiscard]] constexpr bool empty() const { return count == 0; }
    /// Its first value.
    [[nodiscard]] constexpr T* begin() { return items; }
    /// Just past its last value.
    [[nodiscard]] constexpr T* end() { return items + size(); }
    /// The same, read-only.
    [[nodiscard]] constexpr const T* begin() const { return items; }
    /// The same, read-only.
    [[nodiscard]] constexpr const T* end() const { return items + size(); }
    /// The index is not checked.
    constexpr T& operator[](std::size_t index) { return items[index]; }
    /// The same, read-only.
    constexpr const T& operator[](std::size_t index) const { return items[index]; }

private:
    friend detail::Access;
    template <detail::AnyArchive A> void visit_state(A& archive) {
        auto used = static_cast<std::uint32_t>(size());
        used = archive.between(used, 0, Capacity, "the length of a list");
        if (archive.restoring()) count = used;
        for (std::size_t i = 0; i < used; ++i) archive(items[i]);
    }
};

} // namespace sparkbone
