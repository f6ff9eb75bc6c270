#pragma once

#include "fixtures.hpp"

#include <sparkbone/io/gltf.hpp>

namespace test {

// Writes a glTF file: accessors from numbers, and the rest as JSON.
struct Writer {
    std::string buffer;
    std::string views;
    std::string accessors;
    int count = 0;

    template <class T>
    std::string add(const char* type, int elements, const std::vector<T>& values, const std::string& more = "",
                    const std::string& view_more = "") {
        const int component =
            std::is_floating_point_v<T>
                ? 5126
                : (sizeof(T) == 4 ? 5125 : 5118 + 2 * static_cast<int>(sizeof(T)) + (std::is_unsigned_v<T> ? 1 : 0));
        const std::string comma = count > 0 ? "," : "";
        views += comma + R"({"buffer":0,"byteOffset":)" + std::to_string(buffer.size()) + R"(,"byteLength":)" +
                 std::to_string(values.size() * sizeof(T)) + view_more + "}";
        accessors += comma + R"({"bufferView":)" + std::to_string(count) + R"(,"componentType":)" +
                     std::to_string(component) + R"(,"count":)" + std::to_string(elements) + R"(,"type":")" + type +
                     '"' + more + "}";
        buffer.append(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T));
        buffer.resize((buffer.size() + 3) / 4 * 4);
        return std::to_string(count++);
    }

    [[nodiscard]] std::string json(const std::string& rest, const std::string& uri = R"("uri":"data.bin",)") const {
        return R"({"asset":{"version":"2.0"},)"
               "\n"
               R"("buffers":[{)" +
               uri + R"("byteLength":)" + std::to_string(buffer.size()) + R"(}],"bufferViews":[)" + views +
               R"(],"accessors":[)" + accessors + "],\n" + rest + "}";
    }
    [[nodiscard]] sb::Result<sb::Model> load_text(const std::string& text, sb::LoadOptions options = {}) const {
        options.resolve_uri = [&](const std::string& path) {
            return path == "data.bin" ? sb::Result<std::vector<std::uint8_t>>{bytes_of(buffer)}
                                      : sb::Error{"not in the archive"};
        };
        return sb::load_gltf_from_memory(bytes_of(text), "made.gltf", options);
    }
    [[nodiscard]] sb::Result<sb::Model> load(const std::string& rest) const { return load_text(json(rest)); }
};

// A triangle, whose second vertex is on a joint that slides 2 along Z in a second. Accessors: 0 positions, 1 joints,
// 2 weights, 3 times, 4 translations.
struct Triangle : Writer {
    std::string scene = R"("meshes":[{"primitives":[{"attributes":{"POSITION":0,"JOINTS_0":1,"WEIGHTS_0":2}}]}],
        "nodes":[{"name":"body","mesh":0,"skin":0},{"name":"root","children":[2]},{"name":"tip"}],"skins":[{"joints":[1,2]}],
        "animations":[{"samplers":[{"input":3,"output":4}],"channels":[{"sampler":0,"target":{"node":2,"path":"translation"}}]}])";

    Triangle() {
        add<float>("VEC3", 3, {0, 0, 0, 1.5f, 0, 0, 0, 1, 0});
        add<std::uint8_t>("VEC4", 3, {0, 99, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0});
        add<std::uint8_t>("VEC4", 3, {255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0}, R"(,"normalized":true)");
        add<float>("SCALAR", 2, {0, 1});
        add<float>("VEC3", 2, {0, 0, 0, 0, 0, 2});
    }

    [[nodiscard]] sb::Result<sb::Model> changed(const std::string& from, const std::string& to) const {
        return load_text(replaced(json(scene), from, to));
    }
    static void check(const sb::Result<sb::Model>& model, const glm::vec3& expected = {1.5f, 0, 1}) {
        REQUIRE_MESSAGE(model, model.error().message);
        CHECK(gap(vertices_at(*model, 0.5f)[1], expected) < 1e-3f);
    }
};

inline bool warns(const sb::Model& model, const std::string& part) {
    return std::any_of(model.warnings.begin(), model.warnings.end(),
                       [&](const std::string& it) { return it.find(part) != std::string::npos; });
}

// A PNG of one red pixel above a blue one.
inline const std::string red_over_blue =
    R"({"uri":"data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAACCAIAAAAW4yFwAAAAEElEQVR4nGP4z8DAwMDwHwAIAAH/B2G9UwAAAABJRU5ErkJggg=="})";

} // namespace test
