#pragma once

#include <sparkbone/animation/detail/pose_layout.hpp>
#include <sparkbone/animation/rig_desc.hpp>
#include <sparkbone/core/detail/buffer.hpp>
#include <sparkbone/core/detail/content_hash.hpp>

namespace sparkbone::detail {

/// Joints whose local matrices are worked out together, on the stack.
inline constexpr std::size_t hierarchy_batch = 64;

struct HierarchyLink {
    std::uint32_t joint = 0;
    std::uint32_t parent = 0; // Itself for a root.
};

struct RigData {
    PoseLayout layout;
    std::uint32_t fingerprint = 0; // Of the hierarchy alone.
    std::uint64_t content_id = 0;
    Buffer<float> rest;
    Buffer<float> identity;
    Buffer<HierarchyLink> links;       // Each batch by depth, so that neighbours do not wait for each other.
    Buffer<glm::mat3> from_rest_model; // Takes a direction of the rest pose from model space to each joint's own.
    Buffer<glm::vec3> rest_positions;  // In model space.
    Buffer<glm::vec3> mirrors_above;   // The signs of the rest scales above each joint; empty if all are positive.
    RigDesc desc;
};

} // namespace sparkbone::detail
