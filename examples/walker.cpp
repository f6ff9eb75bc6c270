// Skinned figures walk round a circle, each at the speed that its feet say.
#include "support/figure.hpp"
#include "support/flags.hpp"
#include "support/load.hpp"
#include "support/model_view.hpp"
#include "support/stage.hpp"

#include <sparkbone/animation_tools.hpp>

using example::or_quit;

namespace {

constexpr float radius = 20;
constexpr float height = 20;
constexpr glm::vec3 up{0, 1, 0};

struct Walker {
    sb::Skeleton<sb::Linear> skeleton;
    std::optional<sb::FootPlacer> feet;
    float speed;
    float angle;
    sb::Transform world{};
};

} // namespace

int main(int argc, char** argv) {
    constexpr const char* processors[] = {"gpu", "cpu"};
    std::size_t count = 1;
    std::size_t processor = 0;
    std::optional<std::string> file;
    std::optional<std::string> clip_name;
    std::vector<std::string> hidden;
    example::AppOptions options;
    example::Flags flags{"walker", "Skinned figures walk round a circle."};
    flags.count("--count", count, 10'000, "How many figures; 1 by default");
    flags.choice("--skinning", processor, processors, "Where vertices are skinned; gpu by default");
    flags.text("--model", "FILE", file, "A character to use in place of the built-in figure");
    flags.text("--clip", "NAME_OR_INDEX", clip_name, "The clip to play; a walk by default");
    flags.list("--hide", "MESH", hidden, "Leave out a mesh; may be repeated");
    flags.app(options);
    flags.parse(argc, argv);

    const bool on_cpu = processor == 1;
    sb::Model model = file ? example::y_up(or_quit(example::load_model(*file))) : example::make_figure();
    example::hide_meshes(model, hidden);
    if (model.meshes.empty()) example::quit("the model has no meshes to draw; the viewer example shows bare skeletons");
    const sb::Clip clip = clip_name ? or_quit(model.find_clip(*clip_name))
                                    : example::first_clip(model, {"Walk", "Walk_Loop", "Walking_A", "0"});

    // Most walks are authored in place, so the feet have to say how fast to move, and which way is forward.
    const glm::vec3 velocity = sb::ground_velocity(clip);
    const sb::Aabb box = example::measure(model, &clip);
    const float scale = height / std::max(box.size().y, 1e-9f);
    const glm::vec3 forward = sb::normalize_or(velocity, {0, 0, 1});
    const sb::Transform upright{up * (-box.low.y * scale), glm::angleAxis(-std::atan2(forward.x, forward.z), up),
                                glm::vec3{scale}};

    // Turning would still drag a planted foot sideways, so humanoids have theirs locked.
    const sb::Result<sb::FootPlacer> feet = sb::FootPlacer::create(model.rig);
    std::vector<Walker> walkers;
    sb::Random random{7};
    for (std::size_t i = 0; i < count; ++i) {
        const float share = static_cast<float>(i) / static_cast<float>(count);
        Walker& walker =
            walkers.emplace_back(Walker{sb::Skeleton<sb::Linear>{model.rig}, feet ? std::optional{*feet} : std::nullopt,
                                        random.uniform(0.5f, 1.5f), share * glm::two_pi<float>()});
        walker.skeleton.play(clip, {.speed = walker.speed, .loop = true});
    }

    example::App app{options, "walker", {960, 720}};
    app.set_status(on_cpu ? "software skinning" : "hardware skinning");
    example::ModelView view{model};
    view.on_cpu = on_cpu;
    example::Stage stage{
        example::make_ground(1500, 60), {{{-200, 150, -100}, {0.5f, 0.5f, 1}}, {{0, 150, -100}, {0.5f, 1, 0.5f}}}, 512};
    stage.shadow_radius = radius + 1.2f * height;
    example::Orbit orbit{{0, 10, 0}, {100, 10, 0}};

    while (app.next_frame()) {
        view.clear();
        for (Walker& walker : walkers) {
            walker.angle = std::fmod(walker.angle + glm::length(velocity) * scale * walker.speed * app.dt() / radius,
                                     glm::two_pi<float>());
            walker.world =
                sb::Transform{.rotation = glm::angleAxis(walker.angle, up)} * sb::Transform{{-radius, 0, 0}} * upright;
            walker.skeleton.advance(app.dt());
            walker.skeleton.sample();
            if (walker.feet)
                walker.feet->apply(walker.skeleton.pose(), walker.world, app.dt(),
                                   [](glm::vec3) { return std::nullopt; });
            walker.skeleton.update_matrices();
            view.add(walker.skeleton, walker.world);
        }
        orbit.steer(app.input(), app.dt());
        if (app.drawing())
            stage.draw(app, orbit.camera(app.aspect()),
                       [&](const auto& renderer, const auto& camera) { view.draw(renderer, camera); });
    }
}
