#pragma once

#include <functional>
#include <string>
#include <vector>

namespace editor {

struct Answer {
    const char* label; ///< Its first letter is its key.
    std::function<void()> act;
};

/// Stops everything else until it is answered. Cancel, or Escape, is always a further answer.
struct Question {
    std::string text;
    std::vector<Answer> answers;
};

/// Returns false once it has been answered or cancelled, and then sets `chosen` to what should follow, if anything.
bool show_question(const Question& question, std::function<void()>& chosen);

} // namespace editor
