// The executor concept on oneTBB.
#include "assets.hpp"
#include "particles.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>

namespace bench {
namespace {

void on_two_threads(std::size_t count, sb::Task task) {
    static const tbb::global_control limit{tbb::global_control::max_allowed_parallelism, 2};
    tbb::parallel_for(std::size_t{0}, count, task);
}

std::shared_ptr<sb::Effect> big_effect() {
    sb::EffectDesc desc = falling_effect(250'000);
    desc.noise.strength = 2;
    return in_steady_state(sb::Effect{desc}, 300);
}

const Registration registration{[] {
    add("effect, one thread", [] { return stepping(big_effect()); });
    add("effect, two threads", [] {
        auto effect = big_effect();
        sb::Effect serial = *effect;
        serial.update(frame);
        effect->update(frame, on_two_threads);
        require_agreement("threads", share_astray(*effect, serial), 0);
        return work_on(effect, static_cast<double>(effect->size()),
                       [](sb::Effect& it) { it.update(frame, on_two_threads); });
    });
    const auto four_effects = [](auto executor) {
        auto all =
            std::make_shared<std::vector<sb::Effect>>(4, *in_steady_state(sb::Effect{falling_effect(60'000)}, 300));
        return work_on(all, 240'000, [executor](std::vector<sb::Effect>& it) { sb::update_all(it, frame, executor); });
    };
    add("four effects, one thread", [=] { return four_effects(sb::Serial{}); });
    add("four effects, two threads", [=] { return four_effects(on_two_threads); });
    add("crowd, two threads", [] {
        using Crowd = std::vector<sb::Skeleton<sb::Linear>>;
        auto all = std::make_shared<Crowd>(crowd(1000));
        const auto step = [](Crowd& it) { sb::update_all(it, frame, on_two_threads); };
        require_same_crowd(
            "threads", 0, [&] { step(*all); },
            [&](std::size_t i, std::size_t joint) { return glm::vec3{(*all)[i].model_matrix(joint)[3]}; });
        return work_on(all, 1000, step);
    });
}};

} // namespace
} // namespace bench
