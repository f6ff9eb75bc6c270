#pragma once

// Everything whose meaning depends on the lane width lives in an inline namespace of this name, so that the linker
// never mixes the halves of two kernels.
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

// The linker keeps one copy of every other inline function, whichever flags it was built with. In a program that has
// files with and without AVX2, that can put AVX2 on a path meant for an older processor, so such a program must not
// link. Both kinds of file define this one variable, but only one kind as thread-local, which every ELF linker refuses.
#if !defined(SPARKBONE_ALLOW_MIXED_BUILDS) && defined(__ELF__) && (defined(__x86_64__) || defined(__i386__))
extern "C" {
#ifdef __AVX2__
[[gnu::used]] inline thread_local char sparkbone_error_some_files_are_built_with_avx2_and_some_without = 0;
#else
[[gnu::used]] inline char sparkbone_error_some_files_are_built_with_avx2_and_some_without = 0;
#endif
}
#elif !defined(SPARKBONE_ALLOW_MIXED_BUILDS) && defined(_MSC_VER)
#ifdef __AVX2__
#pragma detect_mismatch("sparkbone_built_with_avx2", "yes")
#else
#pragma detect_mismatch("sparkbone_built_with_avx2", "no")
#endif
#endif
