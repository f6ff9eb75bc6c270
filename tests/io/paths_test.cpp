// Every reader, on names that no single code page can hold. matrix.py also runs this under Wine.
#include "../stored/scene.hpp"
#include "gltf_writer.hpp"

#include <sparkbone/graph.hpp>
#include <sparkbone/io/bvh.hpp>
#include <sparkbone/io/effect.hpp>
#include <sparkbone/io/graph.hpp>
#include <sparkbone/io/motion.hpp>

namespace test {
namespace {

const std::filesystem::path foreign_folder = u8"Zoë 角色 игра 🎮";

std::string stored_text(const char* name) {
    const std::vector<std::uint8_t> bytes = stored::bytes_of(name);
    return {bytes.begin(), bytes.end()};
}

TEST_CASE("files cooked on Linux open under any name, and save as the same bytes") {
    const Folder folder;
    const auto copied = [&](const char* name) {
        return folder.write(foreign_folder / u8"騎士.sbm", stored_text(name));
    };
    const sb::Result<sb::Model> figure = sb::load_model(copied("figure_1.sbm"));
    REQUIRE_MESSAGE(figure, figure.error().message);
    CHECK((*sb::save_model(*figure) == stored::bytes_of("figure_1.sbm")));
    CHECK(sb::load_clips(copied("walk_1.sbm"), figure->rig)->at(0).name() == "Walk");
    CHECK((*sb::save_motion_database(*sb::load_motion_database(copied("motion_1.sbm"))) ==
           stored::bytes_of("motion_1.sbm")));
}

TEST_CASE("a glTF file finds its buffer by a name that is not ASCII, escaped or not") {
    const Folder folder;
    const Triangle file;
    folder.write(foreign_folder / u8"données/角.bin", file.buffer);
    const auto with_uri = [&](const std::string& uri) {
        return folder.write(foreign_folder / u8"騎士.gltf", file.json(file.scene, R"("uri":")" + uri + "\","));
    };
    for (const char* uri : {"données/角.bin", "donn%C3%A9es/%E8%A7%92.bin", R"(donn\u00e9es\\\u89d2.bin)"})
        Triangle::check(sb::load_gltf(with_uri(uri)));
    folder.write(u8"角.bin", file.buffer);
    for (const char* uri : {"../角.bin", R"(..\\角.bin)", "C:/角.bin", "C:角.bin", "/角.bin"})
        CHECK_REFUSED("outside the model's folder", sb::load_gltf(with_uri(uri)));
}

TEST_CASE("a BVH clip is named after its file in UTF-8") {
    const Folder folder;
    const sb::Result<sb::Model> model = sb::load_bvh(folder.write(
        foreign_folder / u8"歩く é.bvh", "HIERARCHY\r\nROOT a\r\n{\r\nOFFSET 0 0 0\r\nCHANNELS 1 Xposition\r\n}\r\n"
                                         "MOTION\r\nFrames: 2\r\nFrame Time: 0.5\r\n0\r\n1\r\n"));
    REQUIRE_MESSAGE(model, model.error().message);
    CHECK(model->clips.at(0).name() == "歩く é");
}

TEST_CASE("effects, graphs and their sub-graphs open under names that are not ASCII") {
    const Folder folder;
    const sb::Result<sb::EffectAsset> effect = sb::load_effect(folder.write(
        foreign_folder / u8"炎.effect.json", R"({"version": 1, "layers": [{"name": "火", "delay": 0.25}]})"));
    REQUIRE_MESSAGE(effect, effect.error().message);
    CHECK(effect->desc().layers.at(0).name == "火");

    folder.write(foreign_folder / u8"歩く.graph.json",
                 R"({"version": 1, "nodes": [{"type": "play", "name": "Walk"}]})");
    const std::filesystem::path outer =
        folder.write(foreign_folder / u8"é.graph.json",
                     R"({"version": 1, "nodes": [{"type": "sub_graph", "name": "legs", "graph": "歩く"}]})");
    CHECK(failure(sb::load_graph(outer, stored::figure())) == "(it succeeded)");
}

TEST_CASE("an error names its file in UTF-8") {
    const Folder folder;
    const std::filesystem::path missing = folder.path / foreign_folder / u8"無";
    const char* message = "Zoë 角色 игра 🎮/無: no such file";
    CHECK_REFUSED(message, sb::load_model(missing));
    CHECK_REFUSED(message, sb::load_motion_database(missing));
    CHECK_REFUSED(message, sb::load_gltf(missing));
    CHECK_REFUSED(message, sb::load_bvh(missing));
    CHECK_REFUSED(message, sb::load_effect(missing));
    CHECK_REFUSED(message, sb::load_graph(missing, stored::figure()));
}

} // namespace
} // namespace test
