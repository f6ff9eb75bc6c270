#pragma once

#include <sparkbone/animation/track.hpp>

// A clip as it is sampled. A "row" is one channel of one block of eight joints, or eight morph weights. Each row has
// constant base values, and groups of lanes that share key times and so are searched for and interpolated together.
namespace sparkbone::detail {

/// Where a time falls among a timeline's keys. Outside them, `from` and `to` are the same end key.
struct KeySpan {
    const float* times = nullptr;
    std::uint32_t count = 0;
    std::uint32_t from = 0;
    std::uint32_t to = 0;
    float alpha = 0;
};

struct Timeline {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    float keys_per_second = 0;
};

/// Evenly spaced keys, which most are, are found by the first guess.
SPARKBONE_DETAIL_INLINE KeySpan locate(const float* times, const Timeline& line, float time) {
    const std::uint32_t last = line.count - 1;
    if (!(time < times[last])) return {times, line.count, last, last, 0};
    if (time < times[0]) return {times, line.count, 0, 0, 0};
    std::uint32_t key = minimum(to_uint(minimum((time - times[0]) * line.keys_per_second, 2e9f)), last - 1);
    if (time < times[key] || time >= times[key + 1]) [[unlikely]]
        key = static_cast<std::uint32_t>(std::upper_bound(times, times + last, time) - times) - 1;
    return {times, line.count, key, key + 1, (time - times[key]) / (times[key + 1] - times[key])};
}

/// Only the lanes from the first to the last member are stored. A load takes in their neighbours too, and masks them
/// off.
struct KeyGroup {
    std::uint32_t timeline = 0;
    std::uint32_t values = 0;      // Into ClipData::values, for lane 0. Quantised: the lows, then the steps.
    std::uint32_t layouts = 0;     // Into ClipData::layouts, for lane 0.
    std::uint32_t packed = 0;      // Into ClipData::packed.
    std::uint32_t pose_offset = 0; // Of its row.
    std::uint8_t components = 0;
    std::uint8_t lanes = 0;
    std::uint8_t key_bytes = 0; // Zero unless quantised.
    std::uint8_t width = 0;
    KeyMode mode = KeyMode::interpolated;
};

struct ClipRow {
    static constexpr std::uint32_t at_rest = ~0U;

    std::uint32_t base = at_rest; // Into ClipData::values.
    std::uint32_t first_group = 0;
    std::uint8_t group_count = 0;
    std::uint8_t authored = 0; // The lanes that have a track, constant ones too.
};

// A quantised key is a whole number of bytes: for each component, the bits of each lane. So a lane's bits are always
// at the same place in a word, and need a mask but no shift. A group's keys follow a table of the byte at which each
// component starts for each four lanes; a lane's layout has its own byte beyond that one, above its mask.
inline constexpr int layout_mask_bits = 28;
inline constexpr std::uint32_t most_component_bits = layout_mask_bits - 7;
inline constexpr std::size_t packed_padding = 20;

/// The marked events of a clip as a phase that rises by 1 per cycle, where a cycle passes each distinct mark once.
struct SyncMarks {
    std::vector<float> times;
    double origin = 0;
    double per_cycle = 1;
};

struct ClipData {
    Rig rig;
    const float* fallback = nullptr; // The rig's rest pose, or its identity for an additive clip.
    Buffer<ClipRow> rows;
    Buffer<KeyGroup> groups;
    Buffer<Timeline> timelines;
    Buffer<float> times;
    Buffer<float> values;
    Buffer<std::uint32_t> layouts; // Not among the values, where a neighbouring lane would read one as a slow denormal.
    Buffer<std::uint8_t> packed;
    ClipDesc desc; // All but the tracks.
    SyncMarks sync;

    [[nodiscard]] std::size_t key_bytes() const {
        return rows.size_bytes() + groups.size_bytes() + timelines.size_bytes() + times.size_bytes() +
               values.size_bytes() + layouts.size_bytes() + packed.size() + desc.root_motion.size() * sizeof(RootKey);
    }
};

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

inline namespace SPARKBONE_DETAIL_ISA {

/// Reads a group's keys, `lane_count` lanes from `lane` on. A cubic key is three entries: in-tangent, value,
/// out-tangent.
template <glm::length_t L> struct FloatKeys {
    const float* values;
    std::size_t width;

    SPARKBONE_DETAIL_INLINE FloatKeys(const ClipData& clip, const KeyGroup& group, std::size_t lane)
        : values(clip.values.data() + group.values + lane), width(group.width) {}
    SPARKBONE_DETAIL_INLINE glm::vec<L, Floats> operator()(std::size_t entry) const {
        return load_rows<L, Floats>(values + entry * L * width, width);
    }
};

template <glm::length_t L> struct QuantizedKeys {
    FloatKeys<L> ranges;
    const std::uint32_t* layouts;
    const std::uint8_t* starts;
    const std::uint8_t* keys;
    std::size_t key_bytes;

    SPARKBONE_DETAIL_INLINE QuantizedKeys(const ClipData& clip, const KeyGroup& group, std::size_t lane)
        : ranges(clip, group, lane), layouts(clip.layouts.data() + group.layouts + lane),
          starts(clip.packed.data() + group.packed + lane / 4), keys(clip.packed.data() + group.packed + 2 * L),
          key_bytes(group.key_bytes) {}

    SPARKBONE_DETAIL_INLINE glm::vec<L, Floats> operator()(std::size_t key) const {
        const glm::vec<L, Floats> low = ranges(0);
        const glm::vec<L, Floats> step = ranges(1);

        const auto value = make_vec<L>([&](glm::length_t i) SPARKBONE_DETAIL_LAMBDA {
            const Uints layout = Uints::load(layouts + static_cast<std::size_t>(i) * ranges.width);
            const Uints words = words_at(keys + key * key_bytes, starts + 2 * i, layout >> layout_mask_bits);
            return mul_add(to_float(words & (layout & ((1U << layout_mask_bits) - 1))), step[i], low[i]);
        });
        if constexpr (L == 4) return normalize(value);
        else return value;
    }
};

} // namespace SPARKBONE_DETAIL_ISA
} // namespace sparkbone::detail
