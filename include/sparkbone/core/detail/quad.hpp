#pragma once

#include <sparkbone/core/math.hpp>

namespace sparkbone::detail {
inline namespace SPARKBONE_DETAIL_ISA {

/// One vector or matrix column in a register, for kernels that work on one joint or vertex at a time.
struct Quad {
    Simd4::F native;

    SPARKBONE_DETAIL_INLINE static Quad splat(float value) { return {Simd4::splat(value)}; }
    SPARKBONE_DETAIL_INLINE static Quad of(float x, float y, float z, float w) { return {Simd4::set(x, y, z, w)}; }
    SPARKBONE_DETAIL_INLINE static Quad of(const glm::vec3& v, float w = 0) { return of(v.x, v.y, v.z, w); }
    SPARKBONE_DETAIL_INLINE static Quad of(const glm::vec4& v) { return load(&v.x); }
    SPARKBONE_DETAIL_INLINE static Quad load(const float* from) { return {Simd4::load(from)}; }
    SPARKBONE_DETAIL_INLINE void store(float* to) const { Simd4::store(to, native); }
    SPARKBONE_DETAIL_INLINE void store3(void* to) const { Simd4::store3(to, native); }
    [[nodiscard]] SPARKBONE_DETAIL_INLINE glm::vec4 xyzw() const {
        float values[4];
        store(values);
        return {values[0], values[1], values[2], values[3]};
    }
    template <int A, int B, int C, int D> [[nodiscard]] SPARKBONE_DETAIL_INLINE Quad shuffle() const {
        return {Simd4::shuffle<A, B, C, D>(native)};
    }

    SPARKBONE_DETAIL_INLINE friend Quad operator+(Quad a, Quad b) { return {Simd4::add(a.native, b.native)}; }
    SPARKBONE_DETAIL_INLINE friend Quad operator-(Quad a, Quad b) { return {Simd4::sub(a.native, b.native)}; }
    SPARKBONE_DETAIL_INLINE friend Quad operator*(Quad a, Quad b) { return {Simd4::mul(a.native, b.native)}; }
    SPARKBONE_DETAIL_INLINE friend Quad mul_add(Quad a, Quad b, Quad c) {
        return {Simd4::mul_add(a.native, b.native, c.native)};
    }

    SPARKBONE_DETAIL_INLINE friend Quad lesser(Quad a, Quad b) { return {Simd4::lesser(a.native, b.native)}; }
    SPARKBONE_DETAIL_INLINE friend Quad greater(Quad a, Quad b) { return {Simd4::greater(a.native, b.native)}; }

    /// The dot product of the first three components, in each of the first three.
    SPARKBONE_DETAIL_INLINE friend Quad dot3(Quad a, Quad b) {
        const Quad products = a * b;
        return products + products.shuffle<1, 2, 0, 3>() + products.shuffle<2, 0, 1, 3>();
    }
    SPARKBONE_DETAIL_INLINE friend Quad cross3(Quad a, Quad b) {
        return (a * b.shuffle<1, 2, 0, 3>() - a.shuffle<1, 2, 0, 3>() * b).shuffle<1, 2, 0, 3>();
    }
    /// `a` over the square root of `squared`, which may be zero.
    SPARKBONE_DETAIL_INLINE friend Quad over_root(Quad a, Quad squared) {
        return {Simd4::div(a.native, Simd4::sqrt(Simd4::greater(squared.native, Simd4::splat(1e-36f))))};
    }
    /// `a`, negated where `sign` is negative.
    SPARKBONE_DETAIL_INLINE friend Quad flip_by(Quad a, Quad sign) {
        return {Simd4::bit_xor(a.native, Simd4::bit_and(sign.native, Simd4::as_float(Simd4::usplat(0x80000000U))))};
    }
};

/// A column-major 4x4 matrix in registers.
struct QuadMatrix {
    Quad x, y, z, w;

    SPARKBONE_DETAIL_INLINE static QuadMatrix load(const glm::mat4& matrix) {
        const auto* from = reinterpret_cast<const float*>(&matrix);
        return {Quad::load(from), Quad::load(from + 4), Quad::load(from + 8), Quad::load(from + 12)};
    }
    SPARKBONE_DETAIL_INLINE void store(glm::mat4& matrix) const {
        auto* to = reinterpret_cast<float*>(&matrix);
        x.store(to);
        y.store(to + 4);
        z.store(to + 8);
        w.store(to + 12);
    }

    /// Transforms the three floats that lie `stride` floats apart.
    [[nodiscard]] SPARKBONE_DETAIL_INLINE Quad direction(const float* v, std::size_t stride = 1) const {
        return mul_add(z, Quad::splat(v[2 * stride]), mul_add(y, Quad::splat(v[stride]), x * Quad::splat(v[0])));
    }
    [[nodiscard]] SPARKBONE_DETAIL_INLINE Quad point(const float* v, std::size_t stride = 1) const {
        return mul_add(z, Quad::splat(v[2 * stride]),
                       mul_add(y, Quad::splat(v[stride]), mul_add(x, Quad::splat(v[0]), w)));
    }
};

/// How many quads fill one `Floats`.
inline constexpr std::size_t quads_per_register = lane_count / 4;

/// Four floats, in every quad of a register.
SPARKBONE_DETAIL_INLINE Floats load_repeated(const float* four) {
#if defined(SPARKBONE_DETAIL_X86) && defined(__AVX2__)
    return Floats{Simd::load_twice(four)};
#else
    return Floats::load(four);
#endif
}

/// Fills each quad of a register with its own float at `Index`.
template <int Index> SPARKBONE_DETAIL_INLINE Floats spread(Floats quads) {
    return Floats{Simd::shuffle<Index, Index, Index, Index>(quads.native)};
}

/// The register whose quads are `quad_of(first)` and, where there is room, `quad_of(first + 4)`.
template <std::invocable<std::size_t> QuadOf>
SPARKBONE_DETAIL_INLINE Floats join_quads(std::size_t first, QuadOf quad_of) {
#if defined(SPARKBONE_DETAIL_X86) && defined(__AVX2__)
    return Floats{Simd::join(quad_of(first).native, quad_of(first + 4).native)};
#else
    return Floats{quad_of(first).native};
#endif
}

/// The lanes whose values are `value_of(lane)`.
template <std::invocable<std::size_t> ValueOf> SPARKBONE_DETAIL_INLINE Floats make_lanes(ValueOf value_of) {
    return join_quads(0, [&](std::size_t first) SPARKBONE_DETAIL_LAMBDA {
        return Quad::of(value_of(first), value_of(first + 1), value_of(first + 2), value_of(first + 3));
    });
}

/// Swaps rows and columns within each square of four lanes by four registers.
SPARKBONE_DETAIL_INLINE Vec4<Floats> transpose(const Vec4<Floats>& rows) {
    const Simd::F low_xz = Simd::zip_low(rows.x.native, rows.z.native);
    const Simd::F low_yw = Simd::zip_low(rows.y.native, rows.w.native);
    const Simd::F high_xz = Simd::zip_high(rows.x.native, rows.z.native);
    const Simd::F high_yw = Simd::zip_high(rows.y.native, rows.w.native);
    return {Floats{Simd::zip_low(low_xz, low_yw)}, Floats{Simd::zip_high(low_xz, low_yw)},
            Floats{Simd::zip_low(high_xz, high_yw)}, Floats{Simd::zip_high(high_xz, high_yw)}};
}

/// Turns one quad for each lane, `quad_of(lane)`, into a vector of lanes.
template <std::invocable<std::size_t> QuadOf> SPARKBONE_DETAIL_INLINE Vec4<Floats> quads_to_lanes(QuadOf quad_of) {
    return transpose({join_quads(0, quad_of), join_quads(1, quad_of), join_quads(2, quad_of), join_quads(3, quad_of)});
}

/// The way back: calls `visit(lane, quad)` for every lane.
template <std::invocable<std::size_t, Quad> Visit>
SPARKBONE_DETAIL_INLINE void lanes_to_quads(const Vec4<Floats>& lanes, Visit visit) {
    const Vec4<Floats> rows = transpose(lanes);
    const auto four = [&]<int Half>(std::integral_constant<int, Half>) SPARKBONE_DETAIL_LAMBDA {
        visit(4 * Half + 0, Quad{Simd::quad<Half>(rows.x.native)});
        visit(4 * Half + 1, Quad{Simd::quad<Half>(rows.y.native)});
        visit(4 * Half + 2, Quad{Simd::quad<Half>(rows.z.native)});
        visit(4 * Half + 3, Quad{Simd::quad<Half>(rows.w.native)});
    };
    four(std::integral_constant<int, 0>{});
    if constexpr (quads_per_register > 1) four(std::integral_constant<int, 1>{});
}

/// `left` times `right`, whose last row is taken to be 0, 0, 0, 1. `out` may be either.
SPARKBONE_DETAIL_INLINE void multiply_affine(const glm::mat4& left, const glm::mat4& right, glm::mat4& out) {
    static constexpr float last_row[16] = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1};
    const auto* a = reinterpret_cast<const float*>(&left);
    const Floats x = load_repeated(a);
    const Floats y = load_repeated(a + 4);
    const Floats z = load_repeated(a + 8);
    const Floats w = load_repeated(a + 12);
    const auto columns_at = [&](std::size_t at) SPARKBONE_DETAIL_LAMBDA {
        const Floats b = Floats::load(reinterpret_cast<const float*>(&right) + at);
        Floats sum = mul_add(z, spread<2>(b), mul_add(y, spread<1>(b), x * spread<0>(b)));
        if (at + lane_count == 16) sum = mul_add(w, Floats::load(last_row + at), sum);
        sum.store(reinterpret_cast<float*>(&out) + at);
    };
    columns_at(0);
    if constexpr (lane_count == 4) columns_at(4);
    columns_at(8);
    if constexpr (lane_count == 4) columns_at(12);
}

/// A weighted sum of matrices, kept in the widest registers there are.
class MatrixSum {
public:
    SPARKBONE_DETAIL_INLINE MatrixSum(const glm::mat4& matrix, Floats weight) {
        each([&](Floats& part, std::size_t at) SPARKBONE_DETAIL_LAMBDA { part = piece(matrix, at) * weight; });
    }
    SPARKBONE_DETAIL_INLINE void add(const glm::mat4& matrix, Floats weight) {
        each([&](Floats& part, std::size_t at) SPARKBONE_DETAIL_LAMBDA {
            part.native = Simd::mul_add(piece(matrix, at).native, weight.native, part.native);
        });
    }
    SPARKBONE_DETAIL_INLINE void store(glm::mat4& out) {
        each([&](Floats& part, std::size_t at)
                 SPARKBONE_DETAIL_LAMBDA { part.store(reinterpret_cast<float*>(&out) + at * lane_count); });
    }
    [[nodiscard]] SPARKBONE_DETAIL_INLINE QuadMatrix matrix() const {
        return {column<0>(), column<1>(), column<2>(), column<3>()};
    }

private:
    static constexpr std::size_t part_count = 16 / lane_count;

    SPARKBONE_DETAIL_INLINE static Floats piece(const glm::mat4& matrix, std::size_t at) {
        return Floats::load(reinterpret_cast<const float*>(&matrix) + at * lane_count);
    }
    template <std::invocable<Floats&, std::size_t> Visit> SPARKBONE_DETAIL_INLINE void each(Visit visit) {
        visit(parts_[0], 0);
        visit(parts_[1], 1);
        if constexpr (part_count == 4) {
            visit(parts_[part_count - 2], 2);
            visit(parts_[part_count - 1], 3);
        }
    }
    template <std::size_t Column> [[nodiscard]] SPARKBONE_DETAIL_INLINE Quad column() const {
        return {Simd::quad<Column % (lane_count / 4)>(parts_[Column * 4 / lane_count].native)};
    }

    Floats parts_[part_count];
};

} // namespace SPARKBONE_DETAIL_ISA
} // namespace sparkbone::detail
