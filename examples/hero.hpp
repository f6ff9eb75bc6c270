// All of the playground's character logic. Y is up, the model faces +Z, and lengths are in metres.
#pragma once

#include "support/load.hpp"

#include <sparkbone/sparkbone.hpp>

namespace example {

struct Controls {
    glm::vec3 velocity{0};
    glm::vec3 look_at{0};
    bool swing = false;
    bool dance = false;
};

/// Idle, walk and run by speed, with a dance. The clips play in place, so their feet say how far they carry.
inline sb::StateMachine legs_of(const sb::Model& model) {
    const auto stride = [&](std::initializer_list<const char*> names) {
        const sb::Clip clip = or_quit(sb::with_footsteps(first_clip(model, names)));
        const float speed = glm::length(sb::ground_velocity(clip));
        return sb::BlendPoint{or_quit(sb::with_root_motion(clip, {0, 0, speed})), speed};
    };
    const sb::BlendSpace gaits = or_quit(sb::BlendSpace::create({{first_clip(model, {"Idle", "Idle_Loop"}), 0},
                                                                 stride({"Walk", "Walk_Loop", "Walking_A"}),
                                                                 stride({"Run", "Jog_Fwd_Loop", "Running_A"})}));
    return or_quit(sb::StateMachine::create({
        .parameters = {"speed", "dancing"},
        .states = {{.name = "move", .motion = gaits, .x = "speed"},
                   {.name = "dance", .motion = first_clip(model, {"Dance", "Dance_Loop", "Cheer"})}},
        .transitions = {{"move", "dance", {{"dancing", sb::Compare::equal, 1}}, 0.3f},
                        {"dance", "move", {{"dancing", sb::Compare::equal, 0}}, 0.3f}},
    }));
}

/// A grip just past the wrist, with the blade pointing forward in the rest pose.
inline sb::Socket grip_of(const sb::Rig& rig, const sb::Limb& arm) {
    const sb::Pose rest{rig};
    const glm::vec3 palm = glm::mix(sb::model_position(rest, arm.lower), sb::model_position(rest, arm.end), 1.32f);
    return {arm.end,
            sb::Transform::from_matrix(glm::inverse(sb::model_matrix(rest, arm.end)) * sb::Transform{palm}.matrix())};
}

inline const sb::EffectDesc dust_desc{
    .system = {.capacity = 300, .rate = 0},
    .shape = sb::FromDisc{.axis = {0, 1, 0}, .radius = 0.08f, .tilt = 1.25f},
    .start = {.speed = {0.3f, 0.9f},
              .lifetime = {0.5f, 1},
              .size = {0.25f, 0.45f},
              .rotation = {0, 6.3f},
              .color = {0.9f, 0.83f, 0.7f, 1}},
    .drag = {3},
    .size = {{{0, 0.4f}, {1, 1}}},
    .color = {{{0, {1, 1, 1, 0.55f}}, {1, {1, 1, 1, 0}}}},
    .flipbook = {.frames = 16},
    .sprite = {.columns = 4, .rows = 4},
};

/// Born on the skin, and bouncing off the body and the floor.
inline auto sparks_of(const sb::Model& model) {
    return sb::ParticleSystem{
        {.capacity = 1500, .rate = 0},
        sb::chain(or_quit(sb::FromSkin::create(model)),
                  sb::StartValues{.speed = {0.5f, 1.6f}, .lifetime = {0.4f, 1.1f}, .size = {0.02f, 0.04f}}),
        sb::chain(sb::Gravity{{0, -3, 0}}, sb::Move{},
                  sb::Collide{{.bounce = 0.4f}, sb::BodyCollider{sb::fit_capsules(model)}, sb::Plane{}},
                  sb::ColorOverLife{{{0, {2, 1.7f, 0.8f, 1}}, {0.5f, {2, 0.8f, 0.15f, 1}}, {1, {1, 0.2f, 0, 0}}}})};
}

struct Hero {
    sb::Skeleton<sb::Linear> skeleton;
    sb::Humanoid body;
    sb::StateMachine legs;
    sb::FootPlacer feet;
    sb::Clip swing;
    sb::JointMask upper_body;
    sb::Socket grip;
    decltype(sparks_of({})) sparks;
    sb::Effect dust{dust_desc};
    sb::Ribbon trail{{.lifetime = 0.22f, .color = {{0, {0.8f, 0.95f, 1, 0.9f}}, {1, {0.2f, 0.5f, 1, 0}}}}};
    sb::Transform world{};
    sb::StateId swinging{};
    float speed = 0;

    explicit Hero(const sb::Model& model)
        : skeleton(model.rig), body(or_quit(sb::find_humanoid(model.rig))), legs(legs_of(model)),
          feet(or_quit(sb::FootPlacer::create(model.rig))),
          swing(first_clip(model, {"Swing", "Sword_Attack", "1H_Melee_Attack_Slice_Horizontal"})),
          upper_body(sb::JointMask::from_joint(model.rig, model.rig.parent(body.chest))),
          grip(grip_of(model.rig, body.right_arm)), sparks(sparks_of(model)) {}

    template <sb::GroundQuery Ground> void update(const Controls& controls, float dt, Ground ground) {
        steer(controls, dt);
        skeleton.advance(dt);
        world = world * skeleton.root_motion();
        const sb::SurfaceHit below = ground(world.translation);
        world.translation = below.point;

        skeleton.sample();
        feet.apply(skeleton.pose(), world, dt, ground);
        if (body.head != sb::no_joint)
            sb::solve(skeleton.pose(), sb::AimIk{.first = skeleton.rig().parent(body.head),
                                                 .last = body.head,
                                                 .target = inverse(world).point(controls.look_at),
                                                 .up = {0, 1, 0},
                                                 .max_angle = 1.2f});
        skeleton.update_matrices();
        update_effects(dt, below);
    }

    [[nodiscard]] bool dancing() const { return legs.state() == "dance"; }

    /// All that changes. The rest is made from the model.
    void visit_state(sb::Archive& archive) {
        archive(skeleton, legs, feet, sparks, dust, trail, world, swinging, speed);
    }
    [[nodiscard]] sb::StateAssets assets() const { return sb::StateAssets{legs, swing, upper_body}; }

private:
    void steer(const Controls& controls, float dt) {
        const float wanted = glm::length(controls.velocity);
        speed += glm::clamp(wanted - speed, -8 * dt, 5 * dt);
        if (wanted > 0) {
            const glm::quat heading =
                glm::angleAxis(std::atan2(controls.velocity.x, controls.velocity.z), glm::vec3{0, 1, 0});
            world.rotation = glm::slerp(world.rotation, heading, 1 - std::exp(-6 * dt));
        }
        legs.set("speed", speed);
        legs.set("dancing", controls.dance && wanted == 0 ? 1 : 0);
        legs.update(skeleton);
        // In model space, the swing keeps the turn that its hips gave it, whatever the legs are doing.
        if (controls.swing && skeleton.find(swinging) == nullptr)
            swinging = skeleton.play(swing, {.loop = false,
                                             .fade_in = 0.12f,
                                             .fade_out = 0.25f,
                                             .layer = 1,
                                             .mask = upper_body,
                                             .model_space = true});
    }

    void update_effects(float dt, const sb::SurfaceHit& below) {
        dust.update(dt);
        if (speed > 0.3f)
            sb::burst_on_events(skeleton, "footstep", dust, 5 + static_cast<std::size_t>(2 * speed), world);

        const sb::Transform sword = grip.transform(skeleton, world);
        if (skeleton.find(swinging) != nullptr) trail.update(sword.point({0, 0, 0.2f}), sword.point({0, 0, 0.95f}), dt);
        else trail.update(dt);

        auto& [bones, floor] = sparks.update_functor().get<2>().shapes;
        bones.follow(skeleton, world);
        floor = {below.normal, below.point};
        sparks.init_functor().get<sb::FromSkin>().follow(skeleton, world, dt);
        sparks.desc().rate = dancing() ? 1100 : 0;
        sparks.update(dt);
    }
};

} // namespace example
