#pragma once

#include <sparkbone/core/detail/access.hpp>
#include <sparkbone/core/detail/raw_arrays.hpp>
#include <sparkbone/gl/detail/blending.hpp>
#include <sparkbone/gl/glsl.hpp>
#include <sparkbone/gl/texture.hpp>

namespace sparkbone::gl::detail {

template <class System>
concept HoldsSprites = requires(const System& system) { Access::internals(system).draw_sprites(); };

/// What the renderers share.
class Renderer {
public:
    /// For setting the uniforms of your own fragment shader.
    [[nodiscard]] GLuint program() const { return program_; }

protected:
    explicit Renderer(Handle linked) : program_(std::move(linked)) {}

    [[nodiscard]] GLint uniform(const char* name) const { return glGetUniformLocation(program_, name); }

    void begin(const Camera& camera, GLuint texture) const {
        SPARKBONE_ASSERT(program_ != 0, "a renderer that has been moved from cannot draw");
        const glm::mat4 view_projection = camera.projection * camera.view;
        glUseProgram(program_);
        glUniformMatrix4fv(uniform("u_view_projection"), 1, GL_FALSE, floats_at(&view_projection));
        glBindTexture(GL_TEXTURE_2D, texture != 0 ? texture : white_.id());
        glBindSampler(0, 0);
    }

    void begin_stream(const Camera& camera, const DrawOptions& options) const {
        begin(camera, options.texture);
        const bool wanted = options.blend == Blend::premultiplied;
        glUniform1i(uniform("u_premultiplied"), wanted && !options.texture_premultiplied ? 1 : 0);
        glUniform1i(uniform("u_straighten"), !wanted && options.texture_premultiplied ? 1 : 0);
        glBindVertexArray(vertex_array_);
        glBindBuffer(GL_ARRAY_BUFFER, stream_);
    }

    /// Calls `draw(batch)` for each batch of whole groups.
    template <PlainData T, std::invocable<std::span<const T>> Draw>
    void for_each_batch(std::span<const T> items, std::size_t group, std::size_t most_groups, Draw draw) const {
        for (std::size_t left = program_ != 0 ? items.size() / group : 0; left > 0;) {
            const std::size_t groups = minimum(left, maximum<std::size_t>(most_groups, 1));
            draw(items.subspan((items.size() / group - left) * group, groups * group));
            left -= groups;
        }
    }

    /// The same with each batch uploaded first.
    template <PlainData T, std::invocable<std::span<const T>> Draw>
    void stream(std::span<const T> items, std::size_t group, std::size_t most_groups, Draw draw) const {
        for_each_batch(items, group, most_groups, [&](std::span<const T> batch) {
            upload(stream_, batch, GL_STREAM_DRAW);
            draw(batch);
        });
    }

    [[nodiscard]] GLuint stream_buffer() const { return stream_; }
    [[nodiscard]] GLuint white() const { return white_.id(); }

private:
    Handle program_;
    Handle vertex_array_ = new_vertex_array();
    Handle stream_ = new_buffer();
    Texture white_;
};

} // namespace sparkbone::gl::detail
