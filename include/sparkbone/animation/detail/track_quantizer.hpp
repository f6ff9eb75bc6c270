#pragma once

#include <sparkbone/animation/detail/quantization.hpp>

namespace sparkbone::detail {

/// One track's keys as differences from the rest pose, and what they become with a given number of bits.
class TrackQuantizer {
public:
    TrackQuantizer(const Track& track, const glm::vec4& rest) : track_(&track), rest_(rest) {
        const glm::quat undo_rest = glm::conjugate(quat_from_xyzw(rest));
        std::vector<glm::vec4> turns;
        for (const glm::vec4& value : track.values) {
            if (track.channel == Channel::rotation) turns.push_back(to_xyzw(undo_rest * quat_from_xyzw(value)));
            else
                differences_.emplace_back(track.channel == Channel::morph ? glm::vec3{value.x - rest.x, 0, 0}
                                                                          : glm::vec3{value - rest});
        }
        project(turns);
        for (const glm::vec3& difference : differences_) {
            low_ = (glm::min)(low_, difference);
            high_ = (glm::max)(high_, difference);
        }
        const Timeline line = timeline_over(track.times);
        // A step must stay at exactly its time.
        evenly_spaced_ = track.mode == KeyMode::interpolated;
        for (std::uint32_t key = 0; key < line.count; ++key)
            evenly_spaced_ =
                evenly_spaced_ &&
                std::abs(static_cast<double>(track.times[key] - line.start) * line.keys_per_second - key) < 2e-4;
    }

    [[nodiscard]] const Track& track() const { return *track_; }
    [[nodiscard]] bool evenly_spaced() const { return evenly_spaced_; }
    [[nodiscard]] float largest_difference() const { return maximum(largest_abs(low_), largest_abs(high_)); }

    /// The coding of that many bits with the finest step that spans a component.
    [[nodiscard]] Coding coding(glm::length_t component, std::uint32_t bits, int power) const {
        constexpr double most_low = (1 << (Coding::low_bits - 1)) - 1;
        const double unit = Coding::low_unit(power);
        const double middle = (static_cast<double>(low_[component]) + high_[component]) / 2;
        Coding found{.power = power, .bits = bits};
        for (;; ++found.step) {
            const double reach = std::ldexp(found.step_value(), static_cast<int>(bits)) / 2;
            const double centred = middle - reach + found.step_value() / 2;
            found.low = static_cast<std::int32_t>(clamp(std::round(centred / unit), -most_low, most_low));
            const double off_centre = std::abs(found.low * unit - centred);
            if (bits == 0 || found.step + 1 == Coding::step_count || reach - off_centre >= high_[component] - middle)
                return found;
        }
    }

    /// The most that a component can be off under a coding.
    [[nodiscard]] float error_of(glm::length_t component, const Coding& coding) const {
        const float last = coding.low_value() + coding.step_value() * to_float((1U << coding.bits) - 1);
        const float outside = maximum(coding.low_value() - low_[component], high_[component] - last);
        return maximum(outside, coding.bits > 0 ? coding.step_value() / 2 : 0.0f);
    }

    [[nodiscard]] QuantizedTrack quantize(const Coding (&codings)[3]) const {
        QuantizedTrack made{{codings[0], codings[1], codings[2]}, {}, evenly_spaced_};
        const glm::dvec3 low = make_vec<3>([&](glm::length_t i) { return double{codings[i].low_value()}; });
        const glm::dvec3 step = make_vec<3>([&](glm::length_t i) { return double{codings[i].step_value()}; });
        const glm::dvec3 last =
            make_vec<3>([&](glm::length_t i) { return static_cast<double>((1U << codings[i].bits) - 1); });
        made.codes.reserve(differences_.size());
        for (const glm::vec3& difference : differences_)
            made.codes.emplace_back(glm::clamp((glm::dvec3{difference} - low) / step, glm::dvec3{0}, last) + 0.5);
        return made;
    }

    /// The track as it will be sampled.
    [[nodiscard]] Track restore(const QuantizedTrack& stored) const {
        const glm::vec3 low = make_vec<3>([&](glm::length_t i) { return stored.codings[i].low_value(); });
        const glm::vec3 step = make_vec<3>([&](glm::length_t i) { return stored.codings[i].step_value(); });
        return with_differences([&](std::size_t key) { return glm::vec3{stored.codes[key]} * step + low; });
    }

    /// The track with every key's difference changed by the same amount.
    [[nodiscard]] Track nudged(const glm::vec3& offset) const {
        return with_differences([&](std::size_t key) { return differences_[key] + offset; });
    }

private:
    /// Keeps to one side of the sphere while that stays well away from the pole. A joint that spins right round takes
    /// whichever side is nearer, key by key.
    void project(std::span<const glm::vec4> turns) {
        float least = 1;
        float most = -1;
        for (const glm::vec4& turn : turns) {
            least = minimum(least, turn.w);
            most = maximum(most, turn.w);
        }
        const float side = least + most < 0 ? -1.0f : 1.0f;
        const bool spins = minimum(least * side, most * side) < -0.5f;
        for (const glm::vec4& turn : turns)
            differences_.push_back(project_rotation(turn * (spins ? std::copysign(1.0f, turn.w) : side)));
    }

    template <std::invocable<std::size_t> DifferenceAt>
    [[nodiscard]] Track with_differences(DifferenceAt difference_at) const {
        Track changed{track_->target, track_->channel, track_->mode, track_->times};
        changed.values.reserve(differences_.size());
        for (std::size_t key = 0; key < differences_.size(); ++key) {
            glm::vec4 value = rest_ + glm::vec4{difference_at(key), 0};
            if (track_->channel == Channel::rotation) {
                value = to_xyzw(quat_from_xyzw(rest_) * quat_from_xyzw(unproject_rotation(difference_at(key))));
                if (key > 0 && dot(value, changed.values.back()) < 0) value = -value;
            }
            changed.values.push_back(value);
        }
        return changed;
    }

    const Track* track_;
    glm::vec4 rest_;
    std::vector<glm::vec3> differences_;
    glm::vec3 low_{endless};
    glm::vec3 high_{-endless};
    bool evenly_spaced_ = false;
};

} // namespace sparkbone::detail
