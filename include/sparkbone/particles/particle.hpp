#pragma once

#include <sparkbone/core/math.hpp>

namespace sparkbone {

/// Names the fields that a particle type adds: `using Fields = FieldList<&Spark::heat, &Spark::target>;`.
/// Each is an `F`, a `UintOf<F>` or a GLM vector of `F`.
template <auto... Members>
    requires(std::is_member_object_pointer_v<decltype(Members)> && ...)
struct FieldList {};

/// One particle when `F` is `float`, or `lane_count` of them when it is `Floats`.
template <Real F> struct BasicParticle {
    Vec3<F> position{F{0.0f}};    ///< In the world, or for a system in local space in its emitter's frame.
    Vec3<F> velocity{F{0.0f}};    ///< Units a second, in the same space.
    F life = 1.0f;                ///< Runs from 1 to 0; the particle is retired at 0.
    F lifetime = 1.0f;            ///< Seconds that `life` takes to run out, or `endless`.
    Vec4<F> color{F{1.0f}};       ///< RGBA, not premultiplied.
    F size = 1.0f;                ///< Full width.
    UintOf<F> id = 0U;            ///< The birth number, set by the system.
    F rotation = 0.0f;            ///< Radians.
    F frame = 0.0f;               ///< Flipbook frame; the fraction is the way to the next.
    F start_size = 1.0f;          ///< `size` at birth, set by the system.
    Vec4<F> start_color{F{1.0f}}; ///< `color` at birth, set by the system.

    /// A derived particle lists its own fields here.
    using Fields = FieldList<>;
};

/// One particle.
using Particle = BasicParticle<float>;

/// A set of fields, with which a vectorized functor declares what it writes. `extra` is all user-defined fields.
enum class Field : std::uint32_t {
    none = 0,
    position = 1U << 0U,
    velocity = 1U << 1U,
    life = 1U << 2U,
    lifetime = 1U << 3U,
    color = 1U << 4U,
    size = 1U << 5U,
    rotation = 1U << 6U,
    frame = 1U << 7U,
    start_size = 1U << 8U,
    start_color = 1U << 9U,
    extra = 1U << 31U,
    all = ~0U,
};

/// The fields of both sets.
[[nodiscard]] constexpr Field operator|(Field a, Field b) {
    return static_cast<Field>(static_cast<std::uint32_t>(a) | static_cast<std::uint32_t>(b));
}

/// `BasicParticle` of any kind, or a type derived from it.
template <class P>
concept AnyParticle =
    std::derived_from<std::remove_const_t<P>, BasicParticle<float>> ||
    std::derived_from<std::remove_const_t<P>, BasicParticle<Floats>> ||
    (detail::tracing<decltype(P::life)> && std::derived_from<std::remove_const_t<P>, BasicParticle<decltype(P::life)>>);

} // namespace sparkbone

#include <sparkbone/particles/detail/particle_columns.hpp>
