#pragma once

#include <sparkbone/gl/detail/objects.hpp>

namespace sparkbone::gl::detail {

/// For as long as it lives, pixels are read tightly packed from the CPU's memory.
class PlainUnpacking {
public:
    PlainUnpacking() {
        for (std::size_t i = 0; i < 4; ++i) {
            glGetIntegerv(settings[i], &saved_[i]);
            glPixelStorei(settings[i], i == 0 ? 1 : 0);
        }
        glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    }
    PlainUnpacking(const PlainUnpacking&) = delete;
    PlainUnpacking& operator=(const PlainUnpacking&) = delete;
    ~PlainUnpacking() {
        glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer_);
        for (std::size_t i = 0; i < 4; ++i) glPixelStorei(settings[i], saved_[i]);
    }

private:
    static constexpr GLenum settings[] = {GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS,
                                          GL_UNPACK_SKIP_PIXELS};

    GLuint buffer_ = current(GL_PIXEL_UNPACK_BUFFER_BINDING);
    GLint saved_[4] = {};
};

} // namespace sparkbone::gl::detail
