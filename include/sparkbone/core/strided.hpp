#pragma once

#include <sparkbone/core/detail/raw_arrays.hpp>

namespace sparkbone {

/// A view of values a fixed number of bytes apart, such as one attribute of an interleaved vertex buffer.
/// A 3-vector is read and written as 12 bytes, whatever padding GLM is configured to give it.
template <detail::PlainData T> class Strided {
    using Byte = std::conditional_t<std::is_const_v<T>, const std::byte, std::byte>;
    using Void = std::conditional_t<std::is_const_v<T>, const void, void>;

public:
    Strided() = default;
    /// `count` values, the first at `first`.
    Strided(Void* first, std::size_t count, std::size_t stride_bytes)
        : first_(static_cast<Byte*>(first)), count_(count), stride_(stride_bytes) {}

    /// Read-only, from a view that can write.
    template <class Writable>
        requires std::same_as<const Writable, T> && (!std::is_const_v<Writable>)
    Strided(const Strided<Writable>& other) : Strided(other.address(0), other.size(), other.stride()) {}

    /// A whole vector, array or span.
    template <detail::ArrayOf<T> Range>
    Strided(Range&& range) : Strided(std::data(range), std::size(range), sizeof(T)) {}

    /// One member of each element: `Strided{vertices, &Vertex::normal}`.
    template <class Element, class Range>
        requires std::convertible_to<Range&, std::span<const Element>>
    Strided(Range& range, std::remove_const_t<T> Element::* member)
        : Strided(std::size(range) == 0 ? nullptr : &(std::data(range)->*member), std::size(range), sizeof(Element)) {}

    /// The number of values.
    [[nodiscard]] std::size_t size() const noexcept { return count_; }
    /// Whether it has no values.
    [[nodiscard]] bool empty() const noexcept { return count_ == 0; }
    /// The bytes from one value to the next.
    [[nodiscard]] std::size_t stride() const noexcept { return stride_; }
    /// Of an element; the index is not checked.
    [[nodiscard]] Void* address(std::size_t index) const noexcept { return first_ + index * stride_; }

private:
    Byte* first_ = nullptr;
    std::size_t count_ = 0;
    std::size_t stride_ = 0;
};

/// A view of a member can write unless the range is const.
template <class Range, detail::PlainData T, class Element>
    requires std::convertible_to<Range&, std::span<const Element>>
Strided(Range&, T Element::*)
    -> Strided<std::conditional_t<std::convertible_to<Range&, std::span<Element>>, T, const T>>;

} // namespace sparkbone
