#include "../animation/figure.hpp"
#include "fixtures.hpp"

using namespace test;

namespace {

sb::GraphDesc with_nodes(std::vector<anim::Node> nodes) {
    return {.parameters = usual_parameters(), .masks = {{"left", {{"arm_L"}}}}, .nodes = std::move(nodes)};
}

anim::BlendClips gaits() {
    return {.name = "move", .points = {{"idle"}, {"walk"}, {"run"}}, .x = "speed", .placing = anim::Placing::speed};
}

float pose_gap(const sb::Pose& a, const sb::Pose& b) {
    float worst = 0;
    for (std::size_t joint = 0; joint < a.size(); ++joint) worst = worse(worst, gap(a.local(joint), b.local(joint)));
    return worst;
}

} // namespace

TEST_CASE("a blend space keeps its clips on the same foot, and each footstep fires once") {
    for (const float hertz : {3.0f, 60.0f}) {
        Actor actor{with_nodes({gaits()})};
        actor.set("speed", 2.5f);
        // Half of each: a cycle goes 1.5 m, and so takes 0.6 s. The walk starts half way from the right foot to the
        // left.
        actor.run(0.6f * 2.5f, hertz);
        CHECK(actor.log == "step_L step_R step_L step_R step_L ");
        CHECK(gap(actor.number(), 1.5f) < 1e-5f);
        CHECK(gap(actor.time(), (0.5f + 0.425f) / 2) < 1e-4f);
        CHECK(gap(actor.world.translation.z, 1.5f * 2.5f) < 1e-3f);
    }
    Actor changing{with_nodes({gaits()})};
    sb::Random random{2};
    for (int step = 0; step < 600; ++step) changing.run(frame).set("speed", random.uniform(0.2f, 5));
    CHECK(changing.log.size() > 150);
    for (const char* twice : {"step_L step_L", "step_R step_R"}) CHECK(changing.log.find(twice) == std::string::npos);
}

TEST_CASE("a clip that is alone in a blend space plays evenly, however its marks are spread") {
    sb::GraphDesc desc =
        with_nodes({anim::BlendClips{"move", {{"limp"}, {"run", 1}}},
                    anim::Machine{"body", {{"move"}, {"stun"}}, {{.to = "stun", .after = 0.6f, .duration = 0}}}});
    desc.clips = {
        {.name = "limp",
         .source = "idle",
         .events = {{.name = "step_L", .time = 0.1f, .sync = true}, {.name = "step_R", .time = 0.4f, .sync = true}}}};
    Actor actor{desc};
    for (int step = 1; step < 6; ++step) CHECK(gap(actor.run(0.2f).time(), 0.2f * static_cast<float>(step)) < 1e-4f);
    CHECK(gap(actor.run(0.5f, 1).time(), 0.3f) < 1e-4f);
}

TEST_CASE("a blend space of two dimensions places its clips by their velocity") {
    sb::GraphDesc desc = with_nodes(
        {anim::BlendClips{"move", {{"idle"}, {"walk"}, {"strafe"}}, "speed", {"on", 1}, anim::Placing::velocity}});
    Actor actor{desc};
    actor.set("speed", 1.0f);
    CHECK(gap(actor.run(1).world.translation, x_axis) < 1e-4f);
    actor.set("on", true);
    CHECK(gap(actor.run(1).world.translation, {1.5f, 0, 0.5f}) < 1e-4f);
}

TEST_CASE("speeds and weights follow parameters, which can be smoothed and set by handle") {
    sb::GraphDesc desc = with_nodes({anim::Play{.name = "attack", .loop = false, .speed = {"on", -2}},
                                     anim::Blend{"mix", "attack", "stun", "speed"}});
    desc.parameters[0] = anim::Number{"speed", 0, 0.1f};
    for (const float hertz : {5.0f, 200.0f}) {
        Actor actor{desc};
        actor.set("on", true);
        CHECK(gap(actor.run(0.3f, hertz).time(), 0.4f) < 1e-4f);
        CHECK(actor.log == "+cancel -cancel +hitbox ");
        CHECK(actor.set(*actor.graph().number("speed"), 1));
        CHECK(gap(actor.run(0.2f, hertz).number(), 3.75f) < 1e-4f);
        CHECK_FALSE((actor.set("speed", not_a_number) || actor.set("speed", true) || actor.fire("sped")));
    }
    CHECK_REFUSED("the nearest is 'speed'", graph_of(desc).number("sped"));
    CHECK_REFUSED("another kind", graph_of(desc).flag("speed"));
}

TEST_CASE("layers cover, mask or add, and curves survive their masks") {
    sb::GraphDesc desc = with_nodes({anim::Layer{"top", "walk", "attack", "speed", "left"}});
    Actor masked{desc};
    masked.set("speed", 0.5f);
    masked.run(0.4f);
    CHECK(gap(glm::vec3{masked.number(0), masked.number(1), masked.number(2)}, {1, 2, 1}) < 1e-5f);
    CHECK(gap(masked.curve("glow"), 2) < 1e-4f);
    CHECK(gap(masked.world.translation.z, 0.4f) < 1e-5f);
    CHECK(masked.log == "whoosh step_L +hitbox ");

    desc.nodes = {anim::Layer{"top", "attack", "strafe", 0.75f}};
    Actor whole{desc};
    CHECK(gap(whole.run(0.4f).world.translation, {0.3f, 0, 0.1f}) < 1e-5f);
    CHECK(gap(whole.curve("glow"), 4) < 1e-4f);
    CHECK(whole.log == "step_L ");

    desc.clips = {{.name = "more", .source = "run", .additive = true, .reference = "idle"}};
    desc.nodes = {anim::Layer{"top", "attack", "more", {"glow", 0.1f}, "", anim::LayerMode::additive}};
    Actor added{desc};
    added.run(0.5f, 1000).advance(0);
    added.sample();
    CHECK(gap(added.number(), 3 + 2 * 0.5f) < 1e-4f);
}

TEST_CASE("a slot plays any clip once, over the rest, and fades it out by its end") {
    for (const float hertz : {4.0f, 60.0f}) {
        Actor actor{with_nodes({anim::Slot{"emote", "idle"}})};
        CHECK_FALSE((actor.play("emote", "atack") || actor.play("mote", "attack") || actor.stop("emote")));
        CHECK(actor.play("emote", "attack", {.speed = 2, .fade_in = 0.1f, .fade_out = 0.1f, .whole_motion = true}));
        CHECK(gap(actor.run(0.05f, hertz).number(), 1.5f) < 1e-4f);
        CHECK(actor.events().size() == (hertz == 4 ? 1 : 0));
        CHECK(gap(actor.run(0.4f, hertz).number(), 1.5f) < 1e-3f);
        CHECK(actor.run(0.3f, hertz).number() == 0);
        CHECK(actor.log == "whoosh +hitbox -hitbox +cancel -cancel ");
        CHECK(gap(actor.world.translation.z, 1) < 1e-4f);
        actor.play("emote", "attack", {.loop = true});
        CHECK(actor.run(3.4f, hertz).in_range("hitbox"));
        CHECK(actor.stop("emote", 0));
        CHECK_FALSE(actor.run(frame).in_range("hitbox"));
        actor.log.clear();
        actor.play("emote", "attack", {.speed = 8});
        CHECK(actor.run(0.5f, hertz).log == "whoosh +hitbox -hitbox +cancel -cancel ");
    }
}

TEST_CASE("an event has its payload, and a mirror swaps its side with the pose and the motion") {
    Actor loud{with_nodes({once("attack")})};
    REQUIRE(loud.run(frame).events().size() == 1);
    CHECK(loud.events()[0].value() == 7);
    CHECK(loud.events()[0].text() == "loud");

    Actor actor{with_nodes({anim::Layer{"top", "strafe", "stun", 1, "left"}, anim::Mirrored{"flip", "top"}})};
    actor.run(0.3f, 1);
    CHECK(actor.log == "step_R ");
    CHECK(actor.events()[0].joint() == 2);
    CHECK(gap(actor.number(1), 6) + gap(actor.number(2), 4) < 1e-5f);
    CHECK(gap(actor.world.translation, x_axis * -0.3f) < 1e-5f);
}

TEST_CASE("a turn of half a circle turns all of it through its fades") {
    for (const bool whole : {false, true})
        for (const float hertz : {10.0f, 60.0f}) {
            Actor actor{
                with_nodes({anim::Play{.name = "turn", .loop = false, .whole_motion = whole},
                            anim::Machine{"body",
                                          {{"idle"}, {"turn"}},
                                          {{.to = "turn", .when = {{"hit"}}}, {.to = "idle", .after = 0.8f}}}})};
            actor.run(0.1f).fire("hit");
            CHECK(gap(degrees_between(actor.run(2, hertz).world.vector(z_axis), z_axis), whole ? 180 : 144) < 0.05f);
        }
}

TEST_CASE("a warp lands on a moving target and faces it, at any frame rate, size and side of a mirror") {
    sb::Random random{4};
    for (int round = 0; round < 24; ++round) {
        CAPTURE(round);
        const anim::Play lunge{
            .name = "attack", .loop = false, .warp = {.target = "target", .range = "hitbox", .stand_off = 0.5f}};
        Actor actor{with_nodes({lunge, anim::Mirrored{"flip", "attack", round % 2},
                                anim::Machine{"body", {{"walk"}, {"flip"}}, {{.to = "flip", .when = {{"hit"}}}}}})};
        const float size = round % 3 == 0 ? 100 : 1;
        actor.world = {
            random.direction() * 100.0f * size, random_turn(random), {round % 4 < 2 ? size : -size, size, size}};
        const float hertz = random.uniform(4, 200);
        const glm::vec3 target = actor.world.point({random.uniform(-3, 3), 0, random.uniform(2, 4)});
        actor.run(0.1f).fire("hit");
        actor.set("target", target + actor.world.vector(x_axis));
        actor.run(0.4f, hertz).set("target", target);
        actor.run(0.1f, hertz);
        CHECK(gap(actor.world.local_point(target), z_axis * 0.5f) < 2e-3f);
    }
    Actor close{with_nodes({anim::Play{
        .name = "attack", .loop = false, .warp = {.target = "target", .range = "hitbox", .stand_off = 0.1f}}})};
    close.set("target", z_axis * 0.2f);
    CHECK(gap(close.run(0.5f).world, sb::Transform{z_axis * 0.1f}) < 1e-4f);

    const sb::Clip clip = *puppet().find_clip("attack");
    CHECK(gap(sb::warped_root_motion(clip, 0, 1,
                                     {.end = 0.5f, .rotation = glm::angleAxis(3.0f, y_axis), .max_turn_rate = 2})
                  .rotation,
              glm::angleAxis(1.0f, y_axis)) < 1e-5f);
    CHECK(gap(sb::warped_root_motion(clip, 0, 1, {0.2f, 0.6f, x_axis * 30.0f + z_axis * 0.6f, {}, 2}).translation,
              {2, 0, 1}) < 1e-5f);
    CHECK(gap(sb::warped_root_motion(clip, 0, 1, {0.2f, 0.6f, glm::vec3{not_a_number}}).translation, z_axis) < 1e-5f);
}

TEST_CASE("sub-graphs share or bind parameters, and a user's node gets its inputs") {
    sb::GraphLibrary library;
    library.add_graph(
        "pair", {.parameters = {anim::Number{"amount"}}, .nodes = {anim::Blend{"mix", "idle", "stun", "amount"}}});
    library.add_function("lift", [](sb::Pose& pose, const sb::NodeContext& node) {
        pose.set_local(node.joints[0], {node.vectors[0] * node.numbers[0] * node.dt});
    });
    Actor actor{graph_of(with_nodes({anim::SubGraph{"a", "pair"}, anim::SubGraph{"b", "pair", {{"amount", "speed"}}},
                                     anim::Custom{"mine", "a", "lift", {4}, {"target"}, {"arm_R"}},
                                     anim::Layer{"top", "mine", "b", 1, "left"}}),
                         puppet(), library)};
    actor.set("amount", 0.25f);
    actor.set("speed", 0.75f);
    actor.set("target", y_axis * 5.0f);
    actor.run(0.5f, 2);
    CHECK(gap(glm::vec3{actor.number(0), actor.number(1), actor.number(2)}, {1, 3, 10}) < 1e-5f);
    std::string names;
    actor.for_each_active([&](const sb::ActiveNode& node) { names += std::string{node.name} + ' '; });
    CHECK(names == "top mine a/mix a/idle a/stun b/mix b/idle b/stun ");
}

TEST_CASE("IK, feet and a layer in model space give what the same calls give by hand") {
    const sb::Model& model = figure();
    const sb::Humanoid body = *sb::find_humanoid(model.rig);
    const auto slope = [](const glm::vec3& at) {
        return sb::SurfaceHit{{at.x, 0.2f * at.x, at.z}, glm::normalize(glm::vec3{-0.2f, 1, 0})};
    };
    const sb::GraphDesc desc{.parameters = usual_parameters(),
                             .masks = {{"upper", {{"@spine"}}}},
                             .nodes = {anim::Layer{"top", "Walk", "Swing", 0.7f, "upper", anim::LayerMode::model_space},
                                       anim::Reach{"hand", "top", "@left_arm", "@left_elbow", "@left_hand", "target"},
                                       anim::Stride{"long", "hand", 1.2f}, anim::Feet{"feet", "long"},
                                       anim::Aim{.name = "look",
                                                 .input = "feet",
                                                 .first = "@neck",
                                                 .last = "@head",
                                                 .target = "target",
                                                 .weight = 0.5f}}};
    sb::GraphSkeleton<> actor{graph_of(desc, model)};
    sb::Skeleton<> by_hand{model.rig};
    by_hand.play(*model.find_clip("Walk"));
    by_hand.play(*model.find_clip("Swing"), {.weight = 0.7f,
                                             .layer = 1,
                                             .mask = sb::JointMask::from_joint(model.rig, model.rig.parent(body.chest)),
                                             .model_space = true});
    sb::FootPlacer placer = *sb::FootPlacer::create(model.rig);
    const sb::Limb legs[] = {body.left_leg, body.right_leg};
    const sb::Transform world{{5, 1, 0}, glm::angleAxis(1.0f, y_axis)};
    const glm::vec3 target{0.3f, 1.4f, 0.4f};
    actor.set("target", world.point(target));
    for (int step = 0; step < 30; ++step) {
        actor.advance(frame);
        actor.sample(world, slope);
        by_hand.update(frame);
        sb::solve(by_hand.pose(), sb::TwoBoneIk{body.left_arm.upper, body.left_arm.lower, body.left_arm.end, target});
        sb::warp_stride(by_hand.pose(), {.legs = legs, .scale = 1.2f});
        placer.apply(by_hand.pose(), world, frame, slope);
        sb::solve(by_hand.pose(), sb::AimIk{.first = model.rig.parent(body.head),
                                            .last = body.head,
                                            .target = target,
                                            .up = y_axis,
                                            .weight = 0.5f});
        REQUIRE(pose_gap(actor.pose(), by_hand.pose()) < 1e-3f);
    }
}

TEST_CASE("feet that are given no ground leave the pose as the clip has it") {
    const sb::Model& model = figure();
    sb::GraphSkeleton<> actor{graph_of({.nodes = {anim::Feet{"feet", "Walk"}}}, model)};
    sb::Skeleton<> by_hand{model.rig};
    by_hand.play(*model.find_clip("Walk"));
    for (int step = 0; step < 60; ++step) {
        actor.advance(frame);
        actor.sample(); // The character never moves, so a foot that was locked would be left behind.
        by_hand.update(frame);
        REQUIRE(pose_gap(actor.pose(), by_hand.pose()) < 1e-4f);
    }
}

TEST_CASE("a strand hangs under its gravity, and a stride scales root motion") {
    sb::Model tail;
    tail.rig = *sb::Rig::create({.joints = {{"root"}, {"a", 0}, {"b", 1, {z_axis * 0.2f}}}});
    Actor actor{
        graph_of({.nodes = {anim::Nothing{"rest"}, anim::Swing{"tail", "rest", {{"a", 0, 0.5f, 0, -y_axis}}}}}, tail)};
    CHECK(gap(glm::vec3{actor.run(3).model_matrices()[2][3]}, y_axis * -0.2f) < 1e-3f);

    const sb::GraphDesc desc{.clips = {{.name = "Walk", .travel = anim::Travel::given, .velocity = z_axis}},
                             .nodes = {anim::Stride{"long", "Walk", 1.5f}}};
    CHECK(gap(Actor{graph_of(desc, figure())}.run(2).world.translation, z_axis * 3.0f) < 1e-4f);
}
