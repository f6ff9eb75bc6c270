#include "gltf_writer.hpp"

using namespace test;

namespace {

std::string pointing_at(const std::string& pointer) {
    return R"({"path":"pointer","extensions":{"KHR_animation_pointer":{"pointer":")" + pointer + R"("}}})";
}
const std::string tip_translation = R"({"node":2,"path":"translation"})";

} // namespace

TEST_CASE("one scene is chosen by name or index, and brings the joints that its skins need") {
    const Triangle file;
    const std::string text =
        replaced(file.json(file.scene + R"(,"scenes":[{"name":"prop","nodes":[3]},{"name":"hero","nodes":[0]}])"),
                 R"({"name":"tip"})", R"({"name":"tip"},{"name":"crate","mesh":0})");
    CHECK(file.load_text(text)->meshes.size() == 2);
    CHECK(warns(*file.load_text(text), "LoadOptions::scene chooses among 0 'prop', 1 'hero'"));
    for (const char* hero : {"hero", "1"}) {
        const sb::Result<sb::Model> model = file.load_text(text, {.scene = hero});
        Triangle::check(model);
        CHECK((model->meshes.size() == 1 && model->rig.size() == 3 && model->warnings.empty()));
    }
    const sb::Model prop = *file.load_text(text, {.scene = "prop"});
    CHECK((prop.rig.size() == 1 && prop.meshes.at(0).name == "crate" && prop.clips.empty()));
    CHECK(prop.source_nodes == std::vector<std::size_t>{3});
    CHECK_REFUSED("no scene 'Hero'; the scenes are 0 'prop', 1 'hero'", file.load_text(text, {.scene = "Hero"}));
}

TEST_CASE("a hidden node hides the meshes on it and below it") {
    const Triangle file;
    const sb::Model model = *file.changed(
        R"({"name":"tip"})", R"({"mesh":0,"children":[3],"extensions":{"KHR_node_visibility":{"visible":false}}},
        {"mesh":0,"extensions":{"KHR_node_visibility":{"visible":true}}})");
    REQUIRE(model.meshes.size() == 3);
    CHECK((model.meshes[0].visible && !model.meshes[1].visible && !model.meshes[2].visible));
}

TEST_CASE("animation pointers drive joints and morph weights, and any other is warned of") {
    Triangle file;
    Triangle::check(file.changed(tip_translation, pointing_at("/nodes/2/translation")));
    for (const char* other :
         {"/materials/0/emissiveFactor", "/nodes/9/translation", "/nodes/x/scale", "/nodes/2/translation/0", "/"})
        CHECK_MESSAGE(warns(*file.changed(tip_translation, pointing_at(other)), "is skipped"), std::string{other});

    file.add<float>("VEC3", 3, {0, 0, 0, 0, 4, 0, 0, 0, 0});
    file.add<float>("SCALAR", 4, {0, 0, 1, 0.5f});
    file.scene = replaced(
        file.scene, R"("WEIGHTS_0":2})",
        R"("WEIGHTS_0":2},"targets":[{"POSITION":0},{"POSITION":5}],"extras":{"targetNames":["wide","tall"]})");
    const std::string scene = file.scene;
    file.scene = replaced(scene, R"("output":4)", R"("output":3)");
    Triangle::check(file.changed(tip_translation, pointing_at("/nodes/0/weights/1")), {1.5f, 2, 0});
    file.scene = replaced(scene, R"("output":4)", R"("output":6)");
    const sb::Result<sb::Model> both = file.changed(tip_translation, pointing_at("/nodes/0/weights"));
    Triangle::check(both, {2.25f, 1, 0});
    CHECK(both->rig.desc().morphs.at(1).name == "tall");
}

TEST_CASE("normals that are not finite are recomputed, and the others kept") {
    Triangle file;
    file.add<float>("VEC3", 3, {1, 0, 0, std::nanf(""), 0, 0, 0, infinite, 0});
    const sb::Model model = *file.changed(R"("POSITION":0)", R"("POSITION":0,"NORMAL":5)");
    CHECK(model.meshes[0].normals == std::vector<glm::vec3>{x_axis, z_axis, z_axis});
    CHECK(warns(model, "normals that are not finite"));
    CHECK_REFUSED("finite", file.changed(R"("POSITION":0)", R"("POSITION":5)"));
}
