// Scripted simulations against recorded hashes, so that no change to a result goes unnoticed. When one is meant, record
// the new hash and say why in the commit. Fused multiply-add rounds differently, so builds that have it skip these.
#include "animation/fixtures.hpp"
#include "particles/fixtures.hpp"

namespace test {
namespace {

#if defined(__FMA__) || defined(__FAST_MATH__) || !defined(__x86_64__)
constexpr bool rounds_differently = true;
#else
constexpr bool rounds_differently = false;
#endif

// The character's hash also depends on the C library's trigonometry.
#ifdef __GLIBC__
constexpr bool other_c_library = false;
#else
constexpr bool other_c_library = true;
#endif

// FNV-1a.
struct Hash {
    std::uint64_t value = 0xcbf29ce484222325U;

    template <class T> void add(std::span<const T> items) {
        for (const std::byte byte : std::as_bytes(items))
            value = (value ^ std::to_integer<unsigned>(byte)) * 0x100000001b3U;
    }
};

TEST_CASE("a scripted effect gives its recorded hash" * doctest::skip(rounds_differently)) {
    sb::EffectDesc desc = busy_effect(700);
    desc.system.rate_over_distance = 20;
    desc.system.inherit_velocity = 0.5f;
    sb::Effect effect{desc};
    sb::Effect debris{{.system = {.capacity = 300, .rate = 0, .when_full = sb::WhenFull::replace_oldest}}};
    sb::DepthSorter sorter;
    std::vector<sb::SpriteInstance> sprites(700);
    Hash hash;
    for (int step = 0; step < 120; ++step) {
        const float dt = step % 7 == 0 ? 0.05f : frame;
        effect.move_to({x_axis * (0.01f * static_cast<float>(step))});
        if (step == 40) effect.burst(50, {y_axis}, {z_axis, {1, 0.5f, 0.5f, 1}});
        if (step == 80) effect.stop();
        effect.update(dt);
        debris.update(dt);
        sb::feed(effect, debris, {.on = sb::ParticleEventKind::collision, .count = 2, .axis = z_axis});
        for (const sb::Effect* each : {&effect, &debris})
            hash.add<sb::SpriteInstance>(
                {sprites.data(), sb::write_sprites(*each, sprites, {sorter.sort(*each, z_axis)})});
    }
    CHECK(debris.stats().replaced > 0);
    CHECK(hash.value == 0x977977287bd0d511U);
}

TEST_CASE("a scripted character gives its recorded hash" * doctest::skip(rounds_differently || other_c_library)) {
    sb::Random random{12};
    const sb::Rig rig = chain_rig(11);
    const auto clip = [&](float seconds, float speed) {
        sb::ClipDesc desc{.events = {{"step", seconds / 4, sb::no_joint, true}}};
        for (std::size_t joint = 0; joint < rig.size(); ++joint) {
            sb::Track& track = desc.tracks.emplace_back(sb::Track{joint, sb::Channel::rotation});
            for (const float share : {0.0f, 0.25f, 0.5f, 1.0f})
                track.add_key(share * seconds, glm::vec4{random.direction(), 6});
        }
        return *sb::with_root_motion(*sb::Clip::create(rig, desc), z_axis * speed);
    };
    const sb::BlendSpace gaits = *sb::BlendSpace::create({{clip(1, 1), 0}, {clip(0.7f, 4), 1}});
    const sb::Clip attack = sb::compress(clip(0.5f, 0))->clip;
    sb::StateMachine machine = *sb::StateMachine::create(
        {.parameters = {"speed", "hit"},
         .states = {{"move", gaits, "speed"}, {.name = "flinch", .motion = clip(0.4f, -1), .options = {.loop = false}}},
         .transitions = {{"move", "flinch", {{"hit"}}}, {.from = "flinch", .to = "move", .exit_time = 0.8f}}});
    sb::Skeleton<> skeleton{rig};
    sb::Transform world;
    std::size_t events = 0;
    Hash hash;
    for (int step = 0; step < 180; ++step) {
        machine.set("speed", static_cast<float>(step) / 180);
        if (step == 50) machine.trigger("hit");
        if (step == 110)
            skeleton.play(attack, {.loop = false,
                                   .fade_in = 0.1f,
                                   .fade_out = 0.1f,
                                   .layer = 1,
                                   .mask = sb::JointMask::from_joint(rig, 5),
                                   .model_space = true});
        machine.update(skeleton);
        skeleton.advance(step % 7 == 0 ? 0.05f : frame);
        skeleton.sample();
        sb::solve(skeleton.pose(), sb::TwoBoneIk{2, 3, 4, {1, 3, 0.5f}});
        sb::solve(skeleton.pose(), sb::AimIk{.first = 9, .last = 10, .target = {5, 9, 9}});
        skeleton.update_matrices();
        world = world * skeleton.root_motion();
        events += skeleton.events().size();
        const glm::mat4 placed = world.matrix();
        hash.add(skeleton.model_matrices());
        hash.add<glm::mat4>({&placed, 1});
    }
    CHECK(events > 3);
    CHECK(hash.value == 0x33616d01315f4d06U);
}

} // namespace
} // namespace test
