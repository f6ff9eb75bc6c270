#pragma once

#include <sparkbone/io/detail/ufbx_rig.hpp>
#include <sparkbone/io/detail/ufbx_vertices.hpp>

namespace sparkbone::detail {

/// Adds one FBX mesh on one node to the model, as a mesh for each material. They share a skin and their morph weights.
class UfbxMeshReader {
public:
    UfbxMeshReader(const UfbxRig::Placement& placement, const UfbxRig& rig, UfbxContext& context)
        : placement_(placement), node_(*placement.node), source_(*placement.mesh), rig_(rig), context_(context),
          model_(context.model), budget_(context.budget),
          skin_(source_.skin_deformers.count > 0 && source_.skin_deformers[0]->clusters.count > 0
                    ? source_.skin_deformers[0]
                    : nullptr) {}

    Result<void> read(const UfbxMaterials& materials) {
        if (source_.num_vertices == 0) return {};
        SPARKBONE_DETAIL_TRY(context_.effort.spend(source_.material_parts.count));
        warn_of_dropped_parts();
        SPARKBONE_DETAIL_TRY(read_skin());
        if (source_.num_faces == 0) return read_part({}, materials);
        for (const ufbx_mesh_part& part : source_.material_parts)
            if (part.num_faces > 0) SPARKBONE_DETAIL_TRY(read_part(part, materials));
        return {};
    }

private:
    void say(const char* what) { context_.say("mesh ", quoted(node_.name), ": ", what); }

    void warn_of_dropped_parts() {
        if (source_.num_faces == 0 || source_.num_point_faces + source_.num_line_faces > 0)
            say("its points and lines keep only their vertices");
        if (source_.uv_sets.count > 2) say("only two of its sets of texture coordinates are kept");
        if (source_.color_sets.count > 1) say("only its first set of colours is kept");
        if (source_.cache_deformers.count > 0) say("its geometry cache is not played");
        if (source_.subdivision_display_mode >= UFBX_SUBDIVISION_DISPLAY_HULL_AND_SMOOTH &&
            source_.subdivision_preview_levels > 0)
            say("it is not subdivided");
        if (source_.skin_deformers.count > 1) say("only the first of its skins is kept");
        if (skin_ != nullptr && source_.instances.count > 1) say("its instances share a skin, and so lie in one place");
    }

    /// The skin's bones, and last the mesh's own node, for the vertices that no bone weighs.
    Result<void> read_skin() {
        const std::size_t bones = skin_ != nullptr ? skin_->clusters.count : 0;
        if (bones > 65535) return Error{"it has more than 65535 bones"};
        SPARKBONE_DETAIL_GET(skin, add_skin(model_, bones > 0 ? view_of(node_.name) : "", bones + 1, budget_));
        for (std::size_t i = 0; i < bones; ++i) {
            skin->joints.push_back(rig_[*skin_->clusters[i]->bone_node].scaled_joint);
            skin->inverse_binds.push_back(matrix_of(skin_->clusters[i]->geometry_to_bone));
        }
        skin->joints.push_back(rig_[node_].scaled_joint);
        skin->inverse_binds.push_back(matrix_of(node_.geometry_to_node));
        return {};
    }

    Result<void> read_part(const ufbx_mesh_part& part, const UfbxMaterials& materials) {
        const std::size_t joint = rig_[node_].joint;
        const bool follows = !model_.meshes.empty() && model_.meshes.back().joint == joint;
        const ufbx_material_list& choice = part.index < node_.materials.count ? node_.materials : source_.materials;
        Mesh mesh{"", joint, follows ? model_.meshes.back().primitive + 1 : 0, model_.skins.size() - 1,
                  part.index < choice.count && choice[part.index] != nullptr ? choice[part.index]->typed_id : no_index};
        mesh.first_morph = placement_.first_morph;
        mesh.visible = rig_[node_].visible;
        SPARKBONE_DETAIL_TRY(copy_name(view_of(node_.name.length > 0 ? node_.name : source_.name), mesh.name, budget_));
        SPARKBONE_DETAIL_TRY(copy_user_properties(source_.props, mesh.extras, context_));
        SPARKBONE_DETAIL_GET(points,
                             UfbxVertexReader{source_, part, mesh, context_}.read(materials.uv_sets(mesh.material)));
        if (skin_ != nullptr) SPARKBONE_DETAIL_TRY(read_influences(points, mesh));
        if (placement_.morph_count > 0) SPARKBONE_DETAIL_TRY(read_morph_targets(points, mesh));
        budget_.release(points);
        return budget_.push(model_.meshes, std::move(mesh));
    }

    [[nodiscard]] ufbx_skin_vertex weights_of(std::uint32_t point) const {
        return point < skin_->vertices.count ? skin_->vertices[point] : ufbx_skin_vertex{};
    }

    Result<void> read_influences(std::span<const std::uint32_t> points, Mesh& mesh) {
        mesh.influences = 1;
        bool dual = false;
        bool negative = false;
        for (const std::uint32_t point : points) {
            const ufbx_skin_vertex vertex = weights_of(point);
            SPARKBONE_DETAIL_TRY(context_.effort.spend(vertex.num_weights / 8));
            std::size_t count = 0;
            for (const ufbx_skin_weight& it :
                 std::span{skin_->weights.data + vertex.weight_begin, vertex.num_weights}) {
                count += it.weight > 0 ? 1 : 0;
                negative = negative || !(it.weight >= 0);
            }
            mesh.influences = maximum(mesh.influences, count);
            dual = dual || (count > 1 && vertex.dq_weight > 0);
        }
        if (dual) say("the file skins it with dual quaternions, which a model does not record");
        if (negative) say("its negative skin weights are dropped");
        if (mesh.influences > context_.limits.max_influences)
            return error("its ", mesh.influences, " influences per vertex are over LoadLimits::max_influences");
        // The products below might not fit 32 bits.
        SPARKBONE_DETAIL_TRY(budget_.afford(points.size(), mesh.influences * sizeof(float)));
        SPARKBONE_DETAIL_TRY(budget_.resize(mesh.joints, points.size() * mesh.influences));
        SPARKBONE_DETAIL_TRY(budget_.resize(mesh.weights, points.size() * mesh.influences));
        for (std::size_t i = 0; i < points.size(); ++i) {
            const ufbx_skin_vertex vertex = weights_of(points[i]);
            std::size_t slot = i * mesh.influences;
            mesh.joints[slot] = static_cast<std::uint16_t>(skin_->clusters.count);
            mesh.weights[slot] = 1;
            for (const ufbx_skin_weight& it :
                 std::span{skin_->weights.data + vertex.weight_begin, vertex.num_weights}) {
                if (!(it.weight > 0)) continue;
                mesh.joints[slot] = static_cast<std::uint16_t>(it.cluster_index);
                mesh.weights[slot++] = static_cast<float>(it.weight);
            }
        }
        return {};
    }

    /// A control point, and one of the vertices that were made from it.
    using Copy = std::pair<std::uint32_t, std::uint32_t>;

    Result<void> read_morph_targets(std::span<const std::uint32_t> points, Mesh& mesh) {
        std::vector<Copy> copies;
        SPARKBONE_DETAIL_TRY(budget_.reserve(copies, points.size()));
        for (const std::uint32_t point : points) copies.emplace_back(point, static_cast<std::uint32_t>(copies.size()));
        std::sort(copies.begin(), copies.end());
        SPARKBONE_DETAIL_TRY(budget_.resize(mesh.morph_targets, placement_.morph_count));
        for (std::size_t i = 0; i < placement_.morph_count; ++i) {
            const ufbx_blend_shape& shape = rig_.shapes[placement_.first_morph + i].offsets();
            SPARKBONE_DETAIL_TRY(spread(shape, shape.position_offsets, copies, mesh.morph_targets[i].positions));
            SPARKBONE_DETAIL_TRY(spread(shape, shape.normal_offsets, copies, mesh.morph_targets[i].normals));
        }
        budget_.release(copies);
        return {};
    }

    /// From a shape's sparse offsets to a list for every vertex, which stays empty if they are all zero.
    Result<void> spread(const ufbx_blend_shape& shape, const ufbx_vec3_list& offsets, std::span<const Copy> copies,
                        std::vector<glm::vec3>& list) {
        for (std::size_t i = 0; i < minimum(shape.num_offsets, offsets.count); ++i) {
            const std::uint32_t point = shape.offset_vertices[i];
            const auto weight = static_cast<float>(i < shape.offset_weights.count ? shape.offset_weights[i] : 1);
            const glm::vec3 offset = vector_of(offsets[i]) * weight;
            if (offset == glm::vec3{0}) continue;
            for (auto copy = std::lower_bound(copies.begin(), copies.end(), Copy{point, 0});
                 copy != copies.end() && copy->first == point; ++copy) {
                if (list.empty()) {
                    SPARKBONE_DETAIL_TRY(budget_.reserve(list, copies.size()));
                    list.assign(copies.size(), glm::vec3{0});
                }
                list[copy->second] += offset;
                SPARKBONE_DETAIL_TRY(context_.effort.spend(1));
            }
        }
        return context_.effort.spend(offsets.count);
    }

    const UfbxRig::Placement& placement_;
    const ufbx_node& node_;
    const ufbx_mesh& source_;
    const UfbxRig& rig_;
    UfbxContext& context_;
    Model& model_;
    Budget& budget_;
    const ufbx_skin_deformer* skin_;
};

} // namespace sparkbone::detail
