#pragma once

#include <sparkbone/animation/clip_packing.hpp>
#include <sparkbone/animation/clip_unpacking.hpp>

namespace sparkbone {

/// An animation of one rig, ready to sample at any time. Immutable and cheap to copy.
class Clip {
public:
    /// A clip of the empty rig.
    Clip() = default;

    SPARKBONE_DETAIL_ON_DEMAND
    static Result<Clip> create(const Rig& rig, ClipDesc desc, const Allocator& allocator = {}) {
        if (const Result<void> checked = detail::check_and_tidy(rig, desc); !checked)
            return detail::error("clip '", desc.name, "': ", checked.error().message);
        return Clip{detail::pack_clip(rig, std::move(desc), {}, allocator)};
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
    SPARKBONE_DETAIL_ON_DEMAND
    [[nodiscard]] std::optional<Track> track(std::size_t target, Channel channel) const {
        if (target >= (channel == Channel::morph ? rig().morph_count() : rig().size())) return std::nullopt;
        return detail::unpack_track(internals(), channel, target);
    }

    /// Everything in the clip, to read, or to change and pass to `create`.
    SPARKBONE_DETAIL_ON_DEMAND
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

    explicit Clip(detail::Shared<detail::ClipData> data) : data_(std::move(data)) {}

    [[nodiscard]] const detail::ClipData& internals() const {
        if (data_) [[likely]]
            return *data_;
        static const detail::ClipData empty;
        return empty;
    }

    detail::Shared<detail::ClipData> data_;
};

namespace detail {

inline const ClipData& data_of(const Clip& clip) { return Access::internals(clip); }

} // namespace detail
} // namespace sparkbone
