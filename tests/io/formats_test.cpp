// BVH, the formats that go through Assimp, and the corpus's real characters.
#include "fixtures.hpp"

#include <sparkbone/io/assimp.hpp>

#include <sparkbone/io/bvh.hpp>
#include <support/load.hpp>

using namespace test;

namespace {

const char* const arm_bvh =
    "HIERARCHY\nROOT Upper arm: left\n{\n OFFSET 5 5 5\n CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation "
    "Yrotation\n"
    " End Site\n {\n  OFFSET 1 2 3.5\n }\n}\nMOTION\nFrames: 2\nFrame Time: 0.5\n0 0 0 0 0 0\n7 8 9 10 20 30\n";

sb::Result<sb::Model> load_text(const std::string& text) { return sb::load_bvh_from_memory(bytes_of(text), "arm.bvh"); }

void check_arm(const sb::Result<sb::Model>& model, const std::string& order = "ZXY") {
    REQUIRE_MESSAGE(model, model.error().message);
    glm::mat4 expected = glm::translate(glm::mat4{1}, {7, 8, 9});
    for (std::size_t i = 0; i < 3; ++i)
        expected = glm::rotate(expected, glm::radians(10 * static_cast<float>(i + 1)), glm::mat3{1}[order[i] - 'X']);
    CHECK(model->rig.name(0) == "Upper arm: left");
    CHECK(model->clips.at(0).duration() == 0.5f);
    CHECK(gap(sb::model_position(pose_at(model->clips[0], 0.5f), 1), glm::vec3{expected * glm::vec4{1, 2, 3.5f, 1}}) <
          1e-5f);
}

// A triangle on one joint that slides 200 along Y, in centimetres with Z up.
const char* const collada =
    R"(<?xml version="1.0"?><COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset><unit meter="0.01"/><up_axis>Z_UP</up_axis></asset>
<library_geometries><geometry id="g"><mesh><source id="p"><float_array id="pa" count="9">0 0 0 100 0 0 0 0 100</float_array>
<technique_common><accessor source="#pa" count="3" stride="3"><param name="X" type="float"/><param name="Y" type="float"/><param name="Z" type="float"/></accessor></technique_common></source>
<vertices id="v"><input semantic="POSITION" source="#p"/></vertices><triangles count="1"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p></triangles></mesh></geometry></library_geometries>
<library_animations><animation><source id="t"><float_array id="ta" count="2">0 2</float_array><technique_common><accessor source="#ta" count="2"><param name="TIME" type="float"/></accessor></technique_common></source>
<source id="y"><float_array id="ya" count="2">0 200</float_array><technique_common><accessor source="#ya" count="2"><param name="Y" type="float"/></accessor></technique_common></source>
<sampler id="s"><input semantic="INPUT" source="#t"/><input semantic="OUTPUT" source="#y"/></sampler><channel source="#s" target="bone/at.Y"/></animation></library_animations>
<library_visual_scenes><visual_scene id="w"><node id="bone" name="Left hand"><translate sid="at">0 0 0</translate><instance_geometry url="#g"/></node></visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#w"/></scene></COLLADA>)";

void check_collada() {
    const sb::Model model = *example::load_model(
        Folder{}.write("h\xc3\xa9ros 1.DAE", "\xef\xbb\xbf" + replaced(collada, "\n", "\r\n")).string());
    CHECK(model.conventions.meters_per_unit == 1);
    CHECK(model.conventions.up == y_axis);
    CHECK(model.clips.at(0).duration() == 2);
    CHECK(model.rig.find("Left hand") != sb::no_joint);
    CHECK(gap(vertices_at(model, 1)[2], {0, 1, -1}) < 1e-5f);
}

bool is_there(const std::string& folder) {
    if (!std::filesystem::exists(folder)) MESSAGE("skipped: ", folder, " is not there");
    return std::filesystem::exists(folder);
}

sb::Model corpus_model(const std::string& name) { return *example::load_model(CORPUS "/models/" + name, false); }

} // namespace

TEST_CASE("BVH in any channel order, case, line ending and encoding") {
    for (const std::string order : {"XYZ", "XZY", "YXZ", "YZX", "ZXY", "ZYX"})
        check_arm(
            load_text(replaced(arm_bvh, "Zrotation Xrotation Yrotation",
                               order.substr(0, 1) + "rotation " + order[1] + "ROTATION " + order[2] + "Rotation")),
            order);
    const char* variants[][2] = {{"\n", "\r\n"},
                                 {"\n", "\r"},
                                 {"HIERARCHY", "\xef\xbb\xbf\nhierarchy"},
                                 {"End Site", "END SITE"},
                                 {"left\n{", "left {"},
                                 {": 2", ":2"},
                                 {".5", ",5"},
                                 {"Xposition", "xposition"}};
    for (const auto& variant : variants) check_arm(load_text(replaced(arm_bvh, variant[0], variant[1])));
    std::string wide = "\xff\xfe";
    for (const char letter : std::string{arm_bvh}) wide += {letter, '\0'};
    check_arm(example::load_model(Folder{}.write("caf\xc3\xa9 walk.BVH", wide).string()));
}

TEST_CASE("a bad BVH is refused with the line and the cause") {
    const char* cases[][3] = {
        {"Frames: 2", "Frames: 2000000000", "frame 3 of 2000000000"},
        {"10 20", "10 nan", "arm.bvh: line 15: frame 2 of 2, which needs 6 numbers: expected a number but found 'nan'"},
        {"10 20", "10 15 20", "1 words follow the last frame"},
        {"Xrotation", "Wrotation", "line 5: joint 'Upper arm: left': expected a channel"},
        {"Time: 0.5", "Time: 0", "frame time"},
        {"}\nMOTION", "MOTION", "found 'MOTION'"},
        {"HIERARCHY", "PK", "this is not BVH"}};
    for (const auto& each : cases) CHECK_REFUSED(each[2], load_text(replaced(arm_bvh, each[0], each[1])));
    std::string deep = "HIERARCHY\nROOT a\n{\n";
    for (int i = 0; i < 5000; ++i) deep += "JOINT b\n{\n";
    CHECK_REFUSED("max_hierarchy_depth", load_text(deep));
}

TEST_CASE("Collada comes in metres with Y up and times in seconds, however it was saved") {
    const Folder folder;
    check_collada();
    CHECK_REFUSED(
        "convert it with `OgreMeshUpgrader -V 1.8",
        example::load_model(folder.write("new.mesh", std::string{"\0\x10[MeshSerializer_v1.100]\n", 26}).string()));
    const std::string text = collada;
    const sb::Model in_memory =
        *sb::load_assimp_from_memory(std::vector<std::uint8_t>(text.begin(), text.end()), "hero.dae");
    CHECK(gap(vertices_at(in_memory, 1)[2], {0, 1, -1}) < 1e-5f);
    CHECK_REFUSED("bad.fbx: Assimp cannot read it", sb::load_assimp(folder.write("bad.fbx", "nonsense")));
    CHECK_REFUSED("use load_gltf", sb::load_assimp(folder.write("really_glb.fbx", "glTF....")));
    CHECK_REFUSED("use load_gltf", example::load_model(folder.write("really_glb.fbx", "glTF....").string()));
}

TEST_CASE("a Collada file that declares no clips gives one, unless it holds takes of the same channel") {
    const std::string text = collada;
    const std::size_t start = text.find("<animation>");
    // A second, shorter animation of the same node, along X.
    std::string second = text.substr(start, text.find("</library_animations>") - start);
    for (const char* reference : {"id=\"", "source=\"#"})
        second = replaced(second, reference, std::string{reference} + "other_");
    second = replaced(second, ">0 2<", ">0 1<");
    const auto with = [&](const std::string& more) {
        return *sb::load_assimp_from_memory(
            bytes_of(replaced(text, "</library_animations>", more + "</library_animations>")), "hero.dae");
    };
    const sb::Model model = with(replaced(second, "at.Y", "at.X"));
    REQUIRE(model.clips.size() == 1);
    CHECK(model.clips[0].duration() == 2);
    CHECK(gap(vertices_at(model, 1)[2], {2, 1, -1}) < 1e-5f);
    CHECK(model.warnings.empty());
    CHECK(with(second).clips.size() == 2);
}

TEST_CASE("BVH and Collada in a locale with a decimal comma" * NEEDS(locale)) {
    with_comma_locale([] {
        check_arm(load_text(arm_bvh));
        check_collada();
    });
}

TEST_CASE("Assimp's own FBX, Collada and OGRE samples" * NEEDS(assimp_models)) {
    if (!is_there(ASSIMP_MODELS)) return;
    const sb::Model model = *sb::load_assimp(ASSIMP_MODELS "/FBX/huesitos.fbx");
    CHECK(model.conventions.meters_per_unit == 0.01f);
    CHECK(model.conventions.up == y_axis);
    CHECK(vertices_at(model, 0) != vertices_at(model, 0.5f));
    CHECK(example::load_model(ASSIMP_MODELS "/Collada/cube_UTF16LE.dae")->meshes.size() == 1);
    for (const sb::JointDesc& joint : model.rig.desc().joints)
        CHECK(joint.name.find("$AssimpFbx$") == std::string::npos);
    CHECK(example::load_model(ASSIMP_MODELS "/Ogre/TheThing/Mesh.mesh.xml", false)->meshes.size() == 1);
    const Folder folder;
    std::ifstream ascii{ASSIMP_MODELS "/FBX/cubes_with_names.fbx"};
    const std::filesystem::path marked =
        folder.write("marked.FBX", "\xef\xbb\xbf" + std::string{std::istreambuf_iterator<char>{ascii}, {}});
    CHECK(sb::load_assimp(marked)->meshes.size() == 4);
    CHECK(example::load_model(marked.string())->meshes.size() == 4);
}

TEST_CASE("corpus: an OGRE character plays, and is refused without its skeleton" * NEEDS(corpus)) {
    if (!is_there(CORPUS)) return;
    const sb::Model sinbad = corpus_model("Sinbad.mesh");
    CHECK(sinbad.clips.size() == 13);
    CHECK(vertices_at(sinbad, 0) != vertices_at(sinbad, 0.3f));
    CHECK(corpus_model("Animation_SamplerType_01.gltf").clips.size() == 1);
    const Folder folder;
    std::filesystem::copy(CORPUS "/models/Sinbad.mesh", folder.path);
    CHECK_REFUSED("its skeleton 'Sinbad.skeleton': no such file",
                  example::load_model((folder.path / "Sinbad.mesh").string()));
}

TEST_CASE("corpus: retargeting, root motion, gait and compression on real clips" * NEEDS(corpus)) {
    if (!is_there(CORPUS)) return;
    const sb::Model library = corpus_model("AnimationLibrary_Godot_Standard.gltf");
    const sb::Model knight = corpus_model("Knight.glb");
    const sb::Clip mocap = corpus_model("02_01.bvh").clips.at(0);
    for (const sb::Clip& clip : {mocap, *library.find_clip("Dance_Loop")})
        CHECK(limb_error(clip, *sb::Retargeter::create(clip.rig(), knight.rig)->apply(clip)) < 5);

    const sb::Clip roll = *sb::extract_root_motion(*library.find_clip("Roll_RM"));
    const glm::vec3 slow = travel_over(roll, 100.0 * roll.duration(), 30).translation;
    CHECK(glm::length(slow) > 100);
    CHECK(gap(slow, travel_over(roll, 100.0 * roll.duration(), 240).translation) < 1e-3f * glm::length(slow));

    for (const auto& gait : {std::pair{"Walk_Loop", 1.0f}, {"Jog_Fwd_Loop", 5.8f}}) {
        CHECK(gap(sb::ground_velocity(*library.find_clip(gait.first)), z_axis * gait.second) < 0.06f * gait.second);
        CHECK(sb::with_footsteps(*library.find_clip(gait.first))->events().size() == 2);
    }
    const sb::Clip walk = *library.find_clip("Walk_Loop");
    const Footing footing = walk_over_hills(walk, 1.1f, true);
    CHECK(footing.stances >= 22);
    CHECK(footing.slide < 0.01f * walk.duration());

    constexpr float metre = 1 / 0.0564f;
    const sb::CompressedClip small = *sb::compress(mocap, {.tolerance = 0.001f * metre, .distance = 0.03f * metre});
    CHECK(small.clip.size_bytes() * 10 <= 40 * 31 * 343);
    CHECK(clip_error(mocap, small.clip, 0.03f * metre, 2003) <= 0.001f * metre);
}
