#include "fixtures.hpp"

#include <sparkbone/io/graph.hpp>

using namespace test;

namespace {

sb::GraphLibrary with_session() {
    sb::GraphLibrary library;
    library.add_database("moves", session());
    return library;
}

sb::Model figure_model() { return {.rig = figure_rig(), .clips = {figure_loop("Swing")}}; }

sb::Graph steered_graph(std::vector<anim::Node> above = {}) {
    above.insert(above.begin(),
                 anim::Match{.name = "go", .database = "moves", .velocity = "stick", .tags = {{"party", "on"}}});
    return graph_of({.parameters = {anim::Vector{"stick"}, anim::Flag{"on"}, anim::Trigger{"attack"}}, .nodes = above},
                    figure_model(), with_session());
}

sb::Graph fighting_graph() {
    return steered_graph(
        {once("Swing"),
         anim::Machine{"body",
                       {{"go"}, {"Swing"}},
                       {{.to = "Swing", .when = {{"attack"}}}, {.from = {"Swing"}, .to = "go", .after = 0.5f}}},
         anim::Feet{"feet", "body"}});
}

} // namespace

TEST_CASE("a match node with feet plays as a matcher does") {
    Actor actor{steered_graph({anim::Feet{"feet", "go"}})};
    Steered walker;
    std::size_t steps[2] = {};
    for (int step = 0; step < 450; ++step) {
        const glm::vec3 stick = tour(static_cast<float>(step) / 60);
        actor.set("stick", stick);
        actor.advance(frame, actor.world);
        actor.world = actor.world * actor.root_motion();
        actor.sample(actor.world, [](const glm::vec3&) { return std::optional<sb::SurfaceHit>{}; });
        walker.run(frame, {stick});
        steps[0] += actor.events().size();
        steps[1] += walker.matcher.events().size();
        REQUIRE(gap(actor.world, walker.world) < 0.01f);
        for (std::size_t joint = 0; joint < walker.pose.rig().size(); joint += 3)
            REQUIRE(gap(sb::model_position(actor.pose(), joint), sb::model_position(walker.pose, joint)) < 0.01f);
    }
    CHECK(steps[0] == steps[1]);
    CHECK(steps[0] > 8);
}

TEST_CASE("a match follows its stick under a mirror and a stride, through a state machine, and takes its tags") {
    const glm::vec3 stick = glm::normalize(glm::vec3{1, 0, 1}) * walk_speed;
    for (const sb::Graph& graph : {steered_graph({anim::Mirrored{"other", "go"}}),
                                   steered_graph({anim::Stride{"long", "go", 1.2f}}), fighting_graph()}) {
        Actor actor{graph};
        actor.set("stick", stick);
        actor.run(1, 20).fire("attack");
        const glm::vec3 from = actor.run(3, 20).world.translation;
        CHECK(gap(actor.run(2, 20).world.translation - from, 2.0f * stick) < 0.15f);
        actor.set("on", true);
        std::string clips;
        actor.run(0.3f).for_each_active([&](const sb::ActiveNode& node) { clips += node.clip; });
        CHECK(clips.find("moves/Dance") == 0);
    }
}

TEST_CASE("a graph with a match is restored bit for bit, and goes on through a reload") {
    Actor actor{fighting_graph()};
    Actor restored{actor.graph()};
    sb::Random random{3};
    const auto state_of = [](Actor& it) { return bytes_of_state(static_cast<sb::GraphSkeleton<>&>(it), it.world); };
    for (int round = 0; round < 30; ++round) {
        actor.set("stick", random.direction() * 3.0f);
        if (round % 7 == 3) actor.fire("attack");
        REQUIRE(failure(sb::restore_state(state_of(actor), static_cast<sb::GraphSkeleton<>&>(restored),
                                          restored.world)) == "(it succeeded)");
        REQUIRE((state_of(actor.run(0.25f, 20)) == state_of(restored.run(0.25f, 20))));
    }
    actor.set("stick", z_axis * run_speed);
    Actor reloaded = actor.run(3, 20);
    REQUIRE(reloaded.replace(steered_graph()));
    CHECK(gap(reloaded.run(1, 20).world, actor.run(1, 20).world) < 0.01f);
}

TEST_CASE("a match in a file names what is wrong with it") {
    const auto parsed = [](const std::string& fields, const sb::Model& model = figure_model()) {
        return sb::parse_graph(
            R"({"version": 1, "parameters": [{"type": "vector", "name": "stick"}], "nodes": [{"type": "match", "name": "go", )" +
                fields + "}]}",
            model, with_session());
    };
    const std::string good = R"("database": "moves", "velocity": "stick")";
    const sb::Result<sb::Graph> graph = parsed(good + R"(, "ignored": ["hurt"], "settings": {"half_life": 0.3})");
    REQUIRE(failure(graph) == "(it succeeded)");
    CHECK(std::get<anim::Match>(sb::parse_graph_desc(*sb::save_graph(graph->desc()))->nodes[0]).settings.half_life ==
          0.3f);
    CHECK_REFUSED("the nearest is 'moves'", parsed(R"("database": "move")"));
    CHECK_REFUSED("nodes[0].velocity", parsed(R"("database": "moves")"));
    CHECK_REFUSED("nodes[0].tags[0].name: there is no tag", parsed(good + R"(, "tags": [{"name": "low"}])"));
    CHECK_REFUSED("nodes[0].settings.pace", parsed(good + R"(, "settings": {"pace": 2})"));
    CHECK_REFUSED("is for another rig", parsed(good, puppet()));
}

TEST_CASE("a match keeps near a position only while it follows that") {
    Actor actor{
        graph_of({.parameters = {anim::Vector{"stick"}, anim::Vector{"place"}, anim::Flag{"on"}},
                  .nodes = {anim::Match{
                      .name = "go", .database = "moves", .velocity = "stick", .position = "place", .follows = "on"}}},
                 figure_model(), with_session())};
    actor.world.translation = x_axis * 10.0f;
    CHECK(gap(actor.run(0.5f).world.translation, x_axis * 10.0f) < 0.01f);
    actor.set("on", true);
    CHECK(glm::length(actor.run(0.5f).world.translation) < 0.5f);
}
