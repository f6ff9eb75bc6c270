#pragma once

#include <sparkbone/core/detail/buffer.hpp>
#include <sparkbone/particles/detail/depth_sorting.hpp>
#include <sparkbone/particles/draw_order.hpp>

namespace sparkbone {

/// Orders particles back to front, and those of equal depth by birth, so that the newest is on top. It allocates only
/// when given more than ever before.
class DepthSorter {
public:
    /// With room for `capacity` particles, at 20 bytes each.
    explicit DepthSorter(std::size_t capacity = 0, const Allocator& allocator = {})
        : depths_(detail::round_up(capacity, detail::block_width), allocator), words_(4 * depths_.size(), allocator) {}

    /// Indices of the particles, farthest along `forward` first. Use them before the system changes, and before this
    /// sorter's next sort.
    template <AnyParticleSystem System> DepthOrder sort(const System& system, const glm::vec3& forward) {
        const bool local = system.desc().space == Space::local;
        reserve(system.size(), system.desc().capacity);
        detail::write_depths(system, local ? forward * glm::mat3{system.to_world().matrix()} : forward, depths_.data(),
                             words_.data());
        return sort_depths(system.size());
    }

    /// Indices of any depths, greatest first, as for sprites merged from several systems. Equal ones keep their order.
    DepthOrder sort(std::span<const float> depths) {
        reserve(depths.size(), depths.size());
        for (std::uint32_t i = 0; i < depths.size(); ++i) {
            depths_[i] = depths[i];
            words_[i] = i;
        }
        return sort_depths(depths.size());
    }

private:
    void reserve(std::size_t needed, std::size_t wanted) {
        if (needed > depths_.size()) *this = DepthSorter{maximum(needed, wanted), depths_.allocator()};
    }

    DepthOrder sort_depths(std::size_t count);

    detail::Buffer<float> depths_;
    detail::Buffer<std::uint32_t> words_;
};

} // namespace sparkbone

#include <sparkbone/particles/detail/sort_impl.hpp>
