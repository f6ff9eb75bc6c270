#include "fixtures.hpp"

using namespace test;

namespace {

/// Where the tour ends, seen from where it began.
glm::vec3 end_of_tour(Steered walker, const sb::Transform& start, float hertz, float unit = 1) {
    walker.world = start;
    for (int half = 0; half < 15; ++half)
        walker.run(0.5f, {start.vector(tour(static_cast<float>(half) / 2)) * unit}, hertz);
    CHECK(degrees_between(walker.facing(), start.vector(x_axis)) < 10);
    return start.local_point(walker.world.translation) / unit;
}

} // namespace

TEST_CASE("a character goes where its stick says at any frame rate, size and place, and mirrored") {
    const glm::vec3 expected{2 * (walk_speed + run_speed), 0, 2 * walk_speed};
    const glm::vec3 usual = end_of_tour(Steered{}, {}, 60);
    CHECK(gap(usual, expected) < 0.8f);
    for (const float hertz : {10.0f, 30.0f, 144.0f}) CHECK(gap(end_of_tour(Steered{}, {}, hertz), usual) < 0.25f);
    const glm::quat turn = glm::angleAxis(2.5f, y_axis);
    for (const sb::Transform& start : {sb::Transform{{5000, 10, -7000}, turn}, sb::Transform{{}, turn, {-2, 2, 2}}})
        CHECK(gap(end_of_tour(Steered{}, start, 60), usual) < 0.25f);
    const sb::Rig large = figure_rig(100);
    CHECK(gap(end_of_tour(Steered{database_of(large, capture_session(large, 100))}, {}, 60, 100), usual) < 0.25f);
}

TEST_CASE("a steady stick never freezes a take or flickers between two") {
    for (const glm::vec3& velocity : {glm::vec3{0}, z_axis * walk_speed, z_axis * 2.3f, x_axis * 9.0f}) {
        CAPTURE(velocity.z);
        Steered walker;
        walker.run(1, {velocity});
        const std::uint32_t before = walker.matcher.jumps();
        for (int step = 0; step < 100; ++step) {
            const sb::MotionFrame was = walker.playing();
            const sb::MotionFrame now = walker.run(0.1f, {velocity}, 30).playing();
            REQUIRE((now.take != was.take || now.time != was.time));
        }
        CHECK(walker.matcher.jumps() - before >= 3);
        CHECK(walker.matcher.jumps() - before < 25);
    }
    // One take that is shorter than the ban round the present.
    Steered brief{database_of(figure_rig(),
                              {.takes = {{captured(figure_rig(), 1, "Walk", walk_speed, 0, 0.7f)}}, .tolerance = 0})};
    CHECK(gap(brief.run(10, {z_axis * walk_speed}, 20).world.translation.z, 10 * walk_speed) < 1);
}

TEST_CASE("jumps are smoothed, and a foot that is down stays where it is") {
    const sb::Humanoid body = *sb::find_humanoid(session().rig());
    const auto measured = [&](float blend, bool locks) {
        Steered walker;
        walker.matcher.settings.blend = blend;
        glm::vec3 hand{0};
        glm::vec3 foot[2] = {};
        float fastest_hand = 0;
        float slid = 0;
        for (int step = 0; step < 4 * 120; ++step) {
            const std::uint32_t was_down = walker.playing().contacts;
            walker.matcher.advance(1.0f / 120, {tour(static_cast<float>(step) / 120) * 0.7f}, walker.world);
            walker.world = walker.world * walker.matcher.root_motion();
            if (locks) walker.matcher.sample(walker.pose, walker.world);
            else walker.matcher.sample_unplaced(walker.pose);
            const auto moved = [&](glm::vec3& last, std::size_t joint) {
                const glm::vec3 now = walker.world.point(sb::model_position(walker.pose, joint)) * glm::vec3{1, 0, 1};
                return gap(now, std::exchange(last, now)) * (step > 0 ? 1.0f : 0.0f);
            };
            fastest_hand = worse(fastest_hand, moved(hand, body.left_arm.end) * 120);
            const float least = std::min(moved(foot[0], body.left_leg.end), moved(foot[1], body.left_leg.tip));
            if ((was_down & walker.playing().contacts & 1U) != 0) slid += least;
        }
        return glm::vec2{fastest_hand, slid};
    };
    CHECK(measured(0.2f, true).x < 4);
    CHECK(measured(0, true).x > 8);
    CHECK(measured(0.2f, true).y < measured(0.2f, false).y / 3);
}

TEST_CASE("the body stays near the game's own position, and faces where it is told to") {
    Steered walker;
    glm::vec3 capsule{0};
    for (int step = 0; step < 300; ++step) {
        // The game's capsule meets a wall, and slides along it.
        capsule += walker.matcher.stick_travel(frame, {glm::vec3{1, 0, 3}}, walker.world);
        capsule.z = std::min(capsule.z, 5.0f);
        walker.run(frame, {.velocity = {1, 0, 3}, .position = capsule});
        REQUIRE(gap(walker.world.translation, capsule) < 0.5f);
    }
    CHECK(gap(capsule.x, 5 - 0.144f) < 0.02f);
    CHECK(degrees_between(walker.run(2, {.facing = -x_axis}).facing(), -x_axis) < 10);
    CHECK(gap(walker.matcher.predicted(1).position, glm::vec3{0}) < 1e-3f);
    walker.run(2, {z_axis * walk_speed});
    CHECK(gap(walker.world.vector(walker.matcher.predicted(1).position), z_axis * walk_speed) < 1e-3f);
    CHECK(gap(walker.world.vector(walker.matcher.matched(1).position), z_axis * walk_speed) < 0.3f);
}

TEST_CASE("tags confine what plays, unless no frame has them") {
    const std::uint32_t party = *session().tag("party");
    Steered walker;
    for (int round = 0; round < 30; ++round)
        CHECK(walker.run(0.2f, {.velocity = z_axis, .filter = {party}}, 10).playing().tags == party);
    for (int round = 0; round < 30; ++round) CHECK(walker.run(0.2f, {}, 10).playing().tags == 0);
    CHECK(walker.run(3, {.velocity = z_axis * run_speed, .filter = {*session().tag("hurt")}}).playing().take / 2 == 3);
}

TEST_CASE("wild steps, sticks, places and settings spoil only their own frame") {
    const float wild[] = {not_a_number, infinite, -infinite, -1, 0, 1e30f, 1e-30f};
    sb::Random random{5};
    Steered walker;
    for (int round = 0; round < 150; ++round) {
        const auto maybe = [&](float usual) {
            return below(random, 4) == 0 ? wild[below(random, std::size(wild))] : usual;
        };
        walker.matcher.settings = {maybe(0.1f), maybe(0.1f), maybe(4),    maybe(0.2f), maybe(0.15f),
                                   maybe(6),    maybe(0.3f), maybe(0.3f), maybe(0.5f)};
        walker.world = {{maybe(1), 0, 0}, random_turn(random), glm::vec3{maybe(1)}};
        walker.matcher.advance(maybe(frame), {{maybe(1), 0, 1}, {maybe(0), 0, 0}, glm::vec3{maybe(1), 0, 0}},
                               walker.world);
        REQUIRE(gap(walker.matcher.root_motion(), sb::Transform{}) < 1e10f);
        walker.matcher.sample(walker.pose, walker.world);
    }
    walker.matcher.settings = {};
    walker.world = {};
    const glm::vec3 from = walker.run(3, {x_axis * walk_speed}).world.translation;
    CHECK(gap(walker.run(2, {x_axis * walk_speed}).world.translation - from, x_axis * (2 * walk_speed)) < 0.1f);
    CHECK(glm::length(sb::model_position(walker.pose, walker.pose.rig().size() - 1)) < 2);
}

TEST_CASE("a matcher that is restored or copied goes on bit for bit, and a server keeps in step with no pose") {
    Steered walker;
    Steered restored;
    Steered server;
    sb::Random random{8};
    for (int round = 0; round < 40; ++round) {
        restored.run(0.1f, {random.direction() * 3.0f});
        REQUIRE(failure(sb::restore_state(bytes_of_state(walker.matcher, walker.world), restored.matcher,
                                          restored.world)) == "(it succeeded)");
        Steered copy = walker;
        const sb::MotionStick stick{random.direction() * random.uniform(0, 4)};
        for (Steered* each : {&walker, &restored, &copy}) each->run(0.15f, stick);
        for (Steered* each : {&restored, &copy})
            REQUIRE((bytes_of_state(each->matcher, each->world, each->pose) ==
                     bytes_of_state(walker.matcher, walker.world, walker.pose)));
        for (int step = 0; step < 9; ++step) {
            server.matcher.advance(frame, stick, server.world);
            server.world = server.world * server.matcher.root_motion();
        }
    }
    CHECK(gap(server.world, walker.world) < 1e-3f);
    Steered other{database_of(figure_rig(), {.takes = {{figure_loop("Walk"), true}}, .tolerance = 0})};
    CHECK_REFUSED("another motion database", sb::restore_state(bytes_of_state(walker.matcher), other.matcher));
}

TEST_CASE("a stand whose take creeps and turns stays where it is") {
    const sb::Rig rig = figure_rig();
    Steered walker{
        database_of(rig, {.takes = {{captured(rig, 1, "Idle", 0.03f, 0.03f), false, {}, false}}, .tolerance = 0})};
    CHECK(gap(walker.run(60, {}, 5).world.translation, glm::vec3{0}) < 0.01f);
    CHECK(degrees_between(walker.facing(), z_axis) < 1);
    CHECK(gap(walker.run(10, {x_axis * 0.04f}, 5).world.translation, x_axis * 0.4f) < 0.02f);
}

TEST_CASE("a stand is left for a walk, however much the pose outweighs the path") {
    sb::MotionDatabaseDesc desc = capture_session(figure_rig());
    desc.features.path = 0.3f;
    Steered walker{database_of(figure_rig(), desc)};
    CHECK(gap(walker.run(4, {z_axis * walk_speed}, 20).world.translation.z, 3.8f * walk_speed) < 0.3f);
}

TEST_CASE("footsteps take turns through jumps, one for each stride") {
    for (const float seconds : {1.3f, 1.55f, 1.8f, 2.05f}) {
        const sb::Rig rig = figure_rig();
        Steered walker{
            database_of(rig, {.takes = {{captured(rig, 1, "Walk", walk_speed, 0, seconds)}}, .tolerance = 0})};
        walker.run(1, {z_axis * walk_speed}, 20);
        std::vector<std::size_t> feet;
        // Each time that the other foot gets well ahead is a step.
        const sb::Humanoid body = *sb::find_humanoid(rig);
        float strides = 0;
        float leading = 0;
        for (int step = 0; step < 400; ++step) {
            for (const sb::ClipEvent* event : walker.run(0.05f, {z_axis * walk_speed}, 20).matcher.events())
                feet.push_back(event->joint);
            const float lead = sb::model_position(walker.pose, body.left_leg.end).z -
                               sb::model_position(walker.pose, body.right_leg.end).z;
            if (std::abs(lead) > 0.15f && lead * std::exchange(leading, lead) <= 0) ++strides;
        }
        CAPTURE(seconds);
        CHECK(std::adjacent_find(feet.begin(), feet.end()) == feet.end());
        CHECK(strides > 35);
        CHECK(gap(static_cast<float>(feet.size()), strides) < 2);
    }
}

TEST_CASE("a tag that covers a part of a take keeps the character playing there") {
    sb::ClipDesc limping = figure_loop("Walk").to_desc();
    limping.ranges = {{"hurt", 0.2f, 0.8f}};
    Steered walker{database_of(
        figure_rig(), {.takes = {{*sb::Clip::create(figure_rig(), limping), true}}, .tags = {"hurt"}, .tolerance = 0})};
    int outside = 0;
    for (int step = 0; step < 600; ++step)
        outside += walker.run(frame, {.velocity = z_axis, .filter = {1}}).playing().tags != 1 ? 1 : 0;
    CHECK(outside < 40);
    CHECK(walker.matcher.jumps() < 40);
}
