#include "../effects/fixtures.hpp"
#include "fixtures.hpp"

#include <sparkbone/gl/gpu_layers.hpp>

using namespace test;

namespace {

// The same effects in a world without a GPU, which is the oracle, and in one with.
struct TwinWorlds {
    sb::EffectWorld cpu{{.max_instances = 16, .max_particles = 20000}};
    sb::EffectWorld world = cpu;
    sb::gl::GpuLayers gpu = (app(), made(sb::gl::GpuLayers::create()));

    template <class Act> auto both(Act act) {
        act(cpu);
        return act(world);
    }
    sb::EffectHandle spawn(const sb::EffectAsset& asset, const sb::Transform& at = {}) {
        return both([&](sb::EffectWorld& it) { return it.spawn(asset, at); });
    }
    void update(float dt) {
        cpu.update(dt);
        REQUIRE(failure(gpu.update(world, dt)) == "(it succeeded)");
    }

    void check(sb::EffectHandle handle, std::size_t layer = 0, std::size_t least = 20) const {
        const Particles expected = particles_of(cpu, handle, layer);
        const Particles found = sorted_by_id(gpu.read_back(world, handle, layer));
        CHECK(expected.size() >= least);
        REQUIRE(found.size() == expected.size());
        float worst = 0;
        for (std::size_t i = 0; i < found.size(); ++i) {
            for (const float each :
                 {particle_gap(found[i], expected[i]), gap(found[i].orientation, expected[i].orientation) / 10,
                  gap(found[i].custom, expected[i].custom), gap(found[i].aspect, expected[i].aspect)})
                worst = worse(worst, each);
            CHECK(world.bounds(handle).contains(expected[i].position));
        }
        CHECK(worst < 1e-3f);
        CHECK(gpu.particles(handle, layer) >= found.size());
    }
};

sb::EffectLayer gpu_layer(std::vector<fx::Module> modules = {fx::Gravity{{0, -3, 0}}}) {
    return {.name = "many",
            .emitter = {.rate = 150,
                        .shape = sb::FromSphere{0.5f},
                        .start = {.speed = {1, 3}, .lifetime = {0.3f, 1.2f}, .size = {0.1f, 0.2f}}},
            .modules = std::move(modules),
            .gpu = true};
}

sb::Transform wandering(float t) {
    return {{std::sin(2 * t), t, 0}, glm::angleAxis(t, y_axis), glm::vec3{-1, 1, 1} * (1 + t / 4)};
}

} // namespace

TEST_CASE("each module of a layer runs on the GPU as on the CPU, under moving instances and their parameters") {
    const sb::Curve curve{{0, 1}, {0.3f, 2}, {0.6f, 0.5f}, {1, 1}};
    const sb::Gradient gradient{{0, glm::vec4{1}}, {1, {0, 1, 0, 0}}};
    const sb::Driven<float> power{2.0f, "power"};
    const std::vector<fx::Module> lists[] = {
        {fx::Gravity{{0, -5, 0}, sb::Space::world}, fx::Drag{power}, fx::Wind{{glm::vec3{1}, "aim"}}, fx::Noise{power},
         fx::SpeedLimit{2.5f}, fx::SizeOverLife{curve}, fx::ColorBySpeed{{0, 3}, gradient}, fx::Spin{{1, 2}},
         fx::Flipbook{4}, fx::Tumble{.settle = y_axis}},
        {fx::Attractor{{0, 4, 0}, power, 2, sb::Space::world}, fx::Vortex{{3, 0, 0}},
         fx::Noise{.space = sb::Space::world}, fx::VectorField{2, 1, 1, {x_axis, y_axis}, glm::vec3{0}, glm::vec3{20}},
         fx::KeepInPlane{.space = sb::Space::world}, fx::ColorOverLife{gradient}, fx::SizeBySpeed{{0, 3}, curve},
         fx::AspectOverLife{curve}, fx::CustomOverLife{gradient}, fx::FaceVelocity{}},
        {fx::Gravity{{0, -9, 0}},
         fx::Collide{.solids = {sb::Sphere{-1.5f * y_axis, 0.7f}},
                     .world_solids = {sb::Plane{y_axis, -y_axis}},
                     .friction = 0.3f,
                     .align = true},
         fx::Collide{.solids = {sb::Plane{x_axis, -x_axis}}, .kill = true}}};
    TwinWorlds twins;
    int index = 0;
    for (const std::vector<fx::Module>& modules : lists) {
        CAPTURE(index);
        sb::EffectLayer layer = gpu_layer(modules);
        layer.space = index++ == 1 ? sb::Space::local : sb::Space::world;
        const sb::EffectAsset asset =
            asset_of({.parameters = {sb::fx::Number{"power"}, sb::fx::Vector{"aim", x_axis}}, .layers = {layer}});
        const sb::EffectHandle still = twins.spawn(asset, {z_axis});
        const sb::EffectHandle moving = twins.spawn(asset, wandering(0));
        twins.both([&](sb::EffectWorld& world) { return world.set(moving, "power", 0.3f); });
        for (int step = 1; step <= 120; ++step) {
            twins.both([&](sb::EffectWorld& world) {
                if (step == 100) world.shift_origin({0.25f, 0, 0});
                return world.move(moving, wandering(static_cast<float>(step) * frame));
            });
            twins.update(step % 30 == 0 ? 0.07f : frame);
        }
        twins.check(still);
        twins.check(moving);
        CHECK(twins.world.stats().particles == 0);
        twins.both([&](sb::EffectWorld& world) { world.remove(asset); });
    }
}

TEST_CASE("an instance with a GPU layer is culled, stopped, killed and finished as any other") {
    sb::EffectLayer sparks = gpu_layer();
    sparks.emitter.source = {.layer = "shot", .on = fx::Moment::flight, .count = 100};
    sb::EffectLayer lasting = shot(x_axis, 30, sb::endless);
    lasting.name = "lasting";
    lasting.gpu = true;
    const sb::EffectAsset asset = asset_of({.layers = {sparks, shot(y_axis, 1, 3), lasting}});
    TwinWorlds twins;
    const sb::EffectHandle killed = twins.spawn(asset);
    const sb::EffectHandle hidden = twins.spawn(asset, {z_axis * 100.0f});
    twins.both([](sb::EffectWorld& world) { world.set_view(view_from(z_axis * 10.0f)); });
    run(twins, 1);
    CHECK(twins.world.stats().unseen_instances == 1);
    twins.both([&](sb::EffectWorld& world) { return world.kill(killed); });
    twins.update(frame);
    const sb::EffectHandle heir = twins.spawn(asset);
    CHECK(heir.slot == killed.slot);
    twins.both([](sb::EffectWorld& world) { world.set_views({}); });
    run(twins, 0.5f);
    twins.both([&](sb::EffectWorld& world) { return world.stop(heir); });
    run(twins, 0.2f);
    for (const sb::EffectHandle handle : {hidden, heir}) {
        twins.check(handle, 0);
        twins.check(handle, 2);
    }
    CHECK(twins.gpu.particles(killed, 0) == 0);
    twins.both([&](sb::EffectWorld& world) { return world.stop(hidden); });
    run(twins, 4.5f);
    CHECK(twins.world.stats().instances == 0);
    CHECK(twins.gpu.particles() == 0);
}

TEST_CASE("a GPU layer keeps its particles through a reload, its limit, and the GPU's budget") {
    const sb::EffectAsset first = asset_of(gpu_layer({fx::SizeOverLife{{{0, 1}, {1, 3}}}}));
    sb::EffectLayer edited = gpu_layer({fx::Gravity{{2, 0, 0}}});
    const sb::EffectAsset second = asset_of({.layers = {shot(), edited}});
    TwinWorlds twins;
    const sb::EffectHandle handle = twins.spawn(first);
    run(twins, 1);
    twins.both([&](sb::EffectWorld& world) { world.replace(first, second); });
    run(twins, 0.2f);
    twins.check(handle, 1);

    edited.max_particles = 40;
    twins.world.replace(second, asset_of(edited));
    run(twins, 2);
    CHECK(twins.gpu.read_back(twins.world, handle, 0).size() <= 40);
    CHECK(twins.gpu.read_back(twins.world, handle, 0).size() > 25);

    TwinWorlds small;
    small.gpu = made(sb::gl::GpuLayers::create(50));
    const sb::EffectHandle shared = small.spawn(first);
    run(small, 1);
    const std::size_t on_gpu = small.gpu.read_back(small.world, shared, 0).size();
    CHECK((on_gpu > 30 && on_gpu <= 50));
    CHECK(on_gpu + small.world.stats().particles == small.cpu.stats().particles);
}

TEST_CASE("GPU layers draw as they do on the CPU, in their place among the others") {
    TwinWorlds twins;
    const auto renderer = made(sb::gl::EffectRenderer::create());
    sb::EffectDrawList list{renderer.list_options()};
    const sb::EffectView view = sb::EffectView::from_camera(camera().view, camera().projection);
    for (const fx::Facing facing : {fx::Facing::camera, fx::Facing::velocity, fx::Facing::flat, fx::Facing::upright}) {
        sb::EffectLayer layer =
            gpu_layer({fx::ColorOverLife{{{0, {1, 0, 0, 0.8f}}, {1, {0, 0, 1, 0.8f}}}}, fx::Spin{{1, 2}}});
        layer.renderer = fx::Sprites{facing, 0.05f};
        layer.material.blend = facing == fx::Facing::flat ? fx::Blend::additive : fx::Blend::alpha;
        sb::EffectLayer over = shot();
        over.material = {.color = {0, 1, 0, 0.5f}, .order = 1};
        const sb::EffectAsset asset = asset_of({.layers = {over, layer}});
        for (const float x : {-0.3f, 0.4f}) {
            const sb::EffectHandle handle = twins.spawn(asset, {{x, 0.7f, 0}});
            twins.both([&](sb::EffectWorld& world) { return world.tint(handle, {1, 1, 1 + x, 1}); });
        }
        run(twins, 0.7f);
        list.fill(twins.cpu, view);
        const Picture expected = render([&] { renderer.draw(list, camera()); });
        REQUIRE(twins.gpu.fill(list, twins.world, view));
        REQUIRE(list.batches().size() == 2);
        CHECK(list.batches()[0].kind == sb::BatchKind::gpu_sprites);
        CHECK(differences(expected) > 10000);
        CHECK(differences(render([&] { renderer.draw(list, camera()); }), expected) < 60);
        twins.both([&](sb::EffectWorld& world) { world.remove(asset); });
    }
}

TEST_CASE("a layer whose shader fails says so once, and runs on the CPU") {
    TwinWorlds twins;
    const sb::EffectHandle handle = twins.spawn(asset_of(gpu_layer()));
    {
        const Replaced broken{glad_glCompileShader, [](GLuint) {}};
        twins.cpu.update(frame);
        CHECK_REFUSED("layer 'many' runs on the CPU: the compute shader", twins.gpu.update(twins.world, frame));
    }
    run(twins, 1);
    CHECK(particles_of(twins.cpu, handle).size() > 50);
    CHECK(system_gap(particles_of(twins.world, handle), particles_of(twins.cpu, handle)) == 0);
}

TEST_CASE("a layer that the GPU cannot run is refused with the cause") {
    sb::EffectLayer trails = gpu_layer();
    trails.renderer = fx::Trails{};
    CHECK_REFUSED("layers[0].gpu: a layer cannot run on the GPU if it draws anything but sprites",
                  sb::validate({.layers = {trails}}));
    CHECK_REFUSED("the game's query",
                  sb::validate(sb::EffectAssetDesc{.layers = {gpu_layer({fx::Collide{.query = true}})}}));
    CHECK_REFUSED("another layer spawns from it",
                  sb::validate(sb::EffectAssetDesc{.layers = {gpu_layer(), marks({"many"})}}));
}
