#pragma once

#include <sparkbone/animation/mesh.hpp>
#include <sparkbone/core/quad.hpp>
#include <sparkbone/core/strided.hpp>

namespace sparkbone {

enum class SkinMethod : std::uint8_t {
    linear,          ///< Blends matrices: the standard, and the faster.
    dual_quaternion, ///< Keeps the volume of a twisted limb.
};

/// Vertices to skin. With no influences, all follow the palette's first entry.
struct SkinInput {
    Strided<const glm::vec3> positions{};
    Strided<const glm::vec3> normals{};
    Strided<const glm::vec4> tangents{};
    std::size_t influences = 0;
    std::span<const std::uint16_t> joints{};
    std::span<const float> weights{};

    [[nodiscard]] static SkinInput from(const Mesh& mesh) {
        return {mesh.positions, mesh.normals, mesh.tangents, mesh.influences, mesh.joints, mesh.weights};
    }
};

/// Where skinned vertices go. Normals and tangents are skipped when either side is empty.
struct SkinOutput {
    Strided<glm::vec3> positions{};
    Strided<glm::vec3> normals{};
    Strided<glm::vec4> tangents{};
    bool normalize = true; ///< Turn it off if your shader normalises anyway.
};

/// A skinning matrix as a stretch followed by a rigid motion, 80 bytes. Rotations are stored as x, y, z, w.
struct DualQuaternion {
    glm::vec4 real{0, 0, 0, 1};
    glm::vec4 dual{0};
    glm::vec4 stretch[3] = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}; ///< Columns.

    [[nodiscard]] static DualQuaternion from_matrix(const glm::mat4& matrix) {
        const Transform parts = Transform::from_matrix(matrix);
        const glm::mat3 rest = glm::transpose(glm::mat3_cast(parts.rotation)) * glm::mat3{matrix};
        return {to_xyzw(parts.rotation),
                to_xyzw(quat_from_xyzw({parts.translation, 0}) * parts.rotation) * 0.5f,
                {{rest[0], 0}, {rest[1], 0}, {rest[2], 0}}};
    }
};

/// Writes a skin's palette: each joint's model matrix times its inverse bind matrix, after `world`.
inline void skin_matrices(const Skin& skin, std::span<const glm::mat4> model_matrices, std::span<glm::mat4> palette,
                          const glm::mat4& world = glm::mat4{1}) {
    SPARKBONE_ASSERT(palette.size() >= skin.joints.size() && skin.inverse_binds.size() == skin.joints.size(),
                     "skin_matrices: the palette or the skin is too short");
    const auto multiply = [](const glm::mat4& left, const glm::mat4& right, glm::mat4& out) {
        const detail::QuadMatrix a = detail::QuadMatrix::load(left);
        const float* b = detail::floats_at(&right);
        detail::QuadMatrix{a.direction(b), a.direction(b + 4), a.direction(b + 8), a.point(b + 12)}.store(out);
    };
    const bool placed = world != glm::mat4{1};
    for (std::size_t slot = 0; slot < minimum(palette.size(), skin.joints.size()); ++slot) {
        SPARKBONE_ASSERT(skin.joints[slot] < model_matrices.size(), "skin_matrices: the skin is for another rig");
        multiply(model_matrices[skin.joints[slot]], skin.inverse_binds[slot], palette[slot]);
        if (placed) multiply(world, palette[slot], palette[slot]);
    }
}

namespace detail {

/// Whether a matrix only turns and scales evenly, so that it can transform normals as it is.
inline bool keeps_angles(const glm::mat4& matrix) {
    const glm::mat3 m{matrix};
    const float size = (dot(m[0], m[0]) + dot(m[1], m[1]) + dot(m[2], m[2])) / 3;
    // The determinant of a given size peaks for a rotation, and falls with the square of any distortion.
    return glm::determinant(m) >= size * std::sqrt(size) * 0.99999f;
}

inline namespace SPARKBONE_DETAIL_ISA {

SPARKBONE_DETAIL_INLINE Quad unit(Quad v) { return over_root(v, dot3(v, v)); }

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
    MatrixSum sum{palette[by.joints[0]], four ? splat_of_four<0>(by.weights) : Floats{by.weights[0]}};
    if (four) {
        sum.add(palette[by.joints[1]], splat_of_four<1>(by.weights));
        sum.add(palette[by.joints[2]], splat_of_four<2>(by.weights));
        sum.add(palette[by.joints[3]], splat_of_four<3>(by.weights));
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

/// `Count` fixes the number of influences, so that the common cases unroll; 0 leaves it open.
template <std::size_t Count, bool Normals, bool Tangents, std::invocable<const Influences&> Blend>
SPARKBONE_DETAIL_KERNEL void skin_attributes(const SkinInput& shared_in, const SkinOutput& shared_out, Blend blend) {
    static constexpr std::uint16_t first_joint = 0;
    static constexpr float whole = 1;
    const SkinInput in = shared_in;
    const SkinOutput out = shared_out;
    const std::size_t step = Count > 0 ? Count : in.influences;
    Influences by =
        step > 0 ? Influences{in.joints.data(), in.weights.data(), step} : Influences{&first_joint, &whole, 1};
    for (std::size_t i = 0; i < in.positions.size(); ++i, by.joints += step, by.weights += step) {
        const auto vertex = blend(by);
        vertex.point(floats_at(in.positions.address(i))).store3(out.positions.address(i));
        if constexpr (Normals) {
            if (!Tangents || !out.normals.empty()) {
                const Quad normal = vertex.normal(floats_at(in.normals.address(i)));
                (out.normalize ? unit(normal) : normal).store3(out.normals.address(i));
            }
        }
        if constexpr (Tangents) {
            const float* tangent = floats_at(in.tangents.address(i));
            const Quad along = vertex.direction(tangent);
            static_cast<float*>(out.tangents.address(i))[3] = vertex.handedness(tangent[3]);
            (out.normalize ? unit(along) : along).store3(out.tangents.address(i));
        }
    }
}

template <std::size_t Count, std::invocable<const Influences&> Blend>
void skin_vertices(const SkinInput& in, SkinOutput out, Blend blend) {
    if (in.normals.empty()) out.normals = {};
    if (!in.tangents.empty() && !out.tangents.empty()) skin_attributes<Count, true, true>(in, out, blend);
    else if (!out.normals.empty()) skin_attributes<Count, true, false>(in, out, blend);
    else skin_attributes<Count, false, false>(in, out, blend);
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

/// Linear-blend skinning. Normals stay correct under non-uniform scale and mirrors, on a slower path that is taken
/// only when the palette has any. Input and output may be the same memory.
template <std::convertible_to<std::span<const glm::mat4>> Palette>
void skin(const SkinInput& in, const Palette& matrices, const SkinOutput& out) {
    std::span<const glm::mat4> palette = matrices;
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

/// Dual-quaternion skinning.
template <std::convertible_to<std::span<const DualQuaternion>> Palette>
void skin(const SkinInput& in, const Palette& entries, const SkinOutput& out) {
    const std::span<const DualQuaternion> palette = entries;
    if (detail::can_skin(in, palette.size(), out))
        detail::skin_vertices<0>(in, out,
                                 [&](const detail::Influences& by) { return detail::blend_dual(palette.data(), by); });
}

} // namespace sparkbone
