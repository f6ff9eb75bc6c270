#pragma once

#include <sparkbone/core/detail/spelling.hpp>
#include <sparkbone/io/detail/field_spelling.hpp>
#include <sparkbone/io/detail/float_text.hpp>
#include <sparkbone/io/detail/json.hpp>

// From JSON to any struct that has a field table.
namespace sparkbone::detail {

/// Keeps the path to the value being read, and the first mistake. Whatever returns false has noted one.
class FieldCursor {
public:
    struct Fault {
        std::size_t offset = 0;
        std::string path;
        std::string cause;
    };

    [[nodiscard]] const Fault& fault() const { return fault_; }

    template <MessagePart... Parts> bool refuse(const Json& json, const Parts&... cause) {
        fault_ = {json.offset, path_, concat(cause...)};
        return false;
    }

    bool mismatch(const Json& json, std::string_view wanted) {
        return refuse(json, "must be ", wanted, ", not ", found(json));
    }

    bool unknown(const Json& json, const char* kind, std::string_view name, std::span<const std::string_view> known) {
        NearestName nearest{name};
        for (const std::string_view one : known) nearest.consider(one);
        return refuse(json, "there is no ", kind, " '", excerpt(name), "'", nearest.advice());
    }

    /// Checks that an object has only these keys, and none twice.
    bool has_only(const Json& object, std::span<const std::string_view> keys) {
        if (object.kind != Json::Kind::object) return mismatch(object, "an object in { }");
        const Json* first = nullptr;
        for (const Json& item : object.items) {
            const bool repeated = &item != object.items.data() && (&item)[-1].key == item.key;
            if ((first == nullptr || item.offset < first->offset) && (repeated || !is_among(keys, item.key)))
                first = &item;
        }
        if (first == nullptr) return true;
        if (!is_among(keys, first->key)) return unknown(*first, "field", first->key, keys);
        return inside(first->key, [&] { return refuse(*first, "is given twice"); });
    }

    bool is_list(const Json& json, std::size_t most) {
        if (json.kind != Json::Kind::array) return mismatch(json, "a list in [ ]");
        return json.items.size() <= most || refuse(json, "has ", json.items.size(), " items, but the limit is ", most);
    }

    template <std::predicate Read> bool inside(std::string_view key, Read read) {
        return stepping(concat(path_.empty() ? "" : ".", key), read);
    }
    template <std::predicate Read> bool inside(std::size_t index, Read read) {
        return stepping(concat("[", index, "]"), read);
    }

    static bool is_among(std::span<const std::string_view> names, std::string_view name) {
        return std::find(names.begin(), names.end(), name) != names.end();
    }

private:
    static std::string found(const Json& json) {
        if (json.kind == Json::Kind::object) return "an object";
        if (json.kind == Json::Kind::array) return concat("a list of ", json.items.size());
        return json.kind == Json::Kind::string ? concat("the text '", excerpt(json.text), "'") : excerpt(json.text);
    }

    template <std::predicate Read> bool stepping(const std::string& step, Read& read) {
        path_ += step;
        const bool good = read();
        path_.resize(path_.size() - step.size());
        return good;
    }

    std::string path_;
    Fault fault_;
};

/// Reads over a value that holds its default. It checks kinds and counts, and leaves ranges to the asset's validation.
/// `Self` derives from it, and adds a `read` for each type of its own. For a variant's choice that has no table, it
/// also has `types_of(choice)`, which lists the types that it stands for.
template <Object Self> class FieldReader : public FieldCursor {
public:
    bool read(const Json& json, const FieldInfo&, bool& value) {
        value = json.is_true();
        return json.kind == Json::Kind::boolean || mismatch(json, "true or false");
    }

    bool read(const Json& json, const FieldInfo& info, float& value) {
        const bool open = may_be_endless(info);
        if (json.kind == Json::Kind::number) {
            value = float_of_word(json.text, json.number);
            if (open && value > endless) value = endless;
            return true;
        }
        if (json.kind == Json::Kind::huge_number)
            return refuse(json, excerpt(json.text), " is not a number that a float can hold");
        if (!open || json.kind != Json::Kind::string || json.text != endless_word)
            return mismatch(json, open ? "a number or \"endless\"" : "a number");
        value = endless;
        return true;
    }

    template <WholeField T> bool read(const Json& json, const FieldInfo& info, T& value) {
        const std::int64_t low = whole_limit<T>(info.low);
        const std::int64_t high = whole_limit<T>(info.high);
        if (json.kind != Json::Kind::number || json.number != std::floor(json.number) ||
            json.number < static_cast<double>(low) || json.number > static_cast<double>(high))
            return mismatch(json, concat("a whole number from ", low, " to ", high));
        value = static_cast<T>(json.number);
        return true;
    }

    bool read(const Json& json, const FieldInfo&, std::string& text) {
        if (json.kind != Json::Kind::string) return mismatch(json, "text in quotes");
        text = json.text;
        return true;
    }

    template <NamedEnum E> bool read(const Json& json, const FieldInfo&, E& value) {
        const std::vector<std::string_view> names(std::begin(FieldTable<E>::names), std::end(FieldTable<E>::names));
        if (!is_one_of(json, "choice", names)) return false;
        value = static_cast<E>(std::find(names.begin(), names.end(), json.text) - names.begin());
        return true;
    }

    bool read(const Json& json, const FieldInfo& info, glm::vec3& vector) {
        return read_numbers(json, info, {&vector.x, &vector.y, &vector.z}, "three numbers, as [x, y, z]");
    }

    bool read(const Json& json, const FieldInfo& info, glm::vec4& vector) {
        const char* wanted =
            is_color(info) ? "a colour, as [r, g, b] or [r, g, b, a]" : "four numbers, as [x, y, z, w]";
        vector.w = 1;
        return is_color(info) && json.items.size() == 3
                   ? read_numbers(json, info, {&vector.x, &vector.y, &vector.z}, wanted)
                   : read_numbers(json, info, {&vector.x, &vector.y, &vector.z, &vector.w}, wanted);
    }

    bool read(const Json& json, const FieldInfo& info, glm::quat& rotation) {
        return read_numbers(json, info, {&rotation.x, &rotation.y, &rotation.z, &rotation.w},
                            "a quaternion, as [x, y, z, w]");
    }

    template <Object T> bool read(const Json& json, const FieldInfo& info, std::vector<T>& list) {
        if (!is_list(json, most_items(info))) return false;
        list.assign(json.items.size(), T{});
        return read_items(json, list.data());
    }

    template <Described T, std::size_t Capacity>
    bool read(const Json& json, const FieldInfo& info, FixedList<T, Capacity>& list) {
        if (!is_list(json, minimum(most_items(info), Capacity))) return false;
        list = {};
        list.count = static_cast<std::uint32_t>(json.items.size());
        return read_items(json, list.begin());
    }

    template <Described T> bool read(const Json& json, const FieldInfo&, T& described) {
        return read_fields(json, described, {});
    }

    template <FieldChoice Variant> bool read(const Json& json, const FieldInfo& info, Variant& variant) {
        if (json.kind != Json::Kind::object) return mismatch(json, "an object with a \"type\"");
        std::vector<std::string_view> types;
        for_each_choice<Variant>([&]<Object T>(const T& choice) {
            if constexpr (Described<T>) types.emplace_back(FieldTable<T>::name);
            else
                for (const std::string_view name : this->own_types(choice)) types.push_back(name);
        });
        const Json& type = json.get(type_key);
        if (type.kind == Json::Kind::missing) return lacks_type(json, types);
        if (!inside(type_key, [&] { return is_one_of(type, "type", types); })) return false;

        bool chosen = false;
        for_each_choice<Variant>([&]<Object T>(const T& choice) {
            bool fits = false;
            if constexpr (Described<T>) fits = type.text == FieldTable<T>::name;
            else fits = is_among(this->own_types(choice), type.text);
            if (fits && !std::exchange(chosen, true)) variant = choice;
        });
        return std::visit(
            [&]<Object T>(T& choice) {
                if constexpr (Described<T>) return read_fields(json, choice, {type_key});
                else return self().read(json, info, choice);
            },
            variant);
    }

    /// `keys` are allowed besides those of the table.
    template <Described T> bool read_fields(const Json& json, T& described, std::vector<std::string_view> keys) {
        for_each_field(described, [&](const FieldInfo& info, const auto&) { keys.emplace_back(info.name); });
        bool good = has_only(json, keys);
        for_each_field(described, [&](const FieldInfo& info, auto& value) {
            good = good && this->read_member(json, info.name, info, value);
        });
        return good;
    }

    /// Leaves the value as it is if the object lacks that key.
    template <Object T> bool read_member(const Json& object, std::string_view key, const FieldInfo& info, T& value) {
        const Json& member = object.get(key);
        return member.kind == Json::Kind::missing || inside(key, [&] { return self().read(member, info, value); });
    }

    bool read_numbers(const Json& json, const FieldInfo& info, std::initializer_list<float*> numbers,
                      const char* wanted) {
        if (json.kind != Json::Kind::array || json.items.size() != numbers.size()) return mismatch(json, wanted);
        const Json* item = json.items.data();
        for (float* number : numbers)
            if (!read(*item++, info, *number)) return false;
        return true;
    }

private:
    friend Self;
    FieldReader() = default;

    Self& self() { return static_cast<Self&>(*this); }
    /// A template of its own, so that a `Self` whose choices all have tables need not have `types_of`.
    template <Object T> std::span<const std::string_view> own_types(const T& choice) { return self().types_of(choice); }

    static std::string any_of(std::span<const std::string_view> names) {
        std::string text;
        for (std::size_t i = 0; i < names.size(); ++i)
            text += concat(i == 0 ? "" : (i + 1 < names.size() ? ", " : " or "), "\"", names[i], "\"");
        return text;
    }

    /// A key that holds the name of a type is taken for a misspelt "type", unless it is a name itself.
    bool lacks_type(const Json& object, std::span<const std::string_view> types) {
        for (const Json& item : object.items)
            if (item.key != "name" && is_among(types, item.text))
                return unknown(item, "field", item.key, {&type_key, 1});
        return refuse(object, "needs a \"type\", which is ", any_of(types));
    }

    bool is_one_of(const Json& json, const char* kind, std::span<const std::string_view> names) {
        if (json.kind != Json::Kind::string) return mismatch(json, any_of(names));
        return is_among(names, json.text) || unknown(json, kind, json.text, names);
    }

    /// A list's own limits are of its length, and so are not passed on.
    template <Object T> bool read_items(const Json& json, T* items) {
        for (std::size_t i = 0; i < json.items.size(); ++i)
            if (!inside(i, [&] { return self().read(json.items[i], {}, items[i]); })) return false;
        return true;
    }
};

} // namespace sparkbone::detail
