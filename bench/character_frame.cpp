// Compiled twice: against today's headers and against the released ones.
#include "character_frame.hpp"

#include <sparkbone/animation_tools.hpp>

namespace bench {
namespace {

/// Marks each ankle's farthest reach. `with_footsteps` timed steps otherwise in the release, and the gaits would then
/// blend differently on the two sides.
sb::Clip with_steps(const sb::Clip& gait, const sb::Humanoid& body, const glm::vec3& ahead) {
    sb::ClipDesc desc = gait.to_desc();
    sb::Pose pose{gait.rig()};
    for (const std::size_t ankle : {body.left_leg.end, body.right_leg.end}) {
        std::pair<float, float> farthest{-1e9f, 0};
        for (int i = 0; i < 60; ++i) {
            const float time = gait.duration() * static_cast<float>(i) / 60;
            sb::sample(gait, time, pose);
            farthest = std::max(farthest, {glm::dot(glm::vec3{sb::model_matrix(pose, ankle)[3]}, ahead), time});
        }
        desc.events.push_back({"footstep", farthest.second, ankle, true});
    }
    return *sb::Clip::create(gait.rig(), desc);
}

Cast make_cast() {
    const sb::Model& model = character().model;
    const auto clip = [&](const char* name, const char* stand_in) {
        return *model.find_clip(model.find_clip(name) ? name : stand_in);
    };
    const sb::Humanoid body = *sb::find_humanoid(model.rig);
    Cast made{model.rig,
              model.skins[character().mesh.skin],
              body,
              model.rig.parent(body.head),
              sb::JointMask::from_joint(model.rig, model.rig.parent(body.chest)),
              *sb::FootPlacer::create(model.rig),
              {clip("Idle_Loop", "Idle"), character().clips[0], character().clips[1], clip("Sword_Attack", "Swing")},
              {}};
    for (const std::size_t gait : {1U, 2U}) {
        const glm::vec3 velocity = sb::ground_velocity(made.clips[gait]);
        made.clips[gait] = *sb::with_root_motion(with_steps(made.clips[gait], body, velocity), velocity);
        made.speeds[gait] = glm::length(velocity);
    }
    return made;
}

sb::StateMachine machine_over(const ClipSet& clips) {
    const float* speeds = cast().speeds;
    const sb::BlendSpace gaits = *sb::BlendSpace::create({{clips[0], 0}, {clips[1], speeds[1]}, {clips[2], speeds[2]}});
    return *sb::StateMachine::create(
        {.parameters = {"speed"}, .states = {{.name = "move", .motion = gaits, .x = "speed"}}});
}

/// Characters that play the same clips share one graph, as in a game.
const sb::StateMachine& shared_machine(const ClipSet& clips) {
    static std::vector<std::pair<sb::Clip, sb::StateMachine>> made;
    for (const auto& [walk, machine] : made)
        if (walk == clips[1]) return machine;
    return made.emplace_back(clips[1], machine_over(clips)).second;
}

Work checked_frame() {
    auto scene = std::make_shared<CharacterFrame>(1000, std::span{&cast().clips, 1});
    Work work = frames_of(scene, 1000);
    for (int i = 0; i < 30; ++i) work.step();
    std::vector<float> numbers;
    for (std::size_t i = 0; i < 100; ++i) {
        const Person& person = scene->people[i];
        numbers.push_back(static_cast<float>(person.footsteps));
        for (const glm::mat4& matrix : scene->palette_of(i)) {
            const glm::vec3 point = person.world.point(glm::vec3{matrix * glm::vec4{0.1f, 1, 0.1f, 1}});
            numbers.insert(numbers.end(), {point.x, point.y, point.z});
        }
    }
    require_same_numbers("the character frame and the release's", numbers, 1e-3);
    return work;
}

const Registration registration{[] { add(edition + "character frame", checked_frame, character_stages); }};

} // namespace

const Cast& cast() {
    static const Cast made = make_cast();
    return made;
}

Person::Person(std::size_t index, const ClipSet& clips, const sb::PlayOptions& attack)
    : skeleton(cast().rig), machine(shared_machine(clips)), placer(cast().placer) {
    sb::Random random{31, static_cast<std::uint32_t>(index)};
    speed = random.uniform(0.05f, 0.95f) * cast().speeds[2];
    world.translation = {random.uniform(-20, 20), 0, random.uniform(-20, 20)};
    world.rotation = glm::angleAxis(random.uniform(0, 6.28f), glm::vec3{0, 1, 0});
    gaze = {random.uniform(-2, 2), random.uniform(1, 2.5f), 4};
    machine.set("speed", speed);
    machine.update(skeleton);
    sb::PlayOptions options = attack;
    options.layer = 1;
    options.mask = cast().upper_body;
    skeleton.play(clips[3], options);
    skeleton.advance(random.uniform(0, 10));
}

} // namespace bench
