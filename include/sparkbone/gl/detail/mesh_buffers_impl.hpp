#pragma once

#include <sparkbone/gl/mesh_buffers.hpp>

// The workings of mesh_buffers.hpp, which includes this at its end.
namespace sparkbone::gl {

inline MeshBuffers::MeshBuffers(const Mesh& mesh, std::size_t palette_size)
    : vertex_count_(mesh.positions.size()), index_count_(mesh.indices.size()),
      influences_(maximum<std::size_t>(mesh.influences, 1)),
      palette_size_(palette_size == 0 && mesh.influences == 0 ? 1 : palette_size) {
    const bool fits = static_cast<bool>(check_limits(mesh, palette_size));
    SPARKBONE_ASSERT(fits, "MeshBuffers: the mesh is too large for this GPU; MeshBuffers::create says why");
    if (!fits) vertex_count_ = index_count_ = 0;
    std::vector<MeshVertex> vertices;
    std::vector<float> paint;
    std::vector<float> influences;
    for (std::size_t i = 0; i < vertex_count_; ++i) {
        vertices.push_back({mesh.positions[i], i < mesh.normals.size() ? mesh.normals[i] : glm::vec3{0}});
        const glm::vec2 uv = i < mesh.uvs.size() ? mesh.uvs[i] : glm::vec2{0};
        const glm::vec4 color = i < mesh.colors.size() ? mesh.colors[i] : glm::vec4{1};
        paint.insert(paint.end(), {uv.x, uv.y, color.x, color.y, color.z, color.w});
        if (mesh.influences == 0) influences.insert(influences.end(), {0.0f, 1.0f});
    }
    for (std::size_t i = 0; fits && i < minimum(mesh.joints.size(), mesh.weights.size()); ++i)
        influences.insert(influences.end(), {static_cast<float>(mesh.joints[i]), mesh.weights[i]});

    const detail::StateGuard guard;
    glBindVertexArray(vertex_array_);
    detail::upload<MeshVertex>(vertices_, vertices, GL_DYNAMIC_DRAW);
    detail::upload<float>(paint_, paint, GL_STATIC_DRAW);
    detail::upload<std::uint32_t>(indices_, mesh.indices, GL_STATIC_DRAW, GL_ELEMENT_ARRAY_BUFFER);
    describe(vertices_, paint_, indices_, 0);
    influence_texture_.assign<float>(2, influences, GL_STATIC_DRAW);
}

inline void MeshBuffers::describe(GLuint vertices, GLuint paint, GLuint indices, GLuint first) {
    glBindBuffer(GL_ARRAY_BUFFER, vertices);
    // GLM may pad a vec3 to four floats; the shader ignores the fourth.
    detail::describe(first, {sizeof(glm::vec3) / sizeof(float), 3}, sizeof(MeshVertex));
    glBindBuffer(GL_ARRAY_BUFFER, paint);
    detail::describe(first + 2, {2, 4}, 6 * sizeof(float));
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices);
}

inline Result<void> MeshBuffers::check_limits(const Mesh& mesh, std::size_t palette_size) {
    constexpr std::size_t most_texels_a_joint = 5; // As a dual quaternion.
    const std::size_t most = detail::DataTexture::most_texels();
    if (const std::size_t each = maximum<std::size_t>(mesh.influences, 1); mesh.positions.size() > most / each)
        return detail::error("mesh '", mesh.name, "': this GPU holds at most ", most / each, " vertices of ", each,
                             " influences in one mesh, not ", mesh.positions.size());
    if (palette_size > most / most_texels_a_joint)
        return detail::error("mesh '", mesh.name, "': this GPU holds at most ", most / most_texels_a_joint,
                             " joints in one skin, not ", palette_size);
    return {};
}

} // namespace sparkbone::gl
