#include "../fuzz/steer.hpp"
#include "../stored/scene.hpp"
#include "fixtures.hpp"

#include <sparkbone/io/motion.hpp>

using namespace test;

TEST_CASE("a cooked database is small, and plays exactly as the one that was saved") {
    sb::MotionDatabaseDesc desc{.takes = {{figure_loop("Idle"), true, {"calm"}},
                                          {captured(figure_rig(), 1, "Walk", walk_speed, 0.5f, 1.5f)},
                                          {}},
                                .tags = {"calm"}};
    const sb::MotionDatabase database = database_of(figure_rig(), desc);
    const std::vector<std::uint8_t> file = *sb::save_motion_database(database);
    desc.tolerance = 0;
    CHECK(file.size() < sb::save_motion_database(database_of(figure_rig(), desc))->size() * 2 / 3);
    const sb::Result<sb::MotionDatabase> loaded = sb::load_motion_database(file);
    REQUIRE(failure(loaded) == "(it succeeded)");
    CHECK((*sb::save_motion_database(*loaded) == file));
    CHECK(loaded->warnings().size() == 1);
    Steered walkers[] = {Steered{database}, Steered{*loaded}};
    for (Steered& walker : walkers) walker.run(2, {x_axis}).run(1, {.filter = {1}});
    CHECK((bytes_of_state(walkers[0].matcher, walkers[0].pose) == bytes_of_state(walkers[1].matcher, walkers[1].pose)));
    CHECK(sb::load_model(file)->clips.size() == 4);
    CHECK_REFUSED("holds no motion database", sb::load_motion_database(stored::bytes_of("figure_1.sbm")));
    CHECK_REFUSED("max_decoded_bytes", sb::load_motion_database(file, {}, {.max_decoded_bytes = 50000}));
}

TEST_CASE("a database and a matcher's state of version 1 open whole") {
    const sb::Result<sb::MotionDatabase> database = sb::load_motion_database(stored::path_of("motion_1.sbm"));
    REQUIRE(failure(database) == "(it succeeded)");
    CHECK((*sb::save_motion_database(*database) == stored::bytes_of("motion_1.sbm")));
    CHECK(database->clips()[1].name() == "Walk (mirrored)");
    CHECK(database->frame(database->size() - 1).tags == *database->tag("fast"));
    Steered walker{*database};
    REQUIRE(failure(sb::restore_state(stored::bytes_of("matcher_1.state"), walker.matcher)) == "(it succeeded)");
    CHECK((bytes_of_state(walker.matcher) == stored::bytes_of("matcher_1.state")));
    // It was saved in full stride.
    CHECK(gap(walker.run(0.5f, {z_axis * walk_speed}).world.translation, z_axis * (walk_speed / 2)) < 0.02f);
}

TEST_CASE("a database with a take that has no root motion is refused") {
    const sb::MotionDatabase database = *sb::load_motion_database(stored::path_of("motion_1.sbm"));
    sb::detail::MotionData data = sb::detail::Access::internals(database);
    sb::ClipDesc rootless = data.clips[0].to_desc();
    rootless.root_motion.clear();
    data.clips[0] = *sb::Clip::create(data.rig, rootless);
    CHECK_REFUSED("its takes do not fit", sb::load_motion_database(*sb::detail::write_motion_file(data)));
}

TEST_CASE("a damaged database is refused, and one whose checksum was mended cannot harm") {
    const std::vector<std::uint8_t> file = stored::bytes_of("motion_1.sbm");
    CHECK_REFUSED("cut short", sb::load_motion_database(std::span{file}.first(file.size() - 9)));
    const std::string_view tag = "MOTN";
    const auto section =
        static_cast<std::size_t>(std::search(file.begin(), file.end(), tag.begin(), tag.end()) - file.begin());
    std::vector<std::uint8_t> changed = file;
    changed[section + 8] = 2;
    CHECK_REFUSED("checksum is wrong", sb::load_motion_database(changed));
    stored::reseal_file(changed);
    CHECK_REFUSED("from a newer sparkbone", sb::load_motion_database(changed));
    sb::Random random{2};
    int refused = 0;
    for (int round = 0; round < 150; ++round) {
        changed = file;
        changed[section + below(random, 320)] = static_cast<std::uint8_t>(random.bits());
        stored::reseal_file(changed);
        const sb::Result<sb::MotionDatabase> database = sb::load_motion_database(changed);
        if (database) CHECK(steers_soundly(*database));
        else ++refused;
    }
    CHECK((refused > 10 && refused < 140));
}
