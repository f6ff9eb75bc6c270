#pragma once

#include <sparkbone/animation/detail/clip_packing.hpp>
#include <sparkbone/animation/detail/clip_unpacking.hpp>

namespace sparkbone {

/// An animation of one rig, ready to sample at any time. Immutable and cheap to copy.
class Clip {
public:
    /// A clip of the empty rig.
    Clip() = default;

    /// Checks and packs a description. The error names the track and the key that are wrong.
    SPARKBONE_DETAIL_ON_DEMAND
    static Result<Clip> create(const Rig& rig, ClipDesc desc, const Allocator& allocator = {});

    /// The rig that it was made for.
    [[nodiscard]] const Rig& rig() const { return internals().rig; }
    /// As its file or its description gave it; it may be empty.
    [[nodiscard]] const std::string& name() const { return internals().desc.name; }
    /// In seconds.
    [[nodiscard]] float duration() const { return internals().duration; }
    /// Whether it holds differences, which add to a pose.
    [[nodiscard]] bool additive() const { return internals().desc.additive; }
    /// In order of time.
    [[nodiscard]] std::span<const ClipEvent> events() const { return internals().desc.events; }
    /// In order of their starts.
    [[nodiscard]] std::span<const ClipRange> ranges() const { return internals().desc.ranges; }
    /// In order of their names.
    [[nodiscard]] std::span<const ClipCurve> curves() const { return internals().desc.curves; }
    /// The curve of this name, or null.
    [[nodiscard]] const ClipCurve* find_curve(std::string_view curve_name) const {
        for (const ClipCurve& curve : curves())
            if (curve.name == curve_name) return &curve;
        return nullptr;
    }
    /// In order of time; empty for a clip that does not carry its character anywhere.
    [[nodiscard]] std::span<const RootKey> root_motion() const { return internals().desc.root_motion; }
    /// The size of the one block that holds all of it: keys, tables, root motion, events, ranges and curves.
    [[nodiscard]] std::size_t size_bytes() const { return internals().block.size(); }
    /// A hash of all that it holds and of its rig, which is the same in every process. A saved state names it by this.
    [[nodiscard]] std::uint64_t content_id() const { return internals().content_id; }

    /// The keys of one channel, if the clip drives it. A constant track comes back as one key.
    SPARKBONE_DETAIL_ON_DEMAND
    [[nodiscard]] std::optional<Track> track(std::size_t target, Channel channel) const;

    /// Everything in the clip, to read, or to change and pass to `create`.
    SPARKBONE_DETAIL_ON_DEMAND
    [[nodiscard]] ClipDesc to_desc() const;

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

    template <detail::Object Visit> void visit_assets(Visit visit) const {
        visit(detail::AssetKind::clip, content_id(), *this);
    }

    detail::Shared<detail::ClipData> data_;
};

} // namespace sparkbone

#include <sparkbone/animation/detail/clip_impl.hpp>
