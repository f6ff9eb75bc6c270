// A character to steer over hills; its logic is in hero.hpp. It plays itself while no key is pressed.
#include "hero.hpp"
#include "support/effect_painter.hpp"
#include "support/figure.hpp"
#include "support/files.hpp"
#include "support/flags.hpp"
#include "support/model_view.hpp"

namespace {

constexpr float walk_speed = 1.15f;
constexpr float run_speed = 3.6f;
constexpr float edge = 30;

float hills(glm::vec2 at) {
    return 0.55f * std::sin(at.x * 0.42f) * std::cos(at.y * 0.35f) + 0.16f * std::sin(at.x * 0.9f + at.y * 1.1f + 1) +
           0.035f * std::sin(at.x * 2.9f) * std::sin(at.y * 2.6f);
}

sb::SurfaceHit ground_at(const glm::vec3& point) {
    const auto height = [&](float x, float z) { return hills({point.x + x, point.z + z}); };
    return {
        {point.x, height(0, 0), point.z},
        glm::normalize(glm::vec3{height(-0.05f, 0) - height(0.05f, 0), 0.1f, height(0, -0.05f) - height(0, 0.05f)})};
}

/// Stands, walks, runs and dances in a loop of 18 seconds, on a circle round the middle.
example::Controls autopilot(float time, const glm::vec3& position) {
    const float t = std::fmod(time, 18.0f);
    const glm::vec3 outward = sb::normalize_or(glm::vec3{position.x, 0, position.z}, {-1, 0, 0});
    const glm::vec3 heading =
        glm::normalize(glm::cross({0, 1, 0}, outward) + outward * (7 - std::hypot(position.x, position.z)) * 0.3f);
    const float speed = t < 1.5f || t > 12 ? 0 : (t < 7 ? walk_speed : run_speed);
    return {.velocity = heading * speed, .swing = (t > 4 && t < 4.3f) || (t > 9 && t < 9.3f), .dance = t > 13};
}

example::Controls from_keys(const example::Input& input, const sb::Viewpoint& eye) {
    const glm::vec3 ahead = glm::cross({0, 1, 0}, eye.right);
    const glm::vec3 direction =
        sb::normalize_or(ahead * input.axis('S', 'W') + eye.right * input.axis('A', 'D'), glm::vec3{0});
    return {.velocity = direction * (input.holds('+') ? run_speed : walk_speed),
            .swing = input.holds(' ') || input.hit(' '),
            .dance = input.holds('F')};
}

} // namespace

int main(int argc, char** argv) {
    std::optional<std::string> file;
    std::vector<std::string> hidden;
    std::optional<std::string> save;
    std::optional<std::string> load;
    example::AppOptions options;
    example::Flags flags{"playground", "A character to steer over hills."};
    flags.text("--model", "FILE", file, "A character to use in place of the built-in figure");
    flags.list("--hide", "MESH", hidden, "Leave out a mesh; may be repeated");
    flags.text("--save", "STATE", save, "Write the game to this file at the end; with --frames it needs no display");
    flags.text("--load", "STATE", load, "Start from a saved game, which needs the same --model");
    flags.app(options);
    flags.parse(argc, argv);
    options.unseen = save.has_value();

    sb::Model model = file ? example::y_up(example::or_quit(example::load_model(*file))) : example::make_figure();
    example::hide_meshes(model, hidden);
    example::Hero hero{model};
    hero.world.translation = {-7, 0, 0};

    example::App app{options, "playground", {1100, 680}};
    app.set_status("W A S D to walk, shift to run, space to swing, hold F to dance, drag to look");
    example::ModelView view{model};
    example::EffectPainter painter;
    example::Stage stage{
        example::make_ground(2 * edge + 40, 36, 320, hills), {{{-60, 75, 90}, {0.7f, 0.6f, 0.42f}}}, 1024};
    stage.shadow_radius = 2.6f;
    stage.ambient = {0.52f, 0.54f, 0.62f};
    stage.sky = {0.3f, 0.38f, 0.52f};
    stage.ground_tint = {0.5f, 0.48f, 0.4f};
    stage.fog_distance = 22;
    const sb::gl::MeshBuffers sword{example::make_sword()};
    sb::Effect firefly{{.system = {.capacity = 60, .life_span = 0.4f, .size = 0.13f, .space = sb::Space::local},
                        .start = {.speed = 0.15f},
                        .size = {{{0, 1}, {1, 0}}},
                        .color = {{{0, {0.5f, 1, 0.2f, 0.25f}}}}}};
    example::Orbit orbit{{-7, 1, 0}, {-2.3f, 1.1f, 3}};
    float last_key = -100;
    double time = 0;

    const auto with_game = [&](auto use) { return use(hero, firefly, orbit.target, orbit.offset, last_key, time); };
    if (load) {
        const std::vector<std::uint8_t> state = example::or_quit(example::read_file(*load));
        const sb::Result<void> restored =
            with_game([&](auto&... game) { return sb::restore_state(state, hero.assets(), game...); });
        if (!restored) example::quit(*load + ": " + restored.error().message);
    }

    while (app.next_frame()) {
        time += app.dt();
        const auto t = static_cast<float>(time);
        if (!app.input().held.empty() || !app.input().pressed.empty()) last_key = t;
        const glm::vec3 position = hero.world.translation;
        example::Controls controls = t - last_key < 5
                                         ? from_keys(app.input(), sb::Viewpoint::from_view(orbit.camera(1).view))
                                         : autopilot(t, position);
        if (glm::length(position) > edge && glm::dot(controls.velocity, position) > 0) controls.velocity = {0, 0, 0};
        controls.look_at = hero.world.point({1.1f * std::sin(1.1f * t), 1.7f + 0.35f * std::sin(1.7f * t), 1});
        hero.update(controls, app.dt(), ground_at);
        firefly.move_to({controls.look_at});
        firefly.update(app.dt());

        stage.focus = hero.world.translation + glm::vec3{0, 0.95f, 0};
        orbit.target = glm::mix(orbit.target, stage.focus, 1 - std::exp(-8 * app.dt()));
        if (t - last_key >= 5 && !app.input().button)
            orbit.offset =
                glm::mix(orbit.offset, hero.world.vector({-2.5f, 1.1f, 2.8f}), 1 - std::exp(-1.5f * app.dt()));
        orbit.steer(app.input(), app.dt());
        if (!app.drawing()) continue;

        const sb::gl::Camera camera = orbit.camera(app.aspect());
        const sb::MeshInstance held[] = {sb::MeshInstance::from(hero.grip.matrix(hero.skeleton, hero.world))};
        view.clear();
        view.add(hero.skeleton, hero.world);
        stage.draw(app, camera, [&](const sb::gl::MeshRenderer& renderer, const sb::gl::Camera& from) {
            view.draw(renderer, from);
            if (!hero.dancing()) renderer.draw(sword, held, from);
        });
        painter.begin(app, camera);
        painter.sprites(hero.dust, {example::Picture::puff, 0, 0.08f});
        painter.sprites(hero.sparks, {.facing = sb::Facing::velocity, .stretch = 0.04f}, {});
        painter.sprites(firefly, {});
        painter.ribbon(hero.trail);
    }
    if (!save) return 0;
    std::vector<std::uint8_t> state(with_game([](const auto&... game) { return sb::state_size(game...); }));
    example::or_quit(with_game([&](const auto&... game) { return sb::save_state(state, game...); }));
    example::or_quit(example::replace_file(*save, state));
}
