#pragma once

#include <sparkbone/core/detail/access.hpp>
#include <sparkbone/core/scalar.hpp>

#include <span>

namespace sparkbone::detail {

inline constexpr std::size_t longest_batch = 32;

/// How many skeletons or systems `update_all` puts in one job. A job should outweigh the cost of handing it out, but
/// there must be enough jobs for every thread, and two large systems must not share one.
template <Object T, std::size_t Size> std::size_t batch_of(std::span<T, Size> items) {
    constexpr std::size_t enough_jobs = 64;
    constexpr std::size_t particles_in_a_job = 8192;
    std::size_t batch = minimum(items.size() / enough_jobs, longest_batch);
    if constexpr (requires { items[0].desc().capacity; })
        for (std::size_t i = 0; i < items.size() && batch > 1; ++i)
            batch = minimum(batch, particles_in_a_job / maximum<std::size_t>(items[i].desc().capacity, 1));
    return maximum<std::size_t>(batch, 1);
}

} // namespace sparkbone::detail
