#include "widgets.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <cstdio>

namespace editor {

void draw_text(const Area& area, const std::string& text, ImU32 color, float align) {
    std::string line = text;
    std::ranges::replace(line, '\n', ' ');
    const Point size = ImGui::CalcTextSize(line.c_str());
    const Point start = glm::floor(area.corner + glm::max(area.size - size, 0.0f) * glm::vec2{align, 0.5f});
    const ImVec4 clip{area.corner.x, area.corner.y, area.end().x, area.end().y};
    ImGui::GetWindowDrawList()->AddText(nullptr, 0, start, ImGui::GetColorU32(color), line.c_str(), nullptr, 0, &clip);
}

void paragraph(const std::string& text, ImU32 color) {
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::TextWrapped("%s", text.c_str());
    ImGui::PopStyleColor();
}

void tooltip(const std::string& text) {
    if (!ImGui::IsItemHovered() || ImGui::IsAnyItemActive() || GImGui->HoveredIdTimer < 0.4f) return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(340);
    ImGui::TextUnformatted(text.c_str());
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

bool list_row(const std::string& text, bool selected, const std::string& note) {
    ImGui::PushID(static_cast<int>(std::hash<std::string>{}(text)));
    const bool pressed = ImGui::Selectable("", selected, 0, {0, row_height - gap});
    ImGui::PopID();
    if (!ImGui::IsItemVisible()) return pressed;
    const Area area = Area::of_last_item().inset(6, 0);
    draw_text(area, text);
    draw_text(area, note, colors::faint, 1);
    return pressed;
}

bool begin_choice(const std::string& chosen) {
    const Area box{ImGui::GetCursorScreenPos(), {ImGui::CalcItemWidth() - row_height, row_height}};
    ImGuiWindow* const owner = ImGui::GetCurrentWindow();
    const bool open = ImGui::BeginCombo("##choice", nullptr, ImGuiComboFlags_HeightLarge);
    // The list is now the current window, and the text belongs in the box.
    ImGuiWindow* const current = std::exchange(GImGui->CurrentWindow, owner);
    draw_text(box.inset(6, 0), chosen);
    GImGui->CurrentWindow = current;
    return open;
}

bool text_box(std::string& text, std::size_t most_bytes, ImGuiInputTextFlags flags) {
    std::string typed = text;
    typed.resize(std::max(most_bytes, text.size()) + 1);
    if (!ImGui::InputText("##text", typed.data(), typed.size(), flags | ImGuiInputTextFlags_AutoSelectAll))
        return false;
    text = typed.c_str();
    return true;
}

ImGuiID held_item() { return ImGui::GetActiveID(); }

void stop_typing() { ImGui::ClearActiveID(); }

void close_popups() { ImGui::ClosePopupsExceptModals(); }

void begin_panel(const char* id, const Area& area, ImGuiWindowFlags flags) {
    ImGui::SetNextWindowPos(area.corner);
    ImGui::SetNextWindowSize(area.size);
    ImGui::Begin(id, nullptr,
                 flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoNavFocus);
}

bool begin_dialog(const char* id, const Point& size) {
    if (!ImGui::IsPopupOpen(id)) ImGui::OpenPopup(id);
    ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), ImGuiCond_Always, {0.5f, 0.5f});
    ImGui::SetNextWindowSize(size);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {18, 16});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 6);
    const bool open = ImGui::BeginPopupModal(id, nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
    ImGui::PopStyleVar(2);
    return open;
}

void end_dialog(bool close) {
    if (close) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

bool key_pressed(int key, bool control, bool shift) {
    return ImGui::IsKeyPressed(key, false) && ImGui::GetIO().KeyCtrl == control && ImGui::GetIO().KeyShift == shift;
}

std::string formatted(const char* format, double number) {
    char text[96];
    std::snprintf(text, sizeof text, format, number);
    return text;
}

} // namespace editor
