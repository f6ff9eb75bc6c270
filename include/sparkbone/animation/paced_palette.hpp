#pragma once

#include <sparkbone/core/detail/buffer.hpp>
#include <sparkbone/core/detail/quad.hpp>

namespace sparkbone {

/// The moment that a `PacedPalette` wants a pose for.
struct PoseRequest {
    float ahead = 0;   ///< Seconds from now, for `Skeleton::sample_ahead`.
    float elapsed = 0; ///< Seconds after the pose before it: the step to give a `FootPlacer` or an `Inertializer`.
};

/// Lets a distant character be posed only a few times a second. It keeps the skinning palettes of two moments, one past
/// and one to come, and shows a mix of them. Keep advancing the character on every frame, so that its events and root
/// motion stay exact. A limb that turns far between two poses looks shorter on the way: by 3% at 30 degrees.
class PacedPalette {
public:
    /// `size` is the number of matrices. Give each character its own `number`, such as its index, and their poses will
    /// be spread evenly over the frames.
    explicit PacedPalette(std::size_t size, std::uint32_t number = 0, const Allocator& allocator = {})
        : matrices_(2 * size, allocator, glm::mat4{1}),
          stagger_(static_cast<double>(number * 0x9e3779b9U) / 4294967296.0) {}

    /// Moves on by `dt`, after the character has. When a pose is due it calls `pose(request, palette)` to fill a
    /// palette, and returns true. `interval` is the seconds between poses, at most 10, and may change at any time; at
    /// `dt` or less, every frame has its own pose.
    template <std::invocable<PoseRequest, std::span<glm::mat4>> MakePose>
    bool update(float dt, float interval, MakePose&& pose);

    /// The next `update` starts afresh. Call it after a cut in the animation, or after frames in which it was left out.
    void reset() { started_ = false; }

    /// The matrices in one palette.
    [[nodiscard]] std::size_t size() const { return matrices_.size() / 2; }
    /// The two palettes, which change only when `update` returns true.
    [[nodiscard]] std::span<const glm::mat4> from() const {
        return matrices_.span().subspan((1 - newer_) * size(), size());
    }
    /// The later of the two.
    [[nodiscard]] std::span<const glm::mat4> to() const { return matrices_.span().subspan(newer_ * size(), size()); }
    /// How much of `to` is shown now, from 0 to 1. The cheapest place to mix the two is your vertex shader.
    [[nodiscard]] float share() const { return share_at(now_); }

    /// Writes the mixed palette, after `world`.
    void write(std::span<glm::mat4> palette, const glm::mat4& world = glm::mat4{1}) const {
        SPARKBONE_ASSERT(palette.size() >= size(), "PacedPalette: the palette is too short");
        palette = palette.first(minimum(palette.size(), size()));
        mix_into(palette, share(), world != glm::mat4{1} ? &world : nullptr);
    }

private:
    friend detail::Access;

    template <detail::AnyArchive A> void visit_state(A& archive) {
        archive.begin('L', "PacedPalette");
        for (double* time : {&now_, &from_time_, &to_time_}) archive.between(*time, 0, 1e300, "a time");
        archive.between(stagger_, 0, 1, "its place among the frames");
        archive.between(newer_, 0, 1, "its newer half");
        archive(started_, matrices_);
    }

    std::span<glm::mat4> half(std::size_t which) { return matrices_.span().subspan(which * size(), size()); }

    [[nodiscard]] float share_at(double time) const {
        return time < to_time_ ? static_cast<float>((time - from_time_) / (to_time_ - from_time_)) : 1.0f;
    }

    void mix_into(std::span<glm::mat4> out, float share, const glm::mat4* world = nullptr) const;

    double now_ = 0;
    double from_time_ = 0;
    double to_time_ = 0;
    std::size_t newer_ = 0;
    bool started_ = false;
    detail::Buffer<glm::mat4> matrices_;
    double stagger_;
};

} // namespace sparkbone

#include <sparkbone/animation/detail/paced_palette_impl.hpp>
