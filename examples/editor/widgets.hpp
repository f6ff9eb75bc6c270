#pragma once

#include "points.hpp"
#include "theme.hpp"

#include <span>
#include <string>

// ImGui cuts a label at "##" and reads "%" in a format. These show any text as it is.
namespace editor {

/// On one line, in the middle of the area's height, and cut off at its edge. `align` is 0 for left and 1 for right.
void draw_text(const Area& area, const std::string& text, ImU32 color = colors::text, float align = 0);
void paragraph(const std::string& text, ImU32 color = colors::text);
/// For the last item, once the mouse has rested on it.
void tooltip(const std::string& text);

/// A row of a list or a menu, with a fainter `note` at its right.
bool list_row(const std::string& text, bool selected, const std::string& note = {});
/// A box that drops down a list. If it returns true, add rows and then call `ImGui::EndCombo`.
bool begin_choice(const std::string& chosen);
/// The same for the values of an enumeration, which have these names. Returns whether it changed.
template <class E>
    requires std::is_enum_v<E>
bool choice_box(E& value, std::span<const char* const> names) {
    const E old = value;
    if (!begin_choice(names[static_cast<std::size_t>(value)])) return false;
    for (std::size_t i = 0; i < names.size(); ++i)
        if (list_row(names[i], static_cast<E>(i) == old)) value = static_cast<E>(i);
    ImGui::EndCombo();
    return value != old;
}
/// Returns true while what is typed differs from `text`, which it then sets.
bool text_box(std::string& text, std::size_t most_bytes, ImGuiInputTextFlags flags = 0);

/// The box that is being dragged or typed into, or 0.
ImGuiID held_item();
/// Lets go of it, so that it cannot write its text over a change from elsewhere.
void stop_typing();

/// Closes any menu, list or picker, but no dialog.
void close_popups();

/// Starts a window that stays in its area. Call `ImGui::End` afterwards.
void begin_panel(const char* id, const Area& area, ImGuiWindowFlags flags = 0);

/// Starts a window in the middle that blocks all others. A height of 0 fits its contents.
bool begin_dialog(const char* id, const Point& size);
void end_dialog(bool close);

/// Whether a key was pressed with exactly these modifiers. A letter is a capital.
bool key_pressed(int key, bool control = false, bool shift = false);

/// As `printf` would write one number.
std::string formatted(const char* format, double number);

} // namespace editor
