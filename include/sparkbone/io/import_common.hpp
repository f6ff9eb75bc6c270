#pragma once

#include <sparkbone/animation/mesh_edit.hpp>
#include <sparkbone/animation/model.hpp>
#include <sparkbone/io/load_options.hpp>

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
    if (model.warnings.size() <= most)
        model.warnings.push_back(model.warnings.size() < most ? std::move(message) : "there are more warnings");
}

inline Transform split_node_matrix(const glm::mat4& matrix, std::string_view name, Model& model) {
    const Transform parts = Transform::from_matrix(matrix);
    if (largest_scale(parts.matrix() - matrix) > 1e-3f * largest_scale(matrix))
        warn(model, concat("node '", name, "': its matrix has shear, which is dropped"));
    return parts;
}

/// The skin of a rigid mesh.
inline std::size_t add_rigid_skin(Model& model, std::size_t joint) {
    model.skins.push_back({"", {joint}, {glm::mat4{1}}});
    return model.skins.size() - 1;
}

inline Result<void> add_clip(Model& model, ClipDesc desc, Budget& budget) {
    SPARKBONE_DETAIL_TRY(budget.spend(model.rig.size() + model.rig.morph_count() + 64, 16));
    SPARKBONE_DETAIL_GET(clip, Clip::create(model.rig, std::move(desc)));
    model.clips.push_back(clip);
    return {};
}

/// Checks a loaded model, then fills in the normals that it lacks.
inline Result<Model> finish(Model model) {
    SPARKBONE_DETAIL_TRY(validate(model));
    for (Mesh& mesh : model.meshes) {
        normalize_influences(mesh);
        if (mesh.normals.empty()) compute_normals(mesh);
    }
    return model;
}

} // namespace sparkbone::detail
