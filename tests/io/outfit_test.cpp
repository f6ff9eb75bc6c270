#include "fixtures.hpp"

#include <sparkbone/io/gltf.hpp>

using namespace test;

namespace {

// One vertex on each joint, a little off it.
sb::Model body_on(const sb::Rig& rig, float size = 1) {
    std::vector<glm::mat4> rests(rig.size());
    sb::local_to_model(sb::Pose{rig}, rests);
    sb::Model model{rig, {{}}, {{.skin = 0}}};
    sb::Mesh& mesh = model.meshes[0];
    mesh.influences = 1;
    for (std::size_t joint = 0; joint < rig.size(); ++joint) {
        model.skins[0].joints.push_back(joint);
        model.skins[0].inverse_binds.push_back(glm::inverse(rests[joint]));
        mesh.positions.push_back(glm::vec3{rests[joint][3]} + glm::vec3{0.1f, 0.2f, 0.3f} * size);
        mesh.joints.push_back(static_cast<std::uint16_t>(joint));
        mesh.weights.push_back(1);
    }
    return model;
}

std::vector<glm::vec3> playing(sb::Model model, const sb::Clip& clip, std::size_t mesh = 0) {
    model.clips = {clip};
    return vertices_at(model, 0.4f, mesh);
}

float widest_gap(const std::vector<glm::vec3>& a, const std::vector<glm::vec3>& b) {
    float worst = 0;
    for (std::size_t i = 0; i < a.size(); ++i) worst = worse(worst, gap(a[i], b.at(i)));
    return worst;
}

} // namespace

TEST_CASE("an outfit moves as the body does, whatever its file's units, joint axes, order and prefixes") {
    sb::Random random{16};
    for (int round = 0; round < 24; ++round) {
        CAPTURE(round);
        sb::RigDesc desc = random_rig(random, 12).desc();
        for (sb::JointDesc& joint : desc.joints) joint.rest.scale = glm::vec3{1};
        const sb::Rig rig = *sb::Rig::create(desc);
        const float unit = round % 2 == 0 ? 1 : 100;
        sb::RigDesc other{{{"Armature"}}};
        std::vector<glm::quat> turns;
        for (const sb::JointDesc& joint : desc.joints) {
            const bool root = joint.parent == sb::no_joint;
            turns.push_back(round % 3 == 0 ? sb::Transform{}.rotation : random_turn(random));
            const glm::quat back = root ? sb::Transform{}.rotation : glm::inverse(turns[joint.parent]);
            other.joints.push_back({"rig:" + joint.name,
                                    root ? 0 : joint.parent + 1,
                                    {back * joint.rest.translation * unit, back * joint.rest.rotation * turns.back()}});
        }
        const sb::Result<sb::BoundOutfit> bound = sb::bind_outfit(body_on(*sb::Rig::create(other), unit), rig);
        REQUIRE_MESSAGE(bound, bound.error().message);
        CHECK(sb::validate(bound->model));
        CHECK(bound->unmatched_joints == std::vector<std::string>{"Armature"});
        const sb::Clip clip = *sb::Clip::create(rig, random_clip(random, rig));
        std::vector<glm::vec3> worn = playing(bound->model, clip);
        worn.erase(worn.begin());
        CHECK(widest_gap(worn, playing(body_on(rig), clip)) < 1e-4f);
    }
}

TEST_CASE("an outfit comes into the wearer's declared units, with one joint or in yards") {
    sb::Model wearer{chain_rig(3)};
    wearer.conventions = {1, {0, 1, 0}};
    for (const float unit : {0.01f, 0.9144f}) {
        sb::Model hat = body_on(*sb::Rig::create({{{"j2", sb::no_joint, {{0, 2 / unit, 0}}}}}), 1 / unit);
        hat.conventions.meters_per_unit = unit;
        const sb::BoundOutfit bound = *sb::bind_outfit(hat, wearer);
        CHECK(gap(vertices_at(bound.model, 0)[0], {0.1f, 2.2f, 0.3f}) < 1e-5f);
        CHECK(bound.model.conventions.meters_per_unit == 1);
    }
}

TEST_CASE("what an outfit has and the rig lacks is reported, and follows the joint above") {
    const sb::Rig rig = chain_rig(2);
    sb::RigDesc desc = chain_rig(3).desc();
    desc.morphs = {{"billow", 0, 0.5f}};
    sb::Model cape = body_on(*sb::Rig::create(desc));
    cape.meshes[0].morph_targets = {{.positions = {{}, {}, {2, 0, 0}}}};
    const sb::BoundOutfit bound = *sb::bind_outfit(cape, rig);
    CHECK(bound.unmatched_joints == std::vector<std::string>{"j2"});
    CHECK(bound.unmatched_morphs == std::vector<std::string>{"billow"});
    const sb::Clip raised = *sb::Clip::create(rig, slide_desc({0, 6, 0}, {0, 6, 0}, 1, 1));
    CHECK(gap(playing(bound.model, raised)[2], {1.1f, 7.2f, 0.3f}) < 1e-5f);

    desc.morphs = {{"blink", 0}, {"billow", 1, 1}};
    const sb::BoundOutfit morphing = *sb::bind_outfit(cape, *sb::Rig::create(desc));
    CHECK(morphing.unmatched_morphs.empty());
    CHECK(gap(vertices_at(morphing.model, 0)[2], {2.1f, 2.2f, 0.3f}) < 1e-5f);
    CHECK_REFUSED("the rig has none of its joints, such as 'j0'",
                  sb::bind_outfit(cape, *sb::Rig::create({{{"other"}}})));
    CHECK_REFUSED("no meshes", sb::bind_outfit({rig}, rig));
}

TEST_CASE("the Mage's body plays the Knight's clips" * NEEDS(corpus)) {
    const sb::Result<sb::Model> knight = sb::load_gltf(CORPUS "/models/Knight.glb", {.decode_images = false});
    const sb::Result<sb::Model> mage = sb::load_gltf(CORPUS "/characters/Mage.glb", {.decode_images = false});
    if (!knight || !mage) {
        MESSAGE("skipped: there is no corpus");
        return;
    }
    const sb::Result<sb::BoundOutfit> bound = sb::bind_outfit(*mage, *knight);
    REQUIRE_MESSAGE(bound, bound.error().message);
    CHECK(bound->unmatched_joints.empty());
    // Both files hold the same takes, so the Mage's own are the reference.
    for (const char* name : {"Running_A", "1H_Melee_Attack_Chop", "Death_A"})
        for (std::size_t mesh = 0; mesh < mage->meshes.size(); ++mesh)
            CHECK(widest_gap(playing(bound->model, *knight->find_clip(name), mesh),
                             playing(*mage, *mage->find_clip(name), mesh)) < 1e-3f);
}
