#pragma once

#include <sparkbone/io/detail/assimp_materials.hpp>
#include <sparkbone/io/detail/assimp_mesh.hpp>
#include <sparkbone/io/detail/assimp_pivots.hpp>
#include <sparkbone/io/detail/fbx_audit.hpp>
#include <sparkbone/io/detail/fbx_mends.hpp>

#include <assimp/scene.h>

#include <map>

namespace sparkbone::detail {

/// Turns what Assimp returns into a model, trusting none of its indices.
class AssimpConverter {
public:
    /// `fbx` is null for any format but FBX.
    AssimpConverter(const aiScene& scene, const FbxMends* fbx, const Neighbours& neighbours, const LoadLimits& limits,
                    Budget& budget)
        : scene_(scene), fbx_(fbx), neighbours_(neighbours), limits_(limits), budget_(budget),
          materials_(scene, fbx != nullptr, model_, budget) {}

    Result<Model> convert() {
        SPARKBONE_DETAIL_TRY(read_rig());
        SPARKBONE_DETAIL_TRY(materials_.read());
        for (std::size_t joint = 0; joint < nodes_.size(); ++joint)
            for (unsigned i = 0; i < nodes_[joint]->mNumMeshes; ++i)
                SPARKBONE_DETAIL_TRY(within(read_mesh(joint, i), "node '", model_.rig.name(joint), "', mesh ", i));
        if (fbx_ != nullptr) SPARKBONE_DETAIL_TRY(FbxAudit{fbx_->document, model_, budget_}.run());
        for (const aiAnimation* animation : std::span{scene_.mAnimations, scene_.mNumAnimations})
            SPARKBONE_DETAIL_TRY(read_clip(*animation));
        SPARKBONE_DETAIL_TRY(finish_meshes(model_, budget_));
        // A model can do without its images, so they get only what is left.
        materials_.read_images(neighbours_);
        return std::move(model_);
    }

private:
    using Names = std::map<std::string, std::size_t>;

    static std::string text(const aiString& string) { return to_valid_utf8(string.C_Str()); }

    /// The entry for a name, and whether it is new.
    Result<std::pair<Names::iterator, bool>> enter(Names& names, const std::string& name, std::size_t index) {
        if (const auto known = names.find(name); known != names.end()) return std::pair{known, false};
        SPARKBONE_DETAIL_TRY(budget_.spend(1, Budget::tree_links + sizeof(Names::value_type)));
        SPARKBONE_DETAIL_TRY(budget_.spend(name.size(), 1));
        return names.emplace(name, index);
    }

    [[nodiscard]] const FbxPivots* pivots_at(std::size_t joint) const {
        return fbx_ != nullptr ? pivots_of(*nodes_[joint], fbx_->pivots) : nullptr;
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
        std::vector<Pending> pending;
        SPARKBONE_DETAIL_TRY(budget_.push(pending, {scene_.mRootNode, no_joint, 1}));
        while (!pending.empty()) {
            const Pending next = pending.back();
            pending.pop_back();
            if (next.node == nullptr) return Error{"Assimp returned a scene with a missing node"};
            const std::size_t joint = nodes_.size();
            SPARKBONE_DETAIL_TRY(check_hierarchy(joint + 1, next.depth, limits_));
            const std::string name = text(next.node->mName);
            SPARKBONE_DETAIL_TRY(budget_.push(nodes_, next.node));
            // A mesh may share a bone's name, and then it is the bone that skins and clips mean.
            SPARKBONE_DETAIL_GET(entry, enter(joints_, name, joint));
            if (nodes_[entry.first->second]->mNumMeshes > 0) entry.first->second = joint;
            SPARKBONE_DETAIL_TRY(budget_.push(model_.source_nodes, joint));
            Transform rest = split_node_matrix(matrix_of(next.node->mTransformation), name, model_);
            // From 5.4, Assimp turns an FBX file's root to Y up, but still reports the file's own axes.
            if (fbx_ != nullptr && joint == 0) rest = {};
            if (const FbxPivots* pivots = pivots_at(joint)) rest = pivots->fold(pivots->with_written_signs(rest));
            SPARKBONE_DETAIL_TRY(budget_.push(rig.joints, {"", next.parent, rest}));
            SPARKBONE_DETAIL_TRY(copy_name(name, rig.joints.back().name, budget_));
            for (const unsigned mesh : std::span{next.node->mMeshes, next.node->mNumMeshes})
                if (mesh >= scene_.mNumMeshes)
                    return error("node '", name, "' names mesh ", mesh, ", which does not exist");
            SPARKBONE_DETAIL_TRY(budget_.push(first_morphs_, rig.morphs.size()));
            // The meshes of one node are one shape split by material, so they share their morph weights.
            for (unsigned i = 0; next.node->mNumMeshes > 0 && i < mesh_of(joint, 0).mNumAnimMeshes; ++i) {
                SPARKBONE_DETAIL_TRY(budget_.push(rig.morphs, {"", joint}));
                SPARKBONE_DETAIL_TRY(
                    copy_name(mesh_of(joint, 0).mAnimMeshes[i]->mName.C_Str(), rig.morphs.back().name, budget_));
            }
            for (unsigned i = next.node->mNumChildren; i-- > 0;)
                SPARKBONE_DETAIL_TRY(budget_.push(pending, {next.node->mChildren[i], joint, next.depth + 1}));
        }
        SPARKBONE_DETAIL_TRY(budget_.push(first_morphs_, rig.morphs.size()));
        budget_.release(pending);
        return set_rig(model_, std::move(rig), budget_);
    }

    [[nodiscard]] const aiMesh& mesh_of(std::size_t joint, unsigned index) const {
        return *scene_.mMeshes[nodes_[joint]->mMeshes[index]];
    }
    [[nodiscard]] std::size_t morph_count(std::size_t joint) const {
        return first_morphs_[joint + 1] - first_morphs_[joint];
    }

    Result<void> read_mesh(std::size_t joint, unsigned index) {
        const aiMesh& source = mesh_of(joint, index);
        Mesh mesh{"", joint, index, 0, source.mMaterialIndex < scene_.mNumMaterials ? source.mMaterialIndex : no_index};
        // OGRE's parts have no names of their own.
        const bool by_material = model_.rig.name(joint).empty() && mesh.material != no_index;
        SPARKBONE_DETAIL_TRY(
            copy_name(by_material ? model_.materials[mesh.material].name : model_.rig.name(joint), mesh.name, budget_));
        mesh.first_morph = first_morphs_[joint];
        AssimpMeshReader reader{source, budget_, mesh};
        SPARKBONE_DETAIL_TRY(reader.read_vertices(materials_.uv_sets(mesh.material)));
        if (mesh.indices.size() < 3 * std::size_t{source.mNumFaces})
            warn(model_, concat("mesh '", excerpt(mesh.name), "': its points and lines keep only their vertices"));
        SPARKBONE_DETAIL_TRY(reader.read_morph_targets(morph_count(joint)));
        const FbxPivots* pivots = pivots_at(joint);
        const glm::mat4 placement = pivots != nullptr ? pivots->geometry() : glm::mat4{1};
        if (source.mNumBones > 0) {
            SPARKBONE_DETAIL_TRY(reader.read_influences(limits_));
            SPARKBONE_DETAIL_TRY(read_skin(source, placement, mesh));
        } else {
            SPARKBONE_DETAIL_TRY(bind_rigidly(model_, mesh, placement, budget_));
        }
        return budget_.push(model_.meshes, std::move(mesh));
    }

    /// The mesh's bones, and last its own node.
    Result<void> read_skin(const aiMesh& source, const glm::mat4& placement, Mesh& mesh) {
        mesh.skin = model_.skins.size();
        SPARKBONE_DETAIL_GET(skin, add_skin(model_, mesh.name, source.mNumBones + 1, budget_));
        const glm::mat4 to_bound =
            fbx_ != nullptr ? bind_correction(nodes_, model_.rig, mesh.joint) * placement : placement;
        for (const aiBone* bone : std::span{source.mBones, source.mNumBones}) {
            const std::size_t joint = joint_named(text(bone->mName));
            if (joint == no_joint) return error("bone '", text(bone->mName), "' is not a node of the scene");
            skin->joints.push_back(joint);
            const std::optional<glm::mat4> written =
                fbx_ != nullptr ? fbx_->bind(nodes_[mesh.joint]->mName.C_Str(), bone->mName.C_Str()) : std::nullopt;
            skin->inverse_binds.push_back(written ? *written * placement : matrix_of(bone->mOffsetMatrix) * to_bound);
        }
        skin->joints.push_back(mesh.joint);
        skin->inverse_binds.push_back(placement);
        return {};
    }

    Result<void> read_clip(const aiAnimation& source) {
        const double ticks_per_second = source.mTicksPerSecond > 0 ? source.mTicksPerSecond : 25;
        ClipDesc desc;
        SPARKBONE_DETAIL_TRY(copy_name(source.mName.C_Str(), desc.name, budget_));
        std::vector<std::uint8_t> driven; // For each joint: its transform, then its morphs.
        SPARKBONE_DETAIL_TRY(budget_.resize(driven, 2 * nodes_.size()));
        const auto claim = [&](const std::string& name, bool morphs) {
            const std::size_t joint = joint_named(name);
            if (joint != no_joint && std::exchange(driven[2 * joint + (morphs ? 1 : 0)], std::uint8_t{1}) == 0)
                return joint;
            warn(model_,
                 concat("clip '", excerpt(desc.name), "': the keys for '", excerpt(name),
                        "' are skipped, since that node ", joint == no_joint ? "does not exist" : "has keys already"));
            return no_joint;
        };
        for (const aiNodeAnim* keys : std::span{source.mChannels, source.mNumChannels})
            if (const std::size_t joint = claim(text(keys->mNodeName), false); joint != no_joint)
                SPARKBONE_DETAIL_TRY(within(read_joint_keys(*keys, joint, ticks_per_second, desc), "clip '", desc.name,
                                            "', node '", model_.rig.name(joint), "'"));
        for (const aiMeshMorphAnim* keys : std::span{source.mMorphMeshChannels, source.mNumMorphMeshChannels}) {
            const std::string name = text(keys->mName); // FBX adds "*" and the mesh's number.
            const std::size_t joint =
                claim(joint_named(name) != no_joint ? name : name.substr(0, name.rfind('*')), true);
            if (joint != no_joint) SPARKBONE_DETAIL_TRY(read_morph_keys(*keys, joint, ticks_per_second, desc));
        }
        budget_.release(driven);
        return add_clip(model_, std::move(desc), budget_);
    }

    Result<void> read_joint_keys(const aiNodeAnim& keys, std::size_t joint, double ticks_per_second, ClipDesc& desc) {
        const auto seconds = [&](double ticks) { return static_cast<float>(ticks / ticks_per_second); };
        Track tracks[] = {{joint, Channel::translation}, {joint, Channel::rotation}, {joint, Channel::scale}};
        SPARKBONE_DETAIL_TRY(reserve_keys(tracks[0], keys.mNumPositionKeys, budget_));
        SPARKBONE_DETAIL_TRY(reserve_keys(tracks[1], keys.mNumRotationKeys, budget_));
        SPARKBONE_DETAIL_TRY(reserve_keys(tracks[2], keys.mNumScalingKeys, budget_));
        for (const aiVectorKey& key : std::span{keys.mPositionKeys, keys.mNumPositionKeys})
            tracks[0].add_key(seconds(key.mTime), vector_of(key.mValue));
        for (const aiQuatKey& key : std::span{keys.mRotationKeys, keys.mNumRotationKeys})
            tracks[1].add_key(seconds(key.mTime), glm::vec4{key.mValue.x, key.mValue.y, key.mValue.z, key.mValue.w});
        for (const aiVectorKey& key : std::span{keys.mScalingKeys, keys.mNumScalingKeys})
            tracks[2].add_key(seconds(key.mTime), vector_of(key.mValue));
        if (const FbxPivots* pivots = pivots_at(joint)) SPARKBONE_DETAIL_TRY(fold_keys(*pivots, tracks, budget_));
        return add_tracks(tracks, desc);
    }

    Result<void> read_morph_keys(const aiMeshMorphAnim& keys, std::size_t joint, double ticks_per_second,
                                 ClipDesc& desc) {
        std::vector<Track> tracks;
        SPARKBONE_DETAIL_TRY(budget_.resize(tracks, morph_count(joint)));
        for (const aiMeshMorphKey& key : std::span{keys.mKeys, keys.mNumKeys}) {
            for (unsigned i = 0; i < key.mNumValuesAndWeights; ++i) {
                if (key.mValues[i] >= tracks.size()) continue;
                Track& track = tracks[key.mValues[i]];
                track.target = first_morphs_[joint] + key.mValues[i];
                track.channel = Channel::morph;
                SPARKBONE_DETAIL_TRY(budget_.push(track.times, static_cast<float>(key.mTime / ticks_per_second)));
                SPARKBONE_DETAIL_TRY(budget_.push(track.values, {static_cast<float>(key.mWeights[i]), 0, 0, 0}));
            }
        }
        SPARKBONE_DETAIL_TRY(add_tracks(tracks, desc));
        budget_.release(tracks);
        return {};
    }

    /// Moves those that have keys.
    Result<void> add_tracks(std::span<Track> tracks, ClipDesc& desc) {
        for (Track& track : tracks)
            if (!track.times.empty()) SPARKBONE_DETAIL_TRY(budget_.push(desc.tracks, std::move(track)));
        return {};
    }

    const aiScene& scene_;
    const FbxMends* fbx_;
    const Neighbours& neighbours_;
    const LoadLimits& limits_;
    Budget& budget_;
    Model model_;
    AssimpMaterials materials_;
    std::vector<const aiNode*> nodes_;
    std::vector<std::size_t> first_morphs_;
    Names joints_;
};

} // namespace sparkbone::detail
