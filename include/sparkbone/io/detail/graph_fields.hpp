#pragma once

#include <sparkbone/graph/fields.hpp>
#include <sparkbone/io/detail/field_reader.hpp>
#include <sparkbone/io/detail/field_schema.hpp>
#include <sparkbone/io/detail/field_writer.hpp>

// The one kind of field that only graphs have. An input is a number, a name, or {"parameter": name, "times": number}.
namespace sparkbone::detail {

class GraphReader : public FieldReader<GraphReader> {
public:
    using FieldReader::read;

    bool read(const Json& json, const FieldInfo& info, anim::Input& input) {
        input = 1;
        if (json.kind == Json::Kind::number || json.kind == Json::Kind::huge_number)
            return read(json, info, input.value);
        const std::string_view keys[] = {"parameter", "times"};
        if (json.kind == Json::Kind::string) input.parameter = json.text;
        else if (json.kind != Json::Kind::object)
            return mismatch(json, "a number, or the name of a parameter or curve");
        else if (!has_only(json, keys) || !read_member(json, keys[0], info, input.parameter) ||
                 !read_member(json, keys[1], info, input.value))
            return false;
        return !input.parameter.empty() ||
               refuse(json, "needs the name of a parameter or curve, or else a plain number");
    }
};

class GraphWriter : public FieldWriter<GraphWriter> {
public:
    using FieldWriter::write;

    [[nodiscard]] Json write(const FieldInfo& info, const anim::Input& input) const {
        if (input.parameter.empty()) return write(info, input.value);
        if (input.value == 1) return json_text(input.parameter);
        Json object = json_object();
        add_member(object, "parameter", json_text(input.parameter));
        add_member(object, "times", write(info, input.value));
        return object;
    }
};

class GraphSchema : public FieldSchema<GraphSchema> {
public:
    using FieldSchema::describe;

    [[nodiscard]] Json describe(const FieldInfo& info, const anim::Input& input) const {
        const Json source = with_help(schema_of_type("string"), "A parameter, or a curve of the playing clips.");
        Json properties = json_object();
        add_member(properties, "parameter", source);
        add_member(properties, "times", describe(info, input.value));
        return schema_of_any(
            {describe(info, input.value), source, schema_of_object(std::move(properties), {"parameter"})});
    }

    GraphWriter writer = GraphWriter();
};

} // namespace sparkbone::detail
