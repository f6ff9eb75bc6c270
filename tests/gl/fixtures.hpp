#pragma once

#include "../animation/figure.hpp"
#include "../particles/fixtures.hpp"

#include <support/model_view.hpp>
#include <support/textures.hpp>

namespace test {

using Picture = std::vector<std::uint8_t>;

// ctest runs the same program again with this set.
inline bool on_es() { return std::getenv("RENDER_WITH_ES") != nullptr; }

inline example::App& app() {
    static example::App hidden{{.screenshot = "unused.png", .es = on_es()}, "test", {200, 200}};
    return hidden;
}

template <class Draw> Picture render(Draw draw) {
    app().clear(glm::vec3{0});
    draw();
    REQUIRE(glGetError() == GL_NO_ERROR);
    return app().read_pixels();
}

// How many of the channels differ visibly.
inline int differences(const Picture& a, const Picture& b = Picture(std::size_t{200} * 200 * 3)) {
    int count = 0;
    for (std::size_t i = 0; i < a.size(); ++i) count += std::abs(a[i] - b[i]) > 4 ? 1 : 0;
    return count;
}

inline std::vector<GLint> gl_state() {
    std::vector<GLint> state;
    const auto read = [&](GLenum what) { glGetIntegerv(what, &state.emplace_back()); };
    for (const GLenum what : std::initializer_list<GLenum>{
             GL_ACTIVE_TEXTURE, GL_CURRENT_PROGRAM, GL_VERTEX_ARRAY_BINDING, GL_ARRAY_BUFFER_BINDING,
             GL_ELEMENT_ARRAY_BUFFER_BINDING, GL_BLEND, GL_BLEND_SRC_RGB, GL_BLEND_DST_ALPHA, GL_BLEND_EQUATION_RGB,
             GL_CULL_FACE, GL_FRONT_FACE, GL_DEPTH_WRITEMASK, GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH})
        read(what);
    for (GLenum unit = 0; unit < 4; ++unit) {
        glActiveTexture(GL_TEXTURE0 + unit);
        read(GL_TEXTURE_BINDING_2D);
        read(GL_SAMPLER_BINDING);
        if (!on_es()) read(GL_TEXTURE_BINDING_BUFFER);
    }
    glActiveTexture(static_cast<GLenum>(state[0]));
    return state;
}

inline const sb::gl::Camera& camera() {
    static const sb::gl::Camera fixed = example::Orbit{y_axis * 0.7f, {1, 0.5f, 3.5f}}.camera(1);
    return fixed;
}

} // namespace test
