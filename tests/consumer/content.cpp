// What a game does with its files: cooks a model, plays it on a graph, and trails an effect behind it.
#include <sparkbone/effects.hpp>
#include <sparkbone/graph.hpp>
#include <sparkbone/io/cooked.hpp>
#include <sparkbone/io/effect.hpp>
#include <sparkbone/io/graph.hpp>

#include <fstream>

namespace sb = sparkbone;

namespace {

template <class T> T or_fail(sb::Result<T> result) {
    if (result) return std::move(*result);
    std::puts(result.error().message.c_str());
    std::exit(1);
}

} // namespace

int main(int, char** argv) {
    const std::filesystem::path folder = std::filesystem::path{argv[0]}.parent_path();
    sb::Model source{or_fail(sb::Rig::create({{{"root"}}}))};
    source.clips = {
        or_fail(sb::Clip::create(source.rig, {.name = "Walk", .duration = 1, .root_motion = {{0}, {1, {0, 0, 2}}}}))};
    const std::vector<std::uint8_t> cooked = or_fail(sb::save_model(source));
    std::ofstream{folder / "hero.sbm", std::ios::binary}.write(reinterpret_cast<const char*>(cooked.data()),
                                                               static_cast<std::streamsize>(cooked.size()));
    std::ofstream{folder / "hero.graph.json"}
        << R"({"version": 1, "nodes": [{"type": "play", "name": "Walk", "speed": 1.5}]})";
    std::ofstream{folder / "dust.effect.json"}
        << R"({"version": 1, "layers": [{"name": "dust", "emitter": {"rate": 20, "start": {"lifetime": 5}}}]})";

    sb::GraphSkeleton<> hero{
        or_fail(sb::load_graph(folder / "hero.graph.json", or_fail(sb::load_model(folder / "hero.sbm"))))};
    sb::EffectWorld effects;
    const sb::EffectHandle dust = effects.spawn(or_fail(sb::load_effect(folder / "dust.effect.json")));
    sb::Transform world;
    for (int frame = 0; frame < 60; ++frame) {
        hero.update(1.0f / 60, world);
        effects.move(dust, world);
        effects.update(1.0f / 60);
    }
    std::printf("walked %g, with %zu particles\n", double{world.translation.z}, effects.stats().particles);
    return std::abs(world.translation.z - 3) < 1e-3f && effects.stats().particles >= 19 &&
                   effects.stats().particles <= 21
               ? 0
               : 1;
}
