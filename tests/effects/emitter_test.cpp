#include "fixtures.hpp"

using namespace test;

TEST_CASE("a layer's births follow its delay, rate, bursts and duration at any frame rate") {
    sb::EffectLayer layer = shot();
    layer.delay = 0.33f;
    layer.emitter.rate = 10;
    layer.emitter.duration = 1.05f;
    layer.emitter.bursts = {{0, 3}, {0.5f, 2, 1, 0.25f}};
    layer.emitter.start.velocity = x_axis;
    for (const float hertz : {5.0f, 30.0f, 60.0f, 145.0f}) {
        CAPTURE(hertz);
        Solo solo{layer};
        CHECK(solo.play(0.2f, hertz).count() == 0);
        std::vector<float> births;
        for (const auto& p : solo.play(1.8f, hertz).particles()) births.push_back(2 - 0.33f - p.position.x);
        std::vector<float> expected{0, 0, 0, 0.5f, 0.5f, 0.75f, 0.75f};
        for (int i = 1; i <= 10; ++i) expected.push_back(0.1f * static_cast<float>(i));
        std::sort(births.begin(), births.end());
        std::sort(expected.begin(), expected.end());
        REQUIRE(births.size() == expected.size());
        for (std::size_t i = 0; i < births.size(); ++i) CHECK(gap(births[i], expected[i]) < 1e-4f);
    }
}

TEST_CASE("a burst comes exactly once in each cycle, wherever the steps end") {
    sb::Random random{1};
    for (int round = 0; round < 40; ++round) {
        sb::EffectLayer layer = shot();
        layer.delay = 0.05f * static_cast<float>(below(random, 8));
        layer.emitter.bursts = {{0.05f * static_cast<float>(below(random, 5)), 1}};
        const float hertz = round % 2 == 0 ? 20.0f : 60.0f;
        CHECK(Solo{layer}.play(1, hertz).count() == 1);
        layer.emitter.duration = 0.25f;
        layer.emitter.loop = true;
        const float first = layer.delay + layer.emitter.bursts[0].time;
        CHECK(Solo{layer}.play(first + 2.1f, hertz).count() == 9);
    }
}

TEST_CASE("an instance goes when its last particle has, and a stopped one plays out") {
    Solo once{shot({}, 5, 0.5f)};
    CHECK(once.play(0.45f).world.alive(once.handle));
    CHECK_FALSE(once.play(0.1f).world.alive(once.handle));
    CHECK(once.world.stats().instances == 0);

    Solo steady{asset_of({.layers = {{.name = "a", .emitter = {.rate = 10}}, marks({"a"})}})};
    steady.play(0.55f).world.stop(steady.handle);
    CHECK(steady.play(2).count(0) == 0);
    CHECK(steady.count(1) == 5);
    CHECK_FALSE(Solo{sb::EffectAsset{}}.play(0.1f).world.stats().instances);
}

TEST_CASE("a stop ends particles that would live for ever, through their curves") {
    sb::EffectLayer layer = shot({}, 1, sb::endless);
    layer.modules = {sb::SizeOverLife{{{0, 1}, {1, 0}}}};
    layer.linger = 2;
    const sb::EffectAsset asset = asset_of(layer);
    Solo solo{asset};
    const sb::EffectHandle other = solo.world.spawn(asset);
    solo.play(3).world.stop(solo.handle);
    CHECK(solo.play(0.5f).only().size == doctest::Approx(0.75));
    CHECK_FALSE(solo.play(1.6f).world.alive(solo.handle));
    CHECK(particles_of(solo.world, other).at(0).size == 1);
}

TEST_CASE("a moving instance leaves its births along the way, and a teleport leaves none") {
    sb::EffectLayer layer = shot({}, 0);
    layer.emitter.rate_over_distance = 2;
    for (const float scale : {1.0f, 100.0f}) {
        Solo solo{layer, {.scale = glm::vec3{scale}}};
        solo.world.move(solo.handle, {x_axis * 5.2f * scale, glm::angleAxis(1.0f, y_axis), glm::vec3{scale}});
        const Particles left = solo.play(frame).particles();
        REQUIRE(left.size() == 10);
        for (std::size_t i = 0; i < 10; ++i) CHECK(gap(left[i].position / scale, x_axis * 0.5f * float(i + 1)) < 1e-4f);
        solo.world.teleport(solo.handle, {{90, 9, 9}, glm::angleAxis(2.0f, x_axis), {-2 * scale, scale, scale}});
        const Particles after = solo.play(0.1f).particles();
        REQUIRE(after.size() == 10);
        for (std::size_t i = 0; i < 10; ++i) {
            CHECK(gap(after[i].position, left[i].position) < 1e-4f * scale);
            CHECK(after[i].size == doctest::Approx(scale));
        }
    }
}

TEST_CASE("a layer in local space goes with its instance, and one in world space may inherit its velocity") {
    sb::EffectLayer local = shot(x_axis);
    local.space = sb::Space::local;
    Solo carried{local};
    carried.play(1).world.move(carried.handle, {{0, 0, 5}, glm::angleAxis(pi / 2, z_axis), glm::vec3{2}});
    CHECK(gap(carried.play(1).only().position, {0, 4, 5}) < 1e-4f);

    sb::EffectLayer thrown = shot();
    thrown.emitter.inherit_velocity = 0.5f;
    Solo solo{thrown};
    solo.world.move(solo.handle, {x_axis * 6.0f * frame, glm::angleAxis(1.0f, y_axis)});
    CHECK(gap(solo.play(1).only().position, x_axis * 3.0f) < 1e-4f);
}

TEST_CASE("parameters drive each instance's fields apart") {
    sb::EffectLayer layer = shot({}, 4);
    layer.emitter.amount = {1.0f, "more"};
    layer.emitter.start.velocity = {glm::vec3{2}, "aim"};
    layer.emitter.start.color = {glm::vec4{1, 0.5f, 1, 1}, "paint"};
    layer.emitter.start.size = {sb::Range{3}, "more"};
    const sb::EffectAsset asset =
        asset_of({.parameters = {sb::fx::Number{"more"}, sb::fx::Vector{"aim", y_axis}, sb::fx::Color{"paint"}},
                  .layers = {layer}});
    Solo solo{asset};
    const sb::EffectHandle other = solo.world.spawn(asset);
    CHECK(solo.world.set(other, "more", 2.5f));
    CHECK(solo.world.set(other, "aim", x_axis));
    CHECK(solo.world.set(other, "paint", glm::vec4{0, 1, 0, 1}));
    CHECK_FALSE(solo.world.set(other, "aim", 1.0f));
    CHECK_FALSE(solo.world.set(other, "nothing", 1.0f));
    CHECK_FALSE(solo.world.set(other, "more", not_a_number));
    solo.play(1);
    CHECK(solo.count() == 4);
    CHECK(gap(solo.particles()[0].position, y_axis * 2.0f) < 1e-4f);
    const Particles changed = particles_of(solo.world, other);
    REQUIRE(changed.size() == 10);
    CHECK(gap(changed[0].position, x_axis * 2.0f) < 1e-4f);
    CHECK(changed[0].color == glm::vec4{0, 0.5f, 0, 1});
    CHECK(changed[0].size == 7.5f);
}

TEST_CASE("a seed plays the same way whenever and beside whatever it is spawned, and others differ") {
    const sb::EffectAsset asset = asset_of(busy_layers());
    Solo alone{asset};
    alone.play(0.8f);
    sb::EffectWorld world{{.max_instances = 8, .max_particles = 4000}};
    const sb::EffectHandle first = world.spawn(asset);
    const sb::EffectHandle second = world.spawn(asset);
    run(world, 0.3f);
    CHECK(gap(particles_of(world, first)[0].position, particles_of(world, second)[0].position) > 0.01f);
    const sb::EffectHandle same = world.spawn(asset, {}, {.seed = 7});
    run(world, 0.8f);
    for (std::size_t layer = 0; layer < 7; ++layer) {
        const Particles expected = alone.particles(layer);
        const Particles found = particles_of(world, same, layer);
        REQUIRE(found.size() == expected.size());
        CHECK(!found.empty());
        for (std::size_t i = 0; i < found.size(); ++i) CHECK(gap(found[i].position, expected[i].position) < 1e-5f);
    }
}

TEST_CASE("a layer spawns from a death where and when it happened, with what it inherits") {
    sb::EffectLayer rocket = shot({1, 8, 0}, 1, 0.73f);
    rocket.modules = {fx::Gravity{{0, -10, 0}}, sb::ColorOverLife{{{0, glm::vec4{1}}, {1, glm::vec4{0}}}}};
    rocket.emitter.start.color = {1, 0.5f, 0, 1};
    rocket.emitter.start.size = 3;
    rocket.emitter.start.custom = {1, 2, 3, 4};
    const fx::Source all{"shot", fx::Moment::death, 1, glm::vec3{0}, 0.5f, true, true, true, true};
    const sb::EffectAsset asset =
        asset_of({.layers = {marks(all), rocket, marks({"marks", fx::Moment::birth}, "echo")}});
    const glm::vec3 top{0.73f, 8 * 0.73f - 5 * 0.73f * 0.73f, 0};
    for (const float hertz : {4.0f, 30.0f, 144.0f}) {
        Solo solo{asset};
        const sb::EffectParticle star = solo.play(1, hertz).only(0);
        CHECK(gap(star.velocity, glm::vec3{1, 0.7f, 0} * 0.5f) < 1e-3f);
        CHECK(gap(star.position, top + star.velocity * 0.27f) < 1e-3f);
        CHECK(star.color == glm::vec4{1, 0.5f, 0, 1});
        CHECK(star.size == 3);
        CHECK(star.custom == glm::vec4{1, 2, 3, 4});
        CHECK(gap(solo.only(2).position, top) < 1e-3f);
    }
}

TEST_CASE("a layer spawns from a collision on the surface, turned onto its normal, and as old as it should be") {
    const glm::vec3 slope = glm::normalize(glm::vec3{1, 1, 0});
    for (const bool kill : {false, true})
        for (const float hertz : {4.0f, 60.0f}) {
            sb::EffectLayer drop = shot({0, -2, 0});
            drop.modules = {fx::Collide{.solids = {sb::Plane{slope, {0, -1.1f, 0}}}, .kill = kill}};
            sb::EffectLayer splash = marks({"shot", kill ? fx::Moment::death : fx::Moment::collision, 1, z_axis});
            splash.emitter.start.velocity = z_axis;
            const sb::EffectParticle p = Solo{asset_of({.layers = {drop, splash}})}.play(1, hertz).only(1);
            CHECK(gap(p.position, glm::vec3{0, -1.1f, 0} + slope * 0.45f) < 1e-3f);
            CHECK(gap(sb::quat_from_xyzw(p.orientation) * z_axis, slope) < 1e-4f);
        }
}

TEST_CASE("a layer spawns in flight evenly along the path, and only within its own time") {
    sb::EffectLayer rocket = shot({4, 5, 0}, 1, 1);
    rocket.modules = {fx::Gravity{{0, -10, 0}}};
    sb::EffectLayer late = marks({"shot", fx::Moment::flight, 20}, "late");
    late.delay = 0.5f;
    late.emitter.duration = 0.25f;
    for (const float hertz : {4.0f, 60.0f}) {
        Solo solo{asset_of({.layers = {rocket, marks({"shot", fx::Moment::flight, 20}), late}})};
        Particles puffs = solo.play(1.5f, hertz).particles(1);
        REQUIRE(puffs.size() == 20);
        std::sort(puffs.begin(), puffs.end(), [](const auto& a, const auto& b) { return a.position.x < b.position.x; });
        for (std::size_t i = 0; i < puffs.size(); ++i) {
            const float time = puffs[0].position.x / 4 + 0.05f * static_cast<float>(i);
            CHECK(gap(puffs[i].position, {4 * time, 5 * time - 5 * time * time, 0}) < 1e-3f);
        }
        CHECK(solo.count(2) == 5);
        for (const auto& p : solo.particles(2)) CHECK(gap(p.position.x, 2.5f) <= 0.5f);
    }
}

TEST_CASE("a fraction of a birth is its chance") {
    Solo solo{asset_of({.layers = {shot({}, 1000, 0.1f), marks({"shot", fx::Moment::death, 1.3f})}})};
    CHECK(static_cast<double>(solo.play(0.5f).count(1)) == doctest::Approx(1300).epsilon(0.04));
}

TEST_CASE("newborns are turned as the layer says, and may come from a surface") {
    sb::EffectLayer layer = shot({0, 0, -3}, 2000);
    const auto axes = [&](const glm::vec3& axis) {
        glm::vec3 sum{0};
        for (const auto& p : Solo{layer}.play(frame).particles()) sum += sb::quat_from_xyzw(p.orientation) * axis;
        return sum / 2000.0f;
    };
    layer.emitter.start.normal = {0, 5, 0};
    CHECK(gap(axes(z_axis), y_axis) < 1e-3f);
    layer.emitter.start.orientation = fx::Orientation::velocity;
    CHECK(gap(axes(y_axis), -z_axis) < 1e-3f);
    layer.emitter.start.orientation = fx::Orientation::random;
    for (const glm::vec3& axis : {x_axis, y_axis, z_axis}) CHECK(glm::length(axes(axis)) < 0.07f);

    sb::EffectLibrary library;
    const glm::vec3 corners[] = {{0, 0, 2}, {1, 0, 2}, {0, 1, 2}};
    library.add_surface("sail", *sb::FromMesh::create(corners));
    layer = shot({}, 50);
    layer.emitter.shape = fx::FromSurface{"sail"};
    const Particles born = Solo{asset_of({.layers = {layer}}, library)}.play(frame).particles();
    CHECK(born.size() == 50);
    for (const auto& p : born) CHECK((gap(p.position.z, 2) < 1e-5f && p.position.x + p.position.y <= 1.0001f));
}

TEST_CASE("a description that cannot play is refused with its field") {
    sb::EffectLayer layer = shot();
    layer.modules = {fx::Drag{not_a_number}};
    CHECK_REFUSED("layers[0].modules[0].strength", sb::EffectAsset::create({.layers = {layer}}));
    CHECK_REFUSED("in a circle", sb::EffectAsset::create({.layers = {marks({"b"}, "a"), marks({"a"}, "b")}}));
    CHECK_REFUSED("'shot'", sb::EffectAsset::create({.layers = {shot(), marks({"shoot"})}}));
    layer.modules = {fx::Drag{{1.0f, "missing"}}};
    CHECK_REFUSED("no parameter 'missing'", sb::validate(sb::EffectAssetDesc{.layers = {layer}}));
}

TEST_CASE("births by distance follow the emitter's own path, to its end, and stay few as an effect shrinks away") {
    sb::EffectLayer layer = shot({}, 0);
    layer.emitter.rate_over_distance = 10;
    Solo shrinking{layer};
    for (int step = 1; step <= 60; ++step) {
        const float time = static_cast<float>(step) * frame;
        shrinking.world.move(shrinking.handle,
                             {.translation = x_axis * 10.0f * time, .scale = glm::vec3{std::max(1 - 2 * time, 0.0f)}});
        if (step == 60) shrinking.world.stop(shrinking.handle);
        shrinking.play(frame);
    }
    CHECK(shrinking.count() == 100);

    layer.emitter.position = {2, 0, 0};
    layer.emitter.inherit_velocity = 1;
    Solo turning{layer};
    turning.world.move(turning.handle, {.rotation = glm::angleAxis(0.06f, z_axis)});
    CHECK(gap(turning.play(0.01f, 100).only().velocity, y_axis * 12.0f) < 0.4f);

    sb::EffectLayer part = shot({}, 1, 0.01f);
    part.space = sb::Space::local;
    Solo carried{asset_of({.layers = {part, marks({.layer = "shot", .inherit_velocity = 0.5f})}})};
    carried.world.move(carried.handle, {x_axis});
    const sb::EffectParticle spark = carried.play(0.1f, 10).only(1);
    CHECK(gap(spark.velocity, x_axis * 5.0f) < 1e-3f);
    CHECK(gap(spark.position, x_axis * 0.55f) < 1e-3f);
}

TEST_CASE("a layer's cap drops no birth that would fit, however long the steps") {
    const sb::EffectLayer brief{
        .name = "a", .max_particles = 100, .emitter = {.rate = 900, .start = {.lifetime = 0.1f}}};
    sb::EffectLayer beat = shot({}, 1, 0.5f);
    beat.max_particles = 1;
    beat.emitter.duration = 0.5f;
    beat.emitter.loop = true;
    for (const float hertz : {5.0f, 30.0f, 60.0f, 144.0f}) {
        CHECK(gap(static_cast<float>(Solo{asset_of({.layers = {brief, marks({"a"})}})}.play(2, hertz).count(1)),
                  1710) <= 1);
        CHECK(Solo{beat}.play(6.2f, hertz).world.stats().born == 13);
    }
}

TEST_CASE("a prewarmed instance is as if it had played, and no other has moved on") {
    const sb::EffectAsset asset = asset_of(busy_layers());
    Solo warmed{asset};
    const sb::EffectHandle other = warmed.world.spawn(asset);
    CHECK(warmed.world.prewarm(warmed.handle, 1, 0.0625f));
    CHECK(particles_of(warmed.world, other).empty());
    Solo played{asset};
    played.play(1.25f, 16);
    warmed.play(0.25f, 16);
    for (std::size_t layer = 0; layer < 7; ++layer) CHECK(warmed.count(layer) == played.count(layer));
    CHECK(gap(warmed.particles(1).at(0).position, played.particles(1).at(0).position) < 1e-5f);
    CHECK(warmed.world.prewarm(other, 1e9f));
    CHECK_FALSE(warmed.world.alive(other));
}

TEST_CASE("an asset's emission ends with its last layer that has births of its own") {
    sb::EffectAssetDesc desc{.layers = {{.name = "a", .delay = 1, .emitter = {.rate = 5, .duration = 2}},
                                        {.name = "b", .emitter = {.source = {.layer = "a"}}}}};
    CHECK(sb::EffectAsset::create(desc)->emission_time() == 3);
    desc.layers[0].emitter.loop = true;
    CHECK(sb::EffectAsset::create(desc)->emission_time() == sb::endless);
}
