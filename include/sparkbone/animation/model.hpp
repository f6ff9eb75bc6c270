#pragma once

#include <sparkbone/animation/clip.hpp>
#include <sparkbone/animation/mesh.hpp>

namespace sparkbone {

struct Image {
    std::string name{};
    std::string uri{};                   ///< As the file names it; empty when embedded.
    std::vector<std::uint8_t> encoded{}; ///< The image file's bytes, unless it was decoded or is missing.
    std::size_t width = 0;
    std::size_t height = 0;
    std::vector<std::uint8_t> pixels{}; ///< RGBA, 8 bits each, from the top row.
};

struct Material {
    std::string name{};
    glm::vec4 base_color{1}; ///< Linear RGBA.
    std::size_t base_color_image = no_index;
};

/// The units and the up axis of a model. Zero stands for a file that does not say.
struct Conventions {
    float meters_per_unit = 0;
    glm::vec3 up{0};
};

/// Everything that a character file holds, as plain data.
struct Model {
    Rig rig{};
    std::vector<Skin> skins{};
    std::vector<Mesh> meshes{};
    std::vector<Material> materials{};
    std::vector<Image> images{};
    std::vector<Clip> clips{};
    Conventions conventions{};
    std::vector<std::size_t> source_nodes{}; ///< For each joint, its index among the file's nodes.
    std::vector<std::string> warnings{};     ///< What loading had to skip or mend.

    /// A clip by its name or, failing that, by its index written as a number. The error lists the clips.
    SPARKBONE_DETAIL_ON_DEMAND
    [[nodiscard]] Result<Clip> find_clip(std::string_view name_or_index) const {
        for (const Clip& clip : clips)
            if (clip.name() == name_or_index) return clip;
        std::string known;
        for (std::size_t i = 0; i < clips.size(); ++i) {
            if (std::to_string(i) == name_or_index) return clips[i];
            known += detail::concat(i > 0 ? ", " : "", i, " '", clips[i].name(), "'");
        }
        return detail::error("no clip '", name_or_index, "'; ", clips.empty() ? "the model has none" : "the clips are ",
                             known);
    }
};

namespace detail {

template <PlainData T>
Result<void> check_attribute(const char* name, const std::vector<T>& values, std::size_t vertices) {
    if (!values.empty() && values.size() != vertices)
        return error(values.size(), " ", name, " for ", vertices, " vertices");
    for (std::size_t i = 0; i < values.size(); ++i)
        if (!is_finite(values[i])) return error("vertex ", i, " has ", name, " that are not finite");
    return {};
}

SPARKBONE_DETAIL_ON_DEMAND
inline Result<void> check_mesh(const Model& model, const Mesh& mesh) {
    const std::size_t vertices = mesh.positions.size();
    if (mesh.joint >= model.rig.size()) return error("joint ", mesh.joint, " does not exist");
    if (mesh.skin >= model.skins.size()) return error("skin ", mesh.skin, " does not exist");
    if (mesh.material != no_index && mesh.material >= model.materials.size())
        return error("material ", mesh.material, " does not exist");
    SPARKBONE_DETAIL_TRY(check_attribute("positions", mesh.positions, vertices));
    SPARKBONE_DETAIL_TRY(check_attribute("normals", mesh.normals, vertices));
    SPARKBONE_DETAIL_TRY(check_attribute("tangents", mesh.tangents, vertices));
    SPARKBONE_DETAIL_TRY(check_attribute("texture coordinates", mesh.uvs, vertices));
    SPARKBONE_DETAIL_TRY(check_attribute("colours", mesh.colors, vertices));
    if (mesh.indices.size() % 3 != 0) return error(mesh.indices.size(), " indices are not a whole number of triangles");
    for (const std::uint32_t index : mesh.indices)
        if (index >= vertices) return error("index ", index, " is past its ", vertices, " vertices");
    if (mesh.joints.size() != vertices * mesh.influences || mesh.weights.size() != mesh.joints.size())
        return error("it needs ", mesh.influences, " joints and weights for each of its ", vertices, " vertices");
    const std::size_t bound = model.skins[mesh.skin].joints.size();
    for (std::size_t i = 0; i < mesh.joints.size(); ++i) {
        if (mesh.joints[i] >= bound)
            return error("vertex ", i / mesh.influences, " names joint ", mesh.joints[i], " of a skin that has ",
                         bound);
        if (!is_finite(mesh.weights[i]) || mesh.weights[i] < 0)
            return error("vertex ", i / mesh.influences, " has the weight ", mesh.weights[i]);
    }
    if (mesh.first_morph > model.rig.morph_count() ||
        mesh.morph_targets.size() > model.rig.morph_count() - mesh.first_morph)
        return Error{"the rig has no weights for its morph targets"};
    for (const MorphTarget& target : mesh.morph_targets)
        for (const std::vector<glm::vec3>* offsets : {&target.positions, &target.normals, &target.tangents})
            SPARKBONE_DETAIL_TRY(check_attribute("morph offsets", *offsets, vertices));
    return {};
}

} // namespace detail

/// Checks every index, count and number that skinning and drawing rely on. Loaders have done so; call it on a
/// model that you built or changed.
template <std::same_as<Model> M> Result<void> validate(const M& model) {
    for (std::size_t i = 0; i < model.skins.size(); ++i) {
        const Skin& skin = model.skins[i];
        const auto fault = [&](const auto&... parts) {
            return detail::error("skin ", i, " '", skin.name, "': ", parts...);
        };
        if (skin.joints.empty()) return fault("it has no joints");
        if (skin.inverse_binds.size() != skin.joints.size())
            return fault(skin.joints.size(), " joints but ", skin.inverse_binds.size(), " inverse bind matrices");
        for (std::size_t slot = 0; slot < skin.joints.size(); ++slot) {
            if (skin.joints[slot] >= model.rig.size()) return fault("joint ", skin.joints[slot], " does not exist");
            if (!detail::is_finite(skin.inverse_binds[slot]))
                return fault("inverse bind matrix ", slot, " is not finite");
        }
    }
    for (const Mesh& mesh : model.meshes)
        if (const Result<void> checked = detail::check_mesh(model, mesh); !checked)
            return detail::error("mesh '", mesh.name, "', primitive ", mesh.primitive, ": ", checked.error().message);
    for (const Material& material : model.materials)
        if (material.base_color_image != no_index && material.base_color_image >= model.images.size())
            return detail::error("material '", material.name, "': image ", material.base_color_image,
                                 " does not exist");
    for (const Clip& clip : model.clips)
        if (!clip.rig().matches(model.rig)) return detail::error("clip '", clip.name(), "' is for another rig");
    return {};
}

} // namespace sparkbone
