// The fountain's rule, which the tests and benchmarks share with the example. Z is up.
#pragma once

#include <sparkbone/particles/system.hpp>

namespace example {

inline constexpr auto fountain_birth = [](sparkbone::Particle& p, sparkbone::Birth& birth) {
    const float t = birth.time;
    const float angle = birth.random.uniform(0, glm::two_pi<float>());
    const float rise = birth.random.uniform(0.7f, 1);
    const float speed = 8 * (0.8f + 0.1f * (std::sin(0.5f * t) + std::sin(0.31f * t)));
    p.position = {0, 0, 3};
    p.velocity = glm::vec3{0.45f * std::cos(angle), 0.45f * std::sin(angle), rise} * speed;
    p.color = {0.7f + 0.3f * std::sin(0.34f * t + 0.1f), 0.6f + 0.4f * std::sin(0.63f * t + 1.1f),
               0.6f + 0.4f * std::sin(0.91f * t + 2.1f), 1};
};

// The fields of `p` are lanes, so a branch becomes a select.
inline constexpr auto fountain_step = sparkbone::vectorized([](auto& p, auto& tick) {
    using sparkbone::select;
    p.velocity.z -= 9.8f * tick.dt;
    p.position += p.velocity * tick.dt;
    const auto surface =
        select(p.position.x * p.position.x + p.position.y * p.position.y < 1.95f * 1.95f, 3.35f, 0.35f);
    const auto bounces = p.velocity.z < 0.0f && p.position.z < surface;
    p.velocity.z = select(bounces, -0.75f * p.velocity.z, p.velocity.z);
    p.position.z = select(bounces, surface + 0.75f * (surface - p.position.z), p.position.z);
});

inline constexpr sparkbone::ParticleSystemDesc fountain_desc{.capacity = 2000, .life_span = 8, .size = 0.6f};

} // namespace example
