// A world of effect instances, against the same particles in plain systems.
#include "particles.hpp"

#include <sparkbone/effects.hpp>
#include <sparkbone/io/effect.hpp>

#include <glm/gtc/matrix_transform.hpp>

namespace bench {
namespace {

enum WorldStage : std::uint8_t { update, list };

/// The effect of effect_frame.cpp.
constexpr std::string_view swirl_file = R"({"version": 1, "layers": [{
    "emitter": {"rate": 1, "shape": {"type": "cone", "axis": [0, 1, 0], "angle": 0.5},
                "start": {"speed": [6, 10], "lifetime": [0.8, 1.2], "size": 0.1, "rotation": [0, 6.28]}},
    "max_particles": 1000000,
    "modules": [{"type": "gravity", "acceleration": [0, -9.8, 0]}, {"type": "drag", "strength": 0.3},
                {"type": "noise", "strength": 3, "frequency": 0.3},
                {"type": "size_over_life", "curve": [[0, 0.5], [0.3, 1], [1, 0.2]]},
                {"type": "color_over_life",
                 "gradient": [[0, [1, 1, 0.5, 1]], [0.4, [1, 0.5, 0, 1]], [1, [0.5, 0, 0, 0]]]}]}]})";

sb::EffectAsset swirl(float rate, std::size_t layers = 1) {
    sb::EffectAssetDesc desc = sb::parse_effect(swirl_file)->desc();
    desc.layers[0].emitter.rate = rate;
    desc.layers.resize(layers, desc.layers[0]);
    return *sb::EffectAsset::create(desc);
}

/// Instances stand on a grid. Every `seen_every`th is before the camera, and the others are behind it.
struct WorldFrame {
    sb::EffectWorld world;
    sb::EffectDrawList out;
    sb::EffectView view =
        sb::EffectView::from_camera(glm::lookAt(glm::vec3{0, 60, 200}, glm::vec3{0}, glm::vec3{0, 1, 0}),
                                    glm::perspective(1.0f, 1.8f, 0.1f, 1000.0f));

    WorldFrame(std::size_t count, std::size_t each, std::size_t seen_every = 1)
        : world({.max_instances = count, .max_particles = count * (each + each / 5)}) {
        const sb::EffectAsset asset = swirl(static_cast<float>(each));
        sb::Random random{1};
        world.set_view(view);
        for (std::size_t i = 0; i < count; ++i) {
            const glm::vec3 place{random.uniform(-50, 50), 0,
                                  random.uniform(-50, 50) + (i % seen_every == 0 ? 0.0f : 500.0f)};
            world.spawn(asset, {place, glm::angleAxis(random.uniform(0, 6.28f), glm::vec3{0, 1, 0})});
            // They start at different times, as in a game.
            if (i % (count / 50 + 1) == 0) world.update(frame * 0.37f);
        }
        for (int i = 0; i < 160; ++i) world.update(frame);
        out.fill(world, view);
        const auto expected = static_cast<double>(count * each);
        require_agreement("the world's particles",
                          std::abs(static_cast<double>(world.stats().particles) / expected - 1), 0.02);
        require_agreement("the world's sprites",
                          std::abs(static_cast<double>(out.batches()[0].sprites.size() * seen_every) / expected - 1),
                          0.02);
    }

    template <Watch W> void step(W& watch) {
        watch.start();
        world.set_view(view);
        world.update(frame);
        watch.lap(update);
        out.fill(world, view);
        watch.lap(list);
    }
};

Work world_frame(std::size_t count, std::size_t each, std::size_t seen_every = 1) {
    return frames_of(std::make_shared<WorldFrame>(count, each, seen_every), static_cast<double>(count * each));
}

Work layer_from_file() {
    return work_on(std::make_shared<WorldFrame>(1, 100'000), 100'000, [](WorldFrame& it) { it.world.update(frame); });
}

/// With its bounds, which a world's update finds too.
Work layer_in_code() {
    auto system = in_steady_state(
        sb::ParticleSystem{
            {.capacity = 120'000, .size = 0.1f, .rate = 100'000},
            sb::chain(sb::FromCone{.axis = {0, 1, 0}, .angle = 0.5f},
                      sb::StartValues{.speed = {6, 10}, .lifetime = {0.8f, 1.2f}, .rotation = {0, 6.28f}}),
            sb::chain(sb::Gravity{{0, -9.8f, 0}}, sb::Drag{0.3f}, sb::CurlNoise{.strength = 3, .frequency = 0.3f},
                      sb::Move{}, sb::SizeOverLife{{{0, 0.5f}, {0.3f, 1}, {1, 0.2f}}},
                      sb::ColorOverLife{{{0, {1, 1, 0.5f, 1}}, {0.4f, {1, 0.5f, 0, 1}}, {1, {0.5f, 0, 0, 0}}}})},
        160);
    return work_on(std::move(system), 100'000, [box = std::make_shared<sb::Aabb>()](auto& it) {
        it.update(frame);
        *box = sb::sprite_bounds(it, {});
    });
}

/// All that a world has taken from its allocator, once its particles are born.
double bytes_of_world(std::size_t instances, std::size_t layers, std::size_t particles) {
    double bytes = 0;
    const sb::Allocator counting{[](void* total, std::size_t size, std::size_t alignment) {
                                     *static_cast<double*>(total) += static_cast<double>(size);
                                     return sb::Allocator{}.allocate(nullptr, size, alignment);
                                 },
                                 [](void* total, void* memory, std::size_t size, std::size_t alignment) {
                                     *static_cast<double*>(total) -= static_cast<double>(size);
                                     sb::Allocator{}.deallocate(nullptr, memory, size, alignment);
                                 },
                                 &bytes};
    sb::EffectWorld world{{.max_instances = instances, .max_particles = particles}, counting};
    const sb::EffectAsset asset = swirl(1000, layers);
    for (std::size_t i = 0; i < instances; ++i) world.spawn(asset);
    for (int i = 0; i < 30; ++i) world.update(frame);
    require_agreement("a full world", static_cast<double>(particles - world.stats().particles), 0);
    return bytes;
}

void print_world_memory() {
    const double base = bytes_of_world(10'000, 1, 100'000);
    const double layer = (bytes_of_world(10'000, 6, 100'000) - base) / 50'000;
    const double instance = (bytes_of_world(100'000, 1, 100'000) - base) / 90'000 - layer;
    const double particle = (bytes_of_world(10'000, 1, 1'000'000) - base) / 900'000;
    std::printf("%.0f bytes an instance (target 256), %.0f a layer (32), %.1f a particle (128), and %.0f kB beside\n",
                instance, layer, particle, (base - 10'000 * (instance + layer) - 100'000 * particle) / 1000);
}

const Registration registration{[] {
    const std::vector<std::string> stages{"update", "list"};
    add("world of 1,000", [] { return world_frame(1000, 100); }, stages);
    add("world of 10,000", [] { return world_frame(10'000, 100); }, stages);
    add("world of 10,000, a tenth seen", [] { return world_frame(10'000, 100, 10); }, stages);
    add("world of 10,000 small", [] { return world_frame(10'000, 10); }, stages);
    add("world of 10,000 small, a tenth seen", [] { return world_frame(10'000, 10, 10); }, stages);
    add("layer from a file", layer_from_file);
    add("layer in code", layer_in_code);
    add_report("memory of a world of effects", print_world_memory);
}};

} // namespace
} // namespace bench
