#pragma once

#include <cstdint>

namespace sparkbone::detail {

struct CookedHeader {
    // As in PNG, this shows a transfer that has changed line ends or dropped the top bit.
    char tag[8] = {'\x89', 'S', 'B', 'M', '\r', '\n', '\x1a', '\n'};
    std::uint32_t version = 1;
    std::uint32_t spare = 0;
    std::uint64_t size = 0;     // With the header.
    std::uint64_t checksum = 0; // Of all that follows the header.
};

struct CookedSection {
    char tag[4] = {};
    std::uint32_t size = 0; // Without this header.
};

static_assert(sizeof(CookedHeader) == 32 && sizeof(CookedSection) == 8);

} // namespace sparkbone::detail
