#pragma once

#include <sparkbone/animation/rig.hpp>

namespace sparkbone {

/// The index of nothing, as for a mesh without a material.
inline constexpr std::size_t no_index = no_joint;

/// The joints that a mesh is bound to. Its vertices name them by their place in this list.
struct Skin {
    std::string name{};                     ///< It may be empty.
    std::vector<std::size_t> joints{};      ///< Indices into the rig.
    std::vector<glm::mat4> inverse_binds{}; ///< From the mesh's space to each joint's.
};

/// Offsets for every vertex, which are added times a weight. An empty list is all zero.
struct MorphTarget {
    std::vector<glm::vec3> positions{}; ///< In the mesh's space.
    std::vector<glm::vec3> normals{};   ///< Added before the normals are normalised.
    std::vector<glm::vec3> tangents{};  ///< Added to x, y and z.
};

/// Triangles with one material. A rigid mesh has no influences and follows the one joint of its skin, so every mesh
/// is drawn the same way.
struct Mesh {
    std::string name{};              ///< That of its node, or failing that of the mesh in the file.
    std::size_t joint = 0;           ///< The node that it hangs on.
    std::size_t primitive = 0;       ///< Its place among that node's meshes in the file.
    std::size_t skin = 0;            ///< An index into the model's skins.
    std::size_t material = no_index; ///< An index into the model's materials, or `no_index`.

    /// In the mesh's own space, which the skin's inverse bind matrices lead out of.
    std::vector<glm::vec3> positions{};
    std::vector<glm::vec3> normals{};     ///< Loaders work them out, smooth, where a file has none.
    std::vector<glm::vec4> tangents{};    ///< May be empty, like `uvs` and `colors`. `w` is the handedness.
    std::vector<glm::vec2> uvs{};         ///< (0, 0) is the image's first row and column.
    std::vector<glm::vec4> colors{};      ///< Linear RGBA.
    std::vector<std::uint32_t> indices{}; ///< Three per triangle; none for a file's points and lines.

    std::size_t influences = 0;          ///< Per vertex, in `joints` and `weights`.
    std::vector<std::uint16_t> joints{}; ///< Into the skin's list, heaviest first.
    std::vector<float> weights{};        ///< Each vertex's add up to 1.

    std::vector<MorphTarget> morph_targets{}; ///< In the order of their weights.
    std::size_t first_morph = 0;              ///< Where their weights start among the rig's morphs.

    std::vector<glm::vec2> second_uvs{}; ///< Another set, as for a light map. It may be empty.
    bool visible = true;                 ///< Whether the file shows it at first. Drawing is yours to skip.
    std::string extras{};                ///< The file's own data on it, as JSON text; empty if there is none.
};

} // namespace sparkbone
