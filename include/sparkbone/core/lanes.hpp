#pragma once

#include <sparkbone/core/scalar.hpp>
#include <sparkbone/core/simd/portable.hpp>
#include <sparkbone/core/simd/vector_extensions.hpp>
#include <sparkbone/core/simd/x86.hpp>

namespace sparkbone {
inline namespace SPARKBONE_DETAIL_ISA {

/// How many values `Floats`, `Uints` and `Mask` hold: 8 with AVX2, else 4. Nothing stored depends on it.
inline constexpr std::size_t lane_count = detail::Simd::width;

// The `native` member of each of these types is its register, whose type depends on the instruction set.

/// One truth value per lane. `&&` and `||` evaluate both sides.
struct Mask {
    detail::Simd::F native;

    Mask() = default;
    SPARKBONE_DETAIL_INLINE explicit Mask(detail::Simd::F value) : native(value) {}
    template <std::same_as<bool> Truth>
    SPARKBONE_DETAIL_INLINE Mask(Truth value)
        : native(detail::Simd::as_float(detail::Simd::usplat(value ? ~0U : 0U))) {}

    explicit operator bool() const = delete; // Lanes cannot branch: use select(mask, a, b), any(mask) or all(mask).

    /// Lane `i` as bit `i`.
    [[nodiscard]] SPARKBONE_DETAIL_INLINE unsigned bits() const { return detail::Simd::signs(native); }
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
    SPARKBONE_DETAIL_INLINE friend Type operator op(Type a, Type b) { \
        return Type{detail::Simd::name(a.native, b.native)}; \
    } \
    SPARKBONE_DETAIL_INLINE Type& operator op##=(Type other) { return *this = *this op other; }

/// One float per lane, with the arithmetic of a float. Comparisons give a `Mask`.
struct Floats {
    detail::Simd::F native;

    Floats() = default;
    SPARKBONE_DETAIL_INLINE Floats(float value) : native(detail::Simd::splat(value)) {}
    template <class Number>
        requires std::is_arithmetic_v<Number>
    SPARKBONE_DETAIL_INLINE Floats(Number value) : Floats(static_cast<float>(value)) {}
    SPARKBONE_DETAIL_INLINE explicit Floats(detail::Simd::F value) : native(value) {}

    /// Reads or writes `lane_count` floats, at any alignment.
    [[nodiscard]] SPARKBONE_DETAIL_INLINE static Floats load(const float* from) {
        return Floats{detail::Simd::load(from)};
    }
    SPARKBONE_DETAIL_INLINE void store(float* to) const { detail::Simd::store(to, native); }
    SPARKBONE_DETAIL_INLINE float operator[](std::size_t lane) const {
        float values[lane_count];
        store(values);
        return values[lane];
    }

    SPARKBONE_DETAIL_ARITHMETIC(Floats, +, add)
    SPARKBONE_DETAIL_ARITHMETIC(Floats, -, sub)
    SPARKBONE_DETAIL_ARITHMETIC(Floats, *, mul)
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
    SPARKBONE_DETAIL_INLINE friend Uints operator op(Uints a, Uints b) { \
        using S = detail::Simd; \
        return Uints{S::as_uint(S::name(S::as_float(a.native), S::as_float(b.native)))}; \
    } \
    SPARKBONE_DETAIL_INLINE Uints& operator op##=(Uints other) { return *this = *this op other; }

/// One 32-bit unsigned integer per lane, with wrapping arithmetic.
struct Uints {
    detail::Simd::U native;

    Uints() = default;
    SPARKBONE_DETAIL_INLINE Uints(std::uint32_t value) : native(detail::Simd::usplat(value)) {}
    SPARKBONE_DETAIL_INLINE explicit Uints(detail::Simd::U value) : native(value) {}

    /// Reads or writes `lane_count` integers, at any alignment.
    [[nodiscard]] SPARKBONE_DETAIL_INLINE static Uints load(const std::uint32_t* from) {
        Uints lanes;
        std::memcpy(&lanes.native, from, sizeof lanes.native);
        return lanes;
    }
    SPARKBONE_DETAIL_INLINE void store(std::uint32_t* to) const { std::memcpy(to, &native, sizeof native); }
    SPARKBONE_DETAIL_INLINE std::uint32_t operator[](std::size_t lane) const {
        std::uint32_t values[lane_count];
        store(values);
        return values[lane];
    }

    SPARKBONE_DETAIL_ARITHMETIC(Uints, +, uadd)
    SPARKBONE_DETAIL_ARITHMETIC(Uints, -, usub)
    SPARKBONE_DETAIL_ARITHMETIC(Uints, *, umul)
    SPARKBONE_DETAIL_BITWISE(&, bit_and)
    SPARKBONE_DETAIL_BITWISE(|, bit_or)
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

/// What a field is made of: `float` for one particle or joint, `Floats` for several at once.
template <class F>
concept Real = std::same_as<F, float> || std::same_as<F, Floats>;

/// The integer and the truth value that go with a `Real`.
template <Real F> using UintOf = std::conditional_t<std::same_as<F, float>, std::uint32_t, Uints>;
template <Real F> using MaskOf = std::conditional_t<std::same_as<F, float>, bool, Mask>;

template <Real F> using Vec3 = glm::vec<3, F>;
template <Real F> using Vec4 = glm::vec<4, F>;

/// `a` where the mask is set, else `b`. Both are evaluated.
[[nodiscard]] SPARKBONE_DETAIL_INLINE Floats select(Mask mask, Floats a, Floats b) {
    return Floats{detail::Simd::select(mask.native, a.native, b.native)};
}
template <std::same_as<Uints> U>
[[nodiscard]] SPARKBONE_DETAIL_INLINE U select(Mask mask, U a, std::type_identity_t<U> b) {
    using S = detail::Simd;
    return Uints{S::as_uint(S::select(mask.native, S::as_float(a.native), S::as_float(b.native)))};
}
template <std::same_as<bool> Truth, std::copyable T>
[[nodiscard]] SPARKBONE_DETAIL_INLINE T select(Truth mask, const T& a, const std::type_identity_t<T>& b) {
    return mask ? a : b;
}

/// Whether any lane, or every lane, is set.
[[nodiscard]] SPARKBONE_DETAIL_INLINE bool any(Mask mask) { return mask.bits() != 0; }
[[nodiscard]] SPARKBONE_DETAIL_INLINE bool all(Mask mask) { return mask.bits() == (1U << lane_count) - 1; }
[[nodiscard]] constexpr bool any(bool mask) { return mask; }
[[nodiscard]] constexpr bool all(bool mask) { return mask; }

/// Converts integers below 2^31 to floats, and back with truncation.
[[nodiscard]] SPARKBONE_DETAIL_INLINE Floats to_float(Uints value) {
    return Floats{detail::Simd::to_float(value.native)};
}
[[nodiscard]] SPARKBONE_DETAIL_INLINE Uints to_uint(Floats value) {
    return Uints{detail::Simd::truncate(value.native)};
}
[[nodiscard]] constexpr float to_float(std::uint32_t value) {
    return static_cast<float>(static_cast<std::int32_t>(value));
}
[[nodiscard]] constexpr std::uint32_t to_uint(float value) {
    return static_cast<std::uint32_t>(static_cast<std::int32_t>(value));
}

namespace detail {
inline namespace SPARKBONE_DETAIL_ISA {

SPARKBONE_DETAIL_INLINE Uints bits_of(Floats value) { return Uints{Simd::as_uint(value.native)}; }
SPARKBONE_DETAIL_INLINE Floats from_bits(Uints value) { return Floats{Simd::as_float(value.native)}; }

/// The mask whose lane `i` is bit `i`.
SPARKBONE_DETAIL_INLINE Mask mask_from_bits(unsigned bits) {
    static constexpr std::uint32_t one_bit_each[8] = {1, 2, 4, 8, 16, 32, 64, 128};
    const Uints each = Uints::load(one_bit_each);
    return (Uints{bits} & each) == each;
}

/// For each lane, the little-endian word that starts `offsets` bytes, at most 12, into its source. Every four lanes
/// have their own source, `base + starts[lane / 4]`, of which 16 bytes must be readable.
SPARKBONE_DETAIL_INLINE Uints words_at(const std::uint8_t* base, const std::uint8_t* starts, Uints offsets) {
#ifdef SPARKBONE_DETAIL_BYTE_SHUFFLE
    return Uints{Simd::words_at(base, starts, offsets.native)};
#else
    std::uint32_t at[lane_count];
    offsets.store(at);
    const auto word = [&](std::size_t lane) SPARKBONE_DETAIL_LAMBDA {
        const std::uint8_t* bytes = base + starts[0] + at[lane];
        return bytes[0] | std::uint32_t{bytes[1]} << 8U | std::uint32_t{bytes[2]} << 16U |
               std::uint32_t{bytes[3]} << 24U;
    };
    return Uints{Simd::words(word(0), word(1), word(2), word(3))};
#endif
}

/// True only where the compiler can prove that two values are the same, which lets a kernel skip a store for free.
template <Real F> SPARKBONE_DETAIL_INLINE bool provably_same([[maybe_unused]] F a, [[maybe_unused]] F b) {
#if defined(__GNUC__) || defined(__clang__)
    bool same = false;
    if constexpr (std::same_as<F, float>) {
        same = bit_cast<std::uint32_t>(a) == bit_cast<std::uint32_t>(b);
    } else {
        using Words = std::uint64_t __attribute__((vector_size(sizeof(Floats))));
        const Words changed = bit_cast<Words>(a.native) ^ bit_cast<Words>(b.native);
        constexpr std::size_t last = lane_count / 2 - 1;
        same = (changed[0] | changed[1] | changed[last - 1] | changed[last]) == 0;
    }
    return __builtin_constant_p(same) && same;
#else
    return false;
#endif
}

} // namespace SPARKBONE_DETAIL_ISA
} // namespace detail
} // namespace sparkbone
