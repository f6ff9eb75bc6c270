#pragma once

#include <sparkbone/core/lanes.hpp>

// What generic code must know of `Traced` before gpu.hpp defines it.
namespace sparkbone {

// A call such as `sb::sin(x)` in a generic lambda binds where the lambda is written, so these are declared for all.
// They are templates, so that lanes still win for plain numbers of mixed types.
SPARKBONE_DETAIL_ON_DEMAND Traced select(TracedMask mask, Traced a, Traced b);
template <std::same_as<TracedUint> U> U select(TracedMask mask, U a, std::type_identity_t<U> b);
SPARKBONE_DETAIL_ON_DEMAND bool any(TracedMask mask);
SPARKBONE_DETAIL_ON_DEMAND bool all(TracedMask mask);
SPARKBONE_DETAIL_ON_DEMAND Traced to_float(TracedUint value);
SPARKBONE_DETAIL_ON_DEMAND TracedUint to_uint(Traced value);
SPARKBONE_DETAIL_ON_DEMAND Traced mul_add(Traced a, Traced b, Traced c);
SPARKBONE_DETAIL_ON_DEMAND Traced minimum(Traced a, Traced b);
SPARKBONE_DETAIL_ON_DEMAND Traced maximum(Traced a, Traced b);
SPARKBONE_DETAIL_ON_DEMAND Traced clamp(Traced x, Traced low, Traced high);
SPARKBONE_DETAIL_ON_DEMAND Traced abs(Traced x);
SPARKBONE_DETAIL_ON_DEMAND Traced sqrt(Traced x);
SPARKBONE_DETAIL_ON_DEMAND Traced floor(Traced x);
SPARKBONE_DETAIL_ON_DEMAND Traced fract(Traced x);
SPARKBONE_DETAIL_ON_DEMAND Traced mix(Traced a, Traced b, Traced t);
SPARKBONE_DETAIL_ON_DEMAND Traced mix(Traced a, Traced b, float t);
SPARKBONE_DETAIL_ON_DEMAND Traced mix(float a, float b, Traced t);
SPARKBONE_DETAIL_ON_DEMAND Traced sin(Traced x);
SPARKBONE_DETAIL_ON_DEMAND Traced cos(Traced x);
SPARKBONE_DETAIL_ON_DEMAND Traced tan(Traced x);
SPARKBONE_DETAIL_ON_DEMAND Traced acos(Traced cosine);
SPARKBONE_DETAIL_ON_DEMAND Traced atan2(Traced y, Traced x);
SPARKBONE_DETAIL_ON_DEMAND Traced exp(Traced x);
SPARKBONE_DETAIL_ON_DEMAND Traced log(Traced x);
SPARKBONE_DETAIL_ON_DEMAND Traced pow(Traced base, Traced exponent);
SPARKBONE_DETAIL_ON_DEMAND Traced step(Traced edge, Traced x);
SPARKBONE_DETAIL_ON_DEMAND Traced smoothstep(Traced from, Traced to, Traced x);
SPARKBONE_DETAIL_ON_DEMAND Traced sign(Traced x);
SPARKBONE_DETAIL_ON_DEMAND Traced round(Traced x);

namespace detail {

SPARKBONE_DETAIL_ON_DEMAND TracedUint bits_of(Traced value);
SPARKBONE_DETAIL_ON_DEMAND Traced from_bits(TracedUint value);

template <class F> inline constexpr bool tracing = std::same_as<F, Traced>;

template <class F>
concept Wide = std::same_as<F, Floats> || tracing<F>;

/// What numbers of several types give together, where at least one is not a float.
template <class... T> using WideOf = std::conditional_t<(tracing<T> || ...), Traced, Floats>;

/// A truth that is the same for all particles, unless it is being traced inside a loop.
template <class T>
concept Truth = std::same_as<T, bool> || std::same_as<T, TracedMask>;

/// The branches, loops and tables of a shader, in gpu/detail/control_flow.hpp.
template <std::copyable T> struct Tracing;

inline namespace SPARKBONE_DETAIL_ISA {
template <std::same_as<Traced> F> bool provably_same(F a, F b) { return Tracing<F>::same(a, b); }
} // namespace SPARKBONE_DETAIL_ISA

// A module branches on its fields through these two. A trace then has both ways, so that changing a field changes only
// the shader's constants.

/// Runs `body` if `on`. It may change only `changed`.
template <Real F, Truth T, std::invocable Body, std::copyable... Changed>
SPARKBONE_DETAIL_INLINE void when(T on, const Body& body, [[maybe_unused]] Changed&... changed) {
    if constexpr (tracing<F>) Tracing<F>::when(on, body, changed...);
    else if (on) body();
}

/// `first ? make_first() : make_second()`.
template <Real F, std::invocable First, std::invocable Second>
SPARKBONE_DETAIL_INLINE auto either(bool first, const First& make_first, const Second& make_second) {
    if constexpr (tracing<F>) return select(MaskOf<F>{first}, make_first(), make_second());
    else return first ? make_first() : make_second();
}

} // namespace detail
} // namespace sparkbone
