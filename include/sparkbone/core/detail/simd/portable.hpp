#pragma once

#include <sparkbone/core/scalar.hpp>

#if !defined(SPARKBONE_DETAIL_X86) && !defined(SPARKBONE_DETAIL_VECTOR_EXTENSIONS)

#include <cmath>

// Four lanes in plain C++, for processors without a backend of their own. Float lanes are kept as bits, since a mask
// is a NaN and some floating-point units change those in passing.
namespace sparkbone::detail {
inline namespace SPARKBONE_DETAIL_ISA {

struct Simd4 {
    struct U {
        std::uint32_t lane[4];
    };
    using F = U;
    static constexpr std::size_t width = 4;

    template <std::invocable<std::uint32_t, std::uint32_t> Op> static U bitwise(U a, U b, Op op) {
        return {
            {op(a.lane[0], b.lane[0]), op(a.lane[1], b.lane[1]), op(a.lane[2], b.lane[2]), op(a.lane[3], b.lane[3])}};
    }
    template <std::invocable<float, float> Op> static F numeric(F a, F b, Op op) {
        return bitwise(a, b, [op](std::uint32_t x, std::uint32_t y) {
            return bit_cast<std::uint32_t>(op(bit_cast<float>(x), bit_cast<float>(y)));
        });
    }
    static std::uint32_t mask(bool set) { return set ? ~0U : 0U; }

    static F splat(float a) { return usplat(bit_cast<std::uint32_t>(a)); }
    static F load(const float* from) {
        F a;
        std::memcpy(&a, from, sizeof a);
        return a;
    }
    static void store(float* to, F a) { std::memcpy(to, &a, sizeof a); }
    static void store3(void* to, F a) { std::memcpy(to, &a, 3 * sizeof(float)); }
    static F add(F a, F b) {
        return numeric(a, b, [](float x, float y) { return x + y; });
    }
    static F sub(F a, F b) {
        return numeric(a, b, [](float x, float y) { return x - y; });
    }
    static F mul(F a, F b) {
        return numeric(a, b, [](float x, float y) { return x * y; });
    }
    static F div(F a, F b) {
        return numeric(a, b, [](float x, float y) { return x / y; });
    }
    static F mul_add(F a, F b, F c) { return add(mul(a, b), c); }
    static F lesser(F a, F b) { return numeric(a, b, minimum<float>); }
    static F greater(F a, F b) { return numeric(a, b, maximum<float>); }
    static F sqrt(F a) {
        return numeric(a, a, [](float x, float) { return std::sqrt(x); });
    }
    static F floor(F a) {
        return numeric(a, a, [](float x, float) { return std::floor(x); });
    }
    static F less(F a, F b) {
        return numeric(a, b, [](float x, float y) { return mask(x < y); });
    }
    static F less_equal(F a, F b) {
        return numeric(a, b, [](float x, float y) { return mask(x <= y); });
    }
    static F equal(F a, F b) {
        return numeric(a, b, [](float x, float y) { return mask(x == y); });
    }
    static F bit_and(F a, F b) {
        return bitwise(a, b, [](auto x, auto y) { return x & y; });
    }
    static F bit_or(F a, F b) {
        return bitwise(a, b, [](auto x, auto y) { return x | y; });
    }
    static F bit_xor(F a, F b) {
        return bitwise(a, b, [](auto x, auto y) { return x ^ y; });
    }
    static F select(F chosen, F a, F b) { return bit_xor(b, bit_and(chosen, bit_xor(a, b))); }
    static unsigned signs(F a) {
        return (a.lane[0] >> 31U) | (a.lane[1] >> 31U << 1U) | (a.lane[2] >> 31U << 2U) | (a.lane[3] >> 31U << 3U);
    }
    static U as_uint(F a) { return a; }
    static F as_float(U a) { return a; }
    static F to_float(U a) {
        return bitwise(a, a, [](auto x, auto) {
            return bit_cast<std::uint32_t>(static_cast<float>(static_cast<std::int32_t>(x)));
        });
    }
    static U truncate(F a) {
        return numeric(a, a, [](float x, float) {
            return std::abs(x) < 2147483648.0f ? static_cast<std::int32_t>(x) : INT32_MIN;
        });
    }
    static U usplat(std::uint32_t a) { return {{a, a, a, a}}; }
    static U words(std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d) { return {{a, b, c, d}}; }
    static U uadd(U a, U b) {
        return bitwise(a, b, [](auto x, auto y) { return x + y; });
    }
    static U usub(U a, U b) {
        return bitwise(a, b, [](auto x, auto y) { return x - y; });
    }
    static U umul(U a, U b) {
        return bitwise(a, b, [](auto x, auto y) { return x * y; });
    }
    static U left(U a, int bits) {
        return bitwise(a, a, [bits](auto x, auto) { return x << bits; });
    }
    static U right(U a, int bits) {
        return bitwise(a, a, [bits](auto x, auto) { return x >> bits; });
    }
    static F uequal(U a, U b) {
        return bitwise(a, b, [](auto x, auto y) { return mask(x == y); });
    }
    template <int A, int B, int C, int D> static F shuffle(F a) {
        return {{a.lane[A], a.lane[B], a.lane[C], a.lane[D]}};
    }
    template <int> static F quad(F a) { return a; }
    static F set(float x, float y, float z, float w) {
        const float values[] = {x, y, z, w};
        return load(values);
    }
    static F zip_low(F a, F b) { return {{a.lane[0], b.lane[0], a.lane[1], b.lane[1]}}; }
    static F zip_high(F a, F b) { return {{a.lane[2], b.lane[2], a.lane[3], b.lane[3]}}; }
};

using Simd = Simd4;

} // namespace SPARKBONE_DETAIL_ISA
} // namespace sparkbone::detail

#endif
