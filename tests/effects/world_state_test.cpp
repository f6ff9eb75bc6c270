#include "fixtures.hpp"

#include <filesystem>
#include <fstream>

using namespace test;

namespace {

Skirmish skirmish_after(std::uint32_t seed, int steps) {
    Skirmish game{seed};
    for (; steps > 0; --steps) game.step();
    return game;
}

} // namespace

TEST_CASE("a world that is restored or copied goes on bit for bit") {
    Skirmish game{1};
    Skirmish restored = skirmish_after(2, 30);
    Skirmish copied{3};
    copied.assets = game.assets;
    const sb::StateAssets assets{restored.assets};
    std::size_t numbers = 0;
    for (int round = 0; round < 12; ++round) {
        CAPTURE(round);
        const std::vector<std::uint8_t> state = state_of(game);
        REQUIRE(failure(sb::restore_state(state, assets, restored)) == "(it succeeded)");
        REQUIRE(state_of(restored) == state);
        copied.world = game.world;
        copied.random = game.random;
        std::copy_n(game.handles, 24, copied.handles);
        for (int step = 0; step < 11; ++step) {
            for (Skirmish* each : {&game, &restored, &copied}) each->step();
            REQUIRE(numbers_in(restored.list) == numbers_in(game.list));
            REQUIRE(numbers_in(copied.list) == numbers_in(game.list));
            numbers += numbers_in(game.list).size();
        }
        REQUIRE(state_of(restored) == state_of(game));
        restored.step();
    }
    CHECK(numbers > 100000);
}

TEST_CASE("a world's state of version 1 still opens, and saves to the same bytes") {
    std::ifstream file{std::filesystem::path{__FILE__}.parent_path() / "../stored/world_1.state", std::ios::binary};
    const std::vector<std::uint8_t> state{std::istreambuf_iterator<char>{file}, {}};
    Skirmish game{0};
    REQUIRE(failure(sb::restore_state(state, sb::StateAssets{game.assets}, game.world)) == "(it succeeded)");
    CHECK(state_of(game.world) == state);
    // As it stood when it was saved.
    CHECK(game.world.stats().instances == 6);
    CHECK(game.world.stats().particles == 46);
    CHECK(game.world.stats().unseen_instances == 5);
}

TEST_CASE("a state for other assets or sizes is refused, and changes nothing") {
    const std::vector<std::uint8_t> state = state_of(skirmish_after(1, 30).world);
    sb::EffectWorld world{{.max_instances = 24, .max_particles = 700}};
    world.spawn(asset_of(shot()));
    const std::vector<std::uint8_t> before = state_of(world);
    CHECK_REFUSED("neither in the world nor in the assets", sb::restore_state(state, world));
    CHECK_REFUSED("max_instances of 24", sb::restore_state(state, sb::EffectWorld{}));
    CHECK(state_of(world) == before);
    CHECK(sb::restore_state(before, world));
}

TEST_CASE("a changed state with a right checksum is refused, or plays without harm") {
    const std::vector<std::uint8_t> state = state_of(skirmish_after(4, 14).world);
    Skirmish game{5};
    const sb::StateAssets assets{game.assets};
    sb::Random random{6};
    int refused = 0;
    for (int round = 0; round < 200; ++round) {
        std::vector<std::uint8_t> changed = state;
        for (int i = 0; i < 3; ++i)
            changed[12 + below(random, round % 2 == 0 ? 700 : state.size() - 12)] =
                static_cast<std::uint8_t>(random.bits());
        const auto checksum =
            static_cast<std::uint32_t>(sb::detail::ContentHash{}.add(std::span{changed}.subspan(12)).value());
        std::memcpy(&changed[8], &checksum, 4);
        const std::vector<std::uint8_t> before = state_of(game.world);
        if (sb::restore_state(changed, assets, game.world)) {
            game.step();
            game.world.clear();
            CHECK(game.world.stats().particles + game.world.stats().instances == 0);
        } else {
            ++refused;
            CHECK(state_of(game.world) == before);
        }
    }
    CHECK((refused > 30 && refused < 190));
}
