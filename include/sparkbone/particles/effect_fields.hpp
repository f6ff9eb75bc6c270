#pragma once

#include <sparkbone/particles/effect.hpp>

namespace sparkbone {

/// The names of an enumeration's values, in order, for a serialiser or a drop-down list.
template <class E>
    requires std::is_enum_v<E>
[[nodiscard]] std::span<const char* const> enum_names(E = {}) {
    if constexpr (std::same_as<E, ShapeKind>) {
        static constexpr const char* names[] = {"point", "sphere", "box", "cone", "disc", "line", "mesh"};
        return names;
    } else if constexpr (std::same_as<E, Facing>) {
        static constexpr const char* names[] = {"camera", "velocity", "plane"};
        return names;
    } else if constexpr (std::same_as<E, Space>) {
        static constexpr const char* names[] = {"local", "world"};
        return names;
    } else {
        static_assert(std::same_as<E, WhenFull>, "not an enumeration of EffectDesc");
        static constexpr const char* names[] = {"drop_new", "replace_oldest"};
        return names;
    }
}

namespace detail {

template <class T>
concept LeafField =
    std::is_arithmetic_v<T> || std::is_enum_v<T> || std::same_as<T, glm::vec3> || std::same_as<T, glm::vec4>;

/// Walks a descriptor, building each field's dotted name on the stack.
template <Object Visitor> class FieldWalker {
public:
    explicit FieldWalker(Visitor& visitor) : visitor_(visitor) {}

    template <PlainData T> void operator()(const char* name, T& value) {
        const std::size_t parent = length_;
        if (parent > 0) path_[length_++] = '.';
        for (; *name != 0; ++name) path_[length_++] = *name;
        path_[length_] = 0;
        if constexpr (LeafField<T>) visitor_(static_cast<const char*>(path_), value);
        else members(value);
        length_ = parent;
    }

#define SPARKBONE_DETAIL_FIELD(name) (*this)(#name, v.name)
#define SPARKBONE_DETAIL_FIELDS_2(a, b) SPARKBONE_DETAIL_FIELD(a), SPARKBONE_DETAIL_FIELD(b)
#define SPARKBONE_DETAIL_FIELDS_3(a, b, c) SPARKBONE_DETAIL_FIELDS_2(a, b), SPARKBONE_DETAIL_FIELD(c)
#define SPARKBONE_DETAIL_FIELDS_4(a, b, c, d) SPARKBONE_DETAIL_FIELDS_3(a, b, c), SPARKBONE_DETAIL_FIELD(d)
    void members(EffectDesc& v) {
        SPARKBONE_DETAIL_FIELDS_4(system, shape, start, gravity);
        SPARKBONE_DETAIL_FIELDS_4(drag, wind, attractor, vortex);
        SPARKBONE_DETAIL_FIELDS_4(noise, collision, size, color);
        SPARKBONE_DETAIL_FIELDS_3(spin, flipbook, sprite);
    }

private:
    void members(ParticleSystemDesc& v) {
        SPARKBONE_DETAIL_FIELDS_4(capacity, life_span, size, rate);
        SPARKBONE_DETAIL_FIELDS_4(seed, rate_over_distance, bursts, duration);
        SPARKBONE_DETAIL_FIELDS_4(loop, inherit_velocity, space, when_full);
        SPARKBONE_DETAIL_FIELDS_2(max_step, max_events);
    }
    void members(EffectShape& v) {
        SPARKBONE_DETAIL_FIELD(kind);
        switch (v.kind) {
        case ShapeKind::point: SPARKBONE_DETAIL_FIELD(point); break;
        case ShapeKind::sphere: SPARKBONE_DETAIL_FIELD(sphere); break;
        case ShapeKind::box: SPARKBONE_DETAIL_FIELD(box); break;
        case ShapeKind::cone: SPARKBONE_DETAIL_FIELD(cone); break;
        case ShapeKind::disc: SPARKBONE_DETAIL_FIELD(disc); break;
        case ShapeKind::line: SPARKBONE_DETAIL_FIELD(line); break;
        default: break;
        }
    }
    void members(StartValues& v) {
        SPARKBONE_DETAIL_FIELDS_4(speed, velocity, lifetime, size);
        SPARKBONE_DETAIL_FIELDS_4(rotation, frame, color, color_range);
    }
    void members(EffectCollision& v) {
        SPARKBONE_DETAIL_FIELDS_3(response, planes, spheres);
        SPARKBONE_DETAIL_FIELDS_3(boxes, capsules, cylinders);
    }
    void members(CollisionResponse& v) {
        SPARKBONE_DETAIL_FIELDS_3(bounce, friction, kill);
        SPARKBONE_DETAIL_FIELDS_2(radius, rest_speed);
    }
    void members(SpriteStyle& v) {
        SPARKBONE_DETAIL_FIELDS_3(facing, stretch, normal);
        SPARKBONE_DETAIL_FIELDS_2(columns, rows);
    }
    void members(Box& v) {
        SPARKBONE_DETAIL_FIELDS_2(center, half_size);
        glm::vec4 xyzw = to_xyzw(v.rotation);
        (*this)("rotation", xyzw);
        v.rotation = quat_from_xyzw(xyzw);
    }
    void members(TimedBurst& v) { SPARKBONE_DETAIL_FIELDS_4(time, count, repeats, interval); }
    void members(Range& v) { SPARKBONE_DETAIL_FIELDS_2(low, high); }
    void members(FromPoint& v) { SPARKBONE_DETAIL_FIELD(position); }
    void members(FromSphere& v) { SPARKBONE_DETAIL_FIELDS_2(radius, inner_radius); }
    void members(FromBox& v) { SPARKBONE_DETAIL_FIELDS_3(half_size, direction, spread); }
    void members(FromCone& v) { SPARKBONE_DETAIL_FIELDS_3(axis, angle, radius); }
    void members(FromDisc& v) { SPARKBONE_DETAIL_FIELDS_4(axis, radius, inner_radius, tilt); }
    void members(FromLine& v) { SPARKBONE_DETAIL_FIELDS_4(from, to, direction, spread); }
    void members(Gravity& v) { SPARKBONE_DETAIL_FIELD(acceleration); }
    void members(Drag& v) { SPARKBONE_DETAIL_FIELD(strength); }
    void members(Wind& v) { SPARKBONE_DETAIL_FIELDS_2(velocity, strength); }
    void members(Attractor& v) { SPARKBONE_DETAIL_FIELDS_3(position, strength, radius); }
    void members(Vortex& v) { SPARKBONE_DETAIL_FIELDS_4(center, axis, strength, pull); }
    void members(CurlNoise& v) { SPARKBONE_DETAIL_FIELDS_4(strength, frequency, speed, seed); }
    void members(Plane& v) { SPARKBONE_DETAIL_FIELDS_2(normal, point); }
    void members(Sphere& v) { SPARKBONE_DETAIL_FIELDS_2(center, radius); }
    void members(Capsule& v) { SPARKBONE_DETAIL_FIELDS_3(a, b, radius); }
    void members(Cylinder& v) { SPARKBONE_DETAIL_FIELDS_3(a, b, radius); }
    void members(SizeOverLife& v) { SPARKBONE_DETAIL_FIELD(curve); }
    void members(ColorOverLife& v) { SPARKBONE_DETAIL_FIELD(gradient); }
    void members(Spin& v) { SPARKBONE_DETAIL_FIELDS_2(speed, curve); }
    void members(Flipbook& v) { SPARKBONE_DETAIL_FIELDS_2(frames, per_second); }
    template <RampKey Key> void members(Key& v) { SPARKBONE_DETAIL_FIELDS_2(at, value); }
    template <PlainData T, std::size_t Capacity> void members(FixedList<T, Capacity>& v) {
        static_assert(Capacity <= 10, "an index is written as one digit");
        SPARKBONE_DETAIL_FIELD(count);
        for (std::size_t i = 0; i < v.size(); ++i) {
            const char digit[] = {static_cast<char>('0' + i), 0};
            (*this)(digit, v[i]);
        }
    }
#undef SPARKBONE_DETAIL_FIELD
#undef SPARKBONE_DETAIL_FIELDS_2
#undef SPARKBONE_DETAIL_FIELDS_3
#undef SPARKBONE_DETAIL_FIELDS_4

    Visitor& visitor_;
    char path_[64] = {};
    std::size_t length_ = 0;
};

} // namespace detail

/// Calls `visit(const char* name, auto& value)` for every field in use, with names such as "start.speed.low". A value
/// is a float, bool, unsigned integer, enumeration, vec3 or vec4. A list's count and a shape's kind come before the
/// fields that they select, so one pass can load a descriptor.
template <std::invocable<const char*, float&> Visitor> void visit_fields(EffectDesc& desc, Visitor visit) {
    detail::FieldWalker<Visitor>{visit}.members(desc);
}

/// Checks a descriptor that came from a file or a tool.
template <std::same_as<EffectDesc> Desc> Result<void> validate(const Desc& effect) {
    SPARKBONE_DETAIL_TRY(validate(effect.system));
    EffectDesc copy = effect;
    std::string fault;
    visit_fields(copy, [&]<detail::LeafField T>(std::string_view name, T& value) {
        const auto refuse = [&](const char* why) {
            if (fault.empty()) fault = detail::concat("effect: ", name, why);
        };
        if constexpr (std::is_enum_v<T>) {
            if (static_cast<std::size_t>(value) >= enum_names(value).size()) refuse(" is not one of its values");
        } else if constexpr (!std::is_integral_v<T>) {
            if (!name.starts_with("system.") && !detail::is_finite(value)) refuse(" is not finite");
        }
    });
    if (!fault.empty()) return Error{fault};
    const auto rising = [](const auto& keys) {
        return keys.count <= keys.capacity() &&
               std::is_sorted(keys.begin(), keys.end(), [](const auto& a, const auto& b) { return a.at < b.at; });
    };
    if (!rising(effect.size.curve)) return Error{"effect: size.curve needs at most 8 keys, in rising order"};
    if (!rising(effect.color.gradient)) return Error{"effect: color.gradient needs at most 8 keys, in rising order"};
    if (!rising(effect.spin.curve)) return Error{"effect: spin.curve needs at most 8 keys, in rising order"};
    if (effect.drag.strength < 0 || effect.wind.strength < 0)
        return Error{"effect: drag.strength and wind.strength must not be negative"};
    return {};
}

} // namespace sparkbone
