#pragma once

#include <sparkbone/io/detail/ufbx_key_times.hpp>

// Follows a function of time with straight lines between keys.
namespace sparkbone::detail {

/// What a line may miss by: in radians, in weight, and as a share of a scale or of the way between two of the file's
/// keys.
inline constexpr float baking_tolerance = 2e-4f;

template <class T>
concept Bakeable = std::same_as<T, float> || std::same_as<T, Transform>;

inline float way_between(float, float) { return 1; }
inline float way_between(const Transform& a, const Transform& b) { return largest_abs(a.translation - b.translation); }

inline bool misses(float line, float truth, float way, float tolerance) {
    return std::abs(line - truth) > tolerance * way;
}
inline bool misses(const Transform& line, const Transform& truth, float way, float tolerance) {
    const glm::quat turn = conjugate(line.rotation) * truth.rotation;
    return way_between(line, truth) > tolerance * way + 1e-6f * largest_abs(truth.translation) ||
           2 * length(glm::vec3{turn.x, turn.y, turn.z}) > tolerance ||
           largest_abs(line.scale - truth.scale) > tolerance * largest_abs(truth.scale);
}

struct KeySpacing {
    double frame;                // In seconds.
    double trusted;              // The file's keys that are this near get none between them.
    float longest_way = endless; // A far journey is no excuse for missing by more than the model's size allows.
};

/// `ValueAt` is given a time on the file's timeline. `Keep` is given each key in order, and returns a `Result`.
template <Bakeable Value, std::invocable<double> ValueAt, std::invocable<double, const Value&> Keep> class Baker {
public:
    Baker(const KeySpacing& spacing, ValueAt& value_at, Keep& keep)
        : spacing_(spacing), value_at_(value_at), keep_(keep) {}

    Result<void> bake(std::span<const double> times) {
        Key from = key_at(times[0]);
        SPARKBONE_DETAIL_TRY(keep_(from.time, from.value));
        for (const double time : times.subspan(1)) {
            const Key to = key_at(time);
            way_ = way_between(from.value, to.value);
            SPARKBONE_DETAIL_TRY(to.time - from.time > spacing_.trusted ? reach(from, to) : keep_(to.time, to.value));
            from = to;
        }
        return {};
    }

private:
    struct Key {
        double time;
        Value value;
    };

    Key key_at(double time) { return {time, value_at_(time)}; }

    /// Keeps `to`, after whatever keys it takes to get there.
    Result<void> reach(const Key& from, const Key& to) {
        const double span = to.time - from.time;
        if (span < spacing_.frame / 200) return keep_(to.time, to.value);
        // Only a sharp bend is worth more than two keys a frame.
        const float tolerance = baking_tolerance * (span < 0.51 * spacing_.frame ? 5.0f : 1.0f);
        const auto strays = [&](const Key& key) {
            way_ = maximum(way_, way_between(from.value, key.value));
            return misses(mix(from.value, to.value, static_cast<float>((key.time - from.time) / span)), key.value,
                          minimum(way_, spacing_.longest_way), tolerance);
        };
        // The file's frames are what its author saw, so they are the first to get keys.
        const double half = from.time + span / 2;
        const Key middle =
            key_at(span > 1.5 * spacing_.frame ? std::round(half / spacing_.frame) * spacing_.frame : half);
        // The uneven shares keep whole turns from passing for none.
        if (!(middle.time > from.time && middle.time < to.time) ||
            !(strays(middle) || strays(key_at(from.time + 0.2113249 * span)) ||
              strays(key_at(from.time + 0.7548777 * span))))
            return keep_(to.time, to.value);
        SPARKBONE_DETAIL_TRY(reach(from, middle));
        return reach(middle, to);
    }

    KeySpacing spacing_;
    ValueAt& value_at_;
    Keep& keep_;
    float way_ = 0;
};

} // namespace sparkbone::detail
