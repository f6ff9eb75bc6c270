// A knight to steer over hills, run by graphs/hero.graph.json and hero.hpp. It plays itself while no key is pressed.
#include "editor/file_stamp.hpp"
#include "hero.hpp"
#include "support/effect_painter.hpp"
#include "support/figure.hpp"
#include "support/files.hpp"
#include "support/flags.hpp"
#include "support/graph_overlay.hpp"
#include "support/load.hpp"
#include "support/model_view.hpp"

#include <sparkbone/io/graph.hpp>

namespace {

constexpr float edge = 30;

float hills(glm::vec2 at) {
    return 0.55f * std::sin(at.x * 0.42f) * std::cos(at.y * 0.35f) + 0.1f * std::sin(at.x * 0.9f + at.y * 1.1f + 1) +
           0.025f * std::sin(at.x * 2.9f) * std::sin(at.y * 2.6f);
}

sb::SurfaceHit ground_at(const glm::vec3& point) {
    const auto height = [&](float x, float z) { return hills({point.x + x, point.z + z}); };
    return {
        {point.x, height(0, 0), point.z},
        glm::normalize(glm::vec3{height(-0.05f, 0) - height(0.05f, 0), 0.1f, height(0, -0.05f) - height(0, 0.05f)})};
}

glm::vec3 flat(const glm::vec3& vector) { return {vector.x, 0, vector.z}; }

/// The training dummy, which slides and rocks when it is struck.
struct Dummy {
    glm::vec3 place{2.5f, 0, 0.6f};
    glm::vec3 slide{0};
    glm::vec3 lean{0};
    glm::vec3 rocking{0};

    void update(const example::Hero& hero, float dt) {
        const glm::vec3 gap = flat(place - hero.world.translation);
        const glm::vec3 away = sb::normalize_or(gap, {1, 0, 0});
        slide += away * hero.blow;
        rocking += away * (hero.blow > 0 ? 4.0f : 0.0f);
        const glm::vec3 step = slide * (1 - std::exp(-8 * dt));
        slide -= step;
        place += step + away * std::max(0.6f - glm::length(gap), 0.0f);
        place = ground_at(place * std::min(1.0f, edge / 3 / glm::length(flat(place)))).point;
        const float short_dt = std::min(dt, 0.05f);
        rocking -= (120.0f * lean + 6.0f * rocking) * short_dt;
        lean += rocking * short_dt;
    }

    [[nodiscard]] glm::mat4 matrix() const {
        return sb::Transform{place, glm::quat{glm::vec3{lean.z, 0, -lean.x}}}.matrix();
    }
    void visit_state(sb::Archive& archive) { archive(place, slide, lean, rocking); }
};

/// Shows every move in a loop of 25 seconds: it runs off, jumps, stops, turns, comes back, fights, strafes and dances.
example::Controls autopilot(float time, const glm::vec3& to_dummy) {
    const float t = std::fmod(time, 25.0f);
    const auto during = [&](float from, float to) { return t >= from && t < to; };
    const glm::vec3 toward = sb::normalize_or(to_dummy, {0, 0, 1});
    const glm::vec3 left = glm::cross({0, 1, 0}, toward);
    const glm::vec3 strafes[] = {left, -left, -toward, 2.0f * left, -2.0f * left, -2.0f * toward};
    example::Controls controls{.aim = during(13.6f, 21.4f),
                               .attack = during(10, 11.2f),
                               .jump = during(2.3f, 2.4f),
                               .hurt = during(12.7f, 12.72f),
                               .dance = during(21.8f, 24.6f)};
    if (during(1, 4.2f)) controls.move = -2.0f * toward;
    if (during(5.2f, 10) && glm::length(to_dummy) > 2.3f)
        controls.move = toward * (glm::length(to_dummy) > 4.2f ? 2.0f : 1.0f);
    if (during(14, 21.1f)) controls.move = strafes[static_cast<std::size_t>((t - 14) / 1.2f)];
    return controls;
}

example::Controls from_keys(const example::Input& input, const sb::Viewpoint& eye) {
    const glm::vec3 ahead = glm::cross({0, 1, 0}, eye.right);
    const glm::vec3 direction =
        sb::normalize_or(ahead * input.axis('S', 'W') + eye.right * input.axis('A', 'D'), glm::vec3{0});
    return {.move = direction * (input.holds('+') ? 2.0f : 1.0f),
            .aim = input.holds('K'),
            .attack = input.hit('J'),
            .jump = input.hit(' '),
            .hurt = input.hit('H'),
            .dance = input.holds('F')};
}

/// Goes on in the file's graph. If it is bad, the old one stays, and this returns why.
std::string reload(example::Hero& hero, const std::string& path, const sb::Model& model) {
    const sb::Result<sb::Graph> fresh = sb::load_graph(path, model);
    const sb::Result<void> done = fresh ? hero.body.replace(*fresh) : fresh.error();
    std::fprintf(stderr, "%s\n", done ? ("reloaded " + path).c_str() : done.error().message.c_str());
    return done ? "" : done.error().message;
}

} // namespace

int main(int argc, char** argv) {
    std::optional<std::string> file;
    std::vector<std::string> hidden;
    std::optional<std::string> save;
    std::optional<std::string> load;
    std::optional<std::string> graph;
    bool no_overlay = false;
    example::AppOptions options;
    example::Flags flags{"playground", "A character to steer over hills."};
    flags.text("--model", "FILE", file, "A character to use in place of the built-in figure");
    flags.text("--graph", "FILE", graph, "An animation graph to use in place of the hero's; it reloads on change");
    flags.toggle("--no-overlay", no_overlay, "Start without the list of what is playing");
    flags.list("--hide", "MESH", hidden, "Leave out a mesh; may be repeated");
    flags.text("--save", "STATE", save, "Write the game to this file at the end; with --frames it needs no display");
    flags.text("--load", "STATE", load, "Start from a saved game, which needs the same --model and --graph");
    flags.app(options);
    flags.parse(argc, argv);
    options.unseen = save.has_value();

    sb::Model model = file ? example::with_hero_moves(example::y_up(example::or_quit(example::load_model(*file))))
                           : example::make_hero();
    example::hide_meshes(model, hidden);
    const bool armed = std::ranges::any_of(
        model.meshes, [](const sb::Mesh& mesh) { return mesh.name.find("Sword") != std::string::npos; });
    const std::string graph_file = graph.value_or(HERO_GRAPH);
    editor::FileStamp stamp = editor::FileStamp::of(graph_file);
    example::Hero hero{model, example::or_quit(sb::load_graph(graph_file, model))};
    hero.world.translation = {0, 0, 1};
    Dummy dummy;
    std::string error;

    example::App app{options, "playground", {1100, 680}};
    app.set_status("WASD walk, shift run, space jump, J attack, hold K aim, H get hit, hold F dance, O overlay");
    std::fflush(stdout);
    example::Ui ui;
    example::ModelView view{model};
    example::EffectPainter painter;
    example::Stage stage{
        example::make_ground(2 * edge + 40, 36, 320, hills), {{{30, 85, 95}, {0.7f, 0.6f, 0.42f}}}, 1024};
    stage.shadow_radius = 4;
    stage.ambient = {0.52f, 0.54f, 0.62f};
    stage.sky = {0.3f, 0.38f, 0.52f};
    stage.ground_tint = {0.5f, 0.48f, 0.4f};
    stage.fog_distance = 22;
    const sb::gl::MeshBuffers sword{example::make_hero_sword()};
    const sb::gl::MeshBuffers straw_man{example::make_dummy()};
    sb::Effect firefly{{.system = {.capacity = 60, .life_span = 0.4f, .size = 0.13f, .space = sb::Space::local},
                        .start = {.speed = 0.15f},
                        .size = {{{0, 1}, {1, 0}}},
                        .color = {{{0, {0.5f, 1, 0.2f, 0.25f}}}}}};
    example::Orbit orbit{{0, 1, 1}, {1.2f, 0.9f, 4.2f}};
    float last_key = -100;
    double time = 0;

    const auto with_game = [&](auto use) {
        return use(hero, dummy, firefly, orbit.target, orbit.offset, last_key, time);
    };
    if (load) {
        const std::vector<std::uint8_t> state = example::or_quit(example::read_file(*load));
        const sb::Result<void> restored = with_game([&](auto&... game) { return sb::restore_state(state, game...); });
        if (!restored) example::quit(*load + ": " + restored.error().message);
    }

    while (app.next_frame()) {
        if (const auto now = editor::FileStamp::of(graph_file); std::exchange(stamp, now) != now)
            error = reload(hero, graph_file, model);
        if (app.input().hit('O')) no_overlay = !no_overlay;
        time += app.dt();
        const auto t = static_cast<float>(time);
        if (!app.input().held.empty() || !app.input().pressed.empty()) last_key = t;
        const glm::vec3 position = hero.world.translation;
        example::Controls controls = t - last_key < 5
                                         ? from_keys(app.input(), sb::Viewpoint::from_view(orbit.camera(1).view))
                                         : autopilot(t, flat(dummy.place - position));
        if (glm::length(position) > edge && glm::dot(controls.move, position) > 0) controls.move = {0, 0, 0};
        controls.target = dummy.place + dummy.slide;
        controls.gaze =
            dummy.place + glm::vec3{0.5f * std::sin(2 * t), 1.7f + 1.1f * std::sin(1.3f * t), 0.5f * std::cos(2 * t)};
        hero.update(controls, app.dt(), ground_at);
        dummy.update(hero, app.dt());
        firefly.move_to({controls.gaze});
        firefly.update(app.dt());

        // The camera leans toward a dummy that is near, and while nobody plays it watches the two from the side.
        const glm::vec3 gap = flat(dummy.place - hero.world.translation);
        const glm::vec3 toward = sb::normalize_or(gap, {1, 0, 0});
        stage.focus = hero.world.translation + glm::vec3{0, 1.05f - 0.5f * hero.height, 0} +
                      gap * (0.35f * (1 - glm::smoothstep(2.0f, 5.0f, glm::length(gap))));
        orbit.target = glm::mix(orbit.target, stage.focus, 1 - std::exp(-8 * app.dt()));
        if (t - last_key >= 5 && !app.input().button)
            orbit.offset = glm::mix(orbit.offset, 1.2f * toward + glm::vec3{-4.2f * toward.z, 0.9f, 4.2f * toward.x},
                                    1 - std::exp(-1.5f * app.dt()));
        orbit.steer(app.input(), app.dt());
        if (!app.drawing()) continue;

        const sb::gl::Camera camera = orbit.camera(app.aspect());
        const sb::MeshInstance held[] = {sb::MeshInstance::from(hero.grip.matrix(hero.body.skeleton(), hero.world))};
        const sb::MeshInstance standing[] = {sb::MeshInstance::from(dummy.matrix())};
        view.clear();
        view.add(hero.body.skeleton(), hero.world);
        stage.draw(app, camera, [&](const sb::gl::MeshRenderer& renderer, const sb::gl::Camera& from) {
            view.draw(renderer, from);
            renderer.draw(straw_man, standing, from);
            if (!armed && hero.body.state("body") != "dance") renderer.draw(sword, held, from);
        });
        painter.begin(app, camera);
        painter.sprites(hero.dust, {example::Picture::puff, 0, 0.08f});
        painter.sprites(hero.sparks, {});
        painter.sprites(hero.glitter, {.facing = sb::Facing::velocity, .stretch = 0.04f}, {});
        painter.sprites(firefly, {});
        painter.ribbon(hero.trail);
        ui.run(app, [&] {
            if (!no_overlay) example::show_graph(hero.body);
            example::show_error(error);
        });
        ui.draw(app);
    }
    if (!save) return 0;
    std::vector<std::uint8_t> state(with_game([](const auto&... game) { return sb::state_size(game...); }));
    example::or_quit(with_game([&](const auto&... game) { return sb::save_state(state, game...); }));
    example::or_quit(example::replace_file(*save, state));
}
