#pragma once

#include "../gl/fixtures.hpp"

#include <sparkbone/gl/compute.hpp>

namespace test {

template <class T> T made(sb::Result<T> result) {
    REQUIRE_MESSAGE(static_cast<bool>(result), result.error().message);
    return std::move(*result);
}

template <class Storage = sb::SoA<>, class Init, class Update>
auto on_gpu(const sb::ParticleSystemDesc& desc, Init init, Update update) {
    app();
    return made(sb::gl::make_particle_system<Storage>(desc, init, update));
}

template <class P> std::vector<P> sorted_by_id(std::vector<P> particles) {
    std::sort(particles.begin(), particles.end(), [](const P& a, const P& b) { return a.id < b.id; });
    return particles;
}

inline float particle_gap(const sb::Particle& p, const sb::Particle& q) {
    float worst = p.id == q.id ? 0 : infinite;
    for (const float each :
         {gap(p.position, q.position), gap(p.velocity, q.velocity) / 10, gap(p.color, q.color), gap(p.life, q.life),
          gap(p.size, q.size), gap(p.rotation, q.rotation), gap(p.frame, q.frame), gap(p.start_color, q.start_color),
          gap(p.start_size, q.start_size), gap(1 / p.lifetime, 1 / q.lifetime)})
        worst = worse(worst, each);
    return worst;
}

// The same system on the CPU, which is the oracle, and on the GPU.
template <class Init, class Update, class Storage = sb::SoA<>> struct Twins {
    sb::ParticleSystem<Init, Update, Storage> cpu;
    sb::gl::ParticleSystem<Init, Update, Storage> gpu;

    Twins(const sb::ParticleSystemDesc& desc, Init init, Update update)
        : cpu(desc, init, update), gpu(on_gpu<Storage>(desc, init, update)) {}

    template <class Act> void both(Act act) {
        static_cast<void>(act(cpu));
        static_cast<void>(act(gpu));
    }
    void update(float dt) {
        cpu.update(dt);
        const sb::Result<void> stepped = gpu.update(dt);
        REQUIRE_MESSAGE(static_cast<bool>(stepped), stepped.error().message);
    }

    void check(float tolerance = 1e-3f, std::size_t least = 1) {
        const auto expected = by_id(cpu);
        const auto found = sorted_by_id(gpu.read_back());
        CHECK(expected.size() >= least);
        REQUIRE(found.size() == expected.size());
        float worst = 0;
        for (std::size_t i = 0; i < found.size(); ++i) worst = worse(worst, particle_gap(found[i], expected[i]));
        CHECK(worst <= tolerance);
        CHECK(gpu.stats().born == cpu.stats().born);
        CHECK(gpu.stats().dropped == cpu.stats().dropped);
        CHECK(gpu.stats().replaced == cpu.stats().replaced);
        CHECK(glGetError() == GL_NO_ERROR);
    }
};

// Swaps one of the loader's functions for as long as it lives.
template <class Function> struct Replaced {
    Function& function;
    Function real;

    Replaced(Function& which, std::type_identity_t<Function> with)
        : function(which), real(std::exchange(which, with)) {}
    Replaced(const Replaced&) = delete;
    ~Replaced() { function = real; }
};

inline const auto spray =
    sb::chain(sb::FromSphere{0.5f}, sb::StartValues{.speed = {1, 4}, .lifetime = {0.3f, 1.5f}, .size = {0.1f, 0.2f}});
inline const auto falling = sb::chain(sb::Gravity{{0, -9.8f, 0}}, sb::Move{});

} // namespace test
