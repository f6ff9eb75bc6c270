#pragma once

#include <sparkbone/animation/retarget.hpp>

// The workings of retarget.hpp, which includes this at its end.
namespace sparkbone {

inline Result<Retargeter> Retargeter::create(const Rig& source_rig, const Rig& target_rig,
                                             const RetargetOptions& options) {
    if (options.source_reference && !options.source_reference->rig().matches(source_rig))
        return Error{"retarget: the source's reference pose is of another rig"};
    if (options.target_reference && !options.target_reference->rig().matches(target_rig))
        return Error{"retarget: the target's reference pose is of another rig"};
    for (const std::optional<Pose>* reference : {&options.source_reference, &options.target_reference})
        if (*reference && !detail::is_finite(**reference)) return Error{"retarget: a reference pose is not finite"};
    if (!detail::is_finite(options.source_floor.value_or(0))) return Error{"retarget: source_floor is not finite"};
    Data data{{options.source_reference.value_or(Pose{source_rig})},
              {options.target_reference.value_or(Pose{target_rig})}};
    SPARKBONE_DETAIL_TRY(data.match(options));
    SPARKBONE_DETAIL_TRY(data.check_stances(options));
    data.align();
    if (data.source.body) {
        data.grounding = options.grounding;
        data.floor = options.source_floor;
        data.source_soles = {data.source, *data.target.body};
        data.target_soles = {data.target, *data.source.body};
    }
    Retargeter retargeter;
    retargeter.data_ = detail::Shared{std::move(data)};
    return retargeter;
}

inline void Retargeter::apply(const Pose& source, Pose& target) const {
    SPARKBONE_ASSERT(static_cast<bool>(data_), "Retargeter: it has been moved from");
    if (data_) carry(source, target, data_->floor.value_or(0));
}

inline void Retargeter::carry(const Pose& source, Pose& target, float floor) const {
    const Data& data = *data_;
    const bool fits = source.rig().matches(data.source.rig()) && target.rig().matches(data.target.rig());
    SPARKBONE_ASSERT(fits, "Retargeter: a pose is of another rig");
    SPARKBONE_ASSERT(&source != &target, "Retargeter: the source and the target are one pose");
    if (!fits) return;
    std::copy_n(detail::values_of(data.target.pose), detail::data_of(target.rig()).rest.size(),
                detail::values_of(target));
    const std::span<const glm::vec3> mirrors = detail::data_of(data.target.rig()).mirrors_above.span();
    for (std::size_t joint = 0; joint < target.size(); ++joint) {
        if (data.sources[joint] == no_joint) continue;
        Transform local = target.local(joint);
        const glm::quat wanted = data.turn * model_rotation(source, data.sources[joint]) * data.corrections[joint];
        local.rotation = detail::unit_or_identity(
            to_xyzw(glm::conjugate(model_rotation(target, target.rig().parent(joint))) * wanted));
        if (!mirrors.empty()) local.rotation = detail::mirrored(local.rotation, mirrors[joint]);
        target.set_local(joint, local);
    }
    const glm::vec3 from =
        data.source.body ? data.source.between_hips(source) : model_position(source, data.sources[data.anchor]);
    const glm::vec3 now = data.target.body ? data.target.between_hips(target) : model_position(target, data.anchor);
    translate_in_model(target, data.anchor,
                       data.turn * (from - data.source_soles.up() * floor) * data.scale + data.shift - now);
    if (data.grounding == Grounding::none) return;
    detail::ground_feet(target, data.anchor, data.target_soles, (data.source_soles.lifts(source) - floor) * data.scale,
                        data.grounding == Grounding::legs);
    for (std::size_t i = 0; i < 2; ++i)
        if (source_of(data.target_soles.leg(i).tip) != no_joint)
            data.target_soles.clear_toes(target, i, data.source_soles);
}

inline Result<Clip> Retargeter::apply(const Clip& clip) const {
    if (!data_) return Error{"retarget: the retargeter has been moved from"};
    const Data& data = *data_;
    if (!clip.rig().matches(data.source.rig()))
        return detail::error("retarget: clip '", clip.name(), "' is not for the source rig");
    if (clip.additive())
        return detail::error("retarget: clip '", clip.name(), "' is additive; retarget it before make_additive");
    ClipDesc desc = clip.to_desc();
    const std::vector<float> times = detail::key_times(desc.tracks, desc.duration);
    desc.tracks.clear();
    const Pose rest{data.target.rig()};
    for (std::size_t joint = 0; joint < data.sources.size(); ++joint) {
        for (const Channel channel : {Channel::translation, Channel::rotation, Channel::scale}) {
            const bool follows = channel == Channel::rotation && data.sources[joint] != no_joint;
            const bool posed =
                detail::value_in(data.target.pose, channel, joint) != detail::value_in(rest, channel, joint);
            if (follows || posed || (channel == Channel::translation && joint == data.anchor))
                desc.tracks.push_back({joint, channel});
        }
    }
    Pose source{clip.rig()};
    const float floor = data.floor_of(clip);
    detail::bake(data.target.rig(), times, desc.tracks, [&](float time, Pose& target) {
        sample(clip, time, source, Spherical{});
        carry(source, target, floor);
    });
    const auto follower_of = [&](std::size_t joint) {
        const auto follower = std::find(data.sources.begin(), data.sources.end(), joint);
        return joint == no_joint || follower == data.sources.end()
                   ? no_joint
                   : static_cast<std::size_t>(follower - data.sources.begin());
    };
    for (ClipEvent& event : desc.events) event.joint = follower_of(event.joint);
    for (ClipRange& range : desc.ranges) range.joint = follower_of(range.joint);
    detail::rebase(desc.root_motion, data.turn, data.scale);
    return Clip::create(data.target.rig(), std::move(desc));
}

inline float Retargeter::Data::floor_of(const Clip& clip) const {
    if (floor || !source.body || source.stands_on_floor()) return floor.value_or(0);
    // Motion capture rests with its hips at the origin and plays on the floor, but some models also play there.
    const float resting = dot(source.at(source.body->left_leg.end), source_soles.up()) - source.ankle_height();
    Pose pose{clip.rig()};
    float lowest = endless;
    for (int step = 0; step <= 16; ++step) {
        sample(clip, clip.duration() * static_cast<float>(step) / 16, pose);
        const glm::vec2 lifts = source_soles.lifts(pose);
        lowest = minimum(lowest, minimum(lifts.x, lifts.y));
    }
    return resting < 0 && lowest < resting / 2 ? resting : 0.0f;
}

inline Result<void> Retargeter::Data::match(const RetargetOptions& options) {
    sources = detail::match_by_name(target.rig(), source.rig());
    SPARKBONE_DETAIL_TRY(apply_overrides(options));
    std::vector<std::size_t> targets(source.rig().size(), no_joint);
    for (std::size_t joint = 0; joint < sources.size(); ++joint)
        if (sources[joint] != no_joint) targets[sources[joint]] = joint;
    const Result<Humanoid> from =
        options.source_body ? detail::complete(source.rig(), *options.source_body) : find_humanoid(source.rig());
    const Result<Humanoid> to =
        options.target_body ? detail::complete(target.rig(), *options.target_body) : find_humanoid(target.rig());
    if (options.source_body && !from) return detail::error("retarget: source_body: ", from.error().message);
    if (options.target_body && !to) return detail::error("retarget: target_body: ", to.error().message);
    if (from || to) {
        source.body = from ? *from : detail::map_humanoid(*to, sources, source.rig());
        target.body = to ? *to : detail::map_humanoid(*from, targets, target.rig());
    }
    if (source.body && target.body) {
        sources = detail::match_humanoids(source, target);
        SPARKBONE_DETAIL_TRY(apply_overrides(options));
        anchor = target.body->hips;
        return {};
    }
    source.body = target.body = std::nullopt;
    if ((from || to) && options.joints.empty())
        return detail::error("retarget: the ", from ? "target" : "source", " is ", (from ? to : from).error().message,
                             "; name its joints in RetargetOptions::joints, or give its body there");
    for (std::size_t joint = sources.size(); joint-- > 0;)
        if (sources[joint] != no_joint) anchor = joint;
    if (anchor == no_joint)
        return Error{"retarget: the rigs are not humanoid and share no joint names; pair them in "
                     "RetargetOptions::joints"};
    // Still roots often sit above the joint that travels, so go down to where the rig branches.
    for (const std::vector<std::size_t> next = only_children(); next[anchor] != no_joint;) anchor = next[anchor];
    if (std::none_of(sources.begin() + static_cast<std::ptrdiff_t>(anchor) + 1, sources.end(),
                     [](std::size_t it) { return it != no_joint; }))
        anchor = static_cast<std::size_t>(
            std::find_if(sources.begin(), sources.end(), [](std::size_t it) { return it != no_joint; }) -
            sources.begin());
    return {};
}

inline Result<void> Retargeter::Data::apply_overrides(const RetargetOptions& options) {
    for (const JointPair& pair : options.joints) {
        const std::size_t from = pair.source.empty() ? no_joint : source.rig().find(pair.source);
        const std::size_t to = target.rig().find(pair.target);
        if (from == no_joint && !pair.source.empty())
            return detail::error("retarget: the source has no joint '", pair.source, "'");
        if (to == no_joint) return detail::error("retarget: the target has no joint '", pair.target, "'");
        sources[to] = from;
    }
    return {};
}

inline Result<void> Retargeter::Data::check_stances(const RetargetOptions& options) const {
    if (!source.body) return {};
    const auto upright = [](const detail::RetargetSide& side, const detail::RetargetSide& other,
                            const char* name) -> Result<void> {
        // Two rigs that rest alike, such as two animals, need no upright stance.
        const bool folded = side.fold() > other.fold() + 45;
        if (!folded && (!side.lies_on_back() || other.lies_on_back())) return {};
        return detail::error("retarget: the ", name, " rests ",
                             folded ? "folded or twisted at the hips" : "on its back",
                             "; give a pose in which it stands as RetargetOptions::", name, "_reference");
    };
    if (!options.source_reference) SPARKBONE_DETAIL_TRY(upright(source, target, "source"));
    return options.target_reference ? Result<void>{} : upright(target, source, "target");
}

inline std::vector<std::size_t> Retargeter::Data::only_children() const {
    std::vector<std::size_t> children(sources.size(), no_joint);
    std::vector<std::size_t> counts(sources.size());
    for (std::size_t joint = sources.size(); joint-- > 0;) {
        const bool matched = sources[joint] != no_joint;
        if (const std::size_t parent = target.rig().parent(joint);
            parent != no_joint && (matched || counts[joint] > 0)) {
            counts[parent] += matched ? 1 : counts[joint];
            children[parent] = matched ? joint : children[joint];
        }
        if (counts[joint] != 1) children[joint] = no_joint;
    }
    return children;
}

inline std::vector<std::size_t> Retargeter::Data::aims() const {
    if (!target.body) return only_children();
    std::vector<std::size_t> next(sources.size(), no_joint);
    for (const Limb& limb :
         {target.body->left_arm, target.body->right_arm, target.body->left_leg, target.body->right_leg}) {
        next[limb.upper] = limb.lower;
        next[limb.lower] = limb.end;
    }
    return next;
}

inline void Retargeter::Data::measure() {
    if (source.body) {
        turn = glm::quat_cast(target.frame() * glm::transpose(source.frame()));
        scale = target.leg_length() / maximum(source.leg_length(), 1e-20f);
        shift = target.frame()[1] * (target.ankle_height() - source.ankle_height() * scale);
        return;
    }
    Aabb from;
    Aabb to;
    for (std::size_t joint = 0; joint < sources.size(); ++joint) {
        if (sources[joint] == no_joint) continue;
        from.add(source.at(sources[joint]));
        to.add(target.at(joint));
    }
    if (length(from.size()) > 0) scale = length(to.size()) / length(from.size());
    shift = target.at(anchor) - source.at(sources[anchor]) * scale;
}

inline void Retargeter::Data::align() {
    measure();
    std::vector<glm::quat> swings(sources.size(), detail::no_rotation());
    corrections = swings;
    const std::vector<std::size_t> aimed_at = aims();
    for (std::size_t joint = 0; joint < sources.size(); ++joint) {
        if (const std::size_t parent = target.rig().parent(joint); parent != no_joint) swings[joint] = swings[parent];
        const std::size_t from = sources[joint];
        if (from == no_joint) continue;
        if (const std::size_t next = aimed_at[joint]; next != no_joint && sources[next] != no_joint)
            swings[joint] = rotation_between(swings[joint] * (target.at(next) - target.at(joint)),
                                             turn * (source.at(sources[next]) - source.at(from))) *
                            swings[joint];
        // A foot belongs to the floor, whichever way its leg has swung.
        for (const auto leg : {&Humanoid::left_leg, &Humanoid::right_leg})
            if (target.body && joint == (*target.body.*leg).end)
                swings[joint] = turn * source.sole(*source.body.*leg) * glm::conjugate(turn) *
                                glm::conjugate(target.sole(*target.body.*leg));
        corrections[joint] = glm::conjugate(turn * model_rotation(source.pose, from)) * swings[joint] *
                             model_rotation(target.pose, joint);
    }
}

} // namespace sparkbone
