// After any disturbance, all that has memory is soon right again, and no output is poisoned.
#include "../animation/figure.hpp"
#include "../particles/fixtures.hpp"

namespace test {
namespace {

struct Driven {
    sb::StateMachine machine;
    sb::Skeleton<> skeleton;

    void update(float dt) {
        machine.update(skeleton);
        skeleton.update(dt);
    }
};

template <class Vertex> bool all_finite(const std::vector<Vertex>& vertices) {
    return std::all_of(vertices.begin(), vertices.end(), [](const Vertex& it) {
        return std::isfinite(it.position.x + it.position.y + it.position.z + it.color.w);
    });
}

TEST_CASE("a machine's state comes back whole after clips are pushed out, stopped or faded over") {
    const sb::Rig rig = chain_rig(1);
    std::vector<sb::BlendPoint> points;
    for (const float x : {-1.0f, 0.0f, 1.0f})
        for (const float y : {-1.0f, 0.0f, 1.0f}) points.push_back({hold(rig, {x, y, 1}), x, y});
    const sb::BlendSpace space = *sb::BlendSpace::create(points);
    const sb::Clip other = hold(rig, z_axis * 9.0f);
    for (std::uint32_t seed = 0; seed < 40; ++seed) {
        CAPTURE(seed);
        sb::Random random{seed};
        Driven it{*sb::StateMachine::create({.parameters = {"x", "y"}, .states = {{"move", space, "x", "y"}}}),
                  sb::Skeleton<>{rig, {.max_states = 9 + below(random, 8)}}};
        for (int step = 0; step < 120; ++step) {
            const sb::PlayOptions once{.loop = false, .fade_out = 0.1f, .layer = static_cast<int>(below(random, 2))};
            const float fade = 0.1f * static_cast<float>(below(random, 3));
            const std::size_t what = below(random, 40);
            if (what < 8) it.skeleton.play(other, once);
            if (what == 8) it.skeleton.crossfade(other, fade, once);
            if (what == 9) it.skeleton.stop_all(fade);
            it.machine.set("x", random.uniform(-1, 1));
            it.update(frame);
        }
        run(it, 1.5f);
        CHECK(it.skeleton.states().size() == 9);
        for (const sb::BlendPoint& point : points) {
            it.machine.set("x", point.x);
            it.machine.set("y", point.y);
            it.update(frame);
            REQUIRE(gap(root_of(it.skeleton), {point.x, point.y, 1}) < 1e-5f);
            REQUIRE(gap(it.skeleton.states().front().time(), it.skeleton.states().back().time()) < 1e-4f);
        }
    }
}

TEST_CASE("a one-shot that borrows a machine's layer hands it back without a gap, at any frame rate") {
    const sb::Rig rig = chain_rig(1);
    for (const float hertz : {20.0f, 60.0f, 240.0f}) {
        for (const bool interrupted : {false, true}) {
            Driven it{
                *sb::StateMachine::create({.parameters = {"go"},
                                           .states = {{"idle", hold(rig, {1, 0, 1})}, {"run", hold(rig, {0, 1, 1})}},
                                           .transitions = {{"idle", "run", {{"go"}}}}}),
                sb::Skeleton<>{rig}};
            run(it, 0.5f, hertz);
            it.skeleton.crossfade(hold(rig, z_axis), 0.1f, {.loop = false, .fade_out = 0.23f});
            for (long step = 1; step <= std::lround(1.5f * hertz); ++step) {
                if (interrupted && step == std::lround(0.5f * hertz)) it.machine.trigger("go");
                it.update(1 / hertz);
                const float t = static_cast<float>(step) / hertz;
                REQUIRE(gap(root_of(it.skeleton).z, 1) < 1e-4f);
                if (!interrupted && t > 0.1f)
                    REQUIRE(gap(root_of(it.skeleton).x, glm::clamp((t - 0.77f) / 0.23f, 0.0f, 1.0f)) < 1e-4f);
            }
            CHECK(gap(root_of(it.skeleton), interrupted ? glm::vec3{0, 1, 1} : glm::vec3{1, 0, 1}) < 1e-6f);
        }
    }
}

TEST_CASE("a flickering machine keeps its layer full and lets old states go, with any room") {
    const sb::Rig rig = chain_rig(1);
    const sb::BlendSpace pair = *sb::BlendSpace::create({{hold(rig, z_axis), -1}, {hold(rig, z_axis), 1}});
    for (const std::size_t room : {2U, 3U, 5U, 16U}) {
        CAPTURE(room);
        Driven it{
            *sb::StateMachine::create(
                {.states = {{"jump", hold(rig, {1, 0, 1})}, {"walk", pair}, {"run", hold(rig, z_axis)}},
                 .transitions = {{.from = "jump", .to = "walk", .exit_time = 0.1f}, {"walk", "run"}, {"run", "walk"}}}),
            sb::Skeleton<>{rig, {.max_states = room}}};
        for (int step = 0; step < 180; ++step) {
            it.update(frame);
            REQUIRE(gap(root_of(it.skeleton).z, 1) < 1e-3f);
        }
        CHECK(root_of(it.skeleton).x < 1e-3f);
    }
}

TEST_CASE("a bad frame spoils no later pose") {
    const sb::Clip walk = *figure().find_clip("Walk");
    const auto walked = [&](std::uint32_t seed) {
        sb::Random random{seed};
        sb::FootPlacer feet = *sb::FootPlacer::create(walk.rig());
        sb::Inertializer inertia{walk.rig()};
        sb::Pose pose;
        for (int step = 0; step < 150; ++step) {
            const float t = static_cast<float>(step) * frame;
            const std::size_t what = seed > 0 && step >= 8 && step < 12 ? below(random, 6) : 99;
            const float bad = below(random, 2) == 0 ? not_a_number : infinite;
            pose = pose_at(walk, std::fmod(t, walk.duration()));
            if (what < 2) pose.set_local(what == 0 ? 0 : below(random, pose.size()), {x_axis * bad});
            if (step == 10) inertia.start(0.5f);
            inertia.apply(pose, what == 2 ? bad : frame);
            const sb::Transform world{z_axis * (what == 3 ? bad : (what == 4 ? 500 : t))};
            feet.apply(pose, world, frame, [&](glm::vec3 at) {
                REQUIRE(std::isfinite(at.x + at.y + at.z));
                return sb::SurfaceHit{{at.x, what == 5 ? bad : 0.3f * at.x, at.z}, y_axis};
            });
            if (what >= 2) REQUIRE(gap(pose, sb::Pose{walk.rig()}) < 10);
        }
        return pose;
    };
    for (std::uint32_t seed = 1; seed < 25; ++seed) CHECK(gap(walked(seed), walked(0)) < 0.01f);
}

TEST_CASE("a bad value reaches no later sprite, trail, ribbon or box") {
    for (std::uint32_t seed = 0; seed < 24; ++seed) {
        CAPTURE(seed);
        const float bad = seed % 2 == 0 ? not_a_number : infinite;
        sb::EffectDesc desc = busy_effect(50);
        desc.system.inherit_velocity = 1;
        desc.system.space = static_cast<sb::Space>(seed / 2 % 2);
        sb::Effect effect{desc};
        sb::Trails trails;
        sb::Ribbon ribbon;
        for (int step = 0; step < 24; ++step) {
            const std::uint32_t what = step == 20 ? seed / 4 : 99;
            sb::EffectDesc spoiled = desc;
            spoiled.gravity.acceleration.x = bad;
            if (what == 0 || step == 21) effect.configure(what == 0 ? spoiled : desc);
            effect.move_to({x_axis * (what == 1 ? bad : 0.01f * static_cast<float>(step))});
            if (what == 2) effect.burst(5, {x_axis * bad}, {y_axis * bad});
            if (what == 3) effect.for_each([&](sb::Particle& p) { p.position.y = p.id % 2 == 0 ? bad : 0; });
            if (what == 4) effect.shift_origin(x_axis * bad);
            effect.update(frame);
            trails.update(effect, what == 5 ? bad : frame);
            ribbon.update(x_axis * (what < 3 ? bad : static_cast<float>(step)), y_axis, what == 3 ? bad : frame);
        }
        std::vector<sb::SpriteInstance> sprites(effect.size());
        std::vector<sb::ColorVertex> strips(trails.max_vertices());
        std::vector<sb::ColorVertex> sweep(ribbon.max_vertices());
        CHECK(sb::write_sprites(effect, sprites) > 0);
        CHECK(trails.write({z_axis * 9.0f}, strips) > 0);
        CHECK(ribbon.write(sweep) > 0);
        CHECK(all_finite(sprites));
        CHECK(all_finite(strips));
        CHECK(all_finite(sweep));
        CHECK(glm::length(sb::sprite_bounds(effect, {}).size()) < 100);
    }
}

TEST_CASE("after days, a functor's time still advances evenly") {
    float last = 0;
    float step = 0;
    sb::ParticleSystem system{
        {.capacity = 1, .life_span = sb::endless, .rate = 0, .max_step = 1e6f},
        as_born,
        [&](sb::Particle&, sb::Tick& tick) { step = tick.time - std::exchange(last, tick.time); }};
    system.burst(1);
    system.update(5 * 86400);
    for (int i = 0; i < 20; ++i) {
        system.update(frame);
        CHECK(gap(step, frame) < 0.03f * frame);
    }
    CHECK(system.time() > 5 * 86400);
}

TEST_CASE("an inertializer takes neither a hard cut nor a very short frame for speed") {
    const sb::Rig rig = chain_rig(1);
    for (const float odd_dt : {frame, 1e-4f, 1e-7f}) {
        for (int odd_frame = 27; odd_frame < 34; ++odd_frame) {
            sb::Inertializer smoother{rig};
            sb::Pose pose{rig};
            for (int step = 0; step < 60; ++step) {
                // It creeps along by 0.01 a frame, and between frames 29 and 30 is thrown out by 1 and cut back.
                if (step == 29 || step == 30) smoother.start(step == 29 ? 0 : 0.3f);
                const float creep = 0.01f * static_cast<float>(step);
                pose.set_local(0, {x_axis * (creep + (step == 29 ? 1.0f : 0.0f))});
                smoother.apply(pose, step == odd_frame ? odd_dt : frame);
                CHECK(gap(pose.local(0).translation.x - creep, 0.5f) < 0.6f);
            }
        }
    }
}

TEST_CASE("trails and ribbons ignore a shift that is not finite") {
    sb::Effect effect{busy_effect(20)};
    sb::Trails trails;
    sb::Ribbon ribbon;
    for (int step = 0; step < 30; ++step) {
        effect.update(frame);
        trails.update(effect, frame);
        ribbon.update(x_axis * static_cast<float>(step), y_axis, frame);
    }
    trails.shift_origin(glm::vec3{not_a_number});
    ribbon.shift_origin(glm::vec3{infinite});
    std::vector<sb::ColorVertex> vertices(trails.max_vertices() + ribbon.max_vertices());
    const std::size_t first = trails.write({}, vertices);
    vertices.resize(first + ribbon.write(std::span{vertices}.subspan(first)));
    CHECK((first > 0 && vertices.size() > first));
    CHECK(std::all_of(vertices.begin(), vertices.end(),
                      [](const sb::ColorVertex& it) { return glm::length(it.position) < 1e3f; }));
}

} // namespace
} // namespace test
