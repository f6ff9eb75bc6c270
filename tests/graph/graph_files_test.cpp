#include "../io/files.hpp"
#include "../stored/scene.hpp"
#include "fixtures.hpp"

#include <sparkbone/io/graph.hpp>

using namespace test;

namespace {

std::string text_beside_tests(const char* path) {
    std::ifstream file{std::filesystem::path{__FILE__}.parent_path() / path, std::ios::binary};
    REQUIRE(file.is_open());
    return {std::istreambuf_iterator<char>{file}, {}};
}

const std::string small_graph = R"({
  "version": 1,
  "parameters": [{"type": "number", "name": "speed"}, {"type": "trigger", "name": "go"}],
  "clips": [{"name": "jab", "source": "missing"},
            {"name": "jab", "source": "stun", "end": 0.5, "ranges": [{"name": "reach", "start": 0.1, "end": 0.2, "joint": "arm_L"}]}],
  "nodes": [
    {"type": "play", "name": "punch", "clip": "jab", "loop": false, "speed": {"parameter": "speed", "times": 2}},
    {"type": "machine", "name": "body", "states": [{"name": "idle"}, {"name": "punch"}],
     "transitions": [{"to": "punch", "when": [{"parameter": "go"}], "duration": 0},
                     {"from": ["punch"], "to": "idle", "range": "reach", "wait": 9}]}
  ]
})";

} // namespace

TEST_CASE("a graph file plays as it says, however its lines end") {
    for (const std::string& text : {small_graph, "\xef\xbb\xbf" + replaced(small_graph, "\n", "\r\n")}) {
        const sb::Result<sb::Graph> graph = sb::parse_graph(text, puppet());
        REQUIRE(failure(graph) == "(it succeeded)");
        Actor actor{*graph};
        actor.set("speed", 0.25f);
        actor.fire("go");
        CHECK(gap(actor.run(0.6f).time(), 0.3f) < 1e-4f);
        CHECK(gap(actor.run(2).time(), 0.5f) < 1e-4f);
        CHECK(actor.log == "+reach -reach ");
    }
}

TEST_CASE("a mistake in a graph file gives its line, field and cause") {
    const auto with = [](const char* from, const char* to) {
        return failure(sb::parse_graph(replaced(small_graph, from, to), puppet()));
    };
    CHECK(with(R"("clip": "jab")", R"("clip": "jabb")") ==
          "line 7: nodes[0].clip: there is no clip 'jabb'; the nearest is 'jab'");
    CHECK(with(R"("speed", "times")", R"("sped", "times")") ==
          "line 7: nodes[0].speed: there is no parameter or curve 'sped'; the nearest is 'speed'");
    CHECK(with("arm_L", "arm_l") ==
          "line 5: clips[1].ranges[0].joint: there is no joint 'arm_l'; the nearest is 'arm_L'");
    CHECK(with(R"("end": 0.2)", R"("end": 0.05)") ==
          "line 5: clips[1].ranges[0].end: must be after the start, at 0.1 s");
    CHECK(with(R"("end": 0.2)", R"("end": 0.6)") ==
          "line 5: clips[1].ranges[0].end: is after the end of the clip, at 0.5 s");
    CHECK(with(R"({"name": "idle"})", R"({"name": "idle", "node": "body"})") ==
          "line 8: nodes[1].states[0].node: 'body' would be its own input, in a cycle");
    CHECK(with(R"("range": "reach")", R"("range": "rech")") ==
          "line 10: nodes[1].transitions[1].range: there is no range in its states' clips called 'rech'; the nearest "
          "is 'reach'");
    CHECK(with(R"("wait": 9)", R"("after": 0.5, "before": 0.2)") ==
          "line 10: nodes[1].transitions[1].before: is less than after, 0.5");
    CHECK(with(R"("wait")", R"("wiat")") ==
          "line 10: nodes[1].transitions[1]: there is no field 'wiat'; the nearest is 'wait'");
    CHECK(with(R"("parameter": "go")", R"("parameter": "speed", "value": 1)") ==
          "line 9: nodes[1].transitions[0].when[0].value: needs a test, such as \"greater\"");
    CHECK(with(R"("speed", "times")", R"("go", "times")") ==
          "line 7: nodes[0].speed: the parameter 'go' is neither a number nor a flag");
    CHECK(with(R"("name": "body")", R"("name": "punch")") == "line 8: nodes[1].name: another node is called 'punch'");
    CHECK(with(R"("stun")", R"("stunn")") ==
          "line 5: clips[1].source: there is no clip 'missing' (clips[0]; the nearest is 'stun'), nor 'stunn' "
          "(clips[1]; the nearest is 'stun')");
    CHECK(with(R"("end": 0.5)", R"("additive": true)").find("line 8: nodes[1]: mixes additive clips with others") == 0);
}

TEST_CASE("a graph's errors name every source that was tried, and why two points of a blend are one") {
    CHECK_REFUSED("there is no clip 'wakl' (clips[0]; the nearest is 'walk'), nor 'Walk_Loop' (clips[1]",
                  sb::Graph::create({.clips = {{"go", "wakl"}, {"go", "Walk_Loop"}}, .nodes = {once("go")}}, puppet()));
    anim::BlendClips move{.name = "move", .points = {{"idle"}, {"rest"}}};
    const auto made = [&] { return sb::Graph::create({.clips = {{"rest", "idle"}}, .nodes = {move}}, puppet()); };
    CHECK_REFUSED("points[1]: 'rest' is at the same position as 'idle'; give it an x", made());
    move.placing = anim::Placing::speed;
    CHECK_REFUSED("'idle'; give it root motion", made());
}

TEST_CASE("a state is refused by a graph whose ranges have other names, or that has lost its inertial blends") {
    const auto with = [](const char* range, anim::Blending blending) {
        sb::GraphDesc desc = fighter({{.to = "stun", .when = {{"hit"}}, .blending = blending}});
        desc.clips = {{.name = "idle", .ranges = {{range}}}};
        return Actor{desc};
    };
    const std::vector<std::uint8_t> state =
        bytes_of_state<sb::GraphSkeleton<>>(with("guard", anim::Blending::inertial).run(0.1f));
    const auto restored = [&](sb::GraphSkeleton<> actor) { return sb::restore_state(state, actor); };
    CHECK(restored(with("guard", anim::Blending::inertial)));
    CHECK_REFUSED("another graph", restored(with("parry", anim::Blending::inertial)));
    CHECK_REFUSED("another graph", restored(with("guard", anim::Blending::crossfade)));
}

TEST_CASE("a number is set by name from any arithmetic type, and a joint is found by its name or its part") {
    Actor actor{tangle()};
    CHECK(actor.set("speed", 1));
    CHECK(actor.set("speed", 1.4));
    CHECK_FALSE(actor.set("speed", true));
    CHECK_FALSE(actor.set("on", 1));
    CHECK(actor.set("target", {1, 2, 3}));
    CHECK(*actor.graph().joint("arm_L") == puppet().rig.find("arm_L"));
    CHECK_REFUSED("the nearest is 'arm_L'", actor.graph().joint("arm_l"));
    const sb::Graph walker = graph_of({.nodes = {once("Walk")}}, stored::figure());
    CHECK(*walker.joint("@right_hand") == sb::find_humanoid(walker.rig())->right_arm.end);
}

TEST_CASE("a graph that would be too deep or too wide is refused") {
    sb::GraphDesc chain;
    sb::GraphDesc doubling;
    for (int i = 0; i < 4000; ++i) {
        chain.nodes.emplace_back(anim::Slot{std::to_string(i), i < 3999 ? std::to_string(i + 1) : "idle"});
        const std::string below = i > 0 ? std::to_string(i - 1) : "idle";
        doubling.nodes.emplace_back(anim::Blend{std::to_string(i), below, below});
    }
    CHECK_REFUSED("is nested over 48 deep", sb::Graph::create(chain, puppet()));
    CHECK_REFUSED("over 8192 nodes playing at once", sb::Graph::create(doubling, puppet()));
    CHECK_REFUSED("at least one", sb::Graph::create({}, puppet()));
    CHECK_REFUSED("no joints", sb::Graph::create(tangle(), sb::Model{}));
}

TEST_CASE("a sub-graph is read from beside its file, and may not lead back to itself or out of the folder") {
    const Folder folder;
    const auto outer = [&](const std::string& name) {
        return sb::load_graph(
            folder.write("outer.graph.json",
                         R"({"version": 1, "nodes": [{"type": "sub_graph", "name": "sub", "graph": ")" + name +
                             R"("}]})"),
            puppet());
    };
    folder.write("inner.graph.json", small_graph);
    CHECK(sb::GraphPlayback{*outer("inner")}.state("sub/body") == "idle");
    CHECK_REFUSED("would play itself", outer("outer"));
    CHECK_REFUSED("line 1: nodes[0].graph: lost.graph.json: ", outer("lost"));
    CHECK_REFUSED("no graph in the library called './inner'", outer("./inner"));
    folder.write("inner.graph.json", replaced(small_graph, R"("clip": "jab")", R"("clip": "x")"));
    CHECK_REFUSED("in 'inner', nodes[0].clip: there is no clip 'x'", outer("inner"));
}

TEST_CASE("a graph file and a graph's state of version 1 open whole") {
    const std::string every_field = text_beside_tests("../stored/fields_1.graph.json");
    CHECK(*sb::save_graph(*sb::parse_graph_desc(every_field)) == every_field);
    // A file leaves the defaults out, so this also holds them as they are.
    const std::string text = text_beside_tests("../stored/tangle_1.graph.json");
    CHECK(*sb::save_graph(tangle()) == text);

    sb::GraphSkeleton<> actor{*sb::parse_graph(text, puppet())};
    const std::vector<std::uint8_t> state = bytes_of(text_beside_tests("../stored/graph_1.state"));
    REQUIRE(failure(sb::restore_state(state, actor)) == "(it succeeded)");
    CHECK(bytes_of_state(actor) == state);
    CHECK(actor.state("body") == "combo");
    CHECK(actor.in_range("hitbox"));
}

// The schema gives every default, so a change to one shows in it.
TEST_CASE("the published schema of graphs is that of today's fields") {
    CHECK_MESSAGE((text_beside_tests("../../docs/graph.schema.json") == sb::graph_schema()),
                  "write sb::graph_schema() to it again");
}
