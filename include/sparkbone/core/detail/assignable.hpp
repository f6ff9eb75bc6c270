#pragma once

#include <sparkbone/core/detail/access.hpp>

#include <new>

namespace sparkbone::detail {

/// Makes a value assignable even when it is a capturing lambda, by constructing it anew.
template <Object T> class Assignable {
public:
    Assignable(T value) : value_(std::move(value)) {}
    Assignable(const Assignable&) = default;
    Assignable(Assignable&&) noexcept(std::is_nothrow_move_constructible_v<T>) = default;
    ~Assignable() = default;

    Assignable& operator=(const Assignable& other) {
        if (this == &other) return *this;
        if constexpr (std::is_copy_assignable_v<T>) value_ = other.value_;
        else rebuild(T(other.value_));
        return *this;
    }
    Assignable& operator=(Assignable&& other) noexcept {
        if (this != &other) rebuild(std::move(other.value_));
        return *this;
    }

    T& operator*() noexcept { return value_; }
    const T& operator*() const noexcept { return value_; }

private:
    void rebuild(T&& value) noexcept {
        value_.~T();
        new (&value_) T(std::move(value));
    }

    T value_;
};

} // namespace sparkbone::detail
