#pragma once

#include <sparkbone/animation/mesh.hpp>
#include <sparkbone/gl/detail/data_texture.hpp>

namespace sparkbone::gl {

/// What `MeshBuffers::set_vertices` takes.
struct MeshVertex {
    glm::vec3 position{0}; ///< In the mesh's space.
    glm::vec3 normal{0};   ///< Of length 1.
};

/// A mesh on the GPU.
class MeshBuffers {
public:
    /// `palette_size` is the number of joints in the mesh's skin. Without it, a skinned mesh is drawn one at a time.
    explicit MeshBuffers(const Mesh& mesh, std::size_t palette_size = 0);

    /// The same, but a mesh or a skin that is too large for this GPU gives an error, not an
    /// assertion.
    static Result<MeshBuffers> create(const Mesh& mesh, std::size_t palette_size = 0) {
        SPARKBONE_DETAIL_TRY(check_limits(mesh, palette_size));
        return MeshBuffers{mesh, palette_size};
    }

    /// Replaces every vertex, after morphing or skinning on the CPU.
    void set_vertices(std::span<const MeshVertex> vertices) {
        SPARKBONE_ASSERT(vertices.size() == vertex_count_, "MeshBuffers: the number of vertices cannot change");
        const detail::StateGuard guard;
        if (vertices.size() == vertex_count_) detail::upload(vertices_, vertices, GL_DYNAMIC_DRAW);
    }

private:
    friend class EffectRenderer;
    friend class MeshRenderer;

    static Result<void> check_limits(const Mesh& mesh, std::size_t palette_size);
    /// Gives the bound vertex array the position, normal, uv and colour, from location `first` on.
    static void describe(GLuint vertices, GLuint paint, GLuint indices, GLuint first);

    [[nodiscard]] std::size_t per_instance(std::size_t given) const {
        return palette_size_ > 0 ? palette_size_ : maximum<std::size_t>(given, 1);
    }

    std::size_t vertex_count_;
    std::size_t index_count_;
    std::size_t influences_;
    std::size_t palette_size_;
    detail::Handle vertex_array_ = detail::new_vertex_array();
    detail::Handle vertices_ = detail::new_buffer();
    detail::Handle paint_ = detail::new_buffer();
    detail::Handle indices_ = detail::new_buffer();
    detail::DataTexture influence_texture_{2};
};

} // namespace sparkbone::gl

#include <sparkbone/gl/detail/mesh_buffers_impl.hpp>
