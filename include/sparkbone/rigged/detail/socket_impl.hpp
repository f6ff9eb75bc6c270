#pragma once

#include <sparkbone/rigged/socket.hpp>

// The workings of socket.hpp, which includes this at its end.
namespace sparkbone {

template <AnySkeleton S, AnyParticleSystem System>
std::size_t burst_on_events(const S& skeleton, std::string_view event_name, System& system, std::size_t count,
                            const Transform& world) {
    std::size_t found = 0;
    for (const FiredEvent& event : skeleton.events()) {
        if (event.name != event_name) continue;
        system.burst(count,
                     world * Transform{event.joint == no_joint ? glm::vec3{0}
                                                               : glm::vec3{skeleton.model_matrix(event.joint)[3]}});
        ++found;
    }
    return found;
}

} // namespace sparkbone
