#pragma once

#include <sparkbone/particles/detail/effect_functors.hpp>
#include <sparkbone/particles/detail/effect_state.hpp>
#include <sparkbone/particles/system.hpp>

namespace sparkbone {

/// A `ParticleSystem` over the built-in modules, driven by an `EffectDesc`. Every effect is this one type.
class Effect : public ParticleSystem<detail::EffectInit, detail::EffectUpdate> {
public:
    /// Takes all of its memory here.
    explicit Effect(EffectDesc effect = {}, const Allocator& allocator = {})
        : ParticleSystem(effect.system, {effect.shape, effect.start, {}}, detail::EffectUpdate{effect}, allocator) {}

    /// Changes any parameters. The living particles and the clocks carry on.
    void configure(const EffectDesc& effect) {
        desc() = effect.system;
        init_functor().shape = effect.shape;
        init_functor().start = effect.start;
        update_functor() = detail::EffectUpdate{effect};
    }

    /// Its parameters as they are now, to change and pass to `configure`.
    [[nodiscard]] EffectDesc configuration() const {
        EffectDesc effect = update_functor().desc;
        effect.system = desc();
        return effect;
    }

    /// The style that its description has for a renderer.
    [[nodiscard]] const SpriteStyle& sprite() const { return update_functor().desc.sprite; }

    /// The surface for `ShapeKind::mesh`, which is an asset and so not part of the descriptor.
    void set_mesh(const FromMesh& mesh) { init_functor().mesh = mesh; }

private:
    friend detail::Access;

    template <detail::AnyArchive A> void visit_state(A& archive) {
        archive.begin('E', "Effect");
        archive(static_cast<ParticleSystem&>(*this), init_functor().mesh);
        EffectDesc effect = configuration();
        detail::exchange_modules(effect, archive);
        if (archive.restoring()) configure(effect);
    }

    using ParticleSystem::init_functor;
    using ParticleSystem::update_functor;
};

} // namespace sparkbone
