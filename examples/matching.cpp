// Motion matching: a character to steer, with the path that the stick predicts in yellow and the one that its take
// goes in blue. It follows a script while no key is pressed.
#include "support/figure.hpp"
#include "support/files.hpp"
#include "support/flags.hpp"
#include "support/load.hpp"
#include "support/model_view.hpp"
#include "support/stage.hpp"
#include "support/steering_script.hpp"
#include "support/takes.hpp"

#include <sparkbone/animation/skeleton.hpp>
#include <sparkbone/io/motion.hpp>

using example::or_quit;

namespace {

constexpr glm::vec3 up{0, 1, 0};

void report(const sb::MotionDatabase& database) {
    const example::SteeringMeasures it = example::measure_steering(database);
    std::printf("%zu frames in %zu takes, %zu bytes a frame beside the clips\n", database.size(),
                database.clips().size(), database.index_bytes() / database.size());
    std::printf("velocity error %.2f m/s\njumps %.2f a second\n", double{it.velocity_error}, double{it.jumps});
    const char* const changes[] = {"start", "quarter turn", "half turn", "stop"};
    for (std::size_t i = 0; i < 4; ++i) std::printf("response to a %s %.2f s\n", changes[i], double{it.responses[i]});
    std::printf("slide walking %.1f cm/s\nslide running %.1f cm/s\n", it.slides[0] * 100.0, it.slides[1] * 100.0);
    std::printf("distance from the game's position %.1f cm\n", it.distance * 100.0);
}

/// Stretches a box of side 1 that runs from the origin along +Z.
sb::MeshInstance rod(const glm::vec3& from, const glm::vec3& to, float width, const glm::vec3& color) {
    const glm::quat turn = sb::rotation_between({0, 0, 1}, sb::normalize_or(to - from, up));
    return sb::MeshInstance::from(
        sb::Transform{from, turn, {width, width, std::max(glm::distance(from, to), 1e-4f)}}.matrix(), {color, 1});
}

/// A second of a path, with the way that it faces at each third.
template <std::invocable<float> At>
void add_path(std::vector<sb::MeshInstance>& rods, const sb::Transform& world, float height, const glm::vec3& color,
              At at) {
    for (int i = 1; i <= 12; ++i) {
        const sb::MotionPathPoint point = at(static_cast<float>(i) / 12);
        const glm::vec3 place = world.point(point.position) + up * height;
        rods.push_back(
            rod(world.point(at(static_cast<float>(i - 1) / 12).position) + up * height, place, 0.025f, color));
        if (i % 4 == 0)
            rods.push_back(
                rod(place + up * 0.03f, place + up * 0.03f + world.vector(point.facing) * 0.16f, 0.06f, color));
    }
}

void add_bones(std::vector<sb::MeshInstance>& rods, const sb::Skeleton<>& skeleton, const sb::Transform& world) {
    const auto place = [&](std::size_t joint) { return world.point(glm::vec3{skeleton.model_matrix(joint)[3]}); };
    const sb::Rig& rig = skeleton.rig();
    const std::size_t hips = or_quit(sb::find_humanoid(rig)).hips;
    for (std::size_t joint = 0; joint < rig.size(); ++joint)
        if (joint != hips && rig.is_under(joint, hips))
            rods.push_back(rod(place(rig.parent(joint)), place(joint), 0.06f, {0.9f, 0.12f, 0.06f}));
}

} // namespace

int main(int argc, char** argv) {
    std::optional<std::string> folder;
    std::optional<std::string> file;
    std::optional<std::string> cook;
    std::optional<std::string> cooked;
    std::vector<std::string> hidden;
    bool reports = false;
    example::AppOptions options;
    example::Flags flags{"matching", "A character that is steered by motion matching."};
    flags.text("--takes", "FOLDER", folder, "BVH files to use in place of the built-in figure's clips");
    flags.text("--model", "FILE", file, "A humanoid to retarget the takes to");
    flags.list("--hide", "MESH", hidden, "Leave out a mesh; may be repeated");
    flags.text("--cook", "FILE", cook, "Write the database to this file, and end");
    flags.text("--database", "FILE", cooked, "Play a cooked database; give the --model that it was cooked with");
    flags.toggle("--report", reports, "Print how well it follows a minute's script, and end");
    flags.app(options);
    flags.parse(argc, argv);
    if (cooked && folder) example::quit("--database has its own takes, so leave out --takes");

    sb::Model model;
    if (file) model = or_quit(example::in_metres(example::y_up(or_quit(example::load_model(*file)))));
    const auto build = [&] {
        example::Takes takes = folder ? or_quit(example::load_takes(*folder)) : example::figure_takes();
        if (file) takes = or_quit(example::retargeted(takes, model.rig));
        for (const std::string& warning : takes.warnings) std::fprintf(stderr, "warning: %s\n", warning.c_str());
        return example::build_database(takes);
    };
    const sb::MotionDatabase database =
        or_quit(cooked ? sb::load_motion_database(std::filesystem::path{*cooked}) : build());
    for (const std::string& warning : database.warnings()) std::fprintf(stderr, "warning: %s\n", warning.c_str());
    if (file && !model.rig.matches(database.rig())) example::quit("the database is for another rig than " + *file);
    if (cook) or_quit(example::replace_file(*cook, or_quit(sb::save_motion_database(database))));
    if (reports) report(database);
    if (cook || reports) return 0;
    if (!file && database.rig().matches(or_quit(sb::Rig::create(example::figure_joints()))))
        model = example::make_figure();

    example::hide_meshes(model, hidden);
    const float size = model.meshes.empty() ? 1 : example::measure(model).size().y / 1.8f;

    example::App app{options, "matching", {1100, 680}};
    app.set_status("WASD walk, shift run, hold K to keep facing ahead");
    example::ModelView view{model};
    example::Stage stage{example::make_ground(400, 200), {{{30, 85, 95}, {0.7f, 0.65f, 0.55f}}}, 1024};
    stage.shadow_radius = 3 * size;
    stage.sky = {0.3f, 0.36f, 0.45f};
    stage.ground_tint = {0.45f, 0.45f, 0.42f};
    stage.fog_distance = 30;
    sb::Mesh box;
    example::add_box(box, {-0.5f, -0.5f, 0}, {0.5f, 0.5f, 1}, glm::vec3{1});
    const sb::gl::MeshBuffers rod_mesh{box};
    std::vector<sb::MeshInstance> rods;
    example::Orbit orbit{up * (0.8f * size), glm::vec3{4.2f, 1.9f, 1.6f} * size};

    const example::SteeringScript script;
    example::SteeredCharacter character{sb::MotionMatcher{database}};
    sb::Skeleton<> skeleton{database.rig()};
    bool by_hand = false;
    while (app.next_frame()) {
        const example::Input& input = app.input();
        const glm::vec3 right = sb::Viewpoint::from_view(orbit.camera(1).view).right;
        const glm::vec3 ahead = glm::cross(up, right);
        const glm::vec3 keys =
            sb::normalize_or(ahead * input.axis('S', 'W') + right * input.axis('A', 'D'), glm::vec3{0});
        by_hand = by_hand || keys != glm::vec3{0};
        character.update(app.dt(),
                         by_hand ? keys * (input.holds('+') ? 4 : 1.2f)
                                 : script.velocity(std::fmod(app.time(), example::SteeringScript::seconds)),
                         input.holds('K') ? ahead : glm::vec3{0});
        // The ground repeats, so the character is brought back unseen before it reaches the edge.
        const glm::vec3 back = glm::trunc(character.world.translation / 100.0f) * -100.0f;
        character.shift_origin(back);
        stage.focus = character.world.translation + up * (0.8f * size);
        orbit.target = glm::mix(orbit.target + back, stage.focus, 1 - std::exp(-8 * app.dt()));
        orbit.steer(input, app.dt());
        if (!app.drawing()) continue;

        skeleton.pose() = character.pose;
        skeleton.update_matrices();
        view.clear();
        view.add(skeleton, character.world);
        rods.clear();
        if (model.meshes.empty()) add_bones(rods, skeleton, character.world);
        add_path(rods, character.world, 0.015f, {1.6f, 1.2f, 0.05f},
                 [&](float time) { return character.matcher.predicted(time); });
        add_path(rods, character.world, 0.05f, {0.05f, 0.6f, 1.8f},
                 [&](float time) { return character.matcher.matched(time); });
        stage.draw(app, orbit.camera(app.aspect()),
                   [&](const sb::gl::MeshRenderer& renderer, const sb::gl::Camera& camera) {
                       view.draw(renderer, camera);
                       renderer.draw(rod_mesh, rods, camera);
                   });
    }
}
