#include "context.hpp"

#include "quit.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#ifdef EXAMPLES_HAVE_EGL
#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#endif

#include <algorithm>

namespace example {
namespace {

char key_letter(int key) {
    switch (key) {
    case GLFW_KEY_LEFT: return '<';
    case GLFW_KEY_RIGHT: return '>';
    case GLFW_KEY_UP: return '^';
    case GLFW_KEY_DOWN: return 'v';
    case GLFW_KEY_LEFT_SHIFT:
    case GLFW_KEY_RIGHT_SHIFT: return '+';
    default: return key >= ' ' && key <= 'Z' ? static_cast<char>(key) : '?';
    }
}

// OpenGL 4.3 has compute shaders. All else needs only 3.3.
constexpr int majors[] = {4, 3};

/// One loader serves both. It is told that ES 3.0 is 3.3, which has all of the functions that are used there.
bool load_functions(GLADloadfunc find, bool es) {
    if (!es) return gladLoadGL(find) != 0;
    const auto as_desktop = [](void* finder, const char* name) -> GLADapiproc {
        const PFNGLGETSTRINGPROC version = [](GLenum) { return reinterpret_cast<const GLubyte*>("3.3"); };
        return std::string_view{name} == "glGetString" ? reinterpret_cast<GLADapiproc>(version)
                                                       : (*static_cast<GLADloadfunc*>(finder))(name);
    };
    const bool loaded = gladLoadGLUserPtr(as_desktop, static_cast<void*>(&find)) != 0;
    glad_glGetString = reinterpret_cast<PFNGLGETSTRINGPROC>(find("glGetString"));
    return loaded;
}

bool open_without_display([[maybe_unused]] bool es) {
#ifdef EXAMPLES_HAVE_EGL
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
    if (eglInitialize(display, nullptr, nullptr) != EGL_TRUE ||
        eglBindAPI(es ? EGL_OPENGL_ES_API : EGL_OPENGL_API) != EGL_TRUE)
        return false;
    EGLContext context = EGL_NO_CONTEXT;
    const EGLint es_version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    for (const EGLint major : majors) {
        const EGLint version[] = {
            EGL_CONTEXT_MAJOR_VERSION,           major,   EGL_CONTEXT_MINOR_VERSION, 3, EGL_CONTEXT_OPENGL_PROFILE_MASK,
            EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
        if (context == EGL_NO_CONTEXT)
            context = eglCreateContext(display, nullptr, EGL_NO_CONTEXT, es ? es_version : version);
    }
    return context != EGL_NO_CONTEXT && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_TRUE &&
           load_functions(eglGetProcAddress, es);
#else
    return false;
#endif
}

static_assert(static_cast<int>(Key::escape) == GLFW_KEY_ESCAPE && static_cast<int>(Key::end) == GLFW_KEY_END &&
              static_cast<int>(Key::f1) == GLFW_KEY_F1 && static_cast<int>(Key::modifier) == GLFW_KEY_LEFT_SHIFT);

Input& input_of(GLFWwindow* window) { return *static_cast<Input*>(glfwGetWindowUserPointer(window)); }

void record(GLFWwindow* window, Event::Kind kind, int code, glm::dvec2 amount = {0, 0}) {
    const auto held = [&](int left, int right) { return glfwGetKey(window, left) + glfwGetKey(window, right) > 0; };
    // Windows reports AltGr, which types, as control with alt.
    const bool control =
        (held(GLFW_KEY_LEFT_CONTROL, GLFW_KEY_RIGHT_CONTROL) || held(GLFW_KEY_LEFT_SUPER, GLFW_KEY_RIGHT_SUPER)) &&
        !held(GLFW_KEY_LEFT_ALT, GLFW_KEY_RIGHT_ALT);
    input_of(window).events.push_back({kind, code, amount, control, held(GLFW_KEY_LEFT_SHIFT, GLFW_KEY_RIGHT_SHIFT)});
}

void record_key(GLFWwindow* window, int key, int action) {
    if (key >= GLFW_KEY_LEFT_SHIFT) return record(window, Event::Kind::key, static_cast<int>(Key::modifier));
    if (key == GLFW_KEY_UNKNOWN || action == GLFW_RELEASE) return;
    // GLFW names keys by their place on a US keyboard, but a shortcut goes by the letter on the key.
    const char* name = glfwGetKeyName(key, 0);
    if (name != nullptr && name[0] >= 'a' && name[0] <= 'z') key = name[0] - 'a' + 'A';
    record(window, Event::Kind::key, key == GLFW_KEY_KP_ENTER ? GLFW_KEY_ENTER : key);
}

void listen(GLFWwindow* window) {
    glfwSetKeyCallback(window, [](GLFWwindow* from, int key, int, int action, int) {
        record_key(from, key, action);
        if (action == GLFW_RELEASE) std::erase(input_of(from).held, key_letter(key));
        if (action != GLFW_PRESS) return;
        input_of(from).held += key_letter(key);
        input_of(from).pressed += key_letter(key);
    });
    glfwSetCharCallback(
        window, [](GLFWwindow* from, unsigned letter) { record(from, Event::Kind::text, static_cast<int>(letter)); });
    glfwSetCursorPosCallback(window,
                             [](GLFWwindow* from, double x, double y) { record(from, Event::Kind::move, 0, {x, y}); });
    glfwSetMouseButtonCallback(window, [](GLFWwindow* from, int button, int action, int) {
        if (button > GLFW_MOUSE_BUTTON_MIDDLE) return;
        record(from, action == GLFW_PRESS ? Event::Kind::press : Event::Kind::release, button);
    });
    glfwSetScrollCallback(window, [](GLFWwindow* from, double across, double amount) {
        input_of(from).wheel += static_cast<float>(amount);
        record(from, Event::Kind::wheel, 0, {across, amount});
    });
    glfwSetDropCallback(window, [](GLFWwindow* from, int count, const char** paths) {
        input_of(from).dropped.assign(paths, paths + count);
    });
    // A click shorter than a frame must still be seen.
    glfwSetInputMode(window, GLFW_STICKY_MOUSE_BUTTONS, GLFW_TRUE);
}

} // namespace

struct Context::State {
    glm::ivec2 size{0};
    GLFWwindow* window = nullptr;
    Input input;
    bool keep_open = false;
};

Context::Context(const std::string& title, glm::ivec2 size, bool visible, bool es) : state_(std::make_unique<State>()) {
    state_->size = size;
    if (!visible && open_without_display(es)) return;
    for (const int major : majors) {
        if (state_->window != nullptr || glfwInit() != GLFW_TRUE) break;
        glfwWindowHint(GLFW_CLIENT_API, es ? GLFW_OPENGL_ES_API : GLFW_OPENGL_API);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, es ? 3 : major);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, es ? 0 : 3);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
        glfwWindowHint(GLFW_VISIBLE, visible ? GLFW_TRUE : GLFW_FALSE);
        state_->window = glfwCreateWindow(size.x, size.y, title.c_str(), nullptr, nullptr);
    }
    if (state_->window == nullptr) {
        const char* why = nullptr;
        glfwGetError(&why);
        quit(std::string{"cannot open a window for OpenGL "} + (es ? "ES 3.0: " : "3.3: ") +
             (why != nullptr ? why : "no reason given") +
             (visible ? "\nWithout a display, pass --frames N --screenshot FILE.png" : ""));
    }
    glfwMakeContextCurrent(state_->window);
    if (!load_functions(glfwGetProcAddress, es)) quit("cannot load OpenGL's functions");
    glfwSwapInterval(visible ? 1 : 0);
    glfwSetWindowUserPointer(state_->window, &state_->input);
    listen(state_->window);
}

Context::~Context() {
    if (state_->window != nullptr) glfwTerminate();
}

bool Context::present(Input& input) {
    GLFWwindow* window = state_->window;
    if (window == nullptr) return true;
    glfwSwapBuffers(window);
    Input& gathered = state_->input;
    gathered.pressed.clear();
    gathered.dropped.clear();
    gathered.events.clear();
    gathered.wheel = 0;
    glfwPollEvents();

    glm::ivec2 points{1};
    glm::dvec2 cursor{0};
    glfwGetFramebufferSize(window, &state_->size.x, &state_->size.y);
    glfwGetWindowSize(window, &points.x, &points.y);
    glfwGetCursorPos(window, &cursor.x, &cursor.y);
    const glm::vec2 mouse = glm::vec2{cursor} * glm::vec2{size()} / glm::vec2{glm::max(points, 1)};
    gathered.mouse_moved = gathered.button ? mouse - gathered.mouse : glm::vec2{0};
    gathered.mouse = mouse;
    gathered.button = glfwGetMouseButton(window, GLFW_MOUSE_BUTTON_LEFT) == GLFW_PRESS;
    gathered.pixels_per_point = points.x > 0 ? static_cast<float>(size().x) / static_cast<float>(points.x) : 1;
    gathered.wants_to_close = glfwWindowShouldClose(window) == GLFW_TRUE;
    glfwSetWindowShouldClose(window, GLFW_FALSE);
    input = gathered;
    const auto is_escape = [](const Event& event) {
        return event.kind == Event::Kind::key && event.code == static_cast<int>(Key::escape);
    };
    return state_->keep_open || !(input.wants_to_close || std::ranges::any_of(input.events, is_escape));
}

void Context::keep_open() { state_->keep_open = true; }

const char* Context::clipboard() const {
    const char* text = state_->window != nullptr ? glfwGetClipboardString(state_->window) : nullptr;
    return text != nullptr ? text : "";
}

void Context::set_clipboard(const char* text) {
    if (state_->window != nullptr) glfwSetClipboardString(state_->window, text);
}

void Context::set_title(const std::string& title) {
    if (state_->window != nullptr) glfwSetWindowTitle(state_->window, title.c_str());
}

glm::ivec2 Context::size() const { return glm::max(state_->size, 1); }

} // namespace example
