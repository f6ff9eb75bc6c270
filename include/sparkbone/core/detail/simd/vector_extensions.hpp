#pragma once

#include <sparkbone/core/scalar.hpp>

#ifdef SPARKBONE_DETAIL_VECTOR_EXTENSIONS

#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#else
#include <arm_neon.h>
#endif

// NEON and WebAssembly SIMD. GCC and Clang turn these operators into single instructions on both.
namespace sparkbone::detail {
inline namespace SPARKBONE_DETAIL_ISA {

struct Simd4 {
    using F = float __attribute__((vector_size(16)));
    using U = std::uint32_t __attribute__((vector_size(16)));
    using I = std::int32_t __attribute__((vector_size(16)));
    static constexpr std::size_t width = 4;

    SPARKBONE_DETAIL_INLINE static F splat(float a) { return F{a, a, a, a}; }
    SPARKBONE_DETAIL_INLINE static F load(const float* from) {
        F a;
        std::memcpy(&a, from, sizeof a);
        return a;
    }
    SPARKBONE_DETAIL_INLINE static void store(float* to, F a) { std::memcpy(to, &a, sizeof a); }
    SPARKBONE_DETAIL_INLINE static void store3(void* to, F a) { std::memcpy(to, &a, 3 * sizeof(float)); }
    SPARKBONE_DETAIL_INLINE static F add(F a, F b) { return a + b; }
    SPARKBONE_DETAIL_INLINE static F sub(F a, F b) { return a - b; }
    SPARKBONE_DETAIL_INLINE static F mul(F a, F b) { return a * b; }
    SPARKBONE_DETAIL_INLINE static F div(F a, F b) { return a / b; }
    SPARKBONE_DETAIL_INLINE static F mul_add(F a, F b, F c) { return a * b + c; }
    SPARKBONE_DETAIL_INLINE static F lesser(F a, F b) { return select(less(a, b), a, b); }
    SPARKBONE_DETAIL_INLINE static F greater(F a, F b) { return select(less(b, a), a, b); }
    SPARKBONE_DETAIL_INLINE static F less(F a, F b) { return bit_cast<F>(a < b); }
    SPARKBONE_DETAIL_INLINE static F less_equal(F a, F b) { return bit_cast<F>(a <= b); }
    SPARKBONE_DETAIL_INLINE static F equal(F a, F b) { return bit_cast<F>(a == b); }
    SPARKBONE_DETAIL_INLINE static F bit_and(F a, F b) { return as_float(as_uint(a) & as_uint(b)); }
    SPARKBONE_DETAIL_INLINE static F bit_or(F a, F b) { return as_float(as_uint(a) | as_uint(b)); }
    SPARKBONE_DETAIL_INLINE static F bit_xor(F a, F b) { return as_float(as_uint(a) ^ as_uint(b)); }
    SPARKBONE_DETAIL_INLINE static F select(F mask, F a, F b) {
        return as_float((as_uint(mask) & as_uint(a)) | (~as_uint(mask) & as_uint(b)));
    }
    SPARKBONE_DETAIL_INLINE static U as_uint(F a) { return bit_cast<U>(a); }
    SPARKBONE_DETAIL_INLINE static F as_float(U a) { return bit_cast<F>(a); }
    SPARKBONE_DETAIL_INLINE static F to_float(U a) { return __builtin_convertvector(bit_cast<I>(a), F); }
    SPARKBONE_DETAIL_INLINE static U usplat(std::uint32_t a) { return U{a, a, a, a}; }
    SPARKBONE_DETAIL_INLINE static U uadd(U a, U b) { return a + b; }
    SPARKBONE_DETAIL_INLINE static U usub(U a, U b) { return a - b; }
    SPARKBONE_DETAIL_INLINE static U umul(U a, U b) { return a * b; }
    SPARKBONE_DETAIL_INLINE static U left(U a, int bits) { return a << static_cast<unsigned>(bits); }
    SPARKBONE_DETAIL_INLINE static U right(U a, int bits) { return a >> static_cast<unsigned>(bits); }
    SPARKBONE_DETAIL_INLINE static F uequal(U a, U b) { return bit_cast<F>(a == b); }
    template <int A, int B, int C, int D> SPARKBONE_DETAIL_INLINE static F shuffle(F a) {
        return F{a[A], a[B], a[C], a[D]};
    }
    template <int> SPARKBONE_DETAIL_INLINE static F quad(F a) { return a; }
    SPARKBONE_DETAIL_INLINE static F set(float x, float y, float z, float w) { return F{x, y, z, w}; }
    SPARKBONE_DETAIL_INLINE static F zip_low(F a, F b) { return F{a[0], b[0], a[1], b[1]}; }
    SPARKBONE_DETAIL_INLINE static F zip_high(F a, F b) { return F{a[2], b[2], a[3], b[3]}; }

    SPARKBONE_DETAIL_INLINE static U words_at(const std::uint8_t* base, const std::uint8_t* starts, U offsets) {
        const U bytes = offsets * 0x01010101U + 0x03020100U;
#ifdef __wasm_simd128__
        return bit_cast<U>(wasm_i8x16_swizzle(wasm_v128_load(base + starts[0]), bit_cast<v128_t>(bytes)));
#else
        return bit_cast<U>(vqtbl1q_u8(vld1q_u8(base + starts[0]), bit_cast<uint8x16_t>(bytes)));
#endif
    }

#ifdef __wasm_simd128__
    SPARKBONE_DETAIL_INLINE static F sqrt(F a) { return bit_cast<F>(wasm_f32x4_sqrt(bit_cast<v128_t>(a))); }
    SPARKBONE_DETAIL_INLINE static F floor(F a) { return bit_cast<F>(wasm_f32x4_floor(bit_cast<v128_t>(a))); }
    SPARKBONE_DETAIL_INLINE static U truncate(F a) {
        return bit_cast<U>(wasm_i32x4_trunc_sat_f32x4(bit_cast<v128_t>(a)));
    }
    SPARKBONE_DETAIL_INLINE static unsigned signs(F a) { return wasm_i32x4_bitmask(bit_cast<v128_t>(a)); }
#else
    SPARKBONE_DETAIL_INLINE static F sqrt(F a) { return vsqrtq_f32(a); }
    SPARKBONE_DETAIL_INLINE static F floor(F a) { return vrndmq_f32(a); }
    SPARKBONE_DETAIL_INLINE static U truncate(F a) { return bit_cast<U>(vcvtq_s32_f32(a)); }
    SPARKBONE_DETAIL_INLINE static unsigned signs(F a) { return vaddvq_u32((as_uint(a) >> 31U) << U{0, 1, 2, 3}); }
#endif
};

using Simd = Simd4;

} // namespace SPARKBONE_DETAIL_ISA
} // namespace sparkbone::detail

#endif
