#pragma once

#include <sparkbone/gl/draw_options.hpp>

namespace sparkbone::gl::detail {

/// Blends into the first draw buffer, or on OpenGL ES into all, without culling or depth writes, for as long as it
/// lives.
class Blending {
public:
    explicit Blending(Blend blend) {
        const GLenum source = blend == Blend::premultiplied ? GL_ONE : GL_SRC_ALPHA;
        if (blend == Blend::additive) apply({source, GL_ONE, GL_ZERO, GL_ONE});
        else apply({source, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA});
    }
    Blending(const Blending&) = delete;
    Blending& operator=(const Blending&) = delete;
    ~Blending() { apply(before_); }

private:
    struct State {
        GLenum source;
        GLenum destination;
        GLenum source_alpha;
        GLenum destination_alpha;
        GLenum equation = GL_FUNC_ADD;
        GLenum equation_alpha = GL_FUNC_ADD;
        bool blending = true;
        bool culling = false;
        bool depth_writes = false;
    };

    static void set_blending(bool on) {
#ifdef GL_VERSION_3_3
        if (!is_es()) return (on ? glEnablei : glDisablei)(GL_BLEND, 0);
#endif
        (on ? glEnable : glDisable)(GL_BLEND);
    }

    static void apply(const State& state) {
        set_blending(state.blending);
        (state.culling ? glEnable : glDisable)(GL_CULL_FACE);
        glDepthMask(state.depth_writes ? GL_TRUE : GL_FALSE);
#ifdef GL_VERSION_4_0
        // From OpenGL 4, each draw buffer has a function of its own.
        if (current(GL_MAJOR_VERSION) >= 4) {
            glBlendFuncSeparatei(0, state.source, state.destination, state.source_alpha, state.destination_alpha);
            glBlendEquationSeparatei(0, state.equation, state.equation_alpha);
            return;
        }
#endif
        glBlendFuncSeparate(state.source, state.destination, state.source_alpha, state.destination_alpha);
        glBlendEquationSeparate(state.equation, state.equation_alpha);
    }

    State before_{current(GL_BLEND_SRC_RGB),   current(GL_BLEND_DST_RGB),      current(GL_BLEND_SRC_ALPHA),
                  current(GL_BLEND_DST_ALPHA), current(GL_BLEND_EQUATION_RGB), current(GL_BLEND_EQUATION_ALPHA),
                  glIsEnabled(GL_BLEND) != 0,  current(GL_CULL_FACE) != 0,     current(GL_DEPTH_WRITEMASK) != 0};
};

} // namespace sparkbone::gl::detail
