#pragma once

#include <sparkbone/animation/mesh_edit.hpp>
#include <sparkbone/animation/model.hpp>
#include <sparkbone/io/detail/clip_budget.hpp>
#include <sparkbone/io/detail/text.hpp>

// Steps that every loader takes.
namespace sparkbone::detail {

inline Result<void> check_hierarchy(std::size_t nodes, std::size_t depth, const LoadLimits& limits) {
    if (nodes > limits.max_nodes) return error("it has more than ", limits.max_nodes, " nodes (LoadLimits::max_nodes)");
    if (depth > limits.max_hierarchy_depth)
        return error("its nodes nest more than ", limits.max_hierarchy_depth,
                     " deep (LoadLimits::max_hierarchy_depth)");
    return {};
}

/// Keeps a file full of faults from filling memory with their descriptions.
inline void warn(Model& model, std::string message) {
    constexpr std::size_t most = 100;
    if (model.warnings.size() <= most &&
        std::find(model.warnings.begin(), model.warnings.end(), message) == model.warnings.end())
        model.warnings.push_back(model.warnings.size() < most ? std::move(message) : "there are more warnings");
}

inline Transform split_node_matrix(const glm::mat4& matrix, std::string_view name, Model& model) {
    const Transform parts = Transform::from_matrix(matrix);
    if (largest_scale(parts.matrix() - matrix) > 1e-3f * largest_scale(matrix))
        warn(model, concat("node '", excerpt(name), "': its matrix has shear, which is dropped"));
    return parts;
}

/// Makes the model's rig from a description that has been counted.
inline Result<void> set_rig(Model& model, RigDesc desc, Budget& budget) {
    // Two poses, a link, two matrices, a position, its mirrors and a depth for each joint, and two weights for each
    // morph.
    constexpr std::size_t joint_bytes = 2 * sizeof(Transform) + sizeof(HierarchyLink) + sizeof(glm::mat3) +
                                        sizeof(glm::mat4) + 2 * sizeof(glm::vec3) + sizeof(std::size_t);
    SPARKBONE_DETAIL_TRY(budget.spend(round_up(desc.joints.size(), block_width), joint_bytes));
    SPARKBONE_DETAIL_TRY(budget.spend(round_up(desc.morphs.size(), block_width), 2 * sizeof(float)));
    SPARKBONE_DETAIL_TRY(budget.spend(1, sizeof(RigData) + 512));
    SPARKBONE_DETAIL_GET(rig, Rig::create(std::move(desc)));
    model.rig = rig;
    return {};
}

/// Adds a skin with room for `joints`, which the caller fills.
inline Result<Skin*> add_skin(Model& model, std::string_view name, std::size_t joints, Budget& budget) {
    SPARKBONE_DETAIL_TRY(budget.push(model.skins, Skin{}));
    Skin& skin = model.skins.back();
    SPARKBONE_DETAIL_TRY(copy_name(name, skin.name, budget));
    SPARKBONE_DETAIL_TRY(budget.reserve(skin.joints, joints));
    SPARKBONE_DETAIL_TRY(budget.reserve(skin.inverse_binds, joints));
    return &skin;
}

/// Makes a mesh follow its own joint. `placement` takes its vertices into that joint's space.
inline Result<void> bind_rigidly(Model& model, Mesh& mesh, const glm::mat4& placement, Budget& budget) {
    mesh.skin = model.skins.size();
    SPARKBONE_DETAIL_GET(skin, add_skin(model, "", 1, budget));
    skin->joints.push_back(mesh.joint);
    skin->inverse_binds.push_back(placement);
    return {};
}

/// Smooth normals, in place of any that are missing or not finite.
inline Result<void> fill_normals(Mesh& mesh, Budget& budget) {
    std::vector<glm::vec3> given = std::exchange(mesh.normals, {});
    SPARKBONE_DETAIL_TRY(budget.reserve(mesh.normals, mesh.positions.size()));
    SPARKBONE_DETAIL_TRY(budget.afford(mesh.positions.size(), sizeof(glm::dvec3)));
    compute_normals(mesh);
    for (std::size_t i = 0; i < given.size(); ++i)
        if (is_finite(given[i])) mesh.normals[i] = given[i];
    budget.release(given);
    return {};
}

/// Exporters write NaN for the directions of degenerate triangles, which is no reason to lose a model.
inline Result<void> mend_directions(Mesh& mesh, Model& model, Budget& budget) {
    const auto spoiled = [&](const auto& values) {
        return values.size() == mesh.positions.size() &&
               !std::all_of(values.begin(), values.end(), [](const auto& value) { return is_finite(value); });
    };
    const auto say = [&](const char* what) { warn(model, concat("mesh '", excerpt(mesh.name), "': ", what)); };
    if (spoiled(mesh.tangents)) {
        say("it has tangents that are not finite, so its tangents are dropped");
        budget.release(mesh.tangents);
    }
    for (MorphTarget& target : mesh.morph_targets) {
        for (std::vector<glm::vec3>* offsets : {&target.normals, &target.tangents}) {
            if (!spoiled(*offsets)) continue;
            say("a morph target has directions that are not finite, which are left unchanged");
            std::replace_if(
                offsets->begin(), offsets->end(), [](const glm::vec3& it) { return !is_finite(it); }, glm::vec3{0});
        }
    }
    const bool recomputed = spoiled(mesh.normals);
    if (recomputed) say("it has normals that are not finite, which are recomputed");
    return recomputed || mesh.normals.empty() ? within(fill_normals(mesh, budget), "normals") : Result<void>{};
}

/// Fills in the normals that a loaded model lacks, and checks it.
inline Result<void> finish_meshes(Model& model, Budget& budget) {
    for (Mesh& mesh : model.meshes) SPARKBONE_DETAIL_TRY(mend_directions(mesh, model, budget));
    SPARKBONE_DETAIL_TRY(validate(model));
    for (Mesh& mesh : model.meshes) normalize_influences(mesh);
    return {};
}

} // namespace sparkbone::detail
