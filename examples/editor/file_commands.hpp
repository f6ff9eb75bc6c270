#pragma once

#include "workspace.hpp"

// Whatever would lose work asks first. Each outcome is also printed, as a line for a terminal or a script.
namespace editor {

/// Plays the workspace's document from its start.
void begin_editing(Workspace& workspace);
void new_effect(Workspace& workspace);
/// With no file, it lets the user choose one.
void open_effect(Workspace& workspace, const std::filesystem::path& file = {});
/// `then` follows only if the effect was saved.
void save(Workspace& workspace, const std::function<void()>& then = {});
void save_as(Workspace& workspace, const std::function<void()>& then = {});
void quit(Workspace& workspace);

/// Reloads the effect if its file has changed and there are no edits to lose.
void watch_file(Workspace& workspace);
void reload(Workspace& workspace);

/// For the selected layer.
void choose_png(Workspace& workspace);
/// A PNG file becomes the selected layer's texture, and any other is opened.
void drop_file(Workspace& workspace, const std::filesystem::path& file);

} // namespace editor
