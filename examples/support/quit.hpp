#pragma once

#include <sparkbone/core/result.hpp>

#include <cstdio>
#include <cstdlib>

namespace sb = sparkbone;

namespace example {

/// Prints the message and ends the program with status 1.
[[noreturn]] inline void quit(const std::string& message) {
    std::fprintf(stderr, "%s\n", message.c_str());
    std::exit(1);
}

/// The result's value. If it has none, the program ends with its message.
template <std::movable T> T or_quit(sb::Result<T> result) {
    if (!result) quit(result.error().message);
    return std::move(*result);
}

inline void or_quit(const sb::Result<void>& result) {
    if (!result) quit(result.error().message);
}

} // namespace example
