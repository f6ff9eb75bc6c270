#pragma once

#include <sparkbone/io/detail/field_spelling.hpp>
#include <sparkbone/io/detail/json_building.hpp>

// From any valid struct that has a field table to JSON.
namespace sparkbone::detail {

/// `Self` derives from it, and adds a `write` for each type of its own.
template <Object Self> class FieldWriter {
public:
    [[nodiscard]] Json write(const FieldInfo&, bool value) const { return json_flag(value); }
    [[nodiscard]] Json write(const FieldInfo& info, float value) const {
        return may_be_endless(info) && value >= endless ? json_text(endless_word) : json_number(value);
    }
    template <WholeField T> [[nodiscard]] Json write(const FieldInfo&, T value) const { return json_whole(value); }
    [[nodiscard]] Json write(const FieldInfo&, const std::string& text) const { return json_text(text); }
    template <NamedEnum E> [[nodiscard]] Json write(const FieldInfo&, E value) const {
        return json_text(FieldTable<E>::names[static_cast<std::size_t>(value)]);
    }
    template <glm::length_t L> [[nodiscard]] Json write(const FieldInfo& info, const glm::vec<L, float>& vector) const {
        Json list = json_list();
        list.items.reserve(L);
        for (glm::length_t i = 0; i < L; ++i) list.items.push_back(write(info, vector[i]));
        return list;
    }
    [[nodiscard]] Json write(const FieldInfo& info, const glm::quat& rotation) const {
        return write(info, to_xyzw(rotation));
    }
    template <Object T> [[nodiscard]] Json write(const FieldInfo&, const std::vector<T>& list) const {
        return write_items<T>(list);
    }
    template <Described T, std::size_t Capacity>
    [[nodiscard]] Json write(const FieldInfo&, const FixedList<T, Capacity>& list) const {
        return write_items<T>({list.begin(), list.size()});
    }

    /// The fields that differ from those of `usual`, which is what the reader will start from.
    template <Described T> [[nodiscard]] Json write(const FieldInfo&, const T& described, const T& usual = T{}) const {
        Json object = json_object();
        FieldTable<T>::list([&](const FieldInfo& info, auto member) {
            this->add_unless_usual(object, info, described.*member, usual.*member);
        });
        return object;
    }

    template <FieldChoice Variant> [[nodiscard]] Json write(const FieldInfo& info, const Variant& variant) const {
        return std::visit(
            [&]<Object T>(const T& choice) {
                Json object = self().write(info, choice);
                if constexpr (Described<T>)
                    object.items.insert(object.items.begin(), keyed(type_key, json_text(FieldTable<T>::name)));
                return object;
            },
            variant);
    }

    /// Values are compared as they are written, so no type needs an equality and -0 is not 0.
    template <Object T>
    void add_unless_usual(Json& object, const FieldInfo& info, const T& value, const T& usual) const {
        if constexpr (Described<T>) {
            if (Json changes = write(info, value, usual); !changes.items.empty())
                add_member(object, info.name, std::move(changes));
        } else if (Json written = self().write(info, value); !same_json(written, self().write(info, usual))) {
            add_member(object, info.name, std::move(written));
        }
    }

private:
    friend Self;
    FieldWriter() = default;

    [[nodiscard]] const Self& self() const { return static_cast<const Self&>(*this); }

    template <Object T> [[nodiscard]] Json write_items(std::span<const T> items) const {
        Json list = json_list();
        list.items.reserve(items.size());
        for (const T& item : items) list.items.push_back(self().write({}, item));
        return list;
    }
};

} // namespace sparkbone::detail
