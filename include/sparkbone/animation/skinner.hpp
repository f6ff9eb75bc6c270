#pragma once

#include <sparkbone/animation/model.hpp>
#include <sparkbone/animation/skeleton.hpp>
#include <sparkbone/animation/skinning.hpp>

namespace sparkbone {

/// Writes a mesh's vertices with its morph targets applied, before skinning. `weights` are all of a pose's.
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

struct SkinOptions {
    SkinMethod method = SkinMethod::linear;
    glm::mat4 world{1}; ///< Applied last.
};

/// Morphs and skins whole meshes on the CPU. It is only scratch memory: one serves any number of characters, on one
/// thread, and it allocates only when it meets a larger mesh or skin than before.
class Skinner {
public:
    explicit Skinner(const Allocator& allocator = {}) : allocator_(allocator) {}

    /// `matrices` are the model matrices of the pose.
    SPARKBONE_DETAIL_ON_DEMAND
    void skin(const Model& model, const Mesh& mesh, std::span<const glm::mat4> matrices,
              std::span<const float> morph_weights, const SkinOutput& out, const SkinOptions& options = {}) {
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
        skin_matrices(bound, matrices, palette, options.world);
        if (options.method == SkinMethod::linear) {
            sparkbone::skin(in, palette, out);
            return;
        }
        const std::span<DualQuaternion> duals = take(duals_, palette.size());
        std::transform(palette.begin(), palette.end(), duals.begin(), DualQuaternion::from_matrix);
        sparkbone::skin(in, duals, out);
    }

    template <AnySkeleton S>
    void skin(const Model& model, const Mesh& mesh, const S& skeleton, const SkinOutput& out,
              const SkinOptions& options = {}) {
        skin(model, mesh, skeleton.model_matrices(), skeleton.pose().morph_weights(), out, options);
    }

private:
    template <detail::PlainData T> std::span<T> take(detail::Buffer<T>& buffer, std::size_t count) {
        if (buffer.size() < count) buffer = {count, allocator_};
        return buffer.span().first(count);
    }

    Allocator allocator_;
    detail::Buffer<glm::mat4> palette_;
    detail::Buffer<DualQuaternion> duals_;
    detail::Buffer<glm::vec3> positions_;
    detail::Buffer<glm::vec3> normals_;
    detail::Buffer<glm::vec4> tangents_;
};

} // namespace sparkbone
