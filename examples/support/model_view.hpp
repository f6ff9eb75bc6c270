#pragma once

#include "material_view.hpp"

#include <sparkbone/animation/skinner.hpp>

namespace example {

/// A model on the GPU, and the characters that will be drawn with it this frame.
class ModelView {
public:
    bool on_cpu = false;
    sb::SkinMethod method = sb::SkinMethod::linear;
    std::vector<bool> hidden; ///< By mesh.

    /// The model must outlive the view.
    explicit ModelView(const sb::Model& model);

    void clear() { characters_.clear(); }
    /// The skeleton must stay as it is until it has been drawn.
    template <sb::AnySkeleton S> void add(const S& skeleton, const sb::Transform& world = {}) {
        characters_.push_back({skeleton.model_matrices(), skeleton.pose().morph_weights(), world.matrix()});
    }
    void draw(const sb::gl::MeshRenderer& renderer, const sb::gl::Camera& camera);

    /// The matrices in a palette that holds all of the model's skins, end to end.
    [[nodiscard]] std::size_t palette_size() const { return skin_starts_.back(); }
    void write_palette(std::span<const glm::mat4> model_matrices, std::span<glm::mat4> palette) const;
    /// Draws a crowd whose palettes are of that kind, without morphs.
    void draw(const sb::gl::MeshRenderer& renderer, const sb::gl::Camera& camera,
              const sb::gl::CrowdBuffer& crowd) const;

private:
    struct Character {
        std::span<const glm::mat4> matrices;
        std::span<const float> morph_weights;
        glm::mat4 world;
    };

    /// The meshes that are shown: the solid ones, and then those that blend, from the farthest.
    [[nodiscard]] std::vector<std::size_t> drawing_order(const sb::gl::Camera& camera) const;
    void draw_mesh(std::size_t i, const sb::gl::MeshRenderer& renderer, const sb::gl::Camera& camera);

    const sb::Model& model_;
    std::vector<sb::gl::MeshBuffers> buffers_;
    std::vector<std::size_t> skin_starts_{0};
    std::vector<bool> overwritten_;
    MaterialView materials_{model_};
    std::vector<glm::vec3> middles_; // Of each mesh, in the space of its skin's first joint.
    std::vector<Character> characters_;
    sb::Skinner skinner_;
    std::vector<sb::gl::MeshVertex> vertices_;
    std::vector<glm::mat4> palettes_;
    std::vector<sb::DualQuaternion> duals_;
};

} // namespace example
