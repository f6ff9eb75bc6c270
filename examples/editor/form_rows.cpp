#include "form_rows.hpp"

#include "icons.hpp"
#include "widgets.hpp"

#include <algorithm>

namespace editor {
namespace {

constexpr float label_width = 156;

} // namespace

std::string spoken(std::string name) {
    std::ranges::replace(name, '_', ' ');
    return name;
}

bool row_label(const sb::FieldInfo& info, const RowLabel& label) {
    ImGui::InvisibleButton("label", {label_width, row_height});
    const Area area = Area::of_last_item().inset(2, 0);

    draw_text(area, spoken(info.name), label.faulty ? colors::error : label.is_default ? colors::plain : colors::text);
    if (!is_color(info)) draw_text(area, shown_unit(info), colors::faint, 1);
    tooltip(info.help + (label.limits.empty() ? "" : "\n" + label.limits) +
            (label.is_default ? "" : "\nRight-click to reset it."));
    const bool reset = ImGui::IsItemClicked(ImGuiMouseButton_Right) && !label.is_default;
    ImGui::SameLine();
    return reset;
}

float boxes_width() { return std::max(ImGui::GetContentRegionAvail().x - row_height - gap, 4 * row_height); }

void heading(const sb::FieldInfo& info, bool faulty) {
    std::string title = spoken(info.name);
    for (char& letter : title) letter = static_cast<char>(std::toupper(letter));
    ImGui::Dummy({0, 2});
    ImGui::InvisibleButton("heading", {std::max(ImGui::GetContentRegionAvail().x, 1.0f), row_height - gap});
    const Area area = Area::of_last_item().inset(2, 0);
    draw_text(area, title, faulty ? colors::error : colors::accent);
    const Point line = area.at(0, 0.5f) + glm::vec2{ImGui::CalcTextSize(title.c_str()).x + 8, 0};
    ImGui::GetWindowDrawList()->AddLine(line, area.at(1, 0.5f), colors::grid);
    tooltip(info.help);
}

bool item_bar(const std::string& title, const char* help, bool faulty, ItemAction& action) {
    const Area bar{ImGui::GetCursorScreenPos(), {ImGui::GetContentRegionAvail().x, row_height}};
    ImGui::GetWindowDrawList()->AddRectFilled(bar.corner, bar.end(), ImGui::GetColorU32(ImGuiCol_Button), 3);
    const ImGuiID id = ImGui::GetID(title.c_str());
    bool open = ImGui::GetStateStorage()->GetBool(id, true);
    if (ImGui::InvisibleButton("fold", {std::max(bar.size.x - 3 * row_height, 1.0f), row_height}))
        ImGui::GetStateStorage()->SetBool(id, open = !open);
    if (*help != 0) tooltip(help);
    draw_icon(open ? Icon::down : Icon::right, Point{bar.corner + row_height / 2}, colors::faint);
    draw_text(Area::of_last_item().inset(row_height, 0), title, faulty ? colors::error : colors::text);
    const auto button = [&](Icon icon, const char* tip, ItemAction does) {
        ImGui::SameLine(0, 0);
        if (icon_button(icon, tip, colors::faint)) action = does;
    };
    button(Icon::up, "Move it up", ItemAction::raise);
    button(Icon::down, "Move it down", ItemAction::lower);
    button(Icon::remove, "Remove it", ItemAction::remove);
    return open;
}

} // namespace editor
