#include "fixtures.hpp"

using namespace test;

namespace {

sb::EffectLayer with(std::vector<fx::Module> modules, const glm::vec3& velocity = glm::vec3{0}, float lifetime = 100) {
    sb::EffectLayer layer = shot(velocity, 1, lifetime);
    layer.modules = std::move(modules);
    return layer;
}

const sb::Transform tipped{{30, 4, -7}, glm::angleAxis(pi / 2, z_axis), glm::vec3{2}};

} // namespace

TEST_CASE("a layer's gravity, drag and wind follow the closed form, fixed or driven") {
    const glm::vec3 start{3, 4, 0};
    const glm::vec3 final_velocity = (glm::vec3{0, -10, 0} + glm::vec3{2, 0, 6} * 0.5f) / 2.0f;
    const glm::vec3 expected = final_velocity + (start - final_velocity) * (1 - std::exp(-2.0f)) / 2.0f;
    for (const char* parameter : {"", "one"})
        for (const float hertz : {4.0f, 60.0f}) {
            const sb::EffectLayer layer = with({fx::Gravity{{{0, -10, 0}, parameter}}, fx::Drag{{1.5f, parameter}},
                                                fx::Wind{{2, 0, 6}, {0.5f, parameter}}},
                                               start);
            Solo solo{asset_of({.parameters = {sb::fx::Number{"one"}}, .layers = {layer}})};
            CHECK(gap(solo.play(1, hertz).only().position, expected) < 1e-4f);
        }
}

TEST_CASE("forces and solids go with the instance, unless they are the world's") {
    const auto moved = [](const fx::Module& module, const glm::vec3& velocity = glm::vec3{0}) {
        return Solo{with({module}, velocity), tipped}.play(1).only().position - tipped.translation;
    };
    CHECK(gap(moved(fx::Gravity{{0, -2, 0}}), {2, 0, 0}) < 1e-4f);
    CHECK(gap(moved(fx::Gravity{{0, -2, 0}, sb::Space::world}), {0, -2, 0}) < 1e-4f);
    CHECK(gap(moved(fx::Attractor{{9, 0, 0}, 2, 1e4f}), {0, 2, 0}) < 1e-3f);
    CHECK(gap(moved(fx::Attractor{{30, 4, 99}, 2, 1e4f, sb::Space::world}), {0, 0, 2}) < 1e-3f);
    CHECK(gap(moved(fx::Vortex{{-900, 0, 0}, z_axis, 2}), {-2, 0, 0}) < 1e-2f);
    CHECK(gap(moved(fx::Collide{.solids = {sb::Plane{y_axis, -y_axis}}, .bounce = 0}, {0, -3, 0}), {2, 0, 0}) < 1e-3f);
    CHECK(gap(moved(fx::Collide{.world_solids = {sb::Plane{y_axis, y_axis}}, .bounce = 0}, {-3, 0, 0}), {0, -3, 0}) <
          1e-3f);
    CHECK(gap(moved(fx::Collide{.solids = {sb::Sphere{{3, 0, 0}, 1}}, .bounce = 1}, {3, 0, 0}), {0, 2, 0}) < 1e-3f);
}

TEST_CASE("a speed limit holds from birth, and a plane holds particles in it") {
    const sb::EffectParticle limited =
        Solo{with({fx::Gravity{{0, -50, 0}}, fx::SpeedLimit{2}}, {0, -9, 0})}.play(1).only();
    CHECK(gap(limited.position, {0, -2, 0}) < 1e-4f);
    CHECK(gap(limited.velocity, {0, -2, 0}) < 1e-5f);
    const sb::EffectParticle flat =
        Solo{with({fx::Gravity{{0, 0, 9}}, fx::KeepInPlane{z_axis, z_axis}}, {3, 0, 4})}.play(1).only();
    CHECK(gap(flat.position, {5, 0, 1}) < 1e-4f);
    Solo in_world{with({fx::Noise{9}, fx::KeepInPlane{y_axis, y_axis, sb::Space::world}}), tipped};
    CHECK(gap(in_world.play(1).only().position.y, 1) < 1e-4f);
    CHECK(glm::length(in_world.only().velocity) > 0.1f);
}

TEST_CASE("a vector field is blended between its points, and is nothing outside its box") {
    // It is -4x from -1 to 1, which is a spring with two radians a second.
    sb::EffectLayer layer = with({fx::VectorField{.columns = 2, .vectors = {{4, 0, 0}, {-4, 0, 0}}}});
    layer.emitter.position = {0.5f, 0.2f, 0};
    CHECK(gap(Solo{layer}.play(1).only().position, {0.5f * std::cos(2.0f), 0.2f, 0}) < 1e-3f);
    layer.emitter.position = {0.5f, 1.2f, 0};
    CHECK(Solo{layer}.play(1).only().velocity == glm::vec3{0});
    layer.modules = {fx::VectorField{2, 2, 2, {{}, {}, {}, {}, {}, {}, {0, 8e-3f, 0}, {}}}};
    layer.emitter.position = {-0.5f, 0, 0.5f};
    CHECK(Solo{layer}.play(1).only().velocity.y / 8e-3f == doctest::Approx(0.75 * 0.5 * 0.75).epsilon(0.002));
}

TEST_CASE("looks by speed multiply those over life, and do not add up from step to step") {
    sb::EffectLayer layer =
        with({fx::SizeBySpeed{{0, 10}, {{0, 0}, {1, 4}}}, sb::SizeOverLife{{{0, 1}, {1, 3}}},
              fx::ColorBySpeed{{0, 20}, {{0, {0, 0, 1, 1}}, {1, {1, 0, 0, 1}}}}, fx::AspectOverLife{{{0, 1}, {1, 5}}},
              fx::CustomOverLife{{{0, glm::vec4{0}}, {1, {2, 4, 6, 8}}}}},
             {3, 4, 0}, 2);
    layer.emitter.start.size = 0.5f;
    const sb::EffectParticle p = Solo{layer}.play(1).only();
    CHECK(p.size == doctest::Approx(0.5 * 2 * 2));
    CHECK(gap(p.color, {0.25f, 0, 0.75f, 1}) < 1e-5f);
    CHECK(p.aspect == doctest::Approx(3));
    CHECK(gap(p.custom, {1, 2, 3, 4}) < 1e-4f);
}

TEST_CASE("debris tumbles, comes to rest on a face and keeps its heading") {
    fx::Collide ground = floor_at(-1);
    ground.friction = 0.8f;
    sb::EffectLayer layer =
        with({fx::Gravity{{0, -10, 0}}, ground, fx::Tumble{.speed = 3, .settle = y_axis}}, {2, 2, 0});
    layer.emitter.bursts = {{0, 20}};
    Solo solo{layer};
    for (const auto& p : solo.play(0.2f).particles())
        CHECK(glm::angle(sb::quat_from_xyzw(p.orientation)) == doctest::Approx(0.6).epsilon(0.01));
    const Particles resting = solo.play(5).particles();
    const Particles later = solo.play(2).particles();
    for (std::size_t i = 0; i < 20; ++i) {
        const glm::quat turn = sb::quat_from_xyzw(later.at(i).orientation);
        CHECK(gap(turn, sb::quat_from_xyzw(resting[i].orientation)) < 1e-4f);
        CHECK(sb::detail::largest_abs(glm::conjugate(turn) * y_axis) > 0.9999f);
        CHECK(gap(later[i].position.y, -1) < 1e-3f);
    }
    CHECK(gap(sb::quat_from_xyzw(later[0].orientation), sb::quat_from_xyzw(later[1].orientation)) > 0.05f);

    const sb::EffectParticle arrow = Solo{with({fx::Drag{9}, fx::FaceVelocity{}}, {0, 0, -3})}.play(3).only();
    CHECK(glm::length(arrow.velocity) < 1e-6f);
    CHECK(gap(sb::quat_from_xyzw(arrow.orientation) * y_axis, -z_axis) < 1e-4f);
    ground.align = true;
    CHECK(gap(sb::quat_from_xyzw(Solo{with({ground}, -y_axis)}.play(2).only().orientation) * z_axis, y_axis) < 1e-4f);
}

TEST_CASE("particles collide with the game's world through few calls, and never get through") {
    // A valley between two slopes, which lies along z.
    const auto height = [](const glm::vec3& at) { return at.y - std::abs(at.x - 30) * 0.7f; };
    std::size_t calls = 0;
    sb::EffectLayer layer =
        with({fx::Gravity{{0, -5, 0}, sb::Space::world}, fx::Collide{.query = true, .friction = 0.2f}});
    layer.emitter.bursts = {{0, 400}};
    layer.emitter.start.speed = {1, 6};
    Solo solo{asset_of({.layers = {layer, marks({"shot", fx::Moment::collision, 0.1f})}}), tipped};
    solo.world.set_query([&](std::span<const sb::QuerySegment> segments,
                             std::span<std::optional<sb::SurfaceHit>> hits) {
        ++calls;
        for (std::size_t i = 0; i < segments.size(); ++i) {
            float soonest = 2;
            for (const float side : {-0.7f, 0.7f}) {
                const auto over = [&](const glm::vec3& at) { return at.y - (at.x - 30) * side; };
                const float from = over(segments[i].from);
                const float to = over(segments[i].to);
                if (from < 0 || to >= 0 || from / (from - to) >= soonest) continue;
                soonest = from / (from - to);
                hits[i] = {glm::mix(segments[i].from, segments[i].to, soonest), glm::normalize(glm::vec3{-side, 1, 0})};
            }
        }
    });
    float lowest = 0;
    for (int step = 0; step < 180; ++step)
        for (const auto& p : solo.play(1 / 30.0f, 30).particles()) lowest = std::min(lowest, height(p.position));
    CHECK(lowest > -1e-3f);
    CHECK(solo.count() == 400);
    CHECK(calls <= 2 * 181);
    CHECK(solo.count(1) > 40);
    for (const auto& p : solo.particles(1)) CHECK(std::abs(height(p.position)) < 1e-2f);
}

TEST_CASE("a user's modules run by name, with their fields driven for each instance") {
    sb::EffectLibrary library;
    library.add_module({"thrust", {{"push", sb::Driven{x_axis}}}},
                       [](auto& p, auto& tick, const auto& fields) { p.velocity += fields.vector(0) * tick.dt; });
    library.add_module({.name = "fence", .stage = sb::ModuleStage::after_move},
                       [](auto& p, auto&) { p.life = sb::select(p.position.y > 1.0f, 0.0f, p.life); });
    const fx::Custom thrust{"thrust", {{"push", sb::Driven{glm::vec3{2}, "aim"}}}};
    const sb::EffectAsset asset = asset_of({.parameters = {sb::fx::Vector{"aim", z_axis}},
                                            .layers = {with({thrust, fx::Custom{"thrust"}, fx::Custom{"fence"}})}},
                                           library);
    Solo solo{asset};
    const sb::EffectHandle rising = solo.world.spawn(asset);
    solo.world.set(rising, "aim", y_axis);
    CHECK(solo.play(0.9f, 10).world.alive(rising));
    CHECK(gap(solo.play(1.1f, 10).only().position, {2, 0, 4}) < 1e-4f);
    CHECK_FALSE(solo.world.alive(rising));
    CHECK_REFUSED("'thrust'", sb::EffectAsset::create({.layers = {with({fx::Custom{"trust"}})}}, library));
}

TEST_CASE("an orbit neither grows nor decays in long steps, as when it is out of view") {
    // At a radius of 1 the pull is half of the strength, so this speed gives a circle.
    sb::EffectLayer layer = with({fx::Attractor{.strength = 50}}, y_axis * 5.0f);
    layer.emitter.position = x_axis;
    for (const float hertz : {4.0f, 30.0f, 60.0f}) {
        Solo solo{layer};
        for (int look = 0; look < 8; ++look) CHECK(gap(glm::length(solo.play(0.5f, hertz).only().position), 1) < 0.01f);
    }
}

TEST_CASE("a local particle that its instance carries into the game's world hits it") {
    sb::EffectLayer layer = with({fx::Collide{.query = true, .kill = true}});
    layer.space = sb::Space::local;
    Solo solo{asset_of({.layers = {layer, marks({"shot"})}}), {y_axis}};
    solo.world.set_query([](std::span<const sb::QuerySegment> segments, std::span<std::optional<sb::SurfaceHit>> hits) {
        if (segments[0].from.y >= 0 && segments[0].to.y < 0) hits[0] = {glm::vec3{0}, y_axis};
    });
    solo.play(frame).world.move(solo.handle, {-y_axis});
    CHECK(solo.play(frame).count(0) == 0);
    CHECK(gap(solo.only(1).position, glm::vec3{0}) < 1e-2f);
}
