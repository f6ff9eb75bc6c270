// A game's whole frame for a crowd on sloping ground: machine, blending, feet, look-at, matrices and palette.
#pragma once

#include "assets.hpp"

#include <sparkbone/animation.hpp>

namespace bench {

enum CharacterStage : std::uint8_t { clocks, sampling, feet, look_at, matrices, palette };
inline const std::vector<std::string> character_stages{"clocks", "sampling", "feet", "look-at", "matrices", "palette"};

/// Idle, walk and jog with footsteps and root motion, and then an attack for the upper body.
using ClipSet = std::array<sb::Clip, 4>;

/// What all of the frame's characters share.
struct Cast {
    const sb::Rig& rig;
    const sb::Skin& skin;
    sb::Humanoid body;
    std::size_t neck;
    sb::JointMask upper_body;
    sb::FootPlacer placer;
    ClipSet clips;
    float speeds[3];
};
const Cast& cast();

/// 250 sets of the cast's clips, compressed, each in memory of its own.
const std::vector<ClipSet>& cold_clip_sets();

struct Person {
    sb::Skeleton<> skeleton;
    sb::StateMachine machine;
    sb::FootPlacer placer;
    sb::Transform world;
    glm::vec3 gaze;
    float speed;
    std::size_t footsteps = 0;

    Person(std::size_t index, const ClipSet& clips, const sb::PlayOptions& attack = {});

    static sb::SurfaceHit ground(const glm::vec3& at) {
        return {{at.x, 0.2f * at.x + 0.1f * at.z, at.z}, {-0.19518f, 0.9759f, -0.09759f}};
    }

    void move() {
        machine.set("speed", speed);
        machine.update(skeleton);
        skeleton.advance(frame);
        footsteps += skeleton.events().size();
        world = world * skeleton.root_motion();
        world.translation = ground(world.translation).point;
    }
    void place_feet() { placer.apply(skeleton.pose(), world, frame, ground); }
    void look(const Cast& shared) {
        sb::solve(
            skeleton.pose(),
            sb::AimIk{
                .first = shared.neck, .last = shared.body.head, .target = gaze, .up = {0, 1, 0}, .max_angle = 1.2f});
    }
};

struct CharacterFrame {
    const Cast& shared = cast();
    std::vector<Person> people;
    std::vector<glm::mat4> palettes;

    CharacterFrame(std::size_t count, std::span<const ClipSet> sets) : palettes(count * shared.skin.joints.size()) {
        people.reserve(count);
        for (std::size_t i = 0; i < count; ++i) people.emplace_back(i, sets[i % sets.size()]);
    }

    [[nodiscard]] std::span<glm::mat4> palette_of(std::size_t index) {
        return std::span{palettes}.subspan(index * shared.skin.joints.size(), shared.skin.joints.size());
    }

    template <Watch W> void step(W& watch) {
        for (std::size_t i = 0; i < people.size(); ++i) {
            Person& person = people[i];
            watch.start();
            person.move();
            watch.lap(clocks);
            person.skeleton.sample();
            watch.lap(sampling);
            person.place_feet();
            watch.lap(feet);
            person.look(shared);
            watch.lap(look_at);
            person.skeleton.update_matrices();
            watch.lap(matrices);
            sb::skin_matrices(shared.skin, person.skeleton.model_matrices(), palette_of(i));
            watch.lap(palette);
        }
    }
};

} // namespace bench
