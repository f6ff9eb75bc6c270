// A thousand characters, updated across cores and drawn with one instanced call for each mesh. All of them move on
// every frame, but the distant ones are posed only a few times a second.
#include "support/figure.hpp"
#include "support/flags.hpp"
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

namespace {

struct Person {
    sb::Skeleton<sb::Linear> skeleton;
    sb::PacedPalette palette;
    sb::Transform place;
    bool posed = false;
};

/// How often a character is posed out to some distance, and the colour that shows it.
struct Tier {
    float metres;
    float interval;
    glm::vec4 tint;
};
const Tier tiers[] = {
    {22, 0, {0.2f, 3, 0.4f, 1}}, {36, 1.0f / 15, {1.2f, 3, 0.2f, 1}}, {sb::endless, 1.0f / 7.5f, {1, 0.3f, 0.3f, 1}}};

const Tier& tier_at(float distance) {
    return *std::find_if(std::begin(tiers), std::end(tiers) - 1,
                         [=](const Tier& tier) { return distance < tier.metres; });
}

} // namespace

int main(int argc, char** argv) {
    std::size_t count = 1000;
    std::optional<std::string> file;
    bool full_rate = false;
    bool show_rates = false;
    example::AppOptions options;
    example::Flags flags{"crowd", "Many characters, of which the distant ones are posed less often."};
    flags.count("--count", count, 100'000, "How many characters; 1000 by default");
    flags.text("--model", "FILE", file, "A character to use in place of the built-in figure");
    flags.toggle("--full-rate", full_rate, "Pose every character on every frame");
    flags.toggle("--show-rates", show_rates, "Tint each character by how often it is posed");
    flags.app(options);
    flags.parse(argc, argv);

    const sb::Model model = file ? example::y_up(or_quit(example::load_model(*file))) : example::make_figure(0.035f);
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

    example::App app{options, "crowd", {1280, 720}};
    example::ModelView view{model};
    std::vector<Person> people;
    people.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
        sb::Random random{1, static_cast<std::uint32_t>(i)};
        // Each file keeps one pace, so that nobody walks through the person ahead.
        const float pace = sb::Random{2, static_cast<std::uint32_t>(i % columns)}.uniform();
        Person& person =
            people.emplace_back(Person{sb::Skeleton<sb::Linear>{model.rig},
                                       sb::PacedPalette{view.palette_size(), static_cast<std::uint32_t>(i)},
                                       {}});
        gaits.play(person.skeleton, pace * pace, 0, {.start_time = random.uniform(0, 10)});
        const glm::vec2 cell = glm::vec2{glm::uvec2{i % columns, i / columns}} * 1.5f - width / 2;
        person.place = {.translation = {cell.x + random.uniform(0.4f, 1), 0, cell.y + random.uniform(0.4f, 1)},
                        .scale = glm::vec3{scale}};
    }

    app.set_status(std::to_string(count) + " characters");
    sb::gl::CrowdBuffer crowd = or_quit(sb::gl::CrowdBuffer::create(count, view.palette_size()));
    std::vector<sb::gl::CrowdInstance> instances(count);
    example::Stage stage{
        example::make_ground(20 * width, 5 * width), {{glm::vec3{-6, 9, 7} * (width + 5), {0.65f, 0.6f, 0.5f}}}, 2048};
    stage.shadow_radius = 0.75f * width + 2;
    stage.sky = {0.62f, 0.74f, 0.88f};
    stage.fog_distance = 4 * width + 10;
    example::Orbit orbit{{0, 0, 0.15f * width}, glm::vec3{0.3f, 0.2f, 0.5f} * (width + 5)};

    const auto update = [&](std::size_t i) {
        Person& person = people[i];
        person.skeleton.advance(app.dt());
        person.place = person.place * person.skeleton.root_motion();
        person.place.translation -= glm::round(person.place.translation / width) * width;
        const Tier& tier =
            tier_at(full_rate ? 0 : glm::distance(person.place.translation, orbit.target + orbit.offset));
        person.posed =
            person.palette.update(app.dt(), tier.interval, [&](sb::PoseRequest request, std::span<glm::mat4> palette) {
                person.skeleton.sample_ahead(request.ahead);
                person.skeleton.update_matrices();
                view.write_palette(person.skeleton.model_matrices(), palette);
            });
        instances[i] = {i, person.palette.share(), person.place.matrix(), show_rates ? tier.tint : glm::vec4{1}};
    };

    while (app.next_frame()) {
        orbit.steer(app.input(), app.dt());
        executor(count, sb::Task{update});
        for (std::size_t i = 0; i < count; ++i)
            if (people[i].posed) crowd.set_palettes(i, people[i].palette);
        crowd.set_instances(instances);
        if (app.drawing())
            stage.draw(app, orbit.camera(app.aspect()),
                       [&](const auto& renderer, const auto& camera) { view.draw(renderer, camera, crowd); });
    }
}
