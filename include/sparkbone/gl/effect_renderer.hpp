#pragma once

#include <sparkbone/effects/draw_list.hpp>
#include <sparkbone/gl/detail/renderer.hpp>
#include <sparkbone/gl/effect_glsl.hpp>
#include <sparkbone/gl/mesh_buffers.hpp>

#include <map>

namespace sparkbone::gl {

/// The scene that effects are drawn into. Meshes are lit, unless they are additive; nothing else is.
struct EffectOptions {
    /// For soft edges: a copy of the depth buffer, of the framebuffer's size and without a compare mode. 0 is none.
    GLuint scene_depth = 0;
    glm::vec3 ambient{0.4f};   ///< The light on every side of a mesh.
    glm::vec3 to_sun{0, 1, 0}; ///< Of any length.
    glm::vec3 sun_color{0.6f}; ///< Added on a side that faces the sun.
};

/// Draws what an `EffectDrawList` holds, with your depth test and without culling. Colours are not clamped. A texture
/// or mesh that it does not know is drawn in solid magenta, a mesh as an octahedron.
class EffectRenderer : public detail::Renderer {
public:
    static constexpr std::size_t materials_per_batch = 8; ///< The textures that one draw of sprites chooses among.
    static constexpr std::size_t max_lights = 8;          ///< Only this many of the brightest shine on meshes.
    static constexpr GLuint first_free_unit = 9;          ///< Your own shader may use texture units from this one up.

    /// What a list must be made with.
    [[nodiscard]] static EffectDrawListOptions list_options() { return {materials_per_batch, true}; }

    /// Compiles and links the shaders, with `glsl::effect_prelude` before the fragment shader. The error holds the
    /// driver's log.
    static Result<EffectRenderer> create(const char* fragment_shader = glsl::effect_fragment);

    /// Names a 2D texture with straight alpha and its top row first, which you keep alive. 0 forgets the name.
    void set_texture(std::string_view name, GLuint texture);
    /// Names a mesh, whose buffers you keep alive. They may be moved.
    void set_mesh(std::string_view name, const MeshBuffers& mesh);

    /// Makes one draw call for each batch, and returns how many it made.
    std::size_t draw(const EffectDrawList& list, const Camera& camera, const EffectOptions& options = {}) const {
        return draw(list.batches(), list.lights(), camera, options);
    }
    /// The same for some of the batches, such as the opaque ones before you copy the depth buffer.
    std::size_t draw(std::span<const EffectBatch> batches, std::span<const EffectLight> lights, const Camera& camera,
                     const EffectOptions& options = {}) const;

    /// The names that an effect uses and that were never set, each once, as in `texture 'smok'` or `mesh 'rok'`.
    [[nodiscard]] std::vector<std::string> unknown_names(const EffectAssetDesc& effect) const;
    /// The same for what some batches use.
    [[nodiscard]] std::vector<std::string> unknown_names(std::span<const EffectBatch> batches) const;

private:
    struct MeshParts {
        GLuint vertices;
        GLuint paint;
        GLuint indices;
        std::size_t index_count;
    };

    using Renderer::Renderer;

    static MeshParts parts_of(const MeshBuffers& mesh) {
        return {mesh.vertices_, mesh.paint_, mesh.indices_, mesh.index_count_};
    }
    static Mesh octahedron();

    void set_scene(std::span<const EffectLight> lights, const Camera& camera, const EffectOptions& options) const;
    void set_materials(const EffectBatch& batch) const;
    void draw_batch(const EffectBatch& batch, std::size_t count) const;
    void note_unknown(std::string_view texture, std::optional<std::string_view> mesh,
                      std::vector<std::string>& names) const;

    std::map<std::string, GLuint, std::less<>> textures_;
    std::map<std::string, MeshParts, std::less<>> meshes_;
    MeshBuffers stand_in_{octahedron()};
    detail::Handle custom_ = detail::new_buffer();
};

} // namespace sparkbone::gl

#include <sparkbone/gl/detail/effect_renderer_impl.hpp>
