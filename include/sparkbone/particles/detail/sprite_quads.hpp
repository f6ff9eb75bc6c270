#pragma once

#include <sparkbone/particles/detail/quad_writing.hpp>

#include <bit>

// Expands sprites to their corners, a sprite in each lane.
namespace sparkbone::detail {
inline namespace SPARKBONE_DETAIL_ISA {

template <class Vertex>
concept QuadVertex = std::same_as<Vertex, ColorVertex> || std::same_as<Vertex, PackedVertex>;
template <QuadVertex Vertex> constexpr std::size_t vertices_a_quad = std::same_as<Vertex, ColorVertex> ? 6 : 4;

/// The four floats from float `at` of each sprite. Lanes past `count` repeat the last.
template <PlainData Sprite>
SPARKBONE_DETAIL_INLINE Vec4<Floats> lanes_at(const Sprite* sprites, std::size_t count, std::size_t at) {
    return quads_to_lanes([&](std::size_t lane) SPARKBONE_DETAIL_LAMBDA {
        return Quad::load(reinterpret_cast<const float*>(sprites + minimum(lane, count - 1)) + at);
    });
}

/// The corners go counter-clockwise from the bottom left, and the edges are those of a flipbook's frame, which wraps
/// round.
struct SpriteQuads {
    Vec3<Floats> corners[4];
    Floats left, right, top, bottom;

    template <Real F>
    SPARKBONE_DETAIL_INLINE SpriteQuads(const Vec3<Floats>& center, const Vec3<Floats>& across,
                                        const Vec3<Floats>& along, Floats frame, const glm::vec<2, F>& grid)
        : corners{center - along - across, center - along + across, center + along + across, center + along - across} {
        // Half way into its cell, a frame is safe from rounding.
        const Floats middle = floor(frame) + 0.5f;
        const Floats rows_down = floor(middle * (1.0f / grid.x));
        const Floats column = floor(middle - rows_down * grid.x);
        const Floats row = rows_down - floor((rows_down + 0.5f) * (1.0f / grid.y)) * grid.y;
        left = column / grid.x;
        right = (column + 1.0f) / grid.x;
        top = row / grid.y;
        bottom = (row + 1.0f) / grid.y;
    }
};

SPARKBONE_DETAIL_INLINE void spread_to_quads(const Vec4<Floats>& lanes, Quad (&quads)[lane_count]) {
    lanes_to_quads(lanes, [&](std::size_t lane, Quad quad) SPARKBONE_DETAIL_LAMBDA { quads[lane] = quad; });
}

SPARKBONE_DETAIL_INLINE void write_quads_of(const SpriteQuads& quads, const SpriteInstance* sprites, std::size_t count,
                                            ColorVertex* out) {
    Quad corners[4][lane_count];
    const auto set_corner = [&](std::size_t corner, Floats u) SPARKBONE_DETAIL_LAMBDA {
        const Vec3<Floats>& at = quads.corners[corner];
        spread_to_quads({at.x, at.y, at.z, u}, corners[corner]);
    };
    set_corner(0, quads.left);
    set_corner(1, quads.right);
    set_corner(2, quads.right);
    set_corner(3, quads.left);
    float top[lane_count];
    float bottom[lane_count];
    quads.top.store(top);
    quads.bottom.store(bottom);
    for (std::size_t i = 0; i < count; ++i) {
        const Quad color = Quad::load(&sprites[i].color.x);
        write_quad(out + 6 * i, {corners[0][i], bottom[i], color}, {corners[1][i], bottom[i], color},
                   {corners[2][i], top[i], color}, {corners[3][i], top[i], color});
    }
}

/// The bits of `PackedColor::from`.
SPARKBONE_DETAIL_INLINE Floats packed_colors(const Vec4<Floats>& color) {
    const auto byte = [](Floats value, int place) SPARKBONE_DETAIL_LAMBDA {
        return to_uint(select(value > 0.0f, minimum(value, 1.0f) * 255.0f + 0.5f, 0.0f))
               << 8 * (std::endian::native == std::endian::little ? place : 3 - place);
    };
    return from_bits(byte(color.x, 0) | byte(color.y, 1) | byte(color.z, 2) | byte(color.w, 3));
}

template <PlainData Sprite>
SPARKBONE_DETAIL_INLINE void write_quads_of(const SpriteQuads& quads, const Sprite* sprites, std::size_t count,
                                            PackedVertex* out) {
    const Floats color = packed_colors(lanes_at(sprites, count, offsetof(Sprite, color) / sizeof(float)));
    const auto& [a, b, c, d] = quads.corners;
    // Four vertices of six words are six quads. They are stored in order, which suits memory that is mapped from a GPU.
    Quad words[6][lane_count];
    spread_to_quads({a.x, a.y, a.z, quads.left}, words[0]);
    spread_to_quads({quads.bottom, color, b.x, b.y}, words[1]);
    spread_to_quads({b.z, quads.right, quads.bottom, color}, words[2]);
    spread_to_quads({c.x, c.y, c.z, quads.right}, words[3]);
    spread_to_quads({quads.top, color, d.x, d.y}, words[4]);
    spread_to_quads({d.z, quads.left, quads.top, color}, words[5]);
    for (std::size_t i = 0; i < count; ++i)
        for (std::size_t part = 0; part < 6; ++part)
            words[part][i].store(reinterpret_cast<float*>(out + 4 * i) + 4 * part);
}

/// Expands up to `lane_count` sprites.
template <QuadVertex Vertex>
SPARKBONE_DETAIL_INLINE void expand_sprites(const SpriteInstance* sprites, std::size_t count, const SpriteStyle& style,
                                            const SpriteAxes& axes, const Viewpoint& view, Vertex* out) {
    const auto quad_at = [&](std::size_t at) SPARKBONE_DETAIL_LAMBDA { return lanes_at(sprites, count, at); };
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
    write_quads_of(SpriteQuads{center, across, along, last.z, axes.grid}, sprites, count, out);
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
