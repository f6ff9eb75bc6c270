#include "figure.hpp"

using namespace test;

namespace {

struct Scheme {
    const char* left;
    const char* right;
    std::vector<std::string> arm; // From the chest down, with # for the side. The three limb joints start with *.
    std::vector<std::string> leg;
    std::vector<std::string> spine;
};

const std::vector<Scheme>& schemes() {
    static const std::vector<Scheme> all{
        {"Left",
         "Right",
         {"mixamorig:#Shoulder", "*mixamorig:#Arm", "*mixamorig:#ForeArm", "*mixamorig:#Hand", "mixamorig:#HandIndex1"},
         {"*mixamorig:#UpLeg", "*mixamorig:#Leg", "*mixamorig:#Foot"},
         {"Spine", "Spine1", "Spine2"}},
        {"l",
         "r",
         {"clavicle_#", "*upperarm_#", "*lowerarm_#", "lowerarm_twist_01_#", "*hand_#"},
         {"*thigh_#", "*calf_#", "*foot_#", "ball_#"},
         {"spine_01", "spine_02", "spine_03", "spine_04", "spine_05"}},
        {"L",
         "R",
         {"*DEF-upper_arm.#", "DEF-upper_arm.#.001", "*DEF-forearm.#", "*DEF-hand.#"},
         {"*DEF-thigh.#", "*DEF-shin.#", "DEF-shin.#.001", "*DEF-foot.#"},
         {"DEF-spine"}},
        {"L",
         "R",
         {"*Bip01 # UpperArm", "*Bip01 # Forearm", "*Bip01 # Hand"},
         {"*Bip01 # Thigh", "*Bip01 # Calf", "*Bip01 # Foot"},
         {"Bip01 Spine"}},
        {"L",
         "R",
         {"*J_Bip_#_UpperArm", "*J_Bip_#_LowerArm", "*J_Bip_#_Hand"},
         {"*J_Bip_#_UpperLeg", "*J_Bip_#_LowerLeg", "*J_Bip_#_Foot"},
         {"J_Bip_C_Chest"}},
        {"LEFT", "RIGHT", {"#COLLAR", "*#SHOULDER", "*#ELBOW", "*#WRIST"}, {"*#HIP", "*#KNEE", "*#ANKLE"}, {"CHEST"}},
        {"l",
         "r",
         {"#Collar", "*#Shldr", "*#ForeArm", "*#Hand"},
         {"#Buttock", "*#Thigh", "*#Shin", "*#Foot"},
         {"abdomen", "chest"}},
    };
    return all;
}

// A person in centimetres, Z up and facing -Y, in a T-pose with long arms, whose joints are turned at random.
sb::Rig build_person(const Scheme& scheme, std::vector<std::size_t>& limb_joints) {
    sb::Random random{7};
    sb::RigDesc desc;
    std::vector<sb::Transform> places;
    const auto add = [&](const std::string& name, std::size_t parent, const glm::vec3& at) {
        places.push_back({at, random_turn(random)});
        desc.joints.push_back(
            {name, parent, parent == sb::no_joint ? places.back() : inverse(places[parent]) * places.back()});
        return places.size() - 1;
    };
    const std::size_t root = add("root", sb::no_joint, {0, 0, 0});
    add("ik_hand_l", add("ik_foot_l", add("ik_foot_r", root, {0, 0, 0}), {0, 0, 0}), {0, 0, 0});
    const std::size_t hips = add("pelvis", root, {0, 0, 64});
    std::size_t chest = hips;
    for (const std::string& name : scheme.spine) chest = add(name, chest, places[chest].translation + z_axis * 9.0f);
    add("head", chest, places[chest].translation + z_axis * 20.0f);
    for (const bool arm : {true, false}) {
        for (const float side : {1.0f, -1.0f}) {
            std::size_t parent = arm ? chest : hips;
            glm::vec3 at = places[parent].translation + x_axis * (10 * side);
            const glm::vec3 along = arm ? x_axis * (45 * side) : z_axis * -29.0f;
            int reached = 0;
            for (std::string name : arm ? scheme.arm : scheme.leg) {
                name.replace(name.find('#'), 1, side > 0 ? scheme.left : scheme.right);
                const bool main = name[0] == '*';
                if (main && reached++ > 0) at += along;
                parent = add(name.substr(main ? 1 : 0), parent, main || reached == 0 ? at : at + along * 0.2f);
                if (main) limb_joints.push_back(parent);
            }
        }
    }
    return *sb::Rig::create(desc);
}

} // namespace

TEST_CASE("humanoids are recognised under common naming schemes, and take a clip within a degree") {
    const sb::Clip dance = *figure().find_clip("Dance");
    const glm::quat y_up_to_z_up = glm::angleAxis(pi / 2, x_axis);
    for (const Scheme& scheme : schemes()) {
        CAPTURE(scheme.leg[0]);
        std::vector<std::size_t> expected;
        const sb::Rig rig = build_person(scheme, expected);
        const sb::Humanoid body = *sb::find_humanoid(rig);
        std::vector<std::size_t> found;
        for (const sb::Limb& limb : {body.left_arm, body.right_arm, body.left_leg, body.right_leg})
            found.insert(found.end(), {limb.upper, limb.lower, limb.end});
        CHECK(found == expected);
        CHECK(rig.name(body.hips) == "pelvis");
        CHECK(rig.name(body.head) == "head");

        const sb::Retargeter retargeter = *sb::Retargeter::create(figure().rig, rig);
        const sb::Clip moved = *retargeter.apply(dance);
        CHECK(limb_error(dance, moved, y_up_to_z_up) < 1);
        for (const float time : {0.0f, 0.3f, 1.2f})
            CHECK(gap(sb::model_position(pose_at(moved, time), body.left_leg.end).z, 6) < 4);
        CHECK(limb_error(moved, *sb::Retargeter::create(rig, figure().rig)->apply(moved), glm::inverse(y_up_to_z_up)) <
              1);

        const sb::Clip walk =
            *retargeter.apply(*sb::with_root_motion(*sb::with_footsteps(*figure().find_clip("Walk")), z_axis));
        CHECK(gap(travel_over(walk, 1, 30).translation, y_axis * (-58 / 0.8505f)) < 0.1f);
        CHECK(walk.events()[0].joint + walk.events()[1].joint == body.left_leg.end + body.right_leg.end);
    }
}

TEST_CASE("a map of joints serves for unknown names, overrides matches, and reports its mistakes") {
    const sb::Rig& source = figure().rig;
    sb::RigDesc desc = source.desc();
    sb::RetargetOptions options;
    for (std::size_t joint = 0; joint < source.size(); ++joint)
        options.joints.push_back({source.name(joint), desc.joints[joint].name = "bone" + std::to_string(joint)});
    const sb::Rig target = *sb::Rig::create(desc);
    CHECK_REFUSED("the target is not a humanoid rig", sb::Retargeter::create(source, target));
    const sb::Clip dance = *figure().find_clip("Dance");
    CHECK(gap(pose_at(*sb::Retargeter::create(source, target, options)->apply(dance), 0.5f), pose_at(dance, 0.5f)) <
          1e-4f);

    const std::size_t head = source.find("Head");
    CHECK(sb::Retargeter::create(source, source)->source_of(head) == head);
    CHECK(sb::Retargeter::create(source, source, {{{"", "Head"}}})->source_of(head) == sb::no_joint);
    CHECK_REFUSED("no joint 'Haed'", sb::Retargeter::create(source, source, {{{"Haed", "Head"}}}));
}

TEST_CASE("rigs that are not people are retargeted by name, bone direction and size") {
    const sb::Rig source = chain_rig(4);
    sb::RigDesc desc = source.desc();
    for (std::size_t joint = 1; joint < 4; ++joint) desc.joints[joint].rest.translation = x_axis * 3.0f;
    sb::Pose from{source};
    from.set_local(0, {z_axis, glm::angleAxis(0.5f, x_axis)});
    from.set_local(2, {y_axis, glm::angleAxis(1.0f, z_axis)});
    sb::Pose to{*sb::Rig::create(desc)};
    sb::Retargeter::create(source, to.rig())->apply(from, to);
    for (std::size_t joint = 0; joint < 4; ++joint)
        CHECK(gap(sb::model_position(to, joint), sb::model_position(from, joint) * 3.0f) < 1e-4f);
}
