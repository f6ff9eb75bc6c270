#pragma once

#include "quit.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace example {

sb::Result<std::vector<std::uint8_t>> read_file(const std::string& path);

/// Writes beside the file and then renames, so that a failure leaves the old file as it was.
sb::Result<void> replace_file(const std::string& path, std::span<const std::uint8_t> bytes);

} // namespace example
