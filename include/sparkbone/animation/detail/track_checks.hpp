#pragma once

#include <sparkbone/animation/track.hpp>

// Checks tracks, and brings them to the form that is packed.
namespace sparkbone::detail {

constexpr std::size_t components_of(Channel channel) {
    return channel == Channel::rotation ? 4 : (channel == Channel::morph ? 1 : 3);
}

constexpr const char* name_of(Channel channel) {
    constexpr const char* names[] = {"translation", "rotation", "scale", "morph weight"};
    return names[static_cast<std::size_t>(channel) % 4];
}

SPARKBONE_DETAIL_ON_DEMAND
inline Result<void> check_track(const Rig& rig, const Track& track) {
    const bool morph = track.channel == Channel::morph;
    if (track.channel > Channel::morph || track.mode > KeyMode::cubic)
        return Error{"a track has an unknown channel or key mode"};
    if (track.target >= (morph ? rig.morph_count() : rig.size()))
        return error("a ", name_of(track.channel), " track drives ", morph ? "morph " : "joint ", track.target,
                     ", which the rig does not have");
    const auto fault = [&](const auto&... parts) {
        return error(name_of(track.channel), " of '",
                     morph ? rig.desc().morphs[track.target].name : rig.name(track.target), "': ", parts...);
    };
    const std::size_t count = track.times.size();
    const bool cubic = track.mode == KeyMode::cubic;
    if (count == 0) return fault("it has no keys");
    if (track.values.size() != count) return fault(count, " key times but ", track.values.size(), " values");
    if (cubic && (track.in_tangents.size() != count || track.out_tangents.size() != count))
        return fault("each cubic key needs two tangents");
    for (std::size_t key = 0; key < count; ++key) {
        if (!is_finite(track.times[key])) return fault("the time of key ", key, " is not finite");
        if (key > 0 && track.times[key] < track.times[key - 1])
            return fault("key ", key, " at ", track.times[key], " s goes back in time from ", track.times[key - 1],
                         " s");
        if (!is_finite(track.values[key]) ||
            (cubic && !(is_finite(track.in_tangents[key]) && is_finite(track.out_tangents[key]))))
            return fault("the value of key ", key, " is not finite");
    }
    return {};
}

/// Equal but for an exporter's rounding, which is that of numbers near 1, or of the value itself if that is larger.
inline bool nearly_equal(const glm::vec4& a, const glm::vec4& b) {
    const glm::vec4 gap = abs(a - b);
    const float size = maximum(largest_abs(glm::vec3{a}), std::abs(a.w));
    return maximum(largest_abs(glm::vec3{gap}), gap.w) <= minimum(size * 1e-5f, maximum(2e-6f, size * 2.4e-7f));
}

/// Normalises rotations, puts neighbours on the same side of the sphere, and folds a constant track to one key.
SPARKBONE_DETAIL_ON_DEMAND
inline void tidy(Track& track) {
    const bool cubic = track.mode == KeyMode::cubic;
    if (track.channel == Channel::rotation && !cubic) {
        for (std::size_t key = 0; key < track.values.size(); ++key) {
            glm::vec4& value = track.values[key];
            value = to_xyzw(stored_rotation(value));
            if (key > 0 && dot(value, track.values[key - 1]) < 0) value = -value;
        }
    }
    for (std::size_t key = 0; key < track.values.size() && track.values.size() > 1; ++key) {
        if (!nearly_equal(track.values[0], track.values[key])) return;
        if (cubic && (track.in_tangents[key] != glm::vec4{0} || track.out_tangents[key] != glm::vec4{0})) return;
    }
    const glm::vec4 value =
        track.channel == Channel::rotation ? to_xyzw(stored_rotation(track.values[0])) : track.values[0];
    track = {track.target, track.channel, KeyMode::interpolated, {0.0f}, {value}};
}

/// Items of one time keep their order.
template <std::movable Item> void sort_by_time(std::vector<Item>& items, float Item::* time) {
    std::vector<std::pair<float, std::size_t>> order;
    order.reserve(items.size());
    for (const Item& item : items) order.emplace_back(item.*time, order.size());
    std::sort(order.begin(), order.end());
    std::vector<Item> sorted;
    sorted.reserve(items.size());
    for (const auto& place : order) sorted.push_back(std::move(items[place.second]));
    items = std::move(sorted);
}

SPARKBONE_DETAIL_ON_DEMAND
inline Result<void> check_curve(const ClipCurve& curve) {
    const auto fault = [&](const auto&... parts) { return error("curve '", curve.name, "': ", parts...); };
    if (curve.times.empty()) return fault("it has no keys");
    if (curve.values.size() != curve.times.size())
        return fault(curve.times.size(), " key times but ", curve.values.size(), " values");
    for (std::size_t key = 0; key < curve.times.size(); ++key) {
        if (!is_finite(curve.times[key]) || !is_finite(curve.values[key])) return fault("key ", key, " is not finite");
        if (key > 0 && curve.times[key] < curve.times[key - 1]) return fault("key ", key, " goes back in time");
    }
    return {};
}

SPARKBONE_DETAIL_ON_DEMAND
inline Result<void> check_range(const Rig& rig, const ClipRange& range, float duration) {
    const auto fault = [&](const auto&... parts) { return error("range '", range.name, "' ", parts...); };
    if (!is_finite(range.start) || !is_finite(range.end) || range.start < 0 || range.end > duration)
        return fault("from ", range.start, " to ", range.end, " s is outside its ", duration, " s");
    if (range.end < range.start) return fault("ends at ", range.end, " s, before its start at ", range.start, " s");
    if (range.joint != no_joint && range.joint >= rig.size())
        return fault("names joint ", range.joint, ", which the rig does not have");
    if (!is_finite(range.value)) return fault("has a value that is not finite");
    return {};
}

/// Checks curves, and puts them in order of name.
SPARKBONE_DETAIL_ON_DEMAND
inline Result<void> check_and_sort(std::vector<ClipCurve>& curves) {
    for (auto curve = curves.begin(); curve != curves.end(); ++curve) {
        SPARKBONE_DETAIL_TRY(check_curve(*curve));
        // By insertion, which is far quicker to compile than a sort.
        for (auto it = curve; it != curves.begin() && it->name <= (it - 1)->name; --it) {
            if (it->name == (it - 1)->name) return error("two curves are named '", it->name, "'");
            std::swap(*it, *(it - 1));
        }
    }
    return {};
}

/// Checks a description and brings it to the form that is packed.
SPARKBONE_DETAIL_ON_DEMAND
inline Result<void> check_and_tidy(const Rig& rig, ClipDesc& desc) {
    if (!is_finite(desc.duration) || desc.duration < 0) return error("its duration is ", desc.duration);
    float last_key = 0;
    std::vector<std::uint8_t> driven(maximum(rig.size(), rig.morph_count()));
    for (Track& track : desc.tracks) {
        SPARKBONE_DETAIL_TRY(check_track(rig, track));
        const auto bit = static_cast<std::uint8_t>(1U << static_cast<unsigned>(track.channel));
        if ((driven[track.target] & bit) != 0)
            return error("two tracks drive the ", name_of(track.channel), " of target ", track.target);
        driven[track.target] |= bit;
        last_key = maximum(last_key, track.times.back());
        tidy(track);
    }
    for (std::size_t key = 0; key < desc.root_motion.size(); ++key) {
        RootKey& it = desc.root_motion[key];
        if (!is_finite(it.time) || !is_finite(it.translation) || !is_finite(it.rotation))
            return error("root motion key ", key, " is not finite");
        if (key > 0 && it.time < desc.root_motion[key - 1].time)
            return error("root motion key ", key, " goes back in time");
        it.rotation = stored_rotation(to_xyzw(it.rotation));
        last_key = maximum(last_key, it.time);
    }
    SPARKBONE_DETAIL_TRY(check_and_sort(desc.curves));
    for (const ClipCurve& curve : desc.curves) last_key = maximum(last_key, curve.times.back());
    if (desc.duration == 0) desc.duration = last_key;
    for (auto event = desc.events.begin(); event != desc.events.end(); ++event) {
        if (!is_finite(event->time) || event->time < 0 || event->time > desc.duration)
            return error("event '", event->name, "' at ", event->time, " s is outside its ", desc.duration, " s");
        if (event->joint != no_joint && event->joint >= rig.size())
            return error("event '", event->name, "' names joint ", event->joint, ", which the rig does not have");
        if (!is_finite(event->value)) return error("event '", event->name, "' has a value that is not finite");
    }
    for (const ClipRange& range : desc.ranges) SPARKBONE_DETAIL_TRY(check_range(rig, range, desc.duration));
    sort_by_time(desc.events, &ClipEvent::time);
    sort_by_time(desc.ranges, &ClipRange::start);
    return {};
}

} // namespace sparkbone::detail
