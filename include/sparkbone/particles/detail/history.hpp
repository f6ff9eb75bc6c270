#pragma once

#include <sparkbone/core/scalar.hpp>

#include <span>

namespace sparkbone::detail {

template <class T>
concept Aged = PlainData<T> && requires(T& point) { point.age = 0.0f; };

/// The recent past of something that moves, newest first, in a caller's array. The newest point follows the mover
/// and is left behind at intervals, so the array spans the same time at any frame rate.
template <Aged Point> struct History {
    std::span<Point> points;
    std::uint32_t& count;

    /// Keeps one point beyond `lifetime`, toward which the tail is trimmed.
    void age(float dt, float lifetime) const {
        for (Point& point : points.first(count)) point.age += dt;
        while (count > 1 && points[count - 2].age >= lifetime) --count;
        if (count == 1 && points[0].age >= lifetime) count = 0;
    }

    void add(const Point& point, float lifetime) const {
        const float interval = lifetime / static_cast<float>(points.size() - 2);
        if (count < 2 || points[1].age - points[0].age >= interval) {
            count = minimum(count + 1, static_cast<std::uint32_t>(points.size()));
            for (std::size_t i = count - 1; i > 0; --i) points[i] = points[i - 1];
        }
        points[0] = point;
    }
};

/// How much of the stretch from a newer point to an older one has not expired.
inline float unexpired(float newer_age, float older_age, float lifetime) {
    return older_age <= lifetime ? 1.0f : maximum(lifetime - newer_age, 0.0f) / maximum(older_age - newer_age, 1e-9f);
}

} // namespace sparkbone::detail
