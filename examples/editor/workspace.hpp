#pragma once

#include "document.hpp"
#include "file_browser.hpp"
#include "png_textures.hpp"
#include "preview.hpp"
#include "question.hpp"

namespace editor {

/// What the panels share.
struct Workspace {
    Document document;
    Preview preview{};
    PngTextures textures{};
    example::Orbit orbit{};
    std::variant<std::monostate, Question, FileBrowser> dialog{};
    std::string status{};  ///< What was last done.
    std::string failure{}; ///< What last went wrong. It is shown until it is dismissed.
    bool shows_outline = false;
    bool wants_framing = true;
    bool wants_rename = false;
    bool quitting = false;
};

} // namespace editor
