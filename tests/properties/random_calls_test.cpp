// Random calls, bad values among them, held to what must always be true.
#include "../animation/fixtures.hpp"
#include "../particles/fixtures.hpp"

#include <set>

using namespace test;

namespace {

float wild(sb::Random& random, float usual) {
    const float odd[] = {0, -usual, not_a_number, infinite, 1e-30f, 1e4f};
    return below(random, 8) == 0 ? odd[below(random, 6)] : random.uniform(0, usual);
}

void poke(sb::Skeleton<sb::Spline>& skeleton, const std::vector<sb::Clip>& clips, sb::Random& random) {
    const sb::Rig& rig = skeleton.rig();
    const sb::PlayOptions options{wild(random, 2),
                                  below(random, 2) == 0,
                                  wild(random, 2),
                                  wild(random, 3),
                                  wild(random, 0.3f),
                                  wild(random, 0.3f),
                                  static_cast<int>(below(random, 3)),
                                  below(random, 3) == 0 ? sb::JointMask::from_joint(rig, below(random, rig.size()))
                                                        : sb::JointMask{},
                                  below(random, 4) == 0,
                                  below(random, 2) == 0};
    const sb::Clip& clip = clips[below(random, clips.size())];
    sb::ClipState* state =
        skeleton.states().empty() ? nullptr : &skeleton.states()[below(random, skeleton.states().size())];
    switch (below(random, 8)) {
    case 0: skeleton.play(clip, options); break;
    case 1: skeleton.crossfade(clip, wild(random, 0.5f), options); break;
    case 2: skeleton.stop(state != nullptr ? state->id() : sb::StateId{}, wild(random, 0.5f)); break;
    case 3:
        if (state != nullptr) state->add_time(wild(random, 5));
        break;
    case 4:
        if (state != nullptr) static_cast<sb::PlayOptions&>(*state) = options;
        break;
    case 5:
        if (state != nullptr) state->enabled = !state->enabled;
        break;
    default: break;
    }
    skeleton.update(wild(random, 0.1f));
}

void poke(sb::Effect& effect, sb::Random& random) {
    sb::ParticleSystemDesc& desc = effect.desc();
    switch (below(random, 24)) {
    case 0: desc.rate = wild(random, 2000); break;
    case 1: desc.rate_over_distance = wild(random, 20); break;
    case 2: desc.capacity = below(random, 300); break;
    case 3: desc.max_events = below(random, 50); break;
    case 4: desc.when_full = static_cast<sb::WhenFull>(below(random, 2)); break;
    case 5: desc.bursts = {{wild(random, 1), random.bits() % 99, random.bits() % 4, wild(random, 1)}}; break;
    case 6: desc.duration = wild(random, 2); break;
    case 7: desc.loop = !desc.loop; break;
    case 8: desc.inherit_velocity = wild(random, 1); break;
    case 9: effect.burst(below(random, 400)); break;
    case 10: effect.stop(); break;
    case 11:
    case 12: effect.restart(); break;
    case 13: effect.move_to({random.direction() * wild(random, 3), random_turn(random)}); break;
    case 14: effect.shift_origin(random.direction()); break;
    case 15:
        if (desc.max_events > 0) sb::feed(effect, effect, {.count = 2});
        break;
    default: break;
    }
    effect.update(wild(random, 0.05f));
}

} // namespace

TEST_CASE("a skeleton stays finite, in range and repeatable under random calls") {
    for (std::uint32_t seed = 0; seed < 30; ++seed) {
        CAPTURE(seed);
        sb::Random random{seed};
        const sb::Rig rig = random_rig(random, 1 + below(random, 20), below(random, 3));
        std::vector<sb::Clip> clips{*sb::Clip::create(rig, {})};
        for (int i = 0; i < 3; ++i) {
            sb::ClipDesc desc = random_clip(random, rig);
            desc.duration = random.uniform(0.1f, 2);
            desc.events = {{"a", random.uniform(0, desc.duration), 0, true}, {"b", desc.duration, 0, i == 0}};
            desc.root_motion = {{0}, {desc.duration, random.direction(), random_turn(random)}};
            clips.push_back(*sb::Clip::create(rig, desc));
        }
        sb::Skeleton<sb::Spline> skeleton{rig, {.max_states = 1 + below(random, 6), .max_events = below(random, 5)}};
        auto replay = skeleton;
        sb::Random replay_random = random;
        for (int step = 0; step < 300; ++step) {
            if (step == 150) {
                replay = skeleton;
                replay_random = random;
            }
            poke(skeleton, clips, random);
            REQUIRE(skeleton.states().size() <= skeleton.max_states());
            for (const sb::ClipState& state : skeleton.states())
                REQUIRE(
                    (state.time() >= 0 && state.time() <= state.duration() && state.fade() >= 0 && state.fade() <= 1));
            for (std::size_t joint = 0; joint < rig.size(); ++joint) {
                REQUIRE(gap(glm::length(skeleton.pose().local(joint).rotation), 1) < 1e-4f);
                REQUIRE(gap(skeleton.model_matrix(joint), glm::mat4{1}) < 1e4f);
            }
            REQUIRE(std::isfinite(gap(skeleton.root_motion(), sb::Transform{})));
        }
        for (int step = 150; step < 300; ++step) poke(replay, clips, replay_random);
        REQUIRE(gap(replay.pose(), skeleton.pose()) == 0);
    }
}

TEST_CASE("a particle system stays finite, within capacity and repeatable under random calls") {
    for (std::uint32_t seed = 0; seed < 30; ++seed) {
        CAPTURE(seed);
        sb::Random random{seed};
        sb::Effect effect{busy_effect(100)};
        sb::Effect replay;
        sb::Random replay_random = random;
        for (int step = 0; step < 300; ++step) {
            if (step == 150) {
                replay = effect;
                replay_random = random;
            }
            poke(effect, random);
            effect.update(1e-3f);
            REQUIRE(effect.size() <= effect.desc().capacity);
            REQUIRE(effect.events().size() <= effect.desc().max_events);
            std::set<std::uint32_t> ids;
            for (const sb::Particle& p : effect)
                if (p.life > 0 && p.life <= 1 && p.id < effect.stats().born &&
                    std::isfinite(p.position.x + p.velocity.y + p.size))
                    ids.insert(p.id);
            REQUIRE(ids.size() == effect.size());
        }
        for (int step = 150; step < 300; ++step) {
            poke(replay, replay_random);
            replay.update(1e-3f);
        }
        REQUIRE(system_gap(replay, effect) == 0);
    }
}
