#pragma once

#include <sparkbone/core/detail/rows.hpp>
#include <sparkbone/core/transform.hpp>

// A pose is a float array: blocks of eight joints, each component side by side, and then the morph weights.
namespace sparkbone::detail {

inline constexpr std::size_t translation_row = 0;
inline constexpr std::size_t rotation_row = 3 * block_width;
inline constexpr std::size_t scale_row = 7 * block_width;
inline constexpr std::size_t block_floats = 10 * block_width;

struct PoseLayout {
    std::size_t joint_slots = 0; // Both padded to whole blocks.
    std::size_t morph_slots = 0;

    [[nodiscard]] static constexpr std::size_t joint_offset(std::size_t joint) {
        return joint / block_width * block_floats + joint % block_width;
    }
    [[nodiscard]] std::size_t morph_offset(std::size_t morph) const { return joint_offset(joint_slots) + morph; }
    [[nodiscard]] std::size_t floats() const { return morph_offset(morph_slots); }
    bool operator==(const PoseLayout&) const = default;
};

inline Transform read_transform(const float* pose, std::size_t joint) {
    const float* at = pose + PoseLayout::joint_offset(joint);
    return {load_rows<3, float>(at + translation_row), quat_from_xyzw(load_rows<4, float>(at + rotation_row)),
            load_rows<3, float>(at + scale_row)};
}

inline void write_transform(float* pose, std::size_t joint, const Transform& transform) {
    float* at = pose + PoseLayout::joint_offset(joint);
    store_rows(transform.translation, at + translation_row);
    store_rows(to_xyzw(transform.rotation), at + rotation_row);
    store_rows(transform.scale, at + scale_row);
}

inline namespace SPARKBONE_DETAIL_ISA {

/// Rotations in lanes, as x, y, z, w.
using Quats = Vec4<Floats>;

SPARKBONE_DETAIL_INLINE Quats multiply(const Quats& a, const Quats& b) {
    return {a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y + a.y * b.w + a.z * b.x - a.x * b.z,
            a.w * b.z + a.z * b.w + a.x * b.y - a.y * b.x, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

SPARKBONE_DETAIL_INLINE Quats conjugate(const Quats& q) { return {-q.x, -q.y, -q.z, q.w}; }

/// In a loop of their own, the slow square roots overlap.
SPARKBONE_DETAIL_INLINE void normalize_rotations(PoseLayout layout, float* pose) {
    for (std::size_t joint = 0; joint < layout.joint_slots; joint += lane_count) {
        float* rotations = pose + PoseLayout::joint_offset(joint) + rotation_row;
        store_rows(normalize(load_rows<4, Floats>(rotations)), rotations);
    }
}

} // namespace SPARKBONE_DETAIL_ISA
} // namespace sparkbone::detail
