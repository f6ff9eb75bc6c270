#pragma once

#include <sparkbone/animation/foot_placement.hpp>

namespace sparkbone::detail {

/// The `GroundQuery` of a caller who gives none.
struct NoGround {
    std::optional<SurfaceHit> operator()(const glm::vec3&) const { return {}; }
};

} // namespace sparkbone::detail
