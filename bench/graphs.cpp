// The character frame again, with a graph in place of the calls by hand.
#include "character_frame.hpp"

#include <sparkbone/graph_tools.hpp>

namespace bench {
namespace {

namespace anim = sb::anim;

/// The further states are never entered, but each has a clip of its own and ways to and from others.
sb::Graph graph_with(std::size_t states) {
    sb::Model model;
    model.rig = cast().rig;
    model.clips = {cast().clips.begin(), cast().clips.end()};
    const auto name = [&](std::size_t clip) { return model.clips[clip].name(); };
    sb::GraphDesc desc{.parameters = {anim::Number{"speed"}, anim::Vector{"gaze"}, anim::Trigger{"next"}},
                       .masks = {{"upper", {{"@spine"}}}}};
    anim::Machine machine{"body", {{"move"}}};
    for (std::size_t i = 1; i < states; ++i) {
        const std::string state = "state " + std::to_string(i);
        desc.nodes.emplace_back(anim::Play{.name = state, .clip = name(i % 4), .loop = false});
        machine.transitions.push_back({.from = {machine.states.back().name}, .to = state, .when = {{"next"}}});
        machine.transitions.push_back({.from = {state}, .to = "move", .after = 1});
        machine.states.push_back({state});
    }
    const float* const speeds = cast().speeds;
    desc.nodes.insert(desc.nodes.end(),
                      {anim::BlendClips{"move", {{name(0)}, {name(1), speeds[1]}, {name(2), speeds[2]}}, "speed"},
                       machine, anim::Layer{"attack", "body", name(3), 1, "upper"}, anim::Feet{"feet", "attack"},
                       anim::Aim{"look", "feet", "@neck", "@head", "gaze", sb::Space::local, 1.2f}});
    return *sb::Graph::create(desc, model);
}

struct GraphFrame {
    struct Actor {
        sb::GraphSkeleton<> character;
        sb::Transform world;
        float speed;
        std::size_t footsteps = 0;
    };

    sb::Graph graph;
    anim::Handle<float> speed = *graph.number("speed");
    const sb::Skin& skin = cast().skin;
    std::vector<Actor> actors;
    std::vector<glm::mat4> palettes = std::vector<glm::mat4>(1000 * skin.joints.size());

    /// Each starts as the person of the same index does.
    explicit GraphFrame(std::size_t states) : graph(graph_with(states)) {
        actors.reserve(1000);
        for (std::size_t i = 0; i < 1000; ++i) {
            const Person person{i, cast().clips};
            sb::GraphSkeleton<>& character =
                actors.emplace_back(sb::GraphSkeleton<>{graph}, person.world, person.speed).character;
            character.set(speed, person.speed);
            character.set("gaze", person.gaze);
            for (const sb::ClipState& state : person.skeleton.states())
                if (state.layer == 1) character.advance(static_cast<float>(state.played()));
        }
    }

    template <Watch W> void step(W& watch) {
        for (std::size_t i = 0; i < actors.size(); ++i) {
            Actor& actor = actors[i];
            watch.start();
            actor.character.set(speed, actor.speed);
            actor.character.advance(frame);
            actor.footsteps += actor.character.events().size();
            actor.world = actor.world * actor.character.root_motion();
            actor.world.translation = Person::ground(actor.world.translation).point;
            watch.lap(0);
            actor.character.sample(actor.world, Person::ground);
            actor.character.update_matrices();
            sb::skin_matrices(skin, actor.character.model_matrices(),
                              std::span{palettes}.subspan(i * skin.joints.size(), skin.joints.size()));
            watch.lap(1);
        }
    }
};

Work checked_graph_frame(std::size_t states) {
    auto scene = std::make_shared<GraphFrame>(states);
    CharacterFrame by_hand{100, std::span{&cast().clips, 1}};
    NoStopwatch none;
    for (int i = 0; i < 30; ++i) {
        scene->step(none);
        by_hand.step(none);
    }
    double worst = 0;
    for (std::size_t i = 0; i < by_hand.palettes.size(); ++i) {
        const std::size_t who = i / scene->skin.joints.size();
        const glm::vec4 point{0.1f, 1, 0.1f, 1};
        worst = std::max<double>(glm::distance(scene->actors[who].world.point(glm::vec3{scene->palettes[i] * point}),
                                               by_hand.people[who].world.point(glm::vec3{by_hand.palettes[i] * point})),
                                 worst);
    }
    require_agreement("the graph and the frame by hand", worst, 1e-3);
    return frames_of(scene, 1000);
}

const Registration registration{[] {
    add("graph frame", [] { return checked_graph_frame(1); }, {"clocks", "pose"});
    add("graph frame, 5 states", [] { return checked_graph_frame(5); });
    add("graph frame, 200 states", [] { return checked_graph_frame(200); });
}};

} // namespace
} // namespace bench
