#pragma once

#include <sparkbone/core/functions.hpp>
#include <sparkbone/gpu/detail/recording.hpp>

// The number types on which a functor runs to become a shader. They take every function that lanes take, and record
// it. While they record, `any` is true and `all` is false, so those two may only be shortcuts.
namespace sparkbone {

/// A truth value in a shader. `&&` and `||` evaluate both sides.
struct TracedMask {
    TracedMask() = default;
    /// A constant.
    template <std::same_as<bool> Truth> TracedMask(Truth value) : value_{nullptr, value ? 1U : 0U} {}

    explicit operator bool() const = delete; // A shader's value is not known here: use select(mask, a, b).

    friend TracedMask operator&&(TracedMask a, TracedMask b) {
        return detail::record<TracedMask>("@ && @", [](bool x, bool y) { return x && y; }, a, b);
    }
    friend TracedMask operator||(TracedMask a, TracedMask b) {
        return detail::record<TracedMask>("@ || @", [](bool x, bool y) { return x || y; }, a, b);
    }
    template <std::same_as<bool> Truth> friend TracedMask operator&&(TracedMask a, Truth b) {
        return a && TracedMask{b};
    }
    template <std::same_as<bool> Truth> friend TracedMask operator&&(Truth a, TracedMask b) {
        return TracedMask{a} && b;
    }
    template <std::same_as<bool> Truth> friend TracedMask operator||(TracedMask a, Truth b) {
        return a || TracedMask{b};
    }
    template <std::same_as<bool> Truth> friend TracedMask operator||(Truth a, TracedMask b) {
        return TracedMask{a} || b;
    }
    friend TracedMask operator!(TracedMask a) {
        return detail::record<TracedMask>("!@", [](bool x) { return !x; }, a);
    }

private:
    friend detail::Access;
    explicit TracedMask(detail::TraceValue value) : value_(value) {}
    [[nodiscard]] detail::TraceValue internals() const { return value_; }

    detail::TraceValue value_;
};

#define SPARKBONE_DETAIL_TRACED(Result, Type, op) \
    SPARKBONE_DETAIL_OUT_OF_LINE friend Result operator op(Type a, Type b) { \
        return detail::record<Result>("@ " #op " @", [](auto x, auto y) { return x op y; }, a, b); \
    }
#define SPARKBONE_DETAIL_ARITHMETIC(Type, op) \
    Type& operator op##=(Type other) { return *this = *this op other; } \
    SPARKBONE_DETAIL_TRACED(Type, Type, op)

/// A float in a shader. Any plain number that it meets becomes one of the shader's constants.
struct Traced {
    Traced() = default;
    /// A constant.
    template <class Number>
        requires std::is_arithmetic_v<Number>
    Traced(Number value) : value_{nullptr, detail::bit_cast<std::uint32_t>(static_cast<float>(value))} {}

    /// Does not compile, and says what to write.
    template <std::same_as<Floats> F> operator F() const {
        static_assert(detail::tracing<F>, "on the GPU a field is not Floats: write auto, or a template over Real");
        return {};
    }
    /// Likewise.
    template <std::integral Lane> float operator[](Lane) const {
        static_assert(
            detail::tracing<Lane>,
            "on the GPU a field has no lanes to read: work on the whole value, and look things up with gather");
        return 0;
    }

    /// Adds. Each of these operators also has its form without `=`.
    SPARKBONE_DETAIL_ARITHMETIC(Traced, +)
    /// Subtracts.
    SPARKBONE_DETAIL_ARITHMETIC(Traced, -)
    /// Multiplies.
    SPARKBONE_DETAIL_ARITHMETIC(Traced, *)
    /// Divides. A GPU's quotient may differ in its last two bits.
    SPARKBONE_DETAIL_ARITHMETIC(Traced, /)
    friend Traced operator-(Traced a) {
        return detail::record<Traced>("-@", [](float x) { return -x; }, a);
    }
    SPARKBONE_DETAIL_TRACED(TracedMask, Traced, <)
    SPARKBONE_DETAIL_TRACED(TracedMask, Traced, <=)
    SPARKBONE_DETAIL_TRACED(TracedMask, Traced, ==)
    friend TracedMask operator>(Traced a, Traced b) { return b < a; }
    friend TracedMask operator>=(Traced a, Traced b) { return b <= a; }
    friend TracedMask operator!=(Traced a, Traced b) { return !(a == b); }

private:
    friend detail::Access;
    explicit Traced(detail::TraceValue value) : value_(value) {}
    [[nodiscard]] detail::TraceValue internals() const { return value_; }

    detail::TraceValue value_;
};

/// A 32-bit unsigned integer in a shader, with wrapping arithmetic.
struct TracedUint {
    TracedUint() = default;
    /// A constant.
    TracedUint(std::uint32_t value) : value_{nullptr, value} {}

    /// Does not compile, and says what to write.
    template <std::same_as<Uints> U> operator U() const {
        static_assert(detail::tracing<U>, "on the GPU an integer is not Uints: write auto, or UintOf<F>");
        return {};
    }
    /// Likewise.
    template <std::integral Lane> std::uint32_t operator[](Lane) const {
        static_assert(
            detail::tracing<Lane>,
            "on the GPU a field has no lanes to read: work on the whole value, and look things up with gather");
        return 0;
    }

    /// Adds. Each of these operators also has its form without `=`.
    SPARKBONE_DETAIL_ARITHMETIC(TracedUint, +)
    /// Subtracts.
    SPARKBONE_DETAIL_ARITHMETIC(TracedUint, -)
    /// Multiplies, keeping the low 32 bits.
    SPARKBONE_DETAIL_ARITHMETIC(TracedUint, *)
    /// The bits that both have.
    SPARKBONE_DETAIL_ARITHMETIC(TracedUint, &)
    /// The bits that either has.
    SPARKBONE_DETAIL_ARITHMETIC(TracedUint, |)
    /// The bits that only one has.
    SPARKBONE_DETAIL_ARITHMETIC(TracedUint, ^)
    friend TracedUint operator<<(TracedUint a, int bits) {
        return detail::record<TracedUint>(
            "@ << @", [](auto x, auto y) { return x << y; }, a, TracedUint{static_cast<std::uint32_t>(bits) & 31U});
    }
    friend TracedUint operator>>(TracedUint a, int bits) {
        return detail::record<TracedUint>(
            "@ >> @", [](auto x, auto y) { return x >> y; }, a, TracedUint{static_cast<std::uint32_t>(bits) & 31U});
    }
    SPARKBONE_DETAIL_TRACED(TracedMask, TracedUint, ==)
    friend TracedMask operator!=(TracedUint a, TracedUint b) { return !(a == b); }

private:
    friend detail::Access;
    explicit TracedUint(detail::TraceValue value) : value_(value) {}
    [[nodiscard]] detail::TraceValue internals() const { return value_; }

    detail::TraceValue value_;
};

#undef SPARKBONE_DETAIL_ARITHMETIC
#undef SPARKBONE_DETAIL_TRACED

} // namespace sparkbone

#include <sparkbone/gpu/detail/traced_impl.hpp>
