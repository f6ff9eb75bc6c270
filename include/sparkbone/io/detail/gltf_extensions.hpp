#pragma once

#include <sparkbone/io/detail/gltf_packing.hpp>
#include <sparkbone/io/detail/import_common.hpp>
#include <sparkbone/io/detail/json_text.hpp>

// What a glTF file may require, and what is said of the parts that a Model has no place for.
namespace sparkbone::detail {

inline bool is_applied(std::string_view extension) {
    constexpr std::string_view applied[] = {"KHR_mesh_quantization",
                                            "KHR_texture_transform",
                                            "KHR_materials_unlit",
                                            "KHR_materials_emissive_strength",
                                            "KHR_node_visibility",
                                            "KHR_animation_pointer",
                                            "EXT_meshopt_compression",
                                            "KHR_meshopt_compression",
                                            draco_extension,
                                            "VRMC_springBone",
                                            "VRMC_springBone_extended_collider"};
    return std::find(std::begin(applied), std::end(applied), extension) != std::end(applied);
}

inline Result<void> check_required_extensions(const Json& root, const GltfDecoders& decoders) {
    for (const Json& extension : root.get("extensionsRequired").items) {
        const std::string_view name = extension.text;
        if (name.ends_with("_meshopt_compression") && decoders.meshopt == nullptr) return meshopt_is_missing(name);
        if (name == draco_extension && decoders.draco == nullptr) return draco_is_missing();
        // These change only how things look or what they are called, and at worst leave an image undecoded.
        const bool harmless = name.starts_with("KHR_materials_") || name.starts_with("KHR_texture_") ||
                              name.starts_with("EXT_texture_") || name == "KHR_lights_punctual" || name == "VRM" ||
                              name == "VRMC_vrm" || name.starts_with("VRMC_materials_");
        if (!harmless && !is_applied(name))
            return error("it requires the extension ", excerpt(name),
                         ", which sparkbone cannot decode; export it again without that extension");
    }
    return {};
}

inline void warn_of_dropped_parts(const Json& root, Model& model) {
    for (const char* list : {"extensionsUsed", "extensionsRequired"}) {
        for (const Json& extension : root.get(list).items) {
            if (extension.text == "KHR_materials_pbrSpecularGlossiness")
                warn(model,
                     concat("of ", extension.text, ", only the diffuse colour and the glossiness factor are kept"));
            else if (extension.text == "VRM") warn(model, "of the extension VRM, only the spring bones are kept");
            else if (!is_applied(extension.text))
                warn(model, concat("the extension ", excerpt(extension.text), " is ignored"));
        }
    }
    if (!root.get("cameras").items.empty()) warn(model, "its cameras are dropped, though their nodes are kept");
    for (const char* list : {"skins", "images", "textures", "samplers", "accessors", "bufferViews", "buffers"})
        for (const Json& item : root.get(list).items)
            if (holds_anything(item.get("extras"))) warn(model, concat("the extras of its ", list, " are dropped"));
}

} // namespace sparkbone::detail
