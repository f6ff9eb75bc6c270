// max_decoded_bytes, held against what the heap really hands out.
#include "fixtures.hpp"
#include "heap.hpp"

#include <sparkbone/io/assimp.hpp>
#include <sparkbone/io/bvh.hpp>
#include <sparkbone/io/cooked.hpp>
#include <sparkbone/io/gltf.hpp>

using namespace test;

namespace {

constexpr std::size_t message_bytes = 2048; // Messages are not counted.

template <std::invocable<std::size_t> Item> std::string joined(std::size_t count, const char* between, Item item) {
    std::string text;
    for (std::size_t i = 0; i < count; ++i) text.append(i > 0 ? between : "").append(item(i));
    return text;
}

std::string repeated(std::size_t count, const char* between, const std::string& item) {
    return joined(count, between, [&](std::size_t) { return item; });
}

// A load never holds more than its limit, and is not refused at twice what it really needs.
template <std::invocable<const sb::LoadOptions&> Load> void check_limit_is_real(sb::Random& random, Load load) {
    const HeapMeter unlimited;
    const std::string why = failure(load({}));
    const std::size_t needed = unlimited.peak();
    REQUIRE_MESSAGE(load({}), why);
    CHECK(load({.limits = {.max_decoded_bytes = 2 * needed + message_bytes}}));
    for (int i = 0; i < 12; ++i) {
        const std::size_t limit = i == 0 ? needed - needed / 50 : below(random, needed);
        const HeapMeter meter;
        const sb::Result<sb::Model> model = load({.limits = {.max_decoded_bytes = limit}});
        const std::size_t peak = meter.peak();
        CHECK(peak <= limit + message_bytes);
        if (!model) CHECK_REFUSED("max_decoded_bytes", model);
    }
}

std::string random_bvh(sb::Random& random) {
    const std::size_t joints = 1 + below(random, 40);
    const std::size_t frames = 1 + below(random, 600);
    const std::size_t moving_every = 1 + below(random, 7);
    const std::string joint = "JOINT " + std::string(1 + below(random, 2000), '\xe9') +
                              "\n{ OFFSET 0 1 0 CHANNELS 2 Xposition Zrotation End Site\n{ OFFSET 1 0 0 } }\n";
    const auto row = [&](std::size_t) {
        return joined(2 * joints, " ",
                      [&](std::size_t i) { return std::to_string(i / 2 % moving_every == 0 ? below(random, 90) : 1); });
    };
    return "HIERARCHY\nROOT a\n{\n" + repeated(joints, "", joint) + "}\nMOTION\nFrames: " + std::to_string(frames) +
           "\nFrame Time: 0.1\n" + joined(frames, "\n", row);
}

// Each part is either small or large, so that every one of them is at times most of the file.
std::string random_gltf(sb::Random& random) {
    const auto size = [&](std::size_t most) { return 1 + below(random, below(random, 3) == 0 ? most : 3); };
    const std::size_t vertices = 3 * size(1000);
    const std::size_t nodes = size(60);
    const std::size_t targets = size(6);
    const std::size_t keys = size(2000);
    const std::size_t data = 3 * size(100'000);
    const std::string name = R"("name":")" + std::string(size(5000), 'n') + '"';
    const auto zeros = [](const char* type, std::size_t count, int component = 5126) {
        return R"({"type":")" + std::string{type} + R"(","componentType":)" + std::to_string(component) +
               R"(,"count":)" + std::to_string(count) + "}";
    };
    const auto channel = [](std::size_t node) {
        return R"({"sampler":0,"target":{"path":"translation","node":)" + std::to_string(node) + "}}";
    };
    const std::string clip =
        "{" + name + R"(,"samplers":[{"input":3,"output":4}],"channels":[)" + joined(nodes, ",", channel) + "]}";
    std::string text = R"({"asset":{"version":"2.0"},"extras":[)" + repeated(size(5000), ",", "[1.2345678901234567]");
    text += R"(],"buffers":[{"byteLength":)" + std::to_string(data) + R"(,"uri":"data:;base64,)" +
            std::string(data / 3 * 4, 'A');
    text += R"("}],"accessors":[)" + zeros("VEC3", vertices) + "," + zeros("VEC4", vertices) + "," +
            zeros("VEC4", vertices, 5123);
    text += "," + zeros("SCALAR", keys) + "," + zeros("VEC3", keys) + R"(],"skins":[{"joints":[0]}],"nodes":[)";
    text += repeated(nodes, ",", "{" + name + (below(random, 2) == 0 ? R"(,"mesh":0,"skin":0})" : R"(,"mesh":0})"));
    text += R"(],"meshes":[{"primitives":[{"attributes":{"POSITION":0,"COLOR_0":0,"WEIGHTS_0":1,"JOINTS_0":2},"mode":)";
    text += std::to_string(4 + below(random, 3)) + R"(,"targets":[)" + repeated(targets, ",", R"({"POSITION":0})");
    return text + R"(]}]}],"animations":[)" + repeated(size(8), ",", clip) + "]}";
}

} // namespace

TEST_CASE("a BVH is held to what it really allocates") {
    sb::Random random{1};
    for (int i = 0; i < 24; ++i) {
        CAPTURE(i);
        const std::string text = random_bvh(random);
        std::string wide = "\xff\xfe";
        for (const char letter : text) wide += {letter, '\0'};
        const std::vector<std::uint8_t> file = bytes_of(i % 4 == 0 ? wide : text);
        check_limit_is_real(
            random, [&](const sb::LoadOptions& options) { return sb::load_bvh_from_memory(file, "a.bvh", options); });
    }
}

TEST_CASE("a glTF file is held to what it really allocates") {
    sb::Random random{2};
    for (int i = 0; i < 40; ++i) {
        CAPTURE(i);
        const std::vector<std::uint8_t> file = bytes_of(random_gltf(random));
        check_limit_is_real(
            random, [&](const sb::LoadOptions& options) { return sb::load_gltf_from_memory(file, "a.gltf", options); });
    }
}

TEST_CASE("a cooked file is held to what it really allocates") {
    sb::Random random{3};
    for (int i = 0; i < 12; ++i) {
        CAPTURE(i);
        const std::vector<std::uint8_t> file =
            *sb::save_model(*sb::load_gltf_from_memory(bytes_of(random_gltf(random)), "a.gltf"));
        check_limit_is_real(random,
                            [&](const sb::LoadOptions& options) { return sb::load_model(file, {}, options.limits); });
    }
}

TEST_CASE("cooked clips are hardly larger than their blocks, and a load needs little more than its file" *
          NEEDS(corpus)) {
    for (const char* name : {"Knight.glb", "AnimationLibrary_Godot_Standard.gltf"}) {
        const sb::Result<sb::Model> once =
            sb::load_gltf(std::string{CORPUS "/models/"} + name, {.decode_images = false});
        if (!once) {
            MESSAGE("skipped: there is no corpus");
            return;
        }
        std::size_t blocks = 0;
        for (const sb::Clip& clip : once->clips) blocks += clip.size_bytes();
        CHECK(sb::save_clips(once->clips, once->rig)->size() < blocks + blocks / 20);
        sb::Model model = *once;
        const Folder folder;
        for (int times = 1; times <= 10; ++times) {
            const std::vector<std::uint8_t> file = *sb::save_model(model);
            const std::filesystem::path path = folder.write("a.sbm", {file.begin(), file.end()});
            const HeapMeter meter;
            CHECK(sb::load_model(path));
            CHECK(meter.peak() < file.size() + file.size() / 2);
            model.meshes.insert(model.meshes.end(), once->meshes.begin(), once->meshes.end());
            model.clips.insert(model.clips.end(), once->clips.begin(), once->clips.end());
        }
    }
}

TEST_CASE("a file beside the model is counted before it is read") {
    const Folder folder;
    folder.write("big.bin", std::string(1'000'000, 'x'));
    const auto path =
        folder.write("a.gltf", R"({"asset":{"version":"2.0"},"buffers":[{"uri":"big.bin","byteLength":8}]})");
    const HeapMeter meter;
    CHECK_REFUSED("max_decoded_bytes", sb::load_gltf(path, {.limits = {.max_decoded_bytes = 100'000}}));
    CHECK(meter.peak() < 100'000);
}

TEST_CASE("images get only the memory that the rest of the model leaves") {
    // 32 by 32 pixels.
    const std::string image = R"({"uri":"data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAACAAAAAgCAIAAAD8GO2jAAAAPElEQV)"
                              R"(R4Ae3SsQ0AMAgEMUZndEZwRXepT0Gyfvb5zfP/2wEKRxQRBRi0oogowKAVRUQBBq0oIgowaEUkOi3eAFuU2J)"
                              R"(tlAAAAAElFTkSuQmCC"})";
    const auto texture = [](std::size_t i) { return R"({"source":)" + std::to_string(i) + "}"; };
    const auto material = [](std::size_t i) { return R"({"normalTexture":{"index":)" + std::to_string(i) + "}}"; };
    const std::vector<std::uint8_t> file = bytes_of(
        R"({"asset":{"version":"2.0"},"nodes":[{"mesh":0}],"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],
            "accessors":[{"componentType":5126,"count":3000,"type":"VEC3"}],"images":[)" +
        repeated(200, ",", image) + R"(],"textures":[)" + joined(200, ",", texture) + R"(],"materials":[)" +
        joined(200, ",", material) + "]}");
    for (std::size_t limit = 700'000; limit < 1'000'000; limit += 50'000) {
        const HeapMeter meter;
        const sb::Result<sb::Model> model =
            sb::load_gltf_from_memory(file, "a.gltf", {.limits = {.max_decoded_bytes = limit}});
        const std::size_t peak = meter.peak();
        REQUIRE_MESSAGE(model, model.error().message);
        CHECK(peak <= limit + 100 * 256); // A hundred warnings.
        CHECK(model->meshes.at(0).normals.size() == 3000);
        CHECK(model->images.front().pixels.size() == 32 * 32 * 4);
        CHECK(!model->images.back().encoded.empty());
        CHECK(model->warnings.at(0).find("max_decoded_bytes") != std::string::npos);
    }
}

TEST_CASE("a small file cannot reuse its budget for ever") {
    // Each clip reads 36 MB of keys that fold to one.
    const std::string clip =
        R"({"samplers":[{"input":0,"output":1}],"channels":[{"sampler":0,"target":{"path":"scale","node":0}}]})";
    const std::string text =
        R"({"asset":{"version":"2.0"},"nodes":[{}],"accessors":[{"componentType":5126,"count":1000000,"type":"SCALAR"},
        {"componentType":5126,"count":1000000,"type":"VEC3"}],"animations":[)";
    const auto load = [&](std::size_t clips) {
        return sb::load_gltf_from_memory(bytes_of(text + repeated(clips, ",", clip) + "]}"), "a.gltf",
                                         {.limits = {.max_decoded_bytes = 40'000'000}});
    };
    CHECK(load(3));
    CHECK_REFUSED("max_decoded_bytes", load(100));
}

TEST_CASE("what comes through Assimp fits the limit, with its keys and images") {
    sb::Random random{3};
    for (int i = 0; i < 6; ++i) {
        const std::size_t faces = 1 + below(random, 5000);
        const std::size_t keys = 2 + below(random, 3000);
        const auto number = [](std::size_t it) { return std::to_string(it); };
        const std::vector<std::uint8_t> obj =
            bytes_of("mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\n" + repeated(faces, "\n", "f 1 2 3"));
        const std::vector<std::uint8_t> fbx = bytes_of(
            "FBXHeaderExtension: { FBXVersion: 7400 }\nObjects: {\nModel: 1,\"Model::a\",\"Null\" { Version: 232 }\n"
            "AnimationStack: 2,\"AnimStack::s\",\"\" { }\nAnimationLayer: 3,\"AnimLayer::l\",\"\" { }\n"
            "AnimationCurveNode: 4,\"AnimCurveNode::T\",\"\" { }\nAnimationCurve: 5,\"AnimCurve::\",\"\" { KeyTime: *" +
            number(keys) + " { a: " + joined(keys, "000000000,", [&](std::size_t key) { return number(key + 1); }) +
            "000000000 }\nKeyValueFloat: *" + number(keys) + " { a: " + joined(keys, ",", number) +
            " } }\n}\nConnections: {\nC: \"OO\",1,0\nC: \"OO\",3,2\nC: \"OO\",4,3\n"
            "C: \"OP\",4,1,\"Lcl Translation\"\nC: \"OP\",5,4,\"d|X\"\n}\n");
        // A position, a normal and an index for each corner, and a time and a translation for each key.
        const std::size_t mesh_bytes = faces * 3 * 28;
        const std::size_t clip_bytes = keys * 16;
        const auto load = [&](const std::vector<std::uint8_t>& file, const char* name, std::size_t limit) {
            const auto resolve = [](const std::string& path) {
                return bytes_of(path == "a.mtl" ? "newmtl m\nmap_Kd big.png\n" : std::string(2'000'000, 'x'));
            };
            return sb::load_assimp_from_memory(file, name,
                                               {.resolve_uri = resolve, .limits = {.max_decoded_bytes = limit}});
        };
        CHECK_REFUSED("max_decoded_bytes", load(obj, "a.obj", mesh_bytes));
        CHECK_REFUSED("max_decoded_bytes", load(fbx, "a.fbx", clip_bytes));
        CHECK(load(fbx, "a.fbx", 10 * clip_bytes + 20'000));
        CHECK(load(obj, "a.obj", 4'000'000)->images.at(0).encoded.size() == 2'000'000);
        const HeapMeter meter;
        const sb::Result<sb::Model> model = load(obj, "a.obj", 2 * mesh_bytes + 20'000);
        CHECK(meter.held() <= 2 * mesh_bytes + 20'000);
        REQUIRE_MESSAGE(model, model.error().message);
        CHECK(model->meshes.at(0).indices.size() == 3 * faces);
        CHECK(model->warnings.at(0).find("max_decoded_bytes") != std::string::npos);
    }
}
