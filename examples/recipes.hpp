// Six effects to copy. Each has `update(dt)`, and `draw(painter)`, which says how it is meant to be drawn. Y is up,
// and lengths are in metres.
#pragma once

#include <sparkbone/particles.hpp>

namespace sb = sparkbone;

namespace example {

enum class Picture : std::uint8_t { dot, puff, ring };

/// A texture, and how much it adds light (1) rather than covering what is behind (0).
struct Look {
    Picture picture = Picture::dot;
    float glow = 1;
    float softness = 0; ///< The depth over which it fades where it meets something solid.
};

template <class P>
concept Painter = requires(P& painter, sb::Effect& effect) { painter.sprites(effect, Look{}); };

inline constexpr glm::vec3 up{0, 1, 0};

struct Fire {
    sb::Effect flames{{
        .system = {.capacity = 400, .rate = 260},
        .shape = sb::FromCone{.axis = up, .angle = 0.2f, .radius = 0.42f},
        .start = {.speed = {0.2f, 0.6f}, .lifetime = {0.6f, 1.15f}, .size = {0.45f, 0.8f}, .rotation = {0, 6.3f}},
        .gravity = {up * 3.6f},
        .drag = {0.8f},
        .vortex = {.axis = up, .strength = 0.2f, .pull = 0.9f},
        .noise = {.strength = 2.2f, .frequency = 0.5f, .speed = 5},
        .size = {{{0, 0.6f}, {0.2f, 1}, {1, 0.25f}}},
        .color = {{{0, {1, 0.7f, 0.25f, 0}},
                   {0.12f, {1, 0.5f, 0.12f, 0.3f}},
                   {0.55f, {1, 0.24f, 0.03f, 0.36f}},
                   {1, {0.6f, 0.05f, 0, 0}}}},
        .spin = {{-2, 2}},
        .flipbook = {.frames = 16},
        .sprite = {.columns = 4, .rows = 4},
    }};
    sb::Effect embers{{
        .system = {.capacity = 60, .life_span = 2, .size = 0.05f},
        .shape = sb::FromCone{.axis = up, .angle = 0.4f, .radius = 0.3f},
        .start = {.speed = {0.8f, 1.8f}},
        .noise = {.strength = 2, .frequency = 0.6f},
        .color = {{{0.4f, {1, 0.6f, 0.2f, 1}}, {1, {1, 0.2f, 0, 0}}}},
    }};

    void update(float dt) {
        flames.update(dt);
        embers.update(dt);
    }
    template <Painter P> void draw(P& painter) {
        painter.sprites(flames, {Picture::puff, 0.92f, 0.2f});
        painter.sprites(embers, {});
    }
};

struct Smoke {
    sb::Effect puffs{{
        .system = {.capacity = 200, .rate = 36},
        .shape = sb::FromCone{.axis = up, .angle = 0.22f, .radius = 0.12f},
        .start = {.speed = {0.8f, 1.2f},
                  .lifetime = {3.2f, 4.6f},
                  .size = {1.2f, 1.9f},
                  .rotation = {0, 6.3f},
                  .color = {0.4f, 0.4f, 0.43f, 1},
                  .color_range = {0.35f, 0.35f, 0.35f, 0}},
        .wind = {.velocity = {0.4f, 0.7f, 0}, .strength = 0.5f},
        .noise = {.strength = 0.35f, .frequency = 0.3f, .speed = 1.5f},
        .size = {{{0, 0.22f}, {0.4f, 0.65f}, {1, 1}}},
        .color = {{{0, {0.5f, 0.5f, 0.5f, 0}},
                   {0.06f, {0.6f, 0.6f, 0.6f, 0.75f}},
                   {0.5f, {1, 1, 1, 0.35f}},
                   {1, {1, 1, 1, 0}}}},
        .spin = {{-0.5f, 0.5f}},
        .flipbook = {.frames = 16},
        .sprite = {.columns = 4, .rows = 4},
    }};

    void update(float dt) { puffs.update(dt); }
    template <Painter P> void draw(P& painter) { painter.sprites(puffs, {Picture::puff, 0, 0.3f}); }
};

struct Sparks {
    sb::Effect sparks{{
        .system = {.capacity = 900, .rate = 200, .bursts = {{.count = 90}}, .duration = 0.7f, .loop = true},
        .shape = sb::FromCone{.axis = {1, 0.7f, 0}, .angle = 0.5f},
        .start = {.speed = {1.5f, 5}, .lifetime = {0.8f, 2}, .size = {0.03f, 0.06f}},
        .gravity = {up * -9.8f},
        .drag = {0.5f},
        .collision = {.response = {.bounce = 0.45f, .friction = 0.3f}, .planes = {{.normal = up}}},
        .color = {{{0, {2, 1.8f, 1.2f, 1}}, {0.35f, {2, 1, 0.25f, 1}}, {1, {1, 0.15f, 0, 0}}}},
        .sprite = {.facing = sb::Facing::velocity, .stretch = 0.07f},
    }};

    void update(float dt) {
        sparks.move_to({.translation = {-1.3f, 1.3f, 0}});
        sparks.update(dt);
    }
    template <Painter P> void draw(P& painter) { painter.sprites(sparks, {}); }
};

struct Rain {
    sb::Effect drops{{
        .system = {.capacity = 900, .life_span = 2, .size = 0.03f, .rate = 600, .max_events = 512},
        .shape = sb::FromBox{.half_size = {3, 0, 2.5f}, .direction = {0.12f, -1, 0}},
        .start = {.speed = {7, 9}, .color = {0.7f, 0.8f, 1, 0.55f}},
        .collision = {.response = {.kill = true}, .planes = {{.normal = up, .point = up * 0.005f}}},
        .sprite = {.facing = sb::Facing::velocity, .stretch = 0.05f},
    }};
    sb::Effect droplets{{
        .system = {.capacity = 2000, .life_span = 0.3f, .size = 0.04f, .rate = 0},
        .shape = sb::FromDisc{.axis = up, .radius = 0.02f, .tilt = 0.5f},
        .start = {.speed = {1, 1.8f}, .color = {0.75f, 0.85f, 1, 0.7f}},
        .gravity = {up * -9.8f},
    }};
    sb::Effect ripples{{
        .system = {.capacity = 500, .life_span = 0.45f, .size = 0.4f, .rate = 0},
        .start = {.speed = 0},
        .size = {{{0, 0.1f}, {1, 1}}},
        .color = {{{0, {0.7f, 0.8f, 1, 0.7f}}, {1, {0.7f, 0.8f, 1, 0}}}},
        .sprite = {.facing = sb::Facing::plane, .normal = up},
    }};

    void update(float dt) {
        drops.move_to({.translation = {-0.3f, 4.5f, 0}});
        for (sb::Effect* effect : {&drops, &droplets, &ripples}) effect->update(dt);
        sb::feed(drops, droplets, {.on = sb::ParticleEventKind::collision, .count = 3, .axis = up});
        sb::feed(drops, ripples, {.on = sb::ParticleEventKind::collision});
    }
    template <Painter P> void draw(P& painter) {
        painter.sprites(ripples, {Picture::ring, 0.5f});
        for (sb::Effect* effect : {&drops, &droplets}) painter.sprites(*effect, {Picture::dot, 0.5f});
    }
};

struct Fireworks {
    sb::Effect rockets{{
        .system = {.capacity = 8, .size = 0.07f, .rate = 2, .max_events = 8},
        .shape = sb::FromCone{.axis = up, .angle = 0.33f, .radius = 0.5f},
        .start = {.speed = {3.6f, 4.4f},
                  .lifetime = {0.8f, 1},
                  .color = {1.6f, 0.3f, 0.25f, 1},
                  .color_range = {-1.5f, 0.9f, 1.3f, 0}},
        .gravity = {up * -3.0f},
    }};
    sb::Effect stars{{
        .system = {.capacity = 800, .size = 0.07f, .rate = 0},
        .start = {.speed = {2.1f, 2.5f}, .lifetime = {1, 1.5f}},
        .gravity = {up * -0.9f},
        .drag = {2.2f},
        .color = {{{0, {2, 2, 2, 1}}, {0.2f, {1, 1, 1, 1}}, {0.65f, {1, 1, 1, 0.8f}}, {1, {1, 1, 1, 0}}}},
    }};
    sb::Trails exhaust{{.max_trails = 16, .lifetime = 0.5f}};
    sb::Trails streaks{{.max_trails = 1000,
                        .max_points = 8,
                        .lifetime = 0.4f,
                        .width = {{0, 0.5f}, {1, 0.1f}},
                        .color = {{0, {1, 1, 1, 0.9f}}, {1, {1, 1, 1, 0}}}}};

    void update(float dt) {
        rockets.update(dt);
        stars.update(dt);
        sb::feed(rockets, stars, {.count = 130, .inherit_velocity = 0.2f, .inherit_color = true});
        exhaust.update(rockets, dt);
        streaks.update(stars, dt);
    }
    template <Painter P> void draw(P& painter) {
        for (const sb::Trails* trails : {&exhaust, &streaks}) painter.trails(*trails);
        for (sb::Effect* effect : {&rockets, &stars}) painter.sprites(*effect, {});
    }
};

struct SwordRibbon {
    sb::Ribbon ribbon{{.lifetime = 0.45f,
                       .color = {{0, {0.9f, 1, 1, 0.95f}}, {0.25f, {0.25f, 0.65f, 1, 0.7f}}, {1, {0.4f, 0.1f, 1, 0}}}}};
    sb::Transform sword;
    float time = 0;

    void update(float dt) {
        // In a game, this comes from a Socket in the character's hand.
        time += dt;
        sword = {.translation = {0.25f * std::sin(3 * time), 1.6f, 0},
                 .rotation = glm::angleAxis(0.6f * std::sin(2 * time), up) *
                             glm::angleAxis(9 * time, glm::vec3{0, 0, 1}) * glm::angleAxis(-1.3f, glm::vec3{1, 0, 0}),
                 .scale = glm::vec3{1.4f}};
        ribbon.update(sword.point({0, 0, 0.4f}), sword.point({0, 0, 0.95f}), dt);
    }
    template <Painter P> void draw(P& painter) {
        painter.sword(sword);
        painter.ribbon(ribbon);
    }
};

} // namespace example
