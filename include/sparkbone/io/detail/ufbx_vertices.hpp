#pragma once

#include <sparkbone/io/detail/ufbx_file.hpp>
#include <sparkbone/io/detail/ufbx_materials.hpp>

#include <numeric>

namespace sparkbone::detail {

/// Turns the polygons of one material into triangles. FBX has attributes for each corner; the corners of one control
/// point that agree in all of them are welded.
class UfbxVertexReader {
public:
    UfbxVertexReader(const ufbx_mesh& source, const ufbx_mesh_part& part, Mesh& mesh, UfbxContext& context)
        : source_(source), part_(part), mesh_(mesh), context_(context), budget_(context.budget) {}

    /// Returns each vertex's control point, in a list that has been counted.
    Result<std::vector<std::uint32_t>> read(const UfbxMaterials::Sets& sets) {
        if (source_.num_faces == 0) {
            SPARKBONE_DETAIL_TRY(budget_.resize(points_, source_.num_vertices));
            std::iota(points_.begin(), points_.end(), 0U);
        } else {
            for (const std::uint32_t face : part_.face_indices) corners_ += source_.faces[face].num_indices;
            SPARKBONE_DETAIL_TRY(context_.effort.spend(corners_ + source_.uv_sets.count));
            SPARKBONE_DETAIL_TRY(read_corners(sets));
            SPARKBONE_DETAIL_TRY(weld());
        }
        SPARKBONE_DETAIL_TRY(budget_.reserve(mesh_.positions, points_.size()));
        for (const std::uint32_t point : points_) mesh_.positions.push_back(vector_of(source_.vertices[point]));
        return std::move(points_);
    }

private:
    /// A name that the mesh lacks stands for its first set.
    [[nodiscard]] const ufbx_uv_set* uv_set(std::string_view name) const {
        for (const ufbx_uv_set& set : source_.uv_sets)
            if (view_of(set.name) == name) return &set;
        return source_.uv_sets.count > 0 ? source_.uv_sets.data : nullptr;
    }

    template <PlainData T, std::invocable<std::size_t> Value> Result<void> fill(std::vector<T>& list, Value value) {
        SPARKBONE_DETAIL_TRY(budget_.reserve(list, corners_));
        for (const std::uint32_t index : part_.face_indices) {
            const ufbx_face face = source_.faces[index];
            // Adding zero turns -0 into 0, which then welds.
            for (std::size_t i = 0; i < face.num_indices; ++i) list.push_back(value(face.index_begin + i) + T{0});
        }
        streams_[stream_count_++] = {list.data(), list.size(), sizeof(T)};
        return {};
    }

    Result<void> read_corners(const UfbxMaterials::Sets& sets) {
        const ufbx_uv_set* first = uv_set(sets.first);
        const ufbx_uv_set* second = sets.second ? uv_set(*sets.second) : nullptr;
        if (second == nullptr && source_.uv_sets.count > 1)
            second = &source_.uv_sets[first == source_.uv_sets.data ? 1 : 0];
        const auto normal = [&](std::size_t i) { return vector_of(source_.vertex_normal[i]); };
        const auto uv = [](const ufbx_uv_set* set, std::size_t i) {
            return glm::vec2{glm::dvec2{set->vertex_uv[i].x, set->vertex_uv[i].y}};
        };
        SPARKBONE_DETAIL_TRY(fill(points_, [&](std::size_t i) { return source_.vertex_indices[i]; }));
        if (source_.vertex_normal.exists) SPARKBONE_DETAIL_TRY(fill(mesh_.normals, normal));
        if (source_.vertex_color.exists)
            SPARKBONE_DETAIL_TRY(fill(mesh_.colors, [&](std::size_t i) { return vector_of(source_.vertex_color[i]); }));
        if (first != nullptr && first->vertex_uv.exists)
            SPARKBONE_DETAIL_TRY(fill(mesh_.uvs, [&](std::size_t i) { return sets.first_uv(uv(first, i)); }));
        if (second != nullptr && second->vertex_uv.exists)
            SPARKBONE_DETAIL_TRY(
                fill(mesh_.second_uvs, [&](std::size_t i) { return glm::vec2{uv(second, i).x, 1 - uv(second, i).y}; }));
        if (first == nullptr || !first->vertex_tangent.exists || !source_.vertex_normal.exists) return {};
        return fill(mesh_.tangents, [&](std::size_t i) {
            const glm::vec3 along = vector_of(first->vertex_tangent[i]);
            const bool mirrored = first->vertex_bitangent.exists &&
                                  dot(cross(normal(i), along), vector_of(first->vertex_bitangent[i])) < 0;
            return glm::vec4{along, mirrored ? -1 : 1};
        });
    }

    template <PlainData T> Result<void> shrink(std::vector<T>& list, std::size_t size) {
        if (list.size() <= size) return {};
        std::vector<T> kept;
        SPARKBONE_DETAIL_TRY(budget_.reserve(kept, size));
        kept.assign(list.data(), list.data() + size);
        budget_.release(list);
        list = std::move(kept);
        return {};
    }

    Result<void> weld() {
        std::vector<std::uint32_t> vertex_of_corner;
        SPARKBONE_DETAIL_TRY(budget_.resize(vertex_of_corner, corners_));
        const ufbx_allocator_opts allocator = counted_allocator(budget_);
        ufbx_error failure{};
        const std::size_t count =
            ufbx_generate_indices(streams_, stream_count_, vertex_of_corner.data(), corners_, &allocator, &failure);
        if (failure.type != UFBX_ERROR_NONE) return over_budget("welding it", context_.limits);
        SPARKBONE_DETAIL_TRY(shrink(points_, count));
        SPARKBONE_DETAIL_TRY(shrink(mesh_.normals, count));
        SPARKBONE_DETAIL_TRY(shrink(mesh_.colors, count));
        SPARKBONE_DETAIL_TRY(shrink(mesh_.uvs, count));
        SPARKBONE_DETAIL_TRY(shrink(mesh_.second_uvs, count));
        SPARKBONE_DETAIL_TRY(shrink(mesh_.tangents, count));
        SPARKBONE_DETAIL_TRY(triangulate(vertex_of_corner));
        budget_.release(vertex_of_corner);
        return {};
    }

    Result<void> triangulate(std::span<const std::uint32_t> vertex_of_corner) {
        SPARKBONE_DETAIL_TRY(budget_.resize(mesh_.indices, 3 * part_.num_triangles));
        std::span<std::uint32_t> room = mesh_.indices;
        for (const std::uint32_t index : part_.face_indices) {
            const ufbx_face face = source_.faces[index];
            // Cutting ears off a tangled polygon can take quadratic time.
            SPARKBONE_DETAIL_TRY(within(context_.effort.spend(std::uint64_t{face.num_indices} * face.num_indices / 16),
                                        "a polygon of ", face.num_indices, " corners"));
            const std::size_t size = face.num_indices > 2 ? 3 * (std::size_t{face.num_indices} - 2) : 0;
            if (size > room.size() ||
                (size > 0 && 3 * ufbx_triangulate_face(room.data(), size, &source_, face) != size))
                return error("polygon ", index, " cannot be cut into triangles");
            for (std::uint32_t& corner : room.first(size)) corner = vertex_of_corner[corner - face.index_begin];
            room = room.subspan(size);
            vertex_of_corner = vertex_of_corner.subspan(face.num_indices);
        }
        return {};
    }

    const ufbx_mesh& source_;
    const ufbx_mesh_part& part_;
    Mesh& mesh_;
    UfbxContext& context_;
    Budget& budget_;
    std::size_t corners_ = 0;
    std::vector<std::uint32_t> points_;
    ufbx_vertex_stream streams_[6]{};
    std::size_t stream_count_ = 0;
};

} // namespace sparkbone::detail
