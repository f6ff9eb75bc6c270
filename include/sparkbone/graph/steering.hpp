#pragma once

#include <sparkbone/core/math.hpp>

#include <optional>

namespace sparkbone {

/// Which frames of a motion database a search may choose.
struct MotionFilter {
    std::uint32_t tags = 0;    ///< A frame must have exactly these, from `MotionDatabase::tag`.
    std::uint32_t ignored = 0; ///< Tags that it may have or lack.
};

/// What the player or the game asks of a character, in the world. A vector that is not finite counts as unset.
struct MotionStick {
    glm::vec3 velocity{0}; ///< Units a second. Its part along up is ignored.
    glm::vec3 facing{0};   ///< For strafing. If zero, it faces the way that it goes or last went.
    /// Where the game has the character after this step, if the game moves it itself. The body is kept near that.
    std::optional<glm::vec3> position{};
    MotionFilter filter{}; ///< Which frames may play. If there are none, any may.
};

/// How a character follows its stick. Lengths are shares of its leg's, so the defaults suit any size.
struct MotionSettings {
    float half_life = 0.1f; ///< Seconds in which the predicted velocity and facing go half way to the stick's.
    float search_interval =
        0.1f;            ///< Seconds between searches; a third of that while the velocity is far from the stick's.
    float jump_cost = 4; ///< How much better than going on another frame must be.
    float blend = 0.2f;  ///< Seconds over which a jump is smoothed.
    float pace = 0.15f;  ///< The share by which a take may play faster or slower, to meet the stick's speed.
    float steering = 6;  ///< How fast it turns the rest of the way that its take does not, in a second.
    /// The most that it slides toward the predicted velocity, as a share of the greatest of its speed, the stick's and
    /// 0.4 legs a second.
    float correction = 0.3f;
    float catch_up = 0.3f;     ///< Seconds in which it goes half way to the stick's `position`.
    float max_distance = 0.5f; ///< The farthest that it gets from there.
};

/// A place on a path, in the character's frame.
struct MotionPathPoint {
    glm::vec3 position{0}; ///< On the ground.
    glm::vec3 facing{0};   ///< Of length 1.
};

} // namespace sparkbone
