#include "field_bits.hpp"
#include "random_effect.hpp"

namespace test {
namespace {

// The effect of `sparks_file`.
sb::EffectAssetDesc sparks_desc() {
    return {.parameters = {sb::fx::Number{"power"}},
            .layers = {{.name = "étincelles 🔥",
                        .delay = 0.25f,
                        .emitter = {.rate = {120, "power"},
                                    .shape = sb::FromCone{.angle = 0.3f},
                                    .start = {.speed = {2, 4.5f}, .lifetime = sb::endless}},
                        .modules = {sb::fx::Gravity{{0, -9.81f, 0}}, sb::SizeOverLife{{{0, 1}, {1, 0}}},
                                    sb::fx::Custom{"magnet", {{"pull", sb::Driven<float>{2}}}}},
                        .material = {.texture = "spark", .blend = sb::fx::Blend::additive}}}};
}

void check_loads_as(const std::string& text, const sb::EffectAssetDesc& desc) {
    const sb::Result<sb::EffectAsset> asset = sb::parse_effect(text, game_library());
    REQUIRE_MESSAGE(asset, asset.error().message);
    const std::vector<std::string> found = FieldBits{asset->desc()}.values;
    const std::vector<std::string> wanted = FieldBits{desc}.values;
    const auto [ours, theirs] = std::mismatch(found.begin(), found.end(), wanted.begin(), wanted.end());
    CHECK((ours == found.end() ? "" : *ours) == (theirs == wanted.end() ? "" : *theirs));
}

void check_sparks() {
    check_loads_as(sparks_file, sparks_desc());
    CHECK(*sb::save_effect(sparks_desc(), game_library()) == sparks_file);
}

// The number in a saved file that holds only this one.
std::string spelling_of(float number) {
    const std::string text = *sb::save_effect({.layers = {{.material = {.depth_bias = number}}}});
    const std::size_t start = text.rfind(": ") + 2;
    return text.substr(start, text.find('}', start) - start);
}

std::string as_utf16(std::u16string_view text, bool little_endian) {
    std::string bytes;
    for (const char16_t unit : text)
        for (const int shift : {little_endian ? 0 : 8, little_endian ? 8 : 0})
            bytes += static_cast<char>(unit >> shift);
    return bytes;
}

TEST_CASE("an effect's file holds only what differs from the defaults") {
    check_sparks();
    CHECK(*sb::save_effect({}) == "{\n  \"version\": 1,\n  \"layers\": []\n}\n");
}

TEST_CASE("a file may be laid out and spelt more freely than it is saved") {
    CHECK(resaved(R"({"layers":[{"material":{"blend":"additive","color":[1,1,1],"texture":"sp\u0061rk"},"enabled":true,
        "modules":[{"acceleration":[0.0,-981E-2,0],"type":"gravity"},{"type":"size_over_life","curve":[[0,1],[1,0]]},
        {"glow":[0.5,0.5,0.5,0.5],"pull":2,"type":"magnet"}],"name":"\u00e9tincelles \ud83d\udd25","delay":0.250,
        "emitter":{"start":{"lifetime":[1e30,"endless"],"speed":[2,4.5],"size":[1,1]},"rate":{"times":1.2e2,
        "parameter":"power"},"shape":{"type":"cone","angle":0.30000001192092896}}}],"priority":4.0,
        "parameters":[{"name":"power","type":"number"}],"$schema":"effect.schema.json","version":1})") == sparks_file);
}

TEST_CASE("any effect loads as it was saved, to the bit, and saves as the same bytes") {
    std::string all;
    for (std::uint32_t seed = 0; seed < 150; ++seed) {
        CAPTURE(seed);
        const sb::EffectAssetDesc desc = RandomEffect{seed}.desc;
        const sb::Result<std::string> text = sb::save_effect(desc, game_library());
        REQUIRE_MESSAGE(text, text.error().message);
        check_loads_as(*text, desc);
        CHECK(resaved(*text) == *text);
        all += *text;
    }
    // Each field of each choice was among them.
    const auto was_saved = [&](const std::string& piece) { CHECK_MESSAGE(all.find(piece) != all.npos, piece); };
    const auto check_choice = [&]<std::movable T>(const T& choice) {
        if constexpr (sb::Described<T>) {
            was_saved(std::string{R"("type": ")"} + sb::FieldTable<T>::name + '"');
            sb::for_each_field(choice, [&](const sb::FieldInfo& info, const auto&) {
                was_saved(std::string{'"'} + info.name + "\": ");
            });
        }
    };
    sb::for_each_choice<sb::fx::Parameter>(check_choice);
    sb::for_each_choice<sb::fx::Shape>(check_choice);
    sb::for_each_choice<sb::fx::Module>(check_choice);
    sb::for_each_choice<sb::fx::Solid>(check_choice);
    sb::for_each_choice<sb::fx::Renderer>(check_choice);
}

TEST_CASE("a float is saved as the shortest decimal that the C library reads as the same") {
    CHECK(spelling_of(0.1f) == "0.1");
    CHECK(spelling_of(-0.0f) == "-0");
    CHECK(spelling_of(1.0f / 3) == "0.33333334");
    CHECK(spelling_of(16777216) == "16777216");
    CHECK(spelling_of(1e9f) == "1e9");
    CHECK(spelling_of(std::numeric_limits<float>::denorm_min()) == "1e-45");
    sb::Random random{1};
    for (int i = 0; i < 20000; ++i) {
        // Powers of two come first, since the floats on their two sides are not equally far.
        const float number = i < 277 ? std::ldexp(1.0f, i - 149) : std::bit_cast<float>(random.bits());
        if (!std::isfinite(number)) continue;
        const std::string text = sb::detail::shortest_decimal(number);
        CAPTURE(text);
        REQUIRE(std::strtof(text.c_str(), nullptr) == number);
        std::string digits = text.substr(0, text.find('e'));
        std::erase(digits, '.');
        const auto count = static_cast<int>(digits.find_last_not_of('0') - digits.find_first_not_of("-0")) + 1;
        char shorter[32];
        std::snprintf(shorter, sizeof shorter, "%.*e", count - 2, static_cast<double>(number));
        if (count > 1) REQUIRE(std::strtof(shorter, nullptr) != number);
    }
}

TEST_CASE("files as Windows editors save them load the same") {
    const std::string crlf = replaced(sparks_file, "\n", "\r\n");
    CHECK(resaved(crlf) == sparks_file);
    CHECK(resaved("\xef\xbb\xbf" + crlf) == sparks_file);
    CHECK(resaved(replaced(crlf, "  ", "\t")) == sparks_file);
    const std::u16string_view wide = u"\ufeff{\"version\": 1,\r\n\"layers\": [{\"name\": \"é🔥\"}]}\r\n";
    for (const bool little_endian : {true, false})
        check_loads_as(as_utf16(wide, little_endian), {.layers = {{.name = "é🔥"}}});

    const Folder folder;
    const auto path = folder.write(u8"feu d'été.effect.json", "\xef\xbb\xbf" + crlf);
    CHECK(sb::load_effect(path, game_library())->desc().layers.at(0).name == "étincelles 🔥");
}

TEST_CASE("any other encoding is refused, and not guessed at") {
    CHECK(resaved(replaced(sparks_file, "étincelles 🔥", "\xe9tincelles")) ==
          "line 8: this is not UTF-8 text; save the file as UTF-8");
    // UTF-16 with no byte-order mark, and UTF-32.
    for (const std::string& text : {as_utf16(u"{}", true), std::string{"\xff\xfe\0\0{\0\0\0}\0\0\0", 12}})
        CHECK(resaved(text) == "line 1: this is not UTF-8 text; save the file as UTF-8");
}

TEST_CASE("effect files in a locale with a decimal comma" * NEEDS(locale)) {
    const std::string schema = sb::effect_schema();
    with_comma_locale([&] {
        check_sparks();
        CHECK(sb::effect_schema() == schema);
        CHECK_REFUSED("not -0.25", sb::parse_effect(replaced(sparks_file, "0.25", "-0.25"), game_library()));
    });
}

} // namespace
} // namespace test
