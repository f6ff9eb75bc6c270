#include "fixtures.hpp"

using namespace test;

TEST_CASE("no time is lost at a transition, at any frame rate") {
    for (const float hertz : {0.5f, 7.0f, 60.0f, 500.0f}) {
        CAPTURE(hertz);
        Actor actor{fighter({{.from = {"idle"}, .to = "attack", .wait = 0.13f, .duration = 0},
                             {.from = {"attack"}, .to = "stun", .after = 0.77f, .duration = 0},
                             {.from = {"stun"}, .to = "walk", .after = 1, .duration = 0}})};
        actor.run(2, hertz);
        CHECK(actor.state("body") == "walk");
        CHECK(gap(actor.time(), 2 - 0.13f - 0.77f - 0.7f) < 1e-4f);
        CHECK(gap(actor.world.translation.z, 0.77f + 0.4f) < 1e-4f);
        CHECK(actor.log == "whoosh +hitbox -hitbox +cancel !cancel step_L ");
    }
}

TEST_CASE("a crossfade eases from one state to the next, and goes on from where it is when interrupted") {
    Actor actor{fighter({{.to = "attack", .when = {{"attack"}}, .duration = 0.4f},
                         {.to = "stun", .when = {{"hit"}}, .duration = 0.2f}})};
    actor.run(0.1f).fire("attack");
    CHECK(gap(actor.run(0.1f).number(), 3 * 0.15625f) < 1e-4f);
    actor.fire("hit");
    CHECK(gap(actor.run(0.1f).number(), (4 + 3 * 0.5f) / 2) < 1e-4f);
    CHECK(actor.run(0.11f).number() == 4);
}

TEST_CASE("an interrupted attack closes its hitbox, before the next one opens") {
    for (const auto blending : {anim::Blending::crossfade, anim::Blending::inertial}) {
        Actor actor{fighter({{.from = {"idle", "attack"},
                              .to = "attack",
                              .when = {{"attack"}},
                              .blending = blending,
                              .start_time = 0.35f},
                             {.to = "stun", .when = {{"hit"}}, .blending = blending}})};
        actor.fire("attack");
        actor.run(0.1f).fire("attack");
        CHECK(actor.run(frame).in_range("hitbox"));
        actor.fire("hit");
        CHECK_FALSE(actor.run(frame).in_range("hitbox"));
        CHECK(actor.run(2).log == "+hitbox !hitbox +hitbox !hitbox ");
    }
}

TEST_CASE("a trigger waits for a window only as long as it lasts") {
    const auto attacks_after = [](float pressed, float hertz) {
        Actor actor{fighter({{.to = "stun", .when = {{"hit"}}},
                             {.from = {"stun"}, .to = "idle", .after = 1},
                             {.from = {"idle"}, .to = "attack", .when = {{"attack"}}, .duration = 0}})};
        actor.fire("hit");
        actor.run(pressed, hertz).fire("attack");
        actor.run(1.2f - pressed, hertz);
        return actor.state("body") == "attack" ? actor.time() : -1;
    };
    for (const float hertz : {3.0f, 60.0f}) {
        CHECK(attacks_after(0.1f, hertz) == -1);
        CHECK(attacks_after(0.49f, hertz) == -1);
        CHECK(gap(attacks_after(0.51f, hertz), 0.5f) < 1e-4f);
    }
}

TEST_CASE("a transition keeps to its named range or to its part of each cycle") {
    Actor combo{fighter({{.from = {"idle"}, .to = "attack"},
                         {.from = {"attack"}, .to = "stun", .when = {{"on"}}, .range = "cancel", .duration = 0}})};
    combo.set("on", true);
    CHECK(gap(combo.run(0.8f, 2).time(), 0.2f) < 1e-4f);
    CHECK(combo.number() == 4);

    for (const float after : {0.2f, 1.0f}) {
        Actor walker{fighter({{.from = {"idle"}, .to = "walk"},
                              {.from = {"walk"},
                               .to = "stun",
                               .when = {{"on"}},
                               .after = after,
                               .before = std::max(after, 0.3f),
                               .duration = 0}})};
        walker.run(1.5f).set("on", true);
        CHECK(gap(walker.run(0.9f, 7).time(), after == 1 ? 0.4f : 0.2f) < 1e-4f);
    }
}

TEST_CASE("priority picks among transitions, and a rule says which may interrupt") {
    const auto stunned_for = [](anim::Interruption rule, std::int32_t priority) {
        Actor actor{
            fighter({{.from = {"idle"}, .to = "attack", .when = {{"on"}}, .duration = 0.3f, .interruption = rule},
                     {.from = {"attack"},
                      .to = "stun",
                      .when = {{"speed", sb::Compare::greater, 1}},
                      .priority = priority,
                      .duration = 0}})};
        actor.run(0.1f).set("on", true);
        actor.run(0.1f).set("speed", 2.0f);
        return actor.run(0.5f, 4).time();
    };
    CHECK(gap(stunned_for(anim::Interruption::any, 0), 0.5f) < 1e-4f);
    CHECK(gap(stunned_for(anim::Interruption::higher, 0), 0.3f) < 1e-4f);
    CHECK(gap(stunned_for(anim::Interruption::higher, 1), 0.5f) < 1e-4f);
    CHECK(gap(stunned_for(anim::Interruption::never, 1), 0.3f) < 1e-4f);

    Actor both{fighter({{.from = {"idle"}, .to = "attack", .when = {{"on"}}},
                        {.from = {"idle"}, .to = "stun", .when = {{"on"}}, .priority = 1}})};
    both.set("on", true);
    CHECK(both.run(frame).number() == 4);
}

TEST_CASE("one press takes a machine one step, and states that lead to each other do not hang") {
    Actor actor{fighter({{.from = {"idle"}, .to = "attack", .when = {{"attack"}}},
                         {.from = {"attack"}, .to = "stun", .when = {{"attack"}}}})};
    actor.fire("attack");
    CHECK(actor.run(0.5f).state("body") == "attack");

    Actor spinning{
        fighter({{.from = {"idle"}, .to = "walk"}, {.from = {"walk"}, .to = "idle"}, {.to = "stun", .wait = 1e-5f}})};
    spinning.run(1).advance(1e30f);
    CHECK(spinning.run(frame).number() <= 4);
}

TEST_CASE("matching phase starts the new clip on the same foot, also through a mirror") {
    for (const bool mirror : {false, true}) {
        Actor actor{{.parameters = usual_parameters(),
                     .nodes = {anim::Mirrored{"flip", "run", mirror ? 1 : 0},
                               anim::Machine{"body",
                                             {{"walk"}, {"flip"}},
                                             {{.to = "flip", .when = {{"on"}}, .duration = 0, .match_phase = true}}}}}};
        // Half way from the left foot's landing to the right's.
        actor.run(0.5f).set("on", true);
        CHECK(gap(actor.run(0.01f).time(), (mirror ? 0.175f : 0.425f) + 0.01f) < 1e-4f);
        CHECK(actor.run(0.2f).log == "step_L step_R ");
    }
}

TEST_CASE("machines nest, and an outer one waits for the inner one's last state") {
    for (const float hertz : {1.0f, 60.0f}) {
        Actor actor{
            {.parameters = usual_parameters(),
             .nodes = {once("attack"), once("stun"),
                       anim::Machine{"inner",
                                     {{"attack"}, {"stun", "", true}},
                                     {{.from = {"attack"}, .to = "stun", .after = 1, .duration = 0}}},
                       anim::Machine{"outer", {{"inner"}, {"walk"}}, {{.to = "walk", .after = 0.5f, .duration = 0}}}}}};
        CHECK(actor.run(1.2f, hertz).state("inner") == "stun");
        CHECK(actor.run(0.8f, hertz).state("inner").empty());
        CHECK(gap(actor.time(), 2 - 1 - 0.35f) < 1e-4f);
    }
}

TEST_CASE("an inertial transition samples only the new state, with no jump in the pose or in a curve") {
    Actor actor{fighter({{.from = {"idle"}, .to = "attack"},
                         {.to = "stun", .when = {{"hit"}}, .duration = 0.3f, .blending = anim::Blending::inertial}})};
    actor.run(0.5f).fire("hit");
    CHECK(gap(actor.run(frame).number(), 3) < 0.02f);
    CHECK(gap(actor.curve("glow"), 5.1f) < 0.1f);
    CHECK(actor.root_motion().translation == glm::vec3{0});
    CHECK(gap(actor.run(0.15f - frame).number(), 3.5f) < 0.01f);
    CHECK(actor.run(0.2f).number() == 4);
    CHECK(actor.curve("glow") == 0);
}

TEST_CASE("a jump in the pose just before an inertial transition is not carried on as motion") {
    for (const int cause : {0, 1, 2})
        for (const float hertz : {30.0f, 500.0f}) {
            sb::GraphDesc desc = fighter(
                {{.from = {"idle"}, .to = "stun", .when = {{"on"}}, .duration = 0},
                 {.to = "attack", .when = {{"attack"}}, .duration = 0.3f, .blending = anim::Blending::inertial}});
            auto& body = std::get<anim::Machine>(desc.nodes.back());
            if (cause > 0) body.transitions.erase(body.transitions.begin());
            body.states[0].node = cause == 0 ? "idle" : "mix";
            if (cause == 1) desc.nodes.insert(desc.nodes.begin(), anim::Blend{"mix", "idle", "stun", "on"});
            if (cause == 2)
                desc.nodes.insert(desc.nodes.begin(), anim::BlendClips{"mix", {{"idle"}, {"stun", 1}}, "on"});
            Actor actor{desc};
            actor.run(0.1f, hertz).set("on", true);
            actor.run(1 / hertz, hertz).fire("attack");
            float highest = 0;
            for (int step = 0; step < 20; ++step) highest = worse(highest, actor.run(0.02f, hertz).number());
            CHECK(highest <= 4.01f);
        }
}

TEST_CASE("a machine may come back to a state within one step") {
    for (const float hertz : {1.0f, 5.0f, 60.0f}) {
        Actor roll{fighter({{.from = {"idle"}, .to = "walk", .when = {{"hit"}}, .duration = 0},
                            {.from = {"walk"}, .to = "idle", .wait = 0.05f, .duration = 0}})};
        roll.fire("hit");
        CHECK(gap(roll.run(1, hertz).world.translation.z, 0.05f) < 1e-5f);
        Actor gun{fighter(
            {{.from = {"idle"}, .to = "attack"}, {.from = {"attack"}, .to = "attack", .wait = 0.07f, .duration = 0}})};
        CHECK(gun.run(1, hertz).log.size() == 15 * std::strlen("whoosh "));
    }
}

TEST_CASE("a loop is left at its end, either way, before the next is heard; and a clip of no length is heard") {
    for (const float hertz : {1.0f, 64.0f}) {
        sb::GraphDesc desc = fighter(
            {{.from = {"idle"}, .to = "attack"}, {.from = {"attack"}, .to = "stun", .after = 1, .duration = 0}});
        desc.nodes[0] = anim::Play{.name = "attack"};
        Actor forward{desc};
        CHECK(gap(forward.run(1.5f, hertz).time(), 0.5f) < 1e-4f);
        CHECK(forward.log.rfind("whoosh") == 0);
        desc.nodes[0] = anim::Play{.name = "attack", .speed = -1};
        CHECK(gap(Actor{desc}.run(1.5f, hertz).time(), 0.5f) < 1e-4f);

        sb::Model model = puppet();
        model.clips.push_back(*sb::Clip::create(model.rig, {.name = "blink", .events = {{"whoosh"}}}));
        desc.nodes[0] = anim::Play{.name = "attack", .clip = "blink", .loop = false};
        CHECK(Actor{graph_of(desc, model)}.run(0.5f, hertz).log == "whoosh ");
    }
}

TEST_CASE("through any input the weights total 1, and every range that begins ends") {
    sb::GraphDesc crowded = tangle();
    crowded.max_events = 3;
    crowded.max_fades = 2;
    const sb::Graph graphs[] = {graph_of(tangle()), graph_of(crowded)};
    sb::GraphPlayback actor{graphs[0]};
    sb::Random random{1};
    std::map<std::string, int> open;
    int begun = 0;
    int faults = 0;
    for (int step = 0; step < 30000; ++step) {
        mash(actor, random);
        if (below(random, 300) == 0) REQUIRE(actor.replace(graphs[below(random, 2)]));
        const float wild[] = {0, not_a_number, -1, 0.7f, 40};
        actor.advance(below(random, 50) == 0 ? wild[below(random, 5)] : random.uniform(0.002f, 0.06f));
        for (const sb::GraphEvent& event : actor.events()) {
            begun += event.kind() == sb::GraphEventKind::begin ? 1 : 0;
            if (event.kind() != sb::GraphEventKind::moment)
                open[event.name()] += event.kind() == sb::GraphEventKind::begin ? 1 : -1;
        }
        for (const auto& [name, count] : open) faults += count < 0 || (count > 0) != actor.in_range(name) ? 1 : 0;
        float totals[3] = {};
        actor.for_each_active([&](const sb::ActiveNode& node) { totals[node.layer] += node.leaf ? node.weight : 0; });
        for (const float total : totals) faults += gap(total, 1) < 1e-5f ? 0 : 1;
        faults += sb::detail::is_finite(actor.root_motion()) ? 0 : 1;
    }
    CHECK(faults == 0);
    CHECK(begun > 1000);
    CHECK(actor.dropped_events() > 0);
}
