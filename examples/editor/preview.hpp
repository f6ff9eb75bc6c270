#pragma once

#include "spans.hpp"
#include "support/effect_scene.hpp"

#include <set>

namespace editor {

/// How the instance moves, to show what a layer does when a game carries it along.
enum class Motion : std::uint8_t { still, circle, shuttle };

/// One instance of the effect, and its clock. It always has the same seed, so a time always shows the same picture.
class Preview {
public:
    static constexpr float step = 1.0f / 60;

    example::EffectScene scene;
    bool playing = true;
    bool looping = true;
    float speed = 1;
    std::optional<float> chosen_length; ///< In place of the effect's own.
    Motion motion = Motion::still;
    /// Layers that are not drawn, by name. They are still simulated, since others may spawn from them.
    std::set<std::string> hidden;
    std::optional<std::string> solo;

    /// Plays another effect from its start.
    void start(const sb::EffectAssetDesc& effect);
    /// Changes the living instance. An invalid effect leaves the old one playing.
    void change(const sb::EffectAssetDesc& effect);
    /// Moves the clock, and simulates up to it. A long way takes several calls, so that the window stays alive.
    void advance(float dt);
    void seek(float time);
    /// Simulates again from the start to the present, as after a change of the ground or the motion.
    void replay();
    void toggle_play();

    [[nodiscard]] bool shows(const std::string& layer) const { return solo ? solo == layer : !hidden.contains(layer); }
    [[nodiscard]] float time() const { return static_cast<float>(time_); }
    /// Seconds on the timeline.
    [[nodiscard]] float length() const;
    /// The last effect that was valid, which is the one that plays.
    [[nodiscard]] const sb::EffectAssetDesc& effect() const { return asset_.desc(); }
    [[nodiscard]] const std::vector<LayerSpan>& spans() const { return spans_; }
    [[nodiscard]] const sb::EffectWorld& world() const { return world_; }
    [[nodiscard]] std::size_t particles(std::size_t layer) const;
    /// Where the instance is now.
    [[nodiscard]] sb::Transform placement() const { return placement_at(simulated_); }
    /// A box round the bulk of what it draws in its first seconds.
    [[nodiscard]] sb::Aabb measure() const;
    /// The recent mean for one update.
    [[nodiscard]] double update_milliseconds() const { return update_milliseconds_; }

private:
    void set_parameters();
    void simulate(double seconds);
    [[nodiscard]] bool ends() const;
    [[nodiscard]] sb::Transform placement_at(double time) const;
    sb::EffectHandle spawn_alone(sb::EffectWorld& world) const;

    sb::EffectWorld world_{{.max_instances = 1, .max_particles = 0}};
    sb::EffectAsset asset_;
    sb::EffectHandle instance_;
    std::vector<LayerSpan> spans_;
    double time_ = 0;
    double simulated_ = 0;
    bool outdated_ = true; // The next `advance` must start again.
    double update_milliseconds_ = 0;
};

} // namespace editor
