#pragma once

#include <sparkbone/animation/detail/clip_notes.hpp>
#include <sparkbone/animation/detail/quantization.hpp>
#include <sparkbone/core/detail/buffer.hpp>

// A clip as it is played: its block, and what is worked out from that once.
namespace sparkbone::detail {

/// The marked events of a clip as a phase that rises by 1 per cycle, where a cycle passes each distinct mark once.
struct SyncMarks {
    std::vector<double> times{}; // With the last mark of the loop before in front, and the first of the next behind.
    double count = 1;
    double origin = 0; // The mark at which the phase is 0.
    double marks_per_cycle = 1;
    double cycles_per_mark = 1;
    double cycle_seconds = 0;
};

struct ClipData {
    Buffer<std::uint8_t> block;
    const float* fallback = nullptr; // The rig's rest pose, or its identity for an additive clip.
    PoseLayout layout;
    std::uint32_t table_bytes = 0; // The start of the block, which every sample reads.
    float duration = 0;
    bool root_turns = false;
    Rig rig;
    std::uint64_t content_id = 0;
    SyncMarks sync;
    ClipDesc desc; // All but the tracks, unpacked, since Clip hands out strings and GLM's types.

    template <PlainData T> [[nodiscard]] const T* at(std::size_t offset) const {
        return reinterpret_cast<const T*>(block.data() + offset);
    }
    template <PlainData T> [[nodiscard]] std::span<const T> section(Section which) const {
        if (block.size() == 0) return {};
        const auto index = static_cast<std::size_t>(which);
        const std::uint32_t* ends = at<ClipHeader>(0)->ends;
        const std::size_t start = index == 0 ? sizeof(ClipHeader) : ends[index - 1];
        return {at<T>(start), (ends[index] - start) / sizeof(T)};
    }
    [[nodiscard]] const float* times_of(const Timeline& line) const {
        return line.times == Timeline::evenly_spaced ? nullptr : at<float>(line.times);
    }
};

SPARKBONE_DETAIL_ON_DEMAND
inline SyncMarks sync_marks(const ClipDesc& desc) {
    SyncMarks sync;
    sync.times.reserve(3);
    const ClipEvent* least = nullptr;
    double repeats = 1;
    for (const ClipEvent& event : desc.events) {
        if (!event.sync || (!sync.times.empty() && (event.time == sync.times.back() ||
                                                    event.time >= static_cast<float>(sync.times[0]) + desc.duration)))
            continue;
        // Every clip counts from the same mark, whichever foot it happens to start on.
        if (least == nullptr || event.name < least->name || (event.name == least->name && event.joint < least->joint)) {
            least = &event;
            sync.origin = static_cast<double>(sync.times.size());
            repeats = 0;
        }
        if (event.name == least->name && event.joint == least->joint) ++repeats;
        sync.times.push_back(event.time);
    }
    if (sync.times.empty()) sync.times.push_back(0);
    sync.count = static_cast<double>(sync.times.size());
    sync.marks_per_cycle = sync.count / repeats;
    sync.cycles_per_mark = repeats / sync.count;
    sync.cycle_seconds = desc.duration / repeats;
    sync.times.insert(sync.times.begin(), sync.times.back() - desc.duration);
    sync.times.push_back(sync.times[1] + desc.duration);
    return sync;
}

/// Makes a clip from a sound block that was packed for this rig.
template <std::same_as<void> OnDemand = void>
Shared<ClipData> adopt_clip(const Rig& rig, Buffer<std::uint8_t> block, std::uint64_t content_id) {
    ClipData clip;
    clip.block = std::move(block);
    clip.content_id = content_id;
    const ClipHeader& header = *clip.at<ClipHeader>(0);
    clip.fallback = (header.additive != 0 ? data_of(rig).identity : data_of(rig).rest).data();
    clip.layout = data_of(rig).layout;
    clip.table_bytes = header.ends[static_cast<std::size_t>(Section::codings)];
    clip.duration = clip.desc.duration = header.duration;
    clip.rig = rig;
    clip.desc.additive = header.additive != 0;

    const char* text = clip.section<char>(Section::text).data();
    const auto next_name = [&](std::size_t size) { return std::string{std::exchange(text, text + size), size}; };
    clip.desc.name = next_name(header.name_size);
    clip.desc.events.reserve(clip.section<StoredEvent>(Section::events).size());
    for (const StoredEvent& event : clip.section<StoredEvent>(Section::events))
        clip.desc.events.push_back({next_name(event.name_size), event.time,
                                    event.joint == StoredEvent::without_joint ? no_joint : event.joint,
                                    event.sync != 0});
    unpack_notes<OnDemand>(clip.block.span().subspan(header.ends[section_count - 1]), clip.desc);
    clip.desc.root_motion.reserve(clip.section<StoredRootKey>(Section::root_keys).size());
    for (const StoredRootKey& key : clip.section<StoredRootKey>(Section::root_keys)) {
        const glm::vec4 xyzw = load_rows<4, float>(key.rotation, 1);
        clip.desc.root_motion.push_back({key.time, load_rows<3, float>(key.translation, 1), quat_from_xyzw(xyzw)});
        clip.root_turns = clip.root_turns || glm::vec3{xyzw} != glm::vec3{0};
    }
    clip.sync = sync_marks<OnDemand>(clip.desc);
    return Shared{std::move(clip)};
}

/// The same from a copy of the block.
template <std::same_as<void> OnDemand = void>
Shared<ClipData> open_clip(const Rig& rig, Bytes block, const Allocator& allocator) {
    return adopt_clip<OnDemand>(rig, {block.data(), block.size(), allocator},
                                ContentHash{}.add_number(rig.content_id()).add(block).value());
}

} // namespace sparkbone::detail
