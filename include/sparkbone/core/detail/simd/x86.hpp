#pragma once

#include <sparkbone/core/config.hpp>

#ifdef SPARKBONE_DETAIL_X86

#include <cstddef>
#include <cstdint>

#if defined(__AVX2__) || defined(__FMA__)
#include <immintrin.h>
#else
#include <emmintrin.h>
#endif

// Intrinsics only, with no operators on the register types, because that is all MSVC compiles.
namespace sparkbone::detail {
inline namespace SPARKBONE_DETAIL_ISA {

// The operations that SSE2 and AVX2 spell alike but for a prefix.
#define SPARKBONE_DETAIL_X86_OPS(mm, si) \
    SPARKBONE_DETAIL_INLINE static F splat(float a) { return mm##_set1_ps(a); } \
    SPARKBONE_DETAIL_INLINE static F load(const float* from) { return mm##_loadu_ps(from); } \
    SPARKBONE_DETAIL_INLINE static void store(float* to, F a) { mm##_storeu_ps(to, a); } \
    SPARKBONE_DETAIL_INLINE static F add(F a, F b) { return mm##_add_ps(a, b); } \
    SPARKBONE_DETAIL_INLINE static F sub(F a, F b) { return mm##_sub_ps(a, b); } \
    SPARKBONE_DETAIL_INLINE static F mul(F a, F b) { return mm##_mul_ps(a, b); } \
    SPARKBONE_DETAIL_INLINE static F div(F a, F b) { return mm##_div_ps(a, b); } \
    SPARKBONE_DETAIL_INLINE static F lesser(F a, F b) { return mm##_min_ps(a, b); } \
    SPARKBONE_DETAIL_INLINE static F greater(F a, F b) { return mm##_max_ps(a, b); } \
    SPARKBONE_DETAIL_INLINE static F sqrt(F a) { return mm##_sqrt_ps(a); } \
    SPARKBONE_DETAIL_INLINE static F bit_and(F a, F b) { return mm##_and_ps(a, b); } \
    SPARKBONE_DETAIL_INLINE static F bit_or(F a, F b) { return mm##_or_ps(a, b); } \
    SPARKBONE_DETAIL_INLINE static F bit_xor(F a, F b) { return mm##_xor_ps(a, b); } \
    SPARKBONE_DETAIL_INLINE static unsigned signs(F a) { return static_cast<unsigned>(mm##_movemask_ps(a)); } \
    SPARKBONE_DETAIL_INLINE static U as_uint(F a) { return mm##_castps_##si(a); } \
    SPARKBONE_DETAIL_INLINE static F as_float(U a) { return mm##_cast##si##_ps(a); } \
    SPARKBONE_DETAIL_INLINE static F to_float(U a) { return mm##_cvtepi32_ps(a); } \
    SPARKBONE_DETAIL_INLINE static U truncate(F a) { return mm##_cvttps_epi32(a); } \
    SPARKBONE_DETAIL_INLINE static U usplat(std::uint32_t a) { return mm##_set1_epi32(static_cast<int>(a)); } \
    SPARKBONE_DETAIL_INLINE static U uadd(U a, U b) { return mm##_add_epi32(a, b); } \
    SPARKBONE_DETAIL_INLINE static U usub(U a, U b) { return mm##_sub_epi32(a, b); } \
    SPARKBONE_DETAIL_INLINE static U left(U a, int bits) { return mm##_slli_epi32(a, bits); } \
    SPARKBONE_DETAIL_INLINE static U right(U a, int bits) { return mm##_srli_epi32(a, bits); } \
    SPARKBONE_DETAIL_INLINE static F uequal(U a, U b) { return as_float(mm##_cmpeq_epi32(a, b)); } \
    SPARKBONE_DETAIL_INLINE static F zip_low(F a, F b) { return mm##_unpacklo_ps(a, b); } \
    SPARKBONE_DETAIL_INLINE static F zip_high(F a, F b) { return mm##_unpackhi_ps(a, b); } \
    template <int A, int B, int C, int D> SPARKBONE_DETAIL_INLINE static F shuffle(F a) { \
        return as_float(mm##_shuffle_epi32(as_uint(a), A | (B << 2) | (C << 4) | (D << 6))); \
    } \
    SPARKBONE_DETAIL_INLINE static F mul_add(F a, F b, F c) { return SPARKBONE_DETAIL_X86_FMA(mm, a, b, c); }

#if defined(__FMA__) || (defined(_MSC_VER) && !defined(__clang__) && defined(__AVX2__))
#define SPARKBONE_DETAIL_X86_FMA(mm, a, b, c) mm##_fmadd_ps(a, b, c)
#else
#define SPARKBONE_DETAIL_X86_FMA(mm, a, b, c) add(mul(a, b), c)
#endif

struct Simd4 {
    using F = __m128;
    using U = __m128i;
    static constexpr std::size_t width = 4;

    SPARKBONE_DETAIL_X86_OPS(_mm, si128)

    SPARKBONE_DETAIL_INLINE static F less(F a, F b) { return _mm_cmplt_ps(a, b); }
    SPARKBONE_DETAIL_INLINE static F less_equal(F a, F b) { return _mm_cmple_ps(a, b); }
    SPARKBONE_DETAIL_INLINE static F equal(F a, F b) { return _mm_cmpeq_ps(a, b); }
    SPARKBONE_DETAIL_INLINE static F select(F mask, F a, F b) {
        return bit_or(bit_and(mask, a), _mm_andnot_ps(mask, b));
    }
    SPARKBONE_DETAIL_INLINE static U umul(U a, U b) {
        const U even = _mm_mul_epu32(a, b);
        const U odd = _mm_mul_epu32(_mm_srli_epi64(a, 32), _mm_srli_epi64(b, 32));
        return _mm_unpacklo_epi32(_mm_shuffle_epi32(even, 8), _mm_shuffle_epi32(odd, 8));
    }
    SPARKBONE_DETAIL_INLINE static F floor(F a) {
        const F whole = to_float(truncate(a));
        const F has_fraction = less(_mm_andnot_ps(splat(-0.0f), a), splat(8388608.0f));
        return select(has_fraction, sub(whole, bit_and(less(a, whole), splat(1))), a);
    }
    SPARKBONE_DETAIL_INLINE static void store3(void* to, F a) {
        _mm_storel_epi64(static_cast<U*>(to), as_uint(a));
        _mm_store_ss(static_cast<float*>(to) + 2, _mm_movehl_ps(a, a));
    }
    template <int> SPARKBONE_DETAIL_INLINE static F quad(F a) { return a; }
    SPARKBONE_DETAIL_INLINE static F set(float x, float y, float z, float w) { return _mm_setr_ps(x, y, z, w); }
    SPARKBONE_DETAIL_INLINE static U words(std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d) {
        return _mm_setr_epi32(static_cast<int>(a), static_cast<int>(b), static_cast<int>(c), static_cast<int>(d));
    }
};

#ifdef __AVX2__
struct Simd {
    using F = __m256;
    using U = __m256i;
    static constexpr std::size_t width = 8;

    SPARKBONE_DETAIL_X86_OPS(_mm256, si256)

    SPARKBONE_DETAIL_INLINE static F less(F a, F b) { return _mm256_cmp_ps(a, b, _CMP_LT_OQ); }
    SPARKBONE_DETAIL_INLINE static F less_equal(F a, F b) { return _mm256_cmp_ps(a, b, _CMP_LE_OQ); }
    SPARKBONE_DETAIL_INLINE static F equal(F a, F b) { return _mm256_cmp_ps(a, b, _CMP_EQ_OQ); }
    SPARKBONE_DETAIL_INLINE static F select(F mask, F a, F b) { return _mm256_blendv_ps(b, a, mask); }
    SPARKBONE_DETAIL_INLINE static U umul(U a, U b) { return _mm256_mullo_epi32(a, b); }
    SPARKBONE_DETAIL_INLINE static F floor(F a) { return _mm256_floor_ps(a); }
    SPARKBONE_DETAIL_INLINE static U words_at(const std::uint8_t* base, const std::uint8_t* starts, U offsets) {
        const auto source = [=](int half) SPARKBONE_DETAIL_LAMBDA {
            return _mm_loadu_si128(reinterpret_cast<const __m128i*>(base + starts[half]));
        };
        const U each_byte = _mm256_shuffle_epi8(
            offsets, _mm256_setr_epi32(0, 0x04040404, 0x08080808, 0x0c0c0c0c, 0, 0x04040404, 0x08080808, 0x0c0c0c0c));
        return _mm256_shuffle_epi8(_mm256_inserti128_si256(_mm256_castsi128_si256(source(0)), source(1), 1),
                                   uadd(each_byte, usplat(0x03020100)));
    }
    SPARKBONE_DETAIL_INLINE static F join(Simd4::F low, Simd4::F high) {
        return _mm256_insertf128_ps(_mm256_castps128_ps256(low), high, 1);
    }
    SPARKBONE_DETAIL_INLINE static F load_twice(const float* four) {
        return _mm256_broadcast_ps(reinterpret_cast<const __m128*>(four));
    }
    template <int Half> SPARKBONE_DETAIL_INLINE static Simd4::F quad(F a) {
        if constexpr (Half == 0) return _mm256_castps256_ps128(a);
        else return _mm256_extractf128_ps(a, 1);
    }
};
#else
using Simd = Simd4;
#endif

#undef SPARKBONE_DETAIL_X86_OPS
#undef SPARKBONE_DETAIL_X86_FMA

} // namespace SPARKBONE_DETAIL_ISA
} // namespace sparkbone::detail

#endif
