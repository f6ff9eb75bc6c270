#pragma once

#include <sparkbone/effects/emitter.hpp>
#include <sparkbone/effects/modules.hpp>
#include <sparkbone/effects/renderers.hpp>

namespace sparkbone {

/// One kind of particle in an effect.
struct EffectLayer {
    std::string name{};                   ///< Other layers spawn from it by name, and a reload keeps it by name.
    bool enabled = true;                  ///< If not, it gives no births.
    float delay = 0;                      ///< Seconds from the spawn to the start of its emission.
    Space space = Space::world;           ///< In local space, its particles move with the instance.
    std::uint32_t max_particles = 100000; ///< The most alive in one instance. It reserves nothing.
    fx::Emitter emitter{};                ///< When and where they are born.
    std::vector<fx::Module> modules{};    ///< What happens to them.
    fx::Renderer renderer{};              ///< Their geometry.
    fx::Material material{};              ///< Their surface.
    float linger = 0.3f; ///< The lifetime that a particle with an endless one gets when its instance is stopped.
    bool gpu = false;    ///< Asks for the GPU, which `gl::GpuLayers` gives it. Without one it runs on the CPU.
};

/// How an effect's emission falls with its distance from the nearest eye. The distances grow with its scale.
struct EffectLod {
    float full_within = endless;  ///< Up to this distance, it emits in full.
    float least_beyond = endless; ///< From this one on, it emits its least.
    float least = 0.1f;           ///< That share, from 0 to 1.
};

/// A whole effect, as an editor or a program builds it. `EffectAsset::create` makes it playable.
struct EffectAssetDesc {
    std::vector<fx::Parameter> parameters{}; ///< What a game can set for each instance.
    std::uint32_t priority = 4;              ///< From 0 to 15. Particles give way to those of a higher priority.
    EffectLod lod{};                         ///< Fewer births in the distance.
    std::vector<EffectLayer> layers{};       ///< Where nothing else decides, later ones are drawn over earlier ones.
};

} // namespace sparkbone
