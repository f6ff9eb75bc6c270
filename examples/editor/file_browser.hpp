#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace editor {

/// A dialog that chooses a file, from a list of a folder or by a typed path.
class FileBrowser {
public:
    struct Request {
        const char* title;
        const char* verb;   ///< On its button.
        const char* ending; ///< Of the files that it lists, in lower case.
        bool must_exist = true;
        std::filesystem::path folder;
        std::string name{};
        std::function<void(const std::filesystem::path&)> act;
    };

    explicit FileBrowser(Request request);
    /// Returns false once it has closed, and then sets `chosen` to what should follow, if anything.
    bool show(std::function<void()>& chosen);

private:
    struct Entry {
        bool is_file;
        std::string name;
        auto operator<=>(const Entry&) const = default;
    };

    void enter(const std::filesystem::path& folder);
    /// Returns whether an entry was chosen.
    bool show_entries();
    std::function<void()> accept();

    Request request_;
    std::vector<Entry> entries_;
    std::string error_;
    bool wants_keyboard_ = true;
};

} // namespace editor
