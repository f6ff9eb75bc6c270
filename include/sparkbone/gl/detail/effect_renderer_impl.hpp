#pragma once

#include <sparkbone/gl/effect_renderer.hpp>

#include <algorithm>

// The workings of effect_renderer.hpp, which includes this at its end.
namespace sparkbone::gl::detail {

/// Restores the 2D textures and the samplers of the units that effects use. It must live inside a `StateGuard`, which
/// restores the active unit.
class EffectUnitsGuard {
public:
    EffectUnitsGuard() {
        for (GLuint unit = units; unit-- > 0;) {
            glActiveTexture(GL_TEXTURE0 + unit);
            textures_[unit] = current(GL_TEXTURE_BINDING_2D);
            samplers_[unit] = current(GL_SAMPLER_BINDING);
            glBindSampler(unit, 0);
        }
    }
    EffectUnitsGuard(const EffectUnitsGuard&) = delete;
    EffectUnitsGuard& operator=(const EffectUnitsGuard&) = delete;
    ~EffectUnitsGuard() {
        for (GLuint unit = 0; unit < units; ++unit) {
            glActiveTexture(GL_TEXTURE0 + unit);
            glBindTexture(GL_TEXTURE_2D, textures_[unit]);
            glBindSampler(unit, samplers_[unit]);
        }
    }

private:
    static constexpr GLuint units = EffectRenderer::first_free_unit;

    GLuint textures_[units] = {};
    GLuint samplers_[units] = {};
};

inline std::size_t items_in(const EffectBatch& batch) {
    if (batch.kind == BatchKind::gpu_sprites) return 1; // Only the GPU knows.
    if (batch.kind == BatchKind::sprites) return batch.sprites.size();
    return batch.kind == BatchKind::triangles ? batch.vertices.size() : batch.meshes.size();
}

} // namespace sparkbone::gl::detail

namespace sparkbone::gl {

inline Result<EffectRenderer> EffectRenderer::create(const char* fragment_shader) {
    const std::string whole = std::string{glsl::effect_prelude} + fragment_shader;
    Result<detail::Handle> linked = detail::link(glsl::effect_vertex, whole.c_str());
    return linked ? Result<EffectRenderer>{EffectRenderer{std::move(*linked)}} : linked.error();
}

inline void EffectRenderer::set_texture(std::string_view name, GLuint texture) {
    if (texture != 0) textures_.insert_or_assign(std::string{name}, texture);
    else textures_.erase(std::string{name});
}

inline void EffectRenderer::set_mesh(std::string_view name, const MeshBuffers& mesh) {
    SPARKBONE_ASSERT(mesh.vertices_ != 0, "EffectRenderer: the mesh's buffers have been moved from");
    if (mesh.vertices_ != 0) meshes_.insert_or_assign(std::string{name}, parts_of(mesh));
}

inline Mesh EffectRenderer::octahedron() {
    Mesh mesh;
    mesh.positions = {{0.5f, 0, 0}, {-0.5f, 0, 0}, {0, 0.5f, 0}, {0, -0.5f, 0}, {0, 0, 0.5f}, {0, 0, -0.5f}};
    mesh.indices = {0, 2, 4, 2, 1, 4, 1, 3, 4, 3, 0, 4, 2, 0, 5, 1, 2, 5, 3, 1, 5, 0, 3, 5};
    return mesh;
}

inline std::size_t EffectRenderer::draw(std::span<const EffectBatch> batches, std::span<const EffectLight> lights,
                                        const Camera& camera, const EffectOptions& options) const {
    const detail::StateGuard guard;
    const detail::EffectUnitsGuard units;
    const detail::Blending blending{Blend::premultiplied};
    begin_stream(camera, {});
    if (program() == 0) return 0;
    set_scene(lights, camera, options);
    std::size_t draws = 0;
    for (const EffectBatch& batch : batches) {
        const std::size_t count = detail::items_in(batch);
        if (count == 0) continue;
        const bool fits = !batch.materials.empty() && batch.materials.size() <= materials_per_batch;
        SPARKBONE_ASSERT(fits, "EffectRenderer: a batch needs one to eight materials; make the list with list_options");
        if (!fits) continue;
        set_materials(batch);
        draw_batch(batch, count);
        ++draws;
    }
    return draws;
}

inline void EffectRenderer::set_scene(std::span<const EffectLight> lights, const Camera& camera,
                                      const EffectOptions& options) const {
    constexpr GLint units[materials_per_batch] = {0, 1, 2, 3, 4, 5, 6, 7};
    glUniform1iv(uniform("u_textures"), materials_per_batch, units);
    glUniform1i(uniform("u_scene_depth"), materials_per_batch);
    // Units that a batch leaves alone must not hold a texture that is being drawn to.
    for (GLuint unit = 0; unit < first_free_unit; ++unit) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D, unit == materials_per_batch ? options.scene_depth : white());
    }
    const glm::mat4& projection = camera.projection;
    glUniform1i(uniform("u_has_depth"), options.scene_depth != 0 ? 1 : 0);
    glUniform4f(uniform("u_depth_terms"), projection[2][2], projection[2][3], projection[3][2], projection[3][3]);

    const glm::vec3 to_sun = normalize_or(options.to_sun, glm::vec3{0});
    glUniform3fv(uniform("u_ambient"), 1, &options.ambient.x);
    glUniform3fv(uniform("u_to_sun"), 1, &to_sun.x);
    glUniform3fv(uniform("u_sun_color"), 1, &options.sun_color.x);
    const auto count = static_cast<GLsizei>(minimum(lights.size(), max_lights));
    glUniform1i(uniform("u_light_count"), count);
    if (count > 0) glUniform4fv(uniform("u_lights"), 2 * count, detail::floats_at(lights.data()));
}

inline void EffectRenderer::set_materials(const EffectBatch& batch) const {
    const bool is_mesh = batch.kind == BatchKind::meshes;
    const bool unknown_mesh = is_mesh && !meshes_.contains(batch.mesh);
    PackedVec<4> table[materials_per_batch] = {};
    for (GLuint i = 0; i < batch.materials.size(); ++i) {
        const fx::Material& material = *batch.materials[i];
        const auto texture = textures_.find(material.texture);
        const bool unknown = unknown_mesh || (texture == textures_.end() && !material.texture.empty());
        table[i] = PackedVec<4>(material.columns, material.rows, material.blend_frames, unknown);
        glActiveTexture(GL_TEXTURE0 + i);
        glBindTexture(GL_TEXTURE_2D, texture != textures_.end() ? texture->second : white());
    }
    glUniform4fv(uniform("u_materials"), materials_per_batch, detail::floats_at(&table[0]));
    const fx::Blend blend = batch.material().blend;
    glUniform1i(uniform("u_opaque"), blend == fx::Blend::opaque ? 1 : 0);
    glUniform1i(uniform("u_lit"), is_mesh && blend != fx::Blend::additive ? 1 : 0);
    glDepthMask(blend == fx::Blend::opaque ? GL_TRUE : GL_FALSE);
}

inline void EffectRenderer::draw_batch(const EffectBatch& batch, std::size_t count) const {
    constexpr GLuint custom_location = 4;
    constexpr GLuint locations = 9;
    for (GLuint location = 0; location < locations; ++location) glDisableVertexAttribArray(location);
#ifdef GL_VERSION_4_3
    if (batch.kind == BatchKind::gpu_sprites) {
        glUniform1i(uniform("u_kind"), static_cast<GLint>(BatchKind::sprites));
        glUniform1i(uniform("u_has_custom"), 1);
        glBindBuffer(GL_ARRAY_BUFFER, batch.gpu.sprites);
        detail::describe(0, {4, 4, 4, 4, 4}, GpuSprites::stride, 1);
        return detail::draw_strips_indirect(batch.gpu.arguments);
    }
#endif
    glUniform1i(uniform("u_kind"), static_cast<GLint>(batch.kind));
    const bool has_custom = batch.custom.size() >= count;
    glUniform1i(uniform("u_has_custom"), has_custom ? 1 : 0);
    if (has_custom) {
        detail::upload(custom_, batch.custom, GL_STREAM_DRAW);
        detail::describe(custom_location, {4}, sizeof(PackedVec<4>), batch.kind == BatchKind::triangles ? 0 : 1);
    }
    if (batch.kind == BatchKind::sprites) {
        detail::upload(stream_buffer(), batch.sprites, GL_STREAM_DRAW);
        detail::describe(0, {4, 4, 4, 4}, sizeof(EffectSprite), 1);
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(count));
    } else if (batch.kind == BatchKind::triangles) {
        detail::upload(stream_buffer(), batch.vertices, GL_STREAM_DRAW);
        detail::describe(0, {3, 2, 4}, sizeof(ColorVertex));
        glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(count));
    } else {
        // Instances go in attributes, since a texture buffer's limit could split the batch.
        detail::upload(stream_buffer(), batch.meshes, GL_STREAM_DRAW);
        detail::describe(0, {4, 4, 4, 4}, sizeof(MeshInstance), 1);
        const auto found = meshes_.find(batch.mesh);
        const MeshParts mesh = found != meshes_.end() ? found->second : parts_of(stand_in_);
        MeshBuffers::describe(mesh.vertices, mesh.paint, mesh.indices, custom_location + 1);
        glDrawElementsInstanced(GL_TRIANGLES, static_cast<GLsizei>(mesh.index_count), GL_UNSIGNED_INT, nullptr,
                                static_cast<GLsizei>(count));
    }
}

inline void EffectRenderer::note_unknown(std::string_view texture, std::optional<std::string_view> mesh,
                                         std::vector<std::string>& names) const {
    const auto note = [&](const char* kind, std::string_view name) {
        std::string text = detail::concat(kind, " '", name, "'");
        if (std::find(names.begin(), names.end(), text) == names.end()) names.push_back(std::move(text));
    };
    if (!texture.empty() && !textures_.contains(texture)) note("texture", texture);
    if (mesh && !meshes_.contains(*mesh)) note("mesh", *mesh);
}

inline std::vector<std::string> EffectRenderer::unknown_names(const EffectAssetDesc& effect) const {
    std::vector<std::string> names;
    for (const EffectLayer& layer : effect.layers) {
        if (std::holds_alternative<fx::Lights>(layer.renderer) || std::holds_alternative<fx::Hidden>(layer.renderer))
            continue;
        const auto* meshes = std::get_if<fx::Meshes>(&layer.renderer);
        note_unknown(layer.material.texture, meshes ? std::optional<std::string_view>{meshes->mesh} : std::nullopt,
                     names);
    }
    return names;
}

inline std::vector<std::string> EffectRenderer::unknown_names(std::span<const EffectBatch> batches) const {
    std::vector<std::string> names;
    for (const EffectBatch& batch : batches)
        for (const fx::Material* material : batch.materials)
            note_unknown(material->texture, batch.kind == BatchKind::meshes ? std::optional{batch.mesh} : std::nullopt,
                         names);
    return names;
}

} // namespace sparkbone::gl
