#pragma once

#include <sparkbone/animation/springs.hpp>
#include <sparkbone/graph/machine.hpp>
#include <sparkbone/graph/parameters.hpp>
#include <sparkbone/graph/steering.hpp>

// A node names its inputs, each of which is another node, or a clip that is then played in a loop. A joint is named as
// in the rig, or by its part in a humanoid: "@hips", "@spine", "@chest", "@neck", "@head", and after "@left_" or
// "@right_", "arm", "elbow", "hand", "leg", "knee" or "foot".
namespace sparkbone::anim {

/// Bends a clip's root motion so that it lands on a target.
struct Warp {
    std::string target{};         ///< A vector parameter with a place in the world; empty for no warp.
    std::string range{};          ///< The clip's range over which it is bent; by default all of the clip.
    float stand_off = 0;          ///< It stops this far short.
    bool face = true;             ///< Also turns to face the target.
    std::string facing{};         ///< A vector parameter with a direction in the world to face instead.
    float max_distance = endless; ///< The most that is added to the clip's own way.
    float max_turn_rate = 20;     ///< The most that is added to its own turn, in radians a second of the clip.
    Input when = 1;               ///< There is no warp while this is 0.
};

/// Plays a clip.
struct Play {
    std::string name{};        ///< What other nodes call it.
    std::string clip{};        ///< By default, the one of its own name.
    bool loop = true;          ///< Otherwise it holds its last frame.
    Input speed = 1;           ///< Negative plays backwards.
    bool whole_motion = false; ///< Fades take nothing from its root motion, unless a condition cuts it short.
    Warp warp{};               ///< For a clip that does not loop. Its motion is then whole.
};

/// A clip's place in a blend space.
struct Point {
    std::string clip{}; ///< What plays, alone, at this place.
    float x = 0;        ///< Unless the space places its clips by their motion.
    float y = 0;        ///< 0 in a space of one dimension.
};

/// Where a blend space puts its clips.
enum class Placing : std::uint8_t {
    given,    ///< At their points' `x` and `y`.
    speed,    ///< With the speed of their root motion as x.
    velocity, ///< With its part along `cross(up, forward)` as x, and its part along `forward` as y.
};

/// Mixes up to 16 clips by a position among them and keeps them in phase, as a `BlendSpace` does.
struct BlendClips {
    std::string name{};               ///< What other nodes call it.
    std::vector<Point> points{};      ///< Its clips.
    Input x{};                        ///< The position.
    Input y{};                        ///< Its second axis.
    Placing placing = Placing::given; ///< Where its clips are.
    bool loop = true;                 ///< Otherwise they hold their last frames.
    Input speed = 1;                  ///< Negative plays backwards.
};

/// A tag that the frames of a `Match` must have, or else lack.
struct MatchTag {
    std::string name{}; ///< One of the database's.
    Input when = 1;     ///< They have it while this is not 0.
};

/// Steers through a motion database, as a `MotionMatcher` does. A `Feet` node above it takes its contacts.
struct Match {
    std::string name{};                 ///< What other nodes call it.
    std::string database{};             ///< Its name in the `GraphLibrary`.
    std::string velocity{};             ///< A vector parameter, as in a `MotionStick`.
    std::string facing{};               ///< Optionally another, likewise.
    std::string position{};             ///< The same.
    Input follows = 1;                  ///< It keeps near `position` only while this is not 0.
    std::vector<MatchTag> tags{};       ///< Its frames have no others.
    std::vector<std::string> ignored{}; ///< Tags that they may have or lack.
    MotionSettings settings{};          ///< How it follows.
};

/// Mixes two nodes.
struct Blend {
    std::string name{}; ///< What other nodes call it.
    std::string from{}; ///< What plays at a weight of 0.
    std::string to{};   ///< What plays at 1.
    Input weight{};     ///< From 0 to 1.
};

/// Plays one of a list, and blends to another when its index changes.
struct Select {
    std::string name{};                      ///< What other nodes call it.
    std::vector<std::string> inputs{};       ///< The choices.
    Input index{};                           ///< Rounded, and kept within the list.
    float duration = 0.2f;                   ///< Seconds of blending.
    Blending blending = Blending::crossfade; ///< How.
    bool match_phase = false;                ///< As for a transition.
};

/// How a layer meets what is under it.
enum class LayerMode : std::uint8_t {
    cover,       ///< It takes its place.
    model_space, ///< The same with rotations in model space, so that an upper body keeps its aim.
    additive,    ///< It adds to it. Its clips must be additive.
};

/// Lays one node over another.
struct Layer {
    std::string name{};                ///< What other nodes call it.
    std::string input{};               ///< What is under it.
    std::string over{};                ///< What is laid over that.
    Input weight = 1;                  ///< From 0 to 1.
    std::string mask{};                ///< One of the graph's masks. With one, the layer has no root motion.
    LayerMode mode = LayerMode::cover; ///< How.
};

/// A layer on which the game plays any clip, with `GraphPlayback::play`.
struct Slot {
    std::string name{};                ///< What other nodes and the game call it.
    std::string input{};               ///< What is under it.
    std::string mask{};                ///< As for a layer.
    LayerMode mode = LayerMode::cover; ///< Likewise.
};

/// Plays nothing, so that what is under its layer shows.
struct Nothing {
    std::string name{}; ///< What other nodes call it.
};

/// Says which parameter of the outer graph stands for one of a sub-graph's.
struct Binding {
    std::string inner{}; ///< Its name in the sub-graph.
    std::string outer{}; ///< Its name here.
};

/// Plays another graph. Parameters of the same name are shared, and it can use this graph's clips and masks.
struct SubGraph {
    std::string name{};              ///< What other nodes call it.
    std::string graph{};             ///< Its name in the `GraphLibrary`.
    std::vector<Binding> bindings{}; ///< For parameters with other names.
};

/// Swaps left and right: the pose, root motion, and the joints and names of events and curves.
struct Mirrored {
    std::string name{};  ///< What other nodes call it.
    std::string input{}; ///< What is mirrored.
    Input when = 1;      ///< While this is not 0. A change is smoothed over 0.2 s.
};

/// Puts a hand or a foot on a target, as `TwoBoneIk`.
struct Reach {
    std::string name{};         ///< What other nodes call it.
    std::string input{};        ///< The pose to change.
    std::string upper{};        ///< The shoulder or the hip.
    std::string lower{};        ///< The elbow or the knee.
    std::string end{};          ///< The wrist or the ankle.
    std::string target{};       ///< A vector parameter.
    std::string pole{};         ///< Optionally another, which the elbow or knee turns toward.
    Space space = Space::world; ///< Whether those are in the world or in model space.
    float softness = 0;         ///< The share of the limb's length over which it eases into full stretch.
    Input weight = 1;           ///< From 0 to 1.
};

/// Turns a head or a spine toward a target, as `AimIk`.
struct Aim {
    std::string name{};           ///< What other nodes call it.
    std::string input{};          ///< The pose to change.
    std::string first{};          ///< The turn is shared from this joint down to `last`.
    std::string last{};           ///< The joint that aims.
    std::string target{};         ///< A vector parameter.
    Space space = Space::world;   ///< Whether that is in the world or in model space.
    float max_angle = detail::pi; ///< Radians.
    Input weight = 1;             ///< From 0 to 1.
};

/// A leg, by the names of its joints.
struct Leg {
    std::string upper{}; ///< The hip.
    std::string lower{}; ///< The knee.
    std::string end{};   ///< The ankle.
    std::string tip{};   ///< The toes, if it has any.
};

/// Puts feet on the ground, as `FootPlacer`.
struct Feet {
    std::string name{};      ///< What other nodes call it.
    std::string input{};     ///< The pose to change.
    std::vector<Leg> legs{}; ///< By default a humanoid's.
    bool lock = true;        ///< Holds a planted foot still in the world.
    Input weight = 1;        ///< From 0 to 1.
};

/// Makes steps and root motion longer or shorter alike, as `warp_stride`.
struct Stride {
    std::string name{};      ///< What other nodes call it.
    std::string input{};     ///< The motion to change.
    Input scale = 1;         ///< From 0 to 4.
    std::string direction{}; ///< A vector parameter with the way of travel in model space; by default forward.
    std::vector<Leg> legs{}; ///< By default a humanoid's.
};

/// A chain of joints that swings.
struct Strand {
    std::string first{};  ///< Its top joint. It runs down through each first child to the end.
    float stiffness = 1;  ///< As for a `SpringJoint`: in lengths a second, so 100 in centimetres.
    float drag = 0.4f;    ///< Likewise.
    float radius = 0;     ///< Likewise.
    glm::vec3 gravity{0}; ///< Likewise.
};

/// What strands keep out of, as a `SpringCollider`.
struct Guard {
    SpringShape shape = SpringShape::sphere; ///< What it is.
    std::string joint{};                     ///< What it moves with.
    glm::vec3 offset{0};                     ///< Its place in that joint's space.
    glm::vec3 tail{0};                       ///< A capsule's other end.
    glm::vec3 normal{0, 0, 1};               ///< A plane's.
    float radius = 0;                        ///< A sphere's or a capsule's.
};

/// Lets hair, tails and capes follow through, as `Springs`.
struct Swing {
    std::string name{};            ///< What other nodes call it.
    std::string input{};           ///< The pose to change.
    std::vector<Strand> strands{}; ///< With none, it has the model's own springs, if there are any.
    std::vector<Guard> guards{};   ///< For all of those strands.
    Input weight = 1;              ///< From 0 to 1.
};

/// A node of your own, from a `GraphLibrary`.
struct Custom {
    std::string name{};                 ///< What other nodes call it.
    std::string input{};                ///< The pose to change.
    std::string function{};             ///< The name that it was added under.
    std::vector<Input> numbers{};       ///< Handed to it, at most eight.
    std::vector<std::string> vectors{}; ///< Vector parameters, likewise.
    std::vector<std::string> joints{};  ///< Joints.
};

/// Any node.
using Node = std::variant<Play, BlendClips, Blend, Select, Machine, Layer, Slot, Nothing, SubGraph, Mirrored, Reach,
                          Aim, Feet, Stride, Swing, Custom, Match>;

} // namespace sparkbone::anim
