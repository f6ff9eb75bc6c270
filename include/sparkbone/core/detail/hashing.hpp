#pragma once

#include <sparkbone/core/math.hpp>

// The parts that random numbers are made from.
namespace sparkbone::detail {

template <class U>
concept Word = std::same_as<U, std::uint32_t> || std::same_as<U, Uints> || std::same_as<U, TracedUint>;

/// MurmurHash3's finaliser: a bijection in which every input bit flips about half the output bits.
template <Word U> SPARKBONE_DETAIL_INLINE U scramble(U x) {
    x = (x ^ (x >> 16)) * 0x85ebca6bU;
    x = (x ^ (x >> 13)) * 0xc2b2ae35U;
    return x ^ (x >> 16);
}

/// A key that shares no pattern with those of neighbouring keys and values.
inline std::uint32_t combine(std::uint32_t key, std::uint32_t value) {
    return scramble(scramble(key + 0x9e3779b9U) + value);
}

/// The seed of one kind of value that a particle keeps for life, which its id then picks.
inline std::uint32_t lifelong_seed(std::uint32_t system_seed, std::uint32_t kind) {
    return scramble(system_seed) + kind;
}

/// The cosine and sine of `share` of a turn, from 0 to 1, starting opposite the x axis. It has no branch to
/// mispredict, and doubles the half angle, over which short series are good to 3e-7.
template <Real F> SPARKBONE_DETAIL_INLINE glm::vec<2, F> round_circle(F share) {
    const F half = (share - 0.5f) * pi;
    const F x = half * half;
    const F x2 = x * x;
    const auto pair = [&](float low, float high) SPARKBONE_DETAIL_LAMBDA { return mul_add(x, F{high}, F{low}); };
    const F sine = half * mul_add(mul_add(pair(1.0f / 362880, -1.0f / 39916800.0f), x2, pair(1.0f / 120, -1.0f / 5040)),
                                  x2, pair(1, -1.0f / 6));
    const F cosine = mul_add(mul_add(mul_add(x2, F{1.0f / 479001600.0f}, pair(1.0f / 40320, -1.0f / 3628800)), x2,
                                     pair(1.0f / 24, -1.0f / 720)),
                             x2, pair(1, -0.5f));
    return {(cosine - sine) * (cosine + sine), 2.0f * sine * cosine};
}

} // namespace sparkbone::detail
