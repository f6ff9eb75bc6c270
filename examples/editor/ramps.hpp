#pragma once

#include "numbers.hpp"

// A key is dragged, a click beside the keys adds one, and a right click removes one. Under the picture are the numbers
// of the key that was last touched. Each returns whether it changed its keys.
namespace editor {

bool ramp_editor(const sb::FieldInfo& info, sb::Curve& curve);
bool ramp_editor(const sb::FieldInfo& info, sb::Gradient& gradient);

} // namespace editor
