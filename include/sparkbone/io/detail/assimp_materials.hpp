#pragma once

#include <sparkbone/io/detail/texture_maps.hpp>

#include <assimp/scene.h>

#include <map>

namespace sparkbone::detail {

/// Reads the materials that Assimp returns, and later the images that they use.
class AssimpMaterials {
public:
    using Sets = UvSets<unsigned>;

    AssimpMaterials(const aiScene& scene, bool is_fbx, Model& model, Budget& budget)
        : scene_(scene), is_fbx_(is_fbx), model_(model), budget_(budget) {}

    [[nodiscard]] Sets uv_sets(std::size_t material) const { return material != no_index ? sets_[material] : Sets{}; }

    Result<void> read() {
        SPARKBONE_DETAIL_TRY(budget_.reserve(model_.materials, scene_.mNumMaterials));
        SPARKBONE_DETAIL_TRY(budget_.reserve(sets_, scene_.mNumMaterials));
        for (const aiMaterial* material : std::span{scene_.mMaterials, scene_.mNumMaterials})
            SPARKBONE_DETAIL_TRY(read_material(*material));
        return {};
    }

    void read_images(const Neighbours& neighbours) {
        for (const auto& entry : images_) {
            Image& image = model_.images[entry.second];
            const aiTexture* embedded = scene_.GetEmbeddedTexture(entry.first.c_str());
            const Result<void> read = embedded != nullptr
                                          ? within(copy_texture(*embedded, image), "'", excerpt(image.name), "'")
                                          : read_texture_file(image, neighbours);
            if (!read) warn(model_, concat("texture ", read.error().message));
        }
    }

private:
    using Paths = std::map<std::string, std::size_t>;

    struct Texture {
        aiTextureType type = aiTextureType_NONE;
        std::string path{};
    };

    /// The first of these types that the material has.
    static Texture texture_of(const aiMaterial& source, std::initializer_list<aiTextureType> types) {
        aiString path;
        for (const aiTextureType type : types)
            if (source.GetTexture(type, 0, &path) == aiReturn_SUCCESS && path.length > 0) return {type, path.C_Str()};
        return {};
    }

    template <std::copyable T>
    static T value_of(const aiMaterial& source, T fallback, const char* key, unsigned type, unsigned index) {
        T value = fallback;
        return source.Get(key, type, index, value) == aiReturn_SUCCESS ? value : fallback;
    }

    void say(const Material& material, const std::string& what) {
        warn(model_, concat("material '", excerpt(material.name), "': ", what));
    }

    Result<void> read_material(const aiMaterial& source) {
        Material& material = model_.materials.emplace_back();
        SPARKBONE_DETAIL_TRY(copy_name(value_of(source, aiString{}, AI_MATKEY_NAME).C_Str(), material.name, budget_));
        read_factors(source, material);

        // One image must serve for roughness and metalness, which a grey one does if there is no metal.
        Texture rough = texture_of(source, {aiTextureType_DIFFUSE_ROUGHNESS});
        const Texture metal = texture_of(source, {aiTextureType_METALNESS});
        if (!metal.path.empty() ? metal.path != rough.path : material.metallic > 0) rough = {};
        const Texture textures[] = {texture_of(source, {aiTextureType_DIFFUSE, aiTextureType_BASE_COLOR}), rough,
                                    texture_of(source, {aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA}),
                                    texture_of(source, {aiTextureType_AMBIENT_OCCLUSION}),
                                    texture_of(source, {aiTextureType_EMISSIVE, aiTextureType_EMISSION_COLOR})};
        TextureUse<unsigned> uses[std::size(textures)];
        for (std::size_t map = 0; map < std::size(textures); ++map)
            if (!textures[map].path.empty()) SPARKBONE_DETAIL_TRY(read_use(source, textures[map], uses[map]));
        sets_.push_back(lay_maps(uses, material, model_));

        // In these formats a texture replaces its colour.
        if (material.base_color_image != no_index) {
            material.base_color = {1, 1, 1, material.base_color.w};
            if (texture_of(source, {aiTextureType_OPACITY}).path == textures[0].path)
                material.alpha_mode = AlphaMode::blend;
        }
        if (material.emissive_image != no_index) material.emissive = glm::vec3{1};
        if (material.metallic_roughness_image != no_index) {
            material.roughness = 1;
            material.metallic = metal.path.empty() ? 0 : 1;
        }
        for (const aiMaterialProperty* it : std::span{source.mProperties, source.mNumProperties}) {
            if (std::string_view{it->mKey.C_Str()} != _AI_MATKEY_TEXTURE_BASE) continue;
            const std::string path =
                value_of(source, aiString{}, _AI_MATKEY_TEXTURE_BASE, it->mSemantic, it->mIndex).C_Str();
            if (std::none_of(textures, std::end(textures), [&](const Texture& kept) { return kept.path == path; }))
                say(material, concat("its texture '", excerpt(to_valid_utf8(path)), "' has no place and is dropped"));
        }
        return {};
    }

    void read_factors(const aiMaterial& source, Material& material) {
        const aiColor4D color =
            value_of(source, value_of(source, aiColor4D{1, 1, 1, 1}, AI_MATKEY_COLOR_DIFFUSE), AI_MATKEY_BASE_COLOR);
        const aiColor4D glow = value_of(source, aiColor4D{0, 0, 0, 0}, AI_MATKEY_COLOR_EMISSIVE);
        float opacity = unit_range(value_of(source, 1.0f, AI_MATKEY_OPACITY));
        if (opacity == 0 && !is_fbx_) {
            say(material, "its opacity of 0 is taken for 1, since some exporters invert it");
            opacity = 1;
        }
        material.base_color = {color.r, color.g, color.b, opacity < 1 ? opacity : color.a};
        if (opacity < 1) material.alpha_mode = AlphaMode::blend;
        material.emissive = {non_negative(glow.r), non_negative(glow.g), non_negative(glow.b)};
        material.metallic = unit_range(value_of(source, 0.0f, AI_MATKEY_METALLIC_FACTOR));
        material.roughness = unit_range(value_of(source, 1.0f, AI_MATKEY_ROUGHNESS_FACTOR));
        material.double_sided = value_of(source, 0, AI_MATKEY_TWOSIDED) != 0;
        material.unlit = value_of(source, 0, AI_MATKEY_SHADING_MODEL) == aiShadingMode_NoShading;
    }

    /// FBX turns about the corner, in degrees. Assimp's own rule is about the middle, in radians.
    [[nodiscard]] glm::mat3 matrix_of(const aiUVTransform& it) const {
        const float angle = is_fbx_ ? glm::radians(it.mRotation) : it.mRotation;
        const glm::mat2 turn{std::cos(angle), std::sin(angle), -std::sin(angle), std::cos(angle)};
        const glm::vec2 pivot{is_fbx_ ? 0.0f : 0.5f};
        return {glm::vec3{turn[0] * it.mScaling.x, 0}, glm::vec3{turn[1] * it.mScaling.y, 0},
                glm::vec3{glm::vec2{it.mTranslation.x, it.mTranslation.y} + (pivot - turn * pivot), 1}};
    }

    Result<void> read_use(const aiMaterial& source, const Texture& texture, TextureUse<unsigned>& use) {
        const auto wrap = [&](const char* key) {
            const int mode = value_of(source, int{aiTextureMapMode_Wrap}, key, texture.type, 0);
            return mode == aiTextureMapMode_Wrap ? Wrap::repeat
                                                 : (mode == aiTextureMapMode_Mirror ? Wrap::mirror : Wrap::clamp);
        };
        use.sampler = {wrap(_AI_MATKEY_MAPPINGMODE_U_BASE), wrap(_AI_MATKEY_MAPPINGMODE_V_BASE)};
        use.set = static_cast<unsigned>(maximum(value_of(source, 0, AI_MATKEY_UVWSRC(texture.type, 0)), 0));
        use.transform = matrix_of(value_of(source, aiUVTransform{}, AI_MATKEY_UVTRANSFORM(texture.type, 0)));
        if (!images_.contains(texture.path)) SPARKBONE_DETAIL_TRY(add_image(texture.path));
        use.image = images_[texture.path];
        return {};
    }

    Result<void> add_image(const std::string& path) {
        SPARKBONE_DETAIL_TRY(budget_.spend(1, Budget::tree_links + sizeof(Paths::value_type)));
        SPARKBONE_DETAIL_TRY(budget_.spend(path.size(), 1));
        images_.emplace(path, model_.images.size());
        SPARKBONE_DETAIL_TRY(budget_.push(model_.images, {}));
        Image& image = model_.images.back();
        SPARKBONE_DETAIL_TRY(copy_name(path, image.name, budget_));
        return scene_.GetEmbeddedTexture(path.c_str()) != nullptr ? Result<void>{}
                                                                  : copy_name(image.name, image.uri, budget_);
    }

    Result<void> copy_texture(const aiTexture& source, Image& image) {
        if (source.mHeight == 0) {
            const auto* bytes = reinterpret_cast<const std::uint8_t*>(source.pcData);
            SPARKBONE_DETAIL_TRY(budget_.reserve(image.encoded, source.mWidth));
            image.encoded.assign(bytes, bytes + source.mWidth);
            return {};
        }
        const std::span texels{source.pcData, std::size_t{source.mWidth} * source.mHeight};
        SPARKBONE_DETAIL_TRY(budget_.reserve(image.pixels, texels.size_bytes()));
        for (const aiTexel& texel : texels)
            image.pixels.insert(image.pixels.end(), {texel.r, texel.g, texel.b, texel.a});
        image.width = source.mWidth;
        image.height = source.mHeight;
        return {};
    }

    const aiScene& scene_;
    bool is_fbx_;
    Model& model_;
    Budget& budget_;
    std::vector<Sets> sets_;
    Paths images_;
};

} // namespace sparkbone::detail
