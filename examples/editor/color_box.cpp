#include "color_box.hpp"

#include "theme.hpp"

#include <glm/gtc/color_space.hpp>

#include <algorithm>

namespace editor {
namespace {

float brightness_of(const glm::vec4& linear) { return std::max({linear.r, linear.g, linear.b, 1.0f}); }

glm::vec4 to_srgb(const glm::vec4& linear) {
    return glm::convertLinearToSRGB(glm::vec4{glm::vec3{linear} / brightness_of(linear), std::min(linear.a, 1.0f)});
}

bool color_picker(glm::vec4& color) {
    // The picker keeps its own colour while it is open, since a grey that was converted back would forget its hue.
    static glm::vec4 picked;
    static float brightness;
    const ImVec4 shown = ImColor{screen_color(color)};
    if (ImGui::ColorButton("##swatch", shown, ImGuiColorEditFlags_AlphaPreviewHalf | ImGuiColorEditFlags_NoTooltip)) {
        picked = to_srgb(color);
        brightness = brightness_of(color);
        ImGui::OpenPopup("picker");
    }
    if (!ImGui::BeginPopup("picker")) return false;
    constexpr float width = 260;
    ImGui::SetNextItemWidth(width);
    bool changed = ImGui::ColorPicker4("##picker", &picked.r,
                                       ImGuiColorEditFlags_AlphaBar | ImGuiColorEditFlags_NoSidePreview |
                                           ImGuiColorEditFlags_NoSmallPreview | ImGuiColorEditFlags_DisplayHex);
    ImGui::SetNextItemWidth(width);
    changed |=
        ImGui::DragFloat("##brightness", &brightness, 0.02f, 1, 1e4f, "brightness %.2f", ImGuiSliderFlags_AlwaysClamp);
    ImGui::EndPopup();
    if (!changed) return false;
    const glm::vec4 linear = glm::convertSRGBToLinear(picked) * glm::vec4{glm::vec3{brightness}, 1};
    color = glm::round(linear * 1000.0f) / 1000.0f;
    return true;
}

} // namespace

ImU32 screen_color(const glm::vec4& linear) {
    const glm::vec4 srgb = to_srgb(linear);
    return ImColor{srgb.r, srgb.g, srgb.b, srgb.a};
}

bool color_box(const sb::FieldInfo& info, glm::vec4& color, float width) {
    if (!is_color(info)) return number_boxes(info, {&color.r, 4}, width);
    const bool picked = color_picker(color);
    ImGui::SameLine();
    return number_boxes(info, {&color.r, 4}, width - row_height - gap) || picked;
}

} // namespace editor
