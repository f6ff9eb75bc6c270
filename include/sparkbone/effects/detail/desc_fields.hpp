#pragma once

#include <sparkbone/core/fields.hpp>
#include <sparkbone/effects/desc.hpp>

// The field tables of desc.hpp and driven.hpp.
namespace sparkbone {

template <> struct FieldTable<fx::Number> {
    static constexpr const char* name = "number";
    static constexpr const char* help = "A number that a game sets for each instance.";
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"name", "What fields and the game call it.", "", 0, 256}, &fx::Number::name);
        visit(FieldInfo{"value", "Its value until the game sets it."}, &fx::Number::value);
        visit(FieldInfo{"low", "One end of its slider."}, &fx::Number::low);
        visit(FieldInfo{"high", "The other end of its slider."}, &fx::Number::high);
    }
};

template <> struct FieldTable<fx::Vector> {
    static constexpr const char* name = "vector";
    static constexpr const char* help = "A vector that a game sets for each instance.";
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"name", "What fields and the game call it.", "", 0, 256}, &fx::Vector::name);
        visit(FieldInfo{"value", "Its value until the game sets it."}, &fx::Vector::value);
    }
};

template <> struct FieldTable<fx::Color> {
    static constexpr const char* name = "color";
    static constexpr const char* help = "A colour that a game sets for each instance.";
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"name", "What fields and the game call it.", "", 0, 256}, &fx::Color::name);
        visit(FieldInfo{"value", "Its value until the game sets it.", "RGBA", 0, 1e4f}, &fx::Color::value);
    }
};

template <> struct FieldTable<EffectLayer> {
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"name", "Other layers spawn from it by this name, and a reload keeps its particles by it.", "",
                        0, 256},
              &EffectLayer::name);
        visit(FieldInfo{"enabled", "If off, it gives no births."}, &EffectLayer::enabled);
        visit(FieldInfo{"delay", "From the spawn to the start of its emission.", "seconds", 0, 1e6f},
              &EffectLayer::delay);
        visit(
            FieldInfo{"space",
                      "In world space, particles stay behind when the instance moves. In local space they go with it."},
            &EffectLayer::space);
        visit(FieldInfo{"max_particles", "The most alive in one instance.", "", 0, 1e7f}, &EffectLayer::max_particles);
        visit(FieldInfo{"linger",
                        "When the instance is stopped, a particle with an endless lifetime lives this much longer.",
                        "seconds", 0, 1e6f},
              &EffectLayer::linger);
        visit(
            FieldInfo{"gpu", "Runs it on the GPU, where the game has one. It is for many sprites that spawn nothing."},
            &EffectLayer::gpu);
        visit(FieldInfo{"emitter", "When and where particles are born."}, &EffectLayer::emitter);
        visit(FieldInfo{"modules", "What happens to them.", "", 0, 32}, &EffectLayer::modules);
        visit(FieldInfo{"renderer", "Their geometry."}, &EffectLayer::renderer);
        visit(FieldInfo{"material", "Their surface."}, &EffectLayer::material);
    }
};

template <> struct FieldTable<EffectLod> {
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"full_within", "Up to this distance from the eye, it emits in full.", "units", 0, endless},
              &EffectLod::full_within);
        visit(FieldInfo{"least_beyond", "From this distance on, it emits its least.", "units", 0, endless},
              &EffectLod::least_beyond);
        visit(FieldInfo{"least", "The share of its births that is left far away.", "", 0, 1}, &EffectLod::least);
    }
};

template <> struct FieldTable<EffectAssetDesc> {
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"parameters", "What a game can set for each instance.", "", 0, 64},
              &EffectAssetDesc::parameters);
        visit(FieldInfo{"priority", "When the world is full, particles give way to those of a higher priority.", "", 0,
                        15},
              &EffectAssetDesc::priority);
        visit(FieldInfo{"lod", "Fewer births in the distance."}, &EffectAssetDesc::lod);
        visit(FieldInfo{"layers", "Each is one kind of particle.", "", 0, 256}, &EffectAssetDesc::layers);
    }
};

} // namespace sparkbone
