#include "preview.hpp"

#include <algorithm>

namespace editor {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::size_t particle_budget = 250000;
constexpr float endless_length = 10;
constexpr float longest_length = 60;
constexpr auto longest_wait = std::chrono::milliseconds{100};
constexpr double rounding = 1e-5;

/// Where most of what can be seen is. A box round everything would be set by a few stray sparks.
class Bulk {
public:
    void add(const sb::EffectParticle& particle) {
        const double weight = particle.size * std::min(particle.color.a, 1.0f);
        const glm::dvec3 place{particle.position};
        weights_ += weight;
        places_ += weight * place;
        squares_ += weight * (place * place + particle.size * particle.size / 24.0);
    }

    [[nodiscard]] sb::Aabb within(const sb::Aabb& everything) const {
        if (!(weights_ > 0) || everything.empty()) return everything;
        const glm::dvec3 mean = places_ / weights_;
        const glm::dvec3 reach = 2.4 * glm::sqrt(glm::max(squares_ / weights_ - mean * mean, 0.0));
        const auto inside = [&](const glm::vec3& point) { return glm::clamp(point, everything.low, everything.high); };
        return {inside(mean - reach), inside(mean + reach)};
    }

private:
    double weights_ = 0;
    glm::dvec3 places_{0};
    glm::dvec3 squares_{0};
};

} // namespace

void Preview::start(const sb::EffectAssetDesc& effect) {
    hidden.clear();
    solo.reset();
    chosen_length.reset();
    playing = true;
    time_ = 0;
    change(effect);
    looping = ends();
    replay();
}

void Preview::change(const sb::EffectAssetDesc& effect) {
    if (solo && std::ranges::count(effect.layers, *solo, &sb::EffectLayer::name) == 0) solo.reset();
    sb::EffectAssetDesc shown = effect;
    for (sb::EffectLayer& layer : shown.layers)
        if (!shows(layer.name)) layer.renderer = sb::fx::Hidden{};
    const sb::Result<sb::EffectAsset> asset = sb::EffectAsset::create(std::move(shown));
    if (!asset) return;
    const sb::EffectAsset old = std::exchange(asset_, *asset);
    spans_ = layer_spans(asset_.desc());
    // A paused or finished instance has no births in which a change could show.
    if (!playing || !world_.alive(instance_)) replay();
    world_.replace(old, asset_);
    set_parameters();
}

// A living instance keeps its parameters' values, but here the effect's own are the ones to see.
void Preview::set_parameters() {
    for (const sb::fx::Parameter& parameter : asset_.desc().parameters)
        std::visit([&](const auto& kind) { world_.set(instance_, kind.name, kind.value); }, parameter);
}

sb::EffectHandle Preview::spawn_alone(sb::EffectWorld& world) const {
    world = sb::EffectWorld{{.max_instances = 1, .max_particles = particle_budget}};
    scene.attach(world);
    return world.spawn(asset_, placement_at(0), {.seed = 1});
}

void Preview::replay() {
    // An endless effect may have run for hours past the end of the timeline.
    time_ = std::min<double>(time_, length());
    outdated_ = true;
}

void Preview::seek(float time) {
    time_ = std::round(std::clamp(time, 0.0f, length()) / step) * static_cast<double>(step);
    outdated_ |= time_ + rounding < simulated_;
}

void Preview::toggle_play() {
    playing = !playing;
    if (playing && ends() && time() >= length()) seek(0);
}

void Preview::simulate(double seconds) {
    simulated_ += seconds;
    world_.move(instance_, placement());
    const Clock::time_point before = Clock::now();
    scene.update(world_, static_cast<float>(seconds));
    const double spent = std::chrono::duration<double, std::milli>(Clock::now() - before).count();
    update_milliseconds_ += (spent - update_milliseconds_) * 0.05;
}

void Preview::advance(float dt) {
    if (playing && looping && time() >= length()) seek(0);
    if (std::exchange(outdated_, false)) {
        simulated_ = 0;
        scene.clear_gpu_layers();
        instance_ = spawn_alone(world_);
    }
    if (time() >= length() && ends()) playing = false;
    if (playing && simulated_ + rounding >= time_) time_ += dt * speed;
    const Clock::time_point deadline = Clock::now() + longest_wait;
    while (simulated_ + rounding < time_) {
        simulate(std::min<double>(step, time_ - simulated_));
        if (Clock::now() > deadline) break;
    }
}

bool Preview::ends() const {
    return std::ranges::all_of(spans_, [](const LayerSpan& span) { return span.last_death < sb::endless; });
}

float Preview::length() const {
    if (chosen_length) return *chosen_length;
    float last = 0.5f;
    for (const LayerSpan& span : spans_)
        last = std::max(last, span.last_death < sb::endless ? span.last_death : endless_length);
    return std::min(std::ceil(last * 4) / 4, longest_length);
}

std::size_t Preview::particles(std::size_t layer) const {
    return layer < spans_.size()
               ? world_.layer_stats(instance_, layer).particles + scene.gpu_particles(instance_, layer)
               : 0;
}

sb::Transform Preview::placement_at(double time) const {
    const auto angle = static_cast<float>(time * 2);
    const glm::vec3 circle{std::sin(angle), 0, std::cos(angle)};
    if (motion == Motion::circle)
        return {.translation = 1.5f * circle,
                .rotation = glm::angleAxis(angle + glm::half_pi<float>(), glm::vec3{0, 1, 0})};
    if (motion == Motion::shuttle) return {.translation = {2 * circle.x, 0, 0}};
    return {};
}

sb::Aabb Preview::measure() const {
    constexpr float stride = 4 * step;
    sb::EffectWorld world{{.max_instances = 1, .max_particles = 0}};
    const sb::EffectHandle instance = spawn_alone(world);
    sb::Aabb everything;
    sb::Aabb beams; // They do not lie where their particles are.
    Bulk bulk;
    while (world.time() < std::min(length(), 4.0f)) {
        world.move(instance, placement_at(world.time() + stride));
        example::EffectScene::update_on_cpu(world, stride);
        for (std::size_t i = 0; i < spans_.size(); ++i) {
            const sb::fx::Renderer& renderer = effect().layers[i].renderer;
            if (std::holds_alternative<sb::fx::Beams>(renderer)) {
                beams.add(world.layer_stats(instance, i).bounds);
            } else if (!std::holds_alternative<sb::fx::Lights>(renderer) &&
                       !std::holds_alternative<sb::fx::Hidden>(renderer)) {
                everything.add(world.layer_stats(instance, i).bounds);
                world.for_each_particle(instance, i, [&](const sb::EffectParticle& particle) { bulk.add(particle); });
            }
        }
    }
    sb::Aabb box = bulk.within(everything);
    box.add(beams);
    return box;
}

} // namespace editor
