#pragma once

#include "theme.hpp"

#include <cstdint>

namespace editor {

/// They are drawn in lines, so they need no font.
enum class Icon : std::uint8_t { add, remove, copy, up, down, right, eye, solo, link, endless, play, pause, restart };

void draw_icon(Icon icon, ImVec2 middle, ImU32 color);
/// A square button with no background until it is pointed at. `help` is its tooltip and its ID.
bool icon_button(Icon icon, const char* help, ImU32 color = colors::text);

} // namespace editor
