#pragma once

#include <sparkbone/animation/humanoid.hpp>
#include <sparkbone/animation/model_space.hpp>
#include <sparkbone/animation/sample.hpp>
#include <sparkbone/core/aabb.hpp>

namespace sparkbone {

struct GaitOptions {
    glm::vec3 up{0, 1, 0};           ///< In model space.
    std::vector<std::size_t> feet{}; ///< By default a humanoid's ankles, or else the moving leaves that come lowest.
    std::string event = "footstep";  ///< The name that `with_footsteps` gives its events.
};

namespace detail {

/// The paths of a clip's feet through model space.
class FootPaths {
public:
    FootPaths(const Clip& clip, const GaitOptions& options)
        : rig_(clip.rig()), up_(normalize_or(options.up, {0, 1, 0})),
          frames_(static_cast<std::size_t>(clamp(clip.duration() * 120, 60.0f, 7200.0f))),
          dt_(clip.duration() / static_cast<float>(frames_)), paths_(rig_.size()), feet_(options.feet) {
        Pose pose{rig_};
        std::vector<glm::mat4> matrices(rig_.size());
        for (std::size_t frame = 0; frame <= frames_; ++frame) {
            sample(clip, dt_ * static_cast<float>(frame), pose);
            local_to_model(pose, matrices);
            Aabb body;
            for (std::size_t joint = 0; joint < rig_.size(); ++joint)
                body.add(paths_[joint].emplace_back(matrices[joint][3]));
            if (frame == 0) body_size_ = length(body.size());
        }
        if (feet_.empty()) find_feet();
        std::erase_if(feet_, [&](std::size_t foot) { return foot >= rig_.size() || !moves(foot); });
    }

    /// The median velocity of the feet while they are at their lowest, which is the ground's as the model sees it.
    [[nodiscard]] glm::vec3 ground() const {
        std::vector<float> parts[3];
        for (const std::size_t foot : feet_) {
            for (const std::size_t joint : sole_of(foot)) {
                const auto [low, high] = heights(joint);
                for (std::size_t frame = 0; frame < frames_; ++frame)
                    for (glm::length_t axis = 0;
                         axis < 3 && maximum(height(joint, frame), height(joint, frame + 1)) <= mix(low, high, 0.12f);
                         ++axis)
                        parts[axis].push_back(without(velocity(joint, frame), up_)[axis]);
            }
        }
        if (parts[0].empty()) return glm::vec3{0};
        return make_vec<3>([&](glm::length_t axis) {
            std::sort(parts[axis].begin(), parts[axis].end());
            return parts[axis][parts[axis].size() / 2];
        });
    }

    /// Calls `visit(foot, time)` whenever a foot that has swung comes to rest on the ground.
    template <std::invocable<std::size_t, float> Visit> void for_each_landing(Visit visit) const {
        const glm::vec3 drift = ground();
        for (const std::size_t foot : feet_) {
            std::vector<float> slip(frames_, endless);
            for (const std::size_t joint : sole_of(foot))
                for (std::size_t frame = 0; frame < frames_; ++frame)
                    slip[frame] = minimum(slip[frame], length(velocity(joint, frame) - drift));
            const float fastest = *std::max_element(slip.begin(), slip.end());
            const auto [low, high] = heights(foot);
            // A clip that loops is gone through twice, so that its first frames know what came before them.
            const bool loops = length(paths_[foot].front() - paths_[foot].back()) < 0.05f * body_size_;
            bool swinging = false;
            for (std::size_t step = loops ? 0 : frames_; step < 2 * frames_; ++step) {
                const std::size_t frame = step % frames_;
                const bool lands =
                    swinging && slip[frame] < 0.2f * fastest && height(foot, frame) < mix(low, high, 0.5f);
                if (lands && step >= frames_) visit(foot, dt_ * static_cast<float>(frame));
                swinging = !lands && (swinging || slip[frame] > 0.6f * fastest);
            }
        }
    }

private:
    [[nodiscard]] float height(std::size_t joint, std::size_t frame) const { return dot(paths_[joint][frame], up_); }
    [[nodiscard]] glm::vec3 velocity(std::size_t joint, std::size_t frame) const {
        return (paths_[joint][frame + 1] - paths_[joint][frame]) / dt_;
    }
    [[nodiscard]] std::pair<float, float> heights(std::size_t joint) const {
        std::pair<float, float> range{endless, -endless};
        for (std::size_t frame = 0; frame <= frames_; ++frame)
            range = {minimum(range.first, height(joint, frame)), maximum(range.second, height(joint, frame))};
        return range;
    }
    [[nodiscard]] bool moves(std::size_t joint) const {
        Aabb box;
        for (const glm::vec3& point : paths_[joint]) box.add(point);
        return length(box.size()) > 0.03f * body_size_;
    }
    [[nodiscard]] std::vector<std::size_t> sole_of(std::size_t foot) const {
        std::vector<std::size_t> joints{foot};
        for (std::size_t joint = foot + 1; joint < rig_.size(); ++joint)
            if (rig_.parent(joint) == foot) joints.push_back(joint);
        return joints;
    }

    void find_feet() {
        if (const Result<Humanoid> body = find_humanoid(rig_)) {
            feet_ = {body->left_leg.end, body->right_leg.end};
            // A quadruped's front paws pass for hands.
            for (const std::size_t hand : {body->left_arm.end, body->right_arm.end})
                if (heights(hand).first < heights(feet_[0]).first) feet_.push_back(hand);
            return;
        }
        std::vector<bool> has_children(rig_.size());
        for (const JointDesc& joint : rig_.desc().joints)
            if (joint.parent != no_joint) has_children[joint.parent] = true;
        float lowest = endless;
        for (std::size_t joint = 0; joint < rig_.size(); ++joint) {
            if (has_children[joint] || !moves(joint)) continue;
            feet_.push_back(joint);
            lowest = minimum(lowest, heights(joint).first);
        }
        std::erase_if(feet_, [&](std::size_t joint) { return heights(joint).first > lowest + 0.06f * body_size_; });
    }

    Rig rig_;
    glm::vec3 up_;
    std::size_t frames_;
    float dt_;
    float body_size_ = 0;
    std::vector<std::vector<glm::vec3>> paths_;
    std::vector<std::size_t> feet_;
};

} // namespace detail

/// How fast, and which way, a character must move for the feet of a clip that plays in place not to slide: in model
/// units per second. Zero when no foot steps.
[[nodiscard]] inline glm::vec3 ground_velocity(const Clip& clip, const GaitOptions& options = {}) {
    return -detail::FootPaths{clip, options}.ground();
}

/// Adds an event at each landing of a foot, with the foot as its joint and marked for sync. It replaces any events
/// of the same name.
inline Result<Clip> with_footsteps(const Clip& clip, const GaitOptions& options = {}) {
    for (const std::size_t foot : options.feet)
        if (foot >= clip.rig().size())
            return detail::error("clip '", clip.name(), "': foot joint ", foot, " does not exist");
    ClipDesc desc = clip.to_desc();
    std::erase_if(desc.events, [&](const ClipEvent& event) { return event.name == options.event; });
    detail::FootPaths{clip, options}.for_each_landing(
        [&](std::size_t foot, float time) { desc.events.push_back({options.event, time, foot, true}); });
    return Clip::create(clip.rig(), std::move(desc));
}

} // namespace sparkbone
