#pragma once

#include <sparkbone/particles/detail/output_lanes.hpp>

// Sorts of depths, greatest first, with equal ones in the order of their ranks.
namespace sparkbone::detail {

/// Five arrays of `count` words, each padded for lanes. `depths` and `ranks` come filled, and a sort leaves its result
/// in `order`.
struct SortArrays {
    std::size_t count;
    float* depths;
    std::uint32_t* ranks;
    std::uint32_t* order;
    std::uint32_t* spare[2];
};

inline constexpr unsigned most_digit_bits = 11;
inline constexpr std::size_t words_in_line = cache_line / sizeof(std::uint32_t);

/// Turns counts into the place at which each digit's entries start.
inline void count_to_places(std::span<std::uint32_t> counts) {
    std::uint32_t total = 0;
    for (std::uint32_t& slot : counts) total += std::exchange(slot, total);
}

/// An integer that rises as the depth falls, with both zeros alike.
inline std::uint32_t key_of(float depth) {
    const auto bits = bit_cast<std::uint32_t>(depth);
    const std::uint32_t magnitude = bits & 0x7fffffffU;
    return (bits >> 31U) != 0 ? 0x80000000U + magnitude : 0x80000000U - magnitude;
}

/// A radix sort on every bit of the ranks and then of the depths, which takes any of them in about the same time.
SPARKBONE_DETAIL_OUT_OF_LINE inline void sort_by_bits(const SortArrays& arrays) {
    constexpr std::uint32_t mask = (1U << most_digit_bits) - 1;
    std::uint32_t* keys[] = {arrays.ranks, arrays.spare[0]};
    std::uint32_t* indices[] = {arrays.order, arrays.spare[1]};
    const auto sort_by_keys = [&] {
        std::uint32_t varying = 0;
        for (std::size_t i = 0; i < arrays.count; ++i) varying |= keys[0][i] ^ keys[0][0];
        for (unsigned shift = 0; shift < 32; shift += most_digit_bits) {
            if ((varying >> shift & mask) == 0) continue;
            std::uint32_t places[mask + 1] = {};
            for (std::size_t i = 0; i < arrays.count; ++i) ++places[keys[0][i] >> shift & mask];
            count_to_places(places);
            for (std::size_t i = 0; i < arrays.count; ++i) {
                const std::uint32_t place = places[keys[0][i] >> shift & mask]++;
                keys[1][place] = keys[0][i];
                indices[1][place] = indices[0][i];
            }
            std::swap(keys[0], keys[1]);
            std::swap(indices[0], indices[1]);
        }
    };
    for (std::uint32_t i = 0; i < arrays.count; ++i) indices[0][i] = i;
    sort_by_keys();
    for (std::size_t i = 0; i < arrays.count; ++i) keys[0][i] = key_of(arrays.depths[indices[0][i]]);
    sort_by_keys();
    if (indices[0] != arrays.order) std::memcpy(arrays.order, indices[0], arrays.count * sizeof *arrays.order);
}

/// Finishes an order that is nearly right by insertion. It gives up, and returns false, if that takes long.
inline bool finish_by_insertion(const SortArrays& arrays) {
    const float* const depths = arrays.depths;
    std::uint32_t* const order = arrays.order;
    std::size_t moves_left = 2 * arrays.count + 2048;
    float nearest = depths[order[0]];
    for (std::size_t i = 1, count = arrays.count; i < count; ++i) {
        const std::uint32_t index = order[i];
        const float depth = depths[index];
        if (depth >= nearest) [[unlikely]] {
            const auto belongs_before = [&](std::uint32_t other) {
                return depth != depths[other] ? depth > depths[other] : arrays.ranks[index] < arrays.ranks[other];
            };
            std::size_t place = i;
            for (; place > 0 && belongs_before(order[place - 1]); --place) order[place] = order[place - 1];
            order[place] = index;
            if (i - place > moves_left) return false;
            moves_left -= i - place;
        }
        nearest = minimum(nearest, depth);
    }
    return true;
}

inline namespace SPARKBONE_DETAIL_ISA {

/// Spreads the depths evenly over many more cells than there are of them, and sorts the cells in two passes with tables
/// that suit the count. Returns false for depths that are not finite, too many, or too bunched for that.
SPARKBONE_DETAIL_KERNEL bool sort_by_cells(const SortArrays& shared) {
    const SortArrays arrays = shared;
    const std::size_t count = arrays.count;
    // The second pass finds its digit above the index, in the same word.
    constexpr unsigned index_bits = 32 - most_digit_bits;
    if (count > std::size_t{1} << index_bits) return false;
    for (std::size_t i = count; i % lane_count != 0; ++i) arrays.depths[i] = arrays.depths[0];
    Floats low = arrays.depths[0];
    Floats high = low;
    Mask wild = false;
    for (std::size_t i = 0; i < count; i += lane_count) {
        const Floats depths = Floats::load(arrays.depths + i);
        low = minimum(low, depths);
        high = maximum(high, depths);
        wild = wild || (bits_of(depths) & 0x7f000000U) == 0x7f000000U;
    }
    if (any(wild)) return false;

    const unsigned digit_bits = minimum((static_cast<unsigned>(std::bit_width(count)) + 6) / 2, most_digit_bits);
    const std::uint32_t mask = (1U << digit_bits) - 1;
    const auto last_cell = static_cast<float>((1U << 2 * digit_bits) - 1);
    const float farthest = across_lanes(high, maximum<float>);
    const float range = farthest - across_lanes(low, minimum<float>);
    if (range == 0 && count > 64) return false;
    const float scale = last_cell / maximum(range, 1e-30f);
    // The result takes the place of the cells, which are in cache by then.
    std::uint32_t* const cells = arrays.order;
    for (std::size_t i = 0; i < count; i += lane_count)
        to_uint(clamp((farthest - Floats::load(arrays.depths + i)) * scale, 0.0f, last_cell)).store(cells + i);

    std::uint32_t places[2][1U << most_digit_bits];
    for (auto& digit : places) std::memset(digit, 0, (mask + 1) * sizeof digit[0]);
    std::uint32_t* const halfway = arrays.spare[0];
    for (std::size_t first = 0; first < count; first += words_in_line) {
        // Asked for in order, it comes far faster than the scattered writes would fetch it.
        prefetch_line(halfway + first);
        for (std::size_t i = first, end = minimum(first + words_in_line, count); i < end; ++i) {
            const std::uint32_t cell = cells[i];
            ++places[0][cell & mask];
            ++places[1][cell >> digit_bits];
        }
    }
    for (auto& digit : places) count_to_places({digit, mask + 1});
    for (std::uint32_t i = 0; i < count; ++i) {
        const std::uint32_t cell = cells[i];
        halfway[places[0][cell & mask]++] = cell >> digit_bits << index_bits | i;
    }
    for (std::size_t i = 0; i < count; ++i) {
        const std::uint32_t entry = halfway[i];
        arrays.order[places[1][entry >> index_bits]++] = entry & ((1U << index_bits) - 1);
    }
    return finish_by_insertion(arrays);
}

inline void sort_farthest_first(const SortArrays& arrays) {
    if (!sort_by_cells(arrays)) sort_by_bits(arrays);
}

/// After a sort: the place of each index in the order, in the first spare array.
inline const std::uint32_t* places_in_order(const SortArrays& arrays) {
    std::uint32_t* const places = arrays.spare[0];
    const std::uint32_t* const order = arrays.order;
    for (std::uint32_t place = 0; place < arrays.count; ++place) places[order[place]] = place;
    return places;
}

/// A particle's rank is its place in the order of births, counted back from the next since ids wrap round.
template <AnyParticleSystem System>
SPARKBONE_DETAIL_KERNEL void write_depths(const System& system, glm::vec3 along, float* depths, std::uint32_t* ranks) {
    std::uint32_t next_id = 0;
    if constexpr (requires { system.stats(); }) next_id = static_cast<std::uint32_t>(system.stats().born);
    if constexpr (HasColumns<System>) {
        for_each_in_lanes(system, system.size(),
                          [&](const BasicParticle<Floats>& p, std::size_t first) SPARKBONE_DETAIL_LAMBDA {
                              dot(p.position, along).store(depths + first);
                              (p.id - next_id).store(ranks + first);
                          });
    } else {
        for (std::size_t i = 0; i < system.size(); ++i) {
            depths[i] = dot(system[i].position, along);
            ranks[i] = system[i].id - next_id;
        }
    }
}

} // namespace SPARKBONE_DETAIL_ISA
} // namespace sparkbone::detail
