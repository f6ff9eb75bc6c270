#pragma once

#include <sparkbone/graph/nodes.hpp>

namespace sparkbone {
namespace anim {

/// An event to add to a clip.
struct Event {
    std::string name{};  ///< Yours to choose.
    float time = 0;      ///< Seconds into the clip, after any trim.
    std::string joint{}; ///< Where on the body, if anywhere.
    bool sync = false;   ///< Clips in a blend space pass the marked events together.
    float value = 0;     ///< Yours.
    std::string text{};  ///< Yours.
};

/// A range to add to a clip.
struct Range {
    std::string name{};  ///< Yours to choose.
    float start = 0;     ///< Seconds into the clip, after any trim.
    float end = endless; ///< Later than that; `endless` is the end of the clip.
    std::string joint{}; ///< Where on the body, if anywhere.
    float value = 0;     ///< Yours.
    std::string text{};  ///< Yours.
};

/// A curve to add to a clip.
struct Curve {
    std::string name{};          ///< Yours to choose.
    std::vector<float> times{};  ///< Seconds, never falling.
    std::vector<float> values{}; ///< One for each time.
};

/// Where a clip's root motion comes from.
enum class Travel : std::uint8_t {
    as_is,     ///< It keeps any that it has.
    extract,   ///< Taken out of its joints, by `extract_root_motion`.
    from_feet, ///< A steady one that keeps its feet from sliding, by `ground_velocity`.
    given,     ///< Its `velocity`.
};

/// A clip that is made from another as the graph is created, by the steps here in their order. Several may have one
/// name: the first whose source the model has is used, so that one graph can serve several models.
struct ClipSetup {
    std::string name{};   ///< What nodes call it.
    std::string source{}; ///< An earlier setup or one of the model's clips; by default the one of its own name.
    float start = 0;      ///< Seconds; it is trimmed to start here.
    float end = endless;  ///< And to end here.
    Travel travel = Travel::as_is; ///< Its root motion.
    glm::vec3 velocity{0};         ///< With `Travel::given`, in model space.
    bool footsteps = false;        ///< Adds "footstep" events that are marked for sync, by `with_footsteps`.
    bool mirror = false;           ///< Swaps left and right.
    bool additive = false;         ///< Makes it a difference from the first frame of `reference`.
    std::string reference{};       ///< By default, itself.
    std::vector<Event> events{};   ///< Added to its own.
    std::vector<Range> ranges{};   ///< Likewise.
    std::vector<Curve> curves{};   ///< Likewise.
};

/// A joint with all below it.
struct Branch {
    std::string joint{}; ///< Its top.
    float weight = 1;    ///< From 0 to 1.
};

/// How much of a layer each joint takes.
struct Mask {
    std::string name{};             ///< What layers call it.
    std::vector<Branch> branches{}; ///< Later ones override earlier ones, and other joints take none.
};

} // namespace anim

/// A whole graph, as a file or a program describes it. `Graph::create` makes it playable.
struct GraphDesc {
    std::vector<anim::Parameter> parameters{}; ///< What the game sets.
    std::vector<anim::ClipSetup> clips{};      ///< Beside the model's own, which they hide if they have their names.
    std::vector<anim::Mask> masks{};           ///< For layers and slots.
    std::vector<anim::Node> nodes{}; ///< In any order. One that several others name plays separately for each.
    std::string root{};              ///< The node that gives the final pose; by default the last.
    glm::vec3 up{0, 1, 0};           ///< In model space.
    glm::vec3 forward{0, 0, 1};      ///< The way that the character faces, in model space.
    std::uint32_t max_fades = 4;     ///< States of one machine that blend at once. One more pushes out the faintest.
    std::uint32_t max_events = 16;   ///< In one update. A range counts twice while it is open.
};

} // namespace sparkbone
