// Plays the files in examples/effects, one at a time or as a barrage.
#include "gallery.hpp"
#include "support/flags.hpp"

#include <sparkbone/io/effect.hpp>

namespace {

constexpr const char* keys = "N and P: next and previous. Space: again. S: slow motion. B: 200 explosions. "
                             "Drag or arrows: turn. Wheel, Q and E: zoom.";

} // namespace

int main(int argc, char** argv) {
    const std::vector<std::string> names = example::effect_names(GALLERY_DIR);
    std::vector<const char*> choices(names.size());
    std::transform(names.begin(), names.end(), choices.begin(), [](const std::string& name) { return name.c_str(); });
    std::size_t chosen = 0;
    bool barrage = false;
    example::AppOptions options;
    example::Flags flags{"gallery", "Plays the effect files that come with the library."};
    flags.choice("--effect", chosen, choices, "The one to start with");
    flags.toggle("--barrage", barrage, "Play 200 at once, and print how many draws they take");
    flags.app(options);
    flags.parse(argc, argv);

    example::App app{options, "gallery", {1024, 640}, 0};
    example::EffectScene scene;
    example::Show show;
    // A file that does not load leaves the last one playing.
    const auto open = [&]() -> sb::Result<void> {
        const auto loaded = sb::load_effect(example::effect_path(GALLERY_DIR, names[chosen]));
        if (loaded) show.open(names[chosen], *loaded, barrage, scene);
        return loaded ? sb::Result<void>{} : loaded.error();
    };
    example::or_quit(open());
    if (!options.screenshot) std::puts(keys);

    bool slow = false;
    std::string status;
    while (app.next_frame()) {
        const example::Input& input = app.input();
        if (input.hit('N') || input.hit('P')) {
            chosen = (chosen + (input.hit('N') ? 1 : names.size() - 1)) % names.size();
            barrage = false;
        } else if (input.hit('B')) {
            chosen = 0;
            barrage = !barrage;
        }
        if (input.hit('N') || input.hit('P') || input.hit('B')) {
            const sb::Result<void> opened = open();
            if (!opened) app.set_status(opened.error().message);
        }
        if (input.hit(' ')) show.restart();
        if (input.hit('S')) slow = !slow;
        show.orbit.steer(input, app.dt());
        show.update(app.dt() * (slow ? 0.2f : 1), scene);
        if (!app.drawing()) continue;

        app.clear(glm::vec3{0});
        scene.draw(show.world(), show.orbit.camera(app.aspect()), {glm::ivec2{0}, app.size()});
        std::string now = show.status(scene.draws());
        for (const std::string& name : scene.unknown_names()) now += " (there is no " + name + ")";
        if (now != status) app.set_status(status = now);
    }
}
