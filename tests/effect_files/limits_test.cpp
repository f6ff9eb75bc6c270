#include "fixtures.hpp"

namespace test {
namespace {

std::string list_of(std::size_t count, const std::string& item) {
    std::string list = "[" + item;
    for (std::size_t i = 1; i < count; ++i) list.append(",").append(item);
    return list + "]";
}

sb::Result<sb::EffectAsset> with_layers(const std::string& layers) {
    return sb::parse_effect(R"({"version": 1, "layers": )" + layers + "}");
}

TEST_CASE("a list or a name may reach its limit, but not pass it") {
    struct Limit {
        const char* layers; // With a place for the list.
        const char* item;
        std::size_t most;
        const char* message;
    };
    for (const Limit& limit : std::initializer_list<Limit>{
             {"LIST", "{}", 256, "layers: has 257 items, but the limit is 256"},
             {R"([{"modules": LIST}])", R"({"type": "drag"})", 32, "modules: has 33 items, but the limit is 32"},
             {R"([{"emitter": {"bursts": LIST}}])", "{}", 8, "bursts: has 9 items, but the limit is 8"},
             {R"([{"modules": [{"type": "spin", "curve": LIST}]}])", "[0, 1]", 8, "curve: has 9 items"},
             {R"([{"modules": [{"type": "collide", "solids": LIST}]}])", R"({"type": "box"})", 64,
              "solids: has 65 items"},
         }) {
        CHECK(with_layers(replaced(limit.layers, "LIST", list_of(limit.most, limit.item))));
        CHECK_REFUSED(limit.message, with_layers(replaced(limit.layers, "LIST", list_of(limit.most + 1, limit.item))));
    }
    CHECK(with_layers(R"([{"name": ")" + std::string(256, 'a') + R"("}])"));
    CHECK_REFUSED("name: is longer than the limit of 256 bytes",
                  with_layers(R"([{"name": ")" + std::string(257, 'a') + R"("}])"));
}

TEST_CASE("a file of over 64 MiB is refused by its size alone") {
    const Folder folder;
    const auto path = folder.write("huge.effect.json", "");
    std::filesystem::resize_file(path, 67108865);
    CHECK_REFUSED("its 67108865 bytes are over the limit of 67108864", sb::load_effect(path));
    CHECK_REFUSED("its 67108865 bytes are over the limit of 67108864", sb::parse_effect(std::string(67108865, ' ')));
}

TEST_CASE("reading stops at the first value or level that is over the limit") {
    // Neither is closed, which would be the error if the reader went on.
    CHECK(resaved(std::string(32, '[') + "\n" + std::string(100000, '[')) == "JSON line 2: nested more than 32 deep");
    CHECK(resaved("[" + list_of(1999998, "0") + ",\n0,\n0") == "JSON line 2: there are more than 2000000 values");
}

} // namespace
} // namespace test
