#pragma once

// Draws particles and characters with OpenGL 3.3 core. Objects own their GL resources, need their context to be
// current, and leave the GL state as they found it. Include your GL loader first.

#include <sparkbone/animation/model.hpp>
#include <sparkbone/animation/skinning.hpp>
#include <sparkbone/gl/glsl.hpp>
#include <sparkbone/gl/objects.hpp>
#include <sparkbone/particles/render_data.hpp>

namespace sparkbone::gl {

struct TextureDesc {
    std::size_t width = 1;
    std::size_t height = 1;
    std::span<const std::uint8_t>
        pixels{}; ///< RGBA, or one byte each for white with that alpha. Anything else gives plain white.
    bool repeat = false;
    bool mipmaps = false;
};

/// A linearly filtered texture. Draws take its `id()`, or any 2D texture of your own.
class Texture {
public:
    explicit Texture(const TextureDesc& desc = {}) : texture_(detail::new_texture()) {
        const detail::StateGuard guard;
        const std::size_t count = desc.width * desc.height;
        const bool usable = count > 0 && (desc.pixels.size() == count || desc.pixels.size() == 4 * count);
        std::vector<std::uint8_t> rgba(usable ? 4 * count : 4, 255);
        for (std::size_t i = 0; usable && i < desc.pixels.size(); ++i)
            rgba[desc.pixels.size() == count ? 4 * i + 3 : i] = desc.pixels[i];

        constexpr GLenum unpacking[] = {GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS,
                                        GL_UNPACK_SKIP_PIXELS};
        const GLuint pixel_buffer = detail::current(GL_PIXEL_UNPACK_BUFFER_BINDING);
        GLint saved[4] = {};
        for (std::size_t i = 0; i < 4; ++i) {
            glGetIntegerv(unpacking[i], &saved[i]);
            glPixelStorei(unpacking[i], i == 0 ? 1 : 0);
        }
        glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
        glBindTexture(GL_TEXTURE_2D, texture_);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, usable ? static_cast<GLsizei>(desc.width) : 1,
                     usable ? static_cast<GLsizei>(desc.height) : 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, rgba.data());
        glBindBuffer(GL_PIXEL_UNPACK_BUFFER, pixel_buffer);
        for (std::size_t i = 0; i < 4; ++i) glPixelStorei(unpacking[i], saved[i]);

        if (desc.mipmaps) glGenerateMipmap(GL_TEXTURE_2D);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, desc.mipmaps ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, desc.repeat ? GL_REPEAT : GL_CLAMP_TO_EDGE);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, desc.repeat ? GL_REPEAT : GL_CLAMP_TO_EDGE);
    }
    explicit Texture(const Image& image) : Texture(TextureDesc{image.width, image.height, image.pixels, true, true}) {}

    [[nodiscard]] GLuint id() const { return texture_; }

private:
    detail::Handle texture_;
};

enum class Blend : std::uint8_t { alpha, additive, premultiplied };

struct Camera {
    glm::mat4 view{1};
    glm::mat4 projection{1};
};

/// Sprites and triangles are drawn with your depth test, without depth writes and without culling.
struct DrawOptions {
    GLuint texture = 0; ///< 0 is plain white.
    Blend blend = Blend::alpha;
    std::size_t batch_size = 65536; ///< The most sprites or triangles in one draw call.
};

/// Meshes are drawn with your depth, blend and cull state.
struct MeshOptions {
    GLuint texture = 0;
    glm::vec4 color{1};
};

namespace detail {

/// What the three renderers share.
class Renderer {
public:
    /// For setting the uniforms of your own fragment shader.
    [[nodiscard]] GLuint program() const { return program_; }

protected:
    explicit Renderer(Handle linked) : program_(std::move(linked)) {}

    [[nodiscard]] GLint uniform(const char* name) const { return glGetUniformLocation(program_, name); }

    void begin(const Camera& camera, GLuint texture) const {
        const glm::mat4 view_projection = camera.projection * camera.view;
        glUseProgram(program_);
        glUniformMatrix4fv(uniform("u_view_projection"), 1, GL_FALSE, floats_at(&view_projection));
        glBindTexture(GL_TEXTURE_2D, texture != 0 ? texture : white_.id());
        glBindSampler(0, 0);
    }

    void begin_blended(const Camera& camera, const DrawOptions& options) const {
        begin(camera, options.texture);
        glUniform1i(uniform("u_premultiplied"), options.blend == Blend::premultiplied ? 1 : 0);
        glEnable(GL_BLEND);
        glDisable(GL_CULL_FACE);
        glDepthMask(GL_FALSE);
        glBlendEquation(GL_FUNC_ADD);
        if (options.blend == Blend::additive) glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE, GL_ZERO, GL_ONE);
        else
            glBlendFuncSeparate(options.blend == Blend::alpha ? GL_SRC_ALPHA : GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE,
                                GL_ONE_MINUS_SRC_ALPHA);
        glBindVertexArray(vertex_array_);
        glBindBuffer(GL_ARRAY_BUFFER, stream_);
    }

    /// Uploads `items` in batches of whole groups, and calls `draw(groups)` for each.
    template <PlainData T, std::invocable<GLsizei> Draw>
    void stream(std::span<const T> items, std::size_t group, std::size_t most_groups, Draw draw) const {
        for (std::size_t left = items.size() / group; left > 0;) {
            const std::size_t groups = minimum(left, maximum<std::size_t>(most_groups, 1));
            upload(stream_, items.subspan((items.size() / group - left) * group, groups * group), GL_STREAM_DRAW);
            draw(static_cast<GLsizei>(groups));
            left -= groups;
        }
    }

    [[nodiscard]] GLuint stream_buffer() const { return stream_; }

private:
    Handle program_;
    Handle vertex_array_ = new_vertex_array();
    Handle stream_ = new_buffer();
    Texture white_;
};

} // namespace detail

/// Draws instanced sprites.
class SpriteRenderer : public detail::Renderer {
public:
    static Result<SpriteRenderer> create(const char* fragment_shader = glsl::unlit_fragment) {
        Result<detail::Handle> linked = detail::link(glsl::sprite_vertex, fragment_shader);
        return linked ? Result<SpriteRenderer>{SpriteRenderer{std::move(*linked)}} : linked.error();
    }

    void draw(std::span<const SpriteInstance> sprites, const Camera& camera, const DrawOptions& options = {},
              const SpriteStyle& style = {}) const {
        const detail::StateGuard guard;
        begin_blended(camera, options);
        detail::describe(0, {4, 4, 4, 1}, sizeof(SpriteInstance), 1);
        const Viewpoint view = Viewpoint::from_view(camera.view);
        const detail::SpriteAxes axes{style, view};
        glUniform3fv(uniform("u_eye"), 1, &view.position.x);
        glUniform3fv(uniform("u_right"), 1, &axes.right.x);
        glUniform3fv(uniform("u_up"), 1, &axes.up.x);
        glUniform2fv(uniform("u_grid"), 1, &axes.grid.x);
        glUniform1i(uniform("u_along_velocity"), style.facing == Facing::velocity ? 1 : 0);
        glUniform1f(uniform("u_stretch"), style.stretch);
        stream(sprites, 1, options.batch_size,
               [](GLsizei count) { glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count); });
    }

private:
    using Renderer::Renderer;
};

/// Draws lists of triangles, as from `Trails` and `Ribbon`.
class TriangleRenderer : public detail::Renderer {
public:
    static Result<TriangleRenderer> create(const char* fragment_shader = glsl::unlit_fragment) {
        Result<detail::Handle> linked = detail::link(glsl::triangle_vertex, fragment_shader);
        return linked ? Result<TriangleRenderer>{TriangleRenderer{std::move(*linked)}} : linked.error();
    }

    void draw(std::span<const ColorVertex> vertices, const Camera& camera, const DrawOptions& options = {}) const {
        const detail::StateGuard guard;
        begin_blended(camera, options);
        detail::describe(0, {3, 2, 4}, sizeof(ColorVertex));
        stream(vertices, 3, options.batch_size, [](GLsizei count) { glDrawArrays(GL_TRIANGLES, 0, 3 * count); });
    }

private:
    using Renderer::Renderer;
};

/// What `MeshBuffers::set_vertices` takes.
struct MeshVertex {
    glm::vec3 position{0};
    glm::vec3 normal{0};
};

/// A mesh on the GPU.
class MeshBuffers {
public:
    /// `palette_size` is the number of joints in the mesh's skin. Without it, a skinned mesh is drawn one at a time.
    explicit MeshBuffers(const Mesh& mesh, std::size_t palette_size = 0)
        : vertex_count_(mesh.positions.size()), index_count_(mesh.indices.size()),
          influences_(maximum<std::size_t>(mesh.influences, 1)),
          palette_size_(palette_size == 0 && mesh.influences == 0 ? 1 : palette_size) {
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
        for (std::size_t i = 0; i < minimum(mesh.joints.size(), mesh.weights.size()); ++i)
            influences.insert(influences.end(), {static_cast<float>(mesh.joints[i]), mesh.weights[i]});

        const detail::StateGuard guard;
        glBindVertexArray(vertex_array_);
        detail::upload<MeshVertex>(vertices_, vertices, GL_DYNAMIC_DRAW);
        // GLM may pad a vec3 to four floats; the shader ignores the fourth.
        detail::describe(0, {sizeof(glm::vec3) / sizeof(float), 3}, sizeof(MeshVertex));
        detail::upload<float>(paint_, paint, GL_STATIC_DRAW);
        detail::describe(2, {2, 4}, 6 * sizeof(float));
        detail::upload<std::uint32_t>(indices_, mesh.indices, GL_STATIC_DRAW);
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_);
        detail::upload<float>(influence_buffer_, influences, GL_STATIC_DRAW);
        glActiveTexture(GL_TEXTURE2);
        glBindTexture(GL_TEXTURE_BUFFER, influence_texture_);
        glTexBuffer(GL_TEXTURE_BUFFER, GL_RG32F, influence_buffer_);
    }

    /// Replaces every vertex, after morphing or skinning on the CPU.
    void set_vertices(std::span<const MeshVertex> vertices) {
        SPARKBONE_ASSERT(vertices.size() == vertex_count_, "MeshBuffers: the number of vertices cannot change");
        const detail::StateGuard guard;
        if (vertices.size() == vertex_count_) detail::upload(vertices_, vertices, GL_DYNAMIC_DRAW);
    }

private:
    friend class MeshRenderer;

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
    detail::Handle influence_buffer_ = detail::new_buffer();
    detail::Handle influence_texture_ = detail::new_texture();
};

/// Draws any number of instances of a mesh, with any number of joints and influences.
class MeshRenderer : public detail::Renderer {
public:
    static Result<MeshRenderer> create(const char* fragment_shader = glsl::unlit_fragment) {
        Result<detail::Handle> linked = detail::link(glsl::mesh_vertex, fragment_shader);
        return linked ? Result<MeshRenderer>{MeshRenderer{std::move(*linked)}} : linked.error();
    }

    /// Skinned on the GPU: one instance for each palette, as from `skin_matrices`, laid end to end.
    void draw(const MeshBuffers& mesh, std::span<const glm::mat4> palettes, const Camera& camera,
              const MeshOptions& options = {}) const {
        draw_instances(mesh, 0, palettes, mesh.per_instance(palettes.size()), camera, options);
    }
    void draw(const MeshBuffers& mesh, std::span<const DualQuaternion> palettes, const Camera& camera,
              const MeshOptions& options = {}) const {
        draw_instances(mesh, 1, palettes, mesh.per_instance(palettes.size()), camera, options);
    }
    /// Not skinned: props, mesh particles, and vertices that were skinned on the CPU.
    void draw(const MeshBuffers& mesh, std::span<const MeshInstance> instances, const Camera& camera,
              const MeshOptions& options = {}) const {
        draw_instances(mesh, 2, instances, 1, camera, options);
    }

private:
    using Renderer::Renderer;

    template <detail::PlainData T>
    void draw_instances(const MeshBuffers& mesh, GLint mode, std::span<const T> items, std::size_t per_instance,
                        const Camera& camera, const MeshOptions& options) const {
        SPARKBONE_ASSERT(items.size() % per_instance == 0,
                         "MeshRenderer: the palettes are not of the size that the mesh was given");
        const std::size_t texels = per_instance * sizeof(T) / sizeof(glm::vec4);
        const detail::StateGuard guard;
        begin(camera, options.texture);
        glUniform4fv(uniform("u_color"), 1, &options.color.x);
        glUniform1i(uniform("u_mode"), mode);
        glUniform1i(uniform("u_instance_texels"), static_cast<GLint>(texels));
        glUniform1i(uniform("u_influence_count"), static_cast<GLint>(mesh.influences_));
        glUniform1i(uniform("u_instances"), 1);
        glUniform1i(uniform("u_influences"), 2);
        glBindVertexArray(mesh.vertex_array_);
        glActiveTexture(GL_TEXTURE2);
        glBindTexture(GL_TEXTURE_BUFFER, mesh.influence_texture_);
        glActiveTexture(GL_TEXTURE1);
        glBindTexture(GL_TEXTURE_BUFFER, instances_);
        stream(items, per_instance, detail::current(GL_MAX_TEXTURE_BUFFER_SIZE) / texels, [&](GLsizei count) {
            glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, stream_buffer());
            glDrawElementsInstanced(GL_TRIANGLES, static_cast<GLsizei>(mesh.index_count_), GL_UNSIGNED_INT, nullptr,
                                    count);
        });
    }

    detail::Handle instances_ = detail::new_texture();
};

} // namespace sparkbone::gl
