#pragma once

#include <concepts>
#include <cstdio>
#include <cstdlib>

#define SPARKBONE_VERSION_MAJOR 1
#define SPARKBONE_VERSION_MINOR 0
#define SPARKBONE_VERSION_PATCH 0

namespace sparkbone::detail {

[[noreturn]] inline void fail(const char* message) noexcept {
    std::fprintf(stderr, "sparkbone: %s\n", message);
    std::abort();
}

} // namespace sparkbone::detail

/// Reports a programmer's mistake. Define it before including any sparkbone header to replace it.
#ifndef SPARKBONE_ASSERT
#ifdef NDEBUG
#define SPARKBONE_ASSERT(condition, message) static_cast<void>(sizeof(!(condition)))
#else
#define SPARKBONE_ASSERT(condition, message) ((condition) ? static_cast<void>(0) : ::sparkbone::detail::fail(message))
#endif
#endif

// A kernel is compiled once, with everything it calls inlined, so that every caller gets the same bits from it.
// GCC must not clone one either, since a clone is no longer flattened.
#if defined(_MSC_VER) && !defined(__clang__)
#define SPARKBONE_DETAIL_INLINE __forceinline
#define SPARKBONE_DETAIL_KERNEL __declspec(noinline) inline
#define SPARKBONE_DETAIL_LAMBDA
#elif !defined(__OPTIMIZE__)
#define SPARKBONE_DETAIL_INLINE inline
#define SPARKBONE_DETAIL_KERNEL inline
#define SPARKBONE_DETAIL_LAMBDA
#else
#define SPARKBONE_DETAIL_INLINE [[gnu::always_inline]] inline
#define SPARKBONE_DETAIL_LAMBDA __attribute__((always_inline))
#ifdef __clang__
#define SPARKBONE_DETAIL_KERNEL [[gnu::flatten, gnu::noinline]] inline
#define SPARKBONE_DETAIL_CALLER [[gnu::flatten, gnu::always_inline]] inline
#define SPARKBONE_DETAIL_CALLER_LAMBDA SPARKBONE_DETAIL_LAMBDA
#else
#define SPARKBONE_DETAIL_KERNEL [[gnu::flatten, gnu::noinline, gnu::noclone]] inline
#define SPARKBONE_DETAIL_CALLER inline
#define SPARKBONE_DETAIL_CALLER_LAMBDA
#endif
#endif

// For whatever lies between a kernel and a user's functor. Clang flattens only direct calls, so these must ask again;
// GCC flattens all the way down, but not through a function that is forced inline.
#ifndef SPARKBONE_DETAIL_CALLER
#define SPARKBONE_DETAIL_CALLER SPARKBONE_DETAIL_INLINE
#define SPARKBONE_DETAIL_CALLER_LAMBDA
#endif

#if defined(_MSC_VER) && !defined(__clang__)
#define SPARKBONE_DETAIL_OUT_OF_LINE __declspec(noinline)
#else
#define SPARKBONE_DETAIL_OUT_OF_LINE [[gnu::noinline]]
#endif

// Makes a function a template, so that the containers it uses are compiled only in the files that call it.
#define SPARKBONE_DETAIL_ON_DEMAND template <std::same_as<void> = void>

// Everything whose meaning depends on the lane width lives in an inline namespace of this name, so that the linker
// never mixes the halves of two kernels built with different flags.
#if defined(SPARKBONE_NO_SIMD)
#define SPARKBONE_DETAIL_ISA scalar
#elif defined(__AVX2__)
#define SPARKBONE_DETAIL_ISA avx2
#define SPARKBONE_DETAIL_BYTE_SHUFFLE
#define SPARKBONE_DETAIL_X86
#elif defined(__SSE2__) || defined(_M_X64)
#define SPARKBONE_DETAIL_ISA sse2
#define SPARKBONE_DETAIL_X86
#elif defined(__aarch64__) && defined(__ARM_NEON)
#define SPARKBONE_DETAIL_ISA neon
#define SPARKBONE_DETAIL_BYTE_SHUFFLE
#define SPARKBONE_DETAIL_VECTOR_EXTENSIONS
#elif defined(__wasm_simd128__)
#define SPARKBONE_DETAIL_ISA wasm
#define SPARKBONE_DETAIL_BYTE_SHUFFLE
#define SPARKBONE_DETAIL_VECTOR_EXTENSIONS
#else
#define SPARKBONE_DETAIL_ISA scalar
#endif
