#pragma once

#include "../support.hpp"

#include <sparkbone/particles.hpp>

namespace test {

inline constexpr auto as_born = [](sb::Particle&, sb::Birth&) {};

// Particles that are born at the emitter and move only by what they inherit.
inline auto drifting(const sb::ParticleSystemDesc& desc) { return sb::ParticleSystem{desc, as_born, sb::Move{}}; }

template <class System> std::vector<typename System::value_type> by_id(const System& system) {
    std::vector<typename System::value_type> particles(system.begin(), system.end());
    std::sort(particles.begin(), particles.end(), [](const auto& a, const auto& b) { return a.id < b.id; });
    return particles;
}

template <class A, class B> float system_gap(const A& a, const B& b) {
    if (a.size() != b.size()) return infinite;
    float worst = 0;
    for (std::size_t i = 0; i < a.size(); ++i) {
        const sb::Particle p = a[i];
        const sb::Particle q = b[i];
        for (const float each :
             {gap(p.position, q.position), gap(p.velocity, q.velocity), gap(p.color, q.color), gap(p.life, q.life),
              gap(p.size, q.size), gap(p.rotation, q.rotation), gap(p.frame, q.frame), p.id == q.id ? 0 : infinite})
            worst = worse(worst, each);
    }
    return worst;
}

// One particle under an update functor, which lives for ten seconds.
template <class Update> auto one_particle(const glm::vec3& position, const glm::vec3& velocity, Update update) {
    sb::ParticleSystem system{{.capacity = 1, .life_span = 10, .rate = 0, .max_events = 8}, as_born, update};
    system.burst(1);
    system.for_each([&](sb::Particle& p) {
        p.position = position;
        p.velocity = velocity;
    });
    return system;
}

// Every module at once.
inline sb::EffectDesc busy_effect(std::size_t capacity) {
    return {.system = {.capacity = capacity, .life_span = 1, .seed = 3, .max_events = capacity},
            .shape = sb::FromSphere{0.5f},
            .start = {.speed = {1, 4}, .lifetime = {0.3f, 1}, .size = {0.1f, 0.2f}},
            .gravity = {{0, -9.8f, 0}},
            .drag = {0.3f},
            .wind = {x_axis, 0.5f},
            .attractor = {y_axis, 2},
            .vortex = {.axis = y_axis, .strength = 1},
            .noise = {.strength = 1},
            .collision = {.response = {.friction = 0.2f},
                          .planes = {{y_axis, -y_axis}},
                          .spheres = {{{1, -1, 0}, 0.4f}},
                          .boxes = {{{-1, -1, 0}, glm::vec3{0.3f}}}},
            .size = {{{0, 1}, {1, 2}}},
            .color = {{{0, glm::vec4{1}}, {1, glm::vec4{0}}}},
            .spin = {{-1, 1}},
            .flipbook = {16}};
}

} // namespace test
