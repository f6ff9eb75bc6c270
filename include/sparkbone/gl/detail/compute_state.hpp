#pragma once

#ifndef GL_VERSION_4_3
#error "include an OpenGL 4.3 loader before <sparkbone/gl/compute.hpp>"
#endif

#include <sparkbone/gl/detail/objects.hpp>
#include <sparkbone/gpu/commands.hpp>

namespace sparkbone::gl::detail {

/// The most bytes in a storage buffer, if the context has compute shaders.
inline Result<std::size_t> largest_storage_buffer() {
    if (is_es()) return Error{"particles on the GPU need OpenGL 4.3, but this context is of OpenGL ES"};
    const GLuint major = current(GL_MAJOR_VERSION);
    const GLuint minor = current(GL_MINOR_VERSION);
    if (major * 100 + minor < 403)
        return error("particles on the GPU need OpenGL 4.3, but this context is ", major, ".", minor);
    GLint64 bytes = 0;
    glGetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &bytes);
    return static_cast<std::size_t>(minimum<std::uint64_t>(static_cast<std::uint64_t>(bytes), SIZE_MAX));
}

/// Restores one buffer binding.
class BufferGuard {
public:
    BufferGuard(GLenum target, GLenum binding) : target_(target), buffer_(current(binding)) {}
    BufferGuard(const BufferGuard&) = delete;
    BufferGuard& operator=(const BufferGuard&) = delete;
    ~BufferGuard() { glBindBuffer(target_, buffer_); }

private:
    GLenum target_;
    GLuint buffer_;
};

struct CopyGuard {
    BufferGuard read{GL_COPY_READ_BUFFER, GL_COPY_READ_BUFFER_BINDING};
    BufferGuard write{GL_COPY_WRITE_BUFFER, GL_COPY_WRITE_BUFFER_BINDING};
};

constexpr GLenum target_of_binding(GLuint binding) {
    return binding == 0 ? GL_UNIFORM_BUFFER : GL_SHADER_STORAGE_BUFFER;
}

/// Restores all that running commands changes.
class ComputeGuard {
public:
    ComputeGuard() {
        for (GLuint i = 0; i < gpu::buffer_count; ++i) {
            glGetIntegeri_v(i == 0 ? GL_UNIFORM_BUFFER_BINDING : GL_SHADER_STORAGE_BUFFER_BINDING, i,
                            &ranges_[i].buffer);
            if (ranges_[i].buffer == 0) continue;
            glGetInteger64i_v(i == 0 ? GL_UNIFORM_BUFFER_START : GL_SHADER_STORAGE_BUFFER_START, i, &ranges_[i].start);
            glGetInteger64i_v(i == 0 ? GL_UNIFORM_BUFFER_SIZE : GL_SHADER_STORAGE_BUFFER_SIZE, i, &ranges_[i].size);
        }
    }
    ComputeGuard(const ComputeGuard&) = delete;
    ComputeGuard& operator=(const ComputeGuard&) = delete;
    ~ComputeGuard() {
        for (GLuint i = 0; i < gpu::buffer_count; ++i) {
            const auto buffer = static_cast<GLuint>(ranges_[i].buffer);
            if (ranges_[i].size == 0) glBindBufferBase(target_of_binding(i), i, buffer);
            else
                glBindBufferRange(target_of_binding(i), i, buffer, static_cast<GLintptr>(ranges_[i].start),
                                  static_cast<GLsizeiptr>(ranges_[i].size));
        }
        glUseProgram(glIsProgram(program_) == GL_TRUE ? program_ : 0);
    }

private:
    struct Range {
        GLint buffer = 0;
        GLint64 start = 0;
        GLint64 size = 0;
    };

    GLuint program_ = current(GL_CURRENT_PROGRAM);
    CopyGuard copies_;
    BufferGuard uniform_{GL_UNIFORM_BUFFER, GL_UNIFORM_BUFFER_BINDING};
    BufferGuard storage_{GL_SHADER_STORAGE_BUFFER, GL_SHADER_STORAGE_BUFFER_BINDING};
    BufferGuard indirect_{GL_DISPATCH_INDIRECT_BUFFER, GL_DISPATCH_INDIRECT_BUFFER_BINDING};
    Range ranges_[gpu::buffer_count];
};

} // namespace sparkbone::gl::detail
