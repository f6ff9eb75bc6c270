#pragma once

#include <sparkbone/io/files.hpp>
#include <sparkbone/io/import_common.hpp>

#include <assimp/scene.h>

#include <map>
#include <set>

namespace sparkbone::detail {

/// Turns what Assimp returns into a model, trusting none of its indices.
class AssimpConverter {
public:
    AssimpConverter(const aiScene& scene, const Neighbours& neighbours, const LoadLimits& limits)
        : scene_(scene), neighbours_(neighbours), limits_(limits), budget_(limits) {}

    Result<Model> convert() {
        SPARKBONE_DETAIL_TRY(read_rig());
        for (const aiMaterial* material : std::span{scene_.mMaterials, scene_.mNumMaterials}) read_material(*material);
        for (std::size_t joint = 0; joint < nodes_.size(); ++joint)
            for (unsigned i = 0; i < nodes_[joint]->mNumMeshes; ++i)
                SPARKBONE_DETAIL_TRY(within(read_mesh(joint, i), "node '", model_.rig.name(joint), "', mesh ", i));
        for (const aiAnimation* animation : std::span{scene_.mAnimations, scene_.mNumAnimations})
            SPARKBONE_DETAIL_TRY(read_clip(*animation));
        return finish(std::move(model_));
    }

private:
    static std::string text(const aiString& string) { return to_valid_utf8(string.C_Str()); }
    static glm::vec3 vector(const aiVector3D& v) { return {v.x, v.y, v.z}; }
    static glm::mat4 matrix(const aiMatrix4x4& m) {
        return {m.a1, m.b1, m.c1, m.d1, m.a2, m.b2, m.c2, m.d2, m.a3, m.b3, m.c3, m.d3, m.a4, m.b4, m.c4, m.d4};
    }

    [[nodiscard]] std::size_t joint_named(const std::string& name) const {
        const auto found = joints_.find(name);
        return found == joints_.end() ? no_joint : found->second;
    }

    Result<void> read_rig() {
        struct Pending {
            const aiNode* node;
            std::size_t parent;
            std::size_t depth;
        };
        RigDesc rig;
        for (std::vector<Pending> pending{{scene_.mRootNode, no_joint, 1}}; !pending.empty();) {
            const Pending next = pending.back();
            pending.pop_back();
            if (next.node == nullptr) return Error{"Assimp returned a scene with a missing node"};
            const std::size_t joint = nodes_.size();
            SPARKBONE_DETAIL_TRY(check_hierarchy(joint + 1, next.depth, limits_));
            const std::string name = text(next.node->mName);
            nodes_.push_back(next.node);
            // A mesh may share a bone's name, and then it is the bone that skins and clips mean.
            if (const auto [known, added] = joints_.emplace(name, joint);
                !added && nodes_[known->second]->mNumMeshes > 0)
                known->second = joint;
            model_.source_nodes.push_back(joint);
            rig.joints.push_back(
                {name, next.parent, split_node_matrix(matrix(next.node->mTransformation), name, model_)});
            for (const unsigned mesh : std::span{next.node->mMeshes, next.node->mNumMeshes})
                if (mesh >= scene_.mNumMeshes)
                    return error("node '", name, "' names mesh ", mesh, ", which does not exist");
            first_morphs_.push_back(rig.morphs.size());
            // The meshes of one node are one shape split by material, so they share their morph weights.
            for (unsigned i = 0; next.node->mNumMeshes > 0 && i < mesh_of(joint, 0).mNumAnimMeshes; ++i)
                rig.morphs.push_back({text(mesh_of(joint, 0).mAnimMeshes[i]->mName), joint});
            for (unsigned i = next.node->mNumChildren; i-- > 0;)
                pending.push_back({next.node->mChildren[i], joint, next.depth + 1});
        }
        first_morphs_.push_back(rig.morphs.size());
        SPARKBONE_DETAIL_GET(created, Rig::create(std::move(rig)));
        model_.rig = created;
        return {};
    }

    [[nodiscard]] const aiMesh& mesh_of(std::size_t joint, unsigned index) const {
        return *scene_.mMeshes[nodes_[joint]->mMeshes[index]];
    }
    [[nodiscard]] std::size_t morph_count(std::size_t joint) const {
        return first_morphs_[joint + 1] - first_morphs_[joint];
    }

    void read_material(const aiMaterial& source) {
        aiString name;
        aiString path;
        aiColor4D color{1, 1, 1, 1};
        source.Get(AI_MATKEY_NAME, name);
        source.Get(AI_MATKEY_COLOR_DIFFUSE, color);
        Material& material = model_.materials.emplace_back(Material{text(name), {color.r, color.g, color.b, color.a}});
        if (source.GetTexture(aiTextureType_DIFFUSE, 0, &path) != aiReturn_SUCCESS) return;
        material.base_color = {1, 1, 1, color.a}; // In these formats a texture replaces the colour.
        const auto [known, added] = images_.emplace(text(path), model_.images.size());
        material.base_color_image = known->second;
        if (added) read_image(path, model_.images.emplace_back(Image{text(path)}));
    }

    void read_image(const aiString& path, Image& image) {
        if (const aiTexture* embedded = scene_.GetEmbeddedTexture(path.C_Str())) {
            const auto* bytes = reinterpret_cast<const std::uint8_t*>(embedded->pcData);
            if (embedded->mHeight == 0) image.encoded.assign(bytes, bytes + embedded->mWidth);
            for (const aiTexel& texel : std::span{embedded->pcData, std::size_t{embedded->mWidth} * embedded->mHeight})
                image.pixels.insert(image.pixels.end(), {texel.r, texel.g, texel.b, texel.a});
            image.width = embedded->mHeight > 0 ? embedded->mWidth : 0;
            image.height = embedded->mHeight;
            return;
        }
        image.uri = image.name;
        const Result<ByteVector> as_named = neighbours_.read_uri(image.uri);
        // Exporters often write the path that the texture had on the artist's machine.
        const Result<ByteVector> found =
            as_named ? as_named : neighbours_.read_uri(image.uri.substr(image.uri.find_last_of("/\\") + 1));
        if (found) image.encoded = *found;
        else warn(model_, concat("texture ", as_named.error().message));
    }

    Result<void> read_mesh(std::size_t joint, unsigned index) {
        const aiMesh& source = mesh_of(joint, index);
        if (source.mVertices == nullptr) return Error{"it has no positions"};
        SPARKBONE_DETAIL_TRY(budget_.spend(source.mNumVertices, 96 + 24 * morph_count(joint)));
        Mesh mesh{model_.rig.name(joint), joint, index, 0,
                  source.mMaterialIndex < scene_.mNumMaterials ? source.mMaterialIndex : no_index};
        // OGRE's parts have no names of their own.
        if (mesh.name.empty() && mesh.material != no_index) mesh.name = model_.materials[mesh.material].name;
        const auto direction = [](const aiVector3D& v) {
            return is_finite(vector(v)) ? vector(v) : glm::vec3{0, 0, 1};
        };
        for (unsigned i = 0; i < source.mNumVertices; ++i) {
            mesh.positions.push_back(vector(source.mVertices[i]));
            if (source.HasNormals()) mesh.normals.push_back(direction(source.mNormals[i]));
            if (source.HasTextureCoords(0))
                mesh.uvs.emplace_back(source.mTextureCoords[0][i].x, 1 - source.mTextureCoords[0][i].y);
            if (source.HasVertexColors(0))
                mesh.colors.emplace_back(source.mColors[0][i].r, source.mColors[0][i].g, source.mColors[0][i].b,
                                         source.mColors[0][i].a);
            if (!source.HasNormals() || !source.HasTangentsAndBitangents()) continue;
            const glm::vec3 tangent = direction(source.mTangents[i]);
            mesh.tangents.emplace_back(
                tangent, dot(cross(mesh.normals[i], tangent), direction(source.mBitangents[i])) < 0 ? -1 : 1);
        }
        for (const aiFace& face : std::span{source.mFaces, source.mNumFaces})
            if (face.mNumIndices == 3) mesh.indices.insert(mesh.indices.end(), face.mIndices, face.mIndices + 3);
        mesh.first_morph = first_morphs_[joint];
        for (const aiAnimMesh* shape :
             std::span{source.mAnimMeshes, minimum<std::size_t>(source.mNumAnimMeshes, morph_count(joint))}) {
            if (shape->mNumVertices != source.mNumVertices)
                return error("morph target '", text(shape->mName), "' has another number of vertices");
            MorphTarget& target = mesh.morph_targets.emplace_back();
            for (unsigned i = 0; i < source.mNumVertices; ++i) {
                if (shape->HasPositions()) target.positions.push_back(vector(shape->mVertices[i]) - mesh.positions[i]);
                if (shape->HasNormals() && source.HasNormals())
                    target.normals.push_back(direction(shape->mNormals[i]) - mesh.normals[i]);
            }
        }
        if (source.mNumBones > 0) SPARKBONE_DETAIL_TRY(read_bones(source, mesh));
        else mesh.skin = add_rigid_skin(model_, joint);
        model_.meshes.push_back(std::move(mesh));
        return {};
    }

    Result<void> read_bones(const aiMesh& source, Mesh& mesh) {
        if (source.mNumBones > 65535) return Error{"it has more than 65535 bones"};
        Skin skin{mesh.name};
        std::vector<std::vector<std::pair<std::uint16_t, float>>> influences(mesh.positions.size());
        for (const aiBone* bone : std::span{source.mBones, source.mNumBones}) {
            const std::size_t joint = joint_named(text(bone->mName));
            if (joint == no_joint) return error("bone '", text(bone->mName), "' is not a node of the scene");
            for (const aiVertexWeight& weight :
                 std::span{bone->mWeights, bone->mWeights != nullptr ? bone->mNumWeights : 0}) {
                if (weight.mWeight == 0) continue;
                if (weight.mVertexId >= influences.size())
                    return error("bone '", text(bone->mName), "' weighs vertex ", weight.mVertexId,
                                 ", which does not exist");
                influences[weight.mVertexId].emplace_back(static_cast<std::uint16_t>(skin.joints.size()),
                                                          weight.mWeight);
            }
            skin.joints.push_back(joint);
            skin.inverse_binds.push_back(matrix(bone->mOffsetMatrix));
        }
        // A vertex that no bone weighs stays with the mesh's own node.
        for (auto& list : influences) {
            if (list.empty()) list.emplace_back(static_cast<std::uint16_t>(source.mNumBones), 1.0f);
            mesh.influences = maximum(mesh.influences, list.size());
        }
        skin.joints.push_back(mesh.joint);
        skin.inverse_binds.emplace_back(1);
        if (mesh.influences > limits_.max_influences)
            return error("its ", mesh.influences, " influences per vertex are over LoadLimits::max_influences");
        SPARKBONE_DETAIL_TRY(budget_.spend(influences.size(), 6 * mesh.influences));
        for (auto& list : influences) {
            list.resize(mesh.influences);
            for (const auto& influence : list) {
                mesh.joints.push_back(influence.first);
                mesh.weights.push_back(influence.second);
            }
        }
        mesh.skin = model_.skins.size();
        model_.skins.push_back(std::move(skin));
        return {};
    }

    Result<void> read_clip(const aiAnimation& source) {
        const double ticks_per_second = source.mTicksPerSecond > 0 ? source.mTicksPerSecond : 25;
        const auto seconds = [&](double ticks) { return static_cast<float>(ticks / ticks_per_second); };
        ClipDesc desc{text(source.mName)};
        std::set<std::pair<std::size_t, bool>> driven;
        const auto claim = [&](const std::string& name, bool morphs) {
            const std::size_t joint = joint_named(name);
            if (joint != no_joint && driven.emplace(joint, morphs).second) return joint;
            warn(model_, concat("clip '", desc.name, "': the keys for '", name, "' are skipped, since that node ",
                                joint == no_joint ? "does not exist" : "has keys already"));
            return no_joint;
        };
        for (const aiNodeAnim* keys : std::span{source.mChannels, source.mNumChannels}) {
            const std::size_t joint = claim(text(keys->mNodeName), false);
            if (joint == no_joint) continue;
            Track tracks[] = {{joint, Channel::translation}, {joint, Channel::rotation}, {joint, Channel::scale}};
            for (const aiVectorKey& key : std::span{keys->mPositionKeys, keys->mNumPositionKeys})
                tracks[0].add_key(seconds(key.mTime), vector(key.mValue));
            for (const aiQuatKey& key : std::span{keys->mRotationKeys, keys->mNumRotationKeys})
                tracks[1].add_key(seconds(key.mTime),
                                  glm::vec4{key.mValue.x, key.mValue.y, key.mValue.z, key.mValue.w});
            for (const aiVectorKey& key : std::span{keys->mScalingKeys, keys->mNumScalingKeys})
                tracks[2].add_key(seconds(key.mTime), vector(key.mValue));
            for (Track& track : tracks)
                if (!track.times.empty()) desc.tracks.push_back(std::move(track));
        }
        for (const aiMeshMorphAnim* keys : std::span{source.mMorphMeshChannels, source.mNumMorphMeshChannels}) {
            const std::string name = text(keys->mName); // FBX adds "*" and the mesh's number.
            const std::size_t joint =
                claim(joint_named(name) != no_joint ? name : name.substr(0, name.rfind('*')), true);
            if (joint == no_joint) continue;
            std::map<unsigned, Track> tracks;
            for (const aiMeshMorphKey& key : std::span{keys->mKeys, keys->mNumKeys})
                for (unsigned i = 0; i < key.mNumValuesAndWeights; ++i)
                    if (key.mValues[i] < morph_count(joint))
                        tracks.try_emplace(key.mValues[i], Track{first_morphs_[joint] + key.mValues[i], Channel::morph})
                            .first->second.add_key(seconds(key.mTime), static_cast<float>(key.mWeights[i]));
            for (auto& track : tracks) desc.tracks.push_back(std::move(track.second));
        }
        return add_clip(model_, std::move(desc), budget_);
    }

    const aiScene& scene_;
    const Neighbours& neighbours_;
    const LoadLimits& limits_;
    Budget budget_;
    Model model_;
    std::vector<const aiNode*> nodes_;
    std::vector<std::size_t> first_morphs_;
    std::map<std::string, std::size_t> joints_;
    std::map<std::string, std::size_t> images_;
};

} // namespace sparkbone::detail
