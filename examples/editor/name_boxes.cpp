#include "name_boxes.hpp"

#include "file_commands.hpp"
#include "icons.hpp"
#include "names.hpp"
#include "texture_paths.hpp"
#include "widgets.hpp"

#include <sparkbone/effects/fields.hpp>

namespace editor {
namespace {

constexpr std::size_t longest_name = 256;

/// Any name can be typed, since a game has its own. If `open` is set, add rows and then call `ImGui::EndPopup`.
bool name_with_list(std::string& name, float width, bool& open) {
    ImGui::SetNextItemWidth(width - row_height - gap);
    const bool typed = text_box(name, longest_name);
    ImGui::SameLine();
    if (ImGui::ArrowButton("list", ImGuiDir_Down)) ImGui::OpenPopup("names");
    open = ImGui::BeginPopup("names");
    return typed;
}

void draw_thumbnail(GLuint texture, const Area& area, const glm::vec2& grid = glm::vec2{1}) {
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.AddRectFilled(area.corner, area.end(), IM_COL32(10, 11, 14, 255));
    // ImGui carries a texture's name as a pointer.
    const auto id = reinterpret_cast<ImTextureID>(std::uintptr_t{texture}); // NOLINT(performance-no-int-to-ptr)
    if (texture != 0) draw.AddImage(id, area.corner, area.end(), {0, 0}, Point{1.0f / grid});
}

bool texture_grid(example::EffectScene& scene, sb::fx::Material& material) {
    constexpr float side = 72;
    // Making all the textures takes a second or so, which is spread over frames.
    static int made = 0;
    made = std::min(made + 1, 1000);
    bool changed = false;
    int count = 0;
    for (const std::string& name : scene.texture_names()) {
        if (is_png(name)) continue;
        if (count++ % 6 != 0) ImGui::SameLine();
        const glm::uvec2 grid = example::EffectScene::flipbook_grid(name);
        if (ImGui::Selectable(("##" + name).c_str(), name == material.texture, 0, {side, side + 18})) {
            material.texture = name;
            material.columns = grid.x;
            material.rows = grid.y;
            changed = true;
        }
        const Area cell = Area::of_last_item().inset(2, 2);
        draw_thumbnail(count <= made ? scene.texture(name) : 0, {cell.corner, {side, side}}, grid);
        draw_text({cell.corner + glm::vec2{0, side}, {side, 18}}, name, colors::text, 0.5f);
    }
    return changed;
}

/// A row of a list that sets `name` to `value`.
bool offer(std::string& name, const std::string& value, const std::string& note = {}) {
    if (!list_row(value.empty() ? "(none)" : value, name == value, note)) return false;
    name = value;
    return true;
}

} // namespace

bool texture_box(Workspace& workspace, sb::fx::Material& material, float width) {
    ImGui::BeginGroup();
    bool open = false;
    bool changed = name_with_list(material.texture, width, open);
    if (open) {
        changed |= texture_grid(workspace.preview.scene, material);
        ImGui::EndPopup();
    }
    constexpr float side = 2 * row_height + gap;
    ImGui::Dummy({side, side});
    draw_thumbnail(workspace.preview.scene.texture(material.texture), Area::of_last_item());
    ImGui::SameLine();
    if (ImGui::Button("PNG file...", {width - side - gap, 0})) choose_png(workspace);
    tooltip("Or drop one on the window. Its path is kept from the folder of the effect's file.");
    ImGui::EndGroup();
    return changed;
}

bool mesh_box(std::string& mesh, float width) {
    bool open = false;
    bool changed = name_with_list(mesh, width, open);
    if (!open) return changed;
    ImGui::Dummy({140, 0});
    for (const std::string& name : example::EffectScene::mesh_names()) changed |= offer(mesh, name);
    ImGui::EndPopup();
    return changed;
}

bool source_box(const Document& document, std::string& source, float width) {
    ImGui::SetNextItemWidth(width);
    if (!begin_choice(source.empty() ? "(none)" : source)) return false;
    bool changed = offer(source, "");
    for (std::size_t i = 0; i < document.effect.layers.size(); ++i)
        if (const std::string& name = document.effect.layers[i].name; document.layer != i && !name.empty())
            changed |= offer(source, name);
    ImGui::EndCombo();
    return changed;
}

bool driver_button(sb::EffectAssetDesc& effect, std::string& driver, std::span<const sb::fx::Parameter> kinds) {
    if (icon_button(Icon::link, "Multiply it by a parameter, which a game sets for each instance",
                    driver.empty() ? colors::off : colors::driven))
        ImGui::OpenPopup("drivers");
    ImGui::SetNextWindowSize({240, 0});
    if (!ImGui::BeginPopup("drivers")) return false;
    const auto kind_name = [](const sb::fx::Parameter& parameter) -> std::string {
        return std::visit([]<sb::Described T>(const T&) { return sb::FieldTable<T>::name; }, parameter);
    };
    bool changed = offer(driver, "");
    for (const sb::fx::Parameter& parameter : effect.parameters)
        for (const sb::fx::Parameter& kind : kinds)
            if (parameter.index() == kind.index()) changed |= offer(driver, name_of(parameter), kind_name(parameter));
    ImGui::Separator();
    for (sb::fx::Parameter kind : kinds) {
        if (!list_row("New " + kind_name(kind) + " parameter", false)) continue;
        driver = free_parameter_name(effect, name_of(kind));
        std::visit([&](auto& parameter) { parameter.name = driver; }, kind);
        effect.parameters.push_back(std::move(kind));
        changed = true;
    }
    ImGui::EndPopup();
    return changed;
}

} // namespace editor
