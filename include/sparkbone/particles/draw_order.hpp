#pragma once

#include <sparkbone/core/detail/access.hpp>

#include <cstdint>
#include <optional>
#include <span>

namespace sparkbone {

/// Indices in the order to draw them: a span that also knows the place of each index. With that, `write_sprites` reads
/// a large system from front to back instead of at random. Converted to a plain span, it is only the indices.
class DepthOrder : public std::span<const std::uint32_t> {
public:
    DepthOrder() = default;

    /// Becomes only these indices, as a span would.
    DepthOrder& operator=(std::span<const std::uint32_t> indices) { return *this = DepthOrder{indices, nullptr}; }

private:
    friend class DepthSorter;
    friend class DrawOrder;

    DepthOrder(std::span<const std::uint32_t> indices, const std::uint32_t* places) : span(indices), places_(places) {}

    const std::uint32_t* places_ = nullptr;
};

/// The particles to write: an optional span of indices, which keeps what a `DepthOrder` knows.
class DrawOrder : public std::optional<std::span<const std::uint32_t>> {
public:
    using optional::optional;

    /// Any indices, or none for all of the particles.
    DrawOrder(optional indices) : optional(indices) {}
    /// The result of a sort.
    DrawOrder(DepthOrder order) : optional(order), sorted_(order) {}

private:
    friend detail::Access;

    /// For each of `count` particles, its place in the order; null unless that is known.
    [[nodiscard]] const std::uint32_t* internals(std::size_t count) const {
        const bool whole =
            has_value() && (*this)->data() == sorted_.data() && (*this)->size() == count && sorted_.size() == count;
        return whole ? sorted_.places_ : nullptr;
    }

    DepthOrder sorted_;
};

} // namespace sparkbone
