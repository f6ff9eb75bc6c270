#include "fixtures.hpp"

using namespace test;

namespace {

sb::EffectAsset fountain_of(float rate, std::uint32_t priority = 4) {
    return asset_of({.priority = priority,
                     .layers = {{.name = "drops",
                                 .emitter = {.rate = rate, .start = {.size = 0.1f}},
                                 .modules = {fx::Gravity{{0, -1, 0}}}}}});
}

std::size_t count_of(const sb::EffectWorld& world, sb::EffectHandle handle) {
    return world.layer_stats(handle, 0).particles;
}

} // namespace

TEST_CASE("a handle is safe after its instance has gone, and after its place is taken") {
    const sb::EffectAsset asset = fountain_of(100);
    sb::EffectWorld world{{.max_instances = 2, .max_particles = 500}};
    const sb::EffectHandle first = world.spawn(asset);
    const sb::EffectHandle second = world.spawn(asset);
    CHECK_FALSE(world.spawn(asset));
    run(world, 0.5f);
    CHECK(world.kill(first));
    CHECK(world.stats().particles == 50);
    CHECK_FALSE(world.spawn(asset, {glm::vec3{not_a_number}}));
    const sb::EffectHandle third = world.spawn(asset);
    CHECK(third.slot == first.slot);
    for (const sb::EffectHandle gone : {first, sb::EffectHandle{}, sb::EffectHandle{99, 1}}) {
        CHECK_FALSE((world.alive(gone) || world.move(gone, {}) || world.teleport(gone, {}) ||
                     world.tint(gone, glm::vec4{1}) || world.set(gone, "a", 1.0f) || world.stop(gone) ||
                     world.kill(gone)));
        CHECK(world.bounds(gone).empty());
        CHECK(particles_of(world, gone).empty());
    }
    run(world, 0.1f);
    CHECK(particles_of(world, second).size() == 60);
    CHECK(particles_of(world, third).size() == 10);
    CHECK(world.stats().refused_spawns == 2);
    world.remove(asset);
    CHECK(world.stats().instances + world.stats().particles == 0);
    const sb::EffectWorld taken = std::move(world);
    CHECK(taken.stats().born == 120);
}

TEST_CASE("the budget holds, gives way to priority from the oldest, and is shared between equals") {
    sb::EffectWorld world{{.max_instances = 8, .max_particles = 1000}};
    const sb::EffectHandle ambient = world.spawn(fountain_of(1000, 1));
    run(world, 1);
    const sb::EffectHandle vital = world.spawn(asset_of(shot({}, 600)), {}, {.priority = 9});
    world.update(frame);
    CHECK(count_of(world, vital) == 600);
    CHECK(world.stats().particles <= 1000);
    CHECK(world.stats().evicted >= 580);
    for (const auto& p : particles_of(world, ambient)) CHECK(p.life > 0.55f);
    const sb::EffectHandle lesser = world.spawn(asset_of(shot({}, 900)), {}, {.priority = 0});
    run(world, 1);
    CHECK(count_of(world, vital) == 600);
    CHECK(count_of(world, lesser) <= 20);
    CHECK(world.stats().dropped > 900);

    world.clear();
    const sb::EffectAsset greedy = fountain_of(5000);
    const sb::EffectHandle first = world.spawn(greedy);
    run(world, 1);
    const sb::EffectHandle rivals[] = {first, world.spawn(greedy), world.spawn(fountain_of(5001))};
    run(world, 4);
    for (const sb::EffectHandle rival : rivals) CHECK(count_of(world, rival) > 100);

    sb::EffectLayer capped = shot({}, 50);
    capped.max_particles = 8;
    CHECK(Solo{capped}.play(frame).count() == 8);
}

TEST_CASE("emission falls with the distance from the nearest eye, for the instance's size") {
    sb::EffectAssetDesc desc{.lod = {10, 30, 0.2f}, .layers = {shot({}, 100)}};
    desc.layers[0].emitter.rate = 100;
    const auto born = [&](float distance, float scale) {
        Solo solo{asset_of(desc), {.scale = glm::vec3{scale}}};
        const sb::EffectView views[] = {view_from(z_axis * distance), view_from(x_axis * 5000.0f)};
        solo.world.set_views(views);
        return solo.play(1).count();
    };
    CHECK(born(9, 1) == 200);
    CHECK(born(20, 1) == 120);
    CHECK(born(500, 1) == 40);
    CHECK(born(2000, 100) == 120);
}

TEST_CASE("an instance out of view is stepped less often, and is right in the frame in which it is seen again") {
    const sb::EffectAsset asset = fountain_of(47);
    for (int hidden = 30; hidden < 47; ++hidden) {
        Solo watched{asset};
        Solo unwatched{asset};
        unwatched.world.set_view(view_from({0, 0, 30}, {0, 0, 60}));
        int changes = 0;
        for (int step = 0; step < hidden; ++step) {
            const std::size_t before = unwatched.count();
            watched.play(frame);
            changes += unwatched.play(frame).count() != before && step >= 16 ? 1 : 0;
        }
        CHECK(changes <= (hidden - 16) / 8 + 1);
        CHECK(unwatched.world.stats().unseen_instances == 1);
        if (hidden % 2 == 0) {
            unwatched.world.set_view(view_from({0, 0, 30}));
        } else {
            for (Solo* solo : {&watched, &unwatched}) solo->world.teleport(solo->handle, {{0, 0, 60}});
        }
        const Particles expected = watched.play(frame).particles();
        const Particles found = unwatched.play(frame).particles();
        CHECK(unwatched.world.stats().unseen_instances == 0);
        REQUIRE(found.size() == expected.size());
        for (std::size_t i = 0; i < found.size(); ++i) CHECK(gap(found[i].position, expected[i].position) < 1e-4f);
    }
}

TEST_CASE("an instance out of view still ends, and one whose particles fly into view is not late") {
    Solo brief{shot({}, 3, 0.5f)};
    brief.world.set_view(view_from({0, 0, 30}, {0, 0, 60}));
    CHECK_FALSE(brief.play(0.7f).world.alive(brief.handle));

    const sb::EffectView view = view_from({60, 0, 10}, {60, 0, 0});
    Solo bullet{shot(x_axis * 40.0f)};
    bullet.world.set_view(view);
    CHECK(bullet.play(0.5f).world.stats().unseen_instances == 1);
    CHECK(gap(glm::vec3{bullet.play(0.9f).batch(view).sprites[0].position}, x_axis * 56.0f) < 1e-3f);
}

TEST_CASE("a reloaded asset takes effect on living instances, which keep what has the same name") {
    sb::EffectAssetDesc desc{.parameters = {sb::fx::Number{"pull", 1}}, .layers = {shot(x_axis, 3), shot(y_axis, 5)}};
    desc.layers[1].name = "doomed";
    desc.layers[0].renderer = fx::Trails{};
    const sb::EffectAsset old = asset_of(desc);
    Solo solo{old};
    const sb::EffectHandle plain = solo.world.spawn(old);
    solo.world.set(solo.handle, "pull", 4.0f);
    solo.play(1);
    desc.parameters = {sb::fx::Number{"new"}, sb::fx::Number{"pull", 2}};
    desc.layers = {{.name = "fresh", .emitter = {.rate = 10, .start = {.lifetime = 9}}, .renderer = fx::Hidden{}},
                   desc.layers[0]};
    desc.layers[1].modules = {fx::Gravity{{z_axis, "pull"}}};
    desc.layers[1].renderer = fx::Trails{.points = 5};
    const sb::EffectAsset next = asset_of(desc);
    solo.world.replace(old, next);
    CHECK(solo.world.stats().particles == 6);
    CHECK(solo.batch().vertices.size() == 6 * 4 * 6);
    solo.play(1);
    CHECK(solo.count(0) == 10);
    CHECK(gap(solo.particles(1).at(2).position, {2, 0, 2}) < 1e-4f);
    CHECK(gap(particles_of(solo.world, plain, 1).at(2).position, {2, 0, 1}) < 1e-4f);

    desc.layers[1].name = "renamed";
    desc.layers[1].renderer = fx::Sprites{};
    solo.world.replace(next, asset_of(desc));
    CHECK(solo.play(frame).batch().sprites.size() == 6);

    sb::EffectLayer faded = shot();
    faded.modules = {sb::SizeOverLife{{{0, 0}}}, sb::ColorOverLife{{{0, glm::vec4{0}}}}};
    const sb::EffectAsset hidden = asset_of(faded);
    Solo shown{hidden};
    shown.play(frame).world.replace(hidden, asset_of(shot()));
    CHECK(shown.play(frame).only().size + shown.only().color.w == 2);
}

TEST_CASE("a shift of the origin takes along particles, trails and what is the world's") {
    sb::EffectAssetDesc desc = busy_layers();
    desc.layers[0].modules = {fx::Gravity{{0, -9, 0}}, fx::Attractor{{1, 2, 3}, 5, 2, sb::Space::world},
                              fx::Noise{.space = sb::Space::world}, fx::Collide{.world_solids = {sb::Plane{y_axis}}}};
    const glm::vec3 offset{64, -32, 16};
    Solo still{asset_of(desc)};
    Solo shifted{asset_of(desc)};
    shifted.play(0.5f).world.shift_origin(offset);
    shifted.play(0.1f);
    still.play(0.6f);
    for (int look = 0; look < 2; ++look, still.play(0.4f), shifted.play(0.4f))
        for (std::size_t layer = 0; layer < 7; ++layer) {
            const sb::EffectLayerStats was = still.world.layer_stats(still.handle, layer);
            const sb::EffectLayerStats now = shifted.world.layer_stats(shifted.handle, layer);
            REQUIRE(now.particles == was.particles);
            if (was.particles > 0)
                CHECK(worse(gap(now.bounds.low - offset, was.bounds.low),
                            gap(now.bounds.high - offset, was.bounds.high)) < 1e-3f);
        }
}

TEST_CASE("an effect is the same effect when it is scaled, turned, mirrored, far away or at another frame rate") {
    const sb::EffectAsset asset = asset_of(busy_layers());
    Solo plain{asset};
    plain.play(1);
    sb::Random random{3};
    for (int round = 0; round < 12; ++round) {
        CAPTURE(round);
        const float size = round % 3 == 0 ? 100 : random.uniform(0.01f, 3);
        const sb::Transform at{random.direction() * (round % 2 == 0 ? 2000 * size : 1), random_turn(random),
                               glm::vec3{round % 4 == 1 ? -size : size, size, size}};
        Solo placed{asset, at};
        placed.play(1, round < 8 ? 60.0f : (round % 2 == 0 ? 30.0f : 240.0f));
        // A collision gives ids by its time, which may round either way, so those are matched by place.
        for (std::size_t layer = 0; layer < 7; ++layer) {
            const Particles expected = plain.particles(layer);
            const Particles found = placed.particles(layer);
            CAPTURE(layer);
            REQUIRE(found.size() == expected.size());
            for (const auto& p : found) {
                float nearest = infinite;
                for (const auto& q : expected)
                    nearest =
                        std::min(nearest, gap(at.local_point(p.position), q.position) + gap(p.size / size, q.size));
                CHECK(nearest < (round < 8 ? 1e-3f : 0.03f));
            }
        }
    }
}

TEST_CASE("a bad value spoils nothing, and an absurd one ends quickly") {
    Solo clean{asset_of(busy_layers())};
    Solo upset{asset_of(busy_layers())};
    for (const float bad : {not_a_number, infinite, -infinite, -1.0f}) {
        clean.play(0.2f);
        upset.play(0.2f).world.update(bad);
        if (bad == -1) continue;
        CHECK_FALSE(upset.world.move(upset.handle, {glm::vec3{bad}}));
        CHECK_FALSE(upset.world.tint(upset.handle, glm::vec4{bad}));
        upset.world.shift_origin(glm::vec3{bad});
        upset.world.set_view({{glm::vec3{bad}}});
        upset.list.fill(upset.world, {{glm::vec3{bad}}});
    }
    CHECK(state_of(upset.world) == state_of(clean.world));

    upset.world.set(upset.handle, "power", 1e30f);
    upset.world.move(upset.handle, {glm::vec3{1e30f}, sb::quat_from_xyzw(glm::vec4{0}), glm::vec3{0}});
    upset.play(0.1f).world.update(1e30f);
    CHECK(upset.world.stats().particles <= 4000);
    upset.list.fill(upset.world, {});
    CHECK_FALSE(upset.play(5, 4).world.alive(upset.handle));
    CHECK(upset.world.stats().particles == 0);
}

TEST_CASE("through any calls the counts stay true, and the boxes hold all that is drawn") {
    for (std::uint32_t seed = 0; seed < 2; ++seed) {
        Skirmish game{seed};
        std::size_t unseen = 0;
        for (int step = 0; step < 150; ++step) {
            game.step();
            if (step == 100) game.world.replace(game.assets[0], game.assets[1]);
            unseen += game.world.stats().unseen_instances;
            if (step % 5 != 0) continue;
            std::size_t particles = 0;
            std::vector<sb::Aabb> boxes;
            for (std::uint32_t slot = 0; slot < 24; ++slot)
                for (std::uint32_t generation = 1; generation < 20; ++generation) {
                    const sb::EffectHandle handle{slot, generation};
                    if (!game.world.alive(handle)) continue;
                    boxes.push_back({game.world.bounds(handle).low - 1e-3f, game.world.bounds(handle).high + 1e-3f});
                    for (std::size_t layer = 0; layer < 7; ++layer)
                        particles += particles_of(game.world, handle, layer).size();
                }
            REQUIRE(particles == game.world.stats().particles);
            REQUIRE(boxes.size() == game.world.stats().instances);
            std::size_t outside = 0;
            const auto check = [&](const glm::vec3& point) {
                outside +=
                    std::none_of(boxes.begin(), boxes.end(), [&](const auto& box) { return box.contains(point); }) ? 1U
                                                                                                                   : 0U;
            };
            for (const sb::EffectBatch& batch : game.list.batches()) {
                for (const sb::ColorVertex& vertex : batch.vertices) check(vertex.position);
                for (const sb::EffectSprite& it : batch.sprites)
                    for (const float side : {-1.0f, 1.0f}) check(it.position + it.right * side + it.up);
            }
            REQUIRE(outside == 0);
        }
        CHECK(unseen > 300);
        CHECK(game.world.stats().evicted > 0);
    }
}
