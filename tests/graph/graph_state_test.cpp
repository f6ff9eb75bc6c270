#include "fixtures.hpp"

using namespace test;

namespace {

void mash_for(Actor& actor, std::uint32_t seed, int steps) {
    for (sb::Random random{seed}; steps > 0; --steps) {
        mash(actor, random);
        actor.run(random.uniform(0.005f, 0.05f), 1);
    }
}

} // namespace

TEST_CASE("a graph that is restored or copied goes on bit for bit, and a server keeps in step with no pose") {
    Actor actor{tangle()};
    Actor restored{tangle()};
    sb::GraphPlayback server{actor.graph()};
    sb::Random random{9};
    for (std::uint32_t round = 0; round < 150; ++round) {
        CAPTURE(round);
        mash_for(restored, round + 1000, 3);
        REQUIRE(failure(sb::restore_state(bytes_of_state(static_cast<sb::GraphSkeleton<>&>(actor), actor.world),
                                          static_cast<sb::GraphSkeleton<>&>(restored), restored.world)) ==
                "(it succeeded)");
        actor.log = restored.log = "";
        Actor copy = actor;
        for (Actor* each : {&actor, &restored, &copy}) mash_for(*each, round, 9);
        for (Actor* each : {&restored, &copy}) {
            REQUIRE(each->log == actor.log);
            REQUIRE((bytes_of_state(static_cast<sb::GraphSkeleton<>&>(*each), each->world) ==
                     bytes_of_state(static_cast<sb::GraphSkeleton<>&>(actor), actor.world)));
        }
    }
    Actor client{actor.graph()};
    sb::Transform place;
    float way = 0;
    for (int step = 0; step < 500; ++step) {
        sb::Random same = random;
        mash(server, same);
        mash(client, random);
        server.advance(frame, place);
        place = place * server.root_motion();
        way += glm::length(server.root_motion().translation);
        REQUIRE(client.run(frame).events().size() == server.events().size());
    }
    CHECK(gap(place, client.world) < 1e-4f);
    CHECK(way > 1);
}

TEST_CASE("a graph's state is refused for another graph, and a changed one cannot harm") {
    Actor actor{tangle()};
    mash_for(actor, 3, 200);
    const std::vector<std::uint8_t> state = bytes_of_state(static_cast<sb::GraphPlayback&>(actor));
    CHECK_REFUSED("another graph", sb::restore_state(state, sb::GraphPlayback{graph_of(fighter({}))}));
    sb::Random random{6};
    int refused = 0;
    for (int round = 0; round < 1500; ++round) {
        std::vector<std::uint8_t> changed = state;
        for (int i = 0; i < 2; ++i)
            changed[12 + below(random, state.size() - 12)] = static_cast<std::uint8_t>(random.bits());
        const auto checksum =
            static_cast<std::uint32_t>(sb::detail::ContentHash{}.add(std::span{changed}.subspan(12)).value());
        std::memcpy(&changed[8], &checksum, 4);
        if (sb::restore_state(changed, static_cast<sb::GraphPlayback&>(actor))) mash_for(actor, 1, 4);
        else ++refused;
    }
    CHECK((refused > 300 && refused < 1400));
}

TEST_CASE("a reloaded graph keeps its parameters, states, clocks and open ranges by name") {
    sb::GraphDesc desc = fighter({{.to = "attack", .when = {{"attack"}}}});
    Actor actor{desc};
    const anim::Handle<float> speed = *actor.graph().number("speed");
    actor.set(speed, 2);
    actor.fire("attack");
    actor.run(0.35f);

    std::swap(desc.parameters[0], desc.parameters[3]);
    desc.nodes = {once("stun"), anim::Machine{"body", {{"stun"}, {"attack"}}},
                  anim::Play{.name = "attack", .loop = false, .speed = "speed"}, anim::Slot{"emote", "body"}};
    REQUIRE(actor.replace(graph_of(desc)));
    CHECK(gap(actor.run(0.05f).time(), 0.45f) < 1e-5f);
    CHECK(actor.set(speed, 0));
    CHECK(gap(actor.run(0.5f).time(), 0.45f) < 1e-5f);
    CHECK(actor.log == "whoosh +hitbox ");

    // The graphs that the open range came from are gone by the time that it ends.
    for (int twice = 0; twice < 2; ++twice)
        REQUIRE(actor.replace(graph_of({.nodes = {anim::Machine{"body", {{"idle"}}}}})));
    CHECK(actor.run(0.1f).log == "whoosh +hitbox !hitbox ");
    CHECK_FALSE(actor.set(speed, 1));

    sb::Model other;
    other.rig = *sb::Rig::create({.joints = {{"root"}}});
    CHECK_REFUSED("another rig", actor.replace(graph_of({.nodes = {anim::Nothing{"rest"}}}, other)));
    CHECK(actor.state("body") == "idle");
}
