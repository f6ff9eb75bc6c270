// The examples' window and frame loop, on a canvas whose WebGL context the page has made.
#include "bridge.hpp"

#include <support/app.hpp>

namespace example {

struct Context::State {};

Context::Context(const std::string&, glm::ivec2, bool, bool) {}
Context::~Context() = default;

// NOLINTBEGIN(readability-convert-member-functions-to-static): the desktop's need their window.
bool Context::present(Input& input) {
    input.pressed.clear();
    input.mouse_moved = glm::vec2{0};
    input.wheel = 0;
    return true;
}
void Context::set_title(const std::string&) {}
glm::ivec2 Context::size() const { return {page_size(0), page_size(1)}; }
// NOLINTEND(readability-convert-member-functions-to-static)

} // namespace example

namespace {

example::App& app() {
    static example::App only{{}, "", {page_size(0), page_size(1)}};
    return only;
}

} // namespace

/// Draws the playground, the gallery or the viewer, and returns OpenGL's error if asked.
PAGE_CALLS unsigned draw_frame(std::size_t scene, bool checks) {
    constexpr void (*scenes[])(example::App&) = {web::show_playground, web::show_gallery, web::show_viewer};
    if (scene < std::size(scenes)) scenes[scene](app());
    app().next_frame();
    return checks ? glGetError() : GL_NO_ERROR;
}

/// A key is a letter of `example::Input`.
PAGE_CALLS void set_key(char key, bool down) {
    example::Input& input = app().input();
    if (down && !input.holds(key)) input.pressed += key;
    std::erase(input.held, key);
    if (down) input.held += key;
}

PAGE_CALLS void move_camera(float right, float down, float nearer, bool dragging) {
    example::Input& input = app().input();
    input.mouse_moved += glm::vec2{right, down};
    input.wheel += nearer;
    input.button = dragging;
}
