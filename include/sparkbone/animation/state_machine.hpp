#pragma once

#include <sparkbone/animation/blend_space.hpp>
#include <sparkbone/animation/condition.hpp>
#include <sparkbone/core/detail/buffer.hpp>

namespace sparkbone {

/// As a transition's `from`: whichever state the machine is in.
inline constexpr const char* any_state = "*";

/// One state of a `StateMachine`.
struct MachineState {
    std::string name{};    ///< Transitions refer to it by this.
    BlendSpace motion{};   ///< A clip, a blend space, or nothing, which lets the layers below show.
    std::string x{};       ///< The parameters that give a blend space's position.
    std::string y{};       ///< Left empty, an axis stays at 0.
    PlayOptions options{}; ///< Its `fade_in` gives way to the transition's `fade`.
};

/// A way from one state to another.
struct Transition {
    std::string from{};            ///< A state's name, or `any_state`.
    std::string to{};              ///< A state's name.
    std::vector<Condition> when{}; ///< All must hold.
    float fade = 0.2f;             ///< Seconds.
    float exit_time = 0;           ///< How much of the state's clip must have played: 1 is all of it, once.
};

/// What `StateMachine::create` takes.
struct StateMachineDesc {
    std::vector<std::string> parameters{}; ///< The names of its numbers, which start at 0.
    std::vector<MachineState> states{};    ///< The machine starts in the first.
    std::vector<Transition> transitions{}; ///< The first that can be taken wins.
};

/// One character's place in a graph of states. Copies share the graph, so make one and copy it for each character.
class StateMachine {
public:
    /// Fails on an unknown or repeated name, or a negative time.
    SPARKBONE_DETAIL_ON_DEMAND
    static Result<StateMachine> create(StateMachineDesc desc, const Allocator& allocator = {});

    /// Parameters start at 0.
    void set(std::string_view parameter, float value) {
        const std::size_t index = known_parameter(parameter);
        if (index < values_.size() && detail::is_finite(value)) values_[index] = value;
    }
    /// Sets a parameter to 1, until a transition uses it up.
    void trigger(std::string_view parameter) { set(parameter, 1); }
    /// The value of a declared parameter.
    [[nodiscard]] float get(std::string_view parameter) const { return value_of(known_parameter(parameter)); }
    /// The name of the state that it is in.
    [[nodiscard]] const std::string& state() const { return graph().desc.states[current_].name; }
    /// That state's clips on the character.
    [[nodiscard]] const BlendStates& playing() const { return playing_; }

    /// Takes at most one transition, which it returns, and moves the blend space. Call it before the character
    /// advances. An exit time that passed during the last step counts from that moment, so no time is lost. A clip
    /// that is crossfaded onto the state's layer has it until that clip fades out, or a transition takes it back.
    const Transition* update(Playback& character);

    /// Goes to a state without a transition, as if it had been entered `seconds` ago with the parameters as they are.
    /// No events fire on the way there. Fails if there is no state of that name.
    SPARKBONE_DETAIL_ON_DEMAND
    Result<void> go_to(Playback& character, std::string_view state_name, float seconds = 0, float fade = 0);

    /// Takes over another machine's graph, as after a reload. Parameters keep their values by name. The state is kept
    /// by name too, as far through its new clips as it was through the old, which fade out; if it has gone, the machine
    /// starts again. Fails, and changes nothing, if the new clips are for another rig.
    SPARKBONE_DETAIL_ON_DEMAND
    Result<void> replace(Playback& character, const StateMachine& changed, float fade = 0);

private:
    friend detail::Access;

    struct Link {
        std::size_t from;
        std::size_t to;
        std::vector<std::size_t> parameters{};
    };

    struct Graph {
        StateMachineDesc desc;
        std::vector<Link> links{};
        std::vector<std::pair<std::size_t, std::size_t>> axes{};
        std::uint64_t content_id = 0;

        // Both give the list's size for a name that is not there.
        [[nodiscard]] std::size_t parameter(std::string_view name) const {
            return static_cast<std::size_t>(std::find(desc.parameters.begin(), desc.parameters.end(), name) -
                                            desc.parameters.begin());
        }
        SPARKBONE_DETAIL_ON_DEMAND
        [[nodiscard]] std::size_t state(std::string_view name) const {
            const auto named = [&](const MachineState& it) { return it.name == name; };
            return static_cast<std::size_t>(std::find_if(desc.states.begin(), desc.states.end(), named) -
                                            desc.states.begin());
        }

        SPARKBONE_DETAIL_ON_DEMAND
        Result<void> link();
        [[nodiscard]] std::uint64_t hash() const;

        /// Whether some state has that clip on that layer.
        [[nodiscard]] bool plays(const ClipState& clip) const;
        /// Makes the clips of states that were left earlier, on any layer, go within that time.
        void hurry_fades(Playback& character, float seconds) const;
    };

    /// The transition that is next to reach its exit time with its conditions holding.
    struct Due {
        std::size_t link = SIZE_MAX;
        double at = 0; // On the character's clock.
    };

    /// How the state stands on the character.
    struct Standing {
        const ClipState* main = nullptr;  // Its weightiest clip that is not leaving.
        const ClipState* guest = nullptr; // A clip that was crossfaded onto its layer.
        float guest_stays = 0;            // Seconds until that starts to fade out.
        bool displaced = false;           // The guest will have the layer for the next step too.
    };

    StateMachine() = default;

    [[nodiscard]] const Graph& graph() const {
        SPARKBONE_ASSERT(static_cast<bool>(graph_), "StateMachine: it has been moved from");
        return *graph_;
    }
    [[nodiscard]] std::size_t known_parameter(std::string_view name) const {
        const std::size_t index = graph_ ? graph_->parameter(name) : 0;
        SPARKBONE_ASSERT(index < values_.size(), "StateMachine: no parameter of that name was declared");
        return index;
    }
    [[nodiscard]] float value_of(std::size_t parameter) const {
        return parameter < values_.size() ? values_[parameter] : 0.0f;
    }
    [[nodiscard]] glm::vec2 position() const {
        return {value_of(graph_->axes[current_].first), value_of(graph_->axes[current_].second)};
    }

    [[nodiscard]] bool is_own(const ClipState& clip) const {
        return std::find(playing_.begin(), playing_.end(), clip.id()) != playing_.end();
    }

    static bool is_guest(const ClipState& clip, const MachineState& host);

    [[nodiscard]] Standing standing(const Playback& character) const;

    /// Whether a transition waits for nothing but its exit time.
    [[nodiscard]] bool is_open(std::size_t link) const;

    [[nodiscard]] bool can_take(std::size_t link, const Standing& now) const;

    /// The transition to take now, or one past the last.
    [[nodiscard]] std::size_t choose(const Standing& now) const;

    void find_due(Playback& character);

    [[nodiscard]] int layer() const { return graph_->desc.states[current_].options.layer; }

    /// `old_layer` is that of the state that it leaves.
    void enter(Playback& character, int old_layer, std::size_t state, float fade, float late);

    /// Keeps the clips that are about to fade out from pulling new ones to their own phase.
    void release_phase(Playback& character) const;

    /// Plays the clips of a state that was just entered on, with no events or root motion.
    void wind_on(Playback& character, float seconds) const;

    /// Puts each of those as far through as the old clip of its name, or else the first.
    void carry_on_from(Playback& character, std::span<const ClipState> old_clips) const;

    template <detail::AnyArchive A> void visit_state(A& archive);
    template <detail::Object Visit> void visit_assets(Visit visit) const {
        for (const MachineState& it : graph().desc.states) {
            detail::Access::visit_assets(it.motion, visit);
            detail::Access::visit_assets(it.options.mask, visit);
        }
    }

    /// Plays the state again after its clips were stopped, pushed out or faded over.
    void resume(Playback& character, const Standing& now);

    detail::Shared<Graph> graph_;
    detail::Buffer<float> values_;
    BlendStates playing_;
    Due due_;
    std::size_t current_ = 0;
    bool started_ = false;
};

} // namespace sparkbone

#include <sparkbone/animation/detail/state_machine_impl.hpp>
