#pragma once

#include <concepts>
#include <cstdio>
#include <cstdlib>

namespace sparkbone::detail {

[[noreturn]] inline void fail(const char* message) noexcept {
    std::fprintf(stderr, "sparkbone: %s\n", message);
    std::abort();
}

} // namespace sparkbone::detail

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
