#pragma once

#include <sparkbone/animation/pose.hpp>
#include <sparkbone/core/detail/quad.hpp>

// From a pose's local transforms to frames in model space, for all joints or for the few that a solver needs.
namespace sparkbone::detail {
inline namespace SPARKBONE_DETAIL_ISA {

/// Writes the local matrices of `lane_count` joints, column after column, as twelve rows that are `stride` floats
/// apart.
SPARKBONE_DETAIL_INLINE void store_local_matrices(const Vec3<Floats>& translation, const Quats& q,
                                                  const Vec3<Floats>& scale, float* rows, std::size_t stride) {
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
    store_rows(Vec3<Floats>{1.0f - yy - zz, xy + wz, xz - wy} * scale.x, rows, stride);
    store_rows(Vec3<Floats>{xy - wz, 1.0f - xx - zz, yz + wx} * scale.y, rows + 3 * stride, stride);
    store_rows(Vec3<Floats>{xz + wy, yz - wx, 1.0f - xx - yy} * scale.z, rows + 6 * stride, stride);
    store_rows(translation, rows + 9 * stride, stride);
}

/// The same for the joints that start at `joints` in a pose.
SPARKBONE_DETAIL_INLINE void store_local_matrices(const float* joints, float* rows, std::size_t stride) {
    store_local_matrices(load_rows<3, Floats>(joints + translation_row), load_rows<4, Floats>(joints + rotation_row),
                         load_rows<3, Floats>(joints + scale_row), rows, stride);
}

/// `parent` times one of those matrices. Its floats are broadcast one at a time, so nothing is transposed.
SPARKBONE_DETAIL_INLINE QuadMatrix child_of(const QuadMatrix& parent, const float* local, std::size_t stride) {
    return {parent.direction(local, stride), parent.direction(local + 3 * stride, stride),
            parent.direction(local + 6 * stride, stride), parent.point(local + 9 * stride, stride)};
}

SPARKBONE_DETAIL_KERNEL void multiply_hierarchy(const RigData& rig, const float* pose, const glm::mat4& root,
                                                glm::mat4* out) {
    constexpr std::size_t stride = hierarchy_batch;
    alignas(cache_line) float rows[12 * stride];
    const std::size_t count = rig.links.size();
    const HierarchyLink* links = rig.links.data();
    for (std::size_t first = 0; first < count; first += stride) {
        const std::size_t last = minimum(first + stride, count);
        for (std::size_t joint = first; joint < last; joint += lane_count)
            store_local_matrices(pose + PoseLayout::joint_offset(joint), rows + (joint - first), stride);
        for (std::size_t i = first; i < last; ++i) {
            const HierarchyLink link = links[i];
            const QuadMatrix parent = QuadMatrix::load(link.parent == link.joint ? root : out[link.parent]);
            child_of(parent, rows + (link.joint - first), stride).store(out[link.joint]);
        }
    }
}

/// A joint and its matrix, in model space or in that of a joint above it.
struct JointFrame {
    QuadMatrix matrix;
    std::size_t joint;

    JointFrame() = default;
    SPARKBONE_DETAIL_INLINE JointFrame(const QuadMatrix& columns, std::size_t index)
        : matrix{columns.x, columns.y, columns.z, columns.w}, joint(index) {}
    // Column by column: a copy of the whole would be one wide load, which must wait for four narrow stores.
    SPARKBONE_DETAIL_INLINE JointFrame(const JointFrame& other) : JointFrame(other.matrix, other.joint) {}
    SPARKBONE_DETAIL_INLINE JointFrame& operator=(const JointFrame& other) {
        matrix.x.native = other.matrix.x.native;
        matrix.y.native = other.matrix.y.native;
        matrix.z.native = other.matrix.z.native;
        matrix.w.native = other.matrix.w.native;
        joint = other.joint;
        return *this;
    }

    /// The frame of a joint in its own space. That of `no_joint` is the model's.
    SPARKBONE_DETAIL_INLINE static JointFrame origin_at(std::size_t joint = no_joint) {
        return {{Quad::of(1, 0, 0, 0), Quad::of(0, 1, 0, 0), Quad::of(0, 0, 1, 0), Quad::of(0, 0, 0, 1)}, joint};
    }
    [[nodiscard]] SPARKBONE_DETAIL_INLINE glm::vec3 position() const { return glm::vec3{matrix.w.xyzw()}; }
    [[nodiscard]] SPARKBONE_DETAIL_INLINE glm::mat3 axes() const {
        return {glm::vec3{matrix.x.xyzw()}, glm::vec3{matrix.y.xyzw()}, glm::vec3{matrix.z.xyzw()}};
    }
    [[nodiscard]] glm::mat4 to_mat4() const {
        return {matrix.x.xyzw(), matrix.y.xyzw(), matrix.z.xyzw(), matrix.w.xyzw()};
    }
};

/// Finds frames by walking down from one that is known. Neighbouring joints get their local matrices together, in
/// lanes, so make a new walk after changing the pose.
class PoseWalk {
public:
    PoseWalk(const Rig& rig, const float* pose) : joints_(rig.desc().joints), pose_(pose) {}
    explicit PoseWalk(const Pose& pose) : PoseWalk(pose.rig(), values_of(pose)) {}

    [[nodiscard]] std::size_t parent(std::size_t joint) const { return joints_[joint].parent; }

    /// `joint` is that of `top`, or hangs below it.
    [[nodiscard]] SPARKBONE_DETAIL_INLINE JointFrame down_to(std::size_t joint,
                                                             const JointFrame& top = JointFrame::origin_at()) {
        if (joint == top.joint) return top;
        SPARKBONE_ASSERT(joint < joints_.size(), "Pose: no such joint");
        JointFrame above = top;
        if (parent(joint) != top.joint) {
            JointFrame walked = top;
            descend(walked.matrix, top.joint, parent(joint));
            above = walked;
        }
        return {child_of(above.matrix, local_matrix(joint), lane_count), joint};
    }

private:
    SPARKBONE_DETAIL_KERNEL void descend(QuadMatrix& frame, std::size_t top, std::size_t joint) {
        QuadMatrix matrix{frame.x, frame.y, frame.z, frame.w};
        // Parents lead upward, so the way is noted first. Of a very long one, the top part is kept and walked.
        constexpr std::size_t most = 128;
        std::size_t path[most];
        for (std::size_t reached = top; reached != joint;) {
            std::size_t count = 0;
            for (std::size_t it = joint; it != reached; it = parent(it)) {
                SPARKBONE_ASSERT(it < joints_.size(), "Pose: no such joint");
                path[count++ % most] = it;
            }
            for (const std::size_t end = count - minimum(count, most); count > end;) {
                reached = path[--count % most];
                matrix = child_of(matrix, local_matrix(reached), lane_count);
            }
        }
        frame = {matrix.x, matrix.y, matrix.z, matrix.w};
    }

    SPARKBONE_DETAIL_INLINE const float* local_matrix(std::size_t joint) {
        if (const std::size_t first = joint / lane_count * lane_count; first != first_) {
            store_local_matrices(pose_ + PoseLayout::joint_offset(first), rows_, lane_count);
            first_ = first;
        }
        return rows_ + joint % lane_count;
    }

    alignas(cache_line) float rows_[12 * lane_count];
    std::span<const JointDesc> joints_;
    const float* pose_;
    std::size_t first_ = no_joint;
};

} // namespace SPARKBONE_DETAIL_ISA

/// The product of a pose's rotations from the root down to a joint, each seen through the mirrors above it.
inline glm::quat rotation_from_root(std::span<const JointDesc> joints, const float* pose, std::size_t joint) {
    glm::quat rotation = no_rotation();
    for (; joint != no_joint; joint = joints[joint].parent) {
        SPARKBONE_ASSERT(joint < joints.size(), "Pose: no such joint");
        const Transform local = read_transform(pose, joint);
        rotation = local.rotation * mirrored(rotation, local.scale);
    }
    return rotation;
}

inline glm::vec3 rest_position(const Rig& rig, std::size_t joint) { return data_of(rig).rest_positions[joint]; }

/// A direction that the rest pose has in model space, as a joint has since turned it.
inline glm::vec3 carried_by(const Rig& rig, const JointFrame& frame, const glm::vec3& rest_direction) {
    return normalize_or(frame.axes() * (data_of(rig).from_rest_model[frame.joint] * rest_direction), glm::vec3{0});
}

/// Turns a joint about its own position, given its parent's frame, which may be mirrored. The rotation is in the space
/// that the frame is, and may be of any length near 1.
inline void rotate_under(const JointFrame& parent, Pose& pose, std::size_t joint, const glm::quat& rotation) {
    const glm::mat3 axes = parent.axes();
    const glm::vec3 axis{rotation.x, rotation.y, rotation.z};
    const glm::vec3 seen = axis * axes;
    // Scaling w instead of the axis leaves one normalisation, at the end.
    const float stretch = std::sqrt(dot(seen, seen) / maximum(dot(axis, axis), 1e-30f));
    if (!(stretch > 1e-10f) || dot(axis, axis) < 1e-30f) return;
    const glm::quat turn = quat_from_xyzw({glm::determinant(axes) < 0 ? -seen : seen, rotation.w * stretch});
    float* local = values_of(pose) + PoseLayout::joint_offset(joint) + rotation_row;
    store_rows(to_xyzw(unit_or_identity(to_xyzw(turn * quat_from_xyzw(load_rows<4, float>(local))))), local);
}

/// Moves a joint by a model-space offset, given its parent's frame.
inline void translate_under(const JointFrame& parent, Pose& pose, std::size_t joint, const glm::vec3& offset) {
    float* local = values_of(pose) + PoseLayout::joint_offset(joint) + translation_row;
    store_rows(load_rows<3, float>(local) + safe_inverse(parent.axes()) * offset, local);
}

} // namespace sparkbone::detail
