#pragma once

#include <sparkbone/animation/model.hpp>
#include <sparkbone/animation/skeleton.hpp>
#include <sparkbone/animation/skinning.hpp>
#include <sparkbone/core/detail/buffer.hpp>

namespace sparkbone {

/// Writes a mesh's vertices with its morph targets applied, before skinning. `weights` are all of a pose's.
inline void morph(const Mesh& mesh, std::span<const float> weights, const SkinOutput& out);

/// How a `Skinner` skins.
struct SkinOptions {
    SkinMethod method = SkinMethod::linear; ///< Matrices or dual quaternions.
    glm::mat4 world{1};                     ///< Applied last.
};

/// Morphs and skins whole meshes on the CPU. It is only scratch memory: one serves any number of characters, on one
/// thread, and it allocates only when it meets a larger mesh or skin than before.
class Skinner {
public:
    /// It takes no memory until it is used.
    explicit Skinner(const Allocator& allocator = {}) : allocator_(allocator) {}

    /// `matrices` are the model matrices of the pose.
    SPARKBONE_DETAIL_ON_DEMAND
    void skin(const Model& model, const Mesh& mesh, std::span<const glm::mat4> matrices,
              std::span<const float> morph_weights, const SkinOutput& out, const SkinOptions& options = {});

    /// The same for a skeleton whose matrices are up to date.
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

#include <sparkbone/animation/detail/skinner_impl.hpp>
