#pragma once

#include <sparkbone/animation/detail/clip_block.hpp>

// How compressed keys are stored. A key is kept as its difference from the rest pose, so a knee that only bends needs
// one number. Each component of a difference is `low + step * code`, with its own count of bits for the code.
namespace sparkbone::detail {

inline constexpr std::uint32_t most_component_bits = 21;
inline constexpr int most_power = 60;

/// How one component of one track is stored. All of it fits in a word, from the top bit down:
///
///     13 bits  low    signed, in 4096ths of 2^power
///      7 bits  step   a tiny float: five bits of exponent, starting at 2^(power - 31), and two of fraction;
///                     it is halved for each bit that the code lies above the start of its byte
///      5 bits  bits   in each code
///      7 bits  where the code starts, in bits beyond its group's `starts`: three for the bit, then four for the byte
struct Coding {
    static constexpr int low_bits = 13;
    static constexpr std::uint32_t steps_per_doubling = 4;
    static constexpr std::uint32_t least_step = 7 * steps_per_doubling; // Leaves room for that halving.
    static constexpr std::uint32_t step_count = 128;

    int power = 0;
    std::int32_t low = 0;
    std::uint32_t step = least_step;
    std::uint32_t bits = 0;

    [[nodiscard]] static constexpr std::uint32_t base_exponent(int power) {
        return static_cast<std::uint32_t>(power - 31 + 127) << 23U;
    }
    [[nodiscard]] static float low_unit(int power) { return std::ldexp(1.0f, power - (low_bits - 1)); }

    [[nodiscard]] float low_value() const { return static_cast<float>(low) * low_unit(power); }
    [[nodiscard]] float step_value() const { return bit_cast<float>(base_exponent(power) + (step << 21U)); }
    [[nodiscard]] std::uint32_t word(std::uint32_t first_bit) const {
        return static_cast<std::uint32_t>(low) << 19U | (step - first_bit % 8 * steps_per_doubling) << 12U |
               bits << 7U | first_bit % 8 << 4U | first_bit / 8;
    }
    [[nodiscard]] static constexpr std::uint32_t bits_in(std::uint32_t word) { return word >> 7U & 31U; }
};

/// A track's keys, ready to pack.
struct QuantizedTrack {
    Coding codings[3] = {};
    std::vector<glm::uvec3> codes{};
    bool evenly_spaced = false; // So nearly that its key times need not be stored.

    [[nodiscard]] bool constant() const { return codings[0].bits + codings[1].bits + codings[2].bits == 0; }
    [[nodiscard]] bool at_rest() const {
        return constant() && codings[0].low == 0 && codings[1].low == 0 && codings[2].low == 0;
    }
};

/// A rotation's difference is projected onto three numbers, from the pole opposite to no rotation. Unlike dropping a
/// component, that stays accurate through a half turn, and the way back needs no square root.
inline glm::vec3 project_rotation(const glm::vec4& xyzw) { return glm::vec3{xyzw} / (1 + xyzw.w); }

template <Real F> SPARKBONE_DETAIL_INLINE Vec4<F> unproject_rotation(const Vec3<F>& point) {
    const F scale = 2.0f / (1.0f + dot(point, point));
    return {point.x * scale, point.y * scale, point.z * scale, scale - 1.0f};
}

/// A multiple of the normalised straight line between two projected rotations, the short way round. Each end's scale is
/// moved onto the other's weight, which spares both divisions.
template <Real F> SPARKBONE_DETAIL_INLINE Vec4<F> mix_projected(const Vec3<F>& from, const Vec3<F>& to, float alpha) {
    const F from_squared = dot(from, from);
    const F to_squared = dot(to, to);
    const F from_w = mul_add(from_squared, -0.5f, 0.5f);
    const F to_w = mul_add(to_squared, -0.5f, 0.5f);
    const F from_weight = mul_add(to_squared, 1 - alpha, 1 - alpha);
    const F to_weight = flip_by(mul_add(from_squared, alpha, alpha), mul_add(from_w, to_w, dot(from, to)));
    return mul_add(Vec4<F>{to.x, to.y, to.z, to_w}, to_weight, Vec4<F>{from.x, from.y, from.z, from_w} * from_weight);
}

inline namespace SPARKBONE_DETAIL_ISA {

/// The codings of `lane_count` tracks, unpacked. A code is masked where it lies and never shifted, since not every
/// processor can shift each lane by its own amount; the step is made smaller instead.
struct CodingLanes {
    Uints byte;
    Uints mask;
    Floats step;
    Floats low;

    SPARKBONE_DETAIL_INLINE static CodingLanes unpack(Uints words, int power) {
        constexpr std::uint32_t one = 127U << 23U;
        // Moved to where a float has its exponent, these two fields stand for powers of two.
        const Uints first_bit = (words << 19) & (7U << 23U);
        const Uints bits = (words << 16) & (31U << 23U);
        const Uints base = Coding::base_exponent(power);
        return {words & 15U, to_uint(from_bits(first_bit + one + bits) - from_bits(first_bit + one)),
                from_bits(((words << 9) & (127U << 21U)) + base), low_of(words, power)};
    }
    SPARKBONE_DETAIL_INLINE static Floats low_of(Uints words, int power) {
        return to_float(words & 0xfff80000U) * from_bits(Coding::base_exponent(power));
    }

    /// `key` is where the group's part of a key starts, and `starts` are those of this component.
    [[nodiscard]] SPARKBONE_DETAIL_INLINE Floats read(const std::uint8_t* key, const std::uint8_t* starts) const {
        return mul_add(to_float(words_at(key, starts, byte) & mask), step, low);
    }
};

} // namespace SPARKBONE_DETAIL_ISA
} // namespace sparkbone::detail
