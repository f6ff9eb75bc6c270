#pragma once

#include <sparkbone/animation/detail/spring_checks.hpp>
#include <sparkbone/animation/model.hpp>

// The workings of model.hpp, which includes this at its end.
namespace sparkbone {

namespace detail {

/// The greatest of some numbers, with floats taken as bits. Compilers vectorize the inner loop, since its length is
/// fixed.
template <PlainData T> auto greatest_of(const std::vector<T>& values) {
    using Bits = std::conditional_t<std::same_as<T, float>, std::uint32_t, T>;
    constexpr std::size_t run = 32;
    Bits greatest[run] = {};
    std::size_t i = 0;
    for (; i + run <= values.size(); i += run)
        for (std::size_t k = 0; k < run; ++k) greatest[k] = maximum(greatest[k], bit_cast<Bits>(values[i + k]));
    Bits of_all = 0;
    for (const Bits each : greatest) of_all = maximum(of_all, each);
    for (; i < values.size(); ++i) of_all = maximum(of_all, bit_cast<Bits>(values[i]));
    return of_all;
}

template <PlainData T>
Result<void> check_attribute(const char* name, const std::vector<T>& values, std::size_t vertices) {
    if (!values.empty() && values.size() != vertices)
        return error(values.size(), " ", name, " for ", vertices, " vertices");
    if (all_finite(values.data(), values.size() * sizeof(T) / sizeof(float))) return {};
    // That may only have been the padding of an aligned vector.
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
    SPARKBONE_DETAIL_TRY(check_attribute("second texture coordinates", mesh.second_uvs, vertices));
    SPARKBONE_DETAIL_TRY(check_attribute("colours", mesh.colors, vertices));
    if (mesh.indices.size() % 3 != 0) return error(mesh.indices.size(), " indices are not a whole number of triangles");
    if (const std::uint32_t index = greatest_of(mesh.indices); index >= vertices && !mesh.indices.empty())
        return error("index ", index, " is past its ", vertices, " vertices");
    if (mesh.joints.size() != vertices * mesh.influences || mesh.weights.size() != mesh.joints.size())
        return error("it needs ", mesh.influences, " joints and weights for each of its ", vertices, " vertices");
    const std::size_t bound = model.skins[mesh.skin].joints.size();
    // As bits, a weight that is negative or not finite is greater than any other.
    const bool all_well = greatest_of(mesh.joints) < bound && greatest_of(mesh.weights) < 0x7f800000U;
    for (std::size_t i = 0; !all_well && i < mesh.joints.size(); ++i) {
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

template <std::same_as<void>> Result<Clip> Model::find_clip(std::string_view name_or_index) const {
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

template <std::same_as<void> OnDemand> Result<void> validate(const Model& model) {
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
        for (const auto image : material_images)
            if (material.*image != no_index && material.*image >= model.images.size())
                return detail::error("material '", material.name, "': image ", material.*image, " does not exist");
    for (const Clip& clip : model.clips)
        if (!clip.rig().matches(model.rig)) return detail::error("clip '", clip.name(), "' is for another rig");
    if (!model.springs.chains.empty() || !model.springs.colliders.empty())
        SPARKBONE_DETAIL_TRY(detail::check_springs<OnDemand>(model.rig, model.springs));
    return {};
}

} // namespace sparkbone
