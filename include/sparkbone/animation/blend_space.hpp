#pragma once

#include <sparkbone/animation/playback.hpp>
#include <sparkbone/core/fixed_list.hpp>

namespace sparkbone {

/// A clip and its place in a blend space. Leave `y` at 0 for a space of one dimension.
struct BlendPoint {
    Clip clip{}; ///< What plays, alone, at this place.
    float x = 0; ///< In any unit, such as metres a second. Use the same one for both axes.
    float y = 0; ///< The second axis.
};

/// The states that a blend space is playing on one character, in the order of its points.
using BlendStates = FixedList<StateId, 16>;

/// Up to 16 clips mixed by a position among them, such as speed or a direction of travel. Immutable and cheap to
/// copy. Clips with sync events keep their feet in phase and those without run free; if none has any, all keep the
/// same share of their length. That holds for clips that play once too.
class BlendSpace {
public:
    /// A space with nothing to play.
    BlendSpace() = default;
    /// A space of one clip.
    BlendSpace(const Clip& clip) : data_(Data{std::vector<BlendPoint>(1, BlendPoint{clip})}) {}

    /// Takes from 1 to 16 points, at different places and with clips of one rig.
    SPARKBONE_DETAIL_ON_DEMAND
    static Result<BlendSpace> create(std::vector<BlendPoint> points);

    /// In the order that they were given.
    [[nodiscard]] std::span<const BlendPoint> points() const {
        return data_ ? std::span{data_->points} : std::span<const BlendPoint>{};
    }

    /// One weight per point, adding up to 1. They change smoothly, are exact at the points, and in one dimension are
    /// linear between neighbours.
    [[nodiscard]] FixedList<float, 16> weights(float x, float y = 0) const;

    /// Starts every clip, at a position. The character needs room for them all among its `max_states`.
    BlendStates play(Playback& character, float x, float y = 0, const PlayOptions& options = {}) const;

    /// Moves playing states to a position. `weight` is that of the whole space. A clip that was pushed out for room
    /// comes back under its old id.
    void set_position(Playback& character, const BlendStates& states, float x, float y = 0, float weight = 1) const;

private:
    friend detail::Access;
    template <detail::Object Visit> void visit_assets(Visit visit) const {
        for (const BlendPoint& point : points()) detail::Access::visit_assets(point.clip, visit);
    }

    struct Data {
        std::vector<BlendPoint> points;
        float xs[BlendStates::capacity()] = {}; // Their places again, for lanes.
        float ys[BlendStates::capacity()] = {};
    };

    static glm::vec2 place(const BlendPoint& point) { return {point.x, point.y}; }

    /// Whether a point's clip keeps in phase with the others.
    [[nodiscard]] bool syncs(std::size_t point) const;

    detail::Shared<Data> data_;
};

} // namespace sparkbone

#include <sparkbone/animation/detail/blend_space_impl.hpp>
