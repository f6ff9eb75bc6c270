#pragma once

#include <sparkbone/core/lanes.hpp>

namespace sparkbone::detail {
inline namespace SPARKBONE_DETAIL_ISA {

/// One vector or matrix column in a register, for kernels that work on one joint or vertex at a time.
struct Quad {
    Simd4::F native;

    SPARKBONE_DETAIL_INLINE static Quad splat(float value) { return {Simd4::splat(value)}; }
    SPARKBONE_DETAIL_INLINE static Quad load(const float* from) { return {Simd4::load(from)}; }
    SPARKBONE_DETAIL_INLINE void store(float* to) const { Simd4::store(to, native); }
    SPARKBONE_DETAIL_INLINE void store3(void* to) const { Simd4::store3(to, native); }
    template <int A, int B, int C, int D> [[nodiscard]] SPARKBONE_DETAIL_INLINE Quad shuffle() const {
        return {Simd4::shuffle<A, B, C, D>(native)};
    }

    SPARKBONE_DETAIL_INLINE friend Quad operator+(Quad a, Quad b) { return {Simd4::add(a.native, b.native)}; }
    SPARKBONE_DETAIL_INLINE friend Quad operator-(Quad a, Quad b) { return {Simd4::sub(a.native, b.native)}; }
    SPARKBONE_DETAIL_INLINE friend Quad operator*(Quad a, Quad b) { return {Simd4::mul(a.native, b.native)}; }
    SPARKBONE_DETAIL_INLINE friend Quad mul_add(Quad a, Quad b, Quad c) {
        return {Simd4::mul_add(a.native, b.native, c.native)};
    }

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

/// One of four floats in every lane. All four together take one load, where loads are what limits a kernel.
template <int Index> SPARKBONE_DETAIL_INLINE Floats splat_of_four(const float* from) {
#if defined(SPARKBONE_DETAIL_X86) && defined(__AVX2__)
    return Floats{Simd::splat_of_four<Index>(from)};
#else
    return Floats{Simd::shuffle<Index, Index, Index, Index>(Simd::load(from))};
#endif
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
