#include "fixtures.hpp"

using namespace test;

namespace {

constexpr auto plain_spray = [](sb::Particle& p, sb::Birth& birth) {
    p.velocity = birth.random.direction() * (2 + std::sin(birth.time));
    p.lifetime = birth.random.uniform(0.3f, 1.5f);
};

template <class System> void check_events(System& twins, float tolerance) {
    std::vector<sb::ParticleEvent> expected{twins.cpu.events().begin(), twins.cpu.events().end()};
    std::sort(expected.begin(), expected.end(),
              [](const auto& a, const auto& b) { return std::pair{b.kind, a.id} < std::pair{a.kind, b.id}; });
    static_cast<void>(twins.gpu.read_back());
    REQUIRE(twins.gpu.events().size() == expected.size());
    for (std::size_t i = 0; i < expected.size(); ++i) {
        const sb::ParticleEvent& a = twins.gpu.events()[i];
        const sb::ParticleEvent& b = expected[i];
        CHECK((a.kind == b.kind && a.id == b.id));
        CHECK(gap(a.position, b.position) + gap(a.normal, b.normal) + gap(a.velocity, b.velocity) +
                  gap(a.color, b.color) + gap(a.size, b.size) <
              tolerance);
    }
}

} // namespace

TEST_CASE("seeded random emitters, moves and calls give the CPU's births on the GPU") {
    Twins twins{{.capacity = 200}, spray, falling};
    for (std::uint32_t seed = 0; seed < 24; ++seed) {
        CAPTURE(seed);
        sb::Random random{seed};
        const auto sometimes = [&](float value) { return random.uniform() < 0.5f ? value : 0.0f; };
        sb::ParticleSystemDesc desc{.capacity = 20 + below(random, 1500),
                                    .rate = sometimes(random.uniform(0, 900)),
                                    .seed = seed,
                                    .rate_over_distance = sometimes(31),
                                    .duration = random.uniform(0.4f, 2),
                                    .loop = seed % 2 == 0,
                                    .inherit_velocity = sometimes(0.5f),
                                    .space = seed % 3 == 0 ? sb::Space::local : sb::Space::world,
                                    .when_full = seed % 4 == 1 ? sb::WhenFull::replace_oldest : sb::WhenFull::drop_new};
        for (std::size_t i = below(random, 3); i > 0; --i)
            desc.bursts.push_back(
                {random.uniform(0, 0.3f), random.bits() % 300, random.bits() % 4, random.uniform(0.01f, 0.3f)});
        twins.both([&](auto& system) {
            if (system.desc().space != desc.space) system.clear();
            system.desc() = desc;
            system.restart();
        });
        const float dt = 1 / random.uniform(20, 144);
        for (int step = 0; step < 60; ++step) {
            const float t = static_cast<float>(step) * dt;
            const sb::Transform place{
                {std::sin(3 * t), t, 0}, glm::angleAxis(t, y_axis), {seed % 5 == 0 ? -1 : 1, 1, 1 + t}};
            const std::size_t call = below(random, 40);
            twins.both([&](auto& system) {
                system.move_to(place);
                if (call == 0) system.teleport({x_axis});
                if (call == 1) static_cast<void>(system.burst(40));
                if (call == 2) static_cast<void>(system.burst(25, {z_axis}, {y_axis, glm::vec4{0.5f}}));
                if (call == 3) system.shift_origin({0.5f, 0, -1});
                if (call == 4 && step > 40) system.stop();
                if (call == 5) system.move_to({glm::vec3{not_a_number}});
            });
            twins.update(call == 6 ? not_a_number : (call == 7 ? 0.2f : dt));
        }
        twins.check(2e-3f, 0);
    }
    CHECK(twins.cpu.stats().dropped > 100);
    CHECK(twins.cpu.stats().replaced > 100);
}

TEST_CASE("a plain Init is uploaded, and its births wait for room as on the CPU") {
    const auto same_life = [](sb::Particle& p, sb::Birth& birth) {
        p.velocity = birth.random.direction() + birth.time;
    };
    for (const sb::ParticleSystemDesc& desc :
         {sb::ParticleSystemDesc{.capacity = 333, .life_span = 0.5f},
          sb::ParticleSystemDesc{
              .capacity = 90, .life_span = 0.505f, .rate = 0, .bursts = {{0, 90}}, .duration = 0.5f, .loop = true}}) {
        Twins twins{desc, same_life, falling};
        for (int i = 0; i < 8; ++i) {
            run(twins, 0.3f);
            twins.check();
        }
    }
    Twins twins{{.capacity = 100, .rate = 400, .when_full = sb::WhenFull::replace_oldest}, plain_spray, falling};
    run(twins, 1);
    twins.both([](auto& system) { return system.burst(30); });
    twins.check();
}

TEST_CASE("newborns that die within their step make room on the GPU too") {
    Twins twins{{.capacity = 100, .life_span = 0.0101f, .rate = 9000}, sb::FromPoint{}, sb::Move{}};
    run(twins, 0.5f);
    twins.check(1e-3f, 80);
}

TEST_CASE("a large pool stays dense through mass deaths, and keeps its newest when it is cut or full") {
    const auto start = sb::chain(sb::FromSphere{}, sb::StartValues{.lifetime = {0.01f, 0.3f}});
    Twins twins{{.capacity = 300000, .rate = 0}, start, sb::Move{}};
    twins.both([](auto& system) { return system.burst(300000); });
    run(twins, 0.1f);
    twins.check(1e-4f, 150000);
    twins.both([](auto& system) { system.desc().capacity = 70001; });
    twins.update(frame);
    twins.check(1e-4f, 60000);
    run(twins, 0.3f);
    twins.check(0, 0);
    CHECK(twins.gpu.empty());
}

TEST_CASE("deaths and collisions raise the CPU's events on the GPU") {
    for (const bool kill : {false, true}) {
        Twins twins{
            {.capacity = 400, .rate = 300, .space = kill ? sb::Space::local : sb::Space::world, .max_events = 400},
            spray,
            sb::chain(sb::Gravity{{0, -9.8f, 0}}, sb::Move{}, sb::Collide{{.kill = kill}, sb::Plane{y_axis, -y_axis}})};
        twins.both([](auto& system) { system.move_to({x_axis, glm::angleAxis(0.4f, z_axis), {1, 2, -1}}); });
        std::size_t raised = 0;
        for (int step = 0; step < 60; ++step) {
            twins.update(1.0f / 30);
            check_events(twins, 1e-3f);
            raised += twins.cpu.events().size();
        }
        CHECK(raised > 500);
    }
}

TEST_CASE("without any read-back, counts and events arrive, each event once") {
    Twins twins{{.capacity = 500, .rate = 600, .duration = 0.5f, .max_events = 100}, spray, falling};
    std::vector<std::uint32_t> deaths;
    std::size_t most = 0;
    for (int step = 0; step < 2000 && !twins.gpu.finished(); ++step) {
        twins.update(frame);
        most = std::max(most, twins.gpu.size());
        for (const sb::ParticleEvent& event : twins.gpu.events()) deaths.push_back(event.id);
    }
    CHECK(twins.gpu.finished());
    CHECK(twins.cpu.finished());
    CHECK(most > 250);
    std::sort(deaths.begin(), deaths.end());
    REQUIRE(deaths.size() == 300);
    for (std::uint32_t id = 0; id < 300; ++id) CHECK(deaths[id] == id);
}

TEST_CASE("events past max_events are counted, and a prewarm leaves none") {
    Twins twins{{.capacity = 100, .life_span = 0.1f, .rate = 0, .max_events = 30}, sb::FromPoint{}, sb::Move{}};
    twins.both([](auto& system) { return system.burst(100); });
    twins.update(0.2f);
    twins.check(0, 0);
    CHECK(twins.gpu.events().size() == 30);
    CHECK(twins.gpu.stats().dropped_events == 70);
    twins.both([](auto& system) {
        system.desc().rate = 333;
        return system.prewarm(1.03f);
    });
    twins.check();
    CHECK(twins.gpu.events().empty());
}

TEST_CASE("far from the origin, in centimetres, the GPU is as near as a float allows") {
    Twins twins{{.capacity = 200, .rate = 120, .seed = 2},
                sb::chain(sb::FromSphere{50}, sb::StartValues{.speed = {100, 400}, .lifetime = {0.5f, 1}}),
                sb::chain(sb::Gravity{{0, -980, 0}}, sb::Move{},
                          sb::Collide{{.rest_speed = 10}, sb::Plane{y_axis, -100.0f * y_axis}})};
    twins.both([](auto& system) { system.move_to({{1e6f, 0, -1e6f}}); });
    run(twins, 2, 144);
    twins.check(0.5f);
}

TEST_CASE("births that wait for room replace the oldest once they may") {
    Twins twins{{.capacity = 20, .rate = 600}, sb::FromPoint{}, sb::Move{}};
    for (int step = 0; step < 6; ++step) {
        if (step == 4) twins.both([](auto& system) { return system.desc().when_full = sb::WhenFull::replace_oldest; });
        twins.update(frame);
    }
    twins.check();
}

TEST_CASE("a change of max_events loses none that wait for a report") {
    auto system =
        on_gpu({.capacity = 100, .life_span = 0.1f, .rate = 0, .max_events = 30}, sb::FromPoint{}, sb::Move{});
    REQUIRE(system.burst(50));
    {
        const Replaced never{glad_glClientWaitSync,
                             [](GLsync, GLbitfield, GLuint64) -> GLenum { return GL_TIMEOUT_EXPIRED; }};
        for (int step = 0; step < 20; ++step) {
            if (step == 18) system.desc().max_events = 80;
            REQUIRE(system.update(0.01f));
        }
    }
    CHECK(system.read_back().empty());
    CHECK(system.events().size() == 30);
    CHECK(system.stats().dropped_events == 20);
    REQUIRE(system.burst(50));
    REQUIRE(system.update(0.2f));
    CHECK(system.read_back().empty());
    CHECK(system.events().size() == 50);
}
