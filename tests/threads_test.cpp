#include "animation/fixtures.hpp"
#include "particles/fixtures.hpp"
#include "threads.hpp"

using namespace test;

TEST_CASE("particles and their events are the same to the bit on any number of threads") {
    const auto check = [](auto serial) {
        serial.burst(50'001);
        std::vector<decltype(serial)> threaded(3, serial);
        std::size_t events = 0;
        for (int step = 0; step < 12; ++step) {
            serial.update(0.04f);
            events += serial.events().size();
            for (std::size_t i = 0; i < threaded.size(); ++i) {
                threaded[i].update(0.04f, Threads{1 + 2 * i});
                REQUIRE(system_gap(threaded[i], serial) == 0);
                REQUIRE(std::equal(serial.events().begin(), serial.events().end(), threaded[i].events().begin(),
                                   threaded[i].events().end(), [](const auto& a, const auto& b) {
                                       return a.id == b.id && a.position == b.position;
                                   }));
            }
        }
        CHECK(events > 1000);
    };
    const sb::EffectDesc desc = busy_effect(60'000);
    check(sb::Effect{desc});
    const auto jitter = [](auto& p, auto& tick) { p.position += tick.random.direction() * tick.dt; };
    check(sb::ParticleSystem{desc.system, desc.start, sb::vectorized(jitter)});
    check(sb::make_particle_system<sb::AoS<>>(desc.system, desc.start, jitter));
}

TEST_CASE("a crowd that shares its clips is the same to the bit on any number of threads") {
    sb::Random random{1};
    const sb::Rig rig = random_rig(random, 30);
    sb::ClipDesc desc = random_clip(random, rig);
    desc.events = {{"step", 0.1f}};
    const sb::Clip clip = *sb::Clip::create(rig, desc);
    std::vector<sb::Skeleton<>> serial(203, sb::Skeleton<>{rig});
    for (sb::Skeleton<>& skeleton : serial)
        for (int i = 0; i < 2; ++i) skeleton.play(clip, {.speed = random.uniform(0.5f, 2)});
    std::vector<sb::Skeleton<>> threaded = serial;
    for (int step = 0; step < 10; ++step) {
        for (sb::Skeleton<>& skeleton : serial) skeleton.update(frame);
        sb::update_all(threaded, frame, Threads{4});
    }
    for (std::size_t i = 0; i < serial.size(); ++i)
        REQUIRE(std::equal(serial[i].model_matrices().begin(), serial[i].model_matrices().end(),
                           threaded[i].model_matrices().begin()));
}
