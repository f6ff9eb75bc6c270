// FBX through Assimp: right, or a warning that says what may not be.
#include "fbx_scene.hpp"

#include <sparkbone/io/assimp.hpp>
#include <sparkbone/io/detail/json.hpp>

using namespace test;

namespace {

sb::Model through_assimp(const FbxScene& scene) {
    const sb::Result<sb::Model> model = sb::load_assimp_from_memory(scene.bytes(), "scene.fbx", echoing_files());
    REQUIRE_MESSAGE(model, model.error().message);
    return *model;
}

// Whether each of a corpus sample's nodes and points is where the model has it.
bool has_pose(const sb::Model& model, const sb::detail::Json& sample, float tolerance) {
    sb::Skeleton<> skeleton{model.rig};
    if (sample.get("frame")) skeleton.play(*model.find_clip(sample.get("clip").text), {.loop = false});
    skeleton.update(sample.get("time").float_or(0));
    const auto is_near = [&](const sb::detail::Json& it, const glm::vec3& got) {
        return gap(got, {it.at(0).float_or(0), it.at(1).float_or(0), it.at(2).float_or(0)}) < tolerance;
    };
    std::vector<glm::vec3> vertices;
    for (const sb::Mesh& mesh : model.meshes) {
        vertices.resize(vertices.size() + mesh.positions.size());
        sb::Skinner{}.skin(model, mesh, skeleton, {std::span{vertices}.last(mesh.positions.size())});
    }
    for (const sb::detail::Json& point : sample.get("points").items)
        if (std::none_of(vertices.begin(), vertices.end(), [&](const glm::vec3& it) { return is_near(point, it); }))
            return false;
    for (const sb::detail::Json& node : sample.get("nodes").items)
        if (!is_near(node, glm::vec3{skeleton.model_matrix(model.rig.find(node.key))[3]})) return false;
    return true;
}

} // namespace

TEST_CASE("FBX nodes turn and scale about their pivots, and keep their geometric transforms to themselves") {
    sb::Random random{4};
    for (int round = 0; round < 100; ++round) {
        CAPTURE(round);
        const std::vector<FbxNode> chain{random_fbx_node(random), random_fbx_node(random), random_fbx_node(random)};
        const sb::Model model = through_assimp(fbx_chain(chain, round % 2 == 0));
        REQUIRE(model.rig.size() == 4); // The file's root and no helpers.
        CHECK(warnings_of(model) == "");
        sb::Skeleton<sb::Spherical> skeleton{model.rig};
        skeleton.update(0);
        for (std::size_t node = 0; node < 3; ++node)
            CHECK(gap(skeleton.model_matrix(model.rig.find("node" + std::to_string(node))), fbx_world(chain, node, 0)) <
                  1e-4f);
        for (const float time : {0.0f, random.uniform(), random.uniform(), 1.0f})
            CHECK(fbx_chain_error(model, chain, time) < 3e-3f);
    }
}

TEST_CASE("an FBX joint with only a pre-rotation, as Mixamo writes them, gains no keys") {
    const FbxNode joint{{{"PreRotation", {0, 0, 90}}, {"Lcl Translation", {0, 2, 0}}}, 0, 2, {0, 90, 0}};
    const sb::Model model = through_assimp(fbx_chain({joint, joint}, true));
    const sb::Clip& clip = model.clips.at(0);
    CHECK(model.warnings.empty());
    CHECK(clip.track(model.rig.find("node0"), sb::Channel::rotation)->times.size() == 2);
    CHECK(gap(sb::model_position(pose_at(clip, 0), model.rig.find("node1")), {-2, 2, 0}) < 1e-5f);
    CHECK(gap(sb::model_position(pose_at(clip, 1), model.rig.find("node1")), {0, 0, 0}) < 1e-5f);
}

TEST_CASE("FBX's pre-rotation counts only while RotationActive is set") {
    for (const std::int32_t active : {0, 1}) {
        FbxScene scene;
        scene.mesh(scene.node(
            "arm", 0, {FbxScene::whole("RotationActive", active), FbxScene::vector("PreRotation", {0, 0, 90})}));
        CHECK(gap(vertices_at(through_assimp(scene), 0)[0], active == 1 ? y_axis : x_axis) < 1e-6f);
    }
}

TEST_CASE("a Z-up FBX file stays Z up with any version of Assimp") {
    FbxScene scene;
    scene.settings = {FbxScene::whole("UpAxis", 2), FbxScene::whole("FrontAxis", 1),
                      FbxScene::whole("FrontAxisSign", -1)};
    scene.mesh(scene.node("roof"));
    const sb::Model model = through_assimp(scene);
    CHECK(model.conventions.up == z_axis);
    CHECK(vertices_at(model, 0)[2] == z_axis);
}

TEST_CASE("what Assimp misreads in an FBX file is named, with a pointer to load_fbx") {
    for (const bool binary : {false, true}) {
        FbxScene plain{binary};
        const FbxScene::Id door = plain.node("door");
        const FbxScene::Id panel = plain.mesh(door);
        // Cubic keys on every frame are what exporters bake.
        plain.curve(door, "Lcl Rotation", "Y", {0, 20, 30, 35}, FbxScene::cubic, 1 / 30.0);
        plain.node("handle", door, {FbxScene::whole("InheritType", 2)});
        CHECK(warnings_of(through_assimp(plain)) == "");

        FbxScene scene = plain;
        const auto check = [&](const std::string& what) {
            CHECK_WARNED(("Assimp misreads " + what + "; use load_fbx").c_str(), through_assimp(scene));
            scene = plain;
        };
        for (const FbxScene::Keys keys : {FbxScene::cubic, FbxScene::steps}) {
            scene.curve(door, "Lcl Translation", "X", {0, 1}, keys);
            check("curve tangents and steps, as in 'door'");
        }
        scene.curve(door, "Lcl Scaling", "X", {1, 2}, FbxScene::linear, 1, glm::vec3{1});
        check("scale-inherit modes, as in 'handle'");
        scene.curve(door, "RotationPivot", "X", {0, 1});
        check("animated pivots, as in 'door'");
        scene.curve(scene.node("wheel"), "Lcl Rotation", "X", {0, 720});
        check("Euler angles between distant keys, as in 'wheel'");
        scene.layer = scene.link(scene.add("AnimationLayer", "over", "", {}), scene.stack);
        scene.curve(door, "Lcl Translation", "X", {0, 1});
        check("animation layers, as in 'take'");
        scene.set_range(0, 0.5);
        scene.curve(door, "Lcl Translation", "X", {0, 1});
        check("keys outside their clip's range, as in 'door'");
        scene.set_range(0, 5);
        scene.repeat_for_ever(scene.curve(door, "Lcl Translation", "X", {0, 1}));
        check("curves that carry on past their keys, as in 'door'");
        scene.blend_channel(panel, 50, {1}, {100});
        check("default blend-shape weights, as in 'smile'");
        scene.blend_channel(panel, 0, {1, 2}, {50, 100});
        check("in-between blend shapes, as in 'smile'");
        scene.blend_channel(panel, 0, {1}, {30});
        check("blend shapes with weights of their own, whole or for each vertex, as in 'smile'");
        scene.node("door");
        check("moving nodes that share a name, as in 'door'");
    }
}

TEST_CASE("Assimp's refusal of FBX 6.1 points to load_fbx, and it never sees nodes that nest too deep") {
    FbxScene scene{false};
    FbxScene::Id last = 0;
    for (int i = 0; i < 5; ++i) last = scene.node("link", last);
    const std::vector<std::uint8_t> file = scene.bytes();
    CHECK_REFUSED("try load_fbx", sb::load_assimp_from_memory(
                                      bytes_of(replaced({file.begin(), file.end()}, "7400", "6100")), "old.fbx"));
    CHECK(sb::load_assimp_from_memory(file, "deep.fbx", {.limits = {.max_hierarchy_depth = 6}}));
    CHECK_REFUSED("max_hierarchy_depth",
                  sb::load_assimp_from_memory(file, "deep.fbx", {.limits = {.max_hierarchy_depth = 5}}));
    scene.link(last - 4, last);
    scene.links.children.erase(scene.links.children.begin() + 1);
    CHECK_REFUSED("form a loop", sb::load_assimp_from_memory(scene.bytes(), "loop.fbx"));
}

TEST_CASE("an FBX material comes through Assimp with its opacity, maps and texture coordinates") {
    check_fbx_textured(through_assimp(fbx_textured()));
}

TEST_CASE("packed FBX arrays unpack, with each of deflate's three kinds of block") {
    std::string letters;
    for (int i = 0; i < 120; ++i) letters += static_cast<char>('a' + (i * i / 7 + i * i * i / 53) % 5);
    // As zlib packs them.
    const std::pair<std::string, std::string> cases[] = {
        {"abc", "7801010300fcff616263024d0127"},
        {"abcabcabcabc!", "78014b4c4a4e84214500229a04ba"},
        {letters, "78da158dc90d000008c266e5da7f05ab0f43420149aed62e89a6d64ab634426dc5962d213945ffec3a23e841c1449f4fa1e2"
                  "0181f89b4702fbf1d90cd00d74f6412e6c"}};
    for (const auto& it : cases) {
        std::string packed;
        for (std::size_t i = 0; i < it.second.size(); i += 2)
            packed += static_cast<char>(std::stoi(it.second.substr(i, 2), nullptr, 16));
        std::string out(it.first.size(), ' ');
        CHECK(sb::detail::Inflater{packed, out}.run());
        CHECK(out == it.first);
        CHECK(!sb::detail::Inflater{packed, std::span{out}.subspan(1)}.run());
        CHECK(!sb::detail::Inflater{packed.substr(0, packed.size() / 2), out}.run());
    }
}

TEST_CASE("corpus: through Assimp, each FBX file is right and silent, or points to load_fbx" * NEEDS(corpus)) {
    const std::filesystem::path folder = CORPUS "/fbx";
    if (!std::filesystem::exists(folder)) {
        MESSAGE("skipped: there is no corpus of FBX files");
        return;
    }
    std::size_t silent = 0;
    for (const auto& entry : std::filesystem::directory_iterator{folder / "expected"}) {
        CAPTURE(entry.path());
        std::ifstream stream{entry.path()};
        const std::string text{std::istreambuf_iterator<char>{stream}, {}};
        const sb::LoadLimits limits;
        sb::detail::Budget budget{limits};
        const sb::detail::Json expected = *sb::detail::JsonParser{text, limits, budget}.parse();
        const sb::Result<sb::Model> model = sb::load_assimp(folder / "models" / expected.get("file").text);
        if (!model) {
            CHECK_REFUSED("load_fbx", model);
        } else if (!model->warnings.empty()) {
            CHECK_WARNED("load_fbx", *model);
        } else {
            ++silent;
            for (const sb::detail::Json& sample : expected.get("samples").items)
                CHECK(has_pose(*model, sample, 2e-3f * expected.get("extent").float_or(0)));
        }
    }
    CHECK(silent >= 5);
}
