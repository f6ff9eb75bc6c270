#pragma once

#include <sparkbone/io/detail/assimp_collada.hpp>
#include <sparkbone/io/detail/assimp_files.hpp>
#include <sparkbone/io/detail/assimp_scene.hpp>
#include <sparkbone/io/detail/c_locale.hpp>

#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <assimp/postprocess.h>

namespace sparkbone::detail {

inline Conventions conventions_of(const aiScene& scene, const std::string& extension) {
    // Assimp has turned Collada to metres and Y up, in the root node.
    if (extension == ".dae" || extension == ".zae") return {1, {0, 1, 0}};
    Conventions conventions;
    if (scene.mMetaData == nullptr) return conventions;
    double centimetres = 0;
    if (float single = 0;
        !scene.mMetaData->Get("UnitScaleFactor", centimetres) && scene.mMetaData->Get("UnitScaleFactor", single))
        centimetres = single;
    conventions.meters_per_unit = non_negative(static_cast<float>(centimetres / 100));
    std::int32_t axis = -1;
    std::int32_t sign = 1;
    scene.mMetaData->Get("UpAxisSign", sign);
    if (scene.mMetaData->Get("UpAxis", axis) && axis >= 0 && axis < 3)
        conventions.up[static_cast<glm::length_t>(axis)] = sign < 0 ? -1.0f : 1.0f;
    return conventions;
}

inline Result<void> check_suits_assimp(Bytes file, const std::string& extension) {
    const std::string_view start = as_chars(file).substr(0, 64);
    if (extension == ".gltf" || extension == ".glb" || extension == ".vrm" || start.starts_with("glTF"))
        return Error{"this is glTF; use load_gltf, since Assimp crashes on some valid files"};
    if (extension == ".bvh") return Error{"this is BVH; use load_bvh, since Assimp refuses some ordinary files"};
    if (const std::size_t tag = start.find("[MeshSerializer_v"); tag != std::string_view::npos) {
        const std::string_view version = start.substr(tag + 17, start.find(']', tag) - tag - 17);
        if (version != "1.8")
            return error("Assimp reads OGRE meshes only at v1.8 or as XML, and this is v", excerpt(version),
                         "; convert it with `OgreMeshUpgrader -V 1.8 in.mesh out.mesh`");
    }
    return {};
}

/// Assimp goes by the content where the extension tells it nothing.
inline bool is_fbx(std::string_view text, const std::string& extension) {
    return extension == ".fbx" || text.starts_with("Kaydara FBX Binary") || text.starts_with("; FBX");
}

inline Result<Model> import_with_assimp(Bytes file, std::string_view name, const LoadOptions& options,
                                        std::optional<std::filesystem::path> folder) {
    const LoadLimits& limits = options.limits;
    std::string leaf{name.substr(name.find_last_of("/\\") + 1)};
    const std::size_t dot =
        minimum(lower_case(leaf).ends_with(".mesh.xml") ? leaf.size() - 9 : leaf.rfind('.'), leaf.size());
    const std::string extension = lower_case(leaf.substr(dot));
    leaf = leaf.substr(0, dot) + extension;
    SPARKBONE_DETAIL_TRY(check_content(file, limits));
    SPARKBONE_DETAIL_TRY(check_suits_assimp(file, extension));

    Budget budget{limits};
    const Neighbours neighbours{options, std::move(folder), budget};
    std::string storage;
    // Assimp's readers of text formats fail on a byte-order mark, and on UTF-16.
    SPARKBONE_DETAIL_GET(text, decode_text(file, storage, budget));
    FbxMends mends;
    std::string changed;
    const bool fbx = is_fbx(text, extension);
    SPARKBONE_DETAIL_GET(content, fbx ? mends.read(text, changed, limits, budget) : text);

    std::string missing_skeleton;
    Assimp::Importer importer;
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
    const auto read = [&](std::string_view source) {
        // The importer owns this.
        importer.SetIOHandler(new AssimpFiles{leaf, source, neighbours, budget, missing_skeleton});
        const ScopedCLocale plain; // Some of its readers, such as that of OGRE's XML, call strtod.
        return importer.ReadFile(leaf, aiProcess_Triangulate);
    };
    const aiScene* scene = read(content);
    if (scene != nullptr && scene->mNumAnimations > 1 && extension == ".dae") {
        SPARKBONE_DETAIL_GET(joined, join_collada_animations(text, changed, budget));
        if (!changed.empty()) scene = read(joined);
    }
    if (budget.has_refused())
        return error("the files that it refers to take it over the limit of ", limits.max_decoded_bytes,
                     " (LoadLimits::max_decoded_bytes)");
    if (scene == nullptr)
        return error("Assimp cannot read it: ", importer.GetErrorString(),
                     fbx ? "; try load_fbx, which also reads FBX 6.1 and older" : "");
    if (!missing_skeleton.empty()) return error("its skeleton ", missing_skeleton);
    budget.release(changed);
    if (!fbx) budget.release(storage);
    SPARKBONE_DETAIL_GET(model, AssimpConverter{*scene, fbx ? &mends : nullptr, neighbours, limits, budget}.convert());
    model.conventions = conventions_of(*scene, extension);
    return std::move(model);
}

} // namespace sparkbone::detail
