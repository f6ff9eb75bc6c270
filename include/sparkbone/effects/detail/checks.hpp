#pragma once

#include <sparkbone/core/detail/field_checks.hpp>
#include <sparkbone/core/detail/spelling.hpp>
#include <sparkbone/effects/fields.hpp>

// Finds the first thing that is wrong with a description.
namespace sparkbone::detail {

inline constexpr std::size_t most_module_fields = 16;

inline const std::string& name_of(const fx::Parameter& parameter) {
    return std::visit([](const auto& kind) -> const std::string& { return kind.name; }, parameter);
}
inline const std::string& name_of(const EffectLayer& layer) { return layer.name; }
inline const std::string& name_of(const ModuleDesc& module) { return module.name; }
inline const std::string& name_of(const ModuleField& field) { return field.name; }
inline const std::string& name_of(const fx::Setting& setting) { return setting.name; }
inline const std::string& name_of(const std::pair<std::string, FromMesh>& surface) { return surface.first; }

template <class List>
concept NamedList = requires(const List& list) { name_of(list[list.size()]); };

/// The size of the list if the name is not in it.
template <NamedList List> std::size_t index_by_name(const List& list, std::string_view name) {
    std::size_t index = 0;
    while (index < list.size() && name_of(list[index]) != name) ++index;
    return index;
}

/// Null if nothing does.
inline const char* keeps_from_gpu(const EffectAssetDesc& effect, const EffectLayer& layer) {
    if (!std::holds_alternative<fx::Sprites>(layer.renderer) && !std::holds_alternative<fx::Hidden>(layer.renderer))
        return "it draws anything but sprites";
    for (const fx::Module& module : layer.modules) {
        if (std::holds_alternative<fx::Custom>(module)) return "it has a module of the game's own";
        if (const auto* collide = std::get_if<fx::Collide>(&module); collide != nullptr && collide->query)
            return "it collides through the game's query";
    }
    for (const EffectLayer& other : effect.layers)
        if (!layer.name.empty() && other.emitter.source.layer == layer.name) return "another layer spawns from it";
    return nullptr;
}

class EffectChecker : public FieldChecker<EffectChecker> {
public:
    SPARKBONE_DETAIL_ON_DEMAND
    EffectChecker(const EffectAssetDesc& desc, const EffectLibrary& library) : desc_(desc), library_(library) {
        examine({}, desc);
    }

private:
    friend FieldChecker;
    using FieldChecker::examine;

    template <NamedList List>
    bool require_known(const List& list, std::string_view name, std::string_view field, const char* kind) {
        if (index_by_name(list, name) < list.size()) return true;
        NearestName nearest{name};
        for (const auto& known : list) nearest.consider(name_of(known));
        return require(false, field, "there is no ", kind, " '", name.substr(0, 256), "'", nearest.advice());
    }

    void examine(const FieldInfo& info, const Range& range) {
        examine(info, glm::vec2{range.low, range.high});
        require(range.low <= range.high, "", "its low end, ", range.low, ", is above its high end, ", range.high);
    }
    template <RampKey Key> void examine(const FieldInfo& info, const FixedList<Key, 8>& keys) {
        require(keys.count <= 8, "", "has ", keys.count, " keys, but the limit is 8");
        for (std::size_t i = 0; i < keys.size(); ++i) {
            const float least = i > 0 ? keys[i - 1].at : 0;
            require(is_finite(keys[i].at) && keys[i].at >= least && keys[i].at <= 1, "", "key ", i, " is at ",
                    keys[i].at, ", but keys must rise from 0 to 1");
            enter(concat("[", i, "]"), info, keys[i].value);
        }
    }
    template <Drivable T> void examine(const FieldInfo& info, const Driven<T>& driven) {
        examine(info, driven.value);
        if (driven.parameter.empty() || !require_known(desc_.parameters, driven.parameter, "", "parameter")) return;
        const fx::Parameter& parameter = desc_.parameters[index_by_name(desc_.parameters, driven.parameter)];
        const bool is_vector = std::holds_alternative<fx::Vector>(parameter);
        require(std::holds_alternative<fx::Number>(parameter) ||
                    (is_vector ? std::same_as<T, glm::vec3> : std::same_as<T, glm::vec4>),
                "", "the parameter '", driven.parameter, "' is a ", is_vector ? "vector" : "color",
                ", which cannot drive this field");
    }
    SPARKBONE_DETAIL_ON_DEMAND
    void examine(const FieldInfo& info, const FixedList<TimedBurst, 8>& list) {
        check_items(info, std::span{list.begin(), list.size()}, list.count);
    }
    SPARKBONE_DETAIL_ON_DEMAND
    void examine(const FieldInfo&, const fx::Custom& custom) {
        if (!require_known(library_.modules(), custom.type, "type", "module in the library called")) return;
        for_each_choice<fx::Module>([&]<Object M>(const M&) {
            if constexpr (Described<M>)
                require(custom.type != FieldTable<M>::name, "type", "'", custom.type, "' is a built-in module's name");
        });
        const std::vector<ModuleField>& fields = library_.find_module(custom.type)->fields;
        require(fields.size() <= most_module_fields, "type", "'", custom.type, "' has ", fields.size(),
                " fields, but the limit is ", most_module_fields);
        for (std::size_t i = 0; i < custom.settings.size() && !fault; ++i) {
            const fx::Setting& setting = custom.settings[i];
            if (!require_known(fields, setting.name, "", "field")) return;
            require(index_by_name(custom.settings, setting.name) == i, setting.name, "is set twice");
            require(setting.value.index() == fields[index_by_name(fields, setting.name)].value.index(), setting.name,
                    "is not of the kind that its module was added with");
        }
        for (std::size_t i = 0; i < fields.size() && !fault; ++i) {
            const std::size_t set = index_by_name(custom.settings, fields[i].name);
            require(fields[i].name != "type" && index_by_name(fields, fields[i].name) == i, "type", "'", custom.type,
                    "' has a second key called '", fields[i].name, "'");
            enter(fields[i].name, info_of(fields[i]),
                  set < custom.settings.size() ? custom.settings[set].value : fields[i].value);
        }
    }

    // What must hold between the fields of one struct.

    void require_direction(const glm::vec3& direction, std::string_view field) {
        require(dot(direction, direction) > 1e-20f, field, "is zero, so it has no direction");
    }
    void require_ring(float inner_radius, float radius) {
        require(inner_radius <= radius, "inner_radius", "is larger than the radius, ", radius);
    }
    void relate(const FromSphere& shape) { require_ring(shape.inner_radius, shape.radius); }
    void relate(const FromDisc& shape) {
        require_ring(shape.inner_radius, shape.radius);
        require_direction(shape.axis, "axis");
    }
    void relate(const FromCone& shape) { require_direction(shape.axis, "axis"); }
    void relate(const FromBox& shape) { require_direction(shape.direction, "direction"); }
    void relate(const FromLine& shape) { require_direction(shape.direction, "direction"); }
    void relate(const fx::FromSurface& shape) {
        require_known(library_.surfaces(), shape.name, "name", "surface in the library called");
    }
    void relate(const Plane& plane) { require_direction(plane.normal, "normal"); }
    void relate(const fx::KeepInPlane& plane) { require_direction(plane.normal, "normal"); }
    void relate(const fx::Vortex& vortex) { require_direction(vortex.axis, "axis"); }
    void relate(const fx::Start& start) { require_direction(start.normal, "normal"); }
    void relate(const fx::VectorField& field) {
        const std::size_t points = std::size_t{field.columns} * field.rows * field.slices;
        require(field.vectors.size() == points, "vectors", "has ", field.vectors.size(), ", but the grid has ", points,
                " points");
    }
    void relate(const EffectLod& lod) {
        require(lod.least_beyond >= lod.full_within, "least_beyond", "is nearer than full_within");
        require(lod.least_beyond < endless || lod.full_within >= endless, "least_beyond",
                "must be set with full_within");
    }
    void relate(const fx::Emitter& emitter) {
        for (std::size_t i = 0; i < emitter.bursts.size(); ++i) {
            const float time = emitter.bursts[i].time;
            require(emitter.loop ? time < emitter.duration : time <= emitter.duration, concat("bursts[", i, "].time"),
                    "is outside the duration of ", emitter.duration, " s");
        }
        if (!emitter.source.layer.empty()) require_known(desc_.layers, emitter.source.layer, "source.layer", "layer");
    }
    SPARKBONE_DETAIL_ON_DEMAND
    void relate(const EffectLayer& layer) {
        for (std::size_t i = 0; i < layer.modules.size(); ++i)
            std::visit(
                [&]<Object M>(const M&) {
                    // These set a value outright, so a second would undo the first.
                    if constexpr (std::same_as<M, SizeOverLife> || std::same_as<M, ColorOverLife> ||
                                  std::same_as<M, fx::AspectOverLife> || std::same_as<M, fx::CustomOverLife> ||
                                  std::same_as<M, Flipbook>)
                        for (std::size_t earlier = 0; earlier < i; ++earlier)
                            require(!std::holds_alternative<M>(layer.modules[earlier]), concat("modules[", i, "]"),
                                    "a layer can have only one ", FieldTable<M>::name);
                },
                layer.modules[i]);
    }
    SPARKBONE_DETAIL_ON_DEMAND
    void relate(const EffectAssetDesc& effect) {
        for (std::size_t i = 0; i < effect.parameters.size(); ++i) {
            const std::string& name = name_of(effect.parameters[i]);
            const std::string field = concat("parameters[", i, "].name");
            require(!name.empty(), field, "a parameter needs a name");
            require(index_by_name(effect.parameters, name) == i, field, "another parameter is called '", name, "'");
        }
        for (std::size_t i = 0; i < effect.layers.size(); ++i) {
            const std::string& name = effect.layers[i].name;
            require(name.empty() || index_by_name(effect.layers, name) == i, concat("layers[", i, "].name"),
                    "another layer is called '", name, "'");
        }
        for (std::size_t i = 0; i < effect.layers.size() && !fault; ++i) {
            if (const char* const reason = effect.layers[i].gpu ? keeps_from_gpu(effect, effect.layers[i]) : nullptr)
                require(false, concat("layers[", i, "].gpu"), "a layer cannot run on the GPU if ", reason);
            std::size_t at = i;
            for (std::size_t hops = 0; hops < effect.layers.size() && !fault; ++hops) {
                if (effect.layers[at].emitter.source.layer.empty()) break;
                at = index_by_name(effect.layers, effect.layers[at].emitter.source.layer);
                require(at != i, concat("layers[", i, "].emitter.source.layer"), "'", effect.layers[i].name,
                        "' would spawn from itself, in a circle");
            }
        }
    }

    const EffectAssetDesc& desc_;
    const EffectLibrary& library_;
};

SPARKBONE_DETAIL_ON_DEMAND
std::optional<FieldFault> find_fault(const EffectAssetDesc& desc, const EffectLibrary& library) {
    return EffectChecker{desc, library}.fault;
}

} // namespace sparkbone::detail
