#pragma once

#include <sparkbone/animation/mesh_edit.hpp>

// The workings of mesh_edit.hpp, which includes this at its end.
namespace sparkbone {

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

inline void normalize_influences(Mesh& mesh, std::size_t most) {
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
