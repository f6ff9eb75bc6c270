#pragma once

#include <sparkbone/particles/look.hpp>

// The prepared forms of the modules in look.hpp. That header includes this at its end.
namespace sparkbone::detail {

/// A prepared module that sets one field from the life that a particle has at the end of the step.
template <Field Writes, Object Show> struct LookOverLife {
    static constexpr Field writes = Writes;

    Show show;

    template <Real F> SPARKBONE_DETAIL_INLINE void operator()(BasicParticle<F>& p, BasicTick<F>& tick) const {
        show(p, tick, p.life - tick.dt / p.lifetime);
    }
};

template <class L>
concept Look = std::same_as<L, LookOverLife<L::writes, decltype(L::show)>>;

struct ShowSize {
    Ramps<CurveKey> ramps;

    template <Real F> SPARKBONE_DETAIL_INLINE void operator()(BasicParticle<F>& p, const BasicTick<F>&, F life) const {
        p.size = p.start_size * ramps.at_life(life);
    }
};

struct ShowColor {
    Ramps<GradientKey> ramps;

    template <Real F> SPARKBONE_DETAIL_INLINE void operator()(BasicParticle<F>& p, const BasicTick<F>&, F life) const {
        p.color = p.start_color * ramps.at_life(life);
    }
};

struct ShowSpin {
    Range speed;
    Ramps<CurveKey> ramps;

    template <Real F>
    SPARKBONE_DETAIL_INLINE void operator()(BasicParticle<F>& p, const BasicTick<F>& tick, F life) const {
        BasicRandom<F> own{lifelong_seed(tick.seed, 0x5b17U), p.id};
        p.rotation += speed.pick(own) * ramps.at_life(life + tick.dt * 0.5f / p.lifetime) * tick.dt;
    }
};

struct ShowFrame {
    float count;
    float rate;

    template <Real F>
    SPARKBONE_DETAIL_INLINE void operator()(BasicParticle<F>& p, const BasicTick<F>& tick, F life) const {
        const F share = either<F>(
            rate != 0, [&]() SPARKBONE_DETAIL_LAMBDA { return fract((p.frame + tick.dt * rate) * (1 / count)); },
            [&]() SPARKBONE_DETAIL_LAMBDA { return 1.0f - life; });
        p.frame = minimum(share, F{0.99999f}) * count;
    }
};

template <> struct Preparation<SizeOverLife> {
    static LookOverLife<Field::size, ShowSize> of(const SizeOverLife& size) { return {{Ramps<CurveKey>{size.curve}}}; }
};

template <> struct Preparation<ColorOverLife> {
    static LookOverLife<Field::color, ShowColor> of(const ColorOverLife& color) {
        return {{Ramps<GradientKey>{color.gradient}}};
    }
};

template <> struct Preparation<Spin> {
    static LookOverLife<Field::rotation, ShowSpin> of(const Spin& spin) {
        // Turns add up, so one that was not finite would stay for good.
        const Ramps<CurveKey> ramps{spin.curve};
        if (is_finite(spin.speed.low + spin.speed.high + ramps(1.0f))) return {{spin.speed, ramps}};
        return {{0.0f, Ramps<CurveKey>{Curve{}}}};
    }
};

template <> struct Preparation<Flipbook> {
    static LookOverLife<Field::frame, ShowFrame> of(const Flipbook& book) {
        return {{static_cast<float>(maximum(book.frames, 1U)), finite_or_zero(book.per_second)}};
    }
};

} // namespace sparkbone::detail
