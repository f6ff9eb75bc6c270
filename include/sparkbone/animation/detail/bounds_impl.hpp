#pragma once

#include <sparkbone/animation/bounds.hpp>

// The workings of bounds.hpp, which includes this at its end.
namespace sparkbone {

template <std::same_as<void>> ModelBounds::ModelBounds(const Model& model) {
    std::vector<std::vector<Part>> by_skin(model.skins.size());
    for (const Mesh& mesh : model.meshes) {
        const Skin& skin = model.skins[mesh.skin];
        std::vector<Part>& parts = by_skin[mesh.skin];
        for (std::size_t slot = parts.size(); slot < skin.joints.size(); ++slot)
            parts.push_back({{skin.joints[slot], skin.inverse_binds[slot]}});
        for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) add_vertex(mesh, vertex, parts);
    }
    for (std::vector<Part>& parts : by_skin)
        for (Part& part : parts)
            if (!part.box.empty()) parts_.push_back(std::move(part));
}

template <std::same_as<void>>
Aabb ModelBounds::at(std::span<const glm::mat4> matrices, std::span<const float> morph_weights,
                     SkinMethod method) const {
    Aabb all;
    for (const Part& part : parts_) {
        float morphed = 0;
        for (const MorphReach& morph : part.morphs)
            morphed += morph.index < morph_weights.size() ? std::abs(morph_weights[morph.index]) * morph.reach : 0.0f;
        const glm::mat4 matrix = part.bone.at(matrices);
        // A blend of matrices stays among the points that each of them gives.
        const Aabb box = grown(part.box, morphed).transformed(matrix);
        const float rounding = 4e-6f * maximum(detail::largest_abs(box.low), detail::largest_abs(box.high));
        all.add(grown(
            box, rounding + (method == SkinMethod::dual_quaternion ? bulge(part, matrix, morphed, matrices) : 0.0f)));
    }
    return all;
}

template <std::same_as<void>>
void ModelBounds::add_vertex(const Mesh& mesh, std::size_t vertex, std::vector<Part>& parts) {
    const glm::vec3& position = mesh.positions[vertex];
    const std::size_t first = vertex * mesh.influences;
    for (std::size_t i = 0; i < maximum<std::size_t>(mesh.influences, 1); ++i) {
        if (i > 0 && mesh.weights[first + i] <= 0) continue;
        const std::size_t slot = mesh.influences > 0 ? mesh.joints[first + i] : 0;
        parts[slot].box.add(position);
        add_morphs(mesh, vertex, parts[slot].morphs);
        if (i == 0) continue;
        std::vector<Seam>& seams = parts[mesh.joints[first]].seams;
        auto seam = std::find_if(seams.begin(), seams.end(), [&](const Seam& it) { return it.slot == slot; });
        if (seam == seams.end()) seam = seams.insert(seam, {slot, parts[slot].bone});
        seam->box.add(position);
        seam->pull = maximum(seam->pull, (1 - mesh.weights[first]) / maximum(mesh.weights[first], 1e-6f));
    }
}

template <std::same_as<void>>
void ModelBounds::add_morphs(const Mesh& mesh, std::size_t vertex, std::vector<MorphReach>& morphs) {
    if (mesh.morph_targets.empty()) return;
    // Meshes are added one after another, so this mesh's entries, if any, are the last.
    const std::size_t count = mesh.morph_targets.size();
    if (morphs.size() < count || morphs[morphs.size() - count].index != mesh.first_morph)
        for (std::size_t target = 0; target < count; ++target) morphs.push_back({mesh.first_morph + target, 0});
    for (std::size_t target = 0; target < count; ++target) {
        const std::vector<glm::vec3>& offsets = mesh.morph_targets[target].positions;
        float& reach = morphs[morphs.size() - count + target].reach;
        if (!offsets.empty()) reach = maximum(reach, detail::largest_abs(offsets[vertex]));
    }
}

template <std::same_as<void>>
float ModelBounds::bulge(const Part& part, const glm::mat4& matrix, float morphed,
                         std::span<const glm::mat4> matrices) {
    const auto stretch = [](const glm::mat4& of) {
        const DualQuaternion parts = DualQuaternion::from_matrix(of);
        return glm::mat4{parts.stretch[0], parts.stretch[1], parts.stretch[2], glm::vec4{0}};
    };
    const glm::mat4 own_stretch = stretch(matrix);
    float apart = 0;
    float stretched = 0;
    float pull = 0;
    for (const Seam& seam : part.seams) {
        const auto farthest = [&](const glm::mat4& difference) {
            const Aabb box = grown(seam.box, morphed).transformed(difference);
            return length((glm::max)(abs(box.low), abs(box.high)));
        };
        const glm::mat4 other = seam.bone.at(matrices);
        apart = maximum(apart, farthest(other - matrix));
        stretched = maximum(stretched, farthest(stretch(other) - own_stretch));
        pull = maximum(pull, seam.pull);
    }
    return stretched + pull * (apart + 3 * stretched);
}

} // namespace sparkbone
