#pragma once

#include "workspace.hpp"

// Boxes for the fields that name something, each with a list of what there is. They return whether they changed it.
namespace editor {

/// A grid of the built-in textures and a way to choose a PNG file. A flipbook brings its columns and rows.
bool texture_box(Workspace& workspace, sb::fx::Material& material, float width);
bool mesh_box(std::string& mesh, float width);
/// Any layer but the selected one, or none.
bool source_box(const Document& document, std::string& source, float width);
/// A button that lists the parameters which can drive a field, and makes new ones. `kinds` has a new one of each kind
/// that fits.
bool driver_button(sb::EffectAssetDesc& effect, std::string& driver, std::span<const sb::fx::Parameter> kinds);

} // namespace editor
