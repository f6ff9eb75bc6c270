#pragma once

#include <sparkbone/core/detail/buffer.hpp>
#include <sparkbone/core/scalar.hpp>

#include <bit>

namespace sparkbone::detail {

/// One bit per particle. Threads may mark at once as long as they keep to their own runs of 64.
class Marks {
public:
    Marks() = default;
    Marks(std::size_t count, const Allocator& allocator) : words_(divide_up(count, 64), allocator) {}

    /// Marks `first + i` for every bit `i` of an 8-bit set.
    SPARKBONE_DETAIL_INLINE void mark(std::size_t first, unsigned bits) {
        const std::size_t shift = first % 64;
        words_[first / 64] |= std::uint64_t{bits} << shift;
        if (shift > 56 && (bits >> (64 - shift)) != 0) words_[first / 64 + 1] |= bits >> (64 - shift);
    }
    [[nodiscard]] bool marked(std::size_t index) const { return ((words_[index / 64] >> (index % 64)) & 1U) != 0; }

    /// Visits the marks from the last to the first. There are none outside the range.
    template <std::invocable<std::size_t> Visit> void for_each(std::size_t first, std::size_t last, Visit visit) const {
        for (std::size_t word = divide_up(last, 64); word-- > first / 64;) {
            for (std::uint64_t left = words_[word]; left != 0;) {
                const auto bit = static_cast<std::size_t>(63 - std::countl_zero(left));
                left ^= std::uint64_t{1} << bit;
                visit(word * 64 + bit);
            }
        }
    }
    void clear(std::size_t first, std::size_t last) {
        for (std::size_t word = first / 64, end = divide_up(last, 64); word < end; ++word) words_[word] = 0;
    }

private:
    Buffer<std::uint64_t> words_;
};

} // namespace sparkbone::detail
