#pragma once

#include <sparkbone/core/scalar.hpp>

namespace sparkbone {

/// Where a query met a surface. The normal is a unit vector out of it.
struct SurfaceHit {
    glm::vec3 point{0};  ///< On the surface, in the space of the query.
    glm::vec3 normal{0}; ///< Of length 1.
};

} // namespace sparkbone
