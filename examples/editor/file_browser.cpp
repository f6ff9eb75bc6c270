#include "file_browser.hpp"

#include "support/context.hpp"
#include "texture_paths.hpp"
#include "widgets.hpp"

#include <algorithm>

namespace editor {

FileBrowser::FileBrowser(Request request) : request_(std::move(request)) { enter(request_.folder); }

void FileBrowser::enter(const std::filesystem::path& folder) {
    std::error_code failure;
    std::error_code ignored;
    std::vector<Entry> entries{{false, ".."}};
    for (std::filesystem::directory_iterator entry{folder, failure}, end; entry != end; entry.increment(failure)) {
        const std::string name = entry->path().filename().string();
        const bool is_file = !entry->is_directory(ignored);
        if (!name.starts_with('.') && (!is_file || has_ending(name, request_.ending)))
            entries.push_back({is_file, name});
    }
    error_ = failure ? folder.string() + ": " + failure.message() : "";
    if (failure) return;
    std::sort(entries.begin() + 1, entries.end());
    entries_ = std::move(entries);
    request_.folder = std::filesystem::weakly_canonical(folder, ignored);
}

bool FileBrowser::show_entries() {
    std::optional<Entry> clicked;
    ImGui::PushStyleColor(ImGuiCol_ChildBg, colors::well);
    ImGui::BeginChild("entries", {0, -2 * (row_height + gap)}, false, ImGuiWindowFlags_AlwaysUseWindowPadding);
    for (const Entry& entry : entries_)
        if (list_row(entry.name, entry.is_file && entry.name == request_.name, entry.is_file ? "" : "folder"))
            clicked = entry;
    if (clicked && !clicked->is_file) ImGui::SetScrollY(0);
    ImGui::EndChild();
    ImGui::PopStyleColor();
    if (!clicked) return false;
    wants_keyboard_ = true;
    if (clicked->is_file) return std::exchange(request_.name, clicked->name) == clicked->name;
    enter(request_.folder / clicked->name);
    return false;
}

std::function<void()> FileBrowser::accept() {
    wants_keyboard_ = true;
    if (request_.name.empty()) return {};
    const std::filesystem::path path = request_.folder / request_.name;
    std::error_code failure;
    if (std::filesystem::is_directory(path, failure)) {
        enter(path);
        request_.name.clear();
        return {};
    }
    const std::filesystem::path needed = request_.must_exist ? path : path.parent_path();
    if (std::filesystem::exists(needed, failure)) return [act = request_.act, path] { act(path); };
    error_ = "There is no " + needed.string();
    return {};
}

bool FileBrowser::show(std::function<void()>& chosen) {
    if (!begin_dialog("files", glm::min(glm::vec2{640, 520}, glm::vec2{Point{ImGui::GetIO().DisplaySize}})))
        return true;
    paragraph(request_.title);
    paragraph(request_.folder.string(), colors::faint);
    bool accepted = show_entries();
    ImGui::Dummy({std::max(ImGui::GetContentRegionAvail().x, 1.0f), row_height});
    draw_text(Area::of_last_item(), error_.empty() ? "Click a file twice, or type a name or a path." : error_,
              error_.empty() ? colors::faint : colors::error);

    constexpr float button_width = 90;
    ImGui::SetNextItemWidth(-2 * (button_width + gap));
    if (std::exchange(wants_keyboard_, false)) ImGui::SetKeyboardFocusHere();
    text_box(request_.name, 4096);
    ImGui::SameLine();
    accepted |= ImGui::Button(request_.verb, {button_width, 0}) || key_pressed(static_cast<int>(example::Key::enter));
    ImGui::SameLine();
    if (accepted) chosen = accept();
    const bool done =
        ImGui::Button("Cancel", {button_width, 0}) || key_pressed(static_cast<int>(example::Key::escape)) || chosen;
    end_dialog(done);
    return !done;
}

} // namespace editor
