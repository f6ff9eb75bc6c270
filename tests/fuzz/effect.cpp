#include "../effect_files/library.hpp"

#include <sparkbone/effects.hpp>
#include <sparkbone/io/effect.hpp>

namespace {

// Two instances, of which one moves and one is stopped, with a reload half way.
void play(const sb::EffectAsset& asset, const sb::EffectAsset& reloaded) {
    sb::EffectWorld world{{.max_instances = 2, .max_particles = 256}};
    world.set_query([](std::span<const sb::QuerySegment> segments, std::span<std::optional<sb::SurfaceHit>> hits) {
        for (std::size_t i = 0; i < segments.size(); ++i)
            if (segments[i].to.y < 0) hits[i] = sb::SurfaceHit{.point = segments[i].from, .normal = {0, 1, 0}};
    });
    const sb::EffectHandle moving = world.spawn(asset);
    const sb::EffectHandle stopped = world.spawn(asset, {.translation = {1, 2, 3}});
    sb::EffectDrawList list;
    for (int step = 0; step < 6; ++step) {
        world.move(moving, {.translation = {0.5f * static_cast<float>(step), 0, 0}});
        if (step == 2) world.stop(stopped);
        if (step == 3) world.replace(asset, reloaded);
        world.update(step % 2 == 0 ? 1.0f / 60 : 0.25f);
        list.fill(world, {});
        if (world.stats().particles > world.desc().max_particles) std::abort();
    }
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chooses the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const sb::EffectLibrary& library = test::game_library();
    const sb::Result<sb::EffectAsset> asset = sb::parse_effect({reinterpret_cast<const char*>(data), size}, library);
    if (!asset) return 0;
    // Reading the value of a failure aborts.
    const std::string saved = *sb::save_effect(asset->desc(), library);
    const sb::EffectAsset again = *sb::parse_effect(saved, library);
    if (*sb::save_effect(again.desc(), library) != saved) std::abort();
    play(*asset, again);
    return 0;
}

// NOLINTNEXTLINE(readability-identifier-naming): as above.
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

// Most changes to bytes break the JSON, and so never reach the world. Half of these swap one number for another.
// NOLINTNEXTLINE(readability-identifier-naming): as above.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t room, unsigned seed) {
    constexpr const char* numbers[] = {"0",  "1e-45", "1e-20", "0.001", "0.1", "0.5", "1",   "2",
                                       "30", "256",   "1e4",   "1e5",   "1e6", "1e7", "1e9", "\"endless\""};
    sb::Random random{seed};
    std::string text{data, data + size};
    const std::size_t before = text.find_first_of(" [", random.bits() % (size + 1));
    const std::size_t start = text.find_first_of("0123456789", before);
    if (start == std::string::npos || random.bits() % 2 == 0) return LLVMFuzzerMutate(data, size, room);
    text.replace(start, text.find_first_of(",]}\n", start) - start, numbers[random.bits() % std::size(numbers)]);
    return text.copy(reinterpret_cast<char*>(data), room);
}
