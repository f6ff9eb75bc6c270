#include "names.hpp"

#include <sparkbone/effects/fields.hpp>

#include <algorithm>

namespace editor {
namespace {

template <std::predicate<const std::string&> Taken> std::string free_name(const std::string& wanted, Taken taken) {
    if (!taken(wanted)) return wanted;
    // A copy of "spark 2" is "spark 3".
    const std::size_t last = wanted.find_last_not_of("0123456789");
    const std::string stem = last != std::string::npos && wanted[last] == ' ' ? wanted.substr(0, last) : wanted;
    for (int number = 2;; ++number)
        if (std::string name = stem + " " + std::to_string(number); !taken(name)) return name;
}

template <std::movable T> void redirect(T& part, const std::string& from, const std::string& to) {
    if constexpr (requires { part.parameter; }) {
        if (part.parameter == from) part.parameter = to;
    } else if constexpr (sb::Described<T>) {
        sb::for_each_field(part, [&](const sb::FieldInfo&, auto& field) { redirect(field, from, to); });
    } else if constexpr (sb::FieldChoice<T>) {
        std::visit([&](auto& chosen) { redirect(chosen, from, to); }, part);
    } else if constexpr (requires { part.begin(); }) {
        for (auto& item : part) redirect(item, from, to);
    }
}

} // namespace

const std::string& name_of(const sb::fx::Parameter& parameter) {
    return std::visit([](const auto& kind) -> const std::string& { return kind.name; }, parameter);
}

std::string free_layer_name(const sb::EffectAssetDesc& effect, const std::string& wanted) {
    return free_name(wanted.empty() ? "layer" : wanted, [&](const std::string& name) {
        return std::ranges::count(effect.layers, name, &sb::EffectLayer::name) > 0;
    });
}

std::string free_parameter_name(const sb::EffectAssetDesc& effect, const std::string& wanted) {
    return free_name(wanted.empty() ? "parameter" : wanted,
                     [&](const std::string& name) { return std::ranges::count(effect.parameters, name, name_of) > 0; });
}

void redirect_sources(sb::EffectAssetDesc& effect, const std::string& from, const std::string& to) {
    for (sb::EffectLayer& layer : effect.layers)
        if (!from.empty() && layer.emitter.source.layer == from) layer.emitter.source.layer = to;
}

void redirect_driven(sb::EffectAssetDesc& effect, const std::string& from, const std::string& to) {
    if (!from.empty()) redirect(effect.layers, from, to);
}

} // namespace editor
