#pragma once

#include <sparkbone/animation/bake.hpp>
#include <sparkbone/animation/bind.hpp>
#include <sparkbone/animation/retarget_matching.hpp>
#include <sparkbone/core/aabb.hpp>

namespace sparkbone {

/// A joint of the source and the joint of the target that follows it. An empty source leaves the target at rest.
struct JointPair {
    std::string source{};
    std::string target{};
};

struct RetargetOptions {
    std::vector<JointPair> joints{};        ///< Overrides and adds to what is matched automatically.
    std::optional<Pose> source_reference{}; ///< An upright stance, for a source whose rest pose is not one.
};

/// Carries poses and clips to a rig with other names, proportions, joints and rest pose. Limbs point the way the
/// source's do, and travel is scaled by the length of the legs. Immutable and cheap to copy.
class Retargeter {
public:
    /// Humanoids are matched by their build; other rigs by `options.joints` and by equal names.
    static Result<Retargeter> create(const Rig& source_rig, const Rig& target_rig,
                                     const RetargetOptions& options = {}) {
        if (options.source_reference && !options.source_reference->rig().matches(source_rig))
            return Error{"retarget: the reference pose is of another rig"};
        Data data{{options.source_reference.value_or(Pose{source_rig})}, {Pose{target_rig}}};
        SPARKBONE_DETAIL_TRY(data.match(options));
        data.align();
        Retargeter retargeter;
        retargeter.data_ = detail::Shared{std::move(data)};
        return retargeter;
    }

    /// The source's joint that a joint of the target follows, or `no_joint`.
    [[nodiscard]] std::size_t source_of(std::size_t target_joint) const {
        return target_joint < data_->sources.size() ? data_->sources[target_joint] : no_joint;
    }

    /// Sets a pose of the target from a pose of the source.
    void apply(const Pose& source, Pose& target) const {
        const Data& data = *data_;
        const bool fits = source.rig().matches(data.source.rig()) && target.rig().matches(data.target.rig());
        SPARKBONE_ASSERT(fits, "Retargeter: a pose is of another rig");
        if (!fits) return;
        target.reset();
        for (std::size_t joint = 0; joint < target.size(); ++joint) {
            if (data.sources[joint] == no_joint) continue;
            Transform local = target.local(joint);
            const glm::quat wanted = data.turn * model_rotation(source, data.sources[joint]) * data.corrections[joint];
            local.rotation = detail::unit_or_identity(
                to_xyzw(glm::conjugate(model_rotation(target, target.rig().parent(joint))) * wanted));
            target.set_local(joint, local);
        }
        const glm::vec3 from =
            data.source.body ? data.source.between_hips(source) : model_position(source, data.sources[data.anchor]);
        const glm::vec3 now = data.target.body ? data.target.between_hips(target) : model_position(target, data.anchor);
        translate_in_model(target, data.anchor, data.turn * from * data.scale + data.shift - now);
    }

    /// The whole clip on the target, with its events and root motion.
    [[nodiscard]] Result<Clip> apply(const Clip& clip) const {
        const Data& data = *data_;
        if (!clip.rig().matches(data.source.rig()))
            return detail::error("retarget: clip '", clip.name(), "' is not for the source rig");
        if (clip.additive())
            return detail::error("retarget: clip '", clip.name(), "' is additive; retarget it before make_additive");
        ClipDesc desc = clip.to_desc();
        const std::vector<float> times = detail::key_times(desc);
        desc.tracks = {{data.anchor, Channel::translation}};
        for (std::size_t joint = 0; joint < data.sources.size(); ++joint)
            if (data.sources[joint] != no_joint) desc.tracks.push_back({joint, Channel::rotation});
        Pose source{clip.rig()};
        detail::bake(data.target.rig(), times, desc.tracks, [&](float time, Pose& target) {
            sample(clip, time, source, Spherical{});
            apply(source, target);
        });
        for (ClipEvent& event : desc.events) {
            const auto follower = std::find(data.sources.begin(), data.sources.end(), event.joint);
            event.joint = event.joint == no_joint || follower == data.sources.end()
                              ? no_joint
                              : static_cast<std::size_t>(follower - data.sources.begin());
        }
        detail::rebase(desc.root_motion, data.turn, data.scale);
        return Clip::create(data.target.rig(), std::move(desc));
    }

private:
    struct Data {
        detail::RetargetSide source;
        detail::RetargetSide target;
        std::vector<std::size_t> sources{};
        std::vector<glm::quat> corrections{};
        std::size_t anchor = no_joint;          // The target's joint that takes the travel.
        glm::quat turn = detail::no_rotation(); // From the source's model space to the target's.
        float scale = 1;
        glm::vec3 shift{0};

        Result<void> match(const RetargetOptions& options) {
            sources = detail::match_by_name(target.rig(), source.rig());
            SPARKBONE_DETAIL_TRY(apply_overrides(options));
            std::vector<std::size_t> targets(source.rig().size(), no_joint);
            for (std::size_t joint = 0; joint < sources.size(); ++joint)
                if (sources[joint] != no_joint) targets[sources[joint]] = joint;
            const Result<Humanoid> from = find_humanoid(source.rig());
            const Result<Humanoid> to = find_humanoid(target.rig());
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
                return detail::error("retarget: the ", from ? "target" : "source", " is ",
                                     (from ? to : from).error().message,
                                     "; name its joints in RetargetOptions::joints");
            for (std::size_t joint = sources.size(); joint-- > 0;)
                if (sources[joint] != no_joint) anchor = joint;
            if (anchor == no_joint)
                return Error{"retarget: the rigs are not humanoid and share no joint names; pair them in "
                             "RetargetOptions::joints"};
            // Still roots often sit above the joint that travels, so go down to where the rig branches.
            while (only_child(anchor) != no_joint) anchor = only_child(anchor);
            if (std::none_of(sources.begin() + static_cast<std::ptrdiff_t>(anchor) + 1, sources.end(),
                             [](std::size_t it) { return it != no_joint; }))
                anchor = static_cast<std::size_t>(
                    std::find_if(sources.begin(), sources.end(), [](std::size_t it) { return it != no_joint; }) -
                    sources.begin());
            return {};
        }

        Result<void> apply_overrides(const RetargetOptions& options) {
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

        /// The one matched joint next below a joint of the target, if there is exactly one.
        [[nodiscard]] std::size_t only_child(std::size_t joint) const {
            std::size_t child = no_joint;
            for (std::size_t other = joint + 1; other < sources.size(); ++other) {
                if (sources[other] == no_joint || !target.rig().is_under(other, joint) ||
                    target.rig().is_under(other, child))
                    continue;
                if (child != no_joint) return no_joint;
                child = other;
            }
            return child;
        }

        /// The joint that a bone of the target points at, if it should point the way the source's does. A torso is
        /// left alone, since every rig curves its spine in its own way.
        [[nodiscard]] std::size_t aimed_at(std::size_t joint) const {
            if (!target.body) return only_child(joint);
            for (const Limb& limb :
                 {target.body->left_arm, target.body->right_arm, target.body->left_leg, target.body->right_leg})
                if (joint == limb.upper || joint == limb.lower) return joint == limb.upper ? limb.lower : limb.end;
            return no_joint;
        }

        void measure() {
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

        /// Brings the target's rest pose to the source's, bone by bone, and keeps what then differs between them.
        void align() {
            measure();
            std::vector<glm::quat> swings(sources.size(), detail::no_rotation());
            corrections = swings;
            for (std::size_t joint = 0; joint < sources.size(); ++joint) {
                if (const std::size_t parent = target.rig().parent(joint); parent != no_joint)
                    swings[joint] = swings[parent];
                const std::size_t from = sources[joint];
                if (from == no_joint) continue;
                if (const std::size_t next = aimed_at(joint); next != no_joint && sources[next] != no_joint)
                    swings[joint] = rotation_between(swings[joint] * (target.at(next) - target.at(joint)),
                                                     turn * (source.at(sources[next]) - source.at(from))) *
                                    swings[joint];
                corrections[joint] = glm::conjugate(turn * model_rotation(source.pose, from)) * swings[joint] *
                                     model_rotation(target.pose, joint);
            }
        }
    };

    Retargeter() = default;

    detail::Shared<Data> data_;
};

} // namespace sparkbone
