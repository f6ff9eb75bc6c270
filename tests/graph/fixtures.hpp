#pragma once

#include "../support.hpp"
#include "puppet.hpp"

#include <sparkbone/graph_tools.hpp>

#include <map>

namespace anim = sb::anim;

namespace test {

inline sb::Graph graph_of(sb::GraphDesc desc, const sb::Model& model = puppet(), const sb::GraphLibrary& library = {}) {
    const sb::Result<sb::Graph> graph = sb::Graph::create(std::move(desc), model, library);
    REQUIRE(failure(graph) == "(it succeeded)");
    return *graph;
}

inline anim::Play once(const char* clip) { return {.name = clip, .loop = false}; }

inline std::vector<anim::Parameter> usual_parameters() {
    return {anim::Number{"speed"}, anim::Trigger{"attack"}, anim::Trigger{"hit"}, anim::Flag{"on"},
            anim::Vector{"target"}};
}

// Idle, an attack and a stun, with these transitions.
inline sb::GraphDesc fighter(std::vector<anim::Transition> transitions) {
    return {.parameters = usual_parameters(),
            .nodes = {once("attack"), once("stun"),
                      anim::Machine{"body", {{"idle"}, {"attack"}, {"stun"}, {"walk"}}, std::move(transitions)}}};
}

// Plays a graph, and keeps a log of its events: +name for a begin, -name for an end, and !name for one that was cut
// off.
struct Actor : sb::GraphSkeleton<> {
    sb::Transform world;
    std::string log;

    explicit Actor(const sb::Graph& played) : GraphSkeleton(played) {}
    explicit Actor(sb::GraphDesc desc) : GraphSkeleton(graph_of(std::move(desc))) {}

    Actor& run(float seconds, float hertz = 60) {
        for (long i = std::max(std::lround(seconds * hertz), 1L), count = i; i > 0; --i) {
            update(seconds / static_cast<float>(count), world);
            for (const sb::GraphEvent& event : events()) {
                if (event.kind() != sb::GraphEventKind::moment)
                    log += event.kind() == sb::GraphEventKind::begin ? '+' : (event.interrupted() ? '!' : '-');
                log += event.name() + ' ';
            }
        }
        return *this;
    }
    [[nodiscard]] float number(std::size_t joint = 0) const { return pose().local(joint).translation.y; }
    [[nodiscard]] float time(std::size_t joint = 0) const { return pose().local(joint).translation.z; }
};

template <class... Things> std::vector<std::uint8_t> bytes_of_state(const Things&... things) {
    std::vector<std::uint8_t> bytes(sb::state_size(things...));
    REQUIRE(failure(sb::save_state(bytes, things...)) == "(it succeeded)");
    return bytes;
}

// Machines three deep, with a select, a mirror, a layer and a slot. graph_1.state was saved from it, so it stays as it
// is.
inline sb::GraphDesc tangle() {
    const auto inertial = anim::Blending::inertial;
    sb::GraphDesc desc{.parameters = usual_parameters(), .masks = {{"left", {{"arm_L"}}}}};
    std::get<anim::Number>(desc.parameters[0]).smoothing = 0.1f;
    desc.nodes = {
        anim::BlendClips{
            .name = "move", .points = {{"idle"}, {"walk"}, {"run"}}, .x = "speed", .placing = anim::Placing::speed},
        anim::Select{"gait", {"move", "strafe"}, "on", 0.3f, anim::Blending::crossfade, true},
        anim::Play{.name = "attack", .loop = false, .warp = {.target = "target", .range = "hitbox", .max_distance = 2}},
        anim::Mirrored{"backhand", "attack", "on"},
        anim::Machine{
            "combo", {{"attack"}, {"backhand", "", true}}, {{{"attack"}, "backhand", {{"attack"}}, 0, 1, "cancel"}}},
        once("stun"),
        anim::Machine{
            "body",
            {{"gait"}, {"combo"}, {"stun"}},
            {{.from = {"gait"}, .to = "combo", .when = {{"attack"}}},
             {.from = {"gait", "combo", "stun"}, .to = "stun", .when = {{"hit"}}, .priority = 1, .blending = inertial},
             {.from = {"combo", "stun"}, .to = "gait", .after = 0.9f, .duration = 0.4f},
             {.from = {"combo"}, .to = "gait", .wait = 2}}},
        anim::Nothing{"none"},
        anim::Machine{"arm", {{"none"}, {"attack"}}, {{{"none"}, "attack", {{"hit"}}}, {{"attack"}, "none", {}, 0.4f}}},
        anim::Layer{"layers", "body", "arm", 1, "left"},
        anim::Slot{"emotes", "layers"}};
    return desc;
}

inline void mash(sb::GraphPlayback& actor, sb::Random& random) {
    switch (below(random, 40)) {
    case 0:
    case 1:
    case 2: actor.fire("attack"); break;
    case 3: actor.fire("hit"); break;
    case 4: actor.set("speed", random.uniform(0, 5)); break;
    case 5: actor.set("on", below(random, 2) == 0); break;
    case 6: actor.set("target", random.direction() * 3.0f); break;
    case 7:
        if (below(random, 4) == 0) actor.play("emotes", "attack", {.speed = random.uniform(-2, 3)});
        break;
    case 8: actor.stop("emotes"); break;
    default: break;
    }
}

} // namespace test
