#pragma once

#include <sparkbone/io/detail/effect_writer.hpp>
#include <sparkbone/io/detail/field_schema.hpp>

namespace sparkbone::detail {

/// Adds the kinds of field that only effects have.
class EffectSchema : public FieldSchema<EffectSchema> {
public:
    explicit EffectSchema(const EffectLibrary& library) : writer(library), library_(library) {}

    using FieldSchema::describe;

    [[nodiscard]] Json describe(const FieldInfo& info, const Range&) const {
        const Json number = describe(info, 0.0f);
        return schema_of_any({number, schema_of_list(number, 2, 2)});
    }

    template <RampKey Key> [[nodiscard]] Json describe(const FieldInfo& info, const FixedList<Key, 8>& keys) const {
        const Json places = json_list({describe({.low = 0, .high = 1}, 0.0f), describe(info, Key{}.value)});
        return schema_of_list(schema_of_list(places, 2, 2), 0, keys.capacity());
    }

    template <Drivable T> [[nodiscard]] Json describe(const FieldInfo& info, const Driven<T>& driven) const {
        const Json plain = describe(info, driven.value);
        Json properties = json_object();
        add_member(properties, parameter_key, with_help(schema_of_type("string"), "One of the effect's parameters."));
        add_member(properties, times_key, with_help(plain, "Multiplies the parameter; 1 by default."));
        return schema_of_any({plain, schema_of_object(std::move(properties), {parameter_key})});
    }

    void add_choices(std::vector<Json>& choices, const fx::Custom&) const {
        for (const ModuleDesc& module : library_.modules()) {
            Json properties = json_object();
            for (const ModuleField& field : module.fields)
                std::visit([&](const auto& usual) { this->add_field(properties, file_info_of(field), usual); },
                           field.value);
            choices.push_back(schema_of_choice(module.name, module.help, std::move(properties)));
        }
    }

    EffectWriter writer;

private:
    const EffectLibrary& library_;
};

} // namespace sparkbone::detail
