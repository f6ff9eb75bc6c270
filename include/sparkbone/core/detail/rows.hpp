#pragma once

#include <sparkbone/core/math.hpp>

// Vectors whose components lie in separate rows of floats, `stride` apart.
namespace sparkbone::detail {

/// Stored blocks are as wide as the widest lanes, whatever the instruction set.
inline constexpr std::size_t block_width = 8;

template <glm::length_t L, Real F>
SPARKBONE_DETAIL_INLINE glm::vec<L, F> load_rows(const float* first, std::size_t stride = block_width) {
    return make_vec<L>([=](glm::length_t i) SPARKBONE_DETAIL_LAMBDA {
        const float* row = first + static_cast<std::size_t>(i) * stride;
        if constexpr (std::same_as<F, float>) return *row;
        else return Floats::load(row);
    });
}

template <glm::length_t L, Real F>
SPARKBONE_DETAIL_INLINE void store_rows(const glm::vec<L, F>& value, float* first, std::size_t stride = block_width) {
    const auto store = [=](F component, std::size_t row) SPARKBONE_DETAIL_LAMBDA {
        if constexpr (std::same_as<F, float>) first[row * stride] = component;
        else component.store(first + row * stride);
    };
    store(value.x, 0);
    if constexpr (L > 1) store(value.y, 1);
    if constexpr (L > 2) store(value.z, 2);
    if constexpr (L > 3) store(value.w, 3);
}

} // namespace sparkbone::detail
