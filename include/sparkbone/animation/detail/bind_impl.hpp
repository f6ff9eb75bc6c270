#pragma once

#include <sparkbone/animation/bind.hpp>

// The workings of bind.hpp, which includes this at its end.
namespace sparkbone {

inline Result<BoundClip> bind_clip(const Clip& clip, const Rig& rig) {
    const Rig& source = clip.rig();
    const std::vector<std::size_t> matches = detail::match_by_name(source, rig);
    const auto match_morph = [&](std::size_t morph) {
        const MorphDesc& wanted = source.desc().morphs[morph];
        for (std::size_t i = 0; i < rig.morph_count(); ++i)
            if (rig.desc().morphs[i].joint == matches[wanted.joint] && rig.desc().morphs[i].name == wanted.name)
                return i;
        return no_joint;
    };
    ClipDesc desc = clip.to_desc();
    BoundClip bound;
    const detail::UnitRatio ratio{source, rig, matches};
    bound.scale = ratio.local != 1 ? ratio.local : ratio.model;
    detail::rebase(desc.root_motion, detail::no_rotation(), ratio.model);
    for (Track& track : desc.tracks) {
        const bool is_morph = track.channel == Channel::morph;
        const std::string& name = is_morph ? source.desc().morphs[track.target].name : source.name(track.target);
        if (track.channel == Channel::translation) {
            const std::size_t joint = matches[track.target];
            const bool roots =
                source.parent(track.target) == no_joint && joint != no_joint && rig.parent(joint) == no_joint;
            detail::map_keys(track, [&](const glm::vec4& v) { return v * (roots ? ratio.model : ratio.local); });
        }
        track.target = is_morph ? match_morph(track.target) : matches[track.target];
        if (track.target == no_joint && (bound.unmatched.empty() || bound.unmatched.back() != name))
            bound.unmatched.push_back(name);
    }
    std::erase_if(desc.tracks, [](const Track& track) { return track.target == no_joint; });
    if (desc.tracks.empty() && !bound.unmatched.empty())
        return detail::error("clip '", clip.name(), "': the rig has none of its joints, such as '", bound.unmatched[0],
                             "'; for other names, use Retargeter");
    for (ClipEvent& event : desc.events)
        if (event.joint != no_joint) event.joint = matches[event.joint];
    for (ClipRange& range : desc.ranges)
        if (range.joint != no_joint) range.joint = matches[range.joint];
    std::vector<bool> driven(rig.size());
    for (const std::size_t joint : matches)
        if (joint != no_joint) driven[joint] = true;
    for (std::size_t joint = 0; joint < rig.size(); ++joint)
        if (!driven[joint]) bound.undriven.push_back(rig.name(joint));
    Result<Clip> created = Clip::create(rig, std::move(desc));
    if (!created) return created.error();
    bound.clip = *created;
    bound.joints = matches;
    return bound;
}

} // namespace sparkbone
