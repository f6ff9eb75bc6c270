#pragma once

#include <sparkbone/particles/curve.hpp>
#include <sparkbone/particles/functor.hpp>

// Update modules that change how particles look over their lives.
namespace sparkbone {
namespace detail {

/// How far through its life a particle will be when this step ends, from 0 to 1.
template <Real F> SPARKBONE_DETAIL_INLINE F age_after(const BasicParticle<F>& p, const BasicTick<F>& tick) {
    return 1.0f - p.life + life_spent(tick.dt, p.lifetime);
}

} // namespace detail

/// Sets `size` to the size at birth times the curve.
struct SizeOverLife {
    static constexpr bool vectorized = true;
    static constexpr Field writes = Field::size;

    Curve curve{};

    [[nodiscard]] auto prepare() const {
        return [ramps = detail::Ramps<CurveKey>{curve}](auto& p, auto& tick)
                   SPARKBONE_DETAIL_LAMBDA { p.size = p.start_size * ramps(detail::age_after(p, tick)); };
    }
    template <Real F> SPARKBONE_DETAIL_INLINE void operator()(BasicParticle<F>& p, BasicTick<F>& tick) const {
        prepare()(p, tick);
    }
};

/// Sets `color` to the colour at birth times the gradient.
struct ColorOverLife {
    static constexpr bool vectorized = true;
    static constexpr Field writes = Field::color;

    Gradient gradient{};

    [[nodiscard]] auto prepare() const {
        return [ramps = detail::Ramps<GradientKey>{gradient}](auto& p, auto& tick)
                   SPARKBONE_DETAIL_LAMBDA { p.color = p.start_color * ramps(detail::age_after(p, tick)); };
    }
    template <Real F> SPARKBONE_DETAIL_INLINE void operator()(BasicParticle<F>& p, BasicTick<F>& tick) const {
        prepare()(p, tick);
    }
};

/// Turns each particle at its own speed from the range, in radians per second, times the curve over its life.
struct Spin {
    static constexpr bool vectorized = true;
    static constexpr Field writes = Field::rotation;

    Range speed{};
    Curve curve{};

    [[nodiscard]] auto prepare() const {
        return [range = speed, ramps = detail::Ramps<CurveKey>{curve}](auto& p, auto& tick) SPARKBONE_DETAIL_LAMBDA {
            BasicRandom<decltype(p.life)> own{0x5b17U, p.id};
            p.rotation += range.pick(own) * ramps(detail::age_after(p, tick)) * tick.dt;
        };
    }
    template <Real F> SPARKBONE_DETAIL_INLINE void operator()(BasicParticle<F>& p, BasicTick<F>& tick) const {
        prepare()(p, tick);
    }
};

/// Steps `frame` through a sprite sheet: once over each particle's life, or in a loop if `per_second` is set.
struct Flipbook {
    static constexpr bool vectorized = true;
    static constexpr Field writes = Field::frame;

    std::uint32_t frames = 0;
    float per_second = 0;

    template <Real F> SPARKBONE_DETAIL_INLINE void operator()(BasicParticle<F>& p, BasicTick<F>& tick) const {
        const auto count = static_cast<float>(maximum(frames, 1U));
        const F frame = per_second != 0 ? fract((p.frame + tick.dt * per_second) * (1 / count)) * count
                                        : detail::age_after(p, tick) * count;
        p.frame = minimum(frame, F{count * 0.99999f});
    }
};

} // namespace sparkbone
