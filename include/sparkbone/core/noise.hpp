#pragma once

#include <sparkbone/core/functions.hpp>
#include <sparkbone/core/random.hpp>

namespace sparkbone {

/// Smooth gradient noise between -1 and 1, with a mean of 0 and about one bump to a unit. Floats and lanes give the
/// same field. Coordinates beyond a billion count as that.
template <Real F> [[nodiscard]] F noise(const Vec3<F>& point, std::uint32_t seed = 0) {
    const Vec3<F> held = minimum(maximum(point, F{-1e9f}), F{1e9f});
    const Vec3<F> cell = floor(held);
    const Vec3<F> within = held - cell;
    // Each axis strides through the integers by its own large odd step, so that a corner's key is one sum.
    constexpr std::uint32_t strides[] = {0x8da6b343U, 0xd8163841U, 0xcb1ab31fU};
    const UintOf<F> origin = to_uint(cell.x) * strides[0] + to_uint(cell.y) * strides[1] +
                             to_uint(cell.z) * strides[2] + detail::scramble(seed + 1);
    const auto corner = [&](std::uint32_t x, std::uint32_t y, std::uint32_t z) SPARKBONE_DETAIL_LAMBDA {
        const UintOf<F> bits = detail::scramble<UintOf<F>>(origin + (x * strides[0] + y * strides[1] + z * strides[2]));
        const Vec3<F> codes{to_float(bits & 1023U), to_float((bits >> 10) & 1023U), to_float((bits >> 20) & 1023U)};
        return dot(codes - 511.5f, within - glm::vec3{to_float(x), to_float(y), to_float(z)});
    };
    const Vec3<F> ease = within * within * within * (within * (within * 6.0f - 15.0f) + 10.0f);
    const auto edge = [&](std::uint32_t y, std::uint32_t z)
                          SPARKBONE_DETAIL_LAMBDA { return mix(corner(0, y, z), corner(1, y, z), ease.x); };
    const F value = mix(mix(edge(0, 0), edge(1, 0), ease.y), mix(edge(0, 1), edge(1, 1), ease.y), ease.z);
    return clamp(value * (1 / 511.5f), F{-1.0f}, F{1.0f});
}

} // namespace sparkbone
