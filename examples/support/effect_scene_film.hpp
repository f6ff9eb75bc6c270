#pragma once

#include "app.hpp"

namespace example {

/// Runs a renderer's fragment shader over the viewport. An alpha of 1 replaces what is there, and 0 adds to it.
void cover_viewport(const sb::gl::TriangleRenderer& shader, GLuint texture = 0);

/// A target in linear HDR, and the way from it to the screen: bloom, and then a filmic curve.
class Film {
public:
    Film();
    Film(const Film&) = delete;
    Film& operator=(const Film&) = delete;
    ~Film();

    /// Binds the target with its viewport, and clears it.
    void begin(glm::ivec2 size);
    /// A copy of the depth drawn so far, as a texture.
    [[nodiscard]] GLuint capture_depth() const;
    /// Writes the picture in sRGB to a part of a framebuffer, and turns the depth test off.
    void develop(GLuint framebuffer, glm::ivec4 viewport) const;

private:
    static constexpr int levels = 7; // The picture, and its halves for the bloom.

    void resize(glm::ivec2 size);
    void bind(int level) const;
    [[nodiscard]] glm::ivec2 size_of(int level) const { return glm::max(size_ >> level, 1); }

    sb::gl::TriangleRenderer halve_;
    sb::gl::TriangleRenderer spread_;
    sb::gl::TriangleRenderer tone_map_;
    glm::ivec2 size_{0};
    GLuint framebuffers_[levels] = {};
    GLuint depth_copy_ = 0; // A framebuffer.
    GLuint colors_[levels] = {};
    GLuint depths_[2] = {}; // The picture's, and its copy.
};

} // namespace example
