#pragma once

#include <glm/glm.hpp>
#include <imgui.h>

namespace editor {

/// A place or size on the screen, which passes between ImGui and GLM's arithmetic.
struct Point : glm::vec2 {
    Point(float across, float down) : glm::vec2{across, down} {}
    Point(const glm::vec2& point) : glm::vec2{point} {}
    Point(const ImVec2& point) : glm::vec2{point.x, point.y} {}
    operator ImVec2() const { return {x, y}; }
};

/// A rectangle on the screen.
struct Area {
    Point corner{0, 0};
    Point size{0, 0};

    static Area of_last_item() { return {ImGui::GetItemRectMin(), ImGui::GetItemRectSize()}; }
    /// From (0, 0) at the top left to (1, 1) at the bottom right.
    [[nodiscard]] Point at(float across, float down) const { return corner + size * glm::vec2{across, down}; }
    [[nodiscard]] Point end() const { return corner + size; }
    /// The reverse of `at`.
    [[nodiscard]] glm::vec2 share(const Point& point) const { return (point - corner) / size; }
    [[nodiscard]] Area inset(float across, float down) const {
        const glm::vec2 margin{across, down};
        return {corner + margin, glm::max(size - 2.0f * margin, 1.0f)};
    }
};

} // namespace editor
