#pragma once

#include <sparkbone/gl/detail/objects.hpp>

namespace sparkbone::gl {

/// How sprites and triangles are laid over what is behind them.
enum class Blend : std::uint8_t { alpha, additive, premultiplied };

/// What a scene is seen through.
struct Camera {
    glm::mat4 view{1};       ///< From the world to the eye, which looks down -Z.
    glm::mat4 projection{1}; ///< From the eye to clip space.
};

/// Sprites and triangles are drawn with your depth test, without depth writes and without culling. Only the first
/// draw buffer is blended.
struct DrawOptions {
    GLuint texture = 0;                 ///< 0 is plain white.
    Blend blend = Blend::alpha;         ///< Write premultiplied colours for `Blend::premultiplied`.
    std::size_t batch_size = 65536;     ///< The most sprites or triangles in one draw call.
    bool texture_premultiplied = false; ///< Its colours are multiplied by its alpha already.
};

/// Meshes are drawn with your depth, blend and cull state. A mirrored instance keeps its front faces.
struct MeshOptions {
    GLuint texture = 0; ///< 0 is plain white.
    glm::vec4 color{1}; ///< Multiplies the texture and the vertices' colours.
    glm::mat4 world{1}; ///< Applied last. A world that stretches belongs here, not in a palette of dual quaternions.
    float alpha_cutoff = 0; ///< What has less alpha than this is not drawn.
};

} // namespace sparkbone::gl
