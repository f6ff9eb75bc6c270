#pragma once

#include <sparkbone/animation/model.hpp>
#include <sparkbone/io/detail/budget.hpp>
#include <sparkbone/io/detail/errors.hpp>

// Making a clip within a load's budget.
namespace sparkbone::detail {

inline Result<void> reserve_keys(Track& track, std::size_t count, Budget& budget) {
    SPARKBONE_DETAIL_TRY(budget.reserve(track.times, count));
    SPARKBONE_DETAIL_TRY(budget.reserve(track.values, count));
    if (track.mode != KeyMode::cubic) return {};
    SPARKBONE_DETAIL_TRY(budget.reserve(track.in_tangents, count));
    return budget.reserve(track.out_tangents, count);
}

inline bool is_constant(const Track& track) {
    return track.mode != KeyMode::cubic &&
           std::all_of(track.values.begin(), track.values.end(), [&](const auto& it) { return it == track.values[0]; });
}

/// The most that these tracks take in a clip's block. They are in order of channel, and then of target.
inline std::size_t packed_bytes(const std::vector<Track>& tracks) {
    std::size_t bytes = 0;
    for (std::size_t i = 0; i < tracks.size(); ++i) {
        const Track& track = tracks[i];
        const std::size_t value = components_of(track.channel) * sizeof(float);
        bytes += sizeof(Timeline) + sizeof(KeyGroup) + value * block_width;
        if (is_constant(track)) continue;
        // The tracks of a row that share their times also store the lanes between them.
        std::size_t lanes = 1;
        bool shares_times = false;
        for (std::size_t j = i; !shares_times && j-- > 0;) {
            const Track& other = tracks[j];
            if (other.channel != track.channel || other.target / block_width != track.target / block_width) break;
            shares_times = other.mode == track.mode && other.times == track.times && !is_constant(other);
            if (shares_times) lanes = track.target - other.target;
        }
        bytes +=
            track.times.size() * (lanes * value * entries_per_key(track.mode) + (shares_times ? 0 : sizeof(float)));
    }
    return bytes;
}

/// Packs a description whose name, tracks and keys were counted, and counts the clip in their place.
inline Result<void> add_clip(Model& model, ClipDesc desc, Budget& budget) {
    std::sort(desc.tracks.begin(), desc.tracks.end(), [](const Track& a, const Track& b) {
        return a.channel != b.channel ? a.channel < b.channel : a.target < b.target;
    });
    constexpr std::size_t fixed = sizeof(ClipData) + 256;
    // The packer gathers the keys in lists that double as they grow, and then joins those in another.
    constexpr std::size_t copies = 5;
    const std::size_t tables = 4 * (model.rig.size() + model.rig.morph_count()) + 128 * desc.tracks.size() + fixed;
    const std::size_t packing = copies * (packed_bytes(desc.tracks) + desc.name.size()) + tables;
    std::size_t folded = 0; // A constant track's keys are freed before the packing starts.
    std::size_t freed = desc.tracks.capacity() * sizeof(Track);
    for (const Track& track : desc.tracks)
        (is_constant(track) ? folded : freed) +=
            track.times.capacity() * sizeof(float) +
            (track.values.capacity() + track.in_tangents.capacity() + track.out_tangents.capacity()) *
                sizeof(glm::vec4);
    budget.refund(folded, 1);
    SPARKBONE_DETAIL_TRY(budget.afford(packing, 1));
    SPARKBONE_DETAIL_GET(clip, Clip::create(model.rig, std::move(desc)));
    budget.refund(freed, 1);
    SPARKBONE_DETAIL_TRY(budget.spend(clip.size_bytes() + fixed, 1));
    return budget.push(model.clips, clip);
}

} // namespace sparkbone::detail
