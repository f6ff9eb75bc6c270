#pragma once

#include <sparkbone/animation/bind.hpp>
#include <sparkbone/animation/detail/bake.hpp>
#include <sparkbone/animation/detail/retarget_feet.hpp>
#include <sparkbone/core/aabb.hpp>

namespace sparkbone {

/// A joint of the source and the joint of the target that follows it. An empty source leaves the target at rest.
struct JointPair {
    std::string source{}; ///< A joint's exact name in the source rig.
    std::string target{}; ///< A joint's exact name in the target rig.
};

/// How a retargeted humanoid keeps to the floor, which other proportions would sink it into or lift it from.
enum class Grounding : std::uint8_t {
    none, ///< The hips follow the source's, wherever that leaves the feet.
    hips, ///< The hips rise or sink until the lower foot is as high as the source's, to scale; long toes bend up.
    legs, ///< A leg also bends, so that both feet are. It then points a little away from the source's.
};

/// What a `Retargeter` cannot work out by itself.
struct RetargetOptions {
    std::vector<JointPair> joints{};        ///< Overrides and adds to what is matched automatically.
    std::optional<Pose> source_reference{}; ///< An upright stance, for a source whose rest pose is not one.
    std::optional<Pose> target_reference{}; ///< The same for the target. Joints that follow nothing keep this pose.
    std::optional<Humanoid>
        source_body{}; ///< For a person that `find_humanoid` misses. Hips and chest may be left out.
    std::optional<Humanoid> target_body{}; ///< The same for the target.
    Grounding grounding = Grounding::hips; ///< For humanoids.
    /// The height of the floor in a humanoid source's model space. By default 0, but for a clip whose feet stay where
    /// the reference pose has them, far below the origin.
    std::optional<float> source_floor{};
};

/// Carries poses and clips to a rig with other names, proportions, joints and rest pose. Limbs point the way the
/// source's do, and travel is scaled by the length of the legs. Immutable and cheap to copy.
class Retargeter {
public:
    /// Humanoids are matched by their build; other rigs by `options.joints` and by equal names. Fails if a
    /// humanoid rests folded or on its back, and has no reference pose.
    static Result<Retargeter> create(const Rig& source_rig, const Rig& target_rig, const RetargetOptions& options = {});

    /// The source's joint that a joint of the target follows, or `no_joint`.
    [[nodiscard]] std::size_t source_of(std::size_t target_joint) const {
        return data_ && target_joint < data_->sources.size() ? data_->sources[target_joint] : no_joint;
    }

    /// Sets a pose of the target from a pose of the source.
    void apply(const Pose& source, Pose& target) const;

    /// The whole clip on the target, with its events and root motion.
    [[nodiscard]] Result<Clip> apply(const Clip& clip) const;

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
        Grounding grounding = Grounding::none;
        std::optional<float> floor{};
        detail::Soles source_soles{};
        detail::Soles target_soles{};

        /// The height of the floor that a clip of the source stands on.
        [[nodiscard]] float floor_of(const Clip& clip) const;

        Result<void> match(const RetargetOptions& options);

        Result<void> apply_overrides(const RetargetOptions& options);

        Result<void> check_stances(const RetargetOptions& options) const;

        /// For each joint of the target, the one matched joint next below it, if there is exactly one.
        [[nodiscard]] std::vector<std::size_t> only_children() const;

        /// For each bone of the target that should point the way the source's does, the joint that it points at. A
        /// torso is left alone, since every rig curves its spine in its own way.
        [[nodiscard]] std::vector<std::size_t> aims() const;

        void measure();

        /// Brings the target's rest pose to the source's, bone by bone, and keeps what then differs between them.
        void align();
    };

    Retargeter() = default;

    void carry(const Pose& source, Pose& target, float floor) const;

    detail::Shared<Data> data_;
};

} // namespace sparkbone

#include <sparkbone/animation/detail/retarget_impl.hpp>
