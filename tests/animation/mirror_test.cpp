#include "mirror_error.hpp"

namespace test::mirroring {
namespace {

// A body that is symmetric across x before it is `placed`. Every joint has axes of its own.
sb::Rig body(sb::Random& random, const sb::Transform& placed = {}, bool inside_out = false) {
    sb::RigDesc desc;
    std::vector<glm::mat4> model;
    const auto add = [&](const std::string& name, std::size_t parent, const glm::vec3& at, float sign = 1) {
        model.push_back(placed.matrix() * sb::Transform{at, random_turn(random), {1, sign, 1}}.matrix());
        const glm::mat4 above = parent != sb::no_joint ? model[parent] : glm::mat4{1};
        desc.joints.push_back({name, parent, sb::Transform::from_matrix(glm::inverse(above) * model.back())});
        return model.size() - 1;
    };
    const std::size_t hips = add("Hips", sb::no_joint, y_axis);
    const std::size_t chest = add("Chest", hips, {0, 1.4f, 0.1f});
    add("Head", chest, {0, 1.7f, 0});
    for (const float x : {1.0f, -1.0f}) {
        const std::string side = x > 0 ? "Left" : "Right";
        const float sign = inside_out ? x : 1;
        const std::size_t arm = add(side + "Arm", chest, {0.2f * x, 1.5f, 0}, sign);
        add(side + "Hand", add(side + "Elbow", arm, {0.5f * x, 1.4f, -0.1f}, sign), {0.7f * x, 1.3f, 0.1f}, sign);
        add(side + "Foot", add(side + "Leg", hips, {0.1f * x, 0.9f, 0}), {0.15f * x, 0.1f, 0});
    }
    desc.morphs = {{"blink_L", 2, 0.25f}, {"smile", 2}, {"blink_R", 2}};
    return *sb::Rig::create(desc);
}

sb::Pose shaken(const sb::Rig& rig, sb::Random& random) {
    sb::Pose pose{rig};
    for (std::size_t joint = 0; joint < rig.size(); ++joint) {
        const sb::Transform& rest = rig.rest(joint);
        pose.set_local(joint, {rest.translation + random.direction() * glm::length(rest.translation) * 0.3f,
                               random_turn(random), rest.scale * random.uniform(0.8f, 1.2f)});
    }
    for (float& weight : pose.morph_weights()) weight = random.uniform();
    return pose;
}

sb::Rig named(const std::vector<std::pair<std::string, std::size_t>>& joints) {
    sb::RigDesc desc;
    for (const auto& joint : joints)
        desc.joints.push_back({joint.first, joint.second, {x_axis * static_cast<float>(desc.joints.size())}});
    return *sb::Rig::create(desc);
}

TEST_CASE("a name changes sides, and other words stay") {
    for (const auto& names : {std::pair{"mixamorig:LeftUpLeg", "mixamorig:RightUpLeg"},
                              {"DEF-hand.L.001", "DEF-hand.R.001"},
                              {"Bip01 L Calf", "Bip01 R Calf"},
                              {"LHipJoint", "RHipJoint"},
                              {"lShldr", "rShldr"},
                              {"footL", "footR"},
                              {"step_l", "step_r"},
                              {"lefthand", "righthand"},
                              {"LEFT_to_right", "RIGHT_to_left"}}) {
        CHECK(sb::Mirror::other_name(names.first) == names.second);
        CHECK(sb::Mirror::other_name(names.second) == names.first);
    }
    for (const char* name : {"", "Root", "LowerLeg", "upright", "cleft", "Roll_RM", "TAIL", "CTRL"})
        CHECK(sb::Mirror::other_name(name) == name);
}

TEST_CASE("a mirrored pose deforms a skin as the reflection would, on any axes and in any unit") {
    sb::Random random{71};
    for (int round = 0; round < 24; ++round) {
        const float unit = round % 3 == 0 ? 100.0f : (round % 3 == 1 ? 1.0f : 0.01f);
        const sb::Transform placed{glm::vec3{0}, random_turn(random), glm::vec3{unit}};
        const sb::Rig rig = body(random, placed, round % 2 == 1);
        const sb::Mirror mirror = *sb::Mirror::create(rig);
        const glm::mat4 across = reflection(placed.rotation * x_axis);
        const sb::Pose pose = shaken(rig, random);
        const sb::Pose image = image_of(pose, mirror);
        const std::vector<glm::mat4> rest = model_of(sb::Pose{rig});
        const std::vector<glm::mat4> before = model_of(pose);
        const std::vector<glm::mat4> after = model_of(image);
        float worst = 0;
        for (std::size_t joint = 0; joint < rig.size(); ++joint) {
            const std::size_t twin = rig.find(sb::Mirror::other_name(rig.name(joint)));
            const glm::vec4 vertex = rest[joint] * glm::vec4{random.direction(), 1};
            worst = worse(worst, gap(after[joint] * glm::inverse(rest[joint]) * vertex,
                                     across * before[twin] * glm::inverse(rest[twin]) * across * vertex));
        }
        CHECK(worst < 1e-4f * unit);
        CHECK(gap(image_of(image, mirror), pose) < 1e-5f * std::max(unit, 1.0f));
        CHECK(image.morph_weights()[0] == pose.morph_weights()[2]);
        CHECK(image.morph_weights()[1] == pose.morph_weights()[1]);
    }
}

TEST_CASE("a stretch follows its bone where the two sides order their axes differently") {
    const glm::quat along_y = glm::angleAxis(pi / 2, z_axis);
    const sb::Rig rig = *sb::Rig::create({{{"root"}, {"arm.L", 0, {x_axis}}, {"arm.R", 0, {-x_axis, along_y}}}});
    sb::Pose pose{rig};
    pose.set_local(1, {.translation = x_axis, .scale = {2, 3, 4}});
    const sb::Mirror mirror = *sb::Mirror::create(rig);
    const sb::Transform expected{-x_axis, along_y, {3, 2, 4}};
    CHECK(gap(image_of(pose, mirror).local(2), expected) < 1e-5f);
    sb::Track stretch{1, sb::Channel::scale};
    stretch.add_key(0, glm::vec3{2, 3, 4});
    CHECK(gap(pose_at(*sb::mirrored(*sb::Clip::create(rig, {.tracks = {stretch}}), mirror), 0).local(2), expected) <
          1e-5f);
}

TEST_CASE("a lopsided reference still puts the limbs in their places") {
    sb::Random random{72};
    const sb::Rig rig = body(random);
    sb::Pose stance{rig};
    for (std::size_t joint = 0; joint < rig.size(); ++joint)
        stance.set_local(joint, rig.rest(joint) * sb::Transform{.rotation = random_turn(random, 0.05f)});
    const sb::Mirror mirror = *sb::Mirror::create(rig, {.reference = stance});
    CHECK(std::abs(mirror.normal().x) == 1);
    const sb::Pose pose = shaken(rig, random);
    CHECK(twin_error(pose, image_of(pose, mirror), mirror) < 1e-5f);

    // The plane need not be the one that the reference faces along.
    const sb::Mirror lengthwise = *sb::Mirror::create(rig, {.normal = z_axis * 3.0f});
    CHECK(lengthwise.normal() == z_axis);
    CHECK(twin_error(pose, image_of(pose, lengthwise), lengthwise) < 1e-5f);
}

TEST_CASE("joints pair by name, by letters, by their places or as they are told") {
    constexpr std::size_t none = sb::no_joint;
    const sb::Rig rig = named({{"root", none},
                               {"Bone.1", 0},
                               {"hand_l", 1},
                               {"Bone.2", 0},
                               {"hand_r", 3},
                               {"Tip.5", 2},
                               {"Tip.9", 4},
                               {"sword", 4},
                               {"lfemur", 0},
                               {"rfemur", 0},
                               {"LeftEar1_7", 0},
                               {"RightEar2_3", 0},
                               {"RightEar1_4", 0},
                               {"port", 0},
                               {"starboard", 0}});
    const sb::Mirror mirror = *sb::Mirror::create(rig, {.pairs = {{"port", "starboard"}}});
    const std::size_t twins[] = {0, 3, 4, 1, 2, 6, 5, 7, 9, 8, 12, 11, 10, 14, 13};
    for (std::size_t joint = 0; joint < rig.size(); ++joint) CHECK(mirror.other(joint) == twins[joint]);
    CHECK(mirror.other(none) == none);
    sb::Random random{73};
    const sb::Pose pose = shaken(rig, random);
    CHECK(gap(image_of(pose, mirror).local(7), pose.local(7)) == 0);

    CHECK_REFUSED("no joint 'fin'", sb::Mirror::create(rig, {.pairs = {{"port", "fin"}}}));
    CHECK_REFUSED("'port' and 'sword' cannot be twins", sb::Mirror::create(rig, {.pairs = {{"port", "sword"}}}));
    CHECK_REFUSED("normal is not finite", sb::Mirror::create(rig, {glm::vec3{not_a_number}}));
    CHECK_REFUSED("another rig", sb::Mirror::create(rig, {.reference = sb::Pose{chain_rig(2)}}));
    CHECK_REFUSED("another rig", sb::mirrored(hold(chain_rig(2), x_axis), mirror));
    CHECK_REFUSED("give pairs or a normal", sb::Mirror::create(chain_rig(3)));
    CHECK(sb::Mirror::create(chain_rig(3), {x_axis}));
    const sb::Rig uneven = named({{"root", none}, {"armL", 0}, {"a", 1}, {"extra", 0}, {"armR", 3}, {"b", 4}});
    CHECK_REFUSED("'armL' and 'armR' cannot be twins", sb::Mirror::create(uneven));
    CHECK(sb::Mirror::create(uneven, {x_axis, {{"armL", "armL"}}}));
}

TEST_CASE("a mirrored clip plays as the mirrored poses, and an additive one adds as they would") {
    sb::Random random{74};
    for (int round = 0; round < 6; ++round) {
        const sb::Rig rig = body(random, {}, round % 2 == 1);
        const sb::Mirror mirror = *sb::Mirror::create(rig, {.normal = round < 2 ? glm::vec3{0} : random.direction()});
        const sb::Clip clip = *sb::Clip::create(rig, random_clip(random, rig));
        const sb::Clip additive = *sb::make_additive(clip, sb::Pose{rig});
        const float time = random.uniform(0, clip.duration());
        const sb::Pose image = pose_at(*sb::mirrored(clip, mirror), time);
        const sb::Pose expected = image_of(pose_at(clip, time), mirror);
        CHECK(gap(image, expected) < 1e-4f);
        for (std::size_t morph = 0; morph < 3; ++morph)
            CHECK(gap(image.morph_weights()[morph], expected.morph_weights()[morph]) < 1e-5f);

        sb::Pose base = shaken(rig, random);
        sb::Pose other_base = image_of(base, mirror);
        sb::blend_additive(base, pose_at(additive, time), 0.7f);
        sb::blend_additive(other_base, pose_at(*sb::mirrored(additive, mirror), time), 0.7f);
        CHECK(gap(other_base, image_of(base, mirror)) < 1e-4f);
    }
}

TEST_CASE("a mirrored clip's root motion, events, ranges and curves change sides") {
    sb::Random random{75};
    const sb::Rig rig = body(random);
    const sb::Mirror mirror = *sb::Mirror::create(rig);
    const sb::Clip clip = *sb::Clip::create(rig, {.name = "TurnLeft",
                                                  .events = {{"step_l", 0.5f, rig.find("LeftFoot"), true, 2, "left"}},
                                                  .root_motion = {{0}, {1, {1, 2, 3}, random_turn(random, 2)}},
                                                  .ranges = {{"hit", 0, 1, rig.find("RightHand")}, {"busy", 0, 1}},
                                                  .curves = {{"plant_l", {0}, {1}}, {"plant_r", {0}, {2}}}});
    const sb::Clip image = *sb::mirrored(clip, mirror);
    CHECK(image.name() == "TurnRight");
    const sb::ClipEvent& step = image.events()[0];
    CHECK((step.name == "step_r" && step.joint == rig.find("RightFoot") && step.sync && step.text == "left"));
    CHECK((image.ranges()[0].joint == rig.find("LeftHand") && image.ranges()[1].joint == sb::no_joint));
    CHECK(image.find_curve("plant_l")->at(0) == 2);
    const sb::Transform travel = travel_over(clip, 2.5, 30);
    const glm::mat4 expected = reflection(x_axis) * travel.matrix() * reflection(x_axis);
    CHECK(gap(travel_over(image, 2.5, 144).matrix(), expected) < 1e-3f);
    CHECK(gap(mirror.motion(travel).matrix(), expected) < 1e-4f);
}

} // namespace
} // namespace test::mirroring
