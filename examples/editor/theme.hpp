#pragma once

#include <imgui.h>

namespace editor {

namespace colors {
inline constexpr ImU32 text = IM_COL32(222, 226, 234, 255);
inline constexpr ImU32 plain = IM_COL32(164, 172, 187, 255);
inline constexpr ImU32 faint = IM_COL32(128, 136, 152, 255);
inline constexpr ImU32 off = IM_COL32(84, 90, 104, 255);
inline constexpr ImU32 accent = IM_COL32(96, 178, 255, 255);
inline constexpr ImU32 driven = IM_COL32(255, 196, 92, 255);
inline constexpr ImU32 error = IM_COL32(255, 122, 112, 255);
inline constexpr ImU32 well = IM_COL32(18, 20, 25, 255);
inline constexpr ImU32 grid = IM_COL32(255, 255, 255, 20);
} // namespace colors

/// The height of a button or a box, in any font.
inline constexpr float row_height = 22;
inline constexpr float gap = 4;

inline constexpr const char* fonts[] = {"/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
                                        "C:/Windows/Fonts/tahoma.ttf", "/System/Library/Fonts/Supplemental/Tahoma.ttf"};
inline constexpr float font_size = 14;

void apply_theme();

/// Tells a layer from its neighbours, in the list and on the timeline.
ImU32 layer_color(size_t layer, float alpha = 1);

} // namespace editor
