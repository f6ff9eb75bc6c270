#include "fixtures.hpp"

namespace test {
namespace {

struct Mistake {
    const char* right; // A piece of `sparks_file`.
    const char* wrong;
    const char* message;
};

void check_mistakes(std::initializer_list<Mistake> mistakes) {
    for (const Mistake& mistake : mistakes) {
        const std::string text = replaced(sparks_file, mistake.right, mistake.wrong);
        CHECK(resaved(text) == mistake.message);
        CHECK(resaved("\xef\xbb\xbf" + replaced(text, "\n", "\r\n")) == mistake.message);
    }
}

TEST_CASE("a misspelt name is given with the nearest") {
    check_mistakes({
        {R"("layers")", R"("Layers")", "line 6: there is no field 'Layers'; the nearest is 'layers'"},
        {R"("version")", R"("verison")", "line 2: there is no field 'verison'; the nearest is 'version'"},
        {"lifetime", "life_time",
         "line 13: layers[0].emitter.start: there is no field 'life_time'; the nearest is 'lifetime'"},
        {"times", "time", "line 11: layers[0].emitter.rate: there is no field 'time'; the nearest is 'times'"},
        {"pull", "pul", "line 18: layers[0].modules[2]: there is no field 'pul'; the nearest is 'pull'"},
        {R"("type": "cone")", R"("typ": "cone")",
         "line 12: layers[0].emitter.shape: there is no field 'typ'; the nearest is 'type'"},
        {"gravity", "gravty",
         "line 16: layers[0].modules[0].type: there is no type 'gravty'; the nearest is 'gravity'"},
        {"magnet", "magnets",
         "line 18: layers[0].modules[2].type: there is no type 'magnets'; the nearest is 'magnet'"},
        {"additive", "addative",
         "line 20: layers[0].material.blend: there is no choice 'addative'; the nearest is 'additive'"},
        {R"("power",)", R"("powr",)",
         "line 11: layers[0].emitter.rate: there is no parameter 'powr'; the nearest is 'power'"},
    });
}

TEST_CASE("a value of the wrong kind is given with its line and field") {
    check_mistakes({
        {"0.25", R"("0.25")", "line 9: layers[0].delay: must be a number, not the text '0.25'"},
        {"0.25", "null", "line 9: layers[0].delay: must be a number, not null"},
        {"0.25", R"("endless")", "line 9: layers[0].delay: must be a number, not the text 'endless'"},
        {"0.25", "1e39", "line 9: layers[0].delay: 1e39 is not a number that a float can hold"},
        {"0.25,", "0.25,\n\"delay\": 1,", "line 10: layers[0].delay: is given twice"},
        {R"("delay": 0.25)", R"("enabled": 1)", "line 9: layers[0].enabled: must be true or false, not 1"},
        {R"("delay": 0.25)", R"("max_particles": 2.5)",
         "line 9: layers[0].max_particles: must be a whole number from 0 to 10000000, not 2.5"},
        {R"("spark")", "7", "line 20: layers[0].material.texture: must be text in quotes, not 7"},
        {"4.5", "4,5", "line 13: layers[0].emitter.start.speed: must be a number or [low, high], not a list of 3"},
        {"-9.81, 0", "-9.81",
         "line 16: layers[0].modules[0].acceleration: must be three numbers, as [x, y, z], not a list of 2"},
        {"[1, 0]", "0", "line 17: layers[0].modules[1].curve[1]: must be a key, as [at, value], not 0"},
        {R"("parameter": "power", )", "",
         R"(line 11: layers[0].emitter.rate: needs the name of a "parameter", or else a plain value)"},
        {R"("type": "number", "name": "power")", R"("name": "color")",
         R"(line 4: parameters[0]: needs a "type", which is "number", "vector" or "color")"},
    });
}

TEST_CASE("a fault that only validation finds is given its line too") {
    check_mistakes({
        {"0.25", "-1", "line 9: layers[0].delay: must be from 0 to 1e+06, not -1"},
        {"[2, 4.5]", "[5, 4.5]", "line 13: layers[0].emitter.start.speed: its low end, 5, is above its high end, 4.5"},
        {R"("pull": 2)", "\n\"pull\": 101", "line 19: layers[0].modules[2].pull: must be from 0 to 100, not 101"},
        {R"("magnet", "pull": 2)", R"("size_over_life")",
         "line 18: layers[0].modules[2]: a layer can have only one size_over_life"},
        // A field that is left out has the line of what would hold it.
        {R"("magnet", "pull": 2)", R"("vector_field", "rows": 2)",
         "line 18: layers[0].modules[2].vectors: has 1, but the grid has 2 points"},
    });
}

TEST_CASE("a direction of zero is refused wherever one is needed") {
    const auto refusal = [](const std::string& layer) {
        return resaved(R"({"version": 1, "layers": [)" + layer + "]}");
    };
    const auto zeroed = [](const std::string& type, const std::string& key) {
        return R"({"type": ")" + type + R"(", ")" + key + R"(": [0, 0, 0]})";
    };
    const std::string cause = ": is zero, so it has no direction";
    for (const auto& [type, key] :
         {std::pair{"cone", "axis"}, {"disc", "axis"}, {"box", "direction"}, {"line", "direction"}})
        CHECK(refusal(R"({"emitter": {"shape": )" + zeroed(type, key) + "}}") ==
              "line 1: layers[0].emitter.shape." + (key + cause));
    for (const auto& [type, key] : {std::pair{"vortex", "axis"}, {"keep_in_plane", "normal"}})
        CHECK(refusal(R"({"modules": [)" + zeroed(type, key) + "]}") ==
              "line 1: layers[0].modules[0]." + (key + cause));
}

TEST_CASE("a mistake in the JSON itself is given its line") {
    check_mistakes({
        {R"("spark",)", R"("spark")", R"(JSON line 20: expected a comma or } but found '"blend": "additive"}')"},
        {"🔥\"", "", "JSON line 8: expected a closing quote but found the end of the line"},
        {R"("additive"})", R"("additive",})", "JSON line 20: expected a name in quotes but found '}'"},
        {"0.25,", "0.25, // Later.", "JSON line 9: expected a name in quotes but found '// Later.'"},
        {"0.25", "0,25", "JSON line 9: expected a name in quotes but found '25,'"},
        {"0.25", "NaN", "JSON line 9: expected a value but found 'NaN,'"},
    });
}

TEST_CASE("a file that is cut short anywhere is refused") {
    for (std::size_t size = 0; size + 1 < sparks_file.size(); ++size)
        CHECK_FALSE(sb::parse_effect(sparks_file.substr(0, size), game_library()));
    CHECK(resaved("") == "the file is empty");
    CHECK(resaved("{\n\"layers\": [") == "the JSON is cut short at line 2, where a value should follow");
}

TEST_CASE("a file must be an effect, of a known version") {
    check_mistakes({
        {R"("version": 1,)", R"("version": 2, "sounds": [],)",
         "line 2: version: 2 is from a newer sparkbone; this one reads up to 1"},
        {R"("version": 1,)", R"("version": "1",)", "line 2: version: must be a whole number from 1, not the text '1'"},
        {R"("version": 1,)", "", R"(line 1: version: is missing; add "version": 1)"},
    });
    CHECK(resaved(R"({"version": 1})") == "line 1: layers: is missing");
    CHECK(resaved("[]") == "line 1: a sparkbone effect is an object in { }");
    CHECK(resaved(R"({"asset": {}})") == R"(line 1: this is not a sparkbone effect, which has "version" and "layers")");
}

TEST_CASE("a message about a file starts with its name, and is safe to print") {
    const Folder folder;
    const auto path = folder.write("bad.effect.json", R"({"version": 1, "layers": [], "lod\u001b": 1})");
    CHECK(failure(sb::load_effect(path)) ==
          path.generic_string() + ": line 1: there is no field 'lod?'; the nearest is 'lod'");
    CHECK_REFUSED("none.effect.json: no such file", sb::load_effect(folder.path / "none.effect.json"));
    CHECK_REFUSED("it is a folder", sb::load_effect(folder.path));
}

TEST_CASE("what would not load is not saved") {
    CHECK_REFUSED("layers[0].delay: must be from 0", sb::save_effect({.layers = {{.delay = not_a_number}}}));
    CHECK_REFUSED("layers[0].name: is not UTF-8", sb::save_effect({.layers = {{.name = "\xe9t\xe9"}}}));
    CHECK_REFUSED("'magnet'", sb::save_effect({.layers = {{.modules = {sb::fx::Custom{"magnet"}}}}}));
}

} // namespace
} // namespace test
