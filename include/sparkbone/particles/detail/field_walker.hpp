#pragma once

#include <sparkbone/particles/effect_desc.hpp>

// The names that visit_fields gives. Users store them, so they never change.
namespace sparkbone::detail {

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
    void members(CurlNoise& v) {
        SPARKBONE_DETAIL_FIELDS_4(strength, frequency, speed, seed), SPARKBONE_DETAIL_FIELD(origin);
    }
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

} // namespace sparkbone::detail
