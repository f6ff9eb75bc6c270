#pragma once

#include <sparkbone/core/fields.hpp>
#include <sparkbone/effects/modules.hpp>

// The field tables of modules.hpp.
namespace sparkbone {

template <> struct FieldTable<Plane> {
    static constexpr const char* name = "plane";
    static constexpr const char* help = "Everything behind a plane.";
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"normal", "Points out of the solid."}, &Plane::normal);
        visit(FieldInfo{"point", "Any point of the surface.", "units"}, &Plane::point);
    }
};

template <> struct FieldTable<Sphere> {
    static constexpr const char* name = "sphere";
    static constexpr const char* help = "A ball.";
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"center", "Its middle.", "units"}, &Sphere::center);
        visit(FieldInfo{"radius", "Its radius.", "units", 0}, &Sphere::radius);
    }
};

template <> struct FieldTable<Box> {
    static constexpr const char* name = "box";
    static constexpr const char* help = "A box.";
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"center", "Its middle.", "units"}, &Box::center);
        visit(FieldInfo{"half_size", "From the middle to each face.", "units", 0}, &Box::half_size);
        visit(FieldInfo{"rotation", "A quaternion, as x, y, z, w.", "", -1.001f, 1.001f}, &Box::rotation);
    }
};

template <> struct FieldTable<Capsule> {
    static constexpr const char* name = "capsule";
    static constexpr const char* help = "A rod with round ends.";
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"a", "One end.", "units"}, &Capsule::a);
        visit(FieldInfo{"b", "The other end.", "units"}, &Capsule::b);
        visit(FieldInfo{"radius", "Round the line between them.", "units", 0}, &Capsule::radius);
    }
};

template <> struct FieldTable<Cylinder> {
    static constexpr const char* name = "cylinder";
    static constexpr const char* help = "A rod with flat ends.";
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"a", "One end.", "units"}, &Cylinder::a);
        visit(FieldInfo{"b", "The other end.", "units"}, &Cylinder::b);
        visit(FieldInfo{"radius", "Round the line between them.", "units", 0}, &Cylinder::radius);
    }
};

template <> struct FieldTable<fx::Gravity> {
    static constexpr const char* name = "gravity";
    static constexpr const char* help = "A steady acceleration.";
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"acceleration", "Its direction and strength.", "units/s^2"}, &fx::Gravity::acceleration);
        visit(FieldInfo{"space", "Whether it turns with the instance or is the world's."}, &fx::Gravity::space);
    }
};

template <> struct FieldTable<fx::Drag> {
    static constexpr const char* name = "drag";
    static constexpr const char* help = "Slows particles down.";
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"strength", "At 1, they keep 37% of their speed after a second.", "1/s", 0, 1e4f},
              &fx::Drag::strength);
    }
};

template <> struct FieldTable<fx::Wind> {
    static constexpr const char* name = "wind";
    static constexpr const char* help = "Carries particles along with moving air.";
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"velocity", "Of the air.", "units/s"}, &fx::Wind::velocity);
        visit(FieldInfo{"strength", "How quickly they take it up.", "1/s", 0, 1e4f}, &fx::Wind::strength);
        visit(FieldInfo{"space", "Whether it turns with the instance or is the world's."}, &fx::Wind::space);
    }
};

template <> struct FieldTable<fx::Attractor> {
    static constexpr const char* name = "attractor";
    static constexpr const char* help = "Pulls particles toward a point.";
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"position", "The point.", "units"}, &fx::Attractor::position);
        visit(FieldInfo{"strength", "At the point. A negative one repels.", "units/s^2"}, &fx::Attractor::strength);
        visit(FieldInfo{"radius", "The distance at which it has halved.", "units", 0}, &fx::Attractor::radius);
        visit(FieldInfo{"space", "Whether the point is the instance's or the world's."}, &fx::Attractor::space);
    }
};

template <> struct FieldTable<fx::Vortex> {
    static constexpr const char* name = "vortex";
    static constexpr const char* help = "Swirls particles round an axis.";
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"center", "Any point on the axis.", "units"}, &fx::Vortex::center);
        visit(FieldInfo{"axis", "They turn counter-clockwise round it."}, &fx::Vortex::axis);
        visit(FieldInfo{"strength", "Round the axis.", "units/s^2"}, &fx::Vortex::strength);
        visit(FieldInfo{"pull", "Toward the axis.", "units/s^2"}, &fx::Vortex::pull);
        visit(FieldInfo{"space", "Whether the axis is the instance's or the world's."}, &fx::Vortex::space);
    }
};

template <> struct FieldTable<fx::Noise> {
    static constexpr const char* name = "noise";
    static constexpr const char* help = "Stirs particles with turbulence.";
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"strength", "On average.", "units/s^2"}, &fx::Noise::strength);
        visit(FieldInfo{"frequency", "Large swirls in each unit of distance.", "1/unit", 0, 1e6f},
              &fx::Noise::frequency);
        visit(FieldInfo{"speed", "How fast the swirls change.", "", -1000, 1000}, &fx::Noise::speed);
        visit(FieldInfo{"seed", "Chooses the swirls.", "", 0, 1e9f}, &fx::Noise::seed);
        visit(FieldInfo{"space", "Whether each instance has its own turbulence or all share the world's."},
              &fx::Noise::space);
    }
};

template <> struct FieldTable<fx::VectorField> {
    static constexpr const char* name = "vector_field";
    static constexpr const char* help = "Accelerations on a grid over a box.";
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"columns", "Points along x.", "", 1, 256}, &fx::VectorField::columns);
        visit(FieldInfo{"rows", "Points along y.", "", 1, 256}, &fx::VectorField::rows);
        visit(FieldInfo{"slices", "Points along z.", "", 1, 256}, &fx::VectorField::slices);
        visit(FieldInfo{"vectors", "One for each point, with x counting fastest.", "units/s^2", -1e9f, 262144},
              &fx::VectorField::vectors);
        visit(FieldInfo{"center", "Of the box.", "units"}, &fx::VectorField::center);
        visit(FieldInfo{"half_size", "From the centre to each face.", "units", 1e-6f}, &fx::VectorField::half_size);
        visit(FieldInfo{"strength", "Multiplies the vectors."}, &fx::VectorField::strength);
        visit(FieldInfo{"space", "Whether the box is the instance's or the world's."}, &fx::VectorField::space);
    }
};

template <> struct FieldTable<fx::SpeedLimit> {
    static constexpr const char* name = "speed_limit";
    static constexpr const char* help = "Keeps particles from going too fast.";
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"speed", "The most that they reach.", "units/s", 0}, &fx::SpeedLimit::speed);
    }
};

template <> struct FieldTable<fx::KeepInPlane> {
    static constexpr const char* name = "keep_in_plane";
    static constexpr const char* help = "Keeps particles in a plane, as for a 2D game.";
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"normal", "Across the plane."}, &fx::KeepInPlane::normal);
        visit(FieldInfo{"point", "Any point of it.", "units"}, &fx::KeepInPlane::point);
        visit(FieldInfo{"space", "Whether the plane is the instance's or the world's."}, &fx::KeepInPlane::space);
    }
};

template <> struct FieldTable<fx::Collide> {
    static constexpr const char* name = "collide";
    static constexpr const char* help = "Bounces particles off solids and the game's world.";
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"solids", "They move, turn and grow with the instance.", "", 0, 64}, &fx::Collide::solids);
        visit(FieldInfo{"world_solids", "They stay where they are in the world.", "", 0, 64},
              &fx::Collide::world_solids);
        visit(FieldInfo{"query", "Also collides with the game's world."}, &fx::Collide::query);
        visit(FieldInfo{"bounce", "The share of its speed into the surface that a particle leaves with.", "", 0, 10},
              &fx::Collide::bounce);
        visit(FieldInfo{"friction", "How quickly sliding stops.", "", 0, 100}, &fx::Collide::friction);
        visit(FieldInfo{"kill", "Ends its life where it hits."}, &fx::Collide::kill);
        visit(FieldInfo{"radius", "As a share of its size: 0 is a point, and 0.5 its full width.", "", 0, 100},
              &fx::Collide::radius);
        visit(FieldInfo{"rest_speed", "A slower rebound becomes rest.", "units/s", 0}, &fx::Collide::rest_speed);
        visit(FieldInfo{"align", "Lays it flat on what it hits."}, &fx::Collide::align);
    }
};

template <> struct FieldTable<SizeOverLife> {
    static constexpr const char* name = "size_over_life";
    static constexpr const char* help = "Changes the size as a particle ages.";
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"curve", "Times its size at birth.", "", 0, 1e6f}, &SizeOverLife::curve);
    }
};

template <> struct FieldTable<ColorOverLife> {
    static constexpr const char* name = "color_over_life";
    static constexpr const char* help = "Changes the colour as a particle ages.";
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"gradient", "Times its colour at birth.", "RGBA", 0, 1e4f}, &ColorOverLife::gradient);
    }
};

template <> struct FieldTable<fx::SizeBySpeed> {
    static constexpr const char* name = "size_by_speed";
    static constexpr const char* help = "Changes the size with the speed.";
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"speed", "At the start and the end of the curve.", "units/s", 0}, &fx::SizeBySpeed::speed);
        visit(FieldInfo{"curve", "Times its size.", "", 0, 1e6f}, &fx::SizeBySpeed::curve);
    }
};

template <> struct FieldTable<fx::ColorBySpeed> {
    static constexpr const char* name = "color_by_speed";
    static constexpr const char* help = "Changes the colour with the speed.";
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"speed", "At the start and the end of the gradient.", "units/s", 0}, &fx::ColorBySpeed::speed);
        visit(FieldInfo{"gradient", "Times its colour.", "RGBA", 0, 1e4f}, &fx::ColorBySpeed::gradient);
    }
};

template <> struct FieldTable<fx::AspectOverLife> {
    static constexpr const char* name = "aspect_over_life";
    static constexpr const char* help = "Changes the shape as a particle ages.";
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"curve", "Its height as a share of its width.", "", 0, 1e4f}, &fx::AspectOverLife::curve);
    }
};

template <> struct FieldTable<fx::CustomOverLife> {
    static constexpr const char* name = "custom_over_life";
    static constexpr const char* help = "Changes the four numbers for the game's shader as a particle ages.";
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"values", "From birth to death."}, &fx::CustomOverLife::values);
    }
};

template <> struct FieldTable<Spin> {
    static constexpr const char* name = "spin";
    static constexpr const char* help = "Turns a particle on the screen, or about its own Z axis.";
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"speed", "Counter-clockwise.", "radians/s", -1e4f, 1e4f}, &Spin::speed);
        visit(FieldInfo{"curve", "Times that speed, over its life.", "", -1e4f, 1e4f}, &Spin::curve);
    }
};

template <> struct FieldTable<Flipbook> {
    static constexpr const char* name = "flipbook";
    static constexpr const char* help = "Steps through the frames of the texture.";
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"frames", "How many of its cells are used.", "", 0, 65536}, &Flipbook::frames);
        visit(FieldInfo{"per_second", "At 0, they play once over the life.", "1/s", -1e4f, 1e4f},
              &Flipbook::per_second);
    }
};

template <> struct FieldTable<fx::Tumble> {
    static constexpr const char* name = "tumble";
    static constexpr const char* help = "Turns debris end over end until it comes to rest.";
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"speed", "Each particle takes one from this range.", "radians/s", -1e4f, 1e4f},
              &fx::Tumble::speed);
        visit(FieldInfo{"slow_below", "A slower particle turns less. At 0 it never stops.", "units/s", 0},
              &fx::Tumble::slow_below);
        visit(FieldInfo{"settle", "If set, its nearest face turns this way as it slows, as when it falls flat."},
              &fx::Tumble::settle);
    }
};

template <> struct FieldTable<fx::FaceVelocity> {
    static constexpr const char* name = "face_velocity";
    static constexpr const char* help = "Points a particle's Y axis along its motion.";
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"least_speed", "A slower particle keeps its heading.", "units/s", 0},
              &fx::FaceVelocity::least_speed);
    }
};

} // namespace sparkbone
