#pragma once

#include "library.hpp"

#include <sparkbone/effects/fields.hpp>

#include <bit>

namespace test {

// Every value of an effect, to the bit, so that two can be compared without the writer.
class FieldBits {
public:
    explicit FieldBits(const sb::EffectAssetDesc& desc) { add(desc); }

    std::vector<std::string> values;

private:
    void add(const std::string& text) { values.push_back(field_ + " = " + text); }
    void add(float number) { add(std::bit_cast<std::uint32_t>(number)); }
    template <class T>
        requires std::integral<T> || std::is_enum_v<T>
    void add(T whole) {
        add(std::to_string(static_cast<std::int64_t>(whole)));
    }
    template <glm::length_t L> void add(const glm::vec<L, float>& vector) {
        for (glm::length_t i = 0; i < L; ++i) add(vector[i]);
    }
    void add(const glm::quat& turn) { add(glm::vec4{turn.x, turn.y, turn.z, turn.w}); }
    void add(const sb::Range& range) { add(glm::vec2{range.low, range.high}); }
    template <sb::detail::RampKey Key> void add(const Key& key) {
        add(key.at);
        add(key.value);
    }
    template <sb::Drivable T> void add(const sb::Driven<T>& driven) {
        add(driven.value);
        add(driven.parameter);
    }
    template <std::ranges::range List> void add(const List& list) {
        add(list.size());
        for (const auto& item : list) add(item);
    }
    template <sb::FieldChoice Variant> void add(const Variant& variant) {
        add(variant.index());
        std::visit([&](const auto& choice) { this->add(choice); }, variant);
    }
    void add(const sb::fx::Custom& custom) {
        add(custom.type);
        for (const sb::fx::Setting& setting : custom.settings) {
            field_ = setting.name;
            add(setting.value);
        }
    }
    template <sb::Described T> void add(const T& described) {
        sb::for_each_field(described, [&](const sb::FieldInfo& info, const auto& value) {
            field_ = info.name;
            this->add(value);
        });
    }

    std::string field_;
};

} // namespace test
