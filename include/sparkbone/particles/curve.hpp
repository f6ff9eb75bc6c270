#pragma once

#include <sparkbone/core/fixed_list.hpp>
#include <sparkbone/core/random.hpp>
#include <sparkbone/particles/detail/ramps.hpp>

namespace sparkbone {

/// A value drawn evenly between two ends. One number makes both ends the same.
struct Range {
    float low = 0;  ///< The least value.
    float high = 0; ///< The greatest.

    constexpr Range() = default;
    /// Always this value.
    constexpr Range(float value) : low(value), high(value) {}
    /// Between these two.
    constexpr Range(float from, float to) : low(from), high(to) {}

    /// Counts as one draw even when the ends are the same, so that widening one range leaves other values as they were.
    template <Real F> [[nodiscard]] SPARKBONE_DETAIL_INLINE F pick(BasicRandom<F>& random) const {
        if constexpr (detail::tracing<F>) return select(MaskOf<F>{low != high}, random.uniform(low, high), low);
        if (low != high) return random.uniform(low, high);
        random.bits();
        return low;
    }
};

/// One corner of a `Curve`.
struct CurveKey {
    float at = 0;    ///< From 0 at birth to 1 at death.
    float value = 1; ///< Usually a factor.

private:
    friend detail::Access;
    template <detail::AnyArchive A> void visit_state(A& archive) { archive(at, value); }
};

/// One stop of a `Gradient`.
struct GradientKey {
    float at = 0;       ///< From 0 at birth to 1 at death.
    glm::vec4 value{1}; ///< RGBA, not premultiplied.

private:
    friend detail::Access;
    template <detail::AnyArchive A> void visit_state(A& archive) { archive(at, value); }
};

/// Straight lines between up to eight keys in rising order, level beyond the ends. With no keys it is 1.
using Curve = FixedList<CurveKey, 8>;
/// The same for colours. With no keys it is white.
using Gradient = FixedList<GradientKey, 8>;

/// The value of a curve or gradient at a point from 0 to 1.
template <detail::RampKey Key, Real F> [[nodiscard]] auto evaluate(const FixedList<Key, 8>& keys, F at) {
    return detail::Ramps<Key>{keys}(at);
}

} // namespace sparkbone
