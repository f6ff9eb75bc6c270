#pragma once

#include "../support.hpp"

#include <sparkbone/effects.hpp>

#include <glm/gtc/matrix_transform.hpp>

namespace fx = sb::fx;

namespace test {

using Particles = std::vector<sb::EffectParticle>;

inline sb::EffectAsset asset_of(sb::EffectAssetDesc desc, const sb::EffectLibrary& library = {}) {
    const sb::Result<sb::EffectAsset> asset = sb::EffectAsset::create(std::move(desc), library);
    REQUIRE(failure(asset) == "(it succeeded)");
    return *asset;
}
inline sb::EffectAsset asset_of(const sb::EffectLayer& layer) { return asset_of({.layers = {layer}}); }

// So many particles at once, from the origin, all with one velocity.
inline sb::EffectLayer shot(const glm::vec3& velocity = glm::vec3{0}, std::uint32_t count = 1, float lifetime = 100) {
    return {.name = "shot",
            .emitter = {.bursts = {{0, count}}, .start = {.speed = 0, .velocity = velocity, .lifetime = lifetime}}};
}

// Particles that stay where another layer's events put them.
inline sb::EffectLayer marks(fx::Source source, const char* name = "marks") {
    return {.name = name, .emitter = {.source = std::move(source), .start = {.speed = 0, .lifetime = 100}}};
}

inline fx::Collide floor_at(float height) { return {.solids = {sb::Plane{y_axis, y_axis * height}}}; }

inline sb::EffectView view_from(const glm::vec3& eye, const glm::vec3& target = glm::vec3{0}) {
    return sb::EffectView::from_camera(glm::lookAt(eye, target, y_axis), glm::perspective(1.0f, 1.0f, 0.1f, 1000.0f));
}

// In the order of their ids.
inline Particles particles_of(const sb::EffectWorld& world, sb::EffectHandle handle, std::size_t layer = 0) {
    Particles all;
    world.for_each_particle(handle, layer, [&](const sb::EffectParticle& p) { all.push_back(p); });
    std::sort(all.begin(), all.end(), [](const auto& a, const auto& b) { return a.id < b.id; });
    return all;
}

// One instance in a world of its own.
struct Solo {
    sb::EffectWorld world{{.max_instances = 4, .max_particles = 4000}};
    sb::EffectHandle handle;
    sb::EffectDrawList list;

    explicit Solo(const sb::EffectAsset& asset, const sb::Transform& at = {})
        : handle(world.spawn(asset, at, {.seed = 7})) {}
    explicit Solo(const sb::EffectLayer& layer, const sb::Transform& at = {}) : Solo(asset_of(layer), at) {}

    Solo& play(float seconds, float hertz = 60) {
        run(world, seconds, hertz);
        return *this;
    }
    [[nodiscard]] Particles particles(std::size_t layer = 0) const { return particles_of(world, handle, layer); }
    [[nodiscard]] std::size_t count(std::size_t layer = 0) const { return world.layer_stats(handle, layer).particles; }
    [[nodiscard]] sb::EffectParticle only(std::size_t layer = 0) const {
        REQUIRE(count(layer) == 1);
        return particles(layer).at(0);
    }
    const sb::EffectBatch& batch(const sb::EffectView& view = {{{0, 0, 10}}}) {
        list.fill(world, view);
        REQUIRE(list.batches().size() == 1);
        return list.batches()[0];
    }
};

// Every renderer and every kind of source, with forces and a floor. world_1.state was saved from it, so it stays as it
// is.
inline sb::EffectAssetDesc busy_layers(float rate = 20) {
    const fx::Gravity gravity{{0, -9, 0}};
    sb::EffectAssetDesc desc{.parameters = {sb::fx::Number{"power"}, sb::fx::Vector{"aim", {1, 2, 0}}}};
    desc.layers = {
        {.name = "shells",
         .emitter = {.rate = {rate, "power"},
                     .rate_over_distance = 2,
                     .duration = 1.5f,
                     .shape = sb::FromCone{y_axis, 0.6f, 0.2f},
                     .position = {0, 0.3f, 0},
                     .start = {.speed = {2, 4}, .lifetime = {0.5f, 1.1f}, .size = 0.1f, .rotation = {0, 3}}},
         .modules = {gravity, fx::Drag{0.3f}, floor_at(0), sb::Spin{{1, 2}}},
         .renderer = fx::Trails{.lifetime = 0.2f, .points = 6}},
        {.name = "smoke",
         .emitter = {.source = {"shells", fx::Moment::flight, 9},
                     .start = {.speed = 0.2f, .lifetime = 0.4f, .size = 0.2f}},
         .modules = {fx::Noise{}, fx::Vortex{.axis = y_axis}, sb::SizeOverLife{{{0, 0.5f}, {1, 2}}}},
         .material = {.texture = "smoke"}},
        {.name = "chips",
         .emitter = {.source = {"shells", fx::Moment::death, 2.5f}, .start = {.lifetime = 0.3f, .size = 0.05f}},
         .modules = {gravity, fx::Tumble{}},
         .renderer = fx::Meshes{"chip"},
         .material = {.blend = fx::Blend::opaque}},
        {.name = "scorch",
         .emitter = {.source = {"shells", fx::Moment::collision, 1, z_axis}, .start = {.speed = 0, .lifetime = 0.5f}},
         .renderer = fx::Sprites{fx::Facing::flat}},
        {.name = "flash",
         .emitter = {.source = {"shells", fx::Moment::birth}, .start = {.speed = 0, .lifetime = 0.1f}},
         .renderer = fx::Lights{}},
        {.name = "arc",
         .space = sb::Space::local,
         .emitter = {.bursts = {{0.1f, 2}}, .start = {.speed = 0, .size = 0.1f}},
         .renderer = fx::Beams{.to = {{glm::vec3{1}, "aim"}}, .segments = 6, .jitter = 0.2f, .jitter_rate = 0},
         .material = {.blend = fx::Blend::additive}},
        {.name = "streamer",
         .delay = 0.13f,
         .emitter = {.rate = 17,
                     .duration = 1,
                     .start = {.speed = 0, .velocity = {1, 1, 0}, .lifetime = 0.5f, .size = 0.1f}},
         .renderer = fx::Ribbon{}}};
    return desc;
}

// All that a list holds.
inline std::vector<float> numbers_in(const sb::EffectDrawList& list) {
    std::vector<float> numbers;
    const auto add = [&](auto items) {
        numbers.insert(numbers.end(), reinterpret_cast<const float*>(items.data()),
                       reinterpret_cast<const float*>(items.data() + items.size()));
    };
    for (const sb::EffectBatch& batch : list.batches()) {
        add(batch.sprites);
        add(batch.vertices);
        add(batch.meshes);
        add(batch.custom);
    }
    add(list.lights());
    return numbers;
}

template <class... Things> std::vector<std::uint8_t> state_of(const Things&... things) {
    std::vector<std::uint8_t> bytes(sb::state_size(things...));
    REQUIRE(sb::save_state(bytes, things...));
    return bytes;
}

// A game that spawns, moves, changes and kills effects at random, under a camera that turns.
struct Skirmish {
    std::vector<sb::EffectAsset> assets;
    sb::EffectWorld world{{.max_instances = 24, .max_particles = 700}};
    sb::EffectHandle handles[24];
    sb::Random random;
    sb::EffectDrawList list{{.materials_per_batch = 2}};

    explicit Skirmish(std::uint32_t seed) : random(seed) {
        sb::EffectAssetDesc other = busy_layers(35);
        other.lod = {5, 20, 0.3f};
        other.layers[0].space = sb::Space::local;
        assets = {asset_of(busy_layers()), asset_of(other)};
    }

    void visit_state(sb::Archive& archive) { archive(world, handles, random); }

    void step() {
        const glm::vec3 place = random.direction() * 12.0f;
        const sb::Transform at{place, random_turn(random), glm::vec3{random.uniform(0.5f, 2)}};
        sb::EffectHandle& handle = handles[below(random, 24)];
        const auto priority = static_cast<std::uint32_t>(below(random, 3));
        switch (below(random, 12)) {
        case 0: world.move(handle, at); break;
        case 1: world.teleport(handle, at); break;
        case 2: world.set(handle, "aim", place * 0.1f); break;
        case 3: world.set(handle, "power", random.uniform(0, 3)); break;
        case 4: world.tint(handle, {1, random.uniform(), 1, 1}); break;
        case 5: world.stop(handle); break;
        case 6: world.shift_origin(place * 0.01f); break;
        default: handle = world.spawn(assets[below(random, 2)], at, {.priority = priority});
        }
        const auto turn = static_cast<float>(world.time() * 2);
        const sb::EffectView view = view_from(glm::vec3{0}, {std::cos(turn), 0, std::sin(turn)});
        world.set_view(view);
        world.update(random.uniform(0.005f, 0.05f));
        if (below(random, 8) == 0) world.kill(handles[below(random, 24)]);
        list.fill(world, view);
    }
};

} // namespace test
