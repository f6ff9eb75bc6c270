// Stride warping, four legs, retargeted feet and the time of a footstep.
#include "legs.hpp"

#include "../stored/scene.hpp"
#include "figure.hpp"

namespace test::leg_checks {
namespace {

// The same rig under a root that turns, scales or mirrors it, and a pose carried over to that.
sb::Rig placed(const sb::Rig& rig, const sb::Transform& place) {
    sb::RigDesc desc = rig.desc();
    for (sb::JointDesc& joint : desc.joints)
        if (joint.parent == sb::no_joint) joint.rest = place * joint.rest;
    return *sb::Rig::create(desc);
}
sb::Pose placed(const sb::Pose& pose, const sb::Transform& place) {
    sb::Pose moved{placed(pose.rig(), place)};
    for (std::size_t joint = 0; joint < pose.size(); ++joint)
        moved.set_local(joint,
                        pose.rig().parent(joint) == sb::no_joint ? place * pose.local(joint) : pose.local(joint));
    return moved;
}
sb::Transform random_place(sb::Random& random, int trial) {
    return {glm::vec3{0}, random_turn(random),
            glm::vec3{trial % 2 == 0 ? 1 : -1, 1, 1} * (trial % 3 == 0 ? 100.0f : 1)};
}
float place_error(const sb::Pose& moved, const sb::Pose& pose, const sb::Transform& place) {
    float worst = 0;
    for (std::size_t joint = 0; joint < pose.size(); ++joint)
        worst = worse(worst, gap(place.local_point(sb::model_position(moved, joint)), sb::model_position(pose, joint)));
    return worst;
}

// A body 0.8 long and 0.3 wide that faces +Z, on pairs of legs that are 0.5 high.
struct Animal {
    sb::Rig rig;
    std::vector<sb::Limb> limbs;

    explicit Animal(int pairs = 2) {
        sb::RigDesc desc{.joints = {{"root"}, {"body", 0, {{0, 0.5f, -0.4f}}}}};
        for (int pair = 0; pair < pairs; ++pair) {
            for (const float side : {0.15f, -0.15f}) {
                const std::size_t hip = desc.joints.size();
                desc.joints.push_back(
                    {"", 1, {{side, 0, 0.8f * static_cast<float>(pair) / static_cast<float>(pairs - 1)}}});
                desc.joints.push_back({"", hip, {{0, -0.25f, 0.1f}}});
                desc.joints.push_back({"", hip + 1, {{0, -0.25f, -0.1f}}});
                limbs.push_back({hip, hip + 1, hip + 2});
            }
        }
        rig = *sb::Rig::create(desc);
    }

    [[nodiscard]] sb::FootPlacer placer(sb::FootPlacerDesc desc = {}) const {
        desc.legs = limbs;
        return *sb::FootPlacer::create(rig, desc);
    }
    template <sb::GroundQuery Query> sb::Pose stand(sb::FootPlacer& feet, Query ground, float dt = frame) const {
        sb::Pose pose{rig};
        feet.apply(pose, {}, dt, ground);
        return pose;
    }
    template <sb::GroundQuery Query> [[nodiscard]] sb::Pose stand(Query ground, sb::FootPlacerDesc desc = {}) const {
        sb::FootPlacer feet = placer(std::move(desc));
        return stand(feet, ground);
    }
};

glm::vec3 back_of(const sb::Pose& pose) { return sb::model_rotation(pose, 1) * y_axis; }
const float thirty_degrees = std::tan(pi / 6);

TEST_CASE("a warped stride keeps planted feet still at the scaled speed") {
    const std::vector<sb::Limb> limbs = two_legs(figure().rig);
    for (const char* name : {"Walk", "Run"})
        for (const float scale : {0.0f, 0.5f, 0.9f, 1.1f, 1.5f})
            CHECK(stride_slide(*figure().find_clip(name), limbs, scale, 0.01f) < 1e-4f);

    // The left foot is flat on the ground over this part of the walk.
    const sb::Clip walk = *figure().find_clip("Walk");
    const auto toes = [&](float time) {
        sb::Pose pose = pose_at(walk, time);
        sb::warp_stride(pose, {.legs = limbs, .scale = 1.4f});
        return sb::model_position(pose, limbs[0].tip) + z_axis * (1.4f * example::figure_walk_speed * time);
    };
    CHECK(gap(toes(0.15f), toes(0.4f)) < 0.002f);
}

TEST_CASE("a longer stride lowers the pelvis without a jump, in time or in scale") {
    const std::vector<sb::Limb> limbs = two_legs(figure().rig);
    const std::size_t hips = sb::find_humanoid(figure().rig)->hips;
    for (const char* name : {"Walk", "Run"}) {
        const sb::Clip clip = *figure().find_clip(name);
        const auto drop = [&](float time, float scale) {
            sb::Pose pose = pose_at(clip, time);
            const float before = sb::model_position(pose, hips).y;
            sb::warp_stride(pose, {.legs = limbs, .scale = scale});
            return before - sb::model_position(pose, hips).y;
        };
        float deepest = 0;
        for (int step = 0; step < 160; ++step) {
            const float time = static_cast<float>(step) / 240;
            deepest = worse(deepest, drop(time, 1.2f));
            REQUIRE(drop(time, 1.2f) > -1e-6f);
            REQUIRE(gap(drop(time, 1.2f), drop(time + 1.0f / 240, 1.2f)) < 0.008f);
            REQUIRE(drop(time, 1.001f) < 1e-3f);
        }
        CHECK(deepest > 0.01f);
        CHECK(deepest < 0.08f);
    }

    sb::Pose leaping = pose_at(*figure().find_clip("Walk"), 0);
    sb::translate_in_model(leaping, hips, y_axis * 0.3f);
    const float height = sb::model_position(leaping, hips).y;
    sb::warp_stride(leaping, {.legs = limbs, .scale = 1.5f});
    CHECK(gap(sb::model_position(leaping, hips).y, height) < 1e-5f);
}

TEST_CASE("a stride is warped alike in any unit, up axis or mirror, on any number of legs, and not by a NaN") {
    const std::vector<sb::Limb> limbs = two_legs(figure().rig);
    sb::Random random{1};
    for (int trial = 0; trial < 12; ++trial) {
        const sb::Transform place = random_place(random, trial);
        sb::Pose pose = pose_at(*figure().find_clip("Walk"), random.uniform());
        sb::Pose moved = placed(pose, place);
        sb::warp_stride(pose, {.legs = limbs, .scale = 1.4f});
        sb::warp_stride(moved, {limbs, sb::no_joint, place.vector(z_axis + y_axis), 1.4f, place.vector(y_axis)});
        CHECK(place_error(moved, pose, place) < 1e-3f);
    }

    const Animal beetle{3};
    sb::Pose stepping{beetle.rig};
    for (const sb::Limb& leg : beetle.limbs)
        sb::solve(stepping,
                  sb::TwoBoneIk{leg.upper, leg.lower, leg.end, sb::model_position(stepping, leg.end) + x_axis * 0.1f});
    sb::Pose pose = stepping;
    sb::warp_stride(pose, {.legs = beetle.limbs, .direction = x_axis, .scale = 3});
    for (const sb::Limb& leg : beetle.limbs)
        CHECK(gap(sb::model_position(pose, leg.end), sb::model_position(stepping, leg.end) + x_axis * 0.2f) < 1e-4f);

    for (const sb::StrideWarp& warp : {sb::StrideWarp{.legs = beetle.limbs, .direction = x_axis, .scale = not_a_number},
                                       {.legs = beetle.limbs, .direction = x_axis * not_a_number, .scale = 2},
                                       {.legs = beetle.limbs, .direction = y_axis, .scale = 2},
                                       {.legs = beetle.limbs, .direction = x_axis, .scale = 2, .up = y_axis * infinite},
                                       {.legs = {}, .direction = x_axis, .scale = 2}}) {
        sb::warp_stride(pose = stepping, warp);
        CHECK(gap(pose, stepping) == 0);
    }
}

TEST_CASE("a body on four or six legs lies along a slope, with its feet on it and its legs unfolded") {
    for (int trial = 0; trial < 16; ++trial) {
        CAPTURE(trial);
        const Animal animal{2 + trial % 2};
        const glm::vec3 slope = glm::angleAxis(static_cast<float>(trial) * pi / 8, y_axis) * z_axis * thirty_degrees;
        const sb::Pose pose = animal.stand(plane(slope));
        CHECK(degrees_between(back_of(pose), y_axis - slope) < 0.01f);
        for (const sb::Limb& leg : animal.limbs) {
            const glm::vec3 foot = sb::model_position(pose, leg.end);
            CHECK(gap(foot.y, glm::dot(slope, foot)) < 1e-4f);
            CHECK(degrees_between(sb::model_rotation(pose, leg.end) * y_axis, y_axis - slope) < 0.01f);
            CHECK(span_of(pose, leg) > 0.45f);
        }
    }
}

TEST_CASE("a lean has its shares and its limit, and ignores a cliff") {
    const Animal animal;
    const auto lean = [&](const glm::vec3& uphill, const sb::FootPlacerDesc& desc) {
        return degrees_between(back_of(animal.stand(plane(uphill * thirty_degrees), desc)), y_axis);
    };
    CHECK(gap(lean(z_axis, {.pitch = 0.5f, .roll = 0}), 15) < 0.01f);
    CHECK(gap(lean(x_axis, {.pitch = 0, .roll = 0.2f}), 6) < 0.01f);
    CHECK(gap(lean(z_axis, {.max_lean = pi / 18}), 10) < 0.01f);
    CHECK(lean(z_axis, {.max_lean = 0}) == 0);
    CHECK(span_of(animal.stand(plane(z_axis * thirty_degrees), {.max_lean = 0}), animal.limbs[2]) < 0.15f);
    const auto cliff = [](const glm::vec3& at) { return sb::SurfaceHit{{at.x, at.z > 0 ? -9 : 0, at.z}, y_axis}; };
    CHECK(degrees_between(back_of(animal.stand(cliff)), y_axis) < 0.01f);
    CHECK(gap(animal.stand([](glm::vec3) { return std::optional<sb::SurfaceHit>{}; }), sb::Pose{animal.rig}) < 1e-4f);
}

TEST_CASE("a lean is the same in any unit, up axis, mirror or place") {
    const Animal animal;
    const glm::vec3 slope{0.3f, 0, 0.4f};
    const sb::Pose expected = animal.stand(plane(slope));
    sb::Random random{2};
    for (int trial = 0; trial < 12; ++trial) {
        CAPTURE(trial);
        const sb::Transform place = random_place(random, trial);
        sb::Transform world = random_place(random, trial / 2 + 1);
        world.translation = world.vector(place.vector(random.direction() * 300.0f));
        const auto in_world = [&](const glm::vec3& v) {
            return glm::normalize(world.vector(place.vector(v))) * glm::length(v);
        };
        sb::Pose pose{placed(animal.rig, place)};
        sb::FootPlacer::create(pose.rig(), {.up = place.vector(y_axis), .legs = animal.limbs})
            ->apply(pose, world, frame, plane(in_world(slope), in_world(y_axis), world.translation));
        CHECK(place_error(pose, expected, place) < 1e-3f);
    }
}

TEST_CASE("a lean eases in at any frame rate, is saved, and recovers from a NaN") {
    const Animal animal;
    const auto hill = plane(z_axis * thirty_degrees);
    for (const int steps : {2, 5, 20}) {
        sb::FootPlacer feet = animal.placer();
        sb::Pose pose = animal.stand(feet, plane(glm::vec3{0}));
        for (int step = 0; step < steps; ++step) pose = animal.stand(feet, hill, 0.08f / static_cast<float>(steps));
        CHECK(degrees_between(back_of(pose), y_axis - z_axis * (thirty_degrees / 2)) < 0.01f);

        sb::FootPlacer copy = animal.placer();
        REQUIRE(sb::restore_state(stored::saved(feet), {}, copy));
        CHECK(gap(animal.stand(copy, hill), animal.stand(feet, hill)) == 0);

        pose.set_local(1, {x_axis * not_a_number});
        feet.apply(pose, {}, frame, hill);
        CHECK(gap(animal.stand(feet, hill), animal.stand(hill)) == 0);
        CHECK(gap(animal.stand(feet, plane(x_axis * not_a_number)), animal.stand(hill)) < 1);
    }
}

// The figure with short, uneven legs and long feet, standing on the floor.
sb::Rig dwarf() {
    sb::RigDesc desc = figure().rig.desc();
    const std::vector<sb::Limb> limbs = two_legs(figure().rig);
    for (const sb::Limb& leg : limbs) {
        desc.joints[leg.lower].rest.translation *= 0.6f;
        desc.joints[leg.end].rest.translation *= 0.35f;
    }
    const sb::Rig hanging = *sb::Rig::create(desc);
    const float above = sb::model_position(sb::Pose{hanging}, limbs[0].end).y -
                        sb::model_position(sb::Pose{figure().rig}, limbs[0].end).y;
    desc.joints[sb::find_humanoid(hanging)->hips].rest.translation.y -= above;
    return *sb::Rig::create(desc);
}

float lift_of(const sb::Pose& pose, const sb::Limb& leg) {
    const auto lift = [&](std::size_t joint) {
        return sb::model_position(pose, joint).y - sb::model_position(sb::Pose{pose.rig()}, joint).y;
    };
    return std::min(lift(leg.end), lift(leg.tip));
}

TEST_CASE("a retargeted walk keeps to the floor on other proportions") {
    const sb::Clip walk = *figure().find_clip("Walk");
    const sb::Rig rig = dwarf();
    const std::vector<sb::Limb> limbs = two_legs(rig);
    struct Errors {
        float lower_foot = 0;
        float planted_foot = 0;
        float toe_depth = 0; // Of a point 7 cm beyond the toes' joint.
    };
    const auto errors = [&](sb::Grounding grounding) {
        const sb::Retargeter retargeter = *sb::Retargeter::create(walk.rig(), rig, {.grounding = grounding});
        const sb::Pose rest{rig};
        Errors worst;
        sb::Pose pose{rig};
        for (int step = 0; step < 60; ++step) {
            const sb::Pose source = pose_at(walk, static_cast<float>(step) / 60);
            retargeter.apply(source, pose);
            worst.lower_foot =
                worse(worst.lower_foot, std::abs(std::min(lift_of(pose, limbs[0]), lift_of(pose, limbs[1]))));
            for (const sb::Limb& leg : limbs) {
                if (lift_of(source, leg) < 1e-3f)
                    worst.planted_foot = worse(worst.planted_foot, std::abs(lift_of(pose, leg)));
                const glm::vec4 tip{sb::model_position(rest, leg.tip) + z_axis * 0.07f, 1};
                const glm::vec4 now =
                    sb::model_matrix(pose, leg.tip) * glm::inverse(sb::model_matrix(rest, leg.tip)) * tip;
                worst.toe_depth = worse(worst.toe_depth, tip.y - now.y);
            }
        }
        return worst;
    };
    const Errors loose = errors(sb::Grounding::none);
    CHECK((loose.lower_foot > 0.015f && loose.toe_depth > 0.02f));
    const Errors hips = errors(sb::Grounding::hips);
    CHECK(hips.lower_foot < 1e-3f);
    CHECK(hips.toe_depth < 0.01f);
    CHECK(hips.planted_foot > 0.01f);
    CHECK(errors(sb::Grounding::legs).planted_foot < 1e-3f);
}

TEST_CASE("a retargeted foot is grounded alike in any unit and up axis, and on a floor that is not at zero") {
    const sb::Clip walk = *figure().find_clip("Walk");
    const sb::Rig rig = dwarf();
    const sb::Pose source = pose_at(walk, 0.6f);
    const auto carried = [](const sb::Pose& from, const sb::Rig& to, std::optional<float> floor = {}) {
        sb::Pose pose{to};
        sb::Retargeter::create(from.rig(), to, {.grounding = sb::Grounding::legs, .source_floor = floor})
            ->apply(from, pose);
        return pose;
    };
    const sb::Pose expected = carried(source, rig);
    const sb::Transform z_up{glm::vec3{0}, glm::angleAxis(pi / 2, x_axis), glm::vec3{100}};
    CHECK(place_error(carried(source, placed(rig, z_up)), expected, z_up) < 1e-4f);
    CHECK(gap(carried(placed(source, z_up), rig), expected) < 1e-3f);
    CHECK(gap(carried(source, source.rig()), source) < 1e-4f);

    // A model whose origin is at its hips.
    const sb::Transform sunk{y_axis * -0.95f};
    const sb::Pose low = placed(source, sunk);
    const std::size_t toes = two_legs(rig)[1].tip;
    const float height = sb::model_position(expected, toes).y;
    CHECK(gap(sb::model_position(carried(low, rig, -0.95f), toes).y, height) < 0.015f);
    sb::ClipDesc still{.duration = 1};
    for (std::size_t joint = 0; joint < low.size(); ++joint) {
        still.tracks.emplace_back(sb::Track{joint}).add_key(0, low.local(joint).translation);
        still.tracks.emplace_back(sb::Track{joint, sb::Channel::rotation}).add_key(0, low.local(joint).rotation);
    }
    const sb::Clip clip = *sb::Retargeter::create(low.rig(), rig, {.grounding = sb::Grounding::legs})
                               ->apply(*sb::Clip::create(low.rig(), still));
    CHECK(gap(sb::model_position(pose_at(clip, 0), toes).y, height) < 0.015f);
    CHECK_REFUSED("source_floor", sb::Retargeter::create(rig, rig, {.source_floor = not_a_number}));
}

TEST_CASE("a footstep waits for a foot that keeps pace with the ground while it falls, and a skid or a tail has none") {
    // The foot lands at 0.2 s, having moved with the ground since 0.1 s. It skids at 0.4 s, and leaves at 0.7 s.
    const float times[] = {0, 0.1f, 0.2f, 0.4f, 0.45f, 0.7f, 0.85f, 1};
    const float heights[] = {0.2f, 0.06f, 0, 0, 0, 0, 0.25f, 0.2f};
    const float ahead[] = {0.3f, 0.4f, 0.3f, 0.1f, 0.25f, 0, 0.2f, 0.3f};
    sb::Random random{3};
    for (int trial = 0; trial < 6; ++trial) {
        const sb::Transform place = random_place(random, trial);
        const sb::Rig rig = *sb::Rig::create(
            {.joints = {{"hips", sb::no_joint, place * sb::Transform{y_axis}}, {"foot", 0}, {"tail", 0}}});
        sb::ClipDesc desc{.tracks = {{1}, {2}}};
        for (std::size_t key = 0; key < 8; ++key)
            for (sb::Track& track : desc.tracks) track.add_key(times[key], glm::vec3{0, heights[key] - 1, ahead[key]});
        const sb::Clip clip = *sb::with_footsteps(*sb::Clip::create(rig, desc), {.up = place.vector(y_axis)});
        REQUIRE(clip.events().size() == 1);
        CHECK(gap(clip.events()[0].time, 0.2f) < frame);
    }
}

} // namespace
} // namespace test::leg_checks
