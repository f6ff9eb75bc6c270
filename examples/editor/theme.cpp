#include "theme.hpp"

#include <cmath>
#include <initializer_list>

namespace editor {

void apply_theme() {
    ImGuiIO& io = ImGui::GetIO();
    io.ConfigDragClickToInputText = true;
    ImGuiStyle& style = ImGui::GetStyle();
    style.FramePadding = {6, (row_height - io.Fonts->Fonts[0]->FontSize) / 2};
    style.ItemSpacing = style.ItemInnerSpacing = {gap, gap};
    style.WindowPadding = {10, 8};
    style.FrameRounding = style.GrabRounding = style.TabRounding = 3;
    style.PopupRounding = style.ChildRounding = 5;
    style.WindowBorderSize = 0;
    style.ScrollbarSize = 11;

    const auto paint = [&](ImColor color, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) style.Colors[part] = color;
    };
    paint(colors::text, {ImGuiCol_Text});
    paint(colors::faint, {ImGuiCol_TextDisabled});
    paint(colors::accent, {ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive, ImGuiCol_DragDropTarget});
    paint(colors::well, {ImGuiCol_FrameBg, ImGuiCol_MenuBarBg});
    paint({31, 34, 41}, {ImGuiCol_WindowBg, ImGuiCol_ScrollbarBg, ImGuiCol_Tab});
    paint({38, 42, 51}, {ImGuiCol_PopupBg});
    paint({49, 54, 66}, {ImGuiCol_Button, ImGuiCol_Separator, ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive});
    paint({66, 73, 90}, {ImGuiCol_Border, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered});
    paint({44, 88, 138}, {ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_ButtonActive, ImGuiCol_TabActive,
                          ImGuiCol_SliderGrab, ImGuiCol_TextSelectedBg});
    paint({56, 108, 166}, {ImGuiCol_TabHovered});
    paint({0, 0, 0, 140}, {ImGuiCol_ModalWindowDimBg});
}

ImU32 layer_color(size_t layer, float alpha) {
    return ImColor::HSV(std::fmod(0.56f + 0.381f * static_cast<float>(layer), 1.0f), 0.5f, 0.92f, alpha);
}

} // namespace editor
