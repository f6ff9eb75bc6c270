#include "matching/fixtures.hpp"

#include <support/steering_script.hpp>
#include <support/takes.hpp>

#include <filesystem>

using namespace test;

TEST_CASE("on real capture, the steering script is followed within its targets" * doctest::test_suite("needs_corpus")) {
    if (!std::filesystem::exists(CORPUS "/capture")) {
        MESSAGE("skipped: there is no capture in the corpus");
        return;
    }
    const sb::Result<example::Takes> takes = example::load_takes(CORPUS "/capture");
    REQUIRE(failure(takes) == "(it succeeded)");
    CHECK_REFUSED("the rest pose does not stand upright", sb::MotionDatabase::create(takes->rig, {takes->desc.takes}));
    const sb::MotionDatabase database = *example::build_database(*takes);
    CHECK(database.warnings().empty());
    CHECK(database.index_bytes() < 160 * database.size());

    const example::SteeringMeasures it = example::measure_steering(database);
    CHECK(it.velocity_error < 0.32f);
    CHECK(it.jumps < 2);
    const float responses[] = {0.6f, 0.6f, 0.85f, 0.8f};
    for (std::size_t i = 0; i < 4; ++i) CHECK(it.responses[i] < responses[i]);
    CHECK(it.slides[0] < 0.05f);
    CHECK(it.slides[1] < 0.5f);

    // With these, a start once stalled between the beginnings of two runs.
    CHECK(example::measure_steering(database, {.jump_cost = 3, .pace = 0.2f}, 3).responses[0] < 0.9f);

    example::SteeredCharacter character{sb::MotionMatcher{database}};
    std::vector<float> query(database.feature_count());
    for (int step = 0; step < 120; ++step) {
        character.update(0.5f, example::SteeringScript{}.velocity(static_cast<float>(step) / 2));
        character.matcher.query(query);
        check_search(database, query);
    }
}
