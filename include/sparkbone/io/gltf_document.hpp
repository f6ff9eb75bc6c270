#pragma once

#include <sparkbone/io/files.hpp>
#include <sparkbone/io/gltf_schema.hpp>

#include <tiny_gltf.h>

namespace sparkbone::detail {

inline std::uint32_t little_endian(const std::uint8_t* bytes, std::size_t size) {
    std::uint32_t value = 0;
    while (size-- > 0) value = value << 8U | bytes[size];
    return value;
}

/// A checked glTF file: its JSON, what tinygltf makes of it, and its buffers.
class GltfDocument {
public:
    Json json;
    tinygltf::Model gltf;
    std::vector<std::string> warnings;

    Result<void> open(Bytes file, const Neighbours& neighbours, const LoadLimits& limits, Budget& budget) {
        SPARKBONE_DETAIL_TRY(check_content(file, limits));
        Bytes text = file;
        if (as_chars(file).starts_with("glTF")) SPARKBONE_DETAIL_TRY(split_glb(file, text));
        const std::string decoded = decode_text(text);
        if (const std::size_t first = decoded.find_first_not_of(" \t\r\n");
            first == std::string::npos || decoded[first] != '{')
            return error("this is not glTF: it starts with '", excerpt(decoded.substr(0, 20)), "'");
        SPARKBONE_DETAIL_GET(parsed, JsonParser{decoded, limits, budget}.parse());
        json = std::move(parsed);
        SPARKBONE_DETAIL_TRY(check_version_and_extensions());
        SPARKBONE_DETAIL_GET(clean, GltfCleaner{json, budget}.clean());
        SPARKBONE_DETAIL_TRY(check_what_tinygltf_would_not_name());

        std::string errors;
        std::string ignored;
        if (clean.size() > 0xffffffffU ||
            !tinygltf::TinyGLTF{}.LoadASCIIFromString(&gltf, &errors, &ignored, clean.data(),
                                                      static_cast<unsigned>(clean.size()), ""))
            return error("tinygltf refuses it: ", errors.substr(0, errors.find_last_not_of('\n') + 1));
        for (std::size_t i = 0; i < json.get("buffers").items.size(); ++i)
            SPARKBONE_DETAIL_TRY(within(load_buffer(i, neighbours, limits, budget), "buffers[", i, "]"));
        return {};
    }

    [[nodiscard]] Result<Bytes> view(std::size_t index) const {
        if (index >= gltf.bufferViews.size()) return Error{"its bufferView does not exist"};
        const tinygltf::BufferView& it = gltf.bufferViews[index];
        const Bytes buffer = buffers_[static_cast<std::size_t>(it.buffer)];
        if (it.byteOffset > buffer.size() || it.byteLength > buffer.size() - it.byteOffset)
            return error("bufferViews[", index, "] takes ", it.byteLength, " bytes from byte ", it.byteOffset,
                         " of a buffer that has ", buffer.size());
        return buffer.subspan(it.byteOffset, it.byteLength);
    }

private:
    Result<void> split_glb(Bytes file, Bytes& text) {
        if (file.size() < 20) return Error{"the GLB is cut short in its header"};
        if (const std::uint32_t version = little_endian(&file[4], 4); version != 2)
            return error("this is GLB version ", version, "; convert it to glTF 2.0");
        const std::size_t length = little_endian(&file[8], 4);
        if (length > file.size())
            return error("the GLB is cut short: it has ", file.size(), " of its ", length, " bytes");
        if (as_chars(file.subspan(16, 4)) != "JSON" || length < 20)
            return Error{"the GLB does not start with a JSON chunk"};
        for (Bytes rest = file.subspan(12, length - 12); rest.size() >= 8;) {
            const std::size_t size = little_endian(rest.data(), 4);
            if (size > rest.size() - 8) return error("a GLB chunk of ", size, " bytes runs past the end of the file");
            if (rest.data() == &file[12]) text = rest.subspan(8, size);
            else if (as_chars(rest.subspan(4, 3)) == "BIN" && !binary_chunk_) binary_chunk_ = rest.subspan(8, size);
            rest = rest.subspan(8 + size);
        }
        return {};
    }

    Result<void> check_version_and_extensions() {
        const Json& version = json.get("asset").get("version");
        if (version && !version.text.starts_with("2"))
            return error("asset.version is ", excerpt(version.text), "; convert the file to glTF 2.0");
        for (const Json& extension : json.get("extensionsRequired").items) {
            const std::string_view name = extension.text;
            const auto refuse = [&](const char* remedy) {
                return error("it requires the extension ", excerpt(name), ", which sparkbone cannot decode; ", remedy);
            };
            if (name.ends_with("_meshopt_compression")) return refuse("run gltfpack on it again without -c or -cc");
            if (name == "KHR_draco_mesh_compression") return refuse("export it again with Draco compression off");
            // These change only how things look, and at worst leave an image undecoded.
            const bool harmless = name.starts_with("KHR_materials_") || name.starts_with("KHR_texture_") ||
                                  name.starts_with("EXT_texture_") || name == "KHR_lights_punctual";
            if (!harmless && name != "KHR_mesh_quantization") return refuse("export it again without that extension");
        }
        for (const Json& extension : json.get("extensionsUsed").items)
            if (extension.text == "KHR_animation_pointer" || extension.text == "EXT_mesh_gpu_instancing")
                warnings.push_back(
                    concat("the extension ", extension.text, " is ignored; export without it to keep what it holds"));
        return {};
    }

    [[nodiscard]] Result<void> check_what_tinygltf_would_not_name() const {
        const std::vector<Json>& views = json.get("bufferViews").items;
        for (std::size_t i = 0; i < views.size(); ++i)
            if (const Json& stride = views[i].get("byteStride");
                stride && (stride.index() % 4 != 0 || stride.index() > 252))
                return error("bufferViews[", i, "].byteStride is ", stride.index(), ", not a multiple of 4 up to 252");
        const std::vector<Json>& accessors = json.get("accessors").items;
        for (std::size_t i = 0; i < accessors.size(); ++i) {
            const std::size_t component = accessors[i].get("componentType").index();
            if (component < 5120 || component > 5126 || component == 5124)
                return error("accessors[", i, "].componentType is ", component, ", which glTF does not define");
            const std::string& type = accessors[i].get("type").text;
            if (type != "SCALAR" && !(type.size() == 4 && (type.starts_with("VEC") || type.starts_with("MAT")) &&
                                      type[3] >= '2' && type[3] <= '4'))
                return error("accessors[", i, "].type is '", excerpt(type), "', which glTF does not define");
        }
        return {};
    }

    Result<void> load_buffer(std::size_t index, const Neighbours& neighbours, const LoadLimits& limits,
                             Budget& budget) {
        const Json& buffer = json.get("buffers").at(index);
        // A compressed file that can do without its extension has a buffer with no data, which no view uses.
        Bytes bytes = index == 0 ? binary_chunk_.value_or(Bytes{}) : Bytes{};
        if (const Json& uri = buffer.get("uri")) {
            SPARKBONE_DETAIL_GET(data, neighbours.read_uri(uri.text));
            SPARKBONE_DETAIL_TRY(budget.spend(data.size(), 1));
            bytes = owned_.emplace_back(std::move(data));
        } else if (bytes.empty() && !buffer.get("extensions")) {
            return Error{"it has no uri, and no GLB chunk stands for it"};
        }
        const std::size_t length = buffer.get("byteLength").index();
        if (length == ~std::size_t{0}) return Error{"its byteLength is missing or is not a whole number"};
        if (length > bytes.size() && (buffer.get("uri") || !bytes.empty())) {
            SPARKBONE_DETAIL_TRY(within(check_content(bytes, limits), "'", excerpt(buffer.get("uri").text), "'"));
            return error("its data is cut short: ", bytes.size(), " of ", length, " bytes");
        }
        buffers_.push_back(length < bytes.size() ? bytes.first(length) : bytes);
        return {};
    }

    std::optional<Bytes> binary_chunk_;
    std::vector<ByteVector> owned_;
    std::vector<Bytes> buffers_;
};

} // namespace sparkbone::detail
