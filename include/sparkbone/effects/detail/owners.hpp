#pragma once

#include <sparkbone/core/detail/quad.hpp>
#include <sparkbone/effects/detail/instance.hpp>
#include <sparkbone/effects/detail/turning.hpp>
#include <sparkbone/particles/detail/pass.hpp>

// A page mixes the particles of many instances. This is how a kernel learns about each lane's own.
namespace sparkbone::detail {

struct Owners {
    const float* column = nullptr; // The page's column of them. Spare lanes hold the slot of any instance.
    const Instance* instances = nullptr;
    const PackedVec<4>* parameters = nullptr; // The kind's, row by row.
    std::uint32_t parameter_count = 0;
    std::uint32_t last_row = 0;
    std::uint32_t only = no_slot;  // Set when one instance owns them all, as with weather.
    const float* clocks = nullptr; // A column of the owners' own times, if the layer reads them.

    [[nodiscard]] SPARKBONE_DETAIL_INLINE std::uint32_t slot(std::size_t index) const {
        return bit_cast<std::uint32_t>(column[index]);
    }
    [[nodiscard]] SPARKBONE_DETAIL_INLINE const PackedVec<4>* parameters_of(const Instance& instance) const {
        return parameters + std::size_t{minimum(instance.row, last_row)} * parameter_count;
    }
};

/// What tells a module about its particles' instances: an `OwnerLanes`, or the same for a shader.
template <class O, class F>
concept OwnersOf = requires(const O& owners, const Drive& drive) {
    { owners.color(drive) } -> std::same_as<Vec4<F>>;
};

inline namespace SPARKBONE_DETAIL_ISA {

/// The slot that owns all of the first `count`, if one does.
inline std::uint32_t only_owner(const float* column, std::size_t count) {
    const Uints first = bit_cast<std::uint32_t>(column[0]);
    for (std::size_t i = 0; i < count; i += lane_count)
        if (((bits_of(Floats::load(column + i)) != first).bits() & live_lanes(count - i)) != 0) return no_slot;
    return first[0];
}

/// The owners of one group of lanes.
class OwnerLanes {
public:
    SPARKBONE_DETAIL_INLINE OwnerLanes(const Owners& owners, std::size_t offset) : owners_(owners), offset_(offset) {}

    /// Gathers the four floats that `find(slot)` points to.
    template <std::invocable<std::uint32_t> Find>
    [[nodiscard]] SPARKBONE_DETAIL_INLINE Vec4<Floats> quads(Find find) const {
        if (owners_.only != no_slot) {
            const float* const four = find(owners_.only);
            return {Floats{four[0]}, Floats{four[1]}, Floats{four[2]}, Floats{four[3]}};
        }
        return quads_to_lanes([&](std::size_t lane)
                                  SPARKBONE_DETAIL_LAMBDA { return Quad::load(find(owners_.slot(offset_ + lane))); });
    }

    [[nodiscard]] SPARKBONE_DETAIL_INLINE FrameLanes frame(Frame Instance::* which = &Instance::frame) const {
        const auto part = [&](std::size_t first) SPARKBONE_DETAIL_LAMBDA {
            return quads([&](std::uint32_t slot) SPARKBONE_DETAIL_LAMBDA {
                return reinterpret_cast<const float*>(&(owners_.instances[slot].*which)) + first;
            });
        };
        const Vec4<Floats> place = part(0);
        return {{xyz(place), part(4), xyz(part(8))}, place.w};
    }
    [[nodiscard]] SPARKBONE_DETAIL_INLINE Vec4<Floats> tint() const {
        return quads([&](std::uint32_t slot) SPARKBONE_DETAIL_LAMBDA { return &owners_.instances[slot].tint.x; });
    }
    [[nodiscard]] SPARKBONE_DETAIL_INLINE Floats clock() const { return Floats::load(owners_.clocks + offset_); }
    [[nodiscard]] SPARKBONE_DETAIL_INLINE Mask where(bool Instance::* flag) const {
        unsigned bits = 0;
        for (std::size_t lane = 0; lane < lane_count; ++lane) bits |= (instance(lane).*flag ? 1U : 0U) << lane;
        return mask_from_bits(bits);
    }

    [[nodiscard]] SPARKBONE_DETAIL_INLINE Vec4<Floats> color(const Drive& drive) const {
        if (drive.fixed()) return Vec4<Floats>{drive.value};
        return drive.value * parameter(owners_, offset_, drive.parameter);
    }
    [[nodiscard]] SPARKBONE_DETAIL_INLINE Vec3<Floats> vector(const Drive& drive) const { return xyz(color(drive)); }
    [[nodiscard]] SPARKBONE_DETAIL_INLINE Floats number(const Drive& drive) const { return color(drive).x; }

private:
    [[nodiscard]] SPARKBONE_DETAIL_INLINE const Instance& instance(std::size_t lane) const {
        return owners_.instances[owners_.slot(offset_ + lane)];
    }

    /// Kept out of line, since nearly every field can be driven and few are.
    SPARKBONE_DETAIL_KERNEL static Vec4<Floats> parameter(Owners owners, std::size_t offset, std::uint32_t index) {
        return OwnerLanes{owners, offset}.quads([&](std::uint32_t slot) SPARKBONE_DETAIL_LAMBDA {
            return &owners.parameters_of(owners.instances[slot])[index].x;
        });
    }

    const Owners& owners_;
    std::size_t offset_;
};

} // namespace SPARKBONE_DETAIL_ISA
} // namespace sparkbone::detail
