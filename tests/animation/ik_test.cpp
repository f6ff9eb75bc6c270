#include "figure.hpp"

using namespace test;

namespace {

// A chain below a root that is turned, scaled and perhaps mirrored, with bones of random lengths.
sb::Pose bent_chain(sb::Random& random, std::size_t count, float bend) {
    sb::Pose pose{chain_rig(count + 1)};
    const float scale = random.uniform(0.01f, 50);
    pose.set_local(
        0, {random.direction() * scale, random_turn(random), {below(random, 3) == 0 ? -scale : scale, scale, scale}});
    for (std::size_t joint = 1; joint <= count; ++joint)
        pose.set_local(joint, {y_axis * random.uniform(0.5f, 1.5f), random_turn(random, bend)});
    return pose;
}

// Wherever the same chain gets to in some other pose can be reached.
glm::vec3 reachable_for(sb::Pose pose, sb::Random& random, float bend) {
    for (std::size_t joint = 1; joint < pose.size(); ++joint)
        pose.set_local(joint, {pose.local(joint).translation, random_turn(random, joint == 1 ? pi : bend)});
    return sb::model_position(pose, pose.size() - 1);
}

float length_of(const sb::Pose& pose) {
    float total = 0;
    for (std::size_t joint = 2; joint < pose.size(); ++joint)
        total += gap(sb::model_position(pose, joint), sb::model_position(pose, joint - 1));
    return total;
}

} // namespace

TEST_CASE("two-bone IK reaches to 1e-4 of its length, bends toward the pole and keeps the end's rotation") {
    sb::Random random{1};
    for (int i = 0; i < 2000; ++i) {
        sb::Pose pose = bent_chain(random, 3, i % 4 == 0 ? 0 : (i % 4 == 1 ? 0.002f : 2));
        const glm::vec3 target = reachable_for(pose, random, i % 5 == 0 ? 0.01f : pi);
        const glm::vec3 root = sb::model_position(pose, 1);
        const glm::vec3 pole = root + random.direction() * length_of(pose);
        const glm::mat4 before = sb::model_matrix(pose, 3);
        REQUIRE(sb::solve(pose, sb::TwoBoneIk{1, 2, 3, target, pole}));
        REQUIRE(gap(sb::model_position(pose, 3), target) < 1e-4f * length_of(pose));
        for (int axis = 0; axis < 3; ++axis)
            REQUIRE(degrees_between(glm::vec3{before[axis]}, glm::vec3{sb::model_matrix(pose, 3)[axis]}) < 0.01f);
        const glm::vec3 knee = sb::model_position(pose, 2) - root;
        if (gap(degrees_between(knee, target - root), 90) < 88)
            REQUIRE(degrees_between(glm::cross(knee, target - root), glm::cross(pole - root, target - root)) < 1);
    }
}

TEST_CASE("soft reach eases toward full stretch") {
    for (const float distance : {1.5f, 1.9f, 2.0f, 2.4f}) {
        sb::Pose pose{chain_rig(3)};
        sb::solve(pose, sb::TwoBoneIk{.upper = 0, .lower = 1, .end = 2, .target = x_axis * distance, .softness = 0.1f});
        CHECK(gap(sb::model_position(pose, 2),
                  x_axis * (distance < 1.8f ? distance : 2 - 0.2f * std::exp((1.8f - distance) / 0.2f))) < 1e-5f);
    }
}

TEST_CASE("FABRIK reaches to 1e-4 of its length") {
    sb::Random random{2};
    for (int i = 0; i < 400; ++i) {
        CAPTURE(i);
        sb::Pose pose = bent_chain(random, 3 + below(random, 10), i % 3 == 0 ? 0 : 1);
        const glm::vec3 target = reachable_for(pose, random, i % 4 == 0 ? 0.05f : 2.5f);
        REQUIRE(sb::solve(pose, sb::ChainIk{1, pose.size() - 1, target}));
        REQUIRE(gap(sb::model_position(pose, pose.size() - 1), target) < 1e-4f * length_of(pose));
    }
    sb::Pose straight{chain_rig(6)};
    CHECK(sb::solve(straight, sb::ChainIk{0, 5, y_axis * 2.5f}));
}

TEST_CASE("aiming shares the turn along the chain, keeps a head level, and respects its limit") {
    const sb::Rig rig = chain_rig(4);
    const auto aimed = [&](const glm::vec3& direction, float max_angle) {
        sb::Pose pose{rig};
        sb::solve(pose, sb::AimIk{.first = 1,
                                  .last = 3,
                                  .target = y_axis * 3.0f + direction * 50.0f,
                                  .up = y_axis,
                                  .max_angle = max_angle});
        return pose;
    };
    const glm::vec3 direction = glm::normalize(glm::vec3{1, 0.6f, 0.5f});
    const sb::Pose pose = aimed(direction, pi);
    CHECK(degrees_between(sb::model_rotation(pose, 3) * z_axis,
                          y_axis * 3.0f + direction * 50.0f - sb::model_position(pose, 3)) < 0.01f);
    CHECK(std::abs((sb::model_rotation(pose, 3) * x_axis).y) < 1e-4f);
    CHECK(gap(aimed(x_axis, pi).local(2).rotation, glm::angleAxis(pi / 6, y_axis)) < 1e-4f);
    CHECK(degrees_between(sb::model_rotation(aimed(x_axis, 1), 3) * z_axis, z_axis) <= glm::degrees(1.0f));
    CHECK(gap(aimed({0.01f, 0, -1}, 1), aimed({-0.01f, 0, -1}, 1)) < 0.01f);
}

TEST_CASE("unreachable and degenerate targets give a sane pose") {
    sb::Pose far_away{chain_rig(5)};
    CHECK_FALSE(sb::solve(far_away, sb::ChainIk{0, 4, x_axis * 99.0f}));
    CHECK(gap(sb::model_position(far_away, 4), x_axis * 4.0f) < 1e-4f);
    far_away.reset();
    CHECK_FALSE(sb::solve(far_away, sb::TwoBoneIk{0, 1, 2, y_axis * -99.0f}));
    CHECK(gap(sb::model_position(far_away, 2), y_axis * -2.0f) < 1e-4f);

    for (const glm::vec3& target : {glm::vec3{0}, y_axis, y_axis * 2.0f, glm::vec3{1e30f}, glm::vec3{1e17f},
                                    glm::vec3{not_a_number}, glm::vec3{infinite}}) {
        for (const sb::Transform& middle :
             {sb::Transform{y_axis}, sb::Transform{}, sb::Transform{.scale = glm::vec3{0}}}) {
            sb::Pose pose{chain_rig(4)};
            pose.set_local(1, middle);
            sb::solve(pose, sb::TwoBoneIk{0, 1, 2, target, target, 0.1f});
            sb::solve(pose, sb::TwoBoneIk{0, 0, 0, target});
            sb::solve(pose, sb::ChainIk{0, 3, target});
            sb::solve(pose, sb::ChainIk{2, 2, target});
            sb::solve(pose, sb::AimIk{0, 2, target, z_axis, z_axis});
            for (std::size_t joint = 0; joint < 4; ++joint)
                REQUIRE(gap(glm::length(pose.local(joint).rotation), 1) < 1e-5f);
            REQUIRE(pose.local(1).translation == middle.translation);
        }
    }
}

TEST_CASE("ground speed and footsteps are found in clips that play in place") {
    for (const auto& gait : {std::pair{"Walk", example::figure_walk_speed}, {"Run", example::figure_run_speed}}) {
        const sb::Clip clip = *sb::with_footsteps(*figure().find_clip(gait.first));
        CHECK(gap(sb::ground_velocity(clip), z_axis * gait.second) < 0.02f * gait.second);
        REQUIRE(clip.events().size() == 2);
        for (const sb::ClipEvent& event : clip.events()) {
            const float landing = clip.rig().name(event.joint) == "LeftFoot" ? 0 : 0.5f;
            CHECK(std::abs(std::remainder(event.time / clip.duration() - landing, 1.0f)) < 0.05f);
        }
    }
    const sb::Clip idle = *figure().find_clip("Idle");
    CHECK(sb::ground_velocity(idle) == glm::vec3{0});
    CHECK(sb::with_footsteps(idle)->events().empty());
}

TEST_CASE("a locked foot slides under 1% of a stride, on hills, turning, and at the wrong speed") {
    const sb::Clip walk = *figure().find_clip("Walk");
    const float stride = example::figure_walk_speed * walk.duration();
    for (const float mismatch : {0.8f, 1.0f, 1.2f}) {
        const Footing locked = walk_over_hills(walk, example::figure_walk_speed * mismatch, true);
        CHECK(locked.slide < 0.01f * stride);
        CHECK(locked.off_ground < 0.02f);
        CHECK(gap(static_cast<float>(locked.stances), 31) <= 1);
    }
    CHECK(walk_over_hills(walk, example::figure_walk_speed * 1.2f, false).slide > 0.05f * stride);
    CHECK_REFUSED("list the legs", sb::FootPlacer::create(chain_rig(3)));
}

TEST_CASE("an infinite angle does not limit an aim") {
    sb::Pose pose{chain_rig(1)};
    CHECK(sb::solve(pose, sb::AimIk{.first = 0, .last = 0, .target = x_axis, .max_angle = infinite}));
    CHECK(gap(pose.local(0).rotation * z_axis, x_axis) < 1e-5f);
}
