// A million stars from one pair of functors, on the GPU or on the CPU. Z is up.
#include "support/flags.hpp"
#include "support/textures.hpp"

#include <sparkbone/gl/compute.hpp>
#include <sparkbone/particles.hpp>

namespace {

template <sb::Real F> struct Star : sb::BasicParticle<F> {
    F pace = 1.0f; // Radians a second round its orbit.
    using Fields = sb::FieldList<&Star::pace>;
};

constexpr float twist = 3.2f;

// Each star swings round its own ellipse. The arms are where the ellipses crowd, and stars flare up there.
constexpr auto swirl = sb::vectorized([](auto& p, auto& tick) {
    const auto cosine = sb::cos(p.pace * tick.dt);
    const auto sine = sb::sin(p.pace * tick.dt);
    const auto from = p.position;
    p.position = from * cosine + p.velocity * (sine / p.pace);
    p.velocity = p.velocity * cosine - from * (sine * p.pace);
    const auto radius = sb::length(p.position);
    const auto arm = sb::cos(2.0f * (sb::atan2(p.position.y, p.position.x) - twist * sb::log(radius + 0.6f)) + 1.9f);
    const auto flare = sb::smoothstep(0.0f, 1.0f, arm) * sb::smoothstep(0.8f, 2.5f, radius);
    p.color = p.start_color * (1.0f + glm::vec4{-0.25f, 0.15f, 1.1f, 1.6f} * flare);
});

/// Puts each star where it is at `time`, so that the other processor can take over in mid-swirl.
struct PlaceStar {
    static constexpr bool vectorized = true;

    float time = 0;
    float brightness = 1;
    std::uint32_t first_id = 0;

    template <sb::Real F> void operator()(Star<F>& p, sb::BasicBirth<F>&) const {
        sb::BasicRandom<F> random{0, p.id - first_id};
        const F share = random.uniform();
        const F radius = 0.02f + 11.0f * share * sb::sqrt(share) * random.uniform(0.6f, 1.0f);
        const F tilt = twist * sb::log(radius + 0.6f) + random.uniform(-0.25f, 0.25f);
        const sb::Vec3<F> blur = random.direction() * (0.05f + 0.45f * sb::exp(-radius)) * random.uniform();
        const sb::Vec3<F> major = sb::Vec3<F>{sb::cos(tilt), sb::sin(tilt), 0.0f} * radius + blur;
        const sb::Vec3<F> minor = sb::Vec3<F>{-sb::sin(tilt), sb::cos(tilt), 0.0f} * (radius * 0.8f);
        p.pace = 1.2f / (radius + 1.0f);
        const F phase = random.uniform(0.0f, glm::two_pi<float>()) + p.pace * time;
        p.position = major * sb::cos(phase) + minor * sb::sin(phase);
        p.velocity = (minor * sb::cos(phase) - major * sb::sin(phase)) * p.pace;
        p.color = sb::mix(glm::vec4{1, 0.62f, 0.32f, 0.05f}, glm::vec4{0.62f, 0.52f, 0.6f, 0.13f},
                          sb::smoothstep(0.0f, 4.0f, radius));
        const auto giant = random.uniform() < 0.002f;
        p.color.w *= sb::select(giant, 6.0f, 1.0f) * brightness;
        p.size = sb::select(giant, 0.08f, 0.045f);
    }
};

} // namespace

int main(int argc, char** argv) {
    example::AppOptions options;
    std::size_t count = 1000000;
    bool on_cpu = false;
    example::Flags flags{"galaxy", "A million stars. G switches between the GPU and the CPU; drag or arrows turn."};
    flags.count("--count", count, 16000000, "Stars");
    flags.toggle("--cpu", on_cpu, "Start on the CPU");
    flags.app(options);
    flags.parse(argc, argv);

    example::App app{options, "galaxy", {1024, 640}, 0};
    const auto renderer = example::or_quit(sb::gl::SpriteRenderer::create());
    const sb::gl::Texture dot = example::dot_texture(8);
    const sb::gl::DrawOptions additive{.texture = dot.id(), .blend = sb::gl::Blend::additive};
    example::Orbit orbit{{0, -0.8f, 0}, {0, 11, 15}};

    const sb::ParticleSystemDesc desc{.capacity = count, .life_span = sb::endless, .rate = 0};
    const PlaceStar place{0, std::min(1e6f / static_cast<float>(count), 5.0f)};
    auto cpu = sb::make_particle_system<sb::SoA<Star>>(desc, place, swirl);
    auto gpu = sb::gl::make_particle_system<sb::SoA<Star>>(desc, place, swirl);
    std::vector<sb::SpriteInstance> sprites;

    float time = 0;
    const auto take_over = [&](auto& system) {
        system.init_functor().time = time;
        system.clear();
        auto born = system.burst(count);
        system.init_functor().first_id += static_cast<std::uint32_t>(count);
        return born;
    };
    const auto choose = [&](bool wants_cpu) {
        on_cpu = wants_cpu || !gpu;
        if (on_cpu) take_over(cpu);
        else example::or_quit(take_over(*gpu));
        app.set_status(std::to_string(count) + " stars on the " + (on_cpu ? "CPU" : "GPU") +
                       (gpu ? ". G switches." : ": " + gpu.error().message));
    };
    choose(on_cpu);

    while (app.next_frame()) {
        if (app.input().hit('G')) choose(!on_cpu);
        orbit.steer(app.input(), app.dt());
        const float dt = std::min(app.dt(), desc.max_step);
        time += dt;
        if (on_cpu) cpu.update(dt);
        else example::or_quit(gpu->update(dt));
        if (!app.drawing()) continue;

        app.clear({0.01f, 0.01f, 0.025f});
        sb::gl::Camera camera = orbit.camera(app.aspect());
        camera.view = glm::rotate(camera.view, -glm::half_pi<float>(), {1, 0, 0});
        if (on_cpu) {
            sprites.resize(count);
            renderer.draw({sprites.data(), sb::write_sprites(cpu, sprites)}, camera, additive);
        } else {
            example::or_quit(gpu->write_sprites());
            renderer.draw(*gpu, camera, additive);
        }
    }
}
