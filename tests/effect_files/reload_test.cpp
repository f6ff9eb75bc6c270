#include "fixtures.hpp"

#include <sparkbone/effects/world.hpp>

namespace test {
namespace {

// As in docs/effect-files.md.
sb::Result<void> reload(sb::EffectWorld& world, sb::EffectAsset& asset, const std::filesystem::path& path) {
    const sb::Result<sb::EffectAsset> fresh = sb::load_effect(path);
    if (!fresh) return fresh.error();
    world.replace(asset, *fresh);
    asset = *fresh;
    return {};
}

TEST_CASE("a reload that fails leaves the old effect playing, and the next that succeeds takes over") {
    const std::string steady = R"({"version": 1, "layers": [
        {"name": "dust", "emitter": {"rate": 60, "start": {"lifetime": 100}}}]})";
    const Folder folder;
    const auto path = folder.write("dust.effect.json", steady);
    sb::EffectAsset asset = *sb::load_effect(path);
    sb::EffectWorld world{{.max_instances = 1, .max_particles = 1000}};
    const sb::EffectHandle dust = world.spawn(asset);
    const auto check_after_a_second = [&](float particles) {
        run(world, 1);
        CHECK(gap(static_cast<float>(world.layer_stats(dust, 0).particles), particles) <= 1);
    };
    check_after_a_second(60);

    folder.write(path.filename(), steady.substr(0, steady.size() / 2));
    CHECK_REFUSED("cut short", reload(world, asset, path));
    check_after_a_second(120);

    folder.write(path.filename(), replaced(steady, "60", "-240"));
    CHECK_REFUSED("line 2: layers[0].emitter.rate: must be from 0", reload(world, asset, path));
    check_after_a_second(180);

    folder.write(path.filename(), replaced(steady, "60", "240"));
    CHECK(reload(world, asset, path));
    check_after_a_second(420);
}

} // namespace
} // namespace test
