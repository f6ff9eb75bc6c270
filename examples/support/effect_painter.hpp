#pragma once

#include "../recipes.hpp"
#include "stage.hpp"
#include "textures.hpp"

namespace example {

/// A blade along +Z, with its grip at the origin.
inline sb::Mesh make_sword() {
    sb::Mesh mesh;
    add_box(mesh, {-0.008f, -0.025f, 0.08f}, {0.008f, 0.025f, 0.95f}, {0.8f, 0.85f, 0.9f});
    add_box(mesh, {-0.018f, -0.1f, 0.06f}, {0.018f, 0.1f, 0.09f}, {0.8f, 0.5f, 0.1f});
    add_box(mesh, {-0.016f, -0.016f, -0.1f}, {0.016f, 0.016f, 0.06f}, {0.1f, 0.04f, 0.02f});
    return mesh;
}

/// Draws effects with premultiplied alpha, sorted, and fading where they meet solid things.
class EffectPainter {
public:
    /// Call after everything solid has been drawn.
    void begin(const App& app, const sb::gl::Camera& camera) {
        camera_ = camera;
        glActiveTexture(GL_TEXTURE0 + depth_unit);
        glBindTexture(GL_TEXTURE_2D, app.capture_depth());
        glActiveTexture(GL_TEXTURE0);
    }

    template <sb::AnyParticleSystem System>
    void sprites(const System& system, const sb::SpriteStyle& style, const Look& look) {
        sb::InstanceOptions options{.color = {.premultiply = true, .glow = look.glow}};
        if (look.glow < 1) options.order = sorter_.sort(system, sb::Viewpoint::from_view(camera_.view).forward);
        instances_.resize(system.size());
        sb::write_sprites(system, instances_, options);

        const GLuint program = sprites_.program();
        glUseProgram(program);
        glUniform1i(glGetUniformLocation(program, "u_depth"), depth_unit);
        glUniform1f(glGetUniformLocation(program, "u_softness"), look.softness);
        glUniform2f(glGetUniformLocation(program, "u_depth_terms"), camera_.projection[2][2], camera_.projection[3][2]);
        sprites_.draw(instances_, camera_,
                      {pictures_[static_cast<std::size_t>(look.picture)].id(), sb::gl::Blend::premultiplied}, style);
    }
    void sprites(const sb::Effect& effect, const Look& look) { sprites(effect, effect.sprite(), look); }

    void trails(const sb::Trails& trails) {
        vertices_.resize(trails.max_vertices());
        vertices_.resize(trails.write(sb::Viewpoint::from_view(camera_.view, camera_.projection), vertices_));
        triangles_.draw(vertices_, camera_, {streak_.id(), sb::gl::Blend::additive});
    }

    void ribbon(const sb::Ribbon& ribbon) {
        vertices_.resize(ribbon.max_vertices());
        vertices_.resize(ribbon.write(vertices_, {.premultiply = true, .glow = 0.5f}));
        for (sb::ColorVertex& vertex : vertices_) vertex.color *= vertex.uv.y; // Brightest at the tip.
        triangles_.draw(vertices_, camera_, {0, sb::gl::Blend::premultiplied});
    }

    void sword(const sb::Transform& place) const {
        const sb::MeshInstance instance[] = {sb::MeshInstance::from(place.matrix())};
        meshes_.draw(sword_, instance, camera_);
    }

private:
    static constexpr GLint depth_unit = 5;
    static constexpr const char* soft_fragment = R"(#version 330 core
uniform sampler2D u_texture, u_depth;
uniform vec2 u_depth_terms;
uniform float u_softness;
in vec2 v_uv;
in vec4 v_color;
out vec4 color;
float distance_at(float depth) { return u_depth_terms.y / (2.0 * depth - 1.0 + u_depth_terms.x); }
void main() {
    float gap = distance_at(texelFetch(u_depth, ivec2(gl_FragCoord.xy), 0).r) - distance_at(gl_FragCoord.z);
    vec4 texel = texture(u_texture, v_uv);
    color = v_color * vec4(texel.rgb, 1.0) * texel.a * (u_softness > 0.0 ? smoothstep(0.0, u_softness, gap) : 1.0);
})";

    sb::gl::Camera camera_;
    sb::gl::SpriteRenderer sprites_ = or_quit(sb::gl::SpriteRenderer::create(soft_fragment));
    sb::gl::TriangleRenderer triangles_ = or_quit(sb::gl::TriangleRenderer::create());
    sb::gl::MeshRenderer meshes_ = or_quit(sb::gl::MeshRenderer::create());
    sb::gl::MeshBuffers sword_{make_sword()};
    sb::gl::Texture pictures_[3] = {dot_texture(), puff_texture(), ring_texture()};
    sb::gl::Texture streak_ = streak_texture();
    sb::DepthSorter sorter_;
    std::vector<sb::SpriteInstance> instances_;
    std::vector<sb::ColorVertex> vertices_;
};

} // namespace example
