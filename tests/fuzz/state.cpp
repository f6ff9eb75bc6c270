#include "../stored/scene.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chooses the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static stored::Scene scene{0};
    static const std::vector<std::uint8_t> fresh = stored::saved(scene);
    std::vector<std::uint8_t> state{data, data + size};
    if (size >= 12) stored::reseal_state(state);
    if (!sb::restore_state(state, scene.assets, scene)) {
        if (stored::saved(scene) != fresh) std::abort();
        return 0;
    }
    for (int step = 0; step < 4; ++step) {
        static_cast<void>(scene.outputs());
        scene.step();
    }
    if (!sb::restore_state(fresh, scene.assets, scene)) std::abort();
    return 0;
}
