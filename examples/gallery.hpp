// How the effects that come with the library are staged, which the gallery and the web page share.
#pragma once

#include "support/effect_scene.hpp"

#include <filesystem>
#include <map>

namespace example {

inline constexpr std::string_view suffix = ".effect.json";

/// Where an effect is best seen from.
struct Staging {
    std::string_view name;
    Orbit orbit;
    Ground ground = Ground::flat;
};

inline constexpr Staging stagings[] = {
    {"explosion", {{0, 2.9f, 0}, {0, 0.6f, 10.5f}}},
    {"campfire", {{0, 0.66f, 0}, {0, 0.5f, 2.7f}}},
    {"missile", {{0, 2.3f, 0}, {0, 0.6f, 9.5f}}},
    {"lightning", {{0, 3.7f, 0}, {0, 0.3f, 12}}},
    {"rain", {{0, 1, 0}, {0, 1.6f, 6.5f}}, Ground::hills},
    {"snow", {{0, 1.2f, 0}, {0, 1.3f, 6.5f}}, Ground::hills},
    {"portal", {{0, 1.55f, 0}, {1.8f, 0.3f, 4.6f}}},
    {"healing_aura", {{0, 1, 0}, {0, 1.5f, 4.6f}}},
    {"muzzle_flash", {{-0.45f, 0.65f, 0}, {-1.5f, 0.45f, 3.2f}}},
    {"fireworks", {{0, 9.5f, 0}, {0, 0.5f, 25}}},
    {"waterfall", {{0, 1.85f, 0.6f}, {2.2f, 0.9f, 7.6f}}},
    {"pickup", {{0, 1.4f, 0}, {0, 0.1f, 3.8f}}, Ground::none},
};
inline constexpr Staging any_other{"", {{0, 1.5f, 0}, {0, 2, 7}}};
inline constexpr Staging barrage_staging{"", {{0, 0, 14}, {0, 62, 112}}};

inline const Staging* find_staging(std::string_view name) {
    return std::find_if(std::begin(stagings), std::end(stagings), [&](const Staging& it) { return it.name == name; });
}

/// The staged ones in their order, and then any that have been added.
inline std::vector<std::string> effect_names(const std::string& folder) {
    std::vector<std::string> names;
    std::error_code failure;
    for (const auto& file : std::filesystem::directory_iterator{folder, failure}) {
        const std::string name = file.path().filename().string();
        if (name.ends_with(suffix)) names.push_back(name.substr(0, name.size() - suffix.size()));
    }
    if (names.empty()) quit("there are no effects in " + folder);
    std::sort(names.begin(), names.end(), [](const std::string& a, const std::string& b) {
        return find_staging(a) != find_staging(b) ? find_staging(a) < find_staging(b) : a < b;
    });
    return names;
}

inline std::filesystem::path effect_path(const std::string& folder, const std::string& name) {
    return std::filesystem::path{folder} / (name + std::string{suffix});
}

/// One effect over and over, or waves of 200 of it.
class Show {
public:
    Orbit orbit;

    void open(const std::string& name, const sb::EffectAsset& asset, bool barrage, EffectScene& scene) {
        world_.remove(std::exchange(asset_, asset));
        for (const sb::EffectLayer& layer : asset_.desc().layers) scene.prepare_texture(layer.material.texture);
        const Staging* known = find_staging(name);
        const Staging& staging = barrage ? barrage_staging : (known != std::end(stagings) ? *known : any_other);
        orbit = staging.orbit;
        scene.ground = staging.ground;
        scene.attach(world_);
        name_ = name;
        wave_size_ = barrage ? 200 : 1;
        settings_.clear();
        restart();
    }

    /// Goes on in another version of the effect.
    void edit(const sb::EffectAsset& asset) {
        world_.replace(asset_, asset);
        asset_ = asset;
        settings_.clear();
    }

    /// Sets a parameter of the last instance, and of those to come.
    void set(const std::string& parameter, const glm::vec4& value) {
        settings_[parameter] = value;
        apply_settings();
    }

    void restart() {
        world_.clear();
        spawned_ = 0;
        clock_ = 0;
    }

    void update(float dt, EffectScene& scene) {
        constexpr float spawns_a_second = 140;
        if (spawned_ == wave_size_ && world_.stats().instances == 0) restart();
        for (; spawned_ < wave_size_ && static_cast<float>(spawned_) <= clock_ * spawns_a_second; ++spawned_) {
            last_ = world_.spawn(asset_, {place_of(spawned_)});
            apply_settings();
        }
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

    void apply_settings() {
        for (const auto& [name, value] : settings_)
            if (!world_.set(last_, name, value.x) && !world_.set(last_, name, glm::vec3{value}))
                world_.set(last_, name, value);
    }

    sb::EffectWorld world_;
    sb::EffectHandle last_{};
    std::map<std::string, glm::vec4> settings_;
    sb::EffectAsset asset_;
    std::string name_;
    std::size_t wave_size_ = 1;
    std::size_t spawned_ = 0;
    float clock_ = 0;
};

} // namespace example
