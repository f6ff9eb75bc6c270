#pragma once

#include <sparkbone/core/result.hpp>

#include <cstdint>
#include <functional>
#include <vector>

namespace sparkbone {

/// What a file may ask for. All are far above real characters; raise them for a trusted file that needs more.
struct LoadLimits {
    std::size_t max_file_bytes = std::size_t{1} << 30U; ///< For each file that is read.
    std::size_t max_decoded_bytes = std::size_t{1}
                                    << 30U; ///< For all that is made from them, counted before it is allocated.
    std::size_t max_nodes = 65535;
    std::size_t max_hierarchy_depth = 1024;
    std::size_t max_json_nesting = 64;
    std::size_t max_influences = 256; ///< Per vertex.
    std::size_t max_image_side = 16384;
};

/// Returns the bytes of a file that a model refers to. The path is relative to the model, in UTF-8, with forward
/// slashes and without percent-escapes.
using UriResolver = std::function<Result<std::vector<std::uint8_t>>(const std::string& path)>;

struct LoadOptions {
    bool decode_images = true;         ///< Otherwise each `Image` keeps its `encoded` bytes.
    bool allow_outside_folder = false; ///< Lets a model refer to files outside its own folder.
    UriResolver resolve_uri{};         ///< Replaces the file system for everything that a model refers to.
    LoadLimits limits{};
};

namespace detail {

/// Counts what a load is about to allocate against `max_decoded_bytes`.
class Budget {
public:
    explicit Budget(const LoadLimits& limits) : limit_(limits.max_decoded_bytes), left_(limit_) {}

    Result<void> spend(std::size_t count, std::size_t bytes_each) {
        if (bytes_each > 0 && count > left_ / bytes_each)
            return error(count, " items of ", bytes_each, " bytes take the model over the limit of ", limit_,
                         " (LoadLimits::max_decoded_bytes)");
        left_ -= count * bytes_each;
        return {};
    }

private:
    std::size_t limit_;
    std::size_t left_;
};

/// Puts the name of the file or element before a failure's message.
template <ResultValue T, MessagePart... Parts> Result<T> within(Result<T> result, const Parts&... place) {
    if (result) return result;
    return error(place..., ": ", result.error().message);
}

} // namespace detail
} // namespace sparkbone

// Declares `name` as the value of a Result, or returns its error from the enclosing function.
#define SPARKBONE_DETAIL_GET(name, ...) \
    auto name##_outcome = (__VA_ARGS__); \
    if (!name##_outcome) return name##_outcome.error(); \
    auto& name = *name##_outcome
