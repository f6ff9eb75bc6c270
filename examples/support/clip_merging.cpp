#include "clip_merging.hpp"

#include <sparkbone/animation/retarget.hpp>

namespace example {

// The rest pose, bound as a clip, must keep its shape, with the bones that the target has.
bool binds_faithfully(const sb::Rig& from, const sb::Rig& to) {
    sb::ClipDesc resting;
    for (std::size_t joint = 0; joint < from.size(); ++joint) {
        resting.tracks.emplace_back(sb::Track{joint, sb::Channel::translation})
            .add_key(0, from.rest(joint).translation);
        resting.tracks.emplace_back(sb::Track{joint, sb::Channel::rotation}).add_key(0, from.rest(joint).rotation);
    }
    const sb::Result<sb::BoundClip> bound = sb::bind_clip(or_quit(sb::Clip::create(from, resting)), to);
    if (!bound) return false;
    sb::Pose pose{to};
    sb::sample(bound->clip, 0, pose);
    std::vector<glm::mat4> own(from.size());
    std::vector<glm::mat4> played(to.size());
    sb::local_to_model(sb::Pose{from}, own);
    sb::local_to_model(pose, played);

    std::size_t bones = 0;
    std::size_t alike = 0;
    for (std::size_t joint = 0; joint < from.size(); ++joint) {
        const std::size_t parent = from.parent(joint);
        const std::size_t other = bound->joints[joint];
        if (parent == sb::no_joint || own[joint][3] == own[parent][3]) continue;
        ++bones;
        if (other == sb::no_joint || bound->joints[parent] == sb::no_joint) continue;
        const glm::vec3 bone{own[joint][3] - own[parent][3]};
        const glm::vec3 shown{played[other][3] - played[bound->joints[parent]][3]};
        const glm::vec3& wanted = to.rest(other).translation;
        if (glm::dot(bone, shown) > 0.99f * glm::length(bone) * glm::length(shown) &&
            glm::distance(pose.local(other).translation, wanted) < 0.05f * glm::length(wanted))
            ++alike;
    }
    // Props and helper joints come and go between files.
    return 3 * alike >= 2 * bones;
}

namespace {

std::optional<sb::Pose> stance_of(const sb::Rig& rig, const MergeOptions& options) {
    if (!options.stance || !binds_faithfully(options.stance->rig(), rig)) return {};
    const sb::Clip stance = or_quit(sb::bind_clip(*options.stance, rig)).clip;
    sb::Pose pose{rig};
    sb::sample(stance, stance.duration() / 2, pose);
    return pose;
}

sb::Result<sb::Clip> bound_to(const sb::Rig& rig, const sb::Clip& clip) {
    if (clip.rig().content_id() == rig.content_id()) return clip;
    const sb::Result<sb::BoundClip> bound = sb::bind_clip(clip, rig);
    if (!bound) return bound.error();
    if (!bound->unmatched.empty())
        std::fprintf(stderr, "warning: '%s' drives %zu joints or morphs that the rig lacks, such as '%s'\n",
                     clip.name().c_str(), bound->unmatched.size(), bound->unmatched[0].c_str());
    return bound->clip;
}

std::string unused_name(const sb::Model& model, const std::string& wanted) {
    std::string name = wanted;
    const auto taken = [&](const sb::Clip& clip) { return clip.name() == name; };
    for (int number = 2; std::any_of(model.clips.begin(), model.clips.end(), taken); ++number)
        name = wanted + " " + std::to_string(number);
    return name;
}

} // namespace

sb::Clip renamed(const sb::Clip& clip, const std::string& name) {
    if (name == clip.name()) return clip;
    sb::ClipDesc desc = clip.to_desc();
    desc.name = name;
    return or_quit(sb::Clip::create(clip.rig(), std::move(desc)));
}

sb::Result<void> merge_clips(sb::Model& model, const sb::Model& source, const std::string& file_name,
                             const MergeOptions& options) {
    // Mixamo's files have an empty take beside the real one.
    std::vector<std::size_t> takes;
    for (std::size_t i = 0; i < source.clips.size(); ++i)
        if (!source.clips[i].to_desc().tracks.empty() || !source.clips[i].root_motion().empty()) takes.push_back(i);
    if (takes.empty()) return sb::Error{"it has no clips"};

    std::optional<sb::Retargeter> retargeter;
    if (options.matching == Matching::retarget ||
        (options.matching == Matching::automatic && !binds_faithfully(source.rig, model.rig))) {
        const sb::Result<sb::Retargeter> made = sb::Retargeter::create(
            source.rig, model.rig,
            {.source_reference = stance_of(source.rig, options), .target_reference = stance_of(model.rig, options)});
        if (!made)
            return sb::Error{made.error().message + "\nGive an upright take of this skeleton with --stance, or match "
                                                    "joints by name alone with --match bind"};
        retargeter = *made;
    }
    for (const std::size_t take : takes) {
        const sb::Clip& clip = source.clips[take];
        const sb::Result<sb::Clip> moved = retargeter ? retargeter->apply(clip) : bound_to(model.rig, clip);
        if (!moved) return moved.error();
        const std::string name = unused_name(model, takes.size() == 1 ? file_name : file_name + "/" + clip.name());
        std::printf("%s '%s'\n", retargeter ? "retargeted" : "bound", name.c_str());
        std::fflush(stdout);
        if (take < source.clip_extras.size()) {
            model.clip_extras.resize(model.clips.size());
            model.clip_extras.push_back(source.clip_extras[take]);
        }
        model.clips.push_back(renamed(*moved, name));
    }
    return {};
}

} // namespace example
