#pragma once

#include <sparkbone/animation/mesh.hpp>
#include <sparkbone/core/detail/quad.hpp>
#include <sparkbone/core/strided.hpp>

namespace sparkbone {

/// How the joints that share a vertex are blended.
enum class SkinMethod : std::uint8_t {
    linear,          ///< Blends matrices: the standard, and the faster.
    dual_quaternion, ///< Keeps the volume of a twisted limb.
};

/// Vertices to skin. With no influences, all follow the palette's first entry.
struct SkinInput {
    Strided<const glm::vec3> positions{};    ///< Their number is the number of vertices.
    Strided<const glm::vec3> normals{};      ///< May be empty.
    Strided<const glm::vec4> tangents{};     ///< May be empty. `w` is the handedness.
    std::size_t influences = 0;              ///< Joints and weights for each vertex.
    std::span<const std::uint16_t> joints{}; ///< Indices into the palette.
    std::span<const float> weights{};        ///< Each vertex's add up to 1.

    /// A view of a mesh, which must outlive it.
    [[nodiscard]] static SkinInput from(const Mesh& mesh) {
        return {mesh.positions, mesh.normals, mesh.tangents, mesh.influences, mesh.joints, mesh.weights};
    }
};

/// Where skinned vertices go. Normals and tangents are skipped when either side is empty.
struct SkinOutput {
    Strided<glm::vec3> positions{}; ///< At least as many as the input has.
    Strided<glm::vec3> normals{};   ///< As many, or empty.
    Strided<glm::vec4> tangents{};  ///< As many, or empty.
    bool normalize = true;          ///< Turn it off if your shader normalises anyway.
};

/// A skinning matrix as a stretch followed by a rigid motion, 80 bytes. Rotations are stored as x, y, z, w.
struct DualQuaternion {
    glm::vec4 real{0, 0, 0, 1};                                        ///< The rotation.
    glm::vec4 dual{0};                                                 ///< Half the translation, times the rotation.
    glm::vec4 stretch[3] = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}; ///< Columns.

    /// Converts one entry of a palette.
    [[nodiscard]] static DualQuaternion from_matrix(const glm::mat4& matrix) {
        const Transform parts = Transform::from_matrix(matrix);
        const glm::mat3 rest = glm::transpose(glm::mat3_cast(parts.rotation)) * glm::mat3{matrix};
        return {to_xyzw(parts.rotation),
                to_xyzw(quat_from_xyzw({parts.translation, 0}) * parts.rotation) * 0.5f,
                {{rest[0], 0}, {rest[1], 0}, {rest[2], 0}}};
    }
};

/// Writes a skin's palette: each joint's model matrix times its inverse bind matrix, after `world`.
inline void skin_matrices(const Skin& skin, std::span<const glm::mat4> model_matrices, std::span<glm::mat4> palette,
                          const glm::mat4& world = glm::mat4{1});

/// Linear-blend skinning. Normals stay correct under non-uniform scale and mirrors, on a slower path that is taken
/// only when the palette has any. Input and output may be the same memory.
SPARKBONE_DETAIL_ON_DEMAND
void skin(const SkinInput& in, std::span<const glm::mat4> palette, const SkinOutput& out);

/// Dual-quaternion skinning.
SPARKBONE_DETAIL_ON_DEMAND
void skin(const SkinInput& in, std::span<const DualQuaternion> palette, const SkinOutput& out);

} // namespace sparkbone

#include <sparkbone/animation/detail/skinning_impl.hpp>
