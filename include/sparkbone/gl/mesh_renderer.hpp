#pragma once

#include <sparkbone/animation/skinning.hpp>
#include <sparkbone/gl/crowd_buffer.hpp>
#include <sparkbone/gl/detail/mirroring.hpp>
#include <sparkbone/gl/detail/renderer.hpp>
#include <sparkbone/gl/mesh_buffers.hpp>

namespace sparkbone::gl {

/// Draws any number of instances of a mesh, with any number of joints and influences.
class MeshRenderer : public detail::Renderer {
public:
    /// Compiles and links the shaders. The error holds the driver's log.
    static Result<MeshRenderer> create(const char* fragment_shader = glsl::unlit_fragment) {
        Result<detail::Handle> linked = detail::link(glsl::mesh_vertex, fragment_shader);
        return linked ? Result<MeshRenderer>{MeshRenderer{std::move(*linked)}} : linked.error();
    }

    /// Skinned on the GPU: one instance for each palette, as from `skin_matrices`, laid end to end.
    void draw(const MeshBuffers& mesh, std::span<const glm::mat4> palettes, const Camera& camera,
              const MeshOptions& options = {}) const {
        draw_instances(mesh, 0, palettes, mesh.per_instance(palettes.size()), camera, options);
    }
    /// The same with palettes of dual quaternions.
    void draw(const MeshBuffers& mesh, std::span<const DualQuaternion> palettes, const Camera& camera,
              const MeshOptions& options = {}) const {
        draw_instances(mesh, 1, palettes, mesh.per_instance(palettes.size()), camera, options);
    }
    /// Not skinned: props, mesh particles, and vertices that were skinned on the CPU.
    void draw(const MeshBuffers& mesh, std::span<const MeshInstance> instances, const Camera& camera,
              const MeshOptions& options = {}) const {
        draw_instances(mesh, 2, instances, 1, camera, options);
    }
    /// A crowd's instances. Where its palettes hold several skins end to end, the mesh's starts at `first_matrix`.
    void draw(const MeshBuffers& mesh, const CrowdBuffer& crowd, std::size_t first_matrix, const Camera& camera,
              const MeshOptions& options = {}) const {
        SPARKBONE_ASSERT(first_matrix + mesh.palette_size_ <= crowd.palette_size_,
                         "MeshRenderer: the crowd's palettes are too short for the mesh");
        const detail::StateGuard guard;
        begin_mesh(mesh, 3, CrowdBuffer::header_texels, camera, options);
        glUniform2i(uniform("u_crowd"),
                    static_cast<GLint>(crowd.count_ * CrowdBuffer::header_texels + 4 * first_matrix),
                    static_cast<GLint>(4 * crowd.palette_size_));
        crowd.buffer_.bind(1);
        draw_from(mesh, crowd.headers_.size(), options,
                  [&](std::size_t i) { return detail::mirrors(crowd.headers_[i].place); });
    }

private:
    using Renderer::Renderer;

    template <detail::PlainData T>
    void draw_instances(const MeshBuffers& mesh, GLint mode, std::span<const T> items, std::size_t per_instance,
                        const Camera& camera, const MeshOptions& options) const;

    void begin_mesh(const MeshBuffers& mesh, GLint mode, std::size_t texels, const Camera& camera,
                    const MeshOptions& options) const;

    /// Draws each run of mirrored or unmirrored instances with its own winding.
    template <std::predicate<std::size_t> Mirrored>
    void draw_from(const MeshBuffers& mesh, std::size_t count, const MeshOptions& options, Mirrored mirrored) const;

    detail::DataTexture instances_;
};

} // namespace sparkbone::gl

#include <sparkbone/gl/detail/mesh_renderer_impl.hpp>
