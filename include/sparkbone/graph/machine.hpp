#pragma once

#include <sparkbone/animation/condition.hpp>

#include <vector>

namespace sparkbone::anim {

/// How one motion gives way to the next.
enum class Blending : std::uint8_t {
    crossfade, ///< Both play, and their weights cross.
    inertial,  ///< The new one takes over at once, and the old motion dies away over it.
};

/// Which other transitions may start while one is still blending.
enum class Interruption : std::uint8_t {
    any,    ///< All.
    higher, ///< Those of a higher priority.
    never,  ///< None.
};

/// One state of a machine.
struct State {
    std::string name{}; ///< What transitions call it.
    std::string node{}; ///< What it plays: a node or a clip. By default, the one of its own name.
    bool ends = false;  ///< If any state has this, an outer machine's `after` and `before` wait for such a state.
};

/// A way between states. It is taken at the first moment at which all that it asks for holds.
struct Transition {
    std::vector<std::string> from{};         ///< Its states. With none, every state but `to`.
    std::string to{};                        ///< Where it leads.
    std::vector<Condition> when{};           ///< Tests of parameters.
    float after = 0;                         ///< Not before this share of the state's clip, in each loop; 1 is its end.
    float before = 1;                        ///< Nor after this share.
    std::string range{};                     ///< Only within a range of this name in the state's clip.
    float wait = 0;                          ///< Not before so many seconds in the state.
    std::int32_t priority = 0;               ///< Of those that could be taken, the highest is, and then the first.
    float duration = 0.2f;                   ///< Seconds of blending.
    Blending blending = Blending::crossfade; ///< How.
    Interruption interruption = Interruption::any; ///< What may follow before that is over.
    bool match_phase = false; ///< Starts the new clips at the phase of the old, so that feet stay in step.
    float start_time = 0;     ///< Otherwise they start so many seconds in.
};

/// Plays one of its states at a time. A state may play another machine.
struct Machine {
    std::string name{};          ///< What other nodes call it.
    std::vector<State> states{}; ///< It starts in the first, and takes any transition that holds with no blend.
    std::vector<Transition> transitions{}; ///< Between them.
};

} // namespace sparkbone::anim
