#pragma once

#include <sparkbone/animation/mesh.hpp>

namespace sparkbone {

/// A texture of a model.
struct Image {
    std::string name{};                  ///< It may be empty.
    std::string uri{};                   ///< As the file names it; empty when embedded.
    std::vector<std::uint8_t> encoded{}; ///< The image file's bytes, unless it was decoded or is missing.
    std::size_t width = 0;               ///< In pixels; 0 until it is decoded.
    std::size_t height = 0;              ///< Likewise.
    std::vector<std::uint8_t> pixels{};  ///< RGBA, 8 bits each, from the top row.
};

/// What lies beyond the edges of an image.
enum class Wrap : std::uint8_t { repeat, clamp, mirror };

/// How an image is read between its pixels.
enum class Filter : std::uint8_t { linear, nearest };

/// How an image is looked up.
struct Sampler {
    Wrap wrap_u = Wrap::repeat;              ///< Across the image.
    Wrap wrap_v = Wrap::repeat;              ///< Down it.
    Filter magnify = Filter::linear;         ///< Where its pixels are larger than the screen's.
    Filter minify = Filter::linear;          ///< Where they are smaller.
    bool mipmaps = true;                     ///< Whether distant surfaces use smaller copies.
    Filter between_mipmaps = Filter::linear; ///< From one of those copies to the next.

    /// Whether all fields are equal.
    bool operator==(const Sampler&) const = default;
};

/// How one of a material's images is laid on a mesh.
struct Mapping {
    Sampler sampler{};       ///< How the image is looked up.
    bool second_uvs = false; ///< Whether it uses the mesh's `second_uvs` in place of its `uvs`.
    /// Multiplies (u, v, 1) before the look-up. Loaders bake that of the base colour into `uvs`, and leave it at one.
    glm::mat3 transform{1};
};

/// What the alpha of a material's base colour does.
enum class AlphaMode : std::uint8_t {
    opaque, ///< Nothing.
    mask,   ///< The surface has a hole wherever it is below `alpha_cutoff`.
    blend,  ///< It says how much of what is behind is covered.
};

/// How a mesh looks, in glTF's metallic-roughness model. Each image is an index into the model's images, or `no_index`,
/// and multiplies the factor that goes with it.
struct Material {
    std::string name{};                      ///< It may be empty.
    glm::vec4 base_color{1};                 ///< Linear RGBA.
    std::size_t base_color_image = no_index; ///< In sRGB, with alpha.
    Mapping base_color_mapping{};            ///< How that is laid on a mesh.

    AlphaMode alpha_mode = AlphaMode::opaque; ///< What the base colour's alpha does.
    float alpha_cutoff = 0.5f;                ///< With `AlphaMode::mask`.
    bool double_sided = false;                ///< Whether back faces are drawn too, with their normals reversed.
    bool unlit = false;                       ///< Whether it shows its base colour whatever the light.

    float metallic = 0;                              ///< From 0 to 1.
    float roughness = 1;                             ///< From 0 to 1.
    std::size_t metallic_roughness_image = no_index; ///< Linear: roughness in green, and metalness in blue.
    Mapping metallic_roughness_mapping{};            ///< How that is laid on a mesh.

    float normal_scale = 1;              ///< Multiplies the x and y of the image's normals.
    std::size_t normal_image = no_index; ///< Linear, in tangent space, with green up.
    Mapping normal_mapping{};            ///< How that is laid on a mesh.

    float occlusion_strength = 1;           ///< From 0, which ignores the image, to 1.
    std::size_t occlusion_image = no_index; ///< Linear, in red.
    Mapping occlusion_mapping{};            ///< How that is laid on a mesh.

    glm::vec3 emissive{0};                 ///< Linear RGB, which may be over 1.
    std::size_t emissive_image = no_index; ///< In sRGB.
    Mapping emissive_mapping{};            ///< How that is laid on a mesh.

    std::string extras{}; ///< The file's own data on it, as JSON text; empty if there is none.
};

/// The members of a `Material` that name its five images, for a loop over them all.
inline constexpr std::size_t Material::* material_images[] = {
    &Material::base_color_image, &Material::metallic_roughness_image, &Material::normal_image,
    &Material::occlusion_image, &Material::emissive_image};

} // namespace sparkbone
