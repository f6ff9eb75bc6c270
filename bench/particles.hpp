#pragma once

#include "harness.hpp"

#include <sparkbone/particles.hpp>

namespace sb = sparkbone;

namespace bench {

/// Steps long enough for deaths to keep pace with births, and for both to have shuffled the pool.
template <class System> std::shared_ptr<System> in_steady_state(System system, int frames = 1210) {
    for (int i = 0; i < frames; ++i) system.update(frame);
    return std::make_shared<System>(std::move(system));
}

template <class System> Work stepping(std::shared_ptr<System> system) {
    const auto size = static_cast<double>(system->size());
    return work_on(std::move(system), size, [](System& it) { it.update(frame); });
}

/// The share of particles that are not where the other system has the particle of the same id.
template <class A, class B> double share_astray(const A& a, const B& b) {
    std::vector<glm::vec3> places;
    for (const auto& p : b) {
        places.resize(std::max<std::size_t>(places.size(), p.id + 1), glm::vec3{1e9f});
        places[p.id] = p.position;
    }
    double astray = std::abs(static_cast<double>(a.size()) - static_cast<double>(b.size()));
    for (const auto& p : a) astray += p.id < places.size() && glm::distance(p.position, places[p.id]) < 0.01f ? 0 : 1;
    return astray / static_cast<double>(a.size());
}

/// Gravity, drag, a floor and colour over life, from a cone that points up Y.
inline sb::EffectDesc falling_effect(std::size_t capacity) {
    return {.system = {.capacity = capacity, .life_span = 4},
            .shape = sb::FromCone{.axis = {0, 1, 0}, .angle = 0.5f},
            .start = {.speed = {8, 12}},
            .gravity = {{0, -9.8f, 0}},
            .drag = {0.1f},
            .collision = {.response = {.bounce = 0.75f}, .planes = {{{0, 1, 0}}}},
            .color = {{{0, {1, 1, 0.5f, 1}}, {0.4f, {1, 0.5f, 0, 1}}, {1, {0.5f, 0, 0, 0}}}}};
}

/// The same without drag or colour, which is what OGRE's two affectors do.
inline auto gravity_and_floor(float friction = 0) {
    sb::EffectDesc desc = falling_effect(100'000);
    desc.collision.response.friction = friction;
    return sb::ParticleSystem{
        desc.system, sb::chain(desc.shape.cone, desc.start),
        sb::chain(desc.gravity, sb::Move{}, sb::Collide{desc.collision.response, desc.collision.planes[0]})};
}

} // namespace bench
