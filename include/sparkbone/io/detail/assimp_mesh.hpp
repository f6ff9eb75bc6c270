#pragma once

#include <sparkbone/io/detail/texture_maps.hpp>

#include <assimp/mesh.h>

namespace sparkbone::detail {

inline glm::vec3 vector_of(const aiVector3D& v) { return {v.x, v.y, v.z}; }

/// Reads the vertices of one of Assimp's meshes, trusting none of its indices.
class AssimpMeshReader {
public:
    AssimpMeshReader(const aiMesh& source, Budget& budget, Mesh& mesh)
        : source_(source), budget_(budget), mesh_(mesh) {}

    Result<void> read_vertices(const UvSets<unsigned>& sets) {
        if (source_.mVertices == nullptr) return Error{"it has no positions"};
        SPARKBONE_DETAIL_TRY(fill(mesh_.positions, [&](unsigned i) { return vector_of(source_.mVertices[i]); }));
        if (source_.HasNormals())
            SPARKBONE_DETAIL_TRY(fill(mesh_.normals, [&](unsigned i) { return direction(source_.mNormals[i]); }));
        const aiVector3D* uvs = uv_set(sets.first);
        const aiVector3D* second =
            sets.second ? uv_set(*sets.second) : source_.mTextureCoords[uvs == uv_set(0) ? 1 : 0];
        if (uvs != nullptr)
            SPARKBONE_DETAIL_TRY(fill(mesh_.uvs, [&](unsigned i) { return sets.first_uv({uvs[i].x, uvs[i].y}); }));
        if (second != nullptr)
            SPARKBONE_DETAIL_TRY(
                fill(mesh_.second_uvs, [&](unsigned i) { return glm::vec2{second[i].x, 1 - second[i].y}; }));
        if (const aiColor4D* colors = source_.mColors[0])
            SPARKBONE_DETAIL_TRY(fill(mesh_.colors, [&](unsigned i) {
                return glm::vec4{colors[i].r, colors[i].g, colors[i].b, colors[i].a};
            }));
        if (source_.HasNormals() && source_.HasTangentsAndBitangents())
            SPARKBONE_DETAIL_TRY(fill(mesh_.tangents, [&](unsigned i) { return tangent(i); }));
        const std::span faces{source_.mFaces, source_.mNumFaces};
        SPARKBONE_DETAIL_TRY(budget_.reserve(mesh_.indices, 3 * faces.size()));
        for (const aiFace& face : faces)
            if (face.mNumIndices == 3) mesh_.indices.insert(mesh_.indices.end(), face.mIndices, face.mIndices + 3);
        return {};
    }

    Result<void> read_morph_targets(std::size_t most) {
        const std::span shapes{source_.mAnimMeshes, minimum<std::size_t>(source_.mNumAnimMeshes, most)};
        SPARKBONE_DETAIL_TRY(budget_.reserve(mesh_.morph_targets, shapes.size()));
        for (const aiAnimMesh* shape : shapes) {
            if (shape->mNumVertices != source_.mNumVertices)
                return error("morph target '", to_valid_utf8(shape->mName.C_Str()), "' has another number of vertices");
            MorphTarget& target = mesh_.morph_targets.emplace_back();
            if (shape->HasPositions())
                SPARKBONE_DETAIL_TRY(fill(
                    target.positions, [&](unsigned i) { return vector_of(shape->mVertices[i]) - mesh_.positions[i]; }));
            if (shape->HasNormals() && source_.HasNormals())
                SPARKBONE_DETAIL_TRY(
                    fill(target.normals, [&](unsigned i) { return direction(shape->mNormals[i]) - mesh_.normals[i]; }));
        }
        return {};
    }

    /// A vertex that no bone weighs gets the joint after the last bone.
    Result<void> read_influences(const LoadLimits& limits) {
        if (source_.mNumBones > 65535) return Error{"it has more than 65535 bones"};
        std::vector<std::uint32_t> counts;
        SPARKBONE_DETAIL_TRY(budget_.resize(counts, source_.mNumVertices));
        mesh_.influences = 1;
        SPARKBONE_DETAIL_TRY(for_each_weight([&](std::uint16_t, const aiVertexWeight& weight) {
            mesh_.influences = maximum<std::size_t>(mesh_.influences, ++counts[weight.mVertexId]);
        }));
        if (mesh_.influences > limits.max_influences)
            return error("its ", mesh_.influences, " influences per vertex are over LoadLimits::max_influences");
        SPARKBONE_DETAIL_TRY(budget_.afford(
            counts.size(), mesh_.influences * sizeof(float))); // The products below might not fit 32 bits.
        SPARKBONE_DETAIL_TRY(budget_.resize(mesh_.joints, counts.size() * mesh_.influences));
        SPARKBONE_DETAIL_TRY(budget_.resize(mesh_.weights, counts.size() * mesh_.influences));
        const auto add = [&](std::size_t vertex, std::uint16_t bone, float weight) {
            const std::size_t slot = vertex * mesh_.influences + counts[vertex]++;
            mesh_.joints[slot] = bone;
            mesh_.weights[slot] = weight;
        };
        std::fill(counts.begin(), counts.end(), 0U);
        SPARKBONE_DETAIL_TRY(for_each_weight(
            [&](std::uint16_t bone, const aiVertexWeight& it) { add(it.mVertexId, bone, it.mWeight); }));
        for (std::size_t vertex = 0; vertex < counts.size(); ++vertex)
            if (counts[vertex] == 0) add(vertex, static_cast<std::uint16_t>(source_.mNumBones), 1);
        budget_.release(counts);
        return {};
    }

private:
    /// A set that the mesh lacks stands for its first.
    [[nodiscard]] const aiVector3D* uv_set(unsigned index) const {
        return source_.mTextureCoords[source_.HasTextureCoords(index) ? index : 0];
    }

    static glm::vec3 direction(const aiVector3D& v) {
        return is_finite(vector_of(v)) ? vector_of(v) : glm::vec3{0, 0, 1};
    }

    [[nodiscard]] glm::vec4 tangent(unsigned vertex) const {
        const glm::vec3 along = direction(source_.mTangents[vertex]);
        return {along, dot(cross(mesh_.normals[vertex], along), direction(source_.mBitangents[vertex])) < 0 ? -1 : 1};
    }

    template <PlainData T, std::invocable<unsigned> Value> Result<void> fill(std::vector<T>& list, Value value) {
        SPARKBONE_DETAIL_TRY(budget_.reserve(list, source_.mNumVertices));
        for (unsigned i = 0; i < source_.mNumVertices; ++i) list.push_back(value(i));
        return {};
    }

    template <std::invocable<std::uint16_t, const aiVertexWeight&> Visit>
    Result<void> for_each_weight(Visit visit) const {
        for (unsigned i = 0; i < source_.mNumBones; ++i) {
            const aiBone& bone = *source_.mBones[i];
            for (const aiVertexWeight& weight :
                 std::span{bone.mWeights, bone.mWeights != nullptr ? bone.mNumWeights : 0}) {
                if (weight.mWeight == 0) continue;
                if (weight.mVertexId >= source_.mNumVertices)
                    return error("bone '", to_valid_utf8(bone.mName.C_Str()), "' weighs vertex ", weight.mVertexId,
                                 ", which does not exist");
                visit(static_cast<std::uint16_t>(i), weight);
            }
        }
        return {};
    }

    const aiMesh& source_;
    Budget& budget_;
    Mesh& mesh_;
};

} // namespace sparkbone::detail
