// The figure's clips. Feet are given paths and the legs are solved to them, so that a planted foot cannot slide.
#include "figure_puppet.hpp"

namespace example {

using namespace puppetry;

namespace {

struct Gait {
    float seconds;
    float speed;
    float duty; // The share of the cycle that a foot is down.
    float reach;
    float heel_strike;
    float toe_off;
    float lift;

    [[nodiscard]] FootPlace on_ground(float x, float phase) const {
        const float roll = std::max(phase / duty - 0.5f, 0.0f) * 2;
        return standing(x, reach - speed * seconds * phase,
                        toe_off * roll * roll - heel_strike * (1 - glm::smoothstep(0.0f, 0.22f, phase / duty)));
    }

    void place(const Puppet& puppet, float side, float cycle) const {
        const float phase = glm::fract(cycle + (side > 0 ? 0 : 0.5f));
        const float x = 0.085f * side;
        if (phase <= duty) {
            puppet.leg(side, on_ground(x, phase), 1);
            return;
        }
        const float t = (phase - duty) / (1 - duty);
        const float ease = glm::smoothstep(0.0f, 1.0f, t);
        const FootPlace from = on_ground(x, duty);
        const FootPlace to = on_ground(x, 0);
        FootPlace foot{glm::mix(from.ankle, to.ankle, ease),
                       glm::mix(from.pitch, to.pitch, ease) + 2 * lift * std::sin(t * tau / 2) * (1 - t)};
        // It leaves and meets the ground moving back with it.
        foot.ankle.z -= std::min(speed * seconds * (1 - duty), 0.9f) * t * (1 - t) * (1 - 2 * t);
        foot.ankle.y += lift * std::sin(tau / 2 * t * (1.4f - 0.4f * t));
        puppet.leg(side, foot, 1 - glm::smoothstep(0.0f, 0.4f, t));
    }
};

constexpr Gait walking{1.0f, figure_walk_speed, 0.58f, 0.25f, 0.22f, 0.85f, 0.05f};
constexpr Gait running{0.7f, figure_run_speed, 0.3f, 0.26f, 0.1f, 0.95f, 0.25f};

void walk(const Puppet& puppet, float cycle) {
    const float step = std::cos(tau * cycle);
    puppet.torso({0.014f * std::sin(tau * cycle), -0.026f - 0.016f * std::cos(2 * tau * (cycle - 0.02f)), 0},
                 turn(0.02f, -0.1f * step), turn(0.015f, 0.1f * step), turn(-0.02f, -0.05f * step));
    for (const float side : {1.0f, -1.0f}) {
        puppet.arm(side, -0.38f * side * step - 0.05f, 0.17f, 0.35f - 0.18f * side * step);
        walking.place(puppet, side, cycle);
    }
}

void run(const Puppet& puppet, float cycle) {
    const float step = std::cos(tau * (cycle + 0.1f));
    puppet.torso({0.008f * std::sin(tau * cycle), -0.048f - 0.03f * std::cos(2 * tau * (cycle - 0.13f)), 0.02f},
                 turn(0.12f, -0.12f * step), turn(0.04f, 0.17f * step), turn(-0.08f, -0.11f * step));
    for (const float side : {1.0f, -1.0f}) {
        puppet.arm(side, -0.65f * side * step - 0.15f, 0.22f, 1.5f - 0.2f * side * step);
        running.place(puppet, side, cycle);
    }
}

void idle(const Puppet& puppet, float cycle) {
    const float breath = std::sin(tau * cycle);
    puppet.torso({0.012f * std::cos(tau * cycle), -0.01f + 0.003f * breath, 0}, turn(0), turn(-0.012f * breath),
                 turn(0.012f * breath, 0.04f * std::cos(tau * cycle)));
    for (const float side : {1.0f, -1.0f}) {
        puppet.arm(side, -0.04f + 0.02f * breath, 0.17f + 0.015f * breath, 0.25f);
        puppet.leg(side, standing(0.12f * side, 0, 0), 1);
    }
}

void swing(const Puppet& puppet, float cycle) {
    const float ready = glm::smoothstep(0.0f, 0.25f, cycle) - glm::smoothstep(0.72f, 1.0f, cycle);
    const float cut = (2 * glm::smoothstep(0.3f, 0.6f, cycle) - 1) * ready;
    puppet.torso({0, -0.01f - 0.04f * ready, 0}, turn(0, 0.2f * cut), turn(0.04f * ready, 0.25f * cut),
                 turn(0, -0.3f * cut));
    puppet.arm(1, -0.04f - 0.3f * cut, 0.17f + 0.3f * ready, 0.25f + 0.8f * ready);
    puppet.arm(-1, -0.04f + (1.55f - 0.35f * cut) * ready, 0.17f, 0.25f + 0.2f * (ready - cut),
               0.85f * cut - 0.3f * ready);
    puppet.rotate(puppet.joint("Hand", -1), glm::angleAxis(-1.25f * ready, glm::vec3{-0.8f, 0.6f, 0}));
    for (const float side : {1.0f, -1.0f}) puppet.leg(side, standing(0.12f * side, 0, 0), 1);
}

} // namespace

void puppetry::dance(const Puppet& puppet, float cycle) {
    const float sway = std::sin(tau * cycle);
    const float beat = std::cos(4 * tau * cycle);
    puppet.torso({0.1f * sway, -0.085f + 0.03f * beat, 0}, turn(0.05f, 0.25f * sway, 0.14f * sway),
                 turn(0.03f * beat, 0.08f * sway, -0.12f * sway), turn(-0.07f * beat, -0.15f * sway, 0.06f * sway));
    for (const float side : {1.0f, -1.0f}) {
        const float raised = glm::smoothstep(-0.6f, 0.6f, side * sway);
        puppet.arm(side, glm::mix(0.2f, 0.5f, raised), glm::mix(0.5f, 2.0f, raised),
                   glm::mix(1.7f, 0.5f, raised) + 0.3f * beat);
        puppet.leg(side, standing(0.2f * side, 0, 0.6f * std::max(-side * sway, 0.0f)), 1);
    }
}

sb::Clip puppetry::record(const sb::Rig& rig, const char* name, float seconds,
                          const std::function<void(const Puppet&, float)>& perform) {
    constexpr int frames = 100;
    sb::ClipDesc desc{name, {{rig.find("Hips"), sb::Channel::translation}}};
    for (std::size_t joint = 0; joint < rig.size(); ++joint) desc.tracks.push_back({joint, sb::Channel::rotation});
    for (int frame = 0; frame <= frames; ++frame) {
        const float cycle = static_cast<float>(frame) / frames;
        sb::Pose pose{rig};
        perform(Puppet{pose}, cycle);
        for (sb::Track& track : desc.tracks) {
            const sb::Transform local = pose.local(track.target);
            track.add_key(cycle * seconds, track.channel == sb::Channel::rotation ? sb::to_xyzw(local.rotation)
                                                                                  : glm::vec4{local.translation, 0});
        }
    }
    return or_quit(sb::Clip::create(rig, desc));
}

std::vector<sb::Clip> make_figure_clips(const sb::Rig& rig) {
    return {record(rig, "Walk", walking.seconds, walk), record(rig, "Run", running.seconds, run),
            record(rig, "Idle", 3, idle), record(rig, "Dance", 2, dance), record(rig, "Swing", 0.9f, swing)};
}

} // namespace example
