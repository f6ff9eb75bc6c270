#include "gltf_writer.hpp"

using namespace test;

TEST_CASE("step, linear and cubic samplers") {
    Triangle file;
    Triangle::check(file.load(file.scene));
    Triangle::check(file.changed(R"("output":4)", R"("output":4,"interpolation":"STEP")"), {1.5f, 0, 0});
    file.add<float>("VEC3", 6, {9, 9, 9, 0, 0, 0, 0, 8, 0, 0, 0, 0, 0, 0, 2, 9, 9, 9});
    Triangle::check(file.changed(R"("output":4)", R"("output":5,"interpolation":"CUBICSPLINE")"), {1.5f, 1, 1});
}

TEST_CASE_TEMPLATE("every component type, plain, normalised and strided", T, std::int8_t, std::uint8_t, std::int16_t,
                   std::uint16_t) {
    constexpr T high = std::numeric_limits<T>::max();
    constexpr T low = std::numeric_limits<T>::min();
    for (const bool normalized : {false, true}) {
        Triangle file;
        file.add<T>("VEC3", 3, {0, 0, 0, 7, high, low, 0, 7, 0, 1, 0, 7}, normalized ? R"(,"normalized":true)" : "",
                    R"(,"byteStride":)" + std::to_string(4 * sizeof(T)));
        const glm::vec3 expected = normalized ? glm::vec3{1, low < 0 ? -1 : 0, 1} : glm::vec3{high, low, 1};
        Triangle::check(file.changed(R"("POSITION":0)", R"("POSITION":5)"), expected);
    }
}

TEST_CASE("sparse accessors, and morph targets with animated weights") {
    Triangle file;
    file.add<std::uint16_t>("SCALAR", 1, {1});
    file.add<float>("VEC3", 1, {0, 4, 0});
    file.accessors +=
        R"(,{"componentType":5126,"count":3,"type":"VEC3","sparse":{"count":1,"indices":{"bufferView":5,"componentType":5123},"values":{"bufferView":6}}})";
    file.scene = replaced(file.scene, R"("WEIGHTS_0":2})", R"("WEIGHTS_0":2},"targets":[{"POSITION":7}])");
    Triangle::check(file.changed(R"("skin":0)", R"("skin":0,"weights":[0.25])"), {1.5f, 1, 1});
    file.scene = replaced(file.scene, R"("output":4)", R"("output":3)");
    Triangle::check(file.changed(R"({"node":2,"path":"translation"})", R"({"node":0,"path":"weights"})"), {1.5f, 2, 0});
}

TEST_CASE("nodes above and between joints, mirrors, several skins and rigid meshes on bones") {
    Triangle file;
    file.add<float>("MAT4", 2,
                    {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1, 0, 0, 1});
    file.scene = replaced(file.scene, R"("children":[2]},{"name":"tip"}],"skins":[{"joints":[1,2]}])",
                          R"("children":[3]},{"name":"tip","children":[6]},{"translation":[0,5,0],"children":[2]},
        {"matrix":[-2,0,0,0,0,1,0,0,0,0,1,0,0,0,7,1],"children":[1]},{"mesh":0,"skin":1,"translation":[9,9,9]},{"mesh":0,"scale":[2,2,2]}],
        "skins":[{"joints":[1,2]},{"joints":[1,2],"inverseBindMatrices":5}])");
    const sb::Model model = *file.load(file.scene);
    std::map<std::size_t, glm::vec3> by_node;
    for (std::size_t i = 0; i < model.meshes.size(); ++i)
        by_node[model.source_nodes[model.meshes[i].joint]] = vertices_at(model, 0.5f, i)[1];
    CHECK(gap(by_node.at(0), {-3, 5, 8}) < 1e-5f);
    CHECK(gap(by_node.at(5), {-1, 5, 8}) < 1e-5f);
    CHECK(gap(by_node.at(6), {-6, 5, 8}) < 1e-5f);
}

TEST_CASE("any number of influences, whether or not they add up to 1") {
    Triangle file;
    file.add<std::uint16_t>("VEC4", 3, std::vector<std::uint16_t>(12, 0));
    file.add<float>("VEC4", 3, std::vector<float>(12, 0.75f));
    const sb::Result<sb::Model> model = file.changed(R"("WEIGHTS_0":2)", R"("WEIGHTS_0":2,"JOINTS_1":5,"WEIGHTS_1":6)");
    Triangle::check(model, {1.5f, 0, 0.25f});
    CHECK(model->meshes[0].influences == 5);
}

TEST_CASE("lists, strips and fans, without normals; and files with only clips") {
    Writer file;
    file.add<float>("VEC3", 4, {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0});
    file.add<std::uint32_t>("SCALAR", 3, {1, 3, 2});
    using Indices = std::vector<std::uint32_t>;
    for (const auto& each : {std::pair{R"("mode":5)", Indices{0, 1, 2, 1, 3, 2}},
                             {R"("mode":6)", Indices{1, 2, 0, 2, 3, 0}},
                             {R"("indices":1)", Indices{1, 3, 2}}}) {
        const sb::Model model =
            *file.load(std::string{R"("nodes":[{"mesh":0}],"meshes":[{"primitives":[{"attributes":{"POSITION":0},)"} +
                       each.first + "}]}]");
        CHECK(model.meshes[0].indices == each.second);
        CHECK(model.meshes[0].normals[1] == z_axis);
    }
    file.accessors += R"(,{"componentType":5125,"count":3,"type":"SCALAR"})";
    CHECK_REFUSED(
        "indices: accessors[2] has no bufferView",
        file.load(R"("nodes":[{"mesh":0}],"meshes":[{"primitives":[{"attributes":{"POSITION":0},"indices":2}]}])"));
    const sb::Model clips = *Triangle{}.changed(R"(,"mesh":0,"skin":0)", "");
    CHECK(clips.meshes.empty());
    CHECK(pose_at(clips.clips.at(0), 1).local(clips.rig.find("tip")).translation.z == 2);
}

TEST_CASE("images are decoded or left as they are, and a missing one is a warning") {
    const Triangle file;
    const std::string text = file.json(
        file.scene +
        R"(,"images":[{"uri":"gone.png"},{"uri":"data:image/png;base64,)"
        R"(iVBORw0KGgoAAAANSUhEUgAAAAIAAAABCAIAAAB7QOjdAAAADUlEQVR4nGP4zwAE/wEHAAH/4iOeWQAAAABJRU5ErkJggg=="}],
        "textures":[{"source":1}],"materials":[{"pbrMetallicRoughness":{"baseColorFactor":[1,0.5,0,1],"baseColorTexture":{"index":0}}}])");
    const sb::Model model = *file.load_text(text);
    CHECK(model.warnings == std::vector<std::string>{"images[0]: 'gone.png': not in the archive"});
    CHECK(model.materials[0].base_color == glm::vec4{1, 0.5f, 0, 1});
    CHECK(model.images.at(model.materials[0].base_color_image).pixels ==
          std::vector<std::uint8_t>{255, 0, 0, 255, 0, 0, 255, 255});
    CHECK(file.load_text(text, {.decode_images = false})->images[1].encoded.size() == 70);
    CHECK(file.load_text(text, {.limits = {.max_image_side = 1}})->images[1].pixels.empty());
}

TEST_CASE("an image's claimed size is checked before it is decoded") {
    using namespace std::string_literals;
    // Headers of 4096 by 3 pixels with no pixels after them, so decoding could only say that they are damaged.
    const std::string png = "\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR\0\0\x10\0\0\0\0\x03\x08\x02\0\0\0CRC.\0\0\0\0IDAT"s;
    const std::string jpeg = "\xff\xd8\xff\xc0\0\x0b\x08\0\x03\x10\0\x01\x01\x11\0"s;
    for (const std::string& header : {png, jpeg}) {
        sb::Image image;
        image.encoded = bytes_of(header);
        CHECK_REFUSED("4096 by 3 pixels are over LoadLimits::max_image_side",
                      sb::decode_image(image, {.max_image_side = 4095}));
        CHECK_REFUSED("max_decoded_bytes", sb::decode_image(image, {.max_decoded_bytes = 40'000}));
        CHECK_REFUSED("its data is damaged", sb::decode_image(image));
        CHECK(image.encoded == bytes_of(header));
        image.encoded.resize(9);
        CHECK_REFUSED("its data is damaged", sb::decode_image(image));
        image.encoded = bytes_of("GIF89a");
        CHECK_REFUSED("not a PNG or a JPEG", sb::decode_image(image));
    }
}

TEST_CASE("files as people save them") {
    const Triangle file;
    const Folder folder;
    folder.write("my models/d\xc3\xa9j\xc3\xa0 vu+1.bin", file.buffer);
    const std::string text = replaced(file.json(file.scene, R"("uri":"d%C3%A9j\u00e0%20vu+1.bin",)"),
                                      R"("name":"root")", "\"name\":\"r\xc3\xb6\xf6t\",\"translation\":[0,2.5e-1,0]");
    const auto path = folder.write("my models/H\xc3\xa9ros.GLTF", "\xef\xbb\xbf" + replaced(text, "\n", "\r\n"));
    Triangle::check(sb::load_gltf(path), {1.5f, 0.25f, 1});
    CHECK(file.changed(R"("tip")", R"("z","name":"a","name":"last")")->rig.name(2) == "last");
    CHECK(file.changed(R"("tip")", "null")->rig.name(2).empty());
    CHECK(sb::load_gltf(path)->rig.name(1) == "r\xc3\xb6\xc3\xb6t");
}

TEST_CASE("glTF in a locale with a decimal comma" * NEEDS(locale)) {
    const Triangle file;
    const std::string text = replaced(file.json(file.scene), R"("name":"root")", R"("translation":[0,2.5e-1,0])");
    with_comma_locale([&] { Triangle::check(file.load_text(text), {1.5f, 0.25f, 1}); });
}

TEST_CASE("a GLB whose JSON is padded with zeros") {
    const Triangle file;
    const auto number = [](std::size_t value) {
        return std::string{static_cast<char>(value), static_cast<char>(value >> 8U), 0, 0};
    };
    std::string json = file.json(file.scene, "");
    json.resize(json.size() / 4 * 4 + 4);
    const std::string chunks =
        number(json.size()) + "JSON" + json + number(file.buffer.size()) + "BIN" + '\0' + file.buffer;
    const std::string glb = "glTF" + number(2) + number(12 + chunks.size()) + chunks;
    Triangle::check(file.load_text(glb));
    CHECK_REFUSED("cut short", file.load_text(glb.substr(0, glb.size() - 5)));
}

TEST_CASE("a GLB, also after gltfpack has quantised it; a compressed one is refused with the remedy" *
          NEEDS(gltfpack)) {
    if (std::system("command -v gltfpack >/dev/null") != 0) {
        MESSAGE("skipped: gltfpack is not installed");
        return;
    }
    const Triangle file;
    const Folder folder;
    folder.write("data.bin", file.buffer);
    const std::string source =
        folder.write("in.gltf", file.json(file.scene + R"(,"scenes":[{"nodes":[0,1]}])")).string();
    const std::string out = (folder.path / "out.glb").string();
    REQUIRE(std::system(("gltfpack -i " + source + " -o " + out).c_str()) == 0);
    float nearest = infinite;
    for (const glm::vec3& vertex : vertices_at(*sb::load_gltf(out), 0.5f))
        nearest = std::min(nearest, gap(vertex, {1.5f, 0, 1}));
    CHECK(nearest < 1e-3f);
    REQUIRE(std::system(("gltfpack -c -i " + source + " -o " + out).c_str()) == 0);
    CHECK_REFUSED("meshopt_compression; link sparkbone::meshopt, or run gltfpack on it again without -c",
                  sb::load_gltf(out));
}

TEST_CASE("URIs stay inside the model's folder unless the caller allows otherwise") {
    const Triangle file;
    const Folder folder;
    const std::string outside = folder.write("data.bin", file.buffer).string();
    const auto with_uri = [&](const std::string& uri) {
        return folder.write("model/a.gltf", file.json(file.scene, R"("uri":")" + uri + "\","));
    };
    std::filesystem::create_directories(folder.path / "model/sub");
    std::filesystem::create_symlink(outside, folder.path / "model/link.bin");
    for (const std::string& uri : std::vector<std::string>{"../data.bin", "%2e%2e/data.bin", "sub/../../data.bin",
                                                           "..\\\\data.bin", "link.bin", outside}) {
        CHECK_REFUSED("outside the model's folder", sb::load_gltf(with_uri(uri)));
        Triangle::check(sb::load_gltf(with_uri(uri), {.allow_outside_folder = true}));
    }
    CHECK_REFUSED("it is a folder", sb::load_gltf(with_uri("sub")));
    CHECK_REFUSED("resolve_uri", sb::load_gltf_from_memory(bytes_of(file.json(file.scene)), "m"));
}

TEST_CASE("a bad file is refused with its name, the element and the cause") {
    const Triangle file;
    const char* cases[][3] = {
        {R"("2.0")", R"("1.0")", "made.gltf: asset.version is 1.0"},
        {R"("count":3)", R"("count":4)", "accessors[0]: its 4 elements need 48 bytes"},
        {R"("byteOffset":0)", R"("byteOffset":999)", "bufferViews[0] takes 36 bytes from byte 999"},
        {R"("bufferView":0,"componentType":5126,"count":3)", R"("componentType":5126,"count":2000000000)",
         "max_decoded_bytes"},
        {R"("bufferView":0,)",
         R"("sparse":{"count":4,"indices":{"bufferView":1,"componentType":5121},"values":{"bufferView":0}},)",
         "4 sparse values for 3 elements"},
        {R"("bufferView":0,)",
         R"("sparse":{"count":2,"indices":{"bufferView":1,"componentType":5121},"values":{"bufferView":0}},)",
         "sparse index 99 is past its 3 elements"},
        {R"("bufferView":0,)", R"("sparse":{"count":1,"indices":{"bufferView":1,"componentType":5121}},)",
         "accessors[0].sparse.values is missing"},
        {"data.bin", "data:;base64,*", "not valid base64"},
        {R"({"name":"tip"})", R"({"children":[1]})", "cycle"},
        {R"({"name":"tip"})", R"({"scale":[1,1]})", "nodes[2].scale must have 3 numbers"},
        {R"({"name":"tip"})", R"({"scale":[1,1,1e99]})", "nodes[2].scale[2] must be a finite number"},
        {R"("joints":[1,2])", R"("joints":[1,7])", "skins[0].joints[1] is 7"},
        {R"("joints":[1,2])", R"("joints":[1])", "vertex 1 names joint 1"},
        {R"("POSITION":0)", R"("POSITION":"0")", "attributes.POSITION must be a whole number"},
        {R"("output":4)", R"("output":0)", "samplers[0]: its 2 key times need 2 values, but it has 3"},
        {R"("sampler":0)", R"("sampler":3)", "channels[0].sampler is 3"},
        {R"("skins")", R"("extensionsRequired":["ACME_x"],"skins")", "extension ACME_x"},
        {R"("skins")", R"("extensionsRequired":["KHR_draco_mesh_compression"],"skins")", "link sparkbone::draco"},
        {R"("skins":)", R"("skins")", "JSON line 4: expected a colon"},
        {"data.bin", "gone.bin", "buffers[0]: 'gone.bin': not in the archive"},
    };
    for (const auto& each : cases) CHECK_REFUSED(each[2], file.changed(each[0], each[1]));
    const std::string text = file.json(file.scene);
    CHECK_REFUSED("max_json_nesting", file.load(R"("extras":)" + std::string(100000, '[')));
    CHECK_REFUSED("max_nodes", file.load_text(text, {.limits = {.max_nodes = 2}}));
    CHECK_REFUSED("max_hierarchy_depth", file.load_text(text, {.limits = {.max_hierarchy_depth = 1}}));
    CHECK_REFUSED("max_file_bytes", file.load_text(text, {.limits = {.max_file_bytes = 100}}));
    for (std::size_t length = 0; length < text.size(); ++length) REQUIRE_FALSE(file.load_text(text.substr(0, length)));
}
