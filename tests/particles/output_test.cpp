#include "fixtures.hpp"

#include <numeric>

using namespace test;

TEST_CASE("instances have their documented layout and stop at the end of the buffer") {
    auto system = one_particle({1, 2, 3}, {4, 5, 6}, sb::Move{});
    system.for_each([](sb::Particle& p) {
        p.size = 7;
        p.color = {1, 0.5f, 0.25f, 0.5f};
        p.rotation = pi / 2;
        p.frame = 9;
    });
    sb::SpriteInstance sprite[1];
    CHECK(sb::write_sprites(system, {}) == 0);
    REQUIRE(sb::write_sprites(system, sprite, {.color = {.premultiply = true, .glow = 0.5f}}) == 1);
    std::vector<float> floats(13);
    std::memcpy(floats.data(), sprite, 52);
    CHECK(floats == std::vector<float>{1, 2, 3, 7, 0.5f, 0.25f, 0.125f, 0.25f, 4, 5, 6, pi / 2, 9});

    sb::MeshInstance mesh[1];
    REQUIRE(sb::write_meshes(system, mesh, {.axis = z_axis}) == 1);
    CHECK(gap(mesh[0].rows[0], {0, -7, 0, 1}) < 1e-5f);
    CHECK(gap(mesh[0].rows[1], {7, 0, 0, 2}) < 1e-5f);
    sb::write_meshes(system, mesh, {.axis = z_axis, .along_velocity = true});
    CHECK(degrees_between({mesh[0].rows[0].z, mesh[0].rows[1].z, mesh[0].rows[2].z}, {4, 5, 6}) < 0.01f);
}

TEST_CASE("quads face the camera, stretch along motion or lie in a plane, and pick their frame") {
    const sb::SpriteInstance sprite[] = {{{0, 0, -5}, 2, glm::vec4{1}, {10, 0, 30}, 0, 6.9f, 0}};
    const auto quad = [&](const sb::SpriteStyle& style) {
        sb::ColorVertex vertices[6];
        REQUIRE(sb::write_quads(sprite, style, {}, vertices) == 6);
        sb::Aabb places;
        sb::Aabb uvs;
        for (const sb::ColorVertex& vertex : vertices) {
            places.add(vertex.position);
            uvs.add(glm::vec3{vertex.uv, 0});
        }
        return std::pair{places.size(), uvs};
    };
    CHECK(quad({}).first == glm::vec3{2, 2, 0});
    CHECK(quad({.facing = sb::Facing::velocity, .stretch = 0.5f}).first == glm::vec3{7, 2, 0});
    CHECK(quad({.facing = sb::Facing::plane, .normal = y_axis}).first == glm::vec3{2, 0, 2});
    CHECK(quad({.columns = 4, .rows = 2}).second.low == glm::vec3{0.5f, 0.5f, 0});
    CHECK(quad({.columns = 4, .rows = 2}).second.high == glm::vec3{0.75f, 1, 0});
}

TEST_CASE("bounds contain every corner of every sprite, from any side") {
    sb::EffectDesc desc = busy_effect(60);
    desc.system.space = sb::Space::local;
    sb::Effect effect{desc};
    CHECK(sb::sprite_bounds(effect).empty());
    effect.move_to({x_axis * 9.0f, glm::angleAxis(1.0f, z_axis), glm::vec3{8}});
    run(effect, 1);
    std::vector<sb::SpriteInstance> sprites(effect.size());
    std::vector<sb::ColorVertex> quads(6 * sb::write_sprites(effect, sprites));
    sb::Random random{1};
    for (int i = 0; i < 30; ++i) {
        const sb::SpriteStyle style{static_cast<sb::Facing>(i % 3), 0.2f, random.direction()};
        sb::write_quads(sprites, style,
                        sb::Viewpoint::from_view(sb::Transform{random.direction(), random_turn(random)}.matrix()),
                        quads);
        const sb::Aabb box = sb::sprite_bounds(effect, style);
        sb::Aabb tight;
        for (const sb::ColorVertex& vertex : quads) tight.add(vertex.position);
        REQUIRE((box.contains(tight.low) && box.contains(tight.high)));
        REQUIRE(glm::length(box.size()) < 1.6f * glm::length(tight.size()));
    }
}

TEST_CASE("indexed quads are the same triangles, with their colours in bytes") {
    sb::Random random{2};
    std::vector<sb::SpriteInstance> sprites(21);
    for (sb::SpriteInstance& it : sprites)
        it = {random.direction(),
              random.uniform(),
              {0.2f, 7, not_a_number, 0.5f},
              random.direction(),
              random.uniform(0, 7),
              random.uniform(-9, 9),
              0};
    std::vector<std::uint16_t> indices(6 * 20000);
    CHECK(sb::write_quad_indices<std::uint16_t>(indices) == 6 * 16384);
    for (int facing = 0; facing < 3; ++facing) {
        const sb::SpriteStyle style{static_cast<sb::Facing>(facing), 0.2f, random.direction(), 3, 2};
        std::vector<sb::ColorVertex> triangles(6 * 21);
        std::vector<sb::PackedVertex> quads(4 * 20 + 3);
        sb::write_quads(sprites, style, {}, triangles);
        REQUIRE(sb::write_indexed_quads(sprites, style, {}, quads) == 4 * 20);
        for (std::size_t i = 0; i < 6 * 20; ++i) {
            const sb::PackedVertex& it = quads[indices[i]];
            CHECK(gap(glm::vec3{it.position}, glm::vec3{triangles[i].position}) +
                      glm::distance(it.uv, triangles[i].uv) <
                  1e-6f);
            CHECK(glm::ivec4{it.color.r, it.color.g, it.color.b, it.color.a} == glm::ivec4{51, 255, 0, 128});
        }
    }
}

TEST_CASE("the depth sort is a stable sort from back to front") {
    sb::Random random{1};
    std::vector<float> depths{0.0f, -0.0f, 0.0f, infinite, -infinite, 1e-40f};
    for (int i = 0; i < 5000; ++i)
        depths.push_back(i % 2 == 0 ? std::floor(random.uniform(-9, 9)) : random.uniform(-1e4f, 1e4f));
    std::vector<std::uint32_t> expected(depths.size());
    std::iota(expected.begin(), expected.end(), 0U);
    std::sort(expected.begin(), expected.end(),
              [&](auto a, auto b) { return std::pair{-depths[a], a} < std::pair{-depths[b], b}; });
    sb::DepthSorter sorter;
    const auto order = sorter.sort(depths);
    CHECK(std::vector(order.begin(), order.end()) == expected);

    sb::Effect effect{{.system = {.space = sb::Space::local}}};
    effect.move_to({.rotation = random_turn(random)});
    run(effect, 0.5f);
    std::vector<sb::SpriteInstance> sprites(effect.size());
    REQUIRE(sb::write_sprites(effect, sprites, {sorter.sort(effect, y_axis)}) == 500);
    for (std::size_t i = 1; i < sprites.size(); ++i)
        REQUIRE(sprites[i].position.y <= sprites[i - 1].position.y + 1e-6f);
}

TEST_CASE("trails follow their own particles, last as long at any frame rate, and fade where they end") {
    for (const float hertz : {30.0f, 240.0f}) {
        const auto in_own_lane = [](sb::Particle& p, sb::Birth& birth) {
            p.position = {100, 10 * static_cast<float>(p.id + 1), 0};
            p.velocity = x_axis * 2.0f;
            p.lifetime = birth.random.uniform(0.8f, 1.5f);
        };
        sb::ParticleSystem system{{.size = 0.1f, .rate = 20, .duration = 1}, in_own_lane, sb::Move{}};
        sb::Trails trails{{.max_trails = 32, .max_points = 8, .lifetime = 0.5f}};
        std::vector<sb::ColorVertex> vertices(trails.max_vertices());
        std::size_t count = 0;
        for (int step = 1; step <= std::lround(3.2f * hertz); ++step) {
            system.update(1 / hertz);
            trails.update(system, 1 / hertz);
            count = trails.write({.position = {100, 100, 500}}, vertices);
            sb::Aabb first_trail;
            for (std::size_t i = 0; i < count; ++i) {
                REQUIRE(gap(vertices[i].position.x, 101.5f) < 1.6f);
                REQUIRE(gap(vertices[i].position.y, vertices[i / 6 * 6].position.y) < 0.2f);
                if (vertices[i].position.y < 15) first_trail.add(vertices[i].position);
            }
            if (step == std::lround(0.8f * hertz)) CHECK(gap(first_trail.size().x, 1) < 0.01f);
        }
        CHECK(count == 0);
    }
}

TEST_CASE("a ribbon rounds a fast swing, and does not join separate strokes") {
    sb::Ribbon ribbon{{.lifetime = 0.5f}};
    for (int i = 0; i < 8; ++i)
        ribbon.update({}, glm::angleAxis(0.6f * static_cast<float>(i), z_axis) * x_axis, 1.0f / 30);
    std::vector<sb::ColorVertex> vertices(ribbon.max_vertices());
    REQUIRE(ribbon.write(vertices) == 7 * 4 * 6);
    for (std::size_t i = 24; i < 144; ++i)
        CHECK(gap(glm::length(vertices[i].position), vertices[i].uv.y) < 0.005f); // A chord would be off by 0.045.

    ribbon.update(0.01f);
    for (int i = 0; i < 3; ++i) ribbon.update(z_axis * 9.0f, z_axis * 9.0f + x_axis * static_cast<float>(i), 1.0f / 30);
    const std::size_t count = ribbon.write(vertices);
    CHECK(count == 9 * 4 * 6);
    for (std::size_t i = 0; i < count; ++i) CHECK(gap(vertices[i].position.z, vertices[i / 6 * 6].position.z) < 1e-4f);
    run(ribbon, 0.6f);
    CHECK(ribbon.write(vertices) == 0);
}

TEST_CASE("an order with no indices writes nothing, and a mesh's bounds scale with size") {
    auto system = one_particle({1, 2, 3}, {}, sb::Move{});
    system.for_each([](sb::Particle& p) { p.size = 2; });
    sb::SpriteInstance sprite[1];
    CHECK(sb::write_sprites(system, sprite, {std::span<const std::uint32_t>{}}) == 0);
    CHECK(sb::mesh_bounds(system, 1.5f).low == glm::vec3{-2, -1, 0});
}

TEST_CASE("trails and ribbons with an infinite lifetime stay") {
    auto system = one_particle({}, x_axis, sb::Move{});
    sb::Trails trails{{.lifetime = infinite}};
    sb::Ribbon ribbon{{.lifetime = infinite}};
    for (int step = 0; step < 10; ++step) {
        system.update(0.1f);
        trails.update(system, 0.1f);
        ribbon.update(system[0].position, system[0].position + y_axis, 0.1f);
    }
    std::vector<sb::ColorVertex> vertices(100);
    const auto reach = [&](std::size_t count) {
        sb::Aabb box;
        for (std::size_t i = 0; i < count; ++i) box.add(vertices[i].position);
        return box.size().x;
    };
    CHECK(gap(reach(trails.write({.position = z_axis * 99.0f}, vertices)), 1) < 1e-3f);
    CHECK(gap(reach(ribbon.write(vertices)), 0.9f) < 1e-3f);
}
