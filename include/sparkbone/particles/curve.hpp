#pragma once

#include <sparkbone/core/fixed_list.hpp>
#include <sparkbone/core/random.hpp>

namespace sparkbone {

/// A value drawn evenly between two ends. One number makes both ends the same.
struct Range {
    float low = 0;
    float high = 0;

    constexpr Range() = default;
    constexpr Range(float value) : low(value), high(value) {}
    constexpr Range(float from, float to) : low(from), high(to) {}

    /// Counts as one draw even when the ends are the same, so that widening one range leaves other values as they were.
    template <Real F> [[nodiscard]] SPARKBONE_DETAIL_INLINE F pick(BasicRandom<F>& random) const {
        if (low != high) return random.uniform(low, high);
        random.bits();
        return low;
    }
};

struct CurveKey {
    float at = 0; ///< From 0 at birth to 1 at death.
    float value = 1;
};

struct GradientKey {
    float at = 0; ///< From 0 at birth to 1 at death.
    glm::vec4 value{1};
};

/// Straight lines between up to eight keys in rising order, level beyond the ends. With no keys it is 1.
using Curve = FixedList<CurveKey, 8>;
using Gradient = FixedList<GradientKey, 8>;

namespace detail {

template <class K>
concept RampKey = std::same_as<K, CurveKey> || std::same_as<K, GradientKey>;

/// A curve as a first value plus one clamped ramp per segment, which lanes can add up without searching.
template <RampKey Key> class Ramps {
    using Value = decltype(Key::value);

public:
    explicit Ramps(const FixedList<Key, 8>& keys) : first_(keys.empty() ? Value{1} : keys[0].value) {
        for (; count_ + 1 < keys.size(); ++count_) {
            const Key& from = keys[count_];
            const Key& to = keys[count_ + 1];
            const float width = maximum(to.at - from.at, 1e-7f);
            segments_[count_] = {1 - from.at, width, (to.value - from.value) / width};
        }
    }

    template <Real F> SPARKBONE_DETAIL_INLINE auto operator()(F at) const { return at_life<F>(1.0f - at); }

    template <Real F> SPARKBONE_DETAIL_INLINE auto at_life(F life) const {
        std::conditional_t<std::same_as<Value, float>, F, Vec4<F>> value{first_};
        const auto add = [&](const Segment& segment) SPARKBONE_DETAIL_LAMBDA {
            value = mul_add(segment.slope, clamp(segment.start - life, F{0.0f}, F{segment.width}), value);
        };
        // Most curves have no more than these two, and a spare one adds zero.
        add(segments_[0]);
        add(segments_[1]);
        if (count_ > 2) [[unlikely]]
            for (std::size_t i = 2; i < count_; ++i) add(segments_[i]);
        return value;
    }

private:
    struct Segment {
        float start; // As life, which counts down.
        float width;
        Value slope;
    };

    Value first_;
    std::size_t count_ = 0;
    Segment segments_[7] = {};
};

} // namespace detail

/// The value of a curve or gradient at a point from 0 to 1.
template <detail::RampKey Key, Real F> [[nodiscard]] auto evaluate(const FixedList<Key, 8>& keys, F at) {
    return detail::Ramps<Key>{keys}(at);
}

} // namespace sparkbone
