#pragma once

#include "support/quit.hpp"

#include <sparkbone/core/fields.hpp>
#include <sparkbone/particles/curve.hpp>

#include <span>

// Boxes of numbers, which are dragged, or clicked and typed into. Each keeps to its field's limits, shows angles in
// degrees, and returns whether it changed its value.
namespace editor {

bool is_color(const sb::FieldInfo& info);
/// The unit that its boxes are in.
std::string shown_unit(const sb::FieldInfo& info);
/// Such as "From 0 to 1."; empty if it has none that matter.
std::string shown_limits(const sb::FieldInfo& info);

/// Side by side, in this width.
bool number_boxes(const sb::FieldInfo& info, std::span<float> values, float width);
bool whole_number_box(const sb::FieldInfo& info, std::int64_t& value, float width);
/// Either end pushes the other.
bool range_boxes(const sb::FieldInfo& info, sb::Range& range, float width);

} // namespace editor
