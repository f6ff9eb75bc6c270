#pragma once

#include <sparkbone/io/detail/json.hpp>

// The parts of a glTF file that the importer relies on are checked once against these rules. After that it can read
// them with no further check that they exist, have the right type, or refer to something that exists.
namespace sparkbone::detail {

/// What one member of a JSON object must be.
struct GltfRule {
    enum Kind : std::uint8_t { text, flag, whole, number, index, object, accessor_map };

    const char* name = "";
    Kind kind = text;
    bool required = false;
    bool list = false;
    const char* refers_to = ""; // For an index: the top-level list.
    std::size_t length = 0;     // For a list, if fixed.
    std::vector<GltfRule> members{};

    [[nodiscard]] GltfRule needed() && {
        required = true;
        return std::move(*this);
    }
    [[nodiscard]] GltfRule many(std::size_t count = 0) && {
        list = true;
        length = count;
        return std::move(*this);
    }
};

/// The most that making the rules holds on the heap.
inline constexpr std::size_t gltf_schema_bytes = 384 * sizeof(GltfRule);

inline GltfRule gltf_schema() {
    using R = GltfRule;
    const auto object = [](const char* name, std::vector<R> members) {
        return R{name, R::object, false, false, "", 0, std::move(members)};
    };
    const auto index = [](const char* name, const char* list) { return R{name, R::index, false, false, list}; };
    const auto whole = [](const char* name) { return R{name, R::whole}; };
    const auto numbers = [](const char* name, std::size_t count) { return R{name, R::number}.many(count); };
    const R name{"name"};
    const R view = index("bufferView", "bufferViews").needed();
    const R sparse =
        object("sparse", {whole("count").needed(),
                          object("indices", {view, whole("byteOffset"), whole("componentType").needed()}).needed(),
                          object("values", {view, whole("byteOffset")}).needed()});
    const auto meshopt = [&](const char* extension) {
        return object(extension,
                      {index("buffer", "buffers").needed(), whole("byteOffset"), whole("byteLength").needed(),
                       whole("byteStride").needed(), whole("count").needed(), R{"mode"}.needed(), R{"filter"}});
    };
    const R draco = object("KHR_draco_mesh_compression", {view, object("attributes", {}).needed()});
    const R primitives = object("primitives", {R{"attributes", R::accessor_map}.needed(), index("indices", "accessors"),
                                               index("material", "materials"), whole("mode"),
                                               R{"targets", R::accessor_map}.many(), object("extensions", {draco})})
                             .many()
                             .needed();
    const R channels = object("channels", {whole("sampler").needed(),
                                           object("target", {index("node", "nodes"), R{"path"}.needed()}).needed()})
                           .many();
    const R samplers = object("samplers", {index("input", "accessors").needed(), index("output", "accessors").needed(),
                                           R{"interpolation"}})
                           .many();
    return object(
        "",
        {object("asset", {R{"version"}.needed()}).needed(),
         object("bufferViews",
                {index("buffer", "buffers").needed(), whole("byteOffset"), whole("byteLength").needed(),
                 whole("byteStride"),
                 object("extensions", {meshopt("EXT_meshopt_compression"), meshopt("KHR_meshopt_compression")})})
             .many(),
         object("accessors", {index("bufferView", "bufferViews"), whole("byteOffset"), whole("componentType").needed(),
                              R{"normalized", R::flag}, whole("count").needed(), R{"type"}.needed(), sparse})
             .many(),
         object("meshes", {name, primitives, numbers("weights", 0)}).many(),
         object("nodes", {name, index("children", "nodes").many(), index("mesh", "meshes"), index("skin", "skins"),
                          numbers("matrix", 16), numbers("translation", 3), numbers("rotation", 4), numbers("scale", 3),
                          numbers("weights", 0)})
             .many(),
         object("skins", {name, index("joints", "nodes").many().needed(), index("inverseBindMatrices", "accessors")})
             .many(),
         object("animations", {name, channels, samplers}).many()});
}

/// Finds the first place where a document breaks the rules.
class GltfChecker {
public:
    explicit GltfChecker(const Json& root) : root_(root) {}

    [[nodiscard]] Result<void> check_all() const {
        if (const Result<void> done = single(root_, gltf_schema()); !done) return Error{done.error().message.substr(1)};
        return check_layouts();
    }

private:
    /// Each level puts its own part of the path before a failure's message, so a good file builds no paths.
    [[nodiscard]] Result<void> member(std::string_view name, const Json& value, const GltfRule& rule) const {
        if (const Result<void> done = rule.list ? list(value, rule) : single(value, rule); !done)
            return error(".", excerpt(name), done.error().message);
        return {};
    }

    [[nodiscard]] Result<void> list(const Json& value, const GltfRule& rule) const {
        if (value.kind != Json::Kind::array) return Error{" must be a list"};
        if (rule.length > 0 && value.items.size() != rule.length)
            return error(" must have ", rule.length, " numbers, not ", value.items.size());
        for (std::size_t i = 0; i < value.items.size(); ++i)
            if (const Result<void> done = single(value.items[i], rule); !done)
                return error("[", i, "]", done.error().message);
        return {};
    }

    [[nodiscard]] Result<void> single(const Json& value, const GltfRule& rule) const {
        const auto must_be = [&](Json::Kind kind, const char* what) {
            return value.kind == kind ? Result<void>{} : error(" must be ", what);
        };
        switch (rule.kind) {
        case GltfRule::text: return must_be(Json::Kind::string, "a string");
        case GltfRule::flag: return must_be(Json::Kind::boolean, "true or false");
        case GltfRule::number: return must_be(Json::Kind::number, "a finite number");
        case GltfRule::whole:
        case GltfRule::index: return whole(value, rule);
        default: return object(value, rule);
        }
    }

    [[nodiscard]] Result<void> whole(const Json& value, const GltfRule& rule) const {
        if (!value.is_whole(2147483647.0))
            return error(" must be a whole number from 0 to 2147483647, not '", excerpt(value.text), "'");
        if (rule.kind != GltfRule::index) return {};
        if (const std::size_t count = root_.get(rule.refers_to).items.size(); value.index() >= count)
            return error(" is ", value.index(), ", but the file has ", count, " ", rule.refers_to);
        return {};
    }

    [[nodiscard]] Result<void> object(const Json& value, const GltfRule& rule) const {
        if (value.kind != Json::Kind::object) return Error{" must be an object"};
        if (rule.kind == GltfRule::accessor_map)
            for (const Json& item : value.items)
                SPARKBONE_DETAIL_TRY(member(item.key, item, {"", GltfRule::index, false, false, "accessors"}));
        for (const GltfRule& each : rule.members) {
            const Json& item = value.get(each.name);
            if (!item && each.required) return error(".", each.name, " is missing");
            if (item) SPARKBONE_DETAIL_TRY(member(each.name, item, each));
        }
        return {};
    }

    /// Strides, component types and element types may take only a few values.
    [[nodiscard]] Result<void> check_layouts() const {
        const std::vector<Json>& views = root_.get("bufferViews").items;
        for (std::size_t i = 0; i < views.size(); ++i)
            if (const Json& stride = views[i].get("byteStride");
                stride && (stride.index() % 4 != 0 || stride.index() > 252))
                return error("bufferViews[", i, "].byteStride is ", stride.index(), ", not a multiple of 4 up to 252");
        const std::vector<Json>& accessors = root_.get("accessors").items;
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

    const Json& root_;
};

} // namespace sparkbone::detail
