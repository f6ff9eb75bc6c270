#pragma once

#include <sparkbone/animation/detail/joint_frames.hpp>

namespace sparkbone::detail {

/// How much longer one rig's bones are than another's: the median over the bones that both have.
struct UnitRatio {
    float local = 1; // As the joints store them.
    float model = 1; // After the scales above them.

    UnitRatio(const Rig& from, const Rig& to, std::span<const std::size_t> matches) {
        std::vector<float> locals;
        std::vector<float> models;
        const auto bone = [](const Rig& rig, std::size_t joint) {
            return length(rest_position(rig, joint) - rest_position(rig, rig.parent(joint)));
        };
        for (std::size_t joint = 0; joint < from.size(); ++joint) {
            const std::size_t other = matches[joint];
            if (other == no_joint || from.parent(joint) == no_joint || to.parent(other) == no_joint ||
                matches[from.parent(joint)] != to.parent(other) || bone(from, joint) == 0 || bone(to, other) == 0)
                continue;
            locals.push_back(length(to.rest(other).translation) / length(from.rest(joint).translation));
            models.push_back(bone(to, other) / bone(from, joint));
        }
        local = unit_among(locals);
        model = unit_among(models);
    }

    static float unit_among(std::vector<float>& ratios) {
        std::sort(ratios.begin(), ratios.end());
        const float median = ratios.empty() ? 1 : ratios[ratios.size() / 2];
        return median > 2 || median < 0.5f ? median : 1;
    }
};

} // namespace sparkbone::detail
