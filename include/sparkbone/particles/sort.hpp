#pragma once

#include <sparkbone/particles/system.hpp>

namespace sparkbone {

/// Orders particles back to front with a stable radix sort. It allocates only when given more than ever before.
class DepthSorter {
public:
    explicit DepthSorter(std::size_t capacity = 0, const Allocator& allocator = {})
        : entries_(2 * capacity, allocator), order_(capacity, allocator) {}

    /// Indices of the particles, farthest along `forward` first, valid until the next sort.
    template <AnyParticleSystem System>
    std::span<const std::uint32_t> sort(const System& system, const glm::vec3& forward) {
        const glm::vec3 along = forward * glm::mat3{system.to_world().matrix()};
        reserve(system.size(), system.desc().capacity);
        return sort_by(system.size(), [&](std::size_t i) { return dot(system[i].position, along); });
    }

    /// Indices of any depths, greatest first, as for sprites merged from several systems.
    std::span<const std::uint32_t> sort(std::span<const float> depths) {
        reserve(depths.size(), depths.size());
        return sort_by(depths.size(), [&](std::size_t i) { return depths[i]; });
    }

private:
    struct Entry {
        std::uint32_t key = 0;
        std::uint32_t index = 0;
    };

    void reserve(std::size_t needed, std::size_t wanted) {
        if (needed > order_.size()) *this = DepthSorter{maximum(needed, wanted), order_.allocator()};
    }

    /// An integer that rises as the depth falls, with both zeros alike.
    static std::uint32_t key_of(float depth) {
        const auto bits = detail::bit_cast<std::uint32_t>(depth);
        const std::uint32_t magnitude = bits & 0x7fffffffU;
        return (bits >> 31U) != 0 ? 0x80000000U + magnitude : 0x80000000U - magnitude;
    }

    template <std::invocable<std::size_t> Depth>
    std::span<const std::uint32_t> sort_by(std::size_t count, Depth depth) {
        constexpr std::uint32_t bits = 11;
        constexpr std::uint32_t mask = (1U << bits) - 1;
        std::uint32_t places[3][mask + 1] = {};
        Entry* first = entries_.data();
        Entry* second = first + order_.size();
        for (std::uint32_t i = 0; i < count; ++i) {
            const std::uint32_t key = key_of(depth(i));
            first[i] = {key, i};
            ++places[0][key & mask];
            ++places[1][(key >> bits) & mask];
            ++places[2][key >> (2 * bits)];
        }
        for (auto& digit : places) {
            std::uint32_t total = 0;
            for (std::uint32_t& slot : digit) {
                const std::uint32_t here = slot;
                slot = total;
                total += here;
            }
        }
        std::uint32_t* order = order_.data();
        for (std::size_t i = 0; i < count; ++i) second[places[0][first[i].key & mask]++] = first[i];
        for (std::size_t i = 0; i < count; ++i) first[places[1][(second[i].key >> bits) & mask]++] = second[i];
        for (std::size_t i = 0; i < count; ++i) order[places[2][first[i].key >> (2 * bits)]++] = first[i].index;
        return {order, count};
    }

    detail::Buffer<Entry> entries_;
    detail::Buffer<std::uint32_t> order_;
};

} // namespace sparkbone
