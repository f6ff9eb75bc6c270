#pragma once

#include <sparkbone/gl/detail/unpacking.hpp>

namespace sparkbone::gl::detail {

/// An array of two or four floats a texel, for a vertex shader to index. It is a texture buffer, or on OpenGL ES, which
/// has none, the rows of a 2D texture.
class DataTexture {
public:
    explicit DataTexture(std::size_t floats_each = 4) : wide_(floats_each == 4) {}

    static std::size_t most_texels() {
#ifdef GL_VERSION_3_3
        if (!is_es()) return current(GL_MAX_TEXTURE_BUFFER_SIZE);
#endif
        return row_length * current(GL_MAX_TEXTURE_SIZE);
    }

    [[nodiscard]] bool exists() const { return texture_ != 0; }

    /// Needs a `StateGuard`.
    void bind(GLuint unit) const {
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(data_target().target, texture_);
        if (is_es()) glBindSampler(unit, 0);
    }

    /// Replaces all that it holds, and leaves it bound.
    template <PlainData T> void assign(GLuint unit, std::span<const T> items, [[maybe_unused]] GLenum usage) const {
        bind(unit);
#ifdef GL_VERSION_3_3
        if (!is_es()) {
            upload(buffer_, items, usage);
            return glTexBuffer(GL_TEXTURE_BUFFER, wide_ ? GL_RGBA32F : GL_RG32F, buffer_);
        }
#endif
        const PlainUnpacking unpacking;
        const auto rows = static_cast<GLsizei>(items.size_bytes() / texel_bytes() / row_length +
                                               (items.size_bytes() % (texel_bytes() * row_length) > 0 ? 1 : 0));
        glTexImage2D(GL_TEXTURE_2D, 0, wide_ ? GL_RGBA32F : GL_RG32F, row_length, maximum(rows, 1), 0, format(),
                     GL_FLOAT, nullptr);
        for (const GLenum filter : std::initializer_list<GLenum>{GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
            glTexParameteri(GL_TEXTURE_2D, filter, GL_NEAREST);
        write_rows(0, std::as_bytes(items));
    }

    /// Replaces a part, and needs no guard.
    template <PlainData T> void write(std::size_t first_byte, std::span<const T> items) const {
        const GLuint bound = current(is_es() ? GL_TEXTURE_BINDING_2D : GL_ARRAY_BUFFER_BINDING);
        if (is_es()) {
            const PlainUnpacking unpacking;
            glBindTexture(GL_TEXTURE_2D, texture_);
            write_rows(first_byte / texel_bytes(), std::as_bytes(items));
            glBindTexture(GL_TEXTURE_2D, bound);
        } else {
            glBindBuffer(GL_ARRAY_BUFFER, buffer_);
            glBufferSubData(GL_ARRAY_BUFFER, static_cast<GLintptr>(first_byte),
                            static_cast<GLsizeiptr>(items.size_bytes()), items.data());
            glBindBuffer(GL_ARRAY_BUFFER, bound);
        }
    }

private:
    static constexpr std::size_t row_length = 1024; // As in glsl::mesh_vertex.

    [[nodiscard]] std::size_t texel_bytes() const { return wide_ ? 16 : 8; }
    [[nodiscard]] GLenum format() const { return wide_ ? GL_RGBA : GL_RG; }

    /// The end of one row, whole rows, and the start of another.
    void write_rows(std::size_t first, std::span<const std::byte> bytes) const {
        while (const std::size_t left = bytes.size() / texel_bytes()) {
            const std::size_t width = minimum(left, row_length - first % row_length);
            const std::size_t rows = width == row_length ? left / row_length : 1;
            glTexSubImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(first % row_length),
                            static_cast<GLint>(first / row_length), static_cast<GLsizei>(width),
                            static_cast<GLsizei>(rows), format(), GL_FLOAT, bytes.data());
            first += width * rows;
            bytes = bytes.subspan(width * rows * texel_bytes());
        }
    }

    bool wide_;
    Handle texture_ = new_texture();
    Handle buffer_ = is_es() ? Handle{} : new_buffer();
};

} // namespace sparkbone::gl::detail
