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

/// The four corners alone, which have one colour.
SPARKBONE_DETAIL_INLINE void write_quad(PackedVertex* out, const Corner& a, const Corner& b, const Corner& c,
                                        const Corner& d) {
    glm::vec4 color;
    a.color.store(&color.x);
    const PackedColor packed = PackedColor::from(color);
    for (const Corner* corner : {&a, &b, &c, &d}) {
        corner->position_and_u.store(reinterpret_cast<float*>(out));
        out->uv.y = corner->v;
        (out++)->color = packed;
    }
}

template <class Vertex>
concept QuadVertex = std::same_as<Vertex, ColorVertex> || std::same_as<Vertex, PackedVertex>;
template <QuadVertex Vertex> constexpr std::size_t vertices_a_quad = std::same_as<Vertex, ColorVertex> ? 6 : 4;

/// The column and the row of a flipbook's frame, which wraps round.
template <Real F> SPARKBONE_DETAIL_INLINE std::pair<F, F> cell_of_frame(F frame, const glm::vec2& grid) {
    // Half way into its cell, a frame is safe from rounding.
    const F middle = floor(frame) + 0.5f;
    const F rows_down = floor(middle * (1 / grid.x));
    return {floor(middle - rows_down * grid.x), rows_down - floor((rows_down + 0.5f) * (1 / grid.y)) * grid.y};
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

/// Expands up to `lane_count` sprites.
template <QuadVertex Vertex>
SPARKBONE_DETAIL_INLINE void expand_sprites(const SpriteInstance* sprites, std::size_t count, const SpriteStyle& style,
                                            const SpriteAxes& axes, const Viewpoint& view, Vertex* out) {
    const auto floats_of = [&](std::size_t lane) SPARKBONE_DETAIL_LAMBDA {
        return reinterpret_cast<const float*>(sprites + minimum(lane, count - 1));
    };
    const auto quad_at = [&](std::size_t at) SPARKBONE_DETAIL_LAMBDA {
        return quads_to_lanes([&](std::size_t lane)
                                  SPARKBONE_DETAIL_LAMBDA { return Quad::load(floats_of(lane) + at); });
    };
    const Vec4<Floats> place = quad_at(0);
    const Vec3<Floats> center{place.x, place.y, place.z};
    const Vec4<Floats> last = quad_at(10); // The velocity's z, the rotation, the frame and the id.
    const Floats half = place.w * 0.5f;
    Vec3<Floats> across;
    Vec3<Floats> along;
    if (style.facing == Facing::velocity) {
        const Vec4<Floats> moving = quad_at(8);
        const Vec3<Floats> velocity{moving.x, moving.y, moving.z};
        const Vec3<Floats> to_eye =
            view.orthographic ? Vec3<Floats>{-view.forward} : normalize_or(view.position - center, -view.forward);
        const Vec3<Floats> motion = mul_add(to_eye, -dot(velocity, to_eye), velocity);
        const Vec3<Floats> heading = normalize_or(motion, axes.up);
        across = cross(heading, to_eye) * half;
        along = mul_add(heading, half, motion * (style.stretch / 2));
    } else {
        // By the half angle, a sprite that is not turned comes out exactly square.
        const Floats half_sine = sin(last.y * 0.5f);
        const Floats cosine = mul_add(half_sine * half_sine, -2.0f, 1.0f) * half;
        const Floats sine = sin(last.y) * half;
        across = mul_add(axes.right, cosine, axes.up * sine);
        along = mul_add(axes.up, cosine, axes.right * -sine);
    }
    const auto [column, row] = cell_of_frame(last.z, axes.grid);

    Quad corners[4][lane_count];
    const auto set_corner = [&](std::size_t corner, const Vec3<Floats>& at, Floats u) SPARKBONE_DETAIL_LAMBDA {
        lanes_to_quads({at.x, at.y, at.z, u},
                       [&](std::size_t lane, Quad quad) SPARKBONE_DETAIL_LAMBDA { corners[corner][lane] = quad; });
    };
    const Floats left = column / axes.grid.x;
    const Floats right = (column + 1.0f) / axes.grid.x;
    set_corner(0, center - along - across, left);
    set_corner(1, center - along + across, right);
    set_corner(2, center + along + across, right);
    set_corner(3, center + along - across, left);
    float top[lane_count];
    float bottom[lane_count];
    (row / axes.grid.y).store(top);
    ((row + 1.0f) / axes.grid.y).store(bottom);
    for (std::size_t i = 0; i < count; ++i) {
        const Quad color = Quad::load(&sprites[i].color.x);
        write_quad(out + vertices_a_quad<Vertex> * i, {corners[0][i], bottom[i], color},
                   {corners[1][i], bottom[i], color}, {corners[2][i], top[i], color}, {corners[3][i], top[i], color});
    }
}

template <QuadVertex Vertex>
SPARKBONE_DETAIL_KERNEL void expand_sprites(std::span<const SpriteInstance> sprites, SpriteStyle style, Viewpoint view,
                                            Vertex* out) {
    const SpriteAxes axes{style, view};
    std::size_t first = 0;
    for (; first + lane_count <= sprites.size(); first += lane_count)
        expand_sprites(&sprites[first], lane_count, style, axes, view, out + vertices_a_quad<Vertex> * first);
    if (first < sprites.size())
        expand_sprites(&sprites[first], sprites.size() - first, style, axes, view,
                       out + vertices_a_quad<Vertex> * first);
}

} // namespace SPARKBONE_DETAIL_ISA
} // namespace sparkbone::detail
