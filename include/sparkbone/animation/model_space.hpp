#pragma once

#include <sparkbone/animation/detail/joint_frames.hpp>

namespace sparkbone {

/// Writes every joint's matrix in model space, or in the space that `root` leads to.
inline void local_to_model(const Pose& pose, std::span<glm::mat4> out, const glm::mat4& root = glm::mat4{1}) {
    SPARKBONE_ASSERT(out.size() >= pose.size(), "local_to_model: fewer matrices than joints");
    if (out.size() >= pose.size())
        detail::multiply_hierarchy(detail::data_of(pose.rig()), detail::values_of(pose), root, out.data());
}

/// Sets every joint from its model-space matrix, as from a ragdoll. Shear is lost.
inline void model_to_local(std::span<const glm::mat4> matrices, Pose& pose) {
    SPARKBONE_ASSERT(matrices.size() >= pose.size(), "model_to_local: fewer matrices than joints");
    for (std::size_t joint = 0; joint < minimum(pose.size(), matrices.size()); ++joint) {
        const std::size_t parent = pose.rig().parent(joint);
        pose.set_local(joint, Transform::from_matrix(parent == no_joint
                                                         ? matrices[joint]
                                                         : detail::safe_inverse(matrices[parent]) * matrices[joint]));
    }
}

/// One joint's model-space matrix, straight from the pose. `no_joint` gives the identity.
[[nodiscard]] inline glm::mat4 model_matrix(const Pose& pose, std::size_t joint) {
    return detail::PoseWalk{pose}.down_to(joint).to_mat4();
}

/// One joint's position in model space, straight from the pose.
[[nodiscard]] inline glm::vec3 model_position(const Pose& pose, std::size_t joint) {
    return detail::PoseWalk{pose}.down_to(joint).position();
}

/// The product of the rotations from the root down to a joint, each as it looks through any mirrors above it.
[[nodiscard]] inline glm::quat model_rotation(const Pose& pose, std::size_t joint) {
    return detail::rotation_from_root(pose.rig().desc().joints, detail::values_of(pose), joint);
}

/// Puts one joint at a model-space matrix. Its children follow, so set parents first.
inline void set_model_matrix(Pose& pose, std::size_t joint, const glm::mat4& matrix) {
    pose.set_local(joint,
                   Transform::from_matrix(detail::safe_inverse(model_matrix(pose, pose.rig().parent(joint))) * matrix));
}

/// Turns a joint about its own position by a model-space rotation, under mirrored parents too.
inline void rotate_in_model(Pose& pose, std::size_t joint, const glm::quat& rotation) {
    detail::rotate_under(detail::PoseWalk{pose}.down_to(pose.rig().parent(joint)), pose, joint, rotation);
}

/// Moves a joint by a model-space offset.
inline void translate_in_model(Pose& pose, std::size_t joint, const glm::vec3& offset) {
    detail::translate_under(detail::PoseWalk{pose}.down_to(pose.rig().parent(joint)), pose, joint, offset);
}

} // namespace sparkbone
