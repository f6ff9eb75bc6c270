// Expected values are those of the glTF 2.0 specification and of its extensions.
#include "gltf_writer.hpp"

using namespace test;

// The host's stb_image, which tinygltf shares.
extern "C" void stbi_set_flip_vertically_on_load(int flip);

namespace {

// A triangle with three sets of texture coordinates, and five textures of five images.
struct Textured : Triangle {
    std::string samplers = "{}";

    Textured() {
        for (const float set : {1.0f, 2.0f, 3.0f}) add<float>("VEC2", 3, {0, 0, set, 0, 0, set});
        scene = replaced(scene, R"("WEIGHTS_0":2})",
                         R"("WEIGHTS_0":2,"TEXCOORD_0":5,"TEXCOORD_1":6,"TEXCOORD_2":7},"material":0)");
    }
    [[nodiscard]] sb::Model with(const std::string& material) const {
        std::string images = red_over_blue;
        for (int i = 1; i < 5; ++i) images += "," + red_over_blue;
        const sb::Result<sb::Model> model = load(
            scene + R"(,"images":[)" + images + R"(],"samplers":[)" + samplers +
            R"(],"textures":[{"source":4,"sampler":0},{"source":3},{"source":2},{"source":1},{"source":0}],"materials":[)" +
            material + "]");
        REQUIRE_MESSAGE(model, model.error().message);
        return *model;
    }
};

const std::string plain_texture = R"({"pbrMetallicRoughness":{"baseColorTexture":{"index":0}}})";

} // namespace

TEST_CASE("an empty material has glTF's defaults, and a full one keeps every field") {
    const sb::Material empty = Textured{}.with("{}").materials.at(0);
    CHECK(
        (empty.metallic == 1 && empty.roughness == 1 && empty.alpha_cutoff == 0.5f && empty.emissive == glm::vec3{0}));
    CHECK((empty.alpha_mode == sb::AlphaMode::opaque && !empty.double_sided && !empty.unlit && empty.extras.empty()));
    for (const auto image : sb::material_images) CHECK(empty.*image == sb::no_index);

    const sb::Material full = Textured{}
                                  .with(R"({"alphaMode":"MASK","alphaCutoff":0.25,"doubleSided":true,
        "pbrMetallicRoughness":{"metallicFactor":0.5,"roughnessFactor":0.75,"baseColorTexture":{"index":0},"metallicRoughnessTexture":{"index":1}},
        "normalTexture":{"index":2,"scale":-2},"occlusionTexture":{"index":3,"strength":0.125,"texCoord":1},
        "emissiveTexture":{"index":4},"emissiveFactor":[1,0.5,0],
        "extensions":{"KHR_materials_emissive_strength":{"emissiveStrength":8},"KHR_materials_unlit":{}}})")
                                  .materials.at(0);
    CHECK((full.alpha_mode == sb::AlphaMode::mask && full.alpha_cutoff == 0.25f && full.double_sided && full.unlit));
    CHECK((full.metallic == 0.5f && full.roughness == 0.75f && full.normal_scale == -2 &&
           full.occlusion_strength == 0.125f));
    CHECK(full.emissive == glm::vec3{8, 4, 0});
    for (std::size_t i = 0; i < 5; ++i) CHECK(full.*sb::material_images[i] == 4 - i);
    CHECK((full.occlusion_mapping.second_uvs && !full.normal_mapping.second_uvs));
    CHECK(Textured{}.with(R"({"alphaMode":"BLEND"})").materials[0].alpha_mode == sb::AlphaMode::blend);
    CHECK(warns(Textured{}.with(R"({"alphaMode":"blend"})"), "alphaMode 'blend'"));
}

TEST_CASE("samplers") {
    using enum sb::Filter;
    using enum sb::Wrap;
    const std::pair<const char*, sb::Sampler> cases[] = {
        {"{}", {repeat, repeat, linear, linear, true, linear}},
        {R"({"wrapS":33071,"wrapT":33648,"magFilter":9728})", {clamp, mirror, nearest, linear, true, linear}},
        {R"({"minFilter":9728})", {repeat, repeat, linear, nearest, false, linear}},
        {R"({"minFilter":9729})", {repeat, repeat, linear, linear, false, linear}},
        {R"({"minFilter":9984})", {repeat, repeat, linear, nearest, true, nearest}},
        {R"({"minFilter":9985})", {repeat, repeat, linear, linear, true, nearest}},
        {R"({"minFilter":9986})", {repeat, repeat, linear, nearest, true, linear}},
        {R"({"minFilter":9987})", {repeat, repeat, linear, linear, true, linear}}};
    Textured file;
    for (const auto& [text, expected] : cases) {
        file.samplers = text;
        CHECK_MESSAGE(file.with(plain_texture).materials[0].base_color_mapping.sampler == expected, file.samplers);
    }
}

TEST_CASE("each map is looked up where its own set and transform put it") {
    sb::Random random{14};
    for (int round = 0; round < 40; ++round) {
        glm::vec2 expected[2];
        std::string uses[2];
        for (std::size_t map = 0; map < 2; ++map) {
            const std::size_t set = below(random, 3);
            const float angle = random.uniform(-3, 3);
            const glm::vec2 scale{random.uniform(0.5f, 4), random.uniform(-4, -0.5f)};
            const float across = static_cast<float>(set + 1) * scale.x; // The second vertex is at (set + 1, 0).
            expected[map] = glm::vec2{std::cos(angle), -std::sin(angle)} * across + glm::vec2{0.25f, 0.5f};
            uses[map] = R"({"index":0,"texCoord":)" + std::to_string(set) +
                        R"(,"extensions":{"KHR_texture_transform":{"offset":[0.25,0.5],"rotation":)" +
                        std::to_string(angle) + R"(,"scale":[)" + std::to_string(scale.x) + "," +
                        std::to_string(scale.y) + "]}}}";
        }
        const sb::Model model = Textured{}.with(R"({"pbrMetallicRoughness":{"baseColorTexture":)" + uses[0] +
                                                R"(},"normalTexture":)" + uses[1] + "}");
        const auto looked_up = [&](const sb::Mapping& it) {
            return it.transform *
                   glm::vec3{(it.second_uvs ? model.meshes[0].second_uvs : model.meshes[0].uvs).at(1), 1};
        };
        CHECK(gap(looked_up(model.materials[0].base_color_mapping), {expected[0], 1}) < 1e-3f);
        CHECK(gap(looked_up(model.materials[0].normal_mapping), {expected[1], 1}) < 1e-3f);
    }
}

TEST_CASE("what a material or a mesh has no place for is warned of") {
    const sb::Model model = Textured{}.with(R"({"pbrMetallicRoughness":{"baseColorTexture":{"index":0}},
        "normalTexture":{"index":1,"texCoord":1},"occlusionTexture":{"index":2,"texCoord":2},"emissiveTexture":{"index":9}})");
    CHECK(warns(model, "occlusionTexture is dropped, since it uses a third set"));
    CHECK(warns(model, "emissiveTexture has no image"));
    CHECK(warns(model, "TEXCOORD_2 is dropped"));
    const Triangle file;
    CHECK(file.load(file.scene)->warnings.empty());
    CHECK(warns(*file.load(file.scene + R"(,"extensionsUsed":["KHR_materials_clearcoat"])"),
                "KHR_materials_clearcoat is ignored"));
    CHECK(warns(*file.load(file.scene + R"(,"cameras":[{}])"), "cameras"));
}

TEST_CASE("only the images in use are decoded, from the top row, whatever the host has told stb_image") {
    for (const int flip : {1, 0}) {
        stbi_set_flip_vertically_on_load(flip);
        const sb::Model model = Textured{}.with(plain_texture);
        CHECK(model.images[4].pixels == std::vector<std::uint8_t>{255, 0, 0, 255, 0, 0, 255, 255});
        CHECK((model.images[0].pixels.empty() && !model.images[0].encoded.empty()));
    }
}

TEST_CASE("extras come back as JSON text") {
    Textured file;
    file.scene = replaced(file.scene, R"({"name":"tip"})",
                          R"({"name":"tip","extras":{"say":"a\"b\\\n\u00e9", "n":[1.50,true,null]}})");
    file.scene = replaced(file.scene, R"("primitives")", R"("extras":7,"primitives")");
    file.scene = replaced(file.scene, R"("channels")", R"("extras":"loop","channels")");
    file.scene += R"(,"extras":{"by":1},"scenes":[{"extras":[2]}])";
    const sb::Model model = file.with(R"({"extras":{"shader":"toon"}})");
    CHECK(model.materials[0].extras == R"({"shader":"toon"})");
    CHECK(model.joint_extras ==
          std::vector<std::string>{"", "", "{\"n\":[1.50,true,null],\"say\":\"a\\\"b\\\\\\u000a\xc3\xa9\"}"});
    CHECK(model.meshes[0].extras == "7");
    CHECK(model.clip_extras == std::vector<std::string>{R"("loop")"});
    CHECK(model.extras == R"({"by":1})");
    CHECK(model.scene_extras == "[2]");
}
