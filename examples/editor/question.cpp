#include "question.hpp"

#include "support/context.hpp"
#include "widgets.hpp"

namespace editor {

bool show_question(const Question& question, std::function<void()>& chosen) {
    if (!begin_dialog("question", {460, 0})) return true;
    paragraph(question.text);
    ImGui::Dummy({0, 10});
    const auto button = [](const char* label, int key) {
        const bool pressed = ImGui::Button(label, {100, row_height + gap}) || key_pressed(key);
        ImGui::SameLine();
        return pressed;
    };
    for (const Answer& answer : question.answers) {
        if (button(answer.label, answer.label[0])) chosen = answer.act;
        const Point letter = ImGui::CalcTextSize(answer.label, answer.label + 1);
        const Point start =
            Area::of_last_item().at(0.5f, 0.5f) + glm::vec2{-ImGui::CalcTextSize(answer.label).x, letter.y} / 2.0f;
        ImGui::GetWindowDrawList()->AddLine(start, {start.x + letter.x, start.y}, colors::text);
    }
    const bool done = button("Cancel", static_cast<int>(example::Key::escape)) || chosen;
    end_dialog(done);
    return !done;
}

} // namespace editor
