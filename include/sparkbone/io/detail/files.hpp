#pragma once

#include <sparkbone/io/detail/errors.hpp>
#include <sparkbone/io/detail/text.hpp>
#include <sparkbone/io/load_options.hpp>

#include <filesystem>
#include <fstream>

namespace sparkbone::detail {

using ByteVector = std::vector<std::uint8_t>;

inline std::string to_utf8(const std::filesystem::path& path) {
    const auto text = path.generic_u8string();
    return {text.begin(), text.end()};
}

inline std::filesystem::path from_utf8(std::string_view text) { return std::u8string{text.begin(), text.end()}; }

inline Result<void> check_file_size(std::uintmax_t size, const LoadLimits& limits) {
    if (size > limits.max_file_bytes)
        return error("its ", size, " bytes are over the limit of ", limits.max_file_bytes,
                     " (LoadLimits::max_file_bytes)");
    return {};
}

/// Opens a file, unbuffered, and returns its size. Only ordinary files, since reading a pipe or a device might never
/// end.
inline Result<std::size_t> open_file(const std::filesystem::path& path, const LoadLimits& limits, std::ifstream& file) {
    std::error_code failure;
    const std::filesystem::file_status status = std::filesystem::status(path, failure);
    if (status.type() == std::filesystem::file_type::not_found) return Error{"no such file"};
    if (failure) return Error{failure.message()};
    if (!std::filesystem::is_regular_file(status))
        return Error{std::filesystem::is_directory(status) ? "it is a folder, not a file"
                                                           : "it is not an ordinary file"};
    const std::uintmax_t size = std::filesystem::file_size(path, failure);
    SPARKBONE_DETAIL_TRY(check_file_size(failure ? 0 : size, limits));
    file.imbue(std::locale::classic());
    file.rdbuf()->pubsetbuf(nullptr, 0);
    file.open(path, std::ios::binary);
    if (failure || !file) return Error{"the file cannot be read"};
    return static_cast<std::size_t>(size);
}

/// It is counted if there is a budget.
inline Result<ByteVector> read_file(const std::filesystem::path& path, const LoadLimits& limits,
                                    Budget* budget = nullptr) {
    std::ifstream file;
    SPARKBONE_DETAIL_GET(size, open_file(path, limits, file));
    ByteVector bytes;
    if (budget != nullptr) SPARKBONE_DETAIL_TRY(budget->reserve(bytes, size));
    bytes.resize(size);
    if (file.read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(bytes.size()))) return bytes;
    if (budget != nullptr) budget->release(bytes);
    return Error{"the file cannot be read"};
}

/// The faults that a file of any format can have.
inline Result<void> check_content(Bytes bytes, const LoadLimits& limits) {
    if (bytes.empty()) return Error{"the file is empty"};
    if (as_chars(bytes).starts_with("version https://git-lfs"))
        return Error{"this is a Git LFS pointer, not the file itself; run `git lfs pull`"};
    return check_file_size(bytes.size(), limits);
}

/// Takes the first letter from a URI, which may be a percent-escape.
inline char take_letter(std::string_view& uri) {
    const bool escape = uri[0] == '%' && uri.size() > 2 && hex_digit(uri[1]) >= 0 && hex_digit(uri[2]) >= 0;
    const char letter = escape ? static_cast<char>(hex_digit(uri[1]) * 16 + hex_digit(uri[2])) : uri[0];
    uri.remove_prefix(escape ? 3 : 1);
    return letter;
}

inline std::string percent_decoded(std::string_view text) {
    std::string decoded;
    while (!text.empty()) decoded += take_letter(text);
    return decoded;
}

inline Result<ByteVector> decode_data_uri(std::string_view uri, Budget& budget) {
    const std::size_t comma = uri.find(',');
    if (comma == std::string_view::npos) return Error{"its data URI has no comma"};
    std::string_view data = uri.substr(comma + 1);
    const bool base64 = uri.substr(0, comma).ends_with(";base64");
    ByteVector bytes;
    SPARKBONE_DETAIL_TRY(budget.reserve(bytes, base64 ? data.size() / 4 * 3 + 2 : data.size()));
    while (!base64 && !data.empty()) bytes.push_back(static_cast<std::uint8_t>(take_letter(data)));
    std::uint32_t bits = 0;
    int count = 0;
    while (!data.empty()) {
        const char letter = take_letter(data);
        if (letter == '=' || is_space(letter)) continue;
        int value = letter == '+' || letter == '-' ? 62 : (letter == '/' || letter == '_' ? 63 : -1);
        if (letter >= 'A' && letter <= 'Z') value = letter - 'A';
        if (letter >= 'a' && letter <= 'z') value = letter - 'a' + 26;
        if (is_digit(letter)) value = letter - '0' + 52;
        if (value < 0) {
            budget.release(bytes);
            return Error{"its data URI is not valid base64"};
        }
        bits = (bits & 0xffU) << 6U | static_cast<std::uint32_t>(value);
        count += 6;
        if (count < 8) continue;
        count -= 8;
        bytes.push_back(static_cast<std::uint8_t>(bits >> count));
    }
    return bytes;
}

/// The files that a model refers to: through the caller's resolver, or from the model's folder if it has one.
/// What it returns has been counted.
class Neighbours {
public:
    Neighbours(const LoadOptions& options, std::optional<std::filesystem::path> folder, Budget& budget)
        : options_(options), folder_(std::move(folder)), budget_(budget) {}

    [[nodiscard]] Result<ByteVector> read_uri(std::string_view uri) const {
        if (uri.starts_with("data:")) return decode_data_uri(uri, budget_);
        uri = uri.substr(0, 3 * longest_path + 1); // Still too long, if it was, but cheap to copy.
        const std::string decoded = percent_decoded(uri);
        Result<ByteVector> bytes = read(decoded);
        // Some exporters do not escape, so a percent sign may be part of the name.
        if (!bytes && decoded != uri)
            if (Result<ByteVector> literal = read(std::string{uri})) return literal;
        return bytes;
    }

    [[nodiscard]] Result<ByteVector> read(const std::string& name) const {
        return within(read_checked(to_valid_utf8(name)), "'", excerpt(name), "'");
    }

private:
    static constexpr std::size_t longest_path = 4096;

    [[nodiscard]] Result<ByteVector> read_checked(std::string name) const {
        const Error outside{"it lies outside the model's folder; set LoadOptions::allow_outside_folder to read it"};
        if (name.empty() || name.size() > longest_path || name.find('\0') != std::string::npos)
            return Error{"that is not a usable path"};
        for (char& letter : name) letter = letter == '\\' ? '/' : letter;
        const std::filesystem::path path = from_utf8(name).lexically_normal();
        const bool is_url = name.find("://") != std::string::npos;
        if (is_url && !options_.resolve_uri)
            return Error{"URLs are not fetched; save the file beside the model, or set LoadOptions::resolve_uri"};
        if (!options_.allow_outside_folder && (is_url || leaves_folder(path) || name.substr(1, 1) == ":"))
            return outside;
        if (options_.resolve_uri) {
            SPARKBONE_DETAIL_GET(bytes, options_.resolve_uri(is_url ? name : to_utf8(path)));
            SPARKBONE_DETAIL_TRY(check_file_size(bytes.size(), options_.limits));
            SPARKBONE_DETAIL_TRY(budget_.spend(bytes.capacity(), 1));
            return std::move(bytes);
        }
        if (!folder_) return Error{"a model in memory needs LoadOptions::resolve_uri to read other files"};
        if (!options_.allow_outside_folder) {
            // A link inside the folder can still lead out of it.
            std::error_code failure;
            const std::filesystem::path folder =
                std::filesystem::weakly_canonical(folder_->empty() ? "." : *folder_, failure);
            const std::filesystem::path real = std::filesystem::weakly_canonical(folder / path, failure);
            if (failure) return Error{failure.message()};
            if (leaves_folder(real.lexically_relative(folder))) return outside;
        }
        return read_file(*folder_ / path, options_.limits, &budget_);
    }

    static bool leaves_folder(const std::filesystem::path& path) {
        return path.empty() || path.has_root_path() || *path.begin() == "..";
    }

    const LoadOptions& options_;
    std::optional<std::filesystem::path> folder_;
    Budget& budget_;
};

} // namespace sparkbone::detail
