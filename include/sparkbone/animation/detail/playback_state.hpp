#pragma once

#include <sparkbone/animation/clip_state.hpp>

// The saved form of a playing clip.
namespace sparkbone::detail {

/// Saves an asset's identity, or returns the asset of the identity that is stored.
template <std::copyable T, AnyArchive A> T visit_asset(AssetKind kind, T& field, A& archive) {
    const std::uint64_t identity = archive.word(field.content_id());
    if (archive.saving() || archive.failed()) return field;
    const auto* found = static_cast<const T*>(Access::internals(*archive.assets(), kind, identity));
    archive.require(found != nullptr, kind == AssetKind::clip
                                          ? "one of its clips has changed, or is not among the StateAssets"
                                          : "one of its masks has changed, or is not among the StateAssets");
    if (archive.restoring()) field = *found;
    return found != nullptr ? *found : field;
}

template <AnyArchive A> Clip visit_clip(Clip& field, const Rig& rig, A& archive) {
    Clip clip = visit_asset(AssetKind::clip, field, archive);
    archive.require(clip.rig().matches(rig), "one of its clips is for another rig");
    return clip;
}

/// Any number is allowed, as it is in a `ClipState`.
template <AnyArchive A> void visit_options(PlayOptions& options, const Rig& rig, A& archive) {
    archive.unless(options.speed, 1);
    archive.unless(options.weight, 1);
    for (float* seconds : {&options.start_time, &options.fade_in, &options.fade_out}) archive.unless(*seconds, 0);
    archive.unless(options.layer, 0);
    archive(options.loop, options.model_space, options.sync, options.enabled);
    if (archive.exchange(static_cast<bool>(options.mask))) {
        const JointMask mask = visit_asset(AssetKind::mask, options.mask, archive);
        archive.require(!mask || Access::internals(mask)->matches(rig), "one of its masks is for another rig");
    } else if (archive.restoring()) {
        options.mask = {};
    }
}

/// The planned step is left out, since each is planned afresh.
template <AnyArchive A> void visit_clock(Clock& clock, bool& whole_root_motion, float duration, A& archive) {
    constexpr float most = std::numeric_limits<float>::max();
    if (archive.restoring()) clock.duration = duration;
    archive.between(clock.time, 0, duration, "a clip's time");
    archive.zero_or_between(clock.played, 0, 1e300, "the time that a clip has played");
    const float fade = archive.unless(clock.fade, 1);
    archive.require(is_finite(fade) && fade <= 1, "a clip's fade is out of range");
    archive.finite(clock.fade_rate, "the rate of a fade");
    archive.zero_or_between(clock.ended_for, 0, most, "the time since a clip ended");
    const float cut_in = archive.unless(clock.cut_in, endless);
    archive.require(open_ended(cut_in) == cut_in, "the time until a clip is left is out of range");
    // The format has no flag to spare, so this option is the bit above the group's 32.
    std::uint64_t group = clock.group | (whole_root_motion ? std::uint64_t{1} << 32U : 0);
    archive.require(archive.unless(group, 0) >> 33U == 0, "a clip's group is out of range");
    if (archive.restoring()) {
        clock.group = static_cast<std::uint32_t>(group);
        whole_root_motion = group >> 32U != 0;
    }
    archive(clock.leaving, clock.fresh, clock.took_layer);
    if (archive.value(clock.started_late)) archive.between(clock.started_at, 0, duration, "a clip's start");
}

inline void add_to_hash(const PlayOptions& it, ContentHash& hash) {
    hash.add_floats({it.speed, it.weight, it.start_time, it.fade_in, it.fade_out}).add_number(it.mask.content_id());
    hash.add_number(static_cast<std::uint32_t>(it.layer));
    for (const bool flag : {it.loop, it.model_space, it.sync, it.enabled}) hash.add_number(flag ? 1 : 0);
    if (it.whole_root_motion) hash.add_number(2); // Machines without it keep the ids that saved states know them by.
}

} // namespace sparkbone::detail
