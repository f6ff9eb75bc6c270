#pragma once

#include <sparkbone/graph/asset.hpp>
#include <sparkbone/graph/detail/advancing.hpp>
#include <sparkbone/graph/detail/graph_state.hpp>

namespace sparkbone {

/// How a clip plays in a slot.
struct SlotOptions {
    float speed = 1;           ///< Negative plays backwards.
    float fade_in = 0.15f;     ///< Seconds.
    float fade_out = 0.2f;     ///< Its last seconds. Each fade takes at most half of a clip that does not loop.
    bool loop = false;         ///< It then plays until it is stopped or replaced.
    bool whole_motion = false; ///< As for `anim::Play`.
};

/// One character's parameters, states and clocks in a graph, with its events and root motion but no pose. That is all
/// that a server needs. A copy is a snapshot.
class GraphPlayback {
public:
    /// Starts at the graph's beginning. All of its memory is taken here.
    explicit GraphPlayback(const Graph& graph, const Allocator& allocator = {}) : run_(graph, allocator) {}

    /// Sets a parameter. False, with nothing changed, if the graph has no such parameter or the value is not finite.
    bool set(anim::Handle<float> number, float value) { return run_.set(number.index, number.key, {value, 0, 0}); }
    /// Sets a flag.
    bool set(anim::Handle<bool> flag, bool value) { return run_.set(flag.index, flag.key, {value ? 1 : 0, 0, 0}); }
    /// Sets a vector.
    bool set(anim::Handle<glm::vec3> vector, const glm::vec3& value) {
        return run_.set(vector.index, vector.key, value);
    }
    /// Sets a trigger, until it is used or expires.
    bool fire(anim::Handle<anim::Trigger> trigger) { return run_.set(trigger.index, trigger.key, glm::vec3{0}); }
    /// Sets a number by name, which is slower, or a flag if the value is a `bool`.
    template <class T>
        requires std::is_arithmetic_v<T>
    bool set(std::string_view name, T value) {
        using Kind = std::conditional_t<std::same_as<T, bool>, bool, float>;
        return set(anim::Handle<Kind>{0, detail::parameter_key_of<Kind>(name)}, static_cast<Kind>(value));
    }
    /// Sets a vector by name.
    bool set(std::string_view name, const glm::vec3& value) {
        return set(anim::Handle<glm::vec3>{0, detail::parameter_key_of<glm::vec3>(name)}, value);
    }
    /// Sets a trigger by name.
    bool fire(std::string_view name) {
        return fire(anim::Handle<anim::Trigger>{0, detail::parameter_key_of<anim::Trigger>(name)});
    }

    /// Plays any of the graph's clips in a slot, in place of what is there. False if there is no such clip, if it is
    /// additive where the slot is not or the reverse, or if no slot of that name is playing.
    bool play(std::string_view slot, std::string_view clip, const SlotOptions& options = {});
    /// Fades out what a slot is playing.
    bool stop(std::string_view slot, float fade_seconds = 0.2f);

    /// Takes transitions and moves the clocks by `dt` seconds. `world` places the character before this step, and only
    /// warps and matches read it. A step that is negative or not finite counts as 0.
    SPARKBONE_DETAIL_ON_DEMAND
    void advance(float dt, const Transform& world = {}) { detail::Advancer{run_, world}.advance(dt); }

    /// Those of the last `advance`. Each clip's are in order, and a range that was cut off ends before any new one
    /// begins.
    [[nodiscard]] std::span<const GraphEvent> events() const { return run_.events.span().first(*run_.event_count); }
    /// How many have not fitted in the graph's `max_events`. The end of a range always fits.
    [[nodiscard]] std::uint32_t dropped_events() const { return run_.dropped_events; }
    /// How far the last `advance` carried the character: `world = world * root_motion()`.
    [[nodiscard]] const Transform& root_motion() const { return run_.motion; }
    /// Whether a range of that name has begun and not ended.
    [[nodiscard]] bool in_range(std::string_view name) const;
    /// The clips' curves of that name, mixed by their weights. A clip without it counts as 0, but a layer without it
    /// leaves it as it is. Masks make no difference.
    [[nodiscard]] float curve(std::string_view name) const;
    /// The state that a machine is in; empty if it is not playing, or only fading out.
    [[nodiscard]] std::string_view state(std::string_view machine) const;
    /// Calls `visit` for all that is playing, from the root down, for a debug view.
    template <std::invocable<const ActiveNode&> Visit> void for_each_active(Visit visit) const;

    /// Goes on in another graph, as after a reload. Parameters, states and clocks are kept by name, and blends end. A
    /// range that the new one does not continue ends in the next `advance`. It allocates, and fails for another rig.
    SPARKBONE_DETAIL_ON_DEMAND
    Result<void> replace(const Graph& graph);
    /// What it plays.
    [[nodiscard]] const Graph& graph() const { return run_.graph; }

private:
    friend detail::Access;

    [[nodiscard]] const detail::GraphRun& internals() const { return run_; }
    template <detail::AnyArchive A> void visit_state(A& archive) { detail::GraphState<A>{run_, archive}.visit(); }

    detail::GraphRun run_;
};

} // namespace sparkbone

#include <sparkbone/graph/detail/playback_impl.hpp>
