// Traced shaders against one written by hand, and what a frame costs the CPU.
#include "particles.hpp"

#include <fountain.hpp>
#include <support/context.hpp>

#include <sparkbone/gl/compute.hpp>

namespace bench {
namespace {

constexpr std::size_t largest_buffer = 1U << 27U;

const sb::gpu::Shader fountain_by_hand{1, R"(#version 430
layout(local_size_x = 256) in;
layout(std140, binding = 0) uniform Constants { uvec4 sizes; float dt; };
layout(std430, binding = 2) buffer Particles { float values[]; };
layout(std430, binding = 3) buffer State { uvec4 arguments[5]; uint size; };
layout(std430, binding = 4) buffer Scratch { uint dead[]; };
void main() {
    uint particle = gl_GlobalInvocationID.x, at = gl_WorkGroupID.x * 21u * 256u + gl_LocalInvocationID.x;
    if (particle >= size) return;
    vec3 position = vec3(values[at], values[at + 256u], values[at + 512u]);
    vec3 velocity = vec3(values[at + 768u], values[at + 1024u], values[at + 1280u]);
    float life = values[at + 1536u] - dt / values[at + 1792u];
    velocity.z -= 9.8 * dt;
    position += velocity * dt;
    float surface = dot(position.xy, position.xy) < 1.95 * 1.95 ? 3.35 : 0.35;
    if (velocity.z < 0.0 && position.z < surface) {
        velocity.z *= -0.75;
        position.z = surface + 0.75 * (surface - position.z);
    }
    values[at] = position.x;
    values[at + 256u] = position.y;
    values[at + 512u] = position.z;
    values[at + 1280u] = velocity.z;
    values[at + 1536u] = life;
    if (!(life > 0.0)) atomicOr(dead[particle >> 5], 1u << (particle & 31u));
})"};

const auto jet = sb::chain(sb::FromCone{.angle = 0.5f}, sb::StartValues{.speed = {5, 8}});
constexpr sb::ParticleSystemDesc million{.capacity = 1'000'000, .life_span = 1e5f, .rate = 0};

void open_context() { static const example::Context context{"bench", {16, 16}, false}; }

/// Runs one step's kernel over and over, in the traced form or in another with the same bindings.
struct StepKernel {
    sb::gl::detail::ComputeRunner runner{largest_buffer};
    sb::gl::detail::ComputePrograms programs;
    sb::gpu::ParticleSystem<std::remove_const_t<decltype(jet)>, std::remove_const_t<decltype(example::fountain_step)>>
        system = *sb::gpu::make_particle_system(million, jet, example::fountain_step, largest_buffer);
    sb::gpu::Commands commands;
    sb::gpu::Dispatch kernel;

    explicit StepKernel(const sb::gpu::Shader* other) {
        static_cast<void>(system.burst(million.capacity, {{0, 0, 3}}));
        static_cast<void>(runner.run(system.finish(false), programs, false));
        static_cast<void>(system.update(frame));
        commands = system.finish(false);
        step();
        kernel = commands.dispatches[1];
        if (other != nullptr) kernel.shader = other;
        commands.dispatches = {&kernel, 1};
        for (int i = 0; i < 100; ++i) step();
        runner.read(sb::gpu::Buffer::particles, [](std::span<const std::uint32_t> words) {
            std::vector<float> heights;
            heights.reserve(200);
            for (std::size_t i = 0; i < 200; ++i)
                heights.push_back(std::bit_cast<float>(words[sb::gpu::word_of(i * 5000, 2, 21)]));
            require_same_numbers("the fountain on the GPU", heights, 1e-3);
        });
    }

    void step() {
        require_agreement("running a shader", runner.run(commands, programs, false) ? 0 : 1, 0);
        glFinish();
    }
};

Work step_kernel(const sb::gpu::Shader* other) {
    open_context();
    return work_on(std::make_shared<StepKernel>(other), million.capacity, [](StepKernel& it) { it.step(); });
}

Work whole_update() {
    open_context();
    auto system = *sb::gl::make_particle_system(million, jet, example::fountain_step);
    static_cast<void>(system.burst(million.capacity, {{0, 0, 3}}));
    return work_on(std::make_shared<decltype(system)>(std::move(system)), million.capacity, [](auto& it) {
        static_cast<void>(it.update(frame));
        glFinish();
    });
}

/// An update with births, a sort, the sprites and a report, without the driver.
template <sb::VectorizedFunctor Update> Work recording(std::size_t capacity, Update update) {
    auto system = *sb::gpu::make_particle_system({.capacity = capacity, .life_span = 8}, jet, update, largest_buffer);
    return work_on(std::make_shared<decltype(system)>(std::move(system)), 1, [](auto& it) {
        static_cast<void>(it.update(frame));
        static_cast<void>(it.finish());
        it.write_sprites({glm::vec3{0, 1, 0}});
        static_cast<void>(it.finish(false));
    });
}

auto long_chain() {
    return sb::chain(sb::Gravity{}, sb::Drag{}, sb::Attractor{}, sb::Vortex{}, sb::CurlNoise{}, sb::Move{},
                     sb::Collide{{}, sb::Plane{}, sb::Box{}, std::vector<sb::Capsule>(4)}, sb::SizeOverLife{},
                     sb::ColorOverLife{});
}

void report_memory() {
    open_context();
    for (const std::size_t capacity : {100'000U, 1'000'000U}) {
        auto system = *sb::gl::make_particle_system({.capacity = capacity}, jet, example::fountain_step);
        const auto each = [&] { return static_cast<double>(system.gpu_bytes()) / static_cast<double>(capacity); };
        const double stepping = each();
        static_cast<void>(system.write_sprites({glm::vec3{0, 1, 0}}));
        std::printf("%zu particles: %.0f bytes each, and %.0f with sorted sprites: %.2fx the CPU's %zu (target 2.5x)\n",
                    capacity, stepping, each(), each() / sizeof(sb::Particle), sizeof(sb::Particle));
    }
    std::printf("on %s\n", reinterpret_cast<const char*>(glGetString(GL_RENDERER)));
}

const Registration registration{[] {
    add("GPU step, traced", [] { return step_kernel(nullptr); });
    add("GPU step, by hand", [] { return step_kernel(&fountain_by_hand); });
    add("GPU update", whole_update);
    add("GPU recording", [] { return recording(100'000, example::fountain_step); });
    add("GPU recording, ten times", [] { return recording(1'000'000, example::fountain_step); });
    add("GPU recording, long chain", [] { return recording(100'000, long_chain()); });
    add_report("memory on the GPU", report_memory);
}};

} // namespace
} // namespace bench
