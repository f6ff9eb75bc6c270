#include "gltf_writer.hpp"

#include <sparkbone/animation/model_space.hpp>
#include <sparkbone/animation/springs.hpp>

namespace vrm_tests {
namespace {

using namespace test;
using sb::detail::Json;

// As joints: 0 head, 1 a, 2 b, 3 c, 4 fork.
const std::string nodes = R"("nodes":[{"name":"fork","translation":[0.2,0,0],"scale":[2,2,2]},
    {"name":"head","children":[2]},{"name":"a","translation":[0,1,0],"children":[3,0]},
    {"name":"b","translation":[0,-0.1,0],"children":[4]},
    {"name":"c","translation":[0,0,0.1],"rotation":[0,0.70710678,0,0.70710678]}],)";

const std::string modern =
    R"("extensionsRequired":["VRMC_springBone"],"extensions":{"VRMC_springBone":{"specVersion":"1.0",
    "colliders":[{"node":1,"shape":{"capsule":{"offset":[1,2,3],"tail":[4,5,6],"radius":0.5}}},
        {"node":0,"shape":{"sphere":{"radius":9}},"extensions":{"VRMC_springBone_extended_collider":
            {"specVersion":"1.0-draft","shape":{"plane":{"normal":[0,1,0]}}}}}],
    "colliderGroups":[{"colliders":[1,0]}],
    "springs":[{"name":"braid","center":1,"colliderGroups":[0],"joints":[
        {"node":2,"stiffness":3,"dragForce":0.25,"hitRadius":0.125,"gravityPower":2,"gravityDir":[0,0,1]},{"node":4}]}]}})";

const std::string old = R"("extensions":{"VRM":{"secondaryAnimation":{
    "colliderGroups":[{"node":1,"colliders":[{"offset":{"x":1,"y":2,"z":3},"radius":0.5}]}],
    "boneGroups":[{"bones":[2],"center":-1,"colliderGroups":[0],"stiffiness":3,"gravityPower":2,
        "gravityDir":{"x":0,"y":0,"z":1}}]}}})";

sb::Model loaded(const std::string& springs) {
    const sb::Result<sb::Model> model =
        sb::load_gltf_from_memory(bytes_of(R"({"asset":{"version":"2.0"},)" + nodes + springs + "}"), "made.vrm");
    REQUIRE_MESSAGE(model, model.error().message);
    CHECK_MESSAGE(sb::validate(*model), springs);
    return *model;
}

std::vector<std::size_t> joints_of(const sb::SpringChain& chain) {
    std::vector<std::size_t> joints;
    joints.reserve(chain.joints.size());
    for (const sb::SpringJoint& it : chain.joints) joints.push_back(it.joint);
    return joints;
}

glm::vec3 vector_of(const Json& it) { return {it.at(0).float_or(0), it.at(1).float_or(0), it.at(2).float_or(0)}; }

glm::vec3 position_of(const sb::Pose& pose, std::size_t joint) {
    std::vector<glm::mat4> matrices(pose.size());
    sb::local_to_model(pose, matrices);
    return glm::vec3{matrices[joint][3]};
}

bool lacks_corpus() {
    const bool lacks = !std::filesystem::exists(CORPUS "/springs/expected.json");
    if (lacks) MESSAGE("skipped: the corpus has no springs");
    return lacks;
}

// How far one chain of expected.json gets from its samples.
float worst_error(const Json& source) {
    const auto number = [](const Json& owner, const char* name) { return owner.get(name).float_or(0); };
    sb::RigDesc joints;
    sb::SpringDesc desc{.chains = {{}}};
    for (const Json& offset : source.get("offsets").items) {
        const std::size_t joint = joints.joints.size();
        joints.joints.push_back({"", joint - 1, {vector_of(offset)}});
        desc.chains[0].joints.push_back({joint, number(source, "stiffness"), number(source, "drag"),
                                         number(source, "hit_radius"),
                                         vector_of(source.get("gravity_direction")) * number(source, "gravity_power")});
    }
    for (const Json& it : source.get("colliders").items) {
        desc.chains[0].colliders.push_back(desc.colliders.size());
        desc.colliders.push_back({.shape = it.get("tail") ? sb::SpringShape::capsule : sb::SpringShape::sphere,
                                  .offset = vector_of(it.get("offset")),
                                  .tail = vector_of(it.get("tail")),
                                  .radius = number(it, "radius"),
                                  .in_world = it.get("space").text == "world"});
    }
    sb::Pose pose{*sb::Rig::create(joints)};
    sb::Springs springs = *sb::Springs::create(pose.rig(), desc);
    const Json& root = source.get("root");
    float worst = 0;
    int step = 0;
    for (const Json& sample : source.get("samples").items) {
        sb::Transform world;
        for (; step <= sample.get("step").number; ++step) {
            const float turns = 2 * pi * static_cast<float>(step) / 60;
            world = {
                vector_of(root.get("center")) +
                    vector_of(root.get("amplitude")) * glm::sin(turns * vector_of(root.get("hertz"))),
                glm::angleAxis(number(root, "yaw_amplitude") * std::sin(turns * number(root, "yaw_hertz")), y_axis)};
            pose.reset();
            springs.apply(pose, world, frame);
        }
        for (std::size_t i = 1; i < pose.size(); ++i)
            worst = worse(worst, gap(world.point(position_of(pose, i)), vector_of(sample.get("tails").at(i - 1))));
    }
    CHECK(step == 181);
    return worst;
}

} // namespace

TEST_CASE("VRM 1.0's springs are read, with extended colliders in place of their fallbacks") {
    const sb::Model model = loaded(modern);
    CHECK(model.warnings.empty());
    const sb::SpringChain& chain = model.springs.chains.at(0);
    CHECK((chain.name == "braid" && chain.center == 0 && chain.tip == glm::vec3{0}));
    CHECK(joints_of(chain) == std::vector<std::size_t>{1, 3});
    CHECK(chain.colliders == std::vector<std::size_t>{1, 0});
    const sb::SpringJoint& root = chain.joints[0];
    CHECK((root.stiffness == 3 && root.drag == 0.25f && root.radius == 0.125f && root.gravity == 2.0f * z_axis));
    CHECK(chain.joints[1].drag == 0.5f);
    const sb::SpringCollider& capsule = model.springs.colliders.at(0);
    CHECK((capsule.shape == sb::SpringShape::capsule && capsule.joint == 0 && capsule.radius == 0.5f));
    CHECK((capsule.offset == glm::vec3{1, 2, 3} && capsule.tail == glm::vec3{4, 5, 6}));
    const sb::SpringCollider& plane = model.springs.colliders.at(1);
    CHECK((plane.shape == sb::SpringShape::plane && plane.joint == 4 && plane.normal == y_axis));
    CHECK(loaded(replaced(modern, "1.0-draft", "2.0")).springs.colliders.at(1).radius == 9);
}

TEST_CASE("VRM 0.x's springs are whole trees, with Z reversed and 7 cm past each leaf") {
    const sb::Model model = loaded(old);
    CHECK(model.warnings.empty());
    REQUIRE(model.springs.chains.size() == 2);
    const sb::SpringChain& chain = model.springs.chains[0];
    CHECK(joints_of(chain) == std::vector<std::size_t>{1, 2, 3});
    CHECK(
        (chain.joints[2].stiffness == 3 && chain.joints[2].gravity == -2.0f * z_axis && chain.center == sb::no_joint));
    CHECK(gap(chain.tip, -0.07f * x_axis) < 1e-6f);
    CHECK(joints_of(model.springs.chains[1]) == std::vector<std::size_t>{4});
    CHECK(gap(model.springs.chains[1].tip, 0.035f * x_axis) < 1e-6f);
    CHECK(model.springs.colliders.at(chain.colliders.at(0)).offset == glm::vec3{1, 2, -3});

    const sb::Model nested = loaded(replaced(old, R"("bones":[2])", R"("bones":[3,2,4])"));
    CHECK(joints_of(nested.springs.chains.at(1)) == std::vector<std::size_t>{1, 2});
    CHECK(warns(nested, "'c' already swings"));
}

TEST_CASE("a file that requires VRM's own extensions loads with its springs, and a warning") {
    for (const std::string name : {"VRM", "VRMC_vrm", "VRMC_materials_mtoon"}) {
        const sb::Model model =
            loaded(std::string{R"("extensionsRequired":[")"}.append(name).append(R"("],)").append(old));
        CHECK(model.springs.chains.size() == loaded(old).springs.chains.size());
        REQUIRE(model.warnings.size() == 1);
        CHECK(model.warnings[0].find(name) != std::string::npos);
    }
}

TEST_CASE("a fault in a file's springs is a warning with its cause, and the rest is kept") {
    const struct {
        const std::string& text;
        const char *from, *to, *warning;
        std::size_t chains;
    } faults[] = {
        {modern, R"({"node":4})", R"({"node":9})", "springs[0]: it is skipped, since the node '9' does not exist", 0},
        {modern, R"({"node":4})", R"({"node":1})", "from 'a' to 'head' does not lead down", 0},
        {modern, R"({"node":4})", R"({"node":2})", "does not lead down", 0},
        {modern, R"(,{"node":4})", "", "fewer than two joints", 0},
        {modern, R"({"node":4}]})", R"({"node":4}]},{"joints":[{"node":3},{"node":4}]})", "overlaps another", 1},
        {modern, R"("springs":[)", R"("springs":[{"joints":[{"node":3},{"node":4}]},)", "overlaps another", 1},
        {modern, R"("1.0")", R"("2.0")", "its specVersion is '2.0'", 0},
        {modern, "0.25", "1.5", "dragForce cannot be '1.5', and is taken as 1", 1},
        {modern, R"("stiffness":3)", R"("stiffness":1e39)", "stiffness cannot be '1e39'", 1},
        {modern, "[4,5,6]", "[4,5]", "colliders[0]: tail is not a list of three", 1},
        {modern, "[0,1,0]", "[0,0,0]", "its plane has no normal", 1},
        {modern, "capsule", "cube", "no sphere, capsule or plane", 1},
        {modern, "[1,0]", "[1,7]", "the collider '7' does not exist", 1},
        {modern, R"("center":1)", R"("center":8)", "its center '8' does not exist", 1},
        {old, R"("colliderGroups":[0])", R"("colliderGroups":[1])", "the collider group '1' does not exist", 2},
        {old, R"("node":1)", R"("node":-1)", "colliderGroups[0]: it is skipped, since the node '-1'", 2},
        {old, "0.5", "-1", "radius cannot be '-1'", 2},
        {old, "[2]", "2", "bones is not a list", 0},
    };
    for (const auto& fault : faults) {
        const sb::Model model = loaded(replaced(fault.text, fault.from, fault.to));
        CHECK_MESSAGE((warns(model, fault.warning) && model.springs.chains.size() == fault.chains),
                      std::string{fault.warning});
    }
}

TEST_CASE("springs match three-vrm's at 60 Hz" * NEEDS(corpus)) {
    if (lacks_corpus()) return;
    std::string text;
    std::getline(std::ifstream{CORPUS "/springs/expected.json"}, text, '\0');
    sb::detail::Budget budget{{}};
    const Json expected = *sb::detail::JsonParser{text, sb::LoadLimits{}, budget}.parse();
    CHECK(expected.get("chains").items.size() == 3);
    for (const Json& chain : expected.get("chains").items) {
        CHECK_MESSAGE(worst_error(chain) < expected.get("tolerance").number, chain.get("name").text);
    }
}

TEST_CASE("real VRM files' springs load, swing and keep to their colliders" * NEEDS(corpus)) {
    if (lacks_corpus()) return;
    const sb::Model godette = *sb::load_gltf(CORPUS "/springs/godette/Godette_vrm_v4.vrm");
    CHECK((godette.springs.chains.size() == 8 && godette.springs.colliders.size() == 4));
    CHECK(sb::Springs::create(godette.rig, godette.springs));

    // Gravity draws each chain toward its collider, which keeps the nearest tail at its radius.
    const auto clearance = [](const char* name, const glm::vec3& gravity, const auto& measure) {
        sb::Model model = *sb::load_gltf(std::string{CORPUS "/springs/three-vrm/"} + name + "-collider.gltf");
        CHECK(model.warnings.empty());
        for (sb::SpringJoint& it : model.springs.chains.at(0).joints) it.gravity = gravity;
        sb::Springs springs = *sb::Springs::create(model.rig, model.springs);
        sb::Pose pose{model.rig};
        for (int i = 0; i < 40; ++i) {
            pose.reset();
            springs.apply(pose, {}, 0.25f);
        }
        float least = infinite;
        for (std::size_t joint = 1; joint < 5; ++joint) least = std::min(least, measure(position_of(pose, joint)));
        return least;
    };
    const glm::vec3 pull{0.5f, -0.5f, 0};
    CHECK(gap(clearance("plane", -x_axis, [](glm::vec3 p) { return p.x + 0.25f; }), 0.25f) < 0.02f);
    CHECK(gap(clearance("sphere", pull, [](glm::vec3 p) { return gap(p, {0.75f, 1, 0}) - 0.5f; }), 0.25f) < 0.02f);
    CHECK(gap(clearance("inside", pull, [](glm::vec3 p) { return 1.25f - gap(p, y_axis); }), 0.25f) < 0.02f);
}

} // namespace vrm_tests
