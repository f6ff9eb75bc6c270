#pragma once

#include <sparkbone/io/detail/gltf_clips.hpp>
#include <sparkbone/io/detail/gltf_meshes.hpp>
#include <sparkbone/io/detail/gltf_springs.hpp>
#include <sparkbone/io/detail/image_decoder.hpp>

namespace sparkbone::detail {

/// Turns one glTF file into a model.
class GltfImporter {
public:
    GltfImporter(const LoadOptions& options, std::optional<std::filesystem::path> folder, const GltfDecoders& decoders)
        : options_(options), budget_(options.limits), neighbours_(options, std::move(folder), budget_),
          accessors_(document_, budget_) {
        document_.decoders = decoders;
    }

    Result<Model> load(Bytes file) {
        SPARKBONE_DETAIL_TRY(document_.open(file, neighbours_, options_.limits, budget_));
        const std::size_t document_bytes = budget_.spent();
        model_.conventions = {1, {0, 1, 0}};
        warn_of_dropped_parts(document_.json, model_);
        SPARKBONE_DETAIL_TRY(read_extras(document_.json, document_.json.get("asset"), model_.extras));
        SPARKBONE_DETAIL_GET(nodes, GltfRigReader{document_, options_, budget_, model_}.read());
        nodes_ = std::move(nodes);
        SPARKBONE_DETAIL_TRY(read_skins());
        SPARKBONE_DETAIL_TRY(GltfSpringReader{nodes_, budget_, model_}.read(document_.json.get("extensions")));
        SPARKBONE_DETAIL_TRY(read_materials());
        for (const std::size_t node : model_.source_nodes) SPARKBONE_DETAIL_TRY(read_meshes(node));
        SPARKBONE_DETAIL_TRY(GltfClipReader{nodes_, accessors_, budget_, model_}.read(document_.list("animations")));
        SPARKBONE_DETAIL_TRY(finish_meshes(model_, budget_));

        // A model can do without its images, so they get only what is left. Pixels come last of all.
        for (std::size_t i = 0; i < model_.images.size(); ++i)
            warn_of_image(i, read_image(document_.list("images")[i], model_.images[i]));
        document_ = {};
        budget_.refund(document_bytes, 1);
        for (std::size_t i = 0; options_.decode_images && i < model_.images.size(); ++i)
            if (image_is_used_[i] != 0 && !model_.images[i].encoded.empty())
                warn_of_image(i, decode_image(model_.images[i], options_.limits, budget_));
        return std::move(model_);
    }

private:
    /// Two places in the file share one in the model.
    Result<void> read_extras(const Json& first, const Json& second, std::string& text) {
        const bool has_first = holds_anything(first.get("extras"));
        // Blender repeats the names of morph targets, which are in the rig.
        const std::size_t names = second.get("extras").get("targetNames") ? 1 : 0;
        if (has_first && second.get("extras").items.size() > names)
            warn(model_, concat("the extras of ", second.key.empty() ? "a primitive" : "its asset",
                                " give way to those above it"));
        return copy_json((has_first ? first : second).get("extras"), text, budget_);
    }

    /// A skin of another scene's joints is left out.
    Result<void> read_skins() {
        const std::vector<Json>& skins = document_.list("skins");
        SPARKBONE_DETAIL_TRY(budget_.resize(skin_places_, skins.size()));
        for (std::size_t i = 0; i < skins.size(); ++i) {
            const std::vector<Json>& joints = skins[i].get("joints").items;
            skin_places_[i] = model_.skins.size();
            if (std::all_of(joints.begin(), joints.end(),
                            [&](const Json& it) { return nodes_[it.index()].joint != no_joint; }))
                SPARKBONE_DETAIL_TRY(within(read_skin(skins[i]), "skins[", i, "]"));
        }
        return {};
    }

    Result<void> read_skin(const Json& source) {
        const std::vector<Json>& joints = source.get("joints").items;
        if (joints.size() > 65536) return Error{"it has more than 65536 joints"};
        SPARKBONE_DETAIL_GET(added, add_skin(model_, name_in(source), joints.size(), budget_));
        Skin& skin = *added;
        skin.inverse_binds.resize(joints.size(), glm::mat4{1});
        for (const Json& node : joints) skin.joints.push_back(nodes_[node.index()].joint);
        const Json& binds = source.get("inverseBindMatrices");
        if (!binds) return {};
        SPARKBONE_DETAIL_GET(numbers, within(accessors_.read<float>(binds.index(), 16), "inverseBindMatrices"));
        if (numbers.size() < skin.joints.size() * 16)
            return error("it has ", skin.joints.size(), " joints but only ", numbers.size() / 16,
                         " inverse bind matrices");
        for (std::size_t i = 0; i < skin.joints.size() * 16; ++i)
            skin.inverse_binds[i / 16][static_cast<glm::length_t>(i / 4 % 4)][static_cast<glm::length_t>(i % 4)] =
                numbers[i];
        budget_.release(numbers);
        return {};
    }

    Result<void> read_image(const Json& source, Image& image) {
        if (source.get("uri")) {
            SPARKBONE_DETAIL_GET(bytes, neighbours_.read_uri(source.get("uri").text));
            image.encoded = std::move(bytes);
        } else {
            SPARKBONE_DETAIL_GET(bytes, document_.view(source.get("bufferView").index()));
            SPARKBONE_DETAIL_TRY(budget_.reserve(image.encoded, bytes.size()));
            image.encoded.assign(bytes.begin(), bytes.end());
        }
        return image.encoded.empty() ? Error{"it is empty"} : Result<void>{};
    }

    void warn_of_image(std::size_t index, const Result<void>& outcome) {
        if (!outcome) warn(model_, concat("images[", index, "]: ", outcome.error().message));
    }

    Result<void> read_materials() {
        SPARKBONE_DETAIL_TRY(budget_.reserve(model_.images, document_.list("images").size()));
        SPARKBONE_DETAIL_TRY(budget_.resize(image_is_used_, document_.list("images").size()));
        SPARKBONE_DETAIL_TRY(budget_.reserve(model_.materials, document_.list("materials").size()));
        for (const Json& source : document_.list("images")) {
            const Json& uri = source.get("uri");
            Image& image = model_.images.emplace_back();
            SPARKBONE_DETAIL_TRY(copy_name(name_in(source), image.name, budget_));
            if (uri && !uri.text.starts_with("data:")) SPARKBONE_DETAIL_TRY(copy_name(uri.text, image.uri, budget_));
        }
        for (std::size_t i = 0; i < document_.list("materials").size(); ++i) {
            SPARKBONE_DETAIL_TRY(GltfMaterialReader{document_, i}.read(model_, budget_));
            for (const auto image : material_images)
                if (model_.materials[i].*image != no_index) image_is_used_[model_.materials[i].*image] = 1;
        }
        return {};
    }

    Result<void> read_meshes(std::size_t node_index) {
        const GltfNode& info = nodes_[node_index];
        const Json& node = document_.list("nodes")[node_index];
        const std::size_t mesh_index = node.get("mesh").index();
        if (mesh_index == no_index || !nodes_[info.root].in_scene) return {};
        const Json& source = document_.list("meshes")[mesh_index];
        for (std::size_t i = 0; i < source.get("primitives").items.size(); ++i) {
            const Json& primitive = source.get("primitives").at(i);
            const std::string place = concat("meshes[", mesh_index, "].primitives[", i, "]");
            Mesh mesh{"", info.joint, i, node.get("skin") ? skin_places_[node.get("skin").index()] : no_index,
                      primitive.get("material").index()};
            mesh.first_morph = info.first_morph;
            mesh.visible = info.visible;
            SPARKBONE_DETAIL_TRY(
                within(copy_name(name_in(name_in(node).empty() ? source : node), mesh.name, budget_), place));
            SPARKBONE_DETAIL_TRY(within(read_extras(source, primitive, mesh.extras), place));
            SPARKBONE_DETAIL_TRY(within(budget_.resize(mesh.morph_targets, info.morph_count), place));
            SPARKBONE_DETAIL_TRY(within(read_primitive(primitive, mesh), place));
            if (mesh.indices.empty())
                warn(model_,
                     concat(place, mesh.positions.empty() ? " has no positions and is skipped"
                                                          : " has no triangles, so only its vertices are kept"));
            if (mesh.positions.empty()) continue;
            if (mesh.influences == 0)
                SPARKBONE_DETAIL_TRY(within(bind_rigidly(model_, mesh, glm::mat4{1}, budget_), place));
            model_.meshes.push_back(std::move(mesh));
        }
        return {};
    }

    Result<void> read_primitive(const Json& primitive, Mesh& mesh) {
        const UvChoice uvs = GltfMaterialReader{document_, mesh.material}.uv_choice();
        GltfPrimitiveReader reader{primitive, accessors_, budget_, mesh};
        SPARKBONE_DETAIL_TRY(reader.unpack(document_));
        SPARKBONE_DETAIL_TRY(reader.read_vertices(uvs));
        if (mesh.skin != no_index)
            SPARKBONE_DETAIL_TRY(reader.read_influences(model_.skins[mesh.skin].joints.size(), options_.limits));
        reader.finish(uvs, model_);
        return {};
    }

    const LoadOptions& options_;
    Budget budget_;
    Neighbours neighbours_;
    GltfDocument document_;
    GltfAccessors accessors_;
    std::vector<GltfNode> nodes_;
    std::vector<std::size_t> skin_places_; // For each of the file's skins, its index in the model.
    std::vector<std::uint8_t> image_is_used_;
    Model model_;
};

} // namespace sparkbone::detail
