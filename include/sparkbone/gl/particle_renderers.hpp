#pragma once

#include <sparkbone/gl/detail/renderer.hpp>
#include <sparkbone/particles/render_data.hpp>

namespace sparkbone::gl {

/// Draws instanced sprites.
class SpriteRenderer : public detail::Renderer {
public:
    /// Compiles and links the shaders. The error holds the driver's log.
    static Result<SpriteRenderer> create(const char* fragment_shader = glsl::unlit_fragment) {
        Result<detail::Handle> linked = detail::link(glsl::sprite_vertex, fragment_shader);
        return linked ? Result<SpriteRenderer>{SpriteRenderer{std::move(*linked)}} : linked.error();
    }

    /// Draws the sprites in the order given.
    void draw(std::span<const SpriteInstance> sprites, const Camera& camera, const DrawOptions& options = {},
              const SpriteStyle& style = {}) const {
        const detail::StateGuard guard;
        const detail::Blending blending{options.blend};
        begin_stream(camera, options);
        begin_sprites(camera, style);
        stream(sprites, 1, options.batch_size, [](std::span<const SpriteInstance> batch) {
            glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(batch.size()));
        });
    }

    /// Draws what a system of <sparkbone/gl/compute.hpp> wrote in its last `write_sprites`, in one indirect draw.
    template <detail::HoldsSprites System>
    void draw(const System& system, const Camera& camera, const DrawOptions& options = {},
              const SpriteStyle& style = {}) const {
        const detail::StateGuard guard;
        const detail::Blending blending{options.blend};
        begin_stream(camera, options);
        if (program() == 0 || !detail::Access::internals(system).bind_sprites()) return;
        begin_sprites(camera, style);
        detail::Access::internals(system).draw_sprites();
    }

private:
    using Renderer::Renderer;

    void begin_sprites(const Camera& camera, const SpriteStyle& style) const {
        detail::describe(0, {4, 4, 4, 1}, sizeof(SpriteInstance), 1);
        const Viewpoint view = Viewpoint::from_view(camera.view, camera.projection);
        const detail::SpriteAxes axes{style, view};
        glUniform3fv(uniform("u_eye"), 1, &view.position.x);
        glUniform3fv(uniform("u_right"), 1, &axes.right.x);
        glUniform3fv(uniform("u_up"), 1, &axes.up.x);
        glUniform2fv(uniform("u_grid"), 1, &axes.grid.x);
        glUniform1i(uniform("u_along_velocity"), style.facing == Facing::velocity ? 1 : 0);
        glUniform1i(uniform("u_orthographic"), view.orthographic ? 1 : 0);
        glUniform1f(uniform("u_stretch"), style.stretch);
    }
};

/// Draws lists of triangles, as from `Trails` and `Ribbon`.
class TriangleRenderer : public detail::Renderer {
public:
    /// Compiles and links the shaders. The error holds the driver's log.
    static Result<TriangleRenderer> create(const char* fragment_shader = glsl::unlit_fragment) {
        Result<detail::Handle> linked = detail::link(glsl::triangle_vertex, fragment_shader);
        return linked ? Result<TriangleRenderer>{TriangleRenderer{std::move(*linked)}} : linked.error();
    }

    /// Draws a triangle for every three vertices.
    void draw(std::span<const ColorVertex> vertices, const Camera& camera, const DrawOptions& options = {}) const {
        const detail::StateGuard guard;
        const detail::Blending blending{options.blend};
        begin_stream(camera, options);
        detail::describe(0, {3, 2, 4}, sizeof(ColorVertex));
        stream(vertices, 3, options.batch_size, [](std::span<const ColorVertex> batch) {
            glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(batch.size()));
        });
    }

private:
    using Renderer::Renderer;
};

} // namespace sparkbone::gl
