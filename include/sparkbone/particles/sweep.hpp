#pragma once

#include <sparkbone/core/transform.hpp>

#include <span>

// What a solid must do for Collide.
namespace sparkbone {

/// The first contact along a segment.
template <Real F> struct Sweep {
    MaskOf<F> hit = false;   ///< Whether there is one. If not, the rest means nothing.
    F fraction = 1.0f;       ///< How far along the segment, from 0 to 1.
    Vec3<F> center{F{0.0f}}; ///< Where the moving sphere's centre is then.
    Vec3<F> normal{F{0.0f}}; ///< A unit vector out of the solid.
};

/// One solid with a `sweep` like those of `Plane` and `Sphere`.
template <class S>
concept SingleCollider = requires(const S& shape, const Vec3<Floats>& point, Floats radius) {
    { shape.sweep(point, point, radius) } -> std::same_as<Sweep<Floats>>;
};

/// A solid, a vector, array or span of them, or a pointer to either.
template <class S>
concept Collider =
    SingleCollider<S> || SingleCollider<std::remove_cvref_t<decltype(*std::begin(std::declval<const S&>()))>> ||
    (std::is_pointer_v<S> && std::is_class_v<std::remove_pointer_t<S>>);

} // namespace sparkbone
