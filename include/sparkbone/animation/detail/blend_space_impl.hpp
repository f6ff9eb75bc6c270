#pragma once

#include <sparkbone/animation/blend_space.hpp>

// The workings of blend_space.hpp, which includes this at its end.
namespace sparkbone {
namespace detail {

/// `point` itself, unless an earlier one is too near to tell from it.
inline std::size_t first_at_place_of(std::span<const BlendPoint> points, std::size_t point) {
    for (std::size_t i = 0; i < point; ++i)
        if (length(glm::vec2{points[i].x - points[point].x, points[i].y - points[point].y}) < 1e-9f) return i;
    return point;
}

} // namespace detail

template <std::same_as<void>> Result<BlendSpace> BlendSpace::create(std::vector<BlendPoint> points) {
    if (points.empty() || points.size() > BlendStates::capacity())
        return detail::error("a blend space takes from 1 to ", BlendStates::capacity(), " clips, not ", points.size());
    for (std::size_t i = 0; i < points.size(); ++i) {
        const auto fault = [&](const auto&... parts) {
            return detail::error("blend space: clip '", points[i].clip.name(), "' ", parts...);
        };
        if (!detail::is_finite(place(points[i]))) return fault("has a position that is not finite");
        if (!points[i].clip.rig().matches(points[0].clip.rig()))
            return fault("is for another rig than '", points[0].clip.name(), "'");
        if (const std::size_t twin = detail::first_at_place_of(points, i); twin < i)
            return fault("is at the same position as '", points[twin].clip.name(), "'");
    }
    BlendSpace space;
    Data data{std::move(points)};
    for (std::size_t i = 0; i < data.points.size(); ++i) {
        data.xs[i] = data.points[i].x;
        data.ys[i] = data.points[i].y;
    }
    space.data_ = detail::Shared{std::move(data)};
    return space;
}

inline FixedList<float, 16> BlendSpace::weights(float x, float y) const {
    const glm::vec2 at = detail::is_finite(glm::vec2{x, y}) ? clamp(glm::vec2{x, y}, -1e15f, 1e15f) : glm::vec2{0};
    const std::span<const BlendPoint> all = points();
    FixedList<float, 16> shares;
    shares.count = static_cast<std::uint32_t>(all.size());
    for (std::size_t first = 0; first < all.size(); first += lane_count) {
        const glm::vec<2, Floats> own{Floats::load(data_->xs + first), Floats::load(data_->ys + first)};
        Floats share = 1.0f;
        // Toward itself a point has no direction, which leaves its share as it is.
        for (const BlendPoint& other : all) {
            const glm::vec<2, Floats> toward = place(other) - own;
            share = minimum(share, 1.0f - dot(at - own, toward) / maximum(dot(toward, toward), 1e-30f));
        }
        maximum(share, 0.0f).store(shares.items + first);
    }
    float total = 0;
    for (const float share : shares) total += share;
    for (float& share : shares) share = total > 0 ? share / total : 1 / static_cast<float>(shares.size());
    return shares;
}

inline BlendStates BlendSpace::play(Playback& character, float x, float y, const PlayOptions& options) const {
    const FixedList<float, 16> shares = weights(x, y);
    BlendStates states;
    for (const BlendPoint& point : points()) {
        PlayOptions own = options;
        own.weight *= shares[states.size()];
        own.sync = options.sync || syncs(states.size());
        states.push_back(character.play(point.clip, own));
    }
    return states;
}

inline void BlendSpace::set_position(Playback& character, const BlendStates& states, float x, float y,
                                     float weight) const {
    const FixedList<float, 16> shares = weights(x, y);
    const std::size_t count = minimum(states.size(), shares.size());
    std::size_t found = 0;
    for (std::size_t i = 0; i < count; ++i) {
        ClipState* state = character.find(states[i]);
        if (state != nullptr) state->weight = shares[i] * weight;
        found += state != nullptr ? 1 : 0;
    }
    for (std::size_t i = 0; found > 0 && found < count && i < count; ++i) {
        const ClipState* sibling = nullptr;
        bool all_synced = false; // As the options asked, rather than as the space would have it.
        for (std::size_t other = 0; other < count; ++other) {
            const ClipState* state = character.find(states[other]);
            if (state != nullptr && (sibling == nullptr || state->sync)) sibling = state;
            all_synced = all_synced || (state != nullptr && state->sync && !syncs(other));
        }
        if (sibling != nullptr && character.find(states[i]) == nullptr)
            character.revive(states[i], points()[i].clip, *sibling, shares[i] * weight, all_synced || syncs(i));
    }
}

inline bool BlendSpace::syncs(std::size_t point) const {
    const auto marked = [](const BlendPoint& it) {
        return std::any_of(it.clip.events().begin(), it.clip.events().end(),
                           [](const ClipEvent& event) { return event.sync; });
    };
    return points().size() > 1 && (marked(points()[point]) || std::none_of(points().begin(), points().end(), marked));
}

} // namespace sparkbone
