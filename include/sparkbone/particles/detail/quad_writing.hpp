#pragma once

#include <sparkbone/core/gather.hpp>
#include <sparkbone/particles/curve.hpp>
#include <sparkbone/particles/render_data.hpp>

// Writes triangles from vertices that are put together in registers.
namespace sparkbone::detail {
inline namespace SPARKBONE_DETAIL_ISA {

struct Corner {
    Quad position_and_u;
    float v;
    Quad color;

    SPARKBONE_DETAIL_INLINE void store(ColorVertex& vertex) const {
        auto* to = reinterpret_cast<float*>(&vertex);
        position_and_u.store(to);
        to[4] = v;
        color.store(to + 5);
    }
};

/// Two triangles from corners given in order round the quad.
SPARKBONE_DETAIL_INLINE void write_quad(ColorVertex* out, const Corner& a, const Corner& b, const Corner& c,
                                        const Corner& d) {
    a.store(out[0]);
    b.store(out[1]);
    c.store(out[2]);
    a.store(out[3]);
    c.store(out[4]);
    d.store(out[5]);
}

/// `output_color` on a quad.
class ColorWriter {
public:
    SPARKBONE_DETAIL_INLINE explicit ColorWriter(const ColorOptions& options)
        : times_alpha_(options.premultiply ? Quad::of(1, 1, 1, 0) : Quad::splat(0)),
          times_(options.premultiply ? Quad::of(0, 0, 0, 1 - options.glow) : Quad::splat(1)) {}

    SPARKBONE_DETAIL_INLINE Quad operator()(Quad color) const {
        return color * mul_add(color.shuffle<3, 3, 3, 3>(), times_alpha_, times_);
    }

private:
    Quad times_alpha_;
    Quad times_;
};

/// A curve or gradient that is read at one point at a time. A curve's value fills the quad.
template <RampKey Key> class QuadRamps {
public:
    SPARKBONE_DETAIL_INLINE explicit QuadRamps(const FixedList<Key, 8>& keys)
        : first_(Quad::of(keys.empty() ? glm::vec4{1} : glm::vec4{keys[0].value})),
          count_(maximum<std::size_t>(keys.size(), 1) - 1) {
        for (std::size_t i = 0; i < count_; ++i) {
            const float width = maximum(keys[i + 1].at - keys[i].at, 1e-7f);
            segments_[i] = {Quad::splat(keys[i].at), Quad::splat(width),
                            Quad::of(glm::vec4{(keys[i + 1].value - keys[i].value) / width})};
        }
    }

    /// `at` fills its quad.
    SPARKBONE_DETAIL_INLINE Quad operator()(Quad at) const {
        Quad value = first_;
        for (std::size_t i = 0; i < count_; ++i)
            value = mul_add(segments_[i].slope,
                            lesser(greater(at - segments_[i].start, Quad::splat(0)), segments_[i].width), value);
        return value;
    }

private:
    struct Segment {
        Quad start;
        Quad width;
        Quad slope;
    };

    Quad first_;
    std::size_t count_;
    Segment segments_[7];
};

/// The cubic from one point to another with given tangents, as a polynomial.
class QuadCubic {
public:
    SPARKBONE_DETAIL_INLINE QuadCubic(Quad from, Quad leaving, Quad to, Quad arriving)
        : constant_(from), linear_(leaving), cubed_(mul_add(from - to, Quad::splat(2), leaving + arriving)),
          squared_(to - from - leaving - cubed_) {}

    [[nodiscard]] SPARKBONE_DETAIL_INLINE Quad at(Quad t) const {
        return mul_add(mul_add(mul_add(cubed_, t, squared_), t, linear_), t, constant_);
    }

private:
    Quad constant_;
    Quad linear_;
    Quad cubed_;
    Quad squared_;
};

} // namespace SPARKBONE_DETAIL_ISA
} // namespace sparkbone::detail
