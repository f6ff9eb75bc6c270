#pragma once

#include <sparkbone/graph/detail/plan.hpp>

// What a playing graph tells the game.
namespace sparkbone {

/// What a `GraphEvent` marks.
enum class GraphEventKind : std::uint8_t {
    moment, ///< One of a clip's events.
    begin,  ///< A range has opened. Its end will follow, however its clip is left.
    end,    ///< A range has closed.
};

/// Something that happened in the last update. It is valid until the next.
class GraphEvent {
public:
    /// What it marks.
    [[nodiscard]] GraphEventKind kind() const { return fired_.kind; }
    /// For an end: the clip was left before the range was over.
    [[nodiscard]] bool interrupted() const { return fired_.interrupted; }
    /// Of its clip in the pose, which is 0 at the start of a fade.
    [[nodiscard]] float weight() const { return fired_.weight; }
    /// As the clip has it, with left and right swapped under a mirror.
    [[nodiscard]] const std::string& name() const { return fired_.mark->name; }
    /// Where on the body, or `no_joint`.
    [[nodiscard]] std::size_t joint() const { return fired_.mark->joint; }
    /// Its number.
    [[nodiscard]] float value() const { return fired_.mark->value; }
    /// Its text.
    [[nodiscard]] const std::string& text() const { return fired_.mark->text; }

private:
    friend detail::Access;

    struct Fired {
        const detail::ClipMark* mark = nullptr;
        float weight = 1;
        GraphEventKind kind = GraphEventKind::moment;
        bool interrupted = false;
    };

    Fired& internals() { return fired_; }

    Fired fired_;
};

/// One line of a debug view: a node that is playing, or one clip of a blend space.
struct ActiveNode {
    std::string_view name{};  ///< The node's. In a sub-graph it follows that node's name and a slash.
    std::string_view state{}; ///< The state that plays it, if it is straight under a machine.
    std::string_view clip{};  ///< What it plays, if that is one clip.
    std::size_t depth = 0;    ///< How many lines it is under.
    std::size_t layer = 0;    ///< 0 for the base, and a number of its own for what each layer or slot lays over.
    bool leaf = false;        ///< No line is under it. The leaves of a layer have weights that total 1.
    float weight = 0;         ///< Its share of its layer.
    float layer_weight = 1;   ///< How strongly its layer is laid over, through all the nodes above. 1 for the base.
    float time = 0;           ///< Seconds into its clip, or that a machine has been in its state.
    float duration = 0;       ///< Its clip's.
};

} // namespace sparkbone
