#pragma once

#include <sparkbone/animation/blend_space.hpp>
#include <sparkbone/animation/foot_placement.hpp>
#include <sparkbone/animation/mirror.hpp>
#include <sparkbone/graph/detail/match_state.hpp>
#include <sparkbone/graph/library.hpp>

// A graph as it is played: its names looked up, its sub-graphs spliced in and its clips prepared.
namespace sparkbone::detail {

using GraphIndex = std::uint16_t;
inline constexpr GraphIndex no_part = 0xffff;
inline constexpr std::size_t most_graph_parameters = 512; // With those of its sub-graphs.

/// In the order of `anim::Parameter`.
enum class ParameterKind : std::uint8_t { number, flag, trigger, vector };

inline std::uint32_t parameter_key_of(ParameterKind kind, std::string_view name) {
    return static_cast<std::uint32_t>(ContentHash{}.add_text(name).value() << 2U) | static_cast<std::uint32_t>(kind);
}
template <anim::ParameterValue T> std::uint32_t parameter_key_of(std::string_view name) {
    if constexpr (std::same_as<T, float>) return parameter_key_of(ParameterKind::number, name);
    else if constexpr (std::same_as<T, bool>) return parameter_key_of(ParameterKind::flag, name);
    else return parameter_key_of(std::same_as<T, glm::vec3> ? ParameterKind::vector : ParameterKind::trigger, name);
}

/// An instance has a row of floats for all of these. A trigger's is the seconds that it has left, or negative.
struct ParameterPlan {
    std::uint32_t key = 0;
    ParameterKind kind = ParameterKind::number;
    GraphIndex set = 0;  // Where the game's value is.
    GraphIndex seen = 0; // Where the smoothed one is, which may be the same place.
    float seconds = 0;   // Of smoothing, or that a trigger lasts.
    std::string name{};

    [[nodiscard]] std::size_t width() const { return kind == ParameterKind::vector ? 3 : 1; }
};

struct InputPlan {
    float times = 0;
    GraphIndex value = no_part;
    GraphIndex curve = no_part;
};

/// An event or a range, as the game sees it from one side of a mirror.
struct ClipMark {
    std::string name;
    std::size_t joint = no_joint;
    float value = 0;
    std::string text{};
    float start = 0;
    float end = 0;
};

struct GraphClip {
    Clip clip;
    bool has_sync = false;
    std::vector<ClipEvent> moments{}; // The times of the events, and of both ends of the ranges, in order.
    std::vector<std::uint32_t>
        about{}; // For each: its mark times four, plus 0 for an event, 1 for a start or 2 for an end.
    std::size_t range_count = 0;
    std::vector<ClipMark> marks{};    // The ranges and then the events, each followed by its mirror image.
    std::vector<GraphIndex> curves{}; // For each of the clip's, its index in the graph.
    std::string name{};

    [[nodiscard]] const ClipMark& mark(std::size_t index, bool mirrored) const {
        return marks[2 * index + (mirrored ? 1 : 0)];
    }
};

struct ConditionPlan {
    GraphIndex parameter;
    Compare test;
    float value;
};

struct TransitionPlan {
    GraphIndex to = 0;
    std::vector<ConditionPlan> when{};
    const anim::Transition* desc = nullptr;
};

struct StatePlan {
    std::vector<GraphIndex> ways_out{}; // By priority.
    const anim::State* desc = nullptr;
};

/// What a node needs to steer through a database.
struct MatchPlan {
    MotionDatabase database;
    GraphIndex first_clip = 0; // The graph's own index of the first take.
    MatchState standing{};
    GraphIndex velocity = no_part;
    GraphIndex facing = no_part;
    GraphIndex position = no_part;
    std::vector<std::pair<std::uint32_t, InputPlan>> tags{};
    std::uint32_t ignored = 0;

    [[nodiscard]] const MotionData& data() const { return Access::internals(database); }
};

struct FeetPlan {
    Rig rig;
    FootPlacerDesc desc;
};

enum class NodeKind : std::uint8_t {
    clip, // Or a match, which is one that changes its clip.
    space,
    nothing,
    // Each of these has a stack of what it has started, newest first.
    machine,
    select,
    slot,
    blend,
    layer,
    mirror,
    // These change a pose.
    stride,
    reach,
    aim,
    feet,
    swing,
    custom,
};

constexpr bool is_leaf(NodeKind kind) { return kind <= NodeKind::nothing; }
constexpr bool has_stack(NodeKind kind) { return kind >= NodeKind::machine && kind <= NodeKind::slot; }

struct GraphNode {
    NodeKind kind = NodeKind::nothing;
    bool loop = true;
    bool whole_motion = false;
    bool in_world = true;
    bool has_end_states = false;
    bool from_slot = false;
    bool by_motion = false; // A space has its clips at their own speeds.
    anim::LayerMode mode = anim::LayerMode::cover;
    GraphIndex clip = no_part;
    GraphIndex tool = no_part;   // Among the graph's feet, springs or matches.
    GraphIndex target = no_part; // Where a vector parameter's value is.
    GraphIndex second_target = no_part;
    InputPlan x{};
    InputPlan y{};
    InputPlan speed{};
    std::vector<GraphIndex> inputs{}; // A machine has one for each state.
    BlendSpace space{};
    std::vector<GraphIndex> points{}; // A space's clips.
    std::uint32_t synced_points = 0;  // A bit for each.
    std::vector<StatePlan> states{};
    std::vector<TransitionPlan> transitions{};
    JointMask mask{};
    std::vector<std::size_t> joints{};
    const anim::Node* desc = nullptr; // Null for the parts of a slot, and for a clip that is named as an input.
    glm::vec2 warp_times{0};
    std::vector<Limb> legs{};
    std::vector<InputPlan> numbers{};
    std::vector<GraphIndex> vectors{};
    CustomNode function{};
    std::string name{};

    // What the worst case under it needs.
    std::size_t lives = 1;
    std::size_t poses = 0;
    std::size_t depth = 1;
    bool has_plain = false;
    bool has_additive = false;
    bool remembers_world = false;

    [[nodiscard]] bool is_match() const { return kind == NodeKind::clip && tool != no_part; }
    template <Object T> [[nodiscard]] const T& as() const { return *std::get_if<T>(desc); }
};

/// It is only ever moved, which leaves what its nodes point to in place.
struct GraphPlan {
    std::vector<GraphNode> nodes;
    std::vector<GraphClip> clips;
    std::vector<ParameterPlan> parameters;
    std::vector<GraphIndex> timed;     // The parameters that change by themselves.
    GraphIndex root = 0;               // Under the finishing nodes.
    std::vector<GraphIndex> finishing; // The topmost nodes, lowest first, as far as they only change the pose.
    bool has_cuts = false;
    Rig rig;
    glm::vec3 up{0};
    glm::vec3 forward{0};
    std::vector<float> start_values;
    std::vector<std::string> curves;
    std::vector<GraphIndex> mirrored_curves;
    std::optional<Mirror> mirror;
    std::vector<MatchPlan> matches;
    std::vector<FeetPlan> feet;
    std::vector<SpringDesc> springs;
    std::uint64_t identity =
        0; // Of its names and its shape, so that a saved state outlasts a change of a time or a weight.
    GraphDesc desc;
    std::vector<Shared<GraphDesc>> sub_graphs;

    /// The index of the clip or curve, or the size of its list.
    [[nodiscard]] std::size_t find_clip(std::string_view name) const {
        std::size_t index = 0;
        while (index < clips.size() && clips[index].name != name) ++index;
        return index;
    }
    [[nodiscard]] std::size_t find_curve(std::string_view name) const {
        return static_cast<std::size_t>(std::find(curves.begin(), curves.end(), name) - curves.begin());
    }
};

} // namespace sparkbone::detail
