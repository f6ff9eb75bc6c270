#pragma once

#include "fixtures.hpp"

#include <bit>

namespace test {

// Fills a valid effect through the field tables, so that a new field is covered without being named here.
class RandomEffect {
public:
    explicit RandomEffect(std::uint32_t seed) : random_(seed) { fill({}, desc); }

    sb::EffectAssetDesc desc;

private:
    bool one_in(std::size_t count) { return below(random_, count) == 0; }

    void fill(const sb::FieldInfo&, bool& flag) { flag = one_in(2); }
    // The ends of the range, both zeros, everyday numbers, and any bits at all.
    void fill(const sb::FieldInfo& info, float& number) {
        do {
            const float choices[] = {info.low, info.high, 0.0f, -0.0f, 1, random_.uniform(-4, 4), random_.uniform()};
            number = one_in(2) ? std::bit_cast<float>(random_.bits()) : choices[below(random_, std::size(choices))];
        } while (!(number >= info.low && number <= info.high));
    }
    template <std::integral T> void fill(const sb::FieldInfo& info, T& whole) {
        const auto low = static_cast<std::int64_t>(info.low);
        const auto span = static_cast<std::int64_t>(info.high) - low;
        whole = static_cast<T>(low + (one_in(4) ? span : random_.bits() % (span + 1)));
    }
    template <class E>
        requires std::is_enum_v<E>
    void fill(const sb::FieldInfo&, E& choice) {
        choice = static_cast<E>(below(random_, std::size(sb::FieldTable<E>::names)));
    }
    // No two are the same.
    void fill(const sb::FieldInfo&, std::string& text) {
        constexpr const char* pieces[] = {"\"", "\\",  "\n", "\r", "\x01", "\x7f", "/",
                                          ".",  "[0]", " ",  "é",  "火",   "🔥"};
        text = std::to_string(texts_++);
        while (!one_in(3) && text.size() < 100) text += pieces[below(random_, std::size(pieces))];
    }
    template <glm::length_t L> void fill(const sb::FieldInfo& info, glm::vec<L, float>& vector) {
        for (glm::length_t i = 0; i < L; ++i) fill(info, vector[i]);
        // Some are directions.
        if (glm::length(vector) < 1e-3f) vector[0] = 1;
    }
    void fill(const sb::FieldInfo&, glm::quat& rotation) { rotation = random_turn(random_); }
    void fill(const sb::FieldInfo& info, sb::Range& range) {
        fill(info, range.low);
        range.high = range.low;
        if (!one_in(3)) fill(info, range.high);
        put_in_order(range.low, range.high);
    }
    template <sb::detail::RampKey Key> void fill(const sb::FieldInfo& info, sb::FixedList<Key, 8>& keys) {
        keys.count = static_cast<std::uint32_t>(below(random_, 9));
        for (Key& key : keys) {
            key.at = (static_cast<float>(&key - keys.begin()) + random_.uniform()) / static_cast<float>(keys.count);
            fill(info, key.value);
        }
    }
    template <sb::Drivable T> void fill(const sb::FieldInfo& info, sb::Driven<T>& driven) {
        if (one_in(8)) driven.value = T{1.0f};
        else fill(info, driven.value);
        if (desc.parameters.empty() || one_in(2)) return;
        const sb::fx::Parameter& parameter = desc.parameters[below(random_, desc.parameters.size())];
        const std::size_t own_kind = std::same_as<T, glm::vec3> ? 1 : (std::same_as<T, glm::vec4> ? 2 : 0);
        if (parameter.index() == 0 || parameter.index() == own_kind) driven.parameter = sb::detail::name_of(parameter);
    }
    template <std::movable T> void fill(const sb::FieldInfo&, std::vector<T>& list) {
        list.assign(below(random_, 6), T{});
        for (T& item : list) fill({}, item);
    }
    void fill(const sb::FieldInfo&, sb::FixedList<sb::TimedBurst, 8>& bursts) {
        bursts.count = static_cast<std::uint32_t>(below(random_, 9));
        for (sb::TimedBurst& burst : bursts) fill({}, burst);
    }
    template <sb::FieldChoice Variant> void fill(const sb::FieldInfo& info, Variant& variant) {
        std::size_t before = below(random_, std::variant_size_v<Variant>);
        sb::for_each_choice<Variant>([&](auto choice) {
            if (before-- != 0) return;
            this->fill(info, choice);
            variant = choice;
        });
    }
    void fill(const sb::FieldInfo&, sb::fx::Custom& custom) {
        custom.type = "magnet";
        for (const sb::ModuleField& field : game_library().find_module(custom.type)->fields) {
            if (one_in(4)) continue;
            custom.settings.push_back({field.name, field.value});
            std::visit([&](auto& value) { this->fill(sb::info_of(field), value); }, custom.settings.back().value);
        }
    }
    template <sb::Described T> void fill(const sb::FieldInfo&, T& described) {
        sb::for_each_field(described, [&](const sb::FieldInfo& info, auto& value) {
            // The defaults of these two are not always valid.
            const std::string_view name = info.name;
            if (name == "name" || name == "normal" || !this->one_in(4)) this->fill(info, value);
        });
        if constexpr (requires { described.inner_radius; }) put_in_order(described.inner_radius, described.radius);
        if constexpr (requires { this->mend(described); }) mend(described);
    }

    // What must hold between fields.

    static void put_in_order(float& low, float& high) {
        if (low > high) std::swap(low, high);
    }
    static void mend(sb::fx::FromSurface& shape) { shape.name = "roof"; }
    static void mend(sb::EffectLod& lod) {
        put_in_order(lod.full_within, lod.least_beyond);
        if (lod.least_beyond == sb::endless) lod.full_within = sb::endless;
    }
    void mend(sb::fx::VectorField& field) {
        for (std::uint32_t* side : {&field.columns, &field.rows, &field.slices}) *side = *side % 3 + 1;
        field.vectors.resize(std::size_t{field.columns} * field.rows * field.slices, random_.direction());
    }
    static void mend(sb::fx::Emitter& emitter) {
        for (sb::TimedBurst& burst : emitter.bursts) burst.time = std::min(burst.time, emitter.duration / 2);
    }
    static void mend(sb::EffectLayer& layer) {
        std::vector<bool> seen(std::variant_size_v<sb::fx::Module>);
        std::vector<sb::fx::Module> distinct;
        for (const sb::fx::Module& module : layer.modules) {
            if (!seen[module.index()]) distinct.push_back(module);
            seen[module.index()] = true;
        }
        layer.modules = distinct;
    }
    void mend(sb::EffectAssetDesc& effect) {
        for (std::size_t i = 0; i < effect.layers.size(); ++i)
            effect.layers[i].emitter.source.layer = i == 0 || one_in(2) ? "" : effect.layers[below(random_, i)].name;
        for (sb::EffectLayer& layer : effect.layers)
            layer.gpu = layer.gpu && sb::detail::keeps_from_gpu(effect, layer) == nullptr;
    }

    sb::Random random_;
    int texts_ = 0;
};

} // namespace test
