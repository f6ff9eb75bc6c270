#pragma once

#include "app.hpp"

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

private:
    struct Character {
        std::span<const glm::mat4> matrices;
        std::span<const float> morph_weights;
        glm::mat4 world;
    };

    [[nodiscard]] sb::gl::MeshOptions look_of(const sb::Mesh& mesh) const;

    const sb::Model& model_;
    std::vector<sb::gl::MeshBuffers> buffers_;
    std::vector<bool> overwritten_;
    std::vector<sb::gl::Texture> textures_;
    std::vector<Character> characters_;
    sb::Skinner skinner_;
    std::vector<sb::gl::MeshVertex> vertices_;
    std::vector<glm::mat4> palettes_;
    std::vector<sb::DualQuaternion> duals_;
};

} // namespace example
