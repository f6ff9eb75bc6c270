#include "fixtures.hpp"

#include <map>

using namespace test;

TEST_CASE("forces match their formulas at any frame rate") {
    const glm::vec3 at{3, 4, 0};
    const glm::vec3 v{1, 0, 2};
    const auto check = [&](auto module, const glm::vec3& expected) {
        for (const float hertz : {10.0f, 240.0f}) {
            auto lanes = one_particle(at, v, module);
            auto single = one_particle(at, v, [module](sb::Particle& p, sb::Tick& tick) { module(p, tick); });
            run(lanes, 1, hertz);
            run(single, 1, hertz);
            CHECK(gap(lanes[0].velocity, expected) < 2e-4f);
            CHECK(gap(single[0].velocity, expected) < 2e-4f);
        }
    };
    check(sb::Gravity{{1, 2, 3}}, v + glm::vec3{1, 2, 3});
    check(sb::Drag{2}, v * std::exp(-2.0f));
    check(sb::Wind{y_axis, 0.5f}, y_axis + (v - y_axis) * std::exp(-0.5f));
    check(sb::Attractor{glm::vec3{0}, 10, 5}, v - at);
    check(sb::Attractor{at, 10, 0}, v);
    check(sb::Vortex{z_axis * 7.0f, z_axis * 2.0f, 5, 10}, v + glm::vec3{-4, 3, 0} - at * 2.0f);
    check(sb::Vortex{at, z_axis, 5, 10}, v);
}

TEST_CASE("curl noise has its stated strength, no divergence, and is the same in lanes") {
    const sb::CurlNoise noise{.strength = 2, .frequency = 0.3f, .seed = 4};
    const auto field = [&](const glm::vec3& at) {
        sb::Particle p{at};
        sb::Tick tick{0.25f, 0.25f};
        noise(p, tick);
        return p.velocity * 4.0f;
    };
    sb::Random random{1};
    float squares = 0;
    for (int i = 0; i < 2000; ++i) {
        const glm::vec3 at = random.direction() * 12.0f;
        squares += glm::dot(field(at), field(at));
        const auto slope = [&](const glm::vec3& axis) {
            return glm::dot(field(at + axis * 0.01f) - field(at - axis * 0.01f), axis) / 0.02f;
        };
        REQUIRE(std::abs(slope(x_axis) + slope(y_axis) + slope(z_axis)) < 0.02f);
    }
    CHECK(gap(std::sqrt(squares / 2000), 2) < 0.1f);
    auto system = one_particle(x_axis, {}, noise);
    system.update(0.25f);
    CHECK(gap(system[0].velocity * 4.0f, field(x_axis)) < 1e-4f);
}

TEST_CASE("curves are straight between keys, level outside them, and may jump") {
    const sb::Curve curve{{0.2f, 1}, {0.6f, 3}, {0.6f, 10}, {0.8f, 0}};
    for (const auto& point : {glm::vec2{0, 1}, {0.4f, 2}, {0.59f, 2.95f}, {0.7f, 5}, {2, 0}}) {
        CHECK(gap(sb::evaluate(curve, point.x), point.y) < 1e-5f);
        CHECK(gap(sb::evaluate(curve, sb::Floats{point.x})[1], point.y) < 1e-5f);
    }
    CHECK(sb::evaluate(sb::Gradient{}, 0.5f) == glm::vec4{1});
}

TEST_CASE("size, colour, spin and frame follow a particle's life from the moment of birth") {
    sb::ParticleSystem system{{.life_span = 2, .rate = 0},
                              sb::StartValues{.size = 4, .color = {1, 0.5f, 1, 1}},
                              sb::chain(sb::SizeOverLife{{{0, 0}, {1, 2}}},
                                        sb::ColorOverLife{{{0, glm::vec4{1}}, {1, {0, 1, 1, 0}}}},
                                        sb::Spin{3, {{0, 2}}}, sb::Flipbook{16})};
    system.burst(1);
    CHECK(system[0].size == 0);
    run(system, 0.5f);
    CHECK(gap(system[0].size, 2) < 1e-4f);
    CHECK(gap(system[0].color, {0.75f, 0.5f, 1, 0.75f}) < 1e-5f);
    CHECK(gap(system[0].rotation, 3) < 1e-5f);
    CHECK(gap(system[0].frame, 4) < 1e-4f);
    system.update_functor().get<sb::Flipbook>().per_second = 30;
    run(system, 0.5f);
    CHECK(gap(system[0].frame, 3) < 1e-3f);
}

TEST_CASE("an Effect equals the chain of its modules, and changes while running") {
    sb::EffectDesc desc = busy_effect(300);
    sb::Effect effect{desc};
    sb::ParticleSystem by_hand{desc.system, sb::chain(desc.shape.sphere, desc.start),
                               sb::chain(desc.attractor, desc.vortex, desc.noise, desc.wind, desc.gravity, desc.drag,
                                         sb::Move{},
                                         sb::Collide{desc.collision.response, desc.collision.planes,
                                                     desc.collision.spheres[0], desc.collision.boxes[0]},
                                         desc.size, desc.color, desc.spin, desc.flipbook)};
    run(effect, 0.7f);
    run(by_hand, 0.7f);
    CHECK(effect.size() > 150);
    CHECK(system_gap(effect, by_hand) < 1e-3f);

    const std::uint64_t born = effect.stats().born;
    desc.system.rate = 0;
    desc.size.curve = {{0, 0}};
    effect.configure(desc);
    effect.update(frame);
    CHECK(effect.stats().born == born);
    CHECK(effect[0].size == 0);
    CHECK(effect.configuration().size.curve.size() == 1);
}

TEST_CASE("zero velocity, scale and axes give no NaN") {
    for (std::uint8_t kind = 0; kind < sb::enum_names<sb::ShapeKind>().size(); ++kind) {
        sb::EffectDesc desc = busy_effect(40);
        desc.shape.kind = static_cast<sb::ShapeKind>(kind);
        desc.collision.capsules = {{}};
        desc.collision.cylinders = {{}};
        sb::visit_fields(desc, []<class T>(std::string_view name, T& value) {
            if constexpr (!std::is_integral_v<T> && !std::is_enum_v<T>)
                if (!name.starts_with("system") && !name.ends_with("strength")) value = T{0};
        });
        desc.system.space = kind % 2 == 0 ? sb::Space::local : sb::Space::world;
        sb::Effect effect{desc};
        effect.move_to({.scale = glm::vec3{0}});
        effect.burst(3);
        run(effect, 0.5f);
        std::vector<sb::SpriteInstance> sprites(effect.size());
        std::vector<sb::ColorVertex> quads(6 * effect.size());
        std::vector<sb::MeshInstance> meshes(effect.size());
        REQUIRE(sb::write_sprites(effect, sprites) > 10);
        sb::write_quads(sprites, {.facing = sb::Facing::velocity, .stretch = 1}, {}, quads);
        sb::write_meshes(effect, meshes, {.along_velocity = true});
        for (const sb::ColorVertex& vertex : quads)
            REQUIRE(std::isfinite(glm::length(vertex.position) + glm::length(vertex.color)));
        for (const sb::MeshInstance& mesh : meshes)
            REQUIRE(std::isfinite(glm::length(mesh.rows[0] + mesh.rows[1] + mesh.rows[2])));
    }
}

TEST_CASE("the field visitor saves and loads a whole descriptor under stable names") {
    sb::EffectDesc original = busy_effect(200);
    original.system.bursts = {{0.1f, 7}};
    original.collision.boxes[0].rotation = glm::angleAxis(0.7f, z_axis);
    std::map<std::string, std::vector<char>> saved;
    sb::visit_fields(original, [&](const char* name, auto& value) {
        REQUIRE_FALSE(saved.contains(name));
        saved[name].resize(sizeof value);
        std::memcpy(saved[name].data(), &value, sizeof value);
    });
    for (const char* name : {"system.rate", "system.bursts.0.count", "shape.sphere.radius", "start.speed.high",
                             "color.gradient.1.value", "sprite.facing"})
        CHECK(saved.contains(name));
    sb::EffectDesc loaded;
    sb::visit_fields(loaded, [&](const char* name, auto& value) {
        std::memcpy(static_cast<void*>(&value), saved.at(name).data(), sizeof value);
    });
    std::vector<sb::Effect> effects{sb::Effect{original}, sb::Effect{loaded}};
    for (int i = 0; i < 60; ++i) sb::update_all(effects, frame);
    CHECK(system_gap(effects[0], effects[1]) == 0);

    CHECK(sb::validate(loaded));
    loaded.size.curve[1].at = -1;
    CHECK_REFUSED("size.curve", sb::validate(loaded));
    loaded.wind.velocity.y = not_a_number;
    CHECK_REFUSED("wind.velocity is not finite", sb::validate(loaded));
}

TEST_CASE("looks give the same values at the end of a chain as in the middle, over several tiles") {
    const sb::EffectDesc desc = busy_effect(2500);
    const auto born = sb::chain(desc.shape.sphere, desc.start);
    sb::ParticleSystem last{desc.system, born, sb::chain(sb::Move{}, desc.size, desc.color, desc.spin, desc.flipbook)};
    sb::ParticleSystem first{desc.system, born, sb::chain(desc.size, desc.color, desc.spin, desc.flipbook, sb::Move{})};
    last.burst(2400);
    first.burst(2400);
    run(last, 0.35f);
    run(first, 0.35f);
    REQUIRE(last.size() > 2048);
    CHECK(system_gap(last, first) < 1e-5f);
    for (const sb::Particle& p : last) REQUIRE(gap(p.color.a, p.life) < 1e-6f);
}

TEST_CASE("any lifetime is safe, whoever sets it") {
    for (const float lifetime : {0.0f, -1.0f, not_a_number, infinite}) {
        CAPTURE(lifetime);
        const auto check = [&](auto system) {
            system.burst(9);
            run(system, 0.1f);
            CHECK(system.size() == (lifetime > 0 ? 9 : 0));
            for (const sb::Particle& p : system) CHECK(p.life == 1);
        };
        const sb::ParticleSystemDesc desc{.rate = 0};
        const auto set = [=](sb::Particle& p, float) { p.lifetime = lifetime; };
        check(sb::ParticleSystem{desc, set, sb::Move{}});
        check(sb::ParticleSystem{desc, as_born, set});
        check(sb::ParticleSystem{desc, as_born, sb::vectorized([=](auto& p, auto&) { p.lifetime = lifetime; })});
        auto system = one_particle({}, {}, sb::Move{});
        system.for_each([&](sb::Particle& p) { set(p, 0); });
        system.update(frame);
        CHECK(system.size() == (lifetime > 0 ? 1 : 0));
    }
}

TEST_CASE("cones and discs keep their shape about any axis") {
    sb::Random random{4};
    for (int i = 0; i < 200; ++i) {
        const glm::vec3 axis = i < 4 ? (i % 2 == 0 ? z_axis : x_axis) * (i < 2 ? 1.0f : -1.0f) : random.direction();
        sb::Particle p;
        sb::Birth birth{sb::Random{random.bits()}};
        sb::FromDisc{axis * 7.0f, 2, 2}(p, birth);
        REQUIRE(gap(glm::length(p.position), 2) + std::abs(glm::dot(p.position, axis)) < 4e-6f);
        sb::FromCone{axis, 0.3f}(p, birth);
        REQUIRE(gap(glm::length(p.velocity), 1) < 2e-6f);
        REQUIRE(glm::dot(p.velocity, axis) > std::cos(0.3001f));
        sb::FromCone{glm::vec3{not_a_number}, 0.3f}(p, birth);
        REQUIRE(p.velocity.z > std::cos(0.3001f));
    }
}

TEST_CASE("an Effect emits from the mesh that it is given") {
    const glm::vec3 triangle[] = {{0, 0, 5}, {1, 0, 5}, {0, 1, 5}};
    sb::Effect effect{{.system = {.rate = 0}, .shape = sb::ShapeKind::mesh}};
    effect.set_mesh(*sb::FromMesh::create(triangle));
    REQUIRE(effect.burst(20) == 20);
    for (const sb::Particle& p : effect) CHECK(gap(p.position.z, 5) + gap(p.velocity, z_axis) < 1e-5f);
}
