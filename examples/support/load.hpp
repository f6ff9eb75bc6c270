#pragma once

#include "quit.hpp"

#include <sparkbone/animation/model.hpp>
#include <sparkbone/core/aabb.hpp>

namespace example {

bool is_cooked(const std::string& path);
bool is_effect(const std::string& path);
/// Whether it ends in .graph.json, in any case.
bool is_graph(const std::string& path);

/// Picks the loader by the file's extension, decodes images if asked to, and prints any warnings.
sb::Result<sb::Model> load_model(const std::string& path, bool decode_images = true, const std::string& scene = "");

/// Stands a model on Y, if its file says which way is up.
sb::Model y_up(sb::Model model);

/// Removes the meshes of these names. A wrong name ends the program with the right ones.
void hide_meshes(sb::Model& model, const std::vector<std::string>& names);

/// The tight box round the vertices, or round the joints if there are no meshes: at rest, or all through a clip.
sb::Aabb measure(const sb::Model& model, const sb::Clip* clip = nullptr);

/// The first of the named clips that the model has. If it has none, the program ends with a list of those it has.
sb::Clip first_clip(const sb::Model& model, std::initializer_list<const char*> names);

} // namespace example
