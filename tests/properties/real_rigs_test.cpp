// Bones keep their lengths and joints their side, on the layouts that real characters have.
#include "../animation/figure.hpp"

namespace test {
namespace {

enum class Layout : std::uint8_t { mixamo, unreal, biped, vrm };
constexpr Layout layouts[] = {Layout::mixamo, Layout::unreal, Layout::biped, Layout::vrm};

struct Build {
    Layout layout = Layout::mixamo;
    float unit = 1;
    float spread = 0;    // Of the legs, in radians.
    float knee_bend = 0; // Likewise.
    bool mirrored_side = false;
};

// A person who stands on the floor, Y up and facing +Z, with joints that are turned at random.
sb::Rig person(const Build& build, std::uint32_t seed = 0) {
    const std::vector<std::string> names[] = {
        {"Hips", "Spine", "Spine1", "Neck", "Head", "#Shoulder", "#Arm", "#ForeArm", "#Hand", "#UpLeg", "#Leg", "#Foot",
         "#ToeBase"},
        {"pelvis", "spine_01", "spine_02", "neck_01", "head", "clavicle_#", "upperarm_#", "lowerarm_#", "hand_#",
         "thigh_#", "calf_#", "foot_#", "ball_#"},
        {"Bip01 Pelvis", "Bip01 Spine", "Bip01 Spine1", "Bip01 Neck", "Bip01 Head", "Bip01 # Clavicle",
         "Bip01 # UpperArm", "Bip01 # Forearm", "Bip01 # Hand", "Bip01 # Thigh", "Bip01 # Calf", "Bip01 # Foot",
         "Bip01 # Toe0"},
        {"J_Bip_C_Hips", "J_Bip_C_Spine", "J_Bip_C_Chest", "J_Bip_C_Neck", "J_Bip_C_Head", "J_Bip_#_Shoulder",
         "J_Bip_#_UpperArm", "J_Bip_#_LowerArm", "J_Bip_#_Hand", "J_Bip_#_UpperLeg", "J_Bip_#_LowerLeg", "J_Bip_#_Foot",
         "J_Bip_#_ToeBase"}};
    sb::Random random{seed};
    sb::RigDesc desc;
    std::vector<sb::Transform> places;
    const auto add = [&](std::size_t part, float side, std::size_t parent, const glm::vec3& at) {
        std::string name = names[static_cast<std::size_t>(build.layout)][part];
        const char* word = build.layout == Layout::mixamo ? (side > 0 ? "Left" : "Right") : (side > 0 ? "L" : "R");
        if (side != 0) name.replace(name.find('#'), 1, word);
        places.push_back({at * build.unit,
                          build.layout == Layout::vrm ? sb::Transform{}.rotation : random_turn(random),
                          {side < 0 && build.mirrored_side ? -1 : 1, 1, 1}});
        desc.joints.push_back(
            {name, parent, parent == sb::no_joint ? places.back() : inverse(places[parent]) * places.back()});
        return places.size() - 1;
    };
    const float half_bend = build.knee_bend / 2;
    const glm::vec3 bone =
        glm::vec3{std::sin(build.spread), -std::cos(build.spread), 0} * (0.45f * std::cos(half_bend));
    const float height = 0.08f - 2 * bone.y;
    const std::size_t hips = add(0, 0, sb::no_joint, y_axis * height);
    const std::size_t spine = add(1, 0, hips, y_axis * (height + 0.07f));
    const std::size_t chest = add(2, 0, spine, y_axis * (height + 0.3f));
    const std::size_t neck = add(3, 0, chest, y_axis * (height + 0.5f));
    add(4, 0, neck, y_axis * (height + 0.6f));
    const bool biped = build.layout == Layout::biped;
    for (const float side : {1.0f, -1.0f}) {
        std::size_t joint = biped ? neck : chest;
        for (std::size_t part = 5; part < 9; ++part)
            joint = add(part, side, joint, {side * (0.22f * static_cast<float>(part - 5) + 0.03f), height + 0.45f, 0});
        const glm::vec3 hip{side * 0.1f, height, 0};
        const glm::vec3 down = bone * glm::vec3{side, 1, 1};
        joint = add(9, side, biped ? spine : hips, hip);
        joint = add(10, side, joint, hip + down + z_axis * (0.45f * std::sin(half_bend)));
        joint = add(11, side, joint, hip + down * 2.0f);
        add(12, side, joint, hip + down * 2.0f + glm::vec3{0, -0.06f, 0.15f});
    }
    return *sb::Rig::create(desc);
}

// A direction of the rest pose, as a joint has carried it.
glm::vec3 carried(const sb::Pose& pose, std::size_t joint, const glm::vec3& direction) {
    const glm::mat4 moved = sb::model_matrix(pose, joint) * glm::inverse(sb::model_matrix(sb::Pose{pose.rig()}, joint));
    return glm::mat3{moved} * direction;
}

TEST_CASE("a retargeted body keeps its bones, its sockets and its soles on every layout") {
    sb::ClipDesc desc = figure().find_clip("Dance")->to_desc();
    const sb::Humanoid source = *sb::find_humanoid(figure().rig);
    for (sb::Track& track : desc.tracks)
        if (track.target == source.hips && track.channel == sb::Channel::translation)
            for (std::size_t key = 0; key < track.times.size(); ++key) track.values[key].z += track.times[key];
    const sb::Clip dance = *sb::Clip::create(figure().rig, desc);
    sb::Random random{1};
    for (int trial = 0; trial < 16; ++trial) {
        CAPTURE(trial);
        const Build build{layouts[trial % 4], trial % 3 == 0 ? 100.0f : 1.0f, random.uniform(0, 0.3f),
                          random.uniform(0, 0.2f), trial >= 8};
        const sb::Rig rig = person(build, random.bits());
        const sb::Humanoid body = *sb::find_humanoid(rig);
        REQUIRE(body.hips == 0);
        REQUIRE(body.chest == 2);
        const sb::Clip moved = *sb::Retargeter::create(dance.rig(), rig)->apply(dance);
        CHECK(limb_error(dance, moved) < 1);
        CHECK(limb_error(moved, *sb::Retargeter::create(rig, dance.rig())->apply(moved)) < 1);
        const sb::Pose rest{rig};
        for (const float time : {0.2f, 0.9f, dance.duration()}) {
            const sb::Pose pose = pose_at(moved, time);
            const auto kept = [&](std::size_t a, std::size_t b) {
                const auto span = [&](const sb::Pose& it) {
                    return gap(sb::model_position(it, a), sb::model_position(it, b));
                };
                return gap(span(pose), span(rest)) < 1e-4f * build.unit;
            };
            for (std::size_t joint = 1; joint < rig.size(); ++joint) REQUIRE(kept(joint, rig.parent(joint)));
            CHECK(kept(body.hips, body.left_leg.upper));
            CHECK(kept(body.chest, rig.parent(body.left_arm.upper)));
            for (const auto leg : {&sb::Humanoid::left_leg, &sb::Humanoid::right_leg})
                CHECK(degrees_between(carried(pose, (body.*leg).end, y_axis),
                                      carried(pose_at(dance, time), (source.*leg).end, y_axis)) < 1);
        }
    }
}

TEST_CASE("a knee that is straight or locked past straight still bends forward") {
    sb::Random random{2};
    for (int trial = 0; trial < 64; ++trial) {
        CAPTURE(trial);
        const float rest_bend = trial % 8 < 4 ? 0 : random.uniform(0.05f, 0.2f);
        const sb::Rig rig = person({layouts[trial % 4], 1, 0, rest_bend, trial >= 32}, random.bits());
        const sb::Humanoid body = *sb::find_humanoid(rig);
        const sb::Limb& leg = body.right_leg;
        sb::Pose locked{rig};
        sb::rotate_in_model(locked, leg.lower,
                            glm::angleAxis(random.uniform(-0.02f, 0.02f), z_axis) *
                                glm::angleAxis(-rest_bend - random.uniform(0, 0.06f), x_axis));
        const auto check = [&](const sb::Pose& pose) {
            const glm::vec3 knee = sb::model_position(pose, leg.lower);
            CHECK(knee.z > 0.25f);
            CHECK(gap(knee.x, -0.1f) < 0.03f);
            CHECK(carried(pose, leg.upper, x_axis).x > 0.98f);
        };
        sb::Pose pose = locked;
        sb::TwoBoneIk ik{leg.upper, leg.lower, leg.end, {-0.1f, 0.33f, 0}, glm::vec3{-0.1f, 0.5f, 2}};
        if (rest_bend > 0 && trial % 3 == 0) ik.pole.reset();
        CHECK(sb::solve(pose, ik));
        check(pose);

        pose = locked;
        sb::FootPlacer::create(rig)->apply(
            pose, {}, frame, [](glm::vec3 at) { return sb::SurfaceHit{{at.x, at.x < 0 ? 0.25f : 0, at.z}, y_axis}; });
        check(pose);
    }
}

TEST_CASE("a knee that rests past straight bends the way that it is said to point") {
    sb::Random random{4};
    for (int trial = 0; trial < 32; ++trial) {
        CAPTURE(trial);
        const float unit = trial % 3 == 0 ? 100.0f : 1.0f;
        const sb::Rig rig =
            person({layouts[trial % 4], unit, 0, -random.uniform(0, 0.16f), trial >= 16}, random.bits());
        const sb::Limb leg = sb::find_humanoid(rig)->right_leg;
        sb::TwoBoneIk ik{leg.upper, leg.lower, leg.end, glm::vec3{-0.1f, 0.33f, 0} * unit};
        ik.bend_direction = z_axis;
        if (trial % 8 < 4) ik.pole = glm::vec3{-0.1f, 0.5f, 2} * unit;
        sb::Pose pose{rig};
        CHECK(sb::solve(pose, ik));
        CHECK(sb::model_position(pose, leg.lower).z > 0.25f * unit);
        CHECK(carried(pose, leg.upper, x_axis).x > 0.98f);

        ik.bend_direction.x = std::numeric_limits<float>::quiet_NaN();
        CHECK(sb::solve(pose = sb::Pose{rig}, ik));
        CHECK(gap(sb::model_position(pose, leg.end), ik.target) < 1e-4f * unit);
    }
}

TEST_CASE("a roll, a flip or a cartwheel turns the heading only as far as the body turns") {
    const sb::Rig rig = chain_rig(2);
    sb::Random random{3};
    for (int trial = 0; trial < 30; ++trial) {
        CAPTURE(trial);
        const glm::vec3 axis = glm::angleAxis(random.uniform(0, 7), y_axis) * x_axis;
        const float lean = random.uniform(-0.3f, 0.3f);
        const float turn = trial % 2 == 0 ? 0 : random.uniform(-3, 3);
        sb::ClipDesc desc{"roll", {{0}, {0, sb::Channel::rotation}}};
        for (int key = 0; key <= 31; ++key) {
            const float t = static_cast<float>(key) / 31;
            desc.tracks[0].add_key(t, glm::vec3{0, 1, 3 * t});
            desc.tracks[1].add_key(t, glm::angleAxis(turn * t, y_axis) * glm::angleAxis(2 * pi * t, axis) *
                                          glm::angleAxis(lean * std::sin(pi * t), glm::cross(axis, y_axis)));
        }
        const sb::Clip original = *sb::Clip::create(rig, desc);
        const sb::Clip clip = *sb::extract_root_motion(original);
        for (const sb::RootKey& key : clip.root_motion()) {
            REQUIRE(gap(key.rotation, glm::angleAxis(turn * key.time, y_axis)) < (key.time < 1 ? 0.5f : 1e-3f));
            REQUIRE(gap(sb::Transform{key.translation, key.rotation}.matrix() *
                            sb::model_matrix(pose_at(clip, key.time), 1),
                        sb::model_matrix(pose_at(original, key.time), 1)) < 1e-4f);
        }
    }
}

TEST_CASE("a rig that rests folded or on its back needs a reference pose, and works with one") {
    const sb::Rig upright = person({});
    const sb::Clip dance = *sb::Retargeter::create(figure().rig, upright)->apply(*figure().find_clip("Dance"));
    for (const std::size_t joint : {0U, 1U}) {
        sb::Pose lying{upright};
        sb::rotate_in_model(lying, joint, glm::angleAxis(-pi / 2, x_axis));
        sb::RigDesc desc = upright.desc();
        desc.joints[joint].rest = lying.local(joint);
        const sb::Rig rig = *sb::Rig::create(desc);
        sb::Pose stance{rig};
        stance.set_local(joint, upright.rest(joint));
        CHECK_REFUSED(joint == 0 ? "source rests on its back" : "source rests folded",
                      sb::Retargeter::create(rig, upright));
        CHECK_REFUSED("target_reference", sb::Retargeter::create(upright, rig));
        const sb::Clip there = *sb::Retargeter::create(upright, rig, {.target_reference = stance})->apply(dance);
        const sb::Clip back = *sb::Retargeter::create(rig, upright, {.source_reference = stance})->apply(there);
        CHECK(gap(pose_at(there, 0.5f), pose_at(dance, 0.5f)) < 1e-3f);
        CHECK(gap(pose_at(back, 0.5f), pose_at(dance, 0.5f)) < 1e-3f);
    }
    sb::RigDesc twisted = upright.desc();
    sb::Pose turned{upright};
    sb::rotate_in_model(turned, 1, glm::angleAxis(pi / 2, y_axis));
    twisted.joints[1].rest = turned.local(1);
    CHECK_REFUSED("folded or twisted", sb::Retargeter::create(*sb::Rig::create(twisted), upright));
}

TEST_CASE("a body given by hand serves for a rig whose names say nothing") {
    const sb::Rig named = person({Layout::biped});
    sb::RigDesc desc = named.desc();
    for (sb::JointDesc& joint : desc.joints) joint.name = "bone";
    const sb::Rig nameless = *sb::Rig::create(desc);
    sb::Humanoid body = *sb::find_humanoid(named);
    const sb::Clip dance = *figure().find_clip("Dance");
    CHECK(gap(pose_at(*sb::Retargeter::create(dance.rig(), nameless, {.target_body = body})->apply(dance), 0.5f),
              pose_at(*sb::Retargeter::create(dance.rig(), named)->apply(dance), 0.5f)) == 0);
    body.left_leg.lower = 999;
    CHECK_REFUSED("source_body: the joints of the left leg",
                  sb::Retargeter::create(nameless, named, {.source_body = body}));
}

TEST_CASE("a clip bound to the same rig in another unit takes that unit") {
    const sb::Rig metres = person({});
    const sb::Clip walk = *sb::with_root_motion(
        *sb::Retargeter::create(figure().rig, metres)->apply(*figure().find_clip("Walk")), z_axis);
    for (const float unit : {1.0f, 100.0f, 39.37f, 0.01f}) {
        const sb::BoundClip bound = *sb::bind_clip(walk, person({.unit = unit}));
        CHECK(gap(bound.scale / unit, 1) < 1e-4f);
        CHECK(gap(sb::model_position(pose_at(bound.clip, 0.3f), 8) / unit, sb::model_position(pose_at(walk, 0.3f), 8)) <
              1e-3f);
        CHECK(gap(travel_over(bound.clip, 1, 30).translation / unit, z_axis) < 1e-3f);
    }
    CHECK(sb::bind_clip(walk, person({.unit = 1.3f}))->scale == 1);
}

TEST_CASE("a long take has every footstep, where it walks and where it runs") {
    const sb::Clip gaits[] = {*figure().find_clip("Walk"), *figure().find_clip("Run")};
    const sb::Rig& rig = gaits[0].rig();
    sb::ClipDesc desc;
    for (std::size_t joint = 0; joint < rig.size(); ++joint)
        for (const sb::Channel channel : {sb::Channel::translation, sb::Channel::rotation})
            desc.tracks.push_back({joint, channel});
    constexpr int laps = 240;
    glm::vec3 travelled{0};
    for (int lap = 0; lap < laps; ++lap) {
        const sb::Clip& gait = gaits[lap < laps - 40 ? 0 : 1];
        for (int key = 0; key < 24; ++key) {
            const sb::Pose pose = pose_at(gait, gait.duration() * static_cast<float>(key) / 24);
            for (sb::Track& track : desc.tracks) {
                const sb::Transform local = pose.local(track.target);
                track.add_key(desc.duration, track.channel == sb::Channel::rotation ? sb::to_xyzw(local.rotation)
                                                                                    : glm::vec4{local.translation, 0});
            }
            desc.duration += gait.duration() / 24;
        }
        if (lap != laps - 41 && lap != laps - 1) continue;
        travelled += sb::ground_velocity(gait) * gait.duration() * (lap == laps - 1 ? 40.0f : laps - 40.0f);
        desc.root_motion.push_back({desc.duration, travelled});
    }
    desc.root_motion.insert(desc.root_motion.begin(), sb::RootKey{});
    const auto found = static_cast<int>(sb::with_footsteps(*sb::Clip::create(rig, desc))->events().size());
    CHECK(std::abs(found - 2 * laps) <= 4);
}

} // namespace
} // namespace test
