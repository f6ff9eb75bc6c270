// The playground's character: what the player wants goes into graphs/hero.graph.json, and its events come out as
// effects. Y is up, the model faces +Z, and lengths are in metres.
#pragma once

#include "support/quit.hpp"

#include <sparkbone/graph.hpp>
#include <sparkbone/sparkbone.hpp>

namespace example {

struct Controls {
    glm::vec3 move{0};   ///< In the world: 1 long to walk, and 2 to run.
    glm::vec3 target{0}; ///< Where the enemy stands.
    glm::vec3 gaze{0};
    bool aim = false; ///< Keeps facing the enemy, and points at the gaze.
    bool attack = false;
    bool jump = false;
    bool hurt = false;
    bool dance = false;
};

/// Sets the graph's parameters, and returns the angle by which the hero should turn.
inline float command(sb::GraphPlayback& body, const Controls& controls, const sb::Transform& world,
                     const glm::vec3& velocity, bool grounded) {
    const sb::Transform to_model = inverse(world);
    const float effort = glm::length(controls.move);
    const glm::vec3 enemy = to_model.point(controls.target);
    const glm::vec3 way = to_model.vector(controls.move);
    const glm::vec3 gaze = to_model.point(controls.gaze);
    const glm::vec3 course = controls.aim ? enemy : way;
    const float off_course = controls.aim || effort > 0 ? std::atan2(course.x, course.z) : 0;
    body.set("effort", effort);
    body.set("side", controls.aim ? way.x : 0);
    body.set("ahead", controls.aim ? way.z : effort);
    body.set("pace", to_model.vector(velocity).z);
    body.set("off_course", std::abs(off_course));
    body.set("grounded", grounded ? 1.0f : 0.0f);
    body.set("aiming", controls.aim ? 1.0f : 0.0f);
    body.set("pitch", std::atan2(gaze.y - 1.4f, std::hypot(gaze.x, gaze.z)));
    body.set("dancing", controls.dance && effort == 0);
    body.set("gaze", gaze.z > 0.8f ? gaze : glm::vec3{0, 1.5f, 3});
    if (!body.in_range("lunge")) { // An attack keeps the target that it began with.
        body.set("near", glm::length(enemy) < 4);
        body.set("target", glm::vec3{controls.target.x, world.translation.y, controls.target.z});
    }
    if (controls.attack) body.fire("attack");
    if (controls.jump) body.fire("jump");
    if (controls.hurt) body.fire("hurt");
    return off_course;
}

/// A grip just past the wrist, with the blade pointing forward in the rest pose and its edges in line with the arm.
inline sb::Socket grip_of(const sb::Rig& rig) {
    const sb::Limb arm = or_quit(sb::find_humanoid(rig)).right_arm;
    const sb::Pose rest{rig};
    const glm::vec3 along = sb::model_position(rest, arm.end) - sb::model_position(rest, arm.lower);
    const sb::Transform palm{sb::model_position(rest, arm.end) + 0.32f * along,
                             glm::angleAxis(std::atan2(along.x, -along.y), glm::vec3{0, 0, 1})};
    return {arm.end, sb::Transform::from_matrix(glm::inverse(sb::model_matrix(rest, arm.end)) * palm.matrix())};
}

/// Born on the skin, and bouncing off the body and the floor.
inline auto glitter_of(const sb::Model& model) {
    return sb::ParticleSystem{
        {.capacity = 1500, .rate = 0},
        sb::chain(or_quit(sb::FromSkin::create(model)),
                  sb::StartValues{.speed = {0.5f, 1.6f}, .lifetime = {0.4f, 1.1f}, .size = {0.02f, 0.04f}}),
        sb::chain(sb::Gravity{{0, -3, 0}}, sb::Move{},
                  sb::Collide{{.bounce = 0.4f}, sb::BodyCollider{sb::fit_capsules(model)}, sb::Plane{}},
                  sb::ColorOverLife{{{0, {2, 1.7f, 0.8f, 1}}, {0.5f, {2, 0.8f, 0.15f, 1}}, {1, {1, 0.2f, 0, 0}}}})};
}

struct Hero {
    sb::GraphSkeleton<> body;
    sb::Socket grip;
    decltype(glitter_of({})) glitter;
    sb::Effect dust{
        {.system = {.capacity = 300, .rate = 0},
         .shape = sb::FromDisc{.axis = {0, 1, 0}, .radius = 0.08f, .tilt = 1.25f},
         .start = {.speed = {0.3f, 1.2f}, .lifetime = {0.5f, 1}, .size = {0.25f, 0.45f}, .rotation = {0, 6}},
         .drag = {3},
         .size = {{{0, 0.4f}, {1, 1}}},
         .color = {{{0, {0.9f, 0.83f, 0.7f, 0.5f}}, {1, {0.9f, 0.83f, 0.7f, 0}}}},
         .flipbook = {.frames = 16},
         .sprite = {.columns = 4, .rows = 4}}};
    sb::Effect sparks{{.system = {.capacity = 300, .rate = 0},
                       .start = {.speed = {1.5f, 7}, .lifetime = {0.15f, 0.5f}, .size = {0.025f, 0.05f}},
                       .drag = {4},
                       .color = {{{0, {3, 2.4f, 1.2f, 1}}, {1, {2, 0.4f, 0, 0}}}},
                       .sprite = {.facing = sb::Facing::velocity, .stretch = 0.04f}}};
    sb::Ribbon trail{{.lifetime = 0.16f, .color = {{0, {0.8f, 0.95f, 1, 0.9f}}, {1, {0.2f, 0.5f, 1, 0}}}}};
    sb::Transform world{};
    glm::vec3 velocity{0}; ///< Over the ground, and upward from it.
    float height = 0;
    float blow = 0; ///< How far the last update knocked the enemy back.

    Hero(const sb::Model& model, const sb::Graph& graph)
        : body(graph), grip(grip_of(model.rig)), glitter(glitter_of(model)) {}

    template <sb::GroundQuery Ground> void update(const Controls& controls, float dt, Ground ground) {
        const float off_course = command(body, controls, world, velocity, height == 0);
        body.advance(dt, world);
        if (!body.in_range("coast") && dt > 0)
            velocity = world.vector(body.root_motion().translation) / dt + glm::vec3{0, velocity.y, 0};
        world.rotation = glm::normalize(world.rotation * body.root_motion().rotation);
        if (body.state("body") == "jump" || (body.state("body") == "move" && body.state("legs") != "turn"))
            world.rotation *= glm::angleAxis(off_course * (1 - std::exp(-7 * dt)), glm::vec3{0, 1, 0});

        height = std::max(height + (velocity.y - 6 * dt) * dt, 0.0f);
        velocity.y = height > 0 ? velocity.y - 12 * dt : 0;
        const sb::SurfaceHit below = ground(world.translation + velocity * dt);
        world.translation = below.point + glm::vec3{0, height, 0};

        body.sample(world, ground);
        body.update_matrices();
        react(controls.target, dt, below);
    }

    /// All that changes. The rest is made from the model and the graph.
    void visit_state(sb::Archive& archive) { archive(body, glitter, dust, sparks, trail, world, velocity, height); }

private:
    void react(const glm::vec3& target, float dt, const sb::SurfaceHit& below) {
        dust.update(dt);
        sparks.update(dt);
        blow = 0;
        for (const sb::GraphEvent& event : body.events()) {
            const sb::Transform at =
                event.joint() == sb::no_joint ? world : sb::Socket{event.joint()}.transform(body.skeleton(), world);
            const auto count = static_cast<std::size_t>(glm::clamp(event.value(), 0.0f, 300.0f));
            if (event.name() == "footstep" && glm::length(velocity) > 0.3f) dust.burst(6, {at.translation});
            if (event.name() == "dust") dust.burst(count, {at.translation});
            if (event.name() == "sparks") sparks.burst(count, {at.translation});
            if (event.name() == "leap") velocity.y = event.value();
            if (event.name() == "strike" && glm::distance(world.point({0, 0, 1}), target) < 1) blow = event.value();
        }
        if (blow > 0) sparks.burst(70, {target + world.vector({0, 1.2f, -0.22f})});

        const sb::Transform sword = grip.transform(body.skeleton(), world);
        if (body.in_range("blade")) trail.update(sword.point({0, 0, 0.2f}), sword.point({0, 0, 0.95f}), dt);
        else trail.update(dt);

        auto& [bones, floor] = glitter.update_functor().get<2>().shapes;
        bones.follow(body.skeleton(), world);
        floor = {below.normal, below.point};
        glitter.init_functor().get<sb::FromSkin>().follow(body.skeleton(), world, dt);
        glitter.desc().rate = body.in_range("glitter") ? 1100 : 0;
        glitter.update(dt);
    }
};

} // namespace example
