#include "icons.hpp"

#include "points.hpp"
#include "widgets.hpp"

namespace editor {

void draw_icon(Icon icon, ImVec2 middle, ImU32 color) {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    color = ImGui::GetColorU32(color); // Fades it when it is disabled.
    const auto at = [&](float x, float y) { return ImVec2{middle.x + x, middle.y + y}; };
    const auto line = [&](std::initializer_list<ImVec2> points) {
        canvas.AddPolyline(points.begin(), static_cast<int>(points.size()), color, 0, 1.5f);
    };
    const auto ring = [&](float x, float radius) { canvas.AddCircle(at(x, 0), radius, color, 16, 1.3f); };
    switch (icon) {
    case Icon::add: line({at(-5, 0), at(5, 0)}); return line({at(0, -5), at(0, 5)});
    case Icon::remove: line({at(-4, -4), at(4, 4)}); return line({at(-4, 4), at(4, -4)});
    case Icon::copy:
        canvas.AddRect(at(-6, -3), at(3, 6), color, 1);
        return line({at(-3, -5.5f), at(5.5f, -5.5f), at(5.5f, 3)});
    case Icon::up: return line({at(-4, 2), at(0, -2), at(4, 2)});
    case Icon::down: return line({at(-4, -2), at(0, 2), at(4, -2)});
    case Icon::right: return line({at(-2, -4), at(2, 0), at(-2, 4)});
    case Icon::eye:
        for (const float lid : {-8.0f, 8.0f}) canvas.AddBezierQuadratic(at(-7, 0), at(0, lid), at(7, 0), color, 1.2f);
        return canvas.AddCircleFilled(middle, 2.2f, color);
    case Icon::solo: ring(0, 5.5f); return canvas.AddCircleFilled(middle, 2.2f, color);
    case Icon::link: ring(3, 3); return line({at(-6, 0), at(0, 0)});
    case Icon::endless: ring(-3.2f, 3.2f); return ring(3.2f, 3.2f);
    case Icon::play: return canvas.AddTriangleFilled(at(-4, -6), at(6, 0), at(-4, 6), color);
    case Icon::pause:
        for (const float x : {-5.0f, 2.0f}) canvas.AddRectFilled(at(x, -5), at(x + 3, 5), color);
        return;
    case Icon::restart:
        canvas.AddRectFilled(at(-5, -5), at(-3, 5), color);
        return canvas.AddTriangleFilled(at(5, -5), at(5, 5), at(-3, 0), color);
    }
}

bool icon_button(Icon icon, const char* help, ImU32 color) {
    ImGui::PushID(help);
    ImGui::PushStyleColor(ImGuiCol_Button, 0U);
    const bool pressed = ImGui::Button("", {row_height, row_height});
    ImGui::PopStyleColor();
    ImGui::PopID();
    draw_icon(icon, Area::of_last_item().at(0.5f, 0.5f), color);
    tooltip(help);
    return pressed;
}

} // namespace editor
