#pragma once

#include "app.hpp"

#include <imgui.h>

#include <optional>
#include <string>

namespace example {

/// Dear ImGui on the examples' input, drawn as sparkbone triangles so that it works without a display too.
class Ui {
public:
    Ui();
    Ui(const Ui&) = delete;
    Ui& operator=(const Ui&) = delete;
    ~Ui();

    /// Starts a panel down the left side, and takes the mouse from the scene while it is over the panel.
    static void begin(App& app, float width);
    void end(const App& app);

    /// Widgets for text from a user or a file, which ImGui's own would cut at "##". `id` tells those of a list apart.
    static bool checkbox(std::size_t id, const std::string& text, bool& value);
    static bool selectable(std::size_t id, const std::string& text, bool selected);

private:
    sb::gl::TriangleRenderer renderer_;
    std::optional<sb::gl::Texture> font_;
    std::vector<sb::ColorVertex> vertices_;
};

} // namespace example
