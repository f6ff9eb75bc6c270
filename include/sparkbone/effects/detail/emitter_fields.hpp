#pragma once

#include <sparkbone/core/fields.hpp>
#include <sparkbone/effects/emitter.hpp>

// The field tables of emitter.hpp.
namespace sparkbone {

template <> struct FieldTable<fx::Orientation> {
    static constexpr const char* names[] = {"emitter", "random", "velocity"};
};

template <> struct FieldTable<fx::Moment> {
    static constexpr const char* names[] = {"birth", "death", "collision", "flight"};
};

template <> struct FieldTable<FromPoint> {
    static constexpr const char* name = "point";
    static constexpr const char* help = "From one point, in every direction.";
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"position", "The point.", "units"}, &FromPoint::position);
    }
};

template <> struct FieldTable<FromSphere> {
    static constexpr const char* name = "sphere";
    static constexpr const char* help = "From inside a ball or a shell, heading outward.";
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"radius", "Of the ball.", "units", 0}, &FromSphere::radius);
        visit(FieldInfo{"inner_radius", "Of the hollow inside it.", "units", 0}, &FromSphere::inner_radius);
    }
};

template <> struct FieldTable<FromBox> {
    static constexpr const char* name = "box";
    static constexpr const char* help = "From inside a box.";
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"half_size", "From the centre to each face.", "units", 0}, &FromBox::half_size);
        visit(FieldInfo{"direction", "The way that particles head."}, &FromBox::direction);
        visit(FieldInfo{"spread", "How far they may stray from that direction.", "radians", 0, 3.1416f},
              &FromBox::spread);
    }
};

template <> struct FieldTable<FromCone> {
    static constexpr const char* name = "cone";
    static constexpr const char* help = "From a disc, within an angle of its axis.";
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"axis", "The way that the cone opens."}, &FromCone::axis);
        visit(FieldInfo{"angle", "From the axis to the edge.", "radians", 0, 3.1416f}, &FromCone::angle);
        visit(FieldInfo{"radius", "Of the disc at its tip.", "units", 0}, &FromCone::radius);
    }
};

template <> struct FieldTable<FromDisc> {
    static constexpr const char* name = "disc";
    static constexpr const char* help = "From a disc or a ring.";
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"axis", "Across the disc; particles head along it."}, &FromDisc::axis);
        visit(FieldInfo{"radius", "Of the disc.", "units", 0}, &FromDisc::radius);
        visit(FieldInfo{"inner_radius", "Of the hole in it.", "units", 0}, &FromDisc::inner_radius);
        visit(FieldInfo{"tilt", "How far they lean outward from the axis.", "radians", -3.1416f, 3.1416f},
              &FromDisc::tilt);
    }
};

template <> struct FieldTable<FromLine> {
    static constexpr const char* name = "line";
    static constexpr const char* help = "From a line segment.";
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"from", "One end.", "units"}, &FromLine::from);
        visit(FieldInfo{"to", "The other end.", "units"}, &FromLine::to);
        visit(FieldInfo{"direction", "The way that particles head."}, &FromLine::direction);
        visit(FieldInfo{"spread", "How far they may stray from that direction.", "radians", 0, 3.1416f},
              &FromLine::spread);
    }
};

template <> struct FieldTable<fx::FromSurface> {
    static constexpr const char* name = "surface";
    static constexpr const char* help = "From a mesh that the game has added to its library.";
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"name", "The mesh's name there.", "", 0, 256}, &fx::FromSurface::name);
    }
};

template <> struct FieldTable<TimedBurst> {
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"time", "From the start of the cycle.", "seconds", 0, 1e6f}, &TimedBurst::time);
        visit(FieldInfo{"count", "Births each time.", "", 0, 1e7f}, &TimedBurst::count);
        visit(FieldInfo{"repeats", "How many more times.", "", 0, 1e6f}, &TimedBurst::repeats);
        visit(FieldInfo{"interval", "Between the repeats.", "seconds", 0.001f, 1e6f}, &TimedBurst::interval);
    }
};

template <> struct FieldTable<fx::Start> {
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"speed", "The way that the shape sends it.", "units/s"}, &fx::Start::speed);
        visit(FieldInfo{"velocity", "Added to that.", "units/s"}, &fx::Start::velocity);
        visit(FieldInfo{"lifetime", "How long it lives.", "seconds", 0, endless}, &fx::Start::lifetime);
        visit(FieldInfo{"size", "Its full width.", "units", 0}, &fx::Start::size);
        visit(FieldInfo{"aspect", "Its height as a share of its width.", "", 0, 1e4f}, &fx::Start::aspect);
        visit(FieldInfo{"rotation", "On the screen, or about its own Z axis.", "radians", -1e4f, 1e4f},
              &fx::Start::rotation);
        visit(FieldInfo{"frame", "Its first frame of the flipbook.", "", 0, 65536}, &fx::Start::frame);
        visit(FieldInfo{"color", "Its colour and alpha.", "RGBA", 0, 1e4f}, &fx::Start::color);
        visit(FieldInfo{"palette", "A colour from anywhere along this multiplies it.", "RGBA", 0, 1e4f},
              &fx::Start::palette);
        visit(FieldInfo{"custom", "Four numbers for the game's shader."}, &fx::Start::custom);
        visit(FieldInfo{"orientation", "How flat sprites and meshes are turned."}, &fx::Start::orientation);
        visit(FieldInfo{"normal", "The way that its Z axis points, when it is turned with the emitter."},
              &fx::Start::normal);
    }
};

template <> struct FieldTable<fx::Source> {
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"layer", "The layer to spawn from. The rates and bursts are then not used.", "", 0, 256},
              &fx::Source::layer);
        visit(FieldInfo{"on", "What must happen to its particles."}, &fx::Source::on);
        visit(FieldInfo{"count", "Births each time, or each second of flight. A fraction is the chance of one more.",
                        "", 0, 1e5f},
              &fx::Source::count);
        visit(FieldInfo{"axis",
                        "The direction in this emitter that is turned onto the normal of the surface that was hit."},
              &fx::Source::axis);
        visit(FieldInfo{"inherit_velocity", "The share of that particle's velocity that is added.", "", -100, 100},
              &fx::Source::inherit_velocity);
        visit(FieldInfo{"inherit_color", "Multiplies by its colour at birth."}, &fx::Source::inherit_color);
        visit(FieldInfo{"inherit_size", "Multiplies by its size."}, &fx::Source::inherit_size);
        visit(FieldInfo{"inherit_turn", "Turns this emitter as that particle is turned."}, &fx::Source::inherit_turn);
        visit(FieldInfo{"inherit_custom", "Adds its four numbers."}, &fx::Source::inherit_custom);
    }
};

template <> struct FieldTable<fx::Emitter> {
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"rate", "Steady births.", "1/s", 0, 1e8f}, &fx::Emitter::rate);
        visit(FieldInfo{"rate_over_distance", "Births for each unit that the instance moves.", "1/unit", 0, 1e8f},
              &fx::Emitter::rate_over_distance);
        visit(FieldInfo{"bursts", "Many births at once.", "", 0, 8}, &fx::Emitter::bursts);
        visit(FieldInfo{"amount", "Multiplies every rate and count.", "", 0, 1e4f}, &fx::Emitter::amount);
        visit(FieldInfo{"duration", "One cycle of emission.", "seconds", 0.001f, endless}, &fx::Emitter::duration);
        visit(FieldInfo{"loop", "Whether a new cycle follows."}, &fx::Emitter::loop);
        visit(FieldInfo{"source", "Another layer to spawn from."}, &fx::Emitter::source);
        visit(FieldInfo{"shape", "Where particles are born, and which way they head."}, &fx::Emitter::shape);
        visit(FieldInfo{"position", "Of the shape.", "units"}, &fx::Emitter::position);
        visit(FieldInfo{"scale", "Stretches the shape, but not the speeds."}, &fx::Emitter::scale);
        visit(FieldInfo{"inherit_velocity",
                        "The share of the instance's velocity that a newborn gets, in a layer in world space.", "",
                        -100, 100},
              &fx::Emitter::inherit_velocity);
        visit(FieldInfo{"seed", "Layers with the same seed draw the same numbers. At 0 it comes from the layer's name.",
                        "", 0, 1e9f},
              &fx::Emitter::seed);
        visit(FieldInfo{"start", "The values of a newborn."}, &fx::Emitter::start);
    }
};

} // namespace sparkbone
