#include "color_box.hpp"
#include "icons.hpp"
#include "layer_commands.hpp"
#include "names.hpp"
#include "panels.hpp"
#include "widgets.hpp"

namespace editor {
namespace {

void visibility_buttons(Workspace& workspace, const std::string& name) {
    Preview& preview = workspace.preview;

    const bool hide =
        icon_button(Icon::eye, "Hide it in the preview", preview.shows(name) ? colors::text : colors::off);
    if (hide && preview.hidden.erase(name) == 0) preview.hidden.insert(name);
    ImGui::SameLine(0, 0);
    const bool solo = icon_button(Icon::solo, "Show it alone", preview.solo == name ? colors::driven : colors::off);
    if (solo) preview.solo = preview.solo == name ? std::nullopt : std::optional{name};
    if (hide || solo) preview.change(workspace.document.effect);
}

/// Returns where its layer has been dragged to.
std::size_t layer_row(Workspace& workspace, std::size_t index) {
    Document& document = workspace.document;
    const sb::EffectLayer& layer = document.effect.layers[index];
    visibility_buttons(workspace, layer.name);
    ImGui::SameLine();

    ImGui::PushStyleColor(ImGuiCol_Button, document.layer == index ? ImGui::GetColorU32(ImGuiCol_Header) : 0U);
    ImGui::Button("##row", {-1, row_height});
    ImGui::PopStyleColor();

    if (ImGui::IsItemActivated()) document.layer = index;
    if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) workspace.wants_rename = true;

    const Area row = Area::of_last_item();
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.AddCircleFilled(Point{row.at(0, 0.5f) + glm::vec2{10, 0}}, 4, layer_color(index));
    const bool faulty = document.faulty("layers[" + std::to_string(index) + "]");
    draw_text({row.corner + glm::vec2{20, 0}, {row.size.x - 66, row.size.y}},
              layer.name.empty() ? "layer " + std::to_string(index) : layer.name,
              faulty          ? colors::error
              : layer.enabled ? colors::text
                              : colors::faint);
    if (document.fault().empty() && ImGui::IsItemVisible())
        draw_text(row.inset(6, 0), std::to_string(workspace.preview.particles(index)), colors::plain, 1);

    if (!ImGui::IsItemActive() && !ImGui::IsItemDeactivated()) return index;
    const float pitch = row_height + gap;
    const float rows =
        glm::clamp(std::floor((ImGui::GetMousePos().y - row.corner.y) / pitch), -static_cast<float>(index),
                   static_cast<float>(document.effect.layers.size() - 1 - index));
    const float line = row.corner.y + (rows > 0 ? rows + 1 : rows) * pitch - gap / 2;
    if (rows != 0) draw.AddLine({row.corner.x, line}, {row.end().x, line}, colors::accent, 2);
    const bool dropped = ImGui::IsItemDeactivated() && ImGui::IsMouseReleased(ImGuiMouseButton_Left);
    return dropped ? static_cast<std::size_t>(static_cast<float>(index) + rows) : index;
}

void layer_buttons(Workspace& workspace) {
    ImGui::AlignTextToFramePadding();
    ImGui::TextDisabled("LAYERS");
    ImGui::SameLine(ImGui::GetContentRegionMax().x - 3 * row_height);
    if (icon_button(Icon::add, "Add a layer (Ctrl+L)")) add_layer(workspace);
    ImGui::BeginDisabled(!workspace.document.layer);
    ImGui::SameLine(0, 0);
    if (icon_button(Icon::copy, "Duplicate the layer (Ctrl+D)")) duplicate_layer(workspace);
    ImGui::SameLine(0, 0);
    if (icon_button(Icon::remove, "Remove the layer (Delete)")) remove_layer(workspace);
    ImGui::EndDisabled();
}

bool parameter_control(sb::fx::Number& number, float width) {
    ImGui::SetNextItemWidth(width);
    return ImGui::SliderFloat("##value", &number.value, number.low, number.high, "%.2f", ImGuiSliderFlags_AlwaysClamp);
}
bool parameter_control(sb::fx::Vector& vector, float width) { return number_boxes({}, {&vector.value.x, 3}, width); }
bool parameter_control(sb::fx::Color& color, float width) {
    return color_box({.unit = "RGBA", .low = 0, .high = 1e4f}, color.value, width);
}

void parameter_controls(Document& document) {
    if (document.effect.parameters.empty()) return;
    ImGui::Dummy({0, 10});
    ImGui::TextDisabled("PARAMETERS");
    const float width = ImGui::GetContentRegionAvail().x;
    int id = 0;
    for (sb::fx::Parameter& parameter : document.effect.parameters) {
        ImGui::PushID(id++);
        ImGui::Dummy({width, row_height - gap});
        draw_text(Area::of_last_item(), name_of(parameter), colors::driven);
        if (std::visit([&](auto& kind) { return parameter_control(kind, width); }, parameter)) document.touch();
        ImGui::PopID();
    }
}

} // namespace

void show_layer_list(Workspace& workspace, const Area& area) {
    Document& document = workspace.document;
    begin_panel("layers", area);
    if (list_row("Effect", !document.layer, "parameters, detail")) document.layer.reset();
    ImGui::Dummy({0, 2});
    layer_buttons(workspace);
    for (std::size_t i = 0; i < document.effect.layers.size(); ++i) {
        ImGui::PushID(static_cast<int>(i));
        if (const std::size_t to = layer_row(workspace, i); to != i) move_layer(workspace, to);
        ImGui::PopID();
    }
    parameter_controls(document);
    ImGui::End();
}

} // namespace editor
