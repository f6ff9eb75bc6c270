#pragma once

#include <sparkbone/core/detail/simd/portable.hpp>
#include <sparkbone/core/detail/simd/vector_extensions.hpp>
#include <sparkbone/core/detail/simd/x86.hpp>
#include <sparkbone/core/scalar.hpp>

namespace sparkbone {
inline namespace SPARKBONE_DETAIL_ISA {

/// How many values `Floats`, `Uints` and `Mask` hold: 8 with AVX2, else 4. Nothing stored depends on it.
inline constexpr std::size_t lane_count = detail::Simd::width;

// The `native` member of each of these types is its register, whose type depends on the instruction set.

/// One truth value per lane. `&&` and `||` evaluate both sides.
struct Mask {
    detail::Simd::F native; ///< Its register.

    Mask() = default;
    /// From a register.
    SPARKBONE_DETAIL_INLINE explicit Mask(detail::Simd::F value) : native(value) {}
    /// The same truth in every lane.
    template <std::same_as<bool> Truth>
    SPARKBONE_DETAIL_INLINE Mask(Truth value)
        : native(detail::Simd::as_float(detail::Simd::usplat(value ? ~0U : 0U))) {}

    explicit operator bool() const = delete; // Lanes cannot branch: use select(mask, a, b), any(mask) or all(mask).

    /// Lane `i` as bit `i`.
    [[nodiscard]] SPARKBONE_DETAIL_INLINE unsigned bits() const { return detail::Simd::signs(native); }
    /// Reads one lane.
    SPARKBONE_DETAIL_INLINE bool operator[](std::size_t lane) const { return ((bits() >> lane) & 1U) != 0; }

    SPARKBONE_DETAIL_INLINE friend Mask operator&&(Mask a, Mask b) {
        return Mask{detail::Simd::bit_and(a.native, b.native)};
    }
    SPARKBONE_DETAIL_INLINE friend Mask operator||(Mask a, Mask b) {
        return Mask{detail::Simd::bit_or(a.native, b.native)};
    }
    template <std::same_as<bool> Truth> SPARKBONE_DETAIL_INLINE friend Mask operator&&(Mask a, Truth b) {
        return a && Mask{b};
    }
    template <std::same_as<bool> Truth> SPARKBONE_DETAIL_INLINE friend Mask operator&&(Truth a, Mask b) {
        return Mask{a} && b;
    }
    template <std::same_as<bool> Truth> SPARKBONE_DETAIL_INLINE friend Mask operator||(Mask a, Truth b) {
        return a || Mask{b};
    }
    template <std::same_as<bool> Truth> SPARKBONE_DETAIL_INLINE friend Mask operator||(Truth a, Mask b) {
        return Mask{a} || b;
    }
    SPARKBONE_DETAIL_INLINE friend Mask operator!(Mask a) {
        return Mask{detail::Simd::bit_xor(a.native, Mask{true}.native)};
    }
};

#define SPARKBONE_DETAIL_ARITHMETIC(Type, op, name) \
    SPARKBONE_DETAIL_INLINE Type& operator op##=(Type other) { return *this = *this op other; } \
    SPARKBONE_DETAIL_INLINE friend Type operator op(Type a, Type b) { \
        return Type{detail::Simd::name(a.native, b.native)}; \
    }

/// One float per lane, with the arithmetic of a float. Comparisons give a `Mask`.
struct Floats {
    detail::Simd::F native; ///< Its register.

    Floats() = default;
    /// The same value in every lane.
    SPARKBONE_DETAIL_INLINE Floats(float value) : native(detail::Simd::splat(value)) {}
    /// The same from any other number.
    template <class Number>
        requires std::is_arithmetic_v<Number>
    SPARKBONE_DETAIL_INLINE Floats(Number value) : Floats(static_cast<float>(value)) {}
    /// From a register.
    SPARKBONE_DETAIL_INLINE explicit Floats(detail::Simd::F value) : native(value) {}

    /// Reads `lane_count` floats, at any alignment.
    [[nodiscard]] SPARKBONE_DETAIL_INLINE static Floats load(const float* from) {
        return Floats{detail::Simd::load(from)};
    }
    /// Writes `lane_count` floats, at any alignment.
    SPARKBONE_DETAIL_INLINE void store(float* to) const { detail::Simd::store(to, native); }
    /// Reads one lane, which is slow.
    SPARKBONE_DETAIL_INLINE float operator[](std::size_t lane) const {
        float values[lane_count];
        store(values);
        return values[lane];
    }

    /// Adds, lane by lane. Each of these operators also has its form without `=`.
    SPARKBONE_DETAIL_ARITHMETIC(Floats, +, add)
    /// Subtracts.
    SPARKBONE_DETAIL_ARITHMETIC(Floats, -, sub)
    /// Multiplies.
    SPARKBONE_DETAIL_ARITHMETIC(Floats, *, mul)
    /// Divides.
    SPARKBONE_DETAIL_ARITHMETIC(Floats, /, div)
    SPARKBONE_DETAIL_INLINE friend Floats operator-(Floats a) {
        return Floats{detail::Simd::bit_xor(a.native, detail::Simd::as_float(detail::Simd::usplat(0x80000000U)))};
    }
    SPARKBONE_DETAIL_INLINE friend Mask operator<(Floats a, Floats b) {
        return Mask{detail::Simd::less(a.native, b.native)};
    }
    SPARKBONE_DETAIL_INLINE friend Mask operator<=(Floats a, Floats b) {
        return Mask{detail::Simd::less_equal(a.native, b.native)};
    }
    SPARKBONE_DETAIL_INLINE friend Mask operator==(Floats a, Floats b) {
        return Mask{detail::Simd::equal(a.native, b.native)};
    }
    SPARKBONE_DETAIL_INLINE friend Mask operator>(Floats a, Floats b) { return b < a; }
    SPARKBONE_DETAIL_INLINE friend Mask operator>=(Floats a, Floats b) { return b <= a; }
    SPARKBONE_DETAIL_INLINE friend Mask operator!=(Floats a, Floats b) { return !(a == b); }
};

#define SPARKBONE_DETAIL_BITWISE(op, name) \
    SPARKBONE_DETAIL_INLINE Uints& operator op##=(Uints other) { return *this = *this op other; } \
    SPARKBONE_DETAIL_INLINE friend Uints operator op(Uints a, Uints b) { \
        using S = detail::Simd; \
        return Uints{S::as_uint(S::name(S::as_float(a.native), S::as_float(b.native)))}; \
    }

/// One 32-bit unsigned integer per lane, with wrapping arithmetic.
struct Uints {
    detail::Simd::U native; ///< Its register.

    Uints() = default;
    /// The same value in every lane.
    SPARKBONE_DETAIL_INLINE Uints(std::uint32_t value) : native(detail::Simd::usplat(value)) {}
    /// From a register.
    SPARKBONE_DETAIL_INLINE explicit Uints(detail::Simd::U value) : native(value) {}

    /// Reads `lane_count` integers, at any alignment.
    [[nodiscard]] SPARKBONE_DETAIL_INLINE static Uints load(const std::uint32_t* from) {
        Uints lanes;
        std::memcpy(&lanes.native, from, sizeof lanes.native);
        return lanes;
    }
    /// Writes `lane_count` integers, at any alignment.
    SPARKBONE_DETAIL_INLINE void store(std::uint32_t* to) const { std::memcpy(to, &native, sizeof native); }
    /// Reads one lane, which is slow.
    SPARKBONE_DETAIL_INLINE std::uint32_t operator[](std::size_t lane) const {
        std::uint32_t values[lane_count];
        store(values);
        return values[lane];
    }

    /// Adds, lane by lane. Each of these operators also has its form without `=`.
    SPARKBONE_DETAIL_ARITHMETIC(Uints, +, uadd)
    /// Subtracts.
    SPARKBONE_DETAIL_ARITHMETIC(Uints, -, usub)
    /// Multiplies, keeping the low 32 bits.
    SPARKBONE_DETAIL_ARITHMETIC(Uints, *, umul)
    /// The bits that both have.
    SPARKBONE_DETAIL_BITWISE(&, bit_and)
    /// The bits that either has.
    SPARKBONE_DETAIL_BITWISE(|, bit_or)
    /// The bits that only one has.
    SPARKBONE_DETAIL_BITWISE(^, bit_xor)
    SPARKBONE_DETAIL_INLINE friend Uints operator<<(Uints a, int bits) {
        return Uints{detail::Simd::left(a.native, bits)};
    }
    SPARKBONE_DETAIL_INLINE friend Uints operator>>(Uints a, int bits) {
        return Uints{detail::Simd::right(a.native, bits)};
    }
    SPARKBONE_DETAIL_INLINE friend Mask operator==(Uints a, Uints b) {
        return Mask{detail::Simd::uequal(a.native, b.native)};
    }
    SPARKBONE_DETAIL_INLINE friend Mask operator!=(Uints a, Uints b) { return !(a == b); }
};

#undef SPARKBONE_DETAIL_ARITHMETIC
#undef SPARKBONE_DETAIL_BITWISE

} // namespace SPARKBONE_DETAIL_ISA

// For the GPU, and defined by gpu.hpp.
struct Traced;
struct TracedUint;
struct TracedMask;

/// What a field is made of: `float` for one particle or joint, `Floats` for several at once, or `Traced` for a shader.
template <class F>
concept Real = std::same_as<F, float> || std::same_as<F, Floats> || std::same_as<F, Traced>;

/// The integer that goes with a `Real`.
template <Real F>
using UintOf = std::conditional_t<std::same_as<F, float>, std::uint32_t,
                                  std::conditional_t<std::same_as<F, Floats>, Uints, TracedUint>>;
/// The truth value that goes with a `Real`.
template <Real F>
using MaskOf =
    std::conditional_t<std::same_as<F, float>, bool, std::conditional_t<std::same_as<F, Floats>, Mask, TracedMask>>;

/// A GLM vector of three floats, or of three sets of lanes.
template <Real F> using Vec3 = glm::vec<3, F>;
/// The same of four.
template <Real F> using Vec4 = glm::vec<4, F>;

/// `a` where the mask is set, else `b`. Both are evaluated.
[[nodiscard]] SPARKBONE_DETAIL_INLINE Floats select(Mask mask, Floats a, Floats b) {
    return Floats{detail::Simd::select(mask.native, a.native, b.native)};
}
/// The same for integers.
template <std::same_as<Uints> U>
[[nodiscard]] SPARKBONE_DETAIL_INLINE U select(Mask mask, U a, std::type_identity_t<U> b) {
    using S = detail::Simd;
    return Uints{S::as_uint(S::select(mask.native, S::as_float(a.native), S::as_float(b.native)))};
}
/// The same for plain values, so that one functor serves both.
template <std::same_as<bool> Truth, std::copyable T>
[[nodiscard]] SPARKBONE_DETAIL_INLINE T select(Truth mask, const T& a, const std::type_identity_t<T>& b) {
    return mask ? a : b;
}

/// Whether any lane is set.
[[nodiscard]] SPARKBONE_DETAIL_INLINE bool any(Mask mask) { return mask.bits() != 0; }
/// Whether every lane is set.
[[nodiscard]] SPARKBONE_DETAIL_INLINE bool all(Mask mask) { return mask.bits() == (1U << lane_count) - 1; }
/// A plain truth is its only lane.
[[nodiscard]] constexpr bool any(bool mask) { return mask; }
/// A plain truth is all of its lanes.
[[nodiscard]] constexpr bool all(bool mask) { return mask; }

/// Converts integers below 2^31 to floats.
[[nodiscard]] SPARKBONE_DETAIL_INLINE Floats to_float(Uints value) {
    return Floats{detail::Simd::to_float(value.native)};
}
/// Drops the fraction.
[[nodiscard]] SPARKBONE_DETAIL_INLINE Uints to_uint(Floats value) {
    return Uints{detail::Simd::truncate(value.native)};
}
/// The same for one integer.
[[nodiscard]] constexpr float to_float(std::uint32_t value) {
    return static_cast<float>(static_cast<std::int32_t>(value));
}
/// The same for one float.
[[nodiscard]] constexpr std::uint32_t to_uint(float value) {
    return static_cast<std::uint32_t>(static_cast<std::int32_t>(value));
}

} // namespace sparkbone

#include <sparkbone/core/detail/lane_bits.hpp>
#include <sparkbone/core/detail/tracing.hpp>
