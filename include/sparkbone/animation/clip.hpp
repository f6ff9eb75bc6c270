#pragma once

#include <sparkbone/animation/clip_packing.hpp>

namespace sparkbone {

class Clip;

namespace detail {

inline Clip pack_clip(const Rig& rig, ClipDesc desc, std::span<const TrackFormat> formats, const Allocator& allocator);

inline SyncMarks sync_marks(const ClipDesc& desc) {
    SyncMarks sync;
    const ClipEvent* least = nullptr;
    double repeats = 0;
    for (const ClipEvent& event : desc.events) {
        if (!event.sync ||
            (!sync.times.empty() && (event.time == sync.times.back() || event.time >= sync.times[0] + desc.duration)))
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
    if (sync.times.empty()) return {{0.0f}};
    sync.per_cycle = static_cast<double>(sync.times.size()) / repeats;
    return sync;
}

} // namespace detail

/// An animation of one rig, ready to sample at any time. Immutable and cheap to copy.
class Clip {
public:
    /// A clip of the empty rig.
    Clip() = default;

    static Result<Clip> create(const Rig& rig, ClipDesc desc, const Allocator& allocator = {}) {
        if (const Result<void> checked = detail::check_and_tidy(rig, desc); !checked)
            return detail::error("clip '", desc.name, "': ", checked.error().message);
        return detail::pack_clip(rig, std::move(desc), {}, allocator);
    }

    [[nodiscard]] const Rig& rig() const { return internals().rig; }
    [[nodiscard]] const std::string& name() const { return internals().desc.name; }
    /// In seconds.
    [[nodiscard]] float duration() const { return internals().desc.duration; }
    [[nodiscard]] bool additive() const { return internals().desc.additive; }
    /// In order of time.
    [[nodiscard]] std::span<const ClipEvent> events() const { return internals().desc.events; }
    [[nodiscard]] std::span<const RootKey> root_motion() const { return internals().desc.root_motion; }
    /// The memory that its keys and their tables take.
    [[nodiscard]] std::size_t size_bytes() const { return internals().key_bytes(); }

    /// The keys of one channel, if the clip drives it. A constant track comes back as one key.
    [[nodiscard]] std::optional<Track> track(std::size_t target, Channel channel) const {
        if (target >= (channel == Channel::morph ? rig().morph_count() : rig().size())) return std::nullopt;
        return detail::unpack_track(internals(), channel, target);
    }

    /// Everything in the clip, to read, or to change and pass to `create`.
    [[nodiscard]] ClipDesc to_desc() const {
        ClipDesc desc = internals().desc;
        for (std::size_t target = 0; target < maximum(rig().size(), rig().morph_count()); ++target)
            for (const Channel channel : {Channel::translation, Channel::rotation, Channel::scale, Channel::morph})
                if (std::optional<Track> found = track(target, channel)) desc.tracks.push_back(std::move(*found));
        return desc;
    }

    /// Whether two are copies of the same clip.
    bool operator==(const Clip&) const = default;

private:
    friend detail::Access;

    [[nodiscard]] const detail::ClipData& internals() const {
        if (data_) [[likely]]
            return *data_;
        static const detail::ClipData empty;
        return empty;
    }

    friend Clip detail::pack_clip(const Rig&, ClipDesc, std::span<const detail::TrackFormat>, const Allocator&);

    std::shared_ptr<const detail::ClipData> data_;
};

namespace detail {

inline const ClipData& data_of(const Clip& clip) { return Access::internals(clip); }

} // namespace detail

inline Clip detail::pack_clip(const Rig& rig, ClipDesc desc, std::span<const TrackFormat> formats,
                              const Allocator& allocator) {
    auto data = std::make_shared<ClipData>();
    data->rig = rig;
    data->fallback = (desc.additive ? detail::data_of(rig).identity : detail::data_of(rig).rest).data();
    ClipPacker{*data, desc.tracks, formats}.pack(allocator);
    desc.tracks = std::vector<Track>{};
    data->sync = sync_marks(desc);
    data->desc = std::move(desc);
    Clip clip;
    clip.data_ = std::move(data);
    return clip;
}

} // namespace sparkbone
