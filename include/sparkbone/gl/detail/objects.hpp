#pragma once

#if !defined(GL_VERSION_3_3) && !defined(GL_ES_VERSION_3_0)
#error "include an OpenGL 3.3 loader, such as <glad/glad.h>, or <GLES3/gl3.h>, before <sparkbone/gl.hpp>"
#endif

#include <sparkbone/core/result.hpp>
#include <sparkbone/core/scalar.hpp>

#include <span>
#include <string_view>

// Ownership of GL objects, and of the GL state for the length of a call.
namespace sparkbone::gl::detail {

using namespace sparkbone::detail;

/// Owns one GL object.
class Handle {
public:
    using Release = void (*)(GLuint);

    Handle() = default;
    Handle(GLuint id, Release release) : id_(id), release_(release) {}
    Handle(const Handle&) = delete;
    Handle(Handle&& other) noexcept : id_(std::exchange(other.id_, 0U)), release_(other.release_) {}
    Handle& operator=(const Handle&) = delete;
    Handle& operator=(Handle&& other) noexcept {
        Handle taken{std::move(other)};
        std::swap(id_, taken.id_);
        std::swap(release_, taken.release_);
        return *this;
    }
    ~Handle() {
        if (id_ != 0) release_(id_);
    }
    operator GLuint() const { return id_; }

private:
    GLuint id_ = 0;
    Release release_ = nullptr;
};

template <std::invocable<GLsizei, GLuint*> Generate> Handle generated(Generate generate, Handle::Release release) {
    GLuint id = 0;
    generate(1, &id);
    return {id, release};
}
inline Handle new_buffer() {
    return generated(glGenBuffers, [](GLuint id) { glDeleteBuffers(1, &id); });
}
inline Handle new_texture() {
    return generated(glGenTextures, [](GLuint id) { glDeleteTextures(1, &id); });
}
inline Handle new_vertex_array() {
    return generated(glGenVertexArrays, [](GLuint id) { glDeleteVertexArrays(1, &id); });
}

inline GLuint current(GLenum what) {
    GLint value = 0;
    glGetIntegerv(what, &value);
    return static_cast<GLuint>(value);
}

/// Whether the context is of OpenGL ES, as WebGL's is.
inline bool is_es() {
#ifdef GL_VERSION_3_3
    const GLubyte* const version = glGetString(GL_VERSION);
    return version != nullptr && std::string_view{reinterpret_cast<const char*>(version)}.starts_with("OpenGL ES");
#else
    return true;
#endif
}

struct TextureTarget {
    GLenum target = GL_TEXTURE_2D;
    GLenum binding = GL_TEXTURE_BINDING_2D;
};

/// That of a `DataTexture`.
inline TextureTarget data_target() {
#ifdef GL_VERSION_3_3
    if (!is_es()) return {GL_TEXTURE_BUFFER, GL_TEXTURE_BINDING_BUFFER};
#endif
    return {};
}

/// Restores the bindings that the adapter changes. Unit 0 holds the texture, and units 1 and 2 the two data textures.
class StateGuard {
public:
    StateGuard() {
        for (GLuint unit = 3; unit-- > 0;) {
            glActiveTexture(GL_TEXTURE0 + unit);
            textures_[unit] = current(unit == 0 ? GL_TEXTURE_BINDING_2D : data_.binding);
            samplers_[unit] = current(GL_SAMPLER_BINDING);
        }
    }
    StateGuard(const StateGuard&) = delete;
    StateGuard& operator=(const StateGuard&) = delete;
    ~StateGuard() {
        for (GLuint unit = 0; unit < 3; ++unit) {
            glActiveTexture(GL_TEXTURE0 + unit);
            glBindTexture(unit == 0 ? GL_TEXTURE_2D : data_.target, textures_[unit]);
            glBindSampler(unit, samplers_[unit]);
        }
        glActiveTexture(unit_);
        // A program that was deleted while in use has gone by now.
        glUseProgram(glIsProgram(program_) == GL_TRUE ? program_ : 0);
        glBindVertexArray(vertex_array_);
        glBindBuffer(GL_ARRAY_BUFFER, buffer_);
    }

private:
    GLuint unit_ = current(GL_ACTIVE_TEXTURE);
    GLuint program_ = current(GL_CURRENT_PROGRAM);
    GLuint vertex_array_ = current(GL_VERTEX_ARRAY_BINDING);
    GLuint buffer_ = current(GL_ARRAY_BUFFER_BINDING);
    TextureTarget data_ = data_target();
    GLuint textures_[3] = {};
    GLuint samplers_[3] = {};
};

/// WebGL ties a buffer to its first target, so indices need their own, and a bound vertex array of ours.
template <PlainData T>
void upload(GLuint buffer, std::span<const T> data, GLenum usage, GLenum target = GL_ARRAY_BUFFER) {
    glBindBuffer(target, buffer);
    glBufferData(target, static_cast<GLsizeiptr>(data.size_bytes()), data.data(), usage);
}

/// Describes tightly packed float attributes of the bound buffer, from location `first` on.
inline void describe(GLuint first, std::initializer_list<GLint> sizes, std::size_t stride, GLuint divisor = 0) {
    std::size_t offset = 0;
    for (const GLint size : sizes) {
        glEnableVertexAttribArray(first);
        glVertexAttribPointer(first, size, GL_FLOAT, GL_FALSE, static_cast<GLsizei>(stride),
                              bit_cast<const void*>(offset));
        glVertexAttribDivisor(first++, divisor);
        offset += static_cast<std::size_t>(size) * sizeof(float);
    }
}

#ifdef GL_VERSION_4_3
inline void draw_strips_indirect(GLuint arguments) {
    const GLuint before = current(GL_DRAW_INDIRECT_BUFFER_BINDING);
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, arguments);
    glDrawArraysIndirect(GL_TRIANGLE_STRIP, nullptr);
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, before);
}
#endif

struct Stage {
    GLenum type;
    const char* name;
    const char* source;
};

/// On OpenGL ES, the desktop's version line becomes that of GLSL ES 3.00, at full precision.
inline void set_source(GLuint shader, const char* source) {
    constexpr std::string_view desktop = "#version 330 core";
    const bool adapts = is_es() && std::string_view{source}.starts_with(desktop);
    const char* const parts[] = {
        "#version 300 es\nprecision highp float; precision highp int; precision highp sampler2D; "
        "precision highp sampler2DShadow;\n#line 1",
        adapts ? source + desktop.size() : source};
    glShaderSource(shader, adapts ? 2 : 1, adapts ? parts : parts + 1, nullptr);
}

inline Result<Handle> link(std::initializer_list<Stage> stages) {
    Handle program{glCreateProgram(), [](GLuint id) { glDeleteProgram(id); }};
    char log[2048] = {};
    GLint good = 0;
    for (const Stage& stage : stages) {
        const Handle shader{glCreateShader(stage.type), [](GLuint id) { glDeleteShader(id); }};
        set_source(shader, stage.source);
        glCompileShader(shader);
        glGetShaderiv(shader, GL_COMPILE_STATUS, &good);
        glGetShaderInfoLog(shader, sizeof log, nullptr, log);
        if (good == 0) return error("the ", stage.name, " shader does not compile: ", log);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &good);
    glGetProgramInfoLog(program, sizeof log, nullptr, log);
    if (good == 0) return error("the shaders do not link: ", log);
    return program;
}

inline Result<Handle> link(const char* vertex, const char* fragment) {
    return link({{GL_VERTEX_SHADER, "vertex", vertex}, {GL_FRAGMENT_SHADER, "fragment", fragment}});
}

} // namespace sparkbone::gl::detail
