#pragma once

#include <sparkbone/core/detail/content_hash.hpp>
#include <sparkbone/effects/fields.hpp>

namespace sparkbone::detail {

/// Hashes the fields of a description that differ from their defaults. Saved states name assets by this, so a field
/// that a later release adds must not change it.
class DescHash {
public:
    template <Object T> static std::uint64_t of(const T& value) {
        DescHash hash;
        hash.add(value);
        return hash.hash_.value();
    }

private:
    template <class T>
        requires std::is_integral_v<T> || std::is_enum_v<T>
    void add(T value) {
        hash_.add_number(static_cast<std::uint64_t>(value));
    }
    void add(float value) { hash_.add_floats({value == 0 ? 0.0f : minimum(value, endless)}); }
    void add(const std::string& text) { hash_.add_text(text); }
    template <glm::length_t L> void add(const glm::vec<L, float>& vector) {
        for (glm::length_t i = 0; i < L; ++i) add(vector[i]);
    }
    void add(const glm::quat& rotation) { add(to_xyzw(rotation)); }
    void add(const Range& range) { add(glm::vec2{range.low, range.high}); }
    template <RampKey Key> void add(const Key& key) {
        add(key.at);
        add(key.value);
    }
    template <Drivable T> void add(const Driven<T>& driven) {
        add(driven.value);
        add(driven.parameter);
    }
    template <Object T> void add(const std::vector<T>& list) { add_items(std::span{list}); }
    template <PlainData T> void add(const FixedList<T, 8>& list) { add_items(std::span{list.begin(), list.size()}); }
    template <Object T> void add_items(std::span<const T> items) {
        add(items.size());
        for (const T& item : items) add(item);
    }
    template <FieldChoice Variant> void add(const Variant& choice) {
        std::visit(
            [&]<Object T>(const T& chosen) {
                if constexpr (Described<T>) hash_.add_text(FieldTable<T>::name);
                this->add(chosen);
            },
            choice);
    }
    void add(const fx::Custom& custom) {
        add(custom.type);
        // A file keeps settings in no particular order.
        std::uint64_t sum = 0;
        for (const fx::Setting& setting : custom.settings) sum += of(setting.name) * (of(setting.value) | 1U);
        add(sum);
    }
    template <Described T> void add(const T& described) {
        const T usual{};
        FieldTable<T>::list([&](const FieldInfo& info, auto member) {
            const std::uint64_t value = of(described.*member);
            if (value != of(usual.*member)) hash_.add_text(info.name).add_number(value);
        });
    }

    ContentHash hash_;
};

} // namespace sparkbone::detail
