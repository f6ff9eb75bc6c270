#pragma once

#include <sparkbone/particles/sort.hpp>

// The workings of sort.hpp, which includes this at its end.
namespace sparkbone {

inline DepthOrder DepthSorter::sort_depths(std::size_t count) {
    if (count == 0) return {};
    const auto array = [&](std::size_t index) { return words_.data() + index * depths_.size(); };
    const detail::SortArrays arrays{count, depths_.data(), array(0), array(1), {array(2), array(3)}};
    if (!detail::sort_by_cells(arrays)) detail::sort_by_bits(arrays);
    // A few thousand particles are in cache, where reading them at random is the faster way.
    if (count < 4096) return {{arrays.order, count}, nullptr};
    std::uint32_t* const places = arrays.spare[0];
    for (std::uint32_t place = 0; place < count; ++place) places[arrays.order[place]] = place;
    return {{arrays.order, count}, places};
}

} // namespace sparkbone
