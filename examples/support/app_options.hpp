#pragma once

#include <optional>
#include <string>

namespace example {

/// How a drawing example runs. By default it opens a window and runs in real time until that is closed.
struct AppOptions {
    /// If not 0, it steps this many frames at 60 Hz and ends.
    std::size_t frames = 0;
    /// If set, it needs no display and writes its last frame to this PNG file. That is frame 1 if `frames` is 0.
    std::optional<std::string> screenshot{};
    /// If set with `frames`, it needs no display even without a screenshot, and then draws nothing.
    bool unseen = false;
    /// Draws with OpenGL ES 3.0.
    bool es = false;
};

} // namespace example
