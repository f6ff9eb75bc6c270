// A thousand characters, updated across cores and drawn with one instanced call for each mesh.
#include "support/figure.hpp"
#include "support/load.hpp"
#include "support/model_view.hpp"
#include "support/stage.hpp"

#include <sparkbone/animation_tools.hpp>

#ifdef EXAMPLES_HAVE_TBB
#include <oneapi/tbb/parallel_for.h>

// An executor is any callable of this shape, so sparkbone runs on the job system that you already have.
constexpr auto executor = [](std::size_t count, sb::Task task) { tbb::parallel_for(std::size_t{0}, count, task); };
#else
constexpr sb::Serial executor;
#endif

using example::or_quit;

int main(int argc, char** argv) {
    const example::Flags flags{argc, argv, "crowd [--count N] [--model FILE]" + example::app_flags};
    const std::size_t count = flags.count("--count", 1000, 100'000);
    const sb::Model model = flags.has("--model") ? example::y_up(or_quit(example::load_model(flags.text("--model"))))
                                                 : example::make_figure(0.035f);
    const auto moving = [&](std::initializer_list<const char*> names) {
        const sb::Clip clip = or_quit(sb::with_footsteps(example::first_clip(model, names)));
        return or_quit(sb::with_root_motion(clip, sb::ground_velocity(clip)));
    };
    const sb::BlendSpace gaits =
        or_quit(sb::BlendSpace::create({{moving({"Walk", "Walk_Loop", "Walking_A", "0"}), 0},
                                        {moving({"Run", "Jog_Fwd_Loop", "Running_A", "0"}), 1}}));

    const auto columns = static_cast<std::size_t>(std::ceil(std::sqrt(static_cast<double>(count))));
    const float width = 1.5f * static_cast<float>(columns);
    const float scale = 1.8f / std::max(example::measure(model).size().y, 1e-9f);
    std::vector<sb::Skeleton<sb::Linear>> people(count, sb::Skeleton<sb::Linear>{model.rig});
    std::vector<sb::Transform> places;
    for (std::size_t i = 0; i < count; ++i) {
        sb::Random random{1, static_cast<std::uint32_t>(i)};
        // Each file keeps one pace, so that nobody walks through the person ahead.
        const float pace = sb::Random{2, static_cast<std::uint32_t>(i % columns)}.uniform();
        gaits.play(people[i], pace * pace, 0, {.start_time = random.uniform(0, 10)});
        const glm::vec2 cell = glm::vec2{glm::uvec2{i % columns, i / columns}} * 1.5f - width / 2;
        places.push_back({.translation = {cell.x + random.uniform(0.4f, 1), 0, cell.y + random.uniform(0.4f, 1)},
                          .scale = glm::vec3{scale}});
    }

    example::App app{flags, "crowd", {1280, 720}};
    app.set_status(std::to_string(count) + " characters");
    example::ModelView view{model};
    example::Stage stage{
        example::make_ground(20 * width, 5 * width), {{glm::vec3{-6, 9, 7} * (width + 5), {0.65f, 0.6f, 0.5f}}}, 2048};
    stage.shadow_radius = 0.75f * width + 2;
    stage.sky = {0.62f, 0.74f, 0.88f};
    stage.fog_distance = 4 * width + 10;
    example::Orbit orbit{{0, 0, 0.15f * width}, glm::vec3{0.3f, 0.2f, 0.5f} * (width + 5)};

    while (app.next_frame()) {
        sb::update_all(people, app.dt(), executor);
        view.clear();
        for (std::size_t i = 0; i < count; ++i) {
            places[i] = places[i] * people[i].root_motion();
            places[i].translation -= glm::round(places[i].translation / width) * width;
            view.add(people[i], places[i]);
        }
        orbit.steer(app.input(), app.dt());
        if (app.drawing())
            stage.draw(app, orbit.camera(app.aspect()),
                       [&](const auto& renderer, const auto& camera) { view.draw(renderer, camera); });
    }
}
