#pragma once

#include "app.hpp"

#include <functional>

namespace example {

/// A spotlight aimed at the stage's focus.
struct Light {
    glm::vec3 offset{0};
    glm::vec3 color{0};
};

/// Ground, up to two lights, and the shadows that they cast on the ground. Y is up.
class Stage {
public:
    using Draw = std::function<void(const sb::gl::MeshRenderer&, const sb::gl::Camera&)>;

    glm::vec3 focus{0};
    float shadow_radius = 1; ///< Shadows are cast within this distance of the focus.
    glm::vec3 ambient{0.5f};
    glm::vec3 sky{0};
    glm::vec3 ground_tint{1};
    float fog_distance = 1e30f;

    Stage(const sb::Mesh& ground, std::vector<Light> lights, int shadow_size);
    Stage(const Stage&) = delete;
    Stage& operator=(const Stage&) = delete;
    ~Stage();

    /// Clears the frame and draws the ground and the actors. `actors` is called for each shadow too.
    void draw(const App& app, const sb::gl::Camera& camera, const Draw& actors);

private:
    void set_lighting(const sb::gl::Camera& camera, const glm::mat4* shadow_matrices, bool receives_shadows) const;

    std::vector<Light> lights_;
    int shadow_size_;
    sb::gl::MeshBuffers ground_;
    sb::gl::Texture rock_;
    sb::gl::MeshRenderer lit_;
    sb::gl::MeshRenderer depth_only_;
    GLuint framebuffer_ = 0;
    GLuint shadows_[2] = {};
};

/// A square of `width`, in `cells` by `cells` quads, with its texture repeated `tiles` times along each side.
sb::Mesh make_ground(float width, float tiles, std::uint32_t cells = 1,
                     const std::function<float(glm::vec2)>& height = {});

/// A box between two corners.
void add_box(sb::Mesh& mesh, const glm::vec3& low, const glm::vec3& high, const glm::vec3& color);

} // namespace example
