#pragma once

#include <sparkbone/animation/playback.hpp>
#include <sparkbone/core/fixed_list.hpp>

namespace sparkbone {

/// A clip and its place in a blend space. Leave `y` at 0 for a space of one dimension.
struct BlendPoint {
    Clip clip{};
    float x = 0;
    float y = 0;
};

/// The states that a blend space is playing on one character, in the order of its points.
using BlendStates = FixedList<StateId, 16>;

/// Up to 16 clips mixed by a position among them, such as speed or a direction of travel. Immutable and cheap to
/// copy. Clips with sync events keep their feet in phase and those without run free; if none has any, all keep the
/// same share of their length.
class BlendSpace {
public:
    /// A space with nothing to play.
    BlendSpace() = default;
    /// A space of one clip.
    BlendSpace(const Clip& clip) : points_(std::vector<BlendPoint>(1, BlendPoint{clip})) {}

    SPARKBONE_DETAIL_ON_DEMAND
    static Result<BlendSpace> create(std::vector<BlendPoint> points) {
        if (points.empty() || points.size() > BlendStates::capacity())
            return detail::error("a blend space takes from 1 to ", BlendStates::capacity(), " clips, not ",
                                 points.size());
        for (std::size_t i = 0; i < points.size(); ++i) {
            const auto fault = [&](const auto&... parts) {
                return detail::error("blend space: clip '", points[i].clip.name(), "' ", parts...);
            };
            if (!detail::is_finite(place(points[i]))) return fault("has a position that is not finite");
            if (!points[i].clip.rig().matches(points[0].clip.rig()))
                return fault("is for another rig than '", points[0].clip.name(), "'");
            for (std::size_t j = 0; j < i; ++j)
                if (length(place(points[i]) - place(points[j])) < 1e-9f)
                    return fault("is at the same position as '", points[j].clip.name(), "'");
        }
        BlendSpace space;
        space.points_ = detail::Shared{std::move(points)};
        return space;
    }

    [[nodiscard]] std::span<const BlendPoint> points() const {
        return points_ ? std::span{*points_} : std::span<const BlendPoint>{};
    }

    /// One weight per point, adding up to 1. They change smoothly, are exact at the points, and in one dimension are
    /// linear between neighbours.
    [[nodiscard]] FixedList<float, 16> weights(float x, float y = 0) const {
        const glm::vec2 at = detail::is_finite(glm::vec2{x, y}) ? clamp(glm::vec2{x, y}, -1e15f, 1e15f) : glm::vec2{0};
        FixedList<float, 16> shares;
        float total = 0;
        for (const BlendPoint& point : points()) {
            float share = 1;
            for (const BlendPoint& other : points()) {
                const glm::vec2 toward = place(other) - place(point);
                if (&other != &point)
                    share = minimum(share, maximum(1 - dot(at - place(point), toward) / dot(toward, toward), 0.0f));
            }
            shares.push_back(share);
            total += share;
        }
        for (float& share : shares) share = total > 0 ? share / total : 1 / static_cast<float>(shares.size());
        return shares;
    }

    /// Starts every clip, at a position. The character needs room for them all among its `max_states`.
    BlendStates play(Playback& character, float x, float y = 0, const PlayOptions& options = {}) const {
        const auto marked = [](const BlendPoint& point) {
            return std::any_of(point.clip.events().begin(), point.clip.events().end(),
                               [](const ClipEvent& event) { return event.sync; });
        };
        const bool any_marked = std::any_of(points().begin(), points().end(), marked);
        const FixedList<float, 16> shares = weights(x, y);
        BlendStates states;
        for (const BlendPoint& point : points()) {
            PlayOptions own = options;
            own.weight *= shares[states.size()];
            own.sync = options.sync || (points().size() > 1 && (!any_marked || marked(point)));
            states.push_back(character.play(point.clip, own));
        }
        return states;
    }

    /// Moves playing states to a position. `weight` is that of the whole space.
    void set_position(Playback& character, const BlendStates& states, float x, float y = 0, float weight = 1) const {
        const FixedList<float, 16> shares = weights(x, y);
        for (std::size_t i = 0; i < minimum(states.size(), shares.size()); ++i)
            if (ClipState* state = character.find(states[i])) state->weight = shares[i] * weight;
    }

private:
    static glm::vec2 place(const BlendPoint& point) { return {point.x, point.y}; }

    detail::Shared<std::vector<BlendPoint>> points_;
};

} // namespace sparkbone
