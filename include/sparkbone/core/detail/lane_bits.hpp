#pragma once

#include <sparkbone/core/lanes.hpp>

// Lanes as bits.
namespace sparkbone::detail {

inline namespace SPARKBONE_DETAIL_ISA {

SPARKBONE_DETAIL_INLINE Uints bits_of(Floats value) { return Uints{Simd::as_uint(value.native)}; }
SPARKBONE_DETAIL_INLINE Floats from_bits(Uints value) { return Floats{Simd::as_float(value.native)}; }

/// The mask whose lane `i` is bit `i`.
SPARKBONE_DETAIL_INLINE Mask mask_from_bits(unsigned bits) {
    static constexpr std::uint32_t one_bit_each[8] = {1, 2, 4, 8, 16, 32, 64, 128};
    const Uints each = Uints::load(one_bit_each);
    return (Uints{bits} & each) == each;
}

/// For each lane, the little-endian word that starts `offsets` bytes, at most 12, into its source. Every four lanes
/// have their own source, `base + starts[lane / 4]`, of which 16 bytes must be readable.
SPARKBONE_DETAIL_INLINE Uints words_at(const std::uint8_t* base, const std::uint8_t* starts, Uints offsets) {
#ifdef SPARKBONE_DETAIL_BYTE_SHUFFLE
    return Uints{Simd::words_at(base, starts, offsets.native)};
#else
    std::uint32_t at[lane_count];
    offsets.store(at);
    const auto word = [&](std::size_t lane) SPARKBONE_DETAIL_LAMBDA {
        const std::uint8_t* bytes = base + starts[0] + at[lane];
        return bytes[0] | std::uint32_t{bytes[1]} << 8U | std::uint32_t{bytes[2]} << 16U |
               std::uint32_t{bytes[3]} << 24U;
    };
    return Uints{Simd::words(word(0), word(1), word(2), word(3))};
#endif
}

/// True only where the compiler can prove that two values are the same, which lets a kernel skip a store for free.
template <Real F>
    requires(!std::same_as<F, Traced>)
SPARKBONE_DETAIL_INLINE bool provably_same([[maybe_unused]] F a, [[maybe_unused]] F b) {
#if defined(__GNUC__) || defined(__clang__)
    bool same = false;
    if constexpr (std::same_as<F, float>) {
        same = bit_cast<std::uint32_t>(a) == bit_cast<std::uint32_t>(b);
    } else {
        using Words = std::uint64_t __attribute__((vector_size(sizeof(Floats))));
        const Words changed = bit_cast<Words>(a.native) ^ bit_cast<Words>(b.native);
        constexpr std::size_t last = lane_count / 2 - 1;
        same = (changed[0] | changed[1] | changed[last - 1] | changed[last]) == 0;
    }
    return __builtin_constant_p(same) && same;
#else
    return false;
#endif
}

} // namespace SPARKBONE_DETAIL_ISA

} // namespace sparkbone::detail
