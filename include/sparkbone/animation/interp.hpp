#pragma once

#include <sparkbone/animation/detail/key_window.hpp>

namespace sparkbone {

/// What an interpolation policy is given: the keys round a time, for `lane_count` tracks at once. A key is only
/// read if it is asked for. Values are GLM vectors of `Floats`: three components, one for morph weights, or xyzw for
/// rotations, whose neighbours lie on the same side of the sphere.
template <class K>
concept KeyWindow = requires(const K& keys) {
    { K::is_rotation } -> std::convertible_to<bool>;
    { keys.alpha() } -> std::same_as<float>; // From 0 at from() to 1 at to().
    keys.from();
    keys.to();
    keys.before(); // The ends repeat.
    keys.after();
    { keys.time(-1) } -> std::same_as<float>; // Seconds: -1 for before(), up to 2 for after().
};

/// A functor that takes a `KeyWindow` and returns the value between its two middle keys. The library normalises
/// rotations afterwards.
template <class Policy>
concept Interpolation =
    std::copy_constructible<Policy> && std::invocable<const Policy&, const detail::Window<3, detail::FloatKeys<3>>&> &&
    std::invocable<const Policy&, const detail::Window<4, detail::FloatKeys<4>>&>;

/// Holds each key until the next.
struct Step {
    /// Takes a `KeyWindow`.
    template <KeyWindow K> SPARKBONE_DETAIL_INLINE auto operator()(const K& keys) const { return keys.from(); }
};

/// Straight lines, with rotations normalised: the fastest.
struct Linear {
    /// Takes a `KeyWindow`.
    template <KeyWindow K> SPARKBONE_DETAIL_INLINE auto operator()(const K& keys) const {
        return mix(keys.from(), keys.to(), keys.alpha());
    }
};

/// Straight lines, with rotations at a constant rate: exactly glTF's LINEAR.
struct Spherical {
    /// Takes a `KeyWindow`.
    template <KeyWindow K> SPARKBONE_DETAIL_INLINE auto operator()(const K& keys) const {
        if constexpr (K::is_rotation) return detail::slerp(keys.from(), keys.to(), keys.alpha());
        else return Linear{}(keys);
    }
};

/// Smooth curves through the keys: Catmull-Rom, and squad for rotations. Keys need not be evenly spaced.
struct Spline {
    /// Takes a `KeyWindow`.
    template <KeyWindow K> auto operator()(const K& keys) const {
        const float t = keys.alpha();
        const float interval = keys.time(1) - keys.time(0);
        const float share_in = interval / maximum(keys.time(1) - keys.time(-1), 1e-20f);
        const float share_out = interval / maximum(keys.time(2) - keys.time(0), 1e-20f);
        const auto from = keys.from();
        const auto to = keys.to();
        if constexpr (K::is_rotation) {
            const auto control = [](const auto& key, const auto& toward, const auto& away, float share) {
                const auto ahead = detail::log_between(key, toward);
                return detail::turned_by_exp(key, ((ahead - detail::log_between(key, away)) * share - ahead) * 0.5f);
            };
            const auto inner = detail::slerp(control(from, to, keys.before(), share_in),
                                             control(to, from, keys.after(), share_out), t);
            return detail::slerp(normalize(detail::slerp(from, to, t)), normalize(inner), 2 * t * (1 - t));
        } else {
            return detail::hermite(from, (to - keys.before()) * share_in, to, (keys.after() - from) * share_out, t);
        }
    }
};

} // namespace sparkbone
