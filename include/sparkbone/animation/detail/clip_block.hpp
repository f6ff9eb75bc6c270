#pragma once

#include <sparkbone/animation/track.hpp>

#include <bit>

// The layout of a clip: one block of bytes with offsets inside and no pointers, so that it can be moved or stored.
//
// Tracks are sampled eight at a time. A "row" is one channel of a block of eight joints, or eight morph weights, and
// each of those is a "lane". A "group" is the lanes of one row that share their key times, key mode and encoding. A
// "timeline" is a list of key times with the groups that use it. It stores one time's values for all of its groups
// together, so sampling reads one short stretch of memory. A lane that is in no group has the rig's rest value.
namespace sparkbone::detail {

/// These follow the header, in this order.
enum class Section : std::uint8_t {
    timelines, // Timeline
    groups,    // KeyGroup, in the order of their timelines
    codings,   // A word for each component and lane of each quantised group; see quantization.hpp
    floats,    // Key times that are not evenly spaced, and then keys that are not quantised
    root_keys, // StoredRootKey
    events,    // StoredEvent
    bits,      // Quantised keys
    authored,  // A byte for each row: the lanes that have a track, even one that only holds the rest value
    text,      // The clip's name, then those of its events, then padding
};
inline constexpr std::size_t section_count = 9;

/// Offsets in a block are 32 bits.
inline constexpr std::size_t most_clip_bytes = 0x7fffffff;

struct ClipHeader {
    static constexpr std::uint16_t with_notes = 2; // The version of a block that goes on; see clip_notes.hpp.

    std::uint16_t version = 1;
    std::uint16_t additive = 0;
    float duration = 0;
    std::uint32_t name_size = 0;
    std::uint32_t ends[section_count] = {}; // Each section starts where the one before it ends.
};

struct Timeline {
    static constexpr std::uint32_t evenly_spaced = 0;

    std::uint32_t count = 0;
    std::uint32_t times = evenly_spaced; // Or their offset in the block.
    float start = 0;
    float keys_per_second = 0; // On average.
    std::uint32_t keys = 0;    // The offset of the first key in the block.
    std::uint32_t key_bytes = 0;
    std::uint32_t group_count = 0;
    std::uint32_t quantized = 0; // Whether its groups are; one timeline never has both kinds.
};

/// A group stores the lanes from its first member to its last. A load takes in their neighbours too, which the sampler
/// then masks off.
struct KeyGroup {
    std::uint32_t pose_offset = 0; // Of its row.
    std::uint8_t lanes = 0;        // One bit for each member.
    std::uint8_t width = 0;        // From its first member to its last.
    Channel channel = Channel::translation;
    KeyMode mode = KeyMode::interpolated;
    // The rest is for quantised groups, whose bits follow each other in a key with no gaps.
    std::int8_t power = 0;       // No stored value is larger than 2 to this power.
    std::uint8_t key_bytes = 0;  // From the byte in which its bits start to the one in which the next group's do.
    std::uint8_t starts[6] = {}; // For each component and each four lanes, the byte in which they start.

    [[nodiscard]] std::size_t first_lane() const { return static_cast<std::size_t>(std::countr_zero(lanes)); }
};

struct StoredRootKey {
    float time;
    float translation[3];
    float rotation[4]; // x, y, z, w
};

struct StoredEvent {
    static constexpr std::uint32_t without_joint = ~0U;

    float time;
    std::uint32_t joint;
    std::uint32_t name_size;
    std::uint32_t sync;
};

static_assert(sizeof(ClipHeader) == 48 && sizeof(Timeline) == 32 && sizeof(KeyGroup) == 16);

/// The bytes that must follow the quantised keys, and the floats on either side of the plain ones, for those loads.
inline constexpr std::size_t bytes_after_bits = 32;
inline constexpr std::size_t floats_round_keys = block_width - 1;

/// A rotation is quantised as three numbers.
constexpr std::size_t quantized_components(Channel channel) { return channel == Channel::morph ? 1 : 3; }

/// A cubic key is three entries: in-tangent, value and out-tangent.
constexpr std::size_t entries_per_key(KeyMode mode) { return mode == KeyMode::cubic ? 3 : 1; }

inline std::size_t row_of(const PoseLayout& layout, Channel channel, std::size_t target) {
    if (channel == Channel::morph) return layout.joint_slots / block_width * 3 + target / block_width;
    return target / block_width * 3 + static_cast<std::size_t>(channel);
}

/// Where a target's first component is in a pose.
inline std::size_t pose_offset(const PoseLayout& layout, Channel channel, std::size_t target) {
    constexpr std::size_t rows[] = {translation_row, rotation_row, scale_row};
    return channel == Channel::morph ? layout.morph_offset(target)
                                     : PoseLayout::joint_offset(target) + rows[static_cast<std::size_t>(channel)];
}

/// One target's value, from rows that are `stride` floats apart.
inline glm::vec4 read_value(const float* first, Channel channel, std::size_t stride = block_width) {
    glm::vec4 value{0};
    for (std::size_t i = 0; i < components_of(channel); ++i) value[static_cast<glm::length_t>(i)] = first[i * stride];
    return value;
}

/// Where a time falls among a timeline's keys. Outside them, `from` and `to` are the same end key.
struct KeySpan {
    const Timeline* line = nullptr;
    const float* times = nullptr; // Null when they are evenly spaced.
    std::uint32_t from = 0;
    std::uint32_t to = 0;
    float alpha = 0;

    [[nodiscard]] SPARKBONE_DETAIL_INLINE float time_of(std::uint32_t key) const {
        return times != nullptr ? times[key] : line->start + to_float(key) / line->keys_per_second;
    }
};

/// The spacing gives the key, or for listed times a first guess that is nearly always right.
SPARKBONE_DETAIL_INLINE KeySpan locate(const Timeline& line, const float* times, float time) {
    const std::uint32_t last = line.count - 1;
    if (time < line.start || last == 0) return {&line, times, 0, 0, 0};
    const float position = minimum((time - line.start) * line.keys_per_second, 2e9f);
    if (times == nullptr) {
        // A time that is meant to be a key's may have been rounded to just before it.
        const std::uint32_t key = minimum(to_uint(position * 1.0000004f), last);
        return {&line, times, key, minimum(key + 1, last), key < last ? maximum(position - to_float(key), 0.0f) : 0.0f};
    }
    if (!(time < times[last])) return {&line, times, last, last, 0};
    std::uint32_t key = minimum(to_uint(position), last - 1);
    if (time < times[key] || time >= times[key + 1]) [[unlikely]]
        key = static_cast<std::uint32_t>(std::upper_bound(times, times + last, time) - times) - 1;
    return {&line, times, key, key + 1, (time - times[key]) / (times[key + 1] - times[key])};
}

/// The part of a timeline that its key times alone decide.
inline Timeline timeline_over(std::span<const float> times) {
    return {static_cast<std::uint32_t>(times.size()), Timeline::evenly_spaced, times.front(),
            static_cast<float>(maximum<std::size_t>(times.size() - 1, 1)) /
                maximum(times.back() - times.front(), 1e-20f)};
}

} // namespace sparkbone::detail
