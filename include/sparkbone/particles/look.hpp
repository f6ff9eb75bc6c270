#pragma once

#include <sparkbone/particles/curve.hpp>
#include <sparkbone/particles/detail/preparation.hpp>

// Update modules that change how particles look over their lives. They cost least at the end of a chain.
namespace sparkbone {

/// Sets `size` to the size at birth times the curve.
struct SizeOverLife {
    static constexpr bool vectorized = true;     ///< It takes lanes; see `VectorizedFunctor`.
    static constexpr Field writes = Field::size; ///< The fields that it changes.

    Curve curve{}; ///< From birth to death.

    /// Runs it for one step.
    template <Real F> void operator()(BasicParticle<F>& p, BasicTick<F>& tick) const {
        detail::call_prepared(*this, p, tick);
    }
};

/// Sets `color` to the colour at birth times the gradient.
struct ColorOverLife {
    static constexpr bool vectorized = true;      ///< It takes lanes; see `VectorizedFunctor`.
    static constexpr Field writes = Field::color; ///< The fields that it changes.

    Gradient gradient{}; ///< From birth to death.

    /// Runs it for one step.
    template <Real F> void operator()(BasicParticle<F>& p, BasicTick<F>& tick) const {
        detail::call_prepared(*this, p, tick);
    }
};

/// Turns each particle at its own speed from the range, in radians per second, times the curve over its life.
struct Spin {
    static constexpr bool vectorized = true;         ///< It takes lanes; see `VectorizedFunctor`.
    static constexpr Field writes = Field::rotation; ///< The fields that it changes.

    Range speed{}; ///< Radians a second, counter-clockwise.
    Curve curve{}; ///< From birth to death.

    /// Runs it for one step.
    template <Real F> void operator()(BasicParticle<F>& p, BasicTick<F>& tick) const {
        detail::call_prepared(*this, p, tick);
    }
};

/// Steps `frame` through a sprite sheet: once over each particle's life, or in a loop if `per_second` is set.
struct Flipbook {
    static constexpr bool vectorized = true;      ///< It takes lanes; see `VectorizedFunctor`.
    static constexpr Field writes = Field::frame; ///< The fields that it changes.

    std::uint32_t frames = 0; ///< How many of the sheet's cells are used.
    float per_second = 0;     ///< Frames a second; 0 plays them once over the life.

    /// Runs it for one step.
    template <Real F> void operator()(BasicParticle<F>& p, BasicTick<F>& tick) const {
        detail::call_prepared(*this, p, tick);
    }
};

} // namespace sparkbone

#include <sparkbone/particles/detail/looks.hpp>
