#pragma once

#include <sparkbone/core/detail/rows.hpp>
#include <sparkbone/particles/particle.hpp>

namespace sparkbone::detail {

/// Particles as one array for each 32-bit value, `stride` floats apart.
struct Columns {
    float* data;
    std::size_t stride;
};

struct ConstColumns {
    const float* data;
    std::size_t stride;
};

/// The lanes that a kernel may read and write past the last particle, at the widest instruction set.
inline constexpr std::size_t column_padding = 8;

/// A kernel always works on whole groups of lanes, so it also ages the lanes past the last particle, by dividing their
/// step by their lifetime. In new columns that would be 0 / 0, which raises a floating-point exception.
inline void give_spare_lanes_a_lifetime(Columns columns) {
    for (std::size_t i = 0; i < columns.stride; ++i) columns.data[lifetime_column * columns.stride + i] = 1;
}

} // namespace sparkbone::detail
