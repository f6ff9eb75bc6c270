#pragma once

#include <sparkbone/animation/detail/foot_paths.hpp>

namespace sparkbone {

/// How `ground_velocity` and `with_footsteps` look at a clip.
struct GaitOptions {
    glm::vec3 up{0, 1, 0};           ///< In model space.
    std::vector<std::size_t> feet{}; ///< By default a humanoid's ankles, or else the moving leaves that come lowest.
    std::string event = "footstep";  ///< The name that `with_footsteps` gives its events.
};

/// How fast, and which way, a character must move for the feet of a clip that plays in place not to slide: in model
/// units per second. Zero when no foot steps.
[[nodiscard]] inline glm::vec3 ground_velocity(const Clip& clip, const GaitOptions& options = {});

/// Adds an event at each landing of a foot, with the foot as its joint and marked for sync. It replaces any events
/// of the same name.
inline Result<Clip> with_footsteps(const Clip& clip, const GaitOptions& options = {});

} // namespace sparkbone

#include <sparkbone/animation/detail/gait_impl.hpp>
