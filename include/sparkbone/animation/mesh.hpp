#pragma once

#include <sparkbone/animation/rig.hpp>

namespace sparkbone {

/// The index of nothing, as for a mesh without a material.
inline constexpr std::size_t no_index = no_joint;

/// The joints that a mesh is bound to. Its vertices name them by their place in this list.
struct Skin {
    std::string name{};
    std::vector<std::size_t> joints{};
    std::vector<glm::mat4> inverse_binds{}; ///< From the mesh's space to each joint's.
};

/// Offsets for every vertex, which are added times a weight. An empty list is all zero.
struct MorphTarget {
    std::vector<glm::vec3> positions{};
    std::vector<glm::vec3> normals{};
    std::vector<glm::vec3> tangents{};
};

/// Triangles with one material. A rigid mesh has no influences and follows the one joint of its skin, so every mesh
/// is drawn the same way.
struct Mesh {
    std::string name{};
    std::size_t joint = 0;     ///< The node that it hangs on.
    std::size_t primitive = 0; ///< Its place among that node's meshes in the file.
    std::size_t skin = 0;
    std::size_t material = no_index;

    std::vector<glm::vec3> positions{};
    std::vector<glm::vec3> normals{};  ///< Loaders work them out, smooth, where a file has none.
    std::vector<glm::vec4> tangents{}; ///< May be empty, like `uvs` and `colors`. `w` is the handedness.
    std::vector<glm::vec2> uvs{};      ///< (0, 0) is the image's first row and column.
    std::vector<glm::vec4> colors{};
    std::vector<std::uint32_t> indices{}; ///< Three per triangle; none for a file's points and lines.

    std::size_t influences = 0;          ///< Per vertex, in `joints` and `weights`.
    std::vector<std::uint16_t> joints{}; ///< Into the skin's list, heaviest first.
    std::vector<float> weights{};        ///< Each vertex's add up to 1.

    std::vector<MorphTarget> morph_targets{};
    std::size_t first_morph = 0; ///< Where their weights start among the rig's morphs.
};

/// Sets smooth normals, with each triangle counting by its area.
inline void compute_normals(Mesh& mesh) {
    std::vector<glm::dvec3> sums(mesh.positions.size(), glm::dvec3{0});
    for (std::size_t i = 0; i + 2 < mesh.indices.size(); i += 3) {
        const std::uint32_t* corners = &mesh.indices[i];
        if (maximum(maximum(corners[0], corners[1]), corners[2]) >= sums.size()) continue;
        const auto at = [&](std::size_t corner) { return glm::dvec3{mesh.positions[corners[corner]]}; };
        const glm::dvec3 normal = cross(at(1) - at(0), at(2) - at(0));
        for (std::size_t corner = 0; corner < 3; ++corner) sums[corners[corner]] += normal;
    }
    mesh.normals.clear();
    for (const glm::dvec3& sum : sums)
        mesh.normals.push_back(dot(sum, sum) > 0 ? glm::vec3{normalize(sum)} : glm::vec3{0, 0, 1});
}

/// Sorts each vertex's influences heaviest first, makes them add up to 1, and keeps at most `most` of them and no
/// more than any vertex needs. A vertex without weight follows the skin's first joint.
inline void normalize_influences(Mesh& mesh, std::size_t most = no_index) {
    const std::size_t before = mesh.influences;
    if (before == 0 || mesh.joints.size() != mesh.weights.size()) return;
    const std::size_t vertices = mesh.weights.size() / before;
    std::size_t needed = 1;
    for (std::size_t vertex = 0; vertex < vertices; ++vertex) {
        float* weights = &mesh.weights[vertex * before];
        std::uint16_t* joints = &mesh.joints[vertex * before];
        for (std::size_t i = 0; i < before; ++i) {
            weights[i] = detail::non_negative(weights[i]);
            for (std::size_t at = i; at > 0 && weights[at] > weights[at - 1]; --at) {
                std::swap(weights[at], weights[at - 1]);
                std::swap(joints[at], joints[at - 1]);
            }
        }
        while (needed < minimum(before, most) && weights[needed] > 0) ++needed;
    }
    for (std::size_t vertex = 0; vertex < vertices; ++vertex) {
        double total = 0;
        for (std::size_t i = 0; i < needed; ++i) total += mesh.weights[vertex * before + i];
        const std::uint16_t heaviest = total > 0 ? mesh.joints[vertex * before] : std::uint16_t{0};
        for (std::size_t i = 0; i < needed; ++i) {
            const float weight = mesh.weights[vertex * before + i];
            mesh.joints[vertex * needed + i] = weight > 0 ? mesh.joints[vertex * before + i] : heaviest;
            mesh.weights[vertex * needed + i] = total > 0 ? static_cast<float>(weight / total) : (i == 0 ? 1.0f : 0.0f);
        }
    }
    mesh.influences = needed;
    mesh.joints.resize(vertices * needed);
    mesh.weights.resize(vertices * needed);
}

} // namespace sparkbone
