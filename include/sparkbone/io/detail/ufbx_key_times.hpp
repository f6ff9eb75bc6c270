#pragma once

#include <sparkbone/io/detail/ufbx_context.hpp>

namespace sparkbone::detail {

inline bool varies(const ufbx_anim_curve& curve) {
    const ufbx_keyframe_list& keys = curve.keyframes;
    if (keys.count < 2) return false;
    return curve.min_value != curve.max_value || std::any_of(keys.begin(), keys.end(), [](const ufbx_keyframe& key) {
               return key.left.dy != 0 || key.right.dy != 0;
           });
}

/// A stretch of the file's timeline, in seconds.
struct TimeRange {
    double begin = 0;
    double end = 0;

    /// How long a jump takes: an instant, but one that a clip's floats can tell from none.
    [[nodiscard]] double instant(double time) const { return maximum(1e-5, 4e-7 * std::abs(time - begin)); }
};

/// Gathers the times at which any of some curves has a corner or a jump. Between those they are all smooth.
class KeyTimes {
public:
    KeyTimes(const TimeRange& range, UfbxContext& context) : range_(range), context_(context) {}

    Result<void> add(const ufbx_anim_curve& curve) {
        SPARKBONE_DETAIL_TRY(add_pass(curve, 0, false));
        SPARKBONE_DETAIL_TRY(add_repeats(curve, curve.pre_extrapolation, curve.min_time - range_.begin, -1));
        return add_repeats(curve, curve.post_extrapolation, range_.end - curve.max_time, 1);
    }

    /// In order, with both ends of the range. The list has been counted.
    Result<std::vector<double>> finish() {
        SPARKBONE_DETAIL_TRY(context_.budget.push(times_, range_.begin));
        SPARKBONE_DETAIL_TRY(context_.budget.push(times_, range_.end));
        std::sort(times_.begin(), times_.end());
        times_.erase(std::unique(times_.begin(), times_.end()), times_.end());
        return std::move(times_);
    }

private:
    Result<void> add_time(double time) {
        return time > range_.begin && time < range_.end ? context_.budget.push(times_, time) : Result<void>{};
    }

    Result<void> add_jump(double time) {
        SPARKBONE_DETAIL_TRY(add_time(time - range_.instant(time)));
        return add_time(time + range_.instant(time));
    }

    /// The curve's keys, moved by `shift`.
    Result<void> add_pass(const ufbx_anim_curve& curve, double shift, bool backwards) {
        const ufbx_keyframe_list& keys = curve.keyframes;
        SPARKBONE_DETAIL_TRY(context_.effort.spend(2 * keys.count));
        const auto time_of = [&](std::size_t i) {
            return shift + (backwards ? curve.min_time + curve.max_time - keys[i].time : keys[i].time);
        };
        for (std::size_t i = 0; i < keys.count; ++i) {
            SPARKBONE_DETAIL_TRY(add_time(time_of(i)));
            if (i + 1 == keys.count || keys[i].value == keys[i + 1].value) continue;
            if (keys[i].interpolation == UFBX_INTERPOLATION_CONSTANT_PREV)
                SPARKBONE_DETAIL_TRY(add_jump(time_of(i + 1)));
            if (keys[i].interpolation == UFBX_INTERPOLATION_CONSTANT_NEXT) SPARKBONE_DETAIL_TRY(add_jump(time_of(i)));
        }
        return {};
    }

    /// The passes that fill the `span` seconds before or after the curve's own.
    Result<void> add_repeats(const ufbx_anim_curve& curve, const ufbx_extrapolation& how, double span, double side) {
        const double period = curve.max_time - curve.min_time;
        if (how.mode == UFBX_EXTRAPOLATION_CONSTANT || how.mode == UFBX_EXTRAPOLATION_SLOPE ||
            !(span > 0 && period > 0))
            return {};
        const double passes = minimum(std::ceil(span / period), how.repeat_count < 0 ? 1e15 : how.repeat_count);
        // What their keys will cost at the least, so that an endless loop is refused before it is unrolled.
        SPARKBONE_DETAIL_TRY(context_.effort.spend(16 * passes * static_cast<double>(curve.keyframes.count)));
        for (std::uint64_t pass = 1; pass <= static_cast<std::uint64_t>(passes); ++pass) {
            const double shift = side * period * static_cast<double>(pass);
            SPARKBONE_DETAIL_TRY(add_pass(curve, shift, how.mode == UFBX_EXTRAPOLATION_MIRROR && pass % 2 == 1));
            if (how.mode == UFBX_EXTRAPOLATION_REPEAT)
                SPARKBONE_DETAIL_TRY(add_jump(shift + (side > 0 ? curve.min_time : curve.max_time)));
        }
        return {};
    }

    TimeRange range_;
    UfbxContext& context_;
    std::vector<double> times_;
};

} // namespace sparkbone::detail
