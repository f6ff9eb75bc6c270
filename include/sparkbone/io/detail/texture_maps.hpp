#pragma once

#include <sparkbone/io/detail/files.hpp>
#include <sparkbone/io/detail/import_common.hpp>
#include <sparkbone/io/detail/material_mappings.hpp>

// The textures of FBX, Collada and their kin, whose v runs up the image and which have a file for each purpose.
namespace sparkbone::detail {

/// A material's use of an image. `Set` is how the format names a set of texture coordinates.
template <std::regular Set> struct TextureUse {
    std::size_t image = no_index;
    Sampler sampler{};
    Set set{};
    glm::mat3 transform{1}; // With v up.
};

/// Which of a mesh's sets of texture coordinates a material wants in `uvs` and in `second_uvs`.
template <std::regular Set> struct UvSets {
    Set first{};
    std::optional<Set> second{};
    glm::mat3 baked{1}; // Into the first, with v down.

    /// From the file's coordinates in the first set to the model's.
    [[nodiscard]] glm::vec2 first_uv(const glm::vec2& uv) const {
        return glm::vec2{baked * glm::vec3{uv.x, 1 - uv.y, 1}};
    }
};

/// Gives a material its images, from uses in the order of `material_images`.
template <std::regular Set>
UvSets<Set> lay_maps(const TextureUse<Set> (&uses)[std::size(material_images)], Material& material, Model& model) {
    const auto say = [&](const char* what) { warn(model, concat("material '", excerpt(material.name), "': ", what)); };
    const glm::mat3 flip{1, 0, 0, 0, -1, 0, 0, 1, 1};
    UvSets<Set> sets{uses[0].set};
    for (std::size_t map = 0; map < std::size(uses); ++map) {
        const TextureUse<Set>& use = uses[map];
        if (use.image == no_index) continue;
        const bool second = use.set != sets.first;
        if (second && sets.second.value_or(use.set) != use.set) {
            say("a texture is dropped, since it uses a third set of texture coordinates");
            continue;
        }
        if (second) sets.second = use.set;
        const bool usable = is_finite(glm::mat4{use.transform}) && !has_collapsed(use.transform);
        if (!usable) say("a texture's transform is dropped, since it cannot be inverted");
        const glm::mat3 transform = usable ? flip * use.transform * flip : glm::mat3{1};
        if (map == 0) sets.baked = transform;
        material.*material_images[map] = use.image;
        Mapping& mapping = material.*material_mappings[map] = {use.sampler, second};
        if (second) mapping.transform = transform;
        else if (transform != sets.baked) mapping.transform = transform * glm::inverse(sets.baked);
    }
    return sets;
}

/// Reads the file that an image's `uri` names.
inline Result<void> read_texture_file(Image& image, const Neighbours& neighbours) {
    Result<ByteVector> found = neighbours.read_uri(image.uri);
    // Exporters often write the path that the texture had on the artist's machine.
    if (const std::size_t slash = image.uri.find_last_of("/\\"); !found && slash != std::string::npos)
        if (Result<ByteVector> beside = neighbours.read_uri(image.uri.substr(slash + 1))) found = std::move(beside);
    if (!found) return found.error();
    image.encoded = std::move(*found);
    return {};
}

/// From 0 to 1, whatever the file holds.
inline float unit_range(float value) { return minimum(non_negative(value), 1.0f); }

} // namespace sparkbone::detail
