#pragma once

#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>
#else
#include <glad/gl.h>
#endif
#include <glm/glm.hpp>

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace example {

/// The keys that type nothing. The code of any other key is its character, as a capital.
enum class Key : int {
    escape = 256,
    enter,
    tab,
    backspace,
    insert,
    erase,
    arrow_right,
    arrow_left,
    arrow_down,
    arrow_up,
    page_up,
    page_down,
    home,
    end,
    f1 = 290,
    f2,
    modifier = 340, ///< Shift, control, alt or command, going down or up.
};

/// One thing that the user did. A tool needs all of them in order, however slow its frames are.
struct Event {
    enum class Kind : std::uint8_t { move, press, release, wheel, key, text };

    Kind kind = Kind::move;
    int code = 0;         ///< The mouse button (left, right, middle), the key, or the Unicode character.
    glm::vec2 amount{0};  ///< Where the mouse is, in points, or how far the wheel turned.
    bool control = false; ///< Or a Mac's command key.
    bool shift = false;
};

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
    std::vector<Event> events;
    float pixels_per_point = 1;
    bool wants_to_close = false; ///< Only after `Context::keep_open`.

    [[nodiscard]] bool holds(char key) const { return held.find(key) != std::string::npos; }
    [[nodiscard]] bool hit(char key) const { return pressed.find(key) != std::string::npos; }
    [[nodiscard]] float axis(char less, char more) const {
        return (holds(more) ? 1.0f : 0.0f) - (holds(less) ? 1.0f : 0.0f);
    }
};

/// A current OpenGL core context, 4.3 or else 3.3, or one of OpenGL ES 3.0: in a window, or with no display at all
/// where EGL allows.
class Context {
public:
    Context(const std::string& title, glm::ivec2 size, bool visible, bool es = false);
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    ~Context();

    /// Shows the window's back buffer and gathers input. Returns false once the user has closed it.
    bool present(Input& input);
    /// From now on Escape is an ordinary key, and the window's close button only sets `Input::wants_to_close`.
    void keep_open();
    void set_title(const std::string& title);
    [[nodiscard]] const char* clipboard() const;
    void set_clipboard(const char* text);
    /// In pixels.
    [[nodiscard]] glm::ivec2 size() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace example
