#include "fixtures.hpp"

#include <fountain.hpp>

using namespace test;

namespace {

template <class F> struct Spark : sb::BasicParticle<F> {
    F heat;
    sb::Vec3<F> target;
    sb::UintOf<F> steps;
    using Fields = sb::FieldList<&Spark::heat, &Spark::target, &Spark::steps>;
};

// A user's own storage, which keeps its particles backwards.
struct Backwards {
    template <class F> using Basic = sb::BasicParticle<F>;
    std::vector<sb::Particle> particles;

    Backwards(std::size_t capacity, const sb::Allocator&) : particles(capacity) {}
    [[nodiscard]] sb::Particle get(std::size_t index) const { return particles[particles.size() - 1 - index]; }
    void set(std::size_t index, const sb::Particle& p) { particles[particles.size() - 1 - index] = p; }
};

void launch(sb::Particle* p, float time) { p->velocity = {std::sin(time * 9), 3, 0}; }
void fall(sb::Particle* p, float dt) {
    p->velocity.y -= 9.8f * dt;
    p->position += p->velocity * dt;
}
template <class F> void fall_in_lanes(sb::BasicParticle<F>& p, sb::BasicTick<F>& tick) {
    p.velocity.y -= 9.8f * tick.dt;
    p.position += p.velocity * tick.dt;
}

} // namespace

TEST_CASE("the fountain follows its rule, computed by hand") {
    std::vector<sb::Particle> expected;
    std::vector<float> birth_times;
    const auto recording = [&](sb::Particle& p, sb::Birth& birth) {
        example::fountain_birth(p, birth);
        expected.push_back(p);
        birth_times.push_back(birth.time);
    };
    sb::ParticleSystem fountain{example::fountain_desc, recording, example::fountain_step};
    const auto by_hand = [](sb::Particle& p, float dt) {
        p.life -= dt / 8;
        p.velocity.z -= 9.8f * dt;
        p.position += p.velocity * dt;
        const float h = p.position.x * p.position.x + p.position.y * p.position.y < 1.95f * 1.95f ? 3.35f : 0.35f;
        if (p.velocity.z < 0 && p.position.z < h) {
            p.velocity.z *= -0.75f;
            p.position.z = h + 0.75f * (h - p.position.z);
        }
    };
    for (int step = 1; step <= 601; ++step) {
        const std::size_t old = expected.size();
        fountain.update(frame);
        for (std::size_t i = old; i < expected.size(); ++i) {
            const float t = static_cast<float>(i + 1) * 0.004f;
            const float s = 8 * (0.8f + 0.1f * (std::sin(0.5f * t) + std::sin(0.31f * t)));
            const sb::Particle& p = expected[i];
            REQUIRE(gap(birth_times[i], t) < 1e-5f);
            REQUIRE(p.position == glm::vec3{0, 0, 3});
            REQUIRE(gap(std::hypot(p.velocity.x, p.velocity.y), 0.45f * s) < 1e-4f);
            REQUIRE(gap(p.velocity.z / s, 0.85f) < 0.1501f);
            REQUIRE(gap(p.color, {0.7f + 0.3f * std::sin(0.34f * t + 0.1f), 0.6f + 0.4f * std::sin(0.63f * t + 1.1f),
                                  0.6f + 0.4f * std::sin(0.91f * t + 2.1f), 1}) < 1e-4f);
        }
        for (std::size_t i = 0; i < expected.size(); ++i)
            by_hand(expected[i],
                    i < old ? frame : static_cast<float>(step * double{frame} - static_cast<double>(i + 1) * 0.004));
    }
    REQUIRE(fountain.size() == 2000);
    CHECK(expected.size() == 2504);
    CHECK(fountain.stats().dropped == 0);
    // Rounding can move a bounce at the very rim or surface by a step, so a few may differ.
    int different = 0;
    for (const sb::Particle& p : fountain) {
        different +=
            gap(p.position, expected[p.id].position) < 2e-3f && gap(p.velocity, expected[p.id].velocity) < 2e-3f ? 0
                                                                                                                 : 1;
        REQUIRE(gap(p.life, expected[p.id].life) < 1e-5f);
        REQUIRE(p.size == 0.6f);
    }
    CHECK(different <= 10);
}

TEST_CASE("every kind of functor on every storage gives the same particles") {
    const sb::ParticleSystemDesc desc{.capacity = 701, .life_span = 0.613f, .rate = 997};
    sb::ParticleSystem pointers{desc, launch, fall};
    run(pointers, 1);
    REQUIRE(pointers.size() > 600);
    const auto check = [&](auto system) {
        run(system, 1);
        CHECK(system_gap(system, pointers) < 1e-5f);
    };
    const auto plain = [](sb::Particle& p, float dt) { fall(&p, dt); };
    const auto mixed = sb::chain(sb::Gravity{{0, -9.8f, 0}}, [](sb::Particle& p, sb::Tick& tick) {
        p.position = tick.start_position + p.velocity * tick.dt;
    });
    const auto lanes = sb::vectorized([](auto& p, auto& tick) { fall_in_lanes(p, tick); });
    check(sb::ParticleSystem{desc, sb::inlined<launch>, sb::inlined<fall>});
    check(sb::ParticleSystem{desc, launch, lanes});
    check(sb::ParticleSystem{desc, launch, sb::vectorized(fall_in_lanes<sb::Floats>)});
    check(sb::ParticleSystem{desc, launch, mixed});
    check(sb::make_particle_system<sb::SoA<>>(desc, launch, fall));
    check(sb::make_particle_system<sb::AoS<>>(desc, launch, lanes));
    check(sb::make_particle_system<Backwards>(desc, launch, plain));
    check(sb::make_particle_system<Backwards>(desc, launch, mixed));
}

TEST_CASE_TEMPLATE("user-defined fields travel with their particle beside the modules", Storage, sb::SoA<Spark>,
                   sb::AoS<Spark>) {
    auto system = sb::make_particle_system<Storage>(
        {.capacity = 100},
        sb::chain(sb::StartValues{.lifetime = {0.1f, 1}},
                  [](Spark<float>& p, sb::Birth&) { p.target = glm::vec3{static_cast<float>(p.id)}; }),
        sb::chain(sb::Gravity{x_axis}, sb::vectorized([](auto& p, auto& tick) {
                      p.heat += tick.dt;
                      p.steps += 1U;
                  })));
    run(system, 3);
    REQUIRE(system.size() > 30);
    for (const Spark<float>& p : system) {
        CHECK(p.target == glm::vec3{static_cast<float>(p.id)});
        CHECK(gap(p.heat, (1 - p.life) * p.lifetime) < 1e-4f);
        CHECK(gap(p.velocity.x, p.heat) < 1e-5f);
        CHECK(gap(static_cast<float>(p.steps) - 0.5f, p.heat * 60) < 0.51f);
    }
}

TEST_CASE("life falls once, by the functor or else by the system") {
    auto ages_itself = one_particle({}, {}, [](sb::Particle& p, float dt) { p.life -= dt / 2; });
    auto in_lanes = one_particle({}, {}, sb::vectorized([](auto& p, auto& tick) {
                                     p.life = sb::select(p.position.x > 0.0f, p.life - tick.dt / 2.0f, p.life);
                                 }));
    run(ages_itself, 1);
    run(in_lanes, 1);
    CHECK(gap(ages_itself[0].life, 0.5f) < 1e-5f);
    CHECK(gap(in_lanes[0].life, 0.9f) < 1e-5f);
    in_lanes.for_each([](sb::Particle& p) { p.position.x = 1; });
    run(in_lanes, 1);
    CHECK(gap(in_lanes[0].life, 0.4f) < 1e-5f);
    in_lanes.for_each([](sb::Particle& p) { p.life = 0; });
    in_lanes.update(frame);
    CHECK(in_lanes.empty());

    for (const float lifetime : {infinite, sb::endless, 0.0f, -1.0f, not_a_number}) {
        auto system = one_particle({}, {}, sb::Move{});
        system.for_each([&](sb::Particle& p) { p.lifetime = lifetime; });
        run(system, 1);
        CHECK(system.size() == (lifetime > 1 ? 1 : 0));
    }
}

TEST_CASE("a functor's declared fields are the only ones stored") {
    auto system =
        one_particle({}, {}, sb::vectorized<sb::Field::size>([](auto& p, auto&) { p.size = p.rotation = 5.0f; }));
    system.update(frame);
    CHECK(system[0].size == 5);
    CHECK(system[0].rotation == 0);
    static_assert(!std::is_assignable_v<decltype(((*system.begin()).life)), float>);
}

TEST_CASE("random numbers in an update differ by particle, step and stage, and not by lane width") {
    const auto draw = [](auto& p, auto& tick) {
        p.position.y = p.position.x;
        p.position.x = tick.random.uniform();
    };
    sb::ParticleSystem lanes{{.capacity = 50, .rate = 0}, as_born, sb::vectorized(draw)};
    sb::ParticleSystem single{{.capacity = 50, .rate = 0}, as_born, draw};
    sb::ParticleSystem twice{{.capacity = 50, .rate = 0}, as_born, sb::chain(draw, sb::vectorized(draw))};
    const auto start = [](auto& system) {
        system.burst(50);
        run(system, 0.1f);
        CHECK(system[0].position.x != system[1].position.x);
        CHECK(system[0].position.x != system[0].position.y);
    };
    start(lanes);
    start(single);
    start(twice);
    CHECK(system_gap(lanes, single) == 0);
}

TEST_CASE("a system assigned back from a copy continues identically, capturing lambdas and all") {
    const float strength = 3;
    sb::ParticleSystem system{
        {.capacity = 300, .rate_over_distance = 7},
        [count = 0.0f](sb::Particle& p, sb::Birth& birth) mutable { p.velocity = birth.random.direction() * ++count; },
        sb::vectorized(
            [strength](auto& p, auto& tick) { p.position += tick.random.direction() * strength + p.velocity; })};
    run(system, 0.5f);
    system.move_to({x_axis});
    const auto saved = system;
    run(system, 1.3f);
    const auto first_try = system;
    system = saved;
    run(system, 1.3f);
    CHECK(system.size() > 250);
    CHECK(system_gap(system, first_try) == 0);
    std::vector many(3, saved);
    many.erase(many.begin());
    CHECK(system_gap(many[1], saved) == 0);
}

TEST_CASE("a bad step or emitter changes nothing") {
    auto system = drifting({.capacity = 100});
    run(system, 0.5f);
    auto untouched = system;
    for (const float dt : {-1.0f, 0.0f, not_a_number, infinite, -infinite}) system.update(dt);
    system.move_to({glm::vec3{not_a_number}});
    CHECK(system.burst(5, {glm::vec3{infinite}}) == 0);
    run(system, 0.2f);
    run(untouched, 0.2f);
    CHECK(system_gap(system, untouched) == 0);
}

TEST_CASE("a bad descriptor is named by validate, and survived without it") {
    CHECK(sb::validate(sb::ParticleSystemDesc{.life_span = infinite}));
    const std::pair<const char*, sb::ParticleSystemDesc> cases[] = {
        {"life_span", {.life_span = 0}},
        {"rate", {.rate = not_a_number}},
        {"rate", {.rate = -5}},
        {"size", {.size = infinite}},
        {"burst 0", {.bursts = {{.time = 3, .count = 1}}, .duration = 2}},
        {"interval", {.bursts = {{0, 1, ~0U, 0}}}},
        {"duration", {.bursts = {{0, 1}}, .duration = 0, .loop = true}},
        {"max_step", {.max_step = -1}}};
    for (const auto& each : cases) {
        CHECK_REFUSED(each.first, sb::validate(each.second));
        auto system = drifting(each.second);
        run(system, 0.2f);
        for (const sb::Particle& p : system) REQUIRE(std::isfinite(p.size + p.life + p.position.x));
    }
}

TEST_CASE_TEMPLATE("the spare lanes past the last particle hold ordinary numbers", Storage, sb::SoA<>, sb::AoS<>) {
    bool ordinary = true;
    auto system = sb::make_particle_system<Storage>({.rate = 0}, as_born, sb::vectorized([&](auto& p, auto&) {
                                                        ordinary = ordinary && sb::all(sb::abs(p.life) <= 1.0f &&
                                                                                       p.lifetime > 0.0f);
                                                    }));
    system.burst(3);
    run(system, 0.1f);
    CHECK(system.size() == 3);
    CHECK(ordinary);
}
