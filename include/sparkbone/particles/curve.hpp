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

    template <Real F> [[nodiscard]] F pick(BasicRandom<F>& random) const { return random.uniform(low, high); }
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
            segments_[count_] = {from.at, 1 / maximum(to.at - from.at, 1e-7f), to.value - from.value};
        }
    }

    template <Real F> SPARKBONE_DETAIL_INLINE auto operator()(F at) const {
        std::conditional_t<std::same_as<Value, float>, F, Vec4<F>> value{first_};
        const auto add = [&](const Segment& segment) SPARKBONE_DETAIL_LAMBDA {
            value = mul_add(segment.rise, clamp((at - segment.start) * segment.steepness, F{0.0f}, F{1.0f}), value);
        };
        // Most curves have no more than these two, and a spare one adds zero.
        add(segments_[0]);
        add(segments_[1]);
        for (std::size_t i = 2; i < count_; ++i) add(segments_[i]);
        return value;
    }

private:
    struct Segment {
        float start;
        float steepness;
        Value rise;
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
