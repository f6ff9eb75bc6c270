#include "form.hpp"
#include "layer_commands.hpp"
#include "panels.hpp"

namespace editor {
namespace {

/// Wants the fields that have one of these names, or those that have none of them.
struct Named {
    std::vector<std::string_view> names;
    bool wanted = true;

    bool operator()(std::string_view name) const { return (std::ranges::count(names, name) > 0) == wanted; }
    Named operator!() const { return {names, !wanted}; }
};

void layer_name(Workspace& workspace, const sb::EffectLayer& layer) {
    std::string name = layer.name;
    ImGui::SetNextItemWidth(-1);
    if (std::exchange(workspace.wants_rename, false)) ImGui::SetKeyboardFocusHere();
    ImGui::PushID(static_cast<int>(*workspace.document.layer));
    // Room is left for the number that a taken name gets.
    if (text_box(name, 250)) rename_layer(workspace, name);
    ImGui::PopID();
    tooltip("The layer's name (F2). Other layers spawn from it by this name.");
}

template <std::invocable Contents> void tab(const char* label, Contents contents) {
    if (!ImGui::BeginTabItem(label)) return;
    ImGui::BeginChild("fields");
    ImGui::Dummy({0, 2});
    contents();
    ImGui::EndChild();
    ImGui::EndTabItem();
}

void layer_tabs(Form& form, sb::EffectLayer& layer, const std::string& path) {
    const auto show = [&](auto& part, const char* step, const Named& wanted) {
        form.go_to(path + step);
        form.fields(part, wanted);
    };
    // The first tab has whatever the others leave, so a new field in the tables appears by itself.
    tab("Emitter", [&] {
        show(layer, "", !Named{{"name", "emitter", "modules", "renderer", "material"}});
        heading({"births", "When particles are born."}, false);
        show(layer.emitter, ".emitter", !Named{{"shape", "position", "scale", "bursts", "source", "start"}});
        show(layer.emitter, ".emitter", Named{{"shape"}});
        heading({"placement", "Moves and stretches the shape."}, false);
        show(layer.emitter, ".emitter", Named{{"position", "scale"}});
        show(layer.emitter, ".emitter", Named{{"bursts", "source"}});
    });
    tab("Start", [&] { show(layer.emitter, ".emitter", Named{{"start"}}); });
    tab("Modules", [&] { show(layer, "", Named{{"modules"}}); });
    tab("Look", [&] {
        show(layer, "", Named{{"material"}});
        show(layer, "", Named{{"renderer"}});
    });
}

} // namespace

void show_inspector(Workspace& workspace, const Area& area) {
    Document& document = workspace.document;
    Form form{workspace};
    begin_panel("inspector", area);
    if (document.layer) {
        sb::EffectLayer& layer = document.effect.layers[*document.layer];
        layer_name(workspace, layer);
        ImGui::Dummy({0, 2});
        if (ImGui::BeginTabBar("parts")) {
            layer_tabs(form, layer, "layers[" + std::to_string(*document.layer) + "]");
            ImGui::EndTabBar();
        }
    } else {
        form.fields(document.effect, !Named{{"layers", "parameters"}});
        form.fields(document.effect, Named{{"parameters"}});
    }
    ImGui::End();
}

} // namespace editor
