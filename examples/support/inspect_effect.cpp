#include "inspect_effect.hpp"

#include "quit.hpp"

#include <sparkbone/effects/world.hpp>
#include <sparkbone/io/effect.hpp>

namespace example {

void print_effect(const std::string& path, double seconds) {
    const sb::EffectAsset asset = or_quit(sb::load_effect(path));
    sb::EffectWorld world{{.max_instances = 1, .max_particles = 1'000'000}};
    const sb::EffectHandle effect = world.spawn(asset);
    for (long steps = std::lround(seconds * 60); steps > 0 && world.alive(effect); --steps) world.update(1.0f / 60);

    const std::vector<sb::EffectLayer>& layers = asset.desc().layers;
    std::printf("layers: %zu\n", layers.size());
    for (std::size_t i = 0; i < layers.size(); ++i) {
        const auto [particles, box] = world.layer_stats(effect, i);
        std::printf("  %zu '%s': %zu alive", i, layers[i].name.c_str(), particles);
        if (!box.empty())
            std::printf(", from (%g, %g, %g) to (%g, %g, %g)", box.low.x, box.low.y, box.low.z, box.high.x, box.high.y,
                        box.high.z);
        std::puts("");
    }
}

void print_effect_schema() { std::fputs(sb::effect_schema().c_str(), stdout); }

} // namespace example
