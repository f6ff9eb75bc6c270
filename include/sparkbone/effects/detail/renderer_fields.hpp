#pragma once

#include <sparkbone/core/fields.hpp>
#include <sparkbone/effects/renderers.hpp>

// The field tables of renderers.hpp.
namespace sparkbone {

template <> struct FieldTable<fx::Facing> {
    static constexpr const char* names[] = {"camera", "velocity", "flat", "upright"};
};

template <> struct FieldTable<fx::Anchor> {
    static constexpr const char* names[] = {"instance", "world", "particle"};
};

template <> struct FieldTable<fx::Blend> {
    static constexpr const char* names[] = {"alpha", "additive", "opaque"};
};

template <> struct FieldTable<fx::Sprites> {
    static constexpr const char* name = "sprites";
    static constexpr const char* help = "A textured quad for each particle.";
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"facing", "Which way it faces."}, &fx::Sprites::facing);
        visit(FieldInfo{"stretch", "Adds this much of its motion to its height, when it faces along its velocity.",
                        "seconds", 0, 100},
              &fx::Sprites::stretch);
        visit(FieldInfo{"lift", "Moves it toward the texture's top by this share of its height.", "", -100, 100},
              &fx::Sprites::lift);
    }
};

template <> struct FieldTable<fx::Meshes> {
    static constexpr const char* name = "meshes";
    static constexpr const char* help = "A mesh for each particle.";
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"mesh", "A name that the game's renderer knows.", "", 0, 256}, &fx::Meshes::mesh);
        visit(FieldInfo{"radius", "How far the mesh reaches from its origin, for culling.", "units", 0},
              &fx::Meshes::radius);
    }
};

template <> struct FieldTable<fx::Trails> {
    static constexpr const char* name = "trails";
    static constexpr const char* help = "A streak behind each particle.";
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"lifetime", "How long each point lasts.", "seconds", 0.001f, 1e4f}, &fx::Trails::lifetime);
        visit(FieldInfo{"points", "More give smoother curves.", "", 3, 256}, &fx::Trails::points);
        visit(FieldInfo{"width", "Times the particle's size, from the head to the tail.", "", 0, 1e6f},
              &fx::Trails::width);
        visit(FieldInfo{"color", "Times its colour, from the head to the tail.", "RGBA", 0, 1e4f}, &fx::Trails::color);
        visit(FieldInfo{"space", "In a local layer, local trails move with the instance."}, &fx::Trails::space);
    }
};

template <> struct FieldTable<fx::Ribbon> {
    static constexpr const char* name = "ribbon";
    static constexpr const char* help = "One strip through the particles.";
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"width", "Times each particle's size, from the newest to the oldest.", "", 0, 1e6f},
              &fx::Ribbon::width);
        visit(FieldInfo{"color", "Times its colour, from the newest to the oldest.", "RGBA", 0, 1e4f},
              &fx::Ribbon::color);
    }
};

template <> struct FieldTable<fx::BeamEnd> {
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"position", "Drive it with a parameter to follow something.", "units"}, &fx::BeamEnd::position);
        visit(FieldInfo{"anchor", "What the position counts from."}, &fx::BeamEnd::anchor);
    }
};

template <> struct FieldTable<fx::Beams> {
    static constexpr const char* name = "beams";
    static constexpr const char* help = "A strip between two points for each particle.";
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"from", "Where it starts."}, &fx::Beams::from);
        visit(FieldInfo{"to", "Where it ends."}, &fx::Beams::to);
        visit(FieldInfo{"segments", "Straight pieces.", "", 1, 256}, &fx::Beams::segments);
        visit(FieldInfo{"jitter", "The farthest that it strays from the straight line.", "units", 0},
              &fx::Beams::jitter);
        visit(FieldInfo{"jitter_rate", "New shapes a second. At 0 each particle keeps one.", "1/s", 0, 1000},
              &fx::Beams::jitter_rate);
        visit(FieldInfo{"width", "Times the particle's size, from end to end.", "", 0, 1e6f}, &fx::Beams::width);
        visit(FieldInfo{"color", "Times its colour, from end to end.", "RGBA", 0, 1e4f}, &fx::Beams::color);
    }
};

template <> struct FieldTable<fx::Lights> {
    static constexpr const char* name = "lights";
    static constexpr const char* help = "A point light for each particle.";
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"range", "How far it reaches, times the particle's size.", "", 0, 1e6f}, &fx::Lights::range);
    }
};

template <> struct FieldTable<fx::Hidden> {
    static constexpr const char* name = "hidden";
    static constexpr const char* help = "Draws nothing, for a layer that only spawns others.";
    template <FieldVisitor Visit> static void list(Visit) {}
};

template <> struct FieldTable<fx::Material> {
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"texture", "A name that the game's renderer knows. With none it is plain white.", "", 0, 256},
              &fx::Material::texture);
        visit(FieldInfo{"blend", "Whether it covers what is behind, adds light, or is solid."}, &fx::Material::blend);
        visit(FieldInfo{"color", "Multiplies the particles' colours.", "RGBA", 0, 1e4f}, &fx::Material::color);
        visit(FieldInfo{"intensity", "Multiplies red, green and blue. Above 1 it glows.", "", 0, 1e4f},
              &fx::Material::intensity);
        visit(FieldInfo{"columns", "Of the flipbook's grid.", "", 1, 256}, &fx::Material::columns);
        visit(FieldInfo{"rows", "Of the flipbook's grid.", "", 1, 256}, &fx::Material::rows);
        visit(FieldInfo{"blend_frames", "Fades from each frame to the next."}, &fx::Material::blend_frames);
        visit(FieldInfo{"soft", "A sprite fades over this distance in front of the scene, and so has no hard edge.",
                        "units", 0},
              &fx::Material::soft);
        visit(FieldInfo{"order", "A lower order is drawn first, whatever the depth.", "", -1000, 1000},
              &fx::Material::order);
        visit(FieldInfo{"depth_bias", "Sorts it as if it were this much nearer.", "units"}, &fx::Material::depth_bias);
    }
};

} // namespace sparkbone
