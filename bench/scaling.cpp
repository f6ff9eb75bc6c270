// Jobs whose cost could grow faster than their input, at one size and at ten times that.
#include "particles.hpp"

#include <sparkbone/animation_tools.hpp>

namespace bench {
namespace {

/// Rain whose drops each splash into a pool that is full.
Work feeding(std::size_t capacity) {
    struct Weather {
        sb::Effect rain;
        sb::Effect splash;
    };
    auto weather = std::make_shared<Weather>(Weather{
        sb::Effect{{.system = {.capacity = capacity, .max_events = capacity}}},
        sb::Effect{
            {.system = {.capacity = capacity, .life_span = 9, .rate = 0, .when_full = sb::WhenFull::replace_oldest}}}});
    weather->rain.prewarm(2);
    weather->splash.burst(capacity);
    return work_on(weather, static_cast<double>(capacity), [](Weather& it) {
        it.rain.update(frame);
        it.splash.update(frame);
        sb::feed(it.rain, it.splash, {.count = 4});
    });
}

/// Strands of three joints, where every track has key times of its own.
sb::Clip uneven_clip(std::size_t strands) {
    sb::RigDesc rig{.joints = {{"root"}}};
    for (std::size_t i = 0; i < 3 * strands; ++i)
        rig.joints.push_back({std::to_string(i), i % 3 == 0 ? 0 : rig.joints.size() - 1, {{0, 0.1f, 0}}});
    sb::ClipDesc desc;
    sb::Random random;
    for (std::size_t joint = 1; joint < rig.joints.size(); ++joint) {
        sb::Track& track = desc.tracks.emplace_back(sb::Track{joint, sb::Channel::rotation});
        for (int key = 0; key < 30; ++key) {
            const float time = (static_cast<float>(key) + random.uniform(0, 0.8f)) / 30;
            track.add_key(time, glm::angleAxis(std::sin(6 * time + static_cast<float>(joint)) / 2, glm::vec3{1, 0, 0}));
        }
    }
    return *sb::Clip::create(*sb::Rig::create(rig), desc);
}

/// Two feet that take a step each in every second.
sb::Clip long_walk(std::size_t seconds) {
    const sb::Rig rig = *sb::Rig::create({.joints = {{"hips", sb::no_joint, {{0, 1, 0}}}, {"left", 0}, {"right", 0}}});
    sb::ClipDesc desc{.tracks = {{1}, {2}}};
    for (std::size_t key = 0; key <= 30 * seconds; ++key) {
        for (sb::Track& track : desc.tracks) {
            const float phase = static_cast<float>((key + 15 * track.target) % 30) / 30;
            const float swing = std::max(phase - 0.6f, 0.0f) / 0.4f;
            track.add_key(static_cast<float>(key) / 30, glm::vec3{0, 0.4f * swing * (1 - swing) - 1, swing - phase});
        }
    }
    const sb::Clip walk = *sb::with_footsteps(*sb::Clip::create(rig, desc));
    require_agreement("footsteps",
                      std::abs(static_cast<double>(walk.events().size()) - 2.0 * static_cast<double>(seconds)), 2);
    return walk;
}

template <std::invocable<const sb::Clip&> Tool> Work on_clip(const sb::Clip& clip, std::size_t items, Tool tool) {
    return work_on(std::make_shared<sb::Clip>(clip), static_cast<double>(items),
                   [tool](const sb::Clip& it) { require_agreement("a clip tool", tool(it) ? 0 : 1, 0); });
}

const Registration registration{[] {
    for (const std::size_t size : {1U, 10U}) {
        const std::string suffix = size == 1 ? "" : ", ten times";
        const auto on_uneven = [size](auto tool) {
            return [=] { return on_clip(uneven_clip(10 * size), 30 * size, tool); };
        };
        add("feed" + suffix, [=] { return feeding(10'000 * size); });
        add("compress" + suffix, on_uneven([](const sb::Clip& it) { return sb::compress(it); }));
        add("make_loop" + suffix, on_uneven([](const sb::Clip& it) { return sb::make_loop(it); }));
        add("retarget" + suffix,
            on_uneven([](const sb::Clip& it) { return sb::Retargeter::create(it.rig(), it.rig())->apply(it); }));
        add("footsteps" + suffix, [=] {
            return on_clip(long_walk(120 * size), 120 * size,
                           [](const sb::Clip& it) { return sb::with_footsteps(it); });
        });
        add("long clip" + suffix, [=] {
            const sb::Clip walk = long_walk(120 * size);
            auto character = std::make_shared<sb::Playback>(walk.rig());
            character->play(walk, {.sync = true});
            return work_on(character, 1000, [](sb::Playback& it) {
                for (int i = 0; i < 1000; ++i) it.advance(frame);
            });
        });
    }
}};

} // namespace
} // namespace bench
