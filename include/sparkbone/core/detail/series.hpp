#pragma once

#include <sparkbone/core/detail/vectors.hpp>

// The functions that lanes and shaders share, so that a functor gives the same numbers on both. Their errors are stated
// in math.hpp and functions.hpp.
namespace sparkbone::detail {

template <Wide W> SPARKBONE_DETAIL_INLINE W sin_of(W x) {
    const W half_turns = floor(mul_add(x, 1 / pi, 0.5f));
    // Rounding leaves more than a quarter turn of a huge angle, where the series would run away.
    const W r = clamp(mul_add(half_turns, -9.67653589793e-4f, mul_add(half_turns, -3.140625f, x)), -1.6f, 1.6f);
    const W r2 = r * r;
    W series = mul_add(r2, -1.0f / 39916800.0f, 1.0f / 362880);
    series = mul_add(r2, mul_add(r2, mul_add(r2, series, -1.0f / 5040), 1.0f / 120), -1.0f / 6);
    return from_bits(bits_of(mul_add(r * r2, series, r)) ^ (to_uint(half_turns) << 31));
}

template <Wide W> SPARKBONE_DETAIL_INLINE W exp_of(W x) {
    x = clamp(x, -87.0f, 88.0f);
    const W power = floor(mul_add(x, 1.44269504f, 0.5f));
    const W r = mul_add(power, -0.693147181f, x);
    W series = mul_add(r, mul_add(r, mul_add(r, 1.0f / 720, 1.0f / 120), 1.0f / 24), 1.0f / 6);
    series = mul_add(r, mul_add(r, mul_add(r, series, 0.5f), 1.0f), 1.0f);
    return series * from_bits((to_uint(power) + 127U) << 23);
}

template <Wide W> SPARKBONE_DETAIL_INLINE W smoothstep_of(W from, W to, W x) {
    const W t = clamp((x - from) / (to - from), 0.0f, 1.0f);
    return t * t * mul_add(t, -2.0f, 3.0f);
}

template <Wide W> SPARKBONE_DETAIL_INLINE W round_of(W x) {
    const W below = floor(abs(x));
    return flip_by(below + step(0.5f, abs(x) - below), x);
}

template <Wide W> SPARKBONE_DETAIL_INLINE W log_of(W x) {
    // Splits x into a power of two and a factor between the square roots of 1/2 and 2.
    constexpr std::uint32_t root_half = 0x3f3504f3U;
    const UintOf<W> shifted = bits_of(x) + (0x3f800000U - root_half);
    const W power = to_float(shifted >> 23) - 127.0f;
    const W factor = from_bits((shifted & 0x007fffffU) + root_half);
    const W r = (factor - 1.0f) / (factor + 1.0f);
    const W r2 = r * r;
    const W series = mul_add(r2, mul_add(r2, mul_add(r2, mul_add(r2, 2.0f / 9, 2.0f / 7), 0.4f), 2.0f / 3), 2.0f);
    const W finite = select(x <= 3.4028234e38f, mul_add(r, series, power * 0.693147181f), x);
    const W too_small = select(x < 0.0f, from_bits(UintOf<W>{0x7fc00000U}), from_bits(UintOf<W>{0xff800000U}));
    return select(x < 1.17549435e-38f, too_small, finite);
}

template <Wide W> SPARKBONE_DETAIL_INLINE W pow_of(W base, W exponent) {
    const W power = exponent * log(abs(base));
    // Past what a float holds, the exponential is 0 or infinite.
    const W rough =
        select(abs(power) <= 87.5f, exp(power), select(power < 0.0f, 0.0f, power * from_bits(UintOf<W>{0x7f800000U})));
    const MaskOf<W> whole_exponent = floor(exponent) == exponent;
    // Whole powers of whole numbers are often used as counts and indices, so they come out whole.
    const W size = select(whole_exponent && exponent > 0.0f && floor(base) == base, round(rough), rough);
    const W negative = select(floor(exponent * 0.5f) == exponent * 0.5f, size,
                              select(whole_exponent, -size, from_bits(UintOf<W>{0x7fc00000U})));
    return select(exponent == 0.0f || base == 1.0f, 1.0f, select(base < 0.0f, negative, size));
}

template <Wide W> SPARKBONE_DETAIL_INLINE W acos_of(W cosine) {
    const W x = abs(cosine);
    W series = mul_add(x, mul_add(x, mul_add(x, -0.0012624911f, 0.0066700901f), -0.0170881256f), 0.0308918810f);
    series = mul_add(x, mul_add(x, mul_add(x, mul_add(x, series, -0.0501743046f), 0.0889789874f), -0.2145988016f),
                     1.5707963050f);
    const W angle = sqrt(1.0f - x) * series;
    return select(cosine < 0.0f, pi - angle, angle);
}

template <Wide W> SPARKBONE_DETAIL_INLINE W atan2_of(W y, W x) {
    const W r = minimum(abs(x), abs(y)) / maximum(maximum(abs(x), abs(y)), 1e-37f);
    const W r2 = r * r;
    W series = mul_add(r2, mul_add(r2, mul_add(r2, 0.0028662257f, -0.0161657367f), 0.0429096138f), -0.0752896400f);
    series = mul_add(r2, mul_add(r2, mul_add(r2, mul_add(r2, series, 0.1065626393f), -0.1420889944f), 0.1999355085f),
                     -0.3333314528f);
    const W octant = mul_add(r * r2, series, r);
    const W quadrant = select(abs(y) > abs(x), pi / 2 - octant, octant);
    const W angle = flip_by(select(flip_by(1.0f, x) < 0.0f, pi - quadrant, quadrant), y);
    return select(x <= y || y < x, angle, x + y); // Only a NaN is in no order.
}

} // namespace sparkbone::detail
