#pragma once

#include "app.hpp"

#include <imgui.h>

#include <deque>
#include <functional>
#include <optional>
#include <string>

namespace example {

/// Dear ImGui on the examples' input, drawn as sparkbone triangles so that it works without a display too.
class Ui {
public:
    /// Writes in the first of these TrueType files that exists, and otherwise in ImGui's own font.
    explicit Ui(std::span<const char* const> fonts = {}, float font_size = 13);
    Ui(const Ui&) = delete;
    Ui& operator=(const Ui&) = delete;
    ~Ui();

    /// Starts a panel down the left side, and takes the mouse from the scene while it is over the panel.
    static void begin(App& app, float width);
    void end(const App& app);

    /// For a tool that lays out its own windows and takes the keyboard. ImGui sees only one click or key in a frame, so
    /// `windows` is called as often as it takes to work through the input. An `ImTextureID` is an OpenGL texture's
    /// name.
    void run(App& app, const std::function<void()>& windows);
    /// Draws what `run` laid out.
    void draw(const App& app);

    /// Widgets for text from a user or a file, which ImGui's own would cut at "##". `id` tells those of a list apart.
    static bool checkbox(std::size_t id, const std::string& text, bool& value);
    static bool selectable(std::size_t id, const std::string& text, bool selected);

private:
    void feed();

    sb::gl::TriangleRenderer renderer_;
    std::optional<sb::gl::Texture> font_;
    std::vector<sb::ColorVertex> vertices_;
    std::deque<Event> events_;
    int settling_ = 0; // Frames until what the last click or key opened has appeared and taken the keyboard.
};

} // namespace example
