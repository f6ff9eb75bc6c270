#include "fixtures.hpp"

namespace test {
namespace {

// The keys of a saved file in order, without "type".
std::string keys_of(const std::string& text) {
    std::string keys;
    for (std::size_t end = text.find("\": "); end != std::string::npos; end = text.find("\": ", end + 1)) {
        const std::size_t start = text.rfind('"', end - 1) + 1;
        if (const std::string key = text.substr(start, end - start); key != "type") keys += key + " ";
    }
    return keys;
}

TEST_CASE("each effect of the gallery loads, and is in its saved form") {
    std::size_t count = 0;
    for (const auto& entry : std::filesystem::directory_iterator{source_dir / "examples" / "effects"}) {
        const std::string name = entry.path().filename().string();
        if (!name.ends_with(".effect.json")) continue;
        ++count;
        const sb::Result<sb::EffectAsset> asset = sb::load_effect(entry.path());
        REQUIRE_MESSAGE(asset, asset.error().message);
        CHECK_MESSAGE((*sb::save_effect(asset->desc()) == text_of(entry.path())), name, " changes when it is saved");
    }
    CHECK(count >= 12);
}

TEST_CASE("the published schema is that of today's fields") {
    CHECK_MESSAGE((text_of(source_dir / "docs" / "effect.schema.json") == sb::effect_schema()),
                  "write it again: inspect --schema > docs/effect.schema.json");
}

TEST_CASE("a schema has the library's modules, with their help, units, defaults and ranges") {
    std::string schema = sb::effect_schema(game_library());
    std::erase_if(schema, [](char letter) { return letter == ' ' || letter == '\n'; });
    CHECK(schema.find(R"("type":{"const":"magnet"},"pull":{"description":"Howharditpulls.Unit:units/s^2.",)"
                      R"("default":0.75,"anyOf":[{"type":"number","minimum":0,"maximum":100})") != std::string::npos);
}

TEST_CASE("an effect file of version 1 opens whole") {
    const std::string text = text_of(source_dir / "tests" / "stored" / "fields_1.effect.json");
    REQUIRE(resaved(text) == text);

    const sb::EffectAssetDesc desc = sb::parse_effect(text, game_library())->desc();
    const sb::EffectLayer& layer = desc.layers.at(0);
    CHECK(std::get<sb::fx::Color>(desc.parameters.at(2)).value == glm::vec4{8.25f, 8.375f, 8.5f, 1});
    CHECK(layer.space == sb::Space::local);
    CHECK(layer.emitter.source.on == sb::fx::Moment::birth);
    CHECK(layer.emitter.start.orientation == sb::fx::Orientation::random);
    CHECK(layer.emitter.start.palette[1].at == 0.75f);
    CHECK(std::get<sb::fx::VectorField>(layer.modules.at(6)).vectors.at(7) == glm::vec3{8, -8, 0.5f});
    const glm::quat turn = std::get<sb::Box>(std::get<sb::fx::Collide>(layer.modules.at(9)).solids.at(2)).rotation;
    CHECK(glm::vec2{turn.y, turn.w} == glm::vec2{0.6f, 0.8f});
    CHECK(std::get<sb::fx::Sprites>(layer.renderer).facing == sb::fx::Facing::velocity);
    CHECK(layer.material.blend == sb::fx::Blend::opaque);
    CHECK(layer.material.order == -3);
    CHECK(desc.layers.at(2).emitter.start.lifetime.value.high == sb::endless);
    CHECK(std::get<sb::fx::Beams>(desc.layers.at(4).renderer).to.anchor == sb::fx::Anchor::particle);
}

// A file leaves the defaults out, so changing one would change the effects that people have saved.
TEST_CASE("the defaults of version 1 are still the defaults") {
    CHECK(keys_of(resaved(text_of(source_dir / "tests" / "stored" / "defaults_1.effect.json"))) ==
          "version parameters name name name layers emitter bursts modules solids normal "
          "emitter shape emitter shape emitter shape emitter shape emitter shape "
          "renderer renderer renderer renderer renderer renderer ");
}

} // namespace
} // namespace test
