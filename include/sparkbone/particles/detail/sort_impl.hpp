#pragma once

#include <sparkbone/particles/sort.hpp>

// The workings of sort.hpp, which includes this at its end.
namespace sparkbone {

inline DepthOrder DepthSorter::sort_depths(std::size_t count) {
    if (count == 0) return {};
    const auto array = [&](std::size_t index) { return words_.data() + index * depths_.size(); };
    const detail::SortArrays arrays{count, depths_.data(), array(0), array(1), {array(2), array(3)}};
    detail::sort_farthest_first(arrays);
    // A few thousand particles are in cache, where reading them at random is the faster way.
    if (count < 4096) return {{arrays.order, count}, nullptr};
    return {{arrays.order, count}, detail::places_in_order(arrays)};
}

} // namespace sparkbone
