#pragma once

#include <sparkbone/core/detail/messages.hpp>

#include <optional>
#include <utility>

namespace sparkbone {

/// A value or an `Error`. Reading the value of a failure prints the error and aborts.
template <detail::ResultValue T> class [[nodiscard]] Result {
public:
    /// A success.
    Result(T value) : value_(std::move(value)) {}
    /// A failure.
    Result(Error error) : error_(std::move(error)) {}

    /// Whether it succeeded.
    explicit operator bool() const noexcept { return value_.has_value(); }
    /// Why it failed; an empty message after a success.
    [[nodiscard]] const Error& error() const noexcept { return error_; }

    /// The value.
    T& operator*() & { return checked(*this); }
    /// The value, read-only.
    const T& operator*() const& { return checked(*this); }
    /// The value, moved out.
    T operator*() && { return std::move(checked(*this)); }
    /// The value's members.
    T* operator->() { return &checked(*this); }
    /// The same, read-only.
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
    /// A failure.
    Result(Error error) : error_(std::move(error)), failed_(true) {}

    /// Whether it succeeded.
    explicit operator bool() const noexcept { return !failed_; }
    /// Why it failed; an empty message after a success.
    [[nodiscard]] const Error& error() const noexcept { return error_; }

private:
    Error error_;
    bool failed_ = false;
};

} // namespace sparkbone
