#include "fixtures.hpp"

using namespace test;

namespace {

const glm::vec3 downward{0, -9.8f, 0};

// A sheet with no thickness, across the X axis.
std::optional<sb::SurfaceHit> cast_at_sheet(glm::vec3 from, glm::vec3 to) {
    if ((from.x < 0) == (to.x < 0)) return std::nullopt;
    return sb::SurfaceHit{glm::mix(from, to, from.x / (from.x - to.x)), from.x < 0 ? -x_axis : x_axis};
}

} // namespace

TEST_CASE("a fast particle meets each solid at the exact point and bounces by the formula") {
    const auto check = [](auto solid, const glm::vec3& point, const glm::vec3& normal) {
        const glm::vec3 velocity = x_axis * 6000.0f;
        auto system = one_particle({-20, point.y, point.z}, velocity,
                                   sb::chain(sb::Move{}, sb::Collide{{.bounce = 0.5f}, solid}));
        system.update(frame);
        REQUIRE(system.events().size() == 1);
        const sb::ParticleEvent& event = system.events()[0];
        CHECK(event.kind == sb::ParticleEventKind::collision);
        CHECK(gap(event.position, point) < 3e-4f);
        CHECK(gap(event.normal, normal) < 1e-4f);
        CHECK(event.velocity == velocity);
        const glm::vec3 after = velocity - 1.5f * glm::dot(velocity, normal) * normal;
        CHECK(gap(system[0].velocity, after) < 0.5f);
        CHECK(gap(system[0].position, point + after * (frame - (20 + point.x) / 6000)) < 0.01f);
    };
    const glm::vec3 slanted{-0.8f, 0.6f, 0};
    check(sb::Plane{slanted, y_axis}, y_axis, slanted);
    check(sb::Sphere{z_axis, 2}, z_axis + slanted * 2.0f, slanted);
    check(sb::Box{x_axis, {0, 1, 1}}, {1, 0.5f, 0.5f}, -x_axis);
    check(sb::Box{glm::vec3{0}, {1, 2, 2}, sb::rotation_between(-x_axis, slanted)}, slanted, slanted);
    check(sb::Capsule{-z_axis, z_axis, 1}, slanted + z_axis * 0.9f, slanted);
    check(sb::Capsule{-y_axis, y_axis, 1}, slanted + y_axis, slanted);
    check(sb::Cylinder{-z_axis, z_axis, 1}, slanted, slanted);
    check(sb::Cylinder{x_axis, x_axis * 1.001f, 1}, {1, 0.7f, 0.7f}, -x_axis);
    check(sb::QueryCollider{&cast_at_sheet}, y_axis, -x_axis);
}

TEST_CASE("a sweep hits exactly when its segment comes within reach of the solid") {
    const auto check = [](auto solid, auto distance) {
        sb::Random random{3};
        int hits = 0;
        for (int i = 0; i < 600; ++i) {
            const glm::vec3 from = random.direction() * 3.0f;
            const glm::vec3 to = random.direction() * 2.0f;
            float nearest = infinite;
            for (int k = 0; k <= 400; ++k)
                nearest = std::min(nearest, distance(glm::mix(from, to, static_cast<float>(k) / 400)));
            const sb::Sweep<float> single = solid.sweep(from, to, 0.1f);
            const sb::Sweep<sb::Floats> lanes =
                solid.sweep(sb::Vec3<sb::Floats>{from}, sb::Vec3<sb::Floats>{to}, sb::Floats{0.1f});
            if (gap(nearest, 0.1f) < 0.01f) continue;
            REQUIRE(single.hit == (nearest < 0.1f));
            REQUIRE(lanes.hit[2] == single.hit);
            if (!single.hit) continue;
            REQUIRE(gap(distance(single.center), 0.1f) < 1e-4f);
            REQUIRE(gap(lanes.fraction[2], single.fraction) < 1e-4f);
            ++hits;
        }
        CHECK(hits > 50);
    };
    using V = glm::vec3;
    check(sb::Sphere{x_axis, 1}, [](V p) { return gap(p, x_axis) - 1; });
    check(sb::Box{V{0}, {1, 0.5f, 1.2f}},
          [](V p) { return std::max({std::abs(p.x) - 1, std::abs(p.y) - 0.5f, std::abs(p.z) - 1.2f}); });
    check(sb::Capsule{-y_axis, y_axis, 0.7f}, [](V p) { return gap(p, y_axis * std::clamp(p.y, -1.0f, 1.0f)) - 0.7f; });
    check(sb::Cylinder{-y_axis, y_axis, 0.7f},
          [](V p) { return std::max(std::hypot(p.x, p.z) - 0.7f, std::abs(p.y) - 1); });
}

TEST_CASE("no particle escapes a room of thin walls, however fast") {
    std::vector<sb::Box> walls;
    for (const glm::vec3& axis : {x_axis, y_axis, z_axis})
        for (const float side : {-1.0f, 1.0f}) walls.push_back({axis * side, 2.0f * (1.0f - axis)});
    sb::ParticleSystem system{{.capacity = 500, .life_span = 100, .rate = 0},
                              sb::chain(sb::FromPoint{}, sb::StartValues{.speed = {1, 900}}),
                              sb::chain(sb::Gravity{downward}, sb::Move{}, sb::Collide{{.bounce = 0.9f}, &walls})};
    system.burst(500);
    run(system, 4);
    for (const sb::Particle& p : system) REQUIRE(sb::Aabb{glm::vec3{-1}, glm::vec3{1}}.contains(p.position));
}

TEST_CASE("a bouncing particle comes to rest without jitter or further events") {
    const auto check = [](auto solid, float bounce, float hertz) {
        auto system =
            one_particle(x_axis * 0.3f, {},
                         sb::chain(sb::Gravity{x_axis * -9.8f}, sb::Move{}, sb::Collide{{.bounce = bounce}, solid}));
        run(system, 8, hertz);
        const glm::vec3 resting = system[0].position;
        CHECK(gap(resting, glm::vec3{0}) < 3e-4f);
        for (int i = 0; i < 10; ++i) {
            system.update(1 / hertz);
            REQUIRE(gap(system[0].position, resting) < 1e-6f);
            REQUIRE(glm::length(system[0].velocity) < 1e-5f);
            REQUIRE(system.events().empty());
        }
    };
    for (const float bounce : {0.0f, 0.5f, 0.9f}) {
        for (const float hertz : {15.0f, 60.0f, 240.0f}) {
            CAPTURE(bounce);
            CAPTURE(hertz);
            check(sb::Plane{x_axis}, bounce, hertz);
            check(std::vector{sb::Box{-x_axis}}, bounce, hertz);
            check(sb::QueryCollider{&cast_at_sheet}, bounce, hertz);
        }
    }
}

TEST_CASE("friction stops a slide where Coulomb's law says, and holds on a gentle slope") {
    for (const float hertz : {60.0f, 240.0f}) {
        auto system =
            one_particle({}, x_axis * 4.0f,
                         sb::chain(sb::Gravity{downward}, sb::Move{},
                                   sb::Collide{{.friction = 0.4f}, sb::Plane{y_axis}, sb::Sphere{z_axis * 9.0f}}));
        run(system, 3, hertz);
        CHECK(gap(system[0].position.x, 16 / (2 * 0.4f * 9.8f)) < 4 / hertz);
    }
    auto parked =
        one_particle({}, {},
                     sb::chain(sb::Gravity{downward}, sb::Move{},
                               sb::Collide{{.friction = 0.4f}, sb::Plane{glm::normalize(glm::vec3{0.3f, 1, 0})}}));
    run(parked, 5);
    CHECK(glm::length(parked[0].position) < 1e-4f);
}

TEST_CASE("a particle with a radius rests on its edge, and one inside a solid is put out of it") {
    auto system = one_particle(y_axis * 0.2f, {}, sb::chain(sb::Move{}, sb::Collide{{.radius = 0.5f}, sb::Sphere{}}));
    system.update(frame);
    CHECK(gap(system[0].position, y_axis * 1.5f) < 1e-5f);
}

TEST_CASE("splashes appear on the ground, never under it, facing out of it") {
    const glm::vec3 normal = glm::normalize(glm::vec3{1, 2, 0});
    sb::ParticleSystem rain{
        {.rate = 500, .max_events = 256},
        sb::chain(sb::FromBox{{1, 0, 1}, -y_axis}, sb::StartValues{.speed = {100, 300}, .color = glm::vec4{0.5f}}),
        sb::chain(sb::Move{}, sb::Collide{{.kill = true}, sb::Plane{normal}})};
    sb::ParticleSystem splashes{{.capacity = 5000, .life_span = 9, .rate = 0}, sb::FromCone{z_axis, 0}, sb::Drag{}};
    rain.move_to({y_axis * 3.0f});
    for (int step = 0; step < 30; ++step) {
        rain.update(1.0f / 30);
        sb::feed(rain, splashes,
                 {.on = sb::ParticleEventKind::collision, .count = 2, .axis = z_axis, .inherit_color = true});
    }
    CHECK(splashes.size() == 2 * (rain.stats().born - rain.size()));
    CHECK(splashes.size() > 900);
    for (const sb::Particle& p : splashes) {
        REQUIRE(std::abs(glm::dot(p.position, normal)) < 1e-5f);
        REQUIRE(gap(p.velocity, normal) < 1e-5f);
        REQUIRE(p.color == glm::vec4{0.5f});
    }
}

TEST_CASE("a death is reported where life ran out, in the world, and overflow is counted") {
    sb::ParticleSystem system{{.life_span = 0.11f, .rate = 0, .space = sb::Space::local, .max_events = 4},
                              sb::StartValues{.velocity = x_axis * 100.0f},
                              sb::Move{}};
    system.move_to({z_axis, glm::angleAxis(pi / 2, z_axis)});
    system.burst(10);
    run(system, 0.2f, 10);
    REQUIRE(system.events().size() == 4);
    CHECK(system.stats().dropped_events == 6);
    CHECK(system.events()[0].kind == sb::ParticleEventKind::death);
    CHECK(gap(system.events()[0].position, {0, 11, 1}) < 1e-4f);
    system.update(frame);
    CHECK(system.events().empty());
}

TEST_CASE("without events, a point's path is still mirrored in a lone plane, whatever the length of its normal") {
    const glm::vec3 normal = glm::normalize(glm::vec3{1, 2, -0.5f});
    const glm::vec3 point{0.1f, 0.2f, 0.3f};
    const auto scatter = sb::chain(sb::FromSphere{}, sb::StartValues{.speed = {20, 90}});
    for (const float scale : {1.0f, 3.0f, 0.2f}) {
        for (const std::size_t max_events : {0U, 1U}) {
            CAPTURE(scale);
            CAPTURE(max_events);
            // More than two tiles, and not a whole number of lanes.
            sb::ParticleSystem system{{.capacity = 2501, .rate = 0, .max_events = max_events},
                                      scatter,
                                      sb::chain(sb::Move{}, sb::Collide{{.bounce = 0.6f, .rest_speed = 0},
                                                                        sb::Plane{normal * scale, point}})};
            system.burst(2501);
            system.for_each([](sb::Particle& p) { p.velocity = sb::Random{1, p.id}.direction() * 50.0f; });
            const std::vector<sb::Particle> before = by_id(system);
            system.update(frame);
            int hits = 0;
            float worst = 0;
            for (const sb::Particle& p : system) {
                glm::vec3 position = before[p.id].position + before[p.id].velocity * frame;
                glm::vec3 velocity = before[p.id].velocity;
                if (const float height = glm::dot(position - point, normal); height < 0) {
                    position -= 1.6f * height * normal;
                    velocity -= 1.6f * glm::dot(velocity, normal) * normal;
                    ++hits;
                }
                worst = worse(worst, worse(gap(p.position, position), gap(p.velocity, velocity) / 50));
            }
            CHECK(hits > 500);
            CHECK(worst < 1e-5f);
        }
    }
}

TEST_CASE("every particle comes to rest, from any height and under any force, and one below comes up gently") {
    for (const float wind : {0.0f, 8.0f}) {
        for (const float bounce : {0.7f, 0.9f}) {
            for (const std::size_t max_events : {0U, 1U}) {
                CAPTURE(wind);
                CAPTURE(bounce);
                CAPTURE(max_events);
                sb::Effect effect{{.system = {.capacity = 100, .life_span = 20, .rate = 0, .max_events = max_events},
                                   .shape = sb::FromSphere{},
                                   .start = {.speed = 0},
                                   .gravity = {downward},
                                   .wind = {-y_axis * 5.0f, wind},
                                   .collision = {.response = {.bounce = bounce}, .planes = {{y_axis}}}}};
                effect.burst(100);
                for (const sb::Particle& p : effect) REQUIRE((p.position.y >= 0 && p.velocity.y == 0));
                run(effect, 10);
                for (int step = 0; step < 10; ++step) {
                    effect.update(frame);
                    for (const sb::Particle& p : effect)
                        REQUIRE(std::abs(p.position.y) + std::abs(p.velocity.y) < 1e-6f);
                }
            }
        }
    }
}

TEST_CASE("under gravity, a bounce rises to the square of its coefficient times the drop") {
    auto system =
        one_particle(y_axis * 5.0f, {},
                     sb::chain(sb::Gravity{downward}, sb::Move{}, sb::Collide{{.bounce = 0.8f}, sb::Plane{y_axis}}));
    run(system, 1.1f, 240);
    float peak = 0;
    for (int step = 0; step < 240; ++step) {
        system.update(1.0f / 240);
        peak = worse(peak, system[0].position.y);
    }
    CHECK(peak <= 0.64f * 5);
    CHECK(peak > 0.64f * 5 * 0.98f);
}

TEST_CASE("a box's rotation need not be of length 1") {
    const sb::Box box{.rotation = glm::angleAxis(pi / 4, y_axis) * 3.0f};
    const sb::Sweep<float> contact = box.sweep<float>({-5, 0, 0.5f}, {5, 0, 0.5f}, 0);
    CHECK(gap(contact.center, {0.5f - std::sqrt(2.0f), 0, 0.5f}) < 1e-5f);
}
