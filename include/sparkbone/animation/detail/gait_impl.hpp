#pragma once

#include <sparkbone/animation/gait.hpp>

// The workings of gait.hpp, which includes this at its end.
namespace sparkbone {

inline glm::vec3 ground_velocity(const Clip& clip, const GaitOptions& options) {
    return -detail::FootPaths{clip, options.up, options.feet, false}.ground();
}

inline Result<Clip> with_footsteps(const Clip& clip, const GaitOptions& options) {
    for (const std::size_t foot : options.feet)
        if (foot >= clip.rig().size())
            return detail::error("clip '", clip.name(), "': foot joint ", foot, " does not exist");
    ClipDesc desc = clip.to_desc();
    std::erase_if(desc.events, [&](const ClipEvent& event) { return event.name == options.event; });
    detail::FootPaths{clip, options.up, options.feet, true}.for_each_landing(
        [&](std::size_t foot, float time) { desc.events.push_back({options.event, time, foot, true}); });
    return Clip::create(clip.rig(), std::move(desc));
}

} // namespace sparkbone
