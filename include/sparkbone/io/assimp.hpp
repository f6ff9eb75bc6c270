#pragma once

#include <sparkbone/io/assimp_scene.hpp>

#include <assimp/IOSystem.hpp>
#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>

namespace sparkbone {
namespace detail {

/// Serves Assimp its files, so that the same limits and folder rule hold as for the other loaders.
class AssimpFiles final : public Assimp::IOSystem {
public:
    AssimpFiles(const std::string& name, Bytes file, const Neighbours& neighbours, std::string& missing_skeleton)
        : neighbours_(neighbours), missing_skeleton_(missing_skeleton) {
        // Its readers of text formats fail on a byte-order mark, and on UTF-16.
        const std::string content = decode_text(file);
        files_[name].assign(content.begin(), content.end());
    }

    bool Exists(const char* name) const override { return find(name) != nullptr; }
    [[nodiscard]] char getOsSeparator() const override { return '/'; }
    Assimp::IOStream* Open(const char* name, const char*) override {
        const ByteVector* bytes = find(name);
        return bytes == nullptr ? nullptr : new Assimp::MemoryIOStream{bytes->data(), bytes->size()};
    }
    void Close(Assimp::IOStream* stream) override { delete stream; }

private:
    const ByteVector* find(std::string name) const {
        if (name.starts_with("./")) name.erase(0, 2);
        if (const auto known = files_.find(name); known != files_.end()) return &known->second;
        Result<ByteVector> bytes = neighbours_.read(name);
        if (lower_case(name).find(".skeleton") != std::string::npos && (bytes || missing_skeleton_.empty()))
            missing_skeleton_ = bytes ? "" : bytes.error().message;
        return bytes ? &files_.emplace(name, std::move(*bytes)).first->second : nullptr;
    }

    const Neighbours& neighbours_;
    std::string& missing_skeleton_;
    mutable std::map<std::string, ByteVector> files_;
};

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

inline Result<Model> import_with_assimp(Bytes file, std::string_view name, const Neighbours& neighbours,
                                        const LoadLimits& limits) {
    std::string leaf{name.substr(name.find_last_of("/\\") + 1)};
    const std::size_t dot =
        minimum(lower_case(leaf).ends_with(".mesh.xml") ? leaf.size() - 9 : leaf.rfind('.'), leaf.size());
    const std::string extension = lower_case(leaf.substr(dot));
    leaf = leaf.substr(0, dot) + extension;
    SPARKBONE_DETAIL_TRY(check_content(file, limits));
    SPARKBONE_DETAIL_TRY(check_suits_assimp(file, extension));

    std::string missing_skeleton;
    Assimp::Importer importer;
    importer.SetIOHandler(new AssimpFiles{leaf, file, neighbours, missing_skeleton}); // The importer owns it.
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
    const aiScene* scene = importer.ReadFile(leaf, aiProcess_Triangulate);
    if (scene == nullptr) return error("Assimp cannot read it: ", importer.GetErrorString());
    if (!missing_skeleton.empty()) return error("its skeleton ", missing_skeleton);
    SPARKBONE_DETAIL_GET(model, AssimpConverter{*scene, neighbours, limits}.convert());
    model.conventions = conventions_of(*scene, extension);
    return std::move(model);
}

} // namespace detail

/// Loads FBX, Collada, OGRE and whatever else Assimp reads. What it returns is checked, but Assimp itself can crash on
/// a damaged file, so use this for files that you trust. Images stay encoded.
inline Result<Model> load_assimp(const std::filesystem::path& path, const LoadOptions& options = {}) {
    const std::string name = detail::to_utf8(path);
    SPARKBONE_DETAIL_GET(file, detail::within(detail::read_file(path, options.limits), name));
    return detail::within(detail::import_with_assimp(file, name, {options, path.parent_path()}, options.limits), name);
}

/// The same from memory. The extension of `name` gives the format.
inline Result<Model> load_assimp_from_memory(std::span<const std::uint8_t> file, std::string_view name,
                                             const LoadOptions& options = {}) {
    return detail::within(detail::import_with_assimp(file, name, {options, std::nullopt}, options.limits), name);
}

} // namespace sparkbone
