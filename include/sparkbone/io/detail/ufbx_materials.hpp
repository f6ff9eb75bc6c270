#pragma once

#include <sparkbone/io/detail/texture_maps.hpp>
#include <sparkbone/io/detail/ufbx_extras.hpp>

namespace sparkbone::detail {

/// Reads an FBX file's materials, and later the images that they use.
class UfbxMaterials {
public:
    using Sets = UvSets<std::string_view>;

    explicit UfbxMaterials(UfbxContext& context) : context_(context), model_(context.model), budget_(context.budget) {}

    [[nodiscard]] Sets uv_sets(std::size_t material) const { return material != no_index ? sets_[material] : Sets{}; }

    Result<void> read() {
        const ufbx_scene& scene = context_.scene;
        SPARKBONE_DETAIL_TRY(budget_.reserve(model_.materials, scene.materials.count));
        SPARKBONE_DETAIL_TRY(budget_.reserve(sets_, scene.materials.count));
        SPARKBONE_DETAIL_TRY(budget_.resize(images_, scene.texture_files.count + scene.textures.count));
        for (const ufbx_material* source : scene.materials)
            SPARKBONE_DETAIL_TRY(within(read_material(*source), "material ", quoted(source->name)));
        return {};
    }

    void read_images(const Neighbours& neighbours) {
        for (const Source& source : images_) {
            if (source.image == no_index) continue;
            Image& image = model_.images[source.image];
            const Result<void> read = source.content.size == 0
                                          ? read_texture_file(image, neighbours)
                                          : within(copy_content(source.content, image), "'", excerpt(image.name), "'");
            if (!read) context_.say("texture ", read.error().message);
        }
    }

private:
    struct Source {
        std::size_t image = no_index;
        ufbx_blob content{};
    };

    Result<void> copy_content(const ufbx_blob& content, Image& image) {
        const auto* bytes = static_cast<const std::uint8_t*>(content.data);
        SPARKBONE_DETAIL_TRY(budget_.reserve(image.encoded, content.size));
        image.encoded.assign(bytes, bytes + content.size);
        return {};
    }

    /// The first file of a texture that is layered or a shader, if it has one.
    static const ufbx_texture* file_of(const ufbx_texture* texture) {
        if (texture == nullptr || texture->file_textures.count == 0) return nullptr;
        const ufbx_texture* file = texture->file_textures[0];
        return file->has_file || file->content.size > 0 ? file : nullptr;
    }
    static const ufbx_texture* file_of(const ufbx_material_map& map) {
        return map.texture_enabled ? file_of(map.texture) : nullptr;
    }

    /// Textures that name the same file share a place.
    [[nodiscard]] std::size_t place_of(const ufbx_texture* file) const {
        if (file == nullptr) return no_index;
        return file->has_file ? file->file_index : context_.scene.texture_files.count + file->typed_id;
    }

    static float factor(const ufbx_material_map& map, float fallback) {
        return map.has_value ? non_negative(static_cast<float>(map.value_real)) : fallback;
    }
    static glm::vec3 color(const ufbx_material_map& map, float fallback) {
        if (!map.has_value || map.value_components < 3) return glm::vec3{factor(map, fallback)};
        return make_vec<3>([&](glm::length_t i) { return non_negative(vector_of(map.value_vec3)[i]); });
    }

    static float opacity_of(const ufbx_material& source) {
        if (source.pbr.opacity.has_value) return factor(source.pbr.opacity, 1);
        // Exporters disagree on what the transparency's factor and colour mean, but most also write the outcome.
        const glm::vec3 clear = color(source.fbx.transparency_color, 0) * factor(source.fbx.transparency_factor, 0);
        return static_cast<float>(ufbx_find_real(&source.props, "Opacity", 1 - (clear.x + clear.y + clear.z) / 3));
    }

    Result<void> read_material(const ufbx_material& source) {
        const ufbx_material_pbr_maps& pbr = source.pbr;
        Material& material = model_.materials.emplace_back();
        SPARKBONE_DETAIL_TRY(copy_name(view_of(source.name), material.name, budget_));
        SPARKBONE_DETAIL_TRY(copy_user_properties(source.props, material.extras, context_));
        material.metallic = unit_range(factor(pbr.metalness, 0));
        material.roughness =
            unit_range(pbr.glossiness.has_value ? 1 - factor(pbr.glossiness, 0) : factor(pbr.roughness, 1));
        material.double_sided = source.features.double_sided.enabled;
        material.unlit = source.features.unlit.enabled;

        // One image must serve for roughness and metalness, which a grey one does if there is no metal.
        const ufbx_texture* rough = file_of(pbr.roughness);
        const ufbx_texture* metal = file_of(pbr.metalness);
        if (metal != nullptr ? place_of(metal) != place_of(rough) : material.metallic > 0) rough = nullptr;
        const ufbx_texture* const files[] = {file_of(pbr.base_color), rough, file_of(pbr.normal_map),
                                             file_of(pbr.ambient_occlusion), file_of(pbr.emission_color)};
        TextureUse<std::string_view> uses[std::size(files)];
        for (std::size_t map = 0; map < std::size(files); ++map)
            if (files[map] != nullptr) SPARKBONE_DETAIL_TRY(read_use(*files[map], uses[map]));
        sets_.push_back(lay_maps(uses, material, model_));

        // In FBX a texture replaces its colour.
        const auto tint = [](const ufbx_material_map& map, std::size_t image, float fallback) {
            return image != no_index ? glm::vec3{1} : color(map, fallback);
        };
        material.base_color = {files[0] != nullptr ? glm::vec3{1}
                                                   : color(pbr.base_color, 1) * factor(pbr.base_factor, 1),
                               unit_range(opacity_of(source))};
        material.emissive = tint(pbr.emission_color, material.emissive_image, 0) * factor(pbr.emission_factor, 1);
        if (material.metallic_roughness_image != no_index) {
            material.roughness = 1;
            material.metallic = metal != nullptr ? 1 : 0;
        }
        for (const auto* map : {&pbr.opacity, &source.fbx.transparency_color, &source.fbx.transparency_factor}) {
            if (files[0] == nullptr || place_of(file_of(*map)) != place_of(files[0])) continue;
            material.alpha_mode = AlphaMode::blend;
            material.base_color.w = 1;
        }
        if (material.base_color.w < 1) material.alpha_mode = AlphaMode::blend;
        warn_of_other_textures(source, files);
        return {};
    }

    void warn_of_other_textures(const ufbx_material& source, std::span<const ufbx_texture* const> kept) {
        for (const ufbx_material_texture& it : source.textures) {
            const std::size_t place = place_of(file_of(it.texture));
            const bool is_kept =
                place != no_index && std::any_of(kept.begin(), kept.end(),
                                                 [&](const ufbx_texture* file) { return place_of(file) == place; });
            if (!is_kept || it.texture->file_textures.count > 1)
                context_.say("material ", quoted(source.name), ": its texture for ", quoted(it.material_prop),
                             is_kept ? " keeps only its first image" : " is dropped");
        }
    }

    Result<void> read_use(const ufbx_texture& file, TextureUse<std::string_view>& use) {
        const auto wrap = [](ufbx_wrap_mode mode) { return mode == UFBX_WRAP_CLAMP ? Wrap::clamp : Wrap::repeat; };
        // Exporters write what multiplies a mesh's coordinates: a scale of 2 shows the image twice.
        const glm::mat4 m = matrix_of(file.texture_to_uv);
        use.transform = {m[0].x, m[0].y, 0, m[1].x, m[1].y, 0, m[3].x, m[3].y, 1};
        use.sampler = {wrap(file.wrap_u), wrap(file.wrap_v)};
        if (view_of(file.uv_set) != "default") use.set = view_of(file.uv_set);

        Source& source = images_[place_of(&file)];
        if (source.image == no_index) {
            const ufbx_blob& shared =
                file.has_file ? context_.scene.texture_files[file.file_index].content : file.content;
            source = {model_.images.size(), file.content.size > 0 ? file.content : shared};
            SPARKBONE_DETAIL_TRY(budget_.push(model_.images, {}));
            Image& image = model_.images.back();
            const ufbx_string& path =
                file.relative_filename.length > 0 ? file.relative_filename : file.absolute_filename;
            SPARKBONE_DETAIL_TRY(copy_name(view_of(path), image.name, budget_));
            if (source.content.size == 0) SPARKBONE_DETAIL_TRY(copy_name(view_of(path), image.uri, budget_));
        }
        use.image = source.image;
        return {};
    }

    UfbxContext& context_;
    Model& model_;
    Budget& budget_;
    std::vector<Sets> sets_;
    std::vector<Source> images_;
};

} // namespace sparkbone::detail
