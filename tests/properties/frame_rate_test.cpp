// The same scene at 20, 60 and 240 frames a second agrees.
#include "../animation/fixtures.hpp"
#include "../particles/fixtures.hpp"

#include <map>

namespace test {
namespace {

constexpr float rates[] = {20, 60, 240};

float position_gap(const sb::Effect& a, const sb::Effect& b) {
    const std::vector<sb::Particle> left = by_id(a);
    const std::vector<sb::Particle> right = by_id(b);
    float worst = left.size() == right.size() && !left.empty() ? 0 : infinite;
    for (std::size_t i = 0; i < std::min(left.size(), right.size()); ++i)
        worst = worse(worst, gap(left[i].position, right[i].position));
    return worst;
}

sb::Effect after(const sb::EffectDesc& desc, float seconds, float hertz) {
    sb::Effect effect{desc};
    run(effect, seconds, hertz);
    return effect;
}

struct Journey {
    sb::Transform world;
    std::map<std::string, int, std::less<>> events;
    float least_total = 1;
    float most_total = 1;

    void step(sb::Playback& character, float dt) {
        character.advance(dt);
        world = world * character.root_motion();
        for (const sb::FiredEvent& event : character.events()) ++events[std::string{event.name}];
        float total = 0;
        for (const sb::ClipState& state : character.states()) total += state.layer == 0 ? state.influence() : 0;
        least_total = std::min(least_total, total);
        most_total = std::max(most_total, total);
    }
};

sb::Clip striding(const sb::Rig& rig, const std::string& name, float seconds, const glm::vec3& velocity,
                  float turn_rate = 0) {
    sb::ClipDesc desc = slide_desc({}, x_axis, seconds);
    desc.name = name;
    desc.events = {{name + " starts", 0}, {name + " early", 0.02f}};
    sb::Transform place;
    for (int key = 0; key <= 100; ++key) {
        desc.root_motion.push_back({seconds * static_cast<float>(key) / 100, place.translation, place.rotation});
        const glm::quat half = glm::angleAxis(turn_rate * seconds / 200, y_axis);
        place = place * sb::Transform{half * velocity * (seconds / 100), half * half};
    }
    return *sb::Clip::create(rig, desc);
}

TEST_CASE("gravity, drag and wind follow their equation at any frame rate") {
    sb::Random random{1};
    for (int trial = 0; trial < 12; ++trial) {
        const glm::vec3 thrown = random.direction() * 10.0f;
        const glm::vec3 gravity = random.direction() * 10.0f;
        const glm::vec3 air = random.direction() * 3.0f;
        const float drag = trial % 3 == 0 ? 0 : random.uniform(0.1f, 30);
        const float wind = trial % 2 == 0 ? 0 : random.uniform(0.1f, 5);
        const float k = drag + wind;
        const glm::vec3 last = (gravity + air * wind) / (k > 0 ? k : 1);
        const glm::vec3 expected = k > 0 ? last + (thrown - last) * (1 - std::exp(-k)) / k : thrown + gravity / 2.0f;
        for (const float hertz : rates) {
            const sb::Effect effect = after({.system = {.life_span = 9, .rate = 0, .bursts = {{0, 1}}},
                                             .start = {.speed = 0, .velocity = thrown},
                                             .gravity = {gravity},
                                             .drag = {drag},
                                             .wind = {air, wind}},
                                            1, hertz);
            CHECK(gap(effect[0].position, expected) < 1e-3f);
        }
    }
}

TEST_CASE("every other force, a bounce, friction and spin agree across frame rates") {
    const sb::EffectDesc base{.system = {.life_span = 9, .rate = 0, .bursts = {{0.013f, 40}}},
                              .shape = sb::FromSphere{1, 0.8f},
                              .start = {.speed = {0.5f, 1}}};
    std::vector<sb::EffectDesc> scenes(5, base);
    scenes[0].attractor = {y_axis * 3.0f, 6};
    scenes[1].vortex = {.center = x_axis * 4.0f, .axis = y_axis, .strength = 3, .pull = 2};
    scenes[2].noise = {.strength = 3, .frequency = 0.2f};
    scenes[3].gravity = scenes[4].gravity = {y_axis * -9.8f};
    scenes[3].collision = {.response = {.bounce = 0.8f}, .planes = {{y_axis, y_axis * -1.5f}}};
    scenes[4].start.velocity = x_axis * 4.0f;
    scenes[4].collision = {.response = {.bounce = 0, .friction = 0.3f}, .planes = {{y_axis, y_axis * -1.5f}}};
    for (std::size_t scene = 0; scene < scenes.size(); ++scene) {
        CAPTURE(scene);
        scenes[scene].spin = {{1, 5}, {{0, 0}, {1, 9}}};
        const sb::Effect fine = after(scenes[scene], 1.5f, 240);
        CHECK(position_gap(fine, after(base, 1.5f, 240)) > 1);
        for (const float hertz : {20.0f, 60.0f}) {
            const sb::Effect coarse = after(scenes[scene], 1.5f, hertz);
            CHECK(position_gap(coarse, fine) < 0.03f);
            CHECK(gap(by_id(coarse)[7].rotation, by_id(fine)[7].rotation) < 1e-2f);
        }
    }
}

TEST_CASE("emission gives the same births at any frame rate, in its last cycle too") {
    sb::Random random{2};
    for (int trial = 0; trial < 10; ++trial) {
        const float cycle = 0.25f * static_cast<float>(1 + below(random, 4));
        const auto count = static_cast<std::uint32_t>(1 + below(random, 50));
        for (const float hertz : rates) {
            // Each burst is due just as the last one dies.
            sb::Effect bursts{{.system = {.capacity = count,
                                          .life_span = cycle,
                                          .rate = 0,
                                          .bursts = {{0, count}},
                                          .duration = cycle,
                                          .loop = true}}};
            run(bursts, cycle * 5.6f, hertz);
            CHECK(bursts.stats().born == 6 * count);

            sb::Effect steady{{.system = {.life_span = 99, .rate = 100, .duration = cycle, .loop = true}}};
            run(steady, cycle * 2.4f, hertz);
            steady.desc().loop = false;
            run(steady, 2 * cycle, hertz);
            CHECK(gap(static_cast<float>(steady.size()), 300 * cycle) <= 1);
        }
    }
}

TEST_CASE("a machine's transitions lose no time, distance or events at any frame rate") {
    const sb::Rig rig = chain_rig(1);
    for (std::uint32_t seed = 0; seed < 40; ++seed) {
        CAPTURE(seed);
        sb::Random random{seed};
        sb::StateMachineDesc desc;
        std::vector<float> stays;
        for (const char* name : {"a", "b", "c"}) {
            const bool loop = below(random, 2) == 0;
            const float speed = random.uniform(0.7f, 1.5f);
            const float seconds = random.uniform(0.6f, 0.9f);
            const float exit_time = below(random, 2) == 0 && !loop ? 1 : random.uniform(0.7f, 0.95f);
            desc.states.push_back(
                {.name = name,
                 .motion = striding(rig, name, seconds, random.direction() * 3.0f, seed % 2 == 0 ? 0.0f : 1.0f),
                 .options = {.speed = speed, .loop = loop}});
            desc.transitions.push_back({name,
                                        *name == 'a' ? "b" : (*name == 'b' ? "c" : "a"),
                                        {},
                                        below(random, 3) == 0 ? 0 : random.uniform(0.01f, 0.25f),
                                        exit_time});
            stays.push_back(seconds * exit_time / speed);
        }
        // Half way through a state, where the formula says that the machine is after three rounds.
        const float seconds = std::round((3 * (stays[0] + stays[1] + stays[2]) + stays[0] * 0.6f) * 20) / 20;
        std::vector<Journey> journeys;
        for (const float hertz : rates) {
            sb::StateMachine machine = *sb::StateMachine::create(desc);
            sb::Playback character{rig};
            Journey& journey = journeys.emplace_back();
            for (long i = std::lround(seconds * hertz); i > 0; --i) {
                machine.update(character);
                journey.step(character, 1 / hertz);
            }
            const float into_state = seconds - 3 * (stays[0] + stays[1] + stays[2]);
            REQUIRE(machine.state() == "a");
            CHECK(gap(character[machine.playing()[0]].time(), into_state * desc.states[0].options.speed) < 1e-3f);
            CHECK(journey.least_total > 0.999f);
            CHECK(journey.most_total < 1.001f);
            CHECK(journey.events["b early"] >= 3);
            CHECK(gap(journey.world, journeys[0].world) < (seed % 2 == 0 ? 2e-3f : 0.05f));
        }
    }
}

TEST_CASE("of two exit times within one step, the earlier wins") {
    const sb::Rig rig = chain_rig(1);
    const sb::Clip clip = hold(rig, x_axis);
    for (const float hertz : rates) {
        sb::StateMachine machine = *sb::StateMachine::create(
            {.states = {{"start", clip}, {"later", clip}, {"earlier", clip}},
             .transitions = {{"start", "later", {}, 0, 0.53f}, {"start", "earlier", {}, 0, 0.51f}}});
        sb::Playback character{rig};
        for (long i = std::lround(hertz); i > 0; --i) {
            machine.update(character);
            character.advance(1 / hertz);
        }
        CHECK(machine.state() == "earlier");
    }
}

TEST_CASE("fades in and out give root motion its exact share at any frame rate") {
    const sb::Rig rig = chain_rig(1);
    sb::Random random{3};
    for (int trial = 0; trial < 20; ++trial) {
        const float seconds = random.uniform(0.7f, 1);
        const float in = random.uniform(0, 0.3f);
        const float out = random.uniform(0.01f, 0.3f);
        const float shown = seconds - (in + out) / 2;
        for (const float hertz : rates) {
            sb::Playback character{rig};
            character.play(striding(rig, "walk", 1, z_axis));
            character.play(striding(rig, "dodge", seconds, x_axis),
                           {.loop = false, .fade_in = in, .fade_out = out, .layer = 1});
            Journey journey;
            for (long i = std::lround(1.5f * hertz); i > 0; --i) journey.step(character, 1 / hertz);
            CHECK(gap(journey.world.translation, {shown, 0, 1.5f - shown}) < 1e-4f);
        }
    }
}

TEST_CASE("a blend of a straight and a turning clip walks its circle at any frame rate") {
    const sb::Rig rig = chain_rig(1);
    for (const float hertz : rates) {
        sb::Playback character{rig};
        character.play(striding(rig, "straight", 1, z_axis * 4.0f), {.weight = 0.5f});
        character.play(striding(rig, "turning", 1, z_axis * 2.0f, pi), {.weight = 0.5f});
        Journey journey;
        for (long i = std::lround(2 * hertz); i > 0; --i) journey.step(character, 1 / hertz);
        // Half a circle, at 3 m/s and a quarter turn a second.
        CHECK(gap(journey.world.translation, x_axis * (2 * 3 / (pi / 2))) < 2e-3f);
    }
}

TEST_CASE("an inertialized cut follows one curve at any frame rate") {
    const sb::Rig rig = chain_rig(1);
    for (const float hertz : rates) {
        sb::Inertializer inertia{rig};
        sb::Pose pose{rig};
        for (long i = -5; i <= std::lround(0.2f * hertz); ++i) {
            const float t = static_cast<float>(i) / hertz;
            pose.set_local(0, {x_axis * (i > 0 ? -t : 1 + 2 * t)});
            if (i == 1) inertia.start(0.4f);
            inertia.apply(pose, 1 / hertz);
        }
        // Half way along the Hermite curve from an offset of 1 and a speed of 3 to rest.
        CHECK(gap(pose.local(0).translation.x, -0.2f + 0.5f + 3 * 0.4f / 8) < 1e-4f);
    }
}

TEST_CASE("a chain of states covers the same ground and fires the same events, however its fades overlap") {
    sb::Random random{41};
    const sb::Rig rig = chain_rig(1);
    for (int round = 0; round < 40; ++round) {
        CAPTURE(round);
        const float fade =
            round % 3 == 0 ? 0 : (round % 3 == 1 ? random.uniform(0.06f, 0.2f) : random.uniform(0.45f, 0.5f));
        sb::StateMachineDesc desc;
        for (const char* name : {"a", "b"}) {
            const float seconds = random.uniform(0.33f, 0.4f);
            const sb::Clip clip =
                with_events(rig, seconds, {{name, random.uniform(0, seconds)}, {"both", random.uniform(0, seconds)}});
            desc.states.push_back({.name = name, .motion = *sb::with_root_motion(clip, random.direction())});
            desc.transitions.push_back({name, *name == 'a' ? "b" : "a", {}, fade, random.uniform(0.85f, 1)});
        }
        desc.states.push_back({.name = "done", .motion = hold(rig, {})});
        desc.transitions[1].to = "done";
        std::vector<Journey> journeys;
        for (const float hertz : rates) {
            sb::StateMachine machine = *sb::StateMachine::create(desc);
            sb::Playback character{rig};
            Journey& journey = journeys.emplace_back();
            for (int step = 0; static_cast<float>(step) < 2 * hertz; ++step) {
                machine.update(character);
                journey.step(character, 1 / hertz);
            }
            CHECK(gap(journey.world, journeys[0].world) < 1e-3f);
            CHECK(journey.events["a"] == journeys[0].events["a"]);
            CHECK(journey.events["b"] == journeys[0].events["b"]);
        }
    }
}

TEST_CASE("of two clips in a crossfade, the one that is ahead at the very time of an event fires it") {
    sb::Random random{42};
    const sb::Rig rig = chain_rig(1);
    for (int round = 0; round < 60; ++round) {
        const float fade = random.uniform(0.1f, 0.4f);
        const float times[] = {random.uniform(0.01f, 0.5f), random.uniform(0.01f, 0.5f)};
        for (const float hertz : rates) {
            sb::Playback character{rig};
            character.play(with_events(rig, 1, {{"step", times[0]}}));
            character.crossfade(with_events(rig, 1, {{"step", times[1]}}), fade);
            Journey journey;
            for (int step = 0; static_cast<float>(step) < 0.75f * hertz; ++step) journey.step(character, 1 / hertz);
            CHECK(journey.events["step"] == (times[0] < fade / 2 ? 1 : 0) + (times[1] > fade / 2 ? 1 : 0));
        }
    }
}

TEST_CASE("a particle that bounces dies where its life runs out, even in the step of the bounce") {
    sb::Random random{7};
    for (int trial = 0; trial < 40; ++trial) {
        // It meets the floor after 0.12 s, and leaves at half its speed.
        const float life = random.uniform(0.09f, 0.16f);
        const float late = life - 0.12f;
        const glm::vec3 expected{4 * life, late < 0 ? -10 * late : 5 * late, 0};
        for (const float hertz : rates) {
            CAPTURE(life);
            CAPTURE(hertz);
            sb::Effect ball{{.system = {.life_span = life, .rate = 0, .max_events = 4},
                             .start = {.speed = 0, .velocity = {4, -10, 0}},
                             .collision = {.planes = {{y_axis}}}}};
            ball.teleport({y_axis * 1.2f});
            ball.burst(1);
            while (!ball.empty()) ball.update(1 / hertz);
            REQUIRE(!ball.events().empty());
            const sb::ParticleEvent& death = ball.events().back();
            CHECK(death.kind == sb::ParticleEventKind::death);
            CHECK(gap(death.position, expected) < 1e-3f);
            CHECK(gap(death.velocity, {4, late < 0 ? -10 : 5, 0}) < 1e-3f);
            CHECK(death.normal == glm::vec3{0});
        }
    }
}

TEST_CASE("a particle raises a collision only if it lives to reach the surface") {
    const auto check = [](auto& ball, float life, float hertz) {
        ball.teleport({y_axis * 1.2f});
        ball.burst(1);
        int collisions = 0;
        while (!ball.empty()) {
            ball.update(1 / hertz);
            for (const sb::ParticleEvent& event : ball.events())
                collisions += event.kind == sb::ParticleEventKind::collision ? 1 : 0;
        }
        // It would meet the floor after 0.12 s.
        CHECK(collisions == (life > 0.12f ? 1 : 0));
        REQUIRE(!ball.events().empty());
        CHECK(gap(ball.events().back().position, {0, std::max(1.2f - 10 * life, 0.0f), 0}) < 1e-3f);
    };
    sb::Random random{8};
    for (int trial = 0; trial < 40; ++trial) {
        const float life = random.uniform(0.09f, 0.16f);
        const sb::ParticleSystemDesc system{.life_span = life, .rate = 0, .max_events = 4};
        const sb::StartValues start{.speed = 0, .velocity = {0, -10, 0}};
        const sb::CollisionResponse response{.bounce = 0, .kill = trial % 2 == 0};
        for (const float hertz : rates) {
            CAPTURE(life);
            CAPTURE(hertz);
            CAPTURE(response.kill);
            sb::EffectDesc desc{.system = system, .start = start, .collision = {.planes = {{y_axis}}}};
            desc.collision.response = response;
            sb::Effect effect{desc};
            check(effect, life, hertz);
            const auto by_hand = [floor = sb::Collide{response, sb::Plane{y_axis}}](sb::Particle& p, sb::Tick& tick) {
                p.position += p.velocity * tick.dt;
                floor(p, tick);
                floor(p, tick); // A second solid must not undo what the first did.
            };
            sb::ParticleSystem plain{system, start, by_hand};
            check(plain, life, hertz);
        }
    }
}

TEST_CASE("a trail runs from its particle's birth to its death") {
    for (const float hertz : rates) {
        sb::Effect tracer{{.system = {.life_span = 9, .size = 0.1f, .rate = 0, .max_events = 4},
                           .start = {.speed = 0, .velocity = {60, 0, 0}},
                           .collision = {.response = {.kill = true}, .planes = {{-x_axis, x_axis * 4.0f}}}}};
        sb::Trails trails;
        tracer.burst(1);
        for (int step = 0; static_cast<float>(step) < hertz / 10; ++step) {
            tracer.update(1 / hertz);
            trails.update(tracer, 1 / hertz);
        }
        std::vector<sb::ColorVertex> vertices(trails.max_vertices());
        sb::Aabb box;
        for (std::size_t i = trails.write({.position = z_axis * 9.0f}, vertices); i-- > 0;)
            box.add(glm::vec3{vertices[i].position});
        CHECK(gap(box.low.x, 0) + gap(box.high.x, 4) < 0.01f);
    }
}

} // namespace
} // namespace test
