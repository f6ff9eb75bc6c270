#include "../animation/figure.hpp"
#include "../particles/fixtures.hpp"

#include <sparkbone/sparkbone.hpp>

using namespace test;

TEST_CASE("a socket follows its joint, and events burst at theirs") {
    const sb::Rig rig = chain_rig(3);
    sb::Skeleton<> skeleton{rig};
    skeleton.play(with_events(rig, 1, {{"step", 0.1f, 2}, {"other", 0.1f}}));
    skeleton.update(0.2f);
    const sb::Transform world{x_axis * 10.0f, glm::angleAxis(pi / 2, z_axis)};
    CHECK(gap(sb::Socket::create(rig, "j1", {x_axis})->transform(skeleton, world),
              sb::Transform{{9, 1, 0}, world.rotation}) < 1e-5f);
    CHECK_REFUSED("no joint 'hand'", sb::Socket::create(rig, "hand"));
    auto dust = drifting({.rate = 0});
    CHECK(sb::burst_on_events(skeleton, "step", dust, 5, world) == 1);
    REQUIRE(dust.size() == 5);
    CHECK(gap(dust[4].position, x_axis * 8.0f) < 1e-5f);
}

TEST_CASE("the skin emits by area, from where it is at each birth, with its velocity") {
    // Two triangles of areas 1 and 3; only the larger one's joint moves.
    sb::Model model{*sb::Rig::create({{{"still"}, {"moving"}}}), {{"", {0, 1}, {glm::mat4{1}, glm::mat4{1}}}}};
    model.meshes = {{.positions = {{0, 0, 0}, {2, 0, 0}, {0, 1, 0}, {0, 0, 1}, {6, 0, 1}, {0, 1, 1}},
                     .indices = {0, 1, 2, 3, 4, 5},
                     .influences = 1,
                     .joints = {0, 0, 0, 1, 1, 1},
                     .weights = {1, 1, 1, 1, 1, 1}}};
    sb::Skeleton<> skeleton{model.rig};
    skeleton.play(*sb::Clip::create(model.rig, slide_desc({}, z_axis * 10.0f, 1, 1)));
    sb::ParticleSystem system{{.capacity = 4000, .rate = 40000},
                              sb::chain(*sb::FromSkin::create(model), sb::StartValues{.speed = 2}),
                              sb::Drag{}};
    sb::FromSkin& skin = system.init_functor().get<sb::FromSkin>();
    const sb::Transform world{y_axis * 50.0f};
    skin.follow(skeleton, world, frame);
    skeleton.update(0.1f);
    skin.follow(skeleton, world, 0.1f);
    system.update(0.1f);
    REQUIRE(system.size() == 4000);
    int moving = 0;
    for (const sb::Particle& p : system) {
        const bool large = p.position.z > 0.5f;
        moving += large ? 1 : 0;
        REQUIRE(gap(p.position.y, 50.5f) < 0.501f);
        REQUIRE(gap(p.position.z, large ? 1 + static_cast<float>(p.id + 1) / 4000 : 0) < 1e-4f);
        REQUIRE(gap(p.velocity, z_axis * (large ? 12.0f : 2.0f)) < 1e-3f);
    }
    CHECK(std::abs(moving - 3000) < 100);
    CHECK_REFUSED("mesh 3", sb::FromSkin::create(model, std::vector<std::size_t>{3}));
}

TEST_CASE("rain lands on the capsules of a dancing body, which fit its skin") {
    const sb::Model& model = figure();
    sb::Skeleton<> skeleton{model.rig};
    skeleton.play(*model.find_clip("Dance"));
    sb::ParticleSystem rain{
        {.capacity = 3000, .life_span = 0.3f, .max_events = 1000},
        sb::chain(sb::FromBox{{0.8f, 0, 0.4f}, -y_axis}, sb::StartValues{.speed = 20}),
        sb::chain(sb::Move{}, sb::Collide{{.kill = true}, sb::BodyCollider{sb::fit_capsules(model)}})};
    const sb::Transform world{.translation = x_axis * 5.0f, .scale = glm::vec3{1.5f}};
    rain.move_to({{5, 5, 0}});
    std::vector<glm::vec3> skin(model.meshes[0].positions.size());
    int hits = 0;
    for (int step = 0; step < 20; ++step) {
        skeleton.update(frame);
        std::get<0>(rain.update_functor().get<1>().shapes).follow(skeleton, world);
        rain.update(frame);
        sb::Skinner{}.skin(model, model.meshes[0], skeleton, {skin}, {.world = world.matrix()});
        for (const sb::ParticleEvent& event : rain.events()) {
            if (event.kind != sb::ParticleEventKind::collision) continue;
            float nearest = infinite;
            for (const glm::vec3& vertex : skin) nearest = std::min(nearest, gap(vertex, event.position));
            REQUIRE(nearest < 0.15f);
            ++hits;
        }
    }
    CHECK(hits > 200);
}
