#pragma once

#include <sparkbone/core/config.hpp>

#include <cstddef>
#include <span>
#include <utility>

// Asking for memory before it is needed.
namespace sparkbone::detail {

inline constexpr std::size_t cache_line = 64;

SPARKBONE_DETAIL_INLINE void prefetch_line([[maybe_unused]] const void* address) {
#if defined(__GNUC__) || defined(__clang__)
    __builtin_prefetch(address);
#endif
}

/// Asks for the start of some memory; the processor sees for itself that the rest is wanted.
SPARKBONE_DETAIL_INLINE void prefetch(const void* address, std::size_t bytes) {
    for (std::size_t at = 0, end = bytes < 64 * cache_line ? bytes : 64 * cache_line; at < end; at += cache_line)
        prefetch_line(static_cast<const char*>(address) + at);
}

/// Asks for two stretches of memory a few lines at a time, between pieces of other work. Asked for all at once, they
/// would stall the processor, which can await only about a dozen lines.
class Trickle {
public:
    Trickle(std::span<const std::byte> first, std::span<const std::byte> second) : now_(first), next_(second) {}

    SPARKBONE_DETAIL_INLINE void some() {
        if (now_.empty()) now_ = std::exchange(next_, {});
        const std::size_t bytes = now_.size() < 4 * cache_line ? now_.size() : 4 * cache_line;
        prefetch(now_.data(), bytes);
        now_ = now_.subspan(bytes);
    }

private:
    std::span<const std::byte> now_;
    std::span<const std::byte> next_;
};

} // namespace sparkbone::detail
