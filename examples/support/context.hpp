#pragma once

#include <glad/gl.h>
#include <glm/glm.hpp>

#include <memory>
#include <string>
#include <vector>

namespace example {

/// What the user did since the last frame. Keys are capital letters, ' ', '<', '>', '^' and 'v' for the arrows, and
/// '+' for shift.
struct Input {
    std::string held;
    std::string pressed;
    glm::vec2 mouse{-1};
    glm::vec2 mouse_moved{0};
    float wheel = 0;
    bool button = false;
    std::vector<std::string> dropped;

    [[nodiscard]] bool holds(char key) const { return held.find(key) != std::string::npos; }
    [[nodiscard]] bool hit(char key) const { return pressed.find(key) != std::string::npos; }
    [[nodiscard]] float axis(char less, char more) const {
        return (holds(more) ? 1.0f : 0.0f) - (holds(less) ? 1.0f : 0.0f);
    }
};

/// A current OpenGL 3.3 core context: in a window, or with no display at all where EGL allows.
class Context {
public:
    Context(const std::string& title, glm::ivec2 size, bool visible);
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    ~Context();

    /// Shows the window's back buffer and gathers input. Returns false once the user has closed it.
    bool present(Input& input);
    void set_title(const std::string& title);
    /// In pixels.
    [[nodiscard]] glm::ivec2 size() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace example
