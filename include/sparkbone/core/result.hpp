#pragma once

#include <sparkbone/core/config.hpp>

#include <concepts>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

namespace sparkbone {

/// Why something failed: the message names the thing and the cause.
struct Error {
    std::string message;
};

namespace detail {

template <class T>
concept ResultValue = std::is_void_v<T> || std::is_object_v<T>;

template <class T>
concept MessagePart = std::is_arithmetic_v<T> || std::convertible_to<const T&, std::string_view>;

template <MessagePart T> void append(std::string& text, const T& part) {
    if constexpr (std::is_floating_point_v<T>) {
        char digits[32];
        std::snprintf(digits, sizeof digits, "%g", static_cast<double>(part));
        text += digits;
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

} // namespace detail

/// A value or an `Error`. Reading the value of a failure prints the error and aborts.
template <detail::ResultValue T> class [[nodiscard]] Result {
public:
    Result(T value) : value_(std::move(value)) {}
    Result(Error error) : error_(std::move(error)) {}

    explicit operator bool() const noexcept { return value_.has_value(); }
    [[nodiscard]] const Error& error() const noexcept { return error_; }

    T& operator*() & { return checked(*this); }
    const T& operator*() const& { return checked(*this); }
    T operator*() && { return std::move(checked(*this)); }
    T* operator->() { return &checked(*this); }
    const T* operator->() const { return &checked(*this); }

private:
    template <std::convertible_to<const Result&> Self> static auto& checked(Self& self) {
        if (!self.value_) detail::fail(self.error_.message.c_str());
        return *self.value_;
    }

    std::optional<T> value_;
    Error error_;
};

/// Success or an `Error`.
template <> class [[nodiscard]] Result<void> {
public:
    Result() = default;
    Result(Error error) : error_(std::move(error)), failed_(true) {}

    explicit operator bool() const noexcept { return !failed_; }
    [[nodiscard]] const Error& error() const noexcept { return error_; }

private:
    Error error_;
    bool failed_ = false;
};

} // namespace sparkbone

// Returns the error of a failed Result from the enclosing function.
#define SPARKBONE_DETAIL_TRY(...) \
    do { \
        if (const auto sparkbone_outcome = (__VA_ARGS__); !sparkbone_outcome) return sparkbone_outcome.error(); \
    } while (false)
