#pragma once

#include <sparkbone/animation/clip.hpp>
#include <sparkbone/animation/detail/root_travel.hpp>
#include <sparkbone/animation/foot_placement.hpp>
#include <sparkbone/core/detail/spelling.hpp>
#include <sparkbone/graph/detail/motion_index.hpp>
#include <sparkbone/graph/steering.hpp>

namespace sparkbone::detail {

inline constexpr std::size_t most_motion_frames = 4'000'000;
inline constexpr std::size_t most_takes = 8000;
inline constexpr std::size_t most_feet = 8;
inline constexpr std::size_t most_tags = 32;
inline constexpr float shortest_leg = 1e-6f;
inline constexpr float longest_leg = 1e6f;
/// No scaled feature is larger, so that no cost overflows.
inline constexpr float largest_feature = 1e9f;

/// A take's frames are evenly spread. In a loop, the first also stands for the end.
struct TakeFrames {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    std::uint32_t enterable = 0; // So many of its first.
    std::uint32_t twin = 0;      // Its mirror image, or itself.
    bool loop = false;
    float duration = 0;

    [[nodiscard]] double spacing() const { return double{duration} / (loop ? count : count - 1); }
    [[nodiscard]] std::uint32_t frame_at(double time) const {
        const auto nearest = static_cast<std::uint32_t>(clamp(time / spacing() + 0.5, 0.0, static_cast<double>(count)));
        return first + (loop ? nearest % count : minimum(nearest, count - 1));
    }
};

struct MotionData {
    Rig rig;
    glm::vec3 up{0};
    glm::vec3 forward{0};
    float leg_length = 1;
    std::size_t hips = 0;
    std::vector<Limb> legs;
    std::vector<float> times;
    std::vector<float> offsets; // A feature is compared as (value - offset) * scale.
    std::vector<float> scales;
    std::vector<Clip> clips;
    std::vector<TakeFrames> takes;
    std::vector<std::uint8_t> contacts;
    std::vector<std::string> tags;
    std::vector<std::string> warnings;
    // These follow from the others and the frames.
    MotionIndex index;
    std::uint64_t identity = 0;

    [[nodiscard]] FootPlacerDesc placer_desc() const { return {.up = up, .legs = legs, .pelvis = hips}; }
    [[nodiscard]] std::size_t pose_features() const { return offsets.size() - 4 * times.size(); }
    [[nodiscard]] bool passes(std::uint32_t frame, const MotionFilter& filter) const {
        return ((index.tags_of(frame) ^ filter.tags) & ~filter.ignored) == 0;
    }
    [[nodiscard]] std::uint32_t take_of(std::uint32_t frame) const {
        const auto after = std::partition_point(takes.begin(), takes.end(),
                                                [&](const TakeFrames& take) { return take.first <= frame; });
        return static_cast<std::uint32_t>(after - takes.begin() - 1);
    }

    // On the ground, x is to the side and y forward, and a positive angle turns from y toward x.
    [[nodiscard]] glm::vec2 flat(const glm::vec3& v) const { return {dot(v, cross(up, forward)), dot(v, forward)}; }
    [[nodiscard]] glm::vec3 raised(const glm::vec2& v) const { return cross(up, forward) * v.x + forward * v.y; }

    /// Where a take goes in so many seconds from a time. Past its end it goes straight on, as it was going.
    [[nodiscard]] RootPlace travel(std::size_t take, double from, double seconds) const {
        const TakeFrames& frames = takes[take];
        const ClipData& clip = data_of(clips[take]);
        RootPlace place = root_travel(clip, travel_between(from, from + seconds, frames.duration, frames.loop));
        if (const double beyond = from + seconds - frames.duration; beyond > 0 && !frames.loop) {
            const double last = minimum(0.15, double{frames.duration});
            const glm::vec3 behind = root_travel(clip, {frames.duration - last, frames.duration}).undone().translation;
            place = place.then({behind * static_cast<float>(-beyond / last)});
        }
        return place;
    }

    /// `rows` has the features frame by frame.
    SPARKBONE_DETAIL_ON_DEMAND
    void finish(std::span<const float> rows, std::span<const std::uint32_t> frame_tags) {
        index = MotionIndex{rows, frame_tags, [&](std::uint32_t frame) {
                                const TakeFrames& take = takes[take_of(frame)];
                                return frame - take.first < take.enterable;
                            }};
        ContentHash hash;
        for (std::size_t i = 0; i < clips.size(); ++i)
            hash.add_number(clips[i].content_id()).add_number(takes[i].loop ? 1 : 0);
        identity = hash.value();
    }
};

inline Result<std::uint32_t> find_tag(std::span<const std::string> tags, std::string_view name) {
    NearestName nearest{name};
    for (std::size_t i = 0; i < tags.size(); ++i) {
        if (tags[i] == name) return 1U << i;
        nearest.consider(tags[i]);
    }
    return error("there is no tag '", name, "'", nearest.advice());
}

} // namespace sparkbone::detail
