// FBX through ufbx, held against the format's own formulas.
#include "fbx_scene.hpp"
#include "heap.hpp"

#include <sparkbone/io/fbx.hpp>

using namespace test;

namespace {

using Id = FbxScene::Id;

sb::Result<sb::Model> try_ufbx(const FbxScene& scene, const sb::LoadOptions& options = echoing_files()) {
    return sb::load_fbx_from_memory(scene.bytes(), "scene.fbx", options);
}

sb::Model through_ufbx(const FbxScene& scene) {
    const sb::Result<sb::Model> model = try_ufbx(scene);
    REQUIRE_MESSAGE(model, model.error().message);
    return *model;
}

// How far the first point of the first triangle has moved along x.
float shift_at(const sb::Model& model, float time) { return vertices_at(model, time)[0].x - 1; }

} // namespace

TEST_CASE("load_fbx: pivots, geometric transforms, skins and all three inherit modes") {
    sb::Random random{5};
    for (int round = 0; round < 120; ++round) {
        CAPTURE(round);
        std::vector<FbxNode> chain(4);
        for (FbxNode& node : chain) {
            node = random_fbx_node(random);
            node.inherit = static_cast<std::int32_t>(below(random, 3));
            if (below(random, 2) == 0) continue;
            node.properties["Lcl Scaling"] = glm::vec3{node.at("Lcl Scaling").x};
            node.change[2] = 0;
        }
        const sb::Model model = through_ufbx(fbx_chain(chain, round % 2 == 0));
        CHECK(warnings_of(model) == "");
        for (const float time : {0.0f, random.uniform(), random.uniform(), 1.0f})
            CHECK(fbx_chain_error(model, chain, time) < 1e-2f);
    }
}

TEST_CASE("load_fbx: only a scale that a child cannot make up for gets a joint of its own") {
    FbxScene scene;
    const Id arm = scene.node("arm", 0, {FbxScene::vector("Lcl Scaling", glm::vec3{2})});
    scene.mesh(
        scene.node("hand", arm, {FbxScene::whole("InheritType", 2), FbxScene::vector("Lcl Translation", y_axis)}));
    const sb::Model even = through_ufbx(scene);
    CHECK(even.rig.size() == 3);
    CHECK(vertices_at(even, 0)[0] == glm::vec3{1, 2, 0});

    scene.curve(arm, "Lcl Scaling", "Y", {2, 0}, FbxScene::linear, 1, glm::vec3{2});
    const sb::Model flattened = through_ufbx(scene);
    CHECK(flattened.rig.parent(flattened.rig.find("arm_scale")) == flattened.rig.find("arm"));
    CHECK(flattened.rig.parent(flattened.rig.find("hand")) == flattened.rig.find("arm"));
    for (const float time : {0.0f, 0.3f, 1.0f})
        CHECK(gap(vertices_at(flattened, time)[1], {0, 3 - 2 * time, 0}) < 1e-5f);
}

TEST_CASE("load_fbx: tangents, steps, whole turns, loops, layers and a clip's range") {
    FbxScene scene;
    const Id node = scene.node("cart");
    scene.mesh(node);
    SUBCASE("flat tangents ease in and out") {
        scene.curve(node, "Lcl Translation", "X", {0, 1}, FbxScene::cubic);
        // A tangent with no weight reaches a third of the way, which makes this a Hermite curve.
        const sb::Model model = through_ufbx(scene);
        for (const float t : {0.1f, 0.37f, 0.8f}) CHECK(gap(shift_at(model, t), t * t * (3 - 2 * t)) < 1e-3f);
    }
    SUBCASE("a step holds until its key") {
        scene.curve(node, "Lcl Translation", "X", {0, 1, 5}, FbxScene::steps);
        const sb::Model model = through_ufbx(scene);
        CHECK(shift_at(model, 0.999f) == 0);
        CHECK(shift_at(model, 1) == 1);
    }
    SUBCASE("four turns between two keys") {
        scene.curve(node, "Lcl Rotation", "Z", {0, 1440});
        const sb::Model model = through_ufbx(scene);
        for (const float t : {0.06f, 0.37f, 0.9f})
            CHECK(gap(vertices_at(model, t)[0], {std::cos(8 * pi * t), std::sin(8 * pi * t), 0}) < 1e-3f);
    }
    SUBCASE("a loop fills a range that starts late") {
        scene.set_range(2.5, 6);
        scene.repeat_for_ever(scene.curve(node, "Lcl Translation", "X", {0, 1}));
        const sb::Model model = through_ufbx(scene);
        CHECK(model.clips.at(0).duration() == 3.5f);
        for (const float t : {0.0f, 0.49f, 0.51f, 3.2f})
            CHECK(gap(shift_at(model, t), std::fmod(t + 2.5f, 1.0f)) < 1e-4f);
    }
    SUBCASE("a layer adds at its weight") {
        scene.curve(node, "Lcl Translation", "X", {0, 1});
        scene.layer = scene.link(
            scene.add("AnimationLayer", "over", "", {FbxScene::properties({FbxScene::number("Weight", 50)})}),
            scene.stack);
        scene.curve(node, "Lcl Translation", "X", {0, 8, 0}, FbxScene::linear, 0.5);
        CHECK(gap(shift_at(through_ufbx(scene), 0.5f), 0.5f + 4) < 1e-5f);
    }
    SUBCASE("a key on every frame gains none") {
        scene.curve(node, "Lcl Rotation", "Z", {0, 40, 50, 170, -170}, FbxScene::cubic, 1 / 30.0);
        const sb::Model model = through_ufbx(scene);
        CHECK(model.clips.at(0).track(1, sb::Channel::rotation)->times.size() == 5);
    }
}

TEST_CASE("load_fbx: a blend channel rests at its default weight and passes through its in-betweens") {
    FbxScene scene;
    const Id channel = scene.blend_channel(scene.mesh(scene.node("head")), 10, {4, 1}, {25, 100});
    const sb::Model still = through_ufbx(scene);
    CHECK(still.rig.desc().morphs.at(1).name == "smile");
    CHECK(gap(shift_at(still, 0), 4 * 10 / 25.0f) < 1e-5f);
    scene.curve(channel, "DeformPercent", "DeformPercent", {0, 100});
    const sb::Model model = through_ufbx(scene);
    for (const float t : {0.1f, 0.25f, 0.6f, 1.0f})
        CHECK(gap(shift_at(model, t), t < 0.25f ? 16 * t : 5 - 4 * t) < 5e-3f);
}

TEST_CASE("load_fbx: polygons are cut and welded, for each material of each instance") {
    FbxScene scene;
    const Id left = scene.node("left");
    const Id right = scene.node("right", 0, {FbxScene::number("Visibility", 0)});
    // An L of area 3 that a fan from its first corner would overfill, and two triangles that share an edge.
    const Id shape = scene.mesh(left, {2, 1, 0, 1, 1, 0, 1, 2, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0, 2, 2, 0, 3, 1, 0},
                                {0, 1, 2, 3, 4, ~5, 0, 6, ~1, 0, 7, ~6});
    scene.link(shape, right);
    scene.extend(shape, {"LayerElementNormal",
                         {0},
                         {{"MappingInformationType", {"AllSame"}},
                          {"ReferenceInformationType", {"Direct"}},
                          {"Normals", {FbxScene::Doubles{0, 0, 1}}}}});
    scene.assign_materials(shape, {0, 1, 1});
    for (const char* name : {"oak", "tin"}) scene.material(left, name, {FbxScene::vector("DiffuseColor", x_axis)});
    for (const char* name : {"ash", "lead"}) scene.material(right, name, {FbxScene::vector("DiffuseColor", y_axis)});
    const sb::Model model = through_ufbx(scene);
    std::string listed;
    for (const sb::Mesh& mesh : model.meshes) {
        listed += mesh.name + " " + model.materials.at(mesh.material).name + (mesh.visible ? ", " : " hidden, ");
        float area = 0;
        for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
            const auto corner = [&](std::size_t at) { return mesh.positions[mesh.indices[i + at]]; };
            area += glm::length(glm::cross(corner(1) - corner(0), corner(2) - corner(0))) / 2;
        }
        CHECK(area == (mesh.primitive == 0 ? 3 : 1));
        CHECK(mesh.positions.size() == (mesh.primitive == 0 ? 6 : 4));
    }
    CHECK(listed == "left oak, left tin, right ash hidden, right lead hidden, ");
    CHECK(model.materials[0].base_color == glm::vec4{1, 0, 0, 1});
}

TEST_CASE("load_fbx: materials, and images that are embedded, beside the file or out of bounds") {
    FbxScene scene = fbx_textured();
    check_fbx_textured(through_ufbx(scene));

    const Id node = scene.node("badge");
    scene.mesh(node);
    const Id paint = scene.material(node, "paint", {FbxScene::number("Opacity", 1)});
    const Id logo = scene.texture(paint, "DiffuseColor", "logo.png", {FbxScene::whole("WrapModeV", 1)});
    scene.link(scene.add("Video", "logo", "Clip", {{"RelativeFilename", {"logo.png"}}, {"Content", {"inside"}}}), logo);
    scene.texture(paint, "EmissiveColor", "../secret.png");
    const Folder folder;
    folder.write("secret.png", "secret");
    folder.write("model/bumps.png", "beside");
    const std::vector<std::uint8_t> file = scene.bytes();
    const sb::Model model = *sb::load_fbx(folder.write("model/sign.fbx", {file.begin(), file.end()}));
    const sb::Material& badge = model.materials.at(1);
    CHECK(model.images.at(model.materials[0].normal_image).encoded == bytes_of("beside"));
    CHECK(model.images.at(badge.base_color_image).encoded == bytes_of("inside"));
    CHECK(model.images.at(badge.base_color_image).uri.empty());
    CHECK(badge.base_color_mapping.sampler == sb::Sampler{sb::Wrap::repeat, sb::Wrap::clamp});
    CHECK(badge.alpha_mode == sb::AlphaMode::opaque);
    CHECK(model.images.at(badge.emissive_image).encoded.empty());
    CHECK_WARNED("outside the model's folder", model);
}

TEST_CASE("load_fbx: units, axes and user properties are the file's own, and what is dropped is named") {
    FbxScene scene;
    scene.settings = {FbxScene::whole("UpAxis", 2), FbxScene::whole("FrontAxis", 1),
                      FbxScene::number("UnitScaleFactor", 2.54)};
    const Id node =
        scene.node("crate", 0, {FbxScene::number("mass", 2.5, "AU"), {"P", {"label", "KString", "", "U", "a\\b"}}});
    const Id skin = scene.skin(scene.mesh(node), scene.node("bone"), glm::mat4{1}, glm::mat4{1});
    const sb::Model model = through_ufbx(scene);
    CHECK(model.conventions.up == z_axis);
    CHECK(model.conventions.meters_per_unit == 0.0254f);
    CHECK(vertices_at(model, 0)[2] == z_axis);
    CHECK(model.joint_extras.at(model.rig.find("crate")) == R"({"label":"a\\b","mass":2.5})");
    CHECK(model.clips.empty());
    CHECK(warnings_of(model) == "");

    scene.link(scene.add("NodeAttribute", "lens", "Camera", {}), scene.node("eye"));
    scene.curve(node, "Visibility", "Visibility", {1, 0});
    scene.extend(skin, {"SkinningType", {"DualQuaternion"}});
    scene.link(scene.node("other"),
               scene.link(scene.add("Deformer", "more", "Cluster",
                                    {{"Indexes", {FbxScene::Ints{0}}}, {"Weights", {FbxScene::Doubles{1}}}}),
                          skin));
    const sb::Model lossy = through_ufbx(scene);
    CHECK_WARNED("its cameras keep only their nodes", lossy);
    CHECK_WARNED("the animation of 'Visibility' on 'crate' is dropped", lossy);
    CHECK_WARNED("mesh 'crate': the file skins it with dual quaternions", lossy);
}

TEST_CASE("load_fbx: a file that is cut short anywhere is refused, or has lost nothing") {
    for (const bool binary : {false, true}) {
        const std::vector<FbxNode> chain(2, {{}, 0, 0, {1, 90, 0}});
        const std::vector<std::uint8_t> file = fbx_chain(chain, binary).bytes();
        for (std::size_t size = 0; size < file.size(); size += size + 100 < file.size() ? 7U : 1U) {
            CAPTURE(size);
            const sb::Result<sb::Model> model = sb::load_fbx_from_memory(std::span{file}.first(size), "cut.fbx");
            if (!model) CHECK(model.error().message.starts_with("cut.fbx: "));
            else REQUIRE((model->meshes.size() == 2 && fbx_chain_error(*model, chain, 0.5f) < 1e-3f));
        }
    }
    CHECK_REFUSED("notes.fbx: this is not an FBX file",
                  sb::load_fbx_from_memory(bytes_of("Dear reader, hello."), "notes.fbx"));
    CHECK_REFUSED("gone.fbx: no such file", sb::load_fbx("gone.fbx"));
}

TEST_CASE("load_fbx: the limits hold, and a small file cannot ask for a huge bake") {
    sb::Random random{6};
    FbxScene scene = fbx_chain({random_fbx_node(random), random_fbx_node(random), random_fbx_node(random)}, true);
    CHECK_REFUSED("max_nodes", try_ufbx(scene, {.limits = {.max_nodes = 3}}));
    CHECK_REFUSED("max_hierarchy_depth", try_ufbx(scene, {.limits = {.max_hierarchy_depth = 3}}));
    CHECK_REFUSED("max_hierarchy_depth", try_ufbx(scene, {.limits = {.max_hierarchy_depth = 1}}));
    CHECK_REFUSED("max_influences", try_ufbx(scene, {.limits = {.max_influences = 0}}));
    CHECK_REFUSED("max_file_bytes", try_ufbx(scene, {.limits = {.max_file_bytes = 100}}));

    const std::vector<std::uint8_t> file = scene.bytes();
    const HeapMeter unlimited;
    REQUIRE(sb::load_fbx_from_memory(file, "a.fbx"));
    const std::size_t needed = unlimited.peak();
    CHECK(sb::load_fbx_from_memory(file, "a.fbx", {.limits = {.max_decoded_bytes = 2 * needed}}));
    for (std::size_t limit = needed - 2048; limit > 1000; limit -= limit / 8) {
        const HeapMeter meter;
        const sb::Result<sb::Model> model =
            sb::load_fbx_from_memory(file, "a.fbx", {.limits = {.max_decoded_bytes = limit}});
        CHECK(meter.peak() <= limit + 2048); // Messages are not counted.
        CHECK_REFUSED("max_decoded_bytes", model);
    }

    constexpr double year = 3e7;
    FbxScene endless;
    const Id wheel = endless.node("wheel");
    endless.set_range(0, year);
    SUBCASE("a straight line is two keys, however long") {
        endless.curve(wheel, "Lcl Translation", "X", {0, 1}, FbxScene::linear, year);
        CHECK(through_ufbx(endless).clips.at(0).track(1, sb::Channel::translation)->times.size() == 2);
    }
    SUBCASE("a loop") {
        endless.repeat_for_ever(endless.curve(wheel, "Lcl Translation", "X", {0, 1}));
        CHECK_REFUSED("clip 'take': node 'wheel': it asks for more work", try_ufbx(endless));
    }
    SUBCASE("a spin") {
        endless.curve(wheel, "Lcl Rotation", "X", {0, 1e10f}, FbxScene::linear, year);
        CHECK_REFUSED("it asks for more work", try_ufbx(endless, {.limits = {.max_decoded_bytes = 1U << 26U}}));
    }
}
