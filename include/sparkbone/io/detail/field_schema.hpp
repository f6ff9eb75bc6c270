#pragma once

#include <sparkbone/io/detail/field_spelling.hpp>
#include <sparkbone/io/detail/json_building.hpp>

// From any struct that has a field table to its JSON Schema.
namespace sparkbone::detail {

inline Json schema_of_type(const char* type) {
    Json schema = json_object();
    add_member(schema, "type", json_text(type));
    return schema;
}

inline Json schema_of_constant(Json value) {
    Json schema = json_object();
    add_member(schema, "const", std::move(value));
    return schema;
}

inline Json schema_of_any(std::vector<Json> choices) {
    Json schema = json_object();
    add_member(schema, "anyOf", json_list(std::move(choices)));
    return schema;
}

inline Json schema_of_list(Json item, std::size_t least, std::size_t most) {
    Json schema = schema_of_type("array");
    if (least > 0) add_member(schema, "minItems", json_whole(static_cast<std::int64_t>(least)));
    add_member(schema, "maxItems", json_whole(static_cast<std::int64_t>(most)));
    // A list of schemas gives one for each place.
    const char* key = item.kind == Json::Kind::array ? "prefixItems" : "items";
    add_member(schema, key, std::move(item));
    return schema;
}

inline Json schema_of_object(Json properties, std::initializer_list<std::string_view> required = {}) {
    Json schema = schema_of_type("object");
    Json keys = json_list();
    for (const std::string_view key : required) keys.items.push_back(json_text(key));
    if (!keys.items.empty()) add_member(schema, "required", std::move(keys));
    add_member(schema, "additionalProperties", json_flag(false));
    add_member(schema, "properties", std::move(properties));
    return schema;
}

/// Puts what an editor shows in a tooltip at the start of a schema.
inline Json with_help(Json schema, std::string_view help, std::string_view unit = {}) {
    const std::string text = unit.empty() ? concat(help) : concat(help, help.empty() ? "" : " ", "Unit: ", unit, ".");
    if (!text.empty()) schema.items.insert(schema.items.begin(), keyed("description", json_text(text)));
    return schema;
}

/// One choice of a variant.
inline Json schema_of_choice(std::string_view type, std::string_view help, Json properties) {
    properties.items.insert(properties.items.begin(), keyed(type_key, schema_of_constant(json_text(type))));
    return with_help(schema_of_object(std::move(properties), {type_key}), help);
}

/// Each `describe` takes a field's default. `Self` derives from it, and adds a `describe` for each type of its own and
/// a `writer` for the defaults. For a variant's choice that has no table, it also has `add_choices(list, choice)`.
template <Object Self> class FieldSchema {
public:
    [[nodiscard]] Json describe(const FieldInfo&, bool) const { return schema_of_type("boolean"); }
    [[nodiscard]] Json describe(const FieldInfo& info, float) const {
        Json number = schema_of_type("number");
        if (is_finite(info.low)) add_member(number, "minimum", json_number(info.low));
        if (may_be_endless(info)) return schema_of_any({number, schema_of_constant(json_text(endless_word))});
        if (is_finite(info.high)) add_member(number, "maximum", json_number(info.high));
        return number;
    }
    template <WholeField T> [[nodiscard]] Json describe(const FieldInfo& info, T) const {
        Json schema = schema_of_type("integer");
        add_member(schema, "minimum", json_whole(whole_limit<T>(info.low)));
        add_member(schema, "maximum", json_whole(whole_limit<T>(info.high)));
        return schema;
    }
    [[nodiscard]] Json describe(const FieldInfo& info, const std::string&) const {
        Json schema = schema_of_type("string");
        add_member(schema, "maxLength", json_whole(whole_limit<std::uint32_t>(info.high)));
        return schema;
    }
    template <NamedEnum E> [[nodiscard]] Json describe(const FieldInfo&, E) const {
        Json names = json_list();
        for (const char* name : FieldTable<E>::names) names.items.push_back(json_text(name));
        Json schema = json_object();
        add_member(schema, "enum", std::move(names));
        return schema;
    }
    template <glm::length_t L> [[nodiscard]] Json describe(const FieldInfo& info, const glm::vec<L, float>&) const {
        return schema_of_list(describe(info, 0.0f), is_color(info) ? 3 : L, L);
    }
    [[nodiscard]] Json describe(const FieldInfo& info, const glm::quat& rotation) const {
        return describe(info, to_xyzw(rotation));
    }
    template <Object T> [[nodiscard]] Json describe(const FieldInfo& info, const std::vector<T>&) const {
        return schema_of_list(self().describe({}, T{}), 0, most_items(info));
    }
    template <Described T, std::size_t Capacity>
    [[nodiscard]] Json describe(const FieldInfo& info, const FixedList<T, Capacity>&) const {
        return schema_of_list(describe({}, T{}), 0, minimum(most_items(info), Capacity));
    }
    template <Described T> [[nodiscard]] Json describe(const FieldInfo&, const T& usual) const {
        return schema_of_object(properties_of(usual));
    }
    template <FieldChoice Variant> [[nodiscard]] Json describe(const FieldInfo&, const Variant&) const {
        std::vector<Json> choices;
        for_each_choice<Variant>([&]<Object T>(const T& choice) {
            if constexpr (Described<T>)
                choices.push_back(schema_of_choice(FieldTable<T>::name, FieldTable<T>::help, properties_of(choice)));
            else this->add_own_choices(choices, choice);
        });
        return schema_of_any(std::move(choices));
    }

    template <Described T> [[nodiscard]] Json properties_of(const T& usual) const {
        Json properties = json_object();
        for_each_field(usual,
                       [&](const FieldInfo& info, const auto& value) { this->add_field(properties, info, value); });
        return properties;
    }

    template <Object T> void add_field(Json& properties, const FieldInfo& info, const T& usual) const {
        Json schema = self().describe(info, usual);
        // A struct's defaults are given field by field.
        if constexpr (!Described<T>)
            schema.items.insert(schema.items.begin(), keyed("default", self().writer.write(info, usual)));
        add_member(properties, info.name, with_help(std::move(schema), info.help, info.unit));
    }

private:
    friend Self;
    FieldSchema() = default;

    [[nodiscard]] const Self& self() const { return static_cast<const Self&>(*this); }
    /// A template of its own, so that a `Self` whose choices all have tables need not have `add_choices`.
    template <Object T> void add_own_choices(std::vector<Json>& choices, const T& choice) const {
        self().add_choices(choices, choice);
    }
};

} // namespace sparkbone::detail
