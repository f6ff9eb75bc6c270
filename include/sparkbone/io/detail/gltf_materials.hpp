#pragma once

#include <sparkbone/io/detail/gltf_document.hpp>
#include <sparkbone/io/detail/material_mappings.hpp>

namespace sparkbone::detail {

/// Which of a primitive's sets of texture coordinates a material wants in `uvs` and in `second_uvs`.
struct UvChoice {
    std::size_t first = 0;
    std::size_t second = 1;
    glm::mat3 baked{1}; // Into the first. Quantised files keep the range of their coordinates in this.
};

/// Reads one glTF material.
class GltfMaterialReader {
public:
    GltfMaterialReader(const GltfDocument& document, std::size_t index)
        : root_(document.json), source_(root_.get("materials").at(index)), index_(index),
          metal_(source_.get("pbrMetallicRoughness")), glossy_(extension("KHR_materials_pbrSpecularGlossiness")) {}

    [[nodiscard]] UvChoice uv_choice() const {
        UvChoice choice{set_of(use_of(0)), no_index, transform_of(use_of(0))};
        for (std::size_t map = 1; map < std::size(material_images) && choice.second == no_index; ++map)
            if (use_of(map) && set_of(use_of(map)) != choice.first) choice.second = set_of(use_of(map));
        if (choice.second == no_index) choice.second = choice.first == 0 ? 1 : 0;
        return choice;
    }

    Result<void> read(Model& model, Budget& budget) const {
        Material& material = model.materials.emplace_back();
        SPARKBONE_DETAIL_TRY(copy_name(name_in(source_), material.name, budget));
        SPARKBONE_DETAIL_TRY(copy_json(source_.get("extras"), material.extras, budget));
        const Json& color = glossy_ ? glossy_.get("diffuseFactor") : metal_.get("baseColorFactor");
        const float strength = extension("KHR_materials_emissive_strength").get("emissiveStrength").float_or(1);
        material.base_color =
            make_vec<4>([&](glm::length_t i) { return color.at(static_cast<std::size_t>(i)).float_or(1); });
        material.emissive = make_vec<3>([&](glm::length_t i) {
            return source_.get("emissiveFactor").at(static_cast<std::size_t>(i)).float_or(0) * strength;
        });
        material.metallic = glossy_ ? 0 : metal_.get("metallicFactor").float_or(1);
        material.roughness =
            glossy_ ? 1 - glossy_.get("glossinessFactor").float_or(1) : metal_.get("roughnessFactor").float_or(1);
        material.normal_scale = source_.get("normalTexture").get("scale").float_or(1);
        material.occlusion_strength = source_.get("occlusionTexture").get("strength").float_or(1);
        material.alpha_cutoff = source_.get("alphaCutoff").float_or(0.5f);
        material.double_sided = source_.get("doubleSided").is_true();
        material.unlit = static_cast<bool>(extension("KHR_materials_unlit"));
        const Json& alpha = source_.get("alphaMode");
        if (alpha.text == "MASK") material.alpha_mode = AlphaMode::mask;
        else if (alpha.text == "BLEND") material.alpha_mode = AlphaMode::blend;
        else if (alpha && alpha.text != "OPAQUE")
            say(model, "its alphaMode '", excerpt(alpha.text), "' is taken for OPAQUE");
        for (std::size_t map = 0; map < std::size(material_images); ++map)
            if (use_of(map)) read_map(map, material, model);
        return {};
    }

private:
    /// OpenGL's codes, as glTF uses them.
    enum Code : std::size_t {
        nearest = 9728,
        linear,
        nearest_mipmap_nearest = 9984,
        linear_mipmap_nearest,
        nearest_mipmap_linear,
        linear_mipmap_linear,
        clamp_to_edge = 33071,
        mirrored_repeat = 33648,
    };

    [[nodiscard]] const Json& extension(std::string_view name) const { return source_.get("extensions").get(name); }

    /// The material's reference to a texture, in the order of `material_images`.
    [[nodiscard]] const Json& use_of(std::size_t map) const {
        if (map == 0) return glossy_ ? glossy_.get("diffuseTexture") : metal_.get("baseColorTexture");
        if (map == 1) return (glossy_ ? glossy_ : metal_).get("metallicRoughnessTexture");
        return source_.get(map == 2 ? "normalTexture" : (map == 3 ? "occlusionTexture" : "emissiveTexture"));
    }

    template <MessagePart... Parts> void say(Model& model, const Parts&... parts) const {
        warn(model, concat("materials[", index_, "]: ", parts...));
    }

    static std::size_t set_of(const Json& use) {
        return use.get("extensions")
            .get("KHR_texture_transform")
            .get("texCoord")
            .whole_or(use.get("texCoord").whole_or(0));
    }

    static glm::mat3 transform_of(const Json& use) {
        const Json& transform = use.get("extensions").get("KHR_texture_transform");
        const auto pair = [&](const char* name, float fallback) {
            return glm::vec2{transform.get(name).at(0).float_or(fallback),
                             transform.get(name).at(1).float_or(fallback)};
        };
        const float angle = transform.get("rotation").float_or(0);
        return {glm::vec3{std::cos(angle), -std::sin(angle), 0} * pair("scale", 1).x,
                glm::vec3{std::sin(angle), std::cos(angle), 0} * pair("scale", 1).y, glm::vec3{pair("offset", 0), 1}};
    }

    /// A WebP or KTX2 texture with no fallback names its image inside an extension.
    static std::size_t image_of(const Json& texture) {
        if (texture.get("source")) return texture.get("source").index();
        for (const Json& other : texture.get("extensions").items)
            if (other.get("source")) return other.get("source").index();
        return no_index;
    }

    static Sampler sampler_of(const Json& source) {
        const auto wrap = [&](const char* name) {
            const std::size_t code = source.get(name).index();
            return code == clamp_to_edge ? Wrap::clamp : (code == mirrored_repeat ? Wrap::mirror : Wrap::repeat);
        };
        const auto filter = [](bool is_nearest) { return is_nearest ? Filter::nearest : Filter::linear; };
        const std::size_t shrinking = source.get("minFilter").index();
        return {
            wrap("wrapS"),
            wrap("wrapT"),
            filter(source.get("magFilter").index() == nearest),
            filter(shrinking == nearest || shrinking == nearest_mipmap_nearest || shrinking == nearest_mipmap_linear),
            shrinking != nearest && shrinking != linear,
            filter(shrinking == nearest_mipmap_nearest || shrinking == linear_mipmap_nearest)};
    }

    void read_map(std::size_t map, Material& material, Model& model) const {
        const Json& use = use_of(map);
        const Json& texture = root_.get("textures").at(use.get("index").index());
        const UvChoice uvs = uv_choice();
        const bool on_first = set_of(use) == uvs.first;
        const bool as_baked = on_first && transform_of(use) == uvs.baked;
        if (image_of(texture) >= model.images.size()) return say(model, "its ", use.key, " has no image");
        if (!on_first && set_of(use) != uvs.second)
            return say(model, "its ", use.key, " is dropped, since it uses a third set of texture coordinates");
        if (on_first && !as_baked && has_collapsed(uvs.baked))
            return say(model, "its ", use.key, " is dropped, since the base colour's transform has a scale of zero");
        material.*material_images[map] = image_of(texture);
        Mapping& mapping = material.*material_mappings[map];
        mapping = {sampler_of(root_.get("samplers").at(texture.get("sampler").index())), !on_first};
        if (!as_baked) mapping.transform = on_first ? transform_of(use) * glm::inverse(uvs.baked) : transform_of(use);
    }

    const Json& root_;
    const Json& source_;
    std::size_t index_;
    const Json& metal_;
    const Json& glossy_;
};

} // namespace sparkbone::detail
