#pragma once

#include "workspace.hpp"

// All but the first act on the selected layer, of which there must be one.
namespace editor {

void add_layer(Workspace& workspace);
void duplicate_layer(Workspace& workspace);
void remove_layer(Workspace& workspace);
/// To this place in the list, if there is such a place.
void move_layer(Workspace& workspace, std::size_t to);
/// A name that is taken gets a number.
void rename_layer(Workspace& workspace, const std::string& wanted);

} // namespace editor
