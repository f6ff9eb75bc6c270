// The files are packed here by Draco's and meshoptimizer's own encoders.
#include "gltf_writer.hpp"
#include "heap.hpp"

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>

using namespace test;

namespace {

// A bumpy sheet, as separate triangles.
std::vector<glm::vec3> sheet() {
    std::vector<glm::vec3> corners;
    for (int cell = 0; cell < 64; ++cell) {
        for (const int corner : {0, 1, 2, 2, 1, 3}) {
            const int x = cell % 8 + corner % 2;
            const int y = cell / 8 + corner / 2;
            corners.emplace_back(x, y, x * y % 3);
        }
    }
    return corners;
}

struct Packed {
    Writer file;
    std::string text;
};

Packed draco_sheet(int method) {
    const std::vector<glm::vec3> corners = sheet();
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(static_cast<int>(corners.size() / 3));
    const int id = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    for (std::uint32_t i = 0; i < corners.size(); i += 3)
        builder.SetAttributeValuesForFace(id, draco::FaceIndex{i / 3}, &corners[i], &corners[i + 1], &corners[i + 2]);
    draco::Encoder encoder;
    encoder.SetEncodingMethod(method);
    encoder.SetAttributeQuantization(draco::GeometryAttribute::POSITION, 14);
    draco::EncoderBuffer out;
    REQUIRE(encoder.EncodeMeshToBuffer(*builder.Finalize(), &out).ok());
    Writer file;
    file.add<std::uint8_t>("SCALAR", 1, {out.data(), out.data() + out.size()});
    file.accessors =
        R"({"type":"VEC3","componentType":5126,"count":81},{"type":"SCALAR","componentType":5123,"count":384})";
    return {
        file,
        file.json(R"("extensionsRequired":["KHR_draco_mesh_compression"],"nodes":[{"mesh":0}],"meshes":[{"primitives":[
        {"attributes":{"POSITION":0},"indices":1,"extensions":{"KHR_draco_mesh_compression":{"bufferView":0,"attributes":{"POSITION":0}}}}]}])")};
}

Packed meshopt_sheet() {
    const std::vector<glm::vec3> corners = sheet();
    std::vector<std::uint8_t> out(meshopt_encodeVertexBufferBound(corners.size(), 12));
    out.resize(meshopt_encodeVertexBuffer(out.data(), out.size(), corners.data(), corners.size(), 12));
    Writer file;
    file.add<std::uint8_t>("SCALAR", 1, out);
    file.accessors = R"({"bufferView":0,"type":"VEC3","componentType":5126,"count":384})";
    file.views =
        R"({"buffer":1,"byteLength":4608,"extensions":{"EXT_meshopt_compression":{"buffer":0,"mode":"ATTRIBUTES","count":384,"byteStride":12,"byteLength":)" +
        std::to_string(out.size()) + "}}}";
    return {
        file,
        replaced(
            file.json(
                R"("extensionsRequired":["EXT_meshopt_compression"],"nodes":[{"mesh":0}],"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}])"),
            R"(],"bufferViews")",
            R"(,{"byteLength":4608,"extensions":{"EXT_meshopt_compression":{"fallback":true}}}],"bufferViews")")};
}

std::vector<Packed> every_kind() {
    return {draco_sheet(draco::MESH_EDGEBREAKER_ENCODING), draco_sheet(draco::MESH_SEQUENTIAL_ENCODING),
            meshopt_sheet()};
}

} // namespace

TEST_CASE("a packed mesh has the triangles that went in, wound the same way") {
    const std::vector<glm::vec3> corners = sheet();
    for (const Packed& packed : every_kind()) {
        const sb::Result<sb::Model> model = packed.file.load_text(packed.text);
        REQUIRE_MESSAGE(model, model.error().message);
        CHECK(model->warnings.empty());
        const sb::Mesh& mesh = model->meshes.at(0);
        REQUIRE(mesh.indices.size() == corners.size());
        for (std::size_t i = 0; i < corners.size(); i += 3) {
            float nearest = infinite;
            for (std::size_t j = 0; j < mesh.indices.size(); ++j) {
                float miss = 0;
                for (std::size_t k = 0; k < 3; ++k)
                    miss += gap(corners[i + k], mesh.positions[mesh.indices[j / 3 * 3 + (j + k) % 3]]);
                nearest = std::min(nearest, miss);
            }
            CHECK(nearest < 3e-3f);
        }
    }
}

TEST_CASE("damaged packed data is refused with a cause or gives a valid model, within the limit") {
    constexpr std::size_t limit = 4'000'000;
    sb::Random random{15};
    for (const Packed& packed : every_kind()) {
        int refusals = 0;
        for (int round = 0; round < 400; ++round) {
            Writer file = packed.file;
            for (int i = 0; i <= round % 3; ++i)
                file.buffer[below(random, round % 2 == 0 ? 40 : file.buffer.size())] =
                    static_cast<char>(below(random, 256));
            const HeapMeter meter;
            const sb::Result<sb::Model> model = file.load_text(packed.text, {.limits = {.max_decoded_bytes = limit}});
            CHECK(meter.peak() < limit);
            CHECK((model ? static_cast<bool>(sb::validate(*model)) : model.error().message.starts_with("made.gltf: ")));
            refusals += model ? 0 : 1;
        }
        CHECK(refusals > 50);
    }
}

TEST_CASE("what a packed file says of its data is checked") {
    const Packed meshopt = meshopt_sheet();
    const Packed draco = draco_sheet(draco::MESH_EDGEBREAKER_ENCODING);
    const auto changed = [](const Packed& it, const char* from, const char* to) {
        return it.file.load_text(replaced(it.text, from, to));
    };
    CHECK_REFUSED("cannot have a byteStride of 10", changed(meshopt, R"("byteStride":12)", R"("byteStride":10)"));
    CHECK_REFUSED("its mode 'X' is unknown", changed(meshopt, "ATTRIBUTES", "X"));
    CHECK_REFUSED("QUATERNION does not go with", changed(meshopt, R"("mode")", R"("filter":"QUATERNION","mode")"));
    CHECK_REFUSED("max_decoded_bytes", changed(meshopt, R"(384,"byteStride")", R"(2000000000,"byteStride")"));
    CHECK_REFUSED("meshopt: its data is damaged", changed(meshopt, R"(384,"byteStride")", R"(3840,"byteStride")"));
    CHECK_REFUSED("Draco: it has no attribute 5", changed(draco, R"({"POSITION":0}}})", R"({"POSITION":5}}})"));
    Packed vast = draco;
    vast.file.buffer.replace(12, 4, "\xff\xff\xff\x7f"); // The count of vertices, as a varint.
    CHECK_REFUSED("max_decoded_bytes", vast.file.load_text(vast.text));
}
