#pragma once

#include <sparkbone/particles/collision.hpp>

// The workings of collision.hpp, which includes this at its end.
namespace sparkbone::detail {

inline namespace SPARKBONE_DETAIL_ISA {

template <Collider... Shapes> inline constexpr bool ends_motion<Collide<Shapes...>> = true;

} // namespace SPARKBONE_DETAIL_ISA

} // namespace sparkbone::detail
