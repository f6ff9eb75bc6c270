#pragma once

#include <sparkbone/animation/model.hpp>
#include <sparkbone/animation/skeleton.hpp>
#include <sparkbone/animation/skinning.hpp>
#include <sparkbone/core/aabb.hpp>

namespace sparkbone {

/// A box that always contains an animated model, at the cost of one small box per joint. Build it once per model.
class ModelBounds {
public:
    ModelBounds() = default;

    /// Measures every mesh, morph targets included. The model need not outlive it.
    SPARKBONE_DETAIL_ON_DEMAND
    explicit ModelBounds(const Model& model);

    /// In model space. `matrices` are the model matrices of the pose.
    SPARKBONE_DETAIL_ON_DEMAND
    [[nodiscard]] Aabb at(std::span<const glm::mat4> matrices, std::span<const float> morph_weights = {},
                          SkinMethod method = SkinMethod::linear) const;

    /// The same for a skeleton whose matrices are up to date.
    template <AnySkeleton S> [[nodiscard]] Aabb at(const S& skeleton, SkinMethod method = SkinMethod::linear) const {
        return at(skeleton.model_matrices(), skeleton.pose().morph_weights(), method);
    }

private:
    struct Bone {
        std::size_t joint;
        glm::mat4 inverse_bind;

        [[nodiscard]] glm::mat4 at(std::span<const glm::mat4> matrices) const {
            SPARKBONE_ASSERT(joint < matrices.size(), "ModelBounds: the matrices are of another rig");
            return matrices[joint] * inverse_bind;
        }
    };
    struct MorphReach {
        std::size_t index;
        float reach;
    };
    /// The vertices that a part leads and shares with another bone.
    struct Seam {
        std::size_t slot;
        Bone bone;
        Aabb box{};
        float pull = 0; // The most that the other influences together weigh against the leading one.
    };
    struct Part {
        Bone bone;
        Aabb box{};
        std::vector<MorphReach> morphs{};
        std::vector<Seam> seams{};
    };

    static Aabb grown(const Aabb& box, float margin) { return {box.low - margin, box.high + margin}; }

    SPARKBONE_DETAIL_ON_DEMAND
    static void add_vertex(const Mesh& mesh, std::size_t vertex, std::vector<Part>& parts);

    SPARKBONE_DETAIL_ON_DEMAND
    static void add_morphs(const Mesh& mesh, std::size_t vertex, std::vector<MorphReach>& morphs);

    /// How far a dual-quaternion blend can stray from where the leading bone alone would put a vertex.
    SPARKBONE_DETAIL_ON_DEMAND
    static float bulge(const Part& part, const glm::mat4& matrix, float morphed, std::span<const glm::mat4> matrices);

    std::vector<Part> parts_;
};

} // namespace sparkbone

#include <sparkbone/animation/detail/bounds_impl.hpp>
