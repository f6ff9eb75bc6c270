#pragma once

#include <sparkbone/animation/skinning.hpp>

// The workings of skinning.hpp, which includes this at its end.
namespace sparkbone {

namespace detail {

/// Whether a matrix only turns and scales evenly, so that it can transform normals as it is.
inline bool keeps_angles(const glm::mat4& matrix) {
    const glm::mat3 m{matrix};
    const float size = (dot(m[0], m[0]) + dot(m[1], m[1]) + dot(m[2], m[2])) / 3;
    // The determinant of a given size peaks for a rotation, and falls with the square of any distortion.
    return glm::determinant(m) >= size * std::sqrt(size) * 0.99999f;
}

inline namespace SPARKBONE_DETAIL_ISA {

/// Directions that wait to be normalised together, which takes one square root for a whole set of lanes.
class PendingDirections {
public:
    static constexpr std::size_t capacity = 64;

    SPARKBONE_DETAIL_INLINE void set(std::size_t index, Quad direction) { direction.store(quads_[index]); }

    /// Writes the first `count` to `out`, from `first` on.
    template <PlainData T>
    SPARKBONE_DETAIL_INLINE void write(const Strided<T>& out, std::size_t first, std::size_t count) {
        for (std::size_t i = count; i % lane_count != 0; ++i) set(i, Quad::splat(0));
        float scales[capacity];
        for (std::size_t i = 0; i < count; i += lane_count) {
            const Vec4<Floats> v =
                quads_to_lanes([&](std::size_t lane) SPARKBONE_DETAIL_LAMBDA { return Quad::load(quads_[i + lane]); });
            (1.0f / sqrt(mul_add(v.x, v.x, mul_add(v.y, v.y, mul_add(v.z, v.z, 1e-36f))))).store(scales + i);
        }
        for (std::size_t i = 0; i < count; ++i)
            (Quad::load(quads_[i]) * Quad::splat(scales[i])).store3(out.address(first + i));
    }

private:
    alignas(cache_line) float quads_[capacity][4];
};

/// The inverse transpose, scaled to equal the matrix itself where that keeps angles. `w` holds the determinant.
SPARKBONE_DETAIL_INLINE QuadMatrix normal_matrix(const QuadMatrix& m) {
    const Quad yz = cross3(m.y, m.z);
    const Quad determinant = dot3(m.x, yz);
    const Quad size = (dot3(m.x, m.x) + dot3(m.y, m.y) + dot3(m.z, m.z)) * Quad::splat(1.0f / 3);
    const Quad scale = flip_by(over_root(Quad::splat(1), size), determinant);
    return {yz * scale, cross3(m.z, m.x) * scale, cross3(m.x, m.y) * scale, determinant};
}

/// One vertex's transform, and what is needed for its normal.
struct LinearVertex {
    QuadMatrix matrix;

    [[nodiscard]] SPARKBONE_DETAIL_INLINE Quad point(const float* v) const { return matrix.point(v); }
    [[nodiscard]] SPARKBONE_DETAIL_INLINE Quad direction(const float* v) const { return matrix.direction(v); }
    [[nodiscard]] SPARKBONE_DETAIL_INLINE Quad normal(const float* v) const { return matrix.direction(v); }
    [[nodiscard]] SPARKBONE_DETAIL_INLINE static float handedness(float w) { return w; }
};

struct Influences {
    const std::uint16_t* joints;
    const float* weights;
    std::size_t count;
};

SPARKBONE_DETAIL_INLINE float signed_by(float value, Quad sign) {
    float lanes[4];
    flip_by(Quad::splat(value), sign).store(lanes);
    return lanes[0];
}

struct StretchedVertex : LinearVertex {
    const glm::mat4* palette;
    Influences influences;

    [[nodiscard]] SPARKBONE_DETAIL_INLINE Quad normal(const float* v) const {
        Quad sum = Quad::splat(0);
        for (std::size_t i = 0; i < influences.count; ++i)
            sum = mul_add(normal_matrix(QuadMatrix::load(palette[influences.joints[i]])).direction(v),
                          Quad::splat(influences.weights[i]), sum);
        return sum;
    }
    [[nodiscard]] SPARKBONE_DETAIL_INLINE float handedness(float w) const {
        return signed_by(w, normal_matrix(matrix).w);
    }
};

struct DualVertex {
    Quad real;
    QuadMatrix stretch; // Its w is the translation, which comes after the rotation.

    [[nodiscard]] SPARKBONE_DETAIL_INLINE Quad rotated(Quad v) const {
        const Quad twice = cross3(real + real, v);
        return mul_add(twice, real.shuffle<3, 3, 3, 3>(), v) + cross3(real, twice);
    }
    [[nodiscard]] SPARKBONE_DETAIL_INLINE Quad point(const float* v) const { return direction(v) + stretch.w; }
    [[nodiscard]] SPARKBONE_DETAIL_INLINE Quad direction(const float* v) const { return rotated(stretch.direction(v)); }
    [[nodiscard]] SPARKBONE_DETAIL_INLINE Quad normal(const float* v) const {
        return rotated(normal_matrix(stretch).direction(v));
    }
    [[nodiscard]] SPARKBONE_DETAIL_INLINE float handedness(float w) const {
        return signed_by(w, normal_matrix(stretch).w);
    }
};

SPARKBONE_DETAIL_INLINE LinearVertex blend_linear(const glm::mat4* palette, const Influences& by) {
    const bool four = by.count >= 4;
    // One load serves four weights, since loads are what limits this kernel.
    const Floats weights = four ? load_repeated(by.weights) : Floats{by.weights[0]};
    MatrixSum sum{palette[by.joints[0]], spread<0>(weights)};
    if (four) {
        sum.add(palette[by.joints[1]], spread<1>(weights));
        sum.add(palette[by.joints[2]], spread<2>(weights));
        sum.add(palette[by.joints[3]], spread<3>(weights));
    }
    for (std::size_t i = four ? 4 : 1; i < by.count; ++i) sum.add(palette[by.joints[i]], by.weights[i]);
    return {sum.matrix()};
}

SPARKBONE_DETAIL_INLINE DualVertex blend_dual(const DualQuaternion* palette, const Influences& by) {
    const auto dot4 = [](Quad a, Quad b) SPARKBONE_DETAIL_LAMBDA {
        const Quad products = a * b;
        const Quad pairs = products + products.shuffle<1, 0, 3, 2>();
        return pairs + pairs.shuffle<2, 3, 0, 1>();
    };
    const Quad zero = Quad::splat(0);
    const Quad heaviest = Quad::load(floats_at(&palette[by.joints[0]]));
    Quad real = zero;
    Quad dual = zero;
    QuadMatrix stretch{zero, zero, zero, zero};
    for (std::size_t i = 0; i < by.count; ++i) {
        const float* entry = floats_at(&palette[by.joints[i]]);
        const Quad weight = Quad::splat(by.weights[i]);
        const Quad aligned = flip_by(weight, dot4(heaviest, Quad::load(entry)));
        real = mul_add(Quad::load(entry), aligned, real);
        dual = mul_add(Quad::load(entry + 4), aligned, dual);
        stretch.x = mul_add(Quad::load(entry + 8), weight, stretch.x);
        stretch.y = mul_add(Quad::load(entry + 12), weight, stretch.y);
        stretch.z = mul_add(Quad::load(entry + 16), weight, stretch.z);
    }
    const Quad scale = over_root(Quad::splat(1), dot4(real, real));
    real = real * scale;
    dual = (dual + dual) * scale;
    stretch.w = dual * real.shuffle<3, 3, 3, 3>() - real * dual.shuffle<3, 3, 3, 3>() + cross3(real, dual);
    return {real, stretch};
}

/// `Count` fixes the number of influences, so that the common cases unroll; 0 leaves it open. The kernel
/// with tangents also serves for those without normals, or that are not normalised.
template <std::size_t Count, bool Normals, bool Tangents, bool Normalize, std::invocable<const Influences&> Blend>
SPARKBONE_DETAIL_KERNEL void skin_attributes(const SkinInput& shared_in, const SkinOutput& shared_out, Blend blend) {
    static constexpr std::uint16_t first_joint = 0;
    static constexpr float whole = 1;
    const SkinInput in = shared_in;
    const SkinOutput out = shared_out;
    const std::size_t step = Count > 0 ? Count : in.influences;
    Influences by =
        step > 0 ? Influences{in.joints.data(), in.weights.data(), step} : Influences{&first_joint, &whole, 1};
    const bool has_normals = Normals && (!Tangents || !out.normals.empty());
    const bool normalize = Normalize && (!Tangents || out.normalize);
    PendingDirections normals;
    PendingDirections tangents;
    for (std::size_t first = 0; first < in.positions.size(); first += PendingDirections::capacity) {
        const std::size_t count = minimum(in.positions.size() - first, PendingDirections::capacity);
        for (std::size_t i = first; i < first + count; ++i, by.joints += step, by.weights += step) {
            const auto vertex = blend(by);
            const auto put = [&](Quad direction, PendingDirections& pending, void* address) SPARKBONE_DETAIL_LAMBDA {
                if (normalize) pending.set(i - first, direction);
                else direction.store3(address);
            };
            vertex.point(floats_at(in.positions.address(i))).store3(out.positions.address(i));
            if (has_normals) put(vertex.normal(floats_at(in.normals.address(i))), normals, out.normals.address(i));
            if constexpr (Tangents) {
                const float* tangent = floats_at(in.tangents.address(i));
                static_cast<float*>(out.tangents.address(i))[3] = vertex.handedness(tangent[3]);
                put(vertex.direction(tangent), tangents, out.tangents.address(i));
            }
        }
        if (has_normals && normalize) normals.write(out.normals, first, count);
        if (Tangents && normalize) tangents.write(out.tangents, first, count);
    }
}

template <std::size_t Count, std::invocable<const Influences&> Blend>
void skin_vertices(const SkinInput& in, SkinOutput out, Blend blend) {
    if (in.normals.empty()) out.normals = {};
    if (!in.tangents.empty() && !out.tangents.empty()) skin_attributes<Count, true, true, true>(in, out, blend);
    else if (!out.normals.empty() && out.normalize) skin_attributes<Count, true, false, true>(in, out, blend);
    else if (!out.normals.empty()) skin_attributes<Count, true, false, false>(in, out, blend);
    else skin_attributes<Count, false, false, false>(in, out, blend);
}

} // namespace SPARKBONE_DETAIL_ISA

/// A vector of matrices seldom starts on a cache line, and then half of the loads straddle two.
class AlignedPalette {
public:
    /// An aligned copy if it needs one and fits, else the palette itself.
    std::span<const glm::mat4> hold(std::span<const glm::mat4> palette) {
        if (reinterpret_cast<std::uintptr_t>(palette.data()) % (cache_line / 2) == 0 ||
            palette.size_bytes() > sizeof bytes_)
            return palette;
        return {static_cast<const glm::mat4*>(std::memcpy(bytes_, palette.data(), palette.size_bytes())),
                palette.size()};
    }

private:
    alignas(cache_line) std::byte bytes_[128 * sizeof(glm::mat4)];
};

SPARKBONE_DETAIL_ON_DEMAND
inline bool can_skin(const SkinInput& in, [[maybe_unused]] std::size_t palette_size, const SkinOutput& out) {
    const std::size_t count = in.positions.size();
    const auto covers = [&](const auto& values) { return values.empty() || values.size() >= count; };
    const bool fits = palette_size > 0 && out.positions.size() >= count && covers(in.normals) && covers(out.normals) &&
                      covers(in.tangents) && covers(out.tangents) &&
                      minimum(in.joints.size(), in.weights.size()) >= count * in.influences;
    SPARKBONE_ASSERT(fits, "skin: a buffer is shorter than the positions, or the palette is empty");
    SPARKBONE_ASSERT(
        std::all_of(in.joints.begin(), in.joints.end(), [&](std::size_t joint) { return joint < palette_size; }),
        "skin: a vertex names a joint past the palette");
    return fits;
}

} // namespace detail

inline void skin_matrices(const Skin& skin, std::span<const glm::mat4> model_matrices, std::span<glm::mat4> palette,
                          const glm::mat4& world) {
    SPARKBONE_ASSERT(palette.size() >= skin.joints.size() && skin.inverse_binds.size() == skin.joints.size(),
                     "skin_matrices: the palette or the skin is too short");
    const bool placed = world != glm::mat4{1};
    const std::span<const std::size_t> joints =
        std::span{skin.joints}.first(minimum(minimum(palette.size(), skin.inverse_binds.size()), skin.joints.size()));
    const glm::mat4* const inverse_binds = skin.inverse_binds.data();
    for (std::size_t slot = 0; slot < joints.size(); ++slot) {
        SPARKBONE_ASSERT(joints[slot] < model_matrices.size(), "skin_matrices: the skin is for another rig");
        detail::multiply_affine(model_matrices[joints[slot]], inverse_binds[slot], palette[slot]);
        if (placed) detail::multiply_affine(world, palette[slot], palette[slot]);
    }
}

template <std::same_as<void>>
void skin(const SkinInput& in, std::span<const glm::mat4> palette, const SkinOutput& out) {
    if (!detail::can_skin(in, palette.size(), out)) return;
    detail::AlignedPalette aligned;
    if (in.positions.size() > 8 * palette.size()) palette = aligned.hold(palette);
    const auto linear = [entries = palette.data()](const detail::Influences& by) {
        return detail::blend_linear(entries, by);
    };
    if (!(out.normals.empty() && out.tangents.empty()) &&
        !std::all_of(palette.begin(), palette.end(), detail::keeps_angles))
        detail::skin_vertices<0>(in, out, [&](const detail::Influences& by) {
            return detail::StretchedVertex{linear(by), palette.data(), by};
        });
    else if (in.influences == 4) detail::skin_vertices<4>(in, out, linear);
    else detail::skin_vertices<0>(in, out, linear);
}

template <std::same_as<void>>
void skin(const SkinInput& in, std::span<const DualQuaternion> palette, const SkinOutput& out) {
    if (detail::can_skin(in, palette.size(), out))
        detail::skin_vertices<0>(in, out,
                                 [&](const detail::Influences& by) { return detail::blend_dual(palette.data(), by); });
}

} // namespace sparkbone
