#pragma once

#include <sparkbone/particles/colliders.hpp>
#include <sparkbone/particles/particle.hpp>
#include <sparkbone/particles/tick.hpp>

namespace sparkbone {

/// What happens to a particle that hits something.
struct CollisionResponse {
    float bounce = 0.5f;     ///< The share of its speed into the surface that it leaves with.
    float friction = 0;      ///< Coulomb's coefficient: sliding slows by this times the push of the surface.
    bool kill = false;       ///< Ends its life where it hits.
    float radius = 0;        ///< As a share of the particle's size: 0 is a point, 0.5 its full width.
    float rest_speed = 0.1f; ///< A rebound slower than this becomes rest, and so slow a touch raises no event.
};

} // namespace sparkbone
