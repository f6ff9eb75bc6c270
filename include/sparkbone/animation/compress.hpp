#pragma once

#include <sparkbone/animation/bake.hpp>
#include <sparkbone/animation/blend.hpp>

namespace sparkbone {

/// Lengths are in model units; the defaults suit metres.
struct CompressOptions {
    float tolerance = 0.001f; ///< The most that a measured point may move, in model space.
    float distance = 0.03f;   ///< Points are measured at each joint and this far along each of its axes, for the skin.
    float morph_tolerance = 0.002f; ///< The most that a morph weight may change.
};

struct CompressedClip {
    Clip clip{};
    /// The farthest that a point moved, under `Linear`, at every key and at three times between each two.
    float error = 0;
};

namespace detail {

/// Gives each track just the bits that keep the points below it within the tolerance.
class Compressor {
public:
    Compressor(const Clip& clip, const CompressOptions& options)
        : rig_(clip.rig()), options_(options), desc_(clip.to_desc()), reach_(rig_.size(), options.distance),
          parent_scale_(rig_.size(), 0.0f), budgets_(rig_.size()), errors_(rig_.size()) {
        const std::vector<float> keys = key_times(desc_);
        for (std::size_t key = 0; key < keys.size(); ++key)
            for (int part = 0; part < (key + 1 < keys.size() ? 4 : 1); ++part)
                times_.push_back(part == 0 ? keys[key] : mix(keys[key], keys[key + 1], static_cast<float>(part) / 4));
        reference_.resize(times_.size() * rig_.size());
        for (std::size_t frame = 0; frame < times_.size(); ++frame) {
            pose_at(clip, frame, matrices_at(frame));
            if (frame % 4 == 0) measure_leverage(matrices_at(frame));
        }
        for (Track& track : desc_.tracks)
            if (track.channel == Channel::rotation && track.mode != KeyMode::cubic && track.times.size() > 1)
                flatten(track);
    }

    /// Starts generous, and tightens the joints above each point that misses until none does.
    [[nodiscard]] std::optional<CompressedClip> run() {
        // The margin covers the times between those that are measured.
        const float limit = options_.tolerance * 0.98f;
        std::fill(budgets_.begin(), budgets_.end(), 2 * limit);
        for (int round = 0; round < 100; ++round) {
            const Clip clip = pack();
            const float worst = measure(clip);
            if (worst <= limit) return CompressedClip{clip, worst};
            for (std::size_t joint = rig_.size(); joint-- > 0;) {
                if (errors_[joint] > limit) budgets_[joint] *= round < 30 ? 0.88f : 0.7f;
                if (const std::size_t parent = rig_.parent(joint); parent != no_joint)
                    errors_[parent] = maximum(errors_[parent], errors_[joint]);
            }
        }
        return std::nullopt;
    }

private:
    std::span<glm::mat4> matrices_at(std::size_t frame) {
        return std::span{reference_}.subspan(frame * rig_.size(), rig_.size());
    }

    /// Differences have no bones of their own, so an additive clip is measured on top of the rest pose.
    void pose_at(const Clip& clip, std::size_t frame, std::span<glm::mat4> matrices) {
        sample(clip, times_[frame], desc_.additive ? difference_ : pose_);
        if (desc_.additive) {
            pose_.reset();
            blend_additive(pose_, difference_, 1);
        }
        local_to_model(pose_, matrices);
    }

    void measure_leverage(std::span<const glm::mat4> matrices) {
        for (std::size_t joint = 0; joint < rig_.size(); ++joint) {
            const std::size_t parent = rig_.parent(joint);
            const float scale = parent == no_joint ? 1.0f : largest_scale(matrices[parent]);
            parent_scale_[joint] = maximum(parent_scale_[joint], scale);
            for (std::size_t above = parent; above != no_joint; above = rig_.parent(above))
                reach_[above] =
                    maximum(reach_[above], length(matrices[joint][3] - matrices[above][3]) + options_.distance);
        }
    }

    /// Keys are normalised when read, so scaling each until one component is constant saves that component's bits.
    static void flatten(Track& track) {
        glm::vec4 least{1};
        for (const glm::vec4& value : track.values) least = (glm::min)(least, value * glm::sign(track.values[0]));
        glm::length_t steadiest = 0;
        for (glm::length_t i = 1; i < 4; ++i) steadiest = least[i] > least[steadiest] ? i : steadiest;
        if (least[steadiest] < 0.4f) return;
        for (glm::vec4& value : track.values) value /= std::abs(value[steadiest]);
    }

    /// How far one of a track's components may be off.
    [[nodiscard]] float allowance(const Track& track) const {
        if (track.channel == Channel::morph) return options_.morph_tolerance;
        const float budget = budgets_[track.target];
        if (track.channel == Channel::translation) return budget / maximum(parent_scale_[track.target], 1e-12f);
        if (track.channel == Channel::rotation) return budget / maximum(2 * reach_[track.target], 1e-12f);
        return budget * largest_abs(glm::vec3{track.values[0]}) / maximum(reach_[track.target], 1e-12f);
    }

    /// May turn the track into a constant, at its rest value if that is near enough.
    TrackFormat choose_format(Track& track) const {
        if (track.mode == KeyMode::cubic) return {};
        glm::vec4 low{endless};
        glm::vec4 high{-endless};
        for (const glm::vec4& value : track.values) {
            low = (glm::min)(low, value);
            high = (glm::max)(high, value);
        }
        const float allowed = allowance(track);
        TrackFormat format{true, (low + high) * 0.5f};
        for (glm::length_t i = 0; i < static_cast<glm::length_t>(components_of(track.channel)); ++i) {
            // Each integer stands for the middle of its share of the range.
            while (format.bits[i] <= most_component_bits &&
                   high[i] - low[i] > 2 * allowed * static_cast<float>(1U << format.bits[i]))
                ++format.bits[i];
            format.step[i] = (high[i] - low[i]) / static_cast<float>(1U << format.bits[i]);
            format.low[i] = low[i] + format.step[i] / 2;
            format.quantized = format.quantized && format.bits[i] <= most_component_bits;
        }
        if (format.bits == glm::uvec4{0}) {
            const RigData& rig = data_of(rig_);
            const glm::vec4 rest = read_value((desc_.additive ? rig.identity : rig.rest).data() +
                                                  pose_offset(rig.layout, track.channel, track.target),
                                              track.channel);
            const glm::vec4 middle = track.channel == Channel::rotation ? normalize(format.low) : format.low;
            track.times = {0};
            track.values = {length(middle - rest) + length(high - low) / 2 <= allowed ? rest : middle};
            return {};
        }
        if (!format.quantized) tidy(track);
        return format;
    }

    [[nodiscard]] Clip pack() const {
        ClipDesc desc = desc_;
        std::vector<TrackFormat> formats;
        formats.reserve(desc.tracks.size());
        for (Track& track : desc.tracks) formats.push_back(choose_format(track));
        return Access::make<Clip>(pack_clip(rig_, std::move(desc), formats, {}));
    }

    float measure(const Clip& clip) {
        std::fill(errors_.begin(), errors_.end(), 0.0f);
        std::vector<glm::mat4> matrices(rig_.size());
        float worst = 0;
        for (std::size_t frame = 0; frame < times_.size(); ++frame) {
            pose_at(clip, frame, matrices);
            for (std::size_t joint = 0; joint < rig_.size(); ++joint) {
                const glm::mat4& exact = matrices_at(frame)[joint];
                const glm::mat4 off = matrices[joint] - exact;
                float squared = dot(off[3], off[3]);
                for (glm::length_t axis = 0; axis < 3; ++axis) {
                    const glm::vec4 swing = off[axis] * (options_.distance / maximum(length(exact[axis]), 1e-12f));
                    squared =
                        maximum(squared, dot(off[3], off[3]) + dot(swing, swing) + 2 * std::abs(dot(off[3], swing)));
                }
                errors_[joint] = maximum(errors_[joint], std::sqrt(squared));
                worst = maximum(worst, errors_[joint]);
            }
        }
        return worst;
    }

    Rig rig_;
    Pose pose_{rig_};
    Pose difference_{rig_};
    CompressOptions options_;
    ClipDesc desc_;
    std::vector<float> times_;
    std::vector<glm::mat4> reference_;
    std::vector<float> reach_;
    std::vector<float> parent_scale_;
    std::vector<float> budgets_;
    std::vector<float> errors_;
};

} // namespace detail

/// A smaller clip that stays within a tolerance, and still samples at any time for the same cost. Cubic tracks are
/// kept as they are, an additive clip is measured over the rest pose, and a clip that cannot be made smaller comes back
/// unchanged.
inline Result<CompressedClip> compress(const Clip& clip, const CompressOptions& options = {}) {
    if (detail::non_negative(options.tolerance) == 0 || !detail::is_finite(options.distance) || options.distance < 0 ||
        detail::non_negative(options.morph_tolerance) == 0)
        return detail::error("clip '", clip.name(),
                             "': compression needs positive tolerances and a distance of at least 0");
    const std::optional<CompressedClip> smaller = detail::Compressor{clip, options}.run();
    return smaller && smaller->clip.size_bytes() < clip.size_bytes() ? *smaller : CompressedClip{clip, 0};
}

} // namespace sparkbone
