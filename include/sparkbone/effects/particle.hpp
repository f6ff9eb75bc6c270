#pragma once

#include <sparkbone/particles/particle.hpp>

namespace sparkbone {

/// A particle of a layer. While it is simulated, it is in its instance's frame, whatever the layer's space.
template <Real F> struct BasicEffectParticle : BasicParticle<F> {
    Vec4<F> orientation{0.0f, 0.0f, 0.0f, 1.0f}; ///< A rotation as x, y, z, w, for `rotate`.
    F aspect = 1.0f;                             ///< Its height as a share of `size`, which is its width.
    Vec4<F> custom{F{0.0f}};                     ///< Yours, for a shader.

    /// What it adds to a plain particle.
    using Fields =
        FieldList<&BasicEffectParticle::orientation, &BasicEffectParticle::aspect, &BasicEffectParticle::custom>;
};

/// One of them.
using EffectParticle = BasicEffectParticle<float>;

} // namespace sparkbone
