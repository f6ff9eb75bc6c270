#pragma once

#include <sparkbone/io/detail/effect_spelling.hpp>
#include <sparkbone/io/detail/field_reader.hpp>

namespace sparkbone::detail {

/// Adds the kinds of field that only effects have.
class EffectReader : public FieldReader<EffectReader> {
public:
    explicit EffectReader(const EffectLibrary& library) : library_(library) {
        for (const ModuleDesc& module : library.modules()) types_.emplace_back(module.name);
    }

    using FieldReader::read;

    bool read(const Json& json, const FieldInfo& info, Range& range) {
        if (json.kind == Json::Kind::array || json.kind == Json::Kind::object)
            return read_numbers(json, info, {&range.low, &range.high}, "a number or [low, high]");
        const bool good = read(json, info, range.low);
        range.high = range.low;
        return good;
    }

    template <RampKey Key> bool read(const Json& json, const FieldInfo& info, FixedList<Key, 8>& keys) {
        if (!is_list(json, keys.capacity())) return false;
        keys = {};
        for (const Json& pair : json.items) {
            Key key;
            const bool good = inside(keys.size(), [&] {
                if (pair.kind != Json::Kind::array || pair.items.size() != 2)
                    return mismatch(pair, std::same_as<Key, CurveKey> ? "a key, as [at, value]"
                                                                      : "a key, as [at, [r, g, b, a]]");
                return read(pair.items[0], {}, key.at) && read(pair.items[1], info, key.value);
            });
            if (!good) return false;
            keys.push_back(key);
        }
        return true;
    }

    template <Drivable T> bool read(const Json& json, const FieldInfo& info, Driven<T>& driven) {
        driven = T{1.0f};
        if (json.kind != Json::Kind::object) return read(json, info, driven.value);
        const std::string_view keys[] = {parameter_key, times_key};
        return has_only(json, keys) && read_member(json, parameter_key, info, driven.parameter) &&
               (!driven.parameter.empty() ||
                refuse(json, "needs the name of a \"parameter\", or else a plain value")) &&
               read_member(json, times_key, info, driven.value);
    }

    [[nodiscard]] std::span<const std::string_view> types_of(const fx::Custom&) const { return types_; }

    bool read(const Json& json, const FieldInfo&, fx::Custom& custom) {
        custom.type = json.get(type_key).text;
        const std::vector<ModuleField>& fields = library_.find_module(custom.type)->fields;
        std::vector<std::string_view> keys{type_key};
        for (const ModuleField& field : fields) keys.emplace_back(field.name);
        if (!has_only(json, keys)) return false;
        for (const ModuleField& field : fields) {
            if (json.get(field.name).kind == Json::Kind::missing) continue;
            custom.settings.push_back({field.name, field.value});
            const auto read_value = [&](auto& value) {
                return this->read_member(json, field.name, file_info_of(field), value);
            };
            if (!std::visit(read_value, custom.settings.back().value)) return false;
        }
        return true;
    }

private:
    const EffectLibrary& library_;
    std::vector<std::string_view> types_;
};

} // namespace sparkbone::detail
