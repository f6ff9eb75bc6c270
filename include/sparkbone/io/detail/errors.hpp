#pragma once

#include <sparkbone/core/result.hpp>

namespace sparkbone::detail {

/// Puts the name of the file or element before a failure's message.
template <ResultValue T, MessagePart... Parts> Result<T> within(Result<T> result, const Parts&... place) {
    if (result) return result;
    return error(place..., ": ", result.error().message);
}

} // namespace sparkbone::detail

// Declares `name` as the value of a Result, or returns its error from the enclosing function.
#define SPARKBONE_DETAIL_GET(name, ...) \
    auto name##_outcome = (__VA_ARGS__); \
    if (!name##_outcome) return name##_outcome.error(); \
    auto& name = *name##_outcome
