#pragma once

#include <sparkbone/particles/curve.hpp>
#include <sparkbone/particles/preparation.hpp>

// Update modules that change how particles look over their lives. They cost least at the end of a chain.
namespace sparkbone {
namespace detail {

/// A prepared module that sets one field from the life that a particle has at the end of the step.
template <Field Writes, Object Show> struct LookOverLife {
    static constexpr Field writes = Writes;

    Show show;

    template <Real F> SPARKBONE_DETAIL_INLINE void operator()(BasicParticle<F>& p, BasicTick<F>& tick) const {
        show(p, tick.dt, p.life - tick.dt / p.lifetime);
    }
};

template <class L>
concept Look = std::same_as<L, LookOverLife<L::writes, decltype(L::show)>>;

template <Field Writes, Object Show> LookOverLife<Writes, Show> look_over_life(const Show& show) { return {show}; }

} // namespace detail

/// Sets `size` to the size at birth times the curve.
struct SizeOverLife {
    static constexpr bool vectorized = true;
    static constexpr Field writes = Field::size;

    Curve curve{};

    template <Real F> void operator()(BasicParticle<F>& p, BasicTick<F>& tick) const {
        detail::call_prepared(*this, p, tick);
    }
};

template <> struct detail::Preparation<SizeOverLife> {
    static auto of(const SizeOverLife& size) {
        return look_over_life<Field::size>(
            [ramps = Ramps<CurveKey>{size.curve}](auto& p, auto, auto life)
                SPARKBONE_DETAIL_LAMBDA { p.size = p.start_size * ramps.at_life(life); });
    }
};

/// Sets `color` to the colour at birth times the gradient.
struct ColorOverLife {
    static constexpr bool vectorized = true;
    static constexpr Field writes = Field::color;

    Gradient gradient{};

    template <Real F> void operator()(BasicParticle<F>& p, BasicTick<F>& tick) const {
        detail::call_prepared(*this, p, tick);
    }
};

template <> struct detail::Preparation<ColorOverLife> {
    static auto of(const ColorOverLife& color) {
        return look_over_life<Field::color>(
            [ramps = Ramps<GradientKey>{color.gradient}](auto& p, auto, auto life)
                SPARKBONE_DETAIL_LAMBDA { p.color = p.start_color * ramps.at_life(life); });
    }
};

/// Turns each particle at its own speed from the range, in radians per second, times the curve over its life.
struct Spin {
    static constexpr bool vectorized = true;
    static constexpr Field writes = Field::rotation;

    Range speed{};
    Curve curve{};

    template <Real F> void operator()(BasicParticle<F>& p, BasicTick<F>& tick) const {
        detail::call_prepared(*this, p, tick);
    }
};

template <> struct detail::Preparation<Spin> {
    static auto of(const Spin& spin) {
        return look_over_life<Field::rotation>([speed = spin.speed, ramps = Ramps<CurveKey>{spin.curve}](
                                                   auto& p, auto dt, auto life) SPARKBONE_DETAIL_LAMBDA {
            BasicRandom<decltype(life)> own{0x5b17U, p.id};
            p.rotation += speed.pick(own) * ramps.at_life(life) * dt;
        });
    }
};

/// Steps `frame` through a sprite sheet: once over each particle's life, or in a loop if `per_second` is set.
struct Flipbook {
    static constexpr bool vectorized = true;
    static constexpr Field writes = Field::frame;

    std::uint32_t frames = 0;
    float per_second = 0;

    template <Real F> void operator()(BasicParticle<F>& p, BasicTick<F>& tick) const {
        detail::call_prepared(*this, p, tick);
    }
};

template <> struct detail::Preparation<Flipbook> {
    static auto of(const Flipbook& book) {
        return look_over_life<Field::frame>(
            [count = static_cast<float>(maximum(book.frames, 1U)),
             rate = book.per_second]<Real F>(BasicParticle<F>& p, F dt, F life) SPARKBONE_DETAIL_LAMBDA {
                const F share = rate != 0 ? fract((p.frame + dt * rate) * (1 / count)) : 1.0f - life;
                p.frame = minimum(share, F{0.99999f}) * count;
            });
    }
};

} // namespace sparkbone
