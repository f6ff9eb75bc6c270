#pragma once

#include "numbers.hpp"

#include <imgui.h>

namespace editor {

/// How a linear colour looks on the screen. One that is brighter than white keeps its hue.
ImU32 screen_color(const glm::vec4& linear);

/// Four numbers. For a colour they are linear, and follow a swatch that opens a picker.
bool color_box(const sb::FieldInfo& info, glm::vec4& color, float width);

} // namespace editor
