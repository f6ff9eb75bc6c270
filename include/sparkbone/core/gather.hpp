#pragma once

#include <sparkbone/core/detail/quad.hpp>
#include <sparkbone/core/detail/raw_arrays.hpp>

namespace sparkbone {

/// A vector, array or span of floats, or of GLM's vectors of floats.
template <class Table>
concept FloatTable =
    std::same_as<detail::EntryOf<Table>, float> || std::same_as<typename detail::EntryOf<Table>::value_type, float>;

/// Looks up an entry, as in a heightfield or a vector field. An index past the end gives the last entry, and an empty
/// table gives zero, so the spare lanes of a functor are safe too.
template <FloatTable Table> [[nodiscard]] auto gather(const Table& table, std::uint32_t index) {
    if (std::size(table) == 0) return detail::EntryOf<Table>{0.0f};
    return std::data(table)[minimum<std::size_t>(index, std::size(table) - 1)];
}

/// The same with an index for each lane.
template <FloatTable Table, std::same_as<Uints> Indices>
[[nodiscard]] SPARKBONE_DETAIL_INLINE auto gather(const Table& table, Indices indices) {
    using Entry = detail::EntryOf<Table>;
    std::uint32_t each[lane_count];
    indices.store(each);
    if constexpr (std::same_as<Entry, float>) {
        return detail::make_lanes([&](std::size_t lane) SPARKBONE_DETAIL_LAMBDA { return gather(table, each[lane]); });
    } else {
        return detail::make_vec<detail::length_of_vec<Entry>>([&](glm::length_t i) SPARKBONE_DETAIL_LAMBDA {
            return detail::make_lanes([&](std::size_t lane)
                                          SPARKBONE_DETAIL_LAMBDA { return gather(table, each[lane])[i]; });
        });
    }
}

/// The same in a shader. The table is copied to the GPU in every step.
template <FloatTable Table, std::same_as<TracedUint> Index> [[nodiscard]] auto gather(const Table& table, Index index) {
    return detail::Tracing<Index>::gather(std::data(table), std::size(table), index);
}

} // namespace sparkbone
