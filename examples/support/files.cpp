#include "files.hpp"

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <random>

namespace example {

namespace fs = std::filesystem;

sb::Result<std::vector<std::uint8_t>> read_file(const std::string& path) {
    std::error_code failure;
    const std::uintmax_t size = fs::file_size(path, failure);
    if (failure) return sb::Error{path + ": " + failure.message()};
    std::vector<std::uint8_t> bytes(size);
    if (std::ifstream{path, std::ios::binary}.read(reinterpret_cast<char*>(bytes.data()),
                                                   static_cast<std::streamsize>(size)))
        return bytes;
    return sb::Error{path + ": it cannot be read"};
}

sb::Result<void> replace_file(const std::string& path, std::span<const std::uint8_t> bytes) {
    std::error_code failure;
    const fs::path target = fs::weakly_canonical(path, failure); // A link stays, and its file is replaced.
    if (failure || (fs::exists(target, failure) && !fs::is_regular_file(target, failure)))
        return sb::Error{path + ": it is not an ordinary file"};
    const fs::path temporary = fs::path{target} += "." + std::to_string(std::random_device{}()) + ".tmp";
    std::ofstream file{temporary, std::ios::binary};
    file.write(reinterpret_cast<const char*>(bytes.data()), static_cast<std::streamsize>(bytes.size()));
    file.close();
    if (file) fs::rename(temporary, target, failure);
    else failure = {errno, std::generic_category()};
    if (file && !failure) return {};
    const sb::Error error{path + ": it cannot be written: " + failure.message()};
    fs::remove(temporary, failure);
    return error;
}

} // namespace example
