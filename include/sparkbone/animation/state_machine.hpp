#pragma once

#include <sparkbone/animation/blend_space.hpp>

namespace sparkbone {

/// As a transition's `from`: whichever state the machine is in.
inline constexpr const char* any_state = "*";

enum class Compare : std::uint8_t {
    triggered, ///< The parameter is not zero. Taking the transition sets it back to zero.
    greater,
    less,
    equal,
    not_equal,
};

struct Condition {
    std::string parameter{};
    Compare test = Compare::triggered;
    float value = 0;
};

struct MachineState {
    std::string name{};
    BlendSpace motion{}; ///< A clip, a blend space, or nothing, which lets the layers below show.
    std::string x{};     ///< The parameters that give a blend space's position.
    std::string y{};
    PlayOptions options{}; ///< Its `fade_in` gives way to the transition's `fade`.
};

struct Transition {
    std::string from{};
    std::string to{};
    std::vector<Condition> when{}; ///< All must hold.
    float fade = 0.2f;             ///< Seconds.
    float exit_time = 0;           ///< How much of the state's clip must have played: 1 is all of it, once.
};

struct StateMachineDesc {
    std::vector<std::string> parameters{};
    std::vector<MachineState> states{};    ///< The machine starts in the first.
    std::vector<Transition> transitions{}; ///< The first that can be taken wins.
};

/// One character's place in a graph of states. Copies share the graph, so make one and copy it for each character.
class StateMachine {
public:
    SPARKBONE_DETAIL_ON_DEMAND
    static Result<StateMachine> create(StateMachineDesc desc, const Allocator& allocator = {}) {
        Graph graph{std::move(desc)};
        if (const Result<void> linked = graph.link(); !linked)
            return detail::error("state machine: ", linked.error().message);
        StateMachine machine;
        machine.values_ = {graph.desc.parameters.size(), allocator};
        machine.graph_ = detail::Shared{std::move(graph)};
        return machine;
    }

    /// Parameters start at 0.
    void set(std::string_view parameter, float value) {
        const std::size_t index = known_parameter(parameter);
        if (index < values_.size() && detail::is_finite(value)) values_[index] = value;
    }
    /// Sets a parameter to 1, until a transition uses it up.
    void trigger(std::string_view parameter) { set(parameter, 1); }
    [[nodiscard]] float get(std::string_view parameter) const { return value_of(known_parameter(parameter)); }
    /// The name of the state that it is in.
    [[nodiscard]] const std::string& state() const { return graph_->desc.states[current_].name; }
    /// That state's clips on the character.
    [[nodiscard]] const BlendStates& playing() const { return playing_; }

    /// Takes at most one transition, which it returns, and moves the blend space. Call it before the character
    /// advances.
    const Transition* update(Playback& character) {
        if (!started_) enter(character, 0, 0);
        started_ = true;
        const Transition* taken = nullptr;
        for (std::size_t i = 0; i < graph_->links.size() && taken == nullptr; ++i) {
            if (!can_take(character, i)) continue;
            taken = &graph_->desc.transitions[i];
            for (std::size_t c = 0; c < taken->when.size(); ++c)
                if (taken->when[c].test == Compare::triggered) values_[graph_->links[i].parameters[c]] = 0;
            enter(character, graph_->links[i].to, taken->fade);
        }
        const MachineState& now = graph_->desc.states[current_];
        now.motion.set_position(character, playing_, position().x, position().y, now.options.weight);
        return taken;
    }

private:
    struct Link {
        std::size_t from;
        std::size_t to;
        std::vector<std::size_t> parameters{};
    };

    struct Graph {
        StateMachineDesc desc;
        std::vector<Link> links{};
        std::vector<std::pair<std::size_t, std::size_t>> axes{};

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
        Result<void> link() {
            if (desc.states.empty()) return Error{"it has no states"};
            for (const MachineState& it : desc.states) {
                if (state(it.name) != axes.size() || it.name == any_state)
                    return detail::error("the state name '", it.name, "' is taken");
                for (const std::string* axis : {&it.x, &it.y})
                    if (!axis->empty() && parameter(*axis) == desc.parameters.size())
                        return detail::error("state '", it.name, "' uses the undeclared parameter '", *axis, "'");
                axes.emplace_back(parameter(it.x), parameter(it.y));
            }
            for (const Transition& it : desc.transitions) {
                const auto fault = [&](const auto&... parts) {
                    return detail::error("the transition from '", it.from, "' to '", it.to, "' ", parts...);
                };
                Link& added = links.emplace_back(Link{state(it.from), state(it.to)});
                if (added.to == desc.states.size() || (added.from == desc.states.size() && it.from != any_state))
                    return fault("names a state that does not exist");
                if (detail::non_negative(it.fade) != it.fade || detail::non_negative(it.exit_time) != it.exit_time)
                    return fault("has a bad fade or exit time");
                for (const Condition& condition : it.when)
                    if (added.parameters.emplace_back(parameter(condition.parameter)) == desc.parameters.size())
                        return fault("uses the undeclared parameter '", condition.parameter, "'");
            }
            return {};
        }
    };

    StateMachine() = default;

    [[nodiscard]] std::size_t known_parameter(std::string_view name) const {
        const std::size_t index = graph_->parameter(name);
        SPARKBONE_ASSERT(index < values_.size(), "StateMachine: no parameter of that name was declared");
        return index;
    }
    [[nodiscard]] float value_of(std::size_t parameter) const {
        return parameter < values_.size() ? values_[parameter] : 0.0f;
    }
    [[nodiscard]] glm::vec2 position() const {
        return {value_of(graph_->axes[current_].first), value_of(graph_->axes[current_].second)};
    }

    static bool holds(const Condition& condition, float value) {
        switch (condition.test) {
        case Compare::greater: return value > condition.value;
        case Compare::less: return value < condition.value;
        case Compare::equal: return value == condition.value;
        case Compare::not_equal: return value != condition.value;
        default: return value != 0;
        }
    }

    [[nodiscard]] bool can_take(const Playback& character, std::size_t index) const {
        const Link& link = graph_->links[index];
        const Transition& transition = graph_->desc.transitions[index];
        const bool from_any = link.from == graph_->desc.states.size();
        if (!from_any && link.from != current_) return false;
        bool has_trigger = false;
        for (std::size_t c = 0; c < transition.when.size(); ++c) {
            if (!holds(transition.when[c], values_[link.parameters[c]])) return false;
            has_trigger = has_trigger || transition.when[c].test == Compare::triggered;
        }
        // A lasting condition would otherwise restart its state on every frame.
        if (from_any && link.to == current_ && !has_trigger) return false;
        const ClipState* main = nullptr;
        for (const StateId id : playing_)
            if (const ClipState* state = character.find(id);
                state != nullptr && (main == nullptr || state->weight > main->weight))
                main = state;
        return main == nullptr || main->has_ended() ||
               main->played() >= static_cast<double>(transition.exit_time) * main->duration();
    }

    void enter(Playback& character, std::size_t state, float fade) {
        // Earlier states that are still fading must end with this fade too, or the weights would not add up.
        const int layer = graph_->desc.states[current_].options.layer;
        const std::uint64_t newest = playing_.empty() ? 0 : playing_[playing_.size() - 1].serial;
        for (std::size_t i = character.states().size(); i-- > 0;) {
            const ClipState& old = character.states()[i];
            if (old.layer == layer && old.leaving() && old.id().serial <= newest) character.stop(old.id(), fade);
        }
        const BlendStates outgoing = playing_;
        for (const StateId id : outgoing) character.stop(id, maximum(fade, 1e-6f));
        current_ = state;
        PlayOptions options = graph_->desc.states[state].options;
        options.fade_in = fade;
        playing_ = graph_->desc.states[state].motion.play(character, position().x, position().y, options);
        // A cut removes the old clips last, so that the new ones can take up their phase.
        for (const StateId id : outgoing) character.stop(id, fade);
    }

    detail::Shared<Graph> graph_;
    detail::Buffer<float> values_;
    BlendStates playing_;
    std::size_t current_ = 0;
    bool started_ = false;
};

} // namespace sparkbone
