#pragma once

#include <sparkbone/io/detail/files.hpp>
#include <sparkbone/io/detail/gltf_extensions.hpp>
#include <sparkbone/io/detail/gltf_schema.hpp>

namespace sparkbone::detail {

inline std::string_view name_in(const Json& object) {
    return object.get("name") ? object.get("name").text : std::string_view{};
}

/// A checked glTF file: its JSON and its buffers.
class GltfDocument {
public:
    Json json;
    GltfDecoders decoders;

    Result<void> open(Bytes file, const Neighbours& neighbours, const LoadLimits& limits, Budget& budget) {
        SPARKBONE_DETAIL_TRY(check_content(file, limits));
        Bytes text = file;
        if (as_chars(file).starts_with("glTF")) SPARKBONE_DETAIL_TRY(split_glb(file, text));
        std::string storage;
        SPARKBONE_DETAIL_GET(padded, decode_text(text, storage, budget));
        const std::string_view decoded = without_padding(padded);
        if (const std::size_t first = decoded.find_first_not_of(" \t\r\n");
            first == std::string::npos || decoded[first] != '{')
            return error("this is not glTF: it starts with '", excerpt(decoded.substr(0, 20)), "'");
        SPARKBONE_DETAIL_GET(parsed, JsonParser{decoded, limits, budget}.parse());
        json = std::move(parsed);
        budget.release(storage);
        if (const Json& version = json.get("asset").get("version"); version && !version.text.starts_with("2"))
            return error("asset.version is ", excerpt(version.text), "; convert the file to glTF 2.0");
        SPARKBONE_DETAIL_TRY(check_required_extensions(json, decoders));
        SPARKBONE_DETAIL_TRY(budget.afford(1, gltf_schema_bytes));
        SPARKBONE_DETAIL_TRY(GltfChecker{json}.check_all());
        for (std::size_t i = 0; i < json.get("buffers").items.size(); ++i)
            SPARKBONE_DETAIL_TRY(within(load_buffer(i, neighbours, limits, budget), "buffers[", i, "]"));
        return unpack_views(budget);
    }

    /// One of the file's top-level lists.
    [[nodiscard]] const std::vector<Json>& list(std::string_view name) const { return json.get(name).items; }

    [[nodiscard]] Result<Bytes> view(std::size_t index) const {
        const Json& it = json.get("bufferViews").at(index);
        if (!it) return Error{"its bufferView does not exist"};
        const Json& extension = meshopt_extension(it);
        if (extension && decoders.meshopt != nullptr) return Bytes{unpacked_[index]};
        if (extension && buffers_[it.get("buffer").index()].empty()) return meshopt_is_missing(extension.key);
        return range_of(it, index);
    }

private:
    /// Some writers pad a GLB's JSON with zeros.
    static std::string_view without_padding(std::string_view text) {
        return text.substr(0, text.find('\0', text.find_last_not_of(std::string_view{"\0 \t\r\n", 5}) + 1));
    }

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

    [[nodiscard]] Result<Bytes> range_of(const Json& source, std::size_t view) const {
        const Bytes buffer = buffers_[source.get("buffer").index()];
        const std::size_t offset = source.get("byteOffset").whole_or(0);
        const std::size_t length = source.get("byteLength").index();
        if (offset > buffer.size() || length > buffer.size() - offset)
            return error("bufferViews[", view, "] takes ", length, " bytes from byte ", offset,
                         " of a buffer that has ", buffer.size());
        return buffer.subspan(offset, length);
    }

    Result<void> unpack_views(Budget& budget) {
        for (std::size_t i = 0; decoders.meshopt != nullptr && i < list("bufferViews").size(); ++i) {
            const Json& extension = meshopt_extension(list("bufferViews")[i]);
            if (!extension) continue;
            SPARKBONE_DETAIL_TRY(budget.resize(unpacked_, list("bufferViews").size()));
            SPARKBONE_DETAIL_GET(packed, range_of(extension, i));
            SPARKBONE_DETAIL_GET(bytes,
                                 within(decoders.meshopt(packed, extension, budget), "bufferViews[", i, "]: meshopt"));
            unpacked_[i] = std::move(bytes);
        }
        return {};
    }

    Result<void> load_buffer(std::size_t index, const Neighbours& neighbours, const LoadLimits& limits,
                             Budget& budget) {
        const Json& buffer = json.get("buffers").at(index);
        // A file that meshopt has compressed has a buffer with no data.
        Bytes bytes = index == 0 ? binary_chunk_.value_or(Bytes{}) : Bytes{};
        if (const Json& uri = buffer.get("uri")) {
            SPARKBONE_DETAIL_GET(data, neighbours.read_uri(uri.text));
            SPARKBONE_DETAIL_TRY(budget.push(owned_, std::move(data)));
            bytes = owned_.back();
        } else if (bytes.empty() && !buffer.get("extensions")) {
            return Error{"it has no uri, and no GLB chunk stands for it"};
        }
        const std::size_t length = buffer.get("byteLength").index();
        if (length == ~std::size_t{0}) return Error{"its byteLength is missing or is not a whole number"};
        if (length > bytes.size() && (buffer.get("uri") || !bytes.empty())) {
            SPARKBONE_DETAIL_TRY(within(check_content(bytes, limits), "'", excerpt(buffer.get("uri").text), "'"));
            return error("its data is cut short: ", bytes.size(), " of ", length, " bytes");
        }
        return budget.push(buffers_, length < bytes.size() ? bytes.first(length) : bytes);
    }

    std::optional<Bytes> binary_chunk_;
    std::vector<ByteVector> owned_;
    std::vector<Bytes> buffers_;
    std::vector<ByteVector> unpacked_; // For each view, if meshopt has compressed any.
};

} // namespace sparkbone::detail
