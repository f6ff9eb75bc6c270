#pragma once

#include <sparkbone/graph/motion_matcher.hpp>

/// Plays a database for a few seconds. Returns whether it always stayed on one of its frames.
inline bool steers_soundly(const sparkbone::MotionDatabase& database) {
    sparkbone::MotionMatcher matcher{database};
    sparkbone::Pose pose{database.rig()};
    sparkbone::Transform world;
    for (std::uint32_t step = 0; step < 6; ++step) {
        matcher.update(0.3f, {.velocity = {static_cast<float>(step), 0, 1}, .filter = {step % 2}}, world, pose);
        if (matcher.frame() >= database.size()) return false;
    }
    return true;
}
