#include "animation/figure.hpp"
#include "effects/fixtures.hpp"
#include "hero_fixtures.hpp"
#include "matching/fixtures.hpp"
#include "particles/fixtures.hpp"
#include "spring_scene.hpp"
#include "stored/scene.hpp"

#include <recipes.hpp>
#include <sparkbone/animation/springs.hpp>

#include <atomic>

using namespace test;

namespace {

std::atomic<std::size_t> allocations = 0;

// Writes out everything that a recipe would draw.
struct Outputs {
    sb::DepthSorter sorter{4000};
    std::vector<sb::SpriteInstance> instances = std::vector<sb::SpriteInstance>(4000);
    std::vector<sb::ColorVertex> vertices = std::vector<sb::ColorVertex>(60000);
    std::size_t written = 0;

    void sprites(const sb::Effect& effect, const example::Look&) {
        written += sb::write_sprites(effect, instances, {sorter.sort(effect, z_axis)});
    }
    void trails(const sb::Trails& trails) { written += trails.write({}, vertices); }
    void ribbon(const sb::Ribbon& ribbon) { written += ribbon.write(vertices); }
    static void sword(const sb::Transform&) {}
};

} // namespace

[[gnu::noinline]] void* operator new(std::size_t bytes) {
    ++allocations;
    return std::malloc(bytes + 1);
}
[[gnu::noinline]] void* operator new(std::size_t bytes, std::align_val_t alignment) {
    ++allocations;
    const auto step = static_cast<std::size_t>(alignment);
    return std::aligned_alloc(step, (bytes / step + 1) * step);
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::align_val_t) noexcept { std::free(memory); }

TEST_CASE_TEMPLATE("an effect allocates nothing to run, draw or roll back", Recipe, example::Fire, example::Smoke,
                   example::Sparks, example::Rain, example::Fireworks, example::SwordRibbon) {
    Recipe recipe;
    Recipe saved;
    Outputs outputs;
    const std::size_t before = allocations;
    REQUIRE(before > 0);
    for (int step = 0; step < 240; ++step) {
        if (step == 100) saved = recipe;
        if (step == 140) recipe = saved;
        recipe.update(frame);
        recipe.draw(outputs);
    }
    CHECK(allocations == before);
    CHECK(outputs.written > 1000);
}

TEST_CASE("the playground's hero allocates nothing, and rolls back exactly") {
    example::Hero hero{knight(), hero_graph()};
    example::Hero saved = hero;
    sb::Inertializer inertia{knight().rig};
    sb::Pose smoothed{knight().rig};
    sb::Skinner skinner;
    const sb::Mesh& cape = knight().meshes[1];
    std::vector<glm::vec3> positions(cape.positions.size());
    skinner.skin(knight(), cape, hero.body.skeleton(), {positions});
    const auto play = [&](std::uint32_t seed) {
        Masher player{sb::Random{seed}};
        for (int step = 0; step < 60 * 60; ++step) {
            hero.update(player.next(frame, hero.world.translation), frame, rolling_ground);
            smoothed = hero.body.pose();
            if (step % 30 == 0) inertia.start(0.2f);
            inertia.apply(smoothed, frame);
        }
        skinner.skin(knight(), cape, hero.body.skeleton(), {positions});
        return glm::vec4{hero.world.point(positions.back()),
                         hero.dust.stats().born + hero.sparks.stats().born + hero.glitter.stats().born};
    };
    const std::size_t before = allocations;
    play(1);
    saved = hero;
    const glm::vec4 first_try = play(2);
    hero = saved;
    const glm::vec4 second_try = play(2);
    CHECK(allocations == before);
    CHECK(second_try == first_try);
    CHECK(hero.dust.stats().born > 50);
    CHECK(hero.sparks.stats().born > 50);
    CHECK(hero.glitter.stats().born > 50);
}

TEST_CASE("saving and restoring allocate nothing") {
    stored::Scene scene{1};
    stored::Scene other{2};
    std::vector<std::uint8_t> room(20'000);
    const std::size_t before = allocations;
    bool all_worked = true;
    for (int step = 0; step < 200; ++step) {
        scene.step();
        all_worked = all_worked && *sb::save_state(room, scene) == sb::state_size(scene) &&
                     sb::restore_state(room, other.assets, other);
    }
    CHECK(allocations == before);
    CHECK(all_worked);
}

TEST_CASE("memory comes from the caller's allocator, aligned, and all goes back") {
    std::size_t outstanding = 0;
    const sb::Allocator counting{[](void* total, std::size_t bytes, std::size_t alignment) {
                                     *static_cast<std::size_t*>(total) += bytes;
                                     return std::aligned_alloc(alignment, (bytes / alignment + 1) * alignment);
                                 },
                                 [](void* total, void* memory, std::size_t bytes, std::size_t) {
                                     *static_cast<std::size_t*>(total) -= bytes;
                                     std::free(memory);
                                 },
                                 &outstanding};
    const sb::Rig rig = chain_rig(5);
    {
        const std::size_t before = allocations;
        const sb::Effect effect{busy_effect(1000), counting};
        const sb::Skeleton<> skeleton{rig, {}, {}, counting};
        const std::size_t one_each = outstanding;
        const std::pair copies{effect, skeleton};
        CHECK(allocations == before);
        CHECK(one_each > 1000 * sizeof(sb::Particle));
        CHECK(outstanding == 2 * one_each);
        CHECK(reinterpret_cast<std::uintptr_t>(copies.second.model_matrices().data()) % 64 == 0);
    }
    CHECK(outstanding == 0);
    {
        const sb::Model cooked = *sb::load_model(stored::path_of("figure_1.sbm"), counting);
        std::size_t clips = 0;
        for (const sb::Clip& clip : cooked.clips) clips += clip.size_bytes();
        CHECK(outstanding > clips + cooked.rig.size() * sizeof(sb::Transform));
    }
    CHECK(outstanding == 0);
}

TEST_CASE("a chain that holds both memory and a capturing lambda rolls back without allocating") {
    const float size = 2;
    sb::ParticleSystem system{
        {.rate = 100},
        sb::chain(*sb::FromSkin::create(figure()), [size](sb::Particle& p, float) { p.size = size; }),
        sb::Move{}};
    const auto saved = system;
    run(system, 0.5f);
    REQUIRE(system.size() == 50);
    const std::size_t before = allocations;
    system = saved;
    CHECK(allocations == before);
    CHECK(system.empty());
}

TEST_CASE("springs allocate nothing to swing or roll back") {
    const reference::Hair hair{40, 6};
    sb::Pose pose{*sb::Rig::create(hair.rig)};
    sb::Springs springs = *sb::Springs::create(pose.rig(), hair.springs);
    sb::Springs saved = springs;
    const std::size_t before = allocations;
    for (int step = 0; step < 20; ++step) {
        if (step == 5) saved = springs;
        if (step == 10) springs = saved;
        pose.reset();
        springs.apply(pose, reference::Hair::place(static_cast<float>(step) * 0.02f), 0.02f);
    }
    CHECK(allocations == before);
}

TEST_CASE("motion matching allocates nothing to steer or roll back, alone or in a graph") {
    sb::GraphLibrary library;
    library.add_database("moves", session());
    sb::GraphSkeleton<> actor{
        graph_of({.parameters = {anim::Vector{"stick"}}, .nodes = {anim::Match{"go", "moves", "stick"}}},
                 {.rig = figure_rig()}, library)};
    Steered walker;
    Steered saved;
    sb::Transform world;
    const std::size_t before = allocations;
    for (int step = 0; step < 70; ++step) {
        if (step == 20) saved = walker;
        if (step == 40) walker = saved;
        walker.run(0.1f, {tour(static_cast<float>(step) / 10)}, 10);
        actor.set("stick", tour(static_cast<float>(step) / 10));
        actor.update(0.1f, world);
    }
    CHECK(allocations == before);
    CHECK(walker.matcher.jumps() > 3);
}

TEST_CASE("a character allocates for a new graph in replace, and not in the frames after it") {
    const auto walking = [](float speed) {
        return graph_of({.nodes = {anim::Play{.name = "Walk", .speed = speed}, anim::Feet{"feet", "Walk"}}}, figure());
    };
    sb::GraphSkeleton<> actor{walking(1)};
    REQUIRE(actor.replace(walking(2)));
    sb::Transform world;
    const std::size_t before = allocations;
    CHECK(sb::state_size(actor) > 0);
    actor.update(frame, world);
    CHECK(allocations == before);
}

TEST_CASE("a world of effects allocates nothing in frames that need no more than earlier ones") {
    Skirmish game{1};
    for (int step = 0; step < 60; ++step) game.step();
    const std::vector<std::uint8_t> start = state_of(game);
    sb::EffectWorld snapshot;
    const auto allocations_in_a_round = [&] {
        const std::size_t before = allocations;
        if (!sb::restore_state(start, game)) FAIL("the state was refused");
        for (int step = 0; step < 90; ++step) {
            game.step();
            if (step == 40) snapshot = game.world;
            if (step == 50) game.world = snapshot;
        }
        return allocations - before;
    };
    CHECK(allocations_in_a_round() > 0);
    snapshot = game.world;
    CHECK(allocations_in_a_round() == 0);
    CHECK(game.world.stats().born > 2000);
}
