#include "../animation/fixtures.hpp"

#include <sparkbone/core/state.hpp>

namespace test::whole {
namespace {

constexpr float rates[] = {7, 24, 60, 144};

struct Moves {
    sb::Rig rig = chain_rig(1);
    sb::Clip idle = hold(rig, y_axis);
    sb::Clip turn = *sb::Clip::create(rig, {.root_motion = {{0}, {1, glm::vec3{0}, glm::angleAxis(pi / 2, y_axis)}}});
    sb::Clip run = *sb::with_root_motion(idle, z_axis * 4.0f);
    sb::Clip roll = *sb::with_root_motion(idle, x_axis * 3.0f);
};

sb::Transform travel(sb::Playback& playback, float seconds, float hertz, sb::StateMachine* machine = nullptr) {
    sb::Transform world;
    for (long i = std::lround(seconds * hertz); i > 0; --i) {
        if (machine != nullptr) machine->update(playback);
        playback.advance(1 / hertz);
        world = world * playback.root_motion();
    }
    return world;
}

TEST_CASE("a one-shot turns whole through its own fades, at any frame rate") {
    const Moves moves;
    for (const float hertz : rates) {
        for (const float speed : {1.0f, -1.3f}) {
            for (const bool whole : {true, false}) {
                sb::Playback playback{moves.rig};
                playback.play(moves.idle);
                playback.crossfade(moves.turn, 0.2f,
                                   {.speed = speed, .loop = false, .fade_out = 0.1f, .whole_root_motion = whole});
                const float angle = pi / 2 * (speed > 0 ? 1.0f : -1.0f) - (whole ? 0 : pi / 2 * speed * 0.15f);
                CHECK(gap(travel(playback, 2, hertz).rotation, glm::angleAxis(angle, y_axis)) < 1e-4f);
            }
        }
    }
}

TEST_CASE("a whole one-shot moves in place of the layers below, by its weight") {
    const Moves moves;
    for (const float hertz : rates) {
        for (const float weight : {1.0f, 0.25f}) {
            sb::Playback playback{moves.rig};
            playback.play(moves.run);
            playback.play(moves.roll, {.speed = 1.25f,
                                       .loop = false,
                                       .weight = weight,
                                       .fade_in = 0.2f,
                                       .fade_out = 0.2f,
                                       .layer = 1,
                                       .whole_root_motion = true});
            CHECK(gap(travel(playback, 2, hertz).translation, {3 * weight, 0, 4 * (2 - 0.8f * weight)}) < 1e-4f);
        }
    }
}

TEST_CASE("a whole one-shot that is cut short fades as any other, and one that can finish does") {
    const Moves moves;
    for (const float hertz : rates) {
        for (const float fade : {0.5f, 1.0f}) {
            sb::Playback playback{moves.rig};
            playback.play(moves.roll, {.speed = 0.5f, .loop = false, .whole_root_motion = true});
            travel(playback, 1, hertz);
            playback.crossfade(moves.idle, fade);
            CHECK(gap(travel(playback, 2, hertz).translation.x, fade == 1 ? 1.5f : 1.5f * fade / 2) < 1e-4f);
        }
    }
}

TEST_CASE("a machine's whole states keep their motion through its exit times") {
    const Moves moves;
    const sb::PlayOptions once{.loop = false, .whole_root_motion = true};
    // The run fades in for 0.2 s from each exit time, and counts once the second roll has ended or gone.
    const glm::vec3 cases[] = {{1, 6, 4 * (0.45f + 1.55f - 0.1f)},
                               {0.9f, 6, 4 * (0.45f + 1.55f + 0.075f)},
                               {0.8f, 6, 4 * (0.45f + 1.75f)},
                               {0.7f, 5.4f, 4 * (0.45f + 1.95f)}};
    for (const float hertz : rates) {
        for (const glm::vec3& it : cases) {
            sb::StateMachine machine = *sb::StateMachine::create({.states = {{"in", moves.run},
                                                                             {"a", moves.roll, "", "", once},
                                                                             {"b", moves.roll, "", "", once},
                                                                             {"out", moves.run}},
                                                                  .transitions = {{"in", "a", {}, 0.2f, 0.45f},
                                                                                  {"a", "b", {}, 0.2f, it.x},
                                                                                  {"b", "out", {}, 0.2f, it.x}}});
            sb::Playback playback{moves.rig};
            CHECK(gap(travel(playback, 4, hertz, &machine).translation, {it.y, 0, it.z}) < 1e-3f);
        }
    }
}

TEST_CASE("a saved state keeps whole root motion") {
    const Moves moves;
    sb::Playback playback{moves.rig};
    playback.play(moves.roll, {.loop = false, .fade_in = 0.5f, .fade_out = 0.5f, .whole_root_motion = true});
    playback.advance(0.25f);
    playback.advance(not_a_number);
    sb::Playback restored{moves.rig};
    std::vector<std::uint8_t> bytes(sb::state_size(playback));
    REQUIRE(sb::save_state(bytes, playback));
    REQUIRE(sb::restore_state(bytes, sb::StateAssets{moves.roll}, restored));
    CHECK(gap(travel(restored, 1, 60).translation.x, 2.25f) < 1e-4f);
}

} // namespace
} // namespace test::whole
