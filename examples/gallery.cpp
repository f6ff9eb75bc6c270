// Plays the files in examples/effects, one at a time or as a barrage.
#include "support/effect_scene.hpp"
#include "support/flags.hpp"

#include <sparkbone/io/effect.hpp>

namespace {

constexpr const char* keys = "N and P: next and previous. Space: again. S: slow motion. B: 200 explosions. "
                             "Drag or arrows: turn. Wheel, Q and E: zoom.";
constexpr std::string_view suffix = ".effect.json";

/// Where an effect is best seen from.
struct Staging {
    std::string_view name;
    example::Orbit orbit;
    example::Ground ground = example::Ground::flat;
};

constexpr Staging stagings[] = {
    {"explosion", {{0, 2.9f, 0}, {0, 0.6f, 10.5f}}},
    {"campfire", {{0, 0.66f, 0}, {0, 0.5f, 2.7f}}},
    {"missile", {{0, 2.3f, 0}, {0, 0.6f, 9.5f}}},
    {"lightning", {{0, 3.7f, 0}, {0, 0.3f, 12}}},
    {"rain", {{0, 1, 0}, {0, 1.6f, 6.5f}}, example::Ground::hills},
    {"snow", {{0, 1.2f, 0}, {0, 1.3f, 6.5f}}, example::Ground::hills},
    {"portal", {{0, 1.55f, 0}, {1.8f, 0.3f, 4.6f}}},
    {"healing_aura", {{0, 1, 0}, {0, 1.5f, 4.6f}}},
    {"muzzle_flash", {{-0.45f, 0.65f, 0}, {-1.5f, 0.45f, 3.2f}}},
    {"fireworks", {{0, 9.5f, 0}, {0, 0.5f, 25}}},
    {"waterfall", {{0, 1.85f, 0.6f}, {2.2f, 0.9f, 7.6f}}},
    {"pickup", {{0, 1.4f, 0}, {0, 0.1f, 3.8f}}, example::Ground::none},
};
constexpr Staging any_other{"", {{0, 1.5f, 0}, {0, 2, 7}}};
constexpr Staging barrage_staging{"", {{0, 0, 14}, {0, 62, 112}}};

const Staging* find_staging(std::string_view name) {
    return std::find_if(std::begin(stagings), std::end(stagings), [&](const Staging& it) { return it.name == name; });
}

/// The staged ones in their order, and then any that have been added.
std::vector<std::string> effect_names() {
    std::vector<std::string> names;
    std::error_code failure;
    for (const auto& file : std::filesystem::directory_iterator{GALLERY_DIR, failure}) {
        const std::string name = file.path().filename().string();
        if (name.ends_with(suffix)) names.push_back(name.substr(0, name.size() - suffix.size()));
    }
    if (names.empty()) example::quit("there are no effects in " GALLERY_DIR);
    std::sort(names.begin(), names.end(), [](const std::string& a, const std::string& b) {
        return find_staging(a) != find_staging(b) ? find_staging(a) < find_staging(b) : a < b;
    });
    return names;
}

/// One effect over and over, or waves of 200 of it.
class Show {
public:
    example::Orbit orbit;

    /// A file that does not load leaves the last one playing.
    sb::Result<void> open(const std::string& name, bool barrage, example::EffectScene& scene) {
        const auto loaded = sb::load_effect(std::filesystem::path{GALLERY_DIR} / (name + std::string{suffix}));
        if (!loaded) return loaded.error();
        world_.remove(std::exchange(asset_, *loaded));
        for (const sb::EffectLayer& layer : asset_.desc().layers) scene.prepare_texture(layer.material.texture);
        const Staging* known = find_staging(name);
        const Staging& staging = barrage ? barrage_staging : (known != std::end(stagings) ? *known : any_other);
        orbit = staging.orbit;
        scene.ground = staging.ground;
        scene.attach(world_);
        name_ = name;
        wave_size_ = barrage ? 200 : 1;
        restart();
        return {};
    }

    void restart() {
        world_.clear();
        spawned_ = 0;
        clock_ = 0;
    }

    void update(float dt, example::EffectScene& scene) {
        constexpr float spawns_a_second = 140;
        if (spawned_ == wave_size_ && world_.stats().instances == 0) restart();
        for (; spawned_ < wave_size_ && static_cast<float>(spawned_) <= clock_ * spawns_a_second; ++spawned_)
            world_.spawn(asset_, {place_of(spawned_)});
        clock_ += dt;
        scene.update(world_, dt);
    }

    /// It gives a barrage's draws only while the whole wave is alive.
    [[nodiscard]] std::string status(std::size_t draws) const {
        if (wave_size_ == 1) return name_;
        std::string wave = std::to_string(wave_size_) + " of " + name_;
        if (world_.stats().instances != wave_size_) return wave;
        return wave + ", " + std::to_string(asset_.desc().layers.size()) + " layers each, in " + std::to_string(draws) +
               " draws";
    }

    [[nodiscard]] const sb::EffectWorld& world() const { return world_; }

private:
    /// A spiral outward from the origin, as evenly filled as a sunflower.
    static glm::vec3 place_of(std::size_t index) {
        const auto n = static_cast<float>(index);
        return glm::vec3{std::cos(2.39996f * n), 0, std::sin(2.39996f * n)} * 5.0f * std::sqrt(n);
    }

    sb::EffectWorld world_;
    sb::EffectAsset asset_;
    std::string name_;
    std::size_t wave_size_ = 1;
    std::size_t spawned_ = 0;
    float clock_ = 0;
};

} // namespace

int main(int argc, char** argv) {
    const std::vector<std::string> names = effect_names();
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
    Show show;
    example::or_quit(show.open(names[chosen], barrage, scene));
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
            const sb::Result<void> opened = show.open(names[chosen], barrage, scene);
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
