#include "fixtures.hpp"

#include <fountain.hpp>
#include <sparkbone/rigged/body_collider.hpp>

#include <variant>

using namespace test;

namespace {

constexpr sb::ParticleSystemDesc usual{.capacity = 300, .life_span = 1.5f, .rate = 150, .seed = 7};

template <class Init, class Update> void check_two_seconds(Init init, Update update) {
    Twins twins{usual, init, update};
    run(twins, 2);
    twins.check(1e-3f, 20);
}

template <class F> struct Ember : sb::BasicParticle<F> {
    F heat = 1.0f;
    sb::UintOf<F> bits = 5U;
    sb::Vec3<F> home{F{0.0f}};
    using Fields = sb::FieldList<&Ember::heat, &Ember::bits, &Ember::home>;
};

template <class F> struct Table : sb::BasicParticle<F> {
    sb::Vec4<F> a{F{0.0f}}, b{F{0.0f}}, c{F{0.0f}}, d{F{0.0f}}, e{F{0.0f}}, f{F{0.0f}}, g{F{0.0f}}, h{F{0.0f}};
    using Fields =
        sb::FieldList<&Table::a, &Table::b, &Table::c, &Table::d, &Table::e, &Table::f, &Table::g, &Table::h>;
};

struct RandomModules {
    sb::Random random{0};

    // A third of all fields are off, since modules branch on that.
    float number(float low, float high) { return random.uniform() < 0.33f ? 0 : random.uniform(low, high); }
    glm::vec3 vector(float size) { return random.direction() * number(0, size); }
    sb::Range range(float low, float high) {
        const float first = number(low, high);
        return {first, first + number(0, high - low)};
    }
    sb::Curve curve() {
        sb::Curve keys;
        for (std::size_t i = 0, count = below(random, 9); i < count; ++i)
            keys.push_back({static_cast<float>(i) / 7, random.uniform(0, 2)});
        return keys;
    }
    sb::Gradient gradient() {
        sb::Gradient keys;
        for (const sb::CurveKey& key : curve()) keys.push_back({key.at, {random.direction(), key.value}});
        return keys;
    }
    std::vector<sb::Box> boxes() {
        std::vector<sb::Box> all(below(random, 5));
        for (sb::Box& box : all) box = {random.direction() * 2.0f, glm::vec3{0.4f}, random_turn(random)};
        return all;
    }
    auto collide() {
        return sb::Collide{{number(0, 0.8f), number(0, 0.5f), random.uniform() < 0.3f, number(0, 0.5f), 0.1f},
                           sb::Plane{y_axis, -2.0f * y_axis},
                           boxes()};
    }
    auto init() {
        return sb::chain(sb::FromCone{random.direction(), number(0, 2), number(0, 1)},
                         sb::StartValues{range(1, 3), vector(1), range(0.3f, 1), range(0.1f, 0.2f), range(0, 3),
                                         range(0, 4), glm::vec4{0.5f}, glm::vec4{number(0, 0.5f)}});
    }
    auto update() {
        return sb::chain(sb::Gravity{vector(10)}, sb::Drag{number(0, 25)}, sb::Wind{vector(3), number(0, 2)},
                         sb::Attractor{vector(3), number(-3, 3), 1},
                         sb::Vortex{vector(1), random.direction(), number(-3, 3), number(0, 1)},
                         sb::CurlNoise{number(0, 2), 0.4f, 1, random.bits()}, sb::Move{}, collide(),
                         sb::SizeOverLife{curve()}, sb::ColorOverLife{gradient()}, sb::Spin{range(-2, 2), curve()},
                         sb::Flipbook{random.bits() % 9, random.uniform() < 0.5f ? 0 : 0.4f});
    }
};

} // namespace

TEST_CASE("the fountain runs on the GPU as on the CPU, also once its pool is full") {
    Twins twins{example::fountain_desc, example::fountain_birth, example::fountain_step};
    run(twins, 2);
    twins.check();
    run(twins, 7);
    twins.check(0.02f, 1990);
}

TEST_CASE("each shape gives the same births on the GPU") {
    const auto check = [](auto shape) {
        Twins twins{usual, sb::chain(shape, sb::StartValues{.speed = {1, 2}}), sb::Move{}};
        CHECK(twins.gpu.births_on_gpu == !std::same_as<decltype(shape), sb::FromMesh>);
        run(twins, 2);
        twins.check(1e-4f);
    };
    check(sb::FromPoint{x_axis});
    check(sb::FromSphere{2, 1});
    check(sb::FromBox{{1, 2, 3}, x_axis, 0.5f});
    check(sb::FromCone{y_axis, 0.7f, 0.5f});
    check(sb::FromDisc{x_axis, 2, 1, 0.4f});
    check(sb::FromLine{});
    const glm::vec3 corners[] = {x_axis, y_axis, z_axis, -x_axis, y_axis, -z_axis};
    check(*sb::FromMesh::create(corners));
}

TEST_CASE("each force and look runs on the GPU as on the CPU") {
    check_two_seconds(spray, sb::chain(sb::Move{}, sb::Gravity{{0, -9.8f, 0}}, sb::Drag{0.5f}, sb::Wind{x_axis, 1}));
    check_two_seconds(spray, sb::chain(sb::Attractor{y_axis * 3.0f, 5}, sb::Move{}));
    check_two_seconds(spray, sb::chain(sb::Vortex{x_axis * 5.0f, y_axis, 3, 1}, sb::Move{}));
    check_two_seconds(spray, sb::chain(sb::CurlNoise{2}, sb::Drag{30}, sb::Move{}));
    check_two_seconds(spray, sb::chain(sb::SizeOverLife{{{0, 1}, {1, 3}}},
                                       sb::ColorOverLife{{{0, glm::vec4{1}}, {1, glm::vec4{0}}}}, sb::Spin{{-1, 2}},
                                       sb::Flipbook{16}, sb::Move{}));
}

TEST_CASE("each solid is hit on the GPU as on the CPU") {
    const auto check = [](auto... solids) {
        const sb::CollisionResponse response{.bounce = 0.4f, .friction = 0.2f, .radius = 0.5f};
        Twins twins{usual, spray, sb::chain(sb::Gravity{{0, -9.8f, 0}}, sb::Move{}, sb::Collide{response, solids...})};
        sb::ParticleSystem unhindered{usual, spray, falling};
        run(twins, 2);
        run(unhindered, 2);
        twins.check();
        CHECK(system_gap(twins.cpu, unhindered) > 0.5f);
    };
    const glm::vec3 under = -2.5f * y_axis;
    check(sb::Plane{y_axis, -y_axis});
    check(sb::Sphere{under, 1.5f});
    check(sb::Box{under, {2, 1, 2}, glm::angleAxis(0.3f, z_axis)});
    check(sb::Cylinder{under - x_axis, under + x_axis, 1.5f}, sb::Plane{y_axis, under});
    std::vector<sb::Capsule> bars;
    for (float x = -4; bars.size() < 16; x += 0.5f) bars.push_back({{x, -1.5f, -3}, {x, -1.5f, 3}, 0.15f});
    check(&bars);
}

TEST_CASE("seeded random chains agree with the CPU, and no change of a module's field compiles anything") {
    RandomModules modules{sb::Random{1}};
    Twins twins{usual, modules.init(), modules.update()};
    const std::size_t shaders = twins.gpu.shader_count();
    for (std::uint32_t seed = 0; seed < 24; ++seed) {
        CAPTURE(seed);
        const auto init = modules.init();
        const auto update = modules.update();
        const sb::Transform place{modules.vector(0.5f), random_turn(modules.random)};
        twins.both([&](auto& system) {
            system.clear();
            system.init_functor() = init;
            system.update_functor() = update;
            if (seed > 2) system.move_to(place);
            if (seed % 5 == 4) static_cast<void>(system.burst(3, place));
        });
        run(twins, 2);
        twins.check();
    }
    CHECK(twins.gpu.shader_count() == shaders);
}

TEST_CASE("modules in a seeded random order, called from a functor, agree with the CPU") {
    using Collide = decltype(RandomModules{}.collide());
    using Module =
        std::variant<sb::Move, sb::Gravity, sb::Drag, sb::Vortex, sb::CurlNoise, Collide, sb::SizeOverLife, sb::Spin>;
    RandomModules make{sb::Random{2}};
    for (int seed = 0; seed < 4; ++seed) {
        CAPTURE(seed);
        std::vector<Module> modules{sb::Move{},
                                    sb::Gravity{make.vector(9)},
                                    sb::Drag{make.number(0, 2)},
                                    sb::Vortex{.strength = make.number(0, 2)},
                                    sb::CurlNoise{make.number(0, 2)},
                                    make.collide(),
                                    sb::SizeOverLife{make.curve()},
                                    sb::Spin{{1, 2}}};
        for (Module& module : modules) std::swap(module, modules[below(make.random, modules.size())]);
        check_two_seconds(spray, sb::vectorized([&modules](auto& p, auto& tick) {
                              for (const Module& module : modules)
                                  std::visit([&](const auto& it) { it(p, tick); }, module);
                          }));
    }
}

TEST_CASE("fields of your own, random bits and captures are the same on the GPU") {
    float cooling = 0.5f;
    auto init = sb::vectorized([](auto& p, auto& birth) {
        p.bits = birth.random.bits();
        p.home = birth.emitter.point(birth.random.direction()) * birth.step_fraction + birth.time;
    });
    auto update = sb::vectorized([&cooling](auto& p, auto& tick) {
        p.heat -= cooling * tick.dt;
        p.bits = sb::select(p.heat > 0.9f, p.bits * 3U + p.id, (p.bits >> 1) ^ tick.random.bits());
        p.life = sb::select(p.heat < 0.11f, 0.0f, p.life);
    });
    Twins<decltype(init), decltype(update), sb::SoA<Ember>> twins{usual, init, update};
    const std::size_t shaders = twins.gpu.shader_count();
    run(twins, 1);
    cooling = 1;
    twins.both([](auto& system) { system.move_to({y_axis}); });
    run(twins, 1);
    twins.check();
    const auto expected = by_id(twins.cpu);
    const auto found = sorted_by_id(twins.gpu.read_back());
    for (std::size_t i = 0; i < found.size(); ++i) {
        CHECK(found[i].bits == expected[i].bits);
        CHECK(gap(found[i].heat, expected[i].heat) < 1e-5f);
        CHECK(gap(found[i].home, expected[i].home) < 1e-5f);
    }
    CHECK(twins.gpu.shader_count() == shaders);
}

TEST_CASE("every function of lanes gives the same in a shader") {
    const std::vector<float> heights{3, 1, 4, 1, 5};
    const std::vector<glm::vec3> field{x_axis, y_axis, z_axis};
    const std::vector<glm::vec4> nothing;
    const sb::Transform place{x_axis, glm::angleAxis(1.0f, y_axis), {1, 2, -3}};
    auto init = sb::vectorized([&](auto& p, auto& birth) {
        using Vec4 = decltype(p.color);
        const auto x = birth.random.uniform(-6.0f, 6.0f);
        const auto v = birth.random.direction() * 3.0f;
        p.a = {sb::sin(x), sb::cos(x), sb::tan(x / 5), sb::acos(x / 6)};
        p.b = {sb::atan2(x, v.x), sb::exp(x / 3), sb::log(sb::abs(x)), sb::pow(sb::abs(x), v.y / 3)};
        p.c = {sb::round(x), sb::sign(x), sb::step(0.5f, x), sb::smoothstep(-1.0f, 2.0f, x)};
        p.d = {sb::clamp(x, -1.0f, v.z), sb::fract(x), sb::mix(1.0f, 2.0f, x), sb::noise(v, 3)};
        p.e = Vec4{sb::cross(v, y_axis) + sb::normalize(v) + sb::mix(v, z_axis, x) + sb::clamp(v, -1.0f, 1.0f),
                   sb::dot(v, x_axis)};
        p.f = Vec4{place.point(v) + place.rotation * v + glm::mat3{place.matrix()} * v + sb::floor(v) + sb::step(x, v),
                   sb::length(v)};
        p.g = Vec4{sb::gather(field, sb::to_uint(sb::abs(x))), sb::gather(heights, p.id & 7U)} +
              sb::gather(nothing, p.id);
        p.h = place.matrix() * Vec4{sb::select(!(x > 1.0f) || v.x == v.y, sb::maximum(v, 0.0f), sb::minimum(v, x_axis)),
                                    sb::to_float(p.id << 2)};
    });
    Twins<decltype(init), sb::Move, sb::SoA<Table>> twins{usual, init, {}};
    twins.both([](auto& system) { return system.burst(300); });
    twins.check(0, 300);
    const auto expected = by_id(twins.cpu);
    const auto found = sorted_by_id(twins.gpu.read_back());
    using T = Table<float>;
    for (const auto member : {&T::a, &T::b, &T::c, &T::d, &T::e, &T::f, &T::g, &T::h}) {
        float worst = 0;
        for (std::size_t i = 0; i < found.size(); ++i)
            worst = worse(worst, gap(found[i].*member, expected[i].*member) / (1 + glm::length(expected[i].*member)));
        CHECK(worst < 1e-5f);
    }
}

TEST_CASE("a functor with more constants than a uniform block holds still runs") {
    check_two_seconds(spray, sb::vectorized([](auto& p, auto& tick) {
                          auto unused = p.size;
                          for (int i = 0; i < 4200; ++i) unused += 1.0f;
                          p.rotation += tick.dt * 0.25f;
                      }));
}

TEST_CASE("a change to a field that is not declared is discarded on the GPU too") {
    check_two_seconds(spray, sb::vectorized<sb::Field::size>([](auto& p, auto& tick) {
                          p.position.x += 1.0f;
                          p.size += tick.dt;
                      }));
}

TEST_CASE("a particle that a functor loses dies on the GPU, and the others carry on") {
    float poison = 0;
    Twins twins{usual, spray, sb::vectorized([&poison](auto& p, auto& tick) {
                    p.position += p.velocity * tick.dt;
                    p.position.x += sb::select((p.id & 3U) == 0U, poison, 0.0f);
                    p.life = sb::select((p.id & 3U) == 1U, p.life + poison * 0.0f, p.life);
                })};
    for (const float value : {0.0f, not_a_number, 0.0f, infinite, 0.0f}) {
        poison = value;
        run(twins, 0.4f);
        twins.check();
    }
}
