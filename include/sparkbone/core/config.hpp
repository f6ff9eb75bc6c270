#pragma once

#include <sparkbone/core/detail/compiler.hpp>
#include <sparkbone/core/detail/instruction_set.hpp>

/// The first of the three numbers of the library's version.
#define SPARKBONE_VERSION_MAJOR 1
/// The second, which rises when features are added.
#define SPARKBONE_VERSION_MINOR 1
/// The third, which rises when faults are mended.
#define SPARKBONE_VERSION_PATCH 0

/// Reports a programmer's mistake. Define it before including any sparkbone header to replace it.
#ifndef SPARKBONE_ASSERT
#ifdef NDEBUG
#define SPARKBONE_ASSERT(condition, message) static_cast<void>(sizeof(!(condition)))
#else
#define SPARKBONE_ASSERT(condition, message) ((condition) ? static_cast<void>(0) : ::sparkbone::detail::fail(message))
#endif
#endif
