#pragma once

#include <sparkbone/animation/pose.hpp>
#include <sparkbone/core/quad.hpp>

namespace sparkbone {
namespace detail {
inline namespace SPARKBONE_DETAIL_ISA {

/// Writes the columns of each lane's scaled rotation, as nine rows of `hierarchy_batch` floats.
SPARKBONE_DETAIL_INLINE void store_axes(const float* joints, float* rows) {
    const Quats q = load_rows<4, Floats>(joints + rotation_row);
    const Vec3<Floats> scale = load_rows<3, Floats>(joints + scale_row);
    const Floats x2 = q.x + q.x;
    const Floats y2 = q.y + q.y;
    const Floats z2 = q.z + q.z;
    const Floats xx = q.x * x2;
    const Floats yy = q.y * y2;
    const Floats zz = q.z * z2;
    const Floats wx = q.w * x2;
    const Floats wy = q.w * y2;
    const Floats wz = q.w * z2;
    const Floats xy = q.x * y2;
    const Floats xz = q.x * z2;
    const Floats yz = q.y * z2;
    store_rows(Vec3<Floats>{1.0f - yy - zz, xy + wz, xz - wy} * scale.x, rows, hierarchy_batch);
    store_rows(Vec3<Floats>{xy - wz, 1.0f - xx - zz, yz + wx} * scale.y, rows + 3 * hierarchy_batch, hierarchy_batch);
    store_rows(Vec3<Floats>{xz + wy, yz - wx, 1.0f - xx - yy} * scale.z, rows + 6 * hierarchy_batch, hierarchy_batch);
    store_rows(load_rows<3, Floats>(joints + translation_row), rows + 9 * hierarchy_batch, hierarchy_batch);
}

/// Local matrices are built in lanes; each product then broadcasts them one float at a time, so nothing is transposed.
SPARKBONE_DETAIL_KERNEL void multiply_hierarchy(const RigData& rig, const float* pose, const glm::mat4& root,
                                                glm::mat4* out) {
    constexpr std::size_t stride = hierarchy_batch;
    alignas(cache_line) float rows[12 * stride];
    const std::size_t count = rig.links.size();
    const HierarchyLink* links = rig.links.data();
    for (std::size_t first = 0; first < count; first += stride) {
        const std::size_t last = minimum(first + stride, count);
        for (std::size_t joint = first; joint < last; joint += lane_count)
            store_axes(pose + PoseLayout::joint_offset(joint), rows + (joint - first));
        for (std::size_t i = first; i < last; ++i) {
            const HierarchyLink link = links[i];
            const QuadMatrix parent = QuadMatrix::load(link.parent == link.joint ? root : out[link.parent]);
            const float* local = rows + (link.joint - first);
            QuadMatrix{parent.direction(local, stride), parent.direction(local + 3 * stride, stride),
                       parent.direction(local + 6 * stride, stride), parent.point(local + 9 * stride, stride)}
                .store(out[link.joint]);
        }
    }
}

} // namespace SPARKBONE_DETAIL_ISA

/// One joint's model-space matrix, from the values of a pose.
inline glm::mat4 matrix_from_root(const Rig& rig, const float* pose, std::size_t joint) {
    glm::mat4 matrix{1};
    for (; joint != no_joint; joint = rig.parent(joint)) {
        SPARKBONE_ASSERT(joint < rig.size(), "Pose: no such joint");
        matrix = read_transform(pose, joint).matrix() * matrix;
    }
    return matrix;
}

inline glm::mat4 rest_matrix(const Rig& rig, std::size_t joint) {
    return matrix_from_root(rig, data_of(rig).rest.data(), joint);
}
inline glm::vec3 rest_position(const Rig& rig, std::size_t joint) { return glm::vec3{rest_matrix(rig, joint)[3]}; }

} // namespace detail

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
    return detail::matrix_from_root(pose.rig(), detail::values_of(pose), joint);
}

[[nodiscard]] inline glm::vec3 model_position(const Pose& pose, std::size_t joint) {
    glm::vec3 position{0};
    for (; joint != no_joint; joint = pose.rig().parent(joint)) position = pose.local(joint).point(position);
    return position;
}

/// The product of the rotations from the root down to a joint.
[[nodiscard]] inline glm::quat model_rotation(const Pose& pose, std::size_t joint) {
    glm::quat rotation = detail::no_rotation();
    for (; joint != no_joint; joint = pose.rig().parent(joint)) rotation = pose.local(joint).rotation * rotation;
    return rotation;
}

/// Puts one joint at a model-space matrix. Its children follow, so set parents first.
inline void set_model_matrix(Pose& pose, std::size_t joint, const glm::mat4& matrix) {
    pose.set_local(joint,
                   Transform::from_matrix(detail::safe_inverse(model_matrix(pose, pose.rig().parent(joint))) * matrix));
}

/// Turns a joint about its own position by a model-space rotation, under mirrored parents too.
inline void rotate_in_model(Pose& pose, std::size_t joint, const glm::quat& rotation) {
    const glm::mat3 parent{model_matrix(pose, pose.rig().parent(joint))};
    const glm::vec3 axis{rotation.x, rotation.y, rotation.z};
    const glm::vec3 local_axis =
        normalize_or(axis * parent, glm::vec3{0}) * (glm::determinant(parent) < 0 ? -length(axis) : length(axis));
    Transform local = pose.local(joint);
    local.rotation =
        detail::unit_or_identity(to_xyzw(detail::unit_or_identity({local_axis, rotation.w}) * local.rotation));
    pose.set_local(joint, local);
}

/// Moves a joint by a model-space offset.
inline void translate_in_model(Pose& pose, std::size_t joint, const glm::vec3& offset) {
    Transform local = pose.local(joint);
    local.translation += glm::mat3{detail::safe_inverse(model_matrix(pose, pose.rig().parent(joint)))} * offset;
    pose.set_local(joint, local);
}

} // namespace sparkbone
