#pragma once

#include <sparkbone/core/transform.hpp>

namespace sparkbone {

/// What happened to a particle.
enum class ParticleEventKind : std::uint8_t { death, collision };

/// Something that happened to a particle during the last step, in world space.
struct ParticleEvent {
    ParticleEventKind kind = ParticleEventKind::death; ///< A particle that a collision kills raises both kinds.
    std::uint32_t id = 0;                              ///< The particle's.
    glm::vec3 position{0};                             ///< The point on the surface, or where life ran out.
    glm::vec3 normal{0};                               ///< The surface's; zero for a death that no collision caused.
    glm::vec3 velocity{0};                             ///< Just before the event.
    glm::vec4 color{1}; ///< The particle's colour at birth, since most have faded by the time they die.
    float size = 0;     ///< The particle's full width at that moment.
};

} // namespace sparkbone
