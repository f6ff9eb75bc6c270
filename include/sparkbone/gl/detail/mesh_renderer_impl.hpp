#pragma once

#include <sparkbone/gl/mesh_renderer.hpp>

// The workings of mesh_renderer.hpp, which includes this at its end.
namespace sparkbone::gl {

template <detail::PlainData T>
void MeshRenderer::draw_instances(const MeshBuffers& mesh, GLint mode, std::span<const T> items,
                                  std::size_t per_instance, const Camera& camera, const MeshOptions& options) const {
    SPARKBONE_ASSERT(items.size() % per_instance == 0,
                     "MeshRenderer: the palettes are not of the size that the mesh was given");
    const std::size_t texels = per_instance * sizeof(T) / sizeof(glm::vec4);
    const std::size_t most = detail::DataTexture::most_texels() / texels;
    SPARKBONE_ASSERT(most > 0, "MeshRenderer: one palette is more than this GPU holds");
    const detail::StateGuard guard;
    begin_mesh(mesh, mode, texels, camera, options);
    for_each_batch(items, per_instance, most, [&](std::span<const T> batch) {
        instances_.assign(1, batch, GL_STREAM_DRAW);
        draw_from(mesh, batch.size() / per_instance, options,
                  [&](std::size_t i) { return detail::mostly_mirrors(batch.subspan(i * per_instance, per_instance)); });
    });
}

inline void MeshRenderer::begin_mesh(const MeshBuffers& mesh, GLint mode, std::size_t texels, const Camera& camera,
                                     const MeshOptions& options) const {
    begin(camera, options.texture);
    glUniform4fv(uniform("u_color"), 1, &options.color.x);
    glUniform1i(uniform("u_placed"), options.world != glm::mat4{1} ? 1 : 0);
    glUniformMatrix4fv(uniform("u_world"), 1, GL_FALSE, detail::floats_at(&options.world));
    glUniform1f(uniform("u_alpha_cutoff"), options.alpha_cutoff);
    glUniform1i(uniform("u_mode"), mode);
    glUniform1i(uniform("u_instance_texels"), static_cast<GLint>(texels));
    glUniform1i(uniform("u_influence_count"), static_cast<GLint>(mesh.influences_));
    glUniform1i(uniform("u_instances"), 1);
    glUniform1i(uniform("u_influences"), 2);
    glBindVertexArray(mesh.vertex_array_);
    mesh.influence_texture_.bind(2);
}

template <std::predicate<std::size_t> Mirrored>
void MeshRenderer::draw_from(const MeshBuffers& mesh, std::size_t count, const MeshOptions& options,
                             Mirrored mirrored) const {
    SPARKBONE_ASSERT(mesh.vertex_array_ != 0, "MeshRenderer: the mesh's buffers have been moved from");
    if (mesh.vertex_array_ == 0 || program() == 0) return;
    const GLenum front = detail::current(GL_FRONT_FACE);
    const GLint first_instance = uniform("u_first_instance");
    for (std::size_t first = 0, end = 0; first < count; first = end) {
        const bool run = mirrored(first);
        for (end = first + 1; end < count && mirrored(end) == run;) ++end;
        const bool turned = run != detail::mirrors(options.world);
        glFrontFace(turned == (front == GL_CCW) ? GL_CW : GL_CCW);
        glUniform1i(first_instance, static_cast<GLint>(first));
        glDrawElementsInstanced(GL_TRIANGLES, static_cast<GLsizei>(mesh.index_count_), GL_UNSIGNED_INT, nullptr,
                                static_cast<GLsizei>(end - first));
    }
    glFrontFace(front);
}

} // namespace sparkbone::gl
