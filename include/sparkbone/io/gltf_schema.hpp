#pragma once

#include <sparkbone/io/json.hpp>

// tinygltf drops or ignores what it cannot read, and crashes on some of it. So the parts of a document that we use are
// checked here first, and it is handed a clean copy of only those.
namespace sparkbone::detail {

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
    const R primitives =
        object("primitives", {R{"attributes", R::accessor_map}.needed(), index("indices", "accessors"),
                              index("material", "materials"), whole("mode"), R{"targets", R::accessor_map}.many()})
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
         object("bufferViews", {index("buffer", "buffers").needed(), whole("byteOffset"), whole("byteLength").needed(),
                                whole("byteStride")})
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

class GltfCleaner {
public:
    GltfCleaner(const Json& root, Budget& budget) : root_(root), budget_(budget) {}

    Result<std::string> clean() {
        if (const Result<void> done = single(root_, gltf_schema()); !done) return Error{done.error().message.substr(1)};
        return std::move(out_);
    }

private:
    /// Errors start with the path below this value, so the path costs nothing until there is one.
    Result<void> member(const Json& value, const GltfRule& rule) {
        if (!rule.list) return single(value, rule);
        if (value.kind != Json::Kind::array) return Error{" must be a list"};
        if (rule.length > 0 && value.items.size() != rule.length)
            return error(" must have ", rule.length, " numbers, not ", value.items.size());
        out_ += '[';
        for (std::size_t i = 0; i < value.items.size(); ++i) {
            separate();
            if (const Result<void> done = single(value.items[i], rule); !done)
                return error("[", i, "]", done.error().message);
        }
        out_ += ']';
        return {};
    }

    Result<void> single(const Json& value, const GltfRule& rule) {
        switch (rule.kind) {
        case GltfRule::text:
            if (value.kind != Json::Kind::string) return Error{" must be a string"};
            append_quoted(out_, value.text);
            return {};
        case GltfRule::flag:
            if (value.kind != Json::Kind::boolean) return Error{" must be true or false"};
            out_ += value.text;
            return {};
        case GltfRule::number:
            if (value.kind != Json::Kind::number) return Error{" must be a finite number"};
            append_number(value.number);
            return {};
        case GltfRule::whole:
        case GltfRule::index:
            if (!value.is_whole(2147483647.0))
                return error(" must be a whole number from 0 to 2147483647, not '", excerpt(value.text), "'");
            if (const std::size_t count = rule.kind == GltfRule::index ? size_of(rule.refers_to) : ~std::size_t{0};
                value.index() >= count)
                return error(" is ", value.index(), ", but the file has ", count, " ", rule.refers_to);
            out_ += std::to_string(value.index());
            return {};
        default: return object(value, rule);
        }
    }

    Result<void> object(const Json& value, const GltfRule& rule) {
        constexpr std::size_t parsed_object_bytes = 768;
        if (value.kind != Json::Kind::object) return Error{" must be an object"};
        SPARKBONE_DETAIL_TRY(within(budget_.spend(1, parsed_object_bytes), " is one too many"));
        out_ += '{';
        const auto write = [&](std::string_view name, const Json& item, const GltfRule& item_rule) -> Result<void> {
            separate();
            append_quoted(out_, name);
            out_ += ':';
            if (const Result<void> done = member(item, item_rule); !done)
                return error(".", excerpt(name), done.error().message);
            return {};
        };
        for (std::size_t i = 0; rule.kind == GltfRule::accessor_map && i < value.items.size(); ++i)
            SPARKBONE_DETAIL_TRY(
                write(value.items[i].key, value.items[i], {"", GltfRule::index, false, false, "accessors"}));
        for (const GltfRule& each : rule.members) {
            const Json& item = value.get(each.name);
            if (!item && each.required) return error(".", each.name, " is missing");
            if (item) SPARKBONE_DETAIL_TRY(write(each.name, item, each));
        }
        out_ += '}';
        return {};
    }

    std::size_t size_of(std::string_view list) {
        for (const auto& known : sizes_)
            if (known.first == list) return known.second;
        return sizes_.emplace_back(list, root_.get(list).items.size()).second;
    }

    void separate() {
        if (out_.back() != '{' && out_.back() != '[') out_ += ',';
    }

    /// Without a decimal point, which would follow the locale.
    void append_number(double value) {
        const int exponent =
            std::abs(value) < 1e-45 ? 0 : static_cast<int>(std::floor(std::log10(std::abs(value)))) - 14;
        out_ += concat(std::llround(value / std::pow(10.0, exponent)), "e", exponent);
    }

    const Json& root_;
    Budget& budget_;
    std::string out_;
    std::vector<std::pair<std::string_view, std::size_t>> sizes_;
};

} // namespace sparkbone::detail
