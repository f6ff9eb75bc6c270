#pragma once

#include <sparkbone/io/detail/field_reader.hpp>
#include <sparkbone/io/detail/field_schema.hpp>
#include <sparkbone/io/detail/files.hpp>
#include <sparkbone/io/detail/json_tidy.hpp>

// What every asset's JSON file has round its fields: an encoding, limits, a version, and errors with lines.
namespace sparkbone::detail {

struct AssetFormat {
    const char* title;
    std::int64_t version;  // The one that is written, and the newest that is read.
    const char* main_list; // The key that every file has, even when its list is empty.
};

inline constexpr std::size_t most_asset_bytes = std::size_t{64} << 20U;
inline constexpr JsonLimits asset_json_limits{.nesting = 32, .values = 2'000'000, .strings_span_lines = false};

inline Result<void> check_asset_size(std::size_t size) {
    if (size > most_asset_bytes) return error("its ", size, " bytes are over the limit of ", most_asset_bytes);
    return {};
}

inline Result<ByteVector> read_asset_file(const std::filesystem::path& path) {
    std::ifstream file;
    SPARKBONE_DETAIL_GET(size, open_file(path, {.max_file_bytes = ~std::size_t{0}}, file));
    SPARKBONE_DETAIL_TRY(check_asset_size(size));
    ByteVector bytes(size);
    if (file.read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(size))) return bytes;
    return Error{"the file cannot be read"};
}

/// A file that stays parsed, so that a fault which validation finds later can be given its line.
class AssetDocument {
public:
    template <std::derived_from<FieldCursor> Reader, Described Desc>
    Result<void> read(std::string_view json, const AssetFormat& format, Reader reader, Desc& desc) {
        const Bytes file{reinterpret_cast<const std::uint8_t*>(json.data()), json.size()};
        if (const Result<void> parsed = parse(file); !parsed) return printable(parsed.error().message);
        if (root_.kind != Json::Kind::object)
            return error_at(root_.offset, "", concat("a ", format.title, " is an object in { }"));
        const bool has_version = root_.get("version").kind != Json::Kind::missing;
        const bool has_list = root_.get(format.main_list).kind != Json::Kind::missing;
        if (!has_version && !has_list)
            return error_at(
                root_.offset, "",
                concat("this is not a ", format.title, ", which has \"version\" and \"", format.main_list, "\""));
        // The version is first, since a newer one may have other keys. What is missing is last: it may be misspelt.
        std::string schema;
        if ((has_version && !knows_version(format, reader)) ||
            !reader.read_fields(root_, desc, {"version", "$schema"}) ||
            !reader.read_member(root_, "$schema", {}, schema))
            return error_at(reader.fault().offset, reader.fault().path, reader.fault().cause);
        if (!has_version) return error_in("version", concat("is missing; add \"version\": ", format.version));
        if (!has_list) return error_in(format.main_list, "is missing");
        return {};
    }

    /// For a path such as "layers[1].delay". A field that the file leaves out has the line of what would hold it.
    [[nodiscard]] Error error_in(std::string_view path, std::string_view cause) const {
        const Json* json = &root_;
        std::string_view rest = path;
        while (const Json* inner = follow(*json, rest)) json = inner;
        return error_at(json->offset, path, cause);
    }

private:
    Result<void> parse(Bytes file) {
        const LoadLimits roomy; // The limits above are the tighter ones.
        Budget budget{roomy};
        SPARKBONE_DETAIL_TRY(check_asset_size(file.size()));
        SPARKBONE_DETAIL_TRY(check_content(file, roomy));
        std::string storage;
        SPARKBONE_DETAIL_GET(decoded, decode_text(file, storage, budget));
        text_ = to_valid_utf8(decoded);
        // Other encodings are not guessed at: a name that was misread would only show as a missing texture.
        const auto valid = std::mismatch(decoded.begin(), decoded.end(), text_.begin(), text_.end()).first;
        const std::size_t readable = minimum(static_cast<std::size_t>(valid - decoded.begin()), decoded.find('\0'));
        if (readable < decoded.size()) return error_at(readable, "", "this is not UTF-8 text; save the file as UTF-8");
        SPARKBONE_DETAIL_GET(root, JsonParser{text_, asset_json_limits, budget}.parse());
        root_ = std::move(root);
        return {};
    }

    bool knows_version(const AssetFormat& format, FieldCursor& cursor) const {
        const Json& version = root_.get("version");
        return cursor.inside("version", [&] {
            if (!version.is_whole(1e9) || version.number < 1) return cursor.mismatch(version, "a whole number from 1");
            return version.number <= static_cast<double>(format.version) ||
                   cursor.refuse(version, excerpt(version.text), " is from a newer sparkbone; this one reads up to ",
                                 format.version);
        });
    }

    /// Takes the first step off a path, if it leads anywhere. A user's key may itself have dots or brackets in it.
    static const Json* follow(const Json& json, std::string_view& path) {
        const bool is_list = json.kind == Json::Kind::array;
        if (path.starts_with('.')) path.remove_prefix(1);
        for (std::size_t i = json.items.size(); i-- > 0;) {
            const std::string step = is_list ? concat("[", i, "]") : json.items[i].key;
            if (!path.starts_with(step)) continue;
            const std::string_view rest = path.substr(step.size());
            if (!rest.empty() && rest[0] != '.' && rest[0] != '[') continue;
            path = rest;
            return &json.items[i];
        }
        return nullptr;
    }

    /// A message quotes the file, whose text must not move a terminal's cursor or end in half a character.
    static Error printable(std::string message) {
        for (char& letter : message)
            if (static_cast<unsigned char>(letter) < 32) letter = '?';
        return {to_valid_utf8(message)};
    }

    [[nodiscard]] Error error_at(std::size_t offset, std::string_view path, std::string_view cause) const {
        return printable(concat("line ", line_at(text_, offset), ": ", path, path.empty() ? "" : ": ", cause));
    }

    std::string text_;
    Json root_;
};

/// Counts the values, and fails on one that would not load as it is. The error starts with the rest of its path.
inline Result<void> check_writable(const Json& json, std::size_t& values) {
    ++values;
    if (json.kind == Json::Kind::missing) return Error{": is not finite"};
    if (to_valid_utf8(json.text) != json.text || to_valid_utf8(json.key) != json.key) return Error{": is not UTF-8"};
    for (std::size_t i = 0; i < json.items.size(); ++i)
        if (const Result<void> good = check_writable(json.items[i], values); !good)
            return error(json.kind == Json::Kind::array ? concat("[", i, "]") : concat(".", json.items[i].key),
                         good.error().message);
    return {};
}

/// The text of a file with these fields. It refuses what the reader would.
inline Result<std::string> asset_text(const AssetFormat& format, Json fields) {
    fields.items.insert(fields.items.begin(), keyed("version", json_whole(format.version)));
    if (std::none_of(fields.items.begin(), fields.items.end(),
                     [&](const Json& it) { return it.key == format.main_list; }))
        add_member(fields, format.main_list, json_list());
    std::size_t values = 0;
    if (const Result<void> good = check_writable(fields, values); !good) return Error{good.error().message.substr(1)};
    if (values > asset_json_limits.values)
        return error("its ", values, " values are over the limit of ", asset_json_limits.values);
    std::string text = TidyJson{fields}.text;
    SPARKBONE_DETAIL_TRY(check_asset_size(text.size()));
    return text;
}

/// The text of the schema of such files, from the schemas of their fields.
inline std::string asset_schema(const AssetFormat& format, Json properties) {
    properties.items.insert(
        properties.items.begin(),
        {keyed("$schema", with_help(schema_of_type("string"), "Where a text editor finds this schema. It is ignored.")),
         keyed("version", with_help(schema_of_constant(json_whole(format.version)), "Of the file's format."))});
    Json schema = schema_of_object(std::move(properties), {"version", format.main_list});
    schema.items.insert(schema.items.begin(),
                        {keyed("$schema", json_text("https://json-schema.org/draft/2020-12/schema")),
                         keyed("title", json_text(format.title))});
    return to_valid_utf8(TidyJson{schema}.text);
}

} // namespace sparkbone::detail
