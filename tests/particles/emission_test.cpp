#include "fixtures.hpp"

using namespace test;

TEST_CASE("the number of births does not depend on the frame rate, even below one per frame") {
    for (const float hertz : {7.0f, 30.0f, 60.0f, 144.0f, 1000.0f}) {
        for (const float rate : {0.5f, 3.0f, 333.3f}) {
            auto system = drifting({.rate = rate});
            run(system, 10, hertz);
            CHECK(system.stats().born == std::lround(rate * 10));
        }
        auto full = drifting({.capacity = 777, .life_span = 1.3f});
        run(full, 13, hertz);
        CHECK(full.stats().dropped == 0);
        CHECK(gap(static_cast<float>(full.stats().born), 7770) <= 1);
    }
}

TEST_CASE("a simulated day loses no births and no time") {
    auto system = drifting({.capacity = 64, .rate = 3.25f, .bursts = {{0.5f, 2}}, .duration = 10, .loop = true});
    constexpr int steps = 86400 * 20;
    for (int i = 0; i < steps; ++i) system.update(0.05f);
    CHECK(std::abs(system.time() - steps * double{0.05f}) < 1e-5);
    CHECK(system.stats().born == 86400 * 13 / 4 + 8640 * 2);
}

TEST_CASE("a fast emitter spreads births along its path and can pass on its velocity") {
    for (const float share : {0.0f, 0.5f}) {
        auto system = drifting({.rate = 600, .inherit_velocity = share});
        system.move_to({});
        for (int step = 1; step <= 3; ++step) {
            system.move_to({x_axis * (10.0f * static_cast<float>(step))});
            system.update(frame);
        }
        REQUIRE(system.size() == 30);
        for (const sb::Particle& p : system) {
            const auto born_at = static_cast<float>(p.id + 1);
            CHECK(gap(p.position.x, born_at + share * (30 - born_at)) < 1e-3f);
            CHECK(gap(p.velocity.x, share * 600) < 1e-3f);
        }
    }
}

TEST_CASE("births over distance are evenly spaced, and a teleport leaves no streak") {
    auto system = drifting({.life_span = 100, .rate = 0, .rate_over_distance = 2, .inherit_velocity = 0});
    system.teleport({});
    for (const float x : {0.2f, 0.3f, 4.1f, 4.1f, 5.2f}) {
        system.move_to({x_axis * x});
        system.update(frame);
    }
    REQUIRE(system.size() == 10);
    for (const sb::Particle& p : system) CHECK(gap(p.position.x, 0.5f * static_cast<float>(p.id + 1)) < 1e-4f);

    system.clear();
    system.desc().rate = 600;
    system.desc().inherit_velocity = 1;
    system.teleport({y_axis * 1000.0f});
    system.update(frame);
    CHECK(system.size() == 10);
    for (const sb::Particle& p : system) CHECK(gap(p.position, y_axis * 1000.0f) < 1e-3f);
}

TEST_CASE("the first placing of an emitter is no journey from the origin") {
    auto system = drifting({.rate = 600});
    system.move_to({x_axis * 50.0f});
    system.update(frame);
    CHECK(gap(by_id(system).at(0).position.x, 50) < 1e-4f);
}

TEST_CASE("a ten-second hitch neither floods nor stalls") {
    auto system = drifting({.life_span = 5, .rate = 100});
    run(system, 1);
    system.update(10);
    CHECK(system.size() == 125);
    run(system, 1);
    CHECK(system.size() == 225);
}

TEST_CASE("changing the rate, the life span or the capacity resets nothing") {
    auto system = drifting({.capacity = 100, .life_span = 10});
    run(system, 1);
    system.desc().life_span = 5;
    run(system, 1);
    CHECK(system.size() == 10 + 20);
    system.desc().capacity = 200;
    run(system, 1);
    CHECK(system.size() == 30 + 40);
    system.desc().rate = 7;
    run(system, 1);
    CHECK(system.size() == 77);
    CHECK(gap(by_id(system)[0].life, 1 - 3.9f / 10) < 1e-4f);
    system.desc().capacity = 7;
    system.update(1e-4f);
    CHECK(by_id(system)[0].id == 70);
    CHECK(system.stats().replaced == 70);
}

TEST_CASE("timed bursts fire once each, per cycle, at any frame rate") {
    for (const float hertz : {4.0f, 60.0f, 500.0f}) {
        auto system = drifting(
            {.life_span = 100, .rate = 0, .bursts = {{0, 10}, {0.3f, 1, 2, 0.1f}}, .duration = 1, .loop = true});
        run(system, 2.75f, hertz);
        CHECK(system.size() == 39);
        CHECK(gap((1 - by_id(system)[11].life) * 100, static_cast<float>(system.time()) - 0.4f) < 5e-3f);
    }
}

TEST_CASE("a one-shot drains, finishes and can fire again at once") {
    auto system = drifting({.life_span = 0.5f, .rate = 0, .bursts = {{0, 20}}, .duration = 0});
    CHECK_FALSE(system.finished());
    system.update(frame);
    CHECK(system.size() == 20);
    CHECK_FALSE(system.emitting());
    system.restart();
    system.update(frame);
    CHECK(system.size() == 40);
    CHECK_FALSE(system.finished());
    run(system, 0.6f);
    CHECK(system.finished());
    CHECK(system.stats().born == 40);
}

TEST_CASE("duration, stop and prewarm") {
    auto timed = drifting({.life_span = 9, .rate = 100, .duration = 0.505f});
    run(timed, 2, 10);
    CHECK(timed.size() == 50);
    auto steady = drifting({.life_span = 1.005f, .rate = 100});
    steady.prewarm(3);
    CHECK(steady.size() == 101);
    steady.stop();
    run(steady, 0.5f);
    CHECK(steady.size() == 51);
    run(steady, 0.6f);
    CHECK(steady.finished());
}

TEST_CASE("a full pool follows its policy and counts what it dropped") {
    auto system = drifting({.capacity = 300, .life_span = 100, .rate = 0});
    CHECK(system.burst(280) == 280);
    CHECK(system.burst(50) == 20);
    CHECK(system.stats().dropped == 30);
    system.desc().rate = 60;
    run(system, 1);
    CHECK(system.stats().dropped == 30 + 59); // The last one is still waiting.

    system.desc().rate = 0;
    system.desc().when_full = sb::WhenFull::replace_oldest;
    CHECK(system.burst(270) == 270);
    CHECK(system.stats().replaced == 270);
    CHECK(by_id(system).front().id == 270);
    CHECK(system.burst(1000) == 300);
    CHECK(by_id(system).front().id == 570);
}

TEST_CASE("bursts share one pool, each with its own place") {
    sb::ParticleSystem system{
        {.rate = 0}, [](sb::Particle& p, sb::Birth&) { p.position = p.velocity = x_axis; }, sb::Move{}};
    for (int i = 0; i < 200; ++i)
        system.burst(3, {y_axis * static_cast<float>(i), glm::angleAxis(pi / 2, z_axis), glm::vec3{2}},
                     {z_axis, glm::vec4{0.5f}});
    REQUIRE(system.size() == 600);
    const sb::Particle p = by_id(system)[301];
    CHECK(gap(p.position, {0, 102, 0}) < 1e-4f);
    CHECK(gap(p.velocity, {0, 2, 1}) < 1e-5f);
    CHECK(p.size == 2);
    CHECK(p.color == glm::vec4{0.5f});
}

TEST_CASE("local particles follow the emitter, and an origin shift moves both kinds alike") {
    for (const sb::Space space : {sb::Space::local, sb::Space::world}) {
        auto system = drifting({.rate = 0, .rate_over_distance = 0.01f, .space = space});
        system.move_to({x_axis});
        system.burst(1, {x_axis + y_axis});
        system.move_to({x_axis * 3.0f});
        system.update(frame);
        system.shift_origin(z_axis * 500.0f);
        system.update(frame);
        sb::SpriteInstance sprites[4];
        REQUIRE(sb::write_sprites(system, sprites) == 1);
        CHECK(gap(sprites[0].position, {space == sb::Space::local ? 3 : 1, 1, 500}) < 1e-4f);
    }
}

TEST_CASE("shapes emit evenly and the right way, about any axis") {
    constexpr int count = 8000;
    const glm::vec3 axis = glm::normalize(glm::vec3{1, -2, 2});
    // Returns the share of births that pass `half`, which should be a half.
    const auto share = [&](auto shape, auto valid, auto half) {
        int passed = 0;
        for (std::uint32_t i = 0; i < count; ++i) {
            sb::Particle p;
            sb::Birth birth{sb::Random{9, i}};
            shape(p, birth);
            REQUIRE(gap(glm::length(p.velocity), 1) < 1e-5f);
            REQUIRE(valid(p.position, p.velocity));
            passed += half(p.position, p.velocity) ? 1 : 0;
        }
        CHECK(gap(static_cast<float>(passed) / count, 0.5f) < 0.02f);
    };
    using V = glm::vec3;
    share(sb::FromPoint{axis}, [&](V p, V) { return p == axis; }, [](V, V v) { return std::abs(v.x) < 0.5f; });
    share(
        sb::FromSphere{2, 1}, [](V p, V v) { return gap(glm::dot(p, v), 1.5f) < 0.5001f; },
        [](V p, V) { return glm::length(p) < std::cbrt(4.5f); });
    share(
        sb::FromBox{{1, 2, 3}, axis},
        [&](V p, V v) { return glm::all(glm::lessThanEqual(glm::abs(p), {1, 2, 3})) && gap(v, axis) < 1e-5f; },
        [](V p, V) { return p.x * p.z > 0; });
    share(
        sb::FromCone{axis * 5.0f, 1, 2},
        [&](V p, V v) {
            return glm::dot(v, axis) > std::cos(1.001f) && std::abs(glm::dot(p, axis)) < 1e-5f &&
                   glm::length(p) <= 2.001f;
        },
        [&](V, V v) { return glm::dot(v, axis) > (1 + std::cos(1.0f)) / 2; });
    share(
        sb::FromDisc{axis, 2, 1, pi / 2}, [](V p, V v) { return gap(glm::dot(p, v), 1.5f) < 0.5001f; },
        [](V p, V) { return glm::dot(p, p) < 2.5f; });
    share(
        sb::FromLine{x_axis, x_axis * 5.0f}, [](V p, V) { return gap(p, x_axis * 3.0f) <= 2; },
        [](V p, V) { return p.x < 3; });
    // Areas 1, 0 and 3; a third of the large triangle lies beyond the line.
    const std::vector<glm::vec3> corners{{0, 0, 0}, {2, 0, 0}, {0, 1, 0}, {0, 0, 9}, {0, 0, 9},
                                         {0, 0, 9}, {0, 0, 1}, {6, 0, 1}, {0, 1, 1}};
    share(
        *sb::FromMesh::create(corners), [](V p, V v) { return p.z < 2 && gap(v, z_axis) < 1e-5f; },
        [](V p, V) { return p.z < 0.5f || p.y > 1 - std::sqrt(1.0f / 3); });
    CHECK_REFUSED("no area", sb::FromMesh::create(std::span{corners}.subspan(3, 3)));
    CHECK_REFUSED("index 9", sb::FromMesh::create(corners, std::vector<std::uint32_t>{0, 1, 9}));
}

TEST_CASE("a step longer than the life span still ends with a full pool") {
    auto system = drifting({.capacity = 1000, .life_span = 0.1f});
    run(system, 1, 4);
    CHECK(system.size() >= 999);
    CHECK(system.stats().dropped == 0);
    CHECK_REFUSED("burst 0", sb::validate(sb::ParticleSystemDesc{.bursts = {{1, 5}}, .duration = 1, .loop = true}));
}
