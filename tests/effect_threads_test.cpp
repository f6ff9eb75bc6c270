#include "effects/fixtures.hpp"
#include "threads.hpp"

using namespace test;

TEST_CASE("a world of effects and its draw list are the same to the bit on any number of threads") {
    const sb::EffectAsset asset = asset_of(busy_layers(400));
    sb::EffectWorld serial{{.max_instances = 30, .max_particles = 20'000}};
    for (int i = 0; i < 30; ++i) serial.spawn(asset, {x_axis * static_cast<float>(i)});
    const sb::EffectView view = view_from({0, 0, 30});
    serial.set_view(view);
    sb::EffectWorld threaded = serial;
    sb::EffectDrawList lists[2];
    for (std::uint32_t step = 0; step < 10; ++step) {
        for (sb::EffectWorld* world : {&serial, &threaded}) world->move({step, 1}, {y_axis});
        serial.update(0.08f);
        threaded.update(0.08f, Threads{1 + step % 4});
    }
    lists[0].fill(serial, view);
    lists[1].fill(threaded, view, Threads{3});
    CHECK(serial.stats().particles > 15'000);
    CHECK((state_of(threaded) == state_of(serial)));
    CHECK((numbers_in(lists[1]) == numbers_in(lists[0])));
}
