#pragma once

#include <sparkbone/animation/clip_data.hpp>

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

namespace detail {
inline namespace SPARKBONE_DETAIL_ISA {

template <glm::length_t L, std::invocable<std::size_t> Read> struct Window {
    static constexpr bool is_rotation = L == 4;

    const Read& read;
    const KeySpan& span;

    [[nodiscard]] SPARKBONE_DETAIL_INLINE std::uint32_t key(int offset) const {
        if (offset < 0) return maximum(span.from, 1U) - 1;
        if (offset > 1) return minimum(span.to + 1, span.count - 1);
        return offset == 0 ? span.from : span.to;
    }
    [[nodiscard]] SPARKBONE_DETAIL_INLINE float alpha() const { return span.alpha; }
    [[nodiscard]] SPARKBONE_DETAIL_INLINE float time(int offset) const { return span.times[key(offset)]; }
    [[nodiscard]] SPARKBONE_DETAIL_INLINE glm::vec<L, Floats> before() const { return read(key(-1)); }
    [[nodiscard]] SPARKBONE_DETAIL_INLINE glm::vec<L, Floats> from() const { return read(key(0)); }
    [[nodiscard]] SPARKBONE_DETAIL_INLINE glm::vec<L, Floats> to() const { return read(key(1)); }
    [[nodiscard]] SPARKBONE_DETAIL_INLINE glm::vec<L, Floats> after() const { return read(key(2)); }
};

/// The arc cosine (Abramowitz and Stegun 4.4.46), kept off 0 and pi so that its sine can be divided by.
SPARKBONE_DETAIL_INLINE Floats arc(Floats cosine) {
    const Floats x = minimum(abs(cosine), 1.0f);
    Floats series = mul_add(x, mul_add(x, mul_add(x, -0.0012624911f, 0.0066700901f), -0.0170881256f), 0.0308918810f);
    series = mul_add(x, mul_add(x, mul_add(x, mul_add(x, series, -0.0501743046f), 0.0889789874f), -0.2145988016f),
                     1.5707963050f);
    const Floats angle = maximum(sqrt(1.0f - x) * series, 1e-3f);
    return select(cosine < 0.0f, pi - angle, angle);
}

/// Not normalised.
SPARKBONE_DETAIL_INLINE Quats slerp(const Quats& a, const Quats& b, float t) {
    const Floats angle = arc(dot(a, b));
    return mul_add(a, sin(angle * (1 - t)), b * sin(angle * t));
}

/// The logarithm of the rotation from `a` to `b`, in the frame of `a`.
SPARKBONE_DETAIL_INLINE Vec3<Floats> log_between(const Quats& a, const Quats& b) {
    const Quats turn = multiply({-a.x, -a.y, -a.z, a.w}, b);
    const Floats angle = arc(turn.w);
    return Vec3<Floats>{turn.x, turn.y, turn.z} * (angle / sin(angle));
}

SPARKBONE_DETAIL_INLINE Quats turned_by_exp(const Quats& q, const Vec3<Floats>& v) {
    const Floats angle = maximum(length(v), 1e-6f);
    const Vec3<Floats> axis = v * (sin(angle) / angle);
    return multiply(q, {axis.x, axis.y, axis.z, cos(angle)});
}

} // namespace SPARKBONE_DETAIL_ISA
} // namespace detail

/// A functor that takes a `KeyWindow` and returns the value between its two middle keys. The library normalises
/// rotations afterwards.
template <class Policy>
concept Interpolation =
    std::copy_constructible<Policy> && std::invocable<const Policy&, const detail::Window<3, detail::FloatKeys<3>>&> &&
    std::invocable<const Policy&, const detail::Window<4, detail::FloatKeys<4>>&>;

/// Holds each key until the next.
struct Step {
    template <KeyWindow K> SPARKBONE_DETAIL_INLINE auto operator()(const K& keys) const { return keys.from(); }
};

/// Straight lines, with rotations normalised: the fastest.
struct Linear {
    template <KeyWindow K> SPARKBONE_DETAIL_INLINE auto operator()(const K& keys) const {
        return mix(keys.from(), keys.to(), keys.alpha());
    }
};

/// Straight lines, with rotations at a constant rate: exactly glTF's LINEAR.
struct Spherical {
    template <KeyWindow K> SPARKBONE_DETAIL_INLINE auto operator()(const K& keys) const {
        if constexpr (K::is_rotation) return detail::slerp(keys.from(), keys.to(), keys.alpha());
        else return Linear{}(keys);
    }
};

/// Smooth curves through the keys: Catmull-Rom, and squad for rotations. Keys need not be evenly spaced.
struct Spline {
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
