#include "figure.hpp"

#include <sparkbone/animation/twist.hpp>

namespace test::twisting {
namespace {

// An arm along X whose joints are turned at random, with helpers beside its bones or, with `between`, in them.
struct Arm {
    static constexpr std::size_t upper = 1, upper_helper = 2, lower = 3, first = 4, second = 5, hand = 6;
    static constexpr sb::TwistJoint twists[] = {
        {upper_helper, upper, 0.25f}, {first, hand, 0.3f}, {second, hand, 0.7f}};
    sb::Rig rig;

    Arm(sb::Random& random, bool between, const glm::vec3& scale) {
        const std::size_t parents[] = {sb::no_joint,
                                       0,
                                       upper,
                                       between ? upper_helper : upper,
                                       lower,
                                       between ? first : lower,
                                       between ? second : lower};
        const float along[] = {0, 1, 1.25f, 2, 2.3f, 2.7f, 3};
        sb::RigDesc desc;
        std::vector<sb::Transform> places;
        for (std::size_t joint = 0; joint < 7; ++joint) {
            places.push_back({x_axis * (along[joint] * scale.y), random_turn(random), scale});
            desc.joints.push_back(
                {"", parents[joint], joint == 0 ? places[0] : inverse(places[parents[joint]]) * places[joint]});
        }
        rig = *sb::Rig::create(desc);
    }
};

glm::quat turn_of(const sb::Pose& pose, std::size_t joint) {
    return sb::model_rotation(pose, joint) * glm::conjugate(sb::model_rotation(sb::Pose{pose.rig()}, joint));
}

TEST_CASE("a helper takes its share of a twist of up to half a turn, and none of the swing") {
    sb::Random random{1};
    for (int trial = 0; trial < 96; ++trial) {
        CAPTURE(trial);
        const float unit = trial % 3 == 0 ? 100.0f : 1.0f;
        const Arm arm{random, trial % 2 == 0, glm::vec3{trial % 4 < 2 ? 1 : -1, 1, 1} * unit};
        const auto angle = [&] {
            return trial < 48 ? random.uniform(-3, 3) : (random.uniform() < 0.5f ? 3.14f : -3.14f);
        };
        const auto swing = [&](float most) {
            const glm::vec3 axis = glm::angleAxis(random.uniform(0, 7), x_axis) * y_axis;
            return glm::angleAxis(random.uniform(0, most), axis);
        };
        const float wrist = angle();
        const float shoulder = angle();
        const glm::quat raised = swing(2.5f);
        sb::Pose pose{arm.rig};
        sb::rotate_in_model(pose, Arm::hand, swing(1.5f) * glm::angleAxis(wrist, x_axis));
        sb::rotate_in_model(pose, Arm::lower, swing(2));
        sb::rotate_in_model(pose, Arm::upper, raised * glm::angleAxis(shoulder, x_axis));
        if (sb::Transform hand = pose.local(Arm::hand); trial % 5 == 0) {
            hand.rotation = -hand.rotation;
            pose.set_local(Arm::hand, hand);
        }
        const sb::Pose before = pose;
        // A second time changes nothing.
        for (int pass = 0; pass < 2; ++pass) {
            sb::apply_twist(pose, Arm::twists);
            const glm::quat forearm = turn_of(before, Arm::lower);
            CHECK(gap(turn_of(pose, Arm::first), forearm * glm::angleAxis(0.3f * wrist, x_axis)) < 1e-4f);
            CHECK(gap(turn_of(pose, Arm::second), forearm * glm::angleAxis(0.7f * wrist, x_axis)) < 1e-4f);
            CHECK(gap(turn_of(pose, Arm::upper_helper), raised * glm::angleAxis(0.25f * shoulder, x_axis)) < 1e-4f);
            for (const std::size_t joint : {Arm::upper, Arm::lower, Arm::hand})
                CHECK(gap(sb::model_matrix(pose, joint), sb::model_matrix(before, joint)) < 1e-4f * unit);
        }
    }
}

TEST_CASE("a helper is calm through a swing of half a turn, and is left alone by a NaN") {
    sb::Random random{2};
    const Arm arm{random, false, glm::vec3{1}};
    glm::quat last{};
    for (int step = -100; step <= 100; ++step) {
        sb::Pose pose{arm.rig};
        sb::rotate_in_model(pose, Arm::upper,
                            glm::angleAxis(pi + 0.002f * static_cast<float>(step), z_axis) *
                                glm::angleAxis(0.001f, y_axis));
        sb::apply_twist(pose, Arm::twists);
        if (step > -100) REQUIRE(gap(turn_of(pose, Arm::upper_helper), last) < 0.01f);
        last = turn_of(pose, Arm::upper_helper);
    }
    sb::Pose pose{arm.rig};
    const sb::TwistJoint bad[] = {{Arm::first, Arm::hand, not_a_number}};
    sb::apply_twist(pose, bad);
    CHECK(gap(pose, sb::Pose{arm.rig}) == 0);
}

TEST_CASE("twist joints are found by name, with shares by their places") {
    CHECK(sb::find_twist_joints(figure().rig).empty());
    CHECK(sb::find_twist_joints(chain_rig(3)).empty());
    const sb::Humanoid body = *sb::find_humanoid(figure().rig);
    sb::RigDesc desc = figure().rig.desc();
    const auto add = [&](const char* name, std::size_t from, std::size_t to, float share) {
        desc.joints.push_back({name, from, {desc.joints[to].rest.translation * share}});
        return desc.joints.size() - 1;
    };
    const sb::Limb& arm = body.left_arm;
    const sb::Limb& leg = body.right_leg;
    const sb::TwistJoint expected[] = {{add("lowerarm_twist_01_l", arm.lower, arm.end, 0.6f), arm.end, 0.6f},
                                       {add("LeftArmRoll", arm.upper, arm.lower, 0), arm.upper, 0},
                                       {add("Bip01 L ForeTwist", arm.lower, arm.end, 0), arm.end, 0.5f},
                                       {add("thigh_twist_01_r", leg.upper, leg.lower, 0.3f), leg.upper, 0.3f}};
    add("control-heel-roll.r", leg.lower, leg.end, 1);
    add("scroll", arm.lower, arm.end, 1);
    const std::vector<sb::TwistJoint> found = sb::find_twist_joints(*sb::Rig::create(desc));
    REQUIRE(found.size() == 4);
    for (std::size_t i = 0; i < 4; ++i) {
        CHECK((found[i].joint == expected[i].joint && found[i].source == expected[i].source));
        CHECK(gap(found[i].share, expected[i].share) < 1e-4f);
    }
}

} // namespace
} // namespace test::twisting
