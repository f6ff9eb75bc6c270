#pragma once

#include <sparkbone/core/config.hpp>
#include <sparkbone/core/error.hpp>

#include <string_view>
#include <type_traits>

// Putting together the message of an error.
namespace sparkbone::detail {

template <class T>
concept ResultValue = std::is_void_v<T> || std::is_object_v<T>;

template <class T>
concept MessagePart = std::is_arithmetic_v<T> || std::convertible_to<const T&, std::string_view>;

template <MessagePart T> void append(std::string& text, const T& part) {
    if constexpr (std::is_floating_point_v<T>) {
        char digits[32];
        std::snprintf(digits, sizeof digits, "%g", static_cast<double>(part));
        // Whatever the host's locale puts for a decimal point.
        for (const char digit : std::string_view{digits}) text += digit == ',' ? '.' : digit;
    } else if constexpr (std::is_integral_v<T>) {
        text += std::to_string(part);
    } else {
        text += std::string_view{part};
    }
}

template <MessagePart... Parts> std::string concat(const Parts&... parts) {
    std::string text;
    (append(text, parts), ...);
    return text;
}

/// ASCII only, so that the host's locale has no say.
constexpr char lower_case(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

template <MessagePart... Parts> Error error(const Parts&... parts) { return {concat(parts...)}; }

} // namespace sparkbone::detail

// Returns the error of a failed Result from the enclosing function.
#define SPARKBONE_DETAIL_TRY(...) \
    do { \
        if (const auto sparkbone_outcome = (__VA_ARGS__); !sparkbone_outcome) return sparkbone_outcome.error(); \
    } while (false)
