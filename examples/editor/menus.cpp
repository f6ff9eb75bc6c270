#include "file_commands.hpp"
#include "layer_commands.hpp"
#include "panels.hpp"
#include "widgets.hpp"

namespace editor {
namespace {

using example::Key;

struct Shortcut {
    const char* text;
    int key;
    bool control = false;
    bool shift = false;
};

struct Command {
    const char* label;
    Shortcut shortcut;
    std::function<void()> act;
    bool enabled = true;
};

struct Menu {
    const char* label;
    bool while_typing; // Whether its keys work in a box, where others belong to the text.
    std::vector<Command> commands;
};

std::vector<Menu> menus_of(Workspace& workspace) {
    Document& document = workspace.document;
    Preview& preview = workspace.preview;
    const bool selected = document.layer.has_value();
    const std::size_t layer = document.layer.value_or(0);
    const std::size_t next = selected ? layer + 1 : 0;
    const auto code = [](Key key) { return static_cast<int>(key); };
    const auto step_by = [&preview](float seconds) {
        preview.playing = false;
        preview.seek(preview.time() + seconds);
    };
    return {{"File",
             true,
             {{"New", {"Ctrl+N", 'N', true}, [&] { new_effect(workspace); }},
              {"Open...", {"Ctrl+O", 'O', true}, [&] { open_effect(workspace); }},
              {"Save", {"Ctrl+S", 'S', true}, [&] { save(workspace); }},
              {"Save as...", {"Ctrl+Shift+S", 'S', true, true}, [&] { save_as(workspace); }},
              {"Quit", {"Ctrl+Q", 'Q', true}, [&] { quit(workspace); }}}},
            {"Edit",
             false,
             {{"Undo", {"Ctrl+Z", 'Z', true}, [&] { document.undo(); }, document.can_undo()},
              {"Redo", {"Ctrl+Y", 'Y', true}, [&] { document.redo(); }, document.can_redo()},
              {nullptr, {"Ctrl+Shift+Z", 'Z', true, true}, [&] { document.redo(); }}}},
            {"Layer",
             false,
             {{"Add", {"Ctrl+L", 'L', true}, [&] { add_layer(workspace); }},
              {"Duplicate", {"Ctrl+D", 'D', true}, [&] { duplicate_layer(workspace); }, selected},
              {"Rename", {"F2", code(Key::f2)}, [&] { workspace.wants_rename = true; }, selected},
              {"Remove", {"Delete", code(Key::erase)}, [&] { remove_layer(workspace); }, selected},
              {"Move up",
               {"Ctrl+Up", code(Key::arrow_up), true},
               [&, layer] { move_layer(workspace, layer - 1); },
               selected},
              {"Move down",
               {"Ctrl+Down", code(Key::arrow_down), true},
               [&, next] { move_layer(workspace, next); },
               selected},
              {"Select previous", {"Up", code(Key::arrow_up)}, [&, layer] { document.layer = layer - 1; }, layer > 0},
              {"Select next",
               {"Down", code(Key::arrow_down)},
               [&, next] { document.layer = next; },
               next < document.effect.layers.size()}}},
            {"Preview",
             false,
             {{"Play or pause", {"Space", ' '}, [&] { preview.toggle_play(); }},
              {"Back to the start", {"Home", code(Key::home)}, [&] { preview.seek(0); }},
              {"A frame back", {"Left", code(Key::arrow_left)}, [=] { step_by(-Preview::step); }},
              {"A frame on", {"Right", code(Key::arrow_right)}, [=] { step_by(Preview::step); }},
              {"Frame the effect", {"F", 'F'}, [&] { workspace.wants_framing = true; }}}}};
}

} // namespace

void show_menus(Workspace& workspace) {
    const bool in_dialog = !std::holds_alternative<std::monostate>(workspace.dialog);
    const bool busy = ImGui::IsAnyItemActive() || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
    if (!in_dialog && !ImGui::IsAnyItemActive() && key_pressed(static_cast<int>(Key::escape))) close_popups();
    const std::vector<Menu> menus = menus_of(workspace);
    const Command* chosen = nullptr;
    for (const Menu& menu : menus)
        for (const Command& command : menu.commands)
            if (const Shortcut& keys = command.shortcut; command.enabled && !in_dialog &&
                                                         (menu.while_typing || !busy) &&
                                                         key_pressed(keys.key, keys.control, keys.shift))
                chosen = &command;

    if (ImGui::BeginMainMenuBar()) {
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {14, 8});
        for (const Menu& menu : menus) {
            if (!ImGui::BeginMenu(menu.label)) continue;
            for (const Command& command : menu.commands)
                if (command.label != nullptr &&
                    ImGui::MenuItem(command.label, command.shortcut.text, false, command.enabled))
                    chosen = &command;
            ImGui::EndMenu();
        }
        ImGui::PopStyleVar();
        const Area bar{ImGui::GetWindowPos(), ImGui::GetWindowSize()};
        const Document& document = workspace.document;
        draw_text(bar, document.name() + (document.unsaved() ? " (not saved)" : ""), colors::text, 0.5f);
        draw_text({bar.at(0.7f, 0), {bar.size.x * 0.3f - 12, bar.size.y}}, workspace.status, colors::faint, 1);
        ImGui::EndMainMenuBar();
    }
    if (chosen == nullptr) return;
    stop_typing();
    chosen->act();
}

} // namespace editor
