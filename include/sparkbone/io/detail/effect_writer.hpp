#pragma once

#include <sparkbone/io/detail/effect_spelling.hpp>
#include <sparkbone/io/detail/field_writer.hpp>

namespace sparkbone::detail {

/// Adds the kinds of field that only effects have.
class EffectWriter : public FieldWriter<EffectWriter> {
public:
    explicit EffectWriter(const EffectLibrary& library) : library_(library) {}

    using FieldWriter::write;

    [[nodiscard]] Json write(const FieldInfo& info, const Range& range) const {
        const Json ends = write(info, glm::vec2{range.low, range.high});
        return same_json(ends.items[0], ends.items[1]) ? ends.items[0] : ends;
    }

    template <RampKey Key> [[nodiscard]] Json write(const FieldInfo& info, const FixedList<Key, 8>& keys) const {
        Json list = json_list();
        for (const Key& key : keys) list.items.push_back(json_list({json_number(key.at), write(info, key.value)}));
        return list;
    }

    template <Drivable T> [[nodiscard]] Json write(const FieldInfo& info, const Driven<T>& driven) const {
        Json value = write(info, driven.value);
        if (driven.parameter.empty()) return value;
        Json object = json_object();
        add_member(object, parameter_key, json_text(driven.parameter));
        if (!same_json(value, write(info, T{1.0f}))) add_member(object, times_key, std::move(value));
        return object;
    }

    /// In the order of the module's fields, so that the order in which they were set does not show in a diff.
    [[nodiscard]] Json write(const FieldInfo&, const fx::Custom& custom) const {
        Json object = json_object();
        add_member(object, type_key, json_text(custom.type));
        for (const ModuleField& field : library_.find_module(custom.type)->fields)
            for (const fx::Setting& setting : custom.settings)
                if (setting.name == field.name) add_unless_usual(object, info_of(field), setting.value, field.value);
        return object;
    }

private:
    const EffectLibrary& library_;
};

} // namespace sparkbone::detail
