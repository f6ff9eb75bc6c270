#pragma once

#include "quit.hpp"

#include <sparkbone/graph/motion_matcher.hpp>

#include <functional>

// A minute of steering, and the measures of how well a character follows it. Y is up, in metres.
namespace example {

/// Starts, turns, circles and stops, walking and then running.
class SteeringScript {
public:
    static constexpr float seconds = 60;

    /// Seed 0 has the changes on whole seconds, and any other moves each by up to half a second.
    explicit SteeringScript(std::uint32_t seed = 0);

    [[nodiscard]] glm::vec3 velocity(float time) const;
    /// When a change happens: 0 is the start, 1 the quarter turn, 2 the half turn, 4 the stop and 5 the first run.
    [[nodiscard]] float time_of(std::size_t change) const { return changes_[change].time; }

private:
    struct Change {
        float time;
        float speed;
        float turn;   // At once.
        float circle; // Radians a second.
    };

    std::vector<Change> changes_;
};

/// A character whose capsule the game moves by the smoothed stick, and whose body follows that.
struct SteeredCharacter {
    sb::MotionMatcher matcher;
    sb::Pose pose{matcher.database().rig()};
    sb::Transform world{};
    glm::vec3 capsule{0};

    void update(float dt, const glm::vec3& velocity, const glm::vec3& facing = glm::vec3{0});
    void shift_origin(const glm::vec3& offset) {
        world.translation += offset;
        capsule += offset;
        matcher.shift_origin(offset);
    }
};

struct SteeringMeasures {
    float velocity_error = 0; ///< The mean length of the root's velocity minus the stick's.
    float jumps = 0;          ///< In a second.
    /// Seconds, while walking, until that error stays under a quarter of the speed asked (0.2 m/s for a stop) for
    /// 0.25 s: at a start, a quarter turn, a half turn and a stop.
    float responses[4] = {};
    /// The mean speed over the ground of a toe that in its take is under 8 cm high and 0.3 m/s: walking and running.
    float slides[2] = {};
    float distance = 0; ///< The mean, from the body to the capsule.
};

/// The means over so many runs of the script at `hertz`.
SteeringMeasures measure_steering(const sb::MotionDatabase& database, const sb::MotionSettings& settings = {},
                                  std::uint32_t runs = 20, float hertz = 60);

} // namespace example
