// Work in model space, held to plain matrices on random rigs.
#include "fixtures.hpp"

using namespace test;

namespace {

sb::Pose random_pose(sb::Random& random, const sb::Rig& rig) {
    sb::Pose pose{rig};
    for (std::size_t joint = 0; joint < rig.size(); ++joint)
        pose.set_local(joint, {random.direction() * 0.1f, random_turn(random)});
    return pose;
}

std::vector<glm::mat4> matrices_of(const sb::Pose& pose) {
    std::vector<glm::mat4> matrices;
    reference::to_model(pose.rig(), locals_of(pose), matrices);
    return matrices;
}

} // namespace

TEST_CASE("a joint's matrix is found at any depth") {
    sb::Random random{1};
    const sb::Pose pose = random_pose(random, chain_rig(300));
    const std::vector<glm::mat4> expected = matrices_of(pose);
    for (const std::size_t joint : {0U, 127U, 128U, 129U, 257U, 299U})
        CHECK(gap(sb::model_matrix(pose, joint), expected[joint]) < 1e-4f);
}

TEST_CASE("a blend in model space mixes each joint's model rotation by its own share") {
    for (std::uint32_t seed = 0; seed < 12; ++seed) {
        CAPTURE(seed);
        sb::Random random{seed};
        const sb::Rig rig = random_rig(random, 1 + below(random, 400));
        std::vector<float> shares(rig.size());
        for (std::size_t joint = 0; joint < rig.size(); ++joint) {
            const float choices[] = {0, 1, random.uniform()};
            const bool follows = rig.parent(joint) != sb::no_joint && below(random, 10) > 0;
            shares[joint] = follows ? shares[rig.parent(joint)] : choices[below(random, 2 + seed % 2)];
        }
        const sb::Pose below_it = random_pose(random, rig);
        const sb::Pose overlay = random_pose(random, rig);
        sb::Pose pose = below_it;
        sb::blend_in_model_space(pose, overlay, 1, {rig, shares});
        const auto from = matrices_of(below_it);
        const auto to = matrices_of(overlay);
        const auto found = matrices_of(pose);
        for (std::size_t joint = 0; joint < rig.size(); ++joint) {
            const auto turn = [&](const std::vector<glm::mat4>& all) {
                return sb::Transform{{}, glm::quat_cast(all[joint])};
            };
            REQUIRE(gap(turn(found).rotation, reference::blend(turn(from), turn(to), shares[joint]).rotation) < 1e-4f);
            REQUIRE(gap(pose.local(joint).translation,
                        glm::mix(below_it.local(joint).translation, overlay.local(joint).translation, shares[joint])) <
                    1e-6f);
        }
    }
}

TEST_CASE("limbs reach and heads aim under a body that is squashed, mirrored, in centimetres or far away") {
    for (std::uint32_t seed = 0; seed < 200; ++seed) {
        CAPTURE(seed);
        sb::Random random{seed};
        const float unit = seed % 2 == 0 ? 1.0f : 100.0f;
        sb::Pose pose = random_pose(random, chain_rig(6));
        const glm::vec3 squash{random.uniform(0.5f, 2), random.uniform(0.5f, 2), seed % 3 == 0 ? -1 : 1};
        pose.set_local(0, {random.direction() * 20.0f * unit, random_turn(random), squash * unit});
        sb::Pose goal = pose;
        for (const std::size_t joint : {2U, 3U})
            goal.set_local(joint, {pose.local(joint).translation, random_turn(random)});
        const glm::vec3 target{matrices_of(goal)[4][3]};
        const glm::mat3 hand{matrices_of(pose)[4]};

        sb::Pose reaching = pose;
        sb::solve(reaching, sb::TwoBoneIk{2, 3, 4, target});
        CHECK(gap(glm::vec3{matrices_of(reaching)[4][3]}, target) < 5e-5f * unit);
        CHECK(gap(glm::mat4{glm::mat3{matrices_of(reaching)[4]}}, glm::mat4{hand}) < 1e-4f * unit);

        const glm::vec3 sight = target + random.direction() * 5.0f * unit;
        CHECK(sb::solve(pose,
                        sb::AimIk{.first = 2, .last = 5, .target = sight, .up = seed % 4 < 2 ? y_axis : glm::vec3{0}}));
        const glm::mat4 head = matrices_of(pose)[5];
        CHECK(degrees_between(glm::vec3{head[2]}, sight - glm::vec3{head[3]}) < 0.01f);
    }
}

TEST_CASE("a foot placer stands any number of legs on a slope") {
    sb::RigDesc desc{{{"body", sb::no_joint, {y_axis * 0.8f}}}};
    sb::FootPlacerDesc six;
    for (std::size_t leg = 0; leg < 6; ++leg) {
        const std::size_t upper = desc.joints.size();
        desc.joints.push_back({"hip", 0, {glm::angleAxis(static_cast<float>(leg), y_axis) * x_axis}});
        desc.joints.push_back({"knee", upper, {{0, -0.4f, 0.3f}}});
        desc.joints.push_back({"foot", upper + 1, {{0, -0.4f, -0.3f}}});
        six.legs.push_back({upper, upper + 1, upper + 2});
    }
    sb::Pose pose{*sb::Rig::create(desc)};
    sb::FootPlacer placer = *sb::FootPlacer::create(pose.rig(), six);
    placer.apply(pose, {}, frame, [](glm::vec3 at) { return sb::SurfaceHit{{at.x, 0.2f * at.x, at.z}, y_axis}; });
    for (const sb::Limb& leg : six.legs) {
        const glm::vec3 foot{matrices_of(pose)[leg.end][3]};
        CHECK(gap(foot.y, 0.2f * foot.x) < 1e-4f);
    }
}
