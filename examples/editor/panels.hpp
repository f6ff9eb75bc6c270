#pragma once

#include "points.hpp"
#include "workspace.hpp"

// The parts of the window. Each is in the file of its name.
namespace editor {

/// The bar of menus, and the keys that stand for their items.
void show_menus(Workspace& workspace);
/// The layers, and a slider for each parameter.
void show_layer_list(Workspace& workspace, const Area& area);
/// The fields of the selected layer, or of the effect.
void show_inspector(Workspace& workspace, const Area& area);
void show_timeline(Workspace& workspace, const Area& area);
/// What lies over the picture: the camera's controls, counts and costs, and messages.
void show_viewport(Workspace& workspace, const Area& area, double draw_milliseconds);
/// The outline of the selected layer's shape, in the current window.
void show_emitter_outline(const Workspace& workspace, const Area& area);

} // namespace editor
