// One particle system with its own two functors, drawn as additive sprites.
#include "fountain.hpp"

#include "support/flags.hpp"
#include "support/textures.hpp"

#include <sparkbone/gl/compute.hpp>
#include <sparkbone/particles.hpp>

namespace {

sb::gl::Camera circling_camera(float t, float aspect) {
    const auto wave = [t](float degrees_per_second) { return glm::radians(degrees_per_second * t); };
    const glm::vec3 eye{15 * std::sin(wave(10)) + 2 * std::sin(wave(3.1f)),
                        -15 * std::cos(wave(10)) + 2 * std::cos(wave(2.9f)), 4 + 2 * std::cos(wave(4.9f))};
    glm::mat4 view = glm::rotate(glm::mat4{1}, glm::radians(-80.0f), {1, 0, 0});
    view = glm::rotate(view, glm::radians(-10 * std::sin(0.3f * t)), {0, 1, 0});
    view = glm::rotate(view, wave(-10), {0, 0, 1});
    return {glm::translate(view, -eye), glm::perspective(glm::radians(65.0f), aspect, 1.0f, 60.0f)};
}

} // namespace

int main(int argc, char** argv) {
    example::AppOptions options;
    example::Flags flags{"fountain", "One particle system, drawn as additive sprites."};
    bool on_gpu = false;
    flags.toggle("--gpu", on_gpu, "Run the same functors on the GPU");
    flags.app(options);
    flags.parse(argc, argv);

    example::App app{options, "fountain", {640, 480}};
    const auto renderer = example::or_quit(sb::gl::SpriteRenderer::create());
    const sb::gl::Texture dot = example::dot_texture(8);

    const sb::gl::DrawOptions additive{.texture = dot.id(), .blend = sb::gl::Blend::additive, .batch_size = 80};
    const auto step = sb::chain(example::fountain_step, sb::ColorOverLife{{{0.75f, {1, 1, 1, 1}}, {1, {1, 1, 1, 0}}}});

    if (on_gpu) {
        auto fountain =
            example::or_quit(sb::gl::make_particle_system(example::fountain_desc, example::fountain_birth, step));
        while (app.next_frame()) {
            example::or_quit(fountain.update(app.dt()));
            if (!app.drawing()) continue;
            app.clear(glm::vec3{0.1f});
            example::or_quit(fountain.write_sprites());
            renderer.draw(fountain, circling_camera(app.time(), app.aspect()), additive);
        }
        return 0;
    }

    sb::ParticleSystem fountain{example::fountain_desc, example::fountain_birth, step};
    std::vector<sb::SpriteInstance> sprites(fountain.desc().capacity);
    while (app.next_frame()) {
        fountain.update(app.dt());
        if (!app.drawing()) continue;
        app.clear(glm::vec3{0.1f});
        const std::size_t count = sb::write_sprites(fountain, sprites);
        renderer.draw({sprites.data(), count}, circling_camera(app.time(), app.aspect()), additive);
    }
}
