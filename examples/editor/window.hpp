#pragma once

#include "effect_file.hpp"
#include "support/app_options.hpp"

namespace editor {

/// Opens the window on a file, or on a new effect, and returns when the user has quit. Fails if the file does not load.
sb::Result<void> run(const example::AppOptions& options, const std::optional<std::string>& file);

} // namespace editor
