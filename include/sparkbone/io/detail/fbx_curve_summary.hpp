#pragma once

#include <sparkbone/io/detail/fbx_document.hpp>

namespace sparkbone::detail {

/// What matters about an FBX curve to a reader that draws straight lines between the keys inside a clip's range.
struct FbxCurveSummary {
    double low = 0;
    double high = 0;
    double mean = 0;
    double widest_move = 0; // Between two keys that are more than a frame apart.
    bool has_keys = false;
    bool bends = false;      // It has a tangent or a step between two such keys.
    bool is_cut = false;     // It needs a key that is outside the range.
    bool carries_on = false; // It repeats or slopes past its keys, inside the range.

    [[nodiscard]] bool varies() const { return high - low > 1e-5 * maximum(1.0, std::abs(high)); }
};

class FbxCurveReader {
public:
    explicit FbxCurveReader(Budget& budget) : budget_(budget) {}

    /// `begin` and `end` are in the file's ticks, and both zero for a clip that spans its keys.
    Result<FbxCurveSummary> summarize(const FbxRecord& curve, double begin, double end) {
        FbxCurveSummary summary;
        SPARKBONE_DETAIL_TRY(curve.child("KeyValueFloat").read_array(values_, budget_));
        SPARKBONE_DETAIL_TRY(curve.child("KeyTime").read_array(times_, budget_));
        if (values_.empty() || values_.size() != times_.size()) return summary;
        summary.has_keys = true;
        summary.low = summary.high = values_[0];
        for (const double value : values_) {
            summary.low = minimum(summary.low, value);
            summary.high = maximum(summary.high, value);
            summary.mean += value / static_cast<double>(values_.size());
        }
        SPARKBONE_DETAIL_TRY(look_between_keys(curve, begin, end, summary));
        const auto extends = [&](const char* side) {
            const FbxFields::Value type = curve.child(side).child("Type").fields.next();
            return type.text.empty() ? type.whole != 0 && type.whole != 'C' : type.text != "C";
        };
        summary.carries_on = summary.varies() && ((times_[0] > begin + slack && extends("Pre-Extrapolation")) ||
                                                  (times_.back() < end - slack && extends("Post-Extrapolation")));
        return summary;
    }

private:
    static constexpr double ticks_per_second = 46186158000;
    static constexpr double longest_frame = ticks_per_second / 19.5;
    static constexpr double slack = 10000; // Assimp's own, at the ends of a range.

    Result<void> look_between_keys(const FbxRecord& curve, double begin, double end, FbxCurveSummary& summary) {
        SPARKBONE_DETAIL_TRY(curve.child("KeyAttrFlags").read_array(flags_, budget_));
        SPARKBONE_DETAIL_TRY(curve.child("KeyAttrRefCount").read_array(runs_, budget_));
        SPARKBONE_DETAIL_TRY(curve.child("KeyAttrDataFloat").read_array(tangents_, budget_));
        const bool ranged = begin != 0 || end != 0;
        std::size_t run = 0;
        double run_end = runs_.empty() ? 0 : runs_[0];
        for (std::size_t key = 0; key + 1 < times_.size(); ++key) {
            while (run + 1 < runs_.size() && static_cast<double>(key) >= run_end) run_end += runs_[++run];
            if (ranged && (times_[key + 1] <= begin + slack || times_[key] >= end - slack)) continue;
            const double move = std::abs(values_[key + 1] - values_[key]);
            const bool moves = move > 1e-5 * maximum(1.0, std::abs(values_[key]));
            const double span = times_[key + 1] - times_[key];
            // Between frames, a cut loses less than a frame.
            if (span <= longest_frame) continue;
            if (moves && ranged && (times_[key] < begin - slack || times_[key + 1] > end + slack))
                summary.is_cut = true;
            summary.widest_move = maximum(summary.widest_move, move);
            constexpr unsigned linear = 4;
            constexpr unsigned cubic = 8;
            const unsigned flags = run < flags_.size() && std::abs(flags_[run]) < 5e9
                                       ? static_cast<unsigned>(static_cast<std::int64_t>(flags_[run]))
                                       : linear;
            if ((flags & linear) == 0 && (moves || ((flags & cubic) != 0 && slopes(run, curve.fields.binary))))
                summary.bends = true;
        }
        if (ranged && (times_.back() < begin - slack || times_[0] > end + slack)) summary.is_cut = true;
        return {};
    }

    /// Whether a cubic leaves or arrives on a slope.
    [[nodiscard]] bool slopes(std::size_t run, bool binary) const {
        for (std::size_t i = 4 * run; i < minimum(4 * run + 2, tangents_.size()); ++i) {
            double slope = tangents_[i];
            // Text files may hold a float's bits as a whole number.
            if (!binary && std::abs(slope) > 1e6 && std::abs(slope) < 5e9)
                slope = bit_cast<float>(static_cast<std::uint32_t>(static_cast<std::int64_t>(slope)));
            if (std::abs(slope) > 1e-4) return true;
        }
        return false;
    }

    Budget& budget_;
    std::vector<double> times_;
    std::vector<double> values_;
    std::vector<double> flags_;
    std::vector<double> runs_;
    std::vector<double> tangents_;
};

} // namespace sparkbone::detail
