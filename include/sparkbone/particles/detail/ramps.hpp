#pragma once

#include <sparkbone/core/fixed_list.hpp>
#include <sparkbone/core/math.hpp>

#include <span>

namespace sparkbone {

struct CurveKey;
struct GradientKey;

} // namespace sparkbone

namespace sparkbone::detail {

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
        if constexpr (tracing<F>) {
            const auto add_the_rest = [&] {
                for (std::size_t i = 2; i < std::size(segments_); ++i) add(segments_[i]);
            };
            when<F>(count_ > 2, add_the_rest, value);
        } else if (count_ > 2) [[unlikely]] {
            for (std::size_t i = 2; i < count_; ++i) add(segments_[i]);
        }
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

} // namespace sparkbone::detail
