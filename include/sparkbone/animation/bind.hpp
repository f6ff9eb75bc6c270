#pragma once

#include <sparkbone/animation/clip.hpp>

// Moving clips between rigs by the names of their joints.
namespace sparkbone {
namespace detail {

/// A name without its namespace or case: exporters write "mixamorig:Hips", "mixamorig1:Hips" and "Armature|hips".
inline std::string bare_name(std::string_view name) {
    std::string bare{name.substr(name.find_last_of(":|") + 1)};
    for (char& letter : bare) letter = lower_case(letter);
    if (bare.starts_with("mixamorig_")) bare.erase(0, 10);
    return bare;
}

/// For each joint of `from`, the joint of `to` with its name. Repeated names pair up in order.
inline std::vector<std::size_t> match_by_name(const Rig& from, const Rig& to) {
    std::vector<std::size_t> matches(from.size(), no_joint);
    std::vector<bool> taken(to.size());
    for (const bool exact : {true, false}) {
        std::vector<std::pair<std::string, std::size_t>> names;
        names.reserve(to.size());
        for (std::size_t joint = 0; joint < to.size(); ++joint)
            names.emplace_back(exact ? to.name(joint) : bare_name(to.name(joint)), joint);
        std::sort(names.begin(), names.end());
        for (std::size_t joint = 0; joint < from.size(); ++joint) {
            const std::pair<std::string, std::size_t> wanted{exact ? from.name(joint) : bare_name(from.name(joint)), 0};
            for (auto it = std::lower_bound(names.begin(), names.end(), wanted);
                 matches[joint] == no_joint && it != names.end() && it->first == wanted.first; ++it) {
                if (taken[it->second]) continue;
                matches[joint] = it->second;
                taken[it->second] = true;
            }
        }
    }
    return matches;
}

} // namespace detail

struct BoundClip {
    Clip clip{};
    std::vector<std::string> unmatched{}; ///< Joints and morphs that the clip drives and the rig lacks.
    std::vector<std::string> undriven{};  ///< Joints of the rig that the clip's own rig lacks; they stay at rest.
};

/// Moves a clip to another rig by joint name, as for one clip per file. Case and namespaces are ignored where no name
/// matches exactly. Local transforms carry over as they are: for other proportions or rest poses, use `Retargeter`.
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
    for (Track& track : desc.tracks) {
        const bool is_morph = track.channel == Channel::morph;
        const std::string& name = is_morph ? source.desc().morphs[track.target].name : source.name(track.target);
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
    std::vector<bool> driven(rig.size());
    for (const std::size_t joint : matches)
        if (joint != no_joint) driven[joint] = true;
    for (std::size_t joint = 0; joint < rig.size(); ++joint)
        if (!driven[joint]) bound.undriven.push_back(rig.name(joint));
    Result<Clip> created = Clip::create(rig, std::move(desc));
    if (!created) return created.error();
    bound.clip = *created;
    return bound;
}

} // namespace sparkbone
