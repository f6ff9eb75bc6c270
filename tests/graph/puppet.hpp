#pragma once

#include <sparkbone/animation/model.hpp>

namespace sb = sparkbone;

namespace test {

// A root with two arms. In each clip, every joint's local y is the clip's number, and its z the time.
inline const sb::Model& puppet() {
    static const sb::Model model = [] {
        const glm::vec3 across{1, 0, 0};
        const glm::vec3 up{0, 1, 0};
        const glm::vec3 ahead{0, 0, 1};
        // A stored state names the rig by its bits, and the zeros of -across depend on the version of GLM.
        const glm::vec3 back{-1.0f, -0.0f, -0.0f};
        sb::Model made;
        made.rig = *sb::Rig::create({.joints = {{"root"}, {"arm_L", 0, {across}}, {"arm_R", 0, {back}}}});
        const auto add = [&](const char* name, float number, float duration, sb::ClipDesc desc = {}) {
            desc.name = name;
            for (std::size_t joint = 0; joint < 3; ++joint) {
                sb::Track track{joint};
                const float x = made.rig.rest(joint).translation.x;
                track.add_key(0, glm::vec3{x, number, 0});
                track.add_key(duration, glm::vec3{x, number, duration});
                desc.tracks.push_back(track);
            }
            made.clips.push_back(*sb::Clip::create(made.rig, desc));
        };
        const auto steps = [](float left, float right) {
            return std::vector<sb::ClipEvent>{{"step_L", left, 1, true}, {"step_R", right, 2, true}};
        };
        add("idle", 0, 2);
        add("walk", 1, 1, {.events = steps(0.25f, 0.75f), .root_motion = {{0}, {1, ahead}}});
        add("run", 2, 0.5f, {.events = steps(0.3f, 0.05f), .root_motion = {{0}, {0.5f, ahead * 2.0f}}});
        add("attack", 3, 1,
            {.events = {{"whoosh", 0, sb::no_joint, false, 7, "loud"}},
             .root_motion = {{0}, {1, ahead}},
             .ranges = {{"hitbox", 0.3f, 0.5f, 1}, {"cancel", 0.6f, 1}},
             .curves = {{"glow", {0, 1}, {0, 10}}}});
        add("stun", 4, 0.7f);
        add("turn", 5, 1,
            {.root_motion = {
                 {0}, {0.5f, {}, glm::angleAxis(1.57079633f, up)}, {1, {}, glm::angleAxis(3.14159265f, up)}}});
        add("strafe", 6, 1, {.events = steps(0.25f, 0.75f), .root_motion = {{0}, {1, across}}});
        return made;
    }();
    return model;
}

} // namespace test
