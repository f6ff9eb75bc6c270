// What holds for a loop holds for its first, last and only cycle.
#include "../animation/fixtures.hpp"

namespace test {
namespace {

sb::Clip marked(const sb::Rig& rig, float seconds, std::initializer_list<float> marks) {
    sb::ClipDesc desc = slide_desc({}, x_axis, seconds);
    desc.events = {{"start", 0}, {"end", seconds}};
    for (const float share : marks) desc.events.push_back({"mark", share * seconds, sb::no_joint, true});
    return *sb::Clip::create(rig, desc);
}

std::string events_over(sb::Playback& character, float seconds, float hertz) {
    std::string names;
    for (long i = std::lround(seconds * hertz); i > 0; --i) {
        character.advance(1 / hertz);
        for (const sb::FiredEvent& event : character.events()) names += event.name[0];
    }
    return names;
}

TEST_CASE("a blend space that plays once keeps step, fires each event once and ends together") {
    const sb::Rig rig = chain_rig(1);
    for (std::uint32_t seed = 0; seed < 40; ++seed) {
        CAPTURE(seed);
        sb::Random random{seed};
        const bool marks = seed % 2 == 0;
        const bool backwards = seed % 4 >= 2;
        const float lengths[] = {random.uniform(0.5f, 1), random.uniform(1, 2)};
        const sb::Clip clips[] = {marks ? marked(rig, lengths[0], {0.2f}) : marked(rig, lengths[0], {}),
                                  marks ? marked(rig, lengths[1], {0.7f}) : marked(rig, lengths[1], {})};
        const float x = random.uniform(0.1f, 0.9f);
        const float seconds = glm::mix(lengths[0], lengths[1], x);
        sb::Playback character{rig};
        const sb::BlendStates ids =
            sb::BlendSpace::create({{clips[0], 0}, {clips[1], 1}})
                ->play(character, x, 0, {.speed = backwards ? -1.0f : 1.0f, .loop = false, .fade_out = 0.1f});
        std::string names;
        float elapsed = 0;
        const float dt = random.uniform(0.004f, 0.05f);
        while (!character.states().empty() && elapsed < 3) {
            REQUIRE(character.states().size() == 2);
            const float a = character[ids[0]].time() / lengths[0];
            const float b = character[ids[1]].time() / lengths[1];
            REQUIRE(gap(b, marks ? (a < 0.2f ? a * 3.5f : 0.7f + (a - 0.2f) * 0.375f) : a) < 1e-4f);
            REQUIRE(gap(character[ids[0]].fade(), character[ids[1]].fade()) < 1e-6f);
            REQUIRE(elapsed < seconds + 1e-4f);
            names += events_over(character, dt, 1 / dt);
            elapsed += dt;
        }
        CHECK(elapsed > seconds - 1e-4f);
        CHECK(names == (backwards ? (marks ? "ems" : "es") : (marks ? "sme" : "se")));
    }
}

TEST_CASE("a synced one-shot that starts later starts from its beginning") {
    const sb::Rig rig = chain_rig(1);
    sb::Playback character{rig};
    character.play(marked(rig, 1, {}), {.loop = false, .sync = true});
    character.advance(0.5f);
    const sb::StateId second = character.play(marked(rig, 1, {}), {.loop = false, .sync = true});
    character.advance(0.25f);
    CHECK(character[second].time() == 0.25f);
}

TEST_CASE("synced clips whose loop is switched off finish their cycle in step") {
    const sb::Rig rig = chain_rig(1);
    sb::Playback character{rig};
    const sb::BlendStates ids =
        sb::BlendSpace::create({{marked(rig, 1, {}), 0}, {marked(rig, 2, {}), 1}})->play(character, 0.5f);
    character.advance(1.875f);
    for (const sb::StateId id : ids) character[id].loop = false;
    character.advance(0.75f);
    CHECK(gap(character[ids[0]].time(), 0.75f) < 1e-5f);
    CHECK(gap(character[ids[1]].time(), 1.5f) < 1e-5f);
    CHECK(events_over(character, 2, 60) == "e");
    CHECK((character[ids[0]].has_ended() && character[ids[1]].has_ended()));
}

TEST_CASE("a rewound clip fires what a new one does") {
    const sb::Rig rig = chain_rig(1);
    const sb::Clip clip = marked(rig, 1, {0.5f});
    sb::Random random{1};
    for (int trial = 0; trial < 32; ++trial) {
        const sb::PlayOptions options{
            .speed = trial % 2 == 0 ? 1.0f : -1.0f, .loop = trial % 4 >= 2, .start_time = trial % 8 >= 4 ? 0.5f : 0};
        sb::Playback fresh{rig};
        sb::Playback rewound{rig};
        const float start = fresh[fresh.play(clip, options)].time();
        const sb::StateId id = rewound.play(clip, options);
        rewound.advance(random.uniform(0.1f, 3));
        rewound[id].set_time(start);
        const std::string expected = events_over(fresh, 1.2f, 30);
        CHECK(expected.size() >= 2);
        CHECK(events_over(rewound, 1.2f, 30) == expected);
    }
}

TEST_CASE("a synced clip that was out of step joins without events or travel") {
    const sb::Rig rig = chain_rig(1);
    const sb::Clip walk = *sb::with_root_motion(marked(rig, 1, {}), z_axis);
    sb::Playback character{rig};
    const sb::StateId leader = character.play(walk, {.weight = 0.6f, .sync = true});
    const sb::StateId follower = character.play(walk, {.weight = 0.4f, .sync = true});
    character.advance(0.9f);
    character[leader].set_time(0.2f);
    CHECK(events_over(character, 0.1f, 10).empty());
    CHECK(gap(character[follower].time(), 0.3f) < 1e-5f);
    CHECK(gap(character.root_motion().translation, z_axis * 0.1f) < 1e-5f);
}

TEST_CASE("looking ahead gives the pose that advancing does, through fades, ends and synced marks") {
    const sb::Rig rig = chain_rig(1);
    const sb::Clip clips[] = {marked(rig, 1, {0.1f, 0.4f}), marked(rig, 0.6f, {0.3f, 0.9f}), marked(rig, 0.4f, {})};
    sb::Random random{2};
    sb::Skeleton<> skeleton{rig};
    for (int step = 0; step < 400; ++step) {
        const sb::PlayOptions options{.speed = random.uniform(-1, 2),
                                      .loop = below(random, 3) > 0,
                                      .fade_out = 0.2f,
                                      .layer = static_cast<int>(below(random, 2)),
                                      .sync = below(random, 3) > 0};
        if (below(random, 8) == 0) skeleton.crossfade(clips[below(random, 3)], random.uniform(0, 0.4f), options);
        const float ahead = random.uniform(0, 0.3f);
        sb::Skeleton<> later = skeleton;
        later.update(ahead);
        skeleton.sample_ahead(ahead);
        REQUIRE(gap(skeleton.pose(), later.pose()) < 1e-6f);
        skeleton.advance(frame);
    }
}

TEST_CASE("a one-shot that was rewound to its start fires its first event when it is set there") {
    const sb::Rig rig = chain_rig(1);
    sb::Playback character{rig};
    const sb::StateId id = character.play(with_events(rig, 1, {{"start", 0}}), {.speed = -1, .loop = false});
    character.advance(1.5f);
    character[id].speed = 1;
    character[id].set_time(0);
    character.advance(frame);
    CHECK(character.events().size() == 1);
}

} // namespace
} // namespace test
