#pragma once

#include <sparkbone/animation/sample.hpp>
#include <sparkbone/graph/detail/motion_stance.hpp>

// Measures takes: what their frames are compared by, and when their feet are down.
namespace sparkbone::detail {

/// The places of some joints at one moment of a take, with how they move, in the character's frame.
class JointMotion {
public:
    explicit JointMotion(const Rig& rig)
        : pose_(rig), matrices_{std::vector<glm::mat4>(rig.size()), std::vector<glm::mat4>(rig.size()),
                                std::vector<glm::mat4>(rig.size())} {}

    void look(const Clip& clip, const TakeFrames& take, double time) {
        const double spacing = take.spacing();
        const double steps[] = {take.loop ? -spacing : -minimum(spacing, time), 0,
                                take.loop ? spacing : minimum(spacing, take.duration - time)};
        for (std::size_t i = 0; i < 3; ++i) {
            const Travel travel = travel_between(time, time + steps[i], take.duration, take.loop);
            const RootPlace root = root_travel(data_of(clip), travel);
            sample(clip, static_cast<float>(travel.to), pose_);
            local_to_model(pose_, matrices_[i], Transform{root.translation, root.rotation}.matrix());
        }
        seconds_ = static_cast<float>(steps[2] - steps[0]);
    }

    [[nodiscard]] glm::vec3 position(std::size_t joint) const { return glm::vec3{matrices_[1][joint][3]}; }
    [[nodiscard]] glm::vec3 velocity(std::size_t joint) const {
        return glm::vec3{matrices_[2][joint][3] - matrices_[0][joint][3]} / seconds_;
    }

private:
    Pose pose_;
    std::vector<glm::mat4> matrices_[3];
    float seconds_ = 1;
};

/// A foot is down while its heel or its toes are low and slow. A gap or a touch of one frame is noise.
inline std::vector<std::uint8_t> find_contacts(const MotionData& data, const Clip& clip, const TakeFrames& take) {
    const Pose stance{data.rig};
    JointMotion motion{data.rig};
    std::vector<std::uint8_t> contacts(take.count);
    for (std::uint32_t frame = 0; frame < take.count; ++frame) {
        motion.look(clip, take, frame * take.spacing());
        // A runner's foot is down for so few frames that none of them sees it quite still.
        const float slow = 0.45f * data.leg_length + 0.25f * length(motion.velocity(data.hips));
        for (std::size_t leg = 0; leg < data.legs.size(); ++leg)
            for (const std::size_t joint : {data.legs[leg].end, sole_of(data.legs[leg])})
                if (dot(motion.position(joint) - model_position(stance, joint), data.up) < 0.07f * data.leg_length &&
                    length(motion.velocity(joint)) < slow)
                    contacts[frame] |= static_cast<std::uint8_t>(1U << leg);
    }
    for (std::size_t i = 1; i + 1 < contacts.size(); ++i)
        contacts[i] = static_cast<std::uint8_t>(contacts[i] | (contacts[i - 1] & contacts[i + 1]));
    for (std::size_t i = 1; i + 1 < contacts.size(); ++i)
        contacts[i] = static_cast<std::uint8_t>(contacts[i] & (contacts[i - 1] | contacts[i + 1]));
    return contacts;
}

/// Numbers that are scaled together.
struct FeatureGroup {
    enum class Kind : std::uint8_t { position, velocity, path, facing };

    Kind kind;
    std::size_t joint;
    std::size_t count;
    float weight;
};

inline void add_features(const MotionData& data, std::span<const FeatureGroup> groups, std::size_t index,
                         std::vector<float>& rows) {
    const TakeFrames& take = data.takes[index];
    JointMotion motion{data.rig};
    for (std::uint32_t frame = 0; frame < take.count; ++frame) {
        const double time = frame * take.spacing();
        motion.look(data.clips[index], take, time);
        for (const FeatureGroup& group : groups) {
            if (group.kind <= FeatureGroup::Kind::velocity) {
                const glm::vec3 value = group.kind == FeatureGroup::Kind::position ? motion.position(group.joint)
                                                                                   : motion.velocity(group.joint);
                rows.insert(rows.end(), {value.x, value.y, value.z});
                continue;
            }
            for (const float ahead : data.times) {
                const RootPlace place = data.travel(index, time, ahead);
                const glm::vec2 value = data.flat(
                    group.kind == FeatureGroup::Kind::path ? place.translation : place.rotation * data.forward);
                rows.insert(rows.end(), {value.x, value.y});
            }
        }
    }
}

/// What hardly varies is not blown up to count as much as what does.
inline void scale_features(MotionData& data, std::span<const FeatureGroup> groups, std::span<float> rows) {
    const std::size_t frames = data.contacts.size();
    const std::size_t width = rows.size() / frames;
    std::vector<double> means(width);
    std::vector<double> variances(width);
    for (std::size_t i = 0; i < rows.size(); ++i) means[i % width] += rows[i] / static_cast<double>(frames);
    for (std::size_t i = 0; i < rows.size(); ++i)
        variances[i % width] +=
            (rows[i] - means[i % width]) * (rows[i] - means[i % width]) / static_cast<double>(frames);
    for (const FeatureGroup& group : groups) {
        const std::size_t first = data.offsets.size();
        double spread = 0;
        for (std::size_t i = first; i < first + group.count; ++i) {
            spread += std::sqrt(variances[i]) / static_cast<double>(group.count);
            data.offsets.push_back(static_cast<float>(means[i]));
        }
        const double least = group.kind == FeatureGroup::Kind::facing ? 0.3 : 0.05 * data.leg_length;
        data.scales.resize(data.offsets.size(), static_cast<float>(group.weight / maximum(spread, least)));
    }
    for (std::size_t i = 0; i < rows.size(); ++i)
        rows[i] = (rows[i] - data.offsets[i % width]) * data.scales[i % width];
}

} // namespace sparkbone::detail
