#pragma once

#include <filesystem>

namespace editor {

/// Changes when a file is written, replaced or removed, and costs no read.
struct FileStamp {
    std::filesystem::file_time_type time{};
    std::uintmax_t size = 0;

    static FileStamp of(const std::filesystem::path& file) {
        std::error_code missing;
        return {std::filesystem::last_write_time(file, missing), std::filesystem::file_size(file, missing)};
    }
    bool operator==(const FileStamp&) const = default;
};

} // namespace editor
