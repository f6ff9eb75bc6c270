#pragma once

#include <sparkbone/animation/detail/root_travel.hpp>
#include <sparkbone/animation/humanoid.hpp>
#include <sparkbone/animation/model_space.hpp>
#include <sparkbone/animation/sample.hpp>
#include <sparkbone/core/aabb.hpp>

namespace sparkbone::detail {

/// The paths of a clip's feet through model space.
class FootPaths {
public:
    /// With `travelling`, velocities include the clip's root motion.
    FootPaths(const Clip& clip, const glm::vec3& up, std::vector<std::size_t> feet, bool travelling)
        : rig_(clip.rig()), up_(normalize_or(up, {0, 1, 0})), frames_(frames_for(clip)),
          dt_(static_cast<double>(clip.duration()) / static_cast<double>(frames_)), paths_(rig_.size()),
          feet_(std::move(feet)) {
        std::erase_if(feet_, [&](std::size_t foot) { return foot >= rig_.size(); });
        const Result<Humanoid> body = find_humanoid(rig_);
        const bool given = !feet_.empty();
        if (!given && body) feet_ = {body->left_leg.end, body->right_leg.end, body->left_arm.end, body->right_arm.end};
        else if (!given) feet_ = leaves();
        trace(clip);
        for (std::size_t frame = 0; travelling && !clip.root_motion().empty() && frame < frames_; ++frame)
            steps_.push_back(root_travel(data_of(clip), {time_of(frame), time_of(frame + 1)}));

        // A quadruped's front paws pass for hands.
        for (std::size_t hand = 4; !given && body && hand-- > 2;)
            if (heights(feet_[hand]).low >= heights(feet_[0]).low)
                feet_.erase(feet_.begin() + static_cast<std::ptrdiff_t>(hand));
        std::erase_if(feet_, [&](std::size_t foot) { return !moves(foot); });
        if (!given && !body) keep_lowest();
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
            const bool loops = length(paths_[foot].front() - paths_[foot].back()) < 0.05f * body_size_;
            // One take may walk, run and climb, so a step is judged against those around it.
            const std::vector<Range> slips = ranges_nearby(loops, [&](std::size_t frame) { return slip[frame]; });
            const std::vector<Range> levels =
                ranges_nearby(loops, [&](std::size_t frame) { return height(foot, frame); });
            const float slowest_swing = minimum(*std::max_element(slip.begin(), slip.end()), 0.5f * body_size_);
            const std::vector<std::size_t> sole = sole_of(foot);
            bool swinging = false;
            bool lifted = true; // Since it landed: a foot that only skids takes no step.
            float landed = endless;
            // A clip that loops is gone through twice, so that its first frames know what came before them.
            for (std::size_t step = loops ? 0 : frames_; step < 2 * frames_; ++step) {
                const std::size_t frame = step % frames_;
                const float fastest = maximum(slips[frame / block_frames].high, slowest_swing);
                const Range& level = levels[frame / block_frames];
                landed = minimum(landed, height(foot, frame));
                lifted =
                    lifted || height(foot, frame) >= landed + minimum(contact_gap(), 0.1f * (level.high - level.low));
                const bool lands =
                    swinging && slip[frame] < 0.2f * fastest && height(foot, frame) < mix(level.low, level.high, 0.5f);
                if (lands && lifted && step >= frames_)
                    visit(foot, static_cast<float>(time_of(touchdown(sole, slip, frame, 0.6f * fastest, loops))));
                if (lands) {
                    lifted = false;
                    landed = endless;
                }
                swinging = !lands && (swinging || slip[frame] > 0.6f * fastest);
            }
        }
    }

private:
    static constexpr std::size_t block_frames = 30;
    static constexpr std::size_t blocks_each_way = 4;

    struct Range {
        float low = endless;
        float high = -endless;

        void add(const Range& other) { *this = {minimum(low, other.low), maximum(high, other.high)}; }
    };

    /// 120 a second. A clip that is long but holds next to nothing gets fewer, so that the work follows its size.
    static std::size_t frames_for(const Clip& clip) {
        const auto most = static_cast<float>(maximum<std::size_t>(clip.size_bytes(), 7200));
        return static_cast<std::size_t>(clamp(clip.duration() * 120, 60.0f, most));
    }

    void trace(const Clip& clip) {
        std::vector<std::size_t> traced;
        for (const std::size_t foot : feet_)
            for (const std::size_t joint : sole_of(foot))
                if (std::find(traced.begin(), traced.end(), joint) == traced.end()) traced.push_back(joint);
        Pose pose{rig_};
        std::vector<glm::mat4> matrices(rig_.size());
        Aabb body;
        for (std::size_t frame = 0; frame <= frames_; ++frame) {
            sample(clip, static_cast<float>(time_of(frame)), pose);
            local_to_model(pose, matrices);
            for (const std::size_t joint : traced) paths_[joint].emplace_back(matrices[joint][3]);
            for (std::size_t joint = 0; frame == 0 && joint < rig_.size(); ++joint)
                body.add(glm::vec3{matrices[joint][3]});
        }
        body_size_ = length(body.size());
    }

    /// For each block of frames, the range of a value over the second before it and the second after.
    template <std::invocable<std::size_t> Value>
    [[nodiscard]] std::vector<Range> ranges_nearby(bool loops, Value value) const {
        std::vector<Range> own(divide_up(frames_, block_frames));
        for (std::size_t frame = 0; frame < frames_; ++frame)
            own[frame / block_frames].add({value(frame), value(frame)});
        std::vector<Range> nearby = own;
        for (std::size_t block = 0; block < own.size(); ++block) {
            for (std::size_t later = block + 1; later <= block + blocks_each_way && (loops || later < own.size());
                 ++later) {
                nearby[block].add(own[later % own.size()]);
                nearby[later % own.size()].add(own[block]);
            }
        }
        return nearby;
    }

    /// A running foot matches the ground's speed while it is still falling. This is the first frame from `slowed` on at
    /// which a part of the sole is as low as it gets in the next quarter second, or before it slips at `swing` again.
    [[nodiscard]] std::size_t touchdown(std::span<const std::size_t> sole, std::span<const float> slip,
                                        std::size_t slowed, float swing, bool loops) const {
        std::size_t end = slowed + 1;
        while (end < (loops ? slowed + frames_ : frames_) && time_of(end - slowed) < 0.25 &&
               slip[end % frames_] < swing)
            ++end;
        std::size_t first = end - 1;
        for (const std::size_t joint : sole) {
            float lowest = endless;
            for (std::size_t step = slowed; step < end; ++step) lowest = minimum(lowest, height(joint, step % frames_));
            for (std::size_t step = slowed; step < first; ++step)
                if (height(joint, step % frames_) <= lowest + contact_gap()) first = step;
        }
        return first % frames_;
    }

    [[nodiscard]] float contact_gap() const { return 0.005f * body_size_; }
    [[nodiscard]] double time_of(std::size_t frame) const { return dt_ * static_cast<double>(frame); }
    [[nodiscard]] float height(std::size_t joint, std::size_t frame) const { return dot(paths_[joint][frame], up_); }
    [[nodiscard]] glm::vec3 velocity(std::size_t joint, std::size_t frame) const {
        glm::vec3 next = paths_[joint][frame + 1];
        if (!steps_.empty()) next = steps_[frame].then({next}).translation;
        // Late in a long clip, the times that a float can hold are unevenly spaced.
        const float seconds = static_cast<float>(time_of(frame + 1)) - static_cast<float>(time_of(frame));
        return (next - paths_[joint][frame]) / maximum(seconds, 1e-20f);
    }
    [[nodiscard]] Range heights(std::size_t joint) const {
        Range range;
        for (std::size_t frame = 0; frame <= frames_; ++frame) range.add({height(joint, frame), height(joint, frame)});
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

    [[nodiscard]] std::vector<std::size_t> leaves() const {
        std::vector<bool> has_children(rig_.size());
        for (const JointDesc& joint : rig_.desc().joints)
            if (joint.parent != no_joint) has_children[joint.parent] = true;
        std::vector<std::size_t> joints;
        for (std::size_t joint = 0; joint < rig_.size(); ++joint)
            if (!has_children[joint] && !JointName{rig_.name(joint)}.has({"tail"})) joints.push_back(joint);
        return joints;
    }

    void keep_lowest() {
        float lowest = endless;
        for (const std::size_t joint : feet_) lowest = minimum(lowest, heights(joint).low);
        std::erase_if(feet_, [&](std::size_t joint) { return heights(joint).low > lowest + 0.06f * body_size_; });
    }

    Rig rig_;
    glm::vec3 up_;
    std::size_t frames_;
    double dt_;
    float body_size_ = 0;
    std::vector<std::vector<glm::vec3>> paths_; // Empty for a joint that is no part of a foot.
    std::vector<RootPlace> steps_;
    std::vector<std::size_t> feet_;
};

} // namespace sparkbone::detail
