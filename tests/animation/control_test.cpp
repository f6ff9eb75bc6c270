#include "figure.hpp"

using namespace test;

namespace {

std::string fired_over(sb::Playback& playback, std::initializer_list<float> steps) {
    std::string names;
    for (const float dt : steps) {
        playback.advance(dt);
        for (const sb::FiredEvent& event : playback.events()) names += event.name;
    }
    return names;
}

// Walks a quarter of a circle of radius 2 in a second, at a height of 1.
sb::Clip turning_clip(const sb::Rig& rig) {
    sb::ClipDesc desc{"turn", {{0}, {0, sb::Channel::rotation}}};
    for (int key = 0; key <= 24; ++key) {
        const float t = static_cast<float>(key) / 24;
        desc.tracks[0].add_key(t, glm::vec3{2 - 2 * std::cos(t * pi / 2), 1, 2 * std::sin(t * pi / 2)});
        desc.tracks[1].add_key(t, glm::angleAxis(t * pi / 2, y_axis) * glm::angleAxis(0.3f, x_axis));
    }
    return *sb::Clip::create(rig, desc);
}

} // namespace

TEST_CASE("events fire once per crossing: across loops, in reverse and in long steps") {
    const sb::Rig rig = chain_rig(1);
    const sb::Clip clip = with_events(rig, 1, {{"c", 1}, {"a", 0}, {"b", 0.5f}});
    const auto fired = [&](const sb::PlayOptions& options, std::initializer_list<float> steps) {
        sb::Playback playback{rig};
        playback.play(clip, options);
        return fired_over(playback, steps);
    };
    CHECK(fired({}, {0.25f, 0.25f, 0, 0.25f, 0.25f, 0.25f}) == "abca");
    CHECK(fired({}, {0, 3.6f}) == "abcabcabcab");
    CHECK(fired({.loop = false}, {5, 5}) == "abc");
    CHECK(fired({.speed = -1, .start_time = 0.75f}, {0.25f, 0.25f, 0.25f, 0.25f, 0.25f}) == "bacb");
    CHECK(fired({.speed = -1, .start_time = 0.75f}, {2.5f}) == "bacbacb");
    CHECK(fired({.speed = -1, .loop = false}, {5, 5}) == "cba");
    CHECK(fired({.weight = 0}, {2}).empty());

    sb::Playback flooded{rig};
    flooded.play(clip);
    CHECK(fired_over(flooded, {1e6f}).size() == 16);
    CHECK(flooded.dropped_events() == 3'000'001 - 16);
}

TEST_CASE("events are not doubled in a blend, nor lost for being faint") {
    const sb::Rig rig = chain_rig(1);
    sb::Playback playback{rig};
    playback.play(with_events(rig, 1, {{"s", 0.5f}}));
    playback.play(with_events(rig, 1, {{"s", 0.5f}}));
    playback.play(with_events(rig, 1, {{"s", 0.4f}, {"h", 0.6f}}), {.weight = 0.1f});
    CHECK(fired_over(playback, {0.45f, 0.1f, 0.4f}) == "sh");

    const sb::Clip attack = with_events(rig, 1, {{"h", 0.05f}});
    playback.crossfade(attack, 0, {.loop = false});
    CHECK(fired_over(playback, {0.3f}) == "h");
    playback.crossfade(attack, 0.5f, {.loop = false});
    CHECK(fired_over(playback, {0.1f, 0.5f}) == "h");
}

TEST_CASE("a blend space keeps feet in phase and fires each step once, whatever its position does") {
    const sb::Rig rig = chain_rig(3);
    const sb::Clip walk = with_events(rig, 1.2f, {{"step", 0.1f, 1, true}, {"step", 0.8f, 2, true}});
    // It starts on the other foot, and holds two cycles.
    const sb::Clip jog = with_events(
        rig, 1.2f, {{"step", 0, 2, true}, {"step", 0.3f, 1, true}, {"step", 0.6f, 2, true}, {"step", 0.9f, 1, true}});
    const sb::BlendSpace space = *sb::BlendSpace::create({{hold(rig, x_axis), 0}, {walk, 1}, {jog, 3}});
    sb::Playback playback{rig};
    const sb::BlendStates states = space.play(playback, 1);
    sb::Random random{3};
    std::size_t last_foot = 2;
    int steps = 0;
    for (int i = 0; i < 9000; ++i) {
        space.set_position(playback, states, i < 1800 ? 2 : random.uniform(0.2f, 3.5f));
        playback.advance(0.005f);
        for (const sb::FiredEvent& event : playback.events()) {
            REQUIRE(event.joint != last_foot);
            last_foot = event.joint;
            REQUIRE(gap(playback[states[1]].time(), event.joint == 1 ? 0.1f : 0.8f) < 0.02f);
            REQUIRE(gap(std::fmod(playback[states[2]].time(), 0.6f), event.joint == 1 ? 0.3f : 0) < 0.02f);
            ++steps;
        }
        if (i == 1799) CHECK(steps == 20); // Nine seconds, at the mean cycle of 0.9.
    }
    CHECK(gap(static_cast<float>(playback[states[0]].played()), 45) < 1e-3f);
}

TEST_CASE("blend weights are linear in one dimension, and smooth and exact in two") {
    const sb::Clip clip = hold(chain_rig(1), x_axis);
    const sb::BlendSpace line = *sb::BlendSpace::create({{clip, 5}, {clip, 0}, {clip, 1}});
    const auto weights = [&](float x) { return glm::vec3{line.weights(x)[0], line.weights(x)[1], line.weights(x)[2]}; };
    CHECK(weights(2) == glm::vec3{0.25f, 0, 0.75f});
    CHECK(weights(-9) == y_axis);
    CHECK(weights(1e30f) == x_axis);
    CHECK(weights(not_a_number) == y_axis);

    const sb::BlendSpace plane =
        *sb::BlendSpace::create({{clip, 0, 0}, {clip, 1, 0}, {clip, 0, 1}, {clip, -1, 0}, {clip, 0, -2}});
    for (std::size_t i = 0; i < 5; ++i) CHECK(plane.weights(plane.points()[i].x, plane.points()[i].y)[i] == 1);
    sb::Random random{1};
    for (int i = 0; i < 500; ++i) {
        const glm::vec3 at = random.direction() * 2.5f;
        float total = 0;
        for (std::size_t k = 0; k < 5; ++k) {
            total += plane.weights(at.x, at.y)[k];
            REQUIRE(gap(plane.weights(at.x, at.y)[k], plane.weights(at.x + 0.001f, at.y + 0.001f)[k]) < 0.005f);
        }
        REQUIRE(gap(total, 1) < 1e-5f);
    }
    CHECK_REFUSED("same position", sb::BlendSpace::create({{clip, 1}, {clip, 1}}));
}

TEST_CASE("a state machine obeys conditions, exit times and any-state transitions, without a jump") {
    const sb::Rig rig = chain_rig(1);
    sb::StateMachineDesc desc{
        .parameters = {"speed", "hit", "health"},
        .states = {{.name = "move",
                    .motion = *sb::BlendSpace::create({{hold(rig, {0, 0, 1}), 0}, {hold(rig, {1, 0, 1}), 2}}),
                    .x = "speed"},
                   {.name = "flinch", .motion = hold(rig, {0, 1, 1}), .options = {.loop = false}},
                   {.name = "dead", .motion = hold(rig, {0, 0, 1})}},
        .transitions = {{sb::any_state, "dead", {{"health", sb::Compare::less, 0}}, 0.25f},
                        {sb::any_state, "flinch", {{"hit"}}, 0.25f},
                        {"flinch", "move", {}, 0.25f, 0.75f}}};
    sb::StateMachine machine = *sb::StateMachine::create(desc);
    sb::Skeleton<> skeleton{rig};
    machine.set("speed", 1);
    machine.update(skeleton);
    skeleton.update(0);
    CHECK(root_of(skeleton) == glm::vec3{0.5f, 0, 1});
    const auto play = [&](int frames) {
        int taken = 0;
        for (int i = 0; i < frames; ++i) {
            const glm::vec3 before = root_of(skeleton);
            taken += machine.update(skeleton) != nullptr ? 1 : 0;
            skeleton.update(frame);
            REQUIRE(gap(root_of(skeleton), before) < 1.2f / 15);
            REQUIRE(gap(root_of(skeleton).z, 1) < 1e-4f);
        }
        return taken;
    };
    CHECK(play(10) == 0);
    machine.trigger("hit");
    CHECK(play(5) == 1);
    CHECK(machine.get("hit") == 0);
    machine.trigger("hit");
    CHECK(play(44) == 1);
    CHECK(machine.state() == "flinch");
    CHECK(play(3) == 1);
    CHECK(machine.state() == "move");
    machine.set("health", -1);
    CHECK(play(60) == 1);
    CHECK(machine.state() == "dead");
    CHECK(skeleton.states().size() == 1);

    desc.transitions[1].when[0].parameter = "hti";
    CHECK_REFUSED("undeclared parameter 'hti'", sb::StateMachine::create(desc));
    desc.transitions[0].to = "daed";
    CHECK_REFUSED("'daed' names a state that does not exist", sb::StateMachine::create(desc));
}

TEST_CASE("root motion and the pose that is left add up to the original clip") {
    const sb::Rig rig = chain_rig(2);
    const sb::Clip original = turning_clip(rig);
    const sb::Clip clip = *sb::extract_root_motion(original);
    for (const float time : {0.25f, 0.5f, 0.875f}) {
        CHECK(gap(sb::model_position(pose_at(clip, time), 0), y_axis) < 1e-5f);
        CHECK(gap(travel_over(clip, time, 50).matrix() * sb::model_matrix(pose_at(clip, time), 1),
                  sb::model_matrix(pose_at(original, time), 1)) < 1e-4f);
    }
    CHECK_REFUSED("no joint moves", sb::extract_root_motion(hold(rig, x_axis)));
}

TEST_CASE("root motion over 100 loops of a turning clip does not depend on the frame rate") {
    const sb::Clip clip = *sb::extract_root_motion(turning_clip(chain_rig(1)));
    // 25 whole circles, then half a loop more. The bound is 0.1% of the circle's radius, not of the distance walked.
    const sb::Transform expected{{2 - std::sqrt(2.0f), 0, std::sqrt(2.0f)}, glm::angleAxis(pi / 4, y_axis)};
    for (const double hertz : {0.13, 30.0, 240.0}) CHECK(gap(travel_over(clip, 100.5, hertz), expected) < 2e-3f);
    CHECK(gap(travel_over(clip, 7.5, 30, -1), expected) < 1e-3f);
}

TEST_CASE("root motion is blended by weight, the same at any frame rate") {
    const sb::Rig rig = chain_rig(1);
    for (const float hertz : {10.0f, 30.0f, 240.0f}) {
        sb::Playback playback{rig};
        playback.play(*sb::with_root_motion(hold(rig, {}), x_axis));
        playback.crossfade(*sb::with_root_motion(hold(rig, {}), x_axis * 5.0f), 0.55f);
        playback.play(hold(rig, {}), {.layer = 1, .mask = sb::JointMask::from_joint(rig, 0)});
        sb::Transform world;
        for (long i = std::lround(2 * hertz); i > 0; --i) {
            playback.advance(1 / hertz);
            world = world * playback.root_motion();
        }
        CHECK(gap(world.translation.x, 3 * 0.55f + 5 * 1.45f) < 1e-3f);
    }
}

TEST_CASE("a cut into a blend space that fills every state keeps all of its clips") {
    const sb::Rig rig = chain_rig(1);
    const sb::BlendSpace space =
        *sb::BlendSpace::create({{hold(rig, x_axis), -2}, {hold(rig, y_axis), -1}, {hold(rig, z_axis), 0}});
    sb::StateMachine machine =
        *sb::StateMachine::create({{"x"}, {{"one", hold(rig, {})}, {"three", space, "x"}}, {{"one", "three", {}, 0}}});
    sb::Skeleton<> skeleton{rig, {.max_states = 3}};
    machine.update(skeleton);
    machine.set("x", -2);
    machine.update(skeleton);
    skeleton.update(frame);
    CHECK(root_of(skeleton) == x_axis);
}

TEST_CASE("a clip rewound while fading out comes back in full") {
    const sb::Rig rig = chain_rig(1);
    sb::Playback playback{rig};
    const sb::StateId id = playback.play(hold(rig, x_axis), {.loop = false, .fade_out = 0.2f});
    playback.advance(0.95f);
    playback[id].set_time(0);
    playback.advance(0.3f);
    CHECK(playback[id].influence() == 1);
}

TEST_CASE("a crossfade between synced gaits keeps the feet alternating, whenever it starts") {
    const sb::Clip walk = *sb::with_footsteps(*figure().find_clip("Walk"));
    const sb::Clip jog = *sb::with_footsteps(*figure().find_clip("Run"));
    for (int change = 40; change < 110; change += 3) {
        CAPTURE(change);
        sb::Playback playback{figure().rig};
        playback.play(walk, {.sync = true});
        std::vector<std::size_t> feet;
        for (int step = 0; step < 200; ++step) {
            if (step == change) playback.crossfade(jog, 0.3f, {.sync = true});
            playback.advance(frame);
            for (const sb::FiredEvent& event : playback.events()) feet.push_back(event.joint);
        }
        CHECK(feet.size() >= 6);
        CHECK(std::adjacent_find(feet.begin(), feet.end()) == feet.end());
    }
}
