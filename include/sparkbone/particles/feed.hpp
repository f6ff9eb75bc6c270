#pragma once

#include <sparkbone/particles/system.hpp>

namespace sparkbone {

/// How one system's events become another's births.
struct FeedOptions {
    ParticleEventKind on = ParticleEventKind::death; ///< The kind of event that gives births.
    std::size_t count = 1;                           ///< Births per event.
    glm::vec3 axis{0}; ///< The direction in the target's emitter that is turned onto the surface's normal, if any.
    float inherit_velocity = 0; ///< The share of the event's velocity that is added.
    bool inherit_color = false; ///< Tints the births with the event's colour.
};

/// Bursts `target` at each of `source`'s events: rain to splashes, a rocket to sparks. Call it once after updating
/// both. `source` needs `max_events`.
template <AnyParticleSystem Source, AnyParticleSystem Target>
void feed(const Source& source, Target& target, const FeedOptions& options) {
    SPARKBONE_ASSERT(source.desc().max_events > 0,
                     "feed: the source raises no events; set max_events in its descriptor");
    // By index and by value, because a system that feeds itself adds events as it goes.
    const std::size_t count = source.events().size();
    for (std::size_t i = 0; i < count && i < source.events().size(); ++i) {
        const ParticleEvent event = source.events()[i];
        if (event.kind != options.on) continue;
        target.burst(options.count, {event.position, rotation_between(options.axis, event.normal)},
                     {event.velocity * options.inherit_velocity, options.inherit_color ? event.color : glm::vec4{1}});
    }
}

} // namespace sparkbone
