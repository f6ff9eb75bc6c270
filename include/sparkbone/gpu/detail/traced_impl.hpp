#pragma once

#include <sparkbone/gpu/traced.hpp>

// The functions that core/detail/tracing.hpp declares. traced.hpp includes this at its end.
namespace sparkbone {

#define SPARKBONE_DETAIL_DEFINE template <std::same_as<void>>

SPARKBONE_DETAIL_DEFINE Traced select(TracedMask mask, Traced a, Traced b) {
    return detail::record<Traced>("@ ? @ : @", [](bool first, float x, float y) { return first ? x : y; }, mask, a, b);
}
template <std::same_as<TracedUint> U> U select(TracedMask mask, U a, std::type_identity_t<U> b) {
    return detail::record<U>("@ ? @ : @", [](bool first, auto x, auto y) { return first ? x : y; }, mask, a, b);
}
SPARKBONE_DETAIL_DEFINE bool any(TracedMask mask) {
    const detail::Trace* const trace = detail::trace_of(mask);
    return trace != nullptr ? !trace->too_long() : detail::constant_of(mask);
}
SPARKBONE_DETAIL_DEFINE bool all(TracedMask mask) {
    const detail::Trace* const trace = detail::trace_of(mask);
    return trace != nullptr ? trace->too_long() : detail::constant_of(mask);
}
SPARKBONE_DETAIL_DEFINE Traced to_float(TracedUint value) {
    return detail::record<Traced>("float(int(@))", [](std::uint32_t x) { return to_float(x); }, value);
}
SPARKBONE_DETAIL_DEFINE TracedUint to_uint(Traced value) {
    return detail::record<TracedUint>("uint(int(@))", [](float x) { return to_uint(Floats{x})[0]; }, value);
}

namespace detail {

SPARKBONE_DETAIL_DEFINE TracedUint bits_of(Traced value) {
    return record<TracedUint>("floatBitsToUint(@)", [](float x) { return bit_cast<std::uint32_t>(x); }, value);
}
SPARKBONE_DETAIL_DEFINE Traced from_bits(TracedUint value) {
    return record<Traced>("uintBitsToFloat(@)", [](std::uint32_t x) { return bit_cast<float>(x); }, value);
}

} // namespace detail

SPARKBONE_DETAIL_DEFINE Traced mul_add(Traced a, Traced b, Traced c) {
    return detail::record<Traced>("fma(@, @, @)", [](float x, float y, float z) { return x * y + z; }, a, b, c);
}
SPARKBONE_DETAIL_DEFINE Traced minimum(Traced a, Traced b) {
    return detail::record<Traced>("lesser(@, @)", [](float x, float y) { return minimum(x, y); }, a, b);
}
SPARKBONE_DETAIL_DEFINE Traced maximum(Traced a, Traced b) {
    return detail::record<Traced>("greater(@, @)", [](float x, float y) { return maximum(x, y); }, a, b);
}
SPARKBONE_DETAIL_DEFINE Traced abs(Traced x) {
    return detail::record<Traced>("abs(@)", [](float value) { return std::abs(value); }, x);
}
SPARKBONE_DETAIL_DEFINE Traced sqrt(Traced x) {
    return detail::record<Traced>("sqrt(@)", [](float value) { return std::sqrt(value); }, x);
}
SPARKBONE_DETAIL_DEFINE Traced floor(Traced x) {
    return detail::record<Traced>("floor(@)", [](float value) { return std::floor(value); }, x);
}

SPARKBONE_DETAIL_DEFINE Traced clamp(Traced x, Traced low, Traced high) { return minimum(high, maximum(low, x)); }
SPARKBONE_DETAIL_DEFINE Traced fract(Traced x) { return x - floor(x); }
SPARKBONE_DETAIL_DEFINE Traced mix(Traced a, Traced b, Traced t) { return mul_add(b - a, t, a); }
SPARKBONE_DETAIL_DEFINE Traced mix(Traced a, Traced b, float t) { return mul_add(b - a, t, a); }
SPARKBONE_DETAIL_DEFINE Traced mix(float a, float b, Traced t) { return mul_add(b - a, t, a); }
SPARKBONE_DETAIL_DEFINE Traced sin(Traced x) { return detail::sin_of(x); }
SPARKBONE_DETAIL_DEFINE Traced cos(Traced x) { return sin(x + detail::pi / 2); }
SPARKBONE_DETAIL_DEFINE Traced tan(Traced x) { return sin(x) / cos(x); }
SPARKBONE_DETAIL_DEFINE Traced acos(Traced cosine) { return detail::acos_of(cosine); }
SPARKBONE_DETAIL_DEFINE Traced atan2(Traced y, Traced x) { return detail::atan2_of(y, x); }
SPARKBONE_DETAIL_DEFINE Traced exp(Traced x) { return detail::exp_of(x); }
SPARKBONE_DETAIL_DEFINE Traced log(Traced x) { return detail::log_of(x); }
SPARKBONE_DETAIL_DEFINE Traced pow(Traced base, Traced exponent) { return detail::pow_of(base, exponent); }
SPARKBONE_DETAIL_DEFINE Traced step(Traced edge, Traced x) { return select(x < edge, 0.0f, 1.0f); }
SPARKBONE_DETAIL_DEFINE Traced smoothstep(Traced from, Traced to, Traced x) {
    return detail::smoothstep_of(from, to, x);
}
SPARKBONE_DETAIL_DEFINE Traced sign(Traced x) { return select(x > 0.0f, 1.0f, select(x < 0.0f, -1.0f, 0.0f)); }
SPARKBONE_DETAIL_DEFINE Traced round(Traced x) { return detail::round_of(x); }

#undef SPARKBONE_DETAIL_DEFINE

} // namespace sparkbone
