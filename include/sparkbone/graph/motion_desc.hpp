#pragma once

#include <sparkbone/animation/clip.hpp>
#include <sparkbone/animation/pose.hpp>

// What a motion database is built from. A joint is named as in a graph: as in the rig, or as "@left_foot" and the like.
namespace sparkbone {

/// One clip of a database.
struct MotionTake {
    Clip clip{};       ///< It may travel in its joints, have root motion, or be a loop that plays in place.
    bool loop = false; ///< Otherwise it is left before its end.
    std::vector<std::string> tags{}; ///< Of all its frames. A range of the clip with a tag's name tags only its own.
    bool mirror = true;              ///< Whether it gets a mirrored copy.
};

/// How much one joint counts in a search. At 0 it is left out.
struct MotionJointWeights {
    std::string joint{}; ///< Its name.
    float position = 0;  ///< The weight of where it is, in the character's frame.
    float velocity = 0;  ///< The weight of how it moves.
};

/// What frames are compared by. Each is first scaled by its spread over all frames, so weights have no unit.
struct MotionFeatures {
    /// What keeps the pose continuous.
    std::vector<MotionJointWeights> joints{{"@left_foot", 1.5f, 1}, {"@right_foot", 1.5f, 1}, {"@hips", 0, 0.5f}};
    std::vector<float> times{1.0f / 3, 2.0f / 3, 1}; ///< Seconds ahead at which the path is compared, rising.
    float path = 3;                                  ///< The weight of where the character will then be.
    float facing = 1.5f;                             ///< The weight of which way it will face.
};

/// What `MotionDatabase::create` takes.
struct MotionDatabaseDesc {
    std::vector<MotionTake> takes{}; ///< Those that cannot be used are left out, with a warning.
    /// A pose that stands upright on the floor, anywhere and facing any way. By default the rest pose.
    std::optional<Pose> stance{};
    MotionFeatures features{};       ///< At most 128 numbers in all; the defaults are 27.
    std::vector<std::string> tags{}; ///< All that takes and ranges may have, at most 32.
    glm::vec3 up{0, 1, 0};           ///< In model space.
    /// The way that the character faces. By default as a humanoid's upright rest pose does, and else +Z, or -Y if Z is
    /// up.
    glm::vec3 forward{0};
    /// What carries the body. By default a humanoid's hips; any other rig must name it, and its `feet`.
    std::string hips{};
    std::vector<std::string> feet{}; ///< The ankles, at most eight. Each hangs under a knee and a hip.
    float rate = 30;                 ///< The frames in each second that a search chooses among.
    float smoothing = 0.2f;          ///< Seconds over which the hips' path and heading are smoothed into the root's.
    float end_margin = 0.5f;         ///< The last seconds of a take, which a search never enters.
    bool level = true;               ///< Keeps the planted feet of raw capture on the stance's floor.
    float tolerance = 0.001f;        ///< Of its compression, as a share of the leg's length. At 0 nothing is lost.
};

} // namespace sparkbone
