#pragma once

#include "app.hpp"

#include <map>

namespace example {

/// A model's materials on the GPU: base colour, emission, alpha, sidedness and samplers.
class MaterialView {
public:
    /// The model must outlive the view.
    explicit MaterialView(const sb::Model& model);

    /// Whether a mesh must be drawn after the solid ones.
    [[nodiscard]] bool blends(const sb::Mesh& mesh) const { return of(mesh).alpha_mode == sb::AlphaMode::blend; }

    /// Sets the GL state and the stage's uniforms for a mesh, and returns the options to draw it with.
    sb::gl::MeshOptions begin(const sb::Mesh& mesh, const sb::gl::MeshRenderer& renderer) const;
    /// Goes back to plain, solid and two-sided.
    void end(const sb::gl::MeshRenderer& renderer) const { begin({}, renderer); }

private:
    struct Textures {
        GLuint base_color = 0;
        GLuint emissive = 0;
    };

    [[nodiscard]] const sb::Material& of(const sb::Mesh& mesh) const;
    GLuint texture_for(std::size_t image, const sb::Sampler& sampler);

    const sb::Model& model_;
    sb::gl::Texture white_;
    std::multimap<std::size_t, std::pair<sb::Sampler, sb::gl::Texture>> by_image_;
    std::vector<Textures> by_material_;
};

} // namespace example
