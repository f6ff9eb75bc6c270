#pragma once

#include <sparkbone/animation/skinner.hpp>

// The workings of skinner.hpp, which includes this at its end.
namespace sparkbone {

inline void morph(const Mesh& mesh, std::span<const float> weights, const SkinOutput& out) {
    const auto apply = [&](const auto& base, std::vector<glm::vec3> MorphTarget::* member, const auto& to) {
        const std::size_t count = minimum(base.size(), to.size());
        const std::size_t bytes =
            static_cast<std::size_t>(std::remove_cvref_t<decltype(base[0])>::length()) * sizeof(float);
        for (std::size_t i = 0; i < count; ++i) std::memcpy(to.address(i), &base[i], bytes);
        for (std::size_t target = 0; target < mesh.morph_targets.size() && mesh.first_morph + target < weights.size();
             ++target) {
            const float weight = weights[mesh.first_morph + target];
            const std::vector<glm::vec3>& offsets = mesh.morph_targets[target].*member;
            for (std::size_t i = 0; weight != 0 && i < minimum(count, offsets.size()); ++i)
                detail::write_vec3(to.address(i), detail::read_vec3(to.address(i)) + offsets[i] * weight);
        }
    };
    apply(mesh.positions, &MorphTarget::positions, out.positions);
    apply(mesh.normals, &MorphTarget::normals, out.normals);
    apply(mesh.tangents, &MorphTarget::tangents, out.tangents);
}

template <std::same_as<void>>
void Skinner::skin(const Model& model, const Mesh& mesh, std::span<const glm::mat4> matrices,
                   std::span<const float> morph_weights, const SkinOutput& out, const SkinOptions& options) {
    const bool fits = mesh.skin < model.skins.size() && matrices.size() >= model.rig.size();
    SPARKBONE_ASSERT(fits, "Skinner: the mesh or the pose is of another model");
    if (!fits) return;
    SkinInput in = SkinInput::from(mesh);
    if (!mesh.morph_targets.empty()) {
        const std::span<glm::vec3> positions = take(positions_, mesh.positions.size());
        const std::span<glm::vec3> normals = take(normals_, out.normals.empty() ? 0 : mesh.normals.size());
        const std::span<glm::vec4> tangents = take(tangents_, out.tangents.empty() ? 0 : mesh.tangents.size());
        morph(mesh, morph_weights, {positions, normals, tangents});
        in = {positions, normals, tangents, in.influences, in.joints, in.weights};
    }
    const Skin& bound = model.skins[mesh.skin];
    const std::span<glm::mat4> palette = take(palette_, bound.joints.size());
    if (options.method == SkinMethod::linear) {
        skin_matrices(bound, matrices, palette, options.world);
        sparkbone::skin(in, palette, out);
        return;
    }
    // Dual quaternions blend rigid motions, so a world that stretches or mirrors takes a pass of its own.
    const bool folds_in = detail::keeps_angles(options.world);
    skin_matrices(bound, matrices, palette, folds_in ? options.world : glm::mat4{1});
    const std::span<DualQuaternion> duals = take(duals_, palette.size());
    std::transform(palette.begin(), palette.end(), duals.begin(), DualQuaternion::from_matrix);
    if (folds_in) {
        sparkbone::skin(in, duals, out);
        return;
    }
    // Through our own memory, since the output may be a mapped buffer that cannot be read.
    const std::span<glm::vec3> positions = take(positions_, in.positions.size());
    const std::span<glm::vec3> normals = take(normals_, out.normals.empty() ? 0 : in.normals.size());
    const std::span<glm::vec4> tangents = take(tangents_, out.tangents.empty() ? 0 : in.tangents.size());
    sparkbone::skin(in, duals, {positions, normals, tangents, false});
    sparkbone::skin({positions, normals, tangents}, std::span{&options.world, 1}, out);
}

} // namespace sparkbone
